"""The command check."""

import sys
from pathlib import Path
from typing import Any

import click

import nutmaze
from nutmaze.cli.options import PATH
from nutmaze.games import DEFAULT_GAME, GAMES

_ENGINE_FIGURES = (
    "guard_lines",
    "spawn_lines",
    "spawns_per_tick",
    "player_edicts",
    "reuse_delay",
    "slot_order",
)


@click.command()
@click.argument("paths", nargs=-1, type=PATH)
@click.option(
    "--game",
    metavar="|".join(GAMES),
    help=f"For a script, or a map that does not tell its game. [default: {DEFAULT_GAME.key}]",
)
@click.option(
    "--scripts", type=PATH, metavar="DIR", help="Take the map's scripts from this folder."
)
@click.option("--presses", default=20, metavar="N", help="Mazes to build and walk. [default: 20]")
@click.option("--seed", default=1, metavar="N", help="Decides the simulator's random numbers.")
@click.option("--players", type=int, metavar="N", help="[default: the maze's setting]")
@click.option("--edicts", type=int, metavar="N", help="Edicts in use on the nearly full server.")
@click.option("--entrance", metavar="X,Y|NAME", help="For a script that nutmaze did not write.")
@click.option("--exit", metavar="X,Y|NAME", help="The other end of that script's maze.")
@click.option("--button", metavar="NAME", help="What builds the maze, if it is not found.")
@click.option("--waive", multiple=True, metavar="CODE", help="Do not fail on this code.")
@click.option("--picture", type=PATH, metavar="FILE", help="Draw what spawned, as .png or .svg.")
@click.option(
    "--format",
    "style",
    type=click.Choice(["text", "json", "junit", "github"], case_sensitive=False),
    default="text",
)
@click.option(
    "--guard-lines", type=click.IntRange(1, 10**9), metavar="N", help="Lines allowed in one call."
)
@click.option(
    "--spawn-lines", type=click.IntRange(0, 10**6), metavar="N", help="Lines charged for a spawn."
)
@click.option(
    "--spawns-per-tick", type=click.IntRange(1, 2048), metavar="N", help="More is a burst."
)
@click.option(
    "--player-edicts",
    type=click.IntRange(1, 100),
    metavar="N",
    help="Edicts for each player. [default: the maze's setting]",
)
@click.option(
    "--reuse-delay",
    type=float,
    metavar="SECONDS",
    help="Until a freed edict is free.",
)
@click.option(
    "--slot-order",
    type=click.Choice(["lowest", "oldest"]),
    help="Which freed edict a new entity gets. [default: lowest]",
)
def check(paths: tuple[Path, ...], style: str, **options: Any) -> None:
    """Play a map in a simulator, and report what would break in the game.

    Each of PATHS is a .vmf, a .nut, a folder to search for both, or a .bsp. The default is build.
    """

    from nutmaze.check import FORMATS

    figures = {name: options.pop(name) for name in _ENGINE_FIGURES}
    engine = nutmaze.Engine(**{name: value for name, value in figures.items() if value is not None})
    is_hidden = not sys.stderr.isatty() or {path.suffix.lower() for path in paths} == {".nut"}
    length = max(options["presses"], 1)
    with click.progressbar(
        length=length, label="Pressing", file=sys.stderr, hidden=is_hidden
    ) as bar:

        def on_press() -> None:
            bar.pos %= length  # each maze fills the bar once
            bar.finished = False
            bar.update(1)

        report = nutmaze.check_maps(*paths, engine=engine, on_press=on_press, **options)
    click.echo(FORMATS[style](report))
    if options["picture"] and not report.pictures:
        click.echo("No picture was drawn, since no maze was built.", err=True)
    sys.exit(0 if report.ok else 1)
