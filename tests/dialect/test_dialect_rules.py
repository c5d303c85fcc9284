"""The dialect rules, on code that should pass and code that should not.

The `real` tests hold the same cases against Squirrel 2.2, when NUTMAZE_SQ names one.
"""

import os
import re
import subprocess
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nutmaze.dialect import names
from nutmaze.dialect.checker import check_script
from nutmaze.dialect.cursor import MAX_NESTING
from nutmaze.dialect.rules import COMPILE_ERRORS, DIALECT_RULES
from nutmaze.games import CSGO
from nutmaze.games.csgo import script_names as api


def many_locals(count):
    return "".join(f"local v{index} = 0\n" for index in range(count))


def many_arguments(count):
    return "dummy(" + ", ".join(["0"] * count) + ")"


def many_alternatives(count):
    return "x <- " + " || ".join(["0"] * count)


CLASSES = "class A { function F() { return 1 } }\nclass B extends A {\n"

# Code, line, script. 2.2 does not compile these.
REFUSED = [
    ("syntax-error", 2, "a <- 1\nb <- (2 +)"),
    ("syntax-error", 3, "function F() {\n  return 1\n"),
    ("syntax-error", 1, "a <- 1 b <- 2"),
    ("syntax-error", 2, "a <- 1 /* a line end in here\n does not count */ b <- 2"),
    ("syntax-error", 2, "a <- [[1]\n[2]]"),
    ("syntax-error", 1, 'a <- "open\nb <- 1'),
    ("syntax-error", 1, r'a <- "C:\maps"'),
    ("syntax-error", 1, "a <- 'ab'"),
    ("syntax-error", 1, "a <- 0x123456789abcdef01"),
    ("syntax-error", 1, "a <- 018"),
    ("syntax-error", 1, "a <- 1；"),
    ("syntax-error", 2, "local a\na <- 1"),
    ("syntax-error", 2, "const A = 1\nA <- 2"),
    ("syntax-error", 2, "enum E { a }\nb <- E.c"),
    ("syntax-error", 2, "local a\nfunction F() : (a) { a = 1 }"),
    ("syntax-error", 1, "while (1) { f <- function() { break } }"),
    ("syntax-error", 1, "switch (1) { case 1: continue }"),
    ("syntax-error", 1, "function F(a = 1, b) {}"),
    ("syntax-error", 1, "print(1,)"),
    ("bom", 1, "\ufeffa <- 1"),
    ("hash-comment", 2, "a <- 1\n# it's a note"),
    ("lambda", 1, "f <- @(x) x + 1"),
    ("local-function", 1, "local function F() { return 1 }"),
    ("three-way-compare", 1, "a <- 1 <=> 2"),
    ("json-key", 1, 't <- { "a": 1 }'),
    ("unicode-escape", 1, r'a <- "\u00e9"'),
    ("bare-exponent", 1, "a <- 1e3"),
    ("boolean-const", 1, "const A = true"),
    ("boolean-const", 1, "enum E { a = false }"),
    ("shared-line", 1, "if (1) dummy(); dummy()"),
    ("shared-line", 1, "function F() { if (1) {} dummy() }"),
    ("shared-line", 1, "function F() { if (1) dummy(); else {} dummy() }"),
    ("shared-line", 1, "const A = 1; b <- 2"),
    ("shared-line", 1, "a <- {}; b <- 2"),
    ("shared-line", 1, "a <- function() {}; b <- 2"),
    ("reserved-word", 1, "local parent = 1"),
    ("reserved-word", 1, "function F(delegate) { return delegate }"),
    ("reserved-word", 1, "t <- { vargc = 1 }"),
    ("reserved-word", 2, "t <- {}\nt.parent <- 1"),
    ("reserved-word", 1, "vargv <- []"),
    ("varargs", 1, "function F(...) { return vargv.len() }"),
    ("varargs", 1, "function F(...) { foreach (v in vargv) print(v) }"),
    ("too-many-locals", 256, many_locals(256)),
    ("too-many-locals", 1, many_arguments(254)),
    ("too-many-locals", 1, many_alternatives(255)),
]

