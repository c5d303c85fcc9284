"""Starts CS:GO on a map."""

import os
import shutil
import subprocess
import threading
from dataclasses import dataclass
from pathlib import Path

from nutmaze.errors import FileError
from nutmaze.games import STANDALONE_APP
from nutmaze.ship.compilers import wine_for
from nutmaze.ship.find_game import Install

_FLATPAK = "com.valvesoftware.Steam"
_CUSTOM_MODE = ("+game_type", "3", "+game_mode", "0")  # Casual would fill the map with armed bots
_BY_HAND = "run nutmaze compile instead, and start the game yourself"


@dataclass(frozen=True)
class Launcher:
    words: tuple[str, ...]
    folder: Path

    def command(self, map_name: str) -> list[str]:
        return [*self.words, "-novid", *_CUSTOM_MODE, "+map", map_name]

    def start(self, map_name: str) -> None:
        """The game runs on after nutmaze ends, and after its terminal is closed."""
        try:
            game = subprocess.Popen(
                self.command(map_name),
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            raise FileError(
                f"{self.words[0]}: cannot start it: {error.strerror}; "
                f"start the game yourself, and run `map {map_name}` in its console"
            ) from None
        threading.Thread(target=game.wait, daemon=True).start()  # so that no zombie is left


def find_launcher(install: Install) -> Launcher:
    game = install.game.resolve()
    if install.app == STANDALONE_APP and install.steam:
        return Launcher((*_steam(install.steam), "-applaunch", install.app), game.parent)
    # On csgo_legacy, Steam's -applaunch 730 would start CS2, so CS:GO's own program is run.
    names = ("csgo.exe",) if os.name == "nt" else ("csgo.sh", "csgo.exe")
    program = next((game.parent / name for name in names if (game.parent / name).is_file()), None)
    if program is None:
        raise FileError(f"{game.parent}: there is no {' or '.join(names)} to start; {_BY_HAND}")
    from_steam = ("-steam",) if install.app else ()
    words = (*wine_for(program), str(program), *from_steam, "-game", game.name)
    return Launcher(words, game.parent)


def _steam(folder: Path) -> list[str]:
    if _FLATPAK in folder.parts and (flatpak := shutil.which("flatpak")):
        return [flatpak, "run", _FLATPAK]
    if os.name != "nt" and (on_path := shutil.which("steam")):
        return [on_path]
    program = folder / ("steam.exe" if os.name == "nt" else "steam.sh")
    if not program.is_file():
        raise FileError(f"{folder}: there is no {program.name} to start CS:GO with; {_BY_HAND}")
    return [str(program)]
