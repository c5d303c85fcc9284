"""The simulator behaves as the engine is known to, and lets no script out."""

import os
from pathlib import Path

import pytest

from nutmaze import Engine, Game, ServerCrash
from nutmaze.errors import SimulatorError
from nutmaze.games import GAMES
from nutmaze.games.csgo import script_names as api
from nutmaze.vmf import read_map
from support import add_entity, append, counts_lines


def printed(game):
    return [line.text for line in game.trace.console]


def add_wall_template(host, classname="func_wall_toggle", flags="2"):
    add_entity(host, classname, "wall", "110 0 50", box=((100, -50, 0), (120, 50, 100)))
    add_entity(host, "point_template", "t", "100 0 0", Template01="wall", spawnflags=flags)
    add_entity(host, "env_entity_maker", "maker", "500 -500 0", EntityTemplate="t", angles="0 90 0")


def test_the_root_table_is_csgos(script, start):
    game = start(script(""))
    names = game.evaluate(
        "s", "local names = []\nforeach (k, v in getroottable()) names.push(k)\nreturn names"
    )
    assert set(names) == api.SQUIRREL_GLOBALS | api.ENGINE_GLOBALS | {"__engine"}
    assert game.evaluate("s", 'return ["Kill" in self, "Destroy" in self]') == [False, True]


def test_events_run_by_time_then_in_order_and_zero_delay_in_the_same_tick(script, start):
    text = """function Go() {
        EntFire("s", "RunScriptCode", "printl(3)", 0.01)
        EntFire("s", "RunScriptCode", "printl(1)")
        EntFire("logic_script", "RunScriptCode", "printl(2)")
        EntFire("nobody", "Kill")
    }"""
    game = start(script(text))
    game.fire("s", "CallScriptFunction", "Go")
    game.advance(ticks=2)
    assert [(line.tick, line.text) for line in game.trace.console] == [(2, "1"), (2, "2"), (3, "3")]


def test_hooks_and_thinks_run_in_the_engines_order(script, start):
    functions = "".join(
        f'function {name}() {{ printl("{name}") }}\n' for name in ("Precache", "OnPostSpawn")
    )
    game = start(
        script(functions + 'function Think() {\nprintl("Think")\nreturn 1.0\n}\nprintl("body")')
    )
    game.advance(1.5)
    assert printed(game) == ["body", "Precache", "OnPostSpawn", "Think", "Think"]


@pytest.mark.parametrize(
    ("classname", "rect"),
    [("func_wall_toggle", (490, -540, 510, -440)), ("func_breakable", (450, -500, 550, -480))],
)
def test_a_turned_spawn_turns_the_position_but_not_a_wall(host, start, classname, rect):
    add_wall_template(host, classname)
    game = start(host)
    assert game.entities("wall") == []
    game.fire("maker", "ForceSpawn")
    game.advance(ticks=1)
    (wall,) = game.spawned()
    assert (wall.origin, wall.solids[0].rect) == ((500, -490, 50), rect)


def test_a_preserved_class_outlives_the_round_and_empties_its_template(host, start):
    add_wall_template(host, "func_brush")
    game = start(host)
    for _ in range(2):
        game.fire("maker", "ForceSpawn")
        game.advance(ticks=1)
        game.restart_round()
    assert len(game.spawned()) == 1
    assert "has no templates" in game.trace.warnings[0].text


def test_names_are_numbered_only_with_fix_up_and_a_reference(host, start):
    add_wall_template(host, flags="0")
    add_entity(host, "logic_relay", "wall", outputs=[("OnTrigger", "wall", "Toggle")])
    game = start(host)
    game.fire("t", "ForceSpawn")
    game.advance(ticks=1)
    assert [entity.name for entity in game.spawned()] == ["wall&0001"] * 2


def test_a_freed_edict_is_held_for_a_while(script, start):
    game = start(
        script('function Churn() { Entities.CreateByClassname("prop_dynamic").Destroy() }')
    )
    base = game.edicts
    for _ in range(200):
        game.fire("s", "CallScriptFunction", "Churn")
        game.advance(ticks=1)
    assert (game.edicts, game.trace.peak_edicts) == (base, base + 64)


