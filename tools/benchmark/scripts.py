"""What a maze costs a server: script time, lines, entities and the wait."""

import math
import os
import shutil
import subprocess
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from statistics import mean
from typing import Any

from nutmaze import Engine, Game, build_maze
from nutmaze.mirror.maze import generate
from nutmaze.sim.process import interpreter_command

from .cases import FEATURES, Row

_STUBS = Path(__file__).with_name("stubs.nut")


def _run(folder: Path, script: Path, statements: str) -> list[str]:
    """Runs on the interpreter that `check` would use."""
    shutil.copy(script, folder / "subject.nut")
    (folder / "engine.nut").write_text(f"{_STUBS.read_text()}\n{statements}\n")
    done = subprocess.run(
        interpreter_command(os.environ.get("NUTMAZE_SQ")),
        cwd=folder,
        capture_output=True,
        text=True,
        check=True,
    )
    return done.stdout.splitlines()[0].split(maxsplit=2)


def _press_seconds(
    folder: Path, script: Path, presses: int, seed: int, is_first: bool, players: int = 10
) -> tuple[float, str]:
    """In a map like the default one: 100 entities and 10 players with their weapons."""
    setup = f"Populate({100 + players * 24}, {players}, true);"
    timing = f'TimePresses("subject.nut", {presses}, {seed}, {str(is_first).lower()});'
    _, seconds, version = _run(folder, script, f"{setup}\n{timing}")
    return float(seconds), version


def against_forum(folder: Path, forum: Path, seed: int) -> Iterator[Row]:
    """The scripts run by turns, and each counts at its quickest, since noise only adds time."""
    cases = {"forum": (next(forum.rglob("*.nut")), 1000, False)}
    for algorithm, presses in (("backtracker", 4000), ("scatter", 2000)):
        script = build_maze(out=folder / algorithm, size="15x15", algorithm=algorithm).script
        cases[f"15x15 {algorithm}, first press of a round"] = (script, presses, True)
        cases[f"15x15 {algorithm}, re-roll"] = (script, presses, False)
    quickest = dict.fromkeys(cases, math.inf)
    for _, (name, (script, presses, is_first)) in product(range(5), cases.items()):
        seconds, version = _press_seconds(folder, script, presses, seed, is_first)
        quickest[name] = min(quickest[name], seconds)
    theirs = quickest.pop("forum")
    yield Row(f"Forum script, mean press on {version}", f"{theirs * 1000:.2f} ms")
    for name, ours in quickest.items():
        factor = 80 if "backtracker" in name else 14
        result = f"{ours * 1000:.3f} ms, {theirs / ours:.0f}x less"
        yield Row(name, result, f"{factor}x", theirs / ours >= factor)


def _play(map: Path, seed: int, players: int = 0, again: str = "build") -> tuple[list[float], int]:
    """The seconds to a first maze and to a later one, and the most lines in a call."""
    with Game(map, seed=seed, engine=Engine(player_edicts=1)) as game:
        game.advance(3)
        for index in range(players):
            game.add_player((index % 8 * 33, index // 8 * -33, 0), team=2 + index % 2)
        waits = []
        for relay in ("build", again):
            began = game.tick
            game.fire(f"maze_{relay}", "Trigger")
            game.settle()
            waits.append((game.trace.console[-1].tick - began) / game.engine.tick_rate)
            game.advance(3)
        return waits, max(call.lines or 0 for call in game.trace.calls)


def entities_and_waits(folder: Path, seed: int) -> Iterator[Row]:
    for size, algorithm, samples, most, waits in (
        (15, "backtracker", 2000, 31, (0.1, 0.1)),
        (101, "backtracker", 40, 680, (0.6, 0.6)),
        (101, "wilson", 40, 680, (1.2, 1.2)),
        (151, "backtracker", 10, None, (2.5, 2.5)),
        (65, "scatter", 10, None, (1.4, 1.4)),
    ):
        built, name = (
            build_maze(out=folder, size=size, algorithm=algorithm),
            f"{size}x{size} {algorithm}",
        )
        mazes = (generate(built.layout.recipe, seed + index) for index in range(samples))
        walls = mean(maze.entities for maze in mazes)
        yield Row(
            f"{name}, mean wall entities", f"{walls:.1f}", str(most or ""), walls <= (most or walls)
        )
        runs = [_play(folder / "maps" / "maze_prefab.vmf", seed + index)[0] for index in range(5)]
        for index, kind in enumerate(("from empty", "as a re-roll")):
            seconds = max(run[index] for run in runs)
            target = (f"{waits[index]} s", seconds <= waits[index]) if waits else ()
            yield Row(f"{name}, press to maze {kind}", f"{seconds:.2f} s", *target)


def features(folder: Path, seed: int) -> Iterator[Row]:
    """Each feature through the button, with 64 players inside for the largest call."""
    for name, options in FEATURES.items():
        yield _feature(folder, name, options, seed)
    hooks = folder / "path.nut"
    hooks.write_text("function on_built() { local r = route_tiles(); path(r[0], r.top()); }")
    for side in (31, 101):
        build_maze(None, out=folder, size=side, hooks=str(hooks))
        _, lines = _play(folder / "maps" / "maze_prefab.vmf", seed)
        result = f"largest call {lines} lines" if lines else "lines are counted only on Squirrel 3"
        yield Row(f"hooks' `path` from end to end, {side}x{side}", result)


def _feature(folder: Path, name: str, options: dict[str, Any], seed: int) -> Row:
    built = build_maze(None, out=folder, **options)
    tiles = built.layout.recipe.width * built.layout.recipe.height
    presses, players = 200 if tiles < 1000 else 20, 64 if "shift_every" in options else 10
    press, _ = _press_seconds(folder, built.script, presses, seed, False, players)
    again = "shift" if "shift_every" in options else "build"
    (_, wait), lines = _play(folder / "maps" / "maze_prefab.vmf", seed, 64, again)
    timing = f'TimeLongestSlice("subject.nut", 3, {seed});'
    longest = max(
        float(_run(folder, built.script, f"Populate(200, 64, {area});\n{timing}")[0])
        for area in ("true", "false")
    )
    counted = f"{lines} lines, " if lines else ""
    largest = f"largest call {counted}{longest * 1000:.2f} ms"
    result = f"{press * 1000:.2f} ms a press, {wait:.2f} s wait; {largest}"
    return Row(name, result, "20000 lines, 1.5 ms", lines <= 20000 and longest < 0.0015)
