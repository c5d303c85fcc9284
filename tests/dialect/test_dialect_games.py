"""The rules follow the game: TF2 and CS:S have Squirrel 3.2, and other calls than CS:GO."""

import pytest
from hypothesis import given, settings
from test_dialect_rules import BROKEN, PORTABLE, REFUSED, mutants, runs_on_3_2, short

from nutmaze.dialect import check_script
from nutmaze.games import GAMES

REFUSED_BY_3_TOO = ("syntax-error", "bom", "too-many-locals", "reserved-word")
ONLY_3 = [
    *(s for code, _, s in REFUSED if code not in REFUSED_BY_3_TOO),
    *(s for code, _, s in BROKEN if code not in ("nul-byte", "missing-call") and ": (" not in s),
    "local parent = 1\nt <- { delegate = parent }",
    "[2, 1].map(@(x) x).filter(@(i, x) x).find(1)",
    'assert("ff".tointeger(16) == 255 && startswith("ab", "a"), "why")',
    "f <- function[{ a = 1 }]() { return a }",
    "function F() { return {} }\nt <- F() { a = 1 }",
    "mask <- 0xFFFFFFFFFF",
]


def found(script, game):
    findings = check_script(script.encode(), "a.nut", GAMES[game]).findings
    return [(finding.code, finding.message) for finding in findings]


@pytest.mark.parametrize("script", ONLY_3 + PORTABLE, ids=short)
def test_squirrel_3_gets_no_finding(script):
    assert found(script, "tf2") == found(script, "css") == []
    assert not check_script(script.encode(), "a.nut", GAMES["tf2"]).needs_2_2


@pytest.mark.parametrize(
    ("code", "script"),
    [
        ("capture-list", "local n = 1\nfunction F() : (n) { return n }"),
        ("reserved-word", "local base = 1"),
        ("syntax-error", "t <- delegate { a = 1 } : {}"),
        ("syntax-error", "if (1) dummy() else dummy()"),
        ("syntax-error", "if (1) {}; else {}"),
        ("syntax-error", "local n = 1\nfunction F() { n <- 2 }"),
        ("missing-call", "function F(...) { return vargc }\nF()"),
        ("missing-method", '"ab".startswith("a")'),
    ],
)
def test_what_squirrel_3_cannot_run_is_reported(code, script):
    assert [each for each, _ in found(script, "tf2")] == [code]
    assert not runs_on_3_2(script)


@pytest.mark.parametrize(
    ("script", "lacking"),
    [
        ('ScriptPrintMessageChatAll("Go")', {"tf2", "css"}),
        ('NetProps.GetPropInt(self, "m_iHealth")', {"csgo"}),
        ("self.Kill()", {"csgo"}),
        ("max(1, 2)", {"csgo", "tf2", "css"}),
        ("self.IsSurvivor()", {"csgo", "tf2"}),  # the methods of CS:S's players are not published
        ("CTFPlayer.Revive <- function() { this.DispatchSpawn() }", {"csgo"}),
        ('if ("ScriptGetGameMode" in getroottable()) ScriptPrintMessageChatAll("Go")', set()),
    ],
)
def test_a_call_is_reported_only_in_the_games_that_surely_lack_it(script, lacking):
    assert {game for game in GAMES if found(script, game)} == lacking
    assert all(found(script, game)[0][1].startswith(GAMES[game].title) for game in lacking)


@settings(max_examples=300)
@given(mutants())
def test_what_is_said_not_to_load_on_3_2_does_not_compile_there(source):
    text = "".join(f"\\x{byte:02x}" for byte in source)
    if not check_script(source, "a.nut", GAMES["tf2"]).loads:
        assert not runs_on_3_2(f'compilestring("{text}")')
