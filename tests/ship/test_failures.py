"""A compile that fails or is interrupted. The messages are those of the 2013 SDK's compilers."""

import errno
import os
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from fake_game import COMPILERS, plan, take_names, wait_for, write

from nutmaze.errors import FileError
from nutmaze.ship import compile as compiling
from nutmaze.ship.rules import RULES
from support import ROOT, add_entity, codes, run


@pytest.fixture
def good(game, host):
    """A good map is installed, and its source has changed since. It must still be there after."""
    bsp = game.compile(host).bsp
    before = bsp.read_bytes()
    add_entity(host, "light", "lamp", origin="8 -16 999.5")
    take_names()
    yield
    assert bsp.read_bytes() == before


def line_of(finding):
    return Path(finding.file).read_text(encoding="utf-8").splitlines()[finding.line - 1]


@pytest.mark.usefixtures("good")
def test_a_leak_names_the_entity_and_keeps_the_pointfile(game, host, monkeypatch):
    plan(monkeypatch, vbsp={"leak": "light (8.00 -16.00 999.50)"})
    result = run("compile", host, *game.options)
    pointfile = game.maps / "host.nutmaze.lin"
    assert (result.exit_code, take_names(), pointfile.is_file()) == (1, ["vbsp"], True)
    for part in (f"{host}:", ": leak: ", "light lamp at 8 -16 999.5", str(pointfile), "Cure:"):
        assert part in result.stdout
    plan(monkeypatch, vbsp={"status": 1})
    game.compile(host)
    assert not pointfile.exists()


@pytest.mark.usefixtures("good")
@pytest.mark.parametrize(
    ("stage", "say", "status", "code"),
    [
        ("vbsp", "**** leaked ****", None, "leak"),
        ("vbsp", "Brush 2: areaportal brush doesn't touch two areas", None, "areaportal-leak"),
        ("vbsp", 'Error loading studio model "models/a.mdl"!', None, "missing-model"),
        ("vbsp", "Could not open instance file instances/nope.vmf", None, "missing-instance"),
        ("vbsp", "Too many brush models in map, max = 1024", 1, "compiler-limit"),
        ("vbsp", "Brush 8192: nummapbrushes == MAX_MAP_BRUSHES\nSide 5", 0, "compiler-limit"),
        ("vvis", "The map overflows the max portal count (9 of max 8)!", 1, "compiler-limit"),
        ("vrad", "BuildFacelights: 0...1...2..too many lights 9 / 8", None, "compiler-limit"),
        ("vvis", "LoadPortals: couldn't read host.prt", 0, "compiler-failed"),
        ("vrad", "No vis information, direct lighting only.", None, "compiler-failed"),
        ("vrad", "something new", 3, "compiler-failed"),
        ("vbsp", "gone without a map", 0, "compiler-failed"),
        ("vrad", "gone without lighting it", 0, "compiler-failed"),
    ],
)
def test_a_fault_is_a_finding_whatever_the_status(
    game, host, monkeypatch, stage, say, status, code
):
    plan(monkeypatch, **{stage: {"say": say} | ({} if status is None else {"status": status})})
    done = game.compile(host)
    assert ([finding.code for finding in done.findings], done.action) == ([code], "failed")
    assert take_names() == COMPILERS[: COMPILERS.index(stage) + 1]
    assert say.splitlines()[0] in done.log.read_text()


@pytest.mark.usefixtures("good")
def test_an_unknown_failure_quotes_the_compiler_harmlessly(game, host, monkeypatch):
    plan(monkeypatch, vvis={"say": "out of \x1b[2Jcheese", "status": 5})
    output = run("compile", host, *game.options).stdout
    assert ("vvis ended with status 5" in output, "out of ?[2Jcheese" in output) == (True, True)


def test_warnings_that_resemble_limits_stop_nothing(game, host, monkeypatch):
    lines = [
        "WARNING: Too many light styles on a face at (0, 0, 0)",
        "Error! Too many detail props on this map. 3 were not emitted!",
        "materialPath: D:\\too many games\\csgo\\materials",
    ]
    plan(monkeypatch, vrad={"say": "\n".join(lines)})
    assert game.compile(host).findings == []


def test_a_missing_material_is_placed_and_can_be_waived(game, host, monkeypatch):
    host.write_bytes(host.read_bytes() + b'entity\n{\n"material" "CUSTOM/WALL"\n}\n')
    plan(monkeypatch, vbsp={"say": "Material not found!: custom/wall\n" * 2})
    (finding,) = game.compile(host).findings
    assert (finding.code, line_of(finding)) == ("missing-material", '"material" "CUSTOM/WALL"')
    assert "--waive missing-material" in run("compile", host, *game.options).stdout
    done = game.compile(host, waive="missing-material")
    assert (done.ok, done.waived, done.bsp.is_file()) == (True, [finding], True)
    assert game.compile(host, waive="missing-material").action == "unchanged"
    assert codes(game.compile(host)) == {"missing-material"}
    assert run("compile", host, *game.options, "--waive", "leak").exit_code == 2


