"""Finds the file that a func_instance names."""

import os
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from nutmaze.files import Finder, read_file
from nutmaze.games import GAMES
from nutmaze.vmf.scan import decode

_INSTANCE_PATH = re.compile(rb'^\s*"?InstancePath"?[ \t]+(?:"([^"\n]*)"|(\S+))', re.I | re.M)
_EXTENSION = re.compile(r"\.[^./\\]*\Z")
_PARENTS_SEARCHED = 3


class InstanceFiles:
    """The instance files of one map. `game_folder` is the one that it is compiled for, if any."""

    def __init__(self, map_path: Path, game_folder: Path | None) -> None:
        self._folder, self._game_folder = map_path.parent, game_folder
        self._finder = Finder()
        self._found: dict[tuple[str, Path], Path | None] = {}

    def find(self, name: str, holder: Path) -> Path | None:
        """`holder` is the file that has the func_instance."""
        if (name, holder) not in self._found:
            file = _EXTENSION.sub("", name) + ".vmf"
            paths = (
                self._finder.file(folder, start + file) for folder, start in self._places(holder)
            )
            self._found[name, holder] = next(filter(None, paths), None)
        return self._found[name, holder]

    def _places(self, holder: Path) -> Iterator[tuple[Path, str]]:
        """Each place is a folder, and a path from it that may be in any letter case."""
        # vbsp looks beside the map, in the outermost `maps` above it, and in the InstancePath.
        yield self._folder, ""
        outermost_first = Path(os.path.abspath(self._folder)).parents[::-1]
        yield from [(each, "") for each in outermost_first if each.name.lower() == "maps"][:1]
        yield from _instance_path(self._nearest_game)
        # These suit a map that was copied out of its game.
        yield holder.parent, ""
        for folder in Path(os.path.abspath(holder)).parent.parents[:_PARENTS_SEARCHED]:
            yield folder, ""
        # Last, so that it never changes which file is read for a name that is found without it.
        yield from _instance_path(self._game_folder)

    @cached_property
    def _nearest_game(self) -> Path | None:
        """A map lies in its game's folder, or beside it as the SDK's maps do."""
        start = Path(os.path.abspath(self._folder))
        names = ("", *(game.shipping.folder for game in GAMES.values()))
        games = (folder / name for folder in (start, *start.parents) for name in names)
        return next((game for game in games if os.path.isfile(game / "gameinfo.txt")), None)


def _instance_path(game: Path | None) -> Iterator[tuple[Path, str]]:
    if game and os.path.isfile(game / "gameinfo.txt"):
        for quoted, bare in _INSTANCE_PATH.findall(read_file(game / "gameinfo.txt"))[:1]:
            yield game, decode(quoted or bare) + "/"
