"""What 0.2.0 wrote still opens. Commit 139922a wrote tests/v2/injected and tests/v2/complete."""

import shutil
from pathlib import Path

import pytest

from nutmaze import check_maps, generate_maze, inject_maze, remove_maze
from nutmaze.config import load_config
from nutmaze.maze import read_manifest
from support import COURTYARD, ROOT, codes, edit, named, wall_rects


@pytest.fixture
def old():
    return shutil.copytree(ROOT / "tests" / "v2", Path("v2"))


def walls_of_seed_7(game):
    game.fire("old_script", "RunScriptCode", "build_seed(7)")
    game.settle()
    return wall_rects(game)


def test_its_table_and_comments_become_a_manifest(old):
    script = (old / "injected/scripts/vscripts/host_old.nut").read_text()
    manifest = read_manifest(script)
    assert (manifest.format, manifest.game, manifest.name) == (2, "csgo", "old")
    assert manifest.features == {"race", "shift_timer", "end_round", "hooks"}
    assert manifest.sources == {"map": "../../host.vmf", "hooks": "game.nut"}
    assert manifest.hooks == (old / "injected/game.nut").read_text().rstrip()
    assert (manifest.values["algorithm"], manifest.values["countdown"]) == ("wilson", 1)
    lobby = read_manifest((old / "complete/scripts/vscripts/maze_lobby.nut").read_text())
    assert (lobby.name, lobby.sources) == (None, {"map": "../../maps/maze.vmf"})


@pytest.mark.parametrize(
    ("map", "played"),
    [
        ("injected/host.vmf", {"a race", "shifting walls", "the hooks"}),
        ("complete/maps/maze.vmf", {"reaching the exit"}),
    ],
)
def test_check_plays_its_maps_as_they_are(old, map, played):
    (file,) = check_maps(old / map, presses=2).files
    assert (file.findings, file.figures[0].solvable) == ([], 2)
    assert played <= set(file.figures[0].scenarios)


def test_check_follows_an_expression_in_its_table(old):
    edit(old / "injected/scripts/vscripts/host_old.nut", "countdown = 1", "countdown = 2 * 3")
    assert codes(check_maps(old / "injected/host.vmf", presses=1)) == set()


def test_an_update_keeps_the_settings_and_the_maze_of_a_seed(old, start):
    map, config = old / "injected/host.vmf", old / "injected/maze.toml"
    before = walls_of_seed_7(start(map))
    assert generate_maze(map, seed=7).rows == generate_maze(config, size="11x9", seed=7).rows
    done = inject_maze(map)
    assert (done.layout.config, done.changes) == (load_config(config, size="11x9"), ())
    assert (done.notes, done.script.name) == ((), "host_old.nut")
    assert walls_of_seed_7(start(map)) == before != []
    assert check_maps(map, presses=1).findings == []
    assert not inject_maze(map).is_changed


def test_an_update_of_a_complete_map_gives_a_maze_from_the_start(old, start):
    map = old / "complete/maps/maze.vmf"
    assert inject_maze(map).notes == ()
    game = start(map)
    game.settle()
    assert wall_rects(game)
    assert check_maps(map, presses=1).findings == []


def test_remove_gives_back_the_mappers_bytes(old):
    remove_maze(old / "injected/host.vmf")
    assert (old / "injected/host.vmf").read_bytes() == COURTYARD.read_bytes()


def test_an_update_neither_doubles_a_call_nor_brings_back_a_deleted_one(old):
    map = old / "injected/host.vmf"
    edit(map, '"OnTrigger" "old_script\x1bRunScriptCode\x1bclear_maze()\x1b0\x1b-1"', "")
    inject_maze(map)
    assert (len(named(map, "old_build").outputs), len(named(map, "old_clear").outputs)) == (1, 0)


def test_an_output_for_a_finish_does_not_fire_at_the_start_after_an_update(old, start):
    map = old / "complete/maps/maze.vmf"
    edit(map, "maze_sound_finish\x1bPlaySound\x1b", "maze_script\x1bRunScriptCode\x1bprintl(777)")
    inject_maze(map)
    assert "printl(777)" in map.read_text()
    game = start(map)
    game.settle()
    assert "777" not in [line.text for line in game.trace.console]
