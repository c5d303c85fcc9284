"""Several paths, folders, maps with no maze, and GitHub's annotations."""

import os
import re
from collections import Counter
from pathlib import Path
from urllib.parse import unquote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nutmaze import check_maps, inject_maze
from nutmaze.check import rules
from nutmaze.check.report.formats import FORMATS
from nutmaze.check.report.model import FileReport, Report
from nutmaze.dialect import checker
from nutmaze.errors import FileError, MapError
from nutmaze.findings import Finding
from shapes import block, entity, hall, write
from support import append, codes, run

LAMBDA = "\nlocal f = @(x) x\n"
AT = {"at": (-256, 256, 0), "size": 5}


def put(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, newline="\n")


def running(names):
    return entity("logic_script", targetname="s", origin="0 900 8", vscripts=names)


def checked(*paths, **options):
    return [Path(file.file).as_posix() for file in check_maps(*paths, **options).files]


def places(report):
    return [(Path(finding.file).name, finding.code) for finding in report.findings]


def test_a_map_with_no_maze_passes_with_play_not_judged():
    result = run("check", hall())
    assert (result.exit_code, "not judged: play: no maze was found" in result.stdout) == (0, True)


def test_a_map_with_no_maze_gets_the_map_rules_and_the_dialect_rules():
    put("scripts/vscripts/a.nut", 'IncludeScript("b")')
    for name in ("b", "late", "unused"):
        put(f"scripts/vscripts/{name}.nut", LAMBDA)
    auto = entity("logic_auto", outputs=[("OnMapSpawn", "s", "RunScriptFile", "late.nut")])
    path = hall(entities=[running("a.nut"), auto, entity("light", origin="0 0 -99")])
    expected = [("m.vmf", "entity-in-void"), ("late.nut", "lambda"), ("b.nut", "lambda")]
    assert places(check_maps(path)) == expected


def test_a_script_that_the_game_may_have_is_not_judged_and_may_define_anything():
    put("scripts/vscripts/a.nut", "function F() { return clamp(1, 2, 3) }")
    assert codes(check_maps(hall(entities=[running("a")]))) == {"missing-call"}
    (file,) = check_maps(hall(entities=[running("a"), running("warmup/warmup_arena.nut")])).files
    assert (file.findings, "may ship with the game" in file.not_judged[0]) == ([], True)


def test_scripts_of_one_entity_share_a_scope():
    put("scripts/vscripts/a.nut", "function F() { return clamp(1, 2, 3) }")
    put("scripts/vscripts/lib.nut", "function clamp(a, b, c) { return a }")
    assert check_maps(hall(entities=[running("lib a")])).ok
    assert not check_maps(hall(entities=[running("lib"), running("a")])).ok


def test_paths_come_singly_severally_or_in_a_list_and_each_file_once():
    hall("a/m.vmf")
    put("b.nut", "")
    assert checked("a") == ["a/m.vmf"]
    assert checked(["a", Path("b.nut")]) == checked("a", "b.nut", "a/m.vmf") == ["a/m.vmf", "b.nut"]
    put("c.nut", LAMBDA)
    assert [run("check", "a", name).exit_code for name in ("b.nut", "c.nut")] == [0, 1]


def test_a_folder_is_searched_at_any_depth_but_for_leftovers():
    hall("p/a/b/c/M.VMF")
    put("p/x/y/z.nut", "")
    for name in (".git/a.nut", "a/.old/a.vmf", "a.nut.bak", "a.vmf.bak2", "a.bak.vmf", "._a.vmf"):
        put(f"p/{name}", LAMBDA)
    assert checked("p") == ["p/a/b/c/M.VMF", "p/x/y/z.nut"]
    assert checked("p/.git") == ["p/.git/a.nut"]


@pytest.mark.skipif(os.name == "nt", reason="making a link takes a privilege")
def test_links_that_loop_are_harmless():
    hall("p/m.vmf", entities=[running("self")])
    put("p/scripts/vscripts/real.nut", "")
    for name, target in {"up": "..", "here": ".", "o.vmf": "o.vmf", "a.vmf": "m.vmf"}.items():
        Path("p", name).symlink_to(target)
    Path("p/scripts/vscripts/self.nut").symlink_to("self.nut")
    assert (checked("p"), check_maps("p").ok) == (["p/m.vmf", "p/scripts/vscripts/real.nut"], True)


def test_prefabs_and_instances_are_not_judged_as_whole_maps():
    part = ([block((0, 0, 0), (9, 9, 9))], [entity("light", origin="0 0 64")])
    for name in ("parts/Lamp", "a_prefab", "unseen"):
        write(f"p/{name}.vmf", *part)
    write("p/spare.vmf", [], [entity("func_instance_parms")])
    hidden = f"hidden\n{{\n{entity('func_instance', file='unseen')}}}\n"
    hall("p/m.vmf", entities=[entity("func_instance", file="parts/lamp"), hidden])
    assert (checked("p"), check_maps("p").ok) == (["p/m.vmf"], True)
    assert check_maps("p/m.vmf", "p/parts/Lamp.vmf").ok
    assert not check_maps("p/parts").ok


