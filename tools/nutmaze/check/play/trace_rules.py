"""Rules for what the simulator recorded."""

import re
from typing import Protocol

from nutmaze.check import rules
from nutmaze.check.play.server import Server
from nutmaze.check.report.model import Figures, FileReport
from nutmaze.findings import Rule
from nutmaze.games import Profile
from nutmaze.geometry import point_text
from nutmaze.sim import Engine, Game, ScriptError, ServerCrash

# Counting lines misses a loop that is written on one line, and is impossible on Squirrel 2.2. So
# time counts too: a call that takes this long here is far past the guard on any machine.
SURELY_TOO_SLOW = 0.25  # seconds
_CRASHES = {
    "loop": rules.ENDLESS_LOOP,
    "chain": rules.ZERO_DELAY_CHAIN,
    "edicts": rules.EDICT_OVERFLOW,
}


_ANSWERS = re.compile(r"the call (Script)?(Get|Is|Trace|Create|Lookup|First|Next|C[A-Z])")


class Fault(Protocol):
    def __call__(
        self, rule: Rule, message: str, file: str | None = None, line: int | None = None
    ) -> None: ...


def was_misled(game: Game) -> bool:
    """Whether a script asked the engine something that the simulator cannot answer."""
    return any(map(_ANSWERS.match, game.trace.unsimulated))


def report_crash(crash: ServerCrash, game: Game, fault: Fault) -> None:
    rule = _CRASHES.get(crash.cause, rules.RUNAWAY_MEMORY)
    if crash.cause == "chain":
        fault(rule, str(crash))
    else:
        place = game.trace.overruns[-1] if game.trace.overruns else (None, None)
        fault(rule, f"in {game.running[1] or 'loading the map'}: {crash}", *place)


def report_error(error: ScriptError, fault: Fault) -> None:
    rule = rules.MISSING_SCRIPT if "Failed to include" in error.message else rules.SCRIPT_ERROR
    where = "a hook" if error.what == "RunHook" else error.what
    fault(rule, f"in {where}: {error.message}", error.file, error.line)


def report_nothing_built(server: Server, number: int, fault: Fault, report: FileReport) -> None:
    trace = server.game.trace
    has_gap = was_misled(server.game) or any("the input" in what for what in trace.unsimulated)
    if has_gap and server.model.found.name is None:
        report.skip("the maze: nothing spawned, but the script uses what is not simulated")
    elif trace.warnings:
        fault(rules.MISSING_TEMPLATE, f"{trace.warnings[-1].entity}: {trace.warnings[-1].text}")
    else:
        fault(rules.NO_MAZE, f"press {number + 1} built nothing{server.last_words()}")


def _refusal(profile: Profile, command: str) -> str:
    api = profile.scripts
    how = "SendToConsoleServer" if api.commands else "Convars.SetValue"
    return (
        f"a map may not run {command}; {profile.title} lets {how} set the variables that "
        f"{api.allowlist} lists"
    )


def judge_trace(game: Game, figures: Figures, fault: Fault, report: FileReport) -> None:
    trace, engine = game.trace, game.engine
    for what in trace.unsimulated:
        report.skip(f"the effect of {what}, which is not simulated")
    if "Squirrel 2" in game.version:
        report.skip("lines against the loop guard: Squirrel 2.2 cannot count them")
    else:
        lines = [call.lines or 0 for call in trace.calls]
        figures.largest_call_lines = max([figures.largest_call_lines or 0, *lines])
    if trace.calls:
        worst = max(trace.calls, key=lambda call: call.cost)
        slowest = max(trace.calls, key=lambda call: call.seconds)
        figures.largest_call_cost = max(figures.largest_call_cost, worst.cost)
        if worst.cost > engine.guard_lines:
            ran = f"ran {worst.lines} lines and " if worst.lines is not None else ""
            message = (
                f"one call of {worst.what} {ran}made {worst.spawns} entities, which counts as "
                f"{worst.cost} lines; the guard is taken to allow {engine.guard_lines}"
            )
            fault(
                rules.LOOP_GUARD, message, *(trace.overruns[0] if trace.overruns else (None, None))
            )
        elif slowest.seconds > SURELY_TOO_SLOW * max(engine.guard_lines / Engine.guard_lines, 1):
            fault(
                rules.LOOP_GUARD, f"one call of {slowest.what} took {slowest.seconds:.1f} seconds"
            )
    most = max(trace.spawns.values(), default=0)
    figures.spawns_per_tick = max(figures.spawns_per_tick, most)
    if most > engine.spawns_per_tick:
        message = (
            f"{most} entities were made in one tick; {engine.spawns_per_tick} are taken to be safe"
        )
        fault(rules.SPAWN_BURST, message)
    for trapped in trace.trapped[:1]:
        where = point_text(trapped.origin)
        fault(rules.PLAYER_STUCK, f"{trapped.entity} appeared on a player at {where}")
    for line in trace.refused_commands[:1]:
        fault(rules.REFUSED_COMMAND, _refusal(game.map.game, line.text))
    # Only a template that is not found counts. An empty one may be meant to spawn nothing.
    for warning in trace.warnings:
        if "failed to find" in warning.text:
            fault(rules.MISSING_TEMPLATE, f"{warning.entity}: {warning.text}")
