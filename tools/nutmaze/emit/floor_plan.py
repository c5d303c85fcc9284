"""The floor plan of the complete map: a lobby at each start, and a nook at the exit."""

import math

from nutmaze.engine import WORLD_EDGE
from nutmaze.geometry import Rect
from nutmaze.maze import OUTER_WALL, Door, Layout, end_doors, footprint, spot_pitch, start_doors

LOBBY_DEPTH = 768
CROWD_DEPTH = 448  # from the maze to the middle of the spawns, which is the waiting area too


def lobby_span(door: Door) -> tuple[float, float]:
    """The lobby's extent along the wall, from the door's middle.

    If both doors are in the same wall, it lies to one side, clear of the other door.
    """
    config = door.layout.config
    half = config.tile_size / 2
    reach = max(352, half + 224)
    if config.entrance.side != config.exit.side:
        return -reach, reach
    return -door.aside * half, door.aside * (2 * reach - half)


def lobby_rect(door: Door) -> Rect:
    return door.rect(lobby_span(door), (OUTER_WALL, OUTER_WALL + LOBBY_DEPTH))


def pad_rects(layout: Layout) -> list[Rect]:
    """The floor through and just outside each door."""
    return [door.way(0, OUTER_WALL + 112) for door in end_doors(layout).values()]


def open_rects(layout: Layout) -> list[Rect]:
    return [footprint(layout), *map(lobby_rect, start_doors(layout).values()), *pad_rects(layout)]


def map_bounds(layout: Layout, margin: float = OUTER_WALL) -> Rect:
    lefts, tops, rights, bottoms = zip(*open_rects(layout), strict=True)
    return min(lefts) - margin, min(tops) - margin, max(rights) + margin, max(bottoms) + margin


def beacon_distance(layout: Layout) -> float:
    """The furthest that a spawn can be from the goal."""
    return math.hypot(*(side + LOBBY_DEPTH for side in layout.units))


def sky_height(layout: Layout) -> int:
    """The sky is high enough for every spawn to see the beacon over the outer wall."""
    config = layout.config
    eyes = config.profile.player.eyes
    to_wall = CROWD_DEPTH - 3.5 * spot_pitch(config) - OUTER_WALL
    just_seen = eyes + (config.wall_height - eyes) * beacon_distance(layout) / to_wall
    height = max(1.2 * just_seen, config.wall_height + 512)
    return min(math.ceil(height / 64) * 64, WORLD_EDGE - 64)
