"""A maze whose script nutmaze did not write. All that is known of it is what it spawns."""

from collections.abc import Callable

from nutmaze.check.discover import FoundMaze
from nutmaze.check.floor import Floor, Spot, Walk
from nutmaze.check.model import FinishedBuild, MazeModel, Moment
from nutmaze.check.report.model import FileReport
from nutmaze.engine import EDICTS
from nutmaze.geometry import Box, Point
from nutmaze.sim import FULLY_ARMED, Game, LiveEntity
from nutmaze.vmf import Brush, Entity


class ForeignMaze(MazeModel):
    end_reach = 48
    extent = None
    route_unit = "units"
    trigger = "button"
    trigger_output = None
    players = 10
    player_edicts = FULLY_ARMED
    entities = 256
    edict_limit = EDICTS
    slot_limit = None
    quiet_seconds = 2.5  # a foreign script may pause in mid-build
    thinking_seconds = 10
    takes_requests_each_tick = False

    def __init__(self, found: FoundMaze, ends: tuple[Point, Point] | None) -> None:
        self.found, self.ends = found, ends

    def builds_since(self, game: Game, since: Moment) -> list[FinishedBuild]:
        return [FinishedBuild(tick, None) for tick in game.trace.spawns if tick > since.tick]

    def standing_build(
        self, game: Game, round_began: Moment, has_pieces: bool
    ) -> FinishedBuild | None:
        return FinishedBuild(game.tick, None) if has_pieces else None

    def clear_before_press(self, game: Game, is_touch: bool, is_standing: bool) -> bool:
        return False

    def clear_after_press(self, game: Game) -> bool:
        """The forum's script, for one, builds nothing while a maze stands."""
        pieces = [entity.id for entity in game.spawned() if entity.template]
        game.remove(*pieces)
        return bool(pieces)

    def has_heard_press(self, game: Game, since: Moment) -> bool:
        return False

    def barriers(self, entity: LiveEntity, source: Entity | None, report: FileReport) -> list[Box]:
        if entity.classname.startswith("prop_") and source is not None:
            report.skip("the collision of spawned models")
        return list(entity.solids)

    def floor_level(
        self, walls: list[Box], brushes_in: Callable[[Box], list[Brush]], report: FileReport
    ) -> float:
        return min((box.mins[2] for box in walls), default=0)

    def tile_corners(self) -> list[Spot]:
        return []

    def expect(self, seed: int) -> None:
        """Nothing is known of a foreign script's mazes."""

    def compare(self, floor: Floor, seed: int | None, walk: Walk) -> tuple[str, int | None]:
        return "", round(walk.length) if walk.is_through else None
