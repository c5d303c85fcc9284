"""A temporary folder for the compilers, and ASCII paths to all that they must reach.

Valve's Windows tools take ANSI paths, and change their case and slashes byte by byte. So a
Chinese path is not safe with them even on a Chinese Windows.
"""

import contextlib
import errno
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Self

from nutmaze.errors import FileError
from nutmaze.files import cannot_write
from nutmaze.ship.compilers import STAGES

_LIBRARY = "filesystem_stdio.dll"
_LEAST_FREE_BYTES = 1 << 20


class Workspace:
    def __init__(self) -> None:
        self.folder = _make_folder()
        self._links: list[Path] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        for link in self._links:
            with contextlib.suppress(OSError):
                link.unlink()
        shutil.rmtree(self.folder, ignore_errors=True)
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise cannot_write(self.folder.parent, error) from None

    def require_space(self) -> None:
        """A compiler on a full disk fails without saying why."""
        if shutil.disk_usage(self.folder).free < _LEAST_FREE_BYTES:
            raise cannot_write(self.folder.parent, OSError(errno.ENOSPC, ""))

    def with_libraries(self, tools: Path, install: Path) -> Path:
        """A folder that has the compilers in `tools`, and the game's DLLs that they load.

        An SDK that Steam installs apart from the game lacks those, and the PATH is no help: the
        compilers load filesystem_stdio.dll from their own folder.
        """
        if (tools / _LIBRARY).is_file() or not (install / "bin" / _LIBRARY).is_file():
            return tools
        merged = self.folder / "install" / "bin"
        merged.mkdir(parents=True)
        files = {path.name.lower(): path for f in (install / "bin", tools) for path in f.iterdir()}
        for name, path in files.items():
            if name.endswith((".dll", ".fgd")) or name.removesuffix(".exe") in STAGES:
                shutil.copyfile(path, merged / path.name)
                (merged / path.name).chmod(0o700)
        # The compilers take gameinfo.txt's relative paths from the folder above their own.
        for folder in install.iterdir():
            if folder.is_dir() and folder.name.lower() != "bin":
                with contextlib.suppress(OSError):
                    _link(merged.parent / folder.name, folder)
                    self._links.append(merged.parent / folder.name)
        return merged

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
        link = self.folder / f"link{len(self._links)}"
        try:
            _link(link, folder)
        except OSError as error:
            raise FileError(
                f"{folder}: the compilers cannot open this path, and no link to it could be "
                f"made ({error.strerror}); move it to a path of English letters and digits"
            ) from None
        self._links.append(link)
        return link


def _make_folder() -> Path:
    for parent in _temporary_folders():
        if plain := parent if str(parent).isascii() else _short_path(parent):
            with contextlib.suppress(OSError):
                return Path(tempfile.mkdtemp(prefix="nutmaze", dir=plain))
    raise FileError(
        f"{tempfile.gettempdir()}: the compilers cannot work in this temporary folder; change TEMP "
        "to one that has free space, and only English letters and digits in its path"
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
