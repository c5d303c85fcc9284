"""Finds CS:GO through Steam, or checks a folder that the user names."""

import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import vdf

from nutmaze.errors import FileError
from nutmaze.files import PathLike, read_file
from nutmaze.games import COUNTER_STRIKE_APP, LEGACY_BRANCH, SDK_APP, STANDALONE_APP


@dataclass(frozen=True)
class Install:
    """One copy of CS:GO. A copy that the user names has no `app` and no `steam`."""

    game: Path  # the csgo folder
    app: str | None = None
    steam: Path | None = None  # Steam's own folder


def find_games() -> list[Path]:
    """The `csgo` folder of each CS:GO that Steam has installed."""
    return [install.game for install in find_installs()]


def find_installs(game_dir: PathLike | None = None) -> list[Install]:
    """The copy in `game_dir`, or else each that Steam has installed."""
    if game_dir is not None:
        return [Install(game_folder(Path(game_dir)))]
    games: dict[Path, Install] = {}
    has_cs2 = False
    for steam, library in _libraries():
        for app in (STANDALONE_APP, COUNTER_STRIKE_APP):
            state = _app_state(library, app)
            if "installdir" not in state:
                continue
            game = library / "steamapps" / "common" / state["installdir"] / "csgo"
            branches = {
                state.get(key, {}).get("betakey") for key in ("userconfig", "mountedconfig")
            }
            # CS2 leaves an old csgo folder behind, so the folder alone proves nothing.
            is_csgo = app == STANDALONE_APP or LEGACY_BRANCH in branches
            has_cs2 |= not is_csgo
            if is_csgo and game.is_dir():
                games.setdefault(game.resolve(), Install(game, app, steam))
    if not games:
        cure = "choose the beta csgo_legacy in its Steam properties" if has_cs2 else "install it"
        seen = "Steam has CS2, which runs no Squirrel" if has_cs2 else "Steam has no CS:GO here"
        raise FileError(
            f"{seen}; {cure}, or give the folder that holds gameinfo.txt with --game-dir"
        )
    return list(games.values())


def find_sdks() -> Iterator[Path]:
    """The folder of each CS:GO SDK that Steam has installed."""
    for _, library in _libraries():
        state = _app_state(library, SDK_APP)
        if "installdir" in state:
            yield library / "steamapps" / "common" / state["installdir"]


def game_folder(given: Path) -> Path:
    game = given / "csgo" if (given / "csgo").is_dir() else given
    if (game / "gameinfo.txt").is_file():
        return game
    if (game / "gameinfo.gi").is_file():
        raise FileError(f"--game-dir is {given}, which is CS2 and runs no Squirrel; give CS:GO's")
    if game.is_dir() and game.resolve().name.lower() == "csgo":
        return game
    raise FileError(f"--game-dir is {given}; give the game's csgo folder, which holds gameinfo.txt")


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


def _libraries() -> Iterator[tuple[Path, Path]]:
    """Each library, after the Steam that lists it."""
    for steam in _steam_folders():
        yield steam, steam
        for folder in ("steamapps", "config"):
            listed = _read_vdf(steam / folder / "libraryfolders.vdf").get("libraryfolders", {})
            for key, entry in listed.items():
                # Before 2021 an entry was the path alone.
                path = entry.get("path") if isinstance(entry, dict) else entry
                if key.isdigit() and path:
                    yield steam, Path(path)


def _app_state(library: Path, app: str) -> dict[str, Any]:
    manifest = _read_vdf(library / "steamapps" / f"appmanifest_{app}.acf")
    return dict(manifest.get("appstate", {}))


def _read_vdf(path: Path) -> dict[str, Any]:
    """With keys in lower case: Steam has spelt them both ways."""

    def lowered(table: dict[str, Any]) -> dict[str, Any]:
        return {k.lower(): lowered(v) if isinstance(v, dict) else v for k, v in table.items()}

    if not path.is_file():
        return {}
    try:
        return lowered(vdf.loads(read_file(path).decode("utf-8-sig", "replace")))
    except SyntaxError as error:
        raise FileError(f"{path}: Steam's file is damaged ({error.msg}); use --game-dir") from None
