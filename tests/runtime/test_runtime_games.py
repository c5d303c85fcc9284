"""The same maze in each game, and what TF2 and CS:S need beside it."""

from pathlib import Path

import pytest

from nutmaze import NutmazeError, check_maps, generate_maze, inject_maze
from nutmaze.games import GAMES
from shapes import HALL, entity, room, write
from support import (
    chat,
    codes,
    finishers,
    last_seed,
    named,
    press,
    run,
    run_through,
    stands_whole,
    wall_rects,
    where,
)

each_game = pytest.mark.parametrize("key", GAMES)
newer_games = pytest.mark.parametrize("key", ["tf2", "css"])


def map_for(key, path="m.vmf"):
    spawn = entity(GAMES[key].spawn_classes[0], origin="-900 900 16", **GAMES[key].spawn_keys[0])
    return write(path, room(*HALL), [spawn])


def test_one_seed_gives_one_maze_in_all_the_games(build, start):
    mazes = []
    for key in GAMES:
        game = start(build(game=key, seed=9, loops=0.2).map)
        game.settle()
        mazes.append(wall_rects(game))
    assert mazes[0] == mazes[1] == mazes[2] != []
    assert generate_maze(game="tf2", seed=9).rows == generate_maze(seed=9).rows


@newer_games
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"weapons": True, "tile_size": 50, "wall_height": 90},
        {"race": True, "symmetry": "rotate", "size": 13, "shift_every": 9, "end_round": True},
    ],
    ids=["plain", "tight", "race"],
)
def test_check_finds_nothing(build, key, options):
    built = build(game=key, **options)
    (file,) = check_maps(built.map, presses=6).files
    assert (file.findings, [what for what in file.not_judged if "not simulated" in what]) == (
        [],
        [],
    )
    assert (file.figures[0].strings_per_press, file.figures[0].strings_per_round <= 12) == (0, True)
    assert not Path("build/resource").exists()


@pytest.mark.parametrize(
    ("key", "outcome"),
    [("tf2", "bluwin"), ("css", "counterterroristswin"), ("csgo", "counterterroristswin")],
)
def test_a_race_is_run_and_ends_the_round_and_the_gate_shuts_for_the_next(
    build, start, key, outcome
):
    built = build(game=key, race=True, end_round=True, size=7, language="zh")
    game = start(built.map)
    player = game.add_player((0, 300, 0), team=3)
    press(game)
    game.advance(3.2)
    run_through(game, built, player)
    assert (finishers(game), [line.text for line in game.trace.round_ends]) == ([player], [outcome])
    assert f"{GAMES[key].chinese_teams[1]}获胜！" in chat(game)
    game.restart_round()
    game.advance(0.1)
    assert game.entities("maze_gate")[0].solids
    assert wall_rects(game) == []


def test_a_tf2_player_presses_the_button_by_walking_into_it(build, start):
    built = build(game="tf2")
    game = start(built.map)
    game.settle()
    seed, (x, y, _) = last_seed(game), game.entities("maze_button")[0].origin
    game.walk(game.add_player((x, 300, 0)), (x, y, 0), limit=2)
    game.settle()
    assert last_seed(game) != seed
    assert stands_whole(game, built, last_seed(game))


@pytest.mark.parametrize(
    ("key", "group", "attributes"), [("tf2", 17, {"no_attack": 1}), ("css", 2, {})]
)
def test_players_stay_harmless_through_deaths_and_rounds(build, start, key, group, attributes):
    game = start(build(game=key).map)
    player = game.add_player((0, 400, 0))
    for happen in (
        lambda: None,
        lambda: (game.slay(player), game.respawn(player)),
        game.restart_round,
    ):
        happen()
        game.advance(0.2)
        state = game.player(player)
        assert (state.collision_group, state.damage_filter, state.attributes) == (
            group,
            "maze_no_damage",
            attributes,
        )
    assert (bool(game.trace.commands), game.trace.refused_commands) == (True, [])
    assert len(game.entities(classname="func_nobuild")) == (key == "tf2")


def test_the_dead_come_back_in_css(build, start):
    game = start(build(game="css").map)
    player = game.add_player((0, 0, 0))
    game.slay(player)
    game.advance(2.2)
    assert (game.player(player).is_alive, where(game, player)[1] > 80) == (True, True)


@each_game
def test_a_prefab_changes_no_rule(start, key):
    host = map_for(key)
    inject_maze(host, at=(0, 0, 0), size=5, game=key, race=True)
    game = start(host)
    player = game.add_player((-900, 900, 16))
    before = game.player(player)
    assert press(game) is not None
    assert (game.trace.commands, game.player(player)) == ([], before)


@each_game
def test_no_game_has_to_be_named_twice(key):
    host = map_for(key)
    inject_maze(host, at=(0, 0, 0), size=5, game="css" if key == "css" else None)
    Path("new.toml").write_text("size = 7")
    inject_maze(host, loops=0.5)
    assert inject_maze(host, "new.toml").layout.config.game == key
    assert named(host, "maze_chunk_maker").keys["nutmaze_game"] == key
    assert check_maps(host, presses=1).findings == []


def test_a_map_and_a_script_of_different_games_are_refused():
    result = run("inject", map_for("tf2"), "--at", "0,0,0", "--size", "5", "--game", "csgo")
    assert (result.exit_code, "spawns are those of TF2" in result.stderr) == (2, True)
    done = [
        inject_maze(map_for(key, f"{key}/m.vmf"), at=(0, 0, 0), size=5) for key in ("tf2", "csgo")
    ]
    done[0].script.write_bytes(done[1].script.read_bytes())
    assert "wrong-maze" in codes(check_maps(done[0].map))


@pytest.mark.parametrize(
    ("setting", "value", "least"), [("tile_size", 48, 50), ("wall_height", 88, 90)]
)
def test_a_tf2_player_must_fit(build, setting, value, least):
    build(**{setting: value})
    with pytest.raises(NutmazeError, match=f"TF2 player .* at least {least}"):
        build(game="TF2", **{setting: value})
