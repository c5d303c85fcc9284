"""A maze in a mapper's map: where it goes, what is kept, and what stops it."""

import re
from pathlib import Path

import pytest
from srctools import Angle, Output, Vec

from nutmaze import check_maps, inject_maze, remove_maze
from nutmaze.errors import MapError
from nutmaze.games import CSGO
from nutmaze.geometry import Box, subtract
from nutmaze.mirror.maze import generate
from nutmaze.vmf.read import read_map
from support import (
    ROOT,
    add_entity,
    append,
    edit,
    edit_entity,
    entity_text,
    expected_rects,
    named,
    ours,
    press,
    resave,
    run,
    stands_whole,
    wall_rects,
)

AT = {"at": (192, -192, 0), "size": "7x5"}


def test_inject_adds_and_remove_restores(host, start):
    original = host.read_bytes()
    assert run("inject", host, "--at", "192,-192,0", "--size", "7x5").exit_code == 0
    assert host.read_bytes().startswith(original.rstrip())
    assert Path("host.vmf.bak").read_bytes() == original
    assert Path("host_bspzip.txt").read_text() == "scripts/vscripts/host_maze.nut\n" * 2
    assert check_maps(host, presses=3).findings == []
    injected = host.read_bytes()
    assert run("remove", host).exit_code == 0
    assert host.read_bytes() == original
    assert (Path("host.vmf.bak").read_bytes(), Path("host.vmf.bak2").read_bytes()) == (
        original,
        injected,
    )


def test_the_same_settings_change_nothing_and_new_ones_update_in_place(host, start):
    original = host.read_bytes()
    inject_maze(host, yaw=90, at=(192, -960, 0), size="7x5")
    again = inject_maze(host, size="7x5")
    assert (again.is_changed, again.backup) == (False, None)
    done = inject_maze(host, size="5x9", race=True, wall_material="dev/graygrid", wall_thickness=16)
    game = start(host)
    assert stands_whole(game, done, press(game), (192, -960), turns=1)
    assert check_maps(host, presses=2).findings == []
    inject_maze(host, size="7x5", race=False)
    assert not read_map(host).named("maze_gate")
    remove_maze(host)
    assert host.read_bytes() == original


def test_out_and_scripts_leave_the_map_alone(host):
    original = host.read_bytes()
    done = inject_maze(host, out="新 地图/b.vmf", scripts="game/vscripts", **AT)
    assert (host.read_bytes(), done.backup) == (original, None)
    assert done.pack_list.read_text().splitlines()[1] == "../game/vscripts/b_maze.nut"
    assert check_maps(done.map, scripts="game/vscripts", presses=1).ok


def test_added_outputs_and_keys_and_a_reshaped_button_are_kept(host):
    inject_maze(host, **AT)

    def rewire(vmf):
        for name, event in (("maze_on_built", "OnTrigger"), ("maze_button", "OnPressed")):
            (entity,) = vmf.by_target[name]
            entity.add_out(Output(event, "room", "Enable", "a,b", 2))
        entity["wait"] = "5"
        entity.solids[:] = [
            vmf.make_prism(Vec(-100, 0, 40), Vec(-60, 30, 60), "dev/graygrid").solid
        ]

    resave(host, rewire)
    before = named(host, "maze_button").block
    inject_maze(host, size="5x5", entrance="0,2")
    after = named(host, "maze_button").block
    assert before.data[before.start : before.end] == after.data[after.start : after.end]
    assert named(host, "maze_on_built").outputs == [("OnTrigger", "room", "Enable", "a,b", 2, -1)]
    inject_maze(host, size="5x5", button_at="-200,-100,64")
    button = named(host, "maze_button")
    assert (button.box.middle, button.keys["wait"], len(button.outputs)) == (
        (-200, -100, 64),
        "5",
        2,
    )
    assert not inject_maze(host, size="5x5").is_changed


