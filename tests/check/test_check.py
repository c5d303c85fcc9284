"""Each kind of fault, planted in a good build, is reported by its code; nothing else is."""

import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from nutmaze import Engine, build_maze, check_maps, inject_maze
from nutmaze.check import rules
from nutmaze.emit import sky_height
from nutmaze.errors import MapError
from nutmaze.preview import canvas
from support import add_entity, append, codes, counts_lines, edit, edit_entity, entity_text, run

OUR_CALL = "CallScriptFunction\x1bgenerate_maze"


def redefining(code):
    """Later definitions replace the script's own."""
    return lambda built: append(built.script, code + "\n")


def on_press(code):
    return redefining(
        f"usualPress <- generate_maze\nfunction generate_maze() {{\n{code}\nusualPress()\n}}"
    )


def in_entity(name, old, new):
    return lambda built: edit_entity(built.map, name, old, new)


def without(name):
    return lambda built: edit(built.map, entity_text(built.map, name), "")


def adding(*arguments, **keys):
    return lambda built: add_entity(built.map, *arguments, **keys)


ARENA = Path("build/maps/maze_arena.vmf")


def without_sky(built):
    edit(ARENA, "TOOLS/TOOLSSKYBOX", "TOOLS/TOOLSPLAYERCLIP", -1)


def with_a_crack(built):
    text = ARENA.read_text()
    sky = re.search(r"\tsolid\n(?:(?!\tsolid\n).)*TOOLSSKYBOX.*?\n\t}\n", text, re.S)[0]
    top = sky_height(built.layout)
    edit(ARENA, sky, sky.replace(f" {top})", f" {top - 1})"))
    return top


def with_a_relay_loop(built):
    add_entity(
        built.map, "logic_relay", "ping", spawnflags="2", outputs=[("OnTrigger", "ping", "Trigger")]
    )
    wire = '"OnPressed" "ping,Trigger,,0,-1"\n\t\t"OnPressed"'
    edit_entity(built.map, "maze_button", '"OnPressed"', wire)


def behind_a_disabled_relay(built):
    edit_entity(
        built.map, "maze_button", "maze_script\x1bCallScriptFunction", "maze_build\x1bTrigger"
    )
    edit_entity(built.map, "maze_build", '"spawnflags"', '"StartDisabled" "1"\n\t"spawnflags"')


def with_another_maps_script(built):
    built.script.write_bytes(build_maze(out="other", size="11x9").script.read_bytes())


def with_no_edict_limit(built):
    redefining("manifest.highestLimit = 2048")(built)
    on_press("settings.edictLimit = 2048")(built)


def with_a_crowd_of_props(built):
    for _ in range(1850):
        add_entity(built.map, "prop_dynamic")


def with_one_spot(built):
    redefining("""function MovePlayersOut(maze) {
        foreach (player in AllPlayers()) player.SetOrigin(Vector(0, 400, 8))
        return true
    }""")(built)


