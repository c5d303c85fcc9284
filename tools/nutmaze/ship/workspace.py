"""A temporary folder for the compilers, and ASCII paths to all that they must reach.

Valve's Windows tools take ANSI paths, and change their case and slashes byte by byte. So a
Chinese path is not safe with them even on a Chinese Windows.
"""

import contextlib
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Self

from nutmaze.errors import FileError


class Workspace:
    def __init__(self) -> None:
        self.folder = _make_folder()
        self._links: dict[Path, Path] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for link in self._links.values():
            with contextlib.suppress(OSError):
                link.unlink()
        shutil.rmtree(self.folder, ignore_errors=True)

    def ascii_path(self, folder: Path) -> Path:
        """An ASCII path to a folder, from which `..` still leads to its real parent if it can."""
        if str(folder).isascii():
            return folder
        if not folder.name.isascii():
            return self._alias(folder)
        return self._alias(folder.parent) / folder.name

    def _alias(self, folder: Path) -> Path:
        if short := _short_path(folder):
            return short
        if folder not in self._links:
            link = self.folder / f"link{len(self._links)}"
            try:
                _link(link, folder)
            except OSError as error:
                raise FileError(
                    f"{folder}: the compilers cannot open this path, and no link to it could be "
                    f"made ({error.strerror}); move it to a path of English letters and digits"
                ) from None
            self._links[folder] = link
        return self._links[folder]


def _make_folder() -> Path:
    for parent in _temporary_folders():
        if plain := parent if str(parent).isascii() else _short_path(parent):
            with contextlib.suppress(OSError):
                return Path(tempfile.mkdtemp(prefix="nutmaze", dir=plain))
    raise FileError(
        f"{tempfile.gettempdir()}: the compilers cannot work in this temporary folder; "
        "set TEMP to a folder whose path has only English letters and digits"
    )


def _temporary_folders() -> Iterator[Path]:
    """On Windows the usual one has the user's name in its path."""
    yield Path(tempfile.gettempdir())
    if os.name == "nt":
        yield from (Path(os.environ[key]) for key in ("PUBLIC", "PROGRAMDATA") if key in os.environ)
    else:
        yield Path("/tmp")


def _short_path(path: Path) -> Path | None:
    """The path in 8.3 names, if the drive keeps them and they are ASCII."""
    if sys.platform == "win32":
        import ctypes

        short = ctypes.create_unicode_buffer(1024)
        length = ctypes.windll.kernel32.GetShortPathNameW(str(path), short, len(short))
        if 0 < length < len(short) and short.value.isascii():
            return Path(short.value)
    return None


def _link(link: Path, folder: Path) -> None:
    if sys.platform == "win32":
        import _winapi

        _winapi.CreateJunction(str(folder), str(link))  # a symbolic link needs an administrator
    else:
        link.symlink_to(folder)
