"""Loose scripts in the game's folder that differ from the packed ones.

Valve's filesystem.h says that a map's pack is searched first, but the engine is not published.
If the two copies are the same, the order does not matter.
"""

from collections.abc import Mapping
from pathlib import Path

from nutmaze.errors import FileError
from nutmaze.files import Finder, is_unedited, read_file, write_files
from nutmaze.ship.install import owner_name
from nutmaze.ship.result import Compiled
from nutmaze.vmf import SCRIPTS


def reconcile_loose_scripts(game: Path, files: Mapping[str, bytes], result: Compiled) -> None:
    """Updates the copies that `install` left for this map, and warns of any other copy."""
    stale, finder = {}, Finder()
    for name, packed in files.items():
        path = finder.file(game, name) if name.startswith(SCRIPTS) else None
        if path is None or (loose := read_file(path)) == packed:
            continue
        if is_unedited(loose) and owner_name(loose) == owner_name(packed):
            stale[path] = packed
        else:
            result.notes.append(
                f"{path} differs from the script in the map. The game should run the packed one; "
                "to be sure, move the loose one away"
            )
    try:
        write_files(stale)
        result.refreshed += stale
    except FileError as error:
        result.notes.append(f"a loose script is older than the one in the map: {error}")
