"""Where a map's scripts are."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from nutmaze.files import CHECKSUM_KEY, Finder, PathLike, read_file, stored_path
from nutmaze.vmf.model import Entity, Map
from nutmaze.vmf.scan import decode

SCRIPTS = "scripts/vscripts/"
MAX_SCRIPT_BYTES = 4 << 20
SCRIPT_KEY = "nutmaze_script"  # the file name of a script that nutmaze wrote for the map
FOLDER_KEY = "nutmaze_scripts"  # on the same entity: the --scripts folder, relative to the map
_ADDED_OUTPUT = re.compile(r"[:,]RunScriptFile[:,]([^:,]+)", re.I)
_VSCRIPTS_KEY = re.compile(rb'"[vV][sS]cripts"\s*+"([^"]*+)"')


def script_names(entity: Entity) -> list[str]:
    return entity.keys.get("vscripts", "").split()


def scripts_run_by(entity: Entity) -> Iterator[str]:
    """The entity's own scripts, and those that its outputs run."""
    yield from script_names(entity)
    for output in entity.outputs:
        input = output.input.lower().rpartition(";")[2]  # after instance:NAME;
        if input == "runscriptfile" and output.parameter.strip():
            yield output.parameter.strip()
        elif input == "addoutput":
            yield from _ADDED_OUTPUT.findall(output.parameter)


def script_file(name: str) -> str:
    """The game adds .nut to a name that has no extension."""
    return name if "." in name else f"{name}.nut"


def scripts_folders(map: Map, given: PathLike | None = None) -> list[Path]:
    """Where to seek a map's scripts, best first. A folder that the user gave is the only one."""
    if given is not None:
        return [Path(given)]
    remembered = filter(None, (remembered_folder(entity) for entity in map.entities))
    return list(dict.fromkeys([*remembered, nearby_folder(map.path)]))


def remembered_folder(entity: Entity) -> Path | None:
    """The folder that inject's --scripts named, if it still holds the script that inject wrote.

    Without that test, a map from somebody else could have scripts read or written in any folder.
    """
    if FOLDER_KEY not in entity.keys:
        return None
    folder = stored_path(entity.path.parent, unquote(entity.keys[FOLDER_KEY]))
    script = find_script(folder, entity.keys.get(SCRIPT_KEY, ""))
    if script is None or script.parent != folder:
        return None
    return folder if CHECKSUM_KEY.encode() in read_file(script, MAX_SCRIPT_BYTES) else None


def nearby_folder(map_path: Path) -> Path:
    """scripts/vscripts beside the map, or beside the map's folder, as `build` has it.

    If both are there, it is the one that holds more of the map's scripts.
    """
    beside = map_path.parent / "scripts" / "vscripts"
    above = Path(os.path.normpath(map_path.parent / "../scripts/vscripts"))
    if not (above.is_dir() and beside.is_dir() and map_path.is_file()):
        return above if above.is_dir() and not beside.is_dir() else beside
    names = scripts_named_in(read_file(map_path))
    return max(beside, above, key=lambda folder: sum(bool(find_script(folder, n)) for n in names))


def scripts_named_in(map_bytes: bytes) -> set[str]:
    """The file names, in lower case, that the `vscripts` keys of a .vmf hold."""
    names = decode(b" ".join(_VSCRIPTS_KEY.findall(map_bytes))).lower().replace("\\", "/").split()
    return set(map(script_file, names))


def find_script(folder: Path, name: str, finder: Finder | None = None) -> Path | None:
    """The script of that name in the folder, unless the name or a link leads out of the folder."""
    path = (finder or Finder()).file(folder, script_file(name))
    if path is None or ".." in name.replace("\\", "/").split("/") or path.suffix.lower() != ".nut":
        return None
    return path if Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)) else None


class Script(NamedTuple):
    file: str  # as findings name it
    source: bytes


class Scripts(ABC):
    """Where a map's scripts are read from. `str()` of it names that place in a message."""

    @abstractmethod
    def read(self, name: str) -> Script | None:
        """By the name that `vscripts` or IncludeScript gives."""

    def text_of(self, entity: Entity) -> str:
        found = filter(None, map(self.read, script_names(entity)))
        return "\n".join(decode(script.source) for script in found)


class ScriptFolder(Scripts):
    """Of several folders, the first that has a script wins."""

    def __init__(self, *folders: Path) -> None:
        self.folders = folders
        self._finder = Finder()
        self._read: dict[str, Script | None] = {}

    def find(self, name: str) -> Path | None:
        paths = (find_script(folder, name, self._finder) for folder in self.folders)
        return next(filter(None, paths), None)

    def read(self, name: str) -> Script | None:
        if name not in self._read:
            path = self.find(name)
            self._read[name] = (
                Script(str(path), read_file(path, MAX_SCRIPT_BYTES)) if path else None
            )
        return self._read[name]

    def __str__(self) -> str:
        return " or ".join(map(str, self.folders))
