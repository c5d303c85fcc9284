"""The check of a packed map, and what it keeps out of the game."""

import sys
from pathlib import Path

import pytest
from fake_game import take_calls, write

from support import add_entity, append, codes, run

sys.path.append(str(Path(__file__).parent.parent / "bsp"))
from boxes_bsp import boxes_bsp


@pytest.fixture
def built(game, build, monkeypatch):
    """A build for which the compilers write a real map."""
    built = build(size=5)
    monkeypatch.setenv("FAKE_BSP", str(write("ready.bsp", boxes_bsp(built.map, {})).absolute()))
    return built


@pytest.mark.parametrize(
    ("line", "code", "check"),
    [("local x = ;", "syntax-error", False), ('throw "at load"', "script-error", True)],
)
def test_a_script_that_cannot_load_replaces_no_good_map(game, built, line, code, check):
    bsp = game.compile().bsp
    good = bsp.read_bytes()
    append(built.script, line)
    take_calls()
    result = run("play", "build", "--game-dir", game.folder, "--check" if check else "--no-check")
    assert (result.exit_code, bsp.read_bytes() == good, take_calls()) == (1, True, [])
    last = len(built.script.read_bytes().splitlines())
    assert f"{built.script}:{last}: {code}" in result.stdout
    assert ("packed.tmp" in result.output, f"--waive {code}" in result.stdout) == (False, True)
    assert game.compile(check=check, waive=code).action == "repacked"


def test_other_findings_give_1_and_leave_the_map_installed(game, built, monkeypatch):
    add_entity(built.map, "func_detail", origin="", box=((-64, -200, 0), (1728, -196, 128)))
    write("ready.bsp", boxes_bsp(built.map, {}))
    result = run("compile", "--game-dir", game.folder)
    assert (result.exit_code, (game.maps / "maze.bsp").is_file()) == (1, True)
    assert "with nutmaze check --picture" in result.stdout
    assert "unsolvable" in codes(game.compile(check=True))
    monkeypatch.setattr("nutmaze.ship.compile.can_simulate", lambda: False)
    assert run("compile", "--game-dir", game.folder).exit_code == 0
