"""Makes sure that the mirror can follow a script's manifest, which anybody may have edited."""

from typing import Any

from nutmaze.check.discover import FoundMaze
from nutmaze.config import MAX_TILES
from nutmaze.files import is_unedited
from nutmaze.maze import FORMAT, Manifest
from nutmaze.mirror import ALGORITHMS, Recipe, generate, read_recipe
from nutmaze.sim import Game, ServerCrash
from nutmaze.vmf import Map, encode

_TYPES = {"name": str, "marker": str, "trigger": str, "reroll": bool}
_LIMITS = {
    "playerEdicts": (1, 100),
    "width": (3, 1000),
    "height": (3, 1000),
    "tileSize": (34, 1024),
    "wallThickness": (2, 1024),
    "wallHeight": (1, 16384),
    "players": (1, 100),
    "edictLimit": (1, 2**31),
    "longestRun": (1, 32),
}


def with_edits(found: FoundMaze, manifest: Manifest) -> Manifest | None:
    """Runs an edited script by itself, since a mapper may put any expression in its settings.

    None if the script throws as it loads.
    """
    if is_unedited(encode(found.text)):
        return manifest
    host = found.host
    alone = Map(path=host.path, root=host.root, game=host.game, entities=[found.script])
    try:
        with Game(alone, found.scripts) as game:
            if any(error.tick == 0 for error in game.trace.errors):
                return None
            script = [entity.id for entity in game.entities() if entity.source is not None]
            settings = game.evaluate(script[0], "return settings") if script else None
    except ServerCrash:
        return None
    edits = settings if isinstance(settings, dict) else {}
    return manifest._replace(values={**manifest.values, **edits})


def checked_recipe(manifest: Manifest) -> Recipe:
    """Raises ValueError, with the reason, if the manifest is damaged."""
    if manifest.format > FORMAT:
        raise ValueError("a newer nutmaze wrote it; upgrade nutmaze")
    values: dict[str, Any] = dict(manifest.values)
    for key, kind in _TYPES.items():
        if not isinstance(values.get(key), kind):
            raise ValueError(f"{key} is {values.get(key, 'missing or no plain value')}")
    for key, (least, most) in _LIMITS.items():
        if not isinstance(values.get(key), int) or not least <= values[key] <= most:
            raise ValueError(f"{key} is {values.get(key)!r}, not a number from {least} to {most}")
    if not isinstance(values.get("countdown", 0), int | float):
        raise ValueError(f"countdown is {values['countdown']!r}")
    try:
        recipe = read_recipe(values)
        _check_recipe(recipe)
        generate(recipe, 1)
    except LookupError, TypeError, AttributeError, StopIteration:
        raise ValueError("they do not fit together; edit maze.toml, not the script") from None
    return recipe


def _check_recipe(recipe: Recipe) -> None:
    tiles = recipe.width * recipe.height
    if tiles > MAX_TILES:
        raise ValueError(f"the maze has over {MAX_TILES} tiles")
    if not 0 <= tiles * recipe.attempts <= 8 * MAX_TILES:
        raise ValueError(f"attempts is {recipe.attempts}, too many for this size")
    in_use = {"mask": recipe.mask, "symmetry": recipe.symmetric, "route": recipe.attempts}
    for key, is_used in in_use.items():
        if is_used and key not in ALGORITHMS[recipe.algorithm].settings:
            raise ValueError(f"{recipe.algorithm} takes no {key}")
    for column, row in (recipe.entrance, recipe.exit):
        if not (0 <= column < recipe.width and 0 <= row < recipe.height):
            raise ValueError(f"the end {column},{row} lies outside the maze")
