"""A report as text, JSON, JUnit XML or GitHub annotations."""

import json
import os
import re
from dataclasses import asdict
from pathlib import Path
from xml.etree import ElementTree

from nutmaze.check.report.model import Figures, FileReport, Report
from nutmaze.findings import Finding

# Text from a stranger's map must not steer a terminal, and XML cannot hold these at all.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("?", text)


def _finding_text(finding: Finding) -> str:
    return printable("\n".join(line.replace("\n", " ") for line in finding.lines))


def _spread(values: list[int]) -> str:
    return f"{min(values)} to {max(values)}, mean {sum(values) / len(values):.1f}"


def _strings_text(figures: Figures) -> str:
    counts = {"a round": figures.strings_per_round, "a re-roll": figures.strings_per_press}
    return ", ".join(f"{count} {each}" for each, count in counts.items() if count is not None)


def _figures_text(figures: Figures) -> list[str]:
    counted = figures.largest_call_lines
    lines = f"{counted} lines; " if counted is not None else ""
    rows = {
        "solvable": figures.solvable is not None and f"{figures.solvable} of {figures.presses}",
        f"route, in {figures.route_unit}": figures.routes and _spread(figures.routes),
        "entities": _spread(figures.entities),
        "press to maze": f"at most {max(figures.build_seconds):.2f} s "
        f"at {int(figures.tick_rate)} tick",
        "largest call": f"{lines}{figures.largest_call_cost} with spawns charged, "
        f"of the guard's assumed {figures.guard_lines}",
        "spawns per tick": f"at most {figures.spawns_per_tick}",
        "peak edicts": figures.peak_edicts,
        "pooled strings": _strings_text(figures),
        "full server": figures.full_server,
        "also played": ", ".join(figures.scenarios),
    }
    presses = f"{figures.presses} press{'es' * (figures.presses != 1)}"
    head = f"  {figures.script}: {presses} for {figures.game}, on {figures.squirrel}"
    return [head, *(f"    {label:<17}{value}" for label, value in rows.items() if value)]


def as_text(report: Report) -> str:
    lines = []
    for file in report.files:
        lines.append(file.file)
        lines += (line for figures in file.figures for line in _figures_text(figures))
        lines += (f"  not judged: {what}" for what in file.not_judged)
        lines += (f"  waived: {finding.code}: {finding.message}" for finding in file.waived)
        lines += (f"\n{_finding_text(finding)}" for finding in file.findings)
        lines.append("")
    lines += (f"Wrote {picture}" for picture in report.pictures)
    return printable("\n".join([*lines, _verdict(report)]))


def _verdict(report: Report) -> str:
    count = len(report.findings)
    return f"{count or 'No'} finding{'s' * (count != 1)}. None of this ran in the game itself."


def _finding_data(finding: Finding) -> dict[str, object]:
    data = asdict(finding)
    return {**data.pop("rule"), **data}


def as_json(report: Report) -> str:
    files = [
        {
            "file": file.file,
            "waived": [_finding_data(finding) for finding in file.waived],
            "not_judged": file.not_judged,
            "figures": [asdict(figures) for figures in file.figures],
        }
        for file in report.files
    ]
    findings = [_finding_data(finding) for finding in report.findings]
    return json.dumps({"ok": report.ok, "findings": findings, "files": files}, indent=2)


def _suite(file: FileReport) -> ElementTree.Element:
    suite = ElementTree.Element("testsuite", name=printable(file.file))

    def case(name: str, outcome: str = "", message: str = "", text: str = "") -> None:
        element = ElementTree.SubElement(
            suite, "testcase", classname=printable(file.file), name=printable(name)
        )
        if outcome:
            ElementTree.SubElement(element, outcome, message=printable(message)).text = text

    for finding in file.findings:
        case(finding.code, "failure", finding.message, _finding_text(finding))
    for finding in file.waived:
        case(finding.code, "skipped", f"waived: {finding.message}")
    for what in file.not_judged:
        case(f"not judged: {what}", "skipped", what)
    if not file.findings:
        case("no findings in what was judged")
    skipped = len(file.waived) + len(file.not_judged)
    suite.attrib |= {
        "tests": str(len(suite)),
        "failures": str(len(file.findings)),
        "skipped": str(skipped),
    }
    return suite


def as_junit(report: Report) -> str:
    root = ElementTree.Element("testsuites", name="nutmaze")
    root.extend(map(_suite, report.files))
    ElementTree.indent(root)
    # ASCII, so that it reads the same whatever a console does to it.
    return str(ElementTree.tostring(root, encoding="us-ascii"), "ascii")


def _annotation(level: str, file: str, line: int | None, title: str, text: str) -> str:
    """A workflow command. GitHub wants the file's path from the top of the repository."""
    path, top = Path(os.path.abspath(file)), Path(os.environ.get("GITHUB_WORKSPACE") or Path.cwd())
    path = path.relative_to(top) if path.is_relative_to(top) else path
    values = {"file": path.as_posix(), "line": str(line or ""), "title": title}
    properties = (
        f"{key}={_escaped(value).replace(':', '%3A').replace(',', '%2C')}"
        for key, value in values.items()
        if value
    )
    return f"::{level} {','.join(properties)}::{_escaped(text)}"


def _escaped(text: str) -> str:
    return printable(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


def as_github(report: Report) -> str:
    lines = []
    for file in report.files:
        for level, findings in (("error", file.findings), ("notice", file.waived)):
            for finding in findings:
                title = f"waived: {finding.code}" if level == "notice" else finding.code
                text = "\n".join([finding.message, *finding.details])
                lines.append(_annotation(level, finding.file, finding.line, title, text))
        # That a lone script was not played goes without saying, and GitHub shows few notices.
        if file.not_judged and not file.file.lower().endswith(".nut"):
            text = "\n".join(file.not_judged)
            lines.append(_annotation("notice", file.file, None, "not judged", text))
    return "\n".join([*lines, _verdict(report)])


FORMATS = {"text": as_text, "json": as_json, "junit": as_junit, "github": as_github}
