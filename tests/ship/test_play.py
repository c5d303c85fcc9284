"""`play`, with stand-ins for Steam and the game."""

from pathlib import Path

import pytest
from fake_game import (
    COMPILERS,
    EXE,
    FakeGame,
    add_app,
    calls_up_to_the_launch,
    plan,
    snapshot,
    take_calls,
    write,
    write_compilers,
    write_program,
)

from nutmaze import build_maze, compile_map, inject_maze, play_map
from nutmaze.bsp.pack import read_pack
from support import append, run

pytestmark = pytest.mark.usefixtures("sealed_off")


def test_play_builds_compiles_and_starts_and_then_does_only_what_is_due(game):
    write("maze.toml", 'name = "mine"\nsize = "9x9"')
    assert run("play", *game.options, "--seed", "5").exit_code == 0
    *compilers, launch = calls_up_to_the_launch()
    assert [call[0] for call in compilers] == COMPILERS
    assert (launch[:3], launch[-2:]) == (["csgo", "-game", "csgo"], ["+map", "mine"])
    assert "Nothing changed" in run("play", *game.options, "--seed", "5").stdout
    assert calls_up_to_the_launch() == [launch]
    assert "Repacked" in run("play", *game.options, "--seed", "6").stdout
    assert calls_up_to_the_launch() == [launch]
    script = Path("build/scripts/vscripts/mine.nut").read_bytes()
    assert read_pack(game.maps / "mine.bsp")["scripts/vscripts/mine.nut"] == script


def test_the_separate_app_is_started_through_steam():
    game = FakeGame(add_app("4465480"))
    assert play_map(check=False).bsp == game.maps / "maze.bsp"
    assert calls_up_to_the_launch()[-1][:3] == ["steam", "-applaunch", "4465480"]


def test_csgo_legacy_is_started_by_its_own_program_since_steam_would_start_cs2():
    FakeGame(add_app("4465480"), None)
    legacy = FakeGame(add_app("730", UserConfig={"BetaKey": "csgo_legacy"}))
    assert play_map(check=False).bsp == legacy.maps / "maze.bsp"
    assert calls_up_to_the_launch()[-1][:2] == ["csgo", "-steam"]


def test_the_compilers_are_found_in_the_sdks_own_folder():
    FakeGame(add_app("4465480"), None)
    sdk = add_app("745")
    write_compilers(sdk / "bin")
    assert Path(play_map(dry_run=True).commands[0][0]).parent == sdk / "bin"


def test_a_map_is_played_as_it_stands(game, host):
    inject_maze(host, fit="room")
    refused = run("play", host, *game.options, "--size", "9x9")
    assert (refused.exit_code, "--size is 9x9" in refused.stderr) == (2, True)
    assert run("play", host, *game.options).exit_code == 0
    assert (calls_up_to_the_launch()[-1][-1], Path("build").exists()) == ("host", False)


@pytest.mark.parametrize("source", [(), ("host.vmf",)])
@pytest.mark.usefixtures("host")
def test_a_dry_run_prints_the_commands_and_writes_and_starts_nothing(game, source):
    before = snapshot(".")
    result = run("play", *source, *game.options, "--dry-run")
    assert (result.exit_code, snapshot(".")) == (0, before)
    lines = result.stdout.splitlines()
    assert all(word in line for word, line in zip([*COMPILERS, "+map"], lines, strict=True))


def test_a_dry_run_leaves_out_the_compilers_for_a_map_that_is_up_to_date(game, build):
    game.compile(build().map)
    assert len(play_map(game_dir=game.folder, dry_run=True).commands) == 1
    assert len(play_map(game_dir=game.folder, dry_run=True, size="9x9").commands) == 4


@pytest.mark.parametrize("file", ["prefab", "script"])
def test_an_edited_build_is_never_replaced_and_can_be_played(game, build, file):
    append(getattr(build(), file), "// mine\n")
    before = snapshot("build")
    result = run("play", *game.options, "--force")
    assert (result.exit_code, "nutmaze play build" in result.stderr) == (2, True)
    assert run("play", "build", *game.options).exit_code == 0
    calls_up_to_the_launch()
    assert snapshot("build") == before


