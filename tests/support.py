"""What the tests share. The maze logic here is written apart from the product's, to judge it."""

import io
import os
import re
from collections import Counter
from itertools import count
from pathlib import Path

import pytest
from click.testing import CliRunner
from srctools import VMF, Keyvalues

from nutmaze.cli import main
from nutmaze.geometry import Box
from nutmaze.maze import ARENA, role_of
from nutmaze.mirror.maze import generate
from nutmaze.vmf import Splicer
from nutmaze.vmf.outputs import Output
from nutmaze.vmf.read import read_map
from nutmaze.vmf.write import NewBrush, NewEntity, write_entity

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
COURTYARD = ROOT / "maps" / "courtyard" / "courtyard.vmf"
INJECTED_EXAMPLES = sorted(ROOT.glob("maps/*/*_maze.vmf"))

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared is not here")
counts_lines = pytest.mark.skipif("NUTMAZE_SQ" in os.environ, reason="2.2 cannot count lines")


def run(*arguments):
    return CliRunner().invoke(
        main, [str(argument) for argument in arguments], catch_exceptions=False
    )


def edit(path, old, new, count=1):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, count), encoding="utf-8", newline="\n")


def append(path, text):
    with path.open("a", encoding="utf-8", newline="\n") as file:
        file.write(text)


def entity_text(path, name):
    """The whole block of the entity with this targetname."""
    blocks = re.findall(r"^entity\n\{\n.*?^\}", path.read_text(encoding="utf-8"), re.M | re.S)
    return next(block for block in blocks if f'"targetname" "{name}"' in block)


def edit_entity(path, name, old, new):
    block = entity_text(path, name)
    assert old in block
    edit(path, block, block.replace(old, new))


def add_entity(path, classname, name="", origin="0 0 32", outputs=(), box=None, **keys):
    keys = {"classname": classname, "targetname": name, "origin": origin, **keys}
    material = "tools/toolstrigger" if classname.startswith("trigger") else "dev/graygrid"
    entity = NewEntity(
        {key: value for key, value in keys.items() if value},
        tuple(Output(*output) for output in outputs),
        (NewBrush(Box(*box), material),) if box else (),
    )
    append(path, write_entity(entity, count(100_000 + path.stat().st_size)))


