"""Finds the tile that meets a door of the mapper's."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from nutmaze.config import Config, End
from nutmaze.geometry import Box
from nutmaze.maze import Frame, find_one
from nutmaze.mirror import is_room_line, line_edges
from nutmaze.vmf import Entity, Map

_NEAR = 256  # units from the maze within which an entity can be its door
_ELBOW_ROOM = 16  # units that a door should be wider than a player


class _Meeting(NamedTuple):
    end: End
    distance: float  # from the door to the maze's side
    width: float  # of the door, as seen from that side; 0 for a point entity
    shared: float  # how much of that width lies in front of the tile


def find_door_tile(host: Map, frame: Frame, config: Config, key: str, name: str) -> End:
    meeting = _meeting(find_one(host, key, name), frame, config)
    if meeting.distance > _NEAR:
        cure = f"it is {meeting.distance:g} units from the maze's edge; name an entity at the door"
        raise config.error(key, name, cure)
    return meeting.end


def named_doors(host: Map, config: Config) -> dict[str, Entity]:
    names = {key: config.given.get(key) for key in ("entrance", "exit")}
    return {
        key: find_one(host, key, name)
        for key, name in names.items()
        if isinstance(name, str) and name != "centre"
    }


def door_warnings(host: Map, frame: Frame, config: Config) -> Iterator[str]:
    player_width = 2 * config.profile.player.radius
    for key, door in named_doors(host, config).items():
        end, _, width, shared = _meeting(door, frame, config)
        if shared < min(width, player_width + _ELBOW_ROOM):
            yield (
                f"only {max(shared, 0):g} of the {width:g} units of {door.name} meet the {key}, "
                f"tile {end}, and a player needs {player_width + 1}; move the door or the maze, "
                "or change tile_size"
            )


def _meeting(door: Entity, frame: Frame, config: Config) -> _Meeting:
    left, top, right, bottom = Box.around(map(frame.local, door.box)).rect
    width, height = config.size
    xs, ys = (line_edges(count, config.tile_size, config.wall_thickness) for count in config.size)
    x, y = (left + right) / 2, (top + bottom) / 2
    beside_x, beside_y = max(xs[0] - x, x - xs[-1], 0), max(ys[0] - y, y - ys[-1], 0)
    distances = {
        "north": math.hypot(y - ys[0], beside_x),
        "south": math.hypot(y - ys[-1], beside_x),
        "west": math.hypot(x - xs[0], beside_y),
        "east": math.hypot(x - xs[-1], beside_y),
    }
    side = min(distances, key=distances.__getitem__)
    edges, count, low, high = (
        (xs, width, left, right) if side in ("north", "south") else (ys, height, top, bottom)
    )

    def shared(line: int) -> float:
        return min(high, edges[line + 1]) - max(low, edges[line])

    lines = [line for line in range(count) if is_room_line(line, count) or not config.is_thin]
    line = max(lines, key=lambda line: (shared(line), is_room_line(line, count)))
    tile = {
        "north": (line, 0),
        "south": (line, height - 1),
        "west": (0, line),
        "east": (width - 1, line),
    }
    return _Meeting(
        End(*tile[side], side), distances[side], high - low, shared(line) if high > low else 0
    )
