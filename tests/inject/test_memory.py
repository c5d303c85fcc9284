"""A map remembers its settings, and no map's script replaces another's."""

import re
import shutil
import tomllib
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest

from nutmaze import build_maze, check_maps, inject_maze
from nutmaze.config.model import SETTINGS, Config
from nutmaze.maze.memory import remembered_keys, remembered_settings
from support import add_entity, press, run

AT = ("--at", "192,-192,0")
CONFIG = """
algorithm = "wilson"
size = "7x5"
entrance = "0,0,west"
loops = 0.25
race = true
[messages]
go = 'a "b" \\ 100% it$s 迷宫 {x'
"""


def test_a_bare_update_changes_nothing_and_an_option_only_what_it_names(host):
    Path("a.toml").write_text(CONFIG, encoding="utf-8")
    first = inject_maze(host, "a.toml", at=AT[1], name="mine")
    files = {path: path.read_bytes() for path in (host, first.script, first.pack_list)}
    assert run("inject", host).exit_code == run("inject", host, "--check").exit_code == 0
    assert {path: path.read_bytes() for path in files} == files
    result = run("inject", host, "--loops", "0.5")
    assert re.findall(r"Changed +(.*)", result.stdout) == ["loops: 0.25 -> 0.5"]
    assert inject_maze(host).layout.config == replace(first.layout.config, loops=0.5)


def test_a_config_states_the_settings_in_full(host):
    inject_maze(host, at=AT[1], size=5, algorithm="wilson")
    Path("a.toml").write_text("size = 5")
    assert inject_maze(host, "a.toml").changes == ("algorithm: wilson -> backtracker",)
    assert inject_maze(host).layout.config.algorithm == "backtracker"


def test_settings_that_only_follow_from_others_are_not_listed_as_changed(host):
    inject_maze(host, at=AT[1], size=5)
    changes = inject_maze(host, size=7, tile_size=96, theme="garden", loops=0).changes
    assert changes == ("size: 5x5 -> 7x7", "tile_size: 128 -> 96", "theme: not set -> garden")


@pytest.mark.parametrize("key", ["reroll", "at_finish", "wall_material"])
def test_a_default_that_matters_once_written_is_listed_as_changed(host, key):
    value = getattr(inject_maze(host, at=AT[1], size=5, finishers="all").layout.config, key)
    shown = str(value).lower()
    assert inject_maze(host, **{key: value}).changes == (f"{key}: not set -> {shown}",)
    assert inject_maze(host, **{key: value}).changes == ()
    Path("a.toml").write_text('size = 5\nfinishers = "all"')
    assert inject_maze(host, "a.toml").changes == (f"{key}: {shown} -> not set",)


def test_an_absent_reroll_is_never_called_true(host):
    inject_maze(host, at=AT[1], size=5)
    assert inject_maze(host, reroll=False).changes == ("reroll: not set -> false",)


def test_the_trigger_that_a_maze_is_fitted_to_counts_as_an_edict_from_the_first(host):
    assert inject_maze(host, fit="room").budget == inject_maze(host).budget


def test_every_setting_can_be_remembered(host):
    for key, setting in SETTINGS.items():
        value = (
            tomllib.loads(f"a = {setting.example}")["a"]
            if setting.example
            else getattr(Config, key)
        )
        parsed = setting.parse(value)
        config = Config(given={key: parsed})
        keys = remembered_keys(config, Path())
        assert all(len(name) <= 27 and len(text) < 255 for name, text in keys.items())
        marker = SimpleNamespace(keys=keys)
        assert key == "name" or setting.parse(remembered_settings(marker)[key]) == parsed


def test_a_long_mask_is_remembered_in_short_values(host):
    mask = ["." * 61] * 20 + ["." * 30 + "-" + "." * 30]
    first = inject_maze(host, at=(0, 9000, 0), mask=mask)
    assert max(map(len, re.findall(r'"nutmaze_set.*" "(.*)"', host.read_text()))) < 255
    again = inject_maze(host)
    assert (again.is_changed, again.layout.config) == (False, first.layout.config)


def test_a_bare_update_of_a_built_map_changes_nothing(build):
    built = build(size=9, race=True, algorithm="division")
    assert inject_maze(built.map).out_of_date == ()


def test_check_writes_nothing_and_says_what_is_out_of_date(host):
    for command in (["build"], ["inject", host, *AT, "--size", "5"]):
        before = sorted(Path().rglob("*"))
        result = run(*command, "--check")
        assert (result.exit_code, sorted(Path().rglob("*"))) == (1, before)
        assert run(*command).exit_code == run(*command, "--check").exit_code == 0
        result = run(*command, "--algorithm", "wilson", "--check")
        assert (result.exit_code, ".nut" in result.stdout) == (1, True)


