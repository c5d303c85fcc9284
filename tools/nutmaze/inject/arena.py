"""Brings the arena of a complete map, and its radar, in line with the maze."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from nutmaze.emit import Arena, arena_path, other_maps_placing, plan_arena, radar_files
from nutmaze.engine import WORLD_EDGE, can_leak, map_name
from nutmaze.errors import MapError, NutmazeError
from nutmaze.files import edited_files, is_unedited
from nutmaze.geometry import Box, point_text
from nutmaze.inject.existing import Existing
from nutmaze.maze import ARENA_KEY, SKY_KEY, Frame, Layout, plan_layout, remembered_config
from nutmaze.vmf import Entity, Map, Splicer

_MOST_LISTED = 5


@dataclass(frozen=True, kw_only=True)
class ArenaFile:
    path: Path
    data: bytes | None  # None leaves the file as it is
    problems: list[str] = field(default_factory=list)


def choose_arena_file(arena: Arena, existing: Existing, target: Path) -> ArenaFile:
    """Each map has an arena file of its own. An edited one stays until the arena has to change."""
    old, path = existing.arena_file, arena_path(target)
    if old is None or is_unedited(old.root.data):
        return ArenaFile(path=path, data=arena.data)
    if is_changed(arena, existing):
        problem = (
            f"you edited {old.path}, and these settings give a new arena; "
            f"move your changes into {target.name}"
        )
        return ArenaFile(path=path, data=arena.data, problems=[problem])
    is_beside = old.path.parent.resolve() == target.parent.resolve()
    if is_beside and (old.path.name == path.name or not other_maps_placing(old.path, target)):
        return ArenaFile(path=old.path, data=None)
    return ArenaFile(path=path, data=old.root.data)


def is_changed(arena: Arena, existing: Existing) -> bool:
    return existing.arena is None or existing.arena.keys.get(ARENA_KEY) != arena.digest


def update_sky(splicer: Splicer, host: Map, existing: Existing, arena: Arena) -> None:
    """A sky that the mapper chose stays."""
    world, ours = host.worldspawn, existing.arena.keys.get(SKY_KEY) if existing.arena else None
    if ours != arena.sky and world.keys.get("skyname", "").lower() == ours:
        splicer.set_keys(world.block, {"skyname": arena.sky})


def radar_update(
    layout: Layout, frame: Frame, target: Path, folder: Path
) -> tuple[dict[str, Path], dict[Path, bytes]]:
    """The radar's files by their packed names, and what to write. An edited radar stays."""
    radar = radar_files(layout, frame, map_name(target.stem))
    files = {folder / name: data for name, data in radar.items()}
    packed = {name: folder / name for name in radar}
    return packed, {} if edited_files(files) else files


def stranded_work(host: Map, existing: Existing, new: Box) -> Iterator[str]:
    """The mapper's entities that the old arena enclosed, and the new one leaves in the void."""
    stranded = [
        entity
        for entity in host.entities
        if _is_stranded(entity, existing.arena_bounds, new) and entity not in existing.entities
    ]
    for entity in stranded[:_MOST_LISTED]:
        yield (
            f"your {entity} ({entity.place}) would lie outside the arena, {new}, and the map "
            "would leak; move it or delete it"
        )
    if len(stranded) > _MOST_LISTED:
        yield f"{len(stranded) - _MOST_LISTED} more of your entities would lie outside the arena"


def _is_stranded(entity: Entity, old: Box | None, new: Box) -> bool:
    is_placed = "origin" in entity.keys and can_leak(entity.classname, entity.name)
    return (
        is_placed and old is not None and old.holds(entity.origin) and not new.holds(entity.origin)
    )


def refuse_arena_past_world_edge(host: Map, arena: Arena, frame: Frame) -> None:
    """Such a map cannot be compiled, so --force does not help."""
    bounds = arena.bounds(frame)
    if max(abs(value) for corner in bounds for value in corner) >= WORLD_EDGE:
        raise MapError(
            f"{host.path}: the arena would reach from {bounds}, and must stay within {WORLD_EDGE} "
            "units of 0. Nothing was written; use a smaller size, or move the maze with "
            f"nutmaze inject --at {point_text(arena.frame.origin).replace(' ', ',')} --yaw 0"
        )


def refuse_unless_arena_stays(host: Map, existing: Existing, layout: Layout, frame: Frame) -> None:
    """For a complete map whose arena is part of its own file, where nutmaze cannot change it."""
    has_moved = any(not part.frame.is_close(frame) for part in existing.parts.values())
    if has_moved or _old_arena(existing) != plan_arena(layout).data:
        raise MapError(
            f"{host.path}: this change needs a new lobby, ground and sky, but in this map they are "
            "mixed with your own brushes, as in every map from 0.2.0. Nothing was written; run "
            "nutmaze build with the new settings and another -o, and paste your work into that "
            "map in Hammer. Its arena follows every later change"
        )


def _old_arena(existing: Existing) -> bytes | None:
    """The arena that the remembered settings give today. None if they cannot be read."""
    if existing.marker is None:
        return None
    try:
        return plan_arena(plan_layout(remembered_config(existing.marker, {}))).data
    except NutmazeError, ValueError:
        return None
