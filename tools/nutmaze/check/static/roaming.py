"""Where players can get to among boxes, if they are as small as a crouch and can fly.

Flight stands in for stairs, ladders, jumps, swimming, pushes and towers of players. A place is a
box that a player's origin, between the feet, may be anywhere in.
"""

from collections.abc import Iterable, Mapping

from nutmaze.check.static.space import Cell, Flood, Space
from nutmaze.games import Player
from nutmaze.geometry import Box, add, subtract

_MOST_CUTS = 100_000  # a few seconds' search


def touching_places(box: Box, player: Player, *, is_crouched: bool = False) -> Box:
    """Where a player overlaps a box."""
    (x0, y0, z0), (x1, y1, z1), radius = *box, player.radius
    # A gap of exactly a crouched player's height is left open.
    height = player.crouched_height - 0.1 if is_crouched else player.height
    return Box((x0 - radius, y0 - radius, z0 - height), (x1 + radius, y1 + radius, z1))


def using_places(button: Box, screens: Iterable[Box], player: Player) -> list[Box]:
    """Where a button is in range, and no screen shuts it off.

    This ignores line of sight, so it may include places round a corner.
    """
    # The game also sweeps a box of a player's width, and measures down from the feet, not the eyes.
    reach = player.use_range + player.radius
    near = Box(
        subtract(button.mins, (reach, reach, reach)),
        add(button.maxs, (reach, reach, reach + player.height)),
    )
    space = Space(screens, within=near, most_cuts=_MOST_CUTS)
    seen = Flood(space, space.touching(button)).finish().came_from
    return [cell.box.moved((0, 0, -player.crouched_eyes)) for cell in seen]


class Roaming:
    """Its searches raise TooIntricate when they give up."""

    def __init__(self, obstacles: Iterable[Box], player: Player) -> None:
        self._space = Space(
            (touching_places(box, player, is_crouched=True) for box in obstacles),
            most_cuts=_MOST_CUTS,
        )

    def _cells(self, places: Iterable[Box]) -> list[Cell]:
        touching = ((place, cell) for place in places for cell in self._space.touching(place))
        return list({cell: None for place, cell in touching if cell.box.overlaps(place)})

    def has_room(self, place: Box) -> bool:
        return bool(self._cells([place]))

    def joined[Key](self, starts: Mapping[Key, Box], goals: list[Box]) -> set[Key]:
        """The starts with a way to any goal.

        Both ends are flooded in turn, so that a shut-in end is found out without flooding the map.
        """
        if not starts or not goals:
            return set()
        from_goal = Flood(self._space, self._cells(goals), next(iter(starts.values())).middle)
        with_way = set(from_goal.came_from)
        without: set[Cell] = set()
        found = set()
        for key, place in starts.items():
            cells = self._cells([place])
            flood = Flood(self._space, (c for c in cells if c not in without), goals[0].middle)
            has_met = not with_way.isdisjoint(cells)
            while not (has_met or flood.is_done or from_goal.is_done):
                new = from_goal.step()
                with_way.update(new)
                has_met = any(cell in flood.came_from for cell in new)
                has_met = has_met or not with_way.isdisjoint(flood.step())
            (with_way if has_met else without).update(flood.came_from)
            if has_met:
                found.add(key)
        return found
