"""A command writes all its files or none, and keeps what it did not write."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from nutmaze import inject_maze
from nutmaze.emit.packlist import read_pack_list
from nutmaze.files import stored_path
from support import run

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs permissions or symlinks")


@pytest.fixture
def held(monkeypatch):
    """Another program holds each file whose name is in this set, as Hammer does on Windows."""
    names, replace = set(), Path.replace

    def refuse(source, target):
        if Path(target).name in names:
            raise PermissionError(13, "Access is denied")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", refuse)
    return names


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize("name", ["host.vmf", "host_maze.nut"])
def test_a_file_that_is_held_stops_the_whole_command(host, held, name):
    inject_maze(host, at=(192, -192, 0), size=5)
    before = contents()
    held.add(name)
    result = run("inject", host, "--size", "7x5")
    assert (result.exit_code, contents()) == (2, before)
    assert f"{name}: another program holds this file" in result.stderr


@pytest.mark.skipif(os.name != "nt", reason="only Windows refuses to replace an open file")
def test_a_map_that_is_open_is_reported_and_its_script_stays(host):
    inject_maze(host, at=(192, -192, 0), size=5)
    before = contents()
    with host.open("rb"):
        assert "another program holds" in run("inject", host, "--size", "7x5").stderr
    assert contents() == before


@pytest.mark.parametrize(
    ("path", "command"),
    [
        ("a.png", "preview -o a.png"),
        ("a.svg", "preview -o a.svg"),
        ("maze.toml", "init --force"),
        ("build/maps/maze.vmf", "build --force"),
        ("csgo/scripts/vscripts/maze.nut", "install --game-dir csgo --force"),
    ],
)
def test_what_nutmaze_did_not_write_gets_a_backup_with_its_permissions(path, command):
    run("build")
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text("# mine")
    Path(path).chmod(0o600)
    for _ in range(2):
        assert run(*command.split()).exit_code == 0
    (backup,) = Path().rglob("*.bak*")
    assert (backup.read_text(), backup.stat().st_mode) == ("# mine", Path(path).stat().st_mode)
    assert os.name == "nt" or backup.stat().st_mode & 0o777 == 0o600


@posix_only
@pytest.mark.parametrize(
    "command",
    [
        "build -o loop",
        "build loop",
        "inject loop --at 0,0,0",
        "preview -o loop.png",
        "install loop",
        "init loop --force",
        "install --game-dir loop",
        "check loop",
    ],
)
def test_a_symlink_loop_is_bad_input(command):
    run("build")
    for name in ("loop", "loop.png"):
        Path(name).symlink_to(name)
    result = run(*command.split())
    assert (result.exit_code, "loop" in result.stderr, Path("loop").is_symlink()) == (2, True, True)


@pytest.mark.skipif(os.name != "nt", reason="only Windows' shells do this")
def test_a_quoted_path_that_ends_in_a_backslash_is_taken():
    assert run("build", "-o", 'my maps"').exit_code == 0
    assert Path("my maps/maps/maze.vmf").is_file()
    assert "leave out the backslash" in run("build", "-o", 'my maps" --force').stderr


def test_the_pack_list_is_in_the_encoding_that_bspzip_reads(host):
    done = inject_maze(host, at=(192, -192, 0), size=5, scripts="café")
    assert "café".encode("mbcs" if os.name == "nt" else "utf-8") in done.pack_list.read_bytes()
    assert read_pack_list(done.pack_list)["scripts/vscripts/host_maze.nut"].is_file()


@posix_only
@pytest.mark.parametrize("fault", ["damaged", "taken"])
def test_jinjas_cache_in_the_temporary_folder_never_changes_or_stops_a_build(tmp_path, fault):
    def script():
        command = [sys.executable, "-m", "nutmaze", "build", "--force"]
        subprocess.run(command, env=os.environ | {"TMPDIR": str(tmp_path)}, check=True)
        return Path("build/scripts/vscripts/maze.nut").read_bytes()

    first = script()
    (folder,) = tmp_path.glob("_jinja2-cache-*")
    assert script() == first
    for path in folder.iterdir():
        path.write_bytes(path.read_bytes()[:100])
    if fault == "taken":
        shutil.rmtree(folder)
        folder.write_text("not a folder")
    assert script() == first


@pytest.mark.skipif(os.name != "nt", reason="only Windows has network paths")
@pytest.mark.parametrize(
    "share", ["//host/share", r"\\host\share", r"\\?\UNC\host\share", r"\??\UNC\h\s"]
)
def test_a_path_in_a_map_never_leads_to_a_network_share(share):
    assert stored_path(Path("maps"), f"{share}/maze.toml") == Path("maps/maze.toml")
    assert stored_path(Path("maps"), "D:/work/maze.toml") == Path("D:/work/maze.toml")
    assert stored_path(Path("maps"), "../maze.toml") == Path("maze.toml")
