"""What shows a newcomer what to do: signs at the buttons, an arch at the start, a beacon at the
goal.
"""

from collections.abc import Iterator

from nutmaze.config import End
from nutmaze.emit.buttons import button_along
from nutmaze.emit.floor_plan import sky_height
from nutmaze.emit.site import point_entity
from nutmaze.engine import DARK_GREY, ORANGE, PLAIN_GREY
from nutmaze.geometry import Box, point_text
from nutmaze.maze import OUTER_WALL, Door, Frame, Layout, end_doors, start_doors, tile_rect
from nutmaze.vmf import NewBrush, NewEntity

END_COLOURS = {"entrance": "64 255 96", "exit": "255 64 48"}
_LETTER_WIDTH = 0.6  # of the text's size, about
# The key to press, for those who read no English: left, right, bottom and top of each stroke.
_LETTER_E = ((-7, -3, 0, 20), (-3, 7, 0, 4), (-3, 5, 8, 12), (-3, 7, 16, 20))


def signposts(layout: Layout, frame: Frame) -> Iterator[NewEntity]:
    config, doors = layout.config, end_doors(layout)
    starts = ["entrance", "exit"] if config.is_symmetric else ["entrance"]
    for key in ("entrance", "exit"):
        boxes = list(_arch(doors[key], frame)) if key in starts else []
        if key == "exit" or config.is_symmetric:
            boxes += _beacon(layout, frame, getattr(config, key))
        yield _glowing(boxes, END_COLOURS[key])
    for door in start_doors(layout).values():
        yield _text(door, frame, "START", 0, config.wall_height + 6, 20)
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
    """A mat on the goal's tile, and a column over it that is thicker in a larger maze."""
    left, top, right, bottom = tile_rect(layout, end)
    x, y = (left + right) / 2, (top + bottom) / 2
    radius = min(max(max(layout.units) // 96, 32), layout.config.tile_size // 2 - 1)
    column = (x - radius, y - radius, x + radius, y + radius)
    return [
        frame.box(tile_rect(layout, end, 8), 0, 1),
        frame.box(column, layout.config.wall_height + 40, sky_height(layout) - 8),
    ]


def _glowing(boxes: list[Box], colour: str) -> NewEntity:
    keys = {
        "classname": "func_brush",
        "solidity": "1",  # never solid
        "spawnflags": "2",
        "rendercolor": colour,
        "_minlight": "1",
        "origin": point_text(boxes[0].middle),
    }
    return NewEntity(keys, brushes=tuple(NewBrush(box, PLAIN_GREY) for box in boxes))


def _button_sign(door: Door, frame: Frame, place: int, text: str) -> Iterator[NewEntity]:
    along = button_along(door, place, door.aside)
    right = _rightward(door)
    strokes = (
        _on_wall(door, frame, (along + right * a, along + right * b), 84 + low, 84 + high, 3)
        for a, b, low, high in _LETTER_E
    )
    board = NewBrush(_on_wall(door, frame, (along - 36, along + 36), 81, 124, 1), DARK_GREY)
    brushes = (board, *(NewBrush(box, ORANGE) for box in strokes))
    yield NewEntity({"classname": "func_detail"}, brushes=brushes)
    yield _text(door, frame, text, along, 108, 12)


def _rightward(door: Door) -> int:
    """The way along the wall that is to the right of a player who faces the door."""
    return -1 if door.end.side in ("north", "east") else 1


def _text(
    door: Door, frame: Frame, text: str, middle: float, bottom: float, size: int
) -> NewEntity:
    """The text starts at the entity, and is read by one who looks the way that the entity does."""
    start = middle - _rightward(door) * round(len(text) * size * _LETTER_WIDTH / 2)
    return point_entity(
        "point_worldtext",
        frame.point(*door.point(start, OUTER_WALL + 4), bottom),
        message=text,
        textsize=str(size),
        color="255 255 255",
        angles=f"0 {door.inward_yaw} 0",
    )
