"""What 0.1.0 wrote still opens. tests/v1 holds the courtyard, injected by commit 16a0b85."""

import shutil
from pathlib import Path

import pytest

from nutmaze import check_maps, inject_maze, remove_maze
from nutmaze.config.load import load_config
from support import COURTYARD, ROOT, edit, edit_entity, named, run, wall_rects


@pytest.fixture
def old():
    return shutil.copytree(ROOT / "tests" / "v1", Path("v1")) / "host.vmf"


def walls_of_seed_7(game):
    game.fire("old_script", "RunScriptCode", "build_seed(7)")
    game.settle()
    return wall_rects(game)


def test_check_says_to_build_its_leaking_script_again(old):
    (finding,) = check_maps(old, presses=2).findings
    assert (finding.code, "inject again" in finding.rule.cure) == ("string-leak", True)


@pytest.mark.parametrize("has_config", [True, False])
def test_an_update_keeps_the_settings_and_the_maze_of_a_seed(old, start, has_config):
    before = walls_of_seed_7(start(old))
    config = old.with_name("maze.toml")
    done = inject_maze(old, config if has_config else None)
    assert (done.layout.config, done.changes) == (load_config(config, size="11x9"), ())
    assert walls_of_seed_7(start(old)) == before != []
    assert "2016 is used" in "".join(done.notes)
    assert check_maps(old, presses=6).findings == []
    assert not inject_maze(old).is_changed
    assert remove_maze(old).notes == ()


def test_what_the_mapper_changed_before_the_update_is_kept(old):
    edit(old, '"vscripts" "old.nut"', '"vscripts" "old.nut mine.nut"')
    edit_entity(
        old, "old_button", "old_script\x1bRunScriptCode\x1bgenerate_maze()", "votes\x1bAdd\x1b1"
    )
    edit_entity(old, "old_gate", '"0.3"', '"0.9"')
    assert "old_button" in run("remove", old).stderr
    inject_maze(old, wall_height=110)
    assert named(old, "old_script").keys["vscripts"] == "host_old.nut mine.nut"
    assert [output.target for output in named(old, "old_button").outputs] == ["votes"]
    assert named(old, "old_gate").keys["_minlight"] == "0.9"


def test_without_its_script_the_settings_are_asked_for(old):
    shutil.rmtree(old.with_name("scripts"))
    assert "--scripts, or give a config" in run("inject", old).stderr
    assert run("inject", old, old.with_name("maze.toml")).exit_code == 0


def test_remove_gives_back_the_mappers_bytes(old):
    remove_maze(old)
    assert old.read_bytes() == COURTYARD.read_bytes()


def test_an_update_renames_the_script_in_the_pack_list(old):
    listing = old.with_name("host_bspzip.txt")
    listing.write_text("scripts/vscripts/old.nut\n" * 2)
    inject_maze(old)
    assert listing.read_text().split() == ["scripts/vscripts/host_old.nut"] * 2