def test_a_button_that_nobody_moved_follows_the_entrance(host):
    inject_maze(host, **AT)
    assert named(host, "maze_button").box == Box((288, -112, 48), (320, -104, 80))
    inject_maze(host, size="7x5", entrance="0,2")
    assert named(host, "maze_button").box.maxs[0] == 112


def test_outputs_on_an_entity_that_new_settings_drop_are_not_lost(host):
    inject_maze(host, race=True, **AT)
    resave(
        host,
        lambda vmf: next(iter(vmf.by_target["maze_on_first"])).add_out(
            Output("OnTrigger", "room", "Enable")
        ),
    )
    with pytest.raises(MapError, match=r"maze_on_first .* the output OnTrigger to room"):
        inject_maze(host, race=False)


def test_a_maze_that_was_moved_and_turned_in_an_editor_works_and_is_found(host, start):
    done = inject_maze(host, **AT)

    def turn(vmf):
        for entity in ours(vmf):
            for solid in entity.solids:
                solid.localise(Vec(200, -1130, 0), Angle(0, 90, 0))
            if "origin" in entity:
                entity["origin"] = Vec.from_str(entity["origin"]) @ Angle(0, 90, 0) + Vec(
                    200, -1130, 0
                )
                entity["angles"] = "0 90 0"

    resave(host, turn)
    game = start(host)
    assert stands_whole(game, done, press(game), (392, -938), turns=1)
    assert not inject_maze(host, size="7x5").is_changed
    remove_maze(host)
    assert b"nutmaze" not in host.read_bytes()


def test_hidden_entities_are_updated_and_removed_where_they_are(host):
    inject_maze(host, **AT)

    def hide(vmf):
        for entity in ours(vmf):
            entity.hidden = True
            for solid in entity.solids:
                solid.hidden = True

    resave(host, hide)
    assert not inject_maze(host, size="7x5").is_changed
    done = inject_maze(host, size="5x5", wall_height=160)
    assert "hidden in Hammer" in done.notes[0]
    assert named(host, "maze_chunk1_brush").box.maxs[2] == 160
    sides = re.findall(r'side\s*\{\s*"id" "(\d+)"', host.read_text())
    assert len(sides) == len(set(sides))
    remove_maze(host)
    assert not re.search(rb"nutmaze|hidden", host.read_bytes())


def test_a_maze_that_floats_gets_a_warning(host):
    assert "on a floor at 64?" in inject_maze(host, at=(192, -192, 64), size=5).notes[0]


def test_at_takes_the_name_of_an_entity(host):
    add_entity(host, "info_target", "Here", "320 -256 0")
    assert inject_maze(host, at="here", size=5).extent.mins == (256, -832, 0)


@pytest.mark.parametrize(
    ("yaw", "size"), [(0, (11, 9)), (90, (9, 11)), (180, (11, 9)), (-90, (9, 11))]
)
def test_fit_fills_the_room_at_any_yaw(host, yaw, size):
    done = inject_maze(host, fit="room", yaw=yaw)
    assert (done.layout.config.size, done.extent) == (size, Box((0, -1152, 0), (1408, 0, 128)))
    assert not inject_maze(host).is_changed
    assert check_maps(host, presses=2).findings == []


def test_what_a_fitted_maze_leaves_of_the_room_is_walled_off(host):
    inject_maze(host, fit="room")
    done = inject_maze(host, tile_size=150)
    assert done.extent == Box((0, -1050, 0), (1350, 0, 128))
    (wall,) = (e for e in read_map(host).entities if e.keys.get("nutmaze") == "maze/outer_wall")
    area = sum(
        (b.box.maxs[0] - b.box.mins[0]) * (b.box.maxs[1] - b.box.mins[1]) for b in wall.brushes
    )
    assert area == 1408 * 1152 - 1350 * 1050 - 150 * 102  # all but the way to the exit


