"""Each game offers its own calls and rules, and no other game's."""

import pytest

from nutmaze import Game
from nutmaze.games import GAMES
from nutmaze.vmf import read_map
from support import add_entity, fired, where

HOME = (200, -500, 0)


@pytest.fixture
def play(script, start):
    def load(key, text=""):
        map = read_map(script(text))
        map.game = GAMES[key]
        return start(map)

    return load


def texts(lines):
    return [line.text for line in lines]


@pytest.mark.parametrize("key", GAMES)
def test_a_script_sees_only_its_games_names(play, key):
    game, api = play(key), GAMES[key].scripts
    keys = "local names = []; foreach (k, v in {}) names.push(k); return names"
    names = set(game.evaluate("s", keys.format("getroottable()")))
    assert api.engine_globals <= names <= api.engine_globals | api.squirrel_globals | {"__engine"}
    assert game.evaluate("s", 'return "IsAlive" in self') == (key != "csgo")
    assert game.evaluate("s", 'return "AddCustomAttribute" in self') == (key == "tf2")


@pytest.mark.parametrize(("key", "seconds"), [("csgo", 1 / 64), ("tf2", 0.015), ("css", 0.015)])
def test_a_tick_is_as_long_as_in_the_game(play, key, seconds):
    game = play(key)
    assert game.evaluate("s", "return FrameTime()") == pytest.approx(seconds)
    began = game.evaluate("s", "return Time()")
    game.advance(ticks=200)
    assert game.evaluate("s", "return Time()") - began == pytest.approx(200 * seconds, abs=0.001)


@pytest.mark.parametrize("key", ["tf2", "css"])
def test_players_are_found_by_index_and_text_says_whom_it_went_to(play, key):
    game = play(key)
    first, bot = game.add_player(HOME), game.add_player(HOME, is_bot=True)
    game.slay(first)
    code = """local found = []
    for (local i = 1; i <= MaxClients(); i++) {
        local player = PlayerInstanceFromIndex(i)
        if (player) found.push([player.IsAlive(), IsPlayerABot(player), player.GetClassname()])
    }
    ClientPrint(PlayerInstanceFromIndex(2), 3, "you"); ClientPrint(null, 4, "all")
    ClientPrint(null, 3, array(250, "a").reduce(@(a, b) a + b))
    return found"""
    assert game.evaluate("s", code) == [[False, False, "player"], [True, True, "player"]]
    lines = game.trace.chat + game.trace.centre
    assert [(line.text, line.player) for line in lines] == [("you", bot), ("all", None)]


EVENTS = """
function OnGameEvent_teamplay_round_start(event) { printl("round") }
function OnGameEvent_player_death(event) { printl("death") }
function OnGameEvent_player_spawn(event) {
    local player = GetPlayerFromUserID(event.userid)
    printl("spawn")
    player.SetCollisionGroup(17)
    player.AddCustomAttribute("too soon", 1, -1)
    EntFireByHandle(self, "CallScriptFunction", "Later", 0, player, null)
}
function Later() { activator.AddCustomAttribute("no_attack", 1, -1) }
__CollectGameEventCallbacks(this)
__CollectGameEventCallbacks(this)
"""


def test_callbacks_run_once_and_end_with_their_round(play):
    game = play("tf2", EVENTS)
    me = game.add_player(HOME)
    game.slay(me)
    game.restart_round()
    game.advance(ticks=1)
    assert texts(game.trace.console) == ["round", "spawn", "death", "spawn", "round"]
    state = game.player(me)
    assert (state.is_alive, state.collision_group, state.attributes) == (True, 17, {"no_attack": 1})


def test_a_restart_deletes_a_players_damage_filter(host, play):
    add_entity(host, "filter_activator_name", "harmless")
    game = play("css")
    me = game.add_player(HOME)
    game.fire("player", "SetDamageFilter", "harmless")
    game.advance(ticks=1)
    assert game.player(me).damage_filter == "harmless"
    game.restart_round()
    assert game.player(me).damage_filter is None


def test_dispatchspawn_revives_only_a_player_whose_state_is_active(play):
    game = play("css")
    me = game.add_player(HOME)
    game.slay(me)
    game.evaluate("s", "PlayerInstanceFromIndex(1).DispatchSpawn()")
    assert not game.player(me).is_alive
    game.evaluate("s", 'NetProps.SetPropInt(PlayerInstanceFromIndex(1), "m_iPlayerState", 0)')
    game.evaluate("s", "PlayerInstanceFromIndex(1).DispatchSpawn()")
    assert (game.player(me).is_alive, where(game, me) == HOME) == (True, False)


def test_tf2_sets_only_listed_convars_and_runs_no_command(play):
    game = play("tf2", 'Convars.SetValue("mp_timelimit", 5); Convars.SetValue("rcon_password", 1)')
    game.evaluate("s", 'SendToConsoleServer("mp_timelimit 6")')
    assert texts(game.trace.refused_commands) == ["rcon_password 1", "mp_timelimit 6"]
    assert game.evaluate("s", 'return Convars.GetInt("mp_timelimit")') == 5


