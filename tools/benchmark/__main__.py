"""python -m tools.benchmark --forum FOLDER --map LARGE.vmf"""

import os
import random
import sys
import tempfile
from itertools import chain
from pathlib import Path

import click

from . import scripts, tool, window

_EXISTING = click.Path(exists=True, path_type=Path)


@click.command()
@click.option(
    "--forum", type=_EXISTING, required=True, help="A folder that holds the forum's .nut."
)
@click.option("--map", "large_map", type=_EXISTING, help="A large .vmf to inject into.")
@click.option(
    "--release", type=_EXISTING, help="A checkout of an earlier release, to compare with."
)
@click.option("--seed", type=int, help="[default: a new one]")
@click.option("--everything", is_flag=True, help="Each feature too, small and large.")
def main(
    forum: Path, large_map: Path | None, release: Path | None, seed: int | None, everything: bool
) -> None:
    """Prints a Markdown table, and exits 1 if a target is missed. Needs Linux.

    The window is measured only if there is a display, such as that of xvfb-run.
    """
    seed = random.randrange(1, 10**9) if seed is None else seed
    click.echo(f"Seed {seed}\n\n| Measure | Result | Target |\n|---|---|---|")
    is_missed = False
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # The processes come first: a child's peak memory starts from its parent's.
        parts = [tool.against_release(folder, release), tool.against_vdf(folder, large_map)]
        parts += [window.targets(folder)] * ("DISPLAY" in os.environ)
        parts += [tool.scaling(folder, large_map)] * everything
        parts += [tool.shipping(folder), tool.packing(folder)] * (
            everything and "NUTMAZE_GAME" in os.environ
        )
        parts += [
            scripts.against_forum(folder, forum, seed),
            scripts.entities_and_waits(folder, seed),
        ]
        parts += [scripts.features(folder, seed), tool.api(folder)] * everything
        for row in chain(*parts):
            is_missed |= not row.is_met
            click.echo(
                f"| {row.measure} | {row.result} | {row.target}{' MISSED' * (not row.is_met)} |"
            )
    sys.exit(is_missed)


if __name__ == "__main__":
    main()