def test_bots_go_by_their_own_classname_and_a_wall_on_a_player_is_noted(script, host):
    add_wall_template(host)
    with Game(script("")) as game:
        bot = game.add_player((500, -490, 0), is_bot=True)
        found = 'return Entities.FindByClassname(null, "{}") != null'
        assert not game.evaluate("s", found.format("player"))
        assert game.evaluate("s", found.format("cs_bot"))
        game.fire("maker", "ForceSpawn")
        game.advance(ticks=1)
        assert [trapped.player for trapped in game.trace.trapped] == [bot]


def test_an_error_has_its_file_and_line(script):
    with Game(script("function Go() {\n  local a = 1\n  self.Kill()\n}")) as game:
        game.evaluate("s", "Go()")
        (error,) = game.trace.errors
        assert (error.file, error.line, "Kill" in error.message) == ("s.nut", 3, True)


@counts_lines
def test_a_call_is_charged_for_its_lines_and_its_spawns(script, host, start):
    add_wall_template(host)
    loop = """function Go() {
        for (local i = 0; i < 50; i++) {
            Entities.FindByName(null, "maker").SpawnEntity()
        }
    }"""
    game = start(script(loop), engine=Engine(spawn_lines=7))
    game.evaluate("s", "Go()")
    call = game.trace.calls[-1]
    assert 50 <= call.lines <= 55
    assert (call.spawns, call.cost) == (50, call.lines + 350)


REACH = """
function Classes(value, seen, found) {
    local kind = type(value)
    if ("table array class instance".find(kind) == null || (value in seen)) return
    seen[value] <- true
    if (kind == "instance") return Classes(value.getclass(), seen, found)
    if (kind == "class" && ("writen" in value)) found.push("a stream")
    foreach (key, item in value) {
        if (type(item) == "function") found.extend([key, item.getinfos().name])
        Classes(item, seen, found)
    }
}
function Reach() {
    local found = []
    local frames = []
    local info = ::__engine.stackInfo
    for (local level = 0; info(level); level++) frames.push(info(level).locals)
    Classes([getroottable(), getconsttable(), frames], {}, found)
    return found
}
"""


@pytest.mark.parametrize("key", GAMES)
def test_nothing_that_a_script_can_reach_opens_a_file_or_a_process(script, start, key):
    map = read_map(script(REACH))
    map.game = GAMES[key]
    reachable = set(start(map).evaluate("s", "return Reach()"))
    assert "compilestring" in reachable
    dangerous = "system getenv remove rename dofile loadfile writeclosuretofile"
    streams = set() if "blob" in GAMES[key].scripts.squirrel_globals else {"a stream"}
    dangerous += " file stdin stdout"
    assert not reachable & {*streams, *dangerous.split()}


@pytest.mark.parametrize(
    "name", ["../../secret.nut", "link.nut", "notes.txt", "{folder}/secret.nut"]
)
def test_an_include_cannot_leave_the_scripts_folder(script, tmp_path, name):
    map = script("")
    for path in ("secret.nut", "scripts/vscripts/notes.txt"):
        Path(path).write_text('printl("secret")')
    if os.name != "nt":
        Path("scripts/vscripts/link.nut").symlink_to(tmp_path / "secret.nut")
    with Game(map) as game:
        game.evaluate("s", f'IncludeScript("{name.format(folder=tmp_path.as_posix())}")')
        assert (printed(game), "Failed to include" in game.trace.errors[0].message) == ([], True)


def test_a_maps_text_stays_text(host, start):
    name = "a\\"
    append(
        host,
        f'entity {{ "classname" "info_target" "targetname" "{name}" "if" "]}});print(1);//\n" }}',
    )
    assert [entity.name for entity in start(host).entities(name)] == [name]


