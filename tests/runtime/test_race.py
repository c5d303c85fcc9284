"""The race kit, and what the script says."""

import math
import re

import pytest

from nutmaze import inject_maze
from nutmaze.mirror.maze import generate
from support import add_entity, centre, chat, fired, last_seed, marks, press, visit, where

EXIT = (13 * 128, -13 * 128, 0)


def is_shut(game, name="maze_gate"):
    return bool(game.entities(name)[0].solids)


def reach(game, player, goal=EXIT, entrance=(0, 0, 0)):
    visit(game, player, entrance, goal)


@pytest.fixture
def game(build, start):
    return start(build(race=True, time_limit=20, players=64).map)


def go(game):
    press(game)
    game.advance(3.1)


def test_the_gate_opens_after_the_countdown_and_shuts_for_the_next_build(game):
    assert is_shut(game)
    press(game)
    game.advance(2.7)
    assert is_shut(game)
    game.advance(0.4)
    assert not is_shut(game)
    assert centre(game) == [*(f"The race starts in {second}" for second in (3, 2, 1)), "Go!"]
    assert chat(game) == []
    in_the_doorway = game.add_player((0, 90, 0))
    press(game)
    assert is_shut(game)
    assert where(game, in_the_doorway)[1] > 200


def test_the_gate_shuts_for_a_maze_that_has_no_walls(build, start):
    game = start(build(race=True, algorithm="scatter", density=0).map)
    go(game)
    assert not is_shut(game)
    in_the_doorway = game.add_player((0, 90, 0))
    press(game)
    assert is_shut(game)
    assert where(game, in_the_doorway)[1] > 200


def test_a_player_who_leans_on_the_gate_is_not_sent_back_at_the_start(game):
    press(game)
    keen = game.add_player((0, 96.03125, 0))
    game.advance(3.1)
    assert where(game, keen) == (0, 96.03125, 0)


def test_each_player_is_counted_once_and_gets_back_to_the_button(game):
    first, second = (game.add_player((x, 300, 0), is_bot=x > 0) for x in (0, 100))
    go(game)
    game.advance(5)
    for player in (first, second, first):
        reach(game, player)
        assert where(game, player)[1] > 80
    places = [re.fullmatch(r"Place (\d+): (\d+\.\d\d) seconds", line) for line in chat(game)]
    places = list(filter(None, places))
    assert [place[1] for place in places] == ["1", "2"]
    assert 5 < float(places[0][2]) < float(places[1][2]) < 5.4
    assert [each.activator for each in fired(game, "maze_on_first")] == [first]
    assert [each.activator for each in fired(game, "maze_on_finish")] == [first, second]


def test_64_finish_in_one_tick(game):
    players = [game.add_player((index * 40, 5000, 0), is_bot=index % 2 == 1) for index in range(64)]
    go(game)
    for place in ((0, 0, 0), EXIT):
        for player in players:
            game.move(player, place)
        game.advance(ticks=2)
    assert [each.activator for each in fired(game, "maze_on_finish")] == players
    assert len({where(game, player) for player in players}) == 64
    assert all(where(game, player)[2] < 18 for player in players)
    assert all((call.lines or 0) <= 20_000 for call in game.trace.calls)


def test_the_dead_do_not_finish_and_a_newcomer_is_not_taken_for_one_who_left(game):
    dead, leaver = game.add_player((0, 300, 0)), game.add_player((100, 300, 0))
    game.add_player((200, 300, 0))  # keeps the race going
    go(game)
    game.slay(dead)
    reach(game, dead)
    reach(game, leaver)
    game.remove(leaver)
    game.advance(2)
    newcomer = game.add_player((100, 300, 0))
    reach(game, newcomer)
    assert [each.activator for each in fired(game, "maze_on_finish")] == [leaver, newcomer]


def test_time_out_marks_the_route_and_ends_the_counting(build, start):
    built = build(race=True, time_limit=20)
    game = start(built.map)
    late = game.add_player((0, 300, 0))
    go(game)
    game.advance(19.5)
    assert not fired(game, "maze_on_timeout")
    game.advance(1)
    assert len(fired(game, "maze_on_timeout")) == 1
    route = generate(built.layout.recipe, last_seed(game)).route
    assert sorted(marks(game)) == sorted((128 * x, -128 * y) for x, y in route)
    reach(game, late)
    assert not fired(game, "maze_on_finish")
    assert where(game, late)[1] > 80


def test_the_route_is_shown_once_on_request_and_goes_with_the_maze(game):
    go(game)
    player = game.add_player((0, 300, 0))
    reach(game, player)
    game.move(player, (0, 0, 0))  # a mark must neither trap nor move this player
    assert game.press("maze_route_button")
    game.settle()
    shown = marks(game)
    game.fire("maze_show_route", "Trigger")
    game.settle()
    assert shown == marks(game) != []
    assert game.entities(classname="player")[0].origin == (0, 0, 0)
    press(game)
    assert marks(game) == []


