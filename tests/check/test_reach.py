"""Players must get from their spawns to the button and the entrance; a doubt is never a finding."""

from itertools import product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nutmaze import check_maps, inject_maze
from nutmaze.check.static.roaming import Roaming
from nutmaze.emit import sky_height
from nutmaze.games import CSGO
from nutmaze.geometry import Box
from nutmaze.vmf.read import read_map
from shapes import HALL, block, entity, ground, hall, ramp, room, spawn, write
from support import append, edit

AT = {"at": (-256, 256, 0), "size": 5, "name": "maze"}
WALL = ((-1024, 600, 0), (1024, 616, 512))  # between the hall's spawn and the maze


def verdict(path, **options):
    """The findings about the way, and what of it was not judged."""
    (file,) = check_maps(path, presses=1, **options).files
    found = [finding.message for finding in file.findings if finding.code == "unreachable"]
    return found, [what for what in file.not_judged if "players can" in what]


def in_hall(world=(), entities=(), **options):
    inject_maze(hall(world=world, entities=entities), **AT | options)
    return verdict("m.vmf")


def wall_with(width, height, bottom=0):
    """The wall, with an opening."""
    (x0, y0, _), (x1, y1, top) = WALL
    parts = [(x0, 0, 0, top), (width, x1, 0, top), (0, width, bottom + height, top)]
    parts += [(0, width, 0, bottom)] * bool(bottom)
    return [block((a, y0, c), (b, y1, d)) for a, b, c, d in parts]


def box_in(path, name, material="dev/graygrid", classname="func_detail", gap=4):
    around = read_map(Path(path)).named(name)[0].box.grown(gap)
    append(Path(path), entity(classname, *room(*around, material, thickness=2)))


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"race": True},
        {"symmetry": "rotate", "race": True, "size": "13x15"},
        {"trigger": "lever"},
        {"trigger": "round_start"},
        {"tile_size": 34, "wall_thickness": 2, "wall_height": 80},
    ],
    ids=str,
)
def test_a_built_map_is_judged_and_passes(build, options):
    assert verdict(build(**options).map) == ([], [])


@pytest.mark.parametrize("options", [{}, {"trigger": "lever"}, {"trigger": "round_start"}], ids=str)
@pytest.mark.parametrize(("y", "who"), [(180, "every spawn"), (512, "32 of the 64 spawns")])
def test_a_wall_across_the_lobby_is_found(build, options, y, who):
    path = build(**options).map
    append(path, entity("func_detail", block((-352, y - 4, 0), (352, y + 4, 4000))))
    found, _ = verdict(path)
    assert len(found) == (1 if options.get("trigger") == "round_start" else 2)
    assert f"the entrance: the map's brushes shut it off from {who}" in found[-1]


@pytest.mark.parametrize(("options", "name"), [({}, "maze_button"), ({"trigger": "go"}, "go")])
def test_a_boxed_in_button_is_found(build, options, name):
    box_in(path := build(**options).map, name)
    (message,), _ = verdict(path)
    assert f"cannot get to press {name}:" in message


@pytest.mark.parametrize(
    "cover",
    [
        {"material": "glass/a"},
        {"material": "tools/toolsplayerclip"},
        {"classname": "func_breakable"},
    ],
    ids=str,
)
def test_a_button_under_a_cover_that_may_not_stop_a_press_is_not_judged(build, cover):
    box_in(path := build().map, "maze_button", **cover)
    found, (what,) = verdict(path)
    assert (found, "a door, a window or the like" in what) == ([], True)


@pytest.mark.parametrize(("depth", "is_found"), [(50, False), (120, True)])
def test_a_button_is_pressed_through_a_slot_only_within_range(depth, is_found):
    y = 1024 - depth
    parts = [((400, y, 0), (590, 1024, 512)), ((610, y, 0), (800, 1024, 512))]
    parts.append(((590, y, 0), (610, 1024, 40)))
    button = entity(
        "func_button", block((592, 1020, 48), (608, 1024, 64)), targetname="go", spawnflags=1025
    )
    found, unjudged = in_hall([block(*part) for part in parts], [button], trigger="go")
    assert (bool(found), unjudged) == (is_found, [])


