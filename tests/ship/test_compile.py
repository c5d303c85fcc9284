"""`compile`: what it runs and where, and when it spares the compilers."""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from fake_game import (
    COMPILERS,
    FakeGame,
    left_in,
    packed_scripts,
    snapshot,
    take_calls,
    take_names,
    write,
    write_compilers,
    write_program,
)

from nutmaze import inject_maze
from nutmaze.bsp.pack import read_pack
from nutmaze.errors import FileError, MapError
from nutmaze.ship import workspace
from nutmaze.vmf import read_map
from support import COURTYARD, add_entity, append, edit, run

not_on_windows = pytest.mark.skipif(os.name == "nt", reason="Windows needs no Wine")


def test_a_build_is_compiled_with_hdr_packed_and_put_in_the_game(game, build):
    built = build()
    before = snapshot("build")
    result = run("compile", *game.options)
    assert (result.exit_code, "map maze" in result.stdout) == (0, True)
    calls = take_calls()
    assert [call[0] for call in calls] == COMPILERS
    assert "-hdr" in calls[2]
    pack = read_pack(game.maps / "maze.bsp")
    assert pack["scripts/vscripts/maze.nut"] == built.script.read_bytes()
    assert {"scripts/vscripts/maze_lobby.nut", "materials/maps/maze/cubemapdefault.vtf"} < {*pack}
    log = (game.maps / "maze.nutmaze.log").read_text()
    assert all(f"Valve Software - {name}.exe" in log for name in COMPILERS)
    assert (snapshot("build"), game.scripts.exists()) == (before, False)


def test_a_mappers_own_files_are_left_alone(game, host):
    done = inject_maze(host, fit="room")
    for suffix in (".bsp", ".log", ".prt", ".lin"):
        write(done.map.with_suffix(suffix), "mine")
    before = {path: data for path, data in snapshot(".").items() if path.stem == "host"}
    stages = []
    assert packed_scripts(game.compile(host, on_stage=stages.append).bsp) == {done.script.name}
    assert stages == [*COMPILERS, "pack"]
    assert before.items() <= snapshot(".").items()


def test_out_names_the_map_for_the_compilers_too(game, build):
    build()
    done = game.compile(out="share/final.bsp")
    assert "materials/maps/final/cubemapdefault.vtf" in read_pack(Path("share/final.bsp"))
    assert (done.notes, game.maps.exists()) == ([], False)
    with pytest.raises(FileError, match=r"ends in \.bsp"):
        game.compile(out="build/maps/maze.vmf", force=True)


@pytest.mark.parametrize(
    ("stem", "name"),
    [("My Map.v2", "my_map_v2"), ("a;quit +b&$(c)", "a_quit_b_c_"), ("迷宫", "map_874e28e6")],
)
def test_an_awkward_name_becomes_one_that_vbsp_and_the_console_take(game, stem, name):
    done = game.compile(write(f"我的 地图/{stem}.vmf", COURTYARD.read_bytes()))
    assert (done.ok, done.bsp) == (True, game.maps / f"{name}.bsp")
    assert name in done.notes[0]


@pytest.mark.usefixtures("sealed_off")
@pytest.mark.parametrize("has_short_names", [True, False])
def test_windows_compilers_get_ascii_paths(tmp_path, monkeypatch, build, has_short_names):
    game = FakeGame(tmp_path / "游戏 盘" / "CS GO", ".exe")
    if os.name != "nt":
        write_program(tmp_path / "path" / "wine")
    if not has_short_names:
        monkeypatch.setattr(workspace, "_short_path", lambda path: None)
        if os.name == "nt" and not can_make_junctions(tmp_path):
            pytest.skip("this Wine makes no junctions")
    (tmp_path / "张三").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "张三"))
    monkeypatch.setenv("PUBLIC", str(tmp_path / "temp"))
    build()
    done = game.compile()
    assert (done.findings, done.commands[0][0 if os.name == "nt" else 1].isascii()) == ([], True)
    assert (game.folder / "gameinfo.txt").is_file()
    assert left_in(tmp_path / "张三") == []
    if os.name != "nt":
        wine = [call for call in take_calls() if call[0] == "wine"]
        assert [call[-1][:3] for call in wine] == ["Z:\\"] * 3


def can_make_junctions(folder):
    try:
        workspace._link(folder / "junction", folder / "temp")
        os.readlink(folder / "junction")
    except OSError, ValueError:
        return False
    return True


@not_on_windows
@pytest.mark.usefixtures("sealed_off")
def test_exe_files_without_wine_say_what_to_install(tmp_path, build):
    build()
    with pytest.raises(FileError, match="install Wine"):
        FakeGame(tmp_path / "game", ".exe").compile()


