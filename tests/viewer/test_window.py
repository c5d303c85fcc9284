"""`walk` in a real window, with real key presses."""

from pathlib import Path

import pytest
from PIL import Image

from nutmaze import inject_maze
from nutmaze.vmf import read_map
from support import add_entity, append

# It prints where the player stands, whenever they have come to rest somewhere new.
SPY = """
last <- ""
said <- ""
function Think() {
    local player = Entities.FindByClassname(null, "player")
    local at = player.GetOrigin()
    local now = format("at %.0f %.0f %.0f", at.x, at.y, at.z)
    if (now == last && now != said) printl(said = now)
    if (at.z > 30) printl("in the air")
    if (player.GetAngles().y > 10 && player.GetAngles().y < 350) printl("turned")
    last = now
    return 0.05
}"""


def is_route(red, green, blue):
    return red < 50 and 130 < green < 180 and blue > 245


def is_error_text(red, green, blue):
    return (red, green, blue) == (255, 140, 125)


@pytest.fixture
def room(host):
    """The only spawn faces east, down a corridor to a button that builds a maze."""
    host.write_text(host.read_text().replace("info_player_", "info_"))
    inject_maze(host, fit="room", out="room.vmf", seed=7)
    map = Path("room.vmf")
    add_entity(map, "info_player_terrorist", origin="2900 0 0")
    add_entity(map, "func_detail", box=((2800, -200, -16), (3200, 200, 0)))
    output = ("OnPressed", "maze_build", "Trigger")
    box = ((3100, -200, 0), (3108, 200, 100))
    add_entity(map, "func_button", "b", "3104 0 50", [output], box, spawnflags="1025")
    add_entity(map, "logic_script", "spy", vscripts="spy.nut", thinkfunction="Think")
    Path("scripts/vscripts/spy.nut").write_text(SPY)
    return map


def test_keys_run_to_a_button_and_press_it_and_the_route_shows_from_above(room, run_on_screen):
    walker = run_on_screen("walk", room)
    walker.focus()
    walker.xdotool("key", "m", "keydown", "w")
    walker.read_until("at 3084 0 0")
    assert walker.pixels(is_route) == 0
    walker.xdotool("keyup", "w", "key", "e")
    walker.read_until("seed 7")
    walker.wait_for(lambda: walker.pixels(is_route) > 500)
    walker.xdotool("key", "r")
    walker.read_until("at 2900 0 0")
    walker.wait_for(lambda: walker.pixels(is_route) == 0)
    walker.xdotool("key", "Escape", "Escape")
    assert walker.process.wait(60) == 0


def test_a_player_jumps_flies_and_looks_round(room, run_on_screen):
    walker = run_on_screen("walk", room)
    walker.focus()
    walker.read_until("at 2900 0 0")
    walker.xdotool("key", "space")
    walker.read_until("in the air")
    walker.xdotool("key", "v")
    walker.read_until("Flying")
    for _ in range(10):
        walker.xdotool("mousemove_relative", "--", "-40", "0", "sleep", "0.05")
    walker.read_until("turned")


def test_saving_reloads_and_a_mistake_leaves_the_last_good_map(run_on_screen):
    config, hooks = Path("maze.toml"), Path("hooks.nut")
    config.write_text("# as init writes it, with no setting")
    walker = run_on_screen("walk", "--above")
    walker.read_until("The window is open")
    hooks.write_text('function on_built() { printl("first") }')
    config.write_text('trigger = "round_start"\nhooks = "hooks.nut"\nseed = 5\n')
    walker.read_until("first")
    hooks.write_text('function on_built() { ScriptPrintMessageChatAll("迷宫") }', "utf-8")
    walker.read_until("迷宫")
    assert walker.pixels(is_error_text) == 0
    append(config, "sise = 9\n")
    walker.read_until("did you mean size")
    walker.wait_for(lambda: walker.pixels(is_error_text) > 50 and walker.pixels(is_route) > 500)
    config.write_text('trigger = "round_start"\nseed = 6\n')
    walker.read_until("seed 6")
    walker.wait_for(lambda: walker.pixels(is_error_text) == 0)
    assert sorted(path.name for path in Path().iterdir()) == ["hooks.nut", "maze.toml"]


def test_a_script_that_errs_or_hangs_the_server_leaves_the_window_open(room, run_on_screen):
    spy = Path("scripts/vscripts/spy.nut")
    spy.write_text("\nno_such_thing()")
    walker = run_on_screen("walk", room)
    walker.read_until("spy.nut:2: ")
    spy.write_text('function Think() { EntFire("spy", "CallScriptFunction", "Think") }')
    walker.read_until("The server would stop here")
    walker.wait_for(lambda: walker.pixels(is_error_text) > 50)
    spy.write_text('printl("mended")')
    walker.read_until("mended")


def test_a_picture_has_a_maze_standing(build, run_on_screen):
    folder = build(race=True, size=9).map.parent.parent
    walker = run_on_screen("walk", folder, "--above", "--picture", "a.png")
    walker.read_until("Wrote a.png")
    with Image.open("a.png") as image:
        assert sum(n for n, colour in image.getcolors(1 << 24) if is_route(*colour)) > 500


def test_play_opens_the_window_on_a_machine_without_the_game(run_on_screen, monkeypatch, tmp_path):
    for name in ("NUTMAZE_GAME", "NUTMAZE_TOOLS", "XDG_DATA_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    walker = run_on_screen("play", "--size", 9, "--no-check")
    walker.read_until("not compiled or started")
    walker.focus()
    walker.xdotool("key", "Escape", "Escape")
    assert walker.process.wait(60) == 0
    assert read_map(Path("build/maps/maze.vmf")).player_spawns


def test_a_picture_of_an_out_of_date_map_says_so(build, run_on_screen):
    Path("my.toml").write_text("size = 5\n")
    map = build(config="my.toml").map
    Path("my.toml").write_text("size = 7\n")
    run_on_screen("walk", map, "--picture", "a.png").read_until("my.toml has changed")
