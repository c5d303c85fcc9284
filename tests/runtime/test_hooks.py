"""The mapper's own Squirrel, and what it can call."""

import re
from pathlib import Path

import pytest

from nutmaze import check_maps, inject_maze
from nutmaze.errors import HooksError
from nutmaze.maze.roles import (
    EVENT_RELAYS,
    FINISH_EVENT_RELAYS,
    RACE_EVENT_RELAYS,
    SHIFT_EVENT_RELAYS,
)
from nutmaze.mirror.maze import generate
from support import ROOT, add_entity, dead_ends, marks, press, run, stands_whole, visit


def hooks(code):
    Path("my_game.nut").write_text(code, encoding="utf-8")
    return "my_game.nut"


def said(game):
    return [line.text[2:] for line in game.trace.console if line.text.startswith("> ")]


def test_each_event_has_a_hook_and_a_player_is_passed(build, start):
    events = (*EVENT_RELAYS, *FINISH_EVENT_RELAYS, *RACE_EVENT_RELAYS, *SHIFT_EVENT_RELAYS)
    with_player = ("on_first", "on_finish", "on_t_win", "on_ct_win")
    code = "".join(
        f'function {event}(player) {{ printl("> {event} " + player.GetTeam()); }}\n'
        if event in with_player
        else f'function {event}() {{ printl("> {event}"); }}\n'
        for event in events
    )
    game = start(build(hooks=hooks(code), race=True, time_limit=5, shift_every=0).map)
    players = [game.add_player((team * 40, 300, 0), team=team) for team in (2, 3)]
    for player in players:
        press(game)
        game.advance(3.2)
        visit(game, player, (0, 0, 0), (1664, -1664, 0))
        game.advance(6)
    for relay in ("maze_shift", "maze_clear"):
        game.fire(relay, "Trigger")
        game.settle()
    game.fire("maze_script", "RunScriptCode", "build_seed(-1)")
    game.settle()
    assert {line.split()[0] for line in said(game)} == set(events)
    assert {"on_t_win 2", "on_ct_win 3", "on_finish 2", "on_finish 3"} <= set(said(game))


API = """
function text(places) {
    local all = "> ";
    foreach (place in places) {
        all += place.column + "," + place.row + " ";
    }
    return all;
}

function on_built() {
    local walls = [], back = [];
    for (local index = 0; index < 63; index++) {
        local place = { column = index % 9, row = index / 9 };
        if (is_wall(place.column, place.row)) {
            walls.push(place);
        }
        back.push(tile_at(tile_position(place.column, place.row) + Vector(7, -7, 0)));
    }
    printl("> " + maze_seed() + " " + tile_at(tile_position(0, 0) + Vector(0, 0, 500)));
    foreach (places in [walls, back, route_tiles(), dead_ends()]) {
        printl(text(places));
    }
}
"""


@pytest.mark.parametrize("options", [{}, {"wall_thickness": 16, "loops": 0.2}], ids=str)
@pytest.mark.parametrize("yaw", [0, 90, 180, 270])
def test_the_api_tells_of_the_maze_that_stands(host, start, yaw, options):
    place = {"at": (6000, 0, 0), "yaw": yaw, "size": "9x7", "force": True}
    done = inject_maze(host, hooks=hooks(API), **place, **options)
    game = start(host)
    seed = press(game)
    maze = generate(done.layout.recipe, seed)
    first, *lines = said(game)
    walls, back, route, ends = (
        [tuple(map(int, place.split(","))) for place in line.split()] for line in lines
    )
    assert re.fullmatch(rf"{seed} \(?null.*", first)
    assert back == [(column, row) for row in range(7) for column in range(9)]
    assert walls == [(column, row) for column, row in back if maze.rows[row][column] == "*"]
    assert route == list(maze.route)
    assert set(ends) == dead_ends(maze.rows) - {maze.route[0], maze.route[-1]}


