"""The command walk."""

from pathlib import Path
from typing import Any

import click

import nutmaze
from nutmaze.cli.build import config_to_build
from nutmaze.cli.options import PATH, map_options
from nutmaze.cli.summary import warn
from nutmaze.config import SETTINGS, given_settings
from nutmaze.errors import NutmazeError


@click.command()
@map_options
@click.option(
    "--scripts", type=PATH, metavar="DIR", help="Take the map's scripts from this folder."
)
@click.option("--above", is_flag=True, help="Start with the view from above.")
@click.option("--picture", type=PATH, metavar="OUT.png", help="Save the view, and open no window.")
def walk(config: Path | None, **options: Any) -> None:
    """Walk through the maze in a window, without the game.

    CONFIG is as for build; saving it or its hooks reloads the map. Give a .vmf, a .bsp or a build
    folder instead to walk that as it stands.
    """
    config = config_to_build(config, Path("build"), options)
    if config is None:
        options |= _settings_of_saved_map(options)
    _walk(config, options)
    if options["picture"] is not None:
        click.echo(f"Wrote {options['picture']}")


def _settings_of_saved_map(options: dict[str, Any]) -> dict[str, object]:
    """Without a config, `build` goes on from the settings of a map that the mapper has saved."""
    from nutmaze.project import saved_maze

    settings = {key: value for key, value in options.items() if key in SETTINGS}
    if saved_maze(None, "build", settings) is None:
        return {}
    config = nutmaze.build_maze(check=True, **settings).layout.config
    return {**given_settings(config, Path()), "game": config.profile.key}


def walk_instead(config: Path | None, options: dict[str, Any]) -> None:
    """For `play` without a game. It does nothing on a machine that can show no window."""
    from nutmaze.viewer import can_walk

    if can_walk():
        click.echo("\nOpening the map in nutmaze's own window instead, as nutmaze walk does.")
        kept = {key: value for key, value in options.items() if key in (*SETTINGS, "scripts")}
        try:
            _walk(config, kept)
        except NutmazeError as error:
            warn((str(error),))


def _walk(config: Path | None, options: dict[str, Any]) -> None:
    nutmaze.walk_map(
        config,
        on_open=lambda: click.echo("The window is open. Press Esc twice to close it."),
        on_text=click.echo,
        **options,
    )
