"""Who has finished, and whose run a press may not spoil; with a race and without."""

from pathlib import Path

import pytest

from nutmaze import check_maps, inject_maze
from shapes import block, entity, hall
from support import (
    centre,
    chat,
    codes,
    edit,
    entity_text,
    finishers,
    last_seed,
    press,
    route_points,
    run_through,
    visit,
    where,
)

EXIT = (13 * 128, -13 * 128, 0)
ALCOVE = (13 * 128, -14 * 128, 0)
either = pytest.mark.parametrize("race", [False, True])


def opened(game):
    press(game)
    game.advance(3.1)
    return game


@either
def test_waiting_behind_the_exit_wins_nothing(build, start, race):
    built = build(race=race)
    game = start(built.map)
    cheat = game.add_player(ALCOVE)
    opened(game).walk(cheat, EXIT)
    game.advance(0.1)
    assert (finishers(game), chat(game), where(game, cheat)[1] > 80) == ([], [], True)
    run_through(game, built, cheat)
    assert finishers(game) == [cheat]


def test_pressing_the_far_button_wins_nothing(build, start):
    built = build(race=True, symmetry="rotate", size=13, at_finish="stay")
    game = opened(start(built.map))
    cheat = game.add_player((0, 300, 0))
    run_through(game, built, cheat)
    assert game.walk(cheat, (1536, -1700, 0))
    assert game.press("maze_button_exit", cheat)
    game.advance(3.5)
    assert where(game, cheat)[1] > 80  # called back to the start
    visit(game, cheat, (1536, -1700, 0), (1536, -1536, 0))
    assert finishers(game) == [cheat]


@either
def test_staying_at_the_exit_through_a_replay_wins_nothing(build, start, race):
    built = build(race=race, finishers="all", at_finish="stay")
    game = opened(start(built.map))
    cheat = game.add_player((0, 300, 0))
    run_through(game, built, cheat)
    assert game.walk(cheat, ALCOVE)
    game.fire("maze_replay", "Trigger")
    game.advance(3.5)
    assert game.walk(cheat, EXIT)
    assert finishers(game) == [cheat]


@either
def test_walking_round_a_maze_on_open_ground_wins_nothing(start, race):
    host = hall()
    done = inject_maze(host, at=(0, 0, 0), size=5, race=race, finishers="all")
    game = opened(start(host))
    cheat = game.add_player((0, 200, 0))
    game.walk(cheat, [(0, 0, 0), (0, 200, 0), (700, 200, 0), (700, -700, 0), (512, -700, 0)])
    assert where(game, cheat)[:2] == pytest.approx((512, -700), abs=1)
    game.walk(cheat, (512, -512, 0))
    assert finishers(game) == []
    run_through(game, done, cheat)
    assert finishers(game) == [cheat]


def test_dying_or_changing_sides_ends_a_run(build, start):
    game = opened(start(build(symmetry="rotate", size=13).map))
    dead, turncoat = game.add_player((20, 0, 0)), game.add_player((-20, 0, 0))
    game.advance(0.1)
    game.slay(dead)
    visit(game, turncoat, (256, 0, 0))
    game.set_team(turncoat, 3)
    game.respawn(dead, (1536, -1536, 0))
    visit(game, turncoat, (0, 0, 0))
    assert finishers(game) == []


@either
def test_those_who_wait_on_the_mazes_own_tiles_can_finish(host, start, race):
    inject_maze(host, fit="room", entrance="0,2", exit="10,6", race=race, finishers="all")
    game = start(host)
    players = [game.add_player((100 + 40 * index, -700, 0)) for index in range(20)]
    visit(opened(game), players[-1], (1344, -832, 0))
    assert finishers(game) == [players[-1]]


@either
def test_a_strangers_press_does_not_wipe_out_a_run(build, start, race):
    built = build(race=race)
    game = opened(start(built.map))
    runner, stranger = game.add_player((0, 0, 0)), game.add_player((100, 300, 0))
    seed, route = last_seed(game), route_points(game, built)
    assert game.walk(runner, route[:-1])
    assert game.press("maze_button", stranger)
    game.advance(1.1)
    assert (last_seed(game), "Press again" in chat(game)[-1]) == (seed, True)
    game.walk(runner, route[-1])
    assert game.press("maze_button", stranger)
    game.advance(1)
    assert (finishers(game), last_seed(game) != seed) == ([runner], True)


@either
@pytest.mark.parametrize(
    ("griefing", "most"), [("still", 35), ("pacing", 210), ("in and out", 420)]
)
def test_nobody_blocks_the_button_for_good(build, start, race, griefing, most):
    game = opened(start(build(race=race).map))
    griefer, other = game.add_player((0, 0, 0)), game.add_player((100, 300, 0))
    seed, began = last_seed(game), game.tick
    away = {"still": (0, 0, 0), "pacing": (40, 0, 0), "in and out": (0, 200, 0)}[griefing]
    while last_seed(game) == seed:
        visit(game, griefer, away)
        game.advance(1.5)
        visit(game, griefer, (0, 0, 0))
        game.advance(2)
        game.press("maze_button", other)
        game.advance(0.2)
        assert game.tick - began < most * 64
    assert game.tick - began > 25 * 64


