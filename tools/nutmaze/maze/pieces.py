"""Which templates a maze needs, and what they are called."""

from collections.abc import Iterable, Sequence

from nutmaze.config import Config
from nutmaze.maze.roles import role_name
from nutmaze.mirror import Piece, line_edges
from nutmaze.vmf import Entity

# Each length costs two templates, and long runs are rare. With 11, the default maze's originals lie
# side by side inside it, clear of its outer wall. A large maze has the room, and needs the edicts.
LONGEST_RUN = 11
LONGEST_RUN_IF_LARGE = 21
ROUTE_MARKS = 128
_LIGHT_GAP = 16


def own_templates(config: Config) -> list[str]:
    long_walls = (wall.template for wall in config.long_walls)
    items = config.item_templates if config.item_count else ()
    return [*config.wall_templates, *long_walls, *config.floor_templates, *items]


def why_no_template(name: str, named: Sequence[Entity]) -> str:
    """`named` holds the entities of that name. The game looks only at the first."""
    if any(entity.classname == "point_template" for entity in named[1:]):
        return f"the {named[0].classname} named {name} hides the template of that name; rename it"
    return f"the map has no point_template named {name}; add it"


def route_mark(config: Config) -> Piece:
    return Piece(role_name(config, "route_mark"), 24, 24)


def longest_run(config: Config) -> int:
    if config.wall_templates or config.wall_model:
        return max((wall.tiles for wall in config.long_walls), default=1)
    return LONGEST_RUN_IF_LARGE if min(config.size) >= 40 else LONGEST_RUN


def wall_pieces(config: Config) -> tuple[Piece, ...]:
    tile, thickness = config.tile_size, config.wall_thickness
    if config.wall_templates:
        sizes = {"row": (1, 0), "column": (0, 1)}
        return _own(config.wall_templates, config) + tuple(
            Piece(wall.template, *(tile * (wall.tiles if on else 1) for on in sizes[wall.along]))
            for wall in config.long_walls
        )
    across, down = (_run_lengths(config, count) for count in config.size)
    needed = {(thickness, thickness)}
    needed |= {(length, thickness) for length in across} | {(thickness, length) for length in down}
    if any("*" in row for row in config.mask):
        # A solid room lies in a line of full thickness.
        needed |= {(length, tile) for length in across} | {(tile, length) for length in down}
    return _named(config, "chunk1", needed, (thickness, thickness))


def floor_pieces(config: Config) -> tuple[Piece, ...]:
    if not config.floor_material:
        return _own(config.floor_templates, config)
    sides = {config.tile_size, config.wall_thickness}
    needed = {(width, depth) for width in sides for depth in sides}
    return _named(config, "chunk0", needed, (config.tile_size, config.tile_size))


def item_pieces(config: Config) -> tuple[Piece, ...]:
    return _own(config.item_templates if config.item_count else (), config)


def _own(templates: Iterable[str], config: Config) -> tuple[Piece, ...]:
    return tuple(Piece(template, config.tile_size, config.tile_size) for template in templates)


def _run_lengths(config: Config, count: int) -> set[int]:
    """The length in units of every run that a side can hold."""
    edges = line_edges(count, config.tile_size, config.wall_thickness)
    longest = longest_run(config)
    lengths = {
        end - start
        for index, start in enumerate(edges)
        for end in edges[index + 1 : index + longest + 1]
    }
    # An original that reached the outer wall would get no light on its ends.
    return {length for length in lengths if length <= edges[-1] - edges[0] - 2 * _LIGHT_GAP}


def _named(
    config: Config, role: str, sizes: set[tuple[int, int]], plain: tuple[int, int]
) -> tuple[Piece, ...]:
    def suffix(width: int, depth: int) -> str:
        if (width, depth) == plain:
            return ""
        if config.is_thin:
            return f"_{width}x{depth}"
        return (
            f"_x{width // config.tile_size}" if width > depth else f"_y{depth // config.tile_size}"
        )

    ordered = sorted(
        sizes, key=lambda size: (size != plain, size[0] < size[1], min(size), max(size))
    )
    return tuple(Piece(role_name(config, role + suffix(*size)), *size) for size in ordered)
