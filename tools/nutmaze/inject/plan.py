"""Works out all that a maze adds to a mapper's map, before anything is written."""

from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import quote

from nutmaze.config import Config
from nutmaze.emit import (
    Arena,
    Site,
    button_roles,
    plan_arena,
    prefab_entities,
    sky_height,
    standing_edicts,
)
from nutmaze.engine import MOST_BRUSH_MODELS, reaches_game
from nutmaze.errors import ConfigError
from nutmaze.files import relative_path
from nutmaze.games import GAME_KEY
from nutmaze.geometry import Box, read_number
from nutmaze.inject import placement
from nutmaze.inject.arena import refuse_arena_past_world_edge, refuse_unless_arena_stays
from nutmaze.inject.doors import named_doors
from nutmaze.inject.existing import Existing
from nutmaze.inject.own_templates import describe_templates, template_members
from nutmaze.inject.placement import Position
from nutmaze.inject.settings import changes_since
from nutmaze.maze import (
    BY_HAND,
    COMPLETE_KEY,
    EDICTS_KEY,
    ENCLOSED,
    FOLDER_KEY,
    MARKER,
    OUTER_WALL,
    PLACED_KEY,
    Budget,
    Frame,
    Layout,
    MadeFrom,
    Place,
    budget_of,
    extent_of,
    find_point,
    footprint,
    maze_of,
    plan_layout,
    role_of,
)
from nutmaze.vmf import Brush, Entity, Map, NewEntity, Scripts


@dataclass(frozen=True, kw_only=True)
class Plan:
    """A maze that is placed in a map, before anything is written."""

    host: Map
    existing: Existing
    changes: tuple[str, ...]  # of settings
    is_button_placed: bool  # by --button-at, in this run
    site: Site
    position: Position
    layout: Layout
    arena: Arena | None  # None unless the map is a complete one, with its arena in a separate file
    nearby: list[Brush]
    wanted: dict[str, NewEntity]  # by role
    members: dict[str, list[Entity]]  # of the mapper's templates
    budget: Budget
    other_mazes: dict[str, Box]  # by the name of the marker

    @property
    def ours(self) -> list[Entity]:
        """The entities that have this maze's mark, the mapper's copies included."""
        return self.existing.entities + self.existing.copies

    @property
    def extent(self) -> Box:
        return self.position.frame.box(footprint(self.layout), 0, self.layout.config.wall_height)


def plan_injection(
    host: Map,
    existing: Existing,
    position: Position,
    config: Config,
    scripts: Scripts,
    button_at: Place | None,
    made_from: MadeFrom | None,
) -> Plan:
    changes = changes_since(existing, config)
    members = template_members(host, config, existing)
    config = _as_tall_as_templates(config, host, members)
    layout = plan_layout(
        config, describe_templates(host, members, scripts), _spare_models(host, existing)
    )
    frame, room = position.frame, position.room
    if room is not None and any(a > b + 0.01 for a, b in zip(layout.units, room, strict=True)):
        cure = f"that is larger than the room, {room[0]:g} by {room[1]:g} units; draw a smaller one"
        raise config.error("mask", config.size_text, cure)

    ours = set(existing.entities)
    theirs = [entity for entity in host.entities if entity not in ours]
    own_names = frozenset(entity.name.lower() for entity in theirs if entity.name)
    arena = _arena(host, existing, layout, frame, own_names)
    placement.refuse_past_world_edge(host, layout, frame)
    region = placement.surroundings(layout, frame)
    signposts = {*named_doors(host, config).values(), position.outline}
    fixed = [entity for entity in theirs if entity not in signposts]
    nearby = [b for b in host.solid_brushes(fixed) if b.overlaps(region) and b.blocks_players]
    site = Site(
        script="",
        folder=host.path.parent,
        made_from=made_from,
        frame=frame,
        room=room,
        is_complete=existing.is_complete,
        is_enclosed=existing.marker is not None
        and existing.marker.keys.get(COMPLETE_KEY) == ENCLOSED,
        own_names=own_names,
    )
    site = _fit_to_map(layout, site, nearby, host, button_at)
    if site.is_enclosed:
        site = site._replace(clip_height=_height_to_sky(layout, existing, arena))
    wanted = prefab_entities(layout, site)
    standing = [*wanted.values(), *(arena.entities if arena else ())]
    markers = [e for e in theirs if role_of(e) == MARKER and maze_of(e) != existing.name]
    return Plan(
        host=host,
        existing=existing,
        changes=changes,
        is_button_placed=button_at is not None,
        site=site,
        position=position,
        layout=layout,
        arena=arena,
        nearby=nearby,
        wanted=wanted,
        members=members,
        budget=budget_of(
            layout,
            host.count_edicts(theirs) + standing_edicts(standing),
            sum(int(read_number(marker.keys.get(EDICTS_KEY, ""))) for marker in markers),
        ),
        other_mazes={marker.name: extent_of(marker, OUTER_WALL) for marker in markers},
    )


