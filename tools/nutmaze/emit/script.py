"""Renders the maze's script: its settings, the Squirrel that they need, and its manifest."""

from pathlib import Path

from nutmaze.config import message_parts
from nutmaze.emit.hooks import checked_hooks
from nutmaze.emit.manifest import maze_manifest, script_sources
from nutmaze.files import BLANK_CHECKSUM, CHECKSUM_KEY, stamp
from nutmaze.maze import Budget, Layout
from nutmaze.mirror import plan_steps, prepare_steps, shape_steps
from nutmaze.resources import render, render_parts

_READ_FIRST = ("runtime/entry", "runtime/build")  # they hold only functions, so they can lead
_LARGE_MAZE = 2000  # tiles
_LOBBY_MESSAGES = ("greeting", "greeting_race")
_RACE_MESSAGES = (
    "countdown",
    "go",
    "finish",
    "best",
    "win",
    "busy",
    "timeout",
    "no_maze",
    "marked",
)


def render_script(
    layout: Layout, budget: Budget, is_complete: bool, path: Path, map: Path
) -> bytes:
    """The script that goes to `path`, for a map. That of a complete map serves its prefab too."""
    config, recipe = layout.config, layout.recipe
    steps = {
        "prepareSteps": prepare_steps(recipe),
        "shapeSteps": shape_steps(recipe),
        "planSteps": plan_steps(recipe),
    }
    features = _features(layout, is_complete)
    needed = [*(f"maze/{step.part}" for each in steps.values() for step in each), *_READ_FIRST]
    parts = render_parts(needed, game=config.profile.key, lobby=False, **features)
    in_order = [parts[name] for name in dict.fromkeys([*_READ_FIRST, *parts])]
    unused = _LOBBY_MESSAGES if config.race else _LOBBY_MESSAGES + _RACE_MESSAGES
    text = render(
        "script.nut.j2",
        **features,
        title=config.profile.title,
        config=config,
        messages={key: each for key, each in message_parts(config).items() if key not in unused},
        parts=in_order,
        steps={name: [step.squirrel for step in each] for name, each in steps.items()},
        hooks_code=checked_hooks(config, "\n".join(in_order)) if config.hooks else "",
        manifest=maze_manifest(layout, budget, features, script_sources(config, path, map)),
        checksum=f"{CHECKSUM_KEY} {BLANK_CHECKSUM}",
    )
    return stamp(text.encode())


def _features(layout: Layout, is_complete: bool) -> dict[str, bool]:
    """The names that the files of squirrel/ can test with `//# if`."""
    config, recipe = layout.config, layout.recipe
    has_hooks = config.hooks is not None
    return {
        "mask": bool(recipe.mask),
        "symmetric": recipe.symmetric,
        "blocks": bool(recipe.blocks),
        "floors": bool(recipe.floors),
        "items": bool(recipe.item_count),
        "oblong_walls": not config.wall_templates and not config.wall_model,
        "own_templates": bool(layout.treatments) or has_hooks,
        "carves_ahead": recipe.width * recipe.height >= _LARGE_MAZE and config.reroll,
        "forum": config.preset == "forum",
        "own_trigger": config.has_own_trigger,
        "round_start": config.trigger == "round_start",
        "complete_map": is_complete,
        "finish": config.has_finish,
        "runs": config.has_finish or is_complete,
        "race": config.race,
        "end_round": config.end_round,
        "shift_timer": config.shift_every is not None,
        "shifting": config.shift_every is not None or has_hooks,
        "hooks": has_hooks,
    }
