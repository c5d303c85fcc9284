"""Reads a script's manifest. This is the only place that knows the older formats."""

import json
import re
from contextlib import suppress
from typing import Any

from nutmaze.config import BUILT_IN_TRIGGERS, Config
from nutmaze.games import DEFAULT_GAME
from nutmaze.literals import read_literal
from nutmaze.maze.manifest import HOOKS_BEGIN, Manifest

_MANIFEST = re.compile(r"^manifest <- (?=\{\s*nutmaze = (\d{1,9}),)", re.MULTILINE)
_SETTINGS = re.compile(r"^settings <- ", re.MULTILINE)
# Formats 1 and 2 had only `settings`, whose generated half begins with this row.
_OLD_FORMAT = re.compile(r"^    nutmaze = ([12]),", re.MULTILINE)
# Format 2 kept two facts in comments.
_OLD_OWNER = re.compile(r'^// Made for the map (".*")$', re.MULTILINE)
_OLD_DESCRIPTION = re.compile(r"^// For nutmaze check: (\{.*)$", re.MULTILINE)


def read_manifest(script: str) -> Manifest | None:
    """None if nutmaze did not write the script. What is damaged in it is left out."""
    script = script.replace("\r\n", "\n")
    if found := list(_MANIFEST.finditer(script)):
        table = _table_at(script, found[-1].end()) | {"nutmaze": int(found[-1][1])}
        return _manifest(table, script, end_of_code=found[-1].start())
    table = _old_table(script)
    return _manifest(table, script, end_of_code=len(script)) if table else None


def _manifest(table: dict[str, Any], script: str, end_of_code: int) -> Manifest:
    def row(key: str, kind: type) -> Any:
        return table[key] if isinstance(table.get(key), kind) else kind()

    settings = _SETTINGS.search(script)
    before, _, hooks = script[:end_of_code].partition(f"\n{HOOKS_BEGIN}")
    return Manifest(
        format=table["nutmaze"],
        game=row("game", str) or DEFAULT_GAME.key,
        name=row("name", str) if settings else None,
        features=frozenset(map(str, row("features", list))),
        sources={key: str(path) for key, path in row("sources", dict).items()},
        values=(_table_at(script, settings.end()) if settings else {}) | table,
        hooks=hooks.partition("\n")[2].rpartition("\n}\n")[0],
        hooks_line=before.count("\n") + 2,
    )


def _table_at(text: str, start: int) -> dict[str, Any]:
    """Empty if it is no plain table, as when a mapper has put an expression in it."""
    with suppress(ValueError, RecursionError):
        table = read_literal(text[start:].partition("\n};")[0] + "\n}")
        return table if isinstance(table, dict) else {}
    return {}


def _json(match: re.Match[str] | None) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(match[1]) if match else None
    return None


def _old_table(script: str) -> dict[str, Any]:
    """The manifest that a script of format 1 or 2 would have now. Empty for any other script."""
    hooks = re.search(f"^{HOOKS_BEGIN}(.*)$", script, re.MULTILINE)
    sources = {"map": _json(_OLD_OWNER.search(script, 0, 2000)), "hooks": _json(hooks)}
    sources = {key: path for key, path in sources.items() if path}
    generated = _OLD_FORMAT.search(script)
    if generated is None:
        return {"nutmaze": 2, "sources": sources} if "map" in sources else {}  # the lobby's script
    table = {"playerEdicts": Config.player_edicts, **(_json(_OLD_DESCRIPTION.search(script)) or {})}
    table |= _table_at("{" + script[generated.start() :], 0)
    features = {
        "race": "\nfunction StartRace(" in script,
        "shift_timer": "\nfunction shift_maze(" in script,
        "end_round": "\nfunction EndRound(" in script,
        "hooks": hooks is not None,
        "forum": table.get("forumAxes"),
        "own_trigger": table.get("trigger") not in BUILT_IN_TRIGGERS,
    }
    destination = re.search(r'^    destination = (".*?"),', script, re.MULTILINE)
    return table | {
        "nutmaze": int(generated[1]),
        "features": [feature for feature, is_there in features.items() if is_there],
        "sources": sources,
        "atFinish": _json(destination),
    }
