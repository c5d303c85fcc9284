"""The files that belong to a map by their names: its pack list, its radar, its .nav and so on.

They may have the name of the .bsp, of the .vmf, or of the map that the maze was first made in.
"""

import os
import re
from pathlib import Path

from nutmaze.bsp import pack_name
from nutmaze.config import SETTINGS
from nutmaze.files import Finder, read_file
from nutmaze.games import Profile
from nutmaze.maze import (
    COMPLETE_KEY,
    MARKER,
    SCRIPT_KEY,
    MadeFrom,
    maze_of,
    remembered_options,
    role_of,
)
from nutmaze.vmf import SCRIPTS, Entity, Map, decode, encode

_LIST = "_bspzip.txt"
_IN_EVERY_GAME = (
    "maps/{}.nav",
    "maps/{}.txt",
    "maps/{}_level_sounds.txt",
    "maps/{}_particles.txt",
    "scripts/soundscapes_{}.txt",
)


def name_patterns(game: Profile) -> tuple[str, ...]:
    """The files that the game looks for, with {} for the map's name."""
    return (*_IN_EVERY_GAME, *game.shipping.map_files)


def project_folders(map: Map, scripts: Path | None) -> list[Path]:
    """The folders that may be laid out like the game's: near the map, its mazes and --scripts.

    A scripts folder that the map remembers does not count. A map from somebody else could name
    that of another project, and so have that project's files and pack list packed.
    """
    files = (map.path, *(marker.path for marker in _markers(map)))
    folders = [folder for file in files for folder in Path(os.path.abspath(file)).parents[:2]]
    if scripts and scripts.as_posix().lower().endswith(SCRIPTS.rstrip("/")):
        folders.append(Path(os.path.abspath(scripts)).parents[1])
    return list(dict.fromkeys(folders))


def config_folders(map: Map) -> list[Path]:
    """The folders of the mazes' configs, where a mapper may keep materials/ and the like too."""
    sources = filter(None, (MadeFrom.read(marker) for marker in _markers(map)))
    return [source.config.parent for source in sources if source.is_usable]


def named_materials(map: Map) -> dict[str, str]:
    """Each material that a setting of a maze names, with that setting."""
    keys = [key for key in SETTINGS if key.endswith("_material")]
    settings = (remembered_options(marker, keys) for marker in _markers(map))
    return {str(material): key for each in settings for key, material in each.items()}


def find_pack_list(map: Map, name: str, folders: list[Path]) -> Path | None:
    """The list that is named after the .vmf or the .bsp, or else one that has a maze's script."""
    finder = Finder()
    named = (finder.file(f, stem + _LIST) for stem in (map.path.stem, name) for f in folders)
    scripts = {
        pack_name(SCRIPTS + m.keys[SCRIPT_KEY]) for m in _markers(map) if SCRIPT_KEY in m.keys
    }
    others = (path for folder in folders if scripts for path in sorted(folder.glob(f"*{_LIST}")))
    return next(filter(None, named), None) or next(
        (path for path in others if _lists_any(path, scripts)), None
    )


def names_of(map: Map, name: str, pack_list: Path | None) -> list[str]:
    """The names that the map's files may have, best first. `name` is its name in the game."""
    names = [name, map.path.stem]
    names += (maze_of(marker) for marker in _markers(map) if COMPLETE_KEY in marker.keys)
    # A prefab shares its list with the complete map, whose radar would be wrong in another map.
    earlier = pack_list.name[: -len(_LIST)] if pack_list else name
    if earlier not in (maze_of(marker) for marker in _markers(map)):
        names.append(earlier)
    return list(dict.fromkeys(pack_name(each) for each in names))


def renamed(data: bytes, old: str, new: str, with_picture: bool) -> bytes:
    """A radar's .txt or a .kv is one block, which has the map's name."""
    name, start = re.escape(encode(old)), rb"\A(?:\xef\xbb\xbf)?(?:\s|//[^\n]*+)*+"
    patterns = [rb'(%s"?)%s(?="?(?:\s|//[^\n]*+)*+\{)' % (start, name)]
    if with_picture:
        patterns.append(rb'("overviews/)%s(?=")' % name)
    for pattern in patterns:
        data = re.sub(pattern, lambda match: match[1] + encode(new), data, flags=re.I)
    return data


def _markers(map: Map) -> list[Entity]:
    return [entity for entity in map.entities if role_of(entity) == MARKER]


def _lists_any(path: Path, scripts: set[str]) -> bool:
    """It does not parse the list, since a fault in another map's list must stop nothing."""
    text = pack_name(decode(read_file(path).replace(b"\0", b"")))
    return any(script in text for script in scripts)