def _as_tall_as_templates(config: Config, host: Map, members: dict[str, list[Entity]]) -> Config:
    """Raises the default wall_height to that of the mapper's walls.

    The script moves players out of the maze only up to that height.
    """
    tops = [
        member.box.maxs[2] - template.origin[2]
        for name in (*config.wall_templates, *(wall.template for wall in config.long_walls))
        for template in host.named(name)
        for member in host.members(template)
        if member in members.get(name, [])
    ]
    if "wall_height" in config.places:
        return config
    return replace(config, wall_height=round(max([config.wall_height, *tops])))


def with_files(
    plan: Plan, script: Path, arena: Path | None, folder: Path, is_folder_given: bool
) -> Plan:
    """The files are chosen last, since the choice depends on what they hold."""
    site = plan.site._replace(script=script.name, folder=folder)
    if plan.arena and arena:
        site = site._replace(arena=plan.arena.instance(site.frame, arena.name))
    wanted = prefab_entities(plan.layout, site)
    if is_folder_given and len(path := quote(relative_path(script.parent, folder))) < 240:
        wanted[MARKER].keys[FOLDER_KEY] = path
    if plan.is_button_placed:
        wanted["button"].keys[PLACED_KEY] = BY_HAND
    return replace(plan, site=site, wanted=wanted)


def _spare_models(host: Map, existing: Existing) -> int:
    """How many more brush entities the compiler has room for."""
    ours = set(existing.entities)
    used = (
        e
        for e in host.entities
        if e.brushes and e not in ours and reaches_game(e.classname, e.name)
    )
    return MOST_BRUSH_MODELS - 1 - sum(1 for _ in used)


def _arena(
    host: Map, existing: Existing, layout: Layout, frame: Frame, own_names: frozenset[str]
) -> Arena | None:
    if existing.marker is None or not existing.is_complete:
        return None
    # 0.2.0 wrote the arena into the map, and Hammer can collapse an instance into it.
    is_from_0_2_0 = GAME_KEY not in existing.marker.keys
    if existing.arena is None and (is_from_0_2_0 or (host.player_spawns and host.world)):
        refuse_unless_arena_stays(host, existing, layout, frame)
        return None
    arena = plan_arena(layout, own_names)
    refuse_arena_past_world_edge(host, arena, frame)
    return arena


def _height_to_sky(layout: Layout, existing: Existing, arena: Arena | None) -> float:
    """The height of the clip over the maze. In an arena that cannot change, it stays as it is."""
    old = existing.parts.get("ceiling_clip")
    if arena is None and old and old.our_brushes:
        (_, _, bottom), (_, _, top) = old.our_brushes[0].box
        return top - bottom
    return sky_height(layout) - layout.config.wall_height


def _fit_to_map(
    layout: Layout, site: Site, nearby: list[Brush], host: Map, button_at: Place | None
) -> Site:
    """Finds room for the buttons and the clip."""
    buttons = {
        role: placement.place_button(door, place, site.frame, nearby)
        for role, (door, place, _) in button_roles(layout, site.is_complete).items()
    }
    if button_at is not None:
        if "button" not in buttons:
            raise ConfigError(f"--button-at is given, but trigger is {layout.config.trigger}")
        middle = find_point(host, "--button-at", button_at)
        buttons["button"] = Box((-8, -8, -16), (8, 8, 16)).moved(middle)
    details = (entity for entity in host.entities if entity.classname == "func_detail")
    permanent = set(host.solid_brushes(details))
    clip_height = placement.clip_height(layout, site.frame, nearby)
    walls = tuple(b.box for b in nearby if b.is_box and b in permanent)
    return site._replace(buttons=buttons, clip_height=clip_height, walls=walls)