@pytest.mark.usefixtures("sealed_off")
def test_compilers_are_asked_for_or_named(tmp_path, monkeypatch, build):
    build()
    game = FakeGame(tmp_path / "game", None)
    result = run("compile", *game.options)
    assert (result.exit_code, "steam://install/745" in result.stderr) == (2, True)
    write_compilers(tmp_path / "sdk" / "bin")
    monkeypatch.setenv("NUTMAZE_TOOLS", "typo")
    assert "NUTMAZE_TOOLS is typo" in run("compile", *game.options).stderr
    assert game.compile(tools="sdk").action == "compiled"
    monkeypatch.setenv("NUTMAZE_TOOLS", "sdk/bin")
    assert game.compile().action == "unchanged"
    write_compilers(game.root / "bin")
    assert game.compile(again=True).commands[0][0].startswith(str(tmp_path / "sdk"))


def test_a_folder_must_hold_one_map(game, build):
    assert "run nutmaze build" in run("compile", *game.options).stderr
    prefab = build().prefab
    assert "prefab" in run("compile", prefab, *game.options).stderr
    build(name="second")
    assert "maze.vmf, second.vmf" in run("compile", *game.options).stderr


def test_only_what_changed_is_done_again(game, build):
    built = build()
    bsp = game.compile().bsp
    first = bsp.read_bytes()
    take_calls()
    built.map.write_bytes(built.map.read_bytes())
    assert "Nothing changed" in run("compile", *game.options).stdout
    script = built.script.read_bytes()
    append(built.script, "// more")
    assert "Repacked" in run("compile", *game.options).stdout
    assert read_pack(bsp)["scripts/vscripts/maze.nut"].endswith(b"// more")
    built.script.write_bytes(script)
    assert (game.compile().action, bsp.read_bytes(), take_calls()) == ("repacked", first, [])
    times = built.map.stat()
    edit(built.map, '"lightmapscale" "16"', '"lightmapscale" "32"')
    os.utime(built.map, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert (game.compile().action, take_names()) == ("compiled", COMPILERS)
    assert game.compile(again=True).action == "compiled"
    with next((game.root / "bin").iterdir()).open("ab") as compiler:
        compiler.write(b"\n")
    assert game.compile().action == "compiled"


def test_nutmazes_own_keys_do_not_count_as_a_change(game, host):
    add_entity(host, "info_target", "a", nutmaze_note="1", message="text")
    game.compile(host)
    edit(host, '"nutmaze_note" "1"', '"nutmaze" "x"\n"NUTMAZE_more" "2"')
    edit(host, '"classname" "worldspawn"', '"classname" "worldspawn"\n"nutmaze_checksum" "0"')
    assert game.compile(host).action == "unchanged"
    edit(host, '"message" "text"', '"message" "nutmaze"')
    assert game.compile(host).action == "compiled"


def test_a_full_compile_serves_for_a_fast_one_but_not_the_reverse(game, build):
    built = build()
    assert game.compile(fast=True).action == "compiled"
    assert ["-fast" in call for call in take_calls()] == [False, True, True]
    assert [game.compile(fast=fast).action for fast in (True, False)] == ["unchanged", "compiled"]
    append(built.script, "// more")
    assert [game.compile(fast=fast).action for fast in (True, False)] == ["repacked", "unchanged"]


def test_instances_and_the_lights_file_reach_the_compilers_and_count(game):
    map, outer, inner = (
        write(f"maps/{name}.vmf", COURTYARD.read_bytes())
        for name in ("sub/deep/host", "Parts/房间", "Parts/Inner")
    )
    add_entity(map, "func_instance", "a", file="NAME")
    map.write_bytes(map.read_bytes().replace(b"NAME", "parts\\房间.vmf".encode("gbk")))
    add_entity(outer, "func_instance", "b", file="inner")
    add_entity(inner, "info_target", "innermost", nutmaze="1")
    assert b"innermost" in game.compile(map).bsp.read_bytes()
    edit(inner, '"nutmaze" "1"', '"nutmaze" "2"')
    assert game.compile(map).action == "unchanged"
    edit(inner, "innermost", "renamed")
    assert b"renamed" in game.compile(map).bsp.read_bytes()
    write(map.with_suffix(".rad"), "lights/white 255 255 255 100")
    assert b"lights/white" in game.compile(map).bsp.read_bytes()


def test_an_instance_is_found_under_the_games_instance_path(game, host):
    write(game.folder / "gameinfo.txt", '"GameInfo"\n{\n\tInstancePath "kit/"\n}\n')
    part = write(game.folder / "kit" / "part.vmf", COURTYARD.read_bytes())
    add_entity(host, "func_instance", file="part.vmf")
    assert game.compile(host).ok
    add_entity(part, "func_instance", file="part.vmf")
    with pytest.raises(MapError, match="hold itself"):
        game.compile(host)


def test_someone_elses_map_is_replaced_only_by_force_and_kept(game, build):
    build()
    theirs = write(game.maps / "maze.bsp", "theirs")
    theirs.chmod(0o640)
    mode = theirs.stat().st_mode
    result = run("compile", *game.options)
    assert (result.exit_code, "--force" in result.stderr, take_calls()) == (2, True, [])
    backup = game.compile(force=True).backup
    assert (backup.read_bytes(), backup.stat().st_mode) == (b"theirs", mode)
    assert game.compile(force=True, again=True).backup is None


def test_another_users_nutmaze_map_is_someone_elses_too(game, build):
    build(size="9x9")
    downloaded = game.compile(out="elsewhere/maze.bsp").bsp.read_bytes()
    build(size="11x11")
    write(game.compile().bsp, downloaded)
    with pytest.raises(FileError, match="has changed since"):
        game.compile()


def test_a_map_that_arrives_during_the_compile_is_not_replaced(game, build):
    build()
    with pytest.raises(FileError, match="not compiled here"):
        game.compile(on_stage=lambda stage: write(game.maps / "maze.bsp", "theirs"))
    assert (game.maps / "maze.bsp").read_bytes() == b"theirs"


def test_a_forced_write_that_fails_leaves_the_old_map(game, build):
    build()
    write(game.maps / "maze.bsp", "theirs")
    (game.maps / "maze.nutmaze.json").mkdir()
    with pytest.raises(FileError):
        game.compile(force=True)
    assert [path.read_bytes() for path in game.maps.glob("maze.bsp*")] == [b"theirs"]


def test_a_damaged_record_proves_nothing(game, build):
    build()
    game.compile()
    record = game.maps / "maze.nutmaze.json"
    for text in ("{", "[]", json.dumps(json.loads(record.read_text()) | {"packed": 3})):
        record.write_text(text)
        with pytest.raises(FileError, match="not compiled here"):
            game.compile()


def test_build_loads_nothing_of_the_compile():
    code = (
        "import sys; from nutmaze.cli import main; main(['build'], standalone_mode=False);"
        "sys.exit(sorted({'nutmaze.ship', 'nutmaze.bsp', 'srctools'} & set(sys.modules)) or 0)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b"")


def test_another_source_of_the_same_name_needs_force_unless_it_has_moved(game):
    for folder in "ab":
        run("build", "-o", folder)
    game.compile("a")
    assert "was compiled from" in run("compile", "b", *game.options).stderr
    Path("a").rename("c")
    assert game.compile("c").ok


def test_compile_reads_the_instance_and_the_variables_that_check_reads(game, host):
    for file in ("door", "parts/door", "parts/outer"):
        map = write(f"{file}.vmf", COURTYARD.read_bytes())
        add_entity(map, "info_target", f"@from_{file}")
    add_entity(map, "func_instance", "inner", file="door")
    add_entity(map, "logic_script", "s", vscripts="$script")
    variables = {"replace01": "$s a", "replace02": "$script mine"}
    add_entity(host, "func_instance", "outer", file="parts/outer", **variables)
    write("scripts/vscripts/mine.nut", "")
    bsp = game.compile(host).bsp
    names = {entity.name for entity in read_map(host).named("@from_*")}
    assert names == {"@from_door", "@from_parts/outer"}
    assert set(re.findall(r"@from_[\w/]+", bsp.read_text("latin-1"))) == names
    assert packed_scripts(bsp) == {"mine.nut"}


def test_a_file_that_another_map_instances_is_not_the_folders_map(game):
    for name in ("outer", "inner"):
        write(f"work/{name}.vmf", COURTYARD.read_bytes())
    add_entity(Path("work/outer.vmf"), "func_instance", file="inner.vmf")
    assert game.compile("work").bsp.name == "outer.bsp"


@pytest.mark.parametrize(("file", "cure"), [("a.toml", "nutmaze build"), ("a.bsp", "its .vmf")])
def test_a_config_or_a_compiled_map_is_named_as_such(game, file, cure):
    write(game.maps / "a.bsp", "")
    message = run("compile", write(file, ""), *game.options).stderr
    assert (cure in message, "--force" in message) == (True, False)


def test_a_record_that_0_2_0_wrote_still_spares_the_compilers(game):
    world = 'world\n{\n"classname" "worldspawn"\n}\nentity\n{\n"classname" '
    write("m.vmf", world + '"func_instance"\n"file" "part.vmf"\n}\n')
    write("part.vmf", world + '"logic_script"\n"vscripts" "a"\n"nutmaze" "x"\n}\n')
    script = write("scripts/vscripts/a.nut", "printl(1)")
    record = game.compile("m.vmf").bsp.with_suffix(".nutmaze.json")
    old = json.loads(Path(__file__).with_name("record_of_0.2.0.json").read_text())
    # The stand-ins for the compilers hold this machine's paths, so their digest differs.
    write(record, json.dumps(old | {"compilers": json.loads(record.read_text())["compilers"]}))
    assert game.compile("m.vmf").action == "unchanged"
    append(script, "// more")
    assert game.compile("m.vmf").action == "repacked"
