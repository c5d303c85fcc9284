"""Fires the outputs with which a mapper calls the maze's script, such as those into hooks."""

from nutmaze.check import rules
from nutmaze.check.play.server import Server
from nutmaze.check.trigger import source_number
from nutmaze.check.wiring import is_script_call
from nutmaze.maze import CALLS, MARK
from nutmaze.vmf import Entity, Output

_MOST_CALLS = 32
_LONGEST_WAIT = 60  # seconds


def _is_mappers_call(sender: Entity, output: Output) -> bool:
    """The other scenarios play the calls that nutmaze wired, and those of its relays."""
    code = output.parameter
    is_played = MARK in sender.keys or code.removesuffix("()") in CALLS.values()
    return is_script_call(output) and ("hooks" in code or not is_played)


def fire_calls(server: Server) -> bool:
    """Fires each distinct call in a round of its own, with a maze standing and a player as the
    activator. Returns whether there was any.
    """
    found, game, report = server.model.found, server.game, server.walkability.report
    calls: dict[str, tuple[Entity, Output]] = {}
    dead = {finding.entity for finding in report.findings if finding.rule is rules.DEAD_OUTPUT}
    for sender, output in found.wiring.into.get(found.script, []):
        if _is_mappers_call(sender, output) and str(sender) not in dead:
            calls.setdefault(output.parameter, (sender, output))
    if len(calls) > _MOST_CALLS:
        report.skip(f"the outputs' calls to the script after the first {_MOST_CALLS}")
    for code, (sender, output) in list(calls.items())[:_MOST_CALLS]:
        server.new_round()
        server.press_anew(f"before {code}", is_first=False)
        source = source_number(game, sender)
        if not (is_there := any(entity.source == source for entity in game.entities())):
            game.advance(_LONGEST_WAIT)  # a hook may spawn the sender when a race starts
            is_there = any(entity.source == source for entity in game.entities())
        if source is None or not is_there or output.delay > _LONGEST_WAIT:
            report.skip(f"the call {code}: the {sender} did not fire it within a minute")
            continue
        game.fire_source_output(source, output.event, next(iter(server.players), None))
        game.advance(output.delay, ticks=1)
        server.settle()
    return bool(calls)
