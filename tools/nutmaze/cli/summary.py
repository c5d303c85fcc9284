"""What build and inject say of the maze that they made."""

import sys
from pathlib import Path
from typing import NoReturn

import click

from nutmaze.maze import Budget, Layout


def describe(layout: Layout, budget: Budget, changes: tuple[str, ...], place: object = None) -> str:
    config = layout.config
    width, height = config.size
    size = f"{config.size_text} tiles"
    if config.has_rooms:
        size += f" = {(width + 1) // 2}x{(height + 1) // 2} rooms and the walls between them"
    rows = {
        "Maze": f"{config.name}, {config.algorithm}, "
        + ("a new seed at every press" if config.seed is None else f"always seed {config.seed}"),
        "Size": size,
        "Units": "{} x {}; ".format(*layout.units)
        + f"corridors {config.tile_size} wide, walls {config.wall_thickness} thick",
        "Entities": f"about {layout.usual_entities} for each maze",
        "Edicts": str(budget),
    }
    if survey := layout.survey:
        rows["Routes"] = (
            f"{survey.shortest} to {survey.longest} tiles in {survey.sampled} sampled mazes; "
            f"{survey.accepted / survey.sampled:.0%} met the settings at the first try"
        )
    if place is not None:
        rows["Place"] = str(place)
    lines = [*rows.items(), *(("Changed", change) for change in changes)]
    return "\n".join(f"{label:<10}{text}" for label, text in lines)


def warn(notes: tuple[str, ...]) -> None:
    for note in notes:
        click.secho(f"Warning: {note}", fg="yellow", err=True)


def exit_if_out_of_date(paths: tuple[Path, ...]) -> NoReturn:
    for path in paths:
        click.echo(f"Out of date: {path}")
    click.echo("Run the same command without --check." if paths else "Up to date.")
    sys.exit(1 if paths else 0)
