"""Every command finds the folder that `inject --scripts` named, and trusts it with little."""

import shutil
from pathlib import Path

import pytest
from fake_game import packed_scripts, write

from nutmaze import Game, check_maps, inject_maze, install_scripts
from nutmaze.bsp import read_pack
from nutmaze.viewer.source import Source
from nutmaze.vmf import read_map, scripts_folders
from support import add_entity, append, edit, run

FAR = Path("far away/脚本/scripts/vscripts")
NEAR = Path("scripts/vscripts")
PLACE = {"at": (192, -192, 0), "size": 5}


@pytest.fixture
def script(host):
    """Without the pack list, which would lead `compile` to the script too."""
    done = inject_maze(host, scripts=FAR, **PLACE)
    done.pack_list.unlink()
    return done.script


def test_no_command_needs_the_option_again(game, host, script):
    assert "--scripts" not in run("inject", host).stdout
    Path("host_bspzip.txt").unlink()
    assert check_maps(host, presses=1).findings == []
    assert packed_scripts(game.compile(host).bsp) == {script.name}
    assert run("play", host, *game.options, "--dry-run").exit_code == 0
    assert install_scripts(host, game_dir=game.folder) == [game.scripts / script.name]
    assert Source(host, None, {}, Path()).load().scripts.read(script.name)
    with Game(host) as played:
        assert played.scripts.read(script.name)


def test_the_remembered_folder_wins_over_an_old_copy_but_not_over_the_option(game, host, script):
    write(NEAR / script.name, script.read_bytes() + b"// copy")
    name = f"scripts/vscripts/{script.name}"
    assert read_pack(game.compile(host).bsp)[name] == script.read_bytes()
    assert read_pack(game.compile(host, scripts=NEAR).bsp)[name].endswith(b"// copy")


def test_scripts_beside_the_map_are_still_found(host, script):
    add_entity(host, "logic_script", "mine", vscripts="mine")
    write(NEAR / "mine.nut", "")
    with Game(host) as played:
        assert (bool(played.scripts.read("mine")), played.trace.errors) == (True, [])


def test_edited_hooks_reach_the_remembered_folder(game, host):
    script = inject_maze(host, scripts=FAR, hooks=str(write("h.nut", "")), **PLACE).script
    append(Path("h.nut"), "printl(2002)\n")
    (finding,) = check_maps(host, presses=1).findings
    assert (finding.code, "--scripts" in finding.message) == ("out-of-date", False)
    assert (game.compile(host).ok, b"printl(2002)" in script.read_bytes()) == (True, True)


def test_without_that_folder_the_scripts_are_sought_beside_the_map(host, script):
    shutil.move(FAR, "kept")
    findings = check_maps(host, presses=1).findings
    assert (findings[0].code, str(NEAR) in findings[0].message) == ("missing-script", True)
    shutil.copytree("kept", NEAR)
    assert check_maps(host, presses=1).ok


def test_inject_suggests_the_option_for_a_path_too_long_to_remember(host):
    assert "--scripts" in run("inject", host, "--fit", "room", "--scripts", "迷" * 30).stdout


def test_only_scripts_are_taken_from_the_remembered_folder(game, host, script):
    project = FAR.parents[1]
    write(project / "sound/private.wav", "")
    write(project / "host_bspzip.txt", f"notes.txt\n{write(FAR / 'notes.txt', '').name}\n")
    add_entity(host, "logic_script", "s", vscripts="notes.txt", message="private.wav")
    done = game.compile(host, waive=["missing-script"])
    assert done.packed == [f"scripts/vscripts/{script.name}"]
    with Game(host) as played:
        assert played.scripts.read("notes.txt") is None


@pytest.mark.parametrize("name", ["theirs.nut", "inner/host_maze.nut", "host_maze.txt"])
def test_a_folder_counts_only_if_a_script_of_nutmazes_lies_in_it(host, script, name):
    write(FAR / name, b"printl(1)" if name == "theirs.nut" else script.read_bytes())
    edit(host, f'"nutmaze_script" "{script.name}"', f'"nutmaze_script" "{name}"')
    assert scripts_folders(read_map(host)) == [host.parent / NEAR]
