"""A bad BSP is bad input, never a crash."""

import contextlib
import struct
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sample_bsp import GAME_LUMP, lumps_of, sample_bsp

from nutmaze.bsp.opening import open_bsp
from nutmaze.bsp.pack import read_pack
from nutmaze.errors import FileError, MapError

MAP = Path("sample.bsp")
GOOD = sample_bsp()
PARTS = lumps_of(GOOD)[GAME_LUMP][0]
LIGHTING = 8 + 53 * 16
HUGE = 2**31 - 1


def classname(data):
    MAP.write_bytes(data)
    with open_bsp(MAP) as bsp:
        return bsp.ents.spawn["classname"]


def patched(offset, number):
    return GOOD[:offset] + struct.pack("<i", number) + GOOD[offset + 4 :]


@pytest.mark.parametrize("version", [19, 20, 21])
def test_each_version_that_a_game_loads_opens(version):
    assert classname(sample_bsp(version=version)) == "worldspawn"


@pytest.mark.parametrize(
    ("offset", "number", "reason"),
    [
        (0, 0, "no Source map"),
        (4, 18, "version is 18"),
        (4, 22, "version is 22"),
        (8, 0, "lump 0 overlaps"),
        (12, 0, "no entities"),
        (LIGHTING, -4, "lump 53 overlaps"),
        (LIGHTING, 1036, "overlaps"),
        (LIGHTING + 4, -1, "lump 53 overlaps"),
        (LIGHTING + 4, HUGE, "cut short: lump 53"),
        (LIGHTING + 12, HUGE, "compressed"),
        (PARTS, HUGE, "claims 2147483647 parts"),
        (PARTS + 16, HUGE, "cut short: game lump 0"),
    ],
)
def test_a_false_header_is_refused_before_its_lengths_are_believed(offset, number, reason):
    tracemalloc.start()
    try:
        with pytest.raises(MapError, match=rf"sample\.bsp: .*{reason}"):
            classname(patched(offset, number))
        assert tracemalloc.get_traced_memory()[1] < 20 << 20
    finally:
        tracemalloc.stop()


def test_a_file_that_is_cut_short_is_refused():
    for length in (0, 3, 8, 1035, *range(1036, len(GOOD) - 3, 7)):
        with pytest.raises(MapError):
            classname(GOOD[:length])


def test_damage_that_shows_only_when_a_lump_is_parsed_is_refused_too():
    with pytest.raises(MapError, match="damaged"):
        classname(GOOD.replace(b'"worldspawn"', b'"worldspawn '))


def test_a_missing_file_is_no_damaged_map():
    with pytest.raises(FileError, match="no such file"):
        read_pack(MAP)


@given(st.integers(1036, len(GOOD) - 4), st.integers(-HUGE, HUGE))
def test_any_changed_word_gives_a_pack_or_a_map_error(offset, number):
    MAP.write_bytes(patched(offset, number))
    with contextlib.suppress(MapError):
        assert all(len(data) < len(GOOD) for data in read_pack(MAP).values())


def test_left_4_dead_2s_layout_is_named():
    entries = struct.iter_unpack("<4i", GOOD[8:1032])
    table = b"".join(struct.pack("<4i", version, at, size, 0) for at, size, version, _ in entries)
    with pytest.raises(MapError, match="Left 4 Dead 2, so it is another game's map"):
        classname(GOOD[:8] + table + GOOD[1032:])
