"""Parses assignments, operators, member access and calls.

Operators are ranked as in Squirrel 2.2. Squirrel 3 ranks them otherwise, but accepts the same text.
"""

from abc import ABC, abstractmethod
from typing import Literal

from nutmaze.dialect import rules
from nutmaze.dialect.facts import UNKNOWN, Value
from nutmaze.dialect.recorder import Recorder, variable_of

# What an assignment would store into. Squirrel 2.2 looks only at the last name or member in the
# expression, so it compiles `a + b = 1`, which Squirrel 3 refuses.
type Target = Literal["none", "local", "slot", "read-only"]

ASSIGNMENTS = frozenset({"=", "<-", "+=", "-=", "*=", "/=", "%="})
_STEPS = frozenset({"++", "--"})
_STORES = ASSIGNMENTS | _STEPS | {"("}  # 2.2 does not load a member that precedes one of these
_SUFFIXES = _STEPS | {".", "[", "("}
_UNARY = frozenset({"-", "!", "~", "typeof", "resume", "clone"})
_VARIABLES = ("local", "slot", "member", "this")

_LEVELS = (
    ("||",),
    ("&&",),
    ("in", "instanceof"),
    ("|",),
    ("^",),
    ("&",),
    ("==", "!=", "<", ">", "<=", ">=", "<=>"),
    ("<<", ">>", ">>>"),
    ("+", "-"),
    ("*", "/", "%"),
)
_PRECEDENCE = {operator: rank for rank, level in enumerate(_LEVELS, 1) for operator in level}
_AND = _PRECEDENCE["&&"]
_COMPARISON = _PRECEDENCE["=="]
_TEXT = Value("string")


