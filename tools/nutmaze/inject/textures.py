"""Reads how the faces of a brush are textured, and tells whether a mapper has realigned them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from nutmaze.geometry import Point, dot, read_number, read_point
from nutmaze.maze import Alignment, Frame, Look
from nutmaze.vmf import TEXTURE_AXES, Brush, block_of, decode

_SIDE = re.compile(rb'\bside"?\s*+\{([^{}]*+)')
_PAIR = re.compile(rb'"(\w+)"\s*+"([^"]*+)"')
_TEXTURE_SIZES = (64, 128, 256, 512, 1024, 2048, 4096)  # pixels


class Axis(NamedTuple):
    direction: Point
    shift: float  # pixels
    scale: float


class Face(NamedTuple):
    material: str
    u: Axis
    v: Axis
    rotation: float
    lightmap_scale: float
    smoothing_groups: float

    @property
    def look(self) -> Look:
        return self.material, self.u.scale, self.v.scale, self.lightmap_scale


def faces_of(brush: Brush) -> Iterator[Face]:
    block = block_of(brush)
    for side in _SIDE.findall(block.data, block.start, block.end):
        keys = {decode(key).lower(): decode(value) for key, value in _PAIR.findall(side)}
        yield Face(
            keys.get("material", "").replace("\\", "/").lower(),
            _axis(keys.get("uaxis", "")),
            _axis(keys.get("vaxis", "")),
            *(
                read_number(keys.get(key, ""))
                for key in ("rotation", "lightmapscale", "smoothing_groups")
            ),
        )


def _axis(text: str) -> Axis:
    """From "[1 0 0 16] 0.25"."""
    inside, _, scale = text.replace("[", " ").partition("]")
    shift = read_number("".join(inside.split()[3:4]))
    return Axis(read_point(inside), shift, read_number(scale))


def is_realigned(faces: list[Face], written: Alignment | None, frame: Frame) -> bool:
    """Whether a texture was shifted or rotated by hand, or a face got a smoothing group.

    The maze may have been moved or turned to `frame` since, with texture lock on or off.
    """
    if written is None:  # 0.2.0 recorded none, so only faces that disagree show a shift
        anchor, scales = _common_anchor(faces), []
        placings = [(anchor, turns) for turns in range(4)]
    else:
        scales, turns = [written.scale], (frame.turns - written.turns) % 4
        placings = [(written.in_map, 0), (frame.point(*written.in_maze), turns)]
        if turns:
            placings.append(((0, 0, 0), 0))  # without the lock, Hammer may reset a turned face
    return any(
        face.smoothing_groups or not any(_is_laid(face, *each, scales) for each in placings)
        for face in faces
    )


def _is_laid(face: Face, anchor: Point, turns: int, scales: list[float]) -> bool:
    """Whether the texture lies as nutmaze lays one at `anchor`, after that many quarter turns."""
    back = Frame((0, 0, 0), -turns)
    directions = tuple(
        tuple(round(value, 3) for value in back.point(x, -y, z))
        for x, y, z in (face.u.direction, face.v.direction)
    )
    is_upright = face.rotation == 0 or (turns != 0 and face.rotation % 90 == 0)
    if directions not in TEXTURE_AXES or not is_upright:
        return False
    # Hammer leaves the shift alone when the mapper changes the scale.
    return all(
        any(
            scale and _is_same_shift(axis.shift, -dot(axis.direction, anchor) / scale)
            for scale in (axis.scale, *scales)
        )
        for axis in (face.u, face.v)
    )


def _is_same_shift(shift: float, expected: float) -> bool:
    """Hammer may take whole textures off a shift, so that it is smaller than the texture."""
    size = next((size for size in _TEXTURE_SIZES if abs(shift) < size), _TEXTURE_SIZES[-1])
    return (shift - expected + 0.5) % size < 1


def _common_anchor(faces: list[Face]) -> Point:
    """The texture's corner, as the largest shift along each of the map's axes gives it."""
    axes = sorted((axis for face in faces for axis in (face.u, face.v)), key=lambda a: abs(a.shift))
    anchor = [0.0, 0.0, 0.0]
    for direction, shift, scale in axes:
        for index, share in enumerate(direction):
            if abs(share) > 0.5:
                anchor[index] = -shift * scale * share
    return anchor[0], anchor[1], anchor[2]
