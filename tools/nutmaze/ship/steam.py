"""Reads which apps Steam has installed, and where."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import vdf

from nutmaze.errors import FileError
from nutmaze.files import read_file


class Steam:
    """A damaged file of Steam's is passed over, since the app may be in another library."""

    def __init__(self) -> None:
        self.damaged: list[Path] = []
        self._libraries = dict(self._find_libraries())

    def installs_of(self, app: str) -> Iterator[tuple[Path, Path]]:
        """Each folder of the app, with the folder of the Steam that installed it."""
        for library, steam in self._libraries.items():
            state = self._read(library / "steamapps" / f"appmanifest_{app}.acf", "appstate")
            if isinstance(folder := state.get("installdir"), str):
                yield library / "steamapps" / "common" / folder, steam

    def _find_libraries(self) -> Iterator[tuple[Path, Path]]:
        for steam in _steam_folders():
            yield steam, steam
            for folder in ("steamapps", "config"):
                listed = self._read(steam / folder / "libraryfolders.vdf", "libraryfolders")
                for key, entry in listed.items():
                    # Before 2021 an entry was the path alone.
                    path = entry.get("path") if isinstance(entry, dict) else entry
                    if key.isdigit() and path and isinstance(path, str):
                        yield Path(path), steam

    def _read(self, path: Path, block: str) -> dict[str, Any]:
        """The keys of the file's top block, or none if there is no such file."""
        if not os.path.isfile(path):
            return {}
        try:
            return dict(_lowered(vdf.loads(read_file(path).decode("utf-8-sig", "replace")))[block])
        except FileError, SyntaxError, KeyError, ValueError:
            self.damaged.append(path)
            return {}


def _lowered(table: dict[str, Any]) -> dict[str, Any]:
    """Steam has spelt its keys in both upper and lower case."""
    return {k.lower(): _lowered(v) if isinstance(v, dict) else v for k, v in table.items()}


def _steam_folders() -> Iterator[Path]:
    if sys.platform == "win32":
        import contextlib
        import winreg

        with (
            contextlib.suppress(OSError),
            winreg.OpenKey(winreg.HKEY_CURRENT_USER, r"Software\Valve\Steam") as key,
        ):
            yield Path(winreg.QueryValueEx(key, "SteamPath")[0])
    for variable, folder in (
        ("PROGRAMFILES(X86)", "Steam"),
        ("PROGRAMFILES", "Steam"),
        ("XDG_DATA_HOME", "Steam"),
    ):
        if os.environ.get(variable):
            yield Path(os.environ[variable], folder)
    for folder in (
        ".steam/steam",
        ".steam/root",
        ".local/share/Steam",
        ".var/app/com.valvesoftware.Steam/.local/share/Steam",
        "snap/steam/common/.local/share/Steam",
    ):
        yield Path.home() / folder
