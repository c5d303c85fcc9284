"""The entities that make a maze work, for any map."""

from collections.abc import Collection

from nutmaze.emit.buttons import button, button_box, button_rect, button_roles
from nutmaze.emit.lobby import with_lobby_parts
from nutmaze.emit.look import Look, look_of
from nutmaze.emit.originals import MIN_LIGHT, originals
from nutmaze.emit.site import Site, point_entity, script_call, touch_trigger
from nutmaze.engine import reaches_game, takes_edict
from nutmaze.games import GAME_KEY
from nutmaze.geometry import Box, Rect, cut_out, point_text
from nutmaze.maze import (
    ARENA,
    CALLS,
    COMPLETE_KEY,
    EDICTS_KEY,
    ENCLOSED,
    EVENT_RELAYS,
    EXTENT_KEY,
    FINISH,
    FINISH_EVENT_RELAYS,
    FRAME_KEY,
    GATE,
    INPUT_RELAYS,
    INSIDE,
    LAYOUT,
    LIST_END,
    LIST_END_RELAY,
    MAKER,
    MARK,
    MARKER,
    OPTIONAL_KEY,
    OUTER_WALL,
    RACE_EVENT_RELAYS,
    RACE_INPUT_RELAYS,
    RECORD_KEY,
    ROOM_KEY,
    ROUND_END,
    SCRIPT,
    SCRIPT_KEY,
    SHIFT_EVENT_RELAYS,
    SHIFT_INPUT_RELAYS,
    Frame,
    Layout,
    Record,
    end_doors,
    footprint,
    is_optional,
    layout_name,
    marker_name,
    remembered_keys,
    role_name,
    start_doors,
    tile_rect,
)
from nutmaze.vmf import NewBrush, NewEntity

GROUND_HEIGHT = 1
_TRIGGER_INSET = 8


def prefab_entities(layout: Layout, site: Site) -> dict[str, NewEntity]:
    """The maze's entities by role, each with its name, our mark and its record."""
    config, look = layout.config, look_of(layout.config, site.is_complete)
    entities = {
        MARKER: _marker(layout, site),
        **_logic(layout, site),
        **_spawning_tools(layout, site.frame),
        **_buttons(layout, site),
        **(_gates(layout, site.frame, look) if config.race else {}),
        **(_finish(layout, site.frame) if site.has_finish(config) else {}),
    }
    if site.is_complete:
        entities = with_lobby_parts(entities, layout, site)
    if site.arena:
        entities[ARENA] = site.arena._replace(keys=dict(site.arena.keys))
    for role, entity in entities.items():
        entity.keys.setdefault("targetname", role_name(config, role))
    entities |= _enclosure(layout, site, look)
    # The templates come early, since at each spawn the game searches for one from the start.
    entities = {MARKER: entities[MARKER]} | _templates(layout, site, look, entities) | entities
    entities[MARKER].keys[OPTIONAL_KEY] = " ".join(filter(is_optional, entities))
    for role, entity in entities.items():
        entity.keys[MARK] = f"{config.name}/{role}"
        entity.keys[RECORD_KEY] = str(Record.of(entity, site.frame))
    return entities


def standing_edicts(entities: Collection[NewEntity]) -> int:
    """The edicts that the world and these entities hold while no maze stands."""
    members = {entity.keys.get("Template01") for entity in entities}
    kinds = ((entity.keys["classname"], entity.keys.get("targetname", "")) for entity in entities)
    return 1 + sum(
        reaches_game(classname, name) and takes_edict(classname) and name not in members
        for classname, name in kinds
    )


