"""The settings that decide a maze. They stand in the script's manifest."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

from nutmaze.literals import table_key

MAX_TILES = 65536

type Tile = tuple[int, int]  # column, row


class Piece(NamedTuple):
    """A template that the script spawns."""

    template: str
    width: int  # units along a row
    depth: int  # units down a column
    entities: int = 1
    pattern: int = 0  # of a block: a bit for each of its 4 by 4 tiles that is a wall, row by row


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """Fractions are in thousandths: the game's floats are too short to agree with Python's."""

    width: int  # tiles
    height: int
    algorithm: str
    tile_size: int  # Hammer units
    wall_thickness: int
    entrance: Tile
    exit: Tile
    longest_run: int  # tiles
    # Each of the others has the default that turns its feature off.
    density_per_mille: int = 0
    loops_per_mille: int = 0
    symmetric: bool = False
    mask: tuple[str, ...] = ()
    route: tuple[int, int] = (0, MAX_TILES)
    item_count: int = 0
    attempts: int = 0  # 0 when every maze is acceptable
    spare_seeds: tuple[int, ...] = ()
    block_area: tuple[int, int] = (0, 0)  # the columns and rows in which a block may start
    items: tuple[Piece, ...] = ()
    floors: tuple[Piece, ...] = ()
    walls: tuple[Piece, ...]
    blocks: tuple[Piece, ...] = ()


def read_recipe(table: Mapping[str, Any]) -> Recipe:
    """The recipe in a script's manifest. A field that an older script lacks takes its default."""

    def frozen(value: Any) -> Any:
        if isinstance(value, dict):
            return Piece(**value)
        return tuple(map(frozen, value)) if isinstance(value, list) else value

    keys = {field.name: table_key(field.name) for field in fields(Recipe)}
    return Recipe(**{name: frozen(table[key]) for name, key in keys.items() if key in table})
