"""`missing-call` and `missing-method` fire only when the call is sure to fail in CS:GO."""

import pytest

from nutmaze.dialect.checker import check_script
from nutmaze.games import CSGO

TEST = '"CTFPlayer" in getroottable()'
CALL = 'ClientPrint(null, 3, "go")'


def found(script):
    return [(f.code, f.line) for f in check_script(script.encode(), "a.nut", CSGO).findings]


@pytest.mark.parametrize(
    "script",
    [
        f"if ({TEST}) {CALL}",
        f"local tf = {TEST}\nif (tf) {CALL}",
        f"::TF <- {TEST}\nfunction Greet() {{ if (::TF) {CALL} }}",
        f"function Greet() {{ if (TF) {CALL} }}\nTF <- {TEST}",
        f"game <- {{ tf = {TEST} }}\ngame.tf && {CALL}",
        f"local tf = {TEST}\nlocal csgo = !tf\ncsgo ? dummy() : {CALL}",
        f"local tf = {TEST}\nfunction Greet() : (tf) {{ while (tf) {CALL} }}",
        f"function IsTF() {{ return {TEST} }}\nif (IsTF()) {CALL}",
        f"function IsTF() {{ if ({TEST}) return true\nreturn false }}\nif (IsTF()) {CALL}",
        f'game <- "csgo"\nif ({TEST}) game = "tf"\nswitch (game) {{ case "tf": {CALL} }}',
        f'if ({TEST}) ::TF <- 1\nif ("TF" in getroottable()) {CALL}',
        f"local tf = true\ntry {{ NetProps }} catch (error) {{ tf = false }}\nif (tf) {CALL}",
        f"function Greet() {{ if (!({TEST})) return\n{CALL} }}",
        f"if (!({TEST})) {{ printl(1); return; }}\n{CALL}",
        f"foreach (x in []) {{ if (!({TEST})) continue\n{CALL} }}",
        f"function Say() {{ {CALL} }}\nfunction Greet() {{ Say() }}\nif ({TEST}) Greet()",
        f'if ("ScriptIsWarmupPeriod" in getroottable()) dummy()\nelse {CALL}',
        f'if (getroottable().rawin("SomeModsClass")) {CALL}',
        f'local root = getroottable()\nif ("SomeModsClass" in root) {CALL}',
        f'if ("SomeModsMethod" in CBaseEntity) {CALL}',
        f"if ({TEST}) NetProps.SetPropInt(self, 0, 0)",
        'new <- _version_.find("3.") != null\nif (new) x <- [2, 1].sort().map(abs)',
    ],
)
def test_code_behind_a_test_for_a_game_is_no_finding(script):
    assert found(script) == []


@pytest.mark.parametrize(
    "script",
    [
        f"local tf = {TEST}\nif (tf) dummy()\n{CALL}",
        f"local tf = {TEST}, on = true\nif (on) {CALL}",
        f"{{ local on = {TEST} }}\nlocal on = true\nif (on) {CALL}",
        f"function A() {{ if ({TEST}) return }}\nfunction B() {{ {CALL} }}",
        f"if ({TEST}) {{ foreach (x in []) break }}\n{CALL}",
        f"if ({TEST}) f <- function() {{ return }}\n{CALL}",
        f"if ({TEST}) Say()\nSay()\nfunction Say() {{ {CALL} }}",
        f"t <- {{ tf = {TEST}, on = true }}\nif (t.on) {CALL}",
        f'::ready <- 1\nif (!("ready" in getroottable())) {CALL}',
        f'function Greet(options) {{ if ("loud" in options) {CALL} }}',
        f"try {{ dummy() }} catch (error) {{ {CALL} }}",
        f"{CALL} || {TEST}",
    ],
)
def test_code_that_does_not_depend_on_such_a_test_is_still_reported(script):
    assert found(script) == [("missing-call", script.count("\n") + 1)]


@pytest.mark.parametrize(
    "script",
    [
        'if (!("Rules" in getroottable())) ::Rules <- []\nRules.Apply()',
        'if (!("Rules" in this)) Rules <- {}\nlocal rules = Rules\nrules.keys()',
        'try { ::Route } catch (error) { ::Route <- [] }\nRoute.find("a")',
        'if (Time() < 1) ::Route <- []\nRoute.find("a")',
        'defaults <- { route = [] }\nfunction F() { return route.find("a") }',
        'other.route <- []\nroute.find("a")',
        't <- {}\nif (!("route" in t)) t.route <- []\nt.route.find("a")',
        "Boss.Kill()",
        "::Arena.doors.map(abs)",
    ],
)
def test_a_slot_that_another_script_may_have_made_has_no_type(script):
    assert found(script) == []


@pytest.mark.parametrize(
    "script",
    [
        "::route <- []\nroute.find(1)",
        "function Reset() { route <- [] }\nfunction F() { route.find(1) }",
        "class Path { route = []\nfunction F() { route.find(1) } }",
        "t <- { route = [] }\nt.route.find(1)",
    ],
)
def test_a_slot_that_the_script_surely_makes_keeps_its_type(script):
    assert found(script) == [("missing-method", 2)]


def test_many_tests_for_a_game_take_no_long_time():
    script = f"v0 <- {TEST}\n" + "".join(f"if (v{n}) v{n + 1} <- 1\n" for n in range(3000))
    assert found(script) == []
