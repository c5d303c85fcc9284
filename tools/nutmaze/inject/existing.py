"""The maze that a map holds already: which entities are ours, and the settings it remembers."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from nutmaze.geometry import Box, read_number
from nutmaze.inject.changes import Written
from nutmaze.inject.format_1 import read_format_1
from nutmaze.maze import (
    ARENA,
    COMPLETE_KEY,
    FRAME_KEY,
    MARKER,
    OPTIONAL_KEY,
    RECORD_KEY,
    SCRIPT_KEY,
    Frame,
    Record,
    frame_of,
    is_optional,
    marker_of,
    may_be_renamed,
    mazes_in,
    remembered_settings,
    role_of,
)
from nutmaze.vmf import Brush, Entity, Instance, Map, Scripts, block_of


@dataclass(frozen=True, kw_only=True)
class Existing:
    name: str
    parts: dict[str, Written] = field(default_factory=dict)  # by role
    copies: list[Entity] = field(default_factory=list)  # they have our mark, but are the mapper's
    deleted: frozenset[str] = frozenset()  # the optional roles that the mapper has deleted
    settings: Mapping[str, object] = field(default_factory=dict)
    script: str | None = None  # its file name
    arena_file: Instance | None = None  # what the arena's func_instance places, if that is found
    arena_bounds: Box | None = None  # where its brushes lie in the map

    @property
    def arena(self) -> Entity | None:
        return self.parts[ARENA].entity if ARENA in self.parts else None

    @property
    def is_complete(self) -> bool:
        return self.marker is not None and COMPLETE_KEY in self.marker.keys

    @property
    def marker(self) -> Entity | None:
        return self.parts[MARKER].entity if MARKER in self.parts else None

    @property
    def is_format_1(self) -> bool:
        return self.marker is not None and RECORD_KEY not in self.marker.keys

    @property
    def entities(self) -> list[Entity]:
        return [part.entity for part in self.parts.values()]


def find_existing(
    host: Map, name: str, scripts: Scripts, *, with_settings: bool = True
) -> Existing:
    """`with_settings` is False if a config replaces them, so damage to them does not matter."""
    marked = mazes_in(host).get(name, [])
    marker = marker_of(host, name)
    frames = _frames(marker) if marker else [Frame()]
    keys = marker.keys if marker else {}
    optional = set(keys.get(OPTIONAL_KEY, "").split())
    if marker and RECORD_KEY not in marker.keys:
        settings, records = read_format_1(name, marker, marked, scripts)
        if settings.get("trigger") == "button":
            optional.add("button")
    else:
        settings = remembered_settings(marker) if marker and with_settings else {}
        records = {entity: Record.read(entity.keys.get(RECORD_KEY, "")) for entity in marked}

    candidates: dict[str, list[Written]] = {}
    for entity in marked:
        written = Written.of(entity, records[entity], frames)
        candidates.setdefault(role_of(entity), []).append(written)
    parts = {}
    for role, each in candidates.items():
        # Of a part and its copies, ours is the one that still has its name and its place.
        best = min(each, key=lambda w: (w.has_own_value("targetname"), w.is_moved, w.lost_brushes))
        is_taken_over = best.has_own_value("targetname") and "targetname" in best.record.keys
        if role in (MARKER, ARENA) or may_be_renamed(role) or not is_taken_over:
            parts[role] = best
    ours = {part.entity for part in parts.values()}
    arena = host.instances.get(parts[ARENA].entity) if ARENA in parts else None
    corners = [corner for brush in host.world if _is_in(brush, arena) for corner in brush.box]
    return Existing(
        name=name,
        parts=parts,
        copies=[entity for entity in marked if entity not in ours],
        deleted=frozenset(filter(is_optional, optional - parts.keys())),
        settings=settings,
        script=keys.get(SCRIPT_KEY, f"{name}.nut") if marker else None,
        arena_file=arena,
        arena_bounds=Box.around(corners) if corners else None,
    )


def without_arena(host: Map, existing: Existing) -> Map:
    """The map less its old arena, which must not count as the mapper's work."""
    arena = existing.arena_file
    if existing.arena is None:
        return host
    left_out = set(arena.entities if arena else ())
    return replace(
        host,
        entities=[entity for entity in host.entities if entity not in left_out],
        world=[brush for brush in host.world if not _is_in(brush, arena)],
        unread_instances=[n for n in host.unread_instances if n != existing.arena.keys.get("file")],
    )


def _is_in(brush: Brush, instance: Instance | None) -> bool:
    return instance is not None and block_of(brush).data is instance.root.data


def _frames(marker: Entity) -> list[Frame]:
    """Where the marker is now, and where it was when the other entities were written."""
    x, y, z, yaw, *_ = [*map(read_number, marker.keys.get(FRAME_KEY, "").split()), 0, 0, 0, 0]
    written = [Frame((x, y, z), round(yaw / 90) % 4)] if FRAME_KEY in marker.keys else []
    return [frame_of(marker), *written]
