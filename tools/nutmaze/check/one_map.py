"""Checks one map: first by the static rules, and then by playing each of its mazes."""

import os
from contextlib import suppress

from nutmaze.check import rules
from nutmaze.check.discover import FoundMaze, find_mazes
from nutmaze.check.foreign import ForeignMaze
from nutmaze.check.manifest import checked_recipe, with_edits
from nutmaze.check.model import MazeModel
from nutmaze.check.ours import OurMaze
from nutmaze.check.play.playthrough import NEEDS_2_2, PlayOptions, Playthrough
from nutmaze.check.play.server import Unplayable
from nutmaze.check.report.model import FileReport
from nutmaze.check.static.buttons import check_buttons, check_way_in
from nutmaze.check.static.gates import check_gates
from nutmaze.check.static.lengths import check_lengths
from nutmaze.check.static.outputs import check_calls, check_outputs
from nutmaze.check.static.parts import check_parts, check_script_suits_map, check_templates
from nutmaze.check.static.reach import check_reach
from nutmaze.check.static.scripts import MapScripts
from nutmaze.check.static.sealing import check_sealing
from nutmaze.check.static.spawns import check_spawns
from nutmaze.check.static.surroundings import check_surroundings
from nutmaze.check.trigger import find_trigger
from nutmaze.check.wiring import Wiring
from nutmaze.errors import FileError, MapError
from nutmaze.findings import Finding
from nutmaze.geometry import Point
from nutmaze.maze import MARKER, SCRIPT, Manifest, Place, find_point, maze_of, role_of
from nutmaze.project import find_changes
from nutmaze.vmf import Entity, Map, read_map, script_names


def check_map(
    scripts: MapScripts, is_part: bool, places: tuple[Place, Place] | None, options: PlayOptions
) -> None:
    """`is_part` is for a prefab or an instance. `places` gives the ends of a foreign maze."""
    host, report = scripts.host, scripts.report
    wiring = Wiring(host)
    mazes = find_mazes(host, wiring, scripts.scripts, options.button)
    ends = None
    if places is not None and mazes:
        ends = (
            find_point(host, "--entrance", places[0], 0),
            find_point(host, "--exit", places[1], 0),
        )
    related = {entity for found in mazes for entity in (*found.core, *found.buttons)}
    check_lengths(host, related, report)
    check_outputs(wiring, mazes, related, report)
    in_void: set[Entity] = set()
    if is_part:
        report.skip("leaks, spawns and the way to the maze: this is a prefab or an instance")
    else:
        in_void = check_sealing(host, report)
        check_spawns(host, report)
    if host.is_compiled:
        scripts.check_packed()
    else:
        _check_is_current(scripts)
    if host.lacks:
        message = f"it has no {' and no '.join(host.lacks)}"
        report.at_map(rules.UNFINISHED, message)
    if options.button is None:
        _check_none_is_left_out(host, mazes, report)
    if not mazes:
        scripts.check_all()
        report.skip("play: no maze was found. If the map has one, name its button with --button")
    for found in mazes:
        model = _check_maze(found, scripts, ends, options)
        # A maze in the void is reported as that, and nobody can get to it either.
        if model and not is_part and found.script not in in_void:
            check_reach(model, report)


def _check_is_current(scripts: MapScripts) -> None:
    for change in find_changes(scripts.host, scripts.scripts):
        if change.command is None:
            scripts.report.skip(f"whether the map is up to date: {change.text}")
        else:
            message, file = f"{change.text}; run: {change.command}", str(change.source)
            scripts.report.add(Finding(rule=rules.OUT_OF_DATE, message=message, file=file))


def _check_none_is_left_out(host: Map, mazes: list[FoundMaze], report: FileReport) -> None:
    """Looks for mazes of ours that are hidden in Hammer, or that have lost their script entity."""
    entities = host.entities
    if not host.is_compiled and (host.instance_files or b"hidden" in host.root.data):
        with suppress(FileError, MapError):  # a hidden instance may be damaged
            entities = read_map(host.path, with_hidden=True).entities
    seen = {name for found in mazes for name in (found.name, maze_of(found.script))}
    for role, why in ((SCRIPT, "it is hidden in Hammer"), (MARKER, "its logic_script is gone")):
        for entity in entities:
            if role_of(entity) == role and maze_of(entity) not in seen:
                seen.add(maze_of(entity))
                report.not_played(entity, why, is_ours=True)


def _check_maze(
    found: FoundMaze, scripts: MapScripts, ends: tuple[Point, Point] | None, options: PlayOptions
) -> MazeModel | None:
    """Returns None if the script is too faulty to say what the maze is."""
    report, model = scripts.report, None
    if not script_names(found.script):
        report.at(found.script, rules.MISSING_SCRIPT, "its vscripts key names no script")
    loaded = scripts.check(entity for entity in found.host.entities if entity in found.core)
    check_buttons(found, report)
    check_templates(found, report)
    try:
        if manifest := found.manifest:
            _refuse_unsuitable(found, manifest, report)
        if not loaded.can_run or not script_names(found.script):
            raise Unplayable("its script does not load")
        check_calls(found, scripts.defined_in_map, report)
        if loaded.needs_2_2 and "NUTMAZE_SQ" not in os.environ:
            raise Unplayable(NEEDS_2_2)
        model = model_of(found, ends, report)
        if model is None:
            raise Unplayable("its settings or its entities are damaged")
        trigger = find_trigger(model, options.button)
        check_way_in(model, trigger, loaded.defines, report)
        if trigger is None:
            raise Unplayable("no output was found that builds it")
        Playthrough(model, trigger, scripts, loaded, options).run()
    except Unplayable as why:
        is_ours = found.name is not None or role_of(found.script) == SCRIPT
        report.not_played(found.script, str(why), is_ours=is_ours)
    return model


def _refuse_unsuitable(found: FoundMaze, manifest: Manifest, report: FileReport) -> None:
    if manifest.format == 1:
        message = "nutmaze 0.1.0 wrote this script, which can crash a server after some 45 rounds"
        report.at(found.script, rules.STRING_LEAK, message)
        raise Unplayable("its script is too old")
    if manifest.game != found.host.game.key:
        message = f"the map is for {found.host.game.key}, and its script for {manifest.game}"
        report.at(found.script, rules.WRONG_MAZE, message)
        raise Unplayable("its script is for another game")


def model_of(
    found: FoundMaze, ends: tuple[Point, Point] | None, report: FileReport
) -> MazeModel | None:
    """None if the script's manifest or its parts are at fault."""
    if found.manifest is None:
        return ForeignMaze(found, ends)
    if ends is not None:
        report.skip(f"--entrance and --exit for {found.script.name}, which names its own")
    edited = with_edits(found, found.manifest)
    if edited is None:
        return ForeignMaze(found, ends)  # the script does not load, and playing it shows why
    try:
        recipe = checked_recipe(edited)
    except ValueError as error:
        report.at(found.script, rules.SCRIPT_ERROR, f"the script's settings are damaged: {error}")
        return None
    if not check_parts(found, edited, report):
        return None
    ours = OurMaze(found, edited, recipe)
    check_script_suits_map(ours, report)
    check_surroundings(ours, report)
    check_gates(ours, report)
    return ours
