"""The names that scripts supply, to themselves and to one another."""

from dataclasses import dataclass, field

from nutmaze.dialect.facts import Facts

_NOT_CALLABLE = ("number", "string", "array")


@dataclass
class Supplied:
    """What some scripts create, sorted by how the checked script could reach it."""

    slots: set[str] = field(default_factory=set)  # readable by a bare name
    functions: set[str] = field(default_factory=set)  # callable by a bare name
    methods: set[str] = field(default_factory=set)  # callable on some object or scope
    members: set[str] = field(default_factory=set)  # perhaps added to a class of the engine
    written: set[str] = field(default_factory=set)  # created or assigned to
    anything: bool = False  # a script could not be read, so any name may exist

    def add(self, other: Supplied) -> None:
        self.slots |= other.slots
        self.functions |= other.functions
        self.methods |= other.methods
        self.members |= other.members
        self.written |= other.written
        self.anything |= other.anything


def supplied_names(names: frozenset[str]) -> Supplied:
    """Names of which nothing is known but that some script creates them."""
    return Supplied(set(names), set(names), set(names), set(names), set(names))


def supplied_to_scope(facts: Facts) -> Supplied:
    """What a script supplies to itself, and to the scripts that run in its scope."""
    # `{min = 0}` does not make min() callable.
    callables = {
        name
        for name, values in facts.writes.items()
        if facts.creates(name) and any(value.kind not in _NOT_CALLABLE for value in values)
    }
    return Supplied(
        slots=facts.slots | facts.members | facts.constants,
        functions=callables,
        methods=set(callables),
        members=facts.members | facts.keys,
        written=set(facts.writes),
        anything=facts.computed_include or not facts.complete,
    )


def supplied_to_map(facts: Facts) -> Supplied:
    """What a script supplies to scripts that run in other scopes."""
    in_scope = supplied_to_scope(facts)
    # A member may be a root slot too: `ROOT.name <- value`.
    shared = facts.root_slots | facts.members
    return Supplied(
        slots=shared,
        functions=in_scope.functions & shared,
        methods=in_scope.methods,
        members=set(facts.members),
        written=set(shared),
    )
