"""What the repository ships is current and passes `check`, and the package runs anywhere."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

import nutmaze
from nutmaze.config.load import load_config
from support import (
    INJECTED_EXAMPLES,
    ROOT,
    last_seed,
    marks,
    press,
    route_points,
    run,
    visit,
    where,
)

MAPS = ROOT / "maps"
DOCS = ROOT / "docs"


@pytest.mark.parametrize("config", sorted(MAPS.glob("*.toml")), ids=lambda path: path.stem)
def test_each_example_builds_passes_check_and_has_its_picture(config):
    assert run("build", config).exit_code == 0
    assert nutmaze.check_maps("build", presses=5).findings == []
    nutmaze.draw_preview("now.svg", config, seed=1, solution=True)
    assert Path("now.svg").read_bytes() == (DOCS / "pictures" / f"{config.stem}.svg").read_bytes()


def test_the_ready_built_maps_are_current():
    """Renew them with: nutmaze build maps/NAME.toml -o maps"""
    assert load_config(MAPS / "classic.toml") == load_config()
    Path("build").mkdir()
    for name in ("classic.toml", "race.toml"):
        nutmaze.build_maze(shutil.copy(MAPS / name, "build"))
    built = [path.relative_to("build") for path in Path("build").rglob("*.*")]
    assert len(built) == 18
    assert [
        path for path in built if (MAPS / path).read_bytes() != ("build" / path).read_bytes()
    ] == []


@pytest.mark.parametrize("map", INJECTED_EXAMPLES, ids=lambda path: path.stem)
def test_each_injected_example_is_current_passes_check_and_has_its_picture(map):
    """Renew one with the command at the top of its maze.toml."""
    folder = shutil.copytree(map.parent, Path(map.parent.name))
    host = folder / map.name.replace("_maze", "")
    done = nutmaze.inject_maze(host, folder / "maze.toml", fit="room", out=folder / map.name)
    assert (done.out_of_date, done.notes) == ((), ())
    (file,) = nutmaze.check_maps(done.map).files
    assert (file.findings, file.figures[0].solvable) == ([], 20)
    nutmaze.draw_preview("now.svg", done.map, seed=1, solution=True)
    assert Path("now.svg").read_bytes() == (DOCS / "pictures" / f"{folder.name}.svg").read_bytes()


def test_the_stages_door_holds_for_20_seconds_after_the_first_human(start):
    game = start(MAPS / "stage" / "stage_maze.vmf")
    done = nutmaze.inject_maze(game.map.path, check=True)
    zombie, human, second = (
        game.add_player((-1000, -400 - 50 * n, 0), team=2 + (n > 0)) for n in range(3)
    )
    game.move(human, (-784, -544, 0))
    game.advance(4)
    assert last_seed(game) is not None
    for player, y in ((zombie, -490), (human, -544), (second, -600)):
        visit(game, player, *route_points(game, done, "stage")[:1], (1664, y, 0))
        game.advance(5)
        assert where(game, player) == (1664, y, 0)
    game.advance(9.5)
    assert game.entities("hold_door")[0].solids
    game.advance(1)
    assert not game.entities("hold_door")[0].solids


def test_the_memory_game_shows_the_path_and_sends_back_whoever_leaves_it(start):
    assert len((MAPS / "memory" / "memory.nut").read_text().splitlines()) <= 40
    map = MAPS / "memory" / "hall_maze.vmf"
    game = start(map)
    maze = nutmaze.generate_maze(map, seed=press(game, "memory"))
    spots = {(x, y): (64 + 128 * x, -64 - 128 * y, 0) for x in range(9) for y in range(9)}
    game.advance(4.5)
    assert sorted(marks(game)) == sorted(spots[tile][:2] for tile in maze.route)
    game.advance(1)
    assert marks(game) == []
    player = game.add_player((-300, -576, 0))
    for tile, spot in spots.items():
        game.move(player, spot)
        game.advance(0.15)
        assert (where(game, player)[0] > 0) == (tile in maze.route)


def test_a_wheel_builds_and_checks_outside_the_checkout(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall("site")
    code = (
        "import sys; sys.path.insert(0, 'site'); import nutmaze; nutmaze.build_maze();"
        "print(nutmaze.__file__, nutmaze.check_maps(presses=1).ok, 'squirrel' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.split() == [
        str(tmp_path / "site" / "nutmaze" / "__init__.py"),
        "True",
        "False",
    ]
