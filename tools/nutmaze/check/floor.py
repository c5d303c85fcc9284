"""Where a player can walk on a flat floor among boxes."""

import heapq
import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from operator import itemgetter

from nutmaze.games import Player
from nutmaze.geometry import Box, Rect

MOST_CELLS = 2_000_000

type Spot = tuple[float, float]
type Span = tuple[float, float]  # from and to, along one axis


@dataclass
class Walk:
    is_through: bool
    find_route: Callable[[], list[Spot]]  # called only on demand, since it is slow

    @cached_property
    def route(self) -> list[Spot]:
        """The way to the goal; if there is none, to the reachable spot that is nearest to it."""
        return self.find_route()

    @property
    def length(self) -> float:
        return sum(math.dist(a, b) for a, b in pairwise(self.route))


def is_in_the_way(box: Box, floor: float, player: Player) -> bool:
    """Whether a player can neither step onto a box nor crouch under it."""
    return box.maxs[2] > floor + player.step and box.mins[2] < floor + player.crouched_height


class Floor:
    """Where a player's middle can be: a grid cut at each box's edges, grown by a player's radius.

    A gap of exactly a player's width has no cell, and so is closed, as in the game.
    """

    def __init__(
        self, region: Rect, boxes: Iterable[Box], player: Player, cuts: Iterable[Spot] = ()
    ) -> None:
        radius = player.radius
        rects = [
            (x0 - radius, y0 - radius, x1 + radius, y1 + radius)
            for (x0, y0, _), (x1, y1, _) in boxes
        ]
        cuts = list(cuts)
        edges = [
            set(map(itemgetter(axis), [*cuts, *rects])).union(map(itemgetter(axis + 2), rects))
            for axis in range(2)
        ]
        self.xs, self.ys = (
            _lines(region[axis] + radius, region[axis + 2] - radius, edges[axis])
            for axis in range(2)
        )
        # For each edge and cut, the number of the line that it lies on, or of the nearest.
        self._columns, self._rows = (
            {edge: min(bisect_left(lines, round(edge, 2) - 0.001), len(lines) - 1) for edge in each}
            for lines, each in zip((self.xs, self.ys), edges, strict=True)
        )
        self.stride = len(self.xs)  # one more than the columns, which leaves a closed border
        self.is_too_large = len(self.xs) * len(self.ys) > MOST_CELLS
        rows = 0 if self.is_too_large else len(self.ys) - 1
        self.free = bytearray((b"\1" * (self.stride - 1) + b"\0") * rows + bytes(self.stride))
        columns, rows_of, stride, free = self._columns, self._rows, self.stride, self.free
        for left, bottom, right, top in () if self.is_too_large else rects:
            first, width = columns[left], columns[right] - columns[left]
            closed = bytes(width)
            for start in range(rows_of[bottom] * stride + first, rows_of[top] * stride, stride):
                free[start : start + width] = closed

    def has_room(self, rect: Rect) -> bool:
        """Whether a player's middle can be in a rectangle whose corners were given as cuts."""
        return self.rooms([rect[::2]], [rect[1::2]])[0][0]

    def rooms(self, xs: Iterable[Span], ys: Iterable[Span]) -> list[list[bool]]:
        """`has_room` for each cell of a grid: a list for each span of `ys`."""
        spans = [slice(self._columns[left], self._columns[right]) for left, right in xs]
        found, stride = [], self.stride
        for bottom, top in ys:
            free_in_any_row = 0
            for row in range(self._rows[bottom], self._rows[top]):
                free_in_any_row |= int.from_bytes(self.free[row * stride : (row + 1) * stride])
            cells = free_in_any_row.to_bytes(stride)
            found.append([1 in cells[span] for span in spans])
        return found

    def _cell(self, spot: Spot, reach: float) -> int:
        """The free cell nearest a spot, if one is within reach: a crate may stand on the spot."""
        x, y = spot
        columns, rows = (
            range(
                max(bisect_right(lines, at - reach) - 1, 0),
                min(bisect_left(lines, at + reach), len(lines) - 1),
            )
            for lines, at in ((self.xs, x), (self.ys, y))
        )
        near = [
            (
                max(self.xs[c] - x, x - self.xs[c + 1], self.ys[r] - y, y - self.ys[r + 1]),
                r * self.stride + c,
            )
            for r in rows
            for c in columns
            if self.free[r * self.stride + c]
        ]
        return min(near)[1] if near else len(self.free) - 1

    def walk(self, start: Spot, goal: Spot, reach: float = 1) -> Walk:
        first, last = self._cell(start, reach), self._cell(goal, reach)
        is_through = self._are_joined(first, last)
        return Walk(
            is_through, lambda: [start, *self._way(first, last, goal), *[goal] * is_through]
        )

    def _are_joined(self, first: int, last: int) -> bool:
        """Floods the floor, a whole stretch of a row at a time."""
        stride = self.stride
        # A row that repeats the one before it joins nothing new, so the two become one.
        rows, starts = [bytearray(stride)], []
        for start in range(0, len(self.free), stride):
            if (row := self.free[start : start + stride]) != rows[-1]:
                rows.append(row)
            starts.append((len(rows) - 1) * stride)
        first, last = (starts[cell // stride] + cell % stride for cell in (first, last))
        unseen, waiting = bytearray().join(rows), [first]
        for cell in waiting:
            if unseen[cell]:
                left, right = unseen.rfind(0, 0, cell) + 1, unseen.find(0, cell)
                if left <= last < right:
                    return True
                unseen[left:right] = bytes(right - left)
                for step in (stride, -stride):
                    found = unseen.find(1, left + step, right + step)
                    while found >= 0:
                        waiting.append(found)
                        found = unseen.find(1, unseen.find(0, found), right + step)
        return False

    def _way(self, first: int, last: int, goal: Spot) -> list[Spot]:
        """The shortest way, where narrow cells cost more, so that the way keeps clear of walls."""
        stride, free = self.stride, self.free
        widths, depths = ([b - a for a, b in pairwise(v)] + [1] for v in (self.xs, self.ys))
        came_from: dict[int, int] = {}
        heap = [(0.0, first, first)] if free[first] else []
        while heap and last not in came_from:
            cost, cell, before = heapq.heappop(heap)
            if cell in came_from:
                continue
            came_from[cell] = before
            row, column = divmod(cell, stride)
            across = cost + widths[column] * (1 + 24 / depths[row])
            down = cost + depths[row] * (1 + 24 / widths[column])
            for step, further in ((1, across), (-1, across), (stride, down), (-stride, down)):
                if free[cell + step] and cell + step not in came_from:
                    heapq.heappush(heap, (further, cell + step, cell))
        if not came_from:
            return []
        is_through = last in came_from
        cells = [
            last if is_through else min(came_from, key=lambda c: math.dist(self._middle(c), goal))
        ]
        while cells[-1] != first:
            cells.append(came_from[cells[-1]])
        return [self._middle(cell) for cell in reversed(cells)]

    def _middle(self, cell: int) -> Spot:
        row, column = divmod(cell, self.stride)
        return (self.xs[column] + self.xs[column + 1]) / 2, (self.ys[row] + self.ys[row + 1]) / 2


def _lines(low: float, high: float, cuts: Iterable[float]) -> list[float]:
    return sorted({low, high, *(round(cut, 2) for cut in cuts if low < cut < high)})
