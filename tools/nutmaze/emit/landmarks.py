"""What tells one part of the complete map's maze from another, at no cost in edicts.

None of it depends on the maze that stands, so it gives no hint of the route.
"""

from collections.abc import Iterator
from itertools import pairwise

from nutmaze.config import Config
from nutmaze.emit.look import arena_theme
from nutmaze.games import GRID_MATERIALS
from nutmaze.geometry import Rect
from nutmaze.maze import Layout

# A tint can only darken a texture, so each stays near white.
WALL_TINTS = (
    "255 255 255",
    "255 230 212",
    "222 234 255",
    "232 248 226",
    "222 218 214",
    "255 246 208",
)
# Which of three materials each ninth of the floor has. It is the same after half a turn.
_FLOOR_PLAN = ((0, 1, 0), (2, 0, 2), (0, 1, 0))


def floor_districts(layout: Layout) -> Iterator[tuple[Rect, str]]:
    """The maze's floor in nine parts, each with its material."""
    materials = _floor_materials(layout.config)
    for (top, bottom), row in zip(_thirds(layout.row_edges), _FLOOR_PLAN, strict=True):
        for (left, right), pick in zip(_thirds(layout.column_edges), row, strict=True):
            yield (left, top, right, bottom), materials[pick]


def _floor_materials(config: Config) -> list[str]:
    """The theme's ground, then those of the other themes. The plain theme keeps to its own."""
    theme = arena_theme(config)
    if config.ground_material:
        return [config.ground_material] * 3
    if theme.ground in GRID_MATERIALS:
        return [theme.ground, theme.trim, theme.wall]
    grounds = (other.ground for other in config.profile.themes.values())
    return list(dict.fromkeys([theme.ground, *grounds]))


def _thirds(edges: tuple[int, ...]) -> Iterator[tuple[int, int]]:
    """Three spans of whole tiles."""
    third = round((len(edges) - 1) / 3)
    return pairwise((edges[0], edges[third], edges[-1 - third], edges[-1]))