FAULTS = [
    ("missing-script", lambda built: built.script.unlink()),
    ("missing-script", in_entity("maze_script", "maze.nut", "")),
    ("missing-script", on_press('IncludeScript("helpers")')),
    ("not-played", with_a_crowd_of_props),
    ("missing-marker", without("maze_chunk_maker")),
    ("missing-template", in_entity("maze_chunk1_y9", '"maze_chunk1_y9"', '"renamed"')),
    ("missing-template", without("maze_chunk1_x11_brush")),
    ("dead-output", in_entity("maze_button", "maze_script", "maze_scirpt")),
    ("dead-output", without("maze_script")),
    ("dead-output", in_entity("maze_button", "generate_maze", "generate_maze()")),
    ("not-wired", without("maze_button")),
    ("unusable-button", in_entity("maze_button", "1025", "1")),
    ("unusable-button", in_entity("maze_button", "1025", "3073")),
    ("unreachable", adding("func_detail", origin="", box=((-352, 160, 0), (352, 168, 4000)))),
    ("unreadable", lambda built: built.map.with_name("cut.vmf").write_text("world\n{")),
    ("preserved-class", in_entity("maze_chunk1_brush", "func_wall_toggle", "func_brush")),
    ("entity-in-void", adding("info_target", "stray", "64 64 -100")),
    ("leak", without_sky),
    ("leak", with_a_crack),
    ("bad-spawn", adding("info_player_terrorist", origin="0 760 -8")),
    ("bad-spawn", adding("info_player_terrorist", origin="40 480 16")),
    ("bad-spawn", adding("info_player_terrorist", origin="500 -500 16")),
    ("long-value", adding("game_text", message="x" * 1023)),
    ("long-value", adding("game_text", **{"k" * 31: "x"})),
    (
        "long-value",
        in_entity("maze_button", OUR_CALL, "RunScriptCode\x1bgenerate_maze()" + " " * 241),
    ),
    ("script-error", on_press("local none = null\nnone.x")),
    ("dead-output", in_entity("maze_clear", "clear_maze", "clear_mase")),
    ("dead-output", in_entity("maze_build", OUR_CALL, "RunScriptCode\x1bgenerate_mase()")),
    ("dead-output", in_entity("maze_build", OUR_CALL, "RunScriptCode\x1bbuild_seed()")),
    ("dead-output", in_entity("maze_button", "OnPressed", "OnPress")),
    ("dead-output", in_entity("maze_build", "CallScriptFunction", "RunScript")),
    ("missing-template", in_entity("maze_chunk1_x9_brush", "func_wall_toggle", "func_detail")),
    ("wrong-maze", in_entity("maze_chunk1_x9", '"spawnflags" "0"', '"spawnflags" "1"')),
    ("unsolvable", adding("func_detail", origin="", box=((-64, 64, 0), (64, 72, 128)))),
    ("not-wired", behind_a_disabled_relay),
    ("wrong-maze", with_another_maps_script),
    ("broken-race", without("maze_gate")),
    ("broken-race", without("maze_finish_exit")),
    ("broken-race", in_entity("maze_finish_exit", '"spawnflags" "1"', '"spawnflags" "0"')),
    ("script-error", redefining('manifest.width = "wide"')),
    ("loop-guard", redefining("spawnsPerTick = 999\nstepsPerSlice = 99999")),
    ("endless-loop", on_press("while (true) {}")),
    ("zero-delay-chain", on_press('EntFire("!self", "RunScriptCode", "generate_maze()")')),
    ("zero-delay-chain", with_a_relay_loop),
    ("runaway-memory", on_press("local all = []\nwhile (true) all.push(array(1000000))")),
    ("spawn-burst", redefining("spawnsPerTick = 99")),
    ("entity-leak", on_press('Entities.CreateByClassname("info_teleport_destination")')),
    ("entity-leak", redefining("function DestroyAll(entities) {}")),
    ("string-leak", on_press('EntFire("nobody", "Use", "at " + Time())')),
    ("edict-overflow", with_no_edict_limit),
    ("refused-command", on_press('SendToConsoleServer("mp_freezetime 0; mp_restartgame 1")')),
    ("string-leak", on_press("for (local e = null; e = Entities.Next(e);) {}")),
    ("no-maze", on_press("return")),
    ("no-maze", redefining("manifest.edictsTaken = 1900")),
    ("unsolvable", adding("func_detail", origin="", box=((-64, -808, 0), (1728, -800, 100)))),
    ("no-maze", on_press("if (standing != null) return")),
    ("script-error", on_press('self.EmitSound("a")\nlocal none = null\nnone.x')),
    ("unsolvable", adding("func_brush", "pane", box=((-64, -808, 0), (1728, -800, 100)))),
    ("wrong-maze", in_entity("maze_chunk_maker", '"origin" "0 0 0"', '"origin" "0 0 60"')),
    ("wrong-maze", redefining("function Scramble(value) { return value }")),
    ("wrong-maze", in_entity("maze_chunk_maker", '"angles" "0 0 0"', '"angles" "0 270 0"')),
    ("wrong-maze", in_entity("maze_chunk1_x3_brush", '_minlight" "0.3', 'spawnflags" "1')),
    ("player-stuck", redefining("function AllPlayers() { return [] }")),
    ("player-stuck", with_one_spot),
    ("player-stuck", lambda built: edit_entity(ARENA, "maze_waiting", '"0 512 0"', '"350 512 0"')),
    (
        "captured-local",
        lambda built: append(built.script, "local n = 1\nfunction Never() { return n }"),
    ),
    ("lambda", on_press("local f = @(x) x")),
    ("missing-call", on_press("self.Kill()")),
    ("bom", lambda built: built.script.write_bytes(b"\xef\xbb\xbf" + built.script.read_bytes())),
]


