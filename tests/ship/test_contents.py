"""What `compile` packs."""

import pytest
from fake_game import packed_scripts, take_calls, write

from nutmaze import inject_maze, install_scripts
from nutmaze.bsp.pack import read_pack
from nutmaze.errors import FileError
from support import COURTYARD, add_entity, append, codes, run


def script(name, text="// empty"):
    return write(f"scripts/vscripts/{name}", text)


def test_every_script_that_the_map_runs_or_includes_is_packed(game, host):
    outputs = [
        ("OnTrigger", "a", "RunScriptFile", "by_output"),
        ("OnTrigger", "a", "AddOutput", "OnUser1 a:RunScriptFile:added:0:-1"),
        ("OnTrigger", "i", "instance:x;RunScriptFile", "by_proxy.nut"),
    ]
    add_entity(host, "logic_relay", "a", outputs=outputs, vscripts="Mine\\Main.nut in_game")
    add_entity(write("part.vmf", COURTYARD.read_bytes()), "logic_script", "x", vscripts="$WHICH")
    for name in ("one", "two"):
        add_entity(host, "func_instance", name, file="part.vmf", replace01=f"$which {name}")
    append(host, 'hidden\n{\nentity\n{\n"classname" "logic_script"\n"vscripts" "unused"\n}\n}\n')
    script("mine/MAIN.nut", 'IncludeScript("lib"); // IncludeScript("unused")')
    script("lib.nut", 'DoIncludeScript("mine/main", null); EntFire("a", "RunScriptFile", "fired")')
    plain = {f"{name}.nut" for name in ("by_output", "added", "by_proxy", "one", "two", "fired")}
    for name in (*plain, "unused.nut"):
        script(name)
    write(game.scripts / "in_game.nut", 'IncludeScript("deep/last.nut")')
    script("deep/last.nut")
    done = game.compile(host)
    others = {"mine/main.nut", "lib.nut", "in_game.nut", "deep/last.nut"}
    assert (done.findings, packed_scripts(done.bsp)) == ([], plain | others)


def test_a_missing_script_stops_the_compile_unless_it_may_be_valves(game, host):
    add_entity(host, "logic_script", "stock", vscripts="warmup/warmup_arena.nut")
    done = game.compile(host)
    assert (done.ok, "warmup_arena" in done.notes[0]) == (True, True)
    take_calls()
    add_entity(host, "logic_script", "mine", vscripts="gone ../../../host.vmf here")
    here = script("here.nut", '\nIncludeScript("lost")')
    done = game.compile(host)
    assert (codes(done), done.action, take_calls()) == ({"missing-script"}, "failed", [])
    gone, outside, lost = done.findings
    assert (gone.file, gone.entity) == (str(host), "logic_script mine at 0 0 32")
    assert ("host.vmf" in outside.message, lost.line) == (True, 2)
    assert here.samefile(lost.file)
    assert game.compile(host, waive=["missing-script"]).packed == ["scripts/vscripts/here.nut"]


@pytest.mark.parametrize("folder", ["work/maps", "work"])
def test_the_pack_list_is_packed_and_a_file_taken_off_it_goes(game, folder):
    map = write("work/maps/arena.vmf", COURTYARD.read_bytes())
    radar = write(f"{folder}/art/radar.dds", "picture")
    text = "Resource\\Overviews\\Arena_radar.DDS\r\nart\\radar.dds\r\n"
    listing = write(f"{folder}/arena_bspzip.txt", text)
    bsp = game.compile(map).bsp
    assert read_pack(bsp)["resource/overviews/arena_radar.dds"] == b"picture"
    radar.unlink()
    (finding,) = game.compile(map).findings
    assert (finding.code, listing.samefile(finding.file)) == ("missing-file", True)
    listing.unlink()
    assert game.compile(map).action == "repacked"
    assert list(read_pack(bsp)) == ["materials/maps/arena/cubemapdefault.vtf"]


def test_a_file_of_the_compilers_comes_back_when_the_list_no_longer_replaces_it(game, host):
    name = "materials/maps/host/cubemapdefault.vtf"
    write("sky.vtf", "my sky")
    listing = write("host_bspzip.txt", f"{name}\nsky.vtf\n")
    assert read_pack(game.compile(host).bsp) == {name: b"my sky"}
    listing.unlink()
    assert read_pack(game.compile(host).bsp) == {name: b"sky"}


@pytest.mark.parametrize("inner", ["../cfg/a.cfg", "C:/maps/a.txt"])
def test_a_listed_path_must_lie_inside_the_map(game, host, inner):
    write("host_bspzip.txt", f"{inner}\nhost.vmf\n")
    with pytest.raises(FileError, match="no path inside a map"):
        game.compile(host)


def test_a_script_that_inject_put_elsewhere_is_found_by_the_list_or_the_option(game, host):
    done = inject_maze(host, fit="room", scripts="elsewhere")
    assert packed_scripts(game.compile(host).bsp) == {done.script.name}
    done.pack_list.unlink()
    assert codes(game.compile(host)) == {"missing-script"}
    assert game.compile(host, scripts="elsewhere").action == "unchanged"


def test_a_stale_installed_script_is_renewed_and_an_edited_one_is_only_warned_of(game, build):
    install_scripts(build(seed=1).script, game_dir=game.folder)
    loose, built = game.scripts / "maze.nut", build(seed=2)
    assert game.compile(out="elsewhere.bsp").refreshed == []
    assert game.compile().refreshed == [loose]
    assert loose.read_bytes() == built.script.read_bytes()
    append(loose, "// mine")
    result = run("compile", *game.options)
    assert (result.exit_code, f"{loose} differs" in result.stderr) == (0, True)
    assert loose.read_bytes().endswith(b"// mine")
    pack = read_pack(game.maps / "maze.bsp")
    assert pack["scripts/vscripts/maze.nut"] == built.script.read_bytes()


def test_the_loose_script_of_another_map_is_left_alone(game, build, host):
    theirs = inject_maze(host, fit="room").script.read_bytes()
    loose = write(game.scripts / build().script.name, theirs)
    assert (f"{loose} differs" in game.compile().notes[0], loose.read_bytes()) == (True, theirs)
