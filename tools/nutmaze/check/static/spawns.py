"""Rules for the places where players spawn."""

from nutmaze.check import rules
from nutmaze.check.report.model import FileReport
from nutmaze.findings import Finding
from nutmaze.games import CSGO
from nutmaze.geometry import Box
from nutmaze.vmf import Map

# The game drops a spawn whose hull so much as touches something.
_CLEARANCE = Box((-16.1, -16.1, -0.1), (16.1, 16.1, 72))
_MOST_SPAWNS = 256


def check_spawns(host: Map, report: FileReport) -> None:
    classnames = {entity.classname for entity in host.entities}
    if not classnames & {*CSGO.spawn_classes, "info_deathmatch_spawn"}:
        if host.unread_instances:
            report.skip("player spawns: they may lie in an instance that is missing")
        else:
            message = "the map has no spawn for either team"
            report.add(Finding(rule=rules.BAD_SPAWN, message=message, file=str(host.path)))
    spawns = host.player_spawns
    if len(spawns) > _MOST_SPAWNS:
        report.skip(f"player spawns after the first {_MOST_SPAWNS}")
    hulls = {spawn: _CLEARANCE.moved(spawn.origin) for spawn in spawns[:_MOST_SPAWNS]}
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
        for other in spawns[:index]:
            if hull.overlaps(CSGO.player.hull.moved(other.origin)):
                report.at(spawn, rules.BAD_SPAWN, f"it is within 32 units of the {other}")
                break
