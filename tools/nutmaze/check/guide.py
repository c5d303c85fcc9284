"""Tells the window of `walk` how a map's mazes are built, and the way through them."""

from dataclasses import dataclass

from nutmaze.check.discover import find_mazes
from nutmaze.check.model import MazeModel
from nutmaze.check.one_map import model_of
from nutmaze.check.play.walkability import Walkability
from nutmaze.check.report.model import FileReport
from nutmaze.check.trigger import find_trigger
from nutmaze.check.wiring import Wiring
from nutmaze.geometry import Box, Point
from nutmaze.sim import Game


@dataclass(frozen=True)
class Guide:
    game: Game
    model: MazeModel
    walkability: Walkability

    @property
    def extent(self) -> Box | None:
        return self.model.extent

    def build(self, player: int) -> None:
        if trigger := find_trigger(self.model, None):
            trigger.pull(self.game, player)
            self.game.advance(min(trigger.delay, 600))
            self.game.settle(self.model.quiet_seconds)

    def route(self) -> list[Point]:
        """Through the walls that now stand, level with their tops. Empty if it has no ends."""
        made = [entity for entity in self.game.scene.entities.values() if entity.is_made]
        scene = self.walkability.inspect(made, None).picture()
        if not scene.spawned or scene.ends is None:
            return []
        tops = (box.maxs[2] for entity in made for box in entity.solids)
        top = max(tops, default=scene.ends[0][2])
        return [(x, y, top) for x, y in scene.route]


def find_guides(game: Game) -> list[Guide]:
    report = FileReport(str(game.map.path))  # judging the map is left to `check`
    models = (
        model_of(found, None, report)
        for found in find_mazes(game.map, Wiring(game.map), game.scripts, None)
    )
    return [Guide(game, each, Walkability(each, game.sources, report)) for each in models if each]
