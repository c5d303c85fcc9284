"""A colour and a pattern for each material, guessed from its name. No game file is read."""

import re
from functools import cache
from typing import NamedTuple
from zlib import crc32

from nutmaze.engine import DARK_GREY, ORANGE


class Pattern(NamedTuple):
    width: float  # of a brick or a tile, in units
    height: float
    stagger: float  # of every second row, as a share of the width
    contrast: float


class Paint(NamedTuple):
    colour: tuple[float, float, float]
    pattern: Pattern


PLAIN = Pattern(64, 64, 0, 0)
_GRID = Pattern(32, 32, 0, 0.5)
_BRICKS = Pattern(24, 8, 0.5, 1)
_BLOCKS = Pattern(64, 32, 0.5, 0.45)
_STONES = Pattern(32, 16, 0.5, 1)
_TILES = Pattern(32, 32, 0, 0.7)
_SLABS = Pattern(64, 64, 0, 0.5)
_SPECKS = Pattern(16, 16, 0.5, 0.35)
_PLANKS = Pattern(128, 16, 0.5, 0.8)

# The first pattern that is found in the name counts.
_PAINTS = (
    (f"{DARK_GREY}$", "80838a", _GRID),
    (f"{ORANGE}$", "f08c28", _GRID),
    ("^dev/reflectivity_[6-9]", "e4e4e4", PLAIN),
    ("^dev/reflectivity", "a0a0a0", PLAIN),
    ("black", "202020", PLAIN),
    ("^dev/", "a8abb0", _GRID),
    ("glass|water|liquid", "7fb2cc", PLAIN),
    ("grass|hedge|foliage|moss", "6f9a4a", _SPECKS),
    ("gravel|dirt|mud|ground", "9c9a72", _SPECKS),
    ("sand", "d9c08a", _SPECKS),
    ("snow", "eef2f6", _SPECKS),
    ("plaster|stucco", "f7dfae", _BLOCKS),
    ("wood|plank|crate", "96683e", _PLANKS),
    ("cobble", "9d958a", _STONES),
    ("brick", "b06c50", _BRICKS),
    ("tile|marble", "bfae94", _TILES),
    ("stone|rock", "aaa690", _STONES),
    ("metal|steel", "7d8994", _SLABS),
    ("concrete.*floor", "8f9092", _SLABS),
    ("", "bdbbb4", _SLABS),
)
_UNSEEN = re.compile(r"tools/(?!toolsblack)")


@cache
def paint_of(material: str) -> Paint | None:
    """None for what the game does not draw: clips, triggers, nodraw and the sky."""
    if _UNSEEN.match(material):
        return None
    _, colour, pattern = next(row for row in _PAINTS if re.search(row[0], material))
    # Two materials of one kind, such as a wall and its gate, get different tones.
    tone = (
        1
        if material.startswith("dev/")
        else 0.92 + 0.025 * (crc32(material.encode(errors="replace")) % 6)
    )
    red, green, blue = (tone * byte / 255 for byte in bytes.fromhex(colour))
    return Paint((red, green, blue), pattern)
