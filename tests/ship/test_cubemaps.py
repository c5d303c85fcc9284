"""A map stays ours after the game's `buildcubemaps`, and its cubemaps are never lost."""

import json

import pytest
from fake_game import write
from sample_bsp import PACK, lumps_of, with_lumps, zipped

from nutmaze.bsp import read_pack
from nutmaze.errors import FileError
from support import append

CUBEMAPS = {
    "materials/maps/maze/c-64_128_0.hdr.vtf": b"built",
    "materials/maps/maze/cubemapdefault.vtf": b"built too",
}


def rewrite(bsp, files=CUBEMAPS, lumps=()):
    """As the game does, this moves the lumps and the packed files."""
    old = {number: lump for number, (*_, lump) in enumerate(lumps_of(bsp.read_bytes())) if lump}
    pack = zipped(dict(reversed((read_pack(bsp) | files).items())))
    write(bsp, with_lumps(dict(reversed((old | {PACK: pack} | dict(lumps)).items())), 21))


@pytest.fixture
def script(build):
    return build(size=5).script


@pytest.fixture
def bsp(game, script):
    return game.compile().bsp


def test_a_repack_keeps_the_cubemaps_and_a_compile_keeps_a_backup(game, script, bsp):
    rewrite(bsp)
    assert game.compile().action == "unchanged"
    for _ in range(2):
        append(script, "// more")
        done = game.compile()
        assert (done.action, done.backup) == ("repacked", None)
    assert CUBEMAPS.items() <= read_pack(game.compile(again=True).backup).items()
    assert game.compile(again=True).backup is None


def test_cubemaps_that_are_built_during_a_repack_get_a_backup(game, script, bsp, monkeypatch):
    monkeypatch.setattr("nutmaze.ship.compile.Job._check", lambda *_: rewrite(bsp) or True)
    append(script, "// more")
    assert CUBEMAPS.items() <= read_pack(game.compile().backup).items()


@pytest.mark.parametrize(
    "change",
    [
        {"files": {"materials/maps/maze/sign.vtf": b"mine"}},
        {"files": {"scripts/vscripts/maze.nut": b"mine"}},
        {"lumps": {53: b"other light"}},
    ],
)
def test_any_other_change_still_needs_force(game, bsp, change):
    rewrite(bsp, **change)
    with pytest.raises(FileError, match="has changed since"):
        game.compile()


def test_a_built_cubemap_is_not_replaced_by_a_listed_one_without_force(game, script):
    name = "materials/maps/maze/cubemapdefault.vtf"
    append(script.parents[2] / "maze_bspzip.txt", f"{name}\n{write('c.vtf', '').absolute()}\n")
    rewrite(game.compile().bsp)
    with pytest.raises(FileError, match="has changed since"):
        game.compile()


def test_an_older_record_still_serves_and_knows_cubemaps_after_a_repack(game, script, bsp):
    path = bsp.with_suffix(".nutmaze.json")
    record = json.loads(path.read_text())
    write(path, json.dumps({key: value for key, value in record.items() if "cubemaps" not in key}))
    append(script, "// more")
    done = game.compile()
    assert (done.action, done.backup) == ("repacked", None)
    rewrite(bsp)
    assert game.compile().action == "unchanged"
