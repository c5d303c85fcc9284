"""Walls that shift round the players."""

import math
import random
from itertools import combinations

import pytest

from nutmaze import Engine, generate_maze
from nutmaze.games import CSGO
from nutmaze.mirror.maze import generate
from nutmaze.sim import Controls
from support import (
    centre,
    chat,
    counts_lines,
    distances,
    finishers,
    fired,
    last_seed,
    marks,
    press,
    route_points,
    stands_whole,
    visit,
    wall_rects,
    where,
)

CASES = {
    "default": {},
    "thin": {"wall_thickness": 16, "size": 15},
    "narrow": {"tile_size": 40, "size": 31},
    "pockets": {"algorithm": "scatter", "size": 20},
    "teams": {"symmetry": "rotate", "size": 13, "race": True},
    "centre": {"exit": "centre", "size": 17, "loops": 0.3},
    "blocks": {"size": 61},
}


def shift(game):
    game.fire("maze_shift", "Trigger")
    assert game.settle()
    return last_seed(game)


def touches(at, rect):
    left, bottom, right, top = rect
    return left - 16 < at[0] < right + 16 and bottom - 16 < at[1] < top + 16


def tile_of(maze, at):
    column = sum(edge <= at[0] for edge in maze.column_edges) - 1
    return column, sum(edge <= -at[1] for edge in maze.row_edges) - 1


def spread(game, maze, players, chance):
    """Puts the players on open floor, apart from each other and off the two ends."""
    placed, walls = {}, wall_rects(game)
    xs, ys = maze.column_edges, maze.row_edges
    walls += [(xs[c], -ys[r + 1], xs[c + 1], -ys[r]) for c, r in (maze.route[0], maze.route[-1])]
    while len(placed) < len(players):
        at = (chance.randrange(xs[0] + 17, xs[-1] - 17), -chance.randrange(ys[0] + 17, ys[-1] - 17))
        if not any(touches(at, rect) for rect in walls):
            placed[players[len(placed)]] = (*at, 0)
            walls.append((at[0] - 18, at[1] - 18, at[0] + 18, at[1] + 18))
    for player, at in placed.items():
        game.move(player, at)
    return placed


@pytest.mark.parametrize("options", CASES.values(), ids=CASES)
def test_only_those_in_the_way_move_and_all_can_still_reach_the_exit(build, start, options):
    built = build(shift_every=0, **options)
    game = start(built.map, engine=Engine(player_edicts=1))
    players = [game.add_player((index * 40, 9000, 0), team=2 + index % 2) for index in range(64)]
    seed, chance = press(game), random.Random(1)
    game.advance(4)
    for _ in range(4):
        placed = spread(game, generate(built.layout.recipe, seed), players, chance)
        seed = shift(game)
        maze, walls = generate(built.layout.recipe, seed), wall_rects(game)
        assert stands_whole(game, built, seed)
        now = {each.id: each.origin for each in game.entities(classname="player")}
        in_reach = distances(maze.rows)
        for player, before in placed.items():
            assert not any(touches(now[player], rect) for rect in walls)
            assert tile_of(maze, now[player]) in in_reach
            is_clear = not any(touches((before[0], before[1]), grown(rect)) for rect in walls)
            if is_clear and tile_of(maze, before) in in_reach and "algorithm" not in options:
                assert now[player] == before
        assert 0 < sum(now[player] != placed[player] for player in players) < 64
        hulls = map(CSGO.player.hull.moved, now.values())
        assert not any(a.overlaps(b) for a, b in combinations(hulls, 2))
    assert max(call.lines or 0 for call in game.trace.calls) <= 20_000
    assert max(game.trace.spawns.values()) <= 32


def grown(rect):
    left, bottom, right, top = rect
    return left - 1, bottom - 1, right + 1, top + 1


def test_one_in_a_wall_goes_to_the_nearest_open_spot(build, start):
    built = build(shift_every=0, seed=5, size=15)
    game = start(built.map)
    press(game)
    old, new = (generate(built.layout.recipe, seed).rows for seed in (5, 6))
    row, column = next(
        (row, column)
        for row in range(0, 15, 2)
        for column in range(1, 15, 2)
        if (old[row][column], new[row][column]) == ("-", "*") and column < 13
    )
    player = game.add_player((128 * column + 30, -128 * row, 0))
    game.push(player, (100, 0, 0))
    assert shift(game) == 6
    (moved,) = game.entities(classname="player")
    assert math.dist(moved.origin[:2], (128 * column + 64 + 17, -128 * row)) < 1
    assert moved.velocity == (0, 0, 0)


def test_the_timer_shifts_again_and_again_and_preview_shows_each_maze(build, start_empty):
    built = build(shift_every=5)
    game = start_empty(built.map)
    game.advance(20)
    assert last_seed(game) is None
    press(game)
    press(game)  # its timer replaces the first one's
    game.advance(4.5)
    sizes = []
    for count in range(4):
        assert len(fired(game, "maze_on_shifted")) == count
        game.advance(5.2)
        sizes.append(game.trace.pooled_strings)
    assert generate_maze(seed=last_seed(game)) == generate(built.layout.recipe, last_seed(game))
    assert stands_whole(game, built, last_seed(game))
    assert len(set(sizes)) == 1
    game.fire("maze_clear", "Trigger")
    game.advance(20)
    assert game.spawned() == []


