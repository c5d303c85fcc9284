"""Which map a script belongs to, so that one map's script never replaces another's."""

import os
from collections.abc import Collection
from pathlib import Path

from nutmaze.files import MAX_BYTES, existing_bytes, read_file
from nutmaze.maze import read_manifest
from nutmaze.vmf import decode, scripts_named_in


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
        maps = [Path(os.path.normpath(script.parent / owner))]
    else:
        top = Path(os.path.normpath(script.parent / "../.."))
        folders = {top, top / "maps", *(each.parent for each in own_maps)}
        maps = sorted(map for folder in folders for map in folder.glob("*.vmf"))
    own = {os.path.normcase(os.path.realpath(map)) for map in own_maps}
    for map in maps:
        is_other = os.path.normcase(os.path.realpath(map)) not in own
        is_readable = os.path.isfile(map) and map.stat().st_size <= MAX_BYTES
        if is_other and is_readable and script.name in scripts_named_in(read_file(map)):
            return map
    return None
