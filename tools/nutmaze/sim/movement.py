"""How a player moves in one tick: running, sliding along walls, stepping, jumping and falling.

A player reaches full speed at once, and passes through other players.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nutmaze.engine import WORLD_EDGE
from nutmaze.games import Player
from nutmaze.geometry import Box, Point, add, between, dot
from nutmaze.sim.scene import Scene
from nutmaze.sim.solids import INSIDE, Solid, first_hit

_STEEPEST_FLOOR = 0.7  # the upward part of its normal
_CROUCHED_SPEED = 1 / 3  # of the running speed
_FASTEST_FALL = 3500  # units a second


class Controls(NamedTuple):
    run: Point = (0, 0, 0)  # a direction, of length 1 for full speed; only flying uses its z
    jump: bool = False
    crouch: bool = False
    fly: bool = False  # as noclip does


class Body(NamedTuple):
    origin: Point
    rise: float = 0  # upward speed
    is_on_ground: bool = False
    is_crouched: bool = False


class Movement:
    def __init__(self, scene: Scene, player: Player, tick_rate: float) -> None:
        self._scene, self._player, self._interval = scene, player, 1 / tick_rate
        standing = player.hull
        crouched = Box(standing.mins, (*standing.maxs[:2], player.crouched_height))
        self._hulls = {False: standing, True: crouched}

    def step(self, body: Body, controls: Controls) -> Body:
        player, interval = self._player, self._interval
        (x, y, z), stride = controls.run, player.speed * interval
        if controls.fly:
            return Body(add(body.origin, (x * stride, y * stride, z * stride)))
        if controls.crouch != body.is_crouched:
            body = self._change_posture(body)
        origin, rise, is_on_ground, is_crouched = body
        solids = self._scene.near(origin, self._hulls[is_crouched])
        if not is_on_ground and rise <= 0:
            origin, is_on_ground = self._find_footing(solids, origin)
        if is_on_ground and is_crouched:
            stride *= _CROUCHED_SPEED
        if is_on_ground and not controls.jump:
            origin, is_on_ground = self._run(solids, origin, (x * stride, y * stride, 0))
            return Body(origin, 0, is_on_ground, is_crouched)
        rise = player.jump_speed if is_on_ground else rise
        slowed = max(rise - player.gravity * interval, -_FASTEST_FALL)
        climb = (rise + slowed) / 2 * interval
        end = _slide(solids, origin, (x * stride, y * stride, climb))
        is_stopped = abs(end[2] - origin[2]) < abs(climb) / 2
        return Body(end, 0 if is_stopped else slowed, False, is_crouched)

    def route(self, body: Body, places: Sequence[Point]) -> Iterator[tuple[Body, int]]:
        """Each tick of a run through the places, with how many it has reached.

        It ends on the ground: at the last place, or where something was in the way.
        """
        stride, reached, is_blocked = self._player.speed * self._interval, 0, False
        while body.origin[2] > -WORLD_EDGE:
            (x, y, _), before = body.origin, body
            east = north = 0.0
            if reached < len(places) and not is_blocked:
                east, north = places[reached][0] - x, places[reached][1] - y
            length = max(math.hypot(east, north), stride)
            body = self.step(body, Controls((east / length, north / length, 0)))
            wanted = (x + east * stride / length, y + north * stride / length)
            is_blocked = is_blocked or math.dist(wanted, body.origin[:2]) > 0.1
            is_at_rest = body.is_on_ground or body == before
            if reached < len(places) and not is_blocked and length == stride:
                if abs(places[reached][2] - body.origin[2]) < self._player.height:
                    reached += 1
                else:
                    is_blocked = is_at_rest
            yield body, reached
            if is_at_rest and (is_blocked or reached == len(places)):
                return

    def _change_posture(self, body: Body) -> Body:
        """Crouching in the air pulls the feet up, which is how the highest ledge is reached."""
        player = self._player
        lift = 0 if body.is_on_ground else player.jump - player.jump_speed**2 / player.gravity / 2
        origin = add(body.origin, (0, 0, -lift if body.is_crouched else lift))
        solids = self._scene.near(origin, self._hulls[not body.is_crouched])
        if first_hit(solids, origin, origin):
            return body
        return body._replace(origin=origin, is_crouched=not body.is_crouched)

    def _find_footing(self, solids: list[Solid], origin: Point) -> tuple[Point, bool]:
        """A player who was put less than a step deep into a floor stands on top of it."""
        below = add(origin, (0, 0, -2))
        hit = first_hit(solids, origin, below)
        start = origin
        if hit and hit.normal == INSIDE:
            start = add(origin, (0, 0, self._player.step))
            hit = first_hit(solids, start, below)
        if hit and hit.normal[2] >= _STEEPEST_FLOOR:
            return between(start, below, hit.share), True
        return origin, False

    def _run(self, solids: list[Solid], origin: Point, move: Point) -> tuple[Point, bool]:
        """Like the engine, this tries the move level and a step higher, and takes the longer."""
        step, end = self._player.step, add(origin, move)
        if first_hit(solids, origin, end):
            end = _slide(solids, origin, move)
            raised = _slide(solids, _slide(solids, origin, (0, 0, step)), move)
            is_longer = math.dist(raised[:2], origin[:2]) > math.dist(end[:2], origin[:2])
            if is_longer and (floor := _floor_under(solids, raised, raised[2] - origin[2] + 1)):
                return floor, True
        floor = _floor_under(solids, end, step)
        return floor or end, floor is not None


def _floor_under(solids: list[Solid], origin: Point, depth: float) -> Point | None:
    below = (origin[0], origin[1], origin[2] - depth)
    hit = first_hit(solids, origin, below)
    return between(origin, below, hit.share) if hit and hit.normal[2] >= _STEEPEST_FLOOR else None


def _slide(solids: list[Solid], origin: Point, move: Point) -> Point:
    """Where a move ends. What is left of it at a face goes on along that face."""
    for _ in range(4):
        end = add(origin, move)
        hit = first_hit(solids, origin, end)
        if hit is None:
            return end
        if hit.normal == INSIDE:
            break
        origin, (x, y, z) = between(origin, end, hit.share), hit.normal
        into, left = dot(move, hit.normal), 1 - hit.share
        along = add(move, (-x * into, -y * into, -z * into))
        if 0 < z < _STEEPEST_FLOOR and along[2] > max(move[2], 0):  # too steep to run up
            into = (move[0] * x + move[1] * y) / (x * x + y * y)
            along = (move[0] - x * into, move[1] - y * into, move[2])
        move = (along[0] * left, along[1] * left, along[2] * left)
    return origin
