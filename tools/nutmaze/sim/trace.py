"""What happened in a simulated game."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from nutmaze.geometry import Box, Point


class Line(NamedTuple):
    tick: int
    entity: str  # whose script printed it; for a warning, the template that it is about
    text: str
    player: int | None = None  # the id of the only player that it went to
    team: int | None = None  # likewise


class Call(NamedTuple):
    """One call from the engine into a script."""

    tick: int
    entity: str
    what: str
    lines: int | None  # None on Squirrel 2.2, where they cannot be counted
    spawns: int
    cost: int  # in lines, as the guard is assumed to charge it
    seconds: float  # of processor time here, the stand-ins for engine calls included


class ScriptError(NamedTuple):
    tick: int
    entity: str
    what: str
    message: str
    file: str | None
    line: int | None
    callers: Sequence[tuple[str, int]] = ()  # the file and line of each call that led there


class Fired(NamedTuple):
    tick: int
    entity: str
    output: str
    activator: int | None  # an entity's id


class Trapped(NamedTuple):
    """Something solid appeared where a living player stood."""

    tick: int
    player: int
    entity: str
    origin: Point


class LiveEntity(NamedTuple):
    id: int  # never used twice in a game
    classname: str
    name: str
    origin: Point
    angles: Point
    solids: tuple[Box, ...]  # round each brush that now stops players
    template: str | None  # that spawned it
    is_made: bool  # by a template or a script, not by the map
    source: int | None  # its place in Game.sources
    slot: int | None  # its edict
    velocity: Point
    hazards: tuple[Box, ...]  # round each brush that hurts or teleports players
    is_enabled: bool = True
    message: str = ""  # its keyvalue of that name, as it is now


class PlayerState(NamedTuple):
    is_alive: bool
    team: int
    health: int
    collision_group: int
    damage_filter: str | None  # the name of the filter entity, while that exists
    attributes: dict[str, float]  # from TF2's AddCustomAttribute


@dataclass
class Trace:
    console: list[Line] = field(default_factory=list)
    chat: list[Line] = field(default_factory=list)
    centre: list[Line] = field(default_factory=list)  # of the screen
    hud: list[Line] = field(default_factory=list)  # from game_text and env_hudhint
    sounds: list[Line] = field(default_factory=list)
    round_ends: list[Line] = field(default_factory=list)  # "terroristswin" and so on
    warnings: list[Line] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    errors: list[ScriptError] = field(default_factory=list)
    outputs: list[Fired] = field(default_factory=list)
    trapped: list[Trapped] = field(default_factory=list)
    spawns: dict[int, int] = field(default_factory=dict)  # entities made, by tick
    overruns: list[tuple[str, int]] = field(default_factory=list)  # where lines passed the guard
    unsimulated: list[str] = field(default_factory=list)
    peak_edicts: int = 0  # live and freed too lately to be used again, whenever one was taken
    # Kept until the map changes: names, keyvalues, parameters, and an id for each entity held.
    pooled_strings: int = 0
    commands: list[Line] = field(default_factory=list)  # that scripts had the server run
    refused_commands: list[Line] = field(default_factory=list)
    dangling_names: list[str] = field(default_factory=list)  # freed while others still bore them
