"""`check` on a compiled map."""

import lzma
import random
import struct
import zipfile
from pathlib import Path

import pytest
from boxes_bsp import boxes_bsp
from sample_bsp import lumps_of, zipped

from nutmaze import check_maps
from nutmaze.bsp import read_pack
from support import add_entity, codes, edit_entity, not_judged, run


def compiled(built, version=21, change=lambda lumps: lumps, **changes):
    files = {f"scripts/vscripts/{p.name}": p.read_bytes() for p in built.script.parent.iterdir()}
    files = {name: data for name, data in (files | changes).items() if data is not None}
    Path("maze.bsp").write_bytes(boxes_bsp(built.map, files, version, change))
    return Path("maze.bsp")


@pytest.mark.parametrize(
    ("options", "version"), [({}, 21), ({"race": True, "shift_every": 9}, 20), ({"size": 61}, 21)]
)
def test_a_bsp_gets_the_same_report_as_its_vmf(build, options, version):
    built = build(**options)
    ours, theirs = check_maps(built.map, compiled(built, version), presses=2).files
    assert theirs.figures[0].solvable == 2
    assert (theirs.findings, theirs.not_judged) == ([], ours.not_judged)
    assert theirs.figures == ours.figures


@pytest.mark.parametrize("name", ["maze.nut", "maze_lobby.nut", "boss.nut"])
def test_a_script_that_is_not_packed_is_a_finding_though_it_is_on_disk(build, name):
    built = build()
    add_entity(built.map, "logic_script", "boss", vscripts="Boss.nut warmup/warmup_arena.nut")
    built.script.with_name("boss.nut").write_text("")
    bsp = compiled(built, **{f"scripts/vscripts/{name}": None})
    (finding,) = check_maps(bsp, presses=1).findings
    assert (finding.code, finding.file, finding.line) == ("missing-script", "maze.bsp", None)
    assert f"no {name} in the files packed in maze.bsp" in finding.message.lower()


def test_faults_in_its_brushes_and_scripts_are_found(build):
    built = build()
    broken = built.script.read_bytes() + b"\nlocal f = @() 1"
    (finding,) = check_maps(compiled(built, **{"scripts/vscripts/maze.nut": broken})).findings
    assert finding.file == "maze.bsp/scripts/vscripts/maze.nut"
    add_entity(built.map, "func_detail", origin="", box=((-64, -200, 0), (1728, -196, 128)))
    assert "unsolvable" in codes(check_maps(compiled(built), presses=1))


def test_outputs_pass_through_a_compiled_proxy(build):
    built = build()
    call = ("OnProxyRelay3", "maze_script", "CallScriptFunction", "generate_maze")
    add_entity(built.map, "func_instance_io_proxy", "proxy", outputs=[call])
    edit_entity(built.map, "maze_button", "\x1b".join(call[1:]), "proxy\x1bOnProxyRelay3\x1b")
    (file,) = check_maps(compiled(built), presses=6).files
    assert (file.findings, not_judged(file), file.figures[0].solvable) == ([], [], 6)


def test_a_packed_name_is_never_a_path(build):
    built = build()
    Path("secret.nut").write_text("local f = @() 1")
    add_entity(built.map, "logic_script", "a", vscripts="../../../secret.nut")
    bsp = compiled(built, **{"scripts/vscripts/../../../secret.nut": b"", "../made.nut": b""})
    before = sorted(Path().absolute().parent.glob("*")), sorted(Path().rglob("*"))
    packed, loose = check_maps(bsp, "secret.nut", presses=1).files
    assert (codes(packed), len(loose.findings)) == ({"missing-script"}, 1)
    assert (sorted(Path().absolute().parent.glob("*")), sorted(Path().rglob("*"))) == before


def test_a_tree_that_loops_is_read_once(build):
    data = bytearray(compiled(build()).read_bytes())
    struct.pack_into("<i", data, lumps_of(data)[5][0] + 8, 0)  # the world's node is its own child
    Path("maze.bsp").write_bytes(data)
    assert check_maps("maze.bsp", presses=1).ok


@pytest.mark.parametrize("seed", range(24))
def test_damage_gives_a_verdict_or_a_clear_error(build, seed):
    data, chance = bytearray(compiled(build(size=5)).read_bytes()), random.Random(seed)
    offset, _, lump = lumps_of(data)[(0, 1, 5, 10, 14, 17, 18, 19)[seed % 8]]
    for _ in range(1 + len(lump) // 50):
        data[offset + chance.randrange(len(lump))] = chance.choice([0, 127, 128, 255, 34])
    Path("maze.bsp").write_bytes(data)
    result = run("check", "maze.bsp", "--presses", 1)
    assert result.exit_code < 2 or "maze.bsp: the map is damaged" in result.stderr


def test_a_player_clip_stops_players(build):
    built = build()
    add_entity(built.map, "func_detail", "clip", "", box=((-64, -200, 0), (1728, -196, 128)))
    edit_entity(built.map, "clip", "DEV/GRAYGRID", "TOOLS/TOOLSPLAYERCLIP")
    assert "unsolvable" in codes(check_maps(compiled(built), presses=1))


@pytest.mark.parametrize("gap", [b"", b" ", b"\r\n\t", b"\n\n  "])
def test_entities_are_read_with_any_whitespace(build, gap):
    built = build(size=5)
    add_entity(built.map, "info_target", "note", message="a { brace")
    bsp = compiled(built, change=lambda lumps: lumps | {0: gap + lumps[0].replace(b"\n", gap)})
    (file,) = check_maps(bsp, presses=1).files
    assert (file.findings, file.figures[0].solvable) == ([], 1)


def squeezed(lump):
    """As bspzip -repack stores a lump: Valve's header, then LZMA's properties and stream."""
    data = lzma.compress(lump, lzma.FORMAT_ALONE, preset=0)
    return b"LZMA" + struct.pack("<2I", len(lump), len(data) - 13) + data[:5] + data[13:]


def test_a_compressed_map_is_checked(build):
    built = build(size=5)
    pack = zipped(read_pack(compiled(built)), zipfile.ZIP_LZMA)

    def repack(lumps):
        return {number: squeezed(lump) for number, lump in lumps.items()} | {40: pack}

    (file,) = check_maps(compiled(built, 20, repack), presses=1).files
    assert (file.findings, file.figures[0].solvable) == ([], 1)


def test_scripts_is_refused_for_a_bsp(build):
    result = run("check", compiled(build()), "--scripts", "build/scripts/vscripts")
    assert (result.exit_code, "--scripts is" in result.stderr) == (2, True)


@pytest.mark.parametrize(("lump", "missing"), [(4, "visibility"), (53, "lighting")])
def test_a_bsp_without_lighting_or_visibility_is_a_finding(build, lump, missing):
    bsp = compiled(build(size=5), change=lambda lumps: lumps | {lump: b""})
    (finding,) = check_maps(bsp, presses=1).findings
    assert (finding.code, f"has no {missing}" in finding.message) == ("unfinished-bsp", True)
