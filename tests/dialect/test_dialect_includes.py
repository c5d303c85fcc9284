"""A script is judged together with what it includes, and with the scripts beside it."""

import pytest

from nutmaze.check.run import check_maps
from nutmaze.dialect import checker
from nutmaze.dialect.checker import ScriptChecker
from nutmaze.dialect.folders import ScriptFiles
from nutmaze.games import CSGO

# `min` is never defined, so its finding shows that every include was found and read.
USES = "\nx <- clamp(1, 2, 3)\ny <- min(1, 2)"
CLAMP = "function clamp(x, low, high) { return x }"
ONLY_MIN = ["CS:GO has no `min`"]


def messages(script, neighbours=(), **includes):
    scripts = {name: text.encode() for name, text in includes.items()} | {"main": script.encode()}
    others = [text.encode() for text in neighbours]
    result = ScriptChecker(CSGO).check(script.encode(), "main.nut", scripts.get, others)
    return [finding.message for finding in result.findings]


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder / next(iter(files))


def messages_on_disk(folder, files):
    (report,) = check_maps(write(folder, files)).files
    return [finding.message for finding in report.findings]


def test_an_include_excuses_only_what_it_defines():
    assert messages('IncludeScript("a")' + USES, a=CLAMP + "\nt <- { min = 0 }") == ONLY_MIN


def test_includes_are_followed_through_cycles():
    a, b = 'DoIncludeScript("b", this)', f'IncludeScript("a")\nIncludeScript("main")\n{CLAMP}'
    assert messages('IncludeScript("a")' + USES, a=a, b=b) == ONLY_MIN


@pytest.mark.parametrize(
    "include",
    [
        'IncludeScript("absent")',
        'IncludeScript("part" + 1)',
        'IncludeScript.call(this, "a")',
        'IncludeScript("nested")',
        'IncludeScript("computed")',
        'IncludeScript("broken")',
    ],
)
def test_an_include_that_cannot_be_read_may_define_anything(include):
    uses = "\nNetProps.F()\nself.Kill()\nEntities.Walk()\nroute <- []\nroute.find(1)"
    others = {"nested": 'IncludeScript("absent")', "computed": "IncludeScript(x)", "broken": ")"}
    assert messages(include + USES + uses, **others) == []


def test_no_include_excuses_what_no_script_can_change():
    script = 'IncludeScript("absent")\nlocal list = []\nlist.find(1)\nfunction F() { return list }'
    assert messages(script) == [
        "arrays have no `find` in Squirrel 2.2",
        "`list` is a local of line 2, outside this function",
    ]


def test_an_include_may_add_methods_and_replace_slots():
    script = 'route <- []\nIncludeScript("a")\nroute.find("x")\nself.Kill()'
    assert messages(script, a='route = "text"\nCBaseEntity.Kill <- dummy') == []
    assert len(messages(script, a="function Kill() {}")) == 2


def test_an_include_or_a_neighbour_may_hold_the_test_for_a_game():
    test = '::TF <- "NetProps" in getroottable()'
    script = 'IncludeScript("a")\nif (!CSGO) MaxClients()'
    assert messages(script, a='IncludeScript("b")\nCSGO <- !TF', b=test) == []
    assert messages(script, a="CSGO <- false") == ["CS:GO has no `MaxClients`"]
    assert messages("if (TF) MaxClients()", [test]) == []


def test_a_neighbour_supplies_its_root_slots_but_not_its_scope():
    assert messages(USES, ["::clamp <- dummy\nfunction min(a, b) {}"]) == ONLY_MIN


def test_a_neighbour_that_includes_the_script_supplies_its_scope_too():
    assert messages(USES, ['IncludeScript("a")\nIncludeScript("main")'], a=CLAMP) == ONLY_MIN


def test_so_does_a_neighbour_that_includes_it_by_way_of_another():
    assert messages(USES, [f'{CLAMP}\nIncludeScript("a")'], a='IncludeScript("main")') == ONLY_MIN


@pytest.mark.parametrize(
    "load", ['DoIncludeScript("a", null)', 'IncludeScript("a", getroottable())']
)
def test_what_a_neighbour_loads_into_the_root_table_is_supplied(load):
    neighbour = f'{load}\nIncludeScript("b", null)'
    assert messages(USES, [neighbour], a=CLAMP, b="function min(a, b) {}") == ONLY_MIN


def test_a_clean_script_opens_no_other():
    result = ScriptChecker(CSGO).check(b'IncludeScript("a")', "main.nut", pytest.fail)
    assert (result.findings, result.includes) == ((), ("a",))


@pytest.mark.parametrize(
    ("script", "name", "library"),
    [
        ("main.nut", "tools", "tools.nut"),
        ("main.nut", "TOOLS.Nut", "Tools.NUT"),
        ("main.nut", r"Shared\\tools", "shared/tools.nut"),
        ("main.nut", "./shared//tools.nut", "Shared/tools.nut"),
        ("arena/boss/main.nut", "shared/tools", "shared/tools.nut"),
        ("VScripts/a/b/c/d/e/main.nut", "tools", "VScripts/tools.nut"),
    ],
)
def test_an_include_is_found_as_the_game_finds_it(tmp_path, script, name, library):
    files = {script: f'IncludeScript("{name}"){USES}', library: CLAMP}
    assert messages_on_disk(tmp_path, files) == ONLY_MIN


@pytest.mark.parametrize(
    ("script", "name", "library"),
    [
        ("vscripts/arena/main.nut", "tools", "vscripts/arena/tools.nut"),
        ("vscripts/main.nut", "tools", "tools.nut"),
        ("vscripts/main.nut", "../tools", "tools.nut"),
        ("a/b/c/d/main.nut", "tools", "tools.nut"),
        ("vscripts/main.nut", "tools", "vscripts/tools.nut/folder.nut"),
    ],
)
def test_an_include_is_not_looked_for_elsewhere(tmp_path, script, name, library):
    files = {script: f'IncludeScript("{name}"){USES}', library: CLAMP}
    assert messages_on_disk(tmp_path, files) == []


@pytest.mark.parametrize(
    ("script", "neighbour", "stranger"),
    [
        ("a/main.nut", "a/setup.nut", "b/setup.nut"),
        ("a/b/main.nut", "a/setup.nut", "a/c/setup.nut"),
        ("vscripts/a/b/main.nut", "vscripts/a/c/setup.nut", "vscripts/d/setup.nut"),
        ("vscripts/a/main.nut", "vscripts/setup.nut", "setup.nut"),
    ],
)
def test_neighbours_are_the_scripts_that_may_be_the_same_maps(
    tmp_path, script, neighbour, stranger
):
    files = {script: USES, neighbour: "::clamp <- dummy", stranger: "::min <- dummy"}
    assert messages_on_disk(tmp_path, files) == ONLY_MIN


def test_a_folder_of_scripts_is_parsed_once(tmp_path, monkeypatch):
    parsed, read_script = [], checker.read_script
    monkeypatch.setattr(checker, "read_script", lambda *a: parsed.append(a[0]) or read_script(*a))
    files = {f"s{n}.nut": f'IncludeScript("tools") // {n}{USES}' for n in range(20)}
    folder = tmp_path / "vscripts"  # or scripts in the folders above would count as neighbours
    write(folder, files | {"tools.nut": CLAMP})
    scripts = ScriptFiles(1 << 20, ScriptChecker(CSGO))
    for path in [folder / name for name in files] * 2:
        assert len(scripts.check(path, path.read_bytes()).findings) == 1
    assert len(parsed) == 21