def test_a_reroll_starts_a_new_race_and_the_old_timers_do_nothing(game):
    player = game.add_player((0, 300, 0))
    go(game)
    reach(game, player)
    game.advance(10)
    go(game)
    game.advance(15)  # past the first race's limit
    assert not fired(game, "maze_on_timeout")
    reach(game, player)
    assert len(fired(game, "maze_on_first")) == 2
    assert centre(game).count("Go!") == 2


@pytest.mark.parametrize("seconds", [1, 5])
def test_a_restart_ends_the_race(game, seconds):
    press(game)
    game.advance(seconds)
    game.restart_round()
    said = chat(game), centre(game)
    game.advance(30)
    assert is_shut(game)
    assert (chat(game), centre(game)) == said
    go(game)
    assert not is_shut(game)


@pytest.mark.parametrize("has_waiting_area", [True, False])
def test_two_teams_each_run_to_the_others_end(build, start, has_waiting_area):
    game = start(build(race=True, symmetry="rotate", size=13).map)
    if not has_waiting_area:
        game.fire("maze_waiting*", "Kill")
    ends = {2: (0, 0, 0), 3: (1536, -1536, 0)}
    players = {team: game.add_player((700 + 40 * team, -700, 0), team=team) for team in ends}
    go(game)
    assert (is_shut(game), is_shut(game, "maze_gate_exit")) == (False, False)
    assert where(game, players[2])[1] > -100
    assert where(game, players[3])[1] < -1436
    for team, player in players.items():
        visit(game, player, ends[team])
    assert not fired(game, "maze_on_finish")
    for team, player in players.items():
        visit(game, player, ends[5 - team])
    assert [each.activator for each in fired(game, "maze_on_finish")] == list(players.values())


def test_messages_come_in_chinese(build, start):
    game = start(build(race=True, language="zh-CN").map)
    go(game)
    assert centre(game)[0::3] == ["比赛还有 3 秒开始", "开始！"]


@pytest.mark.parametrize(
    "text",
    [
        'say "hi" \\n \\',
        "100% %s %d %n",
        '"); Destroy(); //',
        "{{ 7 }} {0} {% x %}",
        "第一\x04face\n二",
    ],
)
def test_a_mappers_message_stays_text(build, start, text):
    messages = {"countdown": text + "{seconds}" + text, "through": text}
    game = start(build(race=True, messages=messages).map)
    go(game)
    assert centre(game)[0] == f"{text}3{text}"
    game = start(build(messages=messages).map)
    press(game)
    reach(game, game.add_player((0, 300, 0)))
    assert game.trace.chat[0].text == f" {text}"


@pytest.mark.parametrize("ticks", [0, 3, 5, 6, 40, 250])
def test_no_request_leaves_the_gate_shut_for_good(game, ticks):
    for last in ("maze_clear", "maze_replay", "maze_show_route"):
        game.fire("maze_build", "Trigger")
        game.advance(ticks=ticks)
        game.fire(last, "Trigger")
        game.advance(4)
        assert not is_shut(game)


def test_a_build_that_fails_opens_the_gate(game):
    go(game)
    game.fill_edicts(1899)
    game.fire("maze_chunk1_y2", "Kill")
    game.fire("maze_script", "RunScriptCode", "build_seed(1)")
    game.advance(4)
    assert (len(fired(game, "maze_on_failed")), is_shut(game)) == (1, False)


INSIDE = (0, -256, 0)  # a room


def test_a_press_does_not_cancel_a_race_and_a_relay_does(game):
    runner, stranger = game.add_player((0, 300, 0)), game.add_player((100, 300, 0))
    go(game)
    seed = last_seed(game)
    for wait in (0, 12):  # at first nobody has entered; later one has
        game.advance(wait)
        for button in ("maze_button", "maze_route_button"):
            assert game.press(button, stranger)
        visit(game, runner, (0, 0, 0), INSIDE)
        game.advance(2)
    assert (last_seed(game), marks(game), where(game, runner)) == (seed, [], INSIDE)
    assert chat(game) == ["A race is on. Press again when it is over."] * 2
    assert press(game) != seed


def test_one_who_idles_in_the_lobby_holds_nobody_up(game):
    idler = game.add_player((0, 300, 0))
    go(game)
    seed = last_seed(game)
    game.advance(10)
    game.press("maze_button", idler)
    game.advance(1)
    assert last_seed(game) != seed


