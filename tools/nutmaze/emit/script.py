"""Renders the .nut: a table of settings, and only the Squirrel that those settings use."""

import json
import re
import zlib

from nutmaze.emit.branches import select_branches
from nutmaze.emit.hooks import checked_hooks
from nutmaze.emit.script_table import FOR_CHECK, editable_settings, generated_settings, table_rows
from nutmaze.files import BLANK_CHECKSUM, CHECKSUM_KEY, stamp
from nutmaze.maze import DESCRIPTION, Budget, Layout
from nutmaze.mirror import plan_steps, prepare_steps, shape_steps
from nutmaze.resources import read_resource, render

# The files of squirrel/maze/, then of squirrel/runtime/, in order: each uses only those before it.
_LOGIC = """
    rng pick grid search route rooms mask join symmetry algorithms ends deadends loops items retry
    blocks merge floors places
""".split()  # noqa: SIM905
# A file with a feature is there only with that feature.
_RUNTIME = {
    "hook_calls": "hooks",
    "names": None,
    "slices": None,
    "frame": None,
    "players": None,
    "dodge": "shifting",
    "own_templates": "own_templates",
    "forum": "forum",
    "spawn": None,
    "prepare": None,
    "marks": "route_marks",
    "race": "race",
    "build": None,
    "shift": "shifting",
    "own_trigger": "own_trigger",
    "hooks": "hooks",
}
_SETTING = re.compile(r"\bsettings\.(\w+)")


def render_script(layout: Layout, budget: Budget, is_complete: bool, owner: str) -> bytes:
    """`owner` is the line that names the script's map."""
    config, recipe = layout.config, layout.recipe
    steps = {
        "prepareSteps": prepare_steps(recipe),
        "shapeSteps": shape_steps(recipe),
        "planSteps": plan_steps(recipe),
    }
    logic = [part for each in steps.values() for step in each for part in step.parts]
    if config.has_route_marks:
        logic.append("route")
    if config.hooks:
        logic += ["deadends", "places"]
    if layout.treatments or config.hooks:
        logic.append("pick")
    logic.sort(key=lambda part: _LOGIC.index(part.partition("/")[0]))
    step_names = {name: [step.squirrel for step in each] for name, each in steps.items()}
    features = _features(layout, logic, is_complete)
    files = ["runtime/entry", "runtime/state", *(f"maze/{part}" for part in dict.fromkeys(logic))]
    files += (f"runtime/{part}" for part, need in _RUNTIME.items() if not need or features[need])
    parts = [select_branches(read_resource(f"squirrel/{file}.nut"), features) for file in files]

    code = "".join(parts)
    used = {"nutmaze", *_SETTING.findall(code)}
    editable, generated = editable_settings(config, code), generated_settings(layout, budget)
    generated["buildId"] = f"{zlib.crc32(repr((generated, step_names)).encode()):08x}"
    text = render(
        "script.nut.j2",
        name=config.name,
        owner=owner,
        entry=parts[0],
        sections=[
            (
                "Safe to edit here. To keep a change, make it in maze.toml.",
                table_rows(editable, used),
            ),
            ("Generated to match the map. Do not edit these.", table_rows(generated, used)),
        ],
        parts=parts[1:],
        steps=step_names,
        hooks=checked_hooks(config, code) if config.hooks else "",
        description=DESCRIPTION + json.dumps({key: generated[key] for key in FOR_CHECK}),
        checksum=f"{CHECKSUM_KEY} {BLANK_CHECKSUM}",
    )
    return stamp(text.encode())


def _features(layout: Layout, logic: list[str], is_complete: bool) -> dict[str, bool]:
    config, recipe = layout.config, layout.recipe
    has_hooks, is_shifting = config.hooks is not None, config.shift_every is not None
    at_round_start = config.trigger == "round_start"
    return {
        "rooms": "rooms" in logic,
        "room_lines": config.is_thin or "ends" in logic,
        "thin": config.is_thin,
        "mask": bool(recipe.mask),
        "doors": bool(recipe.mask) or "join" in logic,
        "dead_ends": "loops" in logic or "items" in logic,
        "blocks": bool(recipe.blocks),
        "finds_routes": "route" in logic,
        "floors": bool(recipe.floors),
        "items": bool(recipe.item_count),
        "symmetric": recipe.symmetric,
        "oblong_walls": not config.wall_templates and not config.wall_model,
        "own_templates": bool(layout.treatments) or has_hooks,
        "hooks": has_hooks,
        "shifting": is_shifting,
        "finds_tiles": has_hooks or is_shifting,
        "route_marks": config.has_route_marks,
        "complete_map": is_complete and not config.race,
        "sends_back": is_complete or config.race or has_hooks,
        "returns": config.at_finish == "return",
        "destination": config.at_finish not in ("return", "stay"),
        "teams_compete": config.is_symmetric or config.end_round,
        "end_round": config.end_round,
        "forum": config.preset == "forum",
        "race": config.race,
        "own_trigger": config.has_own_trigger,
        "round_start": at_round_start,
        "acts_at_round_start": config.race or config.has_own_trigger or at_round_start or has_hooks,
    }