def test_a_second_button_or_a_shot_makes_up_for_a_boxed_in_one():
    inject_maze(path := hall(), **AT)
    box_in(path, "maze_button")
    boxed = path.read_text()
    edit(path, '"spawnflags" "1025"', '"spawnflags" "1537"')
    assert "shot or thrown" in verdict(path)[1][0]
    wire = ("OnPressed", "maze_build", "Trigger")
    other = entity(
        "func_button", block((0, 900, 40), (9, 909, 60)), spawnflags=1025, outputs=[wire]
    )
    path.write_text(boxed + other)
    assert verdict(path) == ([], [])


def test_each_team_needs_its_own_button_and_door(build):
    built = build(symmetry="rotate", size="13x15")
    path, top = built.map, sky_height(built.layout)
    sound = path.read_text()
    box_in(path, "maze_button_exit")
    (message,), _ = verdict(path)
    assert "press maze_button_exit: " in message
    x, y, _ = read_map(path).named("maze_waiting_exit")[0].origin
    path.write_text(
        sound + entity("func_detail", block((x - 400, y + 300, 0), (x + 400, y + 308, top)))
    )
    (_, door), _ = verdict(path)
    assert "the exit's door: the map's brushes shut it off from every Counter-Terrorist" in door


@pytest.mark.parametrize(("y", "is_found"), [(700, False), (-800, True)])
def test_an_own_trigger_must_be_touched(y, is_found):
    volume = block((0, y, 0), (64, y + 64, 64), "tools/toolstrigger")
    pad = entity("trigger_multiple", volume, targetname="pad", spawnflags=1)
    found, _ = in_hall([block((-1024, -616, 0), (1024, -600, 512))], [pad], trigger="pad")
    assert ["cannot get to touch pad" in message for message in found] == [True] * is_found


@pytest.mark.parametrize(
    ("width", "height", "is_found"), [(33, 55, False), (32, 200, True), (200, 53, True)]
)
def test_a_crouch_gap_is_a_way_and_a_smaller_one_is_none(width, height, is_found):
    found, unjudged = in_hall(wall_with(width, height))
    assert (bool(found), unjudged) == (is_found, [])


def teleport(y):
    return entity("trigger_teleport", block((0, y, 0), (64, y + 64, 64), "tools/toolstrigger"))


def opened_by(classname, input="Kill", target="bar", **keys):
    opener = entity("logic_auto", outputs=[("OnMapSpawn", target, input)])
    return [entity(classname, block(*WALL), targetname="bar", **keys), opener]


SHUT = [block(*WALL)]
DOUBTS = {
    "window high up": (wall_with(64, 64, 300), [], "higher than a jump"),
    "low wall": ([block(WALL[0], (1024, 616, 128))], [], "higher than a jump"),
    "slanted wall": ([ramp(*WALL)], [], "slanted"),
    "door": ([], [entity("func_door", block(*WALL))], "a door"),
    "model door": (wall_with(56, 112), [entity("prop_door_rotating", origin="1 608 54")], "a door"),
    "breakable": ([], [entity("func_breakable", block(*WALL))], "a door"),
    "killed func_wall": ([], opened_by("func_wall"), "a door"),
    "killed by class": ([], opened_by("func_brush", target="func_brush"), "a door"),
    "parented": ([], [entity("func_brush", block(*WALL), parentname="lift")], "a door"),
    "teleport": (SHUT, [teleport(700)], "trigger_teleport"),
    "point_teleport": (SHUT, [entity("point_teleport", origin="0 500 8")], "point_teleport"),
    "AddOutput": (
        SHUT,
        [entity("logic_auto", outputs=[("OnUser1", "!activator", "AddOutput", "origin 0 500 8")])],
        "origin",
    ),
    "missing instance": (SHUT, [entity("func_instance", file="gone")], "missing instance"),
    "missing script": (SHUT, [entity("logic_script", vscripts="gone")], "missing script"),
    "script": (SHUT, [entity("logic_script", vscripts="mover")], "setorigin"),
    "script that kills": (
        [],
        [*opened_by("func_brush", target="x"), entity("logic_script", vscripts="killer")],
        "a door",
    ),
    "spawn on a shut storey": (
        [block((-1024, -1024, 300), (1024, 1024, 316))],
        [spawn("800 800 332")],
        "from 1 of the 2 spawns",
    ),
}


