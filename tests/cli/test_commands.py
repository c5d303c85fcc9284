"""build and preview from the command line, and the care taken of files."""

import os
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from nutmaze import generate_maze
from nutmaze.errors import FileError
from nutmaze.files import write_files
from nutmaze.preview import canvas
from support import append, press, run, wall_rects


def contents(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_build_needs_no_arguments_and_says_what_comes_next():
    result = run("build")
    assert set(contents("build")) == {
        "scripts/vscripts/maze.nut",
        "scripts/vscripts/maze_lobby.nut",
        "resource/overviews/maze.txt",
        "resource/overviews/maze_radar.dds",
        "maps/maze.vmf",
        "maps/maze_arena.vmf",
        "maps/maze_prefab.vmf",
        "maze_bspzip.txt",
    }
    for part in ("14x14 tiles = 7x7 rooms", "1792 x 1792", "edicts", "Hammer", "nutmaze play"):
        assert part in result.stdout


def test_the_same_input_gives_the_same_bytes():
    for folder in ("a", "有 空格/b"):
        assert run("build", "--name", "MyMaze", "--route", "40-70", "-o", folder).exit_code == 0
    assert contents("a") == contents("有 空格/b")
    assert all(name == name.lower() for name in contents("a"))


def test_the_pack_list_names_each_script_once_and_keeps_the_mappers_lines():
    run("build")
    append(Path("build/maze_bspzip.txt"), "sound/a.wav\nC:\\a.wav\n")
    run("build", "--size", "9")
    lines = Path("build/maze_bspzip.txt").read_text().splitlines()
    ours = [f"scripts/vscripts/{name}.nut" for name in ("maze", "maze_lobby")]
    ours += [f"resource/overviews/maze{end}" for end in (".txt", "_radar.dds")]
    assert lines == [*(path for path in ours for _ in "ab"), "sound/a.wav", "C:\\a.wav"]


@pytest.mark.parametrize(
    "name", ["maps/maze_arena.vmf", "maps/maze_prefab.vmf", "scripts/vscripts/maze.nut"]
)
def test_an_edited_file_is_replaced_only_by_force(name):
    run("build")
    append(Path("build", name), "\n")
    before = contents("build")
    result = run("build", "--size", "9x9")
    assert (result.exit_code, contents("build")) == (2, before)
    assert "--force" in result.stderr
    assert run("build", "--size", "9x9", "--force").exit_code == 0
    assert contents("build")[name] != before[name]


def test_line_ends_that_git_changed_are_no_edit():
    run("build")
    for path in Path("build/maps").iterdir():
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert run("build", "--size", "9x9").exit_code == 0


def test_a_write_that_fails_replaces_nothing():
    Path("first").write_bytes(b"old")
    Path("file").write_bytes(b"")
    with pytest.raises(FileError, match="cannot write"):
        write_files({Path("first"): b"new", Path("file/second"): b"new"})
    assert contents(".") == {"first": b"old", "file": b""}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["build", "--size", "181x181"], "edicts, and the limit is 1900"),
        (["build", "--size", "255x3"], "the world is 32768 across"),
        (["build", "--size", "240x240", "--route", "500-900"], "edicts"),
        (["build", "nowhere.toml"], "nowhere.toml: cannot read it"),
        (["preview", "--size", "201x201"], "edicts"),
        (["preview", "-o", "maze.jpg"], ".png or .svg"),
        (["preview", "--count", "0"], "--count is 0"),
        (["check"], "run nutmaze build"),
        (["check", ".", "--presses", "0"], "--presses is 0"),
        (["check", ".", "--waive", "laek"], "did you mean leak?"),
        (["check", ".", "--exit", "0,0"], "both --entrance and --exit"),
    ],
)
def test_bad_input_exits_2_and_writes_nothing(arguments, message):
    result = run(*arguments)
    assert (result.exit_code, contents(".")) == (2, {})
    assert message in result.stderr


def test_the_text_preview_shows_the_maze_that_the_console_named(build, start):
    game = start(build(size="9x6", algorithm="scatter").map)
    seed = press(game)
    result = run(
        "preview", "--size", "9x6", "--algorithm", "scatter", "--seed", seed, "--format", "text"
    )
    rects = wall_rects(game)
    spawned = [
        "".join(
            "-*"[any(a < 128 * x < c and b < -128 * y < d for a, b, c, d in rects)]
            for x in range(9)
        )
        for y in range(6)
    ]
    assert re.sub("[ox]", "-", result.stdout).splitlines() == spawned
    assert (result.stdout[0], result.stdout[-2]) == ("o", "x")


def test_the_solution_is_shown_on_request():
    route = len(generate_maze(seed=4).route)
    assert run("preview", "--seed", 4, "--solution").stdout.count("..") == route - 2
    assert ".." not in run("preview", "--seed", 4).stdout


def test_a_picture_shows_each_tile_as_hammer_would():
    run("preview", "--seed", 4, "--solution", "-o", "maze.png")
    maze = generate_maze(seed=4)
    with Image.open("maze.png") as image:
        for y, row in enumerate(maze.rows):
            for x, mark in enumerate(row):
                pixel = image.getpixel(
                    (round(28 + (x + 0.5) * 620 / 14), round(28 + (y + 0.5) * 620 / 14))
                )
                floor = canvas.ROUTE if (x, y) in maze.route else canvas.FLOOR
                colours = {"*": canvas.WALL, "o": canvas.ENTRANCE, "x": canvas.EXIT, "-": floor}
                assert "#" + bytes(pixel).hex() == colours[mark]


def test_a_sheet_names_each_seed_and_outlines_each_entity():
    run("preview", "--seed", 7, "--count", 12, "--pieces", "-o", "sheet.svg")
    root = ElementTree.parse("sheet.svg").getroot()
    mazes = [generate_maze(seed=seed) for seed in range(7, 19)]
    texts = [element.text for element in root if element.text]
    assert texts[:12] == [f"seed {maze.seed}, route {len(maze.route)} tiles" for maze in mazes]
    assert "1792 x 1792 units" in texts[12]
    outlined = [element for element in root if element.get("stroke") == canvas.SEAM]
    assert len(outlined) == sum(maze.entities for maze in mazes)


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "gbk"])
def test_output_survives_a_console_that_is_not_utf8(encoding):
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    for arguments, status in ((["build", "-o", "迷宫🙂"], 0), (["build", "--name", "迷宫🙂"], 2)):
        command = [sys.executable, "-m", "nutmaze", *arguments]
        done = subprocess.run(command, env=environment, capture_output=True, check=False)
        assert (done.returncode, b"Traceback" in done.stderr) == (status, False)


def test_the_commands_that_build_suggests_work_beside_another_map():
    run("build", "--name", "other", "--size", 5)
    output = run("build", "--size", 5).output
    for command in re.findall(r": nutmaze (\w+) (\S+)", output):
        assert Path(command[1]).name == "maze.vmf"
    assert run(*command, "--presses", 1).exit_code == 0


def test_check_says_what_to_do_with_a_config():
    Path("my.toml").write_text("size = 5")
    result = run("check", "my.toml")
    assert (result.exit_code, "run nutmaze build on it" in result.output) == (2, True)


@pytest.mark.parametrize("command", ["build", "play", "walk"])
def test_an_ending_that_windows_hides_is_named(command):
    Path("race.toml").write_text("")
    result = run(command, "race")
    assert (result.exit_code, "its whole name is race.toml" in result.stderr) == (2, True)
