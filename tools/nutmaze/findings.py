"""What `check` and `compile` report."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Rule:
    """One kind of fault. Its code is stable: mappers waive it by name."""

    code: str
    effect: str  # what would happen in the game
    cure: str


# Both commands find these two.
LEAK = Rule(
    "leak",
    "The compiler reports a leak: no visibility data, and broken light.",
    "Close the gap with a world brush, or move the entity inside. "
    "Entities, func_detail, displacements, glass and water do not seal.",
)
MISSING_SCRIPT = Rule(
    "missing-script",
    "The script does not load, so nothing that calls it works.",
    "Put the file under scripts/vscripts, or mend the name. nutmaze compile packs it into a .bsp.",
)


@dataclass(frozen=True, kw_only=True)
class Finding:
    """One fault, at a line of a file or at an entity."""

    rule: Rule
    message: str  # what was seen, with the names and values
    file: str
    line: int | None = None
    entity: str | None = None
    repeat: str | None = None  # the command that shows it again

    @property
    def code(self) -> str:
        return self.rule.code

    @property
    def place(self) -> str:
        return self.file + (f":{self.line}" if self.line else "")

    @property
    def details(self) -> list[str]:
        details = {
            "Entity": self.entity,
            "In the game": self.rule.effect,
            "Cure": self.rule.cure,
            "Repeat": self.repeat,
        }
        return [f"{label}: {text}" for label, text in details.items() if text]

    @property
    def lines(self) -> list[str]:
        """As a command prints it: the place and the message, and under them the details."""
        head = f"{self.place}: {self.code}: {self.message}"
        return [head, *(f"    {each}" for each in self.details)]