@pytest.mark.parametrize(("code", "plant"), FAULTS, ids=[code for code, _ in FAULTS])
def test_a_planted_fault_is_reported(build, code, plant):
    built = build(
        size=39 if code in ("spawn-burst", "loop-guard") else 14, race=code == "broken-race"
    )
    plant(built)
    report = check_maps("build", presses=7 if code.endswith("-leak") else 2)
    assert code in codes(report)
    assert all(finding.file and (finding.line or finding.entity) for finding in report.findings)


def test_every_rule_has_a_planted_fault():
    of_a_bsp = {"unfinished-bsp"}  # planted in tests/bsp/test_checking.py
    of_a_config = {"out-of-date"}  # planted in tests/ship/test_staleness.py
    assert {rule.code for rule in rules.RULES} - of_a_bsp - of_a_config <= {
        code for code, _ in FAULTS
    }


@counts_lines
def test_too_many_lines_trip_the_guard_and_name_the_place(build):
    built = build()
    on_press("for (local i = 0; i < 250000; i++) {\nabs(i)\n}")(built)
    (finding,) = check_maps("build", presses=1).findings
    lines = built.script.read_text().splitlines()
    assert (finding.code, lines[finding.line - 1]) == ("loop-guard", "abs(i)")


def test_a_leak_is_one_finding_and_says_where(build):
    top = with_a_crack(build())
    (finding,) = check_maps("build", presses=1).findings
    assert re.search(rf"through the gap near \S+ \S+ {top - 0.5}", finding.message)


def test_the_hosts_own_scripts_and_wiring_cause_no_findings(host):
    inject_maze(host, fit="room", entrance="0,2")
    Path("scripts/vscripts/boss.nut").write_text("local f = @() 1\nwhile (true) {}")
    add_entity(host, "logic_script", "boss", vscripts="boss.nut gone.nut")
    dead = [("OnMapSpawn", name, "Trigger") for name in ("nobody", "loop", "maze_build")]
    add_entity(host, "logic_auto", outputs=[*dead, ("OnMapSpawn", "boss", "RunScriptCode", "Go()")])
    add_entity(
        host, "logic_relay", "loop", spawnflags="2", outputs=[("OnTrigger", "loop", "Trigger")]
    )
    add_entity(
        host, "logic_timer", refiretime="0.05", outputs=[("OnTimer", "maze_clear", "Trigger")]
    )
    add_entity(host, "func_button", "broken", box=((-90, 0, 0), (-80, 9, 9)), spawnflags="0")
    add_entity(host, "func_brush", "kept", box=((-90, 20, 0), (-80, 29, 9)))
    add_entity(host, "point_template", "theirs", Template01="kept")
    assert check_maps(host, presses=3).findings == []


def test_names_that_only_the_running_game_has_and_a_crate_by_the_door_are_no_faults(build):
    built = build()
    wires = ("weapon_*,Kill,", "!activator,AddOutput,targetname runner", "runner,Kill,")
    added = "".join(f'"OnOut" "{wire},0,-1"\n\t\t' for wire in wires)
    edit_entity(built.map, "maze_button", '"OnPressed"', f'{added}"OnPressed"')
    add_entity(built.map, "func_detail", origin="", box=((-60, -4, 0), (-4, 60, 64)))
    assert check_maps("build", presses=3).findings == []


HAND_WIRED = """
maker <- null
walls <- []
function OnPostSpawn() {
    EntFire("lever", "AddOutput", "OnPressed builder:RunScriptCode:Go():0:-1")
    maker = Entities.CreateByClassname("env_entity_maker")
    maker.__KeyValueFromString("EntityTemplate", "block")
    local scope = Entities.FindByName(null, "block")
    scope.ValidateScriptScope()
    scope = scope.GetScriptScope()
    scope.walls <- walls
    scope.PreSpawnInstance <- function(classname, name) { return { rendercolor = "255 0 0" } }
    scope.PostSpawn <- function(spawned) { walls.push(spawned.wall) }
}
function Go() {
    while (walls.len()) walls.pop().Destroy()
    for (local row = 0; row < ROWS; row++) {
        maker.SpawnEntityAtLocation(Vector(704, Lib.RowY(row), 200), Vector())
    }
}
"""


