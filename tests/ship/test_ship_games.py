"""Shipping to TF2 and CS:S."""

import re
from pathlib import Path

import pytest
from fake_game import EXE, FakeGame, add_app, calls_up_to_the_launch, take_calls, write

from nutmaze import build_maze, compile_map, install_scripts, play_map
from nutmaze.errors import FileError
from support import run

pytestmark = pytest.mark.usefixtures("sealed_off")
GAMES = [("tf2", "440", "tf"), ("css", "240", "cstrike")]


def build_for(key):
    """With a radar left over from a build for CS:GO."""
    build_maze(size=5)
    return build_maze(size=5, game=key)


@pytest.mark.parametrize("compilers", ["bin", "bin/x64"])
@pytest.mark.parametrize(("key", "app", "folder"), GAMES)
def test_a_map_is_compiled_and_started_in_its_own_game(key, app, folder, compilers):
    FakeGame(add_app("4465480"))
    game = FakeGame(add_app(app), EXE, folder, compilers)
    done = play_map(build_for(key).map, check=False)
    *_, vrad, launch = calls_up_to_the_launch()
    assert (done.bsp, Path(done.commands[0][0]).parent) == (
        game.maps / "maze.bsp",
        game.root / compilers,
    )
    assert ("-both" in vrad, "-hdr" in vrad) == (True, False)
    assert launch == ["steam", "-applaunch", app, "-novid", "+map", "maze"]
    assert [name for name in done.packed if "overviews" in name] == []


@pytest.mark.parametrize(
    "source", ["build", "build/maps/maze.vmf", "build/scripts/vscripts/maze.nut"]
)
@pytest.mark.parametrize(("key", "app", "folder"), GAMES)
def test_install_goes_to_the_maps_game_without_a_radar(key, app, folder, source):
    FakeGame(add_app("4465480"))
    game = FakeGame(add_app(app), None, folder)
    build_for(key)
    assert {path.parent for path in install_scripts(source)} == {game.scripts}


@pytest.mark.parametrize("command", ["compile", "play", "install"])
@pytest.mark.parametrize("folder", ["tf", "renamed"])
def test_another_games_folder_is_refused_with_the_cure(command, folder):
    game = FakeGame(Path("TF"), EXE, folder)
    write(game.folder / "gameinfo.txt", "GameInfo { FileSystem {\nSteamAppId 440\n} }")
    build_maze(size=5)
    result = run(command, "--game-dir", game.folder)
    assert (result.exit_code, take_calls(), game.scripts.exists()) == (2, [], False)
    assert re.search("is TF2, but the map is for CS:GO.*--game tf2", result.stderr)


def test_play_names_the_game_option_that_clashes_with_the_folder(game):
    error = run("play", "--game", "tf2", *game.options).stderr
    assert re.search("but --game is tf2; give TF2's folder tf.* or change --game to csgo", error)
    write("maze.toml", 'game = "tf2"')
    assert "or add --game csgo to this command" in run("play", *game.options).stderr


def test_a_map_without_a_maze_goes_to_any_game_that_its_spawns_fit(host):
    assert FakeGame(Path("CSS").absolute(), EXE, "cstrike").compile(host).game.key == "css"
    with pytest.raises(FileError, match="is TF2"):
        FakeGame(Path("TF").absolute(), EXE, "tf").compile(host)
    game = FakeGame(add_app("240"), EXE, "cstrike")
    assert play_map(host, game="css", check=False).bsp == game.maps / "host.bsp"


def test_compilers_whose_maps_the_game_cannot_load_are_refused(monkeypatch):
    csgo, tf2 = FakeGame(Path("CSGO").absolute()), FakeGame(Path("TF").absolute(), EXE, "tf")
    monkeypatch.setenv("FAKE_BSP", str(csgo.compile(build_maze(size=5).map).bsp))
    with pytest.raises(FileError, match="BSP version 21, which TF2 cannot load"):
        compile_map(build_for("tf2").map, game_dir=tf2.folder, check=False)
    assert not (tf2.maps / "maze.bsp").exists()


def test_without_csgo_play_names_the_games_that_are_there():
    FakeGame(add_app("440"), EXE, "tf")
    result = run("play", "--no-check")
    assert (result.exit_code, "CS:S" in result.stdout) == (0, False)
    assert "Steam has TF2. For a maze in it: nutmaze play --game tf2" in result.stdout
    assert run("play", "--no-check", "--game", "tf2").exit_code == 0
    assert calls_up_to_the_launch()[-1][:3] == ["steam", "-applaunch", "440"]


@pytest.mark.parametrize("command", ["compile", "install"])
def test_a_script_of_another_game_than_its_maps_is_refused(game, command):
    built = build_maze(size=5)
    write(built.script, build_maze(size=5, game="tf2", out="tf2").script.read_bytes())
    result = run(command, built.map, "--game-dir", game.folder)
    assert (result.exit_code, "made for the game tf2" in result.stderr) == (2, True)


def test_a_compile_for_one_game_does_not_serve_another(game, host):
    css = FakeGame(Path("CSS").absolute(), None, "cstrike")
    for each in (game, css):
        assert each.compile(host, out="a.bsp", tools=game.root).action == "compiled"
