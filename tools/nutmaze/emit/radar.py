"""The complete map's radar: a picture of its fixed parts, and the file that places it."""

import math
import struct
from collections.abc import Iterator

import vdf

from nutmaze.config import End
from nutmaze.emit.floor_plan import map_bounds, open_rects
from nutmaze.emit.signs import END_COLOURS
from nutmaze.files import BLANK_CHECKSUM, CHECKSUM_KEY, stamp
from nutmaze.geometry import Rect, number_text
from nutmaze.maze import OUTER_WALL, Frame, Layout, footprint, tile_rect

_PIXELS = 1024
_CELLS = _PIXELS // 4  # DXT1 stores 4 by 4 pixels in 8 bytes; each such cell here has one colour
_OUTSIDE, _WALL, _MAZE, _LOBBY = (16, 18, 22), (200, 204, 210), (70, 78, 90), (110, 118, 130)


def radar_names(name: str) -> tuple[str, str]:
    """The paths of the text and of the picture, inside the game's folder."""
    return f"resource/overviews/{name}.txt", f"resource/overviews/{name}_radar.dds"


def radar_files(layout: Layout, frame: Frame, name: str) -> dict[str, bytes]:
    """For the map of that name, by their `radar_names`. Empty if the game shows no such radar."""
    if not layout.config.profile.has_radar:
        return {}
    (west, south, _), (east, north, _) = frame.box(map_bounds(layout), 0, 0)
    side = math.ceil(max(east - west, north - south) * 1.1 / 128) * 128
    left, top = (west + east - side) // 2, (south + north + side) // 2
    keys = {
        "material": f"overviews/{name}",
        "pos_x": number_text(left),
        "pos_y": number_text(top),
        "scale": number_text(side / _PIXELS),
    }
    text = vdf.dumps({name: keys}, pretty=True) + f"// {CHECKSUM_KEY} {BLANK_CHECKSUM}\n"

    rows = [bytearray(_cell(_OUTSIDE) * _CELLS) for _ in range(_CELLS)]
    size = side / _CELLS
    for rect, colour in _areas(layout):
        x0, y0, x1, y1 = frame.box(rect, 0, 0).rect
        edges = (x0 - left, x1 - left, top - y1, top - y0)
        first, last, upper, lower = (min(max(round(edge / size), 0), _CELLS) for edge in edges)
        for row in rows[upper:lower]:
            row[8 * first : 8 * last] = _cell(colour) * (last - first)
    text_name, picture_name = radar_names(name)
    return {text_name: stamp(text.encode()), picture_name: stamp(_header() + b"".join(rows))}


def _areas(layout: Layout) -> Iterator[tuple[Rect, tuple[int, ...]]]:
    """In the order in which they are painted."""
    config, rooms = layout.config, open_rects(layout)
    line = max(max(layout.units) / 128, OUTER_WALL)
    for left, top, right, bottom in rooms:
        yield (left - line, top - line, right + line, bottom + line), _WALL
    for rect in rooms:
        yield rect, _MAZE if rect == footprint(layout) else _LOBBY
    for row, marks in enumerate(config.mask):
        for column in (column for column, mark in enumerate(marks) if mark == "*"):
            yield tile_rect(layout, End(column, row)), _WALL
    for key, colour in END_COLOURS.items():
        grown = min(0, config.tile_size / 2 - 3 * line)
        yield tile_rect(layout, getattr(config, key), grown), tuple(map(int, colour.split()))


def _cell(colour: tuple[int, ...]) -> bytes:
    red, green, blue = colour
    packed = red >> 3 << 11 | green >> 2 << 5 | blue >> 3
    return struct.pack("<HHI", packed, 0, 0)


def _header() -> bytes:
    """Of a DDS file without mipmaps. Its reserved bytes hold our checksum."""
    reserved = f"{CHECKSUM_KEY} {BLANK_CHECKSUM}".encode()
    flags, four_cc, texture = 0x81007, 4, 0x1000
    sizes = struct.pack("<7I", 124, flags, _PIXELS, _PIXELS, 8 * _CELLS * _CELLS, 0, 0)
    return b"DDS " + sizes + struct.pack("<44s2I4s20xI16x", reserved, 32, four_cc, b"DXT1", texture)
