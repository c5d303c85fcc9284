"""The commands init, build and install."""

from pathlib import Path
from typing import Any

import click

import nutmaze
from nutmaze.cli.options import CHECK, PATH, choose_config, map_options
from nutmaze.cli.summary import describe, exit_if_out_of_date, warn
from nutmaze.config import SETTINGS
from nutmaze.files import quoted


@click.command()
@click.argument("path", default="maze.toml", type=PATH)
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
@click.option(
    "--language", default="en", metavar="en|zh", help="zh writes it in Chinese. 中文注释。"
)
def init(path: Path, force: bool, language: str) -> None:
    """Write a commented maze.toml."""
    written = quoted(nutmaze.write_config(path, force=force, language=language))
    click.echo(f"Wrote {written}. Edit it, then run: nutmaze play {written}")


@click.command()
@map_options
@click.option("-o", "--out", default="build", type=PATH, metavar="DIR", help="[default: build]")
@click.option("--force", is_flag=True, help="Start afresh; edited files get backups.")
@CHECK
def build(config: Path | None, out: Path, force: bool, **options: Any) -> None:
    """Write the script, a prefab and a playable map.

    Settings come from CONFIG, or from maze.toml if this folder has one. Options override them.
    A map that you have saved in Hammer is updated in place, and keeps your work.
    """
    config = choose_config(config, options) if force else config_to_build(config, out, options)
    built = nutmaze.build_maze(config, out=out, force=force, **options)
    if options["check"]:
        exit_if_out_of_date(built.out_of_date)
    click.echo(describe(built.layout, built.budget, built.changes) + "\n")
    warn(built.notes)
    for path in built.files:
        click.echo(f"Wrote {path}")
    if built.map is None:
        click.echo(f"\nCopy {built.script} over the script that your map runs.")
        click.echo(f"To replace the one in the game: nutmaze install {quoted(out)} --force")
        return
    game, map = built.layout.config.profile.title, quoted(built.map)
    click.echo(f"\nTo compile it and start {game}: nutmaze play {map}")
    click.echo(f"To test it without the game: nutmaze check {map}")
    click.echo(f"To change it in Hammer, open {built.map}")


def config_to_build(named: Path | None, out: Path, options: dict[str, Any]) -> Path | None:
    from nutmaze.project import saved_maze

    settings = {key: value for key, value in options.items() if key in SETTINGS}
    return choose_config(named, options, lambda nearby: saved_maze(nearby, out, settings))


@click.command()
@click.argument("source", default="build", type=PATH)
@click.option("--game-dir", type=PATH, metavar="DIR", help="The folder of gameinfo.txt.")
@click.option("--force", is_flag=True, help="Replace another's script, and keep a backup.")
def install(source: Path, game_dir: Path | None, force: bool) -> None:
    """Copy the script into the game.

    SOURCE is a build folder (the default is build), an injected map or a .nut.
    """
    for path in nutmaze.install_scripts(source, game_dir=game_dir, force=force):
        click.echo(f"Wrote {path}")