def test_what_is_not_modelled_is_noted_and_throws_nothing(play):
    game = play("tf2", "NetProps.GetPropArraySize(self, Constants.ETFTeam.TF_TEAM_RED)")
    assert "NetProps.GetPropArraySize" in game.trace.unsimulated


def test_angles_are_qangles_which_a_maker_refuses(script, host):
    add_entity(host, "env_entity_maker", "maker", EntityTemplate="t", angles="0 90 0")
    map = read_map(script(""))
    map.game = GAMES["tf2"]
    with Game(map) as game:
        assert game.evaluate("maker", "return self.GetAbsAngles().Forward().y") == 1
        game.evaluate("maker", "self.SpawnEntityAtLocation(Vector(), QAngle())")
        assert "Vector argument" in game.trace.errors[0].message


@pytest.mark.parametrize(
    ("key", "outcome"), [("csgo", "draw"), ("tf2", "bluwin"), ("css", "terroristswin")]
)
def test_only_the_games_own_entity_ends_a_round(host, play, key, outcome):
    for classname in ("game_round_end", "game_round_win", "info_map_parameters"):
        add_entity(host, classname, "end", TeamNum="2")
    game = play(key)
    for input in ("EndRound_Draw 7", "SetTeam 3", "RoundWin 0", "FireWinCondition 8"):
        game.fire("end", *input.split())
    game.advance(ticks=1)
    assert texts(game.trace.round_ends) == [outcome]


@pytest.mark.parametrize(
    ("key", "flags", "by_hand", "by_walking"),
    [("css", 1025, 1, 0), ("tf2", 1025, 0, 0), ("tf2", 513, 1, 0), ("tf2", 257, 1, 1)],
)
def test_a_button_takes_use_a_shot_or_a_touch(host, play, key, flags, by_hand, by_walking):
    box = ((400, -516, 48), (408, -484, 80))
    add_entity(host, "func_button", "b", "404 -500 64", box=box, spawnflags=str(flags))
    game = play(key)
    me = game.add_player(HOME)
    assert not game.walk(me, (500, -500, 0))
    assert where(game, me)[0] == 400 - GAMES[key].player.radius
    assert [each.output for each in fired(game, "b")].count("OnPressed") == by_walking
    game.advance(2)
    assert game.press("b", me) == by_hand


def test_csgo_hears_of_spawns_by_a_listener_and_writes_to_one_player(host, play):
    output = ("OnEventFired", "!self", "RunScriptCode", "")
    keys = {"EventName": "player_spawn", "IsEnabled": "1", "FetchEventData": "1", "TeamNum": "3"}
    add_entity(host, "logic_eventlistener", "ear", outputs=[output], **keys)
    add_entity(host, "game_text", "text", message="old")
    add_entity(host, "env_hudhint", "hint", message="all", spawnflags="1")
    game = play("csgo")
    game.add_player(HOME, team=2)
    me = game.add_player(HOME, team=3)
    assert (len(fired(game, "ear")), game.evaluate("ear", "return event_data.userid")) == (1, me)
    game.fire("text", "SetText", "new")
    game.fire("text", "Display")
    game.fire("text", "Display", player=me)
    game.fire("hint", "ShowHudHint")
    game.advance(ticks=1)
    assert [(line.text, line.player) for line in game.trace.hud] == [("new", me), ("all", None)]


def test_a_tf2_spawn_takes_no_edict_and_belongs_to_a_team(host, play):
    add_entity(host, "info_player_teamspawn", "red", "100 -100 0", TeamNum="2")
    add_entity(host, "info_player_teamspawn", "blu", "300 -100 0", TeamNum="3")
    game = play("tf2")
    assert game.entities("red")[0].slot is None
    assert where(game, game.add_player(team=3)) == (300, -100, 0)


@pytest.mark.parametrize("key", ["tf2", "css"])
@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ('it.AcceptInput("AddOutput", "targetname b", null, null); return it.GetName()', "b"),
        ('it.AcceptInput("AddOutput", "health 77", null, null); return it.GetHealth()', 77),
        ("it.Teleport(true, to, false, turn, false, to); return state()", "5 0 0"),
        ("it.Teleport(false, to, true, turn, true, to); return state()", "0 90 5"),
        ('return NetProps.GetPropString(it, "m_iName")', "a"),
        ('return NetProps.GetPropInt(PlayerInstanceFromIndex(1), "m_iHealth")', 100),
        ('return NetProps.GetPropInt(PlayerInstanceFromIndex(1), "m_iTeamNum")', 2),
    ],
)
def test_calls_answer_as_valves_server_code_does(play, key, code, expected):
    game = play(key)
    game.add_player(HOME)
    start = """local it = SpawnEntityFromTable("info_target", { targetname = "a" })
    local to = Vector(5, 5, 5), turn = QAngle(0, 90, 0)
    local state = @() it.GetOrigin().x + " " + it.GetAbsAngles().y + " " + it.GetAbsVelocity().x
    """
    assert (game.evaluate("s", start + code), game.trace.unsimulated) == (expected, [])