# 2.2 compiles these, and then they throw. An assert shows a wrong value.
BROKEN = [
    ("captured-local", 2, "local n = 1\nfunction F() { return n }\nF()"),
    ("captured-local", 2, "function F(n) {\n  return function() { n = 2 }\n}\nF(1)()"),
    ("captured-local", 3, "local n = 1\nt <- { n = 2 }\nfunction F() { return n }\nF()"),
    ("captured-local", 2, "local n = 1\nfunction F() { return function() : (n) {} }\nF()"),
    ("shadowed-local", 3, "n <- 1\nlocal n = 2\nfunction F() { return n }\nassert(F() == 2)"),
    ("shadowed-local", 1, "function F(type) { return function() { return type + 1 } }\nF(1)()"),
    ("base-call", 3, CLASSES + "  function F() { return base.F() }\n}\nB().F()"),
    ("locked-class", 3, "class A {}\na <- A()\nfunction A::F() {}"),
    ("leading-increment", 4, "a <- 1\nlocal n = 0\nlocal b = a\n++n\nassert(b == 1)"),
    ("missing-method", 1, "[1].find(1)"),
    ("missing-method", 2, "list <- []\nfunction F() { return list.find(1) }\nF()"),
    ("missing-method", 3, 'local parts = null\nparts = split("a b", " ")\nparts.find("a")'),
    ("missing-method", 1, "function F(list) { return list.map(abs) }\nF([])"),
    ("missing-method", 2, "t <- {}\nt.keys()"),
    ("missing-method", 2, "t <- {}\nt.setdelegate({})"),
    ("missing-method", 1, '"ff".tointeger(16) == 255 || assert(false)'),
    ("missing-call", 1, "a <- max(1, 2)"),
    ("missing-call", 2, "range <- { min = 0 }\na <- ::min(1, 2)"),
    ("missing-call", 1, 'startswith("ab", "a")'),
    ("missing-call", 1, 'split("a b", " ", true)'),
    ("missing-call", 1, 'assert(true, "why")'),
    ("null-result", 2, "local a = [2, 1]\nlocal b = a.sort()\nassert(b)"),
    ("null-result", 1, "[1, 2].reverse().top()"),
    ("null-result", 1, "function F() { local a = []; return a.sort() }\nassert(F())"),
    ("parent-slot", 2, 't <- { ["parent"] = 1 }\nassert(t.parent == 1)'),
    ("hex-escape", 1, r'assert("\x04Alert".len() == 6)'),
    ("hex-escape", 1, r'assert("\x07FF0000".len() == 7)'),
    ("precedence", 1, 'assert("a" in {} == false)'),
    ("precedence", 1, 'assert(false == "a" in {})'),
    ("precedence", 1, "assert(1 < 2 == 2 < 3)"),
    ("nul-byte", 2, "a <- 1\n\0a = 2"),
]

# These run on 2.2 and on 3.2.
PORTABLE = [
    "",
    "a <- 1; b <- 2",
    "function F() { if (1) dummy(); dummy() }",
    "function F() { local a = {}; local b = 1; const C = 1; return b }",
    "function F() {} function G() {}",
    "if (1) dummy();\nelse dummy()\ndummy()",
    "a <- [1 2, 3,]\nt <- { a = 1 b = 2, [3] = 4, function F() {} }",
    "a <- [1.0e3, 1.5E-2, 0xFFFFFFFF, 017, 08, 'a', '\\n']",
    'a <- @"two\n""lines"" \\"\nb <- "# @(x) <=> 1e3" // local function',
    '// 迷宫\r\na <- "迷宫"\r\n',
    r'assert("\x04" + "Alert" == "\x04\x41lert")',
    "local n = 1\nfunction F(n) { return n }\nfunction G(m = n) { return m }\nF(G())",
    "{ local n = 1 }\nn <- 2\nfunction F() { return n }\nF()",
    "local sin = ::sin\nfunction F() { return sin(0) }\nF()",
    "local t = {}\n::t <- t\nfunction F() { return t }\nF()",
    'function F(text) { return text.find("a") }\nF("a")',
    'local x = []\nx = "text"\nx.find("e")',
    "t <- { function map(f) { return 1 } }\nt.map(1)",
    "function max(a, b) { return a > b ? a : b }\nmax(1, 2)",
    'getroottable()["min"] <- dummy\nmin(1, 2)',
    'compilestring("::min <- dummy")()\nmin(1, 2)',
    'if ("startswith" in getroottable()) startswith("a", "a")',
    'if ("NetProps" in getroottable()) SpawnEntityFromTable("a", {}).Kill()',
    "try { [].find(1) } catch (error) {}",
    "function F() { return FromAnotherScript(1).Anything() }",
    "list <- []\nfunction Add(x) { return list.push(x) }\nAdd(1)\nlist.sort()",
    'assert(("a" in {}) == false && !("a" in {}))',
    "class A {}\nfunction A::F() {}\na <- A()",
    "a <- 1\nlocal n = 0\nlocal b = a;\n++n",
    'enum E { a, b = -2, c = "c" }\nswitch (E.a) { case E.b: break; default: dummy() }',
    "class A </ note = 1 /> { static n = 1; </ a = 1 /> m = 2; constructor() {} }",
    "function F() { yield 1 }\nforeach (i, v in F()) do { continue } while (0)",
    many_locals(254),
    many_arguments(253),
    many_alternatives(250),
]

