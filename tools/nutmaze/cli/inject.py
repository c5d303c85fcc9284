"""The commands inject and remove."""

from pathlib import Path
from typing import Any

import click

import nutmaze
from nutmaze.cli.options import CHECK, PATH, choose_config, map_options
from nutmaze.cli.summary import describe, exit_if_out_of_date, warn
from nutmaze.files import quoted

_OUT = click.option("-o", "--out", type=PATH, metavar="OUT.vmf", help="Leave MAP as it is.")


def _say_saved(map: Path, backup: Path | None, is_changed: bool) -> None:
    kept = f"; the old one is {backup}" if backup else ""
    click.echo(f"Wrote {map}{kept}" if is_changed else f"{map} is unchanged")


def _scripts_option(map: Path, folder: Path) -> str:
    """Empty if other commands find the folder. A path may be too long for the map to remember."""
    from nutmaze.vmf import nearby_folder, read_map, scripts_folders

    is_near = folder.resolve() == nearby_folder(map).resolve()
    if is_near or folder.resolve() in (each.resolve() for each in scripts_folders(read_map(map))):
        return ""
    return f" --scripts {quoted(folder)}"


@click.command()
@click.argument("map", type=PATH)
@map_options
@click.option("--at", metavar="X,Y,Z|NAME", help="The floor in the middle of the top left tile.")
@click.option("--fit", metavar="NAME", help="Fill the brush entity of this name.")
@click.option("--yaw", metavar="DEGREES", help="Turn the maze by 0, 90, 180 or 270.")
@click.option("--button-at", metavar="X,Y,Z|NAME", help="[default: beside the entrance]")
@click.option(
    "--scripts", type=PATH, metavar="DIR", help="[default: scripts/vscripts beside the map]"
)
@_OUT
@click.option("--force", is_flag=True, help="Go on despite clashes, and list what is lost.")
@CHECK
def inject(map: Path, config: Path | None, **options: Any) -> None:
    """Add a maze to your own map, or update the one in it.

    The map remembers its settings, and options change only what they name. CONFIG states the
    settings in full. For a new maze it is maze.toml, if this folder has one.
    """
    from nutmaze.inject import maze_to_update

    config = choose_config(
        config, options, lambda nearby: maze_to_update(map, nearby, options), keeps_options=True
    )
    done = nutmaze.inject_maze(map, config, **options)
    if options["check"]:
        exit_if_out_of_date(done.out_of_date)
    click.echo(describe(done.layout, done.budget, done.changes, done.extent) + "\n")
    warn(done.notes)
    _say_saved(done.map, done.backup, done.is_changed)
    for path in done.files:
        _say_saved(path, None, path in done.out_of_date)
    scripts = _scripts_option(done.map, done.script.parent)
    game = done.layout.config.profile.title
    click.echo(f"\nTo compile it and start {game}: nutmaze play {quoted(done.map)}{scripts}")
    click.echo(f"To test it without the game: nutmaze check {quoted(done.map)}{scripts}")
    click.echo("If the map is open in Hammer, close it without saving and open it again.")


@click.command()
@click.argument("map", type=PATH)
@click.option("--name", metavar="NAME", help="Which maze, if the map has several.")
@_OUT
@click.option("--force", is_flag=True, help="Remove entities that you have changed, and list them.")
def remove(map: Path, name: str | None, out: Path | None, force: bool) -> None:
    """Take a maze out of your map. Its script file stays."""
    done = nutmaze.remove_maze(map, name=name, out=out, force=force)
    warn(done.notes)
    _say_saved(done.map, done.backup, done.is_changed)
