"""Fills in the settings that follow from others, and refuses those that are at odds."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from nutmaze.config.mask import settle_mask
from nutmaze.config.model import HIGHEST_EDICT_LIMIT, Config
from nutmaze.config.values import End
from nutmaze.engine import WORLD_EDGE
from nutmaze.games import GAMES
from nutmaze.mirror import ALGORITHMS, is_room_line, line_edges

FORUM = {
    "size": (15, 15),
    "algorithm": "scatter",
    "wall_templates": ("chunk1",),
    "floor_templates": ("chunk0",),
    # The height of that map's walls is not known, and a player up there must be moved too.
    "wall_height": 512,
}
OPPOSITE = {"north": "south", "south": "north", "east": "west", "west": "east"}


type DoorFinder = Callable[[Config, str, str], End]  # takes a setting and the name that it gives


def _refuse_door_name(config: Config, key: str, name: str) -> End:
    cure = (
        'only inject can find an entity; give a column and a row, such as "4,0", or preview the map'
    )
    raise config.error(key, name, cure)


def combine(
    values: Mapping[str, Any], places: Mapping[str, str], find_door: DoorFinder = _refuse_door_name
) -> Config:
    implied: dict[str, Any] = dict(FORUM) if values.get("preset") == "forum" else {}
    implied["wall_thickness"] = values.get("tile_size", Config.tile_size)
    implied["player_edicts"] = GAMES[values.get("game", Config.game)].player_edicts
    if mask := values.get("mask"):
        implied["size"] = (len(mask[0]), len(mask))
    config = Config(**(implied | dict(values)), given=dict(values), places=places)
    _check_algorithm(config)
    _check_pieces(config)
    _check_against_game(config)
    _check_extent(config)
    _check_symmetric_size(config)
    for key in ("entrance", "exit"):
        if isinstance(name := values.get(key), str):
            end = _centre(config) if name == "centre" else find_door(config, key, name)
            config = (
                replace(config, entrance=end) if key == "entrance" else replace(config, exit=end)
            )
    config = _settle_ends(_cap_edict_limit(config))
    return replace(config, mask=settle_mask(config))


def _centre(config: Config) -> End:
    """The room nearest the middle."""
    column, row = (
        min(
            (line for line in range(count) if is_room_line(line, count)),
            key=lambda line: abs(2 * line + 1 - count),
        )
        for count in config.size
    )
    return End(column, row)


def _cap_edict_limit(config: Config) -> Config:
    if config.edict_limit <= HIGHEST_EDICT_LIMIT:
        return config
    reason = f"that could crash the server, so {HIGHEST_EDICT_LIMIT} is used"
    warning = str(config.error("edict_limit", config.edict_limit, reason))
    return replace(config, edict_limit=HIGHEST_EDICT_LIMIT, warnings=(warning,))


def _check_algorithm(config: Config) -> None:
    algorithm = config.algorithm
    if config.preset == "forum" and "algorithm" not in config.places:
        algorithm += " (from the preset forum)"
    # An option may try another algorithm on a config that was written with a density.
    place = config.places.get("density")
    in_use = {
        "symmetry": config.is_symmetric,
        "mask": config.mask,
        "density": place is not None and config.places.get("algorithm", place) == place,
        "loops": config.loops,
        "route": config.route,
        "item_count": config.item_count,
        "wall_thickness": config.is_thin,
    }
    for key, is_used in in_use.items():
        if is_used and key not in ALGORITHMS[config.algorithm].settings:
            able = " or ".join(name for name, each in ALGORITHMS.items() if key in each.settings)
            reason = f"only {able} can carve with {key}; choose that, or leave {key} out"
            raise config.error("algorithm", algorithm, reason)


def _check_pieces(config: Config) -> None:
    if config.wall_thickness > config.tile_size:
        cure = f"use at most tile_size, {config.tile_size}"
        raise config.error("wall_thickness", config.wall_thickness, cure)
    for key in ("wall_model", "wall_templates", "floor_templates"):
        if config.is_thin and getattr(config, key):
            reason = (
                f"{key} gives pieces of whole tiles, which thin walls lack; use one or the other"
            )
            raise config.error("wall_thickness", config.wall_thickness, reason)
    for key, other in (("wall_model", "wall_templates"), ("floor_material", "floor_templates")):
        if getattr(config, key) and getattr(config, other):
            raise config.error(key, getattr(config, key), f"{other} is set too; use one of them")
    if config.long_walls and not config.wall_templates:
        cure = "set wall_templates too, for walls of one tile"
        raise config.error("long_walls", config.long_walls[0].template, cure)
    if config.item_count and not config.item_templates:
        raise config.error("item_count", config.item_count, "set item_templates too")
    if config.item_templates and "item_count" not in config.places:
        raise config.error("item_templates", config.item_templates[0], "set item_count too")
    if config.item_count % 2 and config.is_symmetric:
        cure = "each half of a symmetric maze gets the same items, so use an even number"
        raise config.error("item_count", config.item_count, cure)
    if config.trigger_output and not config.has_own_trigger:
        cure = "it names an output of your own entity, so set trigger to that entity's name"
        raise config.error("trigger_output", config.trigger_output, cure)
    for key in ("countdown", "time_limit"):
        if key in config.places and "race" not in config.places:
            raise config.error(key, getattr(config, key), "it belongs to a race; set race = true")
    for key in ("at_finish", "end_round"):
        if key in config.places and "race" not in config.places and not config.finishers:
            cure = 'it needs a finish; set race = true, or finishers = "all"'
            raise config.error(key, getattr(config, key), cure)
    for key in ("race", "finishers", "hooks"):
        if getattr(config, key) and config.preset == "forum":
            cure = "the forum's map lacks the entities for it; leave it or the preset out"
            raise config.error(key, getattr(config, key), cure)


def _check_against_game(config: Config) -> None:
    game, player = config.profile, config.profile.player
    for key, least, reason in (
        ("tile_size", 2 * player.radius + 2, f"{2 * player.radius} units wide"),
        ("wall_height", player.height + 8, f"{player.height} units high"),
    ):
        if getattr(config, key) < least:
            cure = f"a {game.title} player is {reason}; use at least {least}"
            raise config.error(key, getattr(config, key), cure)
    if config.players > game.player_slots:
        raise config.error("players", config.players, f"{game.title} takes {game.player_slots}")


def _check_extent(config: Config) -> None:
    for count in config.size:
        edges = line_edges(count, config.tile_size, config.wall_thickness)
        if edges[-1] - edges[0] >= 2 * WORLD_EDGE:
            raise config.error(
                "size",
                config.size_text,
                f"that is {edges[-1] - edges[0]} units and the world is {2 * WORLD_EDGE} across; "
                "use fewer tiles or a smaller tile_size",
            )


def can_be_symmetric(width: int, height: int) -> bool:
    """The halves must meet in the middle, so the middle tile cannot be a pillar."""
    return min(width, height) >= 3 and width % 2 == height % 2 == 1 and 1 in (width % 4, height % 4)


def _check_symmetric_size(config: Config) -> None:
    width, height = config.size
    if config.is_symmetric and not can_be_symmetric(width, height):
        _, _, across, down = min(
            (abs(x) + abs(y), x != y, width + x, height + y)
            for x in range(-2, 3)
            for y in range(-2, 3)
            if can_be_symmetric(width + x, height + y)
        )
        raise config.error(
            "size",
            config.size_text,
            "a symmetric maze needs odd sides and no pillar in its very middle; "
            f"the nearest size that works is {across}x{down}",
        )


def _settle_ends(config: Config) -> Config:
    width, height = config.size
    entrance = _settle_end(config, "entrance", config.entrance)
    twin = End(width - 1 - entrance.column, height - 1 - entrance.row, OPPOSITE[entrance.side])
    usual = twin if config.is_symmetric else End(width - 1, height - 1)
    exit = _settle_end(config, "exit", config.exit if "exit" in config.places else usual)
    if config.is_symmetric:
        if exit[:2] != twin[:2]:
            raise config.error("exit", exit, f"in a symmetric maze it lies opposite, at {twin}")
        exit = twin
    if abs(entrance.column - exit.column) + abs(entrance.row - exit.row) < 2:
        cure = f"the entrance is at {entrance}; put the two at least 2 tiles apart"
        raise config.error("exit", exit, cure)
    return replace(config, entrance=entrance, exit=exit)


def _settle_end(config: Config, key: str, end: End) -> End:
    width, height = config.size
    touches = {
        "north": end.row == 0,
        "south": end.row == height - 1,
        "west": end.column == 0,
        "east": end.column == width - 1,
    }
    sides = [side for side, does in touches.items() if does]
    if (key == "entrance" and not sides) or end.column >= width or end.row >= height:
        kind = "an edge tile" if key == "entrance" else "a tile"
        cure = f"use {kind}: columns run from 0 to {width - 1}, rows from 0 to {height - 1}"
        if config.places.get("size") == "--fit":
            cure += ". They turn with --yaw"
        raise config.error(key, end, cure)
    if end.side and end.side not in sides:
        raise config.error(key, end, f"that tile's door can face {' or '.join(sides) or 'nowhere'}")
    if config.is_thin and not (is_room_line(end.column, width) and is_room_line(end.row, height)):
        cure = "that tile is only as wide as a wall; use a room, at an even column and row"
        raise config.error(key, end, cure)
    return end._replace(side=end.side or next(iter(sides), ""))
