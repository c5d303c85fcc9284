"""Finds faults in what a compiler printed. Its exit status says little: a leak gives 0."""

import math
import re
from collections.abc import Iterator
from pathlib import Path

from nutmaze.files import readings
from nutmaze.findings import Finding, Rule
from nutmaze.ship import rules
from nutmaze.ship.source import Source, finding_at
from nutmaze.vmf import encode, line_at

_PROGRESS = re.compile(r"^.*?(?<!\d)0\.\.\.(?:\d+\.{0,3})*")  # an error cuts into "0...1...2"
_NUMBER = r"(-?\d+(?:\.\d+)?)"
_LEAKED_ENTITY = re.compile(rf"Entity (\S+) \({_NUMBER} {_NUMBER} {_NUMBER}\) leaked!")
_AREAPORTAL = re.compile(r"Brush (\d+): areaportal brush doesn't touch two areas")
_BRUSH = re.compile(r"Brush (\d+): ")
_MISSING = (
    (rules.MISSING_MATERIAL, "material", re.compile(r"Material not found!: (.+)")),
    (rules.MISSING_MODEL, "model", re.compile(r'Error loading studio model "(.+)"')),
    (rules.MISSING_INSTANCE, "instance", re.compile(r"Could not open instance file (.+)")),
)
_LIMIT = re.compile(
    r"\btoo (many|much) |(?-i:\bMAX_(MAP|POINTS)_[A-Z])|exceeded max |expansion overflow"
    r"|map overflows|overflowed unique|stack overflow in|points exceeded",
    re.I,
)
# Lines that may match _LIMIT but stop nothing: warnings, and lines that print a path.
_NO_LIMIT = re.compile(r"^warning|were not emitted|^(materialPath:|loading|reading|writing) ", re.I)
_FATAL = re.compile(r"LoadPortals: |^Error opening |^No vis information")


def read_transcript(stage: str, text: str, source: Source, pointfile: Path | None) -> list[Finding]:
    return list(dict.fromkeys(_findings(stage, text, source, pointfile)))


def failure(stage: str, what: str, text: str, log: Path) -> Finding:
    """For a stage that failed in a way that its transcript does not explain."""
    rule = rules.FAILED if text.strip() else rules.FAILED_TO_START
    return Finding(rule=rule, message=f"{stage} {what}; {last_words(text)}", file=str(log))


def last_words(text: str) -> str:
    last = " / ".join(_lines(text)[-3:])[-300:]
    return f"its last words were: {last}" if last else "it printed nothing"


def _lines(text: str) -> list[str]:
    return list(filter(None, (_PROGRESS.sub("", line).strip() for line in text.splitlines())))


def _findings(stage: str, text: str, source: Source, pointfile: Path | None) -> Iterator[Finding]:
    way = f"; in Hammer, Map > Load Pointfile shows the way out: {pointfile}" if pointfile else ""
    if "**** leaked ****" in text:
        yield _leak(text, source, way)
    for line in _lines(text):
        if missing := _missing(stage, line, source):
            yield missing
        elif match := _AREAPORTAL.search(line):
            message = f"areaportal brush {match[1]} does not touch two areas{way}"
            yield _at(source, _solid(match[1]), rules.AREAPORTAL_LEAK, message)
        elif _LIMIT.search(line) and not _NO_LIMIT.search(line):
            brush = _BRUSH.match(line)
            pattern = _solid(brush[1]) if brush else None
            yield _at(source, pattern, rules.LIMIT, f"{stage} stopped at a limit: {line}")
        elif _FATAL.search(line):
            yield _at(source, None, rules.FAILED, f"{stage} said: {line}")


def _missing(stage: str, line: str, source: Source) -> Finding | None:
    for rule, kind, pattern in _MISSING:
        if match := pattern.search(line):
            name = str(source.originals.get(match[1], readings(match[1])[-1]))
            parts = map(re.escape, re.split(rb"[/\\]", encode(match[1])))
            value = b'"%s"' % rb"[/\\]".join(parts)
            return _at(source, value, rule, f"{stage} cannot load the {kind} {name}")
    return None


def _leak(text: str, source: Source, way: str) -> Finding:
    match = _LEAKED_ENTITY.search(text)
    if match is None:
        return _at(source, None, rules.LEAK, f"the map leaks, or has no entity inside it{way}")
    origin = [float(number) for number in match.groups()[1:]]
    place = " ".join(f"{number:g}" for number in origin)
    message = f"the void can be reached from the {match[1]} at {place}{way}"
    for entity in source.map.entities:
        if entity.classname == match[1].lower() and math.dist(entity.origin, origin) < 1:
            return finding_at(entity, rules.LEAK, message)
    return _at(source, None, rules.LEAK, message)


def _solid(number: str) -> bytes:
    return rb'solid\s*\{\s*"id"\s*"%s"' % number.encode()


def _at(source: Source, pattern: bytes | None, rule: Rule, message: str) -> Finding:
    """A finding where the pattern first matches in the map or an instance, or else at the map."""
    for path, data in source.texts.items():
        if pattern and (match := re.search(pattern, data, re.I)):
            line = line_at(data, match.start())
            return Finding(rule=rule, message=message, file=str(path), line=line)
    return Finding(rule=rule, message=message, file=str(source.map.path))
