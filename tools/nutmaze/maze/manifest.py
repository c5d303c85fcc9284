"""What one of our scripts says of itself. `emit` writes this, and every other command reads it."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

FORMAT = 3
HOOKS_BEGIN = "// From the file "  # starts the line before the mapper's hooks


class Manifest(NamedTuple):
    """A mapper may have edited the script, so `values` can hold anything."""

    format: int
    game: str = "csgo"  # which is all that formats 1 and 2 knew
    name: str | None = None  # of the maze; None for the lobby's script, which builds none
    features: frozenset[str] = frozenset()  # the branches of squirrel/ that the script has
    # The paths of its "map" and its "hooks", from the script's folder.
    sources: Mapping[str, str] = MappingProxyType({})
    # The rows of the script's two tables, `manifest` and `settings`, as the script spells them.
    values: Mapping[str, Any] = MappingProxyType({})
    hooks: str = ""  # their text
    hooks_line: int = 0  # the line of the script before their first

    @property
    def entity_names(self) -> Iterator[str]:
        """Of the marker, the mapper's trigger and the templates."""
        pieces = [self.values.get("routeMark")]
        for key in ("walls", "floors", "items", "blocks"):
            pieces += listed if isinstance(listed := self.values.get(key), list) else []
        names = [piece.get("template") for piece in pieces if isinstance(piece, dict)]
        names.append(self.values.get("marker"))
        if "own_trigger" in self.features:
            names.append(self.values.get("trigger"))
        return (name for name in names if isinstance(name, str))

    def line_in_hooks(self, line: int) -> int | None:
        """The line of the hooks' file that a line of the script came from, if it did."""
        line -= self.hooks_line
        return line if self.hooks and 0 < line <= self.hooks.count("\n") + 1 else None
