"""A maze in a mapper's own map: placing, updating and removing it."""

from nutmaze.inject.inject import draft_injection, inject_maze, maze_to_update
from nutmaze.inject.remove import remove_maze
from nutmaze.inject.save import refuse
