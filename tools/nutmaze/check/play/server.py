"""One maze on one simulated server: presses its button, and inspects what comes of it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from nutmaze.check import rules
from nutmaze.check.model import FinishedBuild, MazeModel, Moment
from nutmaze.check.play.walkability import Inspection, Walkability
from nutmaze.check.trigger import Trigger
from nutmaze.engine import FIRST_TEAM
from nutmaze.findings import Rule
from nutmaze.geometry import Point
from nutmaze.sim import Game, LiveEntity


class Unplayable(Exception):
    """Play cannot go on. The message says why."""


class Built(NamedTuple):
    entities: list[LiveEntity]
    seed: int | None
    seconds: float


@dataclass
class Server:
    game: Game
    model: MazeModel
    trigger: Trigger
    walkability: Walkability
    fault: Callable[[Rule, str], None]

    def __post_init__(self) -> None:
        self.players: dict[int, Point] = {}  # and where each spawns
        self.round_began = Moment(0, 0, 0)
        self.on_inspected: Callable[[Inspection], None] = lambda inspection: None
        self._uninspected: list[tuple[str, list[LiveEntity], int | None]] = []

    def add_players(self, count: int, edicts: int) -> None:
        """Half of the players are bots. If the map has too few spawns, the rest wait far away."""
        spawns = [spawn.origin for spawn in self.model.found.host.player_spawns]
        for index in range(count):
            home = spawns[index] if index < len(spawns) else (index * 64, 16000, 16000)
            team, is_bot = FIRST_TEAM + index // 2 % 2, index % 2 == 1
            player = self.game.add_player(home, team=team, is_bot=is_bot, edicts=edicts)
            self.players[player] = home

    def send_players_home(self) -> None:
        for player in self.game.entities(classname="player"):
            if player.origin != (home := self.players.get(player.id, player.origin)):
                self.game.move(player.id, home)

    def restart(self) -> None:
        self.send_players_home()
        self.round_began = Moment.now(self.game)
        self.game.restart_round()

    def new_round(self) -> None:
        self.restart()
        if self.trigger.entity is not None:
            self.game.advance(0.3)  # for logic_auto
            self.settle()

    def pull(self) -> None:
        if self.trigger.entity is None:
            self.restart()
        else:
            self.trigger.pull(self.game, next(iter(self.players), None))

    def settle(self) -> None:
        self.game.advance(min(self.trigger.delay, 600))
        is_still = self.game.settle(quiet=self.model.quiet_seconds, meanwhile=self.inspect_all)
        # A foreign script may have a think function that never rests. Ours must come to rest.
        if not is_still and not self.model.thinking_seconds:
            raise Unplayable("its script is still at work after a minute")

    def look(self, after: str) -> tuple[list[LiveEntity], FinishedBuild | None]:
        """Queues what stands for inspection, which happens while the simulator next runs."""
        entities = self.game.spawned()
        has_pieces = any(entity.template for entity in entities)
        build = self.model.standing_build(self.game, self.round_began, has_pieces)
        if build is None:
            if has_pieces:
                self.fault(rules.WRONG_MAZE, f"{after}, walls stand, and no build was finished")
            return entities, None
        self._uninspected.append((after, entities, build.seed))
        return entities, build

    def _expect_all(self) -> None:
        for _, _, seed in self._uninspected:
            if seed is not None:
                self.model.expect(seed)

    def inspect_all(self) -> None:
        while self._uninspected:
            after, entities, seed = self._uninspected.pop(0)
            inspection = self.walkability.inspect(entities, seed)
            for rule, message in inspection.faults:
                self.fault(rule, f"{after}, {message}")
            self.on_inspected(inspection)

    def press(self, after: str) -> Built | None:
        """None if nothing new was built."""
        game, model, began = self.game, self.model, Moment.now(self.game)
        self.pull()
        self.settle()
        if model.thinking_seconds and not model.builds_since(game, began):
            game.advance(model.thinking_seconds)
            self.settle()
        builds = model.builds_since(game, began)
        if not builds:
            return None
        entities, build = self.look(after)
        seconds = (builds[-1].tick - began.tick) / game.engine.tick_rate
        return Built(entities, build.seed, seconds) if build else None

    def press_anew(self, after: str, is_first: bool) -> Built | None:
        """Builds another maze. If a press alone does not, clears the maze or restarts the round."""
        game, model = self.game, self.model
        if not is_first and self.trigger.is_one_shot:
            self.new_round()
        elif not is_first:
            game.advance(self.trigger.wait + 0.3, meanwhile=self._expect_all)
        # A maze may have no walls, so an empty floor does not show that none stands.
        is_standing = bool(model.standing_build(game, self.round_began, False) or game.spawned())
        if model.clear_before_press(game, self.trigger.is_touch, is_standing):
            self.settle()
        began = Moment.now(game)
        built = self.press(after)
        if built is not None or model.has_heard_press(game, began):
            return built
        if model.clear_after_press(game):
            game.advance(self.trigger.wait + 0.3)
            built = self.press(after)
        if built is None and not is_first:
            self.new_round()
            built = self.press(after)
        return built

    def last_words(self) -> str:
        lines = self.game.trace.console[self.round_began.console_lines :]
        return f'; the script said "{lines[-1].text}"' if lines else ""
