"""The templates, and the original that each one copies."""

from collections.abc import Iterator
from itertools import cycle

from nutmaze.emit.hooks import spawned_templates
from nutmaze.emit.landmarks import WALL_TINTS
from nutmaze.emit.look import Look
from nutmaze.emit.site import Site
from nutmaze.engine import DARK_GREY, NODRAW, ORANGE, PLAIN_WHITE
from nutmaze.geometry import Rect, point_text
from nutmaze.maze import Layout, footprint, own_templates, piece_rects, route_mark
from nutmaze.mirror import Piece
from nutmaze.vmf import NewEntity

PLATE_HEIGHT = 2
# Fine light and shadow on an original would be wrong on its copies, which stand elsewhere.
_LIGHTMAP = 128
# Copies share the light baked on their original, so no face of one may come out black.
MIN_LIGHT = {"_minlight": "0.3"}
_WALL = {"classname": "func_wall_toggle", **MIN_LIGHT}
# The usual classes for a brush that is not solid outlive a round, which breaks a template.
_GHOST = {"classname": "func_movelinear", "spawnflags": "8", "movedistance": "0", **MIN_LIGHT}
_STAND_IN_COLOURS = ("255 208 32", "64 128 255", "255 48 48", "64 224 96", "208 96 255")


def originals(layout: Layout, site: Site, look: Look) -> Iterator[NewEntity]:
    """Each template, then its member. In the complete map, plain boxes stand in for those of the
    mapper's templates that the map lacks.
    """
    config, recipe, frame = layout.config, layout.recipe, site.frame
    with_stand_ins = site.is_complete
    shapes: dict[Piece, tuple[dict[str, str], int, int, str]] = {}  # keys, bottom, top, material
    if with_stand_ins or not config.wall_templates:
        walls = (*recipe.walls, *recipe.blocks)
        is_tinted = site.arena is not None and "wall_material" not in config.places
        for wall, tint in zip(walls, cycle(WALL_TINTS)):
            keys = _WALL | {"rendercolor": tint} if is_tinted else _WALL
            shapes[wall] = (keys, 0, config.wall_height, look.wall)
    if with_stand_ins or not config.floor_templates:
        shapes |= dict.fromkeys(
            recipe.floors, (_WALL, 0, PLATE_HEIGHT, config.floor_material or DARK_GREY)
        )
    if with_stand_ins:
        items = (item._replace(width=24, depth=24) for item in recipe.items)
        shapes |= dict.fromkeys(items, (_GHOST, 16, 40, ORANGE))
        taken = own_templates(config)
        names = (name for name in spawned_templates(config) if name not in taken)
        for name, colour in zip(names, cycle(_STAND_IN_COLOURS)):
            tinted = _GHOST | {"rendercolor": colour, "_minlight": "1"}
            shapes[Piece(name, 32, 32)] = (tinted, 16, 48, PLAIN_WHITE)
    if config.has_route_marks:
        shapes[route_mark(config)] = (_GHOST, PLATE_HEIGHT, PLATE_HEIGHT + 2, ORANGE)
    mappers = (*own_templates(config), *spawned_templates(config))
    supplied = {name for name in mappers if name.lower() in site.own_names}
    for piece, rect in _arrange(layout, list(shapes)):
        if piece.template in supplied:
            continue
        keys, bottom, top, material = shapes[piece]
        # The two share their x and y, so that a copy lands right however the prefab was turned.
        x, y = (rect[0] + rect[2]) / 2, (rect[1] + rect[3]) / 2
        is_model = config.wall_model is not None and piece in recipe.walls
        member = f"{piece.template}_{'model' if is_model else 'brush'}"
        yield NewEntity(
            {
                "classname": "point_template",
                "targetname": piece.template,
                "spawnflags": "0",  # so that the engine frees each copy's strings with the copy
                "Template01": member,
                "origin": point_text(frame.point(x, y)),
            }
        )
        if is_model:
            yield NewEntity(
                {
                    # Plain prop_dynamic deletes itself if its model is meant for another class.
                    "classname": "prop_dynamic_override",
                    "targetname": member,
                    "model": str(config.wall_model),
                    "solid": "6",
                    "angles": f"0 {frame.turns * 90} 0",
                    "origin": point_text(frame.point(x, y)),
                }
            )
        else:
            origin = point_text(frame.point(x, y, (bottom + top) // 2))
            corner = frame.point(*rect[:2])
            boxes = (
                frame.box((x + a, y + b, x + c, y + d), bottom, top)
                for a, b, c, d in piece_rects(config, piece)
            )
            underside = NODRAW if site.arena and bottom == 0 else None
            brushes = tuple(
                look.wall_brush(box, corner, material)._replace(
                    lightmap=_LIGHTMAP, bottom=underside
                )
                for box in boxes
            )
            yield NewEntity({**keys, "targetname": member, "origin": origin}, brushes=brushes)


def _arrange(layout: Layout, found: list[Piece]) -> Iterator[tuple[Piece, Rect]]:
    """Lays the originals inside the maze, where it is sure to be sealed. The game removes them.

    Those that run along rows make a stair, the others fill the corner that it leaves, and blocks
    lie in rows below. In a small maze they overlap, which does no harm: they cast no shadows.
    """
    left, top, right, bottom = footprint(layout)
    inset = layout.config.tile_size
    gap = 16 if layout.config.is_thin else 0
    stair: list[tuple[int, int]] = []  # the top and right of each step
    x = y = blocks = 0
    for piece in sorted(found, key=lambda piece: (bool(piece.pattern), piece.width < piece.depth)):
        start: tuple[float, float]
        if piece.pattern:
            in_a_row, rows = (max((side - 2 * inset) // piece.width, 1) for side in layout.units)
            start = (
                blocks % in_a_row * piece.width,
                (rows - 1 - blocks // in_a_row % rows) * piece.depth,
            )
            blocks += 1
        elif piece.width >= piece.depth:
            start = (0, y)
            stair.append((y, piece.width + gap))
            y += piece.depth + gap
        else:
            x = max([x, *(end for step, end in stair if step < piece.depth)])
            start = (x, 0)
            x += piece.width + gap
        x0 = _clear_of_walls(left + inset + start[0], piece.width, left, right, inset)
        y0 = _clear_of_walls(top + inset + start[1], piece.depth, top, bottom, inset)
        yield piece, (x0, y0, x0 + piece.width, y0 + piece.depth)


def _clear_of_walls(start: float, length: int, low: float, high: float, margin: float) -> float:
    """A face that touches the outer wall gets no light, and every copy of it is dark."""
    margin = min(margin, (high - low - length) // 2)
    return max(low + margin, min(start, high - margin - length))
