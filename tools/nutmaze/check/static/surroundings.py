"""Rules for the map round one of our mazes."""

from nutmaze.check import rules
from nutmaze.check.floor import Floor
from nutmaze.check.ours import OurMaze
from nutmaze.check.report.model import FileReport
from nutmaze.geometry import Box
from nutmaze.maze import WAITING
from nutmaze.vmf import Brush


def check_surroundings(ours: OurMaze, report: FileReport) -> None:
    found, host = ours.found, ours.found.host
    for spawn in host.player_spawns:
        if ours.player.hull.moved(spawn.origin).overlaps(ours.extent):
            report.at(spawn, rules.BAD_SPAWN, "it lies inside the maze")
    _check_ground(ours, report)
    (west, south, floor), top = ours.extent
    if props := host.solid_props(Box((west, south, floor - ours.player.step), top)):
        report.skip(f"whether solid props block the maze, such as the {props[0]}")
    fixed = host.solid_brushes(e for e in host.entities if e.classname == "func_detail")
    size = (ours.recipe.width, ours.recipe.height)
    for key, tile in (("entrance", ours.recipe.entrance), ("exit", ours.recipe.exit)):
        is_inner = all(0 < at < count - 1 for at, count in zip(tile, size, strict=True))
        if is_inner or not _is_walled_in(ours, ours.tile_box(tile), fixed):
            continue
        # Players may be meant to teleport in, and the exit tile may be the goal itself.
        teleports = any("teleport" in entity.classname for entity in host.entities)
        if key == "entrance" and found.find(f"{found.name}_{WAITING}") and not teleports:
            message = "the map's brushes shut the entrance off from the waiting area"
            report.at(found.script, rules.UNSOLVABLE, message)
        else:
            report.skip(f"the way through the {key}'s door: it faces a wall")


def _check_ground(ours: OurMaze, report: FileReport) -> None:
    """Ground that rises to within a jump of the walls' top lets players over, or buries the way."""
    (_, _, floor), (_, _, top) = ours.extent
    for brush in ours.found.host.world:
        points = brush.ground(ours.extent.rect, top)
        x, y, z = max(points, key=lambda point: point[2], default=ours.extent.mins)
        if z > max(floor + ours.player.step, top - ours.player.jump):
            message = (
                f"the displacement on {brush.place} stands {z - floor:.0f} units up the walls at "
                f"{x:.0f} {y:.0f}, and they are {top - floor:g} high"
            )
            report.at(ours.marker, rules.WRONG_MAZE, message)
            return


def _is_walled_in(ours: OurMaze, tile: Box, brushes: list[Brush]) -> bool:
    """Whether no player can step out of the maze from an end tile."""
    x, y, _ = tile.middle
    radius, floor = ours.player.radius, tile.mins[2]
    out = (tile.maxs[0] - tile.mins[0]) / 2 + radius + 20  # to a spot that is clear of the tile
    reach = out + radius + 4
    low, high = floor + ours.player.step, floor + ours.player.crouched_height
    region = Box((x - reach, y - reach, low), (x + reach, y + reach, high))
    boxes = [b.box for b in brushes if b.overlaps(region) and b.is_box and b.blocks_players]
    ground = Floor(region.rect, boxes, ours.player)
    beside = ((x + out, y), (x - out, y), (x, y + out), (x, y - out))
    outside = (spot for spot in beside if not ours.extent.holds((*spot, floor)))
    is_clear = not any(box.overlaps(tile) for box in boxes)  # play reports a blocked tile
    return is_clear and not any(
        ground.walk((x, y), spot, radius - 1).is_through for spot in outside
    )
