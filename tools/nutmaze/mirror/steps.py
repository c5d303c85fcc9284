"""The table of algorithms and steps, and which of them a recipe needs.

The script is given the same lists of steps, so the two cannot drift apart.
"""

from collections.abc import Callable
from typing import NamedTuple

from nutmaze.mirror.backtracker import carve_backtracker
from nutmaze.mirror.blocks import merge_blocks
from nutmaze.mirror.deadends import find_item_tiles, open_loops, place_items
from nutmaze.mirror.division import carve_division
from nutmaze.mirror.ends import open_ends
from nutmaze.mirror.grid import Grid, is_room_line, prepare_grid
from nutmaze.mirror.mask import apply_mask
from nutmaze.mirror.merge import lay_floors, merge_walls, prepare_pieces
from nutmaze.mirror.recipe import Recipe
from nutmaze.mirror.retry import is_acceptable, measure
from nutmaze.mirror.rng import Random
from nutmaze.mirror.rooms import prepare_rooms
from nutmaze.mirror.scatter import carve_scatter, prepare_scatter
from nutmaze.mirror.symmetry import symmetrise
from nutmaze.mirror.wilson import carve_wilson


class Step(NamedTuple):
    run: Callable[[Grid], None]
    squirrel: str  # the name of its twin
    part: str  # the file of squirrel/maze/ that holds the twin


class Algorithm(NamedTuple):
    prepare: Step
    carve: Step
    settings: tuple[str, ...]  # which of the settings that depend on the algorithm it supports

    @property
    def has_rooms(self) -> bool:
        return self.prepare == _PREPARE_ROOMS


def shape(maze: Grid) -> None:
    maze.is_wall = maze.blank.copy()
    for step in shape_steps(maze.recipe):
        step.run(maze)


def shape_until_acceptable(maze: Grid) -> None:
    recipe = maze.recipe
    for attempt in range(recipe.attempts + 1):
        if attempt == recipe.attempts:
            maze.random = Random(recipe.spare_seeds[maze.random.below(len(recipe.spare_seeds))])
        shape(maze)
        if is_acceptable(maze):
            break


_PREPARE_GRID = Step(prepare_grid, "PrepareGrid", "grid")
_PREPARE_ROOMS = Step(prepare_rooms, "PrepareRooms", "rooms")
_APPLY_MASK = Step(apply_mask, "ApplyMask", "mask")
_PREPARE_PIECES = Step(prepare_pieces, "PreparePieces", "merge")
_OPEN_ENDS = Step(open_ends, "OpenEnds", "ends")
_SYMMETRISE = Step(symmetrise, "Symmetrise", "symmetry")
_OPEN_LOOPS = Step(open_loops, "OpenLoops", "loops")
_MEASURE = Step(measure, "Measure", "retry")
_FIND_ITEM_TILES = Step(find_item_tiles, "FindItemTiles", "items")
_SHAPE = Step(shape, "Shape", "grid")
_SHAPE_UNTIL_ACCEPTABLE = Step(shape_until_acceptable, "ShapeUntilAcceptable", "retry")
_MERGE_BLOCKS = Step(merge_blocks, "MergeBlocks", "blocks")
_MERGE_WALLS = Step(merge_walls, "MergeWalls", "merge")
_LAY_FLOORS = Step(lay_floors, "LayFloors", "floors")
_PLACE_ITEMS = Step(place_items, "PlaceItems", "items")

_ON_ROOMS = ("loops", "route", "item_count", "wall_thickness")
ALGORITHMS = {
    "backtracker": Algorithm(
        _PREPARE_ROOMS,
        Step(carve_backtracker, "CarveBacktracker", "algorithms/backtracker"),
        (*_ON_ROOMS, "symmetry", "mask"),
    ),
    "wilson": Algorithm(
        _PREPARE_ROOMS,
        Step(carve_wilson, "CarveWilson", "algorithms/wilson"),
        _ON_ROOMS,
    ),
    "division": Algorithm(
        _PREPARE_ROOMS,
        Step(carve_division, "CarveDivision", "algorithms/division"),
        _ON_ROOMS,
    ),
    "scatter": Algorithm(
        Step(prepare_scatter, "PrepareScatter", "algorithms/scatter"),
        Step(carve_scatter, "CarveScatter", "algorithms/scatter"),
        ("density",),
    ),
}


def prepare_steps(recipe: Recipe) -> list[Step]:
    """What every maze of a recipe shares."""
    steps = [_PREPARE_GRID, ALGORITHMS[recipe.algorithm].prepare]
    if recipe.mask:
        steps.append(_APPLY_MASK)
    return [*steps, _PREPARE_PIECES]


def shape_steps(recipe: Recipe) -> list[Step]:
    """One attempt at a maze's tiles."""
    algorithm = ALGORITHMS[recipe.algorithm]
    steps = [algorithm.carve]
    are_ends_rooms = all(
        is_room_line(column, recipe.width) and is_room_line(row, recipe.height)
        for column, row in (recipe.entrance, recipe.exit)
    )
    if algorithm.has_rooms and not recipe.mask and not are_ends_rooms:
        steps.append(_OPEN_ENDS)
    if recipe.symmetric:
        steps.append(_SYMMETRISE)
    if recipe.loops_per_mille:
        steps.append(_OPEN_LOOPS)
    if recipe.loops_per_mille and recipe.symmetric:
        steps.append(_SYMMETRISE)
    if recipe.attempts:
        steps.append(_MEASURE)
    if recipe.item_count:
        steps.append(_FIND_ITEM_TILES)
    return steps


def plan_steps(recipe: Recipe) -> list[Step]:
    """From a seed to the list of pieces."""
    steps = [_SHAPE_UNTIL_ACCEPTABLE if recipe.attempts else _SHAPE]
    if recipe.blocks:
        steps.append(_MERGE_BLOCKS)
    steps.append(_MERGE_WALLS)
    if recipe.floors:
        steps.append(_LAY_FLOORS)
    if recipe.item_count:
        steps.append(_PLACE_ITEMS)
    return steps
