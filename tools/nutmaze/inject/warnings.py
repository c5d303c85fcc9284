"""What a mapper should hear of an injection that goes ahead."""

from collections.abc import Iterator

from nutmaze.config import Config
from nutmaze.emit import hook_warnings
from nutmaze.engine import lacks_output
from nutmaze.inject.doors import door_warnings
from nutmaze.inject.own_templates import string_warnings
from nutmaze.inject.plan import Plan
from nutmaze.maze import Frame, Layout, end_doors, footprint, shortage
from nutmaze.vmf import Brush, Entity, Map


def find_warnings(plan: Plan) -> Iterator[str]:
    yield from on_map(plan.host, plan.ours, plan.position.outline)
    yield from door_warnings(plan.host, plan.position.frame, plan.layout.config)
    if plan.arena is None:
        yield from on_ground(plan.host, plan.layout, plan.position.frame, plan.nearby)
    yield from on_site(plan.host, plan.layout, plan.position.frame, plan.nearby)
    yield from plan.layout.config.warnings
    yield from hook_warnings(plan.layout.config, plan.site.is_complete)
    yield from on_wiring(plan.host, plan.layout.config, has_stand_ins=plan.arena is not None)
    yield from string_warnings(plan.host, plan.layout)
    if plan.budget.total > plan.budget.limit and not plan.budget.cannot_fit:
        yield shortage(plan.layout, plan.budget)


def on_wiring(host: Map, config: Config, has_stand_ins: bool) -> Iterator[str]:
    if config.has_destination and not has_stand_ins and not host.named(config.at_finish):
        yield f"at_finish is {config.at_finish}, and no entity has that name yet"
    output = config.trigger_output
    for entity in host.named(config.trigger):
        if output and lacks_output(entity.classname, output):
            yield f"trigger_output is {output}, and a {entity.classname} has no such output"


def on_map(host: Map, ours: list[Entity], outline: Entity | None) -> Iterator[str]:
    if missing := list(dict.fromkeys(host.unread_instances)):
        more = f" and {len(missing) - 1} more" if len(missing) > 1 else ""
        yield f"the instance {missing[0]}{more} could not be found, and so was not counted"
    if outline is not None and outline.is_solid:
        yield f"{outline.name} is solid and fills the room; make it a trigger, or delete it"
    if any(entity.is_hidden for entity in ours):
        yield "some of the maze is hidden in Hammer; show it, or the compile leaves it out"


def on_ground(host: Map, layout: Layout, frame: Frame, nearby: list[Brush]) -> Iterator[str]:
    player = layout.config.profile.player
    below = frame.box(footprint(layout), -player.step, 0)
    height = frame.origin[2]
    site = frame.box(footprint(layout), -player.step, layout.config.wall_height)
    if not layout.recipe.floors:
        # A displacement that stays far below the maze belongs to another storey.
        drawn_here = (b for b in host.world if b.rests_in(site))
        ground = [point for brush in drawn_here for point in brush.ground(site.rect, site.maxs[2])]
        slabs = [brush for brush in nearby if not brush.is_displacement and brush.overlaps(below)]
        bare = [p for p in ground if not any(s.box.holds((*p[:2], s.box.maxs[2])) for s in slabs)]
        x, y, lowest = min(bare, key=lambda point: point[2], default=frame.origin)
        if lowest < height - player.step:
            yield (
                f"the ground lies {height - lowest:.0f} units below the maze's walls at "
                f"{x:.0f} {y:.0f}; flatten it, lower the maze with --at, or set floor_material"
            )
        elif not ground and not slabs:
            yield (
                "no brush lies just under the maze; "
                f"is it inside the map, on a floor at {height:g}?"
            )


def on_site(host: Map, layout: Layout, frame: Frame, nearby: list[Brush]) -> Iterator[str]:
    player = layout.config.profile.player
    site = frame.box(footprint(layout), -player.step, layout.config.wall_height)
    if props := host.solid_props(site):
        more = f", and {len(props) - 1} more" if len(props) > 1 else ""
        yield (
            f"a solid prop stands in the maze, and may block it: the {props[0]} on "
            f"{props[0].place}{more}; move it, or set its Collisions to Not Solid"
        )
    half = layout.config.tile_size // 2 - player.radius
    for key, door in end_doors(layout).items():
        hulls = (
            door.rect((x - player.radius, x + player.radius), (0, 3 * player.radius))
            for x in (-half, 0, half)
        )
        ways = (frame.box(hull, player.step, player.crouched_height) for hull in hulls)
        if all(any(brush.overlaps(way) for brush in nearby) for way in ways):
            yield f"the {key}, {door.end}, faces a wall; set {key} to the tile at your door"
