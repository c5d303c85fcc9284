"""Rules for the entities that a maze's script needs."""

from nutmaze.check import rules
from nutmaze.check.discover import FoundMaze
from nutmaze.check.ours import OurMaze
from nutmaze.check.report.model import FileReport
from nutmaze.files import is_unedited
from nutmaze.maze import (
    EXTENT_KEY,
    LIST_END,
    LIST_END_RELAY,
    MAKER,
    Manifest,
    extent_of,
    why_no_template,
)
from nutmaze.vmf import encode


def check_templates(found: FoundMaze, report: FileReport) -> None:
    for template in found.host.entities:
        if template in found.core and template.classname == "point_template":
            for member in found.host.members(template):
                if member.classname in found.host.game.preserved:
                    message = (
                        f"the template {template.name} holds an entity of class {member.classname}"
                    )
                    report.at(member, rules.PRESERVED_CLASS, message)


def check_parts(found: FoundMaze, manifest: Manifest, report: FileReport) -> bool:
    """Whether the map has the marker and the templates that one of our scripts names."""
    settings, problems = manifest.values, []
    if not found.find(settings["marker"]):
        problems.append((rules.MISSING_MARKER, f"no entity is named {settings['marker']}"))
    if "forum" not in manifest.features:
        for role in (MAKER, LIST_END, LIST_END_RELAY):
            if not found.find(name := f"{settings['name']}_{role}"):
                problems.append((rules.MISSING_TEMPLATE, f"no entity is named {name}"))
    marks = [settings["routeMark"]] if settings.get("routeMark") else []
    kinds = ("walls", "blocks", "floors", "items")
    for piece in (*(piece for kind in kinds for piece in settings.get(kind, [])), *marks):
        name = piece["template"]
        named = found.find(name)
        if not named or named[0].classname != "point_template":
            problems.append((rules.MISSING_TEMPLATE, why_no_template(name, named)))
        elif not found.host.members(named[0]) and piece not in settings.get("floors", []):
            problems.append((rules.MISSING_TEMPLATE, f"the template {name} holds no entity"))
    for rule, message in problems:
        report.at(found.script, rule, message)
    return not problems


def check_script_suits_map(ours: OurMaze, report: FileReport) -> None:
    """Finds a script that was built for another map of the same name. An edited one is trusted."""
    found, marker = ours.found, ours.marker
    if EXTENT_KEY in marker.keys and is_unedited(encode(found.text)):
        made_for = extent_of(marker)
        if made_for.rect != ours.extent.rect:
            message = f"the map has room for a maze {made_for}, and its script builds {ours.extent}"
            report.at(found.script, rules.WRONG_MAZE, message)
