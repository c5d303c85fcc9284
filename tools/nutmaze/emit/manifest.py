"""The table `manifest`, which ends each of our scripts."""

import os
import zlib
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path

from nutmaze.config import FINISH_TEAMS, HIGHEST_EDICT_LIMIT, Config, given_settings
from nutmaze.engine import USUAL_OUTPUTS
from nutmaze.files import relative_path
from nutmaze.literals import table_key
from nutmaze.maze import (
    FORMAT,
    GATE,
    ROUTE_MARKS,
    Budget,
    Layout,
    layout_name,
    lopsided_block,
    marker_name,
    role_name,
    route_mark,
    spot_pitch,
    start_doors,
)
from nutmaze.mirror import Piece

_LEAST_PATIENCE = 120  # seconds


def script_sources(config: Config, script: Path, map: Path) -> dict[str, str]:
    """Paths from the script's folder. One on another drive is cut to the file's name."""
    files = {"map": map, "hooks": Path(config.hooks) if config.hooks else None}
    paths = {key: relative_path(file, script.parent) for key, file in files.items() if file}
    return {key: Path(path).name if os.path.isabs(path) else path for key, path in paths.items()}


def plain_manifest(config: Config, sources: Mapping[str, str]) -> dict[str, object]:
    return {"nutmaze": FORMAT, "game": config.profile.key, "sources": sources}


def maze_manifest(
    layout: Layout, budget: Budget, features: Mapping[str, bool], sources: Mapping[str, str]
) -> dict[str, object]:
    config, recipe, player = layout.config, layout.recipe, layout.config.profile.player
    # The script holds the map's edict count only when edicts are short. Otherwise it would have to
    # change whenever the mapper adds an entity.
    is_tight = budget.certain + 2 * budget.maze > budget.limit
    # Time to walk every corridor twice at half speed.
    patience = recipe.width * recipe.height * 2 * recipe.tile_size // player.speed
    generated: dict[str, object] = {
        "name": config.name,
        "features": [feature for feature, is_on in features.items() if is_on],
        "marker": marker_name(config),
        "layout": layout_name(layout),
        "trigger": config.trigger,
        "usualOutputs": USUAL_OUTPUTS if config.has_own_trigger else {},
        "gates": [role_name(config, GATE + side) for side in start_doors(layout) if config.race],
        "finishTeam": FINISH_TEAMS[config.finishers or "all"],
        "patience": max(patience, _LEAST_PATIENCE),
        "player": {"radius": player.radius, "height": player.height},
        "spotPitch": spot_pitch(config),
        "players": config.players,
        "playerEdicts": config.player_edicts,
        "highestLimit": HIGHEST_EDICT_LIMIT,
        "edictsTaken": budget.certain if is_tight else 0,
        "wallHeight": config.wall_height,
        "ownTemplates": dict(layout.treatments),
        "routeMarks": ROUTE_MARKS,
        "routeMark": _row(route_mark(config)) if config.has_route_marks else None,
        "testBlock": lopsided_block(config, recipe),
        **{table_key(field.name): _row(getattr(recipe, field.name)) for field in fields(recipe)},
    }
    given = given_settings(config, Path())
    return {
        **plain_manifest(config, sources),
        "given": {key: value for key, value in given.items() if key != "hooks"},
        "buildId": f"{zlib.crc32(repr(generated).encode()):08x}",
        **generated,
    }


def _row(value: object) -> object:
    """Only a block needs its pattern."""
    if isinstance(value, Piece):
        return {key: each for key, each in value._asdict().items() if each or key != "pattern"}
    return list(map(_row, value)) if isinstance(value, tuple) else value
