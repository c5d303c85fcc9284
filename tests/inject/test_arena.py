"""A complete map that the mapper has decorated still follows every setting."""

import os
import shutil
from pathlib import Path

import pytest
from srctools import Angle, Output, Vec

from nutmaze import build_maze, check_maps, compile_map, inject_maze, remove_maze
from nutmaze.errors import FileError, MapError
from nutmaze.ship.source import Source
from nutmaze.vmf import read_map
from support import ROOT, add_entity, append, edit, edit_entity, named, resave, run

MAP, ARENA = Path("build/maps/maze.vmf"), Path("build/maps/maze_arena.vmf")
RADAR = Path("build/resource/overviews/maze_radar.dds")
START = {"size": 9, "race": True, "symmetry": "rotate"}


def decorate(vmf):
    vmf.create_ent("light", targetname="lamp", origin="0 0 100")
    (relay,) = vmf.by_target["maze_on_built"]
    relay.add_out(Output("OnTrigger", "lamp", "TurnOn"))


def move_all(offset, yaw):
    def move(vmf):
        turn = Angle(0, yaw, 0)
        for entity in vmf.entities:
            for solid in entity.solids:
                solid.localise(Vec(offset), turn)
            if "origin" in entity:
                entity["origin"] = round(Vec.from_str(entity["origin"]) @ turn + offset, 3)
            if not entity.solids:
                entity["angles"] = Angle.from_str(entity["angles"]) @ turn

    return move


@pytest.fixture
def saved():
    build_maze(**START)
    resave(MAP, decorate)


def every_file():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def contents(path):
    """What the compiler gets, less the mapper's lamp."""
    map = read_map(path)
    entities = (e for e in map.entities if e.name != "lamp" and e.classname != "func_instance")
    return (
        map.worldspawn.keys["skyname"],
        sorted((brush.box, sorted(brush.materials)) for brush in map.world),
        sorted((e.classname, e.name, e.box, e.angles[1] * (not e.brushes)) for e in entities),
    )


def assert_passes(path):
    (file,) = check_maps(path, presses=1).files
    assert (file.findings, file.figures[0].solvable) == ([], 1)


CHANGES = [
    {"size": 13},
    {"size": 5},
    {"theme": "brick"},
    {"entrance": "0,4"},
    {"symmetry": "none"},
    {"race": False},
    {"wall_height": 256},
    {"game": "tf2"},
    {"game": "css", "trigger": "lever", "at_finish": "podium"},
]


@pytest.mark.parametrize("change", CHANGES, ids=str)
def test_an_update_gives_a_fresh_build_plus_the_mappers_work(saved, change):
    assert inject_maze(MAP, **change).notes == ()
    fresh = build_maze(out="fresh", **START | change)
    assert contents(MAP) == contents(fresh.map)
    for path in set(fresh.files) - {fresh.map, fresh.prefab}:
        assert Path("build", *path.parts[1:]).read_bytes() == path.read_bytes()
    assert named(MAP, "lamp").origin == (0, 0, 100)
    assert "lamp" in [output.target for output in named(MAP, "maze_on_built").outputs]
    assert inject_maze(MAP).out_of_date == ()
    assert_passes(MAP)


def test_build_updates_a_saved_map_and_force_starts_afresh(saved):
    result = run("build", "--size", 13)
    assert (result.exit_code, "size: 9x9 -> 13x13" in result.stdout) == (0, True)
    fresh = build_maze(out="fresh", **START | {"size": 13})
    assert (contents(MAP), named(MAP, "lamp").classname) == (contents(fresh.map), "light")
    assert Path("build/maps/maze_prefab.vmf").read_bytes() == fresh.prefab.read_bytes()
    assert run("build", "--check").exit_code == 0
    assert run("play", "--theme", "grid").exit_code == 0
    assert named(MAP, "lamp")
    assert read_map(MAP).worldspawn.keys["skyname"] == "cs_tibet"
    assert run("build", "--force").exit_code == 0
    assert (b"lamp" in MAP.read_bytes(), len(list(MAP.parent.glob("*.bak*")))) == (False, 3)


