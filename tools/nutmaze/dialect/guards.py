"""Finds the code that a script runs only after testing which game it is in.

Both outcomes of such a test count as guarded: the checker does not work out which applies.
"""

from collections.abc import Iterable, Set
from dataclasses import dataclass

from nutmaze.dialect.facts import Facts, Probe, Value, Variable
from nutmaze.dialect.inference import Types
from nutmaze.dialect.names import GAME_MARKERS
from nutmaze.dialect.supplied import Supplied

_MAX_ROUNDS = 16  # each round follows a test through one more variable or function


class TokenSet:
    """A set of token positions."""

    def __init__(self, length: int) -> None:
        self._marks = bytearray(length)

    def __contains__(self, position: int) -> bool:
        return bool(self._marks[position])

    def __len__(self) -> int:
        return self._marks.count(1)

    def add(self, positions: Iterable[int]) -> None:
        for position in positions:
            self._marks[position] = 1

    def add_range(self, tokens: range) -> None:
        self._marks[tokens.start : tokens.stop] = b"\1" * len(tokens)

    def overlaps(self, tokens: range) -> bool:
        return self._marks.find(1, tokens.start, tokens.stop) >= 0


@dataclass(frozen=True)
class Guards:
    guarded: TokenSet  # code that depends on a test for a game
    tried: TokenSet  # code inside `try`
    flags: frozenset[str]  # slots and members that hold or return the result of such a test


def find_guards(facts: Facts, known_flags: Set[str]) -> Guards:
    """`known_flags` are the flags of other scripts."""
    tried, guarded = TokenSet(facts.length), TokenSet(facts.length)
    for attempt in facts.tries:
        tried.add_range(attempt.condition)
    tests = _direct_tests(facts, tried)
    flags: set[Variable] = {"_version_", *known_flags}
    last_size = 0
    for _ in range(_MAX_ROUNDS):
        for flag in flags:
            tests.add(facts.mentions.get(flag, ()))
        size = len(tests) + len(guarded)
        if size == last_size:
            break
        last_size = size
        for branch in (*facts.branches, *facts.tries):
            if tests.overlaps(branch.condition):
                guarded.add_range(branch.body)
        _guard_functions(facts, guarded)
        for variable, value, tokens in facts.assignments:
            # `if ("NetProps" in this) game = "tf2"` makes a flag too.
            is_chosen = value.kind in ("number", "string") and tokens.start in guarded
            if is_chosen or tests.overlaps(tokens):
                flags.add(variable)
    return Guards(guarded, tried, frozenset(flag for flag in flags if isinstance(flag, str)))


def _direct_tests(facts: Facts, tried: TokenSet) -> TokenSet:
    """The places where a script asks whether a name of some game exists."""
    types, engine_globals = Types(facts, Supplied()), facts.game.scripts.engine_globals

    def belongs_to_engine(container: Value) -> bool:
        is_class = container.kind == "slot" and container.name in engine_globals
        return is_class or types.of(container) in ("root", "this", "entity")

    def is_test(probe: Probe) -> bool:
        if probe.name in GAME_MARKERS or probe.name in engine_globals:
            return True
        # A test for a name that the script creates only asks whether it has run before.
        return not facts.creates(probe.name) and belongs_to_engine(probe.container)

    tests = TokenSet(facts.length)
    tests.add(probe.position for probe in facts.probes if is_test(probe))
    for name in GAME_MARKERS:  # try { NetProps } catch (error) { ... }
        tests.add(position for position in facts.mentions.get(name, ()) if position in tried)
    return tests


def _guard_functions(facts: Facts, guarded: TokenSet) -> None:
    """Adds the functions that only guarded code mentions."""
    for variable, body in facts.function_bodies:
        mentions = facts.mentions.get(variable, ())
        callers = (position for position in mentions if position not in body)
        first = next(callers, None)
        if first is not None and first in guarded and all(at in guarded for at in callers):
            guarded.add_range(body)
