"""Relays, triggers and the console: what a mapper wires without reading Squirrel."""

import pytest

from nutmaze import check_maps, inject_maze
from support import add_entity, fired, last_seed, press, stands_whole


def events(game):
    return [o.entity.removeprefix("maze_on_") for o in game.trace.outputs if "_on_" in o.entity]


def test_relays_build_clear_and_replay_and_say_so(build, start_empty):
    built = build()
    game = start_empty(built.map)
    seed = press(game)
    game.fire("maze_clear", "Trigger")
    game.settle()
    assert game.spawned() == []
    game.restart_round()
    game.fire("maze_replay", "Trigger")
    game.settle()
    assert stands_whole(game, built, seed)
    assert events(game) == ["started", "built", "cleared", "started", "built"]


@pytest.mark.parametrize("seed", ["-1", "1.5", '"x"', "null"])
def test_a_bad_seed_from_the_console_changes_nothing(build, start, seed):
    built = build()
    game = start(built.map)
    standing = press(game)
    game.fire("maze_script", "RunScriptCode", f"build_seed({seed})")
    game.settle()
    assert "whole number" in game.trace.console[-1].text
    assert stands_whole(game, built, standing)


def test_without_reroll_a_maze_stands_until_it_is_cleared(build, start_empty):
    game = start_empty(build(reroll=False).map)
    assert press(game) is not None
    assert press(game) is None
    game.fire("maze_clear", "Trigger")
    assert press(game) is not None


def test_round_start_builds_in_every_round_and_needs_no_button(build, start):
    built = build(trigger="Round Start")
    game = start(built.map)
    assert game.entities(classname="func_button") == []
    for count in (1, 2, 3):
        game.settle()
        assert len(fired(game, "maze_on_built")) == count
        assert stands_whole(game, built, last_seed(game))
        game.restart_round()


@pytest.mark.parametrize(
    ("classname", "output", "setting"),
    [
        ("func_button", "OnPressed", None),
        ("trigger_multiple", "OnStartTouch", None),
        ("logic_relay", "OnTrigger", None),
        ("func_door", "OnFullyClosed", "OnFullyClosed"),
    ],
)
def test_the_mappers_own_entity_can_be_the_trigger(host, start, classname, output, setting):
    box = ((-60, -20, 48), (-40, 0, 64)) if classname != "logic_relay" else None
    add_entity(host, classname, "Lever", "-50 -10 56", box=box, spawnflags="1025")
    inject_maze(host, fit="room", trigger="Lever", trigger_output=setting)
    game = start(host)
    for count in (1, 2):
        game.fire_output("lever", output)
        game.settle()
        assert len(fired(game, "maze_on_built")) == count
        game.restart_round()
        game.advance(ticks=1)
    assert check_maps(host, presses=2).findings == []


@pytest.mark.parametrize(("reroll", "mazes"), [(None, 1), (False, 1), (True, 3)])
def test_a_touch_replaces_a_standing_maze_only_on_request(host, start, reroll, mazes):
    box = ((-200, -400, 0), (-100, -200, 99))
    add_entity(host, "trigger_multiple", "porch", "-150 -300 50", box=box, spawnflags="1")
    inject_maze(host, fit="room", trigger="porch", reroll=reroll)
    game = start(host)
    for _ in range(3):
        game.add_player((-150, -300, 0))
        game.advance(1)
    assert len(fired(game, "maze_on_built")) == mazes
    assert press(game) is not None or reroll is False
