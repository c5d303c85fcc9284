"""Reasons not to put a maze into a map."""

from collections.abc import Iterator, Mapping

from nutmaze.config import MOST_MEMBERS, Config
from nutmaze.geometry import Box, point_text
from nutmaze.inject.arena import stranded_work
from nutmaze.inject.plan import Plan
from nutmaze.maze import own_templates, shortage, why_no_template
from nutmaze.vmf import Brush, Entity, Map, NewEntity


def find_conflicts(plan: Plan) -> Iterator[str]:
    config = plan.layout.config
    yield from name_clashes(plan.host, plan.wanted, plan.ours)
    yield from collisions(plan.extent, plan.nearby, plan.other_mazes)
    yield from raised_ground(plan.host, plan.extent)
    yield from covered_spawns(plan.host, plan.extent, plan.wanted)
    if plan.budget.cannot_fit:
        yield shortage(plan.layout, plan.budget)
    yield from unfit_templates(plan.host, config, plan.members)
    if not plan.site.is_complete:  # which has stand-ins
        yield from missing_parts(plan.host, config, plan.members)
    if plan.arena:
        yield from stranded_work(plan.host, plan.existing, plan.arena.bounds(plan.site.frame))


def missing_parts(host: Map, config: Config, members: Mapping[str, list[Entity]]) -> Iterator[str]:
    for name in own_templates(config):
        if name not in members:
            yield f"{why_no_template(name, host.named(name))}, or correct the setting"
    if config.has_own_trigger and not host.named(config.trigger):
        yield f"trigger is {config.trigger}, and the map has no entity of that name; add it"


def unfit_templates(
    host: Map, config: Config, members: Mapping[str, list[Entity]]
) -> Iterator[str]:
    for name in filter(members.__contains__, own_templates(config)):
        if not 0 < len(members[name]) <= MOST_MEMBERS:
            yield (
                f"the template {name} holds {len(members[name])} entities; "
                f"give it 1 to {MOST_MEMBERS}"
            )
        for member in members[name]:
            if member.classname in host.game.preserved:
                yield (
                    f"the template {name} holds an entity of class {member.classname}, which is "
                    "gone after the first round; make that a func_wall_toggle or a prop_dynamic"
                )


def name_clashes(host: Map, wanted: Mapping[str, NewEntity], ours: list[Entity]) -> Iterator[str]:
    for entity in wanted.values():
        for other in host.named(entity.keys.get("targetname", "")):
            if other not in ours:
                yield (
                    f"the name {other.name} is taken by the {other.classname} on {other.place}"
                    "; choose another --name"
                )


def collisions(extent: Box, brushes: list[Brush], others: Mapping[str, Box]) -> Iterator[str]:
    hits = [brush for brush in brushes if _is_in_the_way(brush, extent)]
    if hits:
        yield (
            f"the maze, {extent}, runs into {len(hits)} of the map's brushes, such as the one on "
            f"{hits[0].place}, {hits[0].box}; "
            "move it with --at, or use a smaller size or wall_height"
        )
    for name, other in others.items():
        if other.overlaps(extent):
            yield f"the maze, {extent}, runs into the maze {name}, {other}; move it with --at"


def _is_in_the_way(brush: Brush, extent: Box) -> bool:
    """Displaced ground is left to `raised_ground`, which allows it bumps."""
    return brush.overlaps(extent) and not brush.ground(extent.rect, extent.maxs[2])


def raised_ground(host: Map, extent: Box) -> Iterator[str]:
    for brush in host.world:
        points = brush.ground(extent.rect, extent.maxs[2])
        x, y, z = max(points, key=lambda point: point[2], default=extent.mins)
        if z > extent.mins[2] + host.game.player.step:
            yield (
                f"the ground stands {z - extent.mins[2]:.0f} units up the maze's walls at "
                f"{point_text(map(round, (x, y)))}: it is the displacement on {brush.place}; "
                "flatten it, or raise the maze with --at"
            )
            return


def covered_spawns(host: Map, extent: Box, wanted: Mapping[str, NewEntity]) -> Iterator[str]:
    """The outer wall and the clip above the maze cover a spawn as surely as its tiles do."""
    fixed = (entity for entity in wanted.values() if entity.keys["classname"] == "func_detail")
    boxes = [extent, *(brush.box for entity in fixed for brush in entity.brushes)]
    covered = [
        spawn
        for spawn in host.player_spawns
        if any(map(host.game.player.hull.moved(spawn.origin).overlaps, boxes))
    ]
    if covered:
        yield (
            f"the maze, {extent}, covers {len(covered)} of the map's spawns, such as the "
            f"{covered[0]} on {covered[0].place}; move them, or move the maze with --at"
        )