def test_a_script_is_reported_once_whichever_maps_run_it():
    done = inject_maze(hall("p/m.vmf", entities=[running("hosts")]), **AT)
    append(done.script, LAMBDA)
    for name in ("hosts", "shared", "alone"):
        put(f"p/scripts/vscripts/{name}.nut", LAMBDA)
    for name in "ab":
        hall(f"p/{name}.vmf", entities=[running("shared")])
    found = places(check_maps("p", Path("p").absolute(), presses=1))
    names = (done.script.name, "hosts.nut", "shared.nut", "alone.nut")
    assert Counter(found) == {(name, "lambda"): 1 for name in names}


def test_each_script_is_parsed_once(monkeypatch):
    sources = [f'IncludeScript("s0")\nfunction F{n}() {{ clamp(1, 2, 3) }}' for n in range(30)]
    for number, source in enumerate(sources):
        put(f"p/scripts/vscripts/s{number}.nut", source)
    for name in "ab":
        hall(f"p/{name}.vmf", entities=[running("s1 s2")])
    parsed, usual = Counter(), checker.read_script
    monkeypatch.setattr(checker, "read_script", lambda *a: parsed.update(a[:1]) or usual(*a))
    assert len(check_maps("p").findings) == 30
    assert {parsed[source.encode()] for source in sources} == {1}


def test_an_unreadable_file_is_a_finding_and_hides_no_other():
    put("p/a.vmf", "\n\nworld\n{")
    hall("p/b.vmf", entities=[entity("func_instance", file="a")])
    hall("p/c.vmf", entities=[running("huge"), entity("light", origin="0 0 -99")])
    put("p/scripts/vscripts/huge.nut", " " * (5 << 20))
    put("p/z.nut", LAMBDA)
    report = check_maps("p", "gone.vmf")
    unreadable = [name for name, code in places(report) if code == "unreadable"]
    assert (sorted(unreadable), report.findings[0].line) == (["a.vmf", "gone.vmf", "huge.nut"], 4)
    assert codes(report) == {"unreadable", "entity-in-void", "lambda"}
    assert run("check", "p/a.vmf").exit_code == 2


def test_nothing_to_check_is_bad_input():
    Path("p").mkdir()
    with pytest.raises(FileError, match=r"no \.vmf or \.nut in this folder"):
        check_maps("p")
    write("p/a_prefab.vmf")
    with pytest.raises(FileError, match="no whole map or script"):
        check_maps("p")


def test_a_named_button_need_be_in_only_one_of_the_maps():
    hall("p/a.vmf")
    inject_maze(hall("p/b.vmf"), name="maze", **AT)
    assert check_maps("p", button="maze_button", presses=1).files[1].figures[0].solvable == 1
    with pytest.raises(MapError, match="--button is lever; no map here has"):
        check_maps("p", button="lever")


def test_github_gets_each_finding_on_its_line(monkeypatch):
    put("p/a,b.nut", LAMBDA)
    hall("p/m.vmf", entities=[entity("light", origin="0 0 -99")])
    monkeypatch.setenv("GITHUB_WORKSPACE", str(Path.cwd()))
    monkeypatch.chdir("p")
    result = run("check", ".", "--format", "github", "--waive", "entity-in-void")
    error, waived, unjudged, _ = result.stdout.splitlines()
    assert result.exit_code == 1
    assert error.startswith("::error file=p/a%2Cb.nut,line=2,title=lambda::")
    assert re.match(r"::notice file=p/m.vmf,line=\d+,title=waived%3A entity-in-void::", waived)
    assert unjudged.startswith("::notice file=p/m.vmf,title=not judged::play")


texts = st.lists(st.sampled_from(["%", "%0A", "\n", "\r", "::", ",", "a=", "迷", "::error::"]))


@given(texts.map("".join), texts.map("".join))
def test_no_text_breaks_out_of_an_annotation(name, message):
    finding = Finding(rule=rules.LEAK, message=message, file=f"xy{name}.vmf", line=3)
    line, _ = FORMATS["github"](Report([FileReport("m", [finding])])).splitlines()
    file, text = re.fullmatch("::error file=([^:,]*),line=3,title=leak::(.*)", line).groups()
    assert unquote(file) == f"xy{name}.vmf"
    assert unquote(text).startswith(f"{message}\nIn the game: ")


def test_a_pattern_that_the_shell_left_alone_is_expanded():
    for name in ("a.nut", "b.nut", "c.txt"):
        put(name, "")
    assert [file.file for file in check_maps("*.nut").files] == ["a.nut", "b.nut"]
