"""The settings table at the top of the script."""

import re
from collections.abc import Collection, Iterable
from dataclasses import fields

from nutmaze.config import HIGHEST_EDICT_LIMIT, Config, message_parts
from nutmaze.engine import USUAL_OUTPUTS
from nutmaze.literals import table_key
from nutmaze.maze import (
    GATE,
    ROUTE_MARKS,
    TABLE_FORMAT,
    Budget,
    Layout,
    layout_name,
    lopsided_block,
    marker_name,
    role_name,
    route_mark,
    start_doors,
)
from nutmaze.mirror import Piece

_COMMENTS = {
    "nutmaze": "the format of this table",
    "seed": "null draws a new one at every press",
    "marker": "stands on the floor, in the middle of the top left tile",
    "layout": "only a map that was made for this script has an entity of this name",
    "reroll": "whether a press replaces a maze that stands",
    "rerollOnTouch": "likewise, for touching a trigger",
    "edictLimit": "the maze keeps no slot at or above this, or above highestLimit",
    "edictsTaken": "by the map and the players, where that leaves the maze little room",
    "width": "tiles",
    "messages": "each is a list of texts, with the name of a value between each two",
    "tileSize": "units",
    "entrance": "column and row",
    "densityPerMille": "scatter's share of walls",
    "loopsPerMille": "the share of dead ends that are opened",
    "route": "the least and most tiles on the shortest route",
    "longestRun": "tiles in one wall entity",
    "countdown": "seconds",
    "shiftEvery": "seconds; 0 leaves it to the relay",
    "destination": "the entity round which finishers are put",
    "blockArea": "the columns and rows in which a block may start",
}
FOR_CHECK = (
    "wallThickness",
    "algorithm",
    "symmetric",
    "forumAxes",
    "trigger",
    "players",
    "playerEdicts",
)


def table_rows(
    table: dict[str, object], used: Collection[str]
) -> list[tuple[str, object, str | None]]:
    return [(key, value, _COMMENTS.get(key)) for key, value in table.items() if key in used]


def editable_settings(config: Config, code: str) -> dict[str, object]:
    messages = message_parts(config.language, config.messages)
    said = re.findall(r'(?:Fail|Report|Chat|MessageText)\("(\w+)"', code)
    return {
        "seed": config.seed,
        "reroll": config.reroll,
        "rerollOnTouch": config.reroll and "reroll" in config.places,
        "edictLimit": config.edict_limit,
        "triggerOutput": config.trigger_output,
        "countdown": config.countdown,
        "timeLimit": config.time_limit,
        "shiftEvery": config.shift_every,
        "destination": config.at_finish,
        "messages": {key: parts for key, parts in messages.items() if key in said},
    }


def generated_settings(layout: Layout, budget: Budget) -> dict[str, object]:
    config, recipe = layout.config, layout.recipe

    def listed(found: Iterable[Piece]) -> list[dict[str, object]]:
        """Only the mapper's templates can hold more than one entity."""
        counts = bool(layout.treatments or config.hooks)
        return [
            {
                key: value
                for key, value in piece._asdict().items()
                if value and (counts or key != "entities")
            }
            for piece in found
        ]

    gates = [GATE + side for side in start_doors(layout)]
    # Where there is room to spare, the script does not change with each entity that the map gains.
    is_tight = budget.certain + 2 * budget.maze > budget.limit
    return {
        "nutmaze": TABLE_FORMAT,
        "name": config.name,
        "marker": marker_name(config),
        "layout": layout_name(layout),
        "forumAxes": config.preset == "forum",
        "trigger": config.trigger,
        "usualOutputs": USUAL_OUTPUTS,
        "players": config.players,
        "playerEdicts": config.player_edicts,
        "highestLimit": HIGHEST_EDICT_LIMIT,
        "edictsTaken": budget.certain if is_tight else 0,
        "wallHeight": config.wall_height,
        "ownTemplates": dict(layout.treatments),
        "gates": [role_name(config, gate) for gate in gates],
        "routeMark": listed([route_mark(config)])[0],
        "routeMarks": ROUTE_MARKS,
        **{table_key(field.name): getattr(recipe, field.name) for field in fields(recipe)},
        "walls": listed(recipe.walls),
        "floors": listed(recipe.floors),
        "items": listed(recipe.items),
        "blocks": listed(recipe.blocks),
        "testBlock": lopsided_block(config, recipe),
    }
