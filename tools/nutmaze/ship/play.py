"""`play`: builds and compiles what is out of date, and starts the game on the map."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from nutmaze.config import is_map_source, named_game
from nutmaze.errors import FileError, NotInstalledError
from nutmaze.files import PathLike, is_unedited, read_file
from nutmaze.games import remembered_games
from nutmaze.project import Build, build_maze
from nutmaze.ship.compile import Job, current_map
from nutmaze.ship.compilers import find_compilers
from nutmaze.ship.find_game import ChosenBy, games_for
from nutmaze.ship.launch import find_launcher
from nutmaze.ship.record import claim
from nutmaze.ship.result import Compiled
from nutmaze.ship.rules import read_waivers
from nutmaze.ship.source import find_map


def play_map(
    source: PathLike | None = None,
    *,
    out: PathLike | None = None,
    game_dir: PathLike | None = None,
    tools: PathLike | None = None,
    scripts: PathLike | None = None,
    fast: bool = False,
    again: bool = False,
    force: bool = False,
    waive: Iterable[str] = (),
    check: bool = True,
    dry_run: bool = False,
    on_stage: Callable[[str], None] = lambda stage: None,
    **options: Any,
) -> Compiled:
    """`source` is a config, which is built into `out` with `options`; or a map or build folder.

    If the game or its compilers are missing, the map is still built. Then NotInstalledError says
    what is missing, and its `map` is the map.
    """
    waived, folder = read_waivers(waive), "build" if out is None else out
    chosen_by: ChosenBy = "config" if options.get("game") is None else "option"
    if source is not None and is_map_source(source, {**options, "out": out, "game": None}):
        given, notes = current_map(find_map(Path(source)), scripts, dry_run)
        map, games = given.path, games_for(given, named_game(options.get("game")))
        stale = dry_run and bool(notes)
        if chosen_by == "config" or remembered_games([entity.keys for entity in given.entities]):
            chosen_by = "map"
    else:
        map, built = _survey_build(source, folder, options)
        games = [built.layout.config.profile]
        stale, notes = bool(built.out_of_date), list(built.notes)
    try:
        install, compilers = find_compilers(games, game_dir, tools, chosen_by)
    except NotInstalledError as missing:
        if stale and not dry_run:
            build_maze(source, out=folder, **options)
        missing.map, missing.notes = map, notes
        raise
    launcher = find_launcher(install)
    job = Job(
        install=install,
        compilers=compilers,
        scripts=scripts,
        out=None,
        fast=fast,
        again=again,
        force=force,
        waive=waived,
        check=check,
        on_stage=on_stage,
    )
    claim(job.target(map), map, force)
    if stale and dry_run:  # only the built files could tell whether the compilers are needed
        commands = job.sample_commands(map)
        result = Compiled(
            game=install.game, map=map, bsp=job.target(map), action="compiled", commands=commands
        )
    else:
        if stale:
            build_maze(source, out=folder, **options)
        result = job.run(map, dry_run=dry_run)
    result.notes[:0] = notes
    if result.action != "failed":
        result.commands.append(launcher.command(result.bsp.stem))
        if not dry_run:
            launcher.start(result.bsp.stem)
    return result


def _survey_build(
    config: PathLike | None, out: PathLike, options: dict[str, Any]
) -> tuple[Path, Build]:
    """Writes nothing. Returns the path of the map, and what a build would do."""
    built = build_maze(config, out=out, check=True, **options)
    if built.map is None:
        cure = "that builds no map; give play your own .vmf"
        raise built.layout.config.error("preset", built.layout.config.preset, cure)
    merged = [built.pack_list, built.map] if built.is_update else [built.pack_list]
    for path in built.out_of_date:
        if path not in merged and path.exists() and not is_unedited(read_file(path)):
            raise FileError(
                f"{path}: this file was edited, and play never replaces it. To play it as it "
                f"stands, run: nutmaze play {out}. To start afresh, run nutmaze build --force first"
            )
    return built.map, built
