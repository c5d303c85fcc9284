"""Writes small maps from boxes, wedges and displacements, apart from the product's own writer."""

from itertools import count
from pathlib import Path

GREY = "dev/graygrid"
# Top, bottom, west, east, north, south: three corners of each, as picks of least or greatest.
_FACES = ("011 111 101", "000 100 110", "011 001 000", "110 100 101", "111 011 010", "100 000 001")
_ids = count(1)


def _side(points, material, more=""):
    plane = " ".join("({} {} {})".format(*point) for point in points)
    axes = '"uaxis" "[1 0.3 0.1 0] 0.25"\n"vaxis" "[0.1 -1 0.5 0] 0.25"\n"lightmapscale" "64"'
    keys = f'"id" "{next(_ids)}"\n"plane" "{plane}"\n"material" "{material}"\n{axes}'
    return f"side\n{{\n{keys}\n{more}}}\n"


def _faces(low, high):
    return [
        [[(low, high)[int(pick)][axis] for axis, pick in enumerate(c)] for c in face.split()]
        for face in _FACES
    ]


def _solid(sides):
    return f'solid\n{{\n"id" "{next(_ids)}"\n{"".join(sides)}}}\n'


def block(low, high, material=GREY, top=""):
    """`material` is one for all faces, or a list of six. `top` goes into the top face."""
    materials = [material] * 6 if isinstance(material, str) else material
    return _solid(map(_side, _faces(low, high), materials, [top, "", "", "", "", ""], strict=True))


def ramp(low, high):
    """A wedge that rises toward the north."""
    (x0, y0, z0), (x1, y1, z1) = low, high
    slope = [(x0, y1, z1), (x1, y1, z1), (x1, y0, z0)]
    return _solid(_side(face, GREY) for face in [slope, *_faces(low, high)[1:5]])


def ground(low, high, height, start=None, table="distances"):
    """A displaced top face. `height(row, column)` lifts each of its 5 by 5 points."""

    def rows(name, text):
        lines = (f'"row{r}" "{" ".join(text(r, c) for c in range(5))}"\n' for r in range(5))
        return f"{name}\n{{\n{''.join(lines)}}}\n"

    x, y = start or low[:2]
    tables = rows("normals", lambda r, c: "0 0 1")
    tables += rows("distances", lambda r, c: str(height(r, c) * (table == "distances")))
    tables += rows("offsets", lambda r, c: f"0 0 {height(r, c) * (table == 'offsets')}")
    keys = f'"power" "2"\n"startposition" "[{x} {y} {high[2]}]"\n"elevation" "0"\n'
    return block(low, high, top=f"dispinfo\n{{\n{keys}{tables}}}\n")


def shell(low, high, thickness=16):
    """The six boxes round a room, in the order of a brush's faces."""
    boxes = []
    for axis, is_high in ((2, 1), (2, 0), (0, 0), (0, 1), (1, 1), (1, 0)):
        a, b = [v - thickness for v in low], [v + thickness for v in high]
        a[axis], b[axis] = (high[axis], b[axis]) if is_high else (a[axis], low[axis])
        boxes.append((a, b))
    return boxes


def room(low, high, material=GREY, thickness=16):
    return [block(*box, material) for box in shell(low, high, thickness)]


def entity(classname, *brushes, outputs=(), **keys):
    """Each output is an event and the fields of its value."""
    pairs = {"id": next(_ids), "classname": classname, **keys}
    lines = "".join(f'"{key}" "{value}"\n' for key, value in pairs.items())
    whole = ((event, [*rest, *("", "", "", "0", "-1")[len(rest) :]]) for event, *rest in outputs)
    values = ((event, "\x1b".join(fields)) for event, fields in whole)
    wires = "".join(f'"{event}" "{value}"\n' for event, value in values)
    connections = f"connections\n{{\n{wires}}}\n" if wires else ""
    return f"entity\n{{\n{lines}{connections}{''.join(brushes)}}}\n"


def spawn(origin, team="terrorist", **keys):
    return entity(f"info_player_{team}", origin=origin, **keys)


def write(path, world=(), entities=()):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    keys = '"id" "1"\n"classname" "worldspawn"\n"skyname" "sky_dust"\n'
    path.write_text(f"world\n{{\n{keys}{''.join(world)}}}\n{''.join(entities)}", newline="\n")
    return path


HALL = ((-1024, -1024, 0), (1024, 1024, 512))


def hall(path="m.vmf", world=(), entities=()):
    """A sealed hall with a spawn in one corner."""
    return write(path, [*room(*HALL), *world], [spawn("-900 900 16"), *entities])
