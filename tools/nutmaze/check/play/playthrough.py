"""Plays one maze of a map through every scenario."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from nutmaze.check import rules
from nutmaze.check.model import MazeModel
from nutmaze.check.ours import OurMaze
from nutmaze.check.play import scenarios, trace_rules
from nutmaze.check.play.calls import fire_calls
from nutmaze.check.play.features import play_features
from nutmaze.check.play.leaks import LEAK_PRESSES, LeakWatch, strings_over_rounds
from nutmaze.check.play.server import Server, Unplayable
from nutmaze.check.play.tally import Tally
from nutmaze.check.play.walkability import Walkability
from nutmaze.check.report.model import Figures
from nutmaze.check.static.scripts import Loaded, MapScripts
from nutmaze.check.trigger import Trigger
from nutmaze.engine import EDICTS
from nutmaze.files import stored_path
from nutmaze.findings import Finding, Rule
from nutmaze.geometry import Box
from nutmaze.maze import read_manifest
from nutmaze.sim import Engine, Game, ServerCrash
from nutmaze.vmf import decode

NEEDS_2_2 = "its script uses syntax of Squirrel 2.2, which needs NUTMAZE_SQ to name a 2.2 sq"


@dataclass(frozen=True, kw_only=True)
class PlayOptions:
    presses: int = 20
    seed: int = 1
    players: int | None = None
    edicts: int | None = None
    button: str | None = None
    engine: Engine = field(default_factory=Engine)
    on_press: Callable[[], None] = lambda: None
    repeat: Callable[[Path, int, int], str] = lambda map, seed, presses: ""


class Playthrough:
    def __init__(
        self,
        model: MazeModel,
        trigger: Trigger,
        scripts: MapScripts,
        loaded: Loaded,
        options: PlayOptions,
    ) -> None:
        self.model, self.found, self.trigger = model, model.found, trigger
        self.scripts, self.loaded = scripts, loaded
        self.options, self.report = options, scripts.report
        self.figures = Figures(
            script=self.found.script.name,
            game=self.found.host.game.title,
            squirrel="",
            tick_rate=self.found.host.game.tick_rates[0],
            guard_lines=options.engine.guard_lines,
            route_unit=model.route_unit,
        )
        self.reported: set[Rule] = set()
        self.presses_needed = options.presses  # to repeat a finding

    def fault(
        self, rule: Rule, message: str, file: str | None = None, line: int | None = None
    ) -> None:
        """Reports only the first fault of each kind, since the rest mostly follow from it."""
        if rule in self.reported:
            return
        self.reported.add(rule)
        script, options = self.found.script, self.options
        source = self.found.scripts.read(file) if file else None
        place = (source.file, line) if source else (str(script.path), script.line or None)
        file, line = self._place_in_hooks(file, line) or place
        finding = Finding(
            rule=rule,
            message=message,
            file=file,
            line=line,
            entity=str(script),
            repeat=options.repeat(self.found.host.path, options.seed, self.presses_needed),
        )
        self.report.add(finding)

    def _place_in_hooks(self, file: str | None, line: int | None) -> tuple[str, int] | None:
        source = self.found.scripts.read(file) if file else None
        manifest = read_manifest(decode(source.source)) if source else None
        if source and manifest and line and (line := manifest.line_in_hooks(line)):
            hooks = manifest.sources.get("hooks", "")
            # A packed script has no folder, and 0.2.0 recorded only the file's name.
            path = str(stored_path(Path(source.file).parent, hooks))
            return (path if os.path.isfile(path) else Path(hooks).name), line
        return None

    def run(self) -> None:
        """Raises Unplayable if play ends early."""
        usual, *others = rates = self.found.host.game.tick_rates
        try:
            with self._server(usual) as server:
                extent = self._presses(server)
                self._rough_treatment(server, extent)
            for rate in others:
                with self._server(rate) as server:
                    for number in range(2):
                        if server.press_anew(f"at {int(rate)} tick", is_first=number == 0) is None:
                            message = (
                                f"at {int(rate)} tick a press built nothing{server.last_words()}"
                            )
                            self.fault(rules.NO_MAZE, message)
            self.figures.scenarios.append(f"{' and '.join(str(int(rate)) for rate in rates)} tick")
        finally:
            if self.figures.presses:
                self.report.figures.append(self.figures)

    @contextmanager
    def _server(self, tick_rate: float) -> Iterator[Server]:
        playable, active = self.found.playable
        engine = replace(self.options.engine, tick_rate=tick_rate)
        game = Game(
            playable,
            self.found.scripts,
            engine=engine,
            seed=self.options.seed,
            active=active,
        )
        is_judged = True
        try:
            with game:
                self.figures.squirrel = game.version
                if self.loaded.needs_2_2 and "Squirrel 2" not in game.version:
                    is_judged = False
                    raise Unplayable(NEEDS_2_2)
                server = self._start(game)
                try:
                    yield server
                finally:
                    server.inspect_all()
        except ServerCrash as crash:
            trace_rules.report_crash(crash, game, self.fault)
            raise Unplayable("the server crashed") from None
        finally:
            if is_judged:
                self._judge_trace(game)

    def _judge_trace(self, game: Game) -> None:
        names = {entity.name for entity in self.found.core}
        for error in game.trace.errors:
            missing = re.search(r"the index '(\w+)' does not exist", error.message)
            is_hosts = missing and missing[1] in self.scripts.defined_in_map - self.loaded.defines
            if is_hosts or trace_rules.was_misled(game):
                self.report.skip(
                    f"the error {error.message!r}: it may be caused by what is not simulated"
                )
            elif error.entity.partition("&")[0] in names:
                # If a hook led to the error, report it at that hook's line.
                places = [(error.file, error.line), *error.callers]
                file, line = next((p for p in places if self._place_in_hooks(*p)), places[0])
                trace_rules.report_error(error._replace(file=file, line=line), self.fault)
        trace_rules.judge_trace(game, self.figures, self.fault, self.report)

    def _start(self, game: Game) -> Server:
        if any(error.entity == self.found.script.name for error in game.trace.errors):
            raise Unplayable("its script throws as it loads")
        walkability = Walkability(self.model, game.sources, self.report)
        server = Server(game, self.model, self.trigger, walkability, self.fault)
        self._add_players(server)
        game.advance(0.3)
        game.settle()
        return server

    def _add_players(self, server: Server) -> None:
        """Gives the players no weapons if their edicts would leave too few for the maze."""
        game, model, limit = server.game, self.model, self.model.edict_limit
        count = self.options.players or model.players
        each = game.engine.player_edicts or model.player_edicts
        in_use = game.edicts - len(game.spawned())
        if in_use + model.entities > limit and in_use - game.engine.player_slots > limit // 2:
            raise Unplayable(f"the map alone takes {in_use} of the {limit} edicts")
        if in_use + count * (each - 1) + model.entities > limit:
            self.report.skip(
                f"a full server: the map and {count} players take {in_use + count * (each - 1)} "
                f"of the {limit} edicts, so the players were given no weapons"
            )
            each = 1
        server.add_players(count, each)

    def _presses(self, server: Server) -> Box | None:
        """Returns the extent of the maze."""
        game, leaks, tally = server.game, LeakWatch(server), Tally(self.figures, self.report)
        if self.options.presses < LEAK_PRESSES:
            self.report.skip(f"leaks of entities and strings: use {LEAK_PRESSES} presses")
        server.on_inspected = tally.add_inspection
        for number in range(self.options.presses):
            self.presses_needed = number + 1
            calls = len(game.trace.calls)
            built = server.press_anew(f"at press {number + 1}", is_first=number == 0)
            self.options.on_press()
            if built is None:
                if not game.trace.errors:
                    trace_rules.report_nothing_built(server, number, self.fault, self.report)
                raise Unplayable(f"press {number + 1} built nothing")
            tally.add_build(built)
            leaks.note(built)
            self.figures.strings_per_press = leaks.strings_per_build
            if number >= 2 and any(call.seconds > 1 for call in game.trace.calls[calls:]):
                self.report.skip(f"presses after {number + 1}: the script is too slow")
                break
        server.inspect_all()
        server.on_inspected, self.presses_needed = lambda inspection: None, self.options.presses
        return self.model.extent or tally.extent

    def _rough_treatment(self, server: Server, extent: Box | None) -> None:
        figures, model = self.figures, self.model
        ticks = round(max(figures.build_seconds) * figures.tick_rate)
        scenarios.spam(server, ticks)
        figures.scenarios.append("button spam")
        scenarios.restart_in_mid_build(server, ticks)
        figures.scenarios.append("restarts in mid-build")
        if extent is not None:
            scenarios.players_inside(server, extent, ticks)
            figures.scenarios.append(f"{len(server.players)} players and bots inside")
        figures.peak_edicts = server.game.trace.peak_edicts
        figures.strings_per_round = strings_over_rounds(server)
        if isinstance(model, OurMaze):
            figures.scenarios += play_features(server, model)
            if fire_calls(server):
                figures.scenarios.append("the outputs that call the script")
        loads = [self.options.edicts] if self.options.edicts is not None else []
        if not loads and model.edict_limit < EDICTS:
            # First leave edicts for one maze but not for two, and then too few for one.
            limit = model.edict_limit
            loads = [limit - max(figures.entities) * 5 // 4 - 2, limit - 2]
        if loads:
            figures.full_server = scenarios.full_server(server, loads)
            figures.scenarios.append("a nearly full server")
        else:
            self.report.skip("a nearly full server: give the edicts in use with --edicts")