class OperatorParser(Recorder, ABC):
    """Chains of operators are read in loops, so that their length costs no recursion."""

    target: Target = "none"

    @abstractmethod
    def primary(self) -> Value: ...

    @abstractmethod
    def table_rest(self, line: int) -> None:
        """Reads a table's slots and its closing brace. It was opened on this line."""

    def expressions(self) -> Value:
        """Reads expressions joined by commas, and returns the last."""
        base = self.stack
        value = self.expression()
        while self.accept(","):
            self.stack = base
            value = self.expression()
        return value

    def expression(self) -> Value:
        self.descend()
        outer, base, unconditional, first = self.target, self.stack, self.unconditional, self.at
        forks: list[int] = []  # the positions after `?`, `&&` and `||`
        pending: list[tuple[str, Value, int]] = []  # operator, left side, start of the right side
        while True:
            self.target = "none"
            start = self.stack
            value = self.operand()
            if self.kind in _PRECEDENCE:
                value = self._binary(value, start, forks)
            operator = self.kind
            if operator in ASSIGNMENTS:
                self._check_assignment(value)
                self.advance()
            elif operator == "?":
                self.advance()
                self._fork(start, forks)
                self.expression()
                self.expect(":")
                self.stack = start + 1
            else:
                break
            pending.append((operator, value, self.at))
        if pending:
            self.stack = base + (pending[0][0] != "=" or pending[0][1].kind != "local")
            value = self._assign(pending, value)
        for fork in forks:
            self.note_branch(range(first, fork))
        self.target, self.unconditional = outer, unconditional
        self.nesting -= 1
        return value

    def _fork(self, base: int, forks: list[int]) -> None:
        """Notes a `?`, `&&` or `||`, after which the rest of the expression may not run."""
        self.occupy(base + 1)
        self.unconditional = False
        forks.append(self.at)

    def _check_assignment(self, left: Value) -> None:
        if self.target == "none":
            self.fail(f"the left side of `{self.kind}` cannot be assigned to")
        if self.target == "read-only" and self.kind in ("=", "<-"):
            self.fail("a constant or a name from a capture list cannot be assigned to")
        if self.target == "local" and self.kind == "<-":
            self.fail("`<-` creates a slot; assign to a local with `=`")
        outer_local = left.kind == "slot" and not left.owner and self.visible.get(left.name)
        if left.kind not in _VARIABLES or (outer_local and self.kind == "<-"):
            self.fail_on_3(f"the left side of `{self.kind}` cannot be assigned to")

    def _assign(self, pending: list[tuple[str, Value, int]], value: Value) -> Value:
        for operator, left, start in reversed(pending):
            if operator in ("<-", "="):
                self.note_assignment(variable_of(left), value, start)
            if operator == "<-":
                self.note_creation(left, value)
            elif operator == "=":
                self.note_write(left, value)
            else:
                value = UNKNOWN
                if operator != "?":
                    self.note_write(left, value)
        return value

    def _binary(self, value: Value, base: int, forks: list[int]) -> Value:
        waiting: list[tuple[int, str, int, Value, int]] = []
        while True:
            operator = self.kind
            rank = _PRECEDENCE.get(operator, 0)
            # && and || group to the right, and hold a stack slot for every link.
            floor = rank + 1 if 0 < rank <= _AND else rank
            while waiting and waiting[-1][0] >= floor:
                _, earlier, line, left, base = waiting.pop()
                value = self._combine(left, earlier, value, line)
                self.occupy(base + 1)
            if not rank:
                return value
            waiting.append((rank, operator, self.line, value, base))
            self.advance()
            if rank <= _AND:
                self._fork(base, forks)
            base = self.stack
            value = self.operand()

    def _combine(self, left: Value, operator: str, right: Value, line: int) -> Value:
        if operator == "+" and "string" in (left.kind, right.kind):
            return _TEXT
        if operator in ("in", "instanceof"):
            self.note_probe(left, right)
            self.note_use(right)
            self._check_grouping(left, operator, line)
            self._check_grouping(right, operator, line)
        elif _PRECEDENCE[operator] == _COMPARISON:
            if operator == "<=>":
                self.facts.report(line, rules.THREE_WAY_COMPARE, "Squirrel 2.2 has no <=>")
            elif operator not in ("==", "!="):
                self._check_grouping(left, operator, line)
            return Value("comparison", operator)
        return UNKNOWN

    def _check_grouping(self, side: Value, operator: str, line: int) -> None:
        if side.kind == "comparison" and side.name in ("==", "!="):
            message = f"Squirrel 2.2 works out this `{side.name}` before the `{operator}`"
            self.facts.report(line, rules.PRECEDENCE, message)

    def operand(self, *, fetch: bool = True) -> Value:
        """Reads a primary with its prefixes and suffixes.

        `fetch` is false after `delete`, `++` and `class`, which need the slot and not its value.
        """
        base = self.stack
        prefixes = 0
        while self.kind in _UNARY:
            prefixes += 1
            self.advance()
        value = self.primary()
        if self.kind in _SUFFIXES:
            value = self._suffixes(value, base, fetch)
        for _ in range(prefixes):
            self.occupy(base + 1)
            value = self._suffixes(UNKNOWN, base, fetch)
        return value

    def _suffixes(self, value: Value, base: int, fetch: bool) -> Value:
        while self.kind in _SUFFIXES:
            if self.kind in _STEPS:
                return self._step(value, base, fetch)
            if self.kind == "(":
                value = self._call(value, base)
                continue
            value = self.member(value) if self.accept(".") else self._index(value)
            self.target = "slot"
            if self.kind not in _STORES:
                self.stack = base + 1
        return value

    def _step(self, value: Value, base: int, fetch: bool) -> Value:
        if self.breaks[self.at]:
            # Squirrel 2.2 takes a ++ on the next line for a suffix, and never loads the slot.
            if fetch and value.kind in ("slot", "member"):
                message = f"`{self.kind}` starts the line after one that ends in a slot's name"
                self.facts.report(self.line, rules.LEADING_INCREMENT, message)
        elif self.target != "none":
            if value.kind not in _VARIABLES:
                self.fail_on_3(f"`{self.kind}` needs a variable")
            self.advance()
            self.occupy(base + 1)
            return UNKNOWN
        return value

    def member(self, owner: Value) -> Value:
        line = self.line
        if self.accept("parent"):
            if self.kind in _STORES:
                self.reserved("parent", line)
            else:
                self.facts.needs_2_2 = True
                self.facts.parent_lines.append(line)
            return Value("member", "parent", line, owner)
        name = self.name()
        self.occupy(self.stack + 1)
        return self.note_member(owner, name, line)

    def _index(self, owner: Value) -> Value:
        line = self.line
        if self.breaks[self.at]:
            self.fail("this `[` would index the line before; end that with a comma or semicolon")
        self.advance()
        key = self.expression()
        self.close("]", line)
        return self.note_member(owner, key.name if key.kind == "string" else "", line)

    def _call(self, callee: Value, base: int) -> Value:
        line = self.line
        self.target = "none"
        self.advance()
        # The callee takes a stack slot unless it is a local. `this` always takes one.
        first = base + (1 if callee.kind == "local" and self.stack == base else 2)
        self.occupy(first)
        arguments: list[Value] = []
        while self.kind != ")":
            if arguments and self.kind in (";", "}"):
                self.close(")", line)
            arguments.append(self.expression())
            self.note_use(arguments[-1])
            self.occupy(first + len(arguments))
            if self.accept(",") and self.kind == ")":
                self.expected("an argument after the comma")
        self.advance()
        # Squirrel 3 reads a block after a call as slots for the result.
        if self.is_3 and self.accept("{"):
            self.table_rest(line)
        self.facts.needs_2_2 |= self.kind == "{"
        self.stack = base + 1
        return self.note_call(callee, arguments)
