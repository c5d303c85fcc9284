"""Rules for what builds and rounds leave behind."""

from collections import Counter
from itertools import pairwise

from nutmaze.check import rules
from nutmaze.check.model import Moment
from nutmaze.check.play.server import Built, Server
from nutmaze.engine import STRING_POOL

LEAK_PRESSES = 6
MOST_STRINGS_A_ROUND = 64  # the pool then lasts a thousand rounds


class LeakWatch:
    """Reports a leak only if build after build leaves something behind, not just the first."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self.births: dict[int, int] = {}  # the build that each entity came with
        self.pool_sizes: list[int] = []
        self.rounds: list[Moment] = []  # when the round of each build began
        self.strings_per_build: int | None = None

    def note(self, built: Built) -> None:
        number = len(self.pool_sizes)
        self.pool_sizes.append(self.server.game.trace.pooled_strings)
        self.rounds.append(self.server.round_began)
        old = [e for e in built.entities if self.births.setdefault(e.id, number) < number]
        if len({self.births[entity.id] for entity in old}) >= 2:
            kinds = Counter(entity.classname for entity in old).most_common(3)
            listed = ", ".join(f"{count} {classname}" for classname, count in kinds)
            self.server.fault(
                rules.ENTITY_LEAK, f"after {number + 1} builds, earlier ones have left {listed}"
            )
        if number < LEAK_PRESSES:
            # Add an entity. A script that walks the entity list will pool a string for it.
            self.server.game.fill_edicts(self.server.game.edicts + 1)
        recent = self.pool_sizes[-LEAK_PRESSES:]
        if self.rounds[-LEAK_PRESSES:].count(self.server.round_began) < LEAK_PRESSES:
            return  # a restart has a cost of its own, which strings_over_rounds judges
        least = min(after - before for before, after in pairwise(recent))
        self.strings_per_build = max(least, self.strings_per_build or 0)
        if least > 0:
            message = f"each build adds {least} to the string pool{_crash_after(least, 'builds')}"
            self.server.fault(rules.STRING_LEAK, message)


def _crash_after(strings: int, what: str) -> str:
    return f", which is full after about {STRING_POOL // strings} {what}"


def strings_over_rounds(server: Server) -> int:
    """Counts the strings that a round with one maze adds to the pool, on a busy server."""
    game = server.game
    server.restart()
    for _ in range(2):  # the first may pool what later rounds find there
        before = game.trace.pooled_strings
        game.fill_edicts(min(game.edicts + 2 * MOST_STRINGS_A_ROUND, max(game.edicts, 1500)))
        if server.trigger.entity is not None:
            game.advance(0.3)
            server.pull()
        server.settle()
        server.restart()
    strings = game.trace.pooled_strings - before
    if strings > MOST_STRINGS_A_ROUND:
        message = f"each round adds {strings} to the string pool{_crash_after(strings, 'rounds')}"
        server.fault(rules.STRING_LEAK, message)
    return strings
