"""Our VMFs, read back by srctools and held against its entity database."""

from itertools import combinations

import pytest
from srctools import Angle, Vec
from srctools.fgd import EntityDef

from nutmaze.check.floor import Floor, is_in_the_way
from nutmaze.check.static.space import Space
from nutmaze.games import CSGO
from nutmaze.geometry import Box
from support import load_whole

CASES = {
    "default": {},
    "tiny": {"size": 3, "tile_size": 34},
    "largest": {"size": 101},
    "as wide as the world": {"size": "252x3"},
    "race": {"race": True, "wall_thickness": 16, "floor_material": "dev/graygrid"},
    "teams": {"race": True, "symmetry": "rotate", "size": 13, "entrance": "0,4"},
    "one side": {"entrance": "4,0", "exit": "6,0", "tile_size": 512},
    "round a corner": {"entrance": "0,0,west", "exit": "2,0"},
    "model": {"wall_model": "props/crate", "item_templates": ["a"], "item_count": 1},
}
each_case = pytest.mark.parametrize("options", CASES.values(), ids=CASES)


def box(solid):
    return Box(*map(tuple, solid.get_bbox()))


@each_case
def test_classes_keys_inputs_and_outputs_are_known(build, options):
    built = build(**options)
    for vmf in (load_whole(built.map), load_whole(built.prefab)):
        for entity in vmf.entities:
            definition = EntityDef.engine_def(entity["classname"])
            for key in entity:
                assert (
                    key in ("classname", "origin")
                    or key.startswith("nutmaze")
                    or definition.kv[key]
                )
            for output in entity.outputs:
                # Every entity has SetDamageFilter, and the database has no class for players.
                name = "maze_button" if output.target == "!activator" else output.target
                (target,) = vmf.by_target[name]
                assert definition.out[output.output]
                assert EntityDef.engine_def(target["classname"]).inp[output.input]
                assert not output.comma_sep


@each_case
def test_faces_wind_outward_and_ids_are_unique(build, options):
    vmf = load_whole(build(**options).map)
    solids = [*vmf.brushes, *(solid for entity in vmf.entities for solid in entity.solids)]
    for solid in solids:
        normals = set()
        for side in solid.sides:
            first, second, third = side.planes
            normal = Vec.cross(first - second, third - second).norm()
            assert normal.dot(first - solid.get_origin()) > 0
            assert normal.dot(side.uaxis.vec()) == normal.dot(side.vaxis.vec()) == 0
            assert all(abs(value) < 16384 and value == int(value) for value in first)
            normals.add(tuple(normal))
        assert len(normals) == 6
    ids = [
        thing.id for thing in (*vmf.entities, *solids, *(s for each in solids for s in each.sides))
    ]
    assert len(ids) == len(set(ids))


@each_case
def test_the_map_is_sealed_round_every_entity(build, options):
    vmf = load_whole(build(**options).map)
    boxes = [box(solid) for solid in vmf.brushes]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    space = Space(boxes)
    void = space.void().came_from
    for entity in vmf.entities:
        if entity["classname"] != "func_detail":
            point = tuple(Vec.from_str(entity["origin"]) + (0, 0, 1))  # noqa: RUF005
            assert space.at(point).is_open
            assert space.at(point) not in void
    spawn = tuple(Vec.from_str(next(iter(vmf.by_class["info_player_terrorist"]))["origin"]))
    without_sky = Space(boxes[:-1])
    assert without_sky.at(spawn) in without_sky.void().came_from


@each_case
def test_there_is_no_way_round_or_over_the_maze(build, options):
    built = build(**options)
    vmf = load_whole(built.map)
    (marker,) = vmf.by_target["maze_chunk_maker"]
    x, y, _ = Vec.from_str(marker["origin"])
    xs, ys = built.layout.column_edges, built.layout.row_edges
    maze = Box((x + xs[0], y - ys[-1], 0), (x + xs[-1], y - ys[0], 128))
    world = [box(solid) for solid in vmf.brushes]
    walls = [each for each in world if is_in_the_way(each, 0, CSGO.player)]
    region = Box.around(corner for each in world for corner in each).rect
    lights = [tuple(Vec.from_str(light["origin"]))[:2] for light in vmf.by_class["light"]]
    assert Floor(region, walls, CSGO.player).walk(*lights).is_through
    assert not Floor(region, [*walls, maze], CSGO.player).walk(*lights).is_through
    (clip,) = (box(e.solids[0]) for e in vmf.entities if e["nutmaze"] == "maze/ceiling_clip")
    assert clip.holds((*maze.mins[:2], 128))
    assert clip.holds((*maze.maxs[:2], world[-1].mins[2]))


@each_case
def test_each_team_has_32_spawns_that_face_a_button(build, options):
    vmf = load_whole(build(**options).map)
    world = [box(solid) for solid in vmf.brushes]
    buttons = [Vec.from_str(button["origin"]) for button in vmf.by_class["func_button"]]
    for classname in ("info_player_terrorist", "info_player_counterterrorist"):
        assert len(vmf.by_class[classname]) == 32
        for spawn in vmf.by_class[classname]:
            eye = Vec.from_str(spawn["origin"]) + (0, 0, 48)  # noqa: RUF005
            sight = min((button - eye for button in buttons), key=Vec.mag)
            assert sight.dot(facing(spawn)) > 0
            line = (tuple(eye + sight * step / 40) for step in range(40))
            assert not any(each.holds(point) for point in line for each in world)


def facing(entity):
    return Vec(1, 0, 0) @ Angle.from_str(entity["angles"])


def test_the_prefab_holds_the_parts_and_no_room(build):
    vmf = load_whole(build().prefab)
    assert vmf.brushes == []
    (button,) = vmf.by_class["func_button"]
    assert button["spawnflags"] == "1025"
    assert [(o.output, o.target, o.params) for o in button.outputs] == [
        ("OnPressed", "maze_script", "generate_maze")
    ]
    assert [entity["vscripts"] for entity in vmf.by_class["logic_script"]] == ["maze.nut"]
    for template in vmf.by_class["point_template"]:
        (member,) = vmf.by_target[template["Template01"]]
        assert member["classname"] not in CSGO.preserved
        assert template["spawnflags"] == "0"
    originals = [box(wall.solids[0]) for wall in vmf.by_class["func_wall_toggle"]]
    assert not any(a.overlaps(b) for a, b in combinations(originals, 2))


def test_the_outer_wall_and_the_clip_can_be_left_out(build):
    assert len(load_whole(build().prefab).by_class["func_detail"]) == 2
    assert (
        len(load_whole(build(outer_wall=False, ceiling_clip=False).prefab).by_class["func_detail"])
        == 0
    )


def test_materials_and_height_are_settings(build):
    vmf = load_whole(build(wall_material="materials\\Brick\\Wall01.vmt", wall_height=200).map)
    for wall in vmf.by_class["func_wall_toggle"]:
        assert {side.mat for side in wall.solids[0].sides} == {"BRICK/WALL01", "TOOLS/TOOLSNODRAW"}
        assert box(wall.solids[0]).maxs[2] == 200
