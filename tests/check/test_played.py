"""`check` passes only a maze that it played, with its gates and the outputs into its hooks."""

import os
import re
from pathlib import Path

import pytest

from nutmaze import check_maps, inject_maze
from support import add_entity, append, codes, edit, edit_entity, entity_text

OUR_ENTITY = re.compile(r'^entity\n\{\n(?:(?!^\}).)*?"nutmaze" .*?^\}\n', re.M | re.S)


def test_a_script_that_only_2_2_runs_passes_only_where_it_is_played(build):
    append(build().script, "local n = 1\nfunction f():(n) { return n }")
    report = check_maps("build", presses=1)
    assert codes(report) == (set() if "NUTMAZE_SQ" in os.environ else {"not-played"})
    assert check_maps("build", presses=1, waive=["not-played"]).ok


@pytest.mark.parametrize("is_instance", [False, True])
def test_a_maze_that_is_hidden_in_hammer_is_no_pass(build, host, is_instance):
    if is_instance:
        build()
        add_entity(host, "func_instance", "inner", file="build/maps/maze_prefab.vmf")
        block = entity_text(host, "inner")
        edit(host, block, f"hidden\n{{\n{block}\n}}")
    else:
        inject_maze(host, fit="room", entrance="0,2")
        host.write_text(OUR_ENTITY.sub(r"hidden\n{\n\g<0>}\n", host.read_text()))
    (finding,) = check_maps(host).findings
    assert (finding.code, "hidden in Hammer" in finding.message) == ("not-played", True)


def test_waiving_the_fault_that_stopped_play_does_not_make_a_pass(build):
    build().script.unlink()
    assert codes(check_maps("build")) == {"missing-script"}
    assert codes(check_maps("build", waive=["missing-script"])) == {"not-played"}


HOOKS = """function coin() { activator.GetOrigin(); caller.GetName() }
function gem() {
    maze_seed().colour
}
"""


@pytest.mark.parametrize(
    ("input", "code", "found"),
    [
        ("RunScriptCode", "hooks.coin()", None),
        ("RunScriptCode", "hooks.show_route()", None),
        ("RunScriptCode", "hooks.coins()", "dead-output"),
        ("CallScriptFunction", "hooks.coin", "dead-output"),
        ("RunScriptCode", "coin()", "script-error"),
        ("RunScriptCode", "build_seed(12345)", None),
        ("RunScriptCode", "build_seed(12345", "script-error"),
        ("RunScriptCode", "build_seed\uff0812345\uff09", "script-error"),
        ("RunScriptCode", "hooks.coin(1)", "script-error"),
        ("RunScriptCode", "hooks.gem()", "script-error"),
    ],
)
def test_an_output_into_the_script_is_checked_and_fired(build, input, code, found):
    Path("mine.nut").write_text(HOOKS)
    built = build(size=5, hooks="mine.nut")
    outputs = [("OnStartTouch", "maze_script", input, code, 2)]
    box = ((0, 700, 300), (8, 708, 308))
    add_entity(built.map, "trigger_once", "pad", outputs=outputs, box=box, spawnflags="1")
    report = check_maps(built.map, presses=1)
    assert codes(report) == {found} - {None}
    if "gem" in code:
        assert (Path(report.findings[0].file).name, report.findings[0].line) == ("mine.nut", 3)


def test_a_race_in_a_maze_with_no_walls_is_healthy(build):
    build(size=7, algorithm="scatter", density=0, race=True)
    assert check_maps("build", presses=3).findings == []


def test_a_file_with_no_world_brush_has_no_leak_and_needs_no_spawn():
    Path("turret.vmf").write_text('world\n{\n"classname" "worldspawn"\n}\n')
    add_entity(Path("turret.vmf"), "info_target", "muzzle")
    assert check_maps(".").ok


@pytest.mark.parametrize(
    ("gap", "height", "is_passed"), [(32, 128, False), (33, 128, True), (0, 60, True)]
)
def test_a_way_past_the_shut_gate_is_found(build, gap, height, is_passed):
    built = build(size=5, race=True)
    edit_entity(built.map, "maze_gate", '"maze_gate"', '"old_gate"')
    edit(built.map, entity_text(built.map, "old_gate"), "")
    box = ((-64 + gap, 64, 0), (64, 80, height))
    add_entity(built.map, "func_brush", "maze_gate", "0 72 32", box=box)
    messages = [finding.message for finding in check_maps(built.map, presses=1).findings]
    assert ["can walk into the maze" in message for message in messages] == [True] * is_passed


def test_a_button_that_fires_once_a_round_is_no_leak(build):
    built = build()
    edit_entity(built.map, "maze_button", "\x1b-1", "\x1b1")
    assert check_maps(built.map, presses=8).findings == []