def test_a_sky_and_a_radar_of_the_mappers_stay(saved):
    edit(MAP, '"skyname" "italy"', '"skyname" "mine"')
    RADAR.write_bytes(b"DDS mine")
    (note,) = inject_maze(MAP, theme="brick", size=13).notes
    assert (read_map(MAP).worldspawn.keys["skyname"], RADAR.read_bytes()) == ("mine", b"DDS mine")
    assert "radar" in note


@pytest.mark.parametrize("name", ["build/maps/my maze.vmf", "elsewhere/mine.vmf"])
def test_a_copy_gets_files_of_its_own(saved, name):
    copy, before = Path(name), every_file()
    copy.parent.mkdir(exist_ok=True)
    shutil.copy(MAP, copy)
    assert inject_maze(copy, size=13).notes == ()
    assert {path: path.read_bytes() for path in before} == before
    assert contents(copy) == contents(build_maze(out="fresh", **START | {"size": 13}).map)
    inject_maze(MAP, size=5)
    assert inject_maze(copy).out_of_date == ()
    assert_passes(copy)


@pytest.mark.parametrize("is_saved", [False, True])
def test_a_change_that_would_break_a_copy_is_refused_with_a_cure_that_works(is_saved):
    build_maze(**START)
    copy = shutil.copy(MAP, MAP.with_name("mine.vmf"))
    resave(MAP if is_saved else copy, decorate)
    before = every_file()
    with pytest.raises((FileError, MapError), match=r"nutmaze inject .*mine\.vmf"):
        build_maze(size=13)
    assert every_file() == before
    inject_maze(copy)
    build_maze(size=13)
    assert_passes(copy)


@pytest.mark.parametrize("yaw", [0, 90, 180])
def test_the_arena_stays_round_a_map_that_was_moved_as_a_whole(saved, yaw):
    resave(MAP, move_all((1000, -512, 64), yaw))
    assert_passes(MAP)
    assert inject_maze(MAP, size=13).notes == ()
    fresh = build_maze(out="fresh", **START | {"size": 13})
    inject_maze(fresh.map, at=(1000, -512, 64), yaw=yaw)
    assert contents(MAP)[:2] == contents(fresh.map)[:2]
    assert RADAR.read_bytes() == Path("fresh", *RADAR.parts[1:]).read_bytes()
    assert_passes(MAP)


@pytest.mark.parametrize("yaw", [0, 90])
def test_the_compilers_get_the_arena_as_part_of_the_map(saved, yaw):
    resave(MAP, move_all((1000, -512, 64), yaw))
    Path("copy.vmf").write_bytes(Source(read_map(MAP), "copy").files["copy.vmf"])
    assert read_map(Path("copy.vmf")).instances == {}
    merged, placed = contents(Path("copy.vmf")), contents(MAP)
    assert merged[:2] == placed[:2]
    assert [e for e in merged[2] if e[0] != "light"] == [e for e in placed[2] if e[0] != "light"]


def test_an_arena_that_was_moved_alone_is_named(saved):
    edit_entity(MAP, "maze_arena", '"origin" "0 0 0"', '"origin" "64 0 0"')
    with pytest.raises(MapError, match="you moved or turned maze_arena"):
        inject_maze(MAP)
    inject_maze(MAP, force=True)
    assert named(MAP, "maze_arena").origin == (0, 0, 0)


def test_an_edited_arena_stays_until_it_has_to_change(saved):
    add_entity(ARENA, "light", "inner", "0 0 64")
    edited = ARENA.read_bytes()
    build_maze(loops=0.5)
    with pytest.raises(MapError, match=r"you edited .*maze_arena\.vmf"):
        build_maze(size=13)
    inject_maze(MAP, out="build/maps/copy.vmf")
    assert ARENA.read_bytes() == ARENA.with_stem("copy_arena").read_bytes() == edited
    inject_maze(MAP, size=13, force=True)
    assert Path(f"{ARENA}.bak").read_bytes() == edited
    assert_passes(MAP)


