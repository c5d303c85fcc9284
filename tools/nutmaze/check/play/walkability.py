"""Judges whether a player can walk through what stands in the simulator, from its brushes alone."""

from functools import lru_cache
from typing import NamedTuple

from nutmaze.check import rules
from nutmaze.check.floor import Floor, Walk, is_in_the_way
from nutmaze.check.model import MazeModel
from nutmaze.check.report.model import FileReport
from nutmaze.findings import Rule
from nutmaze.geometry import Box, add, point_text, subtract
from nutmaze.preview import Scene
from nutmaze.sim import LiveEntity
from nutmaze.vmf import Brush, Entity

_SURROUNDINGS = (256, 256, 0)  # units round a maze of unknown extent that a player may walk in


class Inspection(NamedTuple):
    scene: Scene
    faults: list[tuple[Rule, str]]
    is_solvable: bool | None = None  # None if not judged
    route: int | None = None
    walk: Walk | None = None

    def picture(self) -> Scene:
        """The scene, with the way that a player takes."""
        if self.walk is None:
            return self.scene
        return self.scene._replace(route=self.walk.route, is_blocked=not self.walk.is_through)


class Walkability:
    def __init__(self, model: MazeModel, sources: list[Entity], report: FileReport) -> None:
        self.model, self.sources, self.report = model, sources, report
        self._near: tuple[Box, list[Brush]] | None = None
        self.fixed_brushes = lru_cache(maxsize=8)(self._fixed_brushes)

    def _fixed_brushes(self, region: Box) -> list[Brush]:
        """The map's brushes that never move or break. A wider search is kept for the next call."""
        if self._near is None or not all(map(self._near[0].holds, region)):
            found = self.model.found
            margin = (1024, 1024, 256)
            wide = Box(subtract(region.mins, margin), add(region.maxs, margin))
            brushes = found.host.solid_brushes(filter(found.is_fixed, found.host.entities))
            self._near = wide, [b for b in brushes if b.overlaps(wide) and b.blocks_players]
        return [brush for brush in self._near[1] if brush.box.overlaps(region)]

    def barriers(self, spawned: list[LiveEntity]) -> list[Box]:
        boxes: list[Box] = []
        for entity in spawned:
            source = None if entity.source is None else self.sources[entity.source]
            boxes += self.model.barriers(entity, source, self.report)
        return boxes

    def inspect(self, spawned: list[LiveEntity], seed: int | None) -> Inspection:
        model, player, barriers = self.model, self.model.player, self.barriers(spawned)
        title = model.found.script.name + (f", seed {seed}" if seed is not None else "")
        extent = model.extent
        if extent is None:
            corners = [*(corner for box in barriers for corner in box), *(model.ends or ())]
            extent = Box.around(corners or [(0, 0, 0)])
        level = model.floor_level(barriers, self.fixed_brushes, self.report)
        around = Box(
            subtract((*extent.mins[:2], level), _SURROUNDINGS),
            add((*extent.maxs[:2], level + player.height), _SURROUNDINGS),
        )
        host = [
            brush for brush in self.fixed_brushes(around) if is_in_the_way(brush.box, level, player)
        ]
        walls = [box for box in barriers if is_in_the_way(box, level, player)]
        scene = Scene(title, [brush.box for brush in host], walls, model.ends, [], False)
        if model.ends is None:
            self.report.skip(
                "whether the maze can be solved: give its ends with --entrance and --exit"
            )
            return Inspection(scene, [])
        region = model.extent or around
        plain = [brush.box for brush in host if brush.is_box]
        above_step = Box((*region.mins[:2], level + player.step), region.maxs)
        if any(not brush.is_box and brush.overlaps(above_step) for brush in host):
            self.report.skip("whether the map's slanted brushes or displacements block the maze")
        floor = Floor(region.rect, walls + plain, player, model.tile_corners())
        if floor.is_too_large:
            self.report.skip("whether the maze can be solved: its brushes lie on no grid")
            return Inspection(scene, [])
        walk = floor.walk(model.ends[0][:2], model.ends[1][:2], model.end_reach)
        named = f"the maze of seed {seed}" if seed is not None else "the maze"
        faults = []
        if not walk.is_through:
            spot = point_text(map(round, walk.route[-1]))
            faults.append(
                (rules.UNSOLVABLE, f"in {named} a player gets no nearer the exit than {spot}")
            )
        difference, route = model.compare(floor, seed, walk)
        if difference:
            faults.append((rules.WRONG_MAZE, f"in {named}, {difference}"))
        return Inspection(scene, faults, walk.is_through, route, walk)
