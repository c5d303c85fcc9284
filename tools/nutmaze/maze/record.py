"""A record, kept on each of our entities, of what we wrote. Any difference is an edit.

It holds a short digest of each key, output and brush. Positions are relative to the marker, so the
record stays true when the maze is moved or turned as a whole, and when Hammer saves it.
"""

import re
import zlib
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple, Self

from nutmaze.geometry import Box, Point, number_text, point_text, read_number, read_point
from nutmaze.maze.frame import Frame
from nutmaze.maze.roles import ARENA_KEY
from nutmaze.vmf import LIGHTMAP_SCALE, NewEntity, Output, encode

type Look = tuple[str, float, float, float]  # material, its two scales, and the lightmap's

# nutmaze's and Hammer's own keys, and those that say where an entity is.
_UNRECORDED = re.compile(r"nutmaze.*|id|origin|angles")


class Alignment(NamedTuple):
    """How the textures of an entity's brushes were laid.

    This is no digest, since Hammer changes a shift with every move while texture lock is on.
    """

    scale: float
    turns: int  # of the maze
    in_map: Point  # the textures' corner
    in_maze: Point  # the same spot, from the marker

    @classmethod
    def read(cls, text: str) -> Alignment | None:
        numbers = list(map(read_number, text.split(",")))
        if len(numbers) != 8:
            return None
        scale, turns, a, b, c, x, y, z = numbers
        return cls(scale, int(turns), (a, b, c), (x, y, z))

    def __str__(self) -> str:
        return ",".join(f"{n + 0:.8g}" for n in (*self[:2], *self.in_map, *self.in_maze))


class Record(NamedTuple):
    keys: Mapping[str, str]  # by key, in lower case
    outputs: frozenset[str]
    place: str
    brushes: frozenset[str]
    look: str  # of the materials and the texture scale that the settings ask for
    faces: str  # of every face as written, lightmap scales and hidden faces included
    alignment: Alignment | None  # None without brushes, and in a record from 0.2.0

    @classmethod
    def of(cls, entity: NewEntity, frame: Frame) -> Self:
        keys = {key.lower(): value for key, value in entity.keys.items()}
        alignments = (
            Alignment(brush.scale, frame.turns, brush.anchor, frame.local(brush.anchor))
            for brush in entity.brushes
        )
        return cls(
            keys={key: value_digest(value) for key, value in keys.items() if is_recorded(key)},
            outputs=frozenset(map(output_digest, entity.outputs)),
            place=place_digest(keys, frame),
            brushes=frozenset(box_digest(brush.box, frame) for brush in entity.brushes),
            look=look_digest(
                (material, brush.scale, brush.scale, LIGHTMAP_SCALE)
                for brush in entity.brushes
                for material in (brush.material, brush.top or brush.material)
            ),
            faces=look_digest(
                (material, brush.scale, brush.scale, lightmap)
                for brush in entity.brushes
                for material, lightmap in brush.faces
            ),
            alignment=next(alignments, None),
        )

    @classmethod
    def read(cls, text: str) -> Self:
        pairs = [word.partition("=")[::2] for word in text.split()]
        single = dict(pairs)
        return cls(
            keys={key: digest for key, digest in pairs if not key.startswith("@")},
            outputs=frozenset(digest for key, digest in pairs if key == "@output"),
            place=single.get("@place", ""),
            brushes=frozenset(digest for key, digest in pairs if key == "@brush"),
            look=single.get("@look", ""),
            faces=single.get("@faces") or single.get("@look", ""),
            alignment=Alignment.read(single.get("@texture", "")),
        )

    def __str__(self) -> str:
        pairs = [*self.keys.items(), ("@place", self.place), ("@look", self.look)]
        if self.faces != self.look:
            pairs.append(("@faces", self.faces))
        pairs.append(("@texture", str(self.alignment or "")))
        pairs += (("@output", digest) for digest in sorted(self.outputs))
        pairs += (("@brush", digest) for digest in sorted(self.brushes))
        return " ".join(f"{key}={digest}" for key, digest in pairs if digest)


def is_recorded(key: str) -> bool:
    return not _UNRECORDED.fullmatch(key)


def _digest(text: str) -> str:
    return f"{zlib.crc32(encode(text.lower())) >> 8:06x}"


def _numbers(values: Iterable[float]) -> str:
    return point_text(round(value, 1) for value in values)


@lru_cache(maxsize=4096)
def value_digest(value: str) -> str:
    """1.0 and 1 are the same value."""
    is_number = re.fullmatch(r"-?\d+\.\d*", value)
    return _digest(number_text(float(value)) if is_number else value)


def output_digest(output: Output) -> str:
    """The two ways to call a function are the same output, so an update swaps neither for the
    other, and does not bring back one that the mapper deleted.
    """
    if output.input.lower() == "callscriptfunction":
        output = output._replace(input="RunScriptCode", parameter=f"{output.parameter}()")
    return _digest(f"{output.event} {output.value}")


def place_digest(keys: Mapping[str, str], frame: Frame) -> str:
    """Angles matter only for a model and for an instance."""
    if "origin" not in keys:
        return ""
    origin = frame.local(read_point(keys["origin"]))
    yaw = read_point(keys.get("angles", ""))[1] - 90 * frame.turns
    is_turnable = "model" in keys or ARENA_KEY in keys
    return _digest(_numbers([*origin, round(yaw) % 360 if is_turnable else 0]))


def box_digest(box: Box, frame: Frame) -> str:
    return _digest(_numbers(sum(Box.around(map(frame.local, box)), ())))


def look_digest(looks: Iterable[Look]) -> str:
    texts = {f"{material.lower()} {u:.2f} {v:.2f} {light:g}" for material, u, v, light in looks}
    return _digest(" ".join(sorted(texts))) if texts else ""