def test_the_button_is_never_put_in_a_wall_or_the_void(host):
    inject_maze(host, fit="room")  # no door meets the top left tile
    assert Box((0, -128, 0), (128, 0, 128)).holds(named(host, "maze_button").origin)
    inject_maze(host, entrance="0,2")
    assert named(host, "maze_button").box.maxs[0] == -16


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": 14}, "runs into 5 of the map's brushes"),
        ({"wall_height": 300}, "runs into 1 of the map's brushes"),
        ({"name": "taken"}, "the name taken_script is taken by the info_target"),
        (
            {"players": 64, "edict_limit": 100, "floor_material": "dev/graygrid"},
            r"cannot fit: \d+ for the map \+ 64 for the players alone .* raise edict_limit to",
        ),
        ({"wall_templates": ["mine"]}, "no point_template named mine"),
        ({"trigger": "lever"}, "trigger is lever"),
    ],
)
def test_it_stops_before_writing_unless_forced(host, options, message):
    add_entity(host, "info_target", "taken_script")
    original = host.read_bytes()
    with pytest.raises(MapError, match=message):
        inject_maze(host, **AT | options)
    assert (host.read_bytes(), list(Path().iterdir())) == (original, [Path("host.vmf")])
    assert re.search(message, "".join(inject_maze(host, force=True, **AT | options).notes))


def test_triggers_and_template_members_are_not_in_the_way(host):
    add_entity(host, "func_wall_toggle", "member", box=((200, -300, 0), (300, -200, 64)))
    add_entity(host, "point_template", "theirs", Template01="mem*")
    assert inject_maze(host, **AT).notes == ()


def test_two_mazes_share_a_map_and_never_touch(host, start):
    inject_maze(host, name="a", at=(192, -192, 0), size="3x7")
    with pytest.raises(MapError, match="runs into the maze a_chunk_maker"):
        inject_maze(host, name="a_b", at=(320, -320, 0), size=3)
    with_a = host.read_bytes()
    inject_maze(host, name="a_b", at=(768, -192, 0), size="5x7")
    game = start(host)
    press(game, "a_b")
    standing = game.spawned()
    press(game, "a")
    game.fire("a_clear", "Trigger")
    game.settle()
    assert game.spawned() == standing
    assert check_maps(host, presses=2).findings == []
    assert "say which maze with --name" in run("remove", host).stderr
    remove_maze(host, name="A_b")
    assert host.read_bytes() == with_a


def test_two_mazes_that_build_at_once_share_the_limits(host, start):
    for name, y in (("a", 9000), ("b", -3000)):
        inject_maze(host, name=name, at=(3000, y, 0), size=41)
    game = start(host)
    game.fill_edicts(1400)
    for _ in range(3):
        game.fire("a_build", "Trigger")
        press(game, "b")
        assert min(len(wall_rects(game, prefix)) for prefix in ("a_", "b_")) > 150
    assert (max(game.trace.spawns.values()), game.trace.peak_edicts <= 1901) == (32, True)