def test_no_button_is_silent(build, start):
    game = start(build(reroll=False).map)
    game.advance(1)
    game.press("maze_button")
    game.advance(0.1)
    assert chat(game) == ["This maze stays. The button cannot replace it."]
    game = start(build(race=True, time_limit=2).map)
    for button, wait in (
        ("route_button", 1),
        ("button", 1.1),
        ("button", 1),
        ("route_button", 5),
        ("route_button", 1),
    ):
        assert game.press(f"maze_{button}", game.add_player((0, 300, 0), edicts=1))
        game.advance(wait)
    assert [line[:12] for line in chat(game)] == [
        "There is no ",
        "A race is on",
        "Time is up. ",
        "The way is m",
    ]


def test_a_griefer_at_the_button_cannot_flood_the_chat(build, start):
    game = start(build(reroll=False).map)
    game.advance(1)
    for _ in range(50):
        game.press("maze_button")
        game.advance(0.5)
    assert len(chat(game)) == 3


def test_a_stage_has_finish_relays_and_hooks_for_one_team_and_nothing_else(host, start):
    Path("h.nut").write_text('function on_first(player) { printl("first " + player.GetTeam()); }')
    done = inject_maze(host, fit="room", entrance="0,2", exit="10,6", finishers="CT", hooks="h.nut")
    assert done.notes == ()
    game = opened(start(host))
    zombie, human = (game.add_player((-300, -300, 0), team=team) for team in (2, 3))
    for player in (zombie, human, human):
        run_through(game, done, player)
        assert where(game, player)[0] > 1280  # walks on
    assert (finishers(game), game.trace.console[-1].text) == ([human], "first 3")
    assert (
        chat(game),
        centre(game),
        game.entities("maze_gate"),
        game.entities("maze_route_button"),
    ) == ([], [], [], [])
    assert check_maps(host, presses=1).findings == []


def test_an_empty_message_prints_nothing(build, start):
    keys = ("countdown", "go", "finish", "best", "greeting_race", "failed", "bad_seed")
    game = opened(start(build(race=True, messages=dict.fromkeys(keys, "")).map))
    player = game.add_player((0, 300, 0))
    visit(game, player, (0, 300, 0), (0, 0, 0), EXIT)
    game.fire("maze_script", "RunScriptCode", "build_seed(-1)")
    game.settle()
    assert (
        finishers(game),
        chat(game),
        centre(game),
        len(game.trace.console) + len(game.trace.hud),
    ) == (
        [player],
        [],
        [],
        1,
    )


def test_a_dead_observer_holds_up_no_race_and_a_runner_with_1_health_does(build, start):
    game = opened(start(build(race=True).map))
    winner, observer, hurt = (game.add_player((x, 300, 0)) for x in (0, 50, 100))
    visit(game, observer, (0, 0, 0), (256, 0, 0))
    game.slay(observer)
    game.evaluate(hurt, "self.SetHealth(1)")
    visit(game, hurt, (0, 0, 0), (512, 0, 0))
    visit(game, winner, (0, 0, 0), EXIT)
    seed = last_seed(game)
    game.press("maze_button", winner)
    game.advance(1.1)
    assert last_seed(game) == seed
    visit(game, hurt, EXIT)
    game.press("maze_button", winner)
    game.advance(0.2)
    assert (finishers(game), last_seed(game) != seed) == ([winner, hurt], True)


@pytest.mark.parametrize("yaw", [0, 90, 180, 270])
def test_a_wide_door_leaves_no_gap_beside_the_gate(start, yaw):
    """The room is 640 units square, and each of its walls has a door of 300."""
    walls = []
    for low, high in ((-16, 170), (470, 656)):
        for near, far in ((-16, 0), (640, 656)):
            walls += [
                block((low, near, 0), (high, far, 512)),
                block((near, low, 0), (far, high, 512)),
            ]
    room = entity(
        "trigger_multiple",
        block((0, 0, 0), (640, 640, 64), "tools/toolstrigger"),
        targetname="room",
        origin="320 320 32",
    )
    host = hall(world=walls, entities=[room])
    inject_maze(host, fit="room", yaw=yaw, entrance="2,0", exit="centre", race=True)
    game = start(host)
    for along in (190, 320, 450):
        for outside in ((along, -60), (along, 700), (-60, along), (700, along)):
            player = game.add_player((*outside, 0), edicts=1)
            assert not game.walk(player, (320, 320, 0), limit=1)
            assert not all(0 < each < 640 for each in where(game, player)[:2])
    assert check_maps(host, presses=1).findings == []


def test_check_finds_that_a_cheat_can_finish(build):
    built = build()
    edit(built.map, entity_text(built.map, "maze_inside"), "")
    assert codes(check_maps(built.map, presses=1)) == {"broken-race"}
