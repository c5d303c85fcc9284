"""The brushes and displacements of a compiled map."""

import struct
from collections.abc import Iterator
from functools import cached_property
from math import dist
from pathlib import Path
from typing import TYPE_CHECKING, Any

from nutmaze.geometry import Point, Transform, dot
from nutmaze.vmf import Brush, Plane, Surface, decode, encode

if TYPE_CHECKING:
    from srctools import bsp as valve
    from srctools.math import Vec

# From Valve's bspfile.h; x skips a byte. srctools reads no displacements, and it reads models only
# along with the physics and the entities, which it takes to have escapes.
_MODEL = "36xi8x"  # top node
_DISPLACEMENT = "3fi4xi12xH138x"  # start, first vertex, power, face
_SHIFT = "4f4x"  # direction, distance
_SOLID, _DETAIL = 0x1, 0x8000000
_STOPS_PLAYERS = _SOLID | 0x2 | 0x8 | 0x4000 | 0x10000  # window, grate, movable, player clip
_MOST_PLACED = 65536  # brushes; entities may share a model, and vbsp stores at most 8192
_FAR = 2**20  # units


class Geometry:
    def __init__(self, bsp: valve.BSP, path: Path) -> None:
        self._bsp, self._path = bsp, path
        self._top_nodes = [node for (node,) in self._records("MODELS", _MODEL)]
        self._numbers = {brush: number for number, brush in enumerate(bsp.brushes)}
        self._placed = 0

    def _records(self, lump: str, layout: str) -> list[tuple[Any, ...]]:
        from srctools.bsp import BSP_LUMPS

        return list(struct.iter_unpack(f"<{layout}", self._bsp.get_lump(BSP_LUMPS[lump])))

    def brushes(self, model: int, transform: Transform | None = None) -> list[Brush]:
        """Model 0 is the world, with its func_detail. Any other is relative to its entity."""
        leaves = self._bsp.nodes[self._top_nodes[model]].iter_leafs()
        brushes = {self._numbers[brush]: brush for leaf in leaves for brush in leaf.brushes}
        self._placed += len(brushes)
        if self._placed > _MOST_PLACED:
            raise ValueError(f"its entities have over {_MOST_PLACED} brushes")
        return [
            CompiledBrush(
                place=f"brush {number} of {self._path}",
                planes=[(_point(s.plane.normal), _number(s.plane.dist)) for s in brush.sides],
                materials=[_material(side) for side in brush.sides if not side.is_bevel_plane],
                contents=brush.contents.value,
                transform=transform,
            )
            for number, brush in sorted(brushes.items())
        ]

    def displacements(self) -> Iterator[Brush]:
        """vbsp drops a displacement's brush, and keeps only the surface."""
        vertices, used = self._records("DISP_VERTS", _SHIFT), 0
        records = self._records("DISPINFO", _DISPLACEMENT)
        for number, (*start, first, power, face) in enumerate(records):
            count = (2 ** min(max(power, 1), 4) + 1) ** 2
            grid = vertices[first : first + count]
            used += count
            if len(grid) < count or used > len(vertices):
                raise ValueError(f"displacement {number} lacks points")
            corners = [_point(self._bsp.faces[face].edges[side].a) for side in range(4)]
            nearest = corners.index(min(corners, key=lambda corner: dist(corner, start)))
            shifts = [_point((x * length, y * length, z * length)) for x, y, z, length in grid]
            surface = Surface(corners[nearest:] + corners[:nearest], shifts)
            yield CompiledBrush(place=f"displacement {number} of {self._path}", surfaces=(surface,))


def _number(value: float) -> float:
    if not abs(value) < _FAR:  # also if it is NaN
        raise ValueError("a brush lies outside any world")
    return value


def _point(vector: Vec | Point) -> Point:
    x, y, z = map(_number, vector)
    return x, y, z


def _material(side: valve.BrushSide) -> str:
    return decode(encode(side.texinfo.mat)).lower().replace("\\", "/")


class CompiledBrush(Brush):
    """The compiler has read the materials' files, so its `contents` say what a brush does."""

    def __init__(
        self,
        *,
        place: str,
        planes: list[Plane] | None = None,
        materials: list[str] | None = None,
        contents: int = _SOLID,
        transform: Transform | None = None,
        surfaces: tuple[Surface, ...] = (),
    ) -> None:
        self._place, self._planes, self._materials = place, planes or [], materials or []
        self._contents, self._transform, self._surfaces = contents, transform, surfaces

    def planes(self) -> Iterator[Plane]:
        for normal, distance in self._planes:
            if self._transform is None:
                yield normal, distance
            else:
                turned = self._transform.turn(normal)
                yield turned, distance + dot(turned, self._transform.offset)

    def face_materials(self) -> list[str]:
        return self._materials

    @property
    def place(self) -> str:
        return self._place

    @property
    def surfaces(self) -> tuple[Surface, ...]:
        return self._surfaces

    @property
    def as_drawn(self) -> Brush:
        return CompiledBrush(place=self._place, planes=self._planes)

    @cached_property
    def blocks_players(self) -> bool:
        return bool(self._contents & _STOPS_PLAYERS)

    @property
    def unsealing_material(self) -> str | None:
        if self._contents & _DETAIL:
            return "func_detail"
        return None if self._contents & _SOLID else next(iter(self._materials), "its material")
