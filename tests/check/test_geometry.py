"""Walking and sealing, against plain searches on a unit grid."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nutmaze.check.floor import Floor
from nutmaze.check.static.space import Space
from nutmaze.games import CSGO
from nutmaze.geometry import Box, cut_out


@pytest.mark.parametrize(("gap", "is_through"), [(0, False), (32, False), (33, True)])
def test_a_player_needs_33_units(gap, is_through):
    walls = [Box((0, 100, 0), (100, 116, 99)), Box((100 + gap, 100, 0), (300, 116, 99))]
    assert (
        Floor((0, 0, 300, 300), walls, CSGO.player).walk((50, 50), (50, 250)).is_through
        == is_through
    )


def test_corners_that_touch_are_no_way_through():
    walls = [Box((128, 0, 0), (256, 128, 99)), Box((0, 128, 0), (128, 256, 99))]
    assert not Floor((0, 0, 256, 256), walls, CSGO.player).walk((64, 64), (192, 192)).is_through


spans = st.tuples(st.integers(0, 5), st.integers(1, 5)).map(lambda s: (s[0], min(s[0] + s[1], 6)))


@given(
    st.lists(st.tuples(spans, spans, spans), max_size=3), st.sets(st.integers(0, 97), max_size=2)
)
def test_the_void_reaches_just_what_a_flood_reaches(extra, holes):
    cubes = list(product(range(5), repeat=3))
    shell = [
        cube for index, cube in enumerate(c for c in cubes if {0, 4} & set(c)) if index not in holes
    ]
    boxes = [Box(cube, tuple(value + 1 for value in cube)) for cube in shell]
    boxes += [Box(*zip(*each, strict=True)) for each in extra]
    middles = set(product([value + 0.5 for value in range(-1, 7)], repeat=3))
    free = {point for point in middles if not any(box.holds(point) for box in boxes)}
    flooded = [(-0.5, -0.5, -0.5)]
    for x, y, z in flooded:
        beside = {(x + d, y, z) for d in (-1, 1)} | {(x, y + d, z) for d in (-1, 1)}
        beside = (beside | {(x, y, z + d) for d in (-1, 1)}) & free
        free -= beside
        flooded += beside
    space = Space(boxes)
    void = space.void().came_from
    assert {point for point in middles if space.at(point) in void} == set(flooded)


@given(st.lists(st.tuples(spans, spans), max_size=4))
def test_cutting_holes_leaves_the_rest_covered_once(holes):
    holes = [(xs[0], ys[0], xs[1], ys[1]) for xs, ys in holes]
    rects = cut_out((0, 0, 6, 6), holes)
    for x, y in product(range(6), repeat=2):
        covers = [sum(a <= x < c and b <= y < d for a, b, c, d in each) for each in (rects, holes)]
        assert covers[0] == (covers[1] == 0)
