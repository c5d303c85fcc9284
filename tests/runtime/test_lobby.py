"""What the complete map does without a race."""

import re

import pytest

from support import chat, fired, last_seed, press, run_through, stands_whole, visit, where

EXIT = (13 * 128, -13 * 128, 0)


@pytest.mark.parametrize("trigger", ["button", "round_start", "lever"])
def test_one_maze_stands_from_the_start_of_each_round(build, start, trigger):
    built = build(trigger=trigger)
    game = start(built.map)
    for count in (1, 2):
        game.advance(0.2)
        assert len(fired(game, "maze_on_built")) == count
        assert stands_whole(game, built, last_seed(game))
        game.restart_round()


def test_a_race_and_a_prefab_wait_for_their_press(build, start):
    for map in (lambda: build(race=True).map, lambda: build().prefab):
        game = start(map())
        game.advance(5)
        assert game.spawned() == []
        assert all(gate.solids for gate in game.entities("maze_gate"))


def test_a_newcomer_runs_from_a_spawn_to_the_goal_and_is_timed_and_led_back(build, start):
    built = build(seed=3)
    game = start(built.map)
    player = game.add_player(game.entities(classname="info_player_terrorist")[0].origin)
    game.advance(30)  # the clock starts at the entrance
    assert game.walk(player, [(0, 200, 0), (0, 0, 0)])
    began = game.tick
    run_through(game, built, player)
    (seconds,) = re.fullmatch(r"Through the maze in (.*) seconds!", *chat(game)).groups()
    assert float(seconds) == pytest.approx((game.tick - began) / 64, abs=0.5)
    assert where(game, player)[1] > 80
    assert [line.entity for line in game.trace.sounds] == ["maze_sound_built", "maze_sound_finish"]


@pytest.mark.parametrize(("options", "word"), [({}, "beacon"), ({"race": True}, "button")])
def test_each_player_is_greeted_once_and_alone(build, start, options, word):
    game = start(build(**options).map)
    players = [game.add_player((x, 400, 0)) for x in (0, 100)]
    game.advance(1)
    visit(game, players[0], (0, 9000, 0), (0, 400, 0))
    assert [(line.player, word in line.text) for line in game.trace.hud] == [
        (player, True) for player in players
    ]


def test_crossing_an_empty_floor_is_no_feat(build, start):
    game = start(build().map)
    game.fire("maze_clear", "Trigger")
    game.settle()
    player = game.add_player((0, 0, 0))
    assert game.walk(player, EXIT)
    assert chat(game) == []


@pytest.mark.parametrize("weapons", [False, True])
def test_players_are_harmless_unless_they_get_weapons(build, start, weapons):
    game = start(build(weapons=weapons).map)
    player = game.add_player(game.entities(classname="info_player_terrorist")[0].origin)
    game.advance(0.1)
    commands = {line.text for line in game.trace.commands}
    is_guarded = game.player(player).damage_filter == "maze_no_damage"
    assert ("mp_damage_scale_t_body 0" in commands, is_guarded) == (not weapons,) * 2
    assert ("mp_buy_anywhere 1" in commands, "mp_solid_teammates 0" in commands) == (weapons, True)
    assert game.trace.refused_commands == []


def test_the_warm_up_is_long_enough_not_to_loop(build, start):
    commands = dict(line.text.split() for line in start(build().map).trace.commands)
    assert 7 < int(commands["mp_warmuptime"]) <= 15


@pytest.mark.parametrize("race", [False, True])
def test_sounds_and_announcements_pool_no_strings(build, start, race):
    game = start(build(race=race).map)
    player = game.add_player((0, 300, 0))
    sizes = []
    for run in range(5):
        press(game)
        game.advance(3.5 + run / 3)
        visit(game, player, (0, 0, 0), EXIT)
        game.advance(0.5)
        sizes.append(game.trace.pooled_strings)
    assert len(chat(game)) >= 5
    assert len(set(sizes[1:])) == 1
