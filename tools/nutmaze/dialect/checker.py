"""Runs the rules on a script, in the light of the scripts that it runs with."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

from nutmaze.dialect import rules
from nutmaze.dialect.calls import check_calls
from nutmaze.dialect.encoding import read_script
from nutmaze.dialect.facts import Facts
from nutmaze.dialect.guards import find_guards
from nutmaze.dialect.scoping import check_scoping
from nutmaze.dialect.supplied import Supplied, supplied_names, supplied_to_map, supplied_to_scope
from nutmaze.findings import Finding
from nutmaze.games import Profile

# Takes a name as IncludeScript got it. Returns that script's bytes, or None if it is not found.
type ReadInclude = Callable[[str], bytes | None]


@dataclass(frozen=True)
class DialectResult:
    """What the dialect rules say of one script."""

    findings: tuple[Finding, ...]  # in line order
    needs_2_2: (
        bool  # the game has 2.2 and loads the script, but Squirrel 3.2 would refuse or misread it
    )
    loads: bool  # the game compiles the script
    includes: tuple[str, ...]  # literal arguments of IncludeScript and DoIncludeScript
    defines: frozenset[str]  # every slot, function, class and constant that the script creates


@dataclass
class _Context:
    """What other scripts contribute to the checked script."""

    supplied: Supplied = field(default_factory=Supplied)
    scope_slots: set[str] = field(default_factory=set)  # created by scripts that run in its scope
    flags: set[str] = field(default_factory=set)  # results of tests for a game


class _Parsed:
    """A parsed script, and what it contributes to others."""

    def __init__(self, source: bytes, game: Profile) -> None:
        self.facts = read_script(source, game)

    @cached_property
    def to_scope(self) -> Supplied:
        return supplied_to_scope(self.facts)

    @cached_property
    def to_map(self) -> Supplied:
        return supplied_to_map(self.facts)

    @cached_property
    def flags(self) -> frozenset[str]:
        return find_guards(self.facts, set()).flags


# For each script, what each of its includes names; None stands for a script that was not found.
_Graph = dict[_Parsed, dict[str, _Parsed | None]]


def check_script(
    source: bytes, file: str, game: Profile, defined: frozenset[str] = frozenset()
) -> DialectResult:
    """Checks one script and opens no other.

    `defined` must hold the names that its includes and the map's other scripts create.
    """
    return _run_rules(
        read_script(source, game), file, _Context(supplied_names(defined), set(defined))
    )


class ScriptChecker:
    """Checks scripts and follows their includes. One checker parses each distinct source once."""

    def __init__(self, game: Profile) -> None:
        self._game = game
        self._parsed: dict[bytes, _Parsed] = {}

    def check(
        self, source: bytes, file: str, read_include: ReadInclude, neighbours: Iterable[bytes] = ()
    ) -> DialectResult:
        """Checks one script. `neighbours` are the scripts that may run in the same map.

        Other scripts can only excuse a finding, so they are read only if there is one.
        """
        script = self._parse(source)
        alone = _run_rules(script.facts, file, _Context())
        if not (alone.findings and script.facts.complete):
            return alone
        graph = self._follow_includes([script, *map(self._parse, neighbours)], read_include)
        return _run_rules(script.facts, file, _context_of(script, graph))

    def _parse(self, source: bytes) -> _Parsed:
        if source not in self._parsed:
            self._parsed[source] = _Parsed(source, self._game)
        return self._parsed[source]

    def _follow_includes(self, scripts: list[_Parsed], read_include: ReadInclude) -> _Graph:
        @cache
        def find(name: str) -> _Parsed | None:
            source = read_include(name)
            return None if source is None else self._parse(source)

        graph: _Graph = {}
        while scripts:
            script = scripts.pop()
            if script not in graph:
                graph[script] = {name: find(name) for name in script.facts.includes}
                scripts += filter(None, graph[script].values())
        return graph


def _context_of(script: _Parsed, graph: _Graph) -> _Context:
    context = _Context()
    includers: dict[_Parsed, list[_Parsed]] = {other: [] for other in graph}
    in_root = []
    for other, includes in graph.items():
        if other is not script:
            context.supplied.add(other.to_map)
            context.flags |= other.flags & other.to_map.slots
        for name, included in includes.items():
            if included:
                includers[included].append(other)
                if name in other.facts.root_includes:
                    in_root.append(included)
    # The script sees the slots of whatever runs in its own scope or in the root table.
    starts = _reachable([script], includers.__getitem__) + in_root
    in_sight = _reachable(starts, lambda other: filter(None, graph[other].values()))
    for other in reversed(in_sight):  # a script may build on the flags of its includes
        context.supplied.anything |= None in graph[other].values()
        if other is not script:
            context.supplied.add(other.to_scope)
            context.scope_slots |= other.facts.slots | other.facts.constants
            context.flags |= find_guards(other.facts, context.flags).flags
    return context


def _reachable(
    starts: list[_Parsed], steps: Callable[[_Parsed], Iterable[_Parsed]]
) -> list[_Parsed]:
    """The starts and every script that the steps lead to, nearest first."""
    found, seen = list(dict.fromkeys(starts)), set(starts)
    for script in found:
        for other in steps(script):
            if other not in seen:
                seen.add(other)
                found.append(other)
    return found


def _run_rules(parsed: Facts, file: str, context: _Context) -> DialectResult:
    facts = replace(parsed, faults=list(parsed.faults))  # the rules write to their copy
    if facts.complete:  # after a syntax error, the unread part may create the missing names
        others = replace(context.supplied)
        others.anything |= facts.computed_include
        check_scoping(facts, context.scope_slots)
        check_calls(facts, others, find_guards(facts, context.flags))
    faults = sorted(dict.fromkeys(facts.faults), key=lambda fault: fault.line)
    loads = not any(fault.rule in rules.COMPILE_ERRORS for fault in faults)
    return DialectResult(
        findings=tuple(
            Finding(rule=rule, message=message, file=file, line=line)
            for line, rule, message in faults
        ),
        needs_2_2=loads and facts.needs_2_2 and not facts.is_3,
        loads=loads,
        includes=tuple(dict.fromkeys(facts.includes)),
        defines=frozenset(facts.slots | facts.members | facts.keys | facts.constants),
    )
