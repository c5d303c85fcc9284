"""Writes new entities and brushes as Hammer would."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from operator import itemgetter
from typing import Any, NamedTuple

import vdf

from nutmaze.files import BLANK_CHECKSUM, CHECKSUM_KEY, stamp
from nutmaze.geometry import Box, Point, number_text, read_point
from nutmaze.vmf.outputs import Output

# Each face's three corners, clockwise from outside, as picks of least (0) or greatest (1) x, y and
# z; then its texture axes.
_FACES = (
    ("011 111 101", "1 0 0", "0 -1 0"),
    ("000 100 110", "1 0 0", "0 -1 0"),
    ("011 001 000", "0 1 0", "0 0 -1"),
    ("110 100 101", "0 1 0", "0 0 -1"),
    ("111 011 010", "1 0 0", "0 0 -1"),
    ("100 000 001", "1 0 0", "0 0 -1"),
)
_PLANES = [
    " ".join(
        "(" + " ".join(f"{{{int(pick) * 3 + axis}}}" for axis, pick in enumerate(corner)) + ")"
        for corner in corners.split()
    )
    for corners, _, _ in _FACES
]
TEXTURE_AXES = {(read_point(u), read_point(v)) for _, u, v in _FACES}
LIGHTMAP_SCALE = 16  # Hammer's default
_LARGEST_TEXTURE = 4096  # pixels
_AXES = {"1 0 0": (0, 1), "0 1 0": (1, 1), "0 -1 0": (1, -1), "0 0 -1": (2, -1)}
_QUOTED_BLOCK_NAME = re.compile(r'"(\w+)"(?=\n\t*\{\n)')


class NewBrush(NamedTuple):
    box: Box
    material: str
    scale: float = 0.25  # units for each pixel of the texture
    top: str | None = None  # the top face's material, if it has its own
    anchor: Point = (0, 0, 0)  # where the texture's corner lies
    lightmap: int = LIGHTMAP_SCALE  # units for each sample of baked light
    top_lightmap: int | None = None  # the top face's, if it has its own
    bottom: str | None = None  # the bottom face's material, likewise

    @property
    def faces(self) -> list[tuple[str, int]]:
        """The material and the lightmap scale of the top, the bottom and the four sides."""
        top = (self.top or self.material, self.top_lightmap or self.lightmap)
        return [
            top,
            (self.bottom or self.material, self.lightmap),
            *[(self.material, self.lightmap)] * 4,
        ]


class NewEntity(NamedTuple):
    keys: dict[str, str]
    outputs: tuple[Output, ...] = ()
    brushes: tuple[NewBrush, ...] = ()


def to_text(items: Iterable[tuple[str, Any]]) -> str:
    """KeyValues text. vdf quotes the names of blocks, which Hammer leaves bare."""
    text: str = vdf.dumps(vdf.VDFDict(list(items)), pretty=True, escaped=False)
    return _QUOTED_BLOCK_NAME.sub(itemgetter(1), text)


# Brushes are most of a map's text, so vdf lays out one, and each fills in its values.
_SIDE = dict.fromkeys(["id", "plane", "material", "uaxis", "vaxis"], "%s") | {
    "rotation": "0",
    "lightmapscale": "%s",
    "smoothing_groups": "0",
}
_PLAIN_SOLID = to_text([("solid", vdf.VDFDict([("id", "%s"), *[("side", _SIDE)] * len(_FACES)]))])
_SOLID = "".join(f"\t{line}\n" for line in _PLAIN_SOLID.splitlines())


def write_solid(brush: NewBrush, ids: Iterator[int]) -> str:
    """Indented, as it stands in an entity."""
    numbers = [number_text(value) for corner in brush.box for value in corner]
    values: list[object] = [next(ids)]
    axes = {}
    for axis, (index, sign) in _AXES.items():
        shift = -sign * brush.anchor[index] / brush.scale % _LARGEST_TEXTURE
        axes[axis] = f"[{axis} {number_text(shift)}] {brush.scale:.7g}"
    for plane, (material, lightmap), (_, u, v) in zip(_PLANES, brush.faces, _FACES, strict=True):
        values += (next(ids), plane.format(*numbers), material.upper(), axes[u], axes[v], lightmap)
    return _SOLID % tuple(values)


def connections_item(outputs: Iterable[Output]) -> tuple[str, Any]:
    return "connections", vdf.VDFDict([(output.event, output.value) for output in outputs])


def write_entity(entity: NewEntity, ids: Iterator[int], name: str = "entity") -> str:
    keys: dict[str, Any] = {"id": next(ids), **entity.keys}
    if entity.outputs:
        keys.update([connections_item(entity.outputs)])
    solids = "".join(write_solid(brush, ids) for brush in entity.brushes)
    return to_text([(name, keys)]).removesuffix("}\n") + solids + "}\n"


def write_map(
    world: Iterable[NewBrush], entities: Iterable[NewEntity], is_prefab: bool, sky: str = "sky_dust"
) -> bytes:
    ids = count(1)
    version: Mapping[str, object] = {
        "editorversion": 400,
        "editorbuild": 8456,
        "mapversion": 1,
        "formatversion": 100,
        "prefab": int(is_prefab),
    }
    worldspawn = {
        "mapversion": "1",
        "classname": "worldspawn",
        "skyname": sky,
        "detailmaterial": "detail/detailsprites",
        "detailvbsp": "detail.vbsp",
        "maxpropscreenwidth": "-1",
        CHECKSUM_KEY: BLANK_CHECKSUM,
    }
    blocks = [
        to_text([("versioninfo", version)]),
        write_entity(NewEntity(worldspawn, brushes=tuple(world)), ids, "world"),
        *(write_entity(entity, ids) for entity in entities),
    ]
    return stamp("".join(blocks).encode())
