"""`preview`: from settings to the mazes of some seeds, and their picture."""

import random
from pathlib import Path

from nutmaze.config import MAX_SEED, Config, load_config, setting_error
from nutmaze.emit import complete_map
from nutmaze.errors import MapError
from nutmaze.files import PathLike
from nutmaze.maze import ENDS_KEY, MARKER, maze_of, plan_layout, remembered_config, role_of
from nutmaze.mirror import Maze, generate
from nutmaze.preview.canvas import check_picture_path
from nutmaze.preview.pictures import draw_mazes
from nutmaze.vmf import read_map

MAX_COUNT = 100


def preview_config(config: PathLike | None = None, **options: object) -> Config:
    """From a config, or from what an injected map remembers."""
    if config is None or Path(config).suffix.lower() != ".vmf":
        return load_config(config, **options)
    host, name = read_map(Path(config), with_hidden=True), options.get("name")
    markers = [e for e in host.entities if role_of(e) == MARKER and ENDS_KEY in e.keys]
    markers = [marker for marker in markers if name in (None, maze_of(marker))]
    if len(markers) != 1:
        if markers:
            raise MapError(f"{config}: it has {len(markers)} mazes; say which with --name")
        raise MapError(f"{config}: it remembers no maze's settings; run inject on it first")
    return remembered_config(markers[0], options)


def generate_mazes(config: Config, count: int) -> list[Maze]:
    """Of seeds in a row, from the config's or a random one. It refuses what `build` refuses."""
    if not 1 <= count <= MAX_COUNT:
        raise setting_error("", "--count", count, f"use 1 to {MAX_COUNT}")
    layout = plan_layout(config)
    complete_map(layout)
    first = config.seed if config.seed is not None else random.randrange(1, 1_000_000)
    return [generate(layout.recipe, (first + index) % (MAX_SEED + 1)) for index in range(count)]


def generate_maze(config: PathLike | None = None, **options: object) -> Maze:
    """The maze that the script builds from these settings for `seed`."""
    return generate_mazes(preview_config(config, **options), 1)[0]


def draw_preview(
    out: PathLike,
    config: PathLike | None = None,
    *,
    count: int = 1,
    solution: bool = False,
    pieces: bool = False,
    **options: object,
) -> list[Maze]:
    """Writes a .png or .svg, and returns the mazes in it."""
    check_picture_path(Path(out))
    settings = preview_config(config, **options)
    mazes = generate_mazes(settings, count)
    draw_mazes(mazes, settings, solution=solution, pieces=pieces).save(Path(out))
    return mazes