# These run on 2.2, and 3.2 refuses them or throws.
ONLY_2_2 = [
    "local n = 1\nfunction F() : (n) { return n }\nF()",
    "t <- delegate { a = 1 } : {}\nassert(t.parent.a == 1)",
    "function F(...) { return vargc + vargv[0] }\nF(1)",
    CLASSES + "  function F() { return A.F() }\n}\nassert(B.parent == A)",
    "local base = 1",
    "t <- { rawcall = 1 }",
    "if (1) dummy() else dummy()",
    "if (1) {}; else {}",
    "dummy()\n{ dummy() }",
    r'assert("\x0004Alert".len() == 6)',
    "local n = 1\nfunction F() { n <- 2; return n }\nF()",
    "local n = 1\nclass A { n = 2; function F() { return n } }\nassert(A().F() == 2)",
]


def short(value):
    return value[:40] if isinstance(value, str) else None


def check(script, defined=()):
    return check_script(script.encode(), "a.nut", CSGO, frozenset(defined))


def found(script, defined=()):
    return [(finding.code, finding.line) for finding in check(script, defined).findings]


@pytest.mark.parametrize(("code", "line", "script"), REFUSED, ids=short)
def test_what_2_2_cannot_compile_is_reported_with_its_line(code, line, script):
    assert found(script) == [(code, line)]
    assert not check(script).loads


@pytest.mark.parametrize(("code", "line", "script"), BROKEN, ids=short)
def test_what_loads_and_then_goes_wrong_is_reported_with_its_line(code, line, script):
    assert found(script) == [(code, line)]
    assert check(script).loads


@pytest.mark.parametrize("script", PORTABLE + ONLY_2_2, ids=short)
def test_valid_2_2_gets_no_finding_and_says_whether_it_needs_2_2(script):
    verdict = check(script)
    assert (verdict.findings, verdict.loads) == ((), True)
    assert verdict.needs_2_2 == (script in ONLY_2_2)


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("NetProps.GetPropInt(self, 0)", "CS:GO has no `NetProps`"),
        ("t <- clock()", "CS:GO has no `clock`; use Time"),
        ("Entities.FindAllByName(0)", "CS:GO has no `Entities.FindAllByName`"),
        ("function F(wall) { wall.Kill() }", "CS:GO's entities have no `Kill`; use Destroy"),
        ("function Kill() { self.Kill() }", "CS:GO's entities have no `Kill`; use Destroy"),
        ("local p = Entities.First()\np.IsAlive()", "CS:GO's entities have no `IsAlive`"),
    ],
)
def test_calls_of_other_games_are_named(script, message):
    (finding,) = check(script).findings
    assert (finding.code, finding.file, finding.message) == ("missing-call", "a.nut", message)


@pytest.mark.parametrize(
    "script",
    [
        "self.GetScriptScope().Kill()",
        "function F(boss) { boss.TakeDamage(1) }",
        "CBaseEntity.Kill <- function() { Destroy() }\nself.Kill()",
        "function F(activator) { return function() { return activator } }",
        "IncludeScript(library)\nmax(1, 2)",
    ],
)
def test_what_may_be_the_maps_own_is_no_finding(script):
    assert found(script) == []


