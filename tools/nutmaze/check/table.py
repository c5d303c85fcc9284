"""Reads the settings table of one of our scripts, which a mapper or a stranger may have edited."""

import json
from typing import Any

from nutmaze.check.discover import FoundMaze
from nutmaze.config import MAX_TILES, Config
from nutmaze.maze import DESCRIPTION, TABLE_FORMAT
from nutmaze.mirror import ALGORITHMS, Recipe, generate, read_recipe
from nutmaze.sim import Game
from nutmaze.vmf import Map

_OTHERS = {"name": str, "marker": str, "trigger": str, "forumAxes": bool, "reroll": bool}
# What a setting is when a script has no use for it, and so leaves it out.
_WHEN_UNUSED = {
    "densityPerMille": 0,
    "loopsPerMille": 0,
    "mask": [],
    "route": [0, MAX_TILES],
    "itemCount": 0,
    "attempts": 0,
    "spareSeeds": [],
    "floors": [],
    "items": [],
    "blocks": [],
    "blockArea": [0, 0],
    "playerEdicts": Config.player_edicts,
}
_LIMITS = {
    "playerEdicts": (1, 100),
    "width": (3, 1000),
    "height": (3, 1000),
    "tileSize": (34, 1024),
    "wallThickness": (2, 1024),
    "wallHeight": (1, 16384),
    "players": (1, 64),
    "edictLimit": (1, 2**31),
    "attempts": (0, 1000),
    "longestRun": (1, 32),
}


def read_table(table: Any, script_text: str) -> tuple[dict[str, Any], Recipe]:
    """Raises ValueError, with the reason, if the mirror cannot follow the table."""
    if not isinstance(table, dict) or table.get("nutmaze") not in (1, TABLE_FORMAT):
        raise ValueError("it is no table that this version of nutmaze wrote")
    described = script_text.rpartition(DESCRIPTION)[2] if DESCRIPTION in script_text else "{}"
    table = _WHEN_UNUSED | dict(json.loads(described.partition("\n")[0])) | table
    for key, kind in _OTHERS.items():
        if not isinstance(table.get(key), kind):
            raise ValueError(f"{key} is {table.get(key)}")
    for key, (least, most) in _LIMITS.items():
        if not isinstance(table.get(key), int) or not least <= table[key] <= most:
            raise ValueError(f"{key} is {table.get(key)!r}, not a number from {least} to {most}")
    if not isinstance(table.get("countdown", 0), int | float):
        raise ValueError(f"countdown is {table['countdown']!r}")
    if table["width"] * table["height"] > MAX_TILES:
        raise ValueError(f"the maze has over {MAX_TILES} tiles")
    if table["width"] * table["height"] * table["attempts"] > 8 * MAX_TILES:
        raise ValueError(f"attempts is {table['attempts']}, too many for this size")
    try:
        recipe = read_recipe(table)
        in_use = {"mask": recipe.mask, "symmetry": recipe.symmetric, "route": recipe.attempts}
        for key, is_used in in_use.items():
            if is_used and key not in ALGORITHMS[recipe.algorithm].settings:
                raise ValueError(f"{recipe.algorithm} takes no {key}")
        for column, row in (recipe.entrance, recipe.exit):
            if not (0 <= column < recipe.width and 0 <= row < recipe.height):
                raise ValueError(f"the end {column},{row} lies outside the maze")
        generate(recipe, 1)
    except (LookupError, TypeError, AttributeError, StopIteration):
        raise ValueError("they do not fit together; edit maze.toml, not the script") from None
    return table, recipe


def evaluate_table(found: FoundMaze) -> Any:
    """Runs the script by itself, since a mapper may have put any expression into the table.

    None if the script throws as it loads.
    """
    host = found.host
    alone = Map(path=host.path, root=host.root, game=host.game, entities=[found.script])
    with Game(alone, found.scripts) as game:
        if any(error.tick == 0 for error in game.trace.errors):
            return None
        script = [entity.id for entity in game.entities() if entity.source is not None]
        return (game.evaluate(script[0], "return settings") if script else None) or {}
