"""From the paths given to `check`, to the maps and scripts to check."""

import glob
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from nutmaze.errors import FileError

_SUFFIXES = (".vmf", ".nut")


class Target(NamedTuple):
    path: Path
    is_named: bool  # True if the user named it; False if it was found in a folder
    error: FileError | None = None  # why there is nothing to read at this path

    @property
    def is_script(self) -> bool:
        return self.path.suffix.lower() == ".nut"

    @property
    def is_compiled(self) -> bool:
        return self.path.suffix.lower() == ".bsp"


def identity(path: Path | str) -> str:
    """A key that is equal for all paths that lead to the same file."""
    return os.path.normcase(os.path.realpath(path))


def find_targets(paths: Iterable[Path]) -> list[Target]:
    """Each file once, in the order of the paths."""
    found: dict[str, Target] = {}
    for target in (target for path in paths for target in _targets_at(path)):
        key = identity(target.path)
        if key not in found or target.is_named or os.path.islink(found[key].path):
            found[key] = target
    return list(found.values())


def _targets_at(path: Path) -> list[Target]:
    if os.path.isdir(path):
        if found := list(_search(path)):
            return found
        problem = "there is no .vmf or .nut in this folder; name a map, a script or a .bsp"
    elif path.suffix.lower() == ".toml":
        problem = "this is a config; run nutmaze build on it, and check the map that it writes"
    elif os.path.exists(path):
        return [Target(path, True)]
    elif matches := sorted(filter(os.path.exists, glob.glob(str(path)))):
        # A Windows shell does not expand *, so it is done here.
        return [target for match in matches for target in _targets_at(Path(match))]
    else:
        problem = "there is no such file or folder; run nutmaze build, or check the path"
    return [Target(path, True, FileError(f"{path}: {problem}"))]


def _search(top: Path) -> Iterator[Target]:
    """Links to folders are not followed, since they can loop or lead out of the project."""
    errors: list[OSError] = []
    for folder, folders, files in os.walk(top, onerror=errors.append):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(files):
            path = Path(folder, name)
            is_left_over = name.startswith(".") or path.stem.lower().endswith(".bak")
            is_dead_link = os.path.islink(path) and not os.path.exists(path)
            if path.suffix.lower() in _SUFFIXES and not is_left_over and not is_dead_link:
                yield Target(path, False)
    for error in errors:
        message = f"{error.filename}: cannot list it: {error.strerror}; check its permissions"
        yield Target(Path(error.filename), False, FileError(message))
