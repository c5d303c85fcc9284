"""The text that a player would see or a mapper should, taken from the simulator's trace."""

import re
from collections.abc import Iterator
from pathlib import PurePath
from typing import Literal, NamedTuple

from nutmaze.maze import read_manifest
from nutmaze.sim import Game, Line, ScriptError
from nutmaze.vmf import Scripts, decode

type Kind = Literal["chat", "centre", "note", "error"]

# The games' colour codes, the HTML of CS:GO's centre text, and other control characters.
_MARKUP = re.compile(r"\x07[0-9A-Fa-f]{6}|</?(font|span|b|i)\b[^>]*>|[\x00-\x09\x0b-\x1f\x7f-\x9f]")


class Message(NamedTuple):
    kind: Kind
    text: str


def plain(text: str) -> str:
    return _MARKUP.sub("", text[:2000].encode(errors="replace").decode()).strip()


def _error_text(error: ScriptError, scripts: Scripts) -> str:
    """An error in the hooks, or in what they call, is placed in the mapper's own file."""
    if error.file is None or error.line is None:
        return f"{error.entity} {error.what}: {error.message}"
    for file, line in ((error.file, error.line), *error.callers):
        script = scripts.read(file)
        manifest = read_manifest(decode(script.source)) if script else None
        if manifest and (own_line := manifest.line_in_hooks(line)):
            return f"{PurePath(manifest.sources.get('hooks', '')).name}:{own_line}: {error.message}"
    return f"{error.file}:{error.line}: {error.message}"


def take_messages(game: Game, player: int, team: int) -> Iterator[Message]:
    """Empties the trace's lists, which would otherwise grow for as long as the window is open."""
    trace = game.trace

    def reaches(line: Line) -> bool:
        return line.player in (None, player) and line.team in (None, team)

    shown: dict[Kind, list[str]] = {
        "note": [
            *(line.text for line in trace.console),
            *(f"{line.entity}: {line.text}" for line in trace.warnings),
            *(f"Not simulated: {what}" for what in trace.unsimulated),
            *("The round ends here. R starts the next." for _ in trace.round_ends),
        ],
        "chat": [line.text for line in trace.chat if reaches(line)],
        "centre": [line.text for line in trace.centre + trace.hud if reaches(line)],
        "error": [_error_text(error, game.scripts) for error in trace.errors],
    }
    for records in vars(trace).values():
        if isinstance(records, list | dict):
            records.clear()
    for kind, texts in shown.items():
        yield from (Message(kind, text) for text in map(plain, texts) if text)
