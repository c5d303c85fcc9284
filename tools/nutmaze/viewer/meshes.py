"""Turns brushes and markers into triangles."""

import math
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from nutmaze.engine import WORLD_EDGE
from nutmaze.geometry import Point, add, between, cross, dot, read_number, read_point, subtract
from nutmaze.sim import model_offset
from nutmaze.viewer.paints import PLAIN, Paint, paint_of
from nutmaze.vmf import Brush, Entity, Plane

# The floats of a vertex: its position, normal, colour and glow, pattern, and its brush's z range.
LAYOUT = (3, 3, 4, 4, 2)
_NEVER_DRAWN = ("trigger_", "func_areaportal", "func_occluder", "func_clip", "func_no", "env_")


class Mesh:
    def __init__(self) -> None:
        self.floats = array("f")
        self.indices = array("I")  # of the vertices, three for each triangle

    def add(
        self,
        corners: Sequence[Point],
        paint: Paint,
        heights: tuple[float, float] = (-WORLD_EDGE, WORLD_EDGE),
        glow: float = 0,
    ) -> None:
        """A convex polygon, whose corners run anticlockwise as seen from outside."""
        first = corners[0]
        fan = [(first, *edge) for edge in pairwise(corners[1:])]
        normals = (cross(subtract(b, a), subtract(c, a)) for a, b, c in fan)
        normal = _unit(max(normals, key=lambda each: dot(each, each)))
        rest = (*normal, *paint.colour, glow, *paint.pattern, *heights)
        start = len(self.floats) // sum(LAYOUT)
        for index in range(start + 1, start + len(corners) - 1):
            self.indices.extend((start, index, index + 1))
        for corner in corners:
            self.floats.extend(corner + rest)


def world_mesh(brushes: Iterable[Brush]) -> Mesh:
    mesh = Mesh()
    for brush in brushes:
        heights = brush.box.mins[2], brush.box.maxs[2]
        for corners, paint in _faces(brush, brush.face_materials()):
            mesh.add(corners, paint, heights)
    return mesh


def entity_mesh(entity: Entity) -> Mesh:
    """Round the entity's origin. One that is lit to the full, as a sign is, glows."""
    mesh, offset, keys = Mesh(), model_offset(entity), entity.keys
    if entity.classname.startswith(_NEVER_DRAWN) or keys.get("rendermode") == "10":
        return mesh
    tint = read_point(keys.get("rendercolor", "255 255 255"))
    glow = read_number(keys.get("_minlight", "")) >= 1
    for brush in entity.brushes:
        drawn = brush.as_drawn
        heights = drawn.box.mins[2] + offset[2], drawn.box.maxs[2] + offset[2]
        for corners, paint in _faces(drawn, brush.face_materials()):
            red, green, blue = (a * b / 255 for a, b in zip(paint.colour, tint, strict=True))
            tinted = Paint((red, green, blue), paint.pattern)
            mesh.add([add(corner, offset) for corner in corners], tinted, heights, glow)
    return mesh


def prop_mesh() -> Mesh:
    """A small diamond, which stands for any model."""
    mesh, paint = Mesh(), Paint((1, 0.8, 0.2), PLAIN)
    rim = [(12, 0, 20), (0, 12, 20), (-12, 0, 20), (0, -12, 20), (12, 0, 20)]
    for a, b in pairwise(rim):
        mesh.add([a, b, (0, 0, 40)], paint)
        mesh.add([b, a, (0, 0, 0)], paint)
    return mesh


def route_mesh(routes: Iterable[Sequence[Point]], width: float) -> Mesh:
    mesh, paint = Mesh(), Paint((0.1, 0.55, 1), PLAIN)
    for start, end in (leg for route in routes for leg in pairwise(route)):
        x, y, _ = (part * width / 2 for part in _unit(subtract(end, start)))
        ends = ((start, y - x, -x - y), (end, x + y, y - x), (end, x - y, x + y))
        corners = [add(at, (a, b, 0)) for at, a, b in (*ends, (start, -x - y, x - y))]
        mesh.add(corners, paint, glow=1)
    return mesh


def arrow_mesh() -> Mesh:
    """Of length 2, and pointing along x."""
    mesh = Mesh()
    for size, colour in ((1.35, (0.1, 0.1, 0.12)), (1, (1, 0.9, 0.2))):
        tip, notch = (size, 0, 0), (-0.45 * size, 0, 0)
        mesh.add([tip, (-size, 0.8 * size, 0), notch], Paint(colour, PLAIN), glow=1)
        mesh.add([tip, notch, (-size, -0.8 * size, 0)], Paint(colour, PLAIN), glow=1)
    return mesh


def _faces(brush: Brush, materials: list[str]) -> Iterator[tuple[Sequence[Point], Paint]]:
    paints = list(map(paint_of, materials))
    usual = next(filter(None, paints), None) if materials else paint_of("ground")
    if usual is None:
        return
    if brush.is_displacement:
        yield from ((each[::-1], usual) for s in brush.surfaces for each in s.triangles())
        return
    planes = list(brush.planes())
    polygons = [_polygon(plane, planes) for plane in planes]
    if len(polygons) != len(paints):  # a compiled brush has planes that only touch its edges
        polygons = list(filter(None, polygons))
    if len(polygons) != len(paints):
        paints = [usual] * len(polygons)
    yield from (
        (each, paint) for each, paint in zip(polygons, paints, strict=True) if each and paint
    )


def _polygon(face: Plane, planes: list[Plane]) -> list[Point]:
    """A huge square on one plane, cut down by all the others."""
    (x, y, z), distance = face
    u = _unit(cross((x, y, z), (1, 0, 0) if abs(z) > 0.7 else (0, 0, 1)))
    v, far = cross((x, y, z), u), 4 * WORLD_EDGE
    corners = [
        (
            x * distance + a * u[0] + b * v[0],
            y * distance + a * u[1] + b * v[1],
            z * distance + a * u[2] + b * v[2],
        )
        for a, b in ((-far, -far), (far, -far), (far, far), (-far, far))
    ]
    for (x, y, z), distance in planes:
        depths = [x * a + y * b + z * c - distance for a, b, c in corners]
        if max(depths) < 0.01:
            continue
        kept = []
        for index, depth in enumerate(depths):
            before = depths[index - 1]
            if min(before, depth) < -0.01 and max(before, depth) > 0.01:
                kept.append(between(corners[index - 1], corners[index], before / (before - depth)))
            if depth <= 0.01:
                kept.append(corners[index])
        if len(kept) < 3:
            return []
        corners = kept
    return corners


def _unit(vector: Point) -> Point:
    length = math.hypot(*vector) or 1
    return vector[0] / length, vector[1] / length, vector[2] / length
