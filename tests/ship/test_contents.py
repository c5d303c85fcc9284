"""What `compile` packs."""

import re

import pytest
import vdf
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


def test_scripts_that_load_through_a_command_or_a_string_are_packed(game, host):
    outputs = [
        ("OnTrigger", "console", "Command", "script_execute by/output"),
        ("OnTrigger", "a", "RunScriptCode", "IncludeScript(`by/backticks`)"),
    ]
    add_entity(host, "logic_relay", "a", outputs=outputs, vscripts="main")
    lines = [
        'SendToConsole("say hi; script_execute by/command")',
        r'EntFire("a", "RunScriptCode", "IncludeScript(\"by/string\")")',
        '// SendToConsole("script_execute by/comment")',
        'IncludeScript("by/" + name)',
        'SendToConsole("script_execute by/" + name)',
        'EntFire("a", "RunScriptFile", name)',
        'printl("try script_execute gone")',
    ]
    script("main.nut", "\n".join(lines))
    wanted = {f"by/{name}.nut" for name in ("output", "backticks", "command", "string")}
    for name in (*wanted, "by/comment.nut"):
        script(name)
    done = game.compile(host)
    assert (done.findings, packed_scripts(done.bsp)) == ([], {"main.nut", *wanted})
    notes = [(re.search(r"main\.nut:(\d)", note)[1], "computed" in note) for note in done.notes]
    assert notes == [("4", True), ("5", True), ("6", True), ("7", False)]


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", " \r\n\r\n").encode(),
        lambda text: text.replace("素材\\a.wav", '"素材\\a.wav"').encode(),
        lambda text: text.encode("gbk"),
    ],
)
def test_a_list_is_read_as_people_save_it_and_inject_keeps_it(game, host, encode):
    write("素材/A.wav", "bell")
    write("host_bspzip.txt", encode("sound\\bell.wav\n素材\\a.wav\n"))
    assert game.compile(host).packed == ["sound/bell.wav"]
    inject_maze(host, fit="room")
    assert read_pack(game.compile(host).bsp)["sound/bell.wav"] == b"bell"


@pytest.mark.parametrize(
    ("data", "cause"), [("a\nb\n".encode("utf-16"), "UTF-16"), (b"a\nb\nc\n", "do not pair up")]
)
def test_a_list_that_cannot_be_read_is_refused_with_the_cause(game, host, data, cause):
    listing = write("host_bspzip.txt", data)
    for command in (lambda: game.compile(host), lambda: inject_maze(host, fit="room")):
        with pytest.raises(FileError, match=rf"host_bspzip\.txt: .*{cause}"):
            command()
    assert listing.read_bytes() == data


@pytest.mark.parametrize("how", ["out", "save as", "instance"])
def test_the_radar_the_nav_and_the_list_follow_the_maps_name(game, build, how):
    built = build(size=5)
    append(built.pack_list, "cfg/mine.cfg\nmine.cfg\n")
    write("build/mine.cfg", "")
    write(game.maps / "maze.nav", "mesh")
    write(game.maps / "maze.kv", '// maze\n"maze"\n{\n"name" "maze"\n}')
    if how == "out":
        done = game.compile(out="mg_v1.bsp")
    elif how == "save as":
        done = game.compile(write("build/maps/mg_v1.vmf", built.map.read_bytes()))
    else:
        map = write("mine/maps/mg_v1.vmf", COURTYARD.read_bytes())
        add_entity(map, "func_instance", file="../../build/maps/maze.vmf")
        done = game.compile(map)
    pack = read_pack(done.bsp)
    assert [name for name in done.packed if not name.endswith(".nut")] == [
        "cfg/mine.cfg",
        "maps/mg_v1.kv",
        "maps/mg_v1.nav",
        "resource/overviews/mg_v1.txt",
        "resource/overviews/mg_v1_radar.dds",
    ]
    radar = vdf.loads(pack["resource/overviews/mg_v1.txt"].decode())
    assert radar["mg_v1"]["material"] == "overviews/mg_v1"
    assert pack["maps/mg_v1.kv"] == b'// maze\n"mg_v1"\n{\n"name" "maze"\n}'


def test_an_injected_map_keeps_its_list_and_nav_after_save_as(game, host):
    done = inject_maze(host, fit="room")
    append(done.pack_list, f"cfg/mine.cfg\n{write('mine.cfg', '')}\n")
    write("another_bspzip.txt", "odd")
    write(game.maps / "host.nav", "mesh")
    assert {"cfg/mine.cfg", "maps/v2.nav"} < {*game.compile(host.rename("v2.vmf")).packed}


def test_a_map_that_holds_the_prefab_does_not_get_the_complete_maps_radar(game, build, host):
    add_entity(host, "func_instance", file=build().prefab.relative_to(host.parent).as_posix())
    packed = game.compile(host).packed
    assert ("scripts/vscripts/maze.nut" in packed, "overviews" in "".join(packed)) == (True, False)