def test_a_failed_compile_starts_nothing(game, monkeypatch):
    plan(monkeypatch, vbsp={"leak": "light (0.00 0.00 0.00)"})
    done = play_map(game_dir=game.folder)
    assert (done.ok, len(done.commands), len(take_calls())) == (False, 1, 1)


def test_what_cannot_be_played_is_refused_before_any_work(game):
    assert "builds no map" in run("play", *game.options, "--preset", "forum").stderr
    assert "give its .vmf" in run("play", "maze.bsp", *game.options).stderr
    write(game.maps / "maze.bsp", "theirs")
    assert "--force" in run("play", *game.options, "--dry-run").stderr
    next(game.root.glob("csgo.*")).unlink()
    assert "nutmaze compile" in run("play", *game.options).stderr
    assert (Path("build").exists(), take_calls()) == (False, [])


@pytest.mark.parametrize("status", [0, 3])
def test_a_game_that_ends_at_once_is_quoted_and_fails(game, monkeypatch, status):
    monkeypatch.setattr("nutmaze.ship.launch._WATCH_SECONDS", 60)
    plan(monkeypatch, csgo={"say": "libtier0 is missing", "status": status})
    result = run("play", *game.options)
    assert (result.exit_code, "Starting" in result.stdout) == (2, False)
    assert f"status {status}; its last words were: libtier0 is missing" in result.stderr


def test_steams_program_may_end_at_once_but_not_fail(monkeypatch):
    monkeypatch.setattr("nutmaze.ship.launch._WATCH_SECONDS", 60)
    FakeGame(add_app("4465480"))
    assert run("play", "--no-check").exit_code == 0
    plan(monkeypatch, steam={"status": 1})
    assert run("play", "--no-check").exit_code == 2


@pytest.mark.parametrize("has_vm", [True, False])
@pytest.mark.parametrize("source", ["mine.toml", "made", "made/maps/maze.vmf", "host.vmf"])
def test_without_the_game_the_map_is_checked_and_a_maze_shown(host, monkeypatch, source, has_vm):
    write("mine.toml", 'size = "5x5"\nseed = 7')
    run("build", "mine.toml", "-o", "made")
    inject_maze(host, config="mine.toml", at=(192, -192, 0))
    monkeypatch.setattr("nutmaze.ship.can_simulate", lambda: has_vm)
    result = run("play", source)
    assert (result.exit_code, Path("build").is_dir()) == (0, source == "mine.toml")
    assert run("preview", "mine.toml").stdout in result.stdout
    assert "steam://install/4465480" in result.stdout
    assert ("No findings" in result.stdout, "not checked" in result.stderr) == (has_vm, not has_vm)


def test_without_the_compilers_play_says_how_to_get_them():
    FakeGame(add_app("4465480"), None)
    result = run("play", "--no-check")
    assert (result.exit_code, "route" in result.stdout, take_calls()) == (0, True, [])
    assert "(steam://install/745), which needs a paid account" in result.stdout


def test_without_the_game_a_finding_still_gives_1(build):
    append(build(size=5).script, "local x = ;")
    assert run("play", "build").exit_code == 1


@pytest.mark.parametrize("option", ["--game-dir", "--tools"])
def test_a_wrong_folder_is_an_error_even_without_the_game(option):
    result = run("play", option, "typo")
    assert (result.exit_code, f"{option} is typo" in result.stderr) == (2, True)
    assert not Path("build").exists()


def test_an_sdk_apart_from_the_game_gets_the_games_dlls_and_neither_is_changed(monkeypatch):
    game, sdk = FakeGame(add_app("4465480"), None), add_app("745")
    write_compilers(sdk / "bin", ".exe")
    if not EXE:
        write_program(Path("path/wine"))
    dlls = [game.root / "bin" / "tier0.dll", game.root / "bin" / "filesystem_stdio.dll"]
    dlls.append(sdk / "bin" / "vrad_dll.dll")
    plan(monkeypatch, vrad={"needs": [write(dll, "").name for dll in dlls]})
    before = snapshot("Steam")
    assert compile_map(build_maze().map, out="a.bsp", check=False).action == "compiled"
    assert snapshot("Steam") == before


def test_no_option_is_ignored(game, host):
    assert "--out is there" in run("play", host, *game.options, "-o", "there").stderr
    assert "--scripts is typo" in run("compile", host, *game.options, "--scripts", "typo").stderr
