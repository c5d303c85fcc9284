"""Rules for the outputs of a maze, and for those that lead to it."""

import re
from collections.abc import Container

from nutmaze.check import rules
from nutmaze.check.discover import FoundMaze
from nutmaze.check.report.model import FileReport
from nutmaze.check.wiring import BUILD_CALL, Wiring, is_script_call
from nutmaze.engine import lacks_input, lacks_output
from nutmaze.maze import MARK
from nutmaze.vmf import Entity, Map, Output, name_matches, proxied

# A target that matches no name is tried as a class, and the game makes these as it runs.
_RUNTIME_CLASS = re.compile(
    r"(weapon|item|prop|func|env|trigger|point|cs|game|predicted|planted)_.*|.*_projectile|"
    r"(tf|obj)_.*|player|inferno|chicken|hostage_entity|worldspawn"
)
_PLAIN_CALL = re.compile(r"\s*(?:hooks\.)?(\w+)\s*\(.*\)\s*;?\s*")
_SEEDLESS = re.compile(r"\s*build_seed[\s();]*")


def check_outputs(
    wiring: Wiring, mazes: list[FoundMaze], related: set[Entity], report: FileReport
) -> None:
    host = wiring.host
    prefixes = tuple(f"{found.name}_" for found in mazes if found.name)
    for entity in host.entities:
        for output in entity.outputs:
            targets = wiring.targets(entity, output)
            is_ours = (
                entity in related
                or MARK in entity.keys
                or BUILD_CALL.search(output.parameter)
                or (not targets and output.target.lower().startswith(prefixes))
            )
            inside = _unproxied(host, output, targets)
            if not is_ours and related.isdisjoint([*targets, *(inside or ())]):
                continue
            if inside is not None:
                message = (
                    f"{output.event} sends {output.input} to {output.target}, and no "
                    "func_instance_io_proxy in that instance passes it on"
                )
                report.at(entity, rules.DEAD_OUTPUT, message)
            elif problem := _misspelling(entity, output, targets):
                report.at(entity, rules.DEAD_OUTPUT, problem)
            elif targets or _may_exist_later(output.target, wiring, mazes):
                continue
            elif host.unread_instances:
                report.skip(f"the output to {output.target}, which may lie in a missing instance")
            else:
                message = f'{output.event} goes to "{output.target}", and no entity has that name'
                report.at(entity, rules.DEAD_OUTPUT, message)


def _unproxied(host: Map, output: Output, targets: list[Entity]) -> list[Entity] | None:
    """The entities meant by an output that ends at an instance's edge; None for other outputs."""
    inner = proxied(output.input)
    instances = [host.instances[target] for target in targets if target in host.instances]
    if inner is None or not instances:
        return None
    return [entity for instance in instances for entity in instance.named(inner[0])]


def _misspelling(entity: Entity, output: Output, targets: list[Entity]) -> str:
    if lacks_output(entity.classname, output.event):
        return f"a {entity.classname} has no output {output.event}"
    if targets and all(lacks_input(target.classname, output.input) for target in targets):
        return f"{output.event} sends {output.input} to {output.target}, which has no such input"
    has_no_script = all(MARK in each.keys and "vscripts" not in each.keys for each in targets)
    if targets and has_no_script and is_script_call(output) and BUILD_CALL.match(output.parameter):
        return f"{output.event} sends a call to {output.target}; send it to the maze's logic_script"
    return ""


def _may_exist_later(target: str, wiring: Wiring, mazes: list[FoundMaze]) -> bool:
    """A template may number a name, and a script or AddOutput may give one."""
    host = wiring.host
    if target.startswith("!") or _RUNTIME_CLASS.fullmatch(target.lower()):
        return True
    given = (
        output.parameter.split()[-1]
        for entity in host.entities
        for output in entity.outputs
        if output.parameter.lower().startswith("targetname ")
    )
    quoted = re.compile(rf'["\s]{re.escape(target.rstrip("*"))}"', re.IGNORECASE)
    return (
        any(name_matches(target, name) for name in (*given, *(e.classname for e in host.entities)))
        or ("&" in target and bool(host.named(target.partition("&")[0])))
        or any(
            quoted.search(s.other_scripts if s.name else s.text + s.other_scripts) for s in mazes
        )
    )


def check_calls(found: FoundMaze, defines: Container[str], report: FileReport) -> None:
    """`defines` holds the names that the map's scripts create."""
    ours = (entity for entity in found.core if MARK in entity.keys and "vscripts" in entity.keys)
    for script in dict.fromkeys([found.script, *ours]):
        for sender, output in found.wiring.into.get(script, []):
            if problem := is_script_call(output) and _bad_call(found, output, defines):
                report.at(sender, rules.DEAD_OUTPUT, f"{output.event} {problem}")


def _bad_call(found: FoundMaze, output: Output, defines: Container[str]) -> str:
    name = output.parameter
    if found.name and _SEEDLESS.fullmatch(name):
        return "calls build_seed without a seed; use RunScriptCode with build_seed(12345)"
    if output.input.lower() == "runscriptcode":
        if name.strip() in defines:
            return f"only names {name}; add (), or change the input to CallScriptFunction"
        if not (call := _PLAIN_CALL.fullmatch(name)):
            return ""
        name = call[1]
    if "(" in name:
        return f"calls {name}; for a call with brackets, change the input to RunScriptCode"
    if name not in defines and name not in found.host.game.scripts.globals | {"if", "while"}:
        return f"calls {name}, and no function has exactly that name"
    return ""
