"""All that differs between the Source games."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import NamedTuple

from nutmaze.engine import (
    BUTTON_SHOT,
    BUTTON_STAYS,
    BUTTON_TOUCHED,
    BUTTON_USED,
    DARK_GREY,
    FIRST_TEAM,
    ORANGE,
    PLAIN_GREY,
)
from nutmaze.geometry import Box

GRID_MATERIALS = ("dev/graygrid", ORANGE, DARK_GREY, PLAIN_GREY)  # the theme that all games have


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def prefixed_words(by_prefix: Mapping[str, str]) -> frozenset[str]:
    return frozenset(prefix + word for prefix, text in by_prefix.items() for word in text.split())


class Player(NamedTuple):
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


class Sounds(NamedTuple):
    button: str  # the `sounds` key of a func_button
    built: str
    countdown: str
    go: str
    finish: str


class ScriptApi(NamedTuple):
    """What the game gives a script. The simulator offers this and no more."""

    squirrel: tuple[int, int]  # the version
    integer_bits: tuple[int, ...]  # that its servers may have
    squirrel_globals: frozenset[str]
    engine_globals: frozenset[str]
    entity_methods: frozenset[str]
    entities_methods: frozenset[str]  # of the global `Entities`
    lists_all_names: bool  # False if the game may have more names than these
    # What SendToConsoleServer runs, and what Convars.SetValue sets. None stands for no known limit.
    commands: frozenset[str] | None
    convars: frozenset[str] | None = frozenset()
    allowlist: str = ""  # the game's file that lists those
    stock_folders: frozenset[str] = frozenset()  # of scripts/vscripts, in Valve's shipped files

    @property
    def globals(self) -> frozenset[str]:
        return self.squirrel_globals | self.engine_globals

    def may_ship_with_game(self, script: str) -> bool:
        """Whether a name that `vscripts` or IncludeScript gives may be one of Valve's scripts."""
        folder, _, rest = script.replace("\\", "/").lower().partition("/")
        return bool(rest) and folder in self.stock_folders


class Shipping(NamedTuple):
    """Where the game is installed, and how a map is compiled for it and started in it."""

    folder: str  # the one in the game's install that holds gameinfo.txt
    app: str  # on Steam
    how_to_get: str
    programs: tuple[str, ...]  # that start the game, best first
    compiler_folders: tuple[str, ...]  # from the install's top folder, best first
    how_to_get_compilers: str
    light_option: str  # tells vrad which kinds of light to compute
    bsp_versions: tuple[int, ...]  # that the game loads
    launch_options: tuple[str, ...] = ()
    # Steam apps that are another game, but hold this one on some branches.
    branch_apps: tuple[str, ...] = ()
    sdk_app: str | None = None  # the Steam app that has the compilers, if the game lacks them
    sdk_neighbours: tuple[str, ...] = ()  # folders beside the install that may hold that app
    # Files that this game finds by the map's name, apart from those that all the games do.
    map_files: tuple[str, ...] = ()


class Rules(NamedTuple):
    """What the complete map sets. Each rule is a console variable, a space and its value."""

    always: tuple[str, ...]
    harmless: tuple[str, ...] = ()  # unless the setting `weapons` is on
    armed: tuple[str, ...] = ()  # if it is
    # The keys of entities that the lobby's script needs, by role; and those for harmless players.
    entities: Mapping[str, Mapping[str, str]] = MappingProxyType({})
    harmless_entities: Mapping[str, Mapping[str, str]] = MappingProxyType({})
    covering_class: str | None = None  # of a brush entity that must cover the whole map


@dataclass(frozen=True, kw_only=True, eq=False)
class Profile:
    key: str  # as the setting `game` spells it
    title: str
    player: Player
    player_slots: int  # edicts that a server may keep for players, whether they are there or not
    player_edicts: int  # for a player with the usual weapons, the player's own included
    tick_rates: tuple[float, ...]  # that its servers run at, the usual one first
    # Each pair is for the first team, and for the second.
    teams: tuple[str, str]
    chinese_teams: tuple[str, str]
    spawn_classes: tuple[str, str]
    spawn_keys: tuple[Mapping[str, str], Mapping[str, str]]  # to write on a spawn
    other_spawn_classes: frozenset[str] = frozenset()  # of other game modes
    shares_spawns: bool = False  # players may spawn inside each other, so spawns may overlap
    spawn_clearance: float = 0.1  # the game drops a spawn whose player is this near a brush
    has_use_key: bool = True
    has_radar: bool  # that shows the overview picture that nutmaze draws
    worldtext_keys: Mapping[str, str]  # that point_worldtext needs beside its text, size and colour
    text_inputs: Mapping[str, str]  # by class, the input that changes an entity's text
    bot_class: str = "player"  # that a search by classname finds bots under
    round_start_event: str = "round_start"
    round_end_class: str  # the entity that ends a round
    preserved: frozenset[str]  # the classes that a round restart keeps
    themes: Mapping[str, Theme]
    sounds: Sounds
    rules: Rules
    round_end_keys: (
        Mapping[str, str] | None
    )  # of the entity that ends a round, if the map needs one
    scripts: ScriptApi
    shipping: Shipping

    @property
    def all_spawn_classes(self) -> frozenset[str]:
        return self.other_spawn_classes.union(self.spawn_classes)

    @property
    def button_flags(self) -> int:
        """Of a func_button that players can press, and that does not move."""
        without_use = 0 if self.has_use_key else BUTTON_TOUCHED | BUTTON_SHOT
        return BUTTON_STAYS | BUTTON_USED | without_use

    def spawn_team(self, keys: Mapping[str, str]) -> int | None:
        """The team of the spawn with these lower-case keys. None if it is not one team's spawn."""
        classname = keys.get("classname", "").lower()
        teams = [FIRST_TEAM + n for n, each in enumerate(self.spawn_classes) if each == classname]
        if len(teams) > 1:
            teams = [team for team in teams if keys.get("teamnum") == str(team)]
        return teams[0] if teams else None
