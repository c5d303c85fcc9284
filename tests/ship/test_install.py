"""`install`, on Steam trees that the tests make."""

from pathlib import Path

import pytest
import vdf

from support import COURTYARD, append, run


@pytest.fixture
def steam(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    for variable in ("PROGRAMFILES(X86)", "PROGRAMFILES", "XDG_DATA_HOME"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setattr("sys.platform", "linux")  # so that the real registry is never read
    run("build")
    return tmp_path / "home" / ".local" / "share" / "Steam"


def add_game(steam, library, app, entry=None, **state):
    game = library / "steamapps" / "common" / f"game {app}" / "csgo"
    game.mkdir(parents=True)
    if state:  # a branch that has the game's program
        (game.parent / "csgo.exe").touch()
    manifest = {"AppState": {"appid": app, "installdir": f"game {app}", **state}}
    (library / "steamapps" / f"appmanifest_{app}.acf").write_text(vdf.dumps(manifest), "utf-8")
    (steam / "steamapps").mkdir(parents=True, exist_ok=True)
    folders = {"LibraryFolders": {"ContentStatsID": "5", "1": entry or {"path": str(library)}}}
    (steam / "steamapps" / "libraryfolders.vdf").write_text(vdf.dumps(folders), "utf-8")
    return game / "scripts" / "vscripts" / "maze.nut"


def test_both_kinds_of_csgo_get_the_script(steam, tmp_path):
    legacy = add_game(steam, steam, "730", UserConfig={"BetaKey": "csgo"})
    standalone = add_game(steam, tmp_path / "游戏 盘", "4465480")
    result = run("install")
    assert result.stdout.splitlines()[::4] == [f"Wrote {standalone}", f"Wrote {legacy}"]
    assert (
        legacy.read_bytes()
        == standalone.read_bytes()
        == Path("build/scripts/vscripts/maze.nut").read_bytes()
    )


def test_steam_is_found_in_program_files_with_an_old_library_list(steam, tmp_path, monkeypatch):
    monkeypatch.setenv("PROGRAMFILES(X86)", str(tmp_path / "Program Files (x86)"))
    library = tmp_path / "D"
    script = add_game(tmp_path / "Program Files (x86)" / "Steam", library, "4465480", str(library))
    assert run("install").exit_code == 0
    assert script.is_file()


def test_cs2_is_not_taken_for_csgo(steam):
    script = add_game(steam, steam, "730")
    result = run("install")
    assert (result.exit_code, script.exists()) == (2, False)
    assert result.stderr.index("4465480") < result.stderr.index("csgo_legacy is reported to crash")


@pytest.mark.parametrize("damage", ['"AppState" {', '"AppState" "x"', "\0" * 9, ""])
def test_a_damaged_manifest_hides_no_good_install(steam, tmp_path, damage):
    add_game(steam, steam, "4465480")
    manifest = steam / "steamapps" / "appmanifest_4465480.acf"
    manifest.write_text(damage)
    assert f"{manifest} is damaged" in run("install").stderr
    script = add_game(steam, tmp_path / "D", "4465480")
    assert (run("install").exit_code, script.is_file()) == (0, True)


def test_game_dir_overrides_and_an_edited_script_is_kept(steam):
    assert "--game-dir" in run("install").stderr
    assert run("install", "--game-dir", "typo").exit_code == 2
    Path("game/csgo").mkdir(parents=True)
    assert run("install", "--game-dir", "game").exit_code == 0
    script = Path("game/csgo/scripts/vscripts/maze.nut")
    append(script, "// mine")
    assert run("install", "--game-dir", "game/csgo").exit_code == 2
    assert script.read_text().endswith("// mine")
    assert run("install", "--game-dir", "game/csgo", "--force").exit_code == 0


def test_a_map_installs_its_own_scripts_alone_and_not_into_cs2(host):
    for name, out in (("mine", host), ("other", "other.vmf")):
        run("inject", COURTYARD, "--fit", "room", "--name", name, "-o", out)
    Path("csgo").mkdir()
    assert run("install", host, "--game-dir", "csgo").exit_code == 0
    assert [path.name for path in Path("csgo/scripts/vscripts").iterdir()] == ["host_mine.nut"]
    Path("csgo/gameinfo.gi").touch()
    assert "CS2" in run("install", host, "--game-dir", "csgo").stderr
