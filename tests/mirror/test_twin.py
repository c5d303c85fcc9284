"""The real script against the mirror, seed by seed, and within its limits."""

import re

import pytest

from nutmaze import Engine, check_maps
from nutmaze.mirror.maze import generate
from nutmaze.mirror.steps import ALGORITHMS
from nutmaze.resources import render_parts
from support import ROOT, counts_lines, last_seed, pieces, press, stands_whole

HALL = [".........***", ".........***", "..-----..***", *["..-*-*-....."] * 2, *["." * 12] * 4]
ITEMS = {"item_templates": ["coin", "gem"], "item_count": 2}
CASES = {
    **{
        f"{algorithm} {size}": {"algorithm": algorithm, "size": size}
        for algorithm in ALGORITHMS
        for size in ("3x3", "4x7", "14x14", "15x15", "30x9")
    },
    "dense scatter": {"algorithm": "scatter", "size": "9x8", "density": 0.95},
    "empty scatter": {"algorithm": "scatter", "density": 0},
    "small tiles": {"tile_size": 34, "size": "60x5"},
    "thin": {"wall_thickness": 16, "size": "16x27", "floor_material": "dev/graygrid"},
    "plates": {"floor_material": "dev/graygrid"},
    "loops": {"loops": 0.6, "algorithm": "wilson"},
    "route": {"route": "75-90"},
    "spare seeds": {"route": "900-1000", "size": 61},
    "symmetry": {"symmetry": "rotate", "size": "13x15", "loops": 0.3, **ITEMS},
    "symmetric ends": {"symmetry": "rotate", "size": 9, "entrance": "3,0"},
    "mask": {"mask": HALL, "loops": 0.3, "wall_thickness": 32, **ITEMS},
    "ends": {"entrance": "3,0", "exit": "13,12", "algorithm": "division"},
    "one side": {"entrance": "0,4", "exit": "0,2", "race": True},
    "variants": {
        "wall_templates": ["a", "b", "c"],
        "long_walls": [
            {"template": "d", "tiles": 4, "along": "row"},
            {"template": "e", "tiles": 2, "along": "column"},
        ],
        "floor_templates": ["f", "g"],
    },
}


@pytest.mark.parametrize("options", CASES.values(), ids=CASES)
def test_the_script_spawns_just_what_the_mirror_plans(build, start, options):
    built = build(**options)
    game = start(built.map)
    for seed in (0, 1, 2, 3, 77, 40_000, 123_456_789, 2**31 - 1):
        game.fire("maze_script", "RunScriptCode", f"build_seed({seed})")
        game.settle()
        maze = generate(built.layout.recipe, seed)
        assert last_seed(game) == seed
        assert stands_whole(game, built, seed)
        spawned = [(entity.template, *entity.origin[:2]) for entity in pieces(game)]
        assert spawned == [(piece.template, x, -y) for piece, x, y in maze.pieces]
    assert max(game.trace.spawns.values(), default=0) <= 32


@pytest.mark.parametrize("options", CASES.values(), ids=CASES)
def test_check_finds_nothing_in_a_good_build(build, options):
    assert check_maps(build(**options).map, presses=2).findings == []


HEAVY = {
    "largest": {"size": 101},
    "wide": {"size": "900x3", "tile_size": 34},
    "tall": {"size": "3x900", "tile_size": 34, "algorithm": "division"},
    "wilson": {"size": 71, "algorithm": "wilson", "loops": 1, "entrance": "1,0"},
    "open": {"size": 200, "algorithm": "scatter", "density": 0.02},
    "solid": {"size": 100, "algorithm": "scatter", "density": 1},
    "plates": {"size": 43, "floor_material": "dev/graygrid"},
    "masked": {"mask": ["." * 301, "." * 301, "." * 150 + "-" + "." * 150] * 3, "tile_size": 64},
    "teams": {"size": 61, "symmetry": "rotate", "wall_thickness": 8, "race": True, **ITEMS},
    "sparse pieces": {
        "size": 51,
        "algorithm": "division",
        "wall_templates": ["a"],
        "long_walls": [{"template": "b", "tiles": 32, "along": "column"}],
    },
}


