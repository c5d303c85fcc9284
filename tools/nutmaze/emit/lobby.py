"""What only the complete map does: its rules, its sounds, and a greeting at the exit."""

from nutmaze.config import Config, message_parts
from nutmaze.emit.branches import select_branches
from nutmaze.emit.floor_plan import lobby_rect
from nutmaze.emit.site import Site, end_trigger, point_entity, script_call, touch_trigger
from nutmaze.files import BLANK_CHECKSUM, CHECKSUM_KEY, stamp
from nutmaze.games import CSGO
from nutmaze.maze import LOBBY, Frame, Layout, role_name, start_doors
from nutmaze.resources import read_resource, render
from nutmaze.vmf import NewEntity, Output

# Under the stock rules, armed bots end the round within seconds, and the restart removes the maze.
_RULES = (
    "bot_quota 0",
    "mp_respawn_on_death_t 1",
    "mp_respawn_on_death_ct 1",
    "mp_roundtime 60",
    "mp_timelimit 0",
    "mp_default_team_winner_no_objective 0",
    "mp_freezetime 0",
    "mp_warmup_pausetimer 0",
    "mp_warmuptime 0",
    "mp_give_player_c4 0",
    "mp_solid_teammates 0",
    "mp_limitteams 0",
    "mp_autoteambalance 0",
)
_KNIVES = (
    'mp_t_default_secondary ""',
    'mp_ct_default_secondary ""',
    "mp_buytime 0",
    *(f"mp_damage_scale_{team}_{part} 0" for team in ("t", "ct") for part in ("head", "body")),
)
_WEAPONS = ("mp_buy_anywhere 1", "mp_buytime 3600", "mp_startmoney 16000", "mp_maxmoney 16000")
_EVERYWHERE_ONCE = "49"  # flags of ambient_generic: heard everywhere, starts silent, not looped


def lobby_script_name(script: str) -> str:
    return f"{script.removesuffix('.nut')}_{LOBBY}.nut"


def render_lobby_script(config: Config, owner: str) -> bytes:
    features = {"race": config.race, "symmetric": config.is_symmetric}
    text = render(
        "lobby.nut.j2",
        owner=owner,
        rules=(*_RULES, *(_WEAPONS if config.weapons else _KNIVES)),
        through=None if config.race else message_parts(config.language, config.messages)["through"],
        logic=select_branches(read_resource("squirrel/lobby.nut"), features),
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

    def add_sound(name: str, entry: str, role: str, event: str = "OnTrigger") -> None:
        origin = frame.point(*start_doors(layout)[""].point(0, 64), 64)
        keys = {"message": entry, "health": "10", "spawnflags": _EVERYWHERE_ONCE}
        parts[f"sound_{name}"] = point_entity("ambient_generic", origin, **keys)
        wire(role, Output(event, role_name(config, f"sound_{name}"), "PlaySound"))

    add_sound("built", CSGO.sounds.built, "on_built")
    if config.shift_every is not None:
        wire("on_shifted", Output("OnTrigger", role_name(config, "sound_built"), "PlaySound"))
    if config.race:
        add_sound("countdown", CSGO.sounds.countdown, "on_countdown")
        add_sound("go", CSGO.sounds.go, "on_go")
        add_sound("finish", CSGO.sounds.finish, "on_finish")
    else:
        add_sound("finish", CSGO.sounds.finish, LOBBY, "OnUser1")
        wire(LOBBY, script_call(config, "OnUser1", "send_back()"))
        wire("on_built", script_call(config, "OnTrigger", "maze_is_up()", LOBBY))
        wire("on_cleared", script_call(config, "OnTrigger", "maze_is_gone()", LOBBY))
        parts |= {
            f"touch_{end}": end_trigger(layout, frame, end, LOBBY) for end in ("entrance", "exit")
        }
    return parts if config.weapons else parts | _no_damage(layout, frame)


def _no_damage(layout: Layout, frame: Frame) -> dict[str, NewEntity]:
    """The damage scales may not cover knives. No attacker passes a filter for a name that nobody
    has.
    """
    config = layout.config
    nobody = role_name(config, "nobody")
    parts = {
        "no_damage": point_entity(
            "filter_activator_name", frame.point(32, 16, 48), filtername=nobody
        )
    }
    protect = Output(
        "OnStartTouch", "!activator", "SetDamageFilter", role_name(config, "no_damage")
    )
    for suffix, door in start_doors(layout).items():
        parts[f"no_damage_zone{suffix}"] = touch_trigger(
            frame.box(lobby_rect(door), 0, 72), protect
        )
    return parts
