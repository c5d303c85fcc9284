"""Walls, floors and items from the mapper's own templates, and the forum's map."""

import re
import shutil
from collections import Counter

import pytest

from nutmaze import check_maps, inject_maze
from nutmaze.errors import MapError
from nutmaze.mirror.maze import generate
from support import (
    SHARED,
    add_entity,
    codes,
    last_seed,
    needs_shared,
    pieces,
    press,
    run,
    wall_rects,
)


def add_template(host, name, x, tiles=1, extras=(), flags="2", height=128):
    """Members have names of the mapper's, shared among themselves and with the rest of the map."""
    half = 64 * tiles
    box = ((x - half, -1100, 0), (x + half, -972, height))
    add_entity(host, "func_wall_toggle", f"{name}.part", f"{x} -1036 64", box=box)
    for classname in extras:
        add_entity(host, classname, f"{name}.part", f"{x + 8} -1036 140", parentname=f"{name}.part")
    add_entity(
        host, "point_template", name, f"{x} -1036 0", Template01=f"{name}.*", spawnflags=flags
    )


@pytest.mark.parametrize("flags", ["2", "0"])
def test_variants_with_several_entities_are_counted_and_cleared(host, start, flags):
    add_template(host, "plain", 100)
    add_template(
        host, "lit", 300, extras=["env_sprite", "prop_dynamic", "logic_relay"], flags=flags
    )
    add_template(host, "long", 700, tiles=3, height=200)
    long_walls = [{"template": "long", "tiles": 3, "along": "row"}]
    done = inject_maze(host, fit="room", wall_templates=["plain", "lit"], long_walls=long_walls)
    assert done.layout.config.wall_height == 200
    assert done.layout.treatments == {"plain": "free", "lit": "keep", "long": "free"}
    assert [piece.entities for piece in done.layout.recipe.walls] == [1, 4, 1]
    game = start(host)
    empty = len(game.entities())
    for _ in range(5):
        maze = generate(done.layout.recipe, press(game))
        planned = Counter(
            piece.template for piece, _, _ in maze.pieces for _ in range(piece.entities)
        )
        assert Counter(entity.template for entity in pieces(game)) == planned
        assert len(planned) == 3
    assert max(game.trace.spawns.values()) <= 32
    game.fire("maze_clear", "Trigger")
    game.settle()
    assert len(game.entities()) == empty
    leaks = flags == "2"
    assert codes(check_maps(host, presses=6)) == ({"string-leak"} if leaks else set())
    assert any(re.search(r"lit spawns.* about \d+ rounds", note) for note in done.notes) == leaks


def test_breakables_that_nothing_names_cost_no_strings(host, start):
    add_entity(
        host, "func_breakable", "pane", "100 -1036 64", box=((36, -1100, 0), (164, -972, 128))
    )
    add_entity(host, "point_template", "glass", "100 -1036 0", Template01="pane", spawnflags="2")
    assert (
        inject_maze(host, fit="room", wall_templates="glass").layout.treatments["glass"] == "unname"
    )
    game = start(host)
    sizes = []
    for _ in range(3):
        press(game)
        game.remove(pieces(game)[0].id)  # a player breaks it
        sizes.append(game.trace.pooled_strings)
    assert sizes[0] == sizes[-1]


def test_the_script_learns_that_a_template_has_grown(host, start):
    add_template(host, "wall", 100)
    inject_maze(host, fit="room", wall_templates="wall")
    for _ in range(7):
        add_entity(host, "prop_dynamic", "wall.extra", "100 -1036 140")
    game = start(host)
    game.fill_edicts(1750)  # room for the walls alone
    assert press(game) is None
    assert (game.spawned(), game.trace.peak_edicts <= 1908) == ([], True)
    game.restart_round()
    game.advance(ticks=1)
    assert press(game) is not None
    assert len(pieces(game)) == 8 * len(wall_rects(game))


def test_a_member_that_removes_itself_as_it_spawns_is_never_held(host, start):
    add_template(host, "wall", 100, extras=["env_entity_maker"])  # it has no template, so it goes
    inject_maze(host, fit="room", wall_templates="wall")
    game = start(host)
    for _ in range(3):
        assert press(game) is not None
        assert len(pieces(game)) == 40


