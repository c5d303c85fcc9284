"""The materials of a maze, and how their textures are laid so that neighbouring pieces line up."""

from typing import NamedTuple

from nutmaze.config import Config
from nutmaze.engine import DARK_GREY
from nutmaze.games import Theme
from nutmaze.geometry import Box, Point
from nutmaze.vmf import NewBrush


class Look(NamedTuple):
    theme: Theme | None
    wall: str
    top: str
    outer_wall: str
    gate: str
    ground: str | None  # None leaves the map's own floor
    scale: float  # of the walls' textures

    def wall_brush(self, box: Box, corner: Point, material: str | None = None) -> NewBrush:
        """The texture starts at `corner`, which must be a corner of a tile."""
        material = material or self.wall
        return NewBrush(
            box, material, self.scale, self.top if material == self.wall else None, corner
        )


def arena_theme(config: Config) -> Theme:
    return config.profile.themes[config.theme or "town"]


def look_of(config: Config, is_complete: bool) -> Look:
    """A maze in a mapper's map has no theme unless one is named."""
    theme = arena_theme(config) if config.theme or is_complete else None
    has_material = "wall_material" in config.places
    is_themed = theme is not None and not has_material
    wall = theme.wall if theme and is_themed else config.wall_material
    # The pitch is the distance from one room to the next. A texture that repeats a whole number of
    # times in it lines up across pieces. A theme's textures count as 1024 pixels, others as 512.
    pitch = config.tile_size + config.wall_thickness if config.is_thin else config.tile_size
    return Look(
        theme=theme,
        wall=wall,
        top=theme.top if theme and is_themed else wall,
        outer_wall=wall if theme or has_material else DARK_GREY,
        gate=theme.trim if theme else wall,
        ground=config.ground_material or (theme.ground if theme else None),
        scale=pitch / max(round(pitch / 128), 1) / (1024 if is_themed else 512),
    )