def test_a_race_goes_on_through_a_shift(build, start):
    game = start(build(race=True, shift_every=0, exit="centre", size=13).map)
    player = game.add_player((0, 300, 0))
    press(game)
    game.advance(8)
    visit(game, player, (0, 0, 0), (256, 0, 0))
    shift(game)
    assert where(game, player) == (256, 0, 0)
    assert game.entities("maze_gate")[0].solids == ()
    game.move(player, (768, -768, 0))
    game.advance(ticks=2)
    assert chat(game)[0].startswith("Place 1: 5.")


@pytest.mark.parametrize("relay", ["maze_shift", "maze_build"])
def test_a_passing_peak_of_edicts_leaves_the_old_maze_and_the_new_comes_later(build, start, relay):
    built = build(shift_every=0, trigger="round_start", edict_limit=500)
    game = start(built.map)
    game.advance(2)
    old, runner = last_seed(game), game.add_player((256, 0, 0), edicts=1)
    game.fill_edicts(520)
    game.fire(relay, "Trigger")
    for _ in range(20):
        game.advance(1)
        assert (stands_whole(game, built, old), where(game, runner)) == (True, (256, 0, 0))
    assert len(fired(game, "maze_on_failed")) == 1
    game.free_edicts()
    game.advance(20)
    assert last_seed(game) != old
    assert stands_whole(game, built, last_seed(game))


def test_a_peak_that_comes_in_mid_shift_ends_the_race_and_a_whole_maze_follows(build, start):
    built = build(size=41, race=True, shift_every=0, edict_limit=800)
    game = start(built.map)
    press(game)
    game.advance(4)
    game.fire("maze_shift", "Trigger")
    while stands_whole(game, built, last_seed(game)):
        game.advance(ticks=1)
    for _ in range(8):
        game.fill_edicts(900)
        game.advance(0.5)
    assert game.spawned() == []
    game.free_edicts()
    game.advance(20)
    assert stands_whole(game, built, last_seed(game))
    assert centre(game).count("Go!") == 2


def test_nobody_gains_ground_while_the_walls_are_down(build, start):
    built = build(size=61, shift_every=0)
    game = start(built.map)
    game.settle()
    runner, latecomer = game.add_player((2560, -2560, 0)), game.add_player((0, 90, 0))
    old = last_seed(game)
    game.fire("maze_shift", "Trigger")
    while stands_whole(game, built, old):
        game.advance(ticks=1)
    ticks = 0
    while last_seed(game) == old:
        for player in (runner, latecomer):
            x, y, z = where(game, player)
            game.move(player, (x, y - 6, z))
        game.advance(ticks=1)
        ticks += 1
    assert ticks > 5
    assert where(game, runner) == (2560, -2560, 0)
    assert where(game, latecomer)[1] > 80


def test_new_floor_plates_appear_under_the_feet(build, start):
    game = start(build(shift_every=0, floor_material="dev/graygrid").map)
    game.settle()
    player = game.add_player((256, -256, 2))
    for _ in range(3):
        game.fire("maze_shift", "Trigger")
        for _ in range(20):
            game.steer(player, Controls())  # lets the player fall while there is no plate
    assert where(game, player) == pytest.approx((256, -256, 2), abs=0.1)
    assert len(fired(game, "maze_on_shifted")) == 3


@pytest.mark.parametrize("ticks", [1, 3, 6, 9])
def test_a_time_limit_in_mid_shift_marks_the_route_of_the_new_maze(build, start, ticks):
    built = build(size=41, race=True, countdown=0, time_limit=2, shift_every=0)
    game = start(built.map)
    game.fire("maze_build", "Trigger")
    while last_seed(game) is None:
        game.advance(ticks=1)
    game.advance(ticks=128 - ticks)
    game.fire("maze_shift", "Trigger")
    game.advance(2)
    assert (len(fired(game, "maze_on_shifted")), len(fired(game, "maze_on_timeout"))) == (1, 1)
    assert marks(game)
    assert set(marks(game)) <= {point[:2] for point in route_points(game, built)}


@pytest.mark.parametrize("ticks", range(0, 12, 2))
def test_a_reroll_that_overlaps_a_due_shift_gets_its_full_time(build, start, ticks):
    game = start(build(size=41, shift_every=5).map)
    while last_seed(game) is None:
        game.advance(ticks=1)
    game.advance(ticks=5 * 64 - ticks)
    seed = press(game)
    game.advance(4.5)
    assert last_seed(game) == seed
    game.advance(1)
    assert last_seed(game) != seed


def test_a_shift_puts_nobody_on_the_goal(build, start):
    """The player stands in a passage beside the exit, and no other tile is nearer."""
    built = build(size=5, shift_every=0, seed=0)
    game, moved = start(built.map), 0
    game.settle()
    player = game.add_player((0, 300, 0))
    for _ in range(12):
        rows = generate(built.layout.recipe, last_seed(game)).rows
        spot = (512, -430, 0) if rows[3][4] == "-" else (430, -512, 0)
        visit(game, player, (0, 0, 0), spot)
        shift(game)
        x, y, _ = where(game, player)
        moved += (x, y) != spot[:2]
        assert (x < 448 or y > -448, y < 0, finishers(game)) == (True, True, [])
    assert moved > 1


@counts_lines
def test_64_players_in_one_spot_are_moved_in_slices(build, start):
    game = start(build(shift_every=0, tile_size=34, size=41).map, engine=Engine(player_edicts=1))
    players = [game.add_player((index * 40, 9000, 0)) for index in range(64)]
    press(game)
    for player in players:
        game.move(player, (21 * 34, -21 * 34, 0))
    shift(game)
    assert len({where(game, player) for player in players}) == 64
    assert max(call.lines for call in game.trace.calls) <= 20_000
