"""Starts the game on a map."""

import contextlib
import os
import shutil
import subprocess
import tempfile
import threading
from dataclasses import dataclass
from pathlib import Path

from nutmaze.errors import FileError
from nutmaze.ship.compilers import wine_for
from nutmaze.ship.find_game import Install
from nutmaze.ship.transcript import last_words

_FLATPAK = "com.valvesoftware.Steam"
_BY_HAND = "run nutmaze compile instead, and start the game yourself"
_WATCH_SECONDS = 3  # a game that ends within this time did not start


@dataclass(frozen=True)
class Launcher:
    install: Install
    words: tuple[str, ...]  # the start of the command
    is_steam: bool  # Steam's program passes the command on to the running Steam, and ends

    def command(self, map_name: str) -> list[str]:
        options = self.install.game.shipping.launch_options
        return [*self.words, "-novid", *options, "+map", map_name]

    def start(self, map_name: str) -> None:
        """The game runs on after nutmaze ends, and after its terminal is closed."""
        cure = f"The map is compiled: start the game, and run `map {map_name}` in its console"
        with tempfile.TemporaryFile() as output:  # a pipe would break when nutmaze ends
            try:
                game = subprocess.Popen(
                    self.command(map_name),
                    cwd=self.install.top,
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=subprocess.STDOUT,
                    start_new_session=True,
                    creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
                )
            except OSError as error:
                reason = f"cannot start it: {error.strerror}"
                raise FileError(f"{self.words[0]}: {reason}. {cure}") from None
            with contextlib.suppress(subprocess.TimeoutExpired):
                status = game.wait(_WATCH_SECONDS)
                if status or not self.is_steam:
                    output.seek(0)
                    said = last_words(output.read().decode(errors="replace"))
                    reason = f"it ended at once, with status {status}; {said}"
                    raise FileError(f"{self.words[0]}: {reason}. {cure}")
        threading.Thread(target=game.wait, daemon=True).start()  # so that no zombie is left


def find_launcher(install: Install) -> Launcher:
    shipping, top = install.game.shipping, install.top
    if install.app == shipping.app and install.steam:
        return Launcher(install, (*_steam(install.steam), "-applaunch", shipping.app), True)
    # For a branch of another app, Steam would start that other game. So run the program itself.
    names = [name for name in shipping.programs if os.name != "nt" or name.endswith(".exe")]
    program = next((top / name for name in names if (top / name).is_file()), None)
    if program is None:
        raise FileError(f"{top}: there is no {' or '.join(names)} to start; {_BY_HAND}")
    from_steam = ("-steam",) if install.app else ()
    words = (*wine_for(program), str(program), *from_steam, "-game", install.folder.resolve().name)
    return Launcher(install, words, False)


def _steam(folder: Path) -> list[str]:
    if _FLATPAK in folder.parts and (flatpak := shutil.which("flatpak")):
        return [flatpak, "run", _FLATPAK]
    if os.name != "nt" and (on_path := shutil.which("steam")):
        return [on_path]
    program = folder / ("steam.exe" if os.name == "nt" else "steam.sh")
    if not program.is_file():
        raise FileError(f"{folder}: there is no {program.name} to start the game with; {_BY_HAND}")
    return [str(program)]
