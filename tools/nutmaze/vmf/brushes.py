"""What the rules know of a brush, whichever kind of file it was read from."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cached_property
from itertools import combinations

from nutmaze.geometry import TOUCH, Box, Point, Rect, cross, dot
from nutmaze.vmf.materials import stop_players, unsealing
from nutmaze.vmf.surfaces import Surface

type Plane = tuple[Point, float]  # outward unit normal, and distance along it

_MOST_PLANES = 64  # finding the corners takes the cube of their number


class Brush(ABC):
    """A subclass supplies the planes, the materials and the place. The rest follows from those."""

    @abstractmethod
    def planes(self) -> Iterable[Plane]: ...

    @abstractmethod
    def face_materials(self) -> list[str]:
        """In the order of the faces, in lower case and with forward slashes."""

    @property
    @abstractmethod
    def place(self) -> str:
        """Where a mapper finds the brush, such as "line 9 of a.vmf"."""

    @property
    def surfaces(self) -> tuple[Surface, ...]:
        """The displaced faces. If there are any, they are all that the game has of the brush."""
        return ()

    @property
    def is_displacement(self) -> bool:
        return bool(self.surfaces)

    @property
    def as_drawn(self) -> Brush:
        """The brush where its own file has it, before any instance moves it."""
        return self

    def _likely_corners(self) -> list[Point]:
        """Points that the file gives, which may save working the corners out."""
        return []

    @cached_property
    def _shape(self) -> tuple[Box, bool]:
        if self.surfaces:
            return Box.around(corner for each in self.surfaces for corner in each.box), False
        planes = list(self.planes())
        sides = {
            (axis, normal[axis] > 0): distance * normal[axis]
            for normal, distance in planes
            for axis in range(3)
            if abs(normal[axis]) > 1 - 1e-9
        }
        if len(sides) == 6:
            x0, y0, z0, x1, y1, z1 = (sides[a, up] for up in (False, True) for a in range(3))
            return Box((x0, y0, z0), (x1, y1, z1)), len(planes) == 6
        points = self._likely_corners()
        are_corners = points and all(_is_inside(planes, point) for point in set(points))
        if not points or (not are_corners and len(planes) <= _MOST_PLANES):
            points = _corners(planes) or points
        return Box.around(points or [(0, 0, 0)]), False

    @property
    def box(self) -> Box:
        return self._shape[0]

    @property
    def is_box(self) -> bool:
        return self._shape[1]

    @cached_property
    def _faces(self) -> list[str]:
        return self.face_materials()

    @property
    def materials(self) -> frozenset[str]:
        return frozenset(self._faces)

    @cached_property
    def blocks_players(self) -> bool:
        return stop_players(self._faces)

    @property
    def unsealing_material(self) -> str | None:
        return unsealing(self._faces)

    @cached_property
    def seals(self) -> bool:
        """Whether the brush keeps the void out, if it is the world's."""
        return not self.is_displacement and self.unsealing_material is None

    def overlaps(self, box: Box) -> bool:
        if self.surfaces:
            return any(surface.overlaps(box) for surface in self.surfaces)
        (x0, y0, z0), (x1, y1, z1) = box
        for (x, y, z), distance in self.planes():
            least = (
                x * (x0 if x > 0 else x1) + y * (y0 if y > 0 else y1) + z * (z0 if z > 0 else z1)
            )
            if least >= distance - TOUCH:
                return False
        return self.box.overlaps(box)

    def rests_in(self, box: Box) -> bool:
        """Whether a displaced face reaches into a box, or would if it were still flat."""
        return any(Box.around([*s.corners, *s.box]).overlaps(box) for s in self.surfaces)

    def ground(self, rect: Rect, below: float) -> list[Point]:
        """The corners, within a rectangle, of displaced ground whose flat face is below a height.

        Ground that was drawn higher than that is another storey's.
        """
        low = (surface for surface in self.surfaces if surface.flat_height < below)
        return [point for surface in low for point in surface.ground(rect)]


def _is_inside(planes: list[Plane], point: Point) -> bool:
    x, y, z = point
    return all(a * x + b * y + c * z <= distance + 0.5 for (a, b, c), distance in planes)


def _corners(planes: list[Plane]) -> list[Point]:
    corners = []
    for (a, p), (b, q), (c, r) in combinations(planes, 3):
        bc = cross(b, c)
        if abs(volume := dot(a, bc)) > 1e-6:
            ca, ab = cross(c, a), cross(a, b)
            x, y, z = ((p * bc[i] + q * ca[i] + r * ab[i]) / volume for i in range(3))
            if _is_inside(planes, (x, y, z)):
                corners.append((x, y, z))
    return corners


def face_corners(planes: list[Plane], face: Plane) -> list[Point]:
    """The distinct corners of one face of a brush, in no order."""
    normal, distance = face
    found: list[Point] = []
    for point in _corners(planes) if len(planes) <= _MOST_PLANES else ():
        is_new = all(max(abs(a - b) for a, b in zip(point, p, strict=True)) > 0.1 for p in found)
        if is_new and abs(dot(normal, point) - distance) < 0.1:
            found.append(point)
    return found
