"""Boxes, and the turns and moves that place them."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

type Point = tuple[float, float, float]
type Rect = tuple[float, float, float, float]  # least x, least y, greatest x, greatest y

TOUCH = 0.01  # units; things that overlap by less only touch


class Box(NamedTuple):
    mins: Point
    maxs: Point

    @classmethod
    def around(cls, points: Iterable[Point]) -> Box:
        xs, ys, zs = zip(*points, strict=True)
        return cls((min(xs), min(ys), min(zs)), (max(xs), max(ys), max(zs)))

    @property
    def middle(self) -> Point:
        (a, b, c), (x, y, z) = self
        return (a + x) / 2, (b + y) / 2, (c + z) / 2

    @property
    def rect(self) -> Rect:
        return self.mins[0], self.mins[1], self.maxs[0], self.maxs[1]

    def overlaps(self, other: Box) -> bool:
        return all(
            self.mins[axis] < other.maxs[axis] - TOUCH
            and other.mins[axis] < self.maxs[axis] - TOUCH
            for axis in range(3)
        )

    def holds(self, point: Point) -> bool:
        return all(self.mins[axis] <= point[axis] <= self.maxs[axis] for axis in range(3))

    def moved(self, by: Point) -> Box:
        return Box(add(self.mins, by), add(self.maxs, by))

    def grown(self, by: float) -> Box:
        return Box(subtract(self.mins, (by, by, by)), add(self.maxs, (by, by, by)))

    def __str__(self) -> str:
        return f"({point_text(self.mins)}) to ({point_text(self.maxs)})"


class Transform(NamedTuple):
    """A turn by Hammer's pitch, yaw and roll, then a move."""

    rows: tuple[Point, ...]
    offset: Point

    @classmethod
    def of(cls, origin: Point, angles: Point) -> Transform:
        if not any(angles):
            return cls(((1, 0, 0), (0, 1, 0), (0, 0, 1)), origin)
        from srctools.math import Matrix  # late, since it is slow to import

        turn = Matrix.from_angle(*angles)
        # Rounded, so that a quarter turn is exact.
        x, y, z = ([round(turn[row, column], 12) for column in range(3)] for row in range(3))
        return cls(tuple(zip(x, y, z, strict=True)), origin)

    def turn(self, point: Point) -> Point:
        first, second, third = self.rows
        return dot(first, point), dot(second, point), dot(third, point)

    def apply(self, point: Point) -> Point:
        return add(self.turn(point), self.offset)


def add(a: Point, b: Point) -> Point:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


def subtract(a: Point, b: Point) -> Point:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share


def dot(a: Point, b: Point) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Point, b: Point) -> Point:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@lru_cache(maxsize=4096)  # a map repeats the same few numbers
def number_text(value: float) -> str:
    return str(int(value)) if value == int(value) else f"{value:.4f}".rstrip("0").rstrip(".")


def point_text(point: Iterable[float]) -> str:
    return " ".join(map(number_text, point))


def read_number(text: str) -> float:
    """A keyvalue as the game reads it: what is no number is 0."""
    try:
        number = float(text)
    except ValueError:
        return 0.0
    return number if abs(number) < 2**31 else 0.0


def read_point(text: str) -> Point:
    x, y, z, *_ = [*map(read_number, text.split()), 0.0, 0.0, 0.0]
    return x, y, z


def cut_out(whole: Rect, holes: list[Rect]) -> list[Rect]:
    """Rectangles that cover `whole` except for the holes, and do not overlap."""
    left, top, right, bottom = whole
    xs = sorted({left, right, *(x for hole in holes for x in hole[::2] if left < x < right)})
    ys = sorted({top, bottom, *(y for hole in holes for y in hole[1::2] if top < y < bottom)})
    rects: list[Rect] = []
    for y0, y1 in pairwise(ys):
        spans: list[tuple[float, float]] = []
        for x0, x1 in pairwise(xs):
            if not any(a <= x0 and x1 <= c and b <= y0 and y1 <= d for a, b, c, d in holes):
                spans.append((spans.pop()[0] if spans and spans[-1][1] == x0 else x0, x1))
        for x0, x1 in spans:
            above = next((r for r in rects if (r[0], r[2], r[3]) == (x0, x1, y0)), None)
            if above:
                rects.remove(above)
            rects.append((x0, above[1] if above else y0, x1, y1))
    return rects
