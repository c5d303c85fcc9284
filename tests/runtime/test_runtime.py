"""The script on a rough server: spam, restarts, few edicts, players in the way."""

from itertools import combinations

import pytest

from nutmaze import Engine
from nutmaze.games import CSGO
from nutmaze.mirror import generate
from support import (
    edit,
    edit_entity,
    entity_text,
    fired,
    last_seed,
    pieces,
    press,
    stands_whole,
    visit,
    wall_rects,
)


def test_each_press_of_the_button_gives_a_new_maze(build, start):
    built = build()
    game = start(built.map)
    seeds = set()
    for _ in range(5):
        assert game.press("maze_button")
        game.advance(1.1)
        seeds.add(last_seed(game))
        assert stands_whole(game, built, last_seed(game))
    assert len(seeds) == 5


def test_a_fixed_seed_gives_the_same_maze(build, start):
    game = start(build(seed=0).map)
    assert [press(game), press(game)] == [0, 0]


def test_an_idle_maze_runs_nothing(build, start):
    game = start(build().map)
    press(game)
    game.advance(3)
    calls = len(game.trace.calls)
    game.advance(30)
    assert len(game.trace.calls) == calls


@pytest.mark.parametrize("tick_rate", [64, 128])
def test_spam_leaves_one_whole_maze(build, start, tick_rate):
    built = build(size=31)
    game = start(built.map, engine=Engine(tick_rate=tick_rate))
    for _ in range(150):
        game.fire("maze_build", "Trigger")
        game.fire("maze_build", "Trigger")
        game.advance(ticks=1)
    assert last_seed(game) is not None  # spam does not starve the builds
    game.settle()
    assert stands_whole(game, built, last_seed(game))


def test_a_restart_at_any_tick_leaves_no_wall_and_the_next_press_works(build, start_empty):
    built = build(size=21)
    game = start_empty(built.map)
    for ticks in range(14):
        game.fire("maze_build", "Trigger")
        game.advance(ticks=ticks)
        game.restart_round()
        game.settle()
        assert game.spawned() == []
        assert stands_whole(game, built, press(game))


def test_hundreds_of_rerolls_leak_nothing_whatever_others_make(build, start_empty):
    game = start_empty(build().map)
    empty = game.edicts
    press(game)
    press(game)
    strings = game.trace.pooled_strings
    for _ in range(300):
        game.fill_edicts(game.edicts + 1)
        assert press(game) is not None
    assert game.trace.pooled_strings == strings
    game.fire("maze_clear", "Trigger")
    game.settle()
    assert game.edicts == empty + 300


@pytest.mark.parametrize(
    ("options", "most"),
    [({}, 9), ({"trigger": "lever"}, 10), ({"race": True, "symmetry": "rotate", "size": 13}, 12)],
)
def test_a_round_leaves_few_strings_on_a_busy_server(build, start, options, most):
    game = start(build(**options).map)
    runner = game.add_player((0, 300, 0))
    sizes = []
    for _ in range(4):
        game.restart_round()
        game.fill_edicts(1500)
        sizes.append(game.trace.pooled_strings)
        game.advance(ticks=1)
        assert game.press(options.get("trigger", "maze_button"), runner)
        game.advance(4)
        visit(game, runner, (0, 0, 0), (1536, -1536, 0), (1664, -1664, 0), (0, 300, 0))
        game.advance(1)
        assert press(game) is not None
    assert 0 < sizes[-1] - sizes[-2] == sizes[-2] - sizes[-3] <= most


def test_seeds_differ_even_if_random_int_never_does(build, start):
    game = start(build(size=5, trigger="round_start").map)
    game.evaluate("maze_script", "::RandomInt = function(low, high) { return low }")
    seeds = set()
    for _ in range(300):
        game.restart_round()
        game.settle()
        seeds.add(last_seed(game))
    assert len(seeds) == 300


