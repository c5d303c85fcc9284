"""The open space among boxes. It is cut into cells only as far as a search goes."""

import heapq
import math
from collections.abc import Iterable, Iterator
from itertools import count

from nutmaze.geometry import TOUCH, Box, Point

type Bounds = list[float]  # least x, y, z, then greatest

EVERYWHERE = Box((-(2.0**33),) * 3, (2.0**33,) * 3)
_FAR_OUT = (2.0**32, 2.0**32, 2.0**32)  # a point that no brush can reach


class TooIntricate(Exception):
    """Slabs that all cross each other make the cube of their number in cells."""


class Cell:
    """A box of space: open, solid, cut in two, or not yet looked at."""

    __slots__ = ("axis", "bounds", "cut", "halves", "is_open", "solids")

    def __init__(self, bounds: Bounds, solids: list[Bounds]) -> None:
        self.bounds = bounds
        self.solids = solids  # emptied once the cell is looked at
        self.is_open = not solids
        self.halves: tuple[Cell, Cell] | None = None
        self.axis, self.cut = 0, 0.0

    @property
    def box(self) -> Box:
        return _box(self.bounds)

    def split(self) -> None:
        bounds, solids, self.solids = self.bounds, self.solids, []
        if any(_covers(solid, bounds) for solid in solids):
            return
        cuts = [_cuts(bounds, solids, axis) for axis in range(3)]
        self.axis = axis = max(range(3), key=lambda axis: len(cuts[axis]))
        self.cut = cut = cuts[axis][len(cuts[axis]) // 2]
        low, high = bounds.copy(), bounds.copy()
        low[axis + 3] = high[axis] = cut
        self.halves = (
            Cell(low, [solid for solid in solids if solid[axis] < cut]),
            Cell(high, [solid for solid in solids if solid[axis + 3] > cut]),
        )


def _box(bounds: Iterable[float]) -> Box:
    x0, y0, z0, x1, y1, z1 = bounds
    return Box((x0, y0, z0), (x1, y1, z1))


def _cuts(bounds: Bounds, solids: list[Bounds], axis: int) -> list[float]:
    low, high = bounds[axis], bounds[axis + 3]
    faces = {solid[axis] for solid in solids} | {solid[axis + 3] for solid in solids}
    return sorted(face for face in faces if low < face < high)


def _covers(solid: Bounds, bounds: Bounds) -> bool:
    x0, y0, z0, x1, y1, z1 = solid
    a0, b0, c0, a1, b1, c1 = bounds
    return x0 <= a0 and x1 >= a1 and y0 <= b0 and y1 >= b1 and z0 <= c0 and z1 >= c1


def shared(a: Box, b: Box) -> Box:
    """What two boxes that touch or overlap have in common."""
    return _box([*map(max, a.mins, b.mins, strict=True), *map(min, a.maxs, b.maxs, strict=True)])


class Space:
    def __init__(
        self, solids: Iterable[Box], *, within: Box = EVERYWHERE, most_cuts: int = 200_000
    ) -> None:
        """A search raises TooIntricate once the space has been cut `most_cuts` times."""
        self._cuts_left = most_cuts
        inside = solids if within is EVERYWHERE else filter(within.overlaps, solids)
        # Rounding removes the noise that turning an instance leaves in a brush's faces.
        flat = [[round(value, 3) for value in (*low, *high)] for low, high in inside]
        flat = [s for s in flat if s[0] < s[3] and s[1] < s[4] and s[2] < s[5]]
        self._root = Cell([*within.mins, *within.maxs], flat)

    def _halves(self, cell: Cell) -> tuple[Cell, Cell] | None:
        if cell.solids:
            self._cuts_left -= 1
            if self._cuts_left < 0:
                raise TooIntricate
            cell.split()
        return cell.halves

    def at(self, point: Point) -> Cell:
        """A point on a face belongs to the cell on its greater side, as in vbsp."""
        cell = self._root
        while halves := self._halves(cell):
            cell = halves[point[cell.axis] >= cell.cut]
        return cell

    def void(self) -> Flood:
        """All that is joined to the space outside the solids."""
        return Flood(self, [self.at(_FAR_OUT)]).finish()

    def touching(self, box: Box) -> Iterator[Cell]:
        """The open cells that overlap or touch a box."""
        low, high = box
        stack = [self._root]
        while stack:
            cell = stack.pop()
            if cell.is_open:
                yield cell
            elif halves := cell.halves or self._halves(cell):
                if low[cell.axis] <= cell.cut:
                    stack.append(halves[0])
                if high[cell.axis] >= cell.cut:
                    stack.append(halves[1])

    def neighbours(self, cell: Cell) -> Iterator[Cell]:
        x0, y0, z0, x1, y1, z1 = cell.bounds
        for other in self.touching(cell.box):
            a0, b0, c0, a1, b1, c1 = other.bounds
            wide_sides = (
                (min(x1, a1) - max(x0, a0) > TOUCH)
                + (min(y1, b1) - max(y0, b0) > TOUCH)
                + (min(z1, c1) - max(z0, c0) > TOUCH)
            )
            if wide_sides == 2 and other is not cell:
                yield other


class Flood:
    """Spreads from some cells: toward a point first, or else evenly."""

    def __init__(self, space: Space, starts: Iterable[Cell], toward: Point | None = None) -> None:
        self._space, self._toward, self._order = space, toward, count()
        self._edge: list[tuple[float, int, Cell]] = []
        self.came_from: dict[Cell, Cell | None] = {}
        for cell in starts:
            self._add(cell, None)

    def _add(self, cell: Cell, before: Cell | None) -> None:
        self.came_from[cell] = before
        distance = 0.0
        if self._toward is not None:
            above_mins = map(max, self._toward, cell.bounds[:3], strict=True)
            nearest = map(min, above_mins, cell.bounds[3:], strict=True)
            distance = math.dist(list(nearest), self._toward)
        heapq.heappush(self._edge, (distance, next(self._order), cell))

    @property
    def is_done(self) -> bool:
        return not self._edge

    def step(self) -> list[Cell]:
        """Spreads from one more cell, and returns the cells that are new."""
        cell = heapq.heappop(self._edge)[2]
        new = [other for other in self._space.neighbours(cell) if other not in self.came_from]
        for other in new:
            self._add(other, cell)
        return new

    def finish(self) -> Flood:
        while self._edge:
            self.step()
        return self

    def way_back(self, cell: Cell) -> list[Box]:
        """The openings between a flooded cell and the start, in order."""
        openings = []
        while before := self.came_from[cell]:
            openings.append(shared(cell.box, before.box))
            cell = before
        return openings
