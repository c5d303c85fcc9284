"""Plans players' steps here, has the engine follow them, and keeps the scene up to date."""

import math
from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any

from nutmaze.errors import SimulatorError
from nutmaze.geometry import TOUCH, Point
from nutmaze.sim.movement import Body, Controls, Movement
from nutmaze.sim.scene import Scene
from nutmaze.sim.trace import LiveEntity
from nutmaze.vmf import Entity, Map

type Changes = dict[int, LiveEntity | None]  # by id; None for an entity that has gone

_LONGEST_PLAN = 512  # ticks


class Walking:
    def __init__(
        self,
        map: Map,
        sources: list[Entity],
        tick_rate: float,
        ask: Callable[..., tuple[Any, Changes]],
    ) -> None:
        """`ask` sends the engine a command, and gives its reply and the entities that it showed."""
        self.is_current = False  # any other command may change the scene
        self._map, self._ask, self._scene = map, ask, Scene(map, sources)
        self._movement = Movement(self._scene, map.game.player, tick_rate)
        self._bodies: dict[int, Body] = {}  # of players who were last moved by walking

    @property
    def scene(self) -> Scene:
        if not self.is_current:
            self._update("ShowChanges")
        return self._scene

    def body(self, player: int) -> Body:
        entity = self.scene.entities.get(player)
        if entity is None or entity.classname != "player":
            raise SimulatorError(f"{self._map.path}: there is no player with the id {player}")
        return self._bodies.get(player) or Body(entity.origin, entity.velocity[2])

    def steer(self, player: int, controls: Controls, yaw: float | None) -> Body:
        self._follow(player, [self._movement.step(self.body(player), controls)], yaw)
        return self.body(player)

    def walk(self, player: int, places: Sequence[Point], ticks_left: int) -> bool:
        """The engine stops following a plan when a solid changes, so plans start short."""
        ticks = 16
        while ticks_left > 0:
            ticks = min(ticks, ticks_left)
            plan = list(islice(self._movement.route(self.body(player), places), ticks + 1))
            if not plan:
                break
            taken = self._follow(player, [body for body, _ in plan[:ticks]], None)
            if player not in self._bodies:
                return False
            _, reached = plan[taken - 1]
            places = places[reached:]
            if taken == len(plan):
                break
            ticks, ticks_left = min(2 * taken, _LONGEST_PLAN), ticks_left - taken
        self._ask("Halt", player)
        return not places

    def _follow(self, player: int, steps: list[Body], yaw: float | None) -> int:
        """Returns how many steps were taken. A player who was teleported is left with no body."""
        size = self._map.game.player
        height = size.crouched_height if steps[0].is_crouched else size.height
        taken, changes = self._update("Follow", player, [s.origin for s in steps], height, yaw)
        last, now = steps[taken - 1], changes.get(player)
        if player not in changes:
            self._bodies[player] = last
        elif now and math.dist(now.origin, last.origin) < TOUCH:  # only pushed, or turned
            self._bodies[player] = Body(now.origin, now.velocity[2])
        return int(taken)

    def _update(self, command: str, *arguments: object) -> tuple[Any, Changes]:
        reply, changes = self._ask(command, *arguments)
        for id, entity in changes.items():
            self._scene.update(id, entity)
            self._bodies.pop(id, None)
        self.is_current = True
        return reply, changes
