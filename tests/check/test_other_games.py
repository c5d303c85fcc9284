"""`check` follows the map's game: its player, spawns, buttons, templates, commands and calls."""

import re
from pathlib import Path

import pytest

from nutmaze import check_maps
from nutmaze.errors import ConfigError, MapError
from support import add_entity, codes, run

SCRIPT = """
maker <- null
function Go() {
    if (maker != null) return
    maker = Entities.CreateByClassname("env_entity_maker")
    maker.__KeyValueFromString("EntityTemplate", "block")
    maker.SpawnEntityAtLocation(Vector(704, -GAP, 200), Vector())
    EXTRA
}
"""


def as_tf2(host):
    team = {"terrorist": 2, "counterterrorist": 3}
    text = re.sub(
        r'"info_player_(\w*terrorist)"',
        lambda spawn: f'"info_player_teamspawn"\n\t"TeamNum" "{team[spawn[1]]}"',
        host.read_text(),
    )
    host.write_text(text)


def findings(host, game, gap=64, flags="1793", wall="func_wall_toggle", extra=""):
    """One spawned wall crosses the room, but for a gap at its northern end."""
    if game == "tf2":
        as_tf2(host)
    Path("scripts/vscripts").mkdir(parents=True)
    script = SCRIPT.replace("GAP", str(gap)).replace("EXTRA", extra)
    Path("scripts/vscripts/mine.nut").write_text(script)
    add_entity(host, "logic_script", "builder", vscripts="mine.nut")
    press = [("OnPressed", "builder", "RunScriptCode", "Go()")]
    box = ((-30, 0, 40), (-20, 9, 60))
    add_entity(host, "func_button", "lever", outputs=press, box=box, spawnflags=flags)
    add_entity(host, wall, "wall", "64 -64 8", box=((60, -1216, 0), (68, -64, 128)))
    add_entity(host, "point_template", "block", "64 -64 200", Template01="wall")
    ends = {"entrance": "600,-500", "exit": "800,-500"}
    named = "css" if game == "css" else None  # the spawns tell the other two apart
    report = check_maps(host, game=named, button="lever", presses=1, waive="player-stuck", **ends)
    assert report.findings or report.files[0].figures[0].solvable == 1
    return codes(report)


@pytest.mark.parametrize("game", ["csgo", "tf2", "css"])
@pytest.mark.parametrize(
    ("change", "code", "games"),
    [
        ({"gap": 49}, None, ""),
        ({"gap": 48}, "unsolvable", "tf2"),
        ({"flags": "1025"}, "unusable-button", "tf2"),
        ({"wall": "func_brush"}, "preserved-class", "csgo css"),
        ({"extra": 'SendToConsoleServer("mp_timelimit 0")'}, "refused-command", "tf2"),
        ({"extra": 'ScriptPrintMessageChatAll("Go")'}, "missing-call", "tf2 css"),
        ({"extra": "local n = 1\n;(@() n)()"}, "lambda", "csgo"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_fault_is_found_in_the_games_where_it_is_one(host, game, change, code, games):
    found = findings(host, game, **change)
    assert code in found if game in games.split() else found == set()


def test_tf2_lets_a_script_set_only_the_variables_of_its_list(host):
    extra = 'Convars.SetValue("mp_timelimit", 0)\nConvars.SetValue("rcon_password", "a")'
    findings(host, "tf2", extra=extra)
    (finding,) = check_maps(host, button="lever", presses=1, waive="player-stuck").findings
    assert re.search(r"rcon_password.*Convars.SetValue.*allowlist", finding.message)


@pytest.mark.parametrize(("x", "is_clear"), [(20, False), (24, True)])
def test_a_spawn_needs_room_for_tf2s_player_who_may_share_it(host, x, is_clear):
    as_tf2(host)
    for _ in range(2):
        add_entity(host, "info_player_teamspawn", origin=f"{x} -500 1", TeamNum="2")
    assert codes(check_maps(host)) == (set() if is_clear else {"bad-spawn"})


def test_a_lone_script_is_for_the_named_game_or_else_that_of_the_maps_beside_it(host):
    Path("mine.nut").write_text("f <- @() NetProps")
    assert run("check", "mine.nut").exit_code == 1
    assert run("check", "mine.nut", "--game", "TF2").exit_code == 0
    as_tf2(host)
    assert check_maps(".").ok


@pytest.mark.parametrize("game", ["tf2", "css"])
def test_a_lone_script_of_ours_names_its_own_game(build, game):
    script = build(game=game).script
    assert check_maps(script).ok
    assert not check_maps(script, game="csgo").ok


def test_a_game_that_the_map_contradicts_is_refused(build, host):
    with pytest.raises(MapError, match="made for CS:GO, not CS:S; leave --game out"):
        check_maps(build().map, game="css")
    with pytest.raises(MapError, match="spawns are those of CS:GO or CS:S, not TF2"):
        check_maps(host, game="tf2")
    with pytest.raises(ConfigError, match="use one of csgo, tf2, css"):
        check_maps(host, game="quake")


def test_a_maze_for_one_game_in_a_map_for_another_says_how_to_mend_it(build):
    as_tf2(build().map.with_name("maze_arena.vmf"))
    (finding,) = check_maps("build", presses=1).findings
    assert (finding.code, "--game tf2" in finding.message) == ("bad-spawn", True)
