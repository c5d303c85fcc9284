"""The entities that now stand in a game, and the solids that they and the world put in the way."""

from functools import cache

from nutmaze.geometry import Box, Point, Transform, subtract
from nutmaze.sim.solids import Solid, first_hit, solids_of
from nutmaze.sim.trace import LiveEntity
from nutmaze.vmf import Brush, Entity, Map

_CELL = 256  # units; nearby solids are looked up once for each square of this size
_MARGIN = 128  # more than a player's radius, one tick's move and the reach of +use
_AIM = Box((-6, -6, -6), (6, 6, 6))  # how far +use may miss


def fixed_brushes(map: Map) -> list[Brush]:
    """The world's brushes, with the func_detail that the compiler merges into it."""
    details = (entity for entity in map.entities if entity.classname == "func_detail")
    return map.world + [brush for entity in details for brush in entity.brushes]


def model_offset(entity: Entity) -> Point:
    """What moves an entity's brushes, as they were drawn, to lie round its origin."""
    return subtract((0, 0, 0), entity.drawn_origin or entity.origin)


class Scene:
    def __init__(self, map: Map, sources: list[Entity]) -> None:
        self.entities: dict[int, LiveEntity] = {}  # by id
        self.version = 0  # counts the changes
        self._sources = sources
        self._fixed = [(b.box, b) for b in fixed_brushes(map) if b.blocks_players]
        self._solids: dict[int, list[Solid]] = {}  # by the entity's id
        self._buttons: set[int] = set()
        self._solids_of = cache(solids_of)
        self._model = cache(self._model_solids)
        self._in_cell = cache(self._find_in_cell)

    def update(self, id: int, entity: LiveEntity | None) -> None:
        """Takes note of an entity that has come or changed, or with None, has gone."""
        self.version += 1
        self.entities.pop(id, None)
        self._buttons.discard(id)
        was_solid = self._solids.pop(id, None) is not None
        if entity is not None:
            self.entities[id] = entity
            if entity.solids and entity.source is not None:
                transform = Transform.of(entity.origin, entity.angles)
                self._solids[id] = [each.placed(transform) for each in self._model(entity.source)]
                if entity.classname == "func_button":
                    self._buttons.add(id)
        if was_solid or id in self._solids:
            self._in_cell.cache_clear()

    def near(self, origin: Point, hull: Box) -> list[Solid]:
        """The solids round a place, grown by a hull."""
        return self._in_cell(origin[0] // _CELL * _CELL, origin[1] // _CELL * _CELL, hull)

    def button_on(self, start: Point, end: Point) -> int | None:
        """The id of the button that a short line of sight meets or just misses."""
        wall = first_hit(self.near(start, Box((0, 0, 0), (0, 0, 0))), start, end)
        for id in self._buttons:
            hit = first_hit((solid.grown(_AIM) for solid in self._solids[id]), start, end)
            if hit and (wall is None or hit.share <= wall.share):
                return id
        return None

    def _model_solids(self, source: int) -> list[Solid]:
        entity = self._sources[source]
        to_origin = Transform.of(model_offset(entity), (0, 0, 0))
        brushes = (brush.as_drawn for brush in entity.brushes if brush.blocks_players)
        return [solid.placed(to_origin) for brush in brushes for solid in solids_of(brush)]

    def _find_in_cell(self, x: float, y: float, hull: Box) -> list[Solid]:
        west, south, east, north = (
            x - _MARGIN,
            y - _MARGIN,
            x + _CELL + _MARGIN,
            y + _CELL + _MARGIN,
        )

        def is_near(box: Box) -> bool:
            (x0, y0, _), (x1, y1, _) = box
            return x0 < east and x1 > west and y0 < north and y1 > south

        groups = [self._solids_of(brush) for box, brush in self._fixed if is_near(box)]
        groups += self._solids.values()
        return [solid.grown(hull) for group in groups for solid in group if is_near(solid.box)]
