"""The parts of `walk` that need no screen."""

import math
from pathlib import Path

import pytest

from nutmaze import inject_maze
from nutmaze.geometry import cross, dot, subtract
from nutmaze.viewer import text
from nutmaze.viewer.meshes import LAYOUT, world_mesh
from nutmaze.viewer.messages import plain
from nutmaze.viewer.session import Keys, Session
from nutmaze.viewer.source import Source
from nutmaze.vmf import read_map
from support import add_entity, append, run


def volume(mesh):
    """It is right only if the mesh is closed, and every triangle faces outward."""
    size = sum(LAYOUT)
    corners = [tuple(mesh.floats[index * size :][:3]) for index in mesh.indices]
    triangles = zip(corners[::3], corners[1::3], corners[2::3], strict=True)
    return sum(dot(a, cross(subtract(b, a), subtract(c, a))) for a, b, c in triangles) / 6


def test_a_slanted_brush_is_drawn_whole(host):
    faces = [
        "(0 0 0) (0 20 0) (10 20 30)",
        "(0 20 0) (0 0 0) (10 0 0)",
        "(10 20 9) (10 20 0) (10 0 0)",
        "(0 20 9) (0 20 0) (10 20 0)",
        "(10 0 9) (10 0 0) (0 0 0)",
    ]
    sides = "".join(f'side {{ "plane" "{face}" "material" "wood/a" }}\n' for face in faces)
    append(host, f'entity {{ "classname" "func_detail" solid {{ {sides} }} }}\n')
    assert volume(world_mesh(read_map(host).entities[-1].brushes)) == pytest.approx(3000)


def test_a_trigger_is_not_drawn(host):
    add_entity(host, "trigger_once", box=((0, 0, 0), (9, 9, 9)))
    assert not world_mesh(read_map(host).entities[-1].brushes).indices


@pytest.mark.skipif(text.chinese_font() is None, reason="no font here has Chinese letters")
def test_chinese_letters_are_not_empty_boxes_and_wrap():
    first, second = (text.text_image(letter, 20, (255, 255, 255)) for letter in "迷宫")
    assert first.tobytes() != second.tobytes()
    assert text.text_image("迷宫" * 20, 20, (255, 255, 255), width=300).width <= 301


def test_text_loses_its_colour_codes_and_cannot_steer_a_terminal():
    assert plain("\x01\x07FF0000a <font color='#f00'>b</font> 1<2\x1b[0m") == "a b 1<2[0m"


def test_a_player_presses_the_button_and_sees_where_the_hooks_fail(tmp_path):
    Path("mine.nut").write_text('function on_built() {\n  throw "oops"\n}')
    session = Session(Source(None, None, {"size": 9, "hooks": "mine.nut"}, tmp_path).load())
    try:
        session.game.settle()
        session.take_messages()
        (button,) = session.game.entities("maze_button")
        for _ in range(200):
            east, north, _ = subtract(button.origin, session.eyes())
            session.yaw = math.degrees(math.atan2(north, east))
            session.tick(Keys(forward=session.aimed_button is None))
        session.press()
        session.game.settle()
        assert ("error", "mine.nut:2: oops") in session.take_messages()
    finally:
        session.close()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "there is no display"),
        (["--picture", "a.jpg"], "end its name with .png"),
        (["host.vmf", "--size", 9], "used as it stands"),
        (["missing.vmf"], "missing.vmf"),
        (["--preset", "forum"], "builds no map"),
    ],
)
def test_what_cannot_be_walked_is_refused_with_the_cure(host, arguments, words):
    pytest.importorskip("pyglet")
    result = run("walk", *arguments)
    assert (result.exit_code, words in result.output) == (2, True), result.output
    assert [path.name for path in Path().iterdir()] == ["host.vmf"]


@pytest.mark.parametrize(("name", "line"), [("my.toml", "seed = 6"), ("my.nut", "function f() {}")])
def test_a_map_says_when_its_config_or_hooks_are_edited(host, tmp_path, name, line):
    Path("my.toml").write_text('size = 5\nhooks = "my.nut"\n')
    Path("my.nut").write_text("")
    inject_maze(host, "my.toml", at=(192, -192, 0))
    source = Source(host, None, {}, tmp_path)
    assert (source.load().notes, source.has_changed) == ((), False)
    append(Path(name), line)
    assert source.has_changed
    (note,) = source.load().notes
    assert name in note
    assert "run: nutmaze inject" in note
