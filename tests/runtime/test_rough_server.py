"""Stops, peaks, restarts and cheats at random, and what the script promises still holds."""

import random
from pathlib import Path

import pytest

from nutmaze import Engine
from nutmaze.games import CSGO
from support import (
    finishers,
    fired,
    forgive_stops,
    last_seed,
    make_stoppable,
    marks,
    pieces,
    press,
    route_points,
    stands_whole,
    stop_after,
    visit,
    wall_rects,
)

HOOKS = """
function on_built() { coin <- spawn_on_tile("maze_route_mark", 0, 0); after(1, look); }
function look() {
    after(1, look);
    if (maze_seed() != null) { path(route_tiles()[0], route_tiles().top()); }
}
"""
RACE = {"race": True, "countdown": 1, "time_limit": 6}
ITEMS = {"item_templates": ["gem"], "item_count": 2}
CONFIGS = {
    "plain": {"size": 25},
    "teams": {"size": "21x17", "symmetry": "rotate", "at_finish": "stay", "shift_every": 2, **RACE},
    "plates": {
        "size": 12,
        "wall_thickness": 32,
        "floor_material": "dev/graygrid",
        "loops": 0.3,
        "shift_every": 3,
    },
    "scatter": {"size": 12, "algorithm": "scatter", "trigger": "round_start", "finishers": "t"},
    "hooks": {"size": 13, "hooks": "h.nut", "reroll": False, "shift_every": 0, **ITEMS, **RACE},
}


def disturb(game, dice, players, cheat, goal):
    """Does one thing. The cheat gets to the goal in every way but through the entrance."""
    roll = dice.randrange(16)
    if roll < 4:
        relay = dice.choice(["build", "build", "shift", "shift", "clear", "replay", "show_route"])
        game.fire(f"maze_{relay}", "Trigger")
    elif roll == 4:
        for button in game.entities(classname="func_button"):
            game.press(button.id, dice.choice(players))
    elif roll == 5 and dice.random() < 0.3:
        stop_after(game)  # a script that is stopped as it loads is simply not there
        game.restart_round()
        game.advance(ticks=1)
    elif roll == 6:
        game.fill_edicts(dice.randrange(300, 520))
    elif roll == 7:
        game.free_edicts()
    elif roll < 11:
        stop_after(
            game,
            *(
                dice.randrange(1, dice.choice([50, 3000, 9000]))
                for _ in range(dice.choice([1, 1, 4]))
            ),
        )
    elif roll < 14:
        game.move(dice.choice(players), (dice.randrange(4) * 256, dice.randrange(4) * -256, 4))
    else:
        visit(game, cheat, (goal[0], goal[1] - 128, 0), goal)
    game.advance(ticks=dice.choice([1, 1, 1, 2, 5, 70]))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("options", CONFIGS.values(), ids=CONFIGS)
def test_one_whole_maze_or_none_and_no_cheat_finishes(build, start, options, seed):
    dice = random.Random(seed)
    Path("h.nut").write_text(HOOKS)
    built = build(edict_limit=500, players=1, **options)
    make_stoppable(built.script)
    order = dice.choice(["lowest", "oldest"])
    engine = Engine(tick_rate=dice.choice([64, 128]), player_edicts=3, slot_order=order)
    game = start(built.map, seed=seed, engine=engine)
    cheat, *players = (game.add_player((n * 40, 300, 0), team=2 + n % 2) for n in range(6))
    xs, ys = built.layout.column_edges, built.layout.row_edges
    goal, standing = (xs[-1] - 64, 64 - ys[-1], 0), 0
    for _ in range(10):
        for _ in range(dice.randrange(1, 12)):
            disturb(game, dice, players, cheat, goal)
        stop_after(game)
        game.advance(1.2)  # for the clock to mend a broken chain of slices
        assert game.settle()
        if wall_rects(game):
            assert stands_whole(game, built, last_seed(game))
            standing += 1
        else:
            assert pieces(game) == []
        assert all(piece.slot < 500 for piece in pieces(game))
    assert (standing > 0, cheat in finishers(game)) == (True, False)
    assert max(game.trace.spawns.values()) <= 32
    forgive_stops(game)


@pytest.mark.parametrize("relay", ["build", "shift", "show_route", "clear"])
def test_a_job_ends_well_wherever_it_is_stopped(build, start, relay):
    built = build(size=7, seed=1, race=True, countdown=0, time_limit=7200, shift_every=0)
    make_stoppable(built.script)
    game = start(built.map, engine=Engine(player_edicts=1))
    player, dice = game.add_player((0, 300, 0)), random.Random(1)

    def attempt(*stops):
        """Returns the number of statements that the job ran."""
        press(game)
        visit(game, player, (0, 0, 0), route_points(game, built)[1])
        before = len(game.trace.console)
        stop_after(game, *stops)
        game.fire(f"maze_{relay}", "Trigger")
        game.settle()
        statements = stop_after(game)
        game.advance(1.2)
        if relay == "clear":
            assert game.spawned() == []
            return statements
        assert stands_whole(game, built, last_seed(game))
        assert {each.classname for each in game.spawned()} <= {
            "func_wall_toggle",
            "func_movelinear",
        }
        assert not game.entities("maze_gate")[0].solids
        hull = CSGO.player.hull.moved(game.entities(classname="player")[0].origin)
        assert not any(hull.overlaps(box) for wall in game.spawned() for box in wall.solids)
        if relay == "show_route":
            assert sorted(marks(game)) == sorted(each[:2] for each in route_points(game, built))
        else:
            assert len(game.trace.console) > before
        return statements

    # The first 25 statements take the request, which is lost if they are stopped.
    for stop in dice.sample(range(25, attempt()), 60):
        attempt(stop)
    assert len(game.trace.errors) > 50
    assert not fired(game, "maze_on_failed")
    forgive_stops(game)


def test_three_stops_in_a_shift_are_followed_by_a_whole_maze(build, start):
    built = build(size=21, race=True, shift_every=15)
    game = start(built.map)
    press(game)
    game.trip_guard([20, 40, 60])
    game.advance(17)
    assert (game.spawned(), len(fired(game, "maze_on_failed"))) == ([], 1)
    game.advance(5)
    assert stands_whole(game, built, last_seed(game))
    forgive_stops(game)