@pytest.mark.parametrize("lost", ["file", "entity"])
def test_a_lost_arena_comes_back(saved, lost):
    before = contents(MAP)
    if lost == "file":
        ARENA.unlink()
    else:
        resave(MAP, lambda vmf: next(iter(vmf.by_class["func_instance"])).remove())
    build_maze()
    assert contents(MAP) == before


def test_the_mappers_entities_take_the_place_of_our_stand_ins():
    options = {"item_templates": ["coin"], "item_count": 2, "trigger": "lever"}
    build_maze(size=9, at_finish="podium", race=True, **options)
    assert inject_maze(MAP).out_of_date == ()
    add_entity(MAP, "point_template", "coin", "128 -128 0", Template01="gold")
    add_entity(MAP, "env_sprite", "gold", "128 -128 16")
    add_entity(MAP, "logic_relay", "lever")
    add_entity(MAP, "info_target", "podium", "0 300 8")
    assert inject_maze(MAP).notes == ()
    assert named(MAP, "coin").keys["template01"] == "gold"
    assert (named(MAP, "lever").path, named(MAP, "podium").path) == (MAP, MAP)
    assert read_map(MAP).named("coin_brush") == []
    assert inject_maze(MAP).out_of_date == ()


def test_work_in_the_way_or_left_in_the_void_is_named(saved):
    add_entity(MAP, "func_detail", origin="", box=((1400, -200, 0), (1500, -100, 64)))
    add_entity(MAP, "light", "far", "1000 -1000 64")
    before = every_file()
    with pytest.raises(MapError, match="runs into 1 of the map's brushes"):
        inject_maze(MAP, size=13)
    with pytest.raises(MapError, match=r"light far .* would leak"):
        build_maze(size=5)
    assert every_file() == before


def test_a_maze_that_outgrows_its_place_is_told_where_it_fits(saved):
    options = {"size": "201x5", "symmetry": "none"}
    with pytest.raises(MapError, match="--at ") as refusal:
        inject_maze(MAP, **options)
    at = str(refusal.value).partition("--at ")[2].split()[0]
    assert inject_maze(MAP, at=at, **options).is_changed


def test_remove_leaves_the_map_its_world(saved):
    world = contents(MAP)[1]
    remove_maze(MAP, force=True)
    assert (contents(MAP)[1], b"maze/" in MAP.read_bytes()) == (world, False)


@pytest.mark.parametrize(
    "change", [{"size": 7}, {"theme": "grid"}, {"race": True}, {"at": (128, 0, 0)}], ids=str
)
def test_a_map_saved_with_0_2_0_is_refused_whole_if_its_arena_would_have_to_follow(change):
    shutil.copytree(ROOT / "tests" / "v2" / "complete", "build")
    resave(MAP, decorate)
    world, before = contents(MAP)[1], every_file()
    with pytest.raises(MapError, match="paste your work"):
        inject_maze(MAP, force=True, **change)
    assert every_file() == before
    assert build_maze(loops=0.5).changes == ("loops: 0.0 -> 0.5",)
    assert (contents(MAP)[1], ARENA.exists()) == (world, False)
    assert_passes(MAP)


@pytest.mark.skipif(not os.environ.get("NUTMAZE_TOOLS"), reason="no NUTMAZE_TOOLS")
@pytest.mark.parametrize("is_left_to_vbsp", [False, True])
@pytest.mark.parametrize(("yaw", "game"), [(0, "csgo"), (90, "csgo"), (270, "tf2")])
def test_an_updated_map_compiles_sealed_and_checks_as_its_source(saved, yaw, game, is_left_to_vbsp):
    resave(MAP, move_all((1000, -512, 64), yaw))
    inject_maze(MAP, size=5, game=game)
    if is_left_to_vbsp:
        append(ARENA, "\n")
    folder = Path({"tf2": "tf"}.get(game, game))
    folder.mkdir()
    (folder / "gameinfo.txt").touch()
    done = compile_map(MAP, game_dir=folder, out="m.bsp", fast=True, check=False)
    assert (done.action, done.findings) == ("compiled", [])
    source, compiled = check_maps(MAP, done.bsp, presses=2).files
    assert (source.findings, compiled.findings) == ([], [])
    assert (compiled.figures, compiled.not_judged) == (source.figures, source.not_judged)