@pytest.mark.parametrize("key", ["tf2", "css"])
def test_the_garbage_collector_does_not_give_the_pipes_back(script, start, key):
    map = read_map(script(""))
    map.game = GAMES[key]
    assert start(map).evaluate("s", "return resurrectunreachable()") == 0


@pytest.mark.parametrize("name", ["len", "clear"])
def test_an_entity_may_be_named_like_a_method_of_tables(host, start, name):
    add_entity(host, "logic_relay", name, outputs=[("OnTrigger", name, "Kill")])
    add_entity(host, "point_template", "t", Template01=name)
    game = start(host)
    game.fire("t", "ForceSpawn")
    game.advance(ticks=1)
    assert [entity.name for entity in game.spawned()] == [f"{name}&0001"]


def test_running_out_of_edicts_ends_the_server(host):
    with Game(host) as game, pytest.raises(ServerCrash, match="ED_Alloc"):
        game.fill_edicts(2049)


@pytest.mark.parametrize("program", ["no-such-program", os.__file__])
def test_a_wrong_interpreter_is_bad_input(host, monkeypatch, program):
    monkeypatch.setenv("NUTMAZE_SQ", program)
    with pytest.raises(SimulatorError, match="NUTMAZE_SQ is"), Game(host):
        pass


def test_a_python_that_cannot_start_is_named(host, monkeypatch):
    monkeypatch.delenv("NUTMAZE_SQ", raising=False)
    monkeypatch.setattr("sys.executable", "no-such-python")
    with pytest.raises(SimulatorError, match="cannot start no-such-python"), Game(host):
        pass


THREE_CALLS = """function Go() {
    EntFire("nobody", "Kill")
    printl(self.GetCenter().z)
}"""


@pytest.mark.parametrize(
    ("trip", "calls", "lines"),
    [({}, 3, 1), ({"before": [3]}, 3, 0), ({"after": [3]}, 3, 1), ({"after": [2]}, 2, 0)],
)
def test_the_guard_strikes_round_any_engine_call(script, trip, calls, lines):
    with Game(script(THREE_CALLS), engine=Engine(counts_calls=True)) as game:
        game.trip_guard(**trip)
        game.evaluate("s", "Go()")
        assert (game.engine_calls, len(printed(game))) == (calls, lines)
        assert ["SQQuerySuspend" in e.message for e in game.trace.errors] == [True] * len(trip)


def test_engine_calls_are_counted_only_on_request(host, start):
    with pytest.raises(SimulatorError, match="counts_calls"):
        start(host).trip_guard(before=[1])


def test_a_peak_of_edicts_can_end(host, start):
    game = start(host)
    base = game.edicts
    game.fill_edicts(1000)
    game.free_edicts()
    assert game.edicts == base


@pytest.mark.parametrize(
    ("delay", "quiet", "is_still"), [(0.25, 2.5, True), (0.05, 0.1, True), (0.01, 0.1, False)]
)
def test_settling_waits_for_work_but_not_for_a_timer(script, start, delay, quiet, is_still):
    text = f"""function Poll() {{
        EntFireByHandle(self, "CallScriptFunction", "Poll", {delay}, null, null)
        EntFireByHandle(self, "RunScriptCode", "1", 0, null, null)
    }}
    Poll()"""
    assert start(script(text)).settle(quiet, limit=5) == is_still


@pytest.mark.parametrize("hours", [0, 9, 72])
def test_one_long_advance_is_the_same_as_many_short_ones(script, start, hours):
    delays = [0.01, 0.02, 0.5, 0.51, 1.3, 2.999, 4]
    map = script("".join(f'EntFire("s", "RunScriptCode", "printl({d})", {d})\n' for d in delays))
    long, short = (start(map, engine=Engine(start_time=hours * 3600)) for _ in range(2))
    long.advance(ticks=400)
    for _ in range(400):
        short.advance(ticks=1)
    assert len(long.trace.console) == len(delays)
    assert (long.tick, long.trace.console) == (short.tick, short.trace.console)
