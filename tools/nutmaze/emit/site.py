"""Where a maze stands, and what kind of map is round it."""

from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from nutmaze.config import Config
from nutmaze.geometry import Box, Point, point_text
from nutmaze.maze import SCRIPT, Frame, MadeFrom, role_name
from nutmaze.vmf import NewBrush, NewEntity, Output


class Site(NamedTuple):
    script: str  # the script's file name
    folder: Path  # of the map; the paths that the map remembers are relative to it
    made_from: MadeFrom | None = None
    frame: Frame = Frame()
    room: tuple[float, float] | None = None  # the size of a room that it fills, from its top left
    walls: tuple[Box, ...] = ()  # the map's own brushes round the maze
    clip_height: float = 128
    buttons: Mapping[str, Box] = MappingProxyType({})  # by role; the default is by the door
    is_complete: bool = False  # a map that `build` wrote, with its lobby, sounds and rules
    is_enclosed: bool = False  # an arena serves as the maze's outer wall and ground
    arena: NewEntity | None = None  # the func_instance that places the arena
    own_names: frozenset[str] = frozenset()  # of the mapper's entities, in lower case

    def has_finish(self, config: Config) -> bool:
        return self.is_complete or config.has_finish


def point_entity(classname: str, origin: Point, **keys: str) -> NewEntity:
    return NewEntity({"classname": classname, **keys, "origin": point_text(origin)})


def touch_trigger(box: Box, *outputs: Output) -> NewEntity:
    keys = {
        "classname": "trigger_multiple",
        "spawnflags": "1",
        "wait": "0",
        "origin": point_text(box.middle),
    }
    return NewEntity(keys, outputs, (NewBrush(box, "tools/toolstrigger"),))


def script_call(config: Config, event: str, function: str, script: str = SCRIPT) -> Output:
    """RunScriptCode would do the same, but the game compiles its text at each call."""
    return Output(event, role_name(config, script), "CallScriptFunction", function)
