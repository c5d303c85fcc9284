"""Turns a Config into the recipe that the script follows, and measures what its mazes take."""

import json
import math
import zlib
from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any, NamedTuple

from nutmaze.config import SETTINGS, Config
from nutmaze.engine import MOST_BRUSH_MODELS
from nutmaze.maze.blocks import MOST_BLOCKS, lopsided_block, with_blocks
from nutmaze.maze.pieces import (
    ROUTE_MARKS,
    floor_pieces,
    item_pieces,
    longest_run,
    own_templates,
    wall_pieces,
)
from nutmaze.maze.roles import LAYOUT, role_name
from nutmaze.mirror import Maze, Piece, Recipe, generate, line_edges, survey

LEAST_SHARE = 0.02  # of mazes that must meet a route band
SPARE_SEEDS = 16
_OTHER_BRUSH_ENTITIES = 16  # buttons, gates, triggers and so on


class OwnTemplate(NamedTuple):
    """One of the mapper's templates."""

    entities: int
    treatment: str  # what the script may do so that the engine frees its copies' strings


class Survey(NamedTuple):
    """What first attempts gave, where a maze must meet a band or have room for items."""

    sampled: int
    accepted: int
    shortest: int  # route, in tiles
    longest: int


class Layout(NamedTuple):
    config: Config
    recipe: Recipe
    column_edges: tuple[int, ...]  # units from the middle of the top left tile
    row_edges: tuple[int, ...]
    usual_entities: int
    peak_edicts: int
    survey: Survey | None
    treatments: Mapping[str, str]  # by the mapper's template; see runtime/own_templates.nut

    @property
    def units(self) -> tuple[int, int]:
        xs, ys = self.column_edges, self.row_edges
        return xs[-1] - xs[0], ys[-1] - ys[0]


