"""Players die, come back, and move as the game's do."""

import math
import random

import pytest

from nutmaze.geometry import Box
from nutmaze.sim import Controls
from shapes import block, ground, hall
from support import add_entity, append, fired, where

HOME = (200, -500, 0)
EAST = (1, 0, 0)


def add_trigger(host, classname="trigger_multiple", **keys):
    box, outputs = ((400, -600, 0), (402, -400, 100)), [("OnStartTouch", "nobody", "Kill")]
    add_entity(host, classname, "line", "401 -500 0", outputs, box, spawnflags="1", **keys)


def add_block(host, height, low=0, classname="func_detail"):
    add_entity(host, classname, "block", "450 -500 0", box=((400, -600, low), (500, -400, height)))


def add_ramp(host, height):
    """It rises from x = 400 to x = 500."""
    faces = [
        f"(400 -600 0) (400 -400 0) (500 -400 {height})",
        "(400 -400 0) (400 -600 0) (500 -600 0)",
        "(500 -400 9) (500 -400 0) (500 -600 0)",
        "(400 -400 9) (400 -400 0) (500 -400 0)",
        "(500 -600 9) (500 -600 0) (400 -600 0)",
    ]
    sides = "".join(f'side {{ "plane" "{face}" "material" "dev/graygrid" }}\n' for face in faces)
    append(host, f'entity {{ "classname" "func_detail" solid {{ {sides} }} }}\n')


def test_a_dead_player_observes_until_respawned(script, host, start):
    add_trigger(host)
    game = start(script(""))
    me = game.add_player(HOME, team=3)
    state = (
        'local p = Entities.FindByClassname(null, "player"); return [p.GetHealth(), p.GetTeam()]'
    )
    game.slay(me)
    game.move(me, (400, -500, 0))
    game.advance(0.1)
    assert (game.evaluate("s", state), fired(game, "line")) == ([1, 3], [])
    game.set_team(me, 2)
    game.respawn(me)
    spawns = game.entities(classname="info_player_terrorist")
    assert where(game, me) in [spawn.origin for spawn in spawns]
    assert game.evaluate("s", state) == [100, 2]


def test_a_walk_takes_the_games_time_and_touches_triggers(host, start):
    add_trigger(host)
    game = start(host)
    me, began = game.add_player(HOME), game.tick
    assert game.walk(me, [(700, -500, 0), (700, -750, 0)])
    assert where(game, me) == (700, -750, 0)
    assert game.tick - began == pytest.approx(3 * 64, abs=2)
    assert [each.output for each in fired(game, "line")][::2] == ["OnStartTouch", "OnEndTouch"]


@pytest.mark.parametrize("classname", ["func_detail", "func_brush"])
@pytest.mark.parametrize(("height", "end"), [(18, (700, -500, 0)), (19, (384, -500, 0))])
def test_a_walker_steps_up_and_down_but_no_higher(host, start, classname, height, end):
    add_block(host, height, classname=classname)
    game = start(host)
    me = game.add_player(HOME)
    assert game.walk(me, (700, -500, 0)) == (height == 18)
    assert where(game, me) == end


@pytest.mark.parametrize(("height", "arrives"), [(80, True), (150, False)])
def test_a_walker_climbs_a_ramp_unless_it_is_steep_and_falls_off_its_end(
    host, start, height, arrives
):
    add_ramp(host, height)
    game = start(host)
    me = game.add_player(HOME)
    assert game.walk(me, (490, -500, height)) == arrives
    assert game.walk(me, (530, -500, 0)) == arrives
    assert where(game, me)[2] == pytest.approx(0, abs=0.01)


def test_a_wall_that_comes_in_mid_walk_stops_it(script, host, start):
    add_block(host, 100, classname="func_wall_toggle")
    game = start(script(""))
    me = game.add_player(HOME)
    game.evaluate("s", 'EntFire("block", "Toggle"); EntFire("block", "Toggle", "", 0.6)')
    assert not game.walk(me, (700, -500, 0))
    assert where(game, me) == (384, -500, 0)
    game.fire("block", "Kill")
    game.advance(ticks=1)
    assert game.walk(me, (700, -500, 0))


def test_a_teleport_or_the_limit_ends_a_walk(host, start):
    add_trigger(host, "trigger_teleport", target="there")
    add_entity(host, "info_target", "there", "900 -900 8")
    game = start(host)
    me = game.add_player(HOME)
    assert not game.walk(me, (700, -500, 0), limit=0.5)
    assert where(game, me) == (325, -500, 0)
    assert not game.walk(me, (700, -500, 0))
    assert where(game, me) == (900, -900, 8)


@pytest.mark.parametrize(
    ("height", "crouches", "is_up"),
    [(54, False, True), (60, False, False), (65, True, True), (67, True, False)],
)
def test_a_jump_reaches_the_games_ledges(host, start, height, crouches, is_up):
    add_block(host, height)
    game = start(host)
    me = game.add_player((384, -500, 0))
    for tick in range(45):
        body = game.steer(me, Controls(EAST, jump=tick == 0, crouch=crouches and tick > 5))
    assert (body.origin[0] > 390) == is_up


def test_only_a_crouched_player_passes_under_a_beam_and_cannot_rise_there(host, start):
    add_block(host, 100, low=60)
    game = start(host)
    me = game.add_player(HOME)
    assert not game.walk(me, (700, -500, 0))
    for _ in range(40):
        game.steer(me, Controls(EAST, crouch=True))
    body = game.steer(me, Controls())
    assert (body.origin[0] > 420, body.is_crouched) == (True, True)


@pytest.mark.parametrize("seed", range(3))
def test_no_keys_take_a_player_into_a_brush(host, start, seed):
    add_ramp(host, 60 + 60 * seed)
    add_entity(host, "func_detail", box=((380, -520, 90), (450, -380, 120)))
    game, dice = start(host), random.Random(seed)
    me = game.add_player((350, -500, 0))
    brushes = [b for b in game.map.solid_brushes(game.map.entities) if b.blocks_players]
    for _ in range(60):
        x, y, _ = game.body(me).origin
        yaw = math.atan2(-500 - y, 450 - x) + dice.uniform(-1.5, 1.5)
        keys = Controls((math.cos(yaw), math.sin(yaw), 0), dice.random() < 0.3, dice.random() < 0.3)
        for _ in range(12):
            body = game.steer(me, keys)
        hull = Box((-16, -16, 0), (16, 16, 54 if body.is_crouched else 72)).moved(body.origin)
        assert not any(brush.overlaps(hull.grown(-0.01)) for brush in brushes)


def test_a_walker_crosses_a_displaced_hill_and_is_stopped_by_a_player_clip(start):
    hill = ground((0, 0, -16), (512, 512, 0), lambda row, column: 64 * (row == column == 2))
    clip = block((700, 0, 0), (708, 512, 200), "tools/toolsplayerclip")
    game = start(hall(world=[hill, clip]))
    me = game.add_player((-50, 256, 0))
    assert game.walk(me, (256, 256, 64))
    assert where(game, me)[2] == pytest.approx(64, abs=0.1)
    assert not game.walk(me, (900, 256, 0))
    assert where(game, me) == (684, 256, 0)