@pytest.mark.usefixtures("good")
def test_a_missing_instance_is_found_before_anything_runs(game, host):
    add_entity(host, "func_instance", "part", file="instances/nope.vmf")
    (finding,) = game.compile(host).findings
    assert (finding.code, finding.entity) == ("missing-instance", "func_instance part at 0 0 32")
    assert (line_of(finding), take_names()) == ("entity", [])


@pytest.mark.usefixtures("good")
def test_a_compiler_that_cannot_start_is_bad_input(game, host):
    write(next((game.root / "bin").glob("vvis*")), "no program")
    with pytest.raises(FileError, match="cannot start it"):
        game.compile(host)


@pytest.mark.usefixtures("good")
def test_a_pack_that_does_not_read_back_is_not_installed(game, host, monkeypatch):
    write("host_bspzip.txt", "a.txt\nhost.vmf\n")
    monkeypatch.setattr(compiling, "with_pack", lambda path, files: path.read_bytes())
    with pytest.raises(FileError, match="did not read back"):
        game.compile(host)


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


# Closing its input gives nutmaze the signal, and nutmaze alone: the compiler must not need it.
SIGNALLED = """
import os, signal, sys, threading
from nutmaze.cli import main

def send(number=getattr(signal, sys.argv[1])):
    os.read(0, 1)
    if os.name == "nt":
        signal.raise_signal(number)
    else:
        signal.pthread_kill(threading.main_thread().ident, number)

import nutmaze.ship.contents  # on Windows a library cannot load while a thread reads the input
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Thread(target=send, daemon=True).start()
main(sys.argv[2:])
"""


@pytest.mark.usefixtures("good")
@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM"])
def test_an_interrupted_compile_leaves_no_process(game, host, monkeypatch, tmp_path, how):
    plan(monkeypatch, vrad={"hang": str(tmp_path / "ids")})
    command = [sys.executable, "-c", SIGNALLED, how, "compile", host, *game.options]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as nutmaze:
        wait_for(Path("ids").exists)
        compilers = [psutil.Process(int(pid)) for pid in Path("ids").read_text().split()]
        _, errors = nutmaze.communicate(timeout=60)
    assert nutmaze.returncode == {"SIGINT": 1, "SIGTERM": 128 + signal.SIGTERM}[how]
    assert b"Traceback" not in errors
    wait_for(lambda: not any(map(is_alive, compilers)))


@pytest.mark.skipif(os.name != "nt", reason="only Windows has job objects")
@pytest.mark.usefixtures("good")
def test_the_compiler_ends_when_windows_ends_nutmaze(game, host, monkeypatch, tmp_path):
    plan(monkeypatch, vrad={"hang": str(tmp_path / "ids")})
    monkeypatch.setenv("TMPDIR", str(tmp_path))  # nothing can clear the workspace away
    with subprocess.Popen(
        [sys.executable, "-m", "nutmaze", "compile", host, *game.options]
    ) as ours:
        wait_for(Path("ids").exists)
        compilers = [psutil.Process(int(pid)) for pid in Path("ids").read_text().split()]
        ours.terminate()
    wait_for(lambda: not any(map(is_alive, compilers)))


def test_the_docs_name_every_code():
    text = (ROOT / "docs/reference/compile.md").read_text(encoding="utf-8")
    assert [rule.code for rule in RULES if f"`{rule.code}`" not in text] == []


@pytest.mark.usefixtures("good")
def test_a_compiler_that_dies_without_a_word_is_said_to_lack_dlls(game, host, monkeypatch):
    plan(monkeypatch, vbsp={"needs": ["tier0.dll"]})
    (finding,) = game.compile(host).findings
    assert (finding.code, "game's DLLs" in finding.rule.cure) == ("compiler-failed", True)


@pytest.mark.usefixtures("good")
@pytest.mark.parametrize("who", ["nutmaze", "compiler", "save"])
def test_a_full_disk_is_named(game, host, monkeypatch, who):
    def full(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    if who == "compiler":
        plan(monkeypatch, vrad={"status": 1})
        monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=0))
    else:
        monkeypatch.setattr("os.fsync" if who == "save" else "nutmaze.ship.compile.with_pack", full)
    place = "host.bsp" if who == "save" else "temp"
    with pytest.raises(FileError, match=f"{place}: cannot write it: the disk is full"):
        game.compile(host)


def test_an_unchanged_map_needs_no_write(game, host, monkeypatch):
    def read_only(*arguments, **options):
        raise OSError(errno.EROFS, "Read-only file system")

    game.compile(host)
    with monkeypatch.context() as patch:
        for method in ("unlink", "mkdir"):
            patch.setattr(Path, method, read_only)
        assert game.compile(host).action == "unchanged"
        with pytest.raises(FileError, match="its folder is read-only"):
            game.compile(host, again=True)
