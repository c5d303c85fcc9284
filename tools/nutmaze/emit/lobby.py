"""What only the complete map does: its rules, its greeting and its sounds."""

from pathlib import Path

from nutmaze.config import Config, message_parts
from nutmaze.emit.floor_plan import lobby_rect
from nutmaze.emit.manifest import plain_manifest, script_sources
from nutmaze.emit.site import Site, point_entity, script_call, touch_trigger
from nutmaze.files import BLANK_CHECKSUM, CHECKSUM_KEY, stamp
from nutmaze.geometry import point_text
from nutmaze.maze import LOBBY, Frame, Layout, role_name, start_doors
from nutmaze.resources import render, render_parts
from nutmaze.vmf import NewEntity, Output

_EVERYWHERE_ONCE = "49"  # flags of ambient_generic: heard everywhere, starts silent, not looped


def lobby_script_name(script: str) -> str:
    return f"{script.removesuffix('.nut')}_{LOBBY}.nut"


def render_lobby_script(config: Config, path: Path, map: Path) -> bytes:
    waits_for_press = config.race and config.trigger != "round_start"
    features = {"lobby": True, "weapons": config.weapons, "end_round": config.end_round}
    parts = render_parts(["lobby"], game=config.profile.key, **features)
    rules = config.profile.rules
    in_force = rules.always + (rules.armed if config.weapons else rules.harmless)
    text = render(
        "lobby.nut.j2",
        title=config.profile.title,
        rules=[rule.split(" ") for rule in in_force],
        greeting=message_parts(config)["greeting_race" if waits_for_press else "greeting"][0],
        parts=reversed(parts.values()),
        manifest=plain_manifest(config, script_sources(config, path, map)),
        checksum=f"{CHECKSUM_KEY} {BLANK_CHECKSUM}",
    )
    return stamp(text.encode())


def with_lobby_parts(
    entities: dict[str, NewEntity], layout: Layout, site: Site
) -> dict[str, NewEntity]:
    """Adds the complete map's entities to the maze's, and wires the maze's relays to them."""
    config, frame = layout.config, site.frame
    script = lobby_script_name(site.script)
    parts = entities | {
        LOBBY: point_entity("logic_script", frame.point(48, 0, 48), vscripts=script)
    }

    def wire(role: str, output: Output) -> None:
        parts[role] = parts[role]._replace(outputs=(*parts[role].outputs, output))

    def add_sound(name: str, entry: str, role: str) -> None:
        origin = frame.point(*start_doors(layout)[""].point(0, 64), 64)
        keys = {"message": entry, "health": "10", "spawnflags": _EVERYWHERE_ONCE}
        parts[f"sound_{name}"] = point_entity("ambient_generic", origin, **keys)
        wire(role, Output("OnTrigger", role_name(config, f"sound_{name}"), "PlaySound"))

    add_sound("built", config.profile.sounds.built, "on_built")
    if config.shift_every is not None:
        wire("on_shifted", Output("OnTrigger", role_name(config, "sound_built"), "PlaySound"))
    if config.race:
        add_sound("countdown", config.profile.sounds.countdown, "on_countdown")
        add_sound("go", config.profile.sounds.go, "on_go")
    add_sound("finish", config.profile.sounds.finish, "on_finish")
    # A map from 0.2.0 may hold the mapper's outputs on OnUser1, which were meant for a finish.
    wire(LOBBY, script_call(config, "OnUser2", "start_complete_map"))
    return parts | _welcome(layout, frame)


def _welcome(layout: Layout, frame: Frame) -> dict[str, NewEntity]:
    """A trigger in each lobby greets the players who spawn there, and makes them harmless."""
    config = layout.config
    rules, origin = config.profile.rules, point_text(frame.point(48, 16, 48))
    needed = {**rules.entities, **({} if config.weapons else rules.harmless_entities)}
    parts = {role: NewEntity({**keys, "origin": origin}) for role, keys in needed.items()}
    outputs = [script_call(config, "OnStartTouch", "greet", LOBBY)]
    if not config.weapons:
        # The damage scales may not cover knives. No attacker passes a filter for an unused name.
        parts["no_damage"] = point_entity(
            "filter_activator_name", frame.point(32, 16, 48), filtername=role_name(config, "nobody")
        )
        filter_name = role_name(config, "no_damage")
        outputs.append(Output("OnStartTouch", "!activator", "SetDamageFilter", filter_name))
    for suffix, door in start_doors(layout).items():
        zone = frame.box(lobby_rect(door), 0, config.profile.player.height)
        parts[f"lobby_zone{suffix}"] = touch_trigger(zone, *outputs)
    return parts
