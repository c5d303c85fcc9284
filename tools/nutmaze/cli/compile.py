"""The commands compile and play."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import nutmaze
from nutmaze.cli.build import config_to_build
from nutmaze.cli.check import check
from nutmaze.cli.options import PATH, Command, map_options
from nutmaze.cli.preview import preview
from nutmaze.cli.summary import warn
from nutmaze.cli.walk import walk_instead
from nutmaze.errors import NotInstalledError, NutmazeError
from nutmaze.files import is_unedited, quoted, read_file

if TYPE_CHECKING:
    from nutmaze.findings import Finding
    from nutmaze.ship import Compiled

_STAGES = {
    "vbsp": "vbsp: geometry",
    "vvis": "vvis: visibility",
    "vrad": "vrad: light",
    "pack": "packing",
    "check": "checking",
}
_MOST_LISTED = 12  # packed files
_OPTIONS = (
    click.option("--game-dir", type=PATH, metavar="DIR", help="The folder of gameinfo.txt."),
    click.option("--tools", type=PATH, metavar="DIR", help="The folder of vbsp, vvis and vrad."),
    click.option(
        "--scripts", type=PATH, metavar="DIR", help="Take the map's scripts from this folder."
    ),
    click.option("--fast", is_flag=True, help="Rough visibility and light."),
    click.option("--again", is_flag=True, help="Compile even if the map has not changed."),
    click.option("--waive", multiple=True, metavar="CODE", help="Go on in spite of this finding."),
    click.option("--check/--no-check", default=True, help="Play the .bsp in the simulator."),
    click.option(
        "--force", is_flag=True, help="Replace another .bsp of this name, and keep a backup."
    ),
)


def _compile_options(command: Command) -> Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


@click.command()
@click.argument("source", default="build", type=PATH)
@_compile_options
@click.option("-o", "--out", type=PATH, metavar="OUT.bsp", help="[default: the game's maps folder]")
def compile(source: Path, **options: Any) -> None:
    """Compile a map, pack its files, and put it in the game.

    SOURCE is a build folder (the default is build) or a .vmf.
    """
    with _progress(is_hidden=False) as on_stage:
        done = nutmaze.compile_map(source, on_stage=on_stage, **options)
    _report(done)
    if done.action != "failed" and options["out"] is None:
        click.echo(f"In the game's console, run: map {done.bsp.stem}")
    sys.exit(0 if done.ok else 1)


@click.command()
@map_options
@click.option("-o", "--out", type=PATH, metavar="DIR", help="[default: build]")
@_compile_options
@click.option("--dry-run", is_flag=True, help="Print the commands; write and start nothing.")
def play(config: Path | None, dry_run: bool, **options: Any) -> None:
    """Build and compile what is out of date, and start the game on it.

    CONFIG is as for build. Give a .vmf or a build folder instead to play that as it stands.
    Without the game or its compilers, it checks the map and opens it as walk does.
    """
    config = config_to_build(config, options["out"] or Path("build"), options)
    try:
        with _progress(is_hidden=dry_run) as on_stage:
            done = nutmaze.play_map(config, dry_run=dry_run, on_stage=on_stage, **options)
    except NotInstalledError as missing:
        if dry_run or missing.map is None:
            raise
        warn(tuple(missing.notes))
        is_ok = _play_without_game(missing.map, options)
        click.echo(f"\nThe map is {missing.map}. It was not compiled or started:\n{missing}.")
        _offer_other_games(config, missing.map, options)
        if is_unedited(read_file(missing.map)):
            walk_instead(config, options)
        else:  # a build from the config would lack the mapper's work
            walk_instead(missing.map, {"scripts": options["scripts"]})
        sys.exit(0 if is_ok else 1)
    if dry_run and done.action != "failed":
        warn(tuple(map(_printable, done.notes)))
        click.echo(f"A real run would bring {done.bsp} up to date, with:", err=True)
        for command in done.commands:
            click.echo(" ".join(map(quoted, command)))
        return
    _report(done)
    if done.action != "failed":
        click.echo(
            f"Starting {done.game.title}. "
            f"If it is open already, run in its console: map {done.bsp.stem}"
        )
    sys.exit(0 if done.ok else 1)


def _play_without_game(map: Path, options: dict[str, Any]) -> bool:
    """Checks the map and shows one of its mazes. Returns whether the check found nothing."""
    from nutmaze.check import CODES, FORMATS
    from nutmaze.maze import maze_of
    from nutmaze.ship import can_simulate, read_waivers
    from nutmaze.vmf import read_map

    is_ok = True
    if options["check"] and can_simulate():
        waive = read_waivers(options["waive"]).intersection(CODES)
        report = nutmaze.check_maps(
            map, game=options.get("game"), scripts=options["scripts"], waive=waive
        )
        click.echo(FORMATS["text"](report) + "\n")
        is_ok = report.ok
    elif options["check"]:
        warn(("the map was not checked; for that, run python -m pip install squirrel-lang",))
    if name := next(filter(None, (maze_of(entity) for entity in read_map(map).entities)), None):
        try:
            click.get_current_context().invoke(preview, config=map, name=name)
        except NutmazeError as error:
            warn((f"no maze is shown: {error}",))
    return is_ok


def _offer_other_games(config: Path | None, map: Path, options: dict[str, Any]) -> None:
    from nutmaze.ship import installed_games
    from nutmaze.vmf import read_map

    is_config = config is not None and config.is_file() and config != map
    command = f"nutmaze play {quoted(config)}" if config and is_config else "nutmaze play"
    own = read_map(map).game
    for game in installed_games() if options.get("game") is None else ():
        if game is not own:
            click.echo(f"Steam has {game.title}. For a maze in it: {command} --game {game.key}")


@contextmanager
def _progress(is_hidden: bool) -> Iterator[Callable[[str], None]]:
    with click.progressbar(
        _STAGES,
        label="Compiling",
        file=sys.stderr,
        hidden=is_hidden or not sys.stderr.isatty(),
        show_eta=False,
        show_percent=False,
        item_show_func=lambda stage: _STAGES.get(stage or ""),
        update_min_steps=0,
    ) as bar:
        yield lambda stage: bar.update(list(_STAGES).index(stage) - bar.pos, stage)


def _report(done: Compiled) -> None:
    warn(tuple(map(_printable, map(_for_this_command, done.notes))))
    for finding in done.waived:
        click.echo(_printable(f"Waived: {finding.code}: {finding.message}"))
    for finding in done.findings:
        lines = _finding_lines(finding, has_stopped=done.action == "failed")
        click.echo("\n".join(map(_printable, lines)) + "\n")
    packed = f"{len(done.packed)} file{'s' * (len(done.packed) != 1)}"
    outcomes = {
        "compiled": f"Wrote {done.bsp}, with {packed} packed",
        "repacked": f"Only packed files changed. Repacked {packed} into {done.bsp}",
        "unchanged": f"Nothing changed: {done.bsp} is up to date",
        "failed": f"The compile failed. {done.bsp} "
        + ("is as it was" if done.bsp.exists() else "was not written"),
    }
    click.echo(outcomes[done.action])
    if done.action != "unchanged":
        more = len(done.packed) - _MOST_LISTED
        for name in done.packed[:_MOST_LISTED]:
            click.echo(f"  {_printable(name)}")
        if more > 0:
            click.echo(f"  and {more} more")
    if done.backup:
        click.echo(f"The map that was there is now {done.backup}")
    for path in done.refreshed:
        click.echo(f"Wrote {path}, which was older than the packed script")
    if done.log:
        click.echo(f"The compilers took {done.compiler_seconds:.1f} s. Their log is {done.log}")
    if done.is_checked:
        count = len(done.findings)
        click.echo(f"{count or 'No'} finding{'s' * (count != 1)} in the simulator")


def _finding_lines(finding: Finding, has_stopped: bool) -> list[str]:
    from nutmaze.ship import FATAL_CODES

    cure = _for_this_command(finding.rule.cure)
    if has_stopped and finding.code not in FATAL_CODES:
        cure = f"{cure.removesuffix('.')}. To go on without: --waive {finding.code}"
    return replace(finding, rule=replace(finding.rule, cure=cure)).lines


def _for_this_command(advice: str) -> str:
    """Advice from the last check may name an option that only `check` has."""
    own = {name for each in click.get_current_context().command.params for name in each.opts}
    theirs = {name for each in check.params for name in each.opts} - own
    pattern = rf"(?<![\w-])({'|'.join(theirs)})(?![\w-])"
    return advice if "check --" in advice else re.sub(pattern, r"nutmaze check \1", advice, count=1)


def _printable(text: str) -> str:
    """Text from a map or a compiler must not steer the terminal."""
    return "".join(char if char.isprintable() else "?" for char in text)
