"""Parses what operators work on: names, literals, tables, classes and functions."""

from abc import abstractmethod

from nutmaze.dialect import rules
from nutmaze.dialect.facts import UNKNOWN, Function, Value
from nutmaze.dialect.lexer import (
    END,
    KEYWORDS,
    NAME,
    NUMBER,
    RESERVED_IN_2_2,
    RESERVED_IN_3,
    STRING,
)
from nutmaze.dialect.operators import ASSIGNMENTS, OperatorParser, Target

_LITERALS = {
    NUMBER: Value("number"),
    "true": Value("number"),  # booleans have the methods of numbers
    "false": Value("number"),
    "null": Value("null"),
}
_NOT_STARTERS = {"case", "catch", "default", "else", "extends", "in", "instanceof", "static"}
# The tokens that a statement or an expression can start with.
STARTERS = (KEYWORDS - _NOT_STARTERS) | {NAME, NUMBER, STRING, "::", "++", "--", *"([{-!~@"}


class PrimaryParser(OperatorParser):
    @abstractmethod
    def statement(self) -> None: ...

    def primary(self) -> Value:
        kind = self.kind
        if kind == NAME or kind == "constructor":
            return self._variable()
        line, text = self.lines[self.at], self.texts[self.at]
        if kind in _LITERALS or kind == STRING:
            self.advance()
            self.occupy(self.stack + 1)
            if kind != STRING:
                return _LITERALS[kind]
            self.note_text(text)
            return Value("string", text, line)
        if kind in RESERVED_IN_2_2:
            return self._old_keyword()
        if self.accept("("):
            value = self.expressions()
            self.close(")", line)
            return UNKNOWN if value.kind == "comparison" else value
        if self.accept("this"):
            self.target = "local"
            return Value("this")
        if self.accept("::"):
            self.occupy(self.stack + 1)
            self.target = "slot"
            return self.member(Value("root"))
        if self.accept("["):
            return self._array(line)
        if self.accept("{"):
            self.table_rest(line)
            return Value("table")
        if self.accept("function"):
            return self.function_rest()
        if self.accept("class"):
            return self.class_rest()
        if kind == "@":
            if self.kinds[self.at + 1] not in ("(", "["):
                self.fail("expected a string straight after `@`")
            self.advance()
            self.facts.report(line, rules.LAMBDA, "Squirrel 2.2 has no @ lambdas")
            return self.function_rest(is_lambda=True)
        if kind not in ("delete", "++", "--"):
            self.expected("an expression")
        self.advance()
        base = self.stack
        value, target = self.place()
        if kind == "delete" and target != "slot":
            self.fail("only a slot can be deleted")
        if value.kind not in ("local", "slot", "member"):
            self.fail_on_3(f"`{kind}` needs a variable")
        self.occupy(base + 1)
        return UNKNOWN

    def place(self) -> tuple[Value, Target]:
        """Reads the operand of `delete`, `++`, `--` or `class`."""
        self.descend()
        outer, self.target = self.target, "none"
        value = self.operand(fetch=False)
        target, self.target = self.target, outer
        self.nesting -= 1
        return value, target

    def _variable(self) -> Value:
        name, line = self.texts[self.at], self.lines[self.at]
        self.advance()
        candidates = self.visible.get(name)
        if candidates and (self.is_3 or candidates[-1].function is self.function):
            local = candidates[-1]
            self.target = "local"
            if local.captured:
                self.target = "read-only"
                self.occupy(self.stack + 1)
            return self.note_local(local, line)
        self.occupy(self.stack + 1)
        if name in self.constants:
            members = self.constants[name]
            if members is not None:
                self.expect(".")
                member = self.name()
                if member not in members:
                    self.at -= 1
                    self.fail(f"enum `{name}` has no member `{member}`")
            self.target = "read-only"
            return UNKNOWN
        self.target = "slot"
        value = self.note_slot(name, line)
        if name == "base" and self.kind == ".":
            self.facts.base_uses.append(value)
        elif name in RESERVED_IN_3 and self.kind in ASSIGNMENTS:
            self.reserved_in_3(name, line)
        elif name == "base":  # Squirrel 3 compiles this, and takes it for the base class
            self.facts.needs_2_2 = True
        return value

    def _old_keyword(self) -> Value:
        """Reads `parent`, `delegate`, `vargc` or `vargv`, and reports its use as a plain name."""
        word, line, base = self.kind, self.line, self.stack
        self.advance()
        if self.visible.get(word) or self.kind in ASSIGNMENTS:
            is_name = True
        elif word == "vargv":
            is_name = False
            if self.accept("["):
                self.expression()
                self.close("]", line)
            else:
                self.facts.report(line, rules.VARARGS, "`vargv` is not an array in Squirrel 2.2")
            if self.kind in ASSIGNMENTS:
                self.facts.report(line, rules.VARARGS, "`vargv` is read-only in Squirrel 2.2")
                self.target = "slot"
        elif word == "delegate":
            is_name = not self._delegate()
        else:
            is_name = self.kind in ("++", "--") and not self.breaks[self.at]
        if is_name:
            self.reserved(word, line)
            self.target = "slot"
        self.facts.needs_2_2 = True
        self.occupy(base + 1)
        return UNKNOWN

    def _delegate(self) -> bool:
        if self.kind not in STARTERS:
            return False
        self.expressions()
        if not self.accept(":"):
            return False
        self.expressions()
        self.facts.uses_2_2_syntax = self.facts.inherits = True
        return True

    def _array(self, line: int) -> Value:
        height = self.stack + 1
        self.occupy(height)
        while self.kind not in ("]", ";", "}", END):
            self.note_use(self.expression())
            self.stack = height
            self.accept(",")
        self.close("]", line)
        return Value("array")

    def table_rest(self, line: int) -> None:
        self.occupy(self.stack + 1)
        self._slots(",", "}", line)

    def _slots(self, separator: str, closer: str, line: int) -> None:
        """Reads the slots of a table, a class or a list of attributes."""
        self.descend()
        height = self.stack
        while self.kind != closer and self.kind != END:
            if separator == ";":
                self._attributes()
                self.accept("static")
            held = self.stack + 1
            if self.kind in ("function", "constructor"):
                self.accept("function")
                name = self.name()
                self.occupy(held)
                start = self.at
                self.note_key(name, self.function_rest(), start)
            else:
                name = self._key(json=separator == ",")
                start = self.at
                self.note_key(name, self.expression(), start)
            self.stack = height
            self.accept(separator)
        self.close(closer, line)
        self.nesting -= 1

    def _key(self, *, json: bool) -> str:
        line = self.line
        if self.accept("["):
            key = self.expressions()
            self.close("]", line)
            self.expect("=")
            return key.name if key.kind == "string" else ""
        if json and self.kind == STRING and self.kinds[self.at + 1] == ":":
            name = self.texts[self.at]
            self.facts.report(line, rules.JSON_KEY, 'Squirrel 2.2 has no "key": value slots')
            self.advance()
            self.advance()
        else:
            name = self.name()
            self.expect("=")
        self.occupy(self.stack + 1)
        return name

    def _attributes(self) -> None:
        line = self.line
        if self.accept("</"):
            self.occupy(self.stack + 1)
            self._slots(",", "/>", line)

    def class_rest(self) -> Value:
        """Reads the part of a class that follows its name."""
        base = self.stack
        if self.accept("extends"):
            self.facts.inherits = True
            self.expression()
        self._attributes()
        line = self.line
        self.expect("{")
        self.occupy(base + 1)
        self._slots(";", "}", line)
        return Value("class")

    def function_rest(self, name: str = "", *, is_lambda: bool = False) -> Value:
        """Reads a function, starting at the opening bracket of its parameters."""
        scope = self.open_scope()
        if self.is_3 and self.accept("["):  # function[environment](...)
            self.expression()
            self.expect("]")
        parameters = self._parameters()
        captures = self._captures() if self.accept(":") else []
        outer = self.function, self.unconditional
        function, start = Function(name, may_be_method=not name), self.at
        self.function, self.unconditional = function, True
        for capture in captures:
            self.declare(capture.name, capture.line, capture, captured=True)
        for parameter, line in parameters:
            self.declare(parameter, line, UNKNOWN)
        self.stack = 1 + len(parameters)
        if is_lambda:
            self.expression()
        else:
            self.statement()
        function.body = range(start, self.at)
        self.function, self.unconditional = outer
        self.close_scope(scope)
        self.occupy(self.stack + 1)
        return Value("function", function=function)

    def _parameters(self) -> list[tuple[str, int]]:
        self.expect("(")
        parameters = []
        defaults = False
        while self.kind != ")":
            if self.kind == "...":
                if defaults:
                    self.fail("a function cannot have both default values and `...`")
                self.advance()
                break
            line = self.line
            parameters.append((self.name(), line))
            if self.accept("="):
                self.expression()
                defaults = True
            elif defaults:
                self.expected("a default value, as the parameter before has one")
            if not self.accept(",") and self.kind != ")":
                self.expected("`,` or `)`")
        self.expect(")")
        return parameters

    def _captures(self) -> list[Value]:
        """Reads a capture list, `:(a, b)`, which copies values from the enclosing function."""
        self.facts.uses_2_2_syntax = True
        self.facts.report_for_3(self.line, rules.CAPTURE_LIST, "Squirrel 3 has no capture lists")
        self.expect("(")
        captures = []
        while self.kind != ")":
            line = self.line
            name = self.name()
            candidates = self.visible.get(name)
            if candidates and candidates[-1].function is self.function:
                captures.append(Value("local", name, line, None, candidates[-1]))
            else:
                captures.append(self.note_slot(name, line))
            if not self.accept(",") and self.kind != ")":
                self.expected("`,` or `)`")
        self.advance()
        return captures
