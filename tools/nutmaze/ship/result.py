"""What `compile` and `play` did."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from nutmaze.findings import Finding
from nutmaze.games import Profile

type Action = Literal["compiled", "repacked", "unchanged", "failed"]


@dataclass(kw_only=True)
class Compiled:
    """After a dry run, this says what a real run would do."""

    game: Profile
    map: Path
    bsp: Path
    action: Action = "failed"  # a failure leaves `bsp` as it was
    findings: list[Finding] = field(default_factory=list)  # why it failed, or what `check` found
    waived: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    packed: list[str] = field(default_factory=list)
    refreshed: list[Path] = field(default_factory=list)  # loose scripts in the game's folder
    commands: list[list[str]] = field(default_factory=list)  # the compilers', then the game's
    compiler_seconds: float = 0.0
    log: Path | None = None
    backup: Path | None = None
    is_checked: bool = False

    @property
    def ok(self) -> bool:
        return not self.findings