def test_names_from_other_scripts_are_no_finding():
    script = 'IncludeScript("library")\nlocal n\nfunction F(a) { return max(n, a.map(1)) }'
    assert found(script, {"max", "map", "n"}) == []
    assert {code for code, _ in found(script, {"other"})} == {
        "captured-local",
        "missing-call",
        "missing-method",
    }


def test_calls_that_csgo_gained_late_pass_and_are_known_to_the_simulator():
    assert found("function Sees(a, b) { return TraceLinePlayersIncluded(a, b, self) == 1 }") == []
    assert {"TraceLinePlayersIncluded", "DebugDrawBoxAngles"} <= api.ENGINE_GLOBALS
    assert {"GetBoundingMinsOriented", "SetFov"} <= api.ENTITY_METHODS


def test_one_run_lists_every_newer_construct():
    script = "\ufeff# note\nlocal n = 1e3\nlocal function F() {\n  return @() n\n}\nmin(1, 2)"
    assert found(script) == [
        ("hash-comment", 1),
        ("bom", 1),
        ("bare-exponent", 2),
        ("local-function", 3),
        ("lambda", 4),
        ("captured-local", 4),
        ("missing-call", 6),
    ]


def test_a_syntax_error_brings_no_guesses_about_the_unread_part():
    assert found("max(1, 2)\n)\nfunction max(a, b) {} # note") == [("syntax-error", 2)]


def test_includes_and_created_names_are_listed():
    verdict = check(
        'IncludeScript("迷宫/a")\n::DoIncludeScript("b.nut", this)\nIncludeScript("c" + n)\n'
        "a <- { b = 1 }\n::c <- 1\nfunction a::D() { local e; f = 1 }\n"
        "class G {}\nconst H = 1\nenum I { j }"
    )
    assert verdict.includes == ("迷宫/a", "b.nut")
    assert verdict.defines == {"a", "b", "c", "D", "G", "H", "I"}


def test_gbk_comments_pass():
    source = '// 迷宫\r\na <- "迷宫" /* 墙 */\r\n'.encode("gbk")
    assert check_script(source, "a.nut", CSGO).findings == ()


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_utf_16_gets_one_clear_finding(encoding):
    verdict = check_script("a <- 1\r\n".encode(encoding), "a.nut", CSGO)
    assert [finding.code for finding in verdict.findings] == ["utf-16"]
    assert not verdict.loads


@pytest.mark.parametrize(
    "opener",
    [
        "(",
        "[",
        "{",
        "f(",
        "1 + f(",
        "1 + delegate ",
        "++",
        "if (a) ",
        "for (;;) ",
        "a <- { a = ",
        "@() 1 + ",
        "1 + class { </ a = ",
        "a <- function() ",
        "a ? ",
    ],
)
def test_endless_nesting_stops_at_the_limit(opener):
    assert ("too-deep", 1) in found(opener * 5000)


def test_nesting_below_the_limit_passes():
    assert found("(" * (MAX_NESTING - 2) + "1" + ")" * (MAX_NESTING - 2)) == []


@pytest.mark.parametrize("link", ["if (a) b()\nelse ", "a + ", "a.", "f().", "!", "a;\n"])
def test_long_chains_are_not_nesting(link):
    assert found(link * 20_000 + "z") == []


def test_a_long_chain_of_copies_is_not_followed_for_ever():
    script = "v0 <- []\n" + "".join(f"v{n + 1} <- v{n}\n" for n in range(5000))
    assert found(script + "v5000.len()") == []


def test_every_rule_is_tested_and_documented():
    codes = [rule.code for rule in DIALECT_RULES]
    page = (Path(__file__).parents[2] / "docs/reference/dialect.md").read_text(encoding="utf-8")
    assert sorted(re.findall(r"^\| `([a-z0-9-]+)` \|", page, re.MULTILINE)) == sorted(codes)
    assert {case[0] for case in REFUSED + BROKEN} | {"utf-16", "too-deep", "capture-list"} == set(
        codes
    )


PIECES = ["", "\n", " ", *"{}()[];,.:=@#\"'\\", "else ", "local ", "<-", "++", "/*", "parent"]