@pytest.mark.parametrize(("rows", "found"), [(8, set()), (9, {"unsolvable"})])
def test_a_maze_wired_by_hand_is_played_with_the_helpers_that_it_uses(host, rows, found):
    Path("scripts/vscripts").mkdir(parents=True)
    Path("scripts/vscripts/lib.nut").write_text(
        "::Lib <- { function RowY(r) { return -64 - 128 * r } }"
    )
    Path("scripts/vscripts/mine.nut").write_text(HAND_WIRED.replace("ROWS", str(rows)))
    add_entity(host, "logic_script", "helpers", vscripts="lib.nut")
    add_entity(host, "logic_script", "builder", vscripts="mine.nut")
    add_entity(host, "func_button", "lever", box=((-30, 0, 40), (-20, 9, 60)), spawnflags="1025")
    add_entity(host, "func_wall_toggle", "wall", "64 -64 8", box=((60, -128, 0), (68, 0, 128)))
    add_entity(host, "point_template", "block", "64 -64 200", Template01="wall")
    ends = {"entrance": "600,-64", "exit": "800,-64"}
    report = check_maps(host, button="lever", presses=6, waive=["player-stuck"], **ends)
    assert (codes(report), report.files[0].figures[0].solvable) == (found, 0 if found else 6)


@pytest.mark.parametrize(
    ("call", "said"),
    [
        ("maze_script CallScriptFunction build_seed(5)", "change the input to RunScriptCode"),
        ("maze_script RunScriptCode clear_maze", "add ()"),
        ("maze_build RunScriptCode build_seed(5)", "send it to the maze's logic_script"),
        ("maze_script RunScriptCode build_seed", "build_seed(12345)"),
        ("maze_biuld Trigger 0", "no entity has that name"),
        ("maze_lobby RunScriptCode maze_is_up()", "no function has exactly that name"),
    ],
)
def test_a_slip_in_a_call_is_reported_at_its_output(build, call, said):
    built = build()
    add_entity(built.map, "logic_relay", "mine", outputs=[("OnTrigger", *call.split())])
    (finding,) = check_maps(built.map, presses=1).findings
    assert (finding.entity, said in finding.message) == ("logic_relay mine at 0 0 32", True)


def test_a_button_that_was_rewired_to_the_relay_may_keep_its_old_parameter(build):
    built = build()
    edit_entity(built.map, "maze_button", "_script\x1bCallScriptFunction", "_build\x1bTrigger")
    assert check_maps(built.map, presses=1).findings == []


def test_an_entity_that_hides_a_template_is_named(host):
    add_entity(host, "info_target", "gun")
    add_entity(host, "point_template", "gun")
    options = {"at": "0,0,0", "size": 7, "item_templates": ["gun"], "item_count": 1}
    with pytest.raises(MapError, match="info_target named gun hides"):
        inject_maze(host, **options)
    inject_maze(host, force=True, **options)
    assert any("hides the template" in each.message for each in check_maps(host).findings)


def test_a_button_behind_locks_and_relays_is_followed(build):
    built = build()
    edit_entity(built.map, "maze_button", "1025", "3073")
    edit_entity(
        built.map,
        "maze_button",
        f"maze_script\x1b{OUR_CALL}\x1b0",
        "late\x1bTrigger\x1b\x1b2",
    )
    add_entity(
        built.map,
        "logic_relay",
        "late",
        StartDisabled="1",
        outputs=[("OnTrigger", "maze_build", "Trigger")],
    )
    opens = [("OnHitMax", "maze_button", "Unlock"), ("OnHitMax", "late", "Enable")]
    add_entity(built.map, "math_counter", "keys", outputs=opens)
    report = check_maps("build", presses=2)
    assert (report.findings, report.files[0].figures[0].solvable) == ([], 2)


