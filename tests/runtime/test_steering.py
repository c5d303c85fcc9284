"""Hooks that steer the maze, and the coin hunt that is made of them."""

import random
from itertools import pairwise, product
from pathlib import Path

import pytest

from nutmaze import Engine
from nutmaze.games import GAMES
from nutmaze.mirror import generate
from support import (
    ROOT,
    around,
    centre,
    chat,
    finishers,
    last_seed,
    open_tiles,
    route_points,
    run_through,
    stands_whole,
    visit,
    where,
)


@pytest.fixture
def hooked(build, start):
    def load(code="", **options):
        Path("h.nut").write_text(code, encoding="utf-8")
        built = build(hooks="h.nut", **options)
        game = start(built.map)
        game.settle()
        return built, game

    return load


def call(game, code):
    value = game.evaluate("maze_script", f"return hooks.{code}")
    game.settle()
    return value


def shortest(floor, start, goal):
    ways, queue = {start: [start]}, [start]
    for tile in queue:
        for other in around(tile):
            if other in floor and other not in ways:
                ways[other] = [*ways[tile], other]
                queue.append(other)
    return ways.get(goal)


def place(tile):
    return f"{{ column = {tile[0]}, row = {tile[1]} }}"


@pytest.mark.parametrize("options", [{}, {"loops": 0.7}, {"algorithm": "scatter"}], ids=str)
def test_a_path_is_a_shortest_one_that_keeps_off_the_given_tiles(hooked, options):
    built, game = hooked(seed=4, **options)
    floor = open_tiles(generate(built.layout.recipe, 4).rows)
    tiles, found = sorted(floor), []
    for index in range(40):
        start, goal, *avoided = (
            tiles[(index * 37 + n * n * 11 * index) % len(tiles)] for n in range(2 + index % 4)
        )
        path = call(
            game, f"path({place(start)}, {place(goal)}, [{', '.join(map(place, avoided))}])"
        )
        allowed = floor.difference(avoided) | {start, goal}
        expected = shortest(allowed, start, goal)
        found.append(path is not None)
        assert len(path or ()) == len(expected or ())
        steps = [(each["column"], each["row"]) for each in path or ()]
        assert set(steps) <= allowed
        assert all(b in around(a) for a, b in pairwise(steps))
        assert path is None or (steps[0], steps[-1]) == (start, goal)
    assert set(found) == {True, False}
    assert (
        call(
            game,
            f"path({place(tiles[0])}, {place(min(set(product(range(14), repeat=2)) - floor))})",
        )
        is None
    )


def test_hooks_build_shift_and_clear(hooked):
    built, game = hooked()
    first = last_seed(game)
    call(game, "new_maze()")
    assert last_seed(game) != first
    call(game, "new_maze(77)")
    assert (last_seed(game), stands_whole(game, built, 77)) == (77, True)
    player = game.add_player((256, 0, 0))
    call(game, "shift_maze()")
    assert (last_seed(game) != 77, where(game, player)) == (True, (256, 0, 0))
    assert stands_whole(game, built, last_seed(game))
    call(game, "clear_maze()")
    assert (game.spawned(), call(game, "maze_seed()")) == ([], None)


def test_what_was_spawned_can_be_removed_before_or_after_it_appears(hooked):
    code = """
function on_built() {
    things <- [];
    for (local n = 0; n < 3; n++) { things.push(spawn_on_tile("coin", 2 * n, 0)); }
    despawn(things[0]);
}"""
    built, game = hooked(code)

    def coins():
        return [each.origin[0] for each in game.spawned() if each.template == "coin"]

    assert (coins(), call(game, "things[2].entities[0].GetOrigin().x")) == ([256, 512], 512)
    for _ in range(2):
        call(game, "despawn(hooks.things[1])")
        assert coins() == [512]
    assert stands_whole(game, built, last_seed(game))


def test_a_refused_finish_lets_the_run_go_on(hooked):
    built, game = hooked("isOpen <- false;\nfunction may_finish(player) { return isOpen; }")
    player = game.add_player((0, 300, 0))
    run_through(game, built, player)
    assert (finishers(game), where(game, player)[0]) == ([], pytest.approx(1664, abs=1))
    call(game, "isOpen = true")
    *_, before, goal = route_points(game, built)
    game.walk(player, [before, goal])
    assert finishers(game) == [player]


def test_a_hook_that_returns_nothing_refuses_no_finish(hooked):
    built, game = hooked("function may_finish(player) {}")
    player = game.add_player((0, 300, 0))
    run_through(game, built, player)
    assert finishers(game) == [player]


@pytest.mark.parametrize("game_key", GAMES)
def test_say_works_in_every_game(hooked, game_key):
    _, game = hooked('function on_built() { say("#a " + 1); say_centre(2); }', game=game_key)
    assert (chat(game), centre(game)) == (["#a 1"], ["2"])
    assert not game.trace.chat[0].text.startswith("#")


@pytest.mark.parametrize("game_key", GAMES)
def test_the_coin_hunt_can_be_won(build, start, game_key):
    assert len((ROOT / "maps" / "coin_hunt.nut").read_text().splitlines()) <= 80
    built = build(config=ROOT / "maps" / "coin_hunt.toml", game=game_key, size=11)
    game = start(built.map, engine=Engine(player_edicts=1))
    player = game.add_player((0, 300, 0))
    dice = random.Random(1)
    side = 62 - game.map.game.player.radius  # keeping to a wall gets a player past the chaser

    def tile_of(at):
        return round(at[0] / 128), round(-at[1] / 128)

    def go_to(goal, floor):
        """Gives up if the player is caught and sent back."""
        if where(game, player)[1] > 64:
            game.move(player, (0, 0, 0))
        way = shortest(floor, tile_of(where(game, player)), goal)
        east, north = dice.choices([side, -side], k=2)
        corners = [(128 * x + east, north - 128 * y, 0) for x, y in way]
        game.walk(player, [*corners, (128 * goal[0], -128 * goal[1], 0)])
        game.advance(0.15)

    first = 100 * list(GAMES).index(game_key)
    for wins, seed in enumerate(range(first, first + 8)):
        game.fire("coin_hunt_script", "RunScriptCode", f"build_seed({seed})")
        game.advance(1)
        floor = open_tiles(generate(built.layout.recipe, seed).rows)
        assert len({e.origin for e in game.spawned() if e.template == "coin"}) == 5, seed
        if wins == 0:
            visit(game, player, (0, 0, 0), (1280, -1280, 0), (0, 300, 0))
            assert (finishers(game, "coin_hunt"), centre(game)[-1][:7]) == ([], "Locked!")
        for _ in range(30):
            coins = [tile_of(e.origin) for e in game.spawned() if e.template == "coin"]
            go_to(coins[0], floor - {(10, 10)}) if coins else go_to((10, 10), floor)
            if len(finishers(game, "coin_hunt")) > wins:
                break
        assert len(finishers(game, "coin_hunt")) == wins + 1, seed
    game.advance(5.5)
    game.move(player, (0, 0, 0))  # an idler is found and caught
    game.advance(90)
    assert (last_seed(game) != seed, centre(game)[-1], where(game, player)[1] > 64) == (
        True,
        "Caught!",
        True,
    )
