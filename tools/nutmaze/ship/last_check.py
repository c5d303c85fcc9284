"""Checks a map before it is installed, so that one whose script fails replaces no good .bsp."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from nutmaze.dialect import ScriptChecker
from nutmaze.findings import Finding
from nutmaze.games import Profile
from nutmaze.ship.install import other_games_script, script_game
from nutmaze.ship.result import Compiled
from nutmaze.vmf import Script


def can_simulate() -> bool:
    return bool(os.environ.get("NUTMAZE_SQ") or find_spec("squirrel"))


def compile_errors(scripts: Iterable[Script], game: Profile) -> Iterator[Finding]:
    """The findings of each script that the game would refuse to compile.

    A script of ours that was made for another game is bad input.
    """
    for script in scripts:
        if (key := script_game(script.source)) and key != game.key:
            raise other_games_script(script.file, key, game)
        result = ScriptChecker(game).check(script.source, script.file, lambda name: None)
        yield from () if result.loads else result.findings


def simulate(bsp: Path, places: Mapping[str, str], waive: frozenset[str], result: Compiled) -> bool:
    """Checks `bsp`, which is to become `result.bsp`, and adds the findings to the result.

    Returns False if a script failed before any maze was built. `places` has each packed file's
    source, which is the file to edit.
    """
    from nutmaze.check import CODES, check_maps

    packed = re.compile(re.escape(f"{bsp}/") + r"(.+?\.nut)")

    def placed(text: str) -> str:
        text = packed.sub(lambda match: places.get(match[1], match[0]), text)
        return text.replace(str(bsp), str(result.bsp))

    def moved(finding: Finding) -> Finding:
        file, message, repeat = map(placed, (finding.file, finding.message, finding.repeat or ""))
        return replace(finding, file=file, message=message, repeat=repeat or None)

    (report,) = check_maps(bsp, game=result.game.key, waive=waive.intersection(CODES)).files
    result.is_checked = True
    result.findings += map(moved, report.findings)
    result.waived += map(moved, report.waived)
    result.notes += (f"not judged: {placed(what)}" for what in report.not_judged)
    has_built = any(figures.entities for figures in report.figures)
    return has_built or all(finding.code != "script-error" for finding in report.findings)
