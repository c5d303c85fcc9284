"""Which map a script belongs to, so that one map's script never replaces another's."""

import json
import os
import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from nutmaze.files import MAX_BYTES, existing_bytes, read_file, relative_path
from nutmaze.vmf import scripts_named_in

_OWNER = "// Made for the map "
_OWNER_LINE = re.compile(rf"^{_OWNER}(.*?)\r?$".encode(), re.MULTILINE)


def owner_line(script: Path, map: Path) -> str:
    """A comment that holds the path from the script to its map."""
    path = relative_path(map, script.parent)
    return _OWNER + json.dumps(map.name if os.path.isabs(path) else path)


def owner_of(script: bytes) -> Path | None:
    """From the script's folder. None for a script of 0.1.0, or of somebody else."""
    match = _OWNER_LINE.search(script, 0, 2000)
    with suppress(ValueError):
        return Path(str(json.loads(match[1]))) if match else None
    return None


def is_same_but_for_owner(first: bytes, second: bytes) -> bool:
    def body(script: bytes) -> list[bytes]:
        return _OWNER_LINE.sub(b"", script).splitlines()[:-1]  # the last line is the checksum

    return body(first) == body(second)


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
