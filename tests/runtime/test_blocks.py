"""Large mazes, whose walls come in blocks of 4 by 4 tiles."""

from dataclasses import replace

import pytest

from nutmaze import Engine, check_maps, inject_maze
from nutmaze.config.load import load_config
from nutmaze.maze.layout import plan_layout
from nutmaze.mirror.maze import generate
from support import add_entity, last_seed, pieces, press, stands_whole

MASK = ["." * 64] * 20 + ["." * 20 + "-" * 13 + "." * 10 + "*" * 21] * 9 + ["." * 64] * 33
CASES = {
    "odd": {"size": "63x61"},
    "even": {"size": "62x64", "algorithm": "wilson"},
    "thin": {"size": "65x67", "wall_thickness": 16, "algorithm": "division"},
    "thin and even": {"size": "70x68", "wall_thickness": 16},
    "mask": {"mask": MASK, "loops": 0.2},
    "teams": {"size": 65, "symmetry": "rotate", "race": True, "exit": None, "entrance": "3,0"},
}


def blocks_of(game):
    return [entity for entity in pieces(game) if "_chunk1_b" in entity.template]


@pytest.mark.parametrize("options", CASES.values(), ids=CASES)
def test_blocks_give_the_same_maze_with_fewer_entities(build, start, options):
    built = build(**options)
    game, recipe = start(built.map), built.layout.recipe
    for _ in range(3):
        seed = press(game)
        with_runs = generate(replace(recipe, blocks=()), seed)
        assert stands_whole(game, built, seed)
        assert generate(recipe, seed).rows == with_runs.rows
        assert len(blocks_of(game)) > 0.7 * len(pieces(game))
        assert len(pieces(game)) == generate(recipe, seed).entities < 0.8 * with_runs.entities
    assert max(call.lines or 0 for call in game.trace.calls) <= 20_000
    assert check_maps(built.map, presses=1).findings == []


@pytest.mark.parametrize("algorithm", ["backtracker", "wilson", "division"])
def test_101_by_101_takes_at_most_680_entities(algorithm):
    recipe = plan_layout(load_config(size=101, algorithm=algorithm)).recipe
    assert max(generate(recipe, seed).entities for seed in range(5000, 5005)) <= 680


@pytest.mark.parametrize(
    "options",
    [{}, {"size": 39}, {"size": 61, "algorithm": "scatter"}, {"size": 53, "wall_model": "a"}],
    ids=str,
)
def test_small_mazes_and_other_walls_get_none(options):
    assert plan_layout(load_config(**options)).recipe.blocks == ()


def test_151_by_151_fits_the_default_limits(build, start):
    built = build(size=151)
    game = start(built.map, engine=Engine(player_edicts=11))
    for index in range(10):
        game.add_player((index * 40, 16000, 0))
    origin = game.entities("maze_chunk_maker")[0].origin
    for _ in range(2):
        assert stands_whole(game, built, press(game), origin)
    assert (built.notes, game.trace.peak_edicts <= 1901) == ((), True)


@pytest.mark.parametrize("yaw", [0, 90, 180, 270])
def test_blocks_stand_right_at_each_yaw(host, start, yaw):
    done = inject_maze(host, at=(8000, 8000, 0), yaw=yaw, size="61x57", force=True)
    game = start(host)
    assert stands_whole(game, done, press(game), (8000, 8000), yaw // 90)
    assert blocks_of(game)


@pytest.mark.parametrize("yaw", [0, 90, 180, 270])
def test_a_turned_instance_falls_back_to_runs(host, build, start, yaw):
    built = build(size="61x57")
    keys = {"file": "build/maps/maze_prefab.vmf", "fixup_style": "2", "angles": f"0 {yaw} 0"}
    add_entity(host, "func_instance", "a", "8000 8000 0", **keys)
    game = start(host, "build/scripts/vscripts")
    assert stands_whole(game, built, press(game), (8000, 8000), yaw // 90)
    assert bool(blocks_of(game)) == (yaw == 0)
    assert ("built from straight runs" in game.trace.console[0].text) == (yaw != 0)


def test_a_map_near_the_limit_of_brush_models_gets_runs(host):
    for _ in range(800):
        add_entity(host, "func_wall", origin="-96 -96 32", box=((-128, -128, 0), (-64, -64, 64)))
    done = inject_maze(host, at=(8000, 8000, 0), size="61x57", players=1, force=True)
    assert done.layout.recipe.blocks == ()


def test_a_large_maze_is_carved_ahead_and_is_still_the_maze_of_its_seed(build, start):
    built = build(size=45, algorithm="scatter", shift_every=0)
    game = start(built.map)
    game.advance(5)
    for relay in ("build", "shift", "replay", "build"):
        old, began = last_seed(game), game.tick
        game.fire(f"maze_{relay}", "Trigger")
        game.advance(5)
        first_wall = min(tick for tick in game.trace.spawns if tick > began)
        assert (first_wall - began < 8, last_seed(game) != old) == (relay != "replay",) * 2
        assert stands_whole(game, built, last_seed(game))


def test_the_maze_that_was_carved_ahead_starts_the_next_round(build, start):
    built = build(size=45, algorithm="scatter")
    game = start(built.map)
    game.advance(5)
    old, began = last_seed(game), game.tick
    game.restart_round()
    game.advance(5)
    assert min(tick for tick in game.trace.spawns if tick > began) - began < 8
    assert last_seed(game) != old
    assert stands_whole(game, built, last_seed(game))
