"""A map's models on the graphics card, kept in step with the simulator's entities."""

import math
from collections import defaultdict

from nutmaze.geometry import Box, Point, Transform
from nutmaze.sim import Game, LiveEntity, fixed_brushes
from nutmaze.viewer.graphics import Model, placing
from nutmaze.viewer.meshes import entity_mesh, prop_mesh, world_mesh
from nutmaze.viewer.paints import paint_of

_PROP = -1  # in place of the number of a source
_HIDDEN_UNLESS_SOLID = ("func_wall_toggle", "func_door")  # the simulator's doors open at once


class Stage:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.version = 0  # counts the changes to what is drawn
        self.signs: dict[int, LiveEntity] = {}
        brushes = fixed_brushes(game.map)
        drawn = [brush for brush in brushes if any(map(paint_of, brush.materials))]
        corners = [corner for brush in drawn for corner in brush.box]
        self.bounds = Box.around(corners or [(-512, -512, 0), (512, 512, 0)])
        self._world = Model(world_mesh(brushes))
        self._world.place([placing(Transform.of((0, 0, 0), (0, 0, 0)))])
        self._models = {_PROP: Model(prop_mesh())} | {
            number: Model(entity_mesh(source))
            for number, source in enumerate(game.sources)
            if source.brushes
        }
        self._known: dict[int, LiveEntity] = {}
        self._scene_version = -1
        self._placings: dict[int, dict[int, bytes]] = defaultdict(dict)  # by model and by entity
        self._sorted: list[Model] = []
        self._sorted_for: object = None

    @property
    def models(self) -> list[Model]:
        return [*self._models.values(), self._world]

    def nearest_first(self, point: Point) -> list[Model]:
        """A face that is hidden already costs little to draw. The world's floor comes last."""
        if self._sorted_for != (self.version, point):
            self._sorted_for = (self.version, point)
            distances = {
                model: min(math.dist(self._known[id].origin, point) for id in placings)
                for model, placings in self._placings.items()
                if placings
            }
            order = sorted(distances, key=distances.__getitem__)
            self._sorted = [*(self._models[model] for model in order), self._world]
        return self._sorted

    def catch_up(self) -> None:
        scene = self.game.scene
        if scene.version == self._scene_version:
            return
        self._scene_version, stale = scene.version, set()
        for id, entity in self._known.items():
            if scene.entities.get(id) is not entity:
                self.signs.pop(id, None)
                if (model := self._model_of(entity)) is not None:
                    del self._placings[model][id]
                    stale.add(model)
        for id, entity in scene.entities.items():
            if self._known.get(id) is not entity:
                if entity.classname == "point_worldtext":
                    self.signs[id] = entity
                if (model := self._model_of(entity)) is not None:
                    self._placings[model][id] = placing(Transform.of(entity.origin, entity.angles))
                    stale.add(model)
        self._known = dict(scene.entities)
        self.version += bool(stale)
        for model in stale:
            self._models[model].place(self._placings[model].values())

    def _model_of(self, entity: LiveEntity) -> int | None:
        if entity.classname.startswith("prop_"):
            return _PROP if entity.is_made else None
        if entity.source not in self._models:
            return None
        if entity.classname in _HIDDEN_UNLESS_SOLID and not entity.solids:
            return None
        return entity.source if entity.is_enabled or entity.classname != "func_brush" else None

    def delete(self) -> None:
        for model in self.models:
            model.delete()
