"""Which map a script or an arena belongs to, so that one map's files never replace another's."""

import os
import re
import zlib
from collections.abc import Collection, Iterator
from pathlib import Path

from nutmaze.files import MAX_BYTES, existing_bytes, quoted, read_file, stored_path
from nutmaze.maze import read_manifest
from nutmaze.vmf import decode, encode, scripts_named_in


def file_stem(map: Path) -> str:
    """The map's name in the characters that are safe in `vscripts` and in a packed path."""
    stem = map.stem.lower()
    safe = re.sub(r"[^a-z0-9_-]+", "_", stem).strip("_")[:48]
    return stem if safe == stem else f"{safe or 'map'}_{zlib.crc32(encode(stem)):08x}"


def owner_of(script: bytes) -> Path | None:
    """From the script's folder. None for somebody else's script, and for one from 0.1.0."""
    manifest = read_manifest(decode(script))
    return Path(manifest.sources["map"]) if manifest and "map" in manifest.sources else None


def other_map_running(script: Path, own_maps: Collection[Path]) -> Path | None:
    """A map that runs this script file as it is now, and is none of `own_maps`."""
    source = existing_bytes(script)
    if source is None:
        return None
    if owner := owner_of(source):
        maps = [stored_path(script.parent, str(owner))]
    else:
        top = Path(os.path.normpath(script.parent / "../.."))
        folders = {top, top / "maps", *(each.parent for each in own_maps)}
        maps = sorted(map for folder in folders for map in folder.glob("*.vmf"))
    running = (
        map for map, data in _others(maps, own_maps) if script.name in scripts_named_in(data)
    )
    return next(running, None)


def other_maps_placing(arena: Path, own_map: Path) -> list[Path]:
    """The maps beside an arena that place it too, as one does after Save As in Hammer."""
    key = re.compile(rb'"file"\s*"%s"' % re.escape(encode(arena.name)), re.IGNORECASE)
    maps = sorted(arena.parent.glob("*.vmf")) if arena.is_file() else []
    return [map for map, data in _others(maps, [own_map, arena]) if key.search(data)]


def sharing_problem(copy: Path, map: Path) -> str:
    return (
        f"{copy} uses the arena and the script of {map.name}, and this change would break it; "
        f"first give it files of its own with: nutmaze inject {quoted(copy)}"
    )


def _others(maps: list[Path], own_maps: Collection[Path]) -> Iterator[tuple[Path, bytes]]:
    own = {os.path.normcase(os.path.realpath(map)) for map in own_maps}
    for map in maps:
        is_other = os.path.normcase(os.path.realpath(map)) not in own
        if is_other and os.path.isfile(map) and map.stat().st_size <= MAX_BYTES:
            yield map, read_file(map)
