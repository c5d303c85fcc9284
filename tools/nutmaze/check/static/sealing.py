"""Rules for leaks, and for entities in the void."""

from bisect import bisect_left
from itertools import product

from nutmaze.check import rules
from nutmaze.check.report.model import MOST_OF_A_KIND, FileReport
from nutmaze.check.static.space import Cell, Space, TooIntricate
from nutmaze.engine import MOST_BRUSHES, can_leak
from nutmaze.geometry import Box, Point, add, point_text, subtract
from nutmaze.maze import MARK, maze_of
from nutmaze.vmf import ORIGIN_MATERIAL, Brush, Entity, Map, may_be_see_through

# vbsp closes a gap of up to 0.2 units, or not, by the order in which it happens to cut space.
_SLIVER = 0.2


class _VoidFlood:
    """Which entities the void reaches past some boxes, with the slivers between them closed."""

    def __init__(self, boxes: list[Box], starts: dict[Entity, Point]) -> None:
        space = Space(box.grown(_SLIVER / 2) for box in boxes)
        self._void = space.void()
        self.exposed: dict[Entity, Cell] = {}
        for entity, start in starts.items():
            for cell in space.touching(Box(start, start).grown(_SLIVER)):
                if cell in self._void.came_from:
                    self.exposed[entity] = cell

    def gap(self, entity: Entity) -> str:
        """The narrowest opening on the way out."""
        gap = min(self._void.way_back(self.exposed[entity]), key=_width, default=None)
        if gap is None or _width(gap) >= 2**16 or max(map(abs, gap.middle)) >= 2**16:
            return ""
        return f" through the gap near {point_text(round(2 * value) / 2 for value in gap.middle)}"


def check_sealing(host: Map, report: FileReport) -> set[Entity]:
    """Returns the entities that lie outside the world. Those that a leak reaches are left out.

    A slanted brush counts as its whole box. That can hide a leak, but never invents one.
    """
    if host.unread_instances:
        report.skip(f"leaks: the instance {host.unread_instances[0]} was not found")
        return set()
    if host.has_cordon:
        report.skip("leaks: a cordon is active")
        return set()
    boxes, is_exact = _sealing_boxes(host, report)
    # vbsp passes over an origin of 0 0 0.
    placed = [e for e in host.entities if can_leak(e.classname, e.name) and any(_origin(e))]
    try:
        space = Space(boxes)
        starts = {entity: start for entity in placed if (start := _start(space, entity))}
        if not starts and (is_exact or not placed):
            message = "no entity stands in open space, away from 0 0 0, to mark the inside; add one"
            report.at_map(rules.LEAK, message)
        void = space.void().came_from
        exposed = {entity: start for entity, start in starts.items() if space.at(start) in void}
        return _report_exposed(host, exposed, placed, boxes, report) if exposed else set()
    except TooIntricate:
        report.skip("leaks: the world's brushes cut it into too many pieces")
        return set()


def _sealing_boxes(host: Map, report: FileReport) -> tuple[list[Box], bool]:
    """The sealing brushes as boxes, and whether the boxes match those brushes exactly."""
    if len(host.world) > MOST_BRUSHES:
        report.skip(f"leaks: the world has over {MOST_BRUSHES} brushes, so it counts as one box")
        return [Box.around(corner for brush in host.world for corner in brush.box)], False
    brushes = [brush for brush in host.world if brush.seals]
    is_exact = all(brush.is_box for brush in brushes)
    if not is_exact:
        report.skip("leaks past brushes that are not axis-aligned boxes")
    materials = {material for brush in brushes for material in brush.materials}
    if doubtful := min(filter(may_be_see_through, materials), default=None):
        report.skip(f"leaks through materials that may be see-through, such as {doubtful}")
    return [brush.box for brush in brushes], is_exact and not doubtful


def _origin(entity: Entity) -> Point:
    """An origin brush takes the place of the key."""
    marks = [brush for brush in entity.brushes if brush.materials == {ORIGIN_MATERIAL}]
    return marks[-1].box.middle if marks else entity.origin


def _start(space: Space, entity: Entity) -> Point | None:
    """vbsp lifts an origin off the floor, and tries nine spots round an info_player_start."""
    nudges = (-16, 0, 16) if entity.classname == "info_player_start" else (0,)
    spots = (add(_origin(entity), (x, y, 1)) for x, y in product(nudges, nudges))
    return next((spot for spot in spots if space.at(spot).is_open), None)


def _report_exposed(
    host: Map,
    starts: dict[Entity, Point],
    placed: list[Entity],
    boxes: list[Box],
    report: FileReport,
) -> set[Entity]:
    """`starts` has the entities that the void reaches if every sliver is open."""
    flood = _VoidFlood(boxes, starts)
    exposed = list(flood.exposed)
    if len(exposed) < len(starts):
        report.skip(
            f"leaks through a gap of up to {_SLIVER} units, which vbsp may or may not close"
        )
    exposed.sort(key=lambda entity: entity.classname not in host.game.spawn_classes)
    theirs = [sum(MARK not in entity.keys for entity in each) for each in (exposed, placed)]
    is_open_map = 2 * theirs[0] > theirs[1] and len(exposed) > 1
    has_leak, mazes, outside = False, set(), set()
    for entity in exposed[: 5 * MOST_OF_A_KIND]:
        walls = _walls_round(starts[entity], boxes)
        if walls < (1 if is_open_map else 5) and (boxes or has_leak):
            outside.add(entity)
            maze = maze_of(entity)
            others = sum(maze_of(e) == maze for e in exposed) - 1 if maze else 0
            if maze not in mazes:
                more = f", as do {others} more of the maze {maze}; move it with inject --at"
                message = "it lies outside the sealed world" + more * (others > 0)
                report.at(entity, rules.ENTITY_IN_VOID, message)
            mazes |= {maze} - {""}
        elif not has_leak:
            has_leak = True
            ways = (flood.gap(entity), _culprit(host, entity, starts[entity], boxes))
            way = " and".join(filter(None, ways))
            why = way if boxes else ", since no world brush of the map seals"
            report.at(entity, rules.LEAK, f"the void reaches it{why}")
    return outside


def _walls_round(point: Point, boxes: list[Box]) -> int:
    """In how many of the six directions a brush lies."""
    sides = set()
    for low, high in boxes:
        apart = [axis for axis in range(3) if not low[axis] <= point[axis] <= high[axis]]
        if len(apart) == 1:
            sides.add((apart[0], point[apart[0]] < low[apart[0]]))
    return len(sides)


def _culprit(host: Map, entity: Entity, start: Point, boxes: list[Box]) -> str:
    """A brush that only looks as if it seals, if the leak would end were it solid."""

    def is_sealed_by(brushes: list[Brush]) -> bool:
        return not _VoidFlood([*boxes, *(brush.box for brush in brushes)], {entity: start}).exposed

    suspects = [b for b in host.world if b.is_box and not b.seals and not b.box.holds(start)]
    if not suspects or not is_sealed_by(suspects):
        return ""
    # Find the shortest run of suspects that seals the map. Without its last brush, the map leaks.
    counts = range(1, len(suspects))
    brush = suspects[bisect_left(counts, True, key=lambda count: is_sealed_by(suspects[:count]))]
    return f" through the brush on {brush.place}, since {brush.unsealing_material} does not seal"


def _width(opening: Box) -> float:
    """An opening is flat, so its least side is 0."""
    return sorted(subtract(opening.maxs, opening.mins))[1]
