"""A brush in a VMF's text, of which each part is read only when asked for."""

import math
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from nutmaze.geometry import Point, Transform, cross, dot, read_number, read_point, subtract
from nutmaze.vmf.brushes import Brush, Plane, face_corners
from nutmaze.vmf.scan import Block, decode, line_at
from nutmaze.vmf.surfaces import Surface

_PLANE = re.compile(rb'"plane"\s*+"([^"]*+)"')
_MATERIAL = re.compile(rb'"material"\s*+"([^"]*+)"')
_DISPINFO = re.compile(rb'dispinfo"?\s*+\{((?:[^{}]++|\{[^{}]*+\})*+)\}')
_SETTING = re.compile(rb'"(power|startposition)"\s*+"([^"]*+)"')
_TABLE = re.compile(rb'\s"?(normals|distances|offsets)"?\s*+\{([^{}]*+)\}')
_ROW = re.compile(rb'"row(\d{1,2})"\s*+"([^"]*+)"')
_BRACKETS = bytes.maketrans(b"()[]", b"    ")


class Solid(Brush):
    def __init__(self, path: Path, block: Block, transforms: tuple[Transform, ...] = ()) -> None:
        self.path, self.block = path, block
        self.transforms = transforms  # of the instances that hold it, innermost first

    @property
    def place(self) -> str:
        return f"line {line_at(self.block.data, self.block.start)} of {self.path}"

    @property
    def as_drawn(self) -> Solid:
        return Solid(self.path, self.block) if self.transforms else self

    def _find(self, pattern: re.Pattern[bytes]) -> Iterator[re.Match[bytes]]:
        return pattern.finditer(self.block.data, self.block.start, self.block.end)

    def _placed(self, points: list[Point]) -> list[Point]:
        for transform in self.transforms:
            points = [transform.apply(point) for point in points]
        return points

    def _triple(self, match: re.Match[bytes]) -> list[Point]:
        words = decode(match[1].translate(_BRACKETS)).split()
        if len(words) != 9:
            return []
        a, b, c, d, e, f, g, h, i = map(read_number, words)
        return self._placed([(a, b, c), (d, e, f), (g, h, i)])

    def _likely_corners(self) -> list[Point]:
        """Hammer's plane points are corners, but a decompiler's need not be."""
        return [point for match in self._find(_PLANE) for point in self._triple(match)]

    def planes(self) -> Iterator[Plane]:
        return filter(None, (_plane(self._triple(match)) for match in self._find(_PLANE)))

    def face_materials(self) -> list[str]:
        names = _MATERIAL.findall(self.block.data, self.block.start, self.block.end)
        return decode(b'"'.join(names)).lower().replace("\\", "/").split('"') if names else []

    @cached_property
    def surfaces(self) -> tuple[Surface, ...]:
        return tuple(filter(None, map(self._surface, self._find(_DISPINFO))))

    def _surface(self, dispinfo: re.Match[bytes]) -> Surface | None:
        """None for a displacement that vbsp would refuse, such as one on a face of five corners."""
        earlier = [match for match in self._find(_PLANE) if match.start() < dispinfo.start()]
        face = _plane(self._triple(earlier[-1])) if earlier else None
        settings = {k: decode(v.translate(_BRACKETS)) for k, v in _SETTING.findall(dispinfo[1])}
        power = int(read_number(settings.get(b"power", "")))
        corners = face_corners(list(self.planes()), face) if face else []
        if face is None or len(corners) != 4 or not 1 <= power <= 4:
            return None
        (start,) = self._placed([read_point(settings.get(b"startposition", ""))])
        shifts = _shifts(dispinfo[1], 2**power + 1)
        for transform in self.transforms:
            shifts = list(map(transform.turn, shifts))
        return Surface(_clockwise(corners, face[0], start), shifts)


def block_of(brush: Brush) -> Block:
    """A brush's text, for editing a map. Only a brush that was read from a VMF has any."""
    if not isinstance(brush, Solid):
        raise TypeError(f"the brush on {brush.place} has no text to edit")
    return brush.block


def _plane(triple: list[Point]) -> Plane | None:
    if not triple:
        return None
    first, second, third = triple
    x, y, z = cross(subtract(first, second), subtract(third, second))
    if not (length := math.hypot(x, y, z)):
        return None
    normal = (x / length, y / length, z / length)
    return normal, dot(normal, first)


def _clockwise(corners: list[Point], normal: Point, start: Point) -> list[Point]:
    """A face's corners as seen from outside, from the one nearest `start`."""
    first, *rest = sorted(corners, key=lambda corner: math.dist(corner, start))

    def corners_before(corner: Point) -> int:
        edge = subtract(corner, first)
        return sum(dot(cross(edge, subtract(other, first)), normal) > 0 for other in rest)

    return [first, *sorted(rest, key=corners_before)]


def _shifts(dispinfo: bytes, side: int) -> list[Point]:
    """How far each point of the grid is moved. vbsp makes no use of the key `elevation`."""
    tables = dict(_TABLE.findall(dispinfo))

    def numbers(name: bytes, width: int) -> list[float]:
        found = [0.0] * (side * width)
        for row, text in _ROW.findall(tables.get(name, b"")):
            values = list(map(read_number, decode(text).split()[:width]))
            found[int(row) * width : int(row) * width + len(values)] = values
        return found

    normals, offsets = numbers(b"normals", 3 * side), numbers(b"offsets", 3 * side)
    distances = numbers(b"distances", side)
    flat = [normals[i] * distances[i // 3] + offsets[i] for i in range(3 * side * side)]
    return list(zip(flat[::3], flat[1::3], flat[2::3], strict=True))