def plan_layout(
    config: Config,
    templates: Mapping[str, OwnTemplate] | None = None,
    spare_models: int = MOST_BRUSH_MODELS - 1,
) -> Layout:
    """`templates` says what the mapper's templates hold, where a map shows it.

    `spare_models` is how many more brush entities the compiler takes.
    """
    # The forum's chunks are plain brushes. Of other templates, nothing is known without the map.
    unseen = OwnTemplate(entities=1, treatment="free" if config.preset == "forum" else "keep")
    templates = dict.fromkeys(own_templates(config), unseen) | dict(templates or {})
    recipe = _recipe(config, {name: template.entities for name, template in templates.items()})
    tiles = recipe.width * recipe.height
    seen = None
    seeds = tuple(range(1, min(max(3000 // tiles, 3), 8) + 1))
    if recipe.attempts:
        # One plain maze shows a hopeless size before the survey spends time on it.
        plain = generate(replace(recipe, attempts=0, item_count=0), 1)
        if plain.entities < 3 * config.edict_limit:
            seen, spares = _survey(config, recipe)
            recipe, seeds = replace(recipe, spare_seeds=spares), spares[: len(seeds)]
        else:
            recipe = replace(recipe, attempts=0, item_count=0)
    sample = [generate(recipe, seed) for seed in seeds]
    if _may_gain_from_blocks(config, sample):
        blocks = with_blocks(config, recipe)
        mazes = [generate(blocks, seed) for seed in seeds]
        has_room = _originals(blocks) + _OTHER_BRUSH_ENTITIES <= spare_models
        if (
            has_room
            and lopsided_block(config, blocks)
            and _peak(config, mazes) < 0.9 * _peak(config, sample)
        ):
            recipe, sample = blocks, mazes
    xs, ys = (line_edges(count, config.tile_size, config.wall_thickness) for count in config.size)
    return Layout(
        config=config,
        recipe=recipe,
        column_edges=tuple(xs),
        row_edges=tuple(ys),
        usual_entities=round(sum(maze.entities for maze in sample) / len(sample)),
        peak_edicts=_peak(config, sample),
        survey=seen,
        treatments={name: template.treatment for name, template in templates.items()},
    )


def _may_gain_from_blocks(config: Config, sample: list[Maze]) -> bool:
    """The blocks' originals take about as many edicts as there are patterns."""
    has_our_brushes = not config.wall_templates and not config.wall_model
    return has_our_brushes and config.has_rooms and _peak(config, sample) > MOST_BLOCKS


def _originals(recipe: Recipe) -> int:
    return len(recipe.walls) + len(recipe.floors) + len(recipe.blocks)


def _peak(config: Config, sample: list[Maze]) -> int:
    """While a maze stands, or at the start of a round, when each original has an edict."""
    recipe, most = sample[0].recipe, max(maze.entities for maze in sample)
    marks = min(ROUTE_MARKS, recipe.width * recipe.height // 2 + 1) if config.has_route_marks else 0
    return max(most + math.ceil(math.sqrt(most)) + marks, _originals(recipe))


def layout_name(layout: Layout) -> str:
    """A name that changes with whatever the script and the map must agree on."""
    config, recipe = layout.config, layout.recipe
    pieces = [piece[:3] for piece in (*recipe.walls, *recipe.floors, *recipe.blocks)]
    shared = (
        layout.column_edges,
        layout.row_edges,
        config.entrance,
        config.exit,
        config.wall_height,
    )
    digest = zlib.crc32(
        json.dumps(
            [
                shared,
                pieces,
                config.race,
                config.is_symmetric,
                config.has_route_marks,
                config.has_finish,
                config.game,
            ]
        ).encode()
    )
    return role_name(config, f"{LAYOUT}_{digest:08x}")


def _recipe(config: Config, members: Mapping[str, int]) -> Recipe:
    def counted(found: tuple[Piece, ...]) -> tuple[Piece, ...]:
        return tuple(piece._replace(entities=members.get(piece.template, 1)) for piece in found)

    width, height = config.size
    is_choosy = config.route is not None or config.item_count > 0
    values: dict[str, Any] = {
        "width": width,
        "height": height,
        "entrance": config.entrance[:2],
        "exit": config.exit[:2],
        "density_per_mille": round(config.density * 1000),
        "loops_per_mille": round(config.loops * 1000),
        "symmetric": config.is_symmetric,
        "route": config.route or Recipe.route,
        # About the same wait at any size before a spare seed is used.
        "attempts": min(max(60000 // (width * height), 8), 150) if is_choosy else 0,
        "longest_run": longest_run(config),
        "walls": counted(wall_pieces(config)),
        "floors": counted(floor_pieces(config)),
        "items": counted(item_pieces(config)),
    }
    # Any other field that is named like a setting takes that setting's value.
    copied = {
        each.name: getattr(config, each.name) for each in fields(Recipe) if each.name in SETTINGS
    }
    return Recipe(**(copied | values))


def _survey(config: Config, recipe: Recipe) -> tuple[Survey, tuple[int, ...]]:
    routes, places, spares = [], [], []
    count = 500 if recipe.width * recipe.height < 2000 else 200
    for seed, route, item_places, is_acceptable in survey(recipe, count):
        routes.append(route)
        places.append(item_places)
        spares += [seed] * is_acceptable
        if seed >= count // 5 and len(spares) >= SPARE_SEEDS:
            break
    if len(spares) < LEAST_SHARE * len(routes):
        found = f"only {len(spares)} of {len(routes)} sampled mazes"
        least, most = recipe.route
        in_band = sum(least <= route <= most for route in routes)
        if in_band < LEAST_SHARE * len(routes):
            ordered = sorted(routes)
            raise config.error(
                "route",
                f"{least}-{most}",
                f"{found} meet it, and 2% must. Routes ran from {ordered[0]} to {ordered[-1]} "
                f"tiles; try {ordered[len(routes) // 4]}-{ordered[-len(routes) // 4]}",
            )
        raise config.error(
            "item_count",
            config.item_count,
            f"{found} qualify, and 2% must. They had {min(places)} to {max(places)} dead ends; "
            "use fewer items, fewer loops or a larger size",
        )
    seen = Survey(
        sampled=len(routes), accepted=len(spares), shortest=min(routes), longest=max(routes)
    )
    return seen, tuple(spares[:SPARE_SEEDS])
