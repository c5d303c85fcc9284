"""Rules for the places where players spawn."""

from nutmaze.check import rules
from nutmaze.check.report.model import FileReport
from nutmaze.games import GAMES, games_that_fit
from nutmaze.geometry import Box
from nutmaze.vmf import Map

_MOST_SPAWNS = 256


def check_spawns(host: Map, report: FileReport) -> None:
    game, spawns = host.game, host.player_spawns
    if not any(entity.classname in game.all_spawn_classes for entity in host.entities):
        _report_no_spawn(host, report)
    if len(spawns) > _MOST_SPAWNS:
        report.skip(f"player spawns after the first {_MOST_SPAWNS}")
    low, (east, north, _) = game.player.hull.grown(game.spawn_clearance)
    clearance = Box(low, (east, north, game.player.height))
    hulls = {spawn: clearance.moved(spawn.origin) for spawn in spawns[:_MOST_SPAWNS]}
    if not hulls:
        return
    region = Box.around(corner for hull in hulls.values() for corner in hull)
    fixed = (e for e in host.entities if e.classname in ("func_detail", "func_wall"))
    brushes = [
        brush
        for brush in host.solid_brushes(fixed)
        if brush.overlaps(region) and brush.blocks_players
    ]
    for index, (spawn, hull) in enumerate(hulls.items()):
        # For a slanted brush the overlap is a guess, so it takes the player's middle to count.
        core = Box((-1, -1, 30), (1, 1, 40)).moved(spawn.origin)
        for brush in brushes:
            is_near = brush.box.overlaps(hull)
            if is_near and brush.overlaps(hull if brush.is_box or brush.is_displacement else core):
                message = f"a player there touches the brush on {brush.place}, {brush.box}"
                report.at(spawn, rules.BAD_SPAWN, message)
                break
        for other in () if game.shares_spawns else spawns[:index]:
            if hull.overlaps(game.player.hull.moved(other.origin)):
                message = f"it is within {2 * game.player.radius} units of the {other}"
                report.at(spawn, rules.BAD_SPAWN, message)
                break


def _report_no_spawn(host: Map, report: FileReport) -> None:
    if host.unread_instances:
        report.skip("player spawns: they may lie in an instance that is missing")
        return
    message = f"the map has no spawn for either team of {host.game.title}"
    fitting = games_that_fit(entity.keys for entity in host.entities)
    if len(fitting) < len(GAMES):
        message += f". If it is for {fitting[0].title}, inject again with --game {fitting[0].key}"
    report.at_map(rules.BAD_SPAWN, message)
