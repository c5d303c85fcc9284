"""The options that build, preview and inject share. The config module reads their values."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from nutmaze.cli.summary import warn
from nutmaze.config import SETTINGS, read_settings
from nutmaze.errors import FileError
from nutmaze.games import DEFAULT_GAME
from nutmaze.maze import MadeFrom, maze_of, remembered_options
from nutmaze.vmf import Entity

type Command = Callable[..., Any]


class _TypedPath(click.Path):
    """Windows takes the backslash in "C:\\my maps\\" for an escape, and passes on the quote."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if os.name == "nt" and isinstance(value, str):
            value = value.removesuffix('"')
            if '"' in value:
                self.fail(f"{value}: leave out the backslash before the closing quote", param, ctx)
        return super().convert(value, param, ctx)


PATH = _TypedPath(path_type=Path)
CHECK = click.option(
    "--check", is_flag=True, help="Write nothing, and exit 1 if the files are out of date."
)
DEFAULT_CONFIG = Path("maze.toml")


def maze_options(command: Command) -> Command:
    """The settings, and the argument CONFIG, which is maze.toml if that is here."""
    return _with_settings(command, lambda context, parameter, path: choose_config(path, {}))


def map_options(command: Command) -> Command:
    """The same for a command that may update a mapper's map. It must call `choose_config`."""
    return _with_settings(command, None)


def _with_settings(command: Command, callback: Callable[..., Path | None] | None) -> Command:
    for key, setting in reversed(SETTINGS.items()):
        if setting.option:
            text = f"{setting.help[0].upper()}{setting.help[1:]}."
            option = click.option(
                f"--{key}", metavar=setting.option, help=text, hidden=setting.is_hidden
            )
            command = option(command)
    return click.argument("config", required=False, type=PATH, callback=callback)(command)


def choose_config(
    named: Path | None,
    options: dict[str, Any],
    find_maze: Callable[[Path], Entity | None] = lambda config: None,
    *,
    keeps_options: bool = False,
) -> Path | None:
    """The config that was named, or else this folder's maze.toml.

    That never resets a maze in a mapper's map, which knows its own config. `find_maze` gives the
    marker of such a maze, and then its name is put into `options`. With `keeps_options`, a maze
    that was made from maze.toml is left to read it by itself, under its earlier options.
    """
    if named is None and Path(f"{DEFAULT_CONFIG}.txt").is_file() and not DEFAULT_CONFIG.is_file():
        raise FileError(f"{DEFAULT_CONFIG}.txt: Notepad added .txt; rename it to {DEFAULT_CONFIG}")
    if named is not None and not os.path.exists(named):
        with_endings = (f"{named}.toml", f"{named}.vmf", f"{named}.txt")  # Windows hides them
        if whole := next(filter(os.path.isfile, with_endings), None):
            raise FileError(f"{named}: there is no such file; its whole name is {whole}")
    if named is not None or not DEFAULT_CONFIG.is_file():
        return named
    marker = find_maze(DEFAULT_CONFIG)
    if marker is None or (not keeps_options and _has_only_defaults(marker)):
        click.echo(f"Using {DEFAULT_CONFIG}", err=True)
        return DEFAULT_CONFIG
    options["name"], made_from = maze_of(marker), MadeFrom.read(marker)
    if made_from and made_from.is_usable and made_from.config.samefile(DEFAULT_CONFIG):
        click.echo(f"Using {DEFAULT_CONFIG}", err=True)
        return None if keeps_options else DEFAULT_CONFIG
    if made_from and made_from.is_usable:
        why = f"which the map was made from; {DEFAULT_CONFIG} is not used"
        click.echo(f"Using {made_from.config}, {why}", err=True)
    elif read_settings(DEFAULT_CONFIG, {})[0]:
        why = f"{marker.path} does not remember being made from it"
        warn((f"{DEFAULT_CONFIG} is not used, since {why}; to use it, add it to the command",))
    return None


def _has_only_defaults(marker: Entity) -> bool:
    """True of a map that was built before `init`. A config then has nothing to reset."""
    if MadeFrom.read(marker) is not None:
        return False
    return remembered_options(marker) == {"game": DEFAULT_GAME.key}
