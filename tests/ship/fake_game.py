"""A game's folder whose programs are `fake_program.py`."""

import ensurepip
import functools
import io
import json
import os
import shlex
import sys
import time
import zipfile
from pathlib import Path

import vdf

from nutmaze import compile_map
from nutmaze.bsp.pack import read_pack

HERE = Path(__file__).parent
EXE = ".exe" if os.name == "nt" else ""
COMPILERS = ["vbsp", "vvis", "vrad"]


@functools.cache
def _windows_launcher():
    """What pip puts before a script to make an .exe of it."""
    (wheel,) = Path(ensurepip.__file__).parent.glob("_bundled/pip-*.whl")
    with zipfile.ZipFile(wheel) as archive:
        return archive.read("pip/_vendor/distlib/t64.exe")


def write_program(path):
    code = (
        f"import sys; sys.path[:0] = {[str(HERE), str(HERE.parent / 'bsp')]!a}; "
        f"import fake_program; fake_program.main({path.stem!r}, {path.suffix == '.exe'})"
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    if os.name == "nt":
        script = io.BytesIO()
        with zipfile.ZipFile(script, "w") as archive:
            archive.writestr("__main__.py", code)
        shebang = f'#!"{sys.executable}" -S\n'.encode()
        path.write_bytes(_windows_launcher() + shebang + script.getvalue())
    else:
        path.write_text(f'#!/bin/sh\nexec {shlex.join([sys.executable, "-S", "-c", code])} "$@"\n')
        path.chmod(0o755)


def write_compilers(folder, suffix=EXE):
    for name in COMPILERS:
        write_program(folder / f"{name}{suffix}")


def plan(monkeypatch, **programs):
    monkeypatch.setenv("FAKE_PLAN", json.dumps(programs))


def take_calls():
    """The commands that ran since the last look."""
    path = Path(os.environ["FAKE_CALLS"])
    lines = path.read_text(encoding="utf-8").splitlines()
    path.write_text("")
    return [json.loads(line) for line in lines]


def take_names():
    return [call[0] for call in take_calls()]


def wait_for(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.05)
    raise AssertionError("it did not happen within a minute")


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in Path(folder).rglob("*")}


def packed_scripts(bsp):
    names = (name for name in read_pack(bsp) if name.startswith("scripts/vscripts/"))
    return {name.removeprefix("scripts/vscripts/") for name in names}


class FakeGame:
    def __init__(self, root, suffix=EXE, folder="csgo", compilers="bin"):
        self.root, self.folder = root, root / folder
        self.folder.mkdir(parents=True)
        (self.folder / "gameinfo.txt").write_text('"GameInfo"\n{\n}\n')
        self.maps, self.scripts = self.folder / "maps", self.folder / "scripts" / "vscripts"
        self.options = ("--game-dir", self.folder, "--no-check")
        if suffix is not None:
            write_compilers(root / compilers, suffix)
        write_program(root / (folder + (EXE or ".sh")))

    def compile(self, source="build", **options):
        return compile_map(source, **{"game_dir": self.folder, "check": False, **options})


def write(path, data):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return path


def calls_up_to_the_launch():
    wait_for(lambda: "+map" in Path(os.environ["FAKE_CALLS"]).read_text())
    return take_calls()


def add_app(app, **state):
    """Returns the app's folder."""
    steam = Path("Steam").absolute()
    write_program(steam / ("steam.exe" if EXE else "steam.sh"))
    manifest = vdf.dumps({"AppState": {"installdir": f"app {app}", **state}})
    write(steam / "steamapps" / f"appmanifest_{app}.acf", manifest)
    return steam / "steamapps" / "common" / f"app {app}"


def left_in(temporary_folder):
    """Apart from jinja's compiled templates, which are meant to stay."""
    return [path for path in temporary_folder.iterdir() if "cache" not in path.name]