def test_the_route_shows_and_hides_and_timers_end_with_the_maze(build, start):
    code = 'function on_built() { show_route(); after(2, hide_route); after(9, function() { printl("> late"); }); }'  # noqa: E501
    built = build(hooks=hooks(code))
    game = start(built.map)
    seed = press(game)
    assert marks(game)
    game.advance(3)
    assert (marks(game), stands_whole(game, built, seed)) == ([], True)
    press(game)
    game.advance(8)
    assert said(game) == []
    game.advance(2)
    assert said(game) == ["late"]


def with_coins(host, code, **options):
    add_entity(host, "point_template", "coin", "-400 -200 0", Template01="coin_model")
    add_entity(host, "prop_dynamic", "coin_model", "-400 -200 16", model="models/coin.mdl")
    return inject_maze(host, fit="room", entrance="0,2", hooks=hooks(code), **options)


def coins(game):
    return [entity for entity in game.spawned() if entity.template == "coin"]


def test_what_a_hook_spawns_goes_with_the_maze_and_pools_no_strings(host, start):
    code = (
        'function on_built() { foreach (p in dead_ends()) spawn_on_tile("coin", p.column, p.row); }'
    )
    done = with_coins(host, code)
    game, sizes = start(host), set()
    for _ in range(4):
        maze = generate(done.layout.recipe, press(game))
        ends = dead_ends(maze.rows) - {maze.route[0], maze.route[-1]}
        assert sorted(coin.origin for coin in coins(game)) == sorted(
            (64 + 128 * column, -64 - 128 * row, 16) for column, row in ends
        )
        sizes.add(game.trace.pooled_strings)
    assert len(sizes) == 1
    game.fire("maze_clear", "Trigger")
    game.settle()
    assert game.spawned() == []
    assert check_maps(host, presses=7).findings == []


def test_a_greedy_hook_stays_within_the_budget_and_leaves_the_maze(host, start):
    code = 'function on_built() { for (local i = 0; i < 400; i++) spawn_on_tile("coin", 0, 0); }'
    done = with_coins(host, code, edict_limit=400)
    game = start(host)
    seed = press(game)
    game.advance(5)
    assert coins(game)
    assert max(entity.slot for entity in game.spawned()) < 400
    assert max(game.trace.spawns.values()) <= 32
    assert stands_whole(game, done, seed, origin=(64, -64))


def test_an_error_in_a_hook_is_reported_at_its_line_and_the_maze_works(build, start_empty):
    built = build(hooks=hooks("// one\n\nfunction on_started() {\n    route_tiles();\n}\n"))
    game = start_empty(built.map)
    assert stands_whole(game, built, press(game))
    assert "no maze stands" in game.trace.errors.pop().message
    built = build(
        hooks=hooks("// one\n\nfunction on_built() {\n    local a = [][2];\n}\n"), force=True
    )
    (finding,) = check_maps(built.map, presses=1).findings
    assert (finding.code, Path(finding.file).name, finding.line) == (
        "script-error",
        "my_game.nut",
        4,
    )


def test_the_hooks_names_cannot_collide_with_ours(build, start):
    ours = build(hooks=hooks("")).script.read_text()
    names = set(re.findall(r"^(?:function )?(\w+)(?:\(| <-)", ours, re.MULTILINE))
    assert {"Build", "settings", "groups", "generate_maze"} <= names
    code = "".join(f"{name} <- 1;\n" for name in names) + "function on_built() { job = 2; }"
    built = build(hooks=hooks(code))
    game = start(built.map)
    for _ in range(2):
        assert stands_whole(game, built, press(game))


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("\n\nlocal f = @() 1;", "my_game.nut:3: "),
        ("function on_built() {\n    [1].map(abs);\n}", "my_game.nut:2: missing-method"),
        ("}\nfunction RunSlice() {", "my_game.nut:1: "),
        ("\nfunction on_finish() {}", r"my_game.nut:2: write on_finish\(player\)"),
        ("\nconst settings = 1;", "my_game.nut:2: the constant settings"),
    ],
)
def test_hooks_that_would_fail_in_the_game_stop_the_build(build, code, message):
    with pytest.raises(HooksError, match=message):
        build(hooks=hooks(code))
    assert not Path("build").exists()


