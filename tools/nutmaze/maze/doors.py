"""The maze's outline, and the ways in and out of it."""

from typing import NamedTuple

from nutmaze.config import Config, End
from nutmaze.geometry import Rect
from nutmaze.maze.layout import Layout
from nutmaze.maze.roles import EXIT_SIDE

OUTER_WALL = 16  # units thick
_OUTWARD = {"north": (0, -1), "south": (0, 1), "west": (-1, 0), "east": (1, 0)}


class Door(NamedTuple):
    """The way out of an end tile. `along` runs along the maze's side, from the tile's middle."""

    layout: Layout
    end: End

    def point(self, along: float, out: float) -> tuple[float, float]:
        """`out` is the distance outside the maze's edge."""
        xs, ys = self.layout.column_edges, self.layout.row_edges
        column, row, side = self.end
        dx, dy = _OUTWARD[side]
        if dy:
            return (xs[column] + xs[column + 1]) / 2 + along, ys[row + (dy > 0)] + dy * out
        return xs[column + (dx > 0)] + dx * out, (ys[row] + ys[row + 1]) / 2 + along

    def rect(self, along: tuple[float, float], out: tuple[float, float]) -> Rect:
        (x0, y0), (x1, y1) = self.point(along[0], out[0]), self.point(along[1], out[1])
        return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)

    def way(self, near: float, far: float) -> Rect:
        """As wide as the tile."""
        half = self.layout.config.tile_size / 2
        return self.rect((-half, half), (near, far))

    @property
    def aside(self) -> int:
        """Which way along the side there is room: away from the other end, else inward."""
        config = self.layout.config
        other = config.exit if self.end == config.entrance else config.entrance
        axis = 0 if self.end.side in ("north", "south") else 1
        here, there = self.end[:2][axis], other[:2][axis]
        if other.side == self.end.side:
            return 1 if here > there else -1
        return 1 if 2 * here < config.size[axis] else -1

    @property
    def inward_yaw(self) -> int:
        return {"north": 270, "south": 90, "west": 0, "east": 180}[self.end.side]


def end_doors(layout: Layout) -> dict[str, Door]:
    """By setting. An exit inside the maze has no door."""
    ends = {"entrance": layout.config.entrance, "exit": layout.config.exit}
    return {key: Door(layout, end) for key, end in ends.items() if end.side}


def start_doors(layout: Layout) -> dict[str, Door]:
    """The doors that players start at, by the suffix that their entities' names take."""
    doors = end_doors(layout)
    if layout.config.is_symmetric:
        return {"": doors["entrance"], EXIT_SIDE: doors["exit"]}
    return {"": doors["entrance"]}


def tile_rect(layout: Layout, end: End, inset: float = 0) -> Rect:
    xs, ys = layout.column_edges, layout.row_edges
    column, row, _ = end
    return xs[column] + inset, ys[row] + inset, xs[column + 1] - inset, ys[row + 1] - inset


def footprint(layout: Layout, margin: float = 0) -> Rect:
    xs, ys = layout.column_edges, layout.row_edges
    return xs[0] - margin, ys[0] - margin, xs[-1] + margin, ys[-1] + margin


def spot_pitch(config: Config) -> int:
    """The distance between the spots of a waiting area, which has 8 by 8 of them."""
    return 2 * config.profile.player.radius + 40
