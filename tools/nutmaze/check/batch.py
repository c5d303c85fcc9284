"""Checks many maps and scripts together, so that none hides or repeats another's findings."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path

from nutmaze.bsp import PackedScripts, read_compiled
from nutmaze.check import rules
from nutmaze.check.one_map import check_map
from nutmaze.check.play.playthrough import PlayOptions
from nutmaze.check.report.model import FileReport
from nutmaze.check.static.scripts import MapScripts
from nutmaze.check.targets import Target, identity
from nutmaze.dialect import DIALECT_RULES, DialectResult, ScriptChecker, ScriptFiles
from nutmaze.errors import ConfigError, FileError, MapError
from nutmaze.files import read_file
from nutmaze.findings import Finding
from nutmaze.games import DEFAULT_GAME, GAMES, Profile, choose_game
from nutmaze.maze import Place, read_manifest
from nutmaze.vmf import (
    MAX_SCRIPT_BYTES,
    Map,
    Script,
    ScriptFolder,
    Scripts,
    decode,
    read_map,
    scripts_folders,
)

_ERROR = re.compile(r"(.+?)(?:, line (\d+))?: (.*)", re.DOTALL)
_OF_A_FILE_ALONE = {*DIALECT_RULES, rules.UNREADABLE}  # the same whichever map leads to the file


class Batch:
    def __init__(
        self,
        targets: list[Target],
        scripts: Path | None,
        places: tuple[Place, Place] | None,
        options: PlayOptions,
        game: Profile | None,
    ) -> None:
        self._targets, self._scripts = targets, scripts
        self._places, self._options = places, options
        self._reports = {target: FileReport(str(target.path)) for target in targets}
        self._game = game  # that the user named
        self._checker = cache(ScriptChecker)  # for each game
        self._checked_scripts: set[str] = set()

    def run(self) -> list[FileReport]:
        """Maps come first, since a map knows which scripts run together."""
        if self._scripts and all(each.is_script or each.is_compiled for each in self._targets):
            raise ConfigError(
                f"--scripts is {self._scripts}, but only a .vmf takes its scripts from there, and "
                "a .bsp runs those packed in it; leave the option out"
            )
        maps = self._read_maps()
        self._check_maps(maps)
        usual_game = _game_of_scripts(maps.values())
        files = cache(lambda game: ScriptFiles(MAX_SCRIPT_BYTES, self._checker(game)))
        for target in self._targets:
            if target.is_script and identity(target.path) in self._checked_scripts:
                del self._reports[target]
            elif target.is_script:
                with self._reading(target) as report:
                    source = read_file(target.path, MAX_SCRIPT_BYTES)
                    game = self._game or _game_in_manifest(source) or usual_game
                    _check_script(files(game).check(target.path, source), game, report)
        reports = list(self._reports.values())
        _drop_repeats(reports)
        return reports

    @contextmanager
    def _reading(self, target: Target) -> Iterator[FileReport]:
        """An unreadable file raises if it is the only target. Otherwise it becomes a finding."""
        try:
            yield self._reports[target]
        except (FileError, MapError) as error:
            if len(self._targets) == 1:
                raise
            self._reports[target].add(_unreadable(error, target.path))

    def _read_maps(self) -> dict[Target, Map]:
        maps = {}
        for target in self._targets:
            if not target.is_script:
                with self._reading(target):
                    if target.error:
                        raise target.error
                    host = (read_compiled if target.is_compiled else read_map)(target.path)
                    entities = [entity.keys for entity in host.entities]
                    host.game = choose_game(entities, self._game, str(target.path))
                    maps[target] = host
        return maps

    def _check_maps(self, maps: dict[Target, Map]) -> None:
        instances = {identity(file) for host in maps.values() for file in host.instance_files}
        button = self._options.button
        if button is not None and maps and not any(host.named(button) for host in maps.values()):
            where = f"{next(iter(maps)).path} has no" if len(maps) == 1 else "no map here has an"
            raise MapError(f"--button is {button}; {where} entity of that name")
        for target, host in maps.items():
            is_part = host.is_prefab or identity(target.path) in instances
            if is_part and not target.is_named:
                del self._reports[target]
                continue
            # Without a world brush it can only be a fragment, but nothing else may check it.
            is_part = is_part or not (host.world or host.unread_instances or host.is_compiled)
            has_button = button is not None and host.named(button)
            options = self._options if has_button else replace(self._options, button=None)
            with self._reading(target) as report:
                scripts = MapScripts(
                    host, self._scripts_of(host, report), self._checker(host.game), report
                )
                check_map(scripts, is_part, self._places, options)
                if not target.is_compiled:
                    self._checked_scripts.update(map(identity, scripts.reported))

    def _scripts_of(self, host: Map, report: FileReport) -> Scripts:
        if host.is_compiled:
            return PackedScripts(host.path)
        return _ReportingFolder(scripts_folders(host, self._scripts), report)


def _game_in_manifest(source: bytes) -> Profile | None:
    manifest = read_manifest(decode(source))
    return GAMES.get(manifest.game) if manifest else None


def _game_of_scripts(maps: Iterable[Map]) -> Profile:
    """A script that no map runs, such as a file of hooks, is for the game of the maps beside it."""
    games = {host.game for host in maps if host.player_spawns}
    return games.pop() if len(games) == 1 else DEFAULT_GAME


class _ReportingFolder(ScriptFolder):
    """A script that cannot be read is a finding, and then counts as missing."""

    def __init__(self, folders: list[Path], report: FileReport) -> None:
        super().__init__(*folders)
        self._report = report

    def read(self, name: str) -> Script | None:
        try:
            return super().read(name)
        except (FileError, OSError) as error:
            self._report.add(_unreadable(error, self.folders[0] / name))
        return None


def _unreadable(error: Exception, path: Path) -> Finding:
    """Takes the file and line from the error's text, since they may be an instance's."""
    text = str(error)
    match = None if isinstance(error, OSError) else _ERROR.fullmatch(text)
    file, line, message = match.groups() if match else (str(path), None, text)
    return Finding(rule=rules.UNREADABLE, message=message, file=file, line=int(line or 0) or None)


def _check_script(result: DialectResult, game: Profile, report: FileReport) -> None:
    for finding in result.findings:
        report.add(finding)
    report.skip(f"what the script does: only its text was checked, for {game.title}")
    if result.needs_2_2:
        report.skip("play: the script uses syntax of Squirrel 2.2, so playing it needs NUTMAZE_SQ")


def _drop_repeats(reports: list[FileReport]) -> None:
    """Reports a fault only once when several maps share the script or instance that has it."""
    seen: set[Finding] = set()
    for report in reports:
        if report.file.lower().endswith(".bsp"):
            continue  # it shares nothing, and the names of its scripts are no paths
        keys = {
            finding: replace(finding, file=identity(finding.file)) for finding in report.findings
        }
        report.findings = [finding for finding, key in keys.items() if key not in seen]
        seen.update(key for key in keys.values() if key.rule in _OF_A_FILE_ALONE)