@pytest.mark.parametrize("reroll", [True, False])
@pytest.mark.parametrize(
    ("target", "delay"), [("maze_clear", 1.4), ("maze_build", 0.9), ("maze_build", 0)]
)
def test_wiring_that_clears_or_rebuilds_later_is_no_fault(build, reroll, target, delay):
    built = build(reroll=reroll, size=5)
    wire = f'\tconnections\n\t{{\n\t\t"OnTrigger" "{target},Trigger,,{delay},-1"\n\t}}\n\t"origin"'
    edit_entity(built.map, "maze_on_built", '\t"origin"', wire)
    add_entity(built.map, "logic_auto", outputs=[("OnMapSpawn", "maze_build", "Trigger")])
    never_rests = reroll and not delay
    assert codes(check_maps("build", presses=6)) == ({"not-played"} if never_rests else set())


def test_the_repeat_command_repeats_the_finding(build):
    redefining("function RandomBelow(maze, count) { return 0 }")(build(algorithm="division"))
    (finding,) = (f for f in check_maps("build", seed=50).findings if f.code == "wrong-maze")
    again = run(*finding.repeat.split()[1:])
    assert again.exit_code == 1
    assert finding.message.partition(",")[2] in again.stdout


def test_a_waived_code_is_listed_and_exits_0(build):
    add_entity(build().map, "info_target", "stray", "64 64 -100")
    assert run("check", "--presses", 1).exit_code == 1
    result = run("check", "--presses", 1, "--waive", "Entity-In-Void")
    assert (result.exit_code, "waived: entity-in-void" in result.stdout) == (0, True)


def test_json_and_junit_hold_the_findings_as_text(build):
    add_entity(build().map, "info_target", "<a&b>\x1b[2J迷", "64 64 -100")
    data = json.loads(run("check", "--presses", 3, "--format", "json").stdout)
    assert (data["ok"], [finding["code"] for finding in data["findings"]]) == (
        False,
        ["entity-in-void"],
    )
    assert set(data["findings"][0]) == {
        "code",
        "message",
        "effect",
        "cure",
        "file",
        "line",
        "entity",
        "repeat",
    }
    figures = data["files"][0]["figures"][0]
    assert (figures["solvable"], len(figures["routes"])) == (3, 3)
    assert max(figures["entities"]) < figures["spawns_per_tick"] <= 32
    suite = ElementTree.fromstring(run("check", "--presses", 1, "--format", "junit").stdout)[0]
    assert suite.get("failures") == "1"
    assert "<a&b>?[2J迷" in suite.find("testcase/failure").text


def test_a_crowded_server_is_reported(build):
    build(size=51)
    (file,) = check_maps("build", players=64, engine=Engine(player_edicts=30), presses=1).files
    assert (file.findings, file.figures[0].solvable) == ([], 1)
    assert "the map and 64 players take" in file.not_judged[0]
    report = check_maps("build", edicts=1800, presses=1)
    assert (report.ok, report.files[0].figures[0].full_server) == (
        True,
        "declined to build with 1800 edicts in use",
    )


def test_the_engines_figures_are_settings(build):
    build()
    result = run("check", "--presses", 1, "--guard-lines", 9000, "--spawns-per-tick", 8)
    assert set(re.findall(r": ([a-z-]+): ", result.stdout)) >= {"loop-guard", "spawn-burst"}
    assert "--guard-lines 9000" in result.stdout


def test_a_script_alone_gets_the_dialect_rules():
    Path("a.nut").write_text("\nlocal function f() {}")
    result = run("check", "a.nut")
    assert (result.exit_code, "a.nut:2: local-function" in result.stdout) == (1, True)
    Path("a.nut").write_text("local n = 1\nfunction f():(n) { return n }")
    result = run("check", "a.nut")
    assert (result.exit_code, "NUTMAZE_SQ" in result.stdout) == (0, True)


def test_the_picture_shows_the_route_or_where_it_is_blocked(build):
    built = build()
    assert check_maps("build", presses=1, picture="good.png").pictures == [Path("good.png")]
    with Image.open("good.png") as image:
        colours = {
            "#" + bytes(colour).hex() for count, colour in image.getcolors(10**6) if count > 1500
        }
    assert colours >= {canvas.WALL, canvas.HOST, canvas.ROUTE}
    add_entity(built.map, "func_detail", origin="", box=((-64, -808, 0), (1728, -800, 100)))
    check_maps("build", presses=1, picture="bad.svg")
    assert "blocked at" in Path("bad.svg").read_text()
