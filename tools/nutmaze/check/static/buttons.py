"""Rules for what players press or touch to get a maze."""

from collections.abc import Container

from nutmaze.check import rules
from nutmaze.check.discover import FoundMaze
from nutmaze.check.model import MazeModel
from nutmaze.check.report.model import FileReport
from nutmaze.check.trigger import Trigger
from nutmaze.engine import BUTTON_LOCKED, BUTTON_SHOT, BUTTON_TOUCHED, BUTTON_USED, lacks_output
from nutmaze.vmf import Entity, Map

_TOUCHED_BY_PLAYERS = 1 | 64


def check_buttons(found: FoundMaze, report: FileReport) -> None:
    game = found.host.game
    for button in found.buttons:
        inputs = found.wiring.inputs_of(button)
        problem = None
        if button.flags & BUTTON_LOCKED and "unlock" not in inputs:
            problem = "it starts locked, and nothing unlocks it"
        elif inputs & {"press", "pressin", "use"}:
            continue
        elif not button.flags & (BUTTON_USED | BUTTON_TOUCHED | BUTTON_SHOT):
            problem = f"its spawnflags are {button.flags}; set them to {game.button_flags}"
        elif not (button.flags & (BUTTON_TOUCHED | BUTTON_SHOT) or game.has_use_key):
            problem = (
                f"only +use presses it, which {game.title} does not have; "
                f"set its spawnflags to {game.button_flags}"
            )
        elif not button.brushes:
            problem = "it has no brush"
        elif _is_buried(button, found.host):
            problem = "it lies inside a wall"
        if problem and not (button.flags & BUTTON_LOCKED and found.is_named_in_scripts(button)):
            report.at(button, rules.UNUSABLE_BUTTON, problem)


def _is_buried(button: Entity, host: Map) -> bool:
    box = button.box
    (x0, y0, z0), (x1, y1, z1) = box
    return any(
        brush.overlaps(box)
        and brush.is_box
        and brush.seals
        and brush.box.holds((x0 - 1, y0 - 1, z0 - 1))
        and brush.box.holds((x1 + 1, y1 + 1, z1 + 1))
        for brush in host.world
    )


def check_way_in(
    model: MazeModel, trigger: Trigger | None, defines: Container[str], report: FileReport
) -> None:
    """`defines` holds the names that the maze's scripts create."""
    found = model.found
    if model.trigger != "button" and trigger is None:
        report.at(found.script, rules.NOT_WIRED, f"its trigger, {model.trigger}, is not in the map")
    elif model.trigger == "button" and (trigger is None or trigger.is_idle_relay):
        ways_in = [found.script, *([trigger.entity] if trigger and trigger.entity else [])]
        if "generate_maze" in defines and not any(map(found.is_named_in_scripts, ways_in)):
            report.at(found.script, rules.NOT_WIRED, "no output leads to generate_maze()")
    if (
        trigger
        and trigger.entity
        and model.trigger_output
        and lacks_output(trigger.entity.classname, trigger.event)
    ):
        message = f"trigger_output is {trigger.event}, and this class has no such output"
        report.at(trigger.entity, rules.DEAD_OUTPUT, message)
    if trigger is not None:
        _check_enabled(found, trigger, report)


def _check_enabled(found: FoundMaze, trigger: Trigger, report: FileReport) -> None:
    """Play enables the trigger and its relays by force, so this checks that the map does too."""
    for entity in filter(None, (trigger.entity, *trigger.relays)):
        inputs = found.wiring.inputs_of(entity)
        is_switched = inputs & {"enable", "toggle"} or found.is_named_in_scripts(entity)
        is_switched = is_switched or (not found.name and f'"{entity.name}"' in found.text)
        if entity.keys.get("startdisabled") == "1" and not is_switched:
            report.at(entity, rules.NOT_WIRED, "it starts disabled, and nothing enables it")
        is_touched = entity.classname in ("trigger_multiple", "trigger_once")
        if is_touched and not entity.flags & (_TOUCHED_BY_PLAYERS | 8):  # 8: physics objects
            report.at(entity, rules.UNUSABLE_BUTTON, "its flags let no player touch it")
