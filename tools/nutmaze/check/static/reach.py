"""The rule that players can get from their spawns to what builds a maze, and to its entrance.

It searches twice. If there is no way even when only the sure obstacles count, that is a finding.
If there is a way even when doors, slanted brushes and the like count too, the map passes. Any other
case is not judged.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from nutmaze.check import rules
from nutmaze.check.model import MazeModel
from nutmaze.check.ours import OurMaze
from nutmaze.check.report.model import FileReport
from nutmaze.check.static.obstacles import Obstacles
from nutmaze.check.static.roaming import Roaming, touching_places, using_places
from nutmaze.check.static.space import TooIntricate
from nutmaze.check.trigger import all_triggers
from nutmaze.engine import BUTTON_SHOT, FIRST_TEAM, SECOND_TEAM, WORLD_EDGE
from nutmaze.games import Player
from nutmaze.geometry import Box, cut_out
from nutmaze.maze import EXIT_SIDE, WAITING
from nutmaze.vmf import Entity

_BUTTONS = ("func_button", "func_rot_button", "momentary_rot_button")
_TOUCHED_BY_OBJECTS = 4 | 8 | 64  # flags of triggers
_WAITING_REACH = 288  # units from the waiting marker in which a spawn belongs to the waiting area
_FAR = 4 * WORLD_EDGE


@dataclass(frozen=True, kw_only=True)
class _Goal:
    name: str  # completes "players cannot get to ..."
    entity: Entity  # that a finding is reported at
    # Given True, the places that surely reach the goal; given False, all that may.
    places: Callable[[bool], list[Box]]
    maze: list[Box] = field(default_factory=list)  # the maze's floor, which walls may block
    excuse: str = ""  # why it may not matter if there is no way


def check_reach(model: MazeModel, report: FileReport) -> None:
    host = model.found.host
    spawns = [e for e in host.entities if e.classname in host.game.all_spawn_classes]
    spawns = [spawn for spawn in spawns if spawn.name or spawn.keys.get("enabled") != "0"]
    reach = _Reach(model, report)
    try:
        if not any(reach.loose.has_room(reach.at(spawn)) for spawn in spawns):
            report.skip("the way to the maze: the map has no spawn to start from")
        else:
            reach.check(spawns)
    except TooIntricate:
        report.skip("the way to the maze: the map's brushes cut it into too many pieces")


class _Reach:
    def __init__(self, model: MazeModel, report: FileReport) -> None:
        self.model, self.found, self.report = model, model.found, report
        self.obstacles, self.player = Obstacles(model.found), model.player

    def at(self, spawn: Entity) -> Box:
        return Box((-1, -1, 0), (1, 1, self.player.step)).moved(spawn.origin)

    @cached_property
    def loose(self) -> Roaming:
        """Past the sure obstacles alone."""
        return Roaming(self.obstacles.walls, self.player)

    def check(self, spawns: list[Entity]) -> None:
        model, found = self.model, self.found
        is_symmetric = isinstance(model, OurMaze) and model.recipe.symmetric
        sides = ("", EXIT_SIDE) if is_symmetric else ("",)
        has_team_buttons = model.trigger == "button" and is_symmetric
        has_team_buttons &= all(found.find(f"{found.name}_button{side}") for side in sides)
        if not has_team_buttons:
            self._judge(self._starter(None), spawns, "spawn", "")
        for index, side in enumerate(sides):
            team, who = spawns, "spawn"
            if is_symmetric:
                game, other = found.host.game, (SECOND_TEAM, FIRST_TEAM)[index]
                team = [spawn for spawn in spawns if game.spawn_team(spawn.keys) != other]
                who = f"{game.teams[index].removesuffix('s')} spawn"
            if has_team_buttons:
                self._judge(self._starter(f"{found.name}_button{side}"), team, who, side)
            self._judge(self._door(index), team, who, side)

    def _starter(self, only: str | None) -> _Goal | None:
        """Any one of the buttons and triggers that build the maze will do, or the one named."""
        found, obstacles = self.found, self.obstacles
        if self.model.trigger == "round_start":
            return None
        ways = all_triggers(self.model)
        senders = list({way.entity: None for way in ways if way.entity is not None})
        starters = [e for e in senders if e.brushes and (_is_button(e) or _is_trigger(e))]
        others = [e for e in senders if e not in starters and e.classname != "logic_relay"]
        if only is not None:
            starters = [entity for entity in starters if entity in found.find(only)]
        if not starters:
            for entity in others if only is None else ():
                if entity.brushes or entity.classname.startswith("prop_"):
                    self.report.skip(f"whether players can set off the {entity}")
            return None

        def places(are_sure: bool) -> list[Box]:
            screens = obstacles.walls + obstacles.doors if are_sure else obstacles.opaque_walls
            return [
                place for entity in starters for place in _places_of(entity, screens, self.player)
            ]

        excuses = [f"the {entity} builds the maze too" for entity in others]
        excuses += (why for entity in starters for why in self._ways_round(entity))
        if any(map(found.is_named_in_scripts, [found.script, *senders])):
            excuses.append("a script may build the maze")
        first = starters[0]
        name = f"{'press' if _is_button(first) else 'touch'} {first.name or first.classname}"
        if len(starters) > 1:
            name += " or whatever else builds the maze"
        return _Goal(name=name, entity=first, places=places, excuse=next(iter(excuses), ""))

    def _ways_round(self, starter: Entity) -> Iterator[str]:
        if self.obstacles.may_move(starter):
            yield "it may move"
        if self.found.wiring.inputs_of(starter) - {"lock", "unlock", "enable", "disable", "kill"}:
            yield "the map's outputs may set it off"
        if starter.flags & (BUTTON_SHOT if _is_button(starter) else _TOUCHED_BY_OBJECTS):
            yield "something shot or thrown may set it off"

    def _door(self, index: int) -> _Goal | None:
        model, name = self.model, ("the entrance", "the exit's door")[index]
        if model.ends is None:
            return None
        if not isinstance(model, OurMaze):
            # The height of a foreign maze's end is not known.
            (x, y, _), far = model.ends[index], model.end_reach
            column = Box((x - far, y - far, -_FAR), (x + far, y + far, _FAR))
            return _Goal(name=name, entity=self.found.script, places=lambda _: [column])
        tile, extent = (
            model.tile_box((model.recipe.entrance, model.recipe.exit)[index]),
            model.extent,
        )
        bottom, top = extent.mins[2], extent.maxs[2]
        rest = cut_out(extent.rect, [tile.rect])
        return _Goal(
            name=name,
            entity=model.marker,
            # At a build, the script moves whoever is anywhere in the maze to the start.
            places=lambda are_sure: [tile if are_sure else touching_places(extent, self.player)],
            maze=[Box((a, b, bottom), (c, d, top)) for a, b, c, d in rest],
        )

    def _judge(self, goal: _Goal | None, spawns: list[Entity], who: str, side: str) -> None:
        starts = {spawn: self.at(spawn) for spawn in spawns}
        starts = {spawn: place for spawn, place in starts.items() if self.loose.has_room(place)}
        if goal is None or not starts:
            return
        joined = self.loose.joined(starts, goal.places(False))
        cut_off = [spawn for spawn in starts if spawn not in joined]
        # A spawn that is cut off may be a guard's or a spectator's, unless it is in the lobby.
        waiting = self.found.find(f"{self.found.name}_{WAITING}{side}")
        far = _WAITING_REACH
        area = Box((-far, -far, -self.player.step), (far, far, self.player.jump))
        lobbies = [area.moved(marker.origin) for marker in waiting]
        is_fault = not joined or any(box.holds(s.origin) for box in lobbies for s in cut_off)
        unjudged = f"whether players can get to {goal.name}"
        if is_fault and (excuse := goal.excuse or self._carrier({s: starts[s] for s in cut_off})):
            self.report.skip(f"{unjudged}: walls are in the way, but {excuse}")
        elif is_fault:
            some = f"{len(cut_off)} of the {len(starts)} {who}s" if joined else f"every {who}"
            message = (
                f"players cannot get to {goal.name}: the map's brushes shut it off from {some}, "
                f"such as the {cut_off[0]}"
            )
            self.report.at(goal.entity, rules.UNREACHABLE, message)
        elif cut_off:
            self.report.skip(
                f"{unjudged} from {len(cut_off)} of the {len(starts)} {who}s, which are walled "
                f"off, such as the {cut_off[0]}"
            )
        elif doubt := self._doubt(goal, starts):
            self.report.skip(f"{unjudged}: the way leads {doubt}")

    def _carrier(self, starts: dict[Entity, Box]) -> str:
        for name, box in self.obstacles.carriers():
            if box is None or self.loose.joined(starts, [touching_places(box, self.player)]):
                return f"{name} may take them past"
        return ""

    def _doubt(self, goal: _Goal, starts: dict[Entity, Box]) -> str:
        """The first kind of unsure obstacle that leaves some start without a way."""
        obstacles, places = self.obstacles, goal.places(True)
        floors = [spawn.origin[2] for spawn in starts]
        floors += [self.model.extent.mins[2]] if self.model.extent else []
        lid = Box(
            (-_FAR, -_FAR, max(floors) + self.player.jump + self.player.crouched_height),
            (_FAR, _FAR, _FAR),
        )
        doubts = {
            "through a door, a window or the like": obstacles.doors,
            "through the maze itself": goal.maze,
            "higher than a jump, which takes stairs, a ladder or a boost": [lid],
            "past slanted brushes or displacements": obstacles.slanted,
        }

        def is_open(boxes: list[Box]) -> bool:
            return len(Roaming(boxes, self.player).joined(starts, places)) == len(starts)

        if is_open(obstacles.walls + [box for boxes in doubts.values() for box in boxes]):
            return ""
        *earlier, last = doubts
        so_far = list(obstacles.walls)
        for doubt in earlier:
            so_far += doubts[doubt]
            if not is_open(so_far):
                return doubt
        return last


def _is_button(entity: Entity) -> bool:
    return entity.classname in _BUTTONS


def _is_trigger(entity: Entity) -> bool:
    return entity.classname.startswith("trigger_")


def _places_of(starter: Entity, screens: list[Box], player: Player) -> list[Box]:
    if _is_trigger(starter):
        return [touching_places(brush.box, player) for brush in starter.brushes]
    return using_places(starter.box, screens, player)
