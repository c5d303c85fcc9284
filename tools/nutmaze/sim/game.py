"""A simulated server with one map loaded."""

import random
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self, cast

from nutmaze.engine import FIRST_TEAM, reaches_game
from nutmaze.errors import SimulatorError
from nutmaze.files import PathLike
from nutmaze.geometry import Point
from nutmaze.literals import squirrel_literal
from nutmaze.sim.entities import EntityReader
from nutmaze.sim.movement import Body, Controls
from nutmaze.sim.process import Process, ServerCrash
from nutmaze.sim.program import engine_program
from nutmaze.sim.scene import Scene
from nutmaze.sim.settings import Engine
from nutmaze.sim.trace import (
    Call,
    Fired,
    Line,
    LiveEntity,
    PlayerState,
    ScriptError,
    Trace,
    Trapped,
)
from nutmaze.sim.walking import Changes, Walking
from nutmaze.vmf import (
    Entity,
    Map,
    ScriptFolder,
    Scripts,
    decode,
    encode,
    name_matches,
    read_map,
    scripts_folders,
)

FULLY_ARMED = 25  # edicts of a player with every weapon slot full

# The kinds of record that are lines of text, and the list of the Trace that each goes to.
_LINES = {
    "console": "console",
    "chat": "chat",
    "centre": "centre",
    "hud": "hud",
    "sound": "sounds",
    "warning": "warnings",
    "command": "commands",
    "refused": "refused_commands",
    "round_end": "round_ends",
}


