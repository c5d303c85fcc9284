"""The rule that a race's shut gate leaves no way into the maze."""

from nutmaze.check import rules
from nutmaze.check.floor import Floor, Spot, is_in_the_way
from nutmaze.check.ours import OurMaze
from nutmaze.check.report.model import FileReport
from nutmaze.geometry import Box, point_text
from nutmaze.maze import EXIT_SIDE, GATE
from nutmaze.mirror import generate
from nutmaze.vmf import Entity

_MARGIN = 256  # units round the maze and its gates in which a way is sought
_SEEDS = range(1, 13)  # a tile that is a wall in all these mazes is taken to be one always


def check_gates(ours: OurMaze, report: FileReport) -> None:
    found = ours.found
    sides = [found.find(f"{found.name}_{GATE}{side}") for side in ("", EXIT_SIDE)]
    gates = [gate for side in sides for gate in side if gate.brushes]
    if not gates:
        return
    corners = [*ours.extent, *(corner for gate in gates for corner in gate.box)]
    region = Box.around(corners).grown(_MARGIN)
    boxes = _obstacles(ours, gates, region)
    if not sides[1]:
        # An exit without a gate is open by design, and its doorway may be wider than its tile.
        beside = ours.recipe.tile_size + ours.recipe.wall_thickness
        boxes.append(ours.tile_box(ours.recipe.exit).grown(beside))
    for end, side in zip(ours.ends, sides, strict=True):
        for gate in (gate for gate in side if gate.brushes):
            start, goal = _outside(gate.box, ours), end[:2]
            # The empty floor is quick to try, and is enough to clear a sound gate.
            if (
                not Floor(region.rect, boxes, ours.player)
                .walk(start, goal, ours.end_reach)
                .is_through
            ):
                continue
            floor = Floor(region.rect, boxes + _rim_walls(ours), ours.player)
            walk = floor.walk(start, goal, ours.end_reach)
            if not walk.is_through:
                continue
            way_in = next(spot for spot in walk.route if ours.extent.holds((*spot, end[2])))
            where = point_text(map(round, way_in))
            near = Box((*way_in, end[2]), (*way_in, end[2])).grown(_MARGIN)
            if props := found.host.solid_props(near):
                report.skip(f"whether the {props[0]} closes the way into the maze near {where}")
            else:
                message = f"while this gate is shut, players can walk into the maze near {where}"
                report.at(gate, rules.BROKEN_RACE, message)


def _obstacles(ours: OurMaze, gates: list[Entity], region: Box) -> list[Box]:
    """A slanted brush counts as its whole box. That can hide a gap, but never invents one."""
    host, floor = ours.found.host, ours.extent.mins[2]
    standing = (e for e in host.entities if e not in gates and "func_door" not in e.classname)
    brushes = [b for b in host.solid_brushes(standing) if b.overlaps(region)]
    # The script enables a gate that starts disabled, but that does not change its solidity.
    shut = [b for gate in gates if gate.keys.get("solidity") != "1" for b in gate.brushes]
    high_enough = min(floor + ours.player.jump + 1, ours.extent.maxs[2])
    brushes += (brush for brush in shut if brush.box.maxs[2] >= high_enough)
    return [b.box for b in brushes if b.blocks_players and is_in_the_way(b.box, floor, ours.player)]


def _outside(gate: Box, ours: OurMaze) -> Spot:
    """Where a player stands who waits in front of the gate's middle."""
    spot = list(gate.middle[:2])
    (low, high), room = ours.extent, ours.player.radius + 1
    axis = max(range(2), key=lambda axis: max(low[axis] - spot[axis], spot[axis] - high[axis]))
    is_before = spot[axis] < ours.extent.middle[axis]
    spot[axis] = min(gate.mins[axis], low[axis]) - room
    if not is_before:
        spot[axis] = max(gate.maxs[axis], high[axis]) + room
    return spot[0], spot[1]


def _rim_walls(ours: OurMaze) -> list[Box]:
    """The tiles along the maze's edge that are always walls, such as those outside a mask."""
    width, height = ours.recipe.width, ours.recipe.height
    rim = {(column, row) for column in range(width) for row in (0, height - 1)}
    rim |= {(column, row) for column in (0, width - 1) for row in range(height)}
    for seed in _SEEDS:
        rows = generate(ours.recipe, seed).rows
        rim = {(column, row) for column, row in rim if rows[row][column] == "*"}
    return [ours.tile_box(tile) for tile in sorted(rim)]
