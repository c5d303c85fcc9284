"""A mapper's texture work on our brushes is kept or named. Moving the maze is no such work."""

import shutil
from pathlib import Path

import pytest
from srctools import Angle, Vec

from nutmaze import inject_maze, remove_maze
from nutmaze.errors import MapError
from nutmaze.inject.textures import faces_of
from support import ROOT, named, ours, resave

AT = {"at": (200, -200, 0), "size": "7x5"}
WALL = "maze_chunk1_x2_brush"


def on_sides(change, name=WALL, count=6):
    def work(vmf):
        (wall,) = vmf.by_target[name]
        for side in wall.solids[0].sides[:count]:
            change(side)

    return work


def shift(side):
    side.uaxis.offset += 64


def rotate(side):
    side.ham_rot = 90
    side.uaxis, side.vaxis = side.vaxis, side.uaxis


def smooth(side):
    side.smooth = 2


def test_an_update_keeps_the_mappers_texture_scale_and_lightmap_scale(host):
    def rescale(side):
        side.scale, side.lightmap = 0.5, 8

    inject_maze(host, **AT)
    resave(host, on_sides(rescale))
    for height in (100, 96):
        assert inject_maze(host, wall_height=height).notes == ()
        (brush,) = named(host, WALL).brushes
        assert brush.box.maxs[2] == height
        assert {face.look[1:] for face in faces_of(brush)} == {(0.5, 0.5, 8)}


@pytest.mark.parametrize("count", [1, 6])
@pytest.mark.parametrize("change", [shift, rotate, smooth])
def test_alignment_is_kept_while_the_brush_stays_and_named_before_it_goes(host, change, count):
    inject_maze(host, **AT)
    resave(host, on_sides(change, count=count))
    faces = list(faces_of(named(host, WALL).brushes[0]))
    inject_maze(host, loops=0.5)
    assert list(faces_of(named(host, WALL).brushes[0])) == faces
    with pytest.raises(MapError, match=f"texture alignment or smoothing groups of {WALL}"):
        inject_maze(host, wall_height=100)
    with pytest.raises(MapError, match=f"{WALL} .* its texture alignment"):
        remove_maze(host)


@pytest.mark.parametrize("change", [shift, rotate, smooth])
def test_alignment_is_noticed_in_a_map_from_0_2_0(change):
    map = shutil.copytree(ROOT / "tests/v2/injected", Path("old")) / "host.vmf"
    resave(map, on_sides(change, "old_chunk1_brush", count=1))
    with pytest.raises(MapError, match="its texture alignment"):
        remove_maze(map)


@pytest.mark.parametrize("source", [None, "v1", "v2/injected"])
@pytest.mark.parametrize(("is_locked", "yaw"), [(True, 0), (True, 90), (True, 180), (False, 0)])
def test_moving_the_maze_is_no_texture_work(host, source, is_locked, yaw):
    def move(vmf):
        offset, turn = Vec(37, -1001, 5), Angle(0, yaw, 0)
        for entity in ours(vmf):
            for side in entity.sides():
                axes = side.uaxis.copy(), side.vaxis.copy()
                side.localise(offset, turn)
                side.uaxis.offset %= 512  # as Hammer does, by the texture's size
                if not is_locked:
                    side.uaxis, side.vaxis = axes
            if "origin" in entity:
                entity["origin"] = round(Vec.from_str(entity["origin"]) @ turn + offset, 3)
            if not entity.solids:
                entity["angles"] = Angle.from_str(entity["angles"]) @ turn

    if source:
        host = shutil.copytree(ROOT / "tests" / source, Path("old")) / "host.vmf"
    else:
        inject_maze(host, race=True, theme="town", **AT)
    resave(host, move)
    assert remove_maze(host, out="removed.vmf").notes == ()
    inject_maze(host, force=True)
    assert remove_maze(host).notes == ()


@pytest.mark.parametrize("paints_bottom", [True, False])
def test_paint_on_a_complete_maps_wall_is_kept_whether_or_not_its_bottom_has_it(
    build, paints_bottom
):
    def paint(side):
        if paints_bottom or side.mat != "TOOLS/TOOLSNODRAW":
            side.mat = "mine/a"

    map = build(size=5).map
    resave(map, on_sides(paint))
    assert inject_maze(map, wall_height=160).notes == ()
    assert named(map, WALL).brushes[0].materials == {"mine/a", "tools/toolsnodraw"}


@pytest.mark.parametrize(
    "source", ["v1/host.vmf", "v2/injected/host.vmf", "v2/complete/maps/maze.vmf"]
)
def test_an_older_maps_paint_and_tint_clash_with_no_new_default(source):
    def work(vmf):
        wall = next(e for e in ours(vmf) if e["nutmaze"].endswith("/chunk1_brush"))
        wall["rendercolor"] = "255 0 0"
        for side in wall.sides():
            side.mat = "mine/a"

    shutil.copytree(ROOT / "tests" / source.partition("/")[0], source.partition("/")[0])
    resave(Path(source), work)
    inject_maze(source)
    inject_maze(source, loops=0.5)
    text = Path(source).read_text().lower()
    assert (text.count("mine/a"), text.count('"rendercolor" "255 0 0"')) == (6, 1)
