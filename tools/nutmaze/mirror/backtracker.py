"""Depth-first carving; twin of algorithms/backtracker.nut."""

from nutmaze.mirror.grid import Grid
from nutmaze.mirror.rooms import DIRECTION_LISTS, join


def carve_backtracker(maze: Grid) -> None:
    is_new, doors, below = maze.is_room.copy(), maze.doors, maze.random.below
    down = maze.room_steps[1]
    twins = len(is_new) - 2 if maze.recipe.symmetric else 0
    for here in maze.starts:
        stack = [0] * is_new[here]
        while stack:
            is_new[here] = 0
            if twins:
                is_new[twins - here] = 0
            around = is_new[here + 1] + is_new[here + down] * 2 + is_new[here - 1] * 4
            ways = DIRECTION_LISTS[(around + is_new[here - down] * 8) & doors[here]]
            if not ways:
                here = stack.pop()
            elif len(ways) == 1:
                here = join(maze, here, ways[0])
            else:
                stack.append(here)
                here = join(maze, here, ways[below(len(ways))])