@pytest.mark.parametrize(("world", "entities", "reason"), DOUBTS.values(), ids=DOUBTS)
def test_a_way_that_may_be_open_is_not_judged(world, entities, reason):
    Path("scripts/vscripts").mkdir(parents=True)
    Path("scripts/vscripts/mover.nut").write_text("function Go() { activator.SetOrigin(Vector()) }")
    Path("scripts/vscripts/killer.nut").write_text('function Go() { EntFire("b" + "ar", "Kill") }')
    found, unjudged = in_hall(world, entities)
    assert found == []
    assert len(unjudged) == 2
    assert all(reason in what for what in unjudged)


OPEN = {
    "water": ([block(*WALL, "liquids/water")], []),
    "illusion": ([], [entity("func_illusionary", block(*WALL))]),
    "disabled brush": ([], [entity("func_brush", block(*WALL), StartDisabled=1)]),
    "push": ([], [entity("trigger_push", block(*WALL, "tools/toolstrigger"))]),
    "prop": (wall_with(64, 128), [entity("prop_static", origin="32 608 0", solid=6)]),
    "jump": ([block(WALL[0], (1024, 616, 60))], []),
    "displaced top of a wall's brush": ([ground(*WALL, lambda row, column: -500)], []),
    "spawn on a balcony": ([block((700, 700, 300), (1024, 1024, 316))], [spawn("800 800 332")]),
}


@pytest.mark.parametrize(("world", "entities"), OPEN.values(), ids=OPEN)
def test_an_open_way_passes(world, entities):
    assert in_hall(world, entities) == ([], [])


@pytest.mark.parametrize(
    ("world", "entities"),
    [
        (SHUT, [teleport(-800)]),
        ([block(*WALL, "tools/toolsplayerclip")], []),
        ([], [entity("func_brush", block(*WALL), targetname="bar")]),
        (SHUT, [entity("func_door", block((0, 800, 0), (64, 808, 128)))]),
    ],
    ids=["teleport on the far side", "clip", "func_brush that nothing opens", "door elsewhere"],
)
def test_what_cannot_help_is_no_excuse(world, entities):
    assert len(in_hall(world, entities)[0]) == 2


def test_a_map_with_no_spawn_is_not_judged():
    inject_maze(write("m.vmf", room(*HALL)), **AT)
    assert any(
        "no spawn to start" in each for each in check_maps("m.vmf", presses=1).files[0].not_judged
    )


CELLS = list(product(range(4), range(4), range(2)))


@given(st.sets(st.sampled_from(CELLS), min_size=8), st.sampled_from(CELLS))
def test_roaming_joins_just_what_a_plain_flood_joins(solid, goal):
    def cube(cell):
        return Box(tuple(64 * v for v in cell), tuple(64 * v + 64 for v in cell))

    def feet(cell):
        return Box((31, 31, 1), (33, 33, 2)).moved(cube(cell).mins)

    free = set(CELLS) - solid
    border = product(range(-1, 5), range(-1, 5), range(-1, 3))
    roaming = Roaming((cube(cell) for cell in border if cell not in free), CSGO.player)
    flooded = [goal] if goal in free else []
    for cell in flooded:
        beside = (c for c in free if sum(abs(a - b) for a, b in zip(c, cell, strict=True)) == 1)
        flooded += [c for c in beside if c not in flooded]
    assert roaming.joined({cell: feet(cell) for cell in CELLS}, [feet(goal)]) == set(flooded)
