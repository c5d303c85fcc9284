"""Puts a map and the engine's stand-in together as one Squirrel program."""

import math
from collections.abc import Callable, Container, Iterable
from dataclasses import asdict

from nutmaze.engine import NO_EDICT, takes_edict
from nutmaze.geometry import Box
from nutmaze.literals import table_key
from nutmaze.resources import read_resource, render
from nutmaze.sim.settings import Engine
from nutmaze.vmf import Entity, Map, encode, script_file, script_names

_PARTS = """
    sandbox protocol vector list scripts guard events inputs rules templates sdk2013 handles globals
    players world watch
"""


def engine_program(
    map: Map,
    entities: list[Entity],
    active: Container[Entity] | None,
    engine: Engine,
    read_script: Callable[[str], str | None],
) -> bytes:
    def as_set(names: Iterable[str] | None) -> dict[str, bool] | None:
        return None if names is None else dict.fromkeys(sorted(names), True)

    game, spawns = map.game, set(map.player_spawns)
    scripted = (each for each in entities if active is None or each in active)
    files = {script_file(name) for each in scripted for name in script_names(each)}
    text = render(
        "engine.nut.j2",
        engine={table_key(key): value for key, value in asdict(engine).items()}
        | {"startTime": float(engine.start_time)},
        api={
            "squirrel": as_set(game.scripts.squirrel_globals),
            "globals": as_set(game.scripts.engine_globals),
            "methods": as_set(game.scripts.entity_methods),
            "commands": as_set(game.scripts.commands),
            "convars": as_set(game.scripts.convars),
            "textInputs": {key: input.lower() for key, input in game.text_inputs.items()},
            "botClass": game.bot_class,
            "hasUseKey": game.has_use_key,
            "roundStartEvent": game.round_start_event,
            "roundEndClass": game.round_end_class,
            "preserved": as_set(game.preserved),
            "noEdict": as_set(NO_EDICT),
            "player": game.player,
            "spawns": [
                {"source": number, "team": game.spawn_team(entity.keys)}
                for number, entity in enumerate(entities)
                if entity in spawns
            ],
        },
        map_name=map.path.stem,
        # Squirrel reads these far faster here than byte by byte from a pipe.
        sources={name: read_script(name) for name in sorted(files)},
        entities=[
            _describe(number, entity, active is None or entity in active)
            for number, entity in enumerate(entities)
        ],
        parts=[read_resource(f"squirrel/sim/{part}.nut") for part in _PARTS.split()],
    )
    return encode(text)


def model_boxes(entity: Entity) -> list[Box]:
    """Round each brush that a player can run into or touch, from the entity's origin."""
    return [entity.model_box(b) for b in entity.brushes if b.blocks_players or not entity.is_solid]


def _describe(number: int, entity: Entity, is_active: bool) -> dict[str, object]:
    """An entity that is not active only stands there: it runs no script and fires no output."""
    inert = {"targetname": entity.name, "entitytemplate": entity.keys.get("entitytemplate", "")}
    is_template = entity.classname == "point_template"
    keys = entity.keys if is_active or is_template else inert
    boxes = model_boxes(entity) if is_active else []
    return {
        "number": number,
        "classname": entity.classname,
        "name": entity.name,
        "isEnabled": keys.get("startdisabled") != "1",
        "takesEdict": takes_edict(entity.classname),
        "keys": {key: value for key, value in keys.items() if is_active or key != "vscripts"},
        "outputs": [list(output) for output in entity.outputs if is_active],
        "origin": entity.origin,
        "angles": entity.angles,
        "boxes": [sum(box, ()) for box in boxes],
        "reach": max(
            (math.hypot(x, y) for box in boxes for x in box.rect[::2] for y in box.rect[1::2]),
            default=0,
        ),
        "isSolid": entity.is_solid,
    }