@pytest.mark.parametrize(
    "names", [("a.vmf", "b.vmf"), ("x/m.vmf", "y/m.vmf"), ("迷宫.vmf", "地图.vmf")]
)
def test_two_maps_share_a_scripts_folder(host, names):
    done = [
        inject_maze(host, at=AT[1], size=size, out=name, scripts="s")
        for name, size in zip(names, (5, 7), strict=True)
    ]
    assert done[0].script != done[1].script
    assert all(each.script.name.isascii() for each in done)
    assert all(check_maps(name, scripts="s", presses=1).ok for name in names)


def test_a_map_saved_under_a_new_name_gets_its_own_script_once_they_differ(host):
    first = inject_maze(host, at=AT[1], size=5)
    shutil.copy(host, "v2.vmf")
    assert inject_maze("v2.vmf").script.samefile(first.script)
    assert not inject_maze("v2.vmf", size=7).script.samefile(first.script)
    assert inject_maze(host).out_of_date == ()


@pytest.mark.parametrize("builds_first", [True, False])
def test_a_build_and_an_injected_map_share_a_folder_and_a_game(host, builds_first):
    steps = [
        partial(build_maze, out="."),
        partial(inject_maze, host, at=AT[1], size=5, out="maps/a.vmf"),
    ]
    done = [step() for step in (steps if builds_first else steps[::-1])]
    Path("csgo").mkdir()
    for each in done:
        assert check_maps(each.map, presses=1).ok
        assert run("install", each.map, "--game-dir", "csgo").exit_code == 0
    for each in done:
        assert (
            Path("csgo/scripts/vscripts", each.script.name).read_bytes() == each.script.read_bytes()
        )


def test_a_script_that_the_host_runs_is_never_written(host):
    add_entity(host, "logic_script", "theirs", vscripts="Host_Maze")
    assert inject_maze(host, at=AT[1], size=5).script.name == "host_maze2.nut"


def test_a_name_that_another_map_has_is_refused_by_build_and_install(host):
    script = inject_maze(host, at=AT[1], size=5).script
    before = script.read_bytes()
    result = run("build", "--name", "host_maze", "-o", ".")
    assert (result.exit_code, "host.vmf runs this script" in result.stderr) == (2, True)
    assert (script.read_bytes(), Path("maps").exists()) == (before, False)
    Path("csgo").mkdir()
    run("install", host, "--game-dir", "csgo")
    run("build", "--name", "host_maze")
    assert "the script of the map host" in run("install", "--game-dir", "csgo").stderr
    assert run("install", "--game-dir", "csgo", "--force").exit_code == 0
    assert Path("csgo/scripts/vscripts/host_maze.nut.bak").read_bytes() == before


def test_the_console_says_when_script_and_map_do_not_match(build, start):
    built = build()
    built.script.write_bytes(build_maze(out="other", size="14x13").script.read_bytes())
    game = start(built.map)
    assert press(game) is None
    assert "made for another map" in game.trace.console[-1].text


def test_the_scripts_folder_is_remembered_while_it_holds_the_script(host):
    first = inject_maze(host, fit="room", scripts="my scripts/脚本")
    assert inject_maze(host).out_of_date == ()
    assert inject_maze(host, loops=0.2).script.resolve() == first.script.resolve()
    first.script.unlink()
    assert inject_maze(host).script.parent == host.parent / "scripts" / "vscripts"


def test_a_config_that_sets_nothing_does_not_reset_a_map(host):
    inject_maze(host, fit="room", loops=0.3, entrance="0,2")
    run("init")
    assert run("inject", host, "--check").exit_code == 0


def test_the_pack_list_loses_a_script_that_the_map_no_longer_runs(host):
    done = inject_maze(host, fit="room")
    with done.pack_list.open("a") as listing:
        listing.write("sound/a.wav\na.wav\n")
    assert run("remove", host).exit_code == 0
    assert done.pack_list.read_text().split() == ["sound/a.wav", "a.wav"]


def test_names_and_outputs_that_the_map_lacks_are_pointed_out(host):
    wiring = {"trigger": "room", "trigger_output": "OnStartTuoch"}
    notes = " ".join(inject_maze(host, fit="room", race=True, at_finish="podum", **wiring).notes)
    assert "at_finish is podum" in notes
    assert "a trigger_multiple has no such output" in notes
    assert "dead-output" in run("check", host, "--presses", 1).stdout