def test_clearing_spares_what_others_made_even_under_our_names(build, start):
    game = start(build(size=41).map)
    make = 'Entities.CreateByClassname("prop_dynamic")'
    make += '.__KeyValueFromString("targetname", "maze_chunk1_brush")'
    game.fire("maze_build", "Trigger")
    for _ in range(40):
        game.evaluate("maze_waiting", make)
        game.advance(ticks=1)
    game.fire("maze_clear", "Trigger")
    game.settle()
    assert [entity.classname for entity in game.spawned()] == ["prop_dynamic"] * 40


each_slot_order = pytest.mark.parametrize("order", ["lowest", "oldest"])


@each_slot_order
def test_a_reroll_waits_for_freed_edicts(build, start_empty, order):
    built = build(size=41)
    game = start_empty(built.map, engine=Engine(slot_order=order))
    game.fill_edicts(1900 - built.layout.peak_edicts - 5)
    for _ in range(4):
        seed = press(game)
        assert stands_whole(game, built, seed) if seed or order == "lowest" else not pieces(game)
        assert all(piece.slot < 1900 for piece in pieces(game))
    assert 1901 <= game.trace.peak_edicts <= 1902


@each_slot_order
@pytest.mark.parametrize("in_use", [490, 500, 2047])
def test_on_a_full_server_spam_builds_nothing_and_says_so(build, start_empty, order, in_use):
    game = start_empty(build(edict_limit=500).map, engine=Engine(slot_order=order))
    game.fill_edicts(in_use)
    for _ in range(400):
        game.fire("maze_build", "Trigger")
        game.advance(ticks=1)
    game.settle()
    assert (last_seed(game), game.spawned()) == (None, [])
    assert in_use < game.trace.peak_edicts <= min(in_use + 2, 2048)
    assert "too few free edicts below the limit of 500" in game.trace.console[-1].text
    assert len(fired(game, "maze_on_failed")) == len(fired(game, "maze_on_started"))


def test_the_old_maze_stays_if_the_new_is_known_not_to_fit(build, start):
    built = build(edict_limit=120, players=1)
    game = start(built.map, engine=Engine(player_slots=1))
    seed = press(game)
    game.evaluate("maze_script", "settings.edictLimit = 90")
    assert press(game) is None
    assert "and the limit is 90" in game.trace.console[-1].text
    assert stands_whole(game, built, seed)


def test_the_old_mazes_slots_are_not_counted_twice(build, start_empty):
    """The first new piece gets the slot just below the old maze, which reaches up to the limit."""
    built = build()
    seeds = sorted(range(1, 30), key=lambda seed: generate(built.layout.recipe, seed).entities)
    game = start_empty(built.map)
    game.fill_edicts(400)
    press(game)  # the first build takes a slot to measure a wall
    game.fire("maze_clear", "Trigger")
    game.advance(2)
    game.fire("maze_script", "RunScriptCode", f"build_seed({seeds[0]})")
    game.advance(2)
    game.evaluate("maze_script", f"settings.edictLimit = {max(p.slot for p in pieces(game)) + 1}")
    game.remove(max(game.entities(classname="prop_physics"), key=lambda prop: prop.slot).id)
    game.advance(2)
    game.fire("maze_script", "RunScriptCode", f"build_seed({seeds[-1]})")
    game.advance(5)
    assert "too few free edicts" in game.trace.console[-1].text
    assert stands_whole(game, built, seeds[0])


def test_room_that_comes_free_is_seen(build, start):
    game = start(build().map)
    game.fill_edicts(1950)
    assert press(game) is None
    game.remove(*(entity.id for entity in game.entities(classname="prop_physics")))
    assert press(game) is not None


def test_a_limit_that_was_raised_in_the_script_is_still_capped(build, start):
    game = start(build().map)
    game.evaluate("maze_script", "settings.edictLimit = 4000")
    game.fill_edicts(2030)
    assert (press(game), game.trace.peak_edicts) == (None, 2031)


