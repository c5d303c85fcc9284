"""All that differs between the Source games."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from nutmaze.geometry import Box


@dataclass(frozen=True, kw_only=True)
class Player:
    """A player's size and reach, in units."""

    radius: int
    height: int
    crouched_height: int
    eyes: int
    crouched_eyes: int
    step: int  # the highest ledge that a player walks up
    jump: int  # the highest ledge that a player gets onto alone
    use_range: int  # from the eyes
    speed: int  # of running, a second
    jump_speed: int  # upward, as a jump begins
    gravity: int = 800

    @property
    def hull(self) -> Box:
        return Box((-self.radius, -self.radius, 0), (self.radius, self.radius, self.height))


class Theme(NamedTuple):
    wall: str
    top: str
    ground: str
    trim: str
    sky: str
    sun_yaw: int
    sun_pitch: int
    sunlight: str
    ambient: str


@dataclass(frozen=True, kw_only=True)
class Sounds:
    button: str  # the `sounds` key of a func_button
    built: str
    countdown: str
    go: str
    finish: str


@dataclass(frozen=True, kw_only=True)
class ScriptApi:
    """What the game gives a script. The simulator offers this and no more."""

    squirrel_globals: frozenset[str]
    engine_globals: frozenset[str]
    entity_methods: frozenset[str]
    entities_methods: frozenset[str]  # of the global `Entities`
    commands: frozenset[str]  # the console variables that a map may set
    stock_folders: frozenset[str]  # of scripts/vscripts, in Valve's shipped files

    def may_ship_with_game(self, script: str) -> bool:
        """Whether a name that `vscripts` or IncludeScript gives may be one of Valve's scripts."""
        folder, _, rest = script.replace("\\", "/").lower().partition("/")
        return bool(rest) and folder in self.stock_folders


@dataclass(frozen=True, kw_only=True)
class Shipping:
    """Where the game is installed, and how a map is compiled for it and started in it."""

    folder: str  # the one in the game's install that holds gameinfo.txt
    app: str  # on Steam
    # Steam apps that are another game, but hold this one on some branches.
    branch_apps: tuple[str, ...] = ()
    how_to_get: str
    programs: tuple[str, ...]  # that start the game, best first
    launch_options: tuple[str, ...] = ()
    compiler_folders: tuple[str, ...]  # from the install's top folder, best first
    sdk_app: str | None = None  # the Steam app that has the compilers, if the game lacks them
    sdk_neighbours: tuple[str, ...] = ()  # folders beside the install that may hold that app
    how_to_get_compilers: str
    light_option: str  # tells vrad which kinds of light to compute
    bsp_versions: tuple[int, ...]  # that the game loads
    # Files that this game finds by the map's name, apart from those that all the games do.
    map_files: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True, eq=False)
class Profile:
    key: str  # as the setting `game` spells it
    title: str
    player: Player
    player_slots: int  # edicts that a server may keep for players, whether they are there or not
    spawn_classes: tuple[str, str]  # for the first team, and for the second
    preserved: frozenset[str]  # the classes that a round restart keeps
    themes: Mapping[str, Theme]
    sounds: Sounds
    scripts: ScriptApi
    shipping: Shipping
