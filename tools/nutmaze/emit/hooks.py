"""Reads the mapper's own Squirrel, and holds it to the dialect rules."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from nutmaze.config import Config
from nutmaze.errors import HooksError
from nutmaze.files import read_file
from nutmaze.maze import (
    EVENT_RELAYS,
    FINISH_EVENT_RELAYS,
    HOOKS_BEGIN,
    RACE_EVENT_RELAYS,
    SHIFT_EVENT_RELAYS,
)
from nutmaze.vmf import MAX_SCRIPT_BYTES

_CONSTANT = re.compile(r"^[ \t]*(?:const|enum)\s+(\w+)", re.MULTILINE)
_FUNCTION = re.compile(r"^function\s+(\w+)\s*\(([\w\s,]*)\)", re.MULTILINE)
_SPAWNED = re.compile(r'\bspawn_on_tile\s*\(\s*"([\w.-]{1,100})"\s*,', re.ASCII)
_LIKE_AN_EVENT = re.compile(r"on_\w+|[oO]n[A-Z]\w*|Precache")
_WITH_PLAYER = (*FINISH_EVENT_RELAYS, "may_finish")
_NEEDS = {
    **dict.fromkeys(RACE_EVENT_RELAYS, "race"),
    **dict.fromkeys(_WITH_PLAYER, "finishers"),
}
_EVENTS = (*EVENT_RELAYS, *SHIFT_EVENT_RELAYS, *_NEEDS)


def read_hooks(config: Config) -> str:
    """Empty if there are none."""
    if config.hooks is None:
        return ""
    try:
        text = read_file(Path(config.hooks), MAX_SCRIPT_BYTES // 2).decode("utf-8-sig")
    except UnicodeDecodeError:
        cure = "that file is not UTF-8; in Notepad use Save As and set Encoding to UTF-8"
        raise config.error("hooks", config.hooks, cure) from None
    return text.replace("\r\n", "\n")


def spawned_templates(config: Config) -> list[str]:
    """The mapper's templates that the hooks pass to spawn_on_tile by name, in order."""
    names = _SPAWNED.findall(re.sub("//.*", "", read_hooks(config)))
    return [name for name in dict.fromkeys(names) if not name.startswith(f"{config.name}_")]


def _functions(text: str) -> Iterator[tuple[str, int, int]]:
    """The name, number of parameters and line of each function that is not indented."""
    line = start = 0
    for match in _FUNCTION.finditer(text):
        line, start = line + text.count("\n", start, match.start()), match.start()
        yield match[1], len(match[2].replace(",", " ").split()), line + 1


def hook_warnings(config: Config, is_complete: bool) -> Iterator[str]:
    """For each function that looks like a hook, and that nothing calls."""
    text = read_hooks(config)
    uses = Counter(re.findall(r"\w+", re.sub("//.*", "", text)))
    is_on = {"race": config.race, "finishers": config.has_finish or is_complete}
    for name, _, line in _functions(text):
        never = f"{config.hooks}:{line}: {name} is never called"
        if name in _NEEDS and not is_on[_NEEDS[name]]:
            yield f"{never}, since {_NEEDS[name]} is not set"
        elif name not in _EVENTS and _LIKE_AN_EVENT.fullmatch(name) and uses[name] == 1:
            yield f"{never}; the events are {', '.join(_EVENTS)}"


def checked_hooks(config: Config, our_code: str) -> str:
    """The hooks as they go into the script, after a line that names their file."""
    from nutmaze.dialect import check_script

    text, file = read_hooks(config), str(config.hooks)
    faults = [
        f"{file}:{finding.line}: {finding.code}: {finding.message}. {finding.rule.cure}"
        for finding in check_script(text.encode(), file, config.profile).findings
    ]
    # A constant holds for every script that is compiled after it, in later rounds too.
    for match in _CONSTANT.finditer(text):
        if re.search(rf"\b{match[1]}\b", re.sub("//.*", "", our_code)):
            line = text.count("\n", 0, match.start()) + 1
            faults.append(
                f"{file}:{line}: the constant {match[1]} would replace a name in the maze's "
                "script. Rename it"
            )
    for name, count, line in _functions(text):
        if name in _EVENTS and count != (name in _WITH_PLAYER):
            faults.append(
                f"{file}:{line}: write {name}({'player' if name in _WITH_PLAYER else ''})"
            )
    if faults:
        raise HooksError(
            f"nothing was written, since the hooks would fail in {config.profile.title}:\n"
            + "\n".join(faults[:20])
        )
    return f"{HOOKS_BEGIN}{json.dumps(Path(file).name)}\n{text.rstrip()}"