def test_a_server_that_fills_in_mid_build_gets_no_half_maze(build, start_empty):
    game = start_empty(build(size=61).map)
    game.fire("maze_build", "Trigger")
    while not wall_rects(game):
        game.advance(ticks=1)
    game.fill_edicts(1850)
    game.settle()
    assert game.spawned() == []
    assert 1901 <= game.trace.peak_edicts <= 1902


@pytest.mark.parametrize("hours", [10, 80, 2000])
def test_it_works_after_days_on_one_map(build, start, hours):
    built = build(size=31)
    game = start(built.map, engine=Engine(start_time=hours * 3600))
    game.fill_edicts(1900 - built.layout.peak_edicts - 5)
    for _ in range(2):
        game.fire("maze_build", "Trigger")
        game.advance(60)
        assert stands_whole(game, built, last_seed(game))
    assert max(game.trace.spawns.values()) <= 32


@pytest.mark.parametrize(
    ("stops", "is_built"),
    [*(([stop], True) for stop in (1, 2, 3, 4, 18, 19)), ([20, 21], True), (range(5, 99), False)],
)
def test_a_slice_that_the_game_stops_leaves_no_stray_wall(build, start_empty, stops, is_built):
    built = build()
    game = start_empty(built.map)
    game.trip_guard(stops)
    seed = press(game)
    assert game.trace.errors
    game.trace.errors.clear()
    assert stands_whole(game, built, seed) if is_built else not wall_rects(game)
    game.trip_guard([])
    assert stands_whole(game, built, press(game))
    assert {entity.classname for entity in game.spawned()} == {"func_wall_toggle"}


@pytest.mark.parametrize("stop", [3, 9])
def test_a_stopped_slice_adopts_nothing_of_the_mappers(build, start_empty, stop):
    game = start_empty(build().map)
    game.trip_guard([stop])
    game.fire("maze_script", "RunScriptCode", "build_seed(3)")
    while not game.trace.errors:
        game.advance(ticks=1)
    game.trace.errors.clear()
    theirs = 'Entities.CreateByClassname("prop_dynamic").__KeyValueFromString("targetname", "x")'
    game.evaluate("maze_waiting", theirs)
    game.settle()
    assert (last_seed(game), len(game.entities("x"))) == (3, 1)