@st.composite
def mutants(draw):
    script = draw(st.sampled_from([s for s in PORTABLE + ONLY_2_2 if len(s) < 200]))
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(script)))
        script = (
            script[:at] + draw(st.sampled_from(PIECES)) + script[at + draw(st.integers(0, 2)) :]
        )
    return script.encode()


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(mutants() | st.binary(max_size=40))
def test_any_bytes_get_a_consistent_verdict(source):
    verdict = check_script(source, "a.nut", CSGO)
    assert verdict.loads == all(f.rule not in COMPILE_ERRORS for f in verdict.findings)
    assert verdict.loads or not verdict.needs_2_2
    assert all(1 <= f.line <= source.count(b"\n") + 1 for f in verdict.findings)
    assert all(f.message.isprintable() for f in verdict.findings)


@pytest.fixture(scope="module")
def real(tmp_path_factory):
    """Gives a script to Squirrel 2.2 as the game does; says "refused", "threw" or "ran"."""
    program = os.environ.get("NUTMAZE_SQ")
    version = program and subprocess.run([program, "-v"], capture_output=True, timeout=20).stdout
    if not version or b"Squirrel 2." not in version:
        pytest.skip("NUTMAZE_SQ names no Squirrel 2.x")
    driver = tmp_path_factory.mktemp("dialect") / "driver.nut"

    def outcome(source, *, run=True):
        text = "".join(f"\\x{byte:04x}" for byte in source)
        driver.write_text(
            'local state = "refused"\n'
            f'try {{\nlocal script = compilestring("{text}")\nstate = "threw"\n'
            f'{"script()" if run else ""}\nstate = "ran"\n}} catch (error) {{}}\n'
            'print("\\n" + state)\n'
        )
        result = subprocess.run([program, driver], capture_output=True, timeout=20)
        return result.stdout.decode("latin-1").split()[-1]

    return outcome


@pytest.mark.parametrize("script", [script for _, _, script in REFUSED], ids=short)
def test_real_2_2_refuses_what_is_said_not_to_load(real, script):
    assert real(script.encode()) == "refused"


@pytest.mark.parametrize("script", [s for code, _, s in BROKEN if code != "nul-byte"], ids=short)
def test_real_2_2_throws_on_what_is_said_to_go_wrong(real, script):
    assert real(script.encode()) == "threw"


@pytest.mark.parametrize("script", PORTABLE + ONLY_2_2, ids=short)
def test_real_2_2_runs_what_gets_no_finding(real, script):
    assert real(script.encode()) == "ran"


def test_real_2_2_stops_reading_at_a_nul_byte_and_cannot_read_utf_16(real):
    assert real(b"a <- 1\n\0assert(false)") == "ran"
    assert real("a <- 1".encode("utf-16")) == "refused"


def test_real_2_2_has_the_listed_methods_and_none_of_the_newer_ones(real):
    samples = {"array": "[]", "string": '""', "number": "(1)", "function": "dummy"}
    for kind, sample in samples.items():
        reads = "\n".join(f"x <- {sample}.{name};" for name in names.METHODS[kind])
        assert real(reads.encode()) == "ran"
    for sample in [*samples.values(), "({})", "(class {})"]:
        tries = "\n".join(
            f"try {{ x <- {sample}.{name}; hits++ }} catch (e) {{}}" for name in names.NEWER_METHODS
        )
        assert real(f"local hits = 0\n{tries}\nassert(hits == 0)".encode()) == "ran"


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(source=mutants())
def test_real_2_2_loads_exactly_the_mutants_that_are_said_to_load(real, source):
    assert check_script(source, "a.nut", CSGO).loads == (real(source, run=False) == "ran")


def test_real_2_2_lacks_the_listed_functions_of_squirrel_3(real):
    newer = ["callee", "endswith", "escape", "printf", "startswith", "_versionnumber_"]
    assert set(newer) <= names.missing_in(CSGO).functions | names.missing_in(CSGO).objects
    assert {real(f"x <- {name}".encode()) for name in newer} == {"threw"}


def runs_on_3_2(script):
    vm = pytest.importorskip("squirrel").__dict__.get("SQVM") or pytest.skip("no squirrel-lang")
    try:
        vm().execute("function dummy(...) {}\n" + script)
    except RuntimeError, ValueError:
        return False
    return True


@pytest.mark.parametrize("script", [s for s in PORTABLE + ONLY_2_2 if len(s) < 200], ids=short)
def test_3_2_runs_exactly_the_scripts_that_do_not_need_2_2(script):
    assert runs_on_3_2(script) == (script in PORTABLE)
