"""What the Source games share: the engine's limits, its entity classes and Hammer's defaults."""

from nutmaze.engine.classes import (
    BUTTON_LOCKED,
    BUTTON_SHOT,
    BUTTON_STAYS,
    BUTTON_TOUCHED,
    BUTTON_USED,
    NO_EDICT,
    PRESERVE_NAMES,
    USUAL_OUTPUTS,
    can_leak,
    is_solid_prop,
    lacks_input,
    lacks_output,
    reaches_game,
    spawns_solid,
    takes_edict,
)
from nutmaze.engine.hammer import is_hammer_default
from nutmaze.engine.limits import (
    EDICTS,
    LONGEST_KEY,
    LONGEST_OUTPUT_FIELD,
    LONGEST_VALUE,
    LONGEST_VSCRIPTS,
    MOST_BRUSH_MODELS,
    MOST_BRUSHES,
    STRING_POOL,
    WORLD_EDGE,
)
from nutmaze.engine.materials import DARK_GREY, NODRAW, ORANGE, PLAIN_GREY, PLAIN_WHITE
from nutmaze.engine.names import map_name
from nutmaze.engine.teams import FIRST_TEAM, SECOND_TEAM
