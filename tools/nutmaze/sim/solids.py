"""Convex solids, and how far a player's box can move among them."""

import math
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from nutmaze.geometry import TOUCH, Box, Point, Transform, cross, dot, subtract
from nutmaze.vmf import Brush, Plane


class Solid(NamedTuple):
    """All that lies in the box and behind every plane."""

    box: Box
    slants: tuple[Plane, ...]

    def placed(self, transform: Transform) -> Solid:
        if transform.rows[0][0] == transform.rows[1][1] == 1 and not self.slants:
            return Solid(self.box.moved(transform.offset), ())
        corners = product(*zip(*self.box, strict=True))
        turned = ((transform.turn(normal), distance) for normal, distance in _planes(self))
        return Solid(
            Box.around(transform.apply((x, y, z)) for x, y, z in corners),
            _slanted((normal, far + dot(normal, transform.offset)) for normal, far in turned),
        )

    def grown(self, hull: Box) -> Solid:
        """Where a player's origin is if their hull overlaps this solid."""
        (x0, y0, z0), (x1, y1, z1) = hull
        slants = (
            ((x, y, z), far - min(x * x0, x * x1) - min(y * y0, y * y1) - min(z * z0, z * z1))
            for (x, y, z), far in self.slants
        )
        box = Box(subtract(self.box.mins, hull.maxs), subtract(self.box.maxs, hull.mins))
        return Solid(box, tuple(slants))


class Hit(NamedTuple):
    share: float  # of the way, from 0 to 1
    normal: Point  # of the face that was hit; INSIDE if the way began in the solid


INSIDE: Point = (0, 0, 0)


def solids_of(brush: Brush) -> list[Solid]:
    if not brush.is_displacement:
        return [Solid(brush.box, () if brush.is_box else _slanted(brush.planes()))]
    return [_flat_solid(*each) for surface in brush.surfaces for each in surface.triangles()]


def _flat_solid(a: Point, b: Point, c: Point) -> Solid:
    up = cross(subtract(a, b), subtract(c, b))
    sides = [(up, a), (subtract(INSIDE, up), a)]
    sides += [(cross(up, subtract(end, start)), start) for start, end in ((a, b), (b, c), (c, a))]
    planes = []
    for (x, y, z), point in sides:
        if length := math.hypot(x, y, z):
            normal = (x / length, y / length, z / length)
            planes.append((normal, dot(normal, point)))
    return Solid(Box.around((a, b, c)), _slanted(planes))


def _slanted(planes: Iterable[Plane]) -> tuple[Plane, ...]:
    return tuple(plane for plane in planes if max(map(abs, plane[0])) < 1 - 1e-9)


def _planes(solid: Solid) -> Iterator[Plane]:
    (x0, y0, z0), (x1, y1, z1) = solid.box
    yield from solid.slants
    yield from (((0, 0, 1), z1), ((1, 0, 0), x1), ((0, 1, 0), y1))
    yield from (((0, 0, -1), -z0), ((-1, 0, 0), -x0), ((0, -1, 0), -y0))


def first_hit(solids: Iterable[Solid], start: Point, end: Point) -> Hit | None:
    """What a point meets first on a straight way. Sliding along a face is no hit."""
    (ax, ay, az), (bx, by, bz) = start, end
    west, east = (ax + TOUCH, bx - TOUCH) if ax < bx else (bx + TOUCH, ax - TOUCH)
    south, north = (ay + TOUCH, by - TOUCH) if ay < by else (by + TOUCH, ay - TOUCH)
    low, high = (az + TOUCH, bz - TOUCH) if az < bz else (bz + TOUCH, az - TOUCH)
    first = None
    for solid in solids:
        (x0, y0, z0), (x1, y1, z1) = solid.box
        if low < z1 and west < x1 and east > x0 and south < y1 and north > y0 and high > z0:
            hit = _hit(solid, start, end)
            if hit and (first is None or hit < first):
                first = hit
    return first


def _hit(solid: Solid, start: Point, end: Point) -> Hit | None:
    (ax, ay, az), (bx, by, bz) = start, end
    enters, leaves, hit = -1.0, 1.0, Hit(-1, INSIDE)
    for normal, distance in _planes(solid):
        x, y, z = normal
        before = x * ax + y * ay + z * az - distance + TOUCH
        after = x * bx + y * by + z * bz - distance + TOUCH
        if before >= 0 and after >= 0:
            return None
        if after >= 0:
            leaves = min(leaves, before / (before - after))
        elif before >= 0 and before / (before - after) > enters:
            enters = before / (before - after)
            hit = Hit(max(0, (before - TOUCH) / (before - after)), normal)
    return hit if enters < leaves else None