def test_the_path_counts_from_the_config_and_notepads_file_is_read():
    Path("a b").mkdir()
    Path("a b/maze.toml").write_text("hooks = 'sub\\玩法.nut'", encoding="utf-8")
    result = run("build", "a b/maze.toml")
    assert (result.exit_code, "玩法.nut" in result.stderr) == (2, True)
    Path("a b/sub").mkdir()
    Path("a b/sub/玩法.nut").write_bytes('\ufeffword <- "迷宫";\r\n// last'.encode())
    assert run("build", "a b/maze.toml").exit_code == 0
    assert 'word <- "迷宫";\n// last\n}' in Path("build/scripts/vscripts/maze.nut").read_text(
        "utf-8"
    )


@pytest.mark.parametrize("classname", ["trigger_hurt", "trigger_teleport"])
def test_check_takes_hazards_for_walls(host, classname):
    lava = ((-464, -264, 0), (-336, -136, 4))
    add_entity(host, "point_template", "lava", "-400 -200 0", Template01="lava_brush")
    add_entity(host, classname, "lava_brush", "-400 -200 2", box=lava, spawnflags="1")
    inject_maze(host, fit="room", entrance="0,2", exit="10,6", wall_templates=["lava"])
    (file,) = check_maps(host, presses=3).files
    assert (file.findings, file.figures[0].solvable) == ([], 3)


def test_the_docs_name_the_whole_api():
    api = (ROOT / "squirrel/runtime/hooks.nut").read_text()
    page = (ROOT / "docs/reference/hooks.md").read_text(encoding="utf-8")
    names = re.findall(r"^    function (\w+)", api, re.MULTILINE)
    assert len(names) > 8
    assert [name for name in names if f"`{name}(" not in page] == []


def test_a_timer_lasts_as_long_as_the_maze_whose_event_led_to_it(build, start):
    code = """
function tick(name) { printl("> " + name); after(1, name == "top" ? top : started); }
function top() { tick("top"); }
function started() { tick("started"); }
function on_started() { after(1, started); }
after(1, top);
"""
    game = start(build(hooks=hooks(code)).map)
    for _ in range(3):
        press(game)
        game.advance(2)
    before = len(said(game))
    game.advance(3.05)
    assert sorted(said(game)[before:]) == ["started"] * 3 + ["top"] * 3


@pytest.mark.parametrize(
    "call", ["after(5, hide_route())", 'after(5, "x")', "tile_position(99, 0)"]
)
def test_an_error_in_what_a_hook_calls_is_placed_at_the_call(build, call):
    built = build(hooks=hooks(f"\nfunction on_built() {{\n    {call};\n}}\n"))
    (finding,) = check_maps(built.map, presses=1).findings
    assert (Path(finding.file), finding.line) == (Path("my_game.nut").absolute(), 3)


def test_a_hook_that_is_never_called_gets_a_warning(build):
    names = ("on_build", "OnPostSpawn", "on_go", "on_tick", "on_built")
    code = "".join(f"function {name}() {{ on_tick(); }}\n" for name in names)
    notes = [note.rpartition(".nut:")[2] for note in build(hooks=hooks(code)).notes]
    assert [note.split()[:2] for note in notes] == [
        [f"{line}:", name] for line, name in enumerate(names[:3], 1)
    ]
    assert notes[2].endswith("since race is not set")


def test_an_output_can_call_a_hook(build, start):
    built = build(hooks=hooks('function wave() { printl("> " + maze_seed()); }'))
    add_entity(
        built.map,
        "logic_relay",
        "a",
        outputs=[("OnTrigger", "maze_script", "RunScriptCode", "hooks.wave()")],
    )
    game = start(built.map)
    seed = press(game)
    game.fire("a", "Trigger")
    game.settle()
    assert said(game) == [str(seed)]
    assert check_maps(built.map, presses=1).findings == []
