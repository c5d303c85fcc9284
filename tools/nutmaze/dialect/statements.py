"""Parses statements, and checks that each ends where the game's Squirrel allows."""

from collections.abc import Callable

from nutmaze.dialect import rules
from nutmaze.dialect.cursor import Stop
from nutmaze.dialect.facts import UNKNOWN, Branch, Facts, Value
from nutmaze.dialect.lexer import END, NUMBER, STRING, tokenize
from nutmaze.dialect.primaries import STARTERS, PrimaryParser
from nutmaze.games import Profile

_EXITS = ("return", "throw", "break", "continue")


def parse(source: bytes, game: Profile) -> Facts:
    """Reports syntax of the other Squirrel version and reads on. Stops at any other error."""
    facts = Facts(game)
    try:
        _Parser(tokenize(source, facts), facts).file()
        facts.complete = True
    except Stop as stop:
        # After a syntax error the lexer may take strings for code, so drop its later faults.
        facts.faults = [fault for fault in facts.faults if fault.line <= stop.fault.line]
        facts.faults.append(stop.fault)
    return facts


class _Parser(PrimaryParser):
    last_statement = ""  # the first token of the statement just read; blocks and `;` do not count

    def file(self) -> None:
        scope = self.open_scope()
        while self.kind != END:
            self.statement()
            # Outside a block, 2.2 does not count a semicolon that the statement has consumed.
            if not (self.follows("}") or (self.is_3 and self.follows(";"))):
                self._end_statement()
        self.close_scope(scope)

    def _statements(self) -> None:
        scope = self.open_scope()
        while self.kind not in ("}", "case", "default", END):
            self.statement()
            if not self.follows("}", ";"):
                self._end_statement()
        self.close_scope(scope)

    def _end_statement(self) -> None:
        if self.accept(";") or self.at_statement_end():
            return
        if self.is_3 or not self.follows("}", ";") or self.kind not in STARTERS:
            self.expected("`;` or a new line")
        message = f"Squirrel 2.2 wants a new line after this `{self.kinds[self.at - 1]}`"
        self.facts.report(self.line, rules.SHARED_LINE, message)

    def statement(self) -> None:
        self.descend()
        kind = self.kind
        read = _STATEMENTS.get(kind)
        if read:
            self.advance()
            read(self)
        else:
            self._discard()
        if kind != "{" and kind != ";":
            self.last_statement = kind
        self.nesting -= 1

    def _discard(self) -> Value:
        base = self.stack
        value = self.expressions()
        self.stack = base
        return value

    def _body(self) -> None:
        """Reads the body of a branch or loop."""
        scope = self.open_scope()
        unconditional, self.unconditional = self.unconditional, False
        self.last_statement = ""
        self.statement()
        self.unconditional = unconditional
        self.close_scope(scope)

    def _loop_body(self) -> None:
        self.function.loops += 1
        self._body()
        self.function.loops -= 1

    def _condition(self) -> range:
        line, start = self.line, self.at
        self.expect("(")
        self._discard()
        self.close(")", line)
        return range(start, self.at)

    def _empty(self) -> None:
        pass

    def _block(self) -> None:
        line = self.lines[self.at - 1]
        self._statements()
        self.close("}", line)

    def _if(self) -> None:
        unconditional = self.unconditional
        conditions = []
        elses, exits = 0, False
        while True:
            conditions.append(self._condition())
            self.unconditional = False
            is_block = self.kind == "{"
            self._body()
            exits |= self.last_statement in _EXITS
            closed = is_block or self.follows("}", ";")
            if self.is_3:
                if not closed:
                    self._end_statement()
            elif self.kind == "else":
                # Squirrel 3 wants the `a()` of `if (x) a() else b()` ended first.
                self.facts.needs_2_2 |= not (closed or self.breaks[self.at])
            elif self.kind != "}":
                self._end_statement()
                # Squirrel 3 takes the semicolon of `}; else` for the end of the `if`.
                self.facts.needs_2_2 |= closed and self.kind == "else"
            if not self.accept("else"):
                break
            elses += 1
            if not self.accept("if"):
                is_block = self.kind == "{"
                self._body()
                if self.is_3 and not (is_block or self.follows("}", ";")):
                    self._end_statement()
                exits |= self.last_statement in _EXITS
                break
        for _ in range(0 if self.is_3 else elses):
            self._end_statement()
        self.unconditional = unconditional
        if exits:
            self.early_exits += conditions
        else:
            for condition in conditions:
                self.note_branch(condition)

    def _while(self) -> None:
        condition = self._condition()
        self._loop_body()
        self.note_branch(condition)

    def _do(self) -> None:
        self._loop_body()
        self.expect("while")
        self._condition()

    def _for(self) -> None:
        scope = self.open_scope()
        self.expect("(")
        if self.accept("local"):
            self._local()
        elif self.kind != ";":
            self._discard()
        for closer in ";)":
            self.expect(";")
            if self.kind != closer:
                self._discard()
        self.expect(")")
        self._loop_body()
        self.close_scope(scope)

    def _foreach(self) -> None:
        scope = self.open_scope()
        line = self.line
        self.expect("(")
        names = [self.name()]
        if self.accept(","):
            names.append(self.name())
        self.expect("in")
        self.note_use(self.expression())
        self.close(")", line)
        for name in names:
            self.declare(name, line, UNKNOWN)
        self.stack += 3  # index, value and iterator
        self._loop_body()
        self.close_scope(scope)

    def _switch(self) -> None:
        base, unconditional, start = self.stack, self.unconditional, self.at
        self.expect("(")
        self.expressions()
        self.expect(")")
        condition = range(start, self.at)
        line, height = self.line, self.stack
        self.expect("{")
        self.unconditional = False
        self.function.switches += 1
        while self.accept("case"):
            self.expression()
            self.stack = height
            self.expect(":")
            self._statements()
        if self.accept("default"):
            self.expect(":")
            self._statements()
        self.close("}", line)
        self.function.switches -= 1
        self.note_branch(condition)
        self.stack, self.unconditional = base, unconditional

    def _local(self) -> None:
        line = self.line
        if self.accept("function"):
            name = self.name()
            message = f"Squirrel 2.2 has no `local function`, as used for `{name}`"
            self.facts.report(line, rules.LOCAL_FUNCTION, message)
            self.declare(name, line, self.function_rest())
            return
        while True:
            line, base, start = self.line, self.stack, self.at
            name = self.name()
            value = self.expression() if self.accept("=") else Value("null")
            self.note_use(value)
            self.occupy(base + 1)
            self.declare(name, line, value)
            self.note_assignment(self.locals[-1], value, start)
            if not self.accept(","):
                return

    def _return(self) -> None:
        if not self.at_statement_end():
            start = self.at
            value = self._discard()
            self.function.results.append((value, range(start, self.at)))
            if value.kind == "call":
                self.facts.returned.add(value)

    def _throw(self) -> None:
        self._discard()

    def _jump(self) -> None:
        word = self.kinds[self.at - 1]
        if not self.function.loops and not (word == "break" and self.function.switches):
            self.at -= 1
            self.kind = word
            self.fail(f"`{word}` is outside any loop")

    def _try(self) -> None:
        start = self.at
        unconditional, self.unconditional = self.unconditional, False
        self.statement()
        self.unconditional = unconditional
        attempt = range(start, self.at)
        self.expect("catch")
        scope = self.open_scope()
        line = self.line
        self.expect("(")
        self.declare(self.name(), line, UNKNOWN)
        self.stack += 1
        self.expect(")")
        self._body()
        self.close_scope(scope)
        self.facts.tries.append(Branch(attempt, range(start, self.at)))

    def _function(self) -> None:
        line, base, start = self.line, self.stack, self.at
        target = Value("slot", self.name(), line)
        while self.accept("::"):
            target = Value("member", self.name(), line, target)
        self.occupy(base + 1)
        is_plain = target.kind == "slot" and self.function is self.top_level
        function = self.function_rest(target.name if is_plain else "")
        self.note_creation(target, function)
        self.note_assignment(target.name, function, start)
        self.stack = base

    def _class(self) -> None:
        base = self.stack
        name, target = self.place()
        if target != "slot":
            self.fail("a class needs a name that is not a local's or a constant's")
        self.note_creation(name, self.class_rest())
        self.stack = base

    def _const(self) -> None:
        name = self.name()
        self.expect("=")
        self._scalar(name)
        self._end_statement()
        self.constants[name] = None
        self.facts.constants.add(name)

    def _enum(self) -> None:
        name = self.name()
        self.expect("{")
        members = set()
        while not self.accept("}"):
            member = self.name()
            members.add(member)
            if self.accept("="):
                self._scalar(member)
            self.accept(",")
        self.constants[name] = frozenset(members)
        self.facts.constants.add(name)

    def _scalar(self, name: str) -> None:
        if self.kind in ("true", "false"):
            message = f"constant `{name}` is {self.kind}; Squirrel 2.2 takes a number or a string"
            self.facts.report(self.line, rules.BOOLEAN_CONST, message)
        elif self.accept("-"):
            if self.kind != NUMBER:
                self.expected("a number")
        elif self.kind not in (NUMBER, STRING):
            self.expected("a literal number or string")
        self.advance()


_STATEMENTS: dict[str, Callable[[_Parser], None]] = {
    ";": _Parser._empty,
    "{": _Parser._block,
    "if": _Parser._if,
    "while": _Parser._while,
    "do": _Parser._do,
    "for": _Parser._for,
    "foreach": _Parser._foreach,
    "switch": _Parser._switch,
    "local": _Parser._local,
    "return": _Parser._return,
    "yield": _Parser._return,
    "throw": _Parser._throw,
    "break": _Parser._jump,
    "continue": _Parser._jump,
    "try": _Parser._try,
    "function": _Parser._function,
    "class": _Parser._class,
    "const": _Parser._const,
    "enum": _Parser._enum,
}
