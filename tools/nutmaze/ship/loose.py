"""Loose scripts in the game's folder that differ from the packed ones.

Valve's filesystem.h says that a map's pack is searched first, but CS:GO's engine is not published.
If the two copies are the same, the order does not matter.
"""

from collections.abc import Mapping
from pathlib import Path

from nutmaze.emit import owner_of
from nutmaze.files import is_unedited, read_file, write_files
from nutmaze.ship.contents import SCRIPTS
from nutmaze.ship.names import find_file
from nutmaze.ship.result import Compiled


def reconcile_loose_scripts(game: Path, files: Mapping[str, bytes], result: Compiled) -> None:
    """Renews the copies that `install` left for this map. Of any other it only warns."""
    stale = {}
    for name, packed in files.items():
        path = find_file(game, name) if name.startswith(SCRIPTS) else None
        if path is None or (loose := read_file(path)) == packed:
            continue
        if is_unedited(loose) and _owner(loose) == _owner(packed):
            stale[path] = packed
        else:
            result.notes.append(
                f"{path} differs from the script in the map. The game should run the packed one; "
                "to be sure, move the loose one away"
            )
    write_files(stale)
    result.refreshed += stale


def _owner(script: bytes) -> str | None:
    """The name of the map that nutmaze wrote the script for."""
    map = owner_of(script)
    return map.stem.lower() if map else None
