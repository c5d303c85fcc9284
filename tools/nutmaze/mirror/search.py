"""Distances and routes; twin of search.nut and route.nut."""

from nutmaze.mirror.grid import Grid


def search(maze: Grid, start: int) -> None:
    is_wall, steps = maze.is_wall, maze.tile_steps
    distance: list[int | None] = [None] * len(is_wall)
    distance[start] = 0
    reached = [start]
    for tile in reached:
        further = (distance[tile] or 0) + 1
        for step in steps:
            near = tile + step
            if is_wall[near] is False and distance[near] is None:
                distance[near] = further
                reached.append(near)
    maze.distance, maze.reached = distance, reached


def find_route(maze: Grid, start: int, goal: int) -> list[int]:
    """A shortest route, from `goal` back to `start`."""
    search(maze, start)
    distance = maze.distance
    route = [goal]
    for left in reversed(range(distance[goal] or 0)):
        for step in maze.tile_steps:
            if distance[route[-1] + step] == left:
                route.append(route[-1] + step)
                break
    return route
