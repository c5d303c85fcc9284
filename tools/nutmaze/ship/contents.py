"""Decides what to pack: each script that a map runs or includes, and its pack list."""

import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from nutmaze.bsp import pack_name
from nutmaze.dialect import ScriptChecker
from nutmaze.emit import read_pack_list
from nutmaze.errors import FileError
from nutmaze.files import Finder, read_file, readings
from nutmaze.findings import Finding, Rule
from nutmaze.ship import rules
from nutmaze.ship.source import finding_at
from nutmaze.vmf import SCRIPTS, Map, Script, ScriptFolder, decode, encode, line_at, scripts_run_by

_FIRED_BY_SCRIPT = re.compile(rb'"RunScriptFile"\s*,\s*"([^"\n]+)"', re.I)

Blame = Callable[[Rule, str], Finding]  # makes a finding at the place that names a script


class Contents:
    """`files` has what to pack, by the path inside the map."""

    def __init__(self, map: Map, scripts: Path, game: Path) -> None:
        self._finder, self._game = Finder(), map.game
        self.files: dict[str, bytes] = {}
        self.findings: list[Finding] = []
        self.notes: list[str] = []
        self._folders = [ScriptFolder(scripts), ScriptFolder(game / SCRIPTS)]
        self._missed: set[str] = set()
        self._wanted: list[tuple[str, Blame | None]] = [
            (name, partial(finding_at, entity))
            for entity in map.entities
            for name in scripts_run_by(entity)
        ]
        lost = self._add_list(map.path)
        for name, blame in self._wanted:  # the list grows as includes are found
            self._add_script(name, blame)
        self.findings += (finding for name, finding in lost.items() if name not in self.files)

    def _add_list(self, map: Path) -> dict[str, Finding]:
        """Returns a finding for each listed file that is not where the list says."""
        folder, lost = Path(os.path.abspath(map)).parent, {}
        lists = (
            self._finder.file(each, f"{map.stem}_bspzip.txt") for each in (folder, folder.parent)
        )
        path = next(filter(None, lists), None)
        if path is None:
            return {}
        for listed, file in read_pack_list(path).items():
            name = pack_name(listed)
            if not name or ":" in name or ".." in name.split("/"):
                raise FileError(
                    f"{path}: {listed} is no path inside a map; write each file as two lines, "
                    "such as sound/bell.wav and then its path on disk"
                )
            if found := self._finder.file(Path(file.anchor), "/".join(file.parts[1:])):
                self.files[name] = read_file(found)
                if name.startswith(SCRIPTS) and name.endswith(".nut"):
                    self._follow(Script(str(found), self.files[name]))
            else:
                message = f"there is no {file} to pack as {name}"
                lost[name] = Finding(rule=rules.MISSING_FILE, message=message, file=str(path))
        return lost

    def _add_script(self, name: str, blame: Blame | None) -> None:
        """Without `blame`, the script is packed if it is found, and not missed otherwise."""
        inner = pack_name(SCRIPTS + (name if "." in name else f"{name}.nut"))
        if inner in self.files or inner in self._missed:
            return
        found = (folder.read(each) for folder in self._folders for each in readings(name))
        if script := next(filter(None, found), None):
            self.files[inner] = script.source
            self._follow(script)
        elif blame:
            self._missed.add(inner)
            if self._game.scripts.may_ship_with_game(name):
                self.notes.append(f"{name} was not found to pack; it may be one of the game's own")
            else:
                folders = " or ".join(map(str, self._folders))
                message = f"there is no {readings(name)[-1]} in {folders}"
                self.findings.append(blame(rules.MISSING_SCRIPT, message))

    def _follow(self, script: Script) -> None:
        if b"IncludeScript" in script.source:  # parsing is the slowest step of a repack
            result = ScriptChecker().check(script.source, script.file, lambda name: None)
            self._wanted += ((name, partial(_at_include, script, name)) for name in result.includes)
        # This pattern also matches in comments, so a script that it names may not exist.
        self._wanted += ((decode(name), None) for name in _FIRED_BY_SCRIPT.findall(script.source))


def _at_include(script: Script, name: str, rule: Rule, message: str) -> Finding:
    offset = script.source.find(encode(f'"{name}"'))
    line = line_at(script.source, offset) if offset >= 0 else None
    return Finding(rule=rule, message=message, file=script.file, line=line)