def _marker(layout: Layout, site: Site) -> NewEntity:
    frame, config = site.frame, layout.config
    keys = {
        "targetname": marker_name(config),
        "angles": f"0 {frame.turns * 90} 0",
        EXTENT_KEY: point_text((*footprint(layout), config.wall_height)),
        EDICTS_KEY: str(layout.peak_edicts),
        ROOM_KEY: point_text(site.room or (0, 0)),
        FRAME_KEY: point_text((*frame.origin, frame.turns * 90)),
        SCRIPT_KEY: site.script,
        GAME_KEY: config.profile.key,
    }
    if site.made_from:
        keys |= site.made_from.marker_keys(site.folder)
    if site.is_complete:
        keys[COMPLETE_KEY] = ENCLOSED if site.is_enclosed else "1"
    return point_entity("info_target", frame.origin, **keys, **remembered_keys(config, site.folder))


def _logic(layout: Layout, site: Site) -> dict[str, NewEntity]:
    """The script and the relays, in rows over the top left tile."""
    config = layout.config
    relays = [*INPUT_RELAYS, *EVENT_RELAYS]
    if config.race:
        relays += [*RACE_INPUT_RELAYS, *RACE_EVENT_RELAYS]
    if site.has_finish(config):
        relays += FINISH_EVENT_RELAYS
    if config.shift_every is not None:
        relays += [*SHIFT_INPUT_RELAYS, *SHIFT_EVENT_RELAYS]
    entities = {
        SCRIPT: point_entity("logic_script", site.frame.point(0, 0, 32), vscripts=site.script)
    }
    for index, role in enumerate(relays, 1):
        origin = site.frame.point(index % 4 * 16, index // 4 % 4 * 16, 32 - index // 16 * 16)
        relay = point_entity("logic_relay", origin, spawnflags="2")  # it can fire twice in a tick
        outputs = (script_call(config, "OnTrigger", CALLS[role]),) if role in CALLS else ()
        entities[role] = relay._replace(outputs=outputs)
    return entities


def _spawning_tools(layout: Layout, frame: Frame) -> dict[str, NewEntity]:
    template, relay = (role_name(layout.config, role) for role in (LIST_END, LIST_END_RELAY))
    return {
        MAKER: point_entity("env_entity_maker", frame.point(0, 0, 48), EntityTemplate=template),
        LIST_END: point_entity(
            "point_template", frame.point(16, 0, 48), spawnflags="0", Template01=relay
        ),
        LIST_END_RELAY: point_entity("logic_relay", frame.point(32, 0, 48)),
        LAYOUT: point_entity("logic_relay", frame.point(0, 16, 48), targetname=layout_name(layout)),
    }


def _templates(
    layout: Layout, site: Site, look: Look, other_roles: Collection[str]
) -> dict[str, NewEntity]:
    """The role of a stand-in is the name that the mapper chose, unless a part of ours has it."""
    prefix = f"{layout.config.name}_"
    by_name = {entity.keys["targetname"]: entity for entity in originals(layout, site, look)}
    by_role = {}
    for name, entity in by_name.items():
        is_taken = name in other_roles or prefix + name in by_name
        by_role[f"own_{name}" if is_taken else name.removeprefix(prefix)] = entity
    return by_role


def _buttons(layout: Layout, site: Site) -> dict[str, NewEntity]:
    buttons = {}
    for role, (door, place, call) in button_roles(layout, site.is_complete).items():
        box = site.buttons.get(role) or button_box(site.frame, button_rect(door, place, door.aside))
        buttons[role] = button(
            layout.config, box, site.is_complete, script_call(layout.config, "OnPressed", call)
        )
    return buttons


def _gates(layout: Layout, frame: Frame, look: Look) -> dict[str, NewEntity]:
    config, kit = layout.config, {}
    for suffix, door in start_doors(layout).items():
        gate = frame.box(door.way(0, OUTER_WALL), 0, config.wall_height)
        keys = {
            "classname": "func_brush",  # unlike func_wall_toggle, it turns with a func_instance
            "solidbsp": "1",
            "spawnflags": "2",  # +use passes through it
            "origin": point_text(gate.middle),
            **MIN_LIGHT,
        }
        kit[GATE + suffix] = NewEntity(keys, brushes=(NewBrush(gate, look.gate),))
    return kit


def _finish(layout: Layout, frame: Frame) -> dict[str, NewEntity]:
    """The triggers are inset, so that nobody touches one through a thin wall or from on top."""
    config = layout.config

    def trigger(rect: Rect, event: str, call: str) -> NewEntity:
        box = frame.box(rect, 0, config.wall_height - _TRIGGER_INSET)
        return touch_trigger(box, script_call(config, event, call))

    kit = {INSIDE: trigger(footprint(layout, -_TRIGGER_INSET), "OnEndTouch", "leave_maze")}
    for key, end in (("entrance", config.entrance), ("exit", config.exit)):
        tile = tile_rect(layout, end, _TRIGGER_INSET)
        kit[f"{FINISH}_{key}"] = trigger(tile, "OnStartTouch", f"touch_{key}")
    if config.end_round and (keys := config.profile.round_end_keys):
        kit[ROUND_END] = NewEntity({**keys, "origin": point_text(frame.point(16, 16, 48))})
    return kit


def _enclosure(layout: Layout, site: Site, look: Look) -> dict[str, NewEntity]:
    """func_detail compiles into the world, so none of these takes an edict."""
    config, frame = layout.config, site.frame
    height, inside = config.wall_height, footprint(layout)
    outside = footprint(layout, OUTER_WALL)
    if site.room is not None:
        outside = (*inside[:2], inside[0] + site.room[0], inside[1] + site.room[1])
    parts: dict[str, tuple[NewBrush, ...]] = {}
    if config.outer_wall and not site.is_enclosed:
        holes = [inside, *(door.way(0, 2**16) for door in end_doors(layout).values())]
        rects = cut_out(outside, holes)
        if site.room is not None and config.has_finish:
            rects += _plugs(layout, site, outside, holes)
        boxes = (frame.box(rect, 0, height) for rect in rects)
        corner = frame.point(*inside[:2])
        parts["outer_wall"] = tuple(look.wall_brush(box, corner, look.outer_wall) for box in boxes)
    if look.ground and not site.is_enclosed:
        parts["ground"] = (NewBrush(frame.box(inside, 0, GROUND_HEIGHT), look.ground),)
    if config.ceiling_clip:
        clip = frame.box(outside, height, height + site.clip_height)
        parts["ceiling_clip"] = (NewBrush(clip, "tools/toolsplayerclip"),)
    return {
        role: NewEntity({"classname": "func_detail"}, brushes=brushes)
        for role, brushes in parts.items()
        if brushes
    }


def _plugs(layout: Layout, site: Site, room: Rect, holes: list[Rect]) -> list[Rect]:
    """Where a fitted maze lies flush with its room, the room's walls are its outer wall. These
    close each gap in them, such as the part of a wide door that lies beside the entrance.
    """
    left, top, right, bottom = footprint(layout)
    # Each side: the strip outside it, and the axis that runs along it.
    sides = [((left, top - OUTER_WALL, right, top), 0), ((left - OUTER_WALL, top, left, bottom), 1)]
    if room[3] <= bottom:
        sides.append(((left, bottom, right, bottom + OUTER_WALL), 0))
    if room[2] <= right:
        sides.append(((right, top, right + OUTER_WALL, bottom), 1))
    step, height = layout.config.profile.player.step, layout.config.wall_height
    walls = [Box.around(map(site.frame.local, box)) for box in site.walls]
    walls = [box for box in walls if box.mins[2] <= step and box.maxs[2] >= height - step]
    plugs = []
    for strip, axis in sides:
        whole = Box((*strip[:2], 0), (*strip[2:], height))
        spans = [box.rect[axis::2] for box in walls if box.overlaps(whole)]
        covered = [
            (strip[0], low, strip[2], high) if axis else (low, strip[1], high, strip[3])
            for low, high in spans
        ]
        plugs += cut_out(strip, [*holes, *covered])
    return plugs