@counts_lines
@pytest.mark.parametrize("has_waiting_area", [True, False])
@pytest.mark.parametrize("options", HEAVY.values(), ids=HEAVY)
def test_no_call_runs_over_twenty_thousand_lines(build, start, options, has_waiting_area):
    built = build(**options)
    game = start(built.map, engine=Engine(player_edicts=1))
    if not has_waiting_area:
        game.fire("maze_waiting*", "Kill")
        game.advance(1.1)
    x, y, _ = game.entities("maze_chunk_maker")[0].origin
    players = [game.add_player((0, 0, 0), team=2 + index % 2) for index in range(64)]
    game.fill_edicts(1880 - built.layout.peak_edicts)
    for _ in range(2):
        for player in players:
            game.move(player, (x, y, 0))
        assert press(game) is not None
    game.fire("maze_show_route", "Trigger")
    game.advance(4)
    assert max(call.lines for call in game.trace.calls) <= 20_000
    assert max(game.trace.spawns.values()) <= 32
    assert game.trace.peak_edicts <= 1901


@pytest.mark.parametrize(
    ("options", "seconds"),
    [({"size": 15}, 0.1), ({"size": 101}, 1)],
)
def test_a_maze_is_whole_soon_after_the_press(build, start_empty, options, seconds):
    game = start_empty(build(**options).map)
    began = game.tick
    press(game)
    assert game.trace.console[0].tick - began <= seconds * 64


@pytest.mark.parametrize("density", [0.45, 0.5, 0.6, 1])
def test_scatters_first_wall_comes_within_a_second_and_a_half(build, start, density):
    game = start(build(algorithm="scatter", size=32, density=density).map)
    for _ in range(3):
        began = game.tick
        press(game)
        assert (
            min(t for t, count in game.trace.spawns.items() if t > began and count > 1)
            <= began + 96
        )


def test_a_script_holds_only_the_code_that_it_uses(build):
    plain = build().script.read_text()
    for unused in (
        "CarveScatter",
        "CarveWilson",
        "OpenLoops",
        "ApplyMask",
        "RaceClock",
        "PlaceItems",
    ):
        assert unused not in plain
    assert "function Join" not in build(algorithm="scatter").script.read_text()


def test_the_script_opens_with_its_entry_points_and_build_and_ends_with_the_walls(build):
    text = build().script.read_text()
    functions = re.findall(r"function (\w+)", text)
    assert (functions[0], next(name for name in functions if name[0].isupper())) == (
        "generate_maze",
        "Build",
    )
    assert "function" not in text[text.index("{ template = ") :]


NO_USE = r'//.*|"[^"\n]*"|function \w+'  # comments, texts and definitions
ONLY_WITH = {
    "runtime/finish": {"runs"},
    "runtime/race": {"race", "runs"},
    "runtime/extras": {"own_templates"},
    "runtime/hooks": {"hooks"},
    "runtime/shift": {"shifting"},
}
PARTS = sorted(
    path.relative_to(ROOT / "squirrel").with_suffix("").as_posix()
    for path in (ROOT / "squirrel").glob("[mr]*/**/*.nut")
)


@pytest.mark.parametrize("part", PARTS)
def test_a_part_declares_all_that_it_needs(part):
    """With each feature by itself, with none and with all."""
    sources = "".join(
        (ROOT / f"squirrel/{each}.nut").read_text() for each in [*PARTS, "games/csgo"]
    )
    ours = set(re.findall(r"^function (\w+)", sources, re.MULTILINE))
    flags = {*re.findall(r"//# if (?:not )?(\w+)", sources), "finish", "end_round"} - {"lobby"}
    implied = {
        "race": "runs",
        "complete_map": "runs",
        "hooks": "own_templates",
        "shift_timer": "shifting",
    }
    sets = [set(), flags - {"forum"}, *({flag, implied.get(flag)} for flag in sorted(flags))]
    for chosen in sets:
        if ONLY_WITH.get(part, set()) <= chosen:
            values = {flag: flag in chosen for flag in flags}
            parts = render_parts([part], game="csgo", lobby=False, **values)
            defined = set(re.findall(r"^function (\w+)", "\n".join(parts.values()), re.MULTILINE))
            used = set(re.findall(r"(?<![.\w])\w+", re.sub(NO_USE, "", parts[part])))
            assert (used & ours) - defined == set(), chosen
