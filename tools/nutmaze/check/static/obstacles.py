"""Sorts a map's obstacles into sure and unsure ones, and finds what may move players past."""

import re
from collections.abc import Iterator
from functools import cached_property

from nutmaze.check.discover import FoundMaze
from nutmaze.files import is_unedited
from nutmaze.geometry import Box
from nutmaze.maze import EXIT_SIDE, GATE
from nutmaze.vmf import Brush, Entity, encode, may_be_see_through, script_names

# Code, a command or an AddOutput that can put a player elsewhere, or that runs other code.
_MOVES_PLAYERS = re.compile(
    r"set(abs|local)?origin|teleport|(?<![\w.])origin\b|noclip|movetype|setpos|setparent|"
    r"includescript|runscriptfile|compilestring",
    re.IGNORECASE,
)
_CHANGES_ENTITIES = re.compile(r"entfire|destroy|__keyvalue|setsize", re.IGNORECASE)
_CARRIERS = re.compile(r"(?!info_).*teleport.*|prop_(vehicle|portal).*|linked_portal_door")
_DOOR_MODEL = Box((-56, -56, -56), (56, 56, 112))  # round the hinge, whichever way the door faces


class Obstacles:
    def __init__(self, found: FoundMaze) -> None:
        self._found, host = found, found.host
        # The race's gates open by themselves, and a button is no wall.
        gates = [
            gate for side in ("", EXIT_SIDE) for gate in found.find(f"{found.name}_{GATE}{side}")
        ]
        standing = [e for e in host.entities if e not in gates and e.classname != "func_button"]
        fixed = {entity for entity in standing if entity.brushes and self._never_moves(entity)}
        brushes = _blocking(host.solid_brushes(e for e in standing if e in fixed))
        movers = (e for e in standing if e not in fixed and e.is_solid and e not in host.templated)
        self._walls = [brush for brush in brushes if brush.is_box]
        self.walls = [brush.box for brush in self._walls]
        self.slanted = [brush.box for brush in brushes if not brush.is_box]
        self.doors = [brush.box for entity in movers for brush in _blocking(entity.brushes)]
        hinged = (entity for entity in standing if entity.classname == "prop_door_rotating")
        self.doors += (_DOOR_MODEL.moved(door.origin) for door in hinged)

    @cached_property
    def opaque_walls(self) -> list[Box]:
        """Players may be able to press a button through a clip, a grate or a window."""
        sealing = (brush for brush in self._walls if brush.seals)
        return [b.box for b in sealing if not any(map(may_be_see_through, b.materials))]

    @cached_property
    def _code(self) -> str:
        """The text of the map's scripts and outputs. The maze's script counts only if edited."""
        found = self._found
        outputs = (output for entity in found.host.entities for output in entity.outputs)
        own = "" if is_unedited(encode(found.text)) else found.text
        return "\n".join([own, found.other_scripts, *(f"{o.input} {o.parameter}" for o in outputs)])

    @cached_property
    def has_busy_scripts(self) -> bool:
        """Whether a script changes entities. It may compute their names, so any may be affected."""
        return bool(_CHANGES_ENTITIES.search(self._code))

    @cached_property
    def _targets(self) -> set[str]:
        return {o.target.lower() for entity in self._found.host.entities for o in entity.outputs}

    def _never_moves(self, entity: Entity) -> bool:
        if entity.classname == "func_detail":
            return True
        # The game turns some classes by their angles, and not others.
        is_loose = any(entity.angles) or entity.keys.get("parentname") or entity.outputs
        is_exposed = self.has_busy_scripts or entity.classname in self._targets
        return self._found.is_fixed(entity) and not is_loose and not is_exposed

    def may_move(self, entity: Entity) -> bool:
        """Whether a button or a trigger may be elsewhere than where it is drawn."""
        return bool(entity.keys.get("parentname")) or entity in self._found.host.templated

    def carriers(self) -> Iterator[tuple[str, Box | None]]:
        """What may take players past a wall, each with the box that they must touch, if any."""
        found, host = self._found, self._found.host
        if host.unread_instances:
            yield f"the missing instance {host.unread_instances[0]}", None
        if host.has_cordon:
            yield "the cordon", None
        if match := _MOVES_PLAYERS.search(self._code):
            yield f"a script or output that has {match[0].lower()}", None
        for entity in host.entities:
            for name in script_names(entity):
                if found.scripts.read(name) is None:
                    yield f"the missing script {name}", None
            if _CARRIERS.fullmatch(entity.classname):
                stays = entity.brushes and not self.may_move(entity)
                yield f"the {entity}", entity.box if stays else None


def _blocking(brushes: list[Brush]) -> list[Brush]:
    return [brush for brush in brushes if brush.blocks_players]
