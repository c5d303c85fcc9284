"""Chooses the file for an injected maze's script, so that it is no other map's."""

import os
import re
from collections.abc import Callable
from itertools import count
from pathlib import Path

from nutmaze.emit import (
    file_stem,
    lobby_script_name,
    other_map_running,
    owner_of,
)
from nutmaze.files import existing_bytes, is_unedited
from nutmaze.inject.existing import Existing
from nutmaze.maze import SCRIPT
from nutmaze.vmf import Map, script_names


def choose_script(
    host: Map, existing: Existing, target: Path, folder: Path, render: Callable[[Path, Path], bytes]
) -> tuple[Path, bytes]:
    """The script's path and bytes. `render` takes the paths of the script and of its map."""
    stem = file_stem(target)
    if existing.script and re.fullmatch(r"[\w-]+\.nut", existing.script, re.ASCII):
        path = folder / existing.script
        old, new = existing_bytes(path), render(path, target)
        if old is not None and not is_unedited(old):
            return path, new  # the caller then refuses to replace the edited script
        # After Save As, two maps share a script while their settings agree. Complete maps do not,
        # since each has an arena of its own.
        owner = owner_of(old) if old and not existing.is_complete else None
        if old and owner and old.replace(b"\r\n", b"\n") == render(path, folder / owner):
            return path, old
        # 0.1.0 gave every map's script the same name.
        is_shared_name = existing.is_format_1 and stem != existing.name
        own_maps = [target, target.with_stem(f"{target.stem}_prefab")]
        if not is_shared_name and not other_map_running(path, own_maps):
            return path, new

    ours = existing.parts[SCRIPT].entity if SCRIPT in existing.parts else None
    in_use = {
        name.lower().removesuffix(".nut")
        for entity in host.entities
        for name in script_names(entity)
        if entity is not ours or name != existing.script
    }
    first = (
        stem
        if stem.startswith(f"{existing.name}_") or stem.endswith(f"_{existing.name}")
        else f"{stem}_{existing.name}"
    )
    for number in count(1):
        name = first + (str(number) if number > 1 else "")
        path = folder / f"{name}.nut"
        old = existing_bytes(path)
        is_free = old is None or (
            owner_of(old) is not None and not other_map_running(path, [target])
        )
        if is_free and name not in in_use:
            break
    return path, render(path, target)


def pack_list_path(map: Path, scripts: Path) -> Path:
    """Beside the map; but a map that `build` wrote has its list beside its scripts' folder."""
    name = f"{map.stem}_bspzip.txt"
    built = Path(os.path.normpath(scripts / "../.." / name))
    return built if built.is_file() and not map.with_name(name).is_file() else map.with_name(name)


def packed_names(existing: Existing) -> list[str]:
    """The paths that a maze's scripts have in a pack list."""
    scripts = [existing.script, lobby_script_name(existing.script)] if existing.script else []
    return [f"scripts/vscripts/{script}" for script in scripts]


def game_like_folder(map: Path, scripts: Path) -> Path:
    """The folder that holds scripts/vscripts, and so `resource` too; or else the map's."""
    is_usual = [part.lower() for part in scripts.parts[-2:]] == ["scripts", "vscripts"]
    return scripts.parent.parent if is_usual else map.parent
