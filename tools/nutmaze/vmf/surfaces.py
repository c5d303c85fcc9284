"""The shape of a displacement: a square grid of points, joined into triangles."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property

from nutmaze.geometry import TOUCH, Box, Point, Rect, add, between, cross, subtract


class Surface:
    def __init__(self, corners: Sequence[Point], shifts: Sequence[Point]) -> None:
        """`corners` are the flat face's, clockwise from outside, from the grid's first point.

        `shifts` move the grid's points, row by row. Rows advance from corner 0 to corner 1.
        """
        self.corners, self.shifts = corners, shifts
        self.side = math.isqrt(len(shifts))
        self.flat_height = min(z for _, _, z in corners)

    @cached_property
    def points(self) -> list[Point]:
        a, b, c, d = self.corners
        shares = [step / (self.side - 1) for step in range(self.side)]
        rows = ((between(a, b, share), between(d, c, share)) for share in shares)
        flat = (between(start, end, share) for start, end in rows for share in shares)
        return list(map(add, flat, self.shifts, strict=False))

    @cached_property
    def box(self) -> Box:
        return Box.around(self.points)

    def triangles(self) -> Iterator[list[Point]]:
        """Each is clockwise from outside. The diagonals alternate, as the game has them."""
        points, side = self.points, self.side
        for row in range(side - 1):
            for first in range(row * side, (row + 1) * side - 1):
                a, b, c, d = (points[first + step] for step in (0, side, side + 1, 1))
                yield from ([a, b, d], [b, c, d]) if first % 2 else ([a, b, c], [a, c, d])

    def overlaps(self, box: Box) -> bool:
        inner = box.grown(-TOUCH)
        return self.box.overlaps(box) and any(_clip(each, inner) for each in self.triangles())

    def ground(self, rect: Rect) -> list[Point]:
        """The corners of the parts that face up and lie over a rectangle."""
        column = Box((*rect[:2], -math.inf), (*rect[2:], math.inf))
        if not self.box.overlaps(column):
            return []
        inner = column.grown(-TOUCH)
        return [
            point
            for a, b, c in self.triangles()
            if cross(subtract(a, b), subtract(c, b))[2] > 0
            for point in _clip([a, b, c], inner)
        ]


def _clip(polygon: list[Point], box: Box) -> list[Point]:
    """The part of a convex polygon that lies in a box."""
    for axis in range(3):
        for limit, sign in ((box.mins[axis], 1), (box.maxs[axis], -1)):
            depths = [sign * (point[axis] - limit) for point in polygon]
            if max(depths) < 0:
                return []
            if min(depths) < 0:
                kept = []
                for index, depth in enumerate(depths):
                    before = depths[index - 1]
                    if (before < 0) != (depth < 0):
                        share = before / (before - depth)
                        kept.append(between(polygon[index - 1], polygon[index], share))
                    if depth >= 0:
                        kept.append(polygon[index])
                polygon = kept
    return polygon
