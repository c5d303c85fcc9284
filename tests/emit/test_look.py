"""Themes, signs and the radar."""

from pathlib import Path

import pytest
import vdf
from PIL import Image
from srctools import Vec

from nutmaze import inject_maze
from nutmaze.config.load import load_config
from nutmaze.emit.landmarks import floor_districts
from nutmaze.games import CSGO, GAMES
from support import SHARED, load_whole, needs_shared, pieces, press, run


def materials(solids):
    return {side.mat.lower() for solid in solids for side in solid.sides}


def of_role(vmf, role):
    return [solid for e in vmf.entities if e["nutmaze"] == f"maze/{role}" for solid in e.solids]


@pytest.mark.parametrize("name", [None, *CSGO.themes])
def test_a_theme_dresses_the_whole_map(build, name):
    vmf, theme = load_whole(build(theme=name).map), CSGO.themes[name or "town"]
    assert materials(of_role(vmf, "chunk1_brush")) == {theme.wall, theme.top, "tools/toolsnodraw"}
    assert materials(vmf.brushes) >= {theme.wall, theme.top, theme.ground, theme.trim}
    (sun,) = vmf.by_class["light_environment"]
    assert (vmf.spawn["skyname"], sun["_light"]) == (theme.sky, theme.sunlight)


@needs_shared
def test_every_asset_is_one_that_published_maps_use():
    facts = (SHARED / "play-facts.md").read_text(encoding="utf-8").lower()
    assets = [asset for theme in CSGO.themes.values() for asset in theme[:5]]
    assets += CSGO.sounds
    assert [asset for asset in assets if asset.lower() not in facts] == []


def test_a_maze_in_a_mappers_map_has_no_theme_unless_one_is_named(host, build):
    assert materials(of_role(load_whole(build().prefab), "chunk1_brush")) == {
        load_config().wall_material
    }
    inject_maze(host, fit="room", theme="brick")
    assert CSGO.themes["brick"].wall in materials(of_role(load_whole(host), "chunk1_brush"))


def test_the_materials_cover_the_outer_wall_and_the_ground_for_no_edict(build):
    plain = build().budget
    built = build(wall_material="my/wall", ground_material="my/ground")
    prefab = load_whole(built.prefab)
    assert materials(of_role(prefab, "outer_wall")) == {"my/wall"}
    assert materials(of_role(prefab, "ground")) == {"my/ground"}
    assert materials(load_whole(built.map).brushes) >= {"my/wall", "my/ground"}
    assert built.budget == plain


@pytest.mark.parametrize("options", [{}, {"tile_size": 96}, {"size": 61}], ids=str)
def test_textures_line_up_across_the_pieces_of_a_maze(build, start, options):
    """A copy keeps its original's texture, so a spot's texel goes by where the original has it."""
    built = build(**options)
    vmf, game = load_whole(built.map), start(built.map)
    press(game)
    texels = set()
    for piece in pieces(game):
        (original,) = vmf.by_target[f"{piece.template}_brush"]
        spot = Vec.from_str(original["origin"]) - Vec(piece.origin)  # of the map's origin
        for axis in (axis for side in original.sides() for axis in (side.uaxis, side.vaxis)):
            texel = spot.dot(axis.vec()) / axis.scale + axis.offset
            texels.add((tuple(axis.vec()), round(texel) % 1024))
    assert len(texels) == len({axis for axis, _ in texels}) == 4


def test_the_radar_shows_the_ends_where_they_are(build):
    build(size="21x9", exit="centre")
    folder = Path("build/resource/overviews")
    place = vdf.loads((folder / "maze.txt").read_text())["maze"]
    picture = Image.open(folder / "maze_radar.dds").convert("RGB")

    def colour(x, y):
        offset = (x - float(place["pos_x"]), float(place["pos_y"]) - y)
        red, green, _ = picture.getpixel([round(far / float(place["scale"])) for far in offset])
        return "red" if red > 2 * green else "green" if green > 2 * red else "grey"

    assert picture.size == (1024, 1024)
    assert [colour(0, 0), colour(1280, -512), colour(640, -256)] == ["green", "red", "grey"]


def test_init_writes_the_same_settings_in_chinese():
    run("init", "en.toml")
    run("init", "zh.toml", "--language", "zh")
    lines = Path("zh.toml").read_text(encoding="utf-8").splitlines()
    assert not any(line.isascii() for line in lines if "  # " in line)
    assert load_config("zh.toml").language == "zh"
    assert load_config("zh.toml", language="en") == load_config("en.toml")


def test_a_large_maze_is_lit_coarsely_and_its_lobby_finely(build):
    vmf = load_whole(build(size=101).map)
    spawn = Vec.from_str(next(iter(vmf.by_class["info_player_terrorist"]))["origin"])

    def lightmap_seen(start, way):
        """Of the first face that a look from `start` meets."""
        for step in range(1, 1000):
            point = start + Vec(way) * step * 4
            for solid in vmf.brushes:
                if point.in_bbox(*bounds[solid.id]):
                    return next(s.lightmap for s in solid.sides if outward(s) == -Vec(way))
        return None

    def outward(side):
        first, second, third = side.planes
        return Vec.cross(first - second, third - second).norm()

    bounds = {solid.id: solid.get_bbox() for solid in vmf.brushes}
    ways = [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, -1)]
    assert [lightmap_seen(Vec(-200, spawn.y, 32), way) for way in ways] == [16] * 5
    assert lightmap_seen(Vec(6000, -6000, 32), (0, 0, -1)) == 128
    sides = [side for wall in vmf.by_class["func_wall_toggle"] for side in wall.sides()]
    assert {side.lightmap for side in sides} == {128}
    assert all((side.mat == "TOOLS/TOOLSNODRAW") == (outward(side).z < 0) for side in sides)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("theme", CSGO.themes)
def test_the_floor_has_three_materials_and_the_walls_several_tints(build, game, theme):
    built = build(game=game, theme=theme)
    districts = [material for _, material in floor_districts(built.layout)]
    assert (len(set(districts)), districts) == (3, districts[::-1])
    assert set(districts) <= {name for each in GAMES[game].themes.values() for name in each[:4]}
    walls = load_whole(built.map).by_class["func_wall_toggle"]
    assert len({wall["rendercolor"] for wall in walls}) == 6


def test_the_mappers_own_materials_are_neither_tinted_nor_mixed(build):
    built = build(wall_material="my/wall", ground_material="my/ground")
    assert {material for _, material in floor_districts(built.layout)} == {"my/ground"}
    assert not any("rendercolor" in e for e in load_whole(built.map).by_class["func_wall_toggle"])
