"""The settings of an injection: from a config or from what the map remembers, then the options."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from nutmaze.config import Config, changed_settings, combine, read_settings, setting_error
from nutmaze.errors import MapError, NutmazeError
from nutmaze.files import PathLike
from nutmaze.games import DEFAULT_GAME, GAMES, choose_game
from nutmaze.inject.doors import find_door_tile
from nutmaze.inject.existing import Existing
from nutmaze.inject.placement import Position, PositionRequest, find_position, fit_size
from nutmaze.maze import MadeFrom, remembered_config, remembered_options
from nutmaze.vmf import Map


class Sources(NamedTuple):
    """Where an injection's settings come from. Without a config, the map's own are the base."""

    config: PathLike | None
    options: Mapping[str, object]
    made_from: MadeFrom | None  # for the map to remember
    notes: list[str]


def find_sources(
    existing: Existing, config: PathLike | None, options: Mapping[str, object]
) -> Sources:
    """A config that is named states the settings in full. Otherwise the config that the map was
    made from is read again if it has been edited, and the options given since then still hold.
    """
    if config is not None:
        return Sources(config, options, MadeFrom.of(config, options, existing.name), [])
    old = MadeFrom.read(existing.marker) if existing.marker else None
    if old is None or existing.marker is None:
        return Sources(None, options, None, [])
    new, _ = read_settings(None, options)
    keys = old.options | (new.keys() - {"name"})
    if not old.is_edited:
        return Sources(None, options, replace(old, options=keys), [])
    kept = remembered_options(existing.marker, old.options - new.keys())
    options = kept | {key: value for key, value in options.items() if value is not None}
    made_from = replace(MadeFrom.of(old.config, {}, existing.name), options=keys)
    return Sources(old.config, options, made_from, old.overridden(kept))


def settle_settings(
    host: Map,
    existing: Existing,
    sources: Sources,
    request: PositionRequest,
) -> tuple[Config, Position]:
    config, options = sources.config, sources.options
    if config is None and existing.is_format_1 and not existing.settings:
        raise MapError(
            f"{host.path}: 0.1.0 kept this maze's settings in {existing.script}, which is "
            "missing or was written for another map; name its folder with --scripts, or give a "
            "config"
        )
    values, places = read_settings(config, options, (str(host.path), existing.settings))
    if values.get("preset") == "forum":
        cure = "a map made for the forum's script needs no change; use it with build"
        raise setting_error(places["preset"], "preset", "forum", cure)
    values["name"] = existing.name
    # The settings may move this maze to another game, if the rest of the map allows that.
    # A mapper's own map keeps its game. That of a complete map is a setting like any other.
    if existing.is_complete:
        values.setdefault("game", DEFAULT_GAME.key if config is not None else host.game.key)
    key = values.get("game") or (host.game.key if existing.marker else None)
    others = [entity.keys for entity in host.entities if entity is not existing.marker]
    host.game = choose_game(others, GAMES[key] if key else None, str(host.path))
    values["game"] = host.game.key
    tile_size = values.get("tile_size", Config.tile_size)
    position = find_position(host, existing.name, existing.marker, request, tile_size)
    if position.room is not None and not values.get("mask"):
        values["size"], places["size"] = fit_size(position.room, values), "--fit"
    return combine(values, places, partial(find_door_tile, host, position.frame)), position


def changes_since(existing: Existing, new: Config) -> tuple[str, ...]:
    """Empty for a new maze, and if what the map remembers cannot be read."""
    marker = existing.marker
    if marker is None or (existing.is_format_1 and not existing.settings):
        return ()
    try:
        if existing.is_format_1:
            old = combine(*read_settings(None, {**existing.settings, "name": existing.name}))
        else:
            old = remembered_config(marker, {})
    except NutmazeError, ValueError:
        return ()
    return tuple(changed_settings(old, new))
