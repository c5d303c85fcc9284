"""The pure-Python twin of `squirrel/maze/`: the same steps in the same order, the same mazes."""

from nutmaze.mirror.blocks import BLOCK, pattern_tiles
from nutmaze.mirror.grid import is_room_line, line_edges
from nutmaze.mirror.maze import Maze, generate, sample_patterns, survey
from nutmaze.mirror.recipe import MAX_TILES, Piece, Recipe, Tile, read_recipe
from nutmaze.mirror.steps import ALGORITHMS, plan_steps, prepare_steps, shape_steps
