"""The settings of an injection: from a config or from what the map remembers, then the options."""

from collections.abc import Mapping
from functools import partial

from nutmaze.config import Config, changed_settings, combine, read_settings, setting_error
from nutmaze.errors import MapError, NutmazeError
from nutmaze.files import PathLike
from nutmaze.games import GAMES, choose_game
from nutmaze.inject.doors import find_door_tile
from nutmaze.inject.existing import Existing
from nutmaze.inject.placement import Position, PositionRequest, find_position, fit_size
from nutmaze.maze import remembered_config
from nutmaze.vmf import Map


def settle_settings(
    host: Map,
    existing: Existing,
    config: PathLike | None,
    options: Mapping[str, object],
    request: PositionRequest,
) -> tuple[Config, Position]:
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
    key = values.get("game") or (host.game.key if existing.marker else None)
    others = [entity.keys for entity in host.entities if entity is not existing.marker]
    host.game = choose_game(others, GAMES[key] if key else None, str(host.path))
    values["game"] = host.game.key
    tile_size = values.get("tile_size", Config.tile_size)
    has_size = options.get("size") is not None
    position = find_position(host, existing.name, existing.marker, request, tile_size, has_size)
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
    except (NutmazeError, ValueError):
        return ()
    return tuple(changed_settings(old, new))
