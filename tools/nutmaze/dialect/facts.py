"""What the parser records about a script, for the rules that need the whole file.

A position is the index of a token, and a range is a run of tokens.
"""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from nutmaze.dialect.rules import OF_SQUIRREL_3
from nutmaze.findings import Rule
from nutmaze.games import Profile

type Kind = Literal[
    "local",  # a local, a parameter or a name from a capture list
    "slot",  # x, ::x or this.x
    "member",  # owner.x or owner[x]
    "call",
    "comparison",  # without brackets around it
    "array",
    "table",
    "string",
    "number",
    "function",
    "class",
    "null",
    "this",
    "root",
    "entity",
    "scope",  # an entity's script scope
    "foreign",  # from a slot that an unread script may have made, so it may have any method
    "unknown",
]


class Fault(NamedTuple):
    """A finding before its file name is added."""

    line: int
    rule: Rule
    message: str


@dataclass(slots=True, eq=False)
class Value:
    """An expression, reduced to what the rules need to know of it."""

    kind: Kind
    name: str = ""  # of a variable, member or callee; a string's text; a comparison's operator
    line: int = 0
    owner: Value | None = None  # of a member; for a call, the callee
    local: Local | None = None
    function: Function | None = None  # a function literal itself; for a slot, where it is used
    position: int = 0  # of a slot or member


UNKNOWN = Value("unknown")


@dataclass(slots=True, eq=False)
class Function:
    """A function body, or the file's top level."""

    name: str = ""  # set only for `function Name()` at the top level
    may_be_method: bool = False  # true for every function without such a name
    loops: int = 0  # that enclose the parser's position
    switches: int = 0
    body: range = range(0)
    results: list[tuple[Value, range]] = field(default_factory=list)  # of `return` statements


@dataclass(slots=True, eq=False)
class Local:
    name: str
    line: int
    function: Function
    values: list[Value]  # all that is ever assigned to it
    captured: bool = False  # named in a capture list, and so read-only


@dataclass(slots=True, eq=False)
class Call:
    result: Value
    callee: Value
    arguments: int
    at_load: bool  # the call runs whenever the file does


type Variable = Local | str  # slots and members are told apart by name only


class Assignment(NamedTuple):
    """A value that a variable gets, or that the function in the variable returns."""

    variable: Variable
    value: Value
    tokens: range


class Branch(NamedTuple):
    """Code that runs or not, depending on a condition."""

    condition: range
    body: range


class Probe(NamedTuple):
    """`"name" in container`, or `container.rawin("name")`."""

    name: str
    container: Value
    position: int


class OuterUse(NamedTuple):
    """A name that Squirrel 3 takes for an enclosing function's local, and 2.2 for a slot."""

    use: Value
    local: Local
    function: Function


class Creation(NamedTuple):
    """`target <- value`, or a function or class statement."""

    target: Value
    value: Value
    at_load: bool
    calls_before: int  # how many of Facts.calls precede it


@dataclass
class Facts:
    """Everything that the parser records about one script."""

    game: Profile
    faults: list[Fault] = field(default_factory=list)
    complete: bool = False  # the parser reached the end of the file
    needs_2_2: bool = False
    uses_2_2_syntax: bool = False  # capture lists or `delegate`: the author knows the dialect
    inherits: bool = False  # `extends` or `delegate` occurs
    includes: list[str] = field(default_factory=list)
    root_includes: set[str] = field(default_factory=set)  # those that run in the root table
    computed_include: bool = False  # the script includes a file whose name is not a literal

    slots: set[str] = field(default_factory=set)  # created in the scope or the root table
    root_slots: set[str] = field(default_factory=set)  # created with `::` or getroottable()
    unconditional_slots: set[str] = field(default_factory=set)  # created outside any branch
    members: set[str] = field(default_factory=set)  # created in any other table or class
    keys: set[str] = field(default_factory=set)  # of table literals and class bodies
    constants: set[str] = field(default_factory=set)
    probed: set[str] = field(default_factory=set)  # tested with `in` or rawin
    # The values assigned to each slot or member name.
    writes: dict[str, list[Value]] = field(default_factory=dict)

    creations: list[Creation] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    reads: list[Value] = field(default_factory=list)  # slots that are neither called nor created
    outer_uses: list[OuterUse] = field(default_factory=list)
    base_uses: list[Value] = field(default_factory=list)
    parent_lines: list[int] = field(default_factory=list)
    used: set[Value] = field(default_factory=set)  # calls whose result matters
    returned: set[Value] = field(default_factory=set)  # calls whose result is returned

    length: int = 0  # in tokens
    probes: list[Probe] = field(default_factory=list)
    branches: list[Branch] = field(default_factory=list)
    tries: list[Branch] = field(default_factory=list)  # the condition is the `try` block
    assignments: list[Assignment] = field(default_factory=list)
    function_bodies: list[tuple[Variable, range]] = field(default_factory=list)
    # The positions at which each variable is read or called.
    mentions: dict[Variable, list[int]] = field(default_factory=dict)

    @property
    def is_3(self) -> bool:
        """Whether the script is read as Squirrel 3 reads it, and not as 2.2 does."""
        return self.game.scripts.squirrel >= (3, 0)

    @property
    def language(self) -> str:
        return "Squirrel {}.{}".format(*self.game.scripts.squirrel)

    def report(self, line: int, rule: Rule, message: str) -> None:
        if rule in OF_SQUIRREL_3 or not self.is_3:
            self.faults.append(Fault(line, rule, message))

    def report_for_3(self, line: int, rule: Rule, message: str) -> None:
        """Notes code that Squirrel 2.2 compiles and Squirrel 3 refuses."""
        if self.is_3:
            self.report(line, rule, message)
        else:
            self.needs_2_2 = True

    def creates(self, name: str) -> bool:
        return name in self.slots or name in self.members or name in self.keys
