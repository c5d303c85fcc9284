"""From the maze's own units (x along a row, y down a column) to the map's."""

import math
from typing import NamedTuple

from nutmaze.geometry import Box, Point, Rect, subtract


class Frame(NamedTuple):
    """Where the marker is, and its yaw in quarter turns."""

    origin: Point = (0, 0, 0)
    turns: int = 0

    def point(self, x: float, y: float, z: float = 0) -> Point:
        cosine, sine = ((1, 0), (0, 1), (-1, 0), (0, -1))[self.turns % 4]
        left, top, floor = self.origin
        return left + x * cosine + y * sine, top + x * sine - y * cosine, floor + z

    def local(self, point: Point) -> Point:
        """Undoes `point`. The turn and flip of y is a mirroring, which is its own inverse."""
        return Frame((0, 0, 0), self.turns).point(*subtract(point, self.origin))

    def is_close(self, other: Frame) -> bool:
        return self.turns == other.turns and math.dist(self.origin, other.origin) < 0.1

    def box(self, rect: Rect, bottom: float, top: float) -> Box:
        return Box.around([self.point(*rect[:2], bottom), self.point(*rect[2:], top)])
