"""The profiles hold together, and a map's entities tell its game."""

import pytest

from nutmaze.errors import MapError
from nutmaze.games import CSGO, GAMES, choose_game, game_of, games_that_fit

T_SPAWN = {"classname": "info_player_terrorist"}
TF2_SPAWN = {"classname": "info_player_teamspawn", "teamnum": "3"}
OLD_MARKER = {"classname": "info_target", "nutmaze_extent": "0 0 1 1 1"}


def marker(game):
    return OLD_MARKER | {"nutmaze_game": game}


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_game_has_every_theme_and_knows_its_own_spawns(game):
    assert game.themes.keys() == CSGO.themes.keys()
    for team, classname, keys in zip((2, 3), game.spawn_classes, game.spawn_keys, strict=True):
        spawn = {"classname": classname} | {key.lower(): value for key, value in keys.items()}
        assert (game.spawn_team(spawn), game in games_that_fit([spawn])) == (team, True)


def test_a_button_needs_no_use_key_where_there_is_none():
    assert [game.button_flags for game in GAMES.values()] == [1025, 1793, 1025]


@pytest.mark.parametrize(
    ("entities", "named", "chosen"),
    [
        ([], None, "csgo"),
        ([], "tf2", "tf2"),
        ([T_SPAWN], None, "csgo"),
        ([T_SPAWN], "css", "css"),
        ([TF2_SPAWN], None, "tf2"),
        ([TF2_SPAWN, T_SPAWN], "tf2", "tf2"),
        ([T_SPAWN, marker("css")], None, "css"),
        ([TF2_SPAWN, OLD_MARKER], None, "csgo"),
    ],
)
def test_the_marker_decides_and_then_the_user_and_then_the_spawns(entities, named, chosen):
    assert choose_game(entities, GAMES.get(named), "m.vmf").key == chosen


@pytest.mark.parametrize(
    ("entities", "named", "cure"),
    [
        ([TF2_SPAWN], "css", "add an info_player_terrorist"),
        ([T_SPAWN, OLD_MARKER], "css", "make the maze again with --game css"),
        ([marker("tf2"), marker("css")], None, "inject them again with one --game"),
        ([marker("hl3")], None, "upgrade nutmaze"),
    ],
)
def test_a_mismatch_is_refused_with_the_cure_but_the_map_can_be_read(entities, named, cure):
    with pytest.raises(MapError, match=cure):
        choose_game(entities, GAMES.get(named), "m.vmf")
    assert game_of(entities) in GAMES.values()
