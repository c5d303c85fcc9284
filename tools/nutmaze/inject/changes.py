"""Finds what a mapper has changed in one of our entities."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from nutmaze.engine import is_hammer_default
from nutmaze.inject.textures import Face, faces_of, is_realigned
from nutmaze.maze import (
    Frame,
    Look,
    Record,
    box_digest,
    is_recorded,
    look_digest,
    output_digest,
    place_digest,
    role_of,
    value_digest,
)
from nutmaze.vmf import Brush, Entity, Output


@dataclass(frozen=True, eq=False)
class Written:
    """An entity in a map, compared with the record of what nutmaze wrote for it."""

    entity: Entity
    record: Record
    frame: Frame  # the record's positions are relative to it

    @classmethod
    def of(cls, entity: Entity, record: Record, frames: Iterable[Frame]) -> Written:
        """Picks the frame that fits best, since the marker may have moved without the entity."""
        tries = (cls(entity, record, frame) for frame in frames)
        return min(tries, key=lambda each: (each.lost_brushes, each.is_moved))

    def has_own_value(self, key: str) -> bool:
        """Whether the mapper changed, deleted or added this key."""
        value = self.entity.keys.get(key)
        if key in self.record.keys:
            # An editor may leave out a key whose value is 0.
            return self.record.keys[key] != value_digest("0" if value is None else value)
        return value is not None and not is_hammer_default(self.entity.classname, key, value)

    @cached_property
    def own_keys(self) -> list[str]:
        keys = dict.fromkeys([*self.record.keys, *self.entity.keys])
        return [key for key in keys if is_recorded(key) and self.has_own_value(key)]

    @cached_property
    def our_outputs(self) -> list[Output]:
        return [each for each in self.entity.outputs if output_digest(each) in self.record.outputs]

    @cached_property
    def our_brushes(self) -> list[Brush]:
        found = {
            box_digest(brush.box, self.frame): brush
            for brush in reversed(self.entity.brushes)
            if brush.is_box and not brush.is_displacement
        }
        return [brush for digest, brush in found.items() if digest in self.record.brushes]

    @property
    def lost_brushes(self) -> int:
        """How many of our brushes were reshaped or deleted."""
        return len(self.record.brushes) - len(self.our_brushes)

    @property
    def is_moved(self) -> bool:
        is_placed = bool(self.record.place)
        return is_placed and place_digest(self.entity.keys, self.frame) != self.record.place

    @cached_property
    def faces(self) -> list[Face]:
        return [face for brush in self.our_brushes for face in faces_of(brush)]

    @property
    def looks(self) -> set[Look]:
        return {face.look for face in self.faces}

    @cached_property
    def is_realigned(self) -> bool:
        return is_realigned(self.faces, self.record.alignment, self.frame)

    @property
    def is_repainted(self) -> bool:
        return bool(self.looks) and look_digest(self.looks) != self.record.faces

    @cached_property
    def mappers_work(self) -> list[str]:
        """The changes that would be lost with the entity. Moving a logic entity is not one."""
        entity = self.entity
        work = [f"the key {key}" for key in self.own_keys]
        work += (
            f"the output {output.event} to {output.target}"
            for output in entity.outputs
            if output not in self.our_outputs
        )
        if self.lost_brushes:
            work.append("its shape or place")
        elif len(entity.brushes) > len(self.our_brushes):
            work.append("a brush tied to it")
        if self.is_repainted:
            work.append("its textures")
        if self.is_realigned:
            work.append("its texture alignment or smoothing groups")
        return work

    def __str__(self) -> str:
        return f"{self.entity.name or role_of(self.entity)} (line {self.entity.line})"
