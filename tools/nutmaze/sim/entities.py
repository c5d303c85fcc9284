"""Turns the engine's record of an entity into a LiveEntity, with its brushes where they stand."""

from collections.abc import Container
from functools import cache

from nutmaze.geometry import Box, Transform
from nutmaze.sim.program import model_boxes
from nutmaze.sim.trace import LiveEntity
from nutmaze.vmf import Entity

_HAZARDS = ("trigger_hurt", "trigger_teleport")


class EntityReader:
    def __init__(self, sources: list[Entity], active: Container[Entity] | None) -> None:
        self._sources, self._active = sources, active
        self._turned = cache(self._turn)

    def _turn(self, source: int, yaw: float) -> list[Box]:
        entity, turn = self._sources[source], Transform.of((0, 0, 0), (0, yaw, 0)).turn
        is_active = self._active is None or entity in self._active
        return [Box.around(map(turn, box)) for box in model_boxes(entity) if is_active]

    def entity(
        self,
        id: int,
        classname: str,
        name: str,
        origin: list[float],
        angles: list[float],
        is_solid: bool,
        template: str | None,
        is_made: bool,
        source: int | None,
        slot: int | None,
        velocity: list[float],
        is_enabled: bool,
        message: str,
    ) -> LiveEntity:
        (x, y, z), (pitch, yaw, roll), (east, north, up) = origin, angles, velocity
        boxes: tuple[Box, ...] = ()
        if source is not None and (is_solid or classname.lower() in _HAZARDS):
            boxes = tuple(
                Box((x + x0, y + y0, z + z0), (x + x1, y + y1, z + z1))
                for (x0, y0, z0), (x1, y1, z1) in self._turned(source, yaw)
            )
        return LiveEntity(
            id,
            classname,
            name,
            (x, y, z),
            (pitch, yaw, roll),
            boxes if is_solid else (),
            template,
            is_made,
            source,
            slot,
            (east, north, up),
            () if is_solid else boxes,
            is_enabled,
            message,
        )
