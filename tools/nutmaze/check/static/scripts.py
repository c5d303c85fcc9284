"""Applies the dialect rules to a map's scripts, and to those that they include."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from nutmaze.check import rules
from nutmaze.check.report.model import FileReport
from nutmaze.dialect import DialectResult, ScriptChecker
from nutmaze.vmf import Entity, Map, Script, Scripts, encode, script_names, scripts_run_by


@dataclass(frozen=True)
class Loaded:
    """The dialect rules' verdict on the scripts of some entities, with all that they include."""

    can_run: bool
    needs_2_2: bool
    defines: frozenset[str]


class MapScripts:
    def __init__(
        self, host: Map, scripts: Scripts, checker: ScriptChecker, report: FileReport
    ) -> None:
        self.host, self.scripts, self.report = host, scripts, report
        self.reported: set[str] = set()  # the files whose findings are in the report
        self._checker = checker
        self._unseen: list[str] = []  # scripts that the game may have, and that may define anything
        self._results: dict[str, DialectResult] = {}

    def _source(self, name: str) -> bytes | None:
        script = self.scripts.read(name)
        return script.source if script else None

    @cached_property
    def _scopes(self) -> list[list[str]]:
        """The names of the scripts that run together in one entity's scope."""
        scopes = {entity: script_names(entity) for entity in self.host.entities}
        loose = []
        for entity in self.host.entities:
            for output in entity.outputs:
                if output.input.lower() == "runscriptfile" and output.parameter:
                    is_own = output.target.lower() == "!self"
                    targets = [entity] if is_own else self.host.named(output.target)
                    for target in targets:
                        scopes[target].append(output.parameter)
                    loose += [] if targets else [[output.parameter]]
        return [names for names in (*scopes.values(), *loose) if names]

    @cached_property
    def _entity_scripts(self) -> list[str]:
        return list({name: None for names in self._scopes for name in names})

    def _neighbours(self) -> Iterator[bytes]:
        """For each entity, a made-up script that includes all that run in that entity's scope."""
        for names in dict.fromkeys((*names, *self._unseen) for names in self._scopes):
            paths = (name.replace("\\", "/") for name in names)
            yield encode("".join(f'IncludeScript("{path}")\n' for path in paths))

    def _result(self, script: Script) -> DialectResult:
        if script.file not in self._results:
            self._results[script.file] = self._checker.check(
                script.source, script.file, self._source, self._neighbours()
            )
        return self._results[script.file]

    def _with_includes(self, names: Iterable[str]) -> dict[str, DialectResult]:
        """The results by file. A missing include is left to play, since it may be optional."""
        names, results = list(names), {}
        for name in names:
            if (script := self.scripts.read(name)) and script.file not in results:
                results[script.file] = self._result(script)
                names += results[script.file].includes
        return results

    def _report(self, names: Iterable[str]) -> list[DialectResult]:
        results = self._with_includes(names)
        self.reported.update(results)
        for result in results.values():
            for finding in result.findings:
                self.report.add(finding)
        return list(results.values())

    @cached_property
    def defined_in_map(self) -> frozenset[str]:
        """The names that the scripts of the map create."""
        results = self._with_includes(self._entity_scripts).values()
        return frozenset().union(*(result.defines for result in results))

    def check_packed(self) -> None:
        """A server has only the .bsp, so every script of every entity must be in it."""
        for entity in self.host.entities:
            for name in scripts_run_by(entity):
                if self.scripts.read(
                    name
                ) is None and not self.host.game.scripts.may_ship_with_game(name):
                    self._report_missing(entity, name)

    def _report_missing(self, entity: Entity, name: str) -> None:
        self.report.at(entity, rules.MISSING_SCRIPT, f"there is no {name} in {self.scripts}")

    def check_all(self) -> None:
        """For a map with no maze. A script that is not at hand may ship with the game."""
        self._unseen = [name for name in self._entity_scripts if self.scripts.read(name) is None]
        for name in filter(
            self.host.game.scripts.may_ship_with_game if self.host.is_compiled else None,
            self._unseen,
        ):
            self.report.skip(f"{name}: it is not in {self.scripts}, and may ship with the game")
        self._report(self._entity_scripts)

    def check(self, entities: Iterable[Entity]) -> Loaded:
        wanted = {name: entity for entity in entities for name in script_names(entity)}
        missing = [name for name in wanted if self.scripts.read(name) is None]
        for name in missing:
            self._report_missing(wanted[name], name)
        results = self._report(wanted)
        return Loaded(
            can_run=not missing and all(result.loads for result in results),
            needs_2_2=any(result.needs_2_2 for result in results),
            defines=frozenset().union(*(result.defines for result in results)),
        )