def test_with_too_few_spots_nothing_is_built_and_the_cure_is_named(build, start_empty):
    game = start_empty(build(size=7, tile_size=64).map)
    game.fire("maze_waiting", "Kill")
    spots = [(index % 8 * 40, index // 8 * -40, 0) for index in range(40)]
    for spot in spots:
        game.add_player(spot)
    assert press(game) is None
    assert [player.origin for player in game.entities(classname="player")] == spots
    assert "Add an info_target named maze_waiting" in game.trace.console[-1].text
    assert game.spawned() == []


def test_a_moved_player_is_brought_to_a_stop(build, start):
    game = start(build().map)
    for spot in ((128, -128, 0), (0, 300, 0)):
        game.push(game.add_player(spot), (250, 0, 0))
    press(game)
    velocities = [player.velocity for player in game.entities(classname="player")]
    assert velocities == [(0, 0, 0), (250, 0, 0)]


def crowd(game, count):
    spots = [(40 * (index % 8) + 300, -40 * (index // 8) - 300, 0) for index in range(count)]
    return [game.add_player(spot, is_bot=index % 2 == 1) for index, spot in enumerate(spots)]


def assert_apart(game):
    hulls = [CSGO.player.hull.moved(player.origin) for player in game.entities(classname="player")]
    walls = [box for entity in game.spawned() for box in entity.solids]
    assert not any(a.overlaps(b) for a, b in combinations(hulls, 2))
    assert not any(hull.overlaps(wall) for hull in hulls for wall in walls)


@pytest.mark.parametrize("waiting", [0, 1, 30, 63])
def test_64_players_get_separate_spots_in_the_waiting_area(build, start, waiting):
    game = start(build().map)
    for index in range(waiting):
        game.add_player((-270 + 67 * (index % 9), 250 + 70 * (index // 9), 0))
    crowd(game, 64 - waiting)
    press(game)
    assert_apart(game)
    for x, y, z in (player.origin for player in game.entities(classname="player")):
        assert (abs(x) < 336, 96 < y < 832, z < 18) == (True, True, True)


@pytest.mark.parametrize("options", [{}, {"wall_thickness": 16, "floor_material": "dev/graygrid"}])
def test_without_a_waiting_area_they_go_to_the_tiles_nearest_the_entrance(build, start, options):
    game = start(build(**options).map)
    game.fire("maze_waiting", "Kill")
    crowd(game, 64)
    press(game)
    assert_apart(game)
    spots = [player.origin for player in game.entities(classname="player")]
    assert all(abs(x) + abs(y) < 8 * 144 and x > -48 and y < 48 and z < 18 for x, y, z in spots)


def test_a_player_who_walks_in_during_the_build_is_moved_again(build, start_empty):
    game = start_empty(build(size=41).map)
    walker = game.add_player((0, 300, 0))
    game.fire("maze_build", "Trigger")
    while last_seed(game) is None:
        game.move(walker, (39 * 128, -39 * 128, 0))  # the last pillar
        game.advance(ticks=1)
    assert game.entities(classname="player")[0].origin[1] > 64


def test_the_dead_and_those_outside_or_on_other_floors_stay_put(build, start):
    game = start(build().map)
    spots = [(128, -128, 0), (0, 81, 0), (128, -128, 200), (128, -128, -100), (256, -128, 0)]
    players = [game.add_player(spot, team=1 if spot[0] == 256 else 2) for spot in spots]
    game.slay(players[0])
    game.evaluate(players[0], "self.SetHealth(0)")
    press(game)
    assert [player.origin for player in game.entities(classname="player")] == spots
    game.trace.trapped[:] = [each for each in game.trace.trapped if each.player != players[4]]


@pytest.mark.parametrize("name", ["maze_chunk_maker", "maze_maker"])
def test_a_missing_entity_is_named_with_the_cure(build, start, name):
    built = build()
    edit(built.map, entity_text(built.map, name), "")
    game = start(built.map)
    assert press(game) is None
    assert f"named {name}. Add it" in game.trace.console[-1].text
    assert not wall_rects(game)


def test_a_maker_that_is_killed_in_mid_round_is_named_at_every_press(build, start):
    built = build()
    game = start(built.map)
    seed = press(game)
    game.fire("maze_maker", "Kill")
    assert (press(game), press(game)) == (None, None)
    assert all("named maze_maker. Add it" in line.text for line in game.trace.console[-2:])
    assert stands_whole(game, built, seed)


@pytest.mark.parametrize("name", ["maze_chunk1_x2_brush", "maze_chunk1_y2", "maze_list_end"])
def test_a_missing_or_empty_template_is_named_and_leaves_no_half_maze(build, start, name):
    built = build(seed=1)
    edit(built.map, entity_text(built.map, name), "")
    game = start(built.map)
    assert press(game) is None
    assert f"{name.removesuffix('_brush')} spawned nothing" in game.trace.console[-1].text
    assert "sv_env_entity_makers_enabled" in game.trace.console[-1].text
    assert game.spawned() == []


def test_a_yaw_between_quarters_is_refused(build, start):
    built = build()
    edit_entity(built.map, "maze_chunk_maker", '"angles" "0 0 0"', '"angles" "0 45 0"')
    game = start(built.map)
    assert press(game) is None
    assert "quarter turns" in game.trace.console[-1].text


def test_the_complete_map_sets_its_rules_once_and_the_prefab_never(build, start, host):
    built = build()
    game = start(built.map)
    for _ in range(2):
        game.restart_round()
        game.advance(1)
    commands = [line.text for line in game.trace.commands]
    assert (len(commands), game.trace.refused_commands) == (len(set(commands)), [])
    assert {"bot_quota 0", "mp_respawn_on_death_t 1", "mp_freezetime 0"} <= set(commands)
    assert "SendToConsole" not in built.script.read_text()
    assert "lobby" not in built.prefab.read_text()