@pytest.mark.parametrize("options", [{"size": "7x5"}, {"size": "9x3", "wall_thickness": 16}])
@pytest.mark.parametrize(
    ("style", "script", "yaw", "origin"),
    [
        (0, "a-maze_script", 90, (320, -960)),
        (1, "maze_script-a", 270, (1100, -150)),
        (2, "maze_script", 180, (1100, -800)),
        (0, "a-maze_script", 0, (320, -320)),
    ],
)
def test_the_prefab_works_as_an_instance(host, build, start, style, script, yaw, origin, options):
    built = build(race=True, **options)
    keys = {"file": "build\\maps\\maze_prefab.vmf", "fixup_style": str(style)}
    add_entity(host, "func_instance", "a", "{} {} 0".format(*origin), angles=f"0 {yaw} 0", **keys)
    game = start(host, "build/scripts/vscripts")
    (gate,) = game.entities(script.replace("script", "gate"))[0].solids
    assert sorted(subtract(gate.maxs, gate.mins)[:2], reverse=yaw % 180 == 0) == list(
        subtract(gate.maxs, gate.mins)[:2]
    )
    in_the_gate = game.add_player((gate.mins[0] + 4, gate.mins[1] + 4, 0))
    game.trace.trapped.clear()
    assert game.press(script.replace("script", "button"))
    game.advance(4)
    assert game.trace.console[0].entity == script
    maze = generate(built.layout.recipe, int(game.trace.console[0].text.split()[-1]))
    assert covered(wall_rects(game)) == covered(expected_rects(maze, origin, yaw // 90))
    (player,) = game.entities(classname="player")
    assert (player.id, CSGO.player.hull.moved(player.origin).overlaps(gate)) == (in_the_gate, False)
    assert not game.entities(script.replace("script", "gate"))[0].solids
    assert check_maps(host, scripts="build/scripts/vscripts", presses=2).findings == []


def covered(rects):
    """The squares of 4 units that these cover. A turned instance may cut its runs differently."""
    ranges = ((range(int(a), int(c), 4), range(int(b), int(d), 4)) for a, b, c, d in rects)
    return sorted((x, y) for xs, ys in ranges for x in xs for y in ys)


def test_a_busy_map_takes_the_zombie_escape_example(host):
    for index in range(900):
        add_entity(host, "prop_dynamic", origin=f"{index} -100 8")
    room = {"at": (0, 9000, 0), "scripts": "s"}
    done = inject_maze(host, ROOT / "maps" / "zombie_escape.toml", **room)
    assert (done.budget.map > 900, done.budget.total <= 1800) == (True, True)
    (file,) = check_maps(host, scripts="s", presses=2, waive=["entity-in-void"]).files
    assert (file.findings, file.figures[0].solvable) == ([], 2)
    assert not any("no weapons" in what for what in file.not_judged)
    armed = inject_maze(host, ROOT / "maps" / "zombie_escape.toml", player_edicts=25, **room)
    (warning,) = (note for note in armed.notes if "a full server" in note)
    assert ("player_edicts" in warning, "smaller size" in warning) == (True, False)
    assert check_maps(host, scripts="s", presses=2, waive=["entity-in-void"]).ok


def test_a_deleted_part_comes_back_and_an_edited_script_is_kept(host):
    done = inject_maze(host, **AT)
    edit(host, entity_text(host, "maze_chunk1"), "")
    edit_entity(host, "maze_button", "generate_maze", "other")
    inject_maze(host, size="7x5")
    assert named(host, "maze_chunk1").classname == "point_template"
    assert [o.parameter for o in named(host, "maze_button").outputs] == ["other"]
    append(done.script, "// mine")
    assert "was edited" in run("inject", host, "--size", "7x5").stderr


def test_optional_parts_that_the_mapper_deleted_or_renamed_stay_so(host):
    inject_maze(host, race=True, **AT)
    for name in ("maze_route_button", "maze_replay"):
        edit(host, entity_text(host, name), "")
    edit_entity(host, "maze_clear", '"maze_clear"', '"wipe"')
    assert not inject_maze(host, race=True, size="7x5").is_changed


def test_a_built_map_is_updated_with_the_script_that_it_has(build):
    built = build()
    assert inject_maze(built.map, size=14, algorithm="wilson").script == built.script
    assert "CarveWilson" in built.script.read_text()
    assert check_maps(built.map, presses=1).ok


def test_a_door_that_faces_a_wall_gets_a_warning(host):
    (note,) = inject_maze(host, fit="room", entrance="0,2").notes
    assert note.startswith("the exit, 10,8,south, faces a wall")
    assert inject_maze(host, entrance="0,2", exit="10,6").notes == ()


def test_a_maze_in_the_void_is_one_finding(host):
    inject_maze(host, at=(5000, 5000, 0))
    (finding,) = check_maps(host, presses=1).findings
    assert "more of the maze maze; move it with inject --at" in finding.message
