"""One player on one simulated server."""

import math
from contextlib import ExitStack
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from nutmaze.engine import FIRST_TEAM, WORLD_EDGE
from nutmaze.geometry import Box, Point, Transform, between
from nutmaze.sim import Body, Controls, Game, LiveEntity
from nutmaze.viewer.messages import Message, take_messages
from nutmaze.viewer.source import Loaded
from nutmaze.vmf import Map

if TYPE_CHECKING:
    from nutmaze.check import Guide

_FLYING_SPEED = 3  # times the running speed
_EYE_SPEED = 200  # units a second at which the view follows a step or a crouch


class Keys(NamedTuple):
    forward: int = 0  # or -1 for back
    left: int = 0
    jump: bool = False
    crouch: bool = False


def _middle_spawn(map: Map) -> tuple[Point, float, int]:
    """Its origin, yaw and team. In a map with no spawn, the player floats over the origin."""
    spawns = map.player_spawns
    if not spawns:
        return (0, 0, 256), 0, FIRST_TEAM
    near = [each for each in spawns if math.dist(each.origin, spawns[0].origin) < 1024]
    middle = Box.around(each.origin for each in near).middle
    spawn = min(near, key=lambda each: math.dist(each.origin, middle))
    return spawn.origin, spawn.angles[1], map.game.spawn_team(spawn.keys) or FIRST_TEAM


class Session:
    def __init__(self, loaded: Loaded) -> None:
        self.loaded, self.size = loaded, loaded.map.game.player
        self.yaw = self.pitch = 0.0  # as Hammer has them: a positive pitch looks down
        self.is_flying = not loaded.map.player_spawns
        self.body = Body((0, 0, 0))
        self._eyes = self._earlier_eyes = self.body.origin
        self._seen: LiveEntity | None = None
        self._home, self._home_yaw, self._team = _middle_spawn(loaded.map)
        with ExitStack() as stack:
            self.game = stack.enter_context(Game(loaded.map, loaded.scripts, seed=None))
            self.player = self.game.add_player(self._home, team=self._team)
            self._look_as_spawned()
            self.close = stack.pop_all().close

    def take_messages(self) -> list[Message]:
        return list(take_messages(self.game, self.player, self._team))

    def fly_to(self, origin: Point, pitch: float, yaw: float) -> None:
        self.game.move(self.player, origin)
        self._notice_teleport()
        self.is_flying, self.pitch, self.yaw = True, pitch, yaw

    def restart(self) -> None:
        self.game.move(self.player, self._home)
        self.game.restart_round()
        self._look_as_spawned()

    def _look_as_spawned(self) -> None:
        self._notice_teleport()
        self.pitch, self.yaw = 0, self._home_yaw

    def tick(self, keys: Keys) -> None:
        turn = Transform.of((0, 0, 0), (self.pitch * self.is_flying, self.yaw, 0)).turn
        x, y, z = turn((keys.forward, keys.left, 0))
        speed = 1 / (math.hypot(keys.forward, keys.left) or 1)
        if self.is_flying:
            speed, z = speed * _FLYING_SPEED, z + keys.jump - keys.crouch
        run = (x * speed, y * speed, z * speed)
        body = self.game.steer(
            self.player, Controls(run, keys.jump, keys.crouch, self.is_flying), self.yaw
        )
        x, y, z = self._eyes_of(body)
        if body.is_on_ground or body.is_crouched != self.body.is_crouched:
            most = _EYE_SPEED / self.game.engine.tick_rate
            z = min(max(z, self._eyes[2] - most), self._eyes[2] + most)
        self.body, self._earlier_eyes, self._eyes = body, self._eyes, (x, y, z)
        if body.origin[2] < -WORLD_EDGE:
            self.game.respawn(self.player, self._home)
        self._notice_teleport()

    def _notice_teleport(self) -> None:
        """The engine reports the player only when something other than their keys moves them."""
        entity = self.game.scene.entities.get(self.player)
        if entity is not self._seen:
            self.body = self.game.body(self.player)
            self._earlier_eyes = self._eyes = self._eyes_of(self.body)
            self._seen, self.yaw = entity, entity.angles[1] if entity else 0

    def _eyes_of(self, body: Body) -> Point:
        x, y, z = body.origin
        return x, y, z + (self.size.crouched_eyes if body.is_crouched else self.size.eyes)

    def eyes(self, share: float = 1) -> Point:
        """`share` is how far the clock is from the last tick to the next."""
        return between(self._earlier_eyes, self._eyes, share)

    @property
    def aimed_button(self) -> int | None:
        reach = Transform.of(self._eyes, (self.pitch, self.yaw, 0))
        return self.game.scene.button_on(self._eyes, reach.apply((self.size.use_range, 0, 0)))

    def press(self) -> None:
        if (button := self.aimed_button) is not None:
            self.game.press(button, self.player)

    @cached_property
    def guides(self) -> list[Guide]:
        from nutmaze.check import find_guides

        return find_guides(self.game)

    def have_mazes_built(self) -> None:
        """Lets the map start. If no maze stands then, does what a player would to get one."""
        for _ in range(round(self.game.engine.tick_rate / 2)):
            self.tick(Keys())
        self.game.settle()
        if not self.game.spawned():
            for guide in self.guides:
                guide.build(self.player)
        self.tick(Keys())
