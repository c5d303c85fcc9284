"""What `check` found out, file by file."""

from collections import Counter
from collections.abc import Container
from dataclasses import dataclass, field
from pathlib import Path

from nutmaze.check.rules import NOT_PLAYED
from nutmaze.findings import Finding, Rule
from nutmaze.preview import Scene
from nutmaze.vmf import Entity

MOST_OF_A_KIND = 20  # findings of one code in one file


@dataclass(kw_only=True)
class Figures:
    """What playing one maze measured."""

    script: str
    game: str
    squirrel: str
    tick_rate: float
    presses: int = 0
    solvable: int | None = None
    route_unit: str = "tiles"
    routes: list[int] = field(default_factory=list)
    entities: list[int] = field(default_factory=list)
    build_seconds: list[float] = field(default_factory=list)
    largest_call_lines: int | None = None
    largest_call_cost: int = 0
    guard_lines: int
    spawns_per_tick: int = 0
    peak_edicts: int = 0
    strings_per_round: int | None = None
    strings_per_press: int | None = None
    full_server: str = ""
    scenarios: list[str] = field(default_factory=list)


@dataclass
class FileReport:
    file: str
    findings: list[Finding] = field(default_factory=list)
    waived: list[Finding] = field(default_factory=list)
    not_judged: list[str] = field(default_factory=list)
    figures: list[Figures] = field(default_factory=list)
    scenes: list[Scene] = field(default_factory=list, repr=False)
    # Mazes that were not played. They become findings if the file would otherwise pass.
    unplayed: list[Finding] = field(default_factory=list, repr=False)
    _counts: Counter[str] = field(default_factory=Counter, repr=False)

    def add(self, finding: Finding) -> None:
        if not self.is_full(finding.rule) and finding not in self.findings:
            self._counts[finding.code] += 1
            self.findings.append(finding)

    def is_full(self, rule: Rule) -> bool:
        if self._counts[rule.code] >= MOST_OF_A_KIND:
            self.skip(f"more than {MOST_OF_A_KIND} findings of {rule.code}")
        return self._counts[rule.code] >= MOST_OF_A_KIND

    def at(self, entity: Entity, rule: Rule, message: str) -> None:
        if not self.is_full(rule):
            self.add(_finding_at(entity, rule, message))

    def at_map(self, rule: Rule, message: str) -> None:
        self.add(Finding(rule=rule, message=message, file=self.file))

    def not_played(self, script: Entity, why: str, *, is_ours: bool) -> None:
        """A foreign script may be no maze at all, so only our own mazes must be played."""
        name = script.name or "the maze"
        self.skip(f"play of {name}: {why}")
        if is_ours:
            self.unplayed.append(_finding_at(script, NOT_PLAYED, f"{name} was not played: {why}"))

    def waive(self, codes: Container[str]) -> None:
        if all(finding.code in codes for finding in self.findings):
            self.findings += self.unplayed
        self.waived = [finding for finding in self.findings if finding.code in codes]
        self.findings = [finding for finding in self.findings if finding.code not in codes]

    def skip(self, what: str) -> None:
        """Lists something as "not judged"."""
        if what not in self.not_judged:
            self.not_judged.append(what)


def _finding_at(entity: Entity, rule: Rule, message: str) -> Finding:
    file, line = str(entity.path), entity.line or None
    return Finding(rule=rule, message=message, file=file, line=line, entity=str(entity))


@dataclass(frozen=True)
class Report:
    files: list[FileReport]
    pictures: list[Path] = field(default_factory=list)

    @property
    def findings(self) -> list[Finding]:
        return [finding for file in self.files for finding in file.findings]

    @property
    def ok(self) -> bool:
        return not self.findings