@pytest.mark.parametrize("at_finish", ["return", "stay", "podium"])
@pytest.mark.parametrize("reroll", [True, False])
def test_a_race_ends_with_the_last_finisher_and_a_rematch_follows(build, start, at_finish, reroll):
    game = start(build(race=True, time_limit=20, at_finish=at_finish, reroll=reroll).map)
    players = [game.add_player((x, 300, 0)) for x in (0, 100)]
    go(game)
    seed = last_seed(game)
    for player, shift in zip(players, (-20, 20), strict=True):
        spot = (EXIT[0] + shift, *EXIT[1:])
        reach(game, player, spot)
        assert (where(game, player) == spot) == (at_finish == "stay")
    game.press("maze_route_button", players[0])
    game.advance(30)
    assert marks(game)
    assert not fired(game, "maze_on_timeout")
    assert not any("Time is up" in line for line in chat(game))
    game.press("maze_button", players[0])
    game.advance(4)
    assert centre(game).count("Go!") == 2
    assert (last_seed(game) != seed) == reroll
    assert all(where(game, player)[1] > 80 for player in players)


def test_finishers_go_to_the_destination_each_to_a_spot_of_their_own(host, start):
    add_entity(host, "info_teleport_destination", "podium", origin="1700 -768 0")
    inject_maze(host, fit="room", entrance="0,2", exit="10,6", race=True, at_finish="podium")
    game = start(host)
    players = [game.add_player((-400, -200 - 40 * index, 0)) for index in range(3)]
    go(game)
    for player in players:
        reach(game, player, (1344, -832, 0), (64, -320, 0))
    spots = {where(game, player)[:2] for player in players}
    assert len(spots) == 3
    assert all(math.dist(spot, (1700, -768)) < 60 for spot in spots)


@pytest.mark.parametrize(
    ("team", "relay", "name", "winner"),
    [
        (2, "maze_on_t_win", "Terrorists", "terroristswin"),
        (3, "maze_on_ct_win", "Counter-Terrorists", "counterterroristswin"),
    ],
)
def test_the_first_finishers_team_wins_the_round(build, start, team, relay, name, winner):
    game = start(build(race=True, end_round=True, messages={"finish": "{team} {place}"}).map)
    players = [game.add_player((side * 40, 300, 0), team=side) for side in (team, 5 - team)]
    go(game)
    for player in players:
        reach(game, player)
    wins = [each for each in game.trace.outputs if each.entity.endswith("_win")]
    assert [(each.entity, each.activator) for each in wins] == [(relay, players[0])]
    assert {f"{name} 1", f"{name} win!"} <= set(chat(game))
    assert [line.text for line in game.trace.round_ends] == [winner]


def test_the_best_time_outlasts_the_round(game):
    player = game.add_player((0, 300, 0))
    for seconds in (5, 8, 2):
        game.restart_round()
        go(game)
        game.advance(seconds)
        reach(game, player)
    best = [line.split()[-2] for line in chat(game) if line.startswith("Best time")]
    assert [int(float(time)) for time in best] == [5, 5, 2]
    assert game.trace.round_ends == []


def test_the_countdown_the_start_and_the_finish_each_have_a_sound(game):
    player = game.add_player((0, 300, 0))
    go(game)
    reach(game, player)
    sounds = [line.entity.removeprefix("maze_sound_") for line in game.trace.sounds]
    assert sounds == ["built", "countdown", "countdown", "countdown", "go", "finish"]


def test_the_route_button_never_ends_a_race(game):
    idler = game.add_player((0, 300, 0))
    go(game)
    game.advance(12)
    game.press("maze_route_button", idler)
    game.advance(1)
    reach(game, idler)
    assert [line[:7] for line in chat(game)[:2]] == ["A race ", "Place 1"]
    assert marks(game) == []


def test_a_touch_that_may_reroll_does_not_cancel_a_race(host, start):
    box = ((-300, -400, 0), (-280, -200, 72))
    add_entity(host, "trigger_multiple", "line", "-290 -300 36", box=box, spawnflags="1")
    inject_maze(host, fit="room", entrance="0,2", race=True, trigger="line", reroll=True)
    game = start(host)
    runner = game.add_player((-290, -380, 0))
    game.advance(4)
    visit(game, runner, (64, -320, 0), (320, -320, 0))
    game.advance(10)
    game.add_player((-290, -220, 0))
    game.advance(2)
    assert (len(fired(game, "maze_on_built")), where(game, runner)) == (1, (320, -320, 0))


def test_a_race_at_round_start_can_end_in_a_draw_and_has_a_rematch(build, start):
    game = start(build(race=True, trigger="round_start", end_round=True, time_limit=5).map)
    player = game.add_player((0, 300, 0))
    game.advance(10)
    assert [line.text for line in game.trace.round_ends] == ["draw"]
    assert game.press("maze_button", player)
    game.advance(4)
    assert centre(game).count("Go!") == 2


def test_a_countdown_that_was_edited_to_a_fraction_ends_on_time(game):
    game.evaluate("maze_script", "settings.countdown = 2.5")
    press(game)
    game.advance(2.5)
    assert not is_shut(game)


def test_marks_that_do_not_fit_are_left_out_and_the_maze_stays(game):
    go(game)
    game.fill_edicts(1895)
    game.advance(25)
    assert "the maze stands, but the route's marks" in game.trace.console[-1].text
    assert game.spawned()
    assert marks(game) == []
