"""Works out where a maze goes in a mapper's map."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from nutmaze.config import Config, can_be_symmetric, setting_error, typed
from nutmaze.emit import button_box, button_rect
from nutmaze.engine import WORLD_EDGE
from nutmaze.errors import ConfigError, MapError
from nutmaze.geometry import Box, Rect
from nutmaze.maze import (
    OUTER_WALL,
    Door,
    Frame,
    Layout,
    Place,
    find_one,
    find_point,
    footprint,
    frame_of,
    mazes_in,
    room_of,
)
from nutmaze.mirror import line_edges
from nutmaze.vmf import Brush, Entity, Map

TALLEST_CLIP = 512


class PositionRequest(NamedTuple):
    """What the options say of where the maze goes."""

    at: Place | None = None
    fit: str | None = None
    yaw: float | str | None = None
    button_at: Place | None = None
    has_size: bool = False  # --size was given, so a fitted maze stops filling its room


class Position(NamedTuple):
    frame: Frame
    room: tuple[float, float] | None  # the size of the room that the maze fills, if it fills one
    outline: Entity | None  # the entity that --fit names


def find_position(
    host: Map, name: str, marker: Entity | None, request: PositionRequest, tile_size: int
) -> Position:
    """The maze keeps its present place, turn and room, unless the request changes them."""
    at, fit, yaw, _, has_size = request
    mazes = mazes_in(host)
    if fit is not None and (at is not None or has_size):
        raise ConfigError("--fit sets the position and the size; leave out --at and --size")
    if fit is None and at is None and marker is None:
        cure = "say where with --at X,Y,Z or --fit NAME"
        if mazes and name not in mazes:
            cure += f", or update {' or '.join(mazes)} by giving its --name"
        raise MapError(f"{host.path}: there is no maze named {name} yet; {cure}")
    outline = find_outline(host, fit) if fit is not None else None
    frame = frame_of(marker) if marker else Frame()
    if at is not None:
        frame = frame._replace(origin=find_point(host, "--at", at))
    if yaw is not None:
        frame = frame._replace(turns=read_turns(yaw))
    box = outline.box if outline else None
    if marker and outline is None and at is None and not has_size:
        box = room_of(marker)
    if box is None:
        return Position(frame, None, None)
    return Position(*fit_frame(box, frame.turns, tile_size), outline)


def find_outline(host: Map, name: str) -> Entity:
    outline = find_one(host, "--fit", name)
    if not outline.brushes:
        raise setting_error("", "--fit", name, "it has no brush; draw one that fills the room")
    return outline


def read_turns(yaw: float | str) -> int:
    match = re.fullmatch(r"([+-]?\d{1,4})(\.0*)?", typed(yaw))
    if not match or int(match[1]) % 90:
        raise setting_error("", "--yaw", yaw, "walls turn by quarters only; use 0, 90, 180 or 270")
    return int(match[1]) // 90 % 4


def fit_frame(box: Box, turns: int, tile_size: int) -> tuple[Frame, tuple[float, float]]:
    """The frame of a maze that starts in the box's top left corner, and the box's size in it."""
    (west, south, floor), (east, north, _) = box
    corner = ((west, north), (west, south), (east, south), (east, north))[turns]
    origin = Frame((*corner, floor), turns).point(tile_size / 2, tile_size / 2)
    room = (east - west, north - south)
    return Frame(origin, turns), (room[turns % 2], room[1 - turns % 2])


def fit_size(room: tuple[float, float], values: Mapping[str, Any]) -> tuple[int, int]:
    """The most tiles that a room holds, at a size that the settings allow."""
    tile = values.get("tile_size", Config.tile_size)
    thickness = min(values.get("wall_thickness", tile), tile)
    if thickness < tile:
        width, height = (2 * int((side + thickness) // (tile + thickness)) - 1 for side in room)
    else:
        width, height = (int((side + 0.01) // tile) for side in room)
    if min(width, height) < 3:
        least = line_edges(3, tile, thickness)[-1] + tile // 2
        cure = f"a maze needs {least} units each way; draw it larger, or use a smaller tile_size"
        raise setting_error("", "--fit", f"{room[0]:g} by {room[1]:g} units", cure)
    sizes = [(width - x, height - y) for x in range(4) for y in range(4)]
    if values.get("symmetry") == "rotate":
        sizes = [size for size in sizes if can_be_symmetric(*size)] or sizes
    return max(sizes, key=lambda size: size[0] * size[1])


def surroundings(layout: Layout, frame: Frame) -> Box:
    """The region whose brushes can affect the place of the maze, its buttons or its clip."""
    return frame.box(
        footprint(layout, 400),
        -layout.config.profile.player.step,
        layout.config.wall_height + TALLEST_CLIP,
    )


def clip_height(layout: Layout, frame: Frame, brushes: list[Brush]) -> float:
    """The clip reaches up to the ceiling, so nobody stands on it and no upper floor is blocked."""
    height = layout.config.wall_height
    above = frame.box(footprint(layout), height, height + TALLEST_CLIP)
    ceilings = [brush.box.mins[2] for brush in brushes if brush.overlaps(above)]
    return max(min([*ceilings, above.maxs[2]]) - above.mins[2], 8)


def place_button(door: Door, place: int, frame: Frame, brushes: list[Brush]) -> Box:
    """The button goes beside the door if nothing is in the way, or else inside the end tile."""

    def is_clear(rect: Rect) -> bool:
        box = button_box(frame, rect)
        return not any(brush.overlaps(box) for brush in brushes)

    for out, rect in _beside(door, place):
        ahead = door.rect((-1, 1), (-1, out + 8))
        last = door.rect((-1, 1), (out, out + 8))
        corners = list(zip(rect, last, strict=True))
        sideways = (min(corners[0]), min(corners[1]), max(corners[2]), max(corners[3]))
        if is_clear(ahead) and is_clear(sideways):
            return button_box(frame, rect)
    # The end tile is always open. Its corner is clear of the spots that players are put on.
    side = door.aside * (1 - 2 * place)
    half = door.layout.config.tile_size / 2
    return button_box(frame, door.rect((side * half, side * (half - 8)), (-8, 0)))


def _beside(door: Door, place: int) -> Iterator[tuple[int, Rect]]:
    for out in (OUTER_WALL, 32, 64, 128):
        for aside in (door.aside, -door.aside):
            yield out, button_rect(door, place, aside, out)


def refuse_past_world_edge(host: Map, layout: Layout, frame: Frame) -> None:
    """Such a map cannot be compiled, so --force does not help."""
    extent = frame.box(
        footprint(layout, OUTER_WALL + 8), 0, layout.config.wall_height + TALLEST_CLIP
    )
    if max(abs(value) for corner in extent for value in corner) >= WORLD_EDGE:
        shown = frame.box(footprint(layout), 0, layout.config.wall_height)
        raise MapError(
            f"{host.path}: the maze would reach from {shown}, and with its outer wall and clip it "
            f"must stay within {WORLD_EDGE} units of 0; move it with --at, or use a smaller size"
        )