class Game:
    """Use it in a `with` block, which loads the map. Players and other entities are known by id.

    With `active`, only those entities run scripts and fire outputs. A `seed` of None is a new one.
    """

    def __init__(
        self,
        map: PathLike | Map,
        scripts: PathLike | Scripts | None = None,
        *,
        engine: Engine = Engine(),  # noqa: B008 (it is frozen)
        seed: int | None = 1,
        active: Container[Entity] | None = None,
    ) -> None:
        self.map = map if isinstance(map, Map) else read_map(Path(map))
        scripts = ScriptFolder(*scripts_folders(self.map)) if scripts is None else scripts
        self.scripts = scripts if isinstance(scripts, Scripts) else ScriptFolder(Path(scripts))
        self.engine = replace(
            engine,
            player_slots=engine.player_slots or self.map.game.player_slots,
            tick_rate=engine.tick_rate or self.map.game.tick_rates[0],
        )
        self.sources = [e for e in self.map.entities if reaches_game(e.classname, e.name)]
        self.trace = Trace()
        self.tick = 0
        self.version = ""  # of Squirrel
        self.running = ("", "")  # the entity and function of the last call into a script
        self._seed = random.getrandbits(64) if seed is None else seed
        self._active = active
        self._process: Process | None = None
        self._shown: Changes = {}
        self._reader = EntityReader(self.sources, active)
        self._walkers: Walking | None = None  # made when first needed

    def __enter__(self) -> Self:
        program = engine_program(
            self.map, self.sources, self._active, self.engine, self._read_script
        )
        self._process = Process(program)
        self.version = self._ask("Version")
        if "Squirrel 2" in self.version and self.map.game.scripts.squirrel >= (3, 0):
            self._process.close()  # NUTMAZE_SQ is meant for another game
            self._process = Process(program, uses_named_vm=False)
            self.version = self._ask("Version")
        self.seed_random(self._seed)
        self._ask("LoadMap")
        self.advance(ticks=1)
        return self

    def __exit__(self, *exception: object) -> None:
        if self._process is not None:
            self._process.close()
            self._process = None

    def advance(
        self, seconds: float = 0, *, ticks: int = 0, meanwhile: Callable[[], None] | None = None
    ) -> None:
        """`meanwhile` is called while the game runs, and must not use it."""
        left = ticks + round(seconds * self.engine.tick_rate)
        while left > 0:
            self._ask("Advance", min(left, 1000), meanwhile=meanwhile)
            left -= 1000

    def settle(
        self, quiet: float = 0.1, limit: float = 60, meanwhile: Callable[[], None] | None = None
    ) -> bool:
        """Runs until scripts and entities have been still for `quiet` seconds. False at `limit`.

        `meanwhile` is as in `advance`.
        """
        return bool(self._ask("Settle", float(quiet), float(limit), meanwhile=meanwhile))

    def restart_round(self) -> None:
        self._ask("RestartRound")

    def seed_random(self, seed: int) -> None:
        """Decides what RandomInt returns from now on."""
        self._ask("SeedRandom", random.Random(seed).randrange(1, 2**31 - 1))

    def trip_guard(
        self,
        spawn_calls: Iterable[int] = (),
        *,
        before: Iterable[int] = (),
        after: Iterable[int] = (),
    ) -> None:
        """The loop guard stops the script just after each of these spawn calls, counted from 1.

        `before` and `after` count the calls of any engine function or method instead.
        """
        trips = [list(spawn_calls), list(before), list(after)]
        if any(trips[1:]):
            self._require_counting()
        self._ask("TripGuard", *trips)

    @property
    def engine_calls(self) -> int:
        """How many calls scripts have made to the engine since `trip_guard`."""
        self._require_counting()
        return int(self._ask("CountEngineCalls"))

    def _require_counting(self) -> None:
        if not self.engine.counts_calls:
            raise SimulatorError("engine calls are not counted; pass Engine(counts_calls=True)")

    def press(self, button: str | int, player: int | None = None) -> bool:
        """Uses, touches or shoots a func_button. False if it is locked, still in, or takes none."""
        return bool(self._ask("Use", self._id(button), player))

    def fire(self, target: str, input: str, parameter: str = "", player: int | None = None) -> None:
        """As ent_fire does. The input arrives in the next tick."""
        self._ask("Fire", target, input, parameter, player)

    def fire_output(self, entity: str | int, output: str, player: int | None = None) -> None:
        self._ask("FireFrom", self._id(entity), output, player)

    def fire_source_output(self, source: int, output: str, player: int | None = None) -> None:
        """Likewise, from whichever entity now stands for that one of `sources`, if any does."""
        self._ask("FireFromSource", source, output, player)

    def evaluate(self, entity: str | int, code: str) -> Any:
        """Runs Squirrel in an entity's scope, and gives back what it returns."""
        return self._ask("Evaluate", self._id(entity), code)

    def add_player(
        self,
        origin: Point | None = None,
        *,
        team: int = FIRST_TEAM,
        is_bot: bool = False,
        edicts: int | None = None,
    ) -> int:
        """By default at a spawn. `edicts` counts the player and all that the player carries."""
        edicts = edicts or self.engine.player_edicts or FULLY_ARMED
        return int(self._ask("AddPlayer", origin, team, is_bot, edicts))

    def move(self, entity: int, origin: Point) -> None:
        self._ask("Move", entity, origin)

    def push(self, entity: int, velocity: Point) -> None:
        """Sets a velocity, which scripts can read and change. It moves nothing."""
        self._ask("Push", entity, velocity)

    def slay(self, player: int) -> None:
        """Leaves a player dead and observing: with health 1, on the team, touching no trigger."""
        self._ask("Slay", player)

    def respawn(self, player: int, origin: Point | None = None) -> None:
        """Brings a player to life, by default at a spawn of their team."""
        self._ask("Respawn", player, origin)

    def player(self, player: int) -> PlayerState:
        return PlayerState(*self._ask("DescribePlayer", player))

    def set_team(self, player: int, team: int) -> None:
        self._ask("SetTeam", player, team)

    def walk(self, player: int, place: Point | Sequence[Point], *, limit: float = 3600) -> bool:
        """Runs a player straight to a place, or through a list of places, while ticks pass.

        False if something was in the way or teleported the player, or after `limit` seconds.
        """
        is_one = bool(place) and isinstance(place[0], int | float)
        places = cast(list[Point], [place] if is_one else list(place))
        return self._walking().walk(player, places, round(limit * self.engine.tick_rate))

    def steer(self, player: int, controls: Controls, yaw: float | None = None) -> Body:
        """Runs one tick, in which a player holds these keys."""
        return self._walking().steer(player, controls, yaw)

    def body(self, player: int) -> Body:
        """Where a player is and how they stand."""
        return self._walking().body(player)

    @property
    def scene(self) -> Scene:
        """What stands now."""
        return self._walking().scene

    def _walking(self) -> Walking:
        if self._walkers is None:
            self._walkers = Walking(self.map, self.sources, self.engine.tick_rate, self._watch)
        return self._walkers

    def remove(self, *entities: int) -> None:
        """Removes entities; for a player, that is a disconnect."""
        self._ask("Drop", entities)

    def fill_edicts(self, count: int) -> None:
        """Adds props until `count` edicts are in use."""
        self._ask("FillEdicts", count)

    def free_edicts(self) -> None:
        """Removes the props that `fill_edicts` added."""
        self._ask("FreeEdicts")

    @property
    def edicts(self) -> int:
        """In use, with the slots that are kept for players."""
        return int(self._ask("CountEdicts"))

    def entities(self, name: str | None = None, *, classname: str = "*") -> list[LiveEntity]:
        """By name, by class or by both. Either may end in *."""
        found = self._show("ShowEntities", name, classname)
        return [e for e in found if name is None or name_matches(classname, e.classname)]

    def spawned(self, near: Point | None = None) -> list[LiveEntity]:
        """What templates and scripts have made and is still there.

        With `near`, brush entities that are out of a player's reach there may be left out.
        """
        return self._show("ShowSpawned", near)

    def _show(self, command: str, *arguments: object) -> list[LiveEntity]:
        return list(filter(None, self._watch(command, *arguments)[1].values()))

    def _watch(self, command: str, *arguments: object) -> tuple[Any, Changes]:
        self._shown = {}
        return self._ask(command, *arguments), self._shown

    def _id(self, entity: str | int) -> int:
        if isinstance(entity, int):
            return entity
        found = self.entities(entity)
        if not found:
            raise SimulatorError(f"{self.map.path}: no entity is named {entity}; check the name")
        return found[0].id

    def _ask(
        self, command: str, *arguments: object, meanwhile: Callable[[], None] | None = None
    ) -> Any:
        process = self._process
        if process is None:
            raise SimulatorError("this game is not running; use it in a `with` block")
        if self._walkers is not None:
            self._walkers.is_current = False
        process.send(encode(f"{command}({', '.join(map(squirrel_literal, arguments))})"))
        if meanwhile is not None:
            meanwhile()
        try:
            for kind, self.tick, fields in process.records():
                if kind == "refusal":
                    break
                if kind == "reply":
                    self.trace.peak_edicts = max(self.trace.peak_edicts, fields[1])
                    self.trace.pooled_strings = fields[2]
                    return fields[0]
                if kind == "need":
                    process.send(encode(squirrel_literal(self._read_script(fields[0]))))
                else:
                    self._note(kind, fields)
        except (TypeError, ValueError, LookupError) as error:
            self.__exit__()
            raise ServerCrash("crash", "a script has damaged the simulator") from error
        except BaseException:
            self.__exit__()
            raise
        raise SimulatorError(f"{self.map.path}: {fields[0]}")

    def _read_script(self, name: str) -> str | None:
        script = self.scripts.read(name)
        return decode(script.source) if script else None

    def _note(self, kind: str, fields: list[Any]) -> None:
        trace, tick = self.trace, self.tick
        match kind:
            case "entity":
                self._shown[fields[0]] = self._reader.entity(*fields)
            case "gone":
                self._shown[fields[0]] = None
            case "enter":
                self.running = (fields[0], fields[1])
            case "call":
                entity, what, lines, spawns, seconds = fields
                cost = (lines or 0) + spawns * self.engine.spawn_lines
                trace.calls.append(Call(tick, entity, what, lines, spawns, cost, seconds))
            case _ if kind in _LINES:
                getattr(trace, _LINES[kind]).append(Line(tick, *fields))
            case "error":
                trace.errors.append(ScriptError(tick, *fields))
            case "output":
                trace.outputs.append(Fired(tick, *fields))
            case "trapped":
                trace.trapped.append(Trapped(tick, fields[0], fields[1], tuple(fields[2])))
            case "spawns":
                trace.spawns[tick] = fields[0]
            case "overrun":
                trace.overruns.append((fields[0], fields[1]))
            case "unsimulated":
                trace.unsimulated.append(fields[0])
            case "dangling":
                trace.dangling_names.append(fields[0])
            case "fatal":
                raise ServerCrash(*fields)
