"""`compile` on real compilers, which NUTMAZE_TOOLS names.

NUTMAZE_GAME may name their game folder. Without it they get an empty one.
"""

import os
import shutil
import struct
from pathlib import Path
from statistics import mean, median

import pytest
from fake_game import packed_scripts, write

from nutmaze import build_maze, check_maps, compile_map
from nutmaze.bsp.opening import open_bsp
from nutmaze.bsp.read import read_compiled
from nutmaze.vmf.read import read_map
from shapes import ground, hall
from support import COURTYARD, INJECTED_EXAMPLES, ROOT, add_entity, append, codes, edit

pytestmark = pytest.mark.skipif(not os.environ.get("NUTMAZE_TOOLS"), reason="no NUTMAZE_TOOLS")
MAPS = ROOT / "maps"


def compiled(source, **options):
    game = os.environ.get("NUTMAZE_GAME") or write("csgo/gameinfo.txt", "").parent
    return compile_map(source, game_dir=game, out="out/test.bsp", check=False, **options)


def assert_checks_alike(map, bsp, **options):
    """Only the compiler knows what became of instances and brush models."""
    ours, theirs = check_maps(map, bsp, presses=3, **options).files
    assert theirs.figures[0].solvable == 3
    assert (theirs.findings, ours.findings, theirs.not_judged) == ([], [], ours.not_judged)
    assert theirs.figures == ours.figures


def assert_is_whole(done):
    """The map is lit, has visibility data, and holds each script that its entities name."""
    from srctools.bsp import BSP_LUMPS

    assert done.findings == []
    with open_bsp(done.bsp) as bsp:
        lumps = [bsp.lumps[lump].data for lump in (BSP_LUMPS.LIGHTING_HDR, BSP_LUMPS.VISIBILITY)]
        named = {name for entity in bsp.ents.entities for name in entity["vscripts"].split()}
    assert all(lumps)
    assert set() < named <= packed_scripts(done.bsp)


@pytest.mark.parametrize("config", sorted(MAPS.glob("*.toml")), ids=lambda path: path.stem)
def test_each_example_compiles_and_repacks(config):
    built = build_maze(config)
    assert_is_whole(compiled("build"))
    assert_checks_alike(built.map, "out/test.bsp")
    append(built.script, "// more")
    done = compiled("build")
    assert done.action == "repacked"
    assert_is_whole(done)


@pytest.mark.parametrize("map", INJECTED_EXAMPLES, ids=lambda path: path.stem)
def test_each_injected_example_compiles_fast(map):
    assert_is_whole(compiled(map, fast=True))
    assert_checks_alike(map, "out/test.bsp")


def test_a_large_maze_of_blocks_compiles():
    built = build_maze(size=101)
    assert built.layout.recipe.blocks
    assert_is_whole(compiled("build", fast=True))
    assert_checks_alike(built.map, "out/test.bsp")


@pytest.mark.parametrize("style", [0, 1, 2])
@pytest.mark.parametrize("yaw", [0, 90, 180, 270])
def test_the_prefab_plays_as_a_compiled_instance(yaw, style):
    built = build_maze(size="5x3", race=True)
    map = hall()
    keys = {"file": "build/maps/maze_prefab.vmf", "fixup_style": str(style)}
    add_entity(map, "func_instance", "a", "64 32 0", angles=f"0 {yaw} 0", **keys)
    assert_is_whole(compiled(map, fast=True, scripts=built.script.parent))
    assert_checks_alike(map, "out/test.bsp", scripts=built.script.parent)


def test_a_displacement_is_read_back_as_it_was_drawn():
    hill = ground((0, 0, 0), (256, 512, 16), lambda row, column: 9 * row + column**2, (256, 0))
    map = hall(world=[hill])
    done = compiled(map, fast=True)
    drawn, read = (
        [
            n
            for brush in each.world
            for face in brush.surfaces
            for point in face.points
            for n in point
        ]
        for each in (read_map(map), read_compiled(done.bsp))
    )
    assert (len(drawn), drawn) == (75, pytest.approx(read, abs=0.01))


def test_the_prefab_compiles_as_an_instance_under_awkward_names():
    built = build_maze(out="我的 地图", size="5x5")
    map = Path(shutil.copy(COURTYARD, built.map.with_name("庭院 v1.2.vmf")))
    write(map.parent / "零件" / "迷宫.vmf", built.prefab.read_bytes())
    add_entity(map, "func_instance", "a", origin="384 -384 0", file="零件/迷宫.vmf")
    built.pack_list.unlink()
    assert_is_whole(compiled(map, fast=True))


def test_a_leak_is_found_at_its_entity(host):
    add_entity(host, "light", "outside", origin="0 0 4000")
    (finding,) = compiled(host).findings
    assert (finding.code, finding.entity) == ("leak", "light outside at 0 0 4000")
    assert Path("out/test.nutmaze.lin").is_file()


def test_a_missing_material_and_model_are_found(host):
    add_entity(host, "func_detail", box=((64, -128, 0), (128, -64, 64)))
    before, _, after = host.read_bytes().rpartition(b"DEV/GRAYGRID")
    host.write_bytes(before + b"CUSTOM/MISSING" + after)
    add_entity(host, "prop_static", origin="256 -256 32", model="models/missing.mdl")
    done = compiled(host)
    assert codes(done) == {"missing-material", "missing-model"}
    assert all(finding.line for finding in done.findings)


def test_a_limit_is_found(host):
    for _ in range(1030):
        add_entity(host, "func_wall", origin="96 -96 32", box=((64, -128, 0), (128, -64, 64)))
    assert codes(compiled(host)) == {"compiler-limit"}


def side_lights(bsp):
    """The mean light that vrad gave each upright face of the walls' originals."""
    from srctools.bsp import BSP_LUMPS

    with open_bsp(bsp) as opened:
        lumps = {lump.name: opened.lumps[lump].data for lump in BSP_LUMPS if lump in opened.lumps}
        walls = [int(wall["model"][1:]) for wall in opened.ents.by_class["func_wall_toggle"]]
    models = list(struct.iter_unpack("<40x2i", lumps["MODELS"]))
    faces = list(struct.iter_unpack("<H18xi12x2i12x", lumps["FACES_HDR"]))
    for first, count in (models[wall] for wall in walls):
        for plane, start, width, height in faces[first : first + count]:
            if struct.unpack_from("<8xf", lumps["PLANES"], 20 * plane) == (0,):
                data = lumps["LIGHTING_HDR"][start : start + 4 * (width + 1) * (height + 1)]
                luxels = struct.iter_unpack("<3Bb", data)
                yield mean(mean(colour) * 2**power / 255 for *colour, power in luxels)


def test_no_side_of_a_complete_maps_original_lies_in_the_dark():
    built = build_maze()
    edit(built.map, '"_minlight" "0.3"', '"_minlight" "0"', -1)
    lights = list(side_lights(compiled(built.map).bsp))
    assert len(lights) > 60
    assert min(lights) > 0.25 * median(lights) > 0


def test_no_side_of_an_original_lies_in_the_dark():
    folder = shutil.copytree(COURTYARD.parent, Path("courtyard"))
    edit(folder / "courtyard_maze.vmf", '"_minlight" "0.3"', '"_minlight" "0"', -1)
    lights = list(side_lights(compiled(folder / "courtyard_maze.vmf").bsp))
    assert len(lights) > 60
    assert min(lights) > 0.25 * median(lights) > 0
