"""The parser's state: the current token, the visible locals and the height of the VM's stack."""

from collections import defaultdict
from typing import NoReturn

from nutmaze.dialect import rules
from nutmaze.dialect.facts import Branch, Facts, Fault, Function, Local, Value
from nutmaze.dialect.lexer import (
    BAD,
    END,
    KEYWORDS,
    NAME,
    RESERVED_IN_2_2,
    RESERVED_IN_3,
    STRING,
    Tokens,
)

# How deep statements and expressions may nest. Each level takes up to six Python frames.
MAX_NESTING = 120
# The stack slots of one function, shared by `this`, parameters, locals and unfinished expressions.
STACK_SLOTS = 256


class Stop(Exception):
    """A fault that the parser cannot read past."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault


class Cursor:
    def __init__(self, tokens: Tokens, facts: Facts) -> None:
        self.facts = facts
        self.is_3 = facts.is_3
        facts.length = len(tokens.kinds)
        self.kinds = tokens.kinds
        self.texts = tokens.texts
        self.lines = tokens.lines
        self.breaks = tokens.breaks
        self.at = 0
        self.kind = self.kinds[0]

        self.function = self.top_level = Function()
        self.locals: list[Local] = []  # of this function and those around it
        self.visible: defaultdict[str, list[Local]] = defaultdict(list)  # innermost last
        self.constants: dict[str, frozenset[str] | None] = {}  # an enum has members
        self.stack = 1
        self.overflowed: set[Function] = set()
        self.nesting = 0
        self.unconditional = True  # the current code runs whenever its function does
        # The conditions of `if (...) return` and the like, which govern the rest of their scope.
        self.early_exits: list[range] = []

    @property
    def at_load(self) -> bool:
        """Whether the current code runs whenever the file does."""
        return self.unconditional and self.function is self.top_level

    @property
    def line(self) -> int:
        return self.lines[self.at]

    def advance(self) -> None:
        self.at += 1
        self.kind = self.kinds[self.at]

    def accept(self, kind: str) -> bool:
        if self.kind != kind:
            return False
        self.advance()
        return True

    def expect(self, kind: str) -> None:
        if self.kind != kind:
            self.expected(f"`{kind}`")
        self.advance()

    def close(self, kind: str, opened: int) -> None:
        if self.kind != kind:
            self.expected(f"`{kind}` to close the bracket of line {opened}")
        self.advance()

    def name(self) -> str:
        """Reads a name that is being declared, or a member's."""
        text = self.texts[self.at]
        if self.kind in RESERVED_IN_2_2:
            self.reserved(text, self.line)
        elif self.kind != NAME and self.kind != "constructor":
            self.expected("a name")
        elif text in RESERVED_IN_3:
            self.reserved_in_3(text, self.line)
        self.advance()
        return text

    def follows(self, *kinds: str) -> bool:
        """Whether the previous token is on the same line and has one of these kinds."""
        return not self.breaks[self.at] and self.kinds[self.at - 1] in kinds

    def at_statement_end(self) -> bool:
        return self.breaks[self.at] or self.kind in (";", "}", END)

    def reserved(self, word: str, line: int) -> None:
        self.facts.report(line, rules.RESERVED_WORD, f"`{word}` is a keyword in Squirrel 2.2")

    def reserved_in_3(self, word: str, line: int) -> None:
        self.facts.report_for_3(line, rules.RESERVED_WORD, f"`{word}` is a keyword in Squirrel 3")

    def fail_on_3(self, message: str) -> None:
        """Notes a construct that only Squirrel 2.2 compiles."""
        self.facts.report_for_3(self.line, rules.SYNTAX_ERROR, message)

    def fail(self, message: str) -> NoReturn:
        if self.kind == BAD:
            message = self.texts[self.at]
        raise Stop(Fault(self.line, rules.SYNTAX_ERROR, message))

    def expected(self, wanted: str) -> NoReturn:
        found = {END: "the end of the file", STRING: "a string"}.get(self.kind)
        if found is None:
            text = self.texts[self.at][:40]
            found = f"`{text}`" if text.isascii() and text.isprintable() else "a character"
        if self.kind in KEYWORDS:
            found = f"the keyword {found}"
        self.fail(f"expected {wanted}, found {found}")

    def descend(self) -> None:
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            message = f"the code nests more than {MAX_NESTING} levels deep"
            raise Stop(Fault(self.line, rules.TOO_DEEP, message))

    def occupy(self, slots: int) -> None:
        """Notes that the function's stack now holds this many values."""
        self.stack = slots
        if slots > STACK_SLOTS and self.function not in self.overflowed:
            self.overflowed.add(self.function)
            message = f"the function needs over {STACK_SLOTS} locals and temporary values at once"
            self.facts.report(self.lines[self.at - 1], rules.TOO_MANY_LOCALS, message)

    def declare(self, name: str, line: int, value: Value, *, captured: bool = False) -> None:
        local = Local(name, line, self.function, [value], captured)
        self.locals.append(local)
        self.visible[name].append(local)

    def note_branch(self, condition: range) -> None:
        """Notes that the code from the condition up to here depends on that condition."""
        self.facts.branches.append(Branch(condition, range(condition.stop, self.at)))

    def open_scope(self) -> tuple[int, int, int]:
        """Returns the state that close_scope restores."""
        return len(self.locals), self.stack, len(self.early_exits)

    def close_scope(self, scope: tuple[int, int, int]) -> None:
        count, self.stack, exits = scope
        while len(self.early_exits) > exits:
            self.note_branch(self.early_exits.pop())
        while len(self.locals) > count:
            self.visible[self.locals.pop().name].pop()