def open_tiles(rows):
    return {(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "*"}


def find(rows, mark):
    return next((row.index(mark), y) for y, row in enumerate(rows) if mark in row)


def around(tile):
    x, y = tile
    return [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]


def distances(rows):
    """Steps from the entrance to each tile in reach."""
    floor, found = open_tiles(rows), {find(rows, "o"): 0}
    queue = list(found)
    for tile in queue:
        for other in around(tile):
            if other in floor and other not in found:
                found[other] = found[tile] + 1
                queue.append(other)
    return found


def is_perfect(rows):
    floor = open_tiles(rows)
    links = sum(other in floor for tile in floor for other in around(tile)) // 2
    return len(distances(rows)) == len(floor) == links + 1


def dead_ends(rows):
    floor = open_tiles(rows)
    return {tile for tile in floor if sum(other in floor for other in around(tile)) == 1}


def press(game, name="maze"):
    """Builds through the relay, which has no wait. Returns the seed, or None if none was built."""
    printed = len(game.trace.console)
    game.fire(f"{name}_build", "Trigger")
    assert game.settle()
    return last_seed(game, printed)


def last_seed(game, since=0):
    seeds = re.findall(r"seed (\d+)", "\n".join(line.text for line in game.trace.console[since:]))
    return int(seeds[-1]) if seeds else None


def pieces(game):
    """What the templates spawned, which leaves out the maker."""
    return [entity for entity in game.spawned() if entity.template]


def wall_rects(game, prefix=""):
    """The x and y extent of each spawned brush that a player cannot step over."""
    return sorted(
        box.rect
        for entity in game.spawned()
        if entity.name.startswith(prefix)
        for box in entity.solids
        if box.maxs[2] - box.mins[2] > 18
    )


def expected_rects(maze, origin=(0, 0), turns=0):
    """One for each wall tile."""
    rects, columns, rows = [], maze.column_edges, maze.row_edges
    for row, marks in enumerate(maze.rows):
        for column in (column for column, mark in enumerate(marks) if mark == "*"):
            corners = [(columns[column + far], -rows[row + far]) for far in (0, 1)]
            for _ in range(turns):
                corners = [(-b, a) for a, b in corners]
            xs, ys = ([corner[axis] + origin[axis] for corner in corners] for axis in range(2))
            rects.append((min(xs), min(ys), max(xs), max(ys)))
    return rects


def cover_the_same(some, others):
    """Whether two lists of rectangles cover each spot equally often: their corners cancel out."""
    corners = Counter()
    for rects, sign in ((some, 1), (others, -1)):
        for left, bottom, right, top in rects:
            for corner in ((left, bottom), (right, top)):
                corners[corner] += sign
            for corner in ((left, top), (right, bottom)):
                corners[corner] -= sign
    return not any(corners.values())


def stands_whole(game, built, seed, origin=(0, 0), turns=0):
    expected = expected_rects(generate(built.layout.recipe, seed), origin, turns)
    return cover_the_same(wall_rects(game), expected)


def fired(game, name):
    return [output for output in game.trace.outputs if output.entity == name]


def codes(report):
    return {finding.code for finding in report.findings}


def not_judged(file):
    """Apart from the lines that Squirrel 2.2 cannot count."""
    return [what for what in file.not_judged if "2.2 cannot count" not in what]


def named(path, name):
    (entity,) = read_map(path, with_hidden=True).named(name)
    return entity


def whole_text(path):
    """The map with its arena merged in."""
    map = read_map(Path(path))
    splicer = Splicer(map.root)
    for entity, instance in map.instances.items():
        if role_of(entity) == ARENA:
            splicer.collapse(entity, instance)
    return splicer.result().decode()


def load_whole(path):
    """The same, read by srctools."""
    text = whole_text(path)
    return VMF.parse(Keyvalues.parse(text, allow_escapes=False), preserve_ids=True)


def resave(path, change=lambda vmf: None):
    """As another editor would: new ids, its own order of keys, editor blocks."""
    vmf = VMF.parse(Keyvalues.parse(path.read_text(), allow_escapes=False))
    change(vmf)
    file = io.StringIO()
    vmf.export(file)
    path.write_text(file.getvalue(), newline="\r\n")


def ours(vmf):
    return [entity for entity in vmf.entities if "nutmaze" in entity]


def chat(game):
    return [line.text.strip(" \x01") for line in game.trace.chat]


def centre(game):
    return [line.text.removeprefix(" ") for line in game.trace.centre]


def where(game, player):
    return next(each.origin for each in game.entities(classname="player") if each.id == player)


def marks(game):
    return [entity.origin[:2] for entity in game.spawned() if "route_mark" in entity.name]


def route_points(game, built, name="maze"):
    """The middle of each tile on the route of the maze that stands, which must not be turned."""
    maze = generate(built.layout.recipe, last_seed(game))
    x, y, z = game.entities(f"{name}_chunk_maker")[0].origin
    xs, ys = maze.column_edges, maze.row_edges
    return [(x + (xs[c] + xs[c + 1]) / 2, y - (ys[r] + ys[r + 1]) / 2, z) for c, r in maze.route]


def run_through(game, built, player, backward=False, name="maze"):
    """Puts a player on the tile at one end, and lets them run to the other."""
    route = route_points(game, built, name)[:: -1 if backward else 1]
    game.move(player, route[0])
    game.walk(player, route)
    game.advance(ticks=2)


def visit(game, player, *places):
    """Teleports a player from place to place, for tests in which the time of a run matters."""
    for place in places:
        game.move(player, place)
        game.advance(ticks=2)


def finishers(game, name="maze"):
    return [each.activator for each in fired(game, f"{name}_on_finish")]


def make_stoppable(script):
    """Lets `stop_after` end a call of the script before any statement, as the loop guard may."""
    text = script.read_text(encoding="utf-8")
    text = re.sub(r"(?m)^( +)([A-Za-z][^\n]*;(?:  //.*)?)$", r"\1::Tick(); \2", text)
    counter = """if (!("Tick" in getroottable())) {
        ::statements <- 0;
        ::stopAt <- {};
        ::Tick <- function() {
            ::statements++;
            if (::statements in ::stopAt) {
                throw "Script terminated by SQQuerySuspend";
            }
        }
    }
    """
    script.write_text(counter + text, encoding="utf-8", newline="\n")


def stop_after(game, *counts):
    """Returns the number of statements that ran since it was last called."""
    table = ", ".join(f"[{count}] = true" for count in counts)
    code = f"local ran = ::statements; ::statements = 0; ::stopAt = {{{table}}}\nreturn ran"
    return game.evaluate("maze_script", code)


def forgive_stops(game):
    """A stop may also leave a wall on a player, until the next tick."""
    game.trace.errors[:] = [e for e in game.trace.errors if "SQQuerySuspend" not in e.message]
    game.trace.trapped.clear()
