"""What `check` can expect of a maze, whether nutmaze wrote its script or someone else did."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from nutmaze.check.discover import FoundMaze
from nutmaze.check.floor import Floor, Spot, Walk
from nutmaze.check.report.model import FileReport
from nutmaze.games import Player
from nutmaze.geometry import Box, Point
from nutmaze.sim import Game, LiveEntity
from nutmaze.vmf import Brush, Entity


class Moment(NamedTuple):
    """A point in a game's trace."""

    tick: int
    console_lines: int
    calls: int

    @classmethod
    def now(cls, game: Game) -> Moment:
        return cls(game.tick, len(game.trace.console), len(game.trace.calls))


class FinishedBuild(NamedTuple):
    tick: int
    seed: int | None  # None if the script does not say


class MazeModel(ABC):
    found: FoundMaze
    ends: tuple[Point, Point] | None  # the entrance and the exit, on the floor
    end_reach: float  # units from an end that count as being there
    extent: Box | None  # None if it is known only from what spawns
    route_unit: str

    trigger: str  # as the setting of that name
    trigger_output: str | None
    players: int
    player_edicts: int
    entities: int  # that one maze may need
    edict_limit: int
    slot_limit: int | None  # the script promises to keep no slot at or above this

    quiet_seconds: float  # a script that does nothing for this long has finished its work
    thinking_seconds: float  # how long to wait for a script that has not begun to build
    takes_requests_each_tick: bool  # a build may be asked for in mid-build, in any tick

    @property
    def player(self) -> Player:
        return self.found.host.game.player

    @abstractmethod
    def builds_since(self, game: Game, since: Moment) -> list[FinishedBuild]: ...

    @abstractmethod
    def standing_build(
        self, game: Game, round_began: Moment, has_pieces: bool
    ) -> FinishedBuild | None:
        """The build whose maze should be standing now."""

    @abstractmethod
    def clear_before_press(self, game: Game, is_touch: bool, is_standing: bool) -> bool:
        """Clears the standing maze if a press would not replace it. Returns whether it did."""

    @abstractmethod
    def clear_after_press(self, game: Game) -> bool:
        """Removes the pieces that may have kept a press from building. Returns whether any were."""

    @abstractmethod
    def has_heard_press(self, game: Game, since: Moment) -> bool:
        """Whether the script surely got the press, so that trying again cannot help."""

    @abstractmethod
    def barriers(self, entity: LiveEntity, source: Entity | None, report: FileReport) -> list[Box]:
        """The parts of a spawned entity that a player cannot walk through."""

    @abstractmethod
    def floor_level(
        self, walls: list[Box], brushes_in: Callable[[Box], list[Brush]], report: FileReport
    ) -> float: ...

    @abstractmethod
    def tile_corners(self) -> list[Spot]:
        """The corners at which a Floor needs grid lines, so that `compare` can read each tile."""

    @abstractmethod
    def expect(self, seed: int) -> None:
        """Works out ahead, while the simulator is busy, what `compare` will need."""

    @abstractmethod
    def compare(self, floor: Floor, seed: int | None, walk: Walk) -> tuple[str, int | None]:
        """Returns any difference between the floor and the seed's maze, and the route's length."""