def test_a_template_that_removes_its_forerunner_costs_the_map_nothing(host, start):
    add_template(host, "wall", 100)
    inject_maze(host, fit="room", wall_templates="wall")
    game = start(host)
    before = game.entities()
    hook = """PreSpawnInstance <- function(classname, name) {
        local other = Entities.FindByName(null, name)
        if (Entities.FindByName(other, name)) other.Destroy()
    }"""
    game.evaluate("wall", hook)
    assert press(game) is None
    assert "cannot be found" in game.trace.errors[0].message
    game.trace.errors.clear()
    game.trace.dangling_names.clear()  # the hook's doing
    assert game.entities()[: len(before)] == before


def test_a_preserved_class_in_a_template_stops_inject(host):
    add_template(host, "wall", 100, extras=["info_target"])
    with pytest.raises(MapError, match="holds an entity of class info_target"):
        inject_maze(host, fit="room", wall_templates="wall")


def test_model_walls_spawn_one_to_a_tile_and_their_shape_is_not_judged(build, start):
    built = build(wall_model="models\\props\\Hedge.mdl", size=9)
    game = start(built.map)
    press(game)
    assert Counter(entity.classname for entity in pieces(game)) == {"prop_dynamic_override": 32}
    assert '"model" "models/props/hedge.mdl"' in built.map.read_text()
    report = check_maps(built.map, presses=2)
    assert report.ok
    assert any("wall models" in what for what in report.files[0].not_judged)


@pytest.mark.parametrize("name", ["button", "script", "arena", "lobby", "ceiling_clip", "chunk1"])
def test_a_template_may_be_named_like_a_part_of_the_maze(build, name):
    built = build(item_templates=[name], item_count=2, ceiling_clip=True)
    assert {f"maze/{name}", f"maze/own_{name}"} <= set(
        re.findall(r"maze/\w+", built.map.read_text())
    )
    assert check_maps(built.map, presses=1).findings == []
    assert inject_maze(built.map, wall_height=100).notes == ()
    assert check_maps(built.map, presses=1).findings == []


@pytest.fixture
def forum(tmp_path):
    folder = shutil.copytree(SHARED / "forum", tmp_path / "forum", copy_function=shutil.copyfile)
    for path in (folder, *folder.rglob("*/")):
        path.chmod(0o755)
    return folder


@needs_shared
def test_the_forums_script_trips_the_guard_bursts_and_leaks_its_maker():
    report = check_maps(SHARED / "forum", entrance="0,0", exit=(-1792, -1792, 0), presses=5)
    assert codes(report) == {"loop-guard", "spawn-burst", "entity-leak", "player-stuck"}
    assert any("env_entity_maker" in finding.message for finding in report.findings)
    assert report.files[0].figures[0].solvable == 5


@needs_shared
def test_without_its_ends_a_foreign_maze_is_not_called_solvable():
    (file,) = check_maps(SHARED / "forum", presses=1).files
    assert file.figures[0].solvable is None
    assert any("--entrance" in what for what in file.not_judged)


@needs_shared
def test_the_forum_preset_drops_into_the_forums_map(forum, start):
    map = forum / "maps" / "forum.vmf"
    original = map.read_bytes()
    assert (
        run("build", "--preset", "forum", "--name", "forum", "-o", forum, "--force").exit_code == 0
    )
    assert map.read_bytes() == original
    game = start(map)
    sizes = []
    for _ in range(3):
        game.press("maze_button")
        game.advance(2)
        rows = run(
            "preview", "--preset", "forum", "--seed", last_seed(game), "--format", "text"
        ).stdout
        expected = {
            (-128 * x, -128 * y): "chunk1" if mark == "*" else "chunk0"
            for y, row in enumerate(rows.split())
            for x, mark in enumerate(row)
        }
        assert len(pieces(game)) == len(expected) == 225
        assert {entity.origin[:2]: entity.template for entity in pieces(game)} == expected
        sizes.append(game.trace.pooled_strings)
    assert sizes[0] == sizes[-1]
    assert check_maps(forum, presses=3).findings == []
