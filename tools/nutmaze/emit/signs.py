"""The complete map's signs, the arch at its start, and the beacon at its goal."""

from collections.abc import Iterator

from nutmaze.config import Config, End
from nutmaze.emit.buttons import button_along
from nutmaze.emit.floor_plan import beacon_distance, map_bounds, sky_height
from nutmaze.emit.site import point_entity
from nutmaze.engine import DARK_GREY, ORANGE, PLAIN_WHITE
from nutmaze.geometry import Box, Point, point_text
from nutmaze.maze import OUTER_WALL, Door, Frame, Layout, end_doors, start_doors, tile_rect
from nutmaze.vmf import NewBrush, NewEntity

END_COLOURS = {"entrance": "64 255 96", "exit": "255 64 48"}
_WHITE, _ON_GREEN = "255 255 255", "0 48 16"  # of text; white is hard to read on the arch
_EVEN_LIGHTMAP = 128  # for what glows, and so shows no shadow
_LETTER_WIDTH = 0.6  # as a share of the text's size, roughly
# The letter E shows which key to press. Each stroke is its left, right, bottom and top.
_LETTER_E = ((-7, -3, 0, 20), (-3, 7, 0, 4), (-3, 5, 8, 12), (-3, 7, 16, 20))


def signposts(layout: Layout, frame: Frame) -> Iterator[NewEntity]:
    config, doors = layout.config, end_doors(layout)
    starts = ["entrance", "exit"] if config.is_symmetric else ["entrance"]
    for key in ("entrance", "exit"):
        boxes = list(_arch(doors[key], frame)) if key in starts else []
        if key == "exit" or config.is_symmetric:
            boxes += _beacon(layout, frame, getattr(config, key))
            yield from _finish_signs(layout, frame, getattr(config, key))
        yield _glowing(boxes, END_COLOURS[key])
    for door in start_doors(layout).values():
        yield _text(door, frame, "START", 0, config.wall_height + 6, 20, _ON_GREEN)
        if config.trigger != "round_start" or config.race:
            yield from _button_sign(door, frame, 0, "NEW MAZE")
        if config.race:
            yield from _button_sign(door, frame, 1, "ROUTE")


def _on_wall(
    door: Door,
    frame: Frame,
    along: tuple[float, float],
    bottom: float,
    top: float,
    depth: float = 2,
) -> Box:
    """`along` counts from the middle of the door."""
    return frame.box(door.rect(along, (OUTER_WALL, OUTER_WALL + depth)), bottom, top)


def _arch(door: Door, frame: Frame) -> Iterator[Box]:
    half, height = door.layout.config.tile_size / 2, door.layout.config.wall_height
    yield _on_wall(door, frame, (-half - 8, -half), 0, height)
    yield _on_wall(door, frame, (half, half + 8), 0, height)
    yield _on_wall(door, frame, (-half - 8, half + 8), height, height + 32)


def _beacon(layout: Layout, frame: Frame, end: End) -> list[Box]:
    """A mat on the goal's tile, and a column over it. In a large maze the column widens higher up,
    as far as the map's edge allows.
    """
    base, bottom, top = tile_rect(layout, end, 8), layout.config.wall_height, sky_height(layout) - 8
    extra = round(beacon_distance(layout) / 128) - (base[2] - base[0]) / 2
    if extra <= 0:
        return [frame.box(base, 0, 1), frame.box(base, bottom, top)]
    west, north, east, south = map_bounds(layout, 0)
    wide = (
        max(min(base[0] - extra, east - 2 * extra - (base[2] - base[0])), west),
        max(min(base[1] - extra, south - 2 * extra - (base[3] - base[1])), north),
        min(max(base[2] + extra, west + 2 * extra + (base[2] - base[0])), east),
        min(max(base[3] + extra, north + 2 * extra + (base[3] - base[1])), south),
    )
    waist = bottom + 256
    return [frame.box(base, 0, 1), frame.box(base, bottom, waist), frame.box(wide, waist, top)]


def _finish_signs(layout: Layout, frame: Frame, end: End) -> Iterator[NewEntity]:
    """FINISH, at the foot of the beacon, on each side that faces a tile."""
    config = layout.config
    left, top, right, bottom = tile_rect(layout, end, 7)
    size = min(int((right - left) / (len("FINISH") * _LETTER_WIDTH)) - 1, 24)
    x, y, half = (left + right) / 2, (top + bottom) / 2, _half_width("FINISH", size)
    sides = (  # whether there is a tile on that side, where the text starts, and the reader's yaw
        (end.row > 0, (x + half, top), 270),
        (end.row < config.size[1] - 1, (x - half, bottom), 90),
        (end.column > 0, (left, y - half), 0),
        (end.column < config.size[0] - 1, (right, y + half), 180),
    )
    for has_tile, start, yaw in sides:
        if has_tile:
            yield _worldtext(
                config, "FINISH", frame.point(*start, config.wall_height + 8), size, yaw
            )


def _glowing(boxes: list[Box], colour: str) -> NewEntity:
    keys = {
        "classname": "func_brush",
        "solidity": "1",  # never solid
        "spawnflags": "2",
        "rendercolor": colour,
        "_minlight": "2",  # vrad's full brightness
        "origin": point_text(boxes[0].middle),
    }
    return NewEntity(
        keys, brushes=tuple(NewBrush(box, PLAIN_WHITE, lightmap=_EVEN_LIGHTMAP) for box in boxes)
    )


def _button_sign(door: Door, frame: Frame, place: int, text: str) -> Iterator[NewEntity]:
    along = button_along(door, place, door.aside)
    right = _rightward(door)
    strokes = (
        _on_wall(door, frame, (along + right * a, along + right * b), 84 + low, 84 + high, 3)
        for a, b, low, high in _LETTER_E
    )
    board = NewBrush(_on_wall(door, frame, (along - 36, along + 36), 81, 124, 1), DARK_GREY)
    if door.layout.config.profile.has_use_key:
        letter = tuple(NewBrush(box, ORANGE) for box in strokes)
    else:
        letter = ()
        yield _text(door, frame, "TOUCH", along, 88, 16)
    yield NewEntity({"classname": "func_detail"}, brushes=(board, *letter))
    yield _text(door, frame, text, along, 108, 12)


def _rightward(door: Door) -> int:
    """The way along the wall that is to the right of a player who faces the door."""
    return -1 if door.end.side in ("north", "east") else 1


def _text(
    door: Door,
    frame: Frame,
    text: str,
    middle: float,
    bottom: float,
    size: int,
    colour: str = _WHITE,
) -> NewEntity:
    start = middle - _rightward(door) * _half_width(text, size)
    origin = frame.point(*door.point(start, OUTER_WALL + 4), bottom)
    return _worldtext(door.layout.config, text, origin, size, door.inward_yaw, colour)


def _half_width(text: str, size: int) -> int:
    return round(len(text) * size * _LETTER_WIDTH / 2)


def _worldtext(
    config: Config, text: str, origin: Point, size: int, yaw: int, colour: str = _WHITE
) -> NewEntity:
    """The text starts at `origin`, and faces a player who looks along `yaw`."""
    keys = {"message": text, "textsize": str(size), "color": colour, "angles": f"0 {yaw} 0"}
    return point_entity("point_worldtext", origin, **keys, **config.profile.worldtext_keys)
