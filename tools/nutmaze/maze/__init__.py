"""A maze in units: its layout, pieces and edicts, and the roles of its entities."""

from nutmaze.maze.blocks import lopsided_block, piece_rects
from nutmaze.maze.budget import Budget, budget_of, shortage
from nutmaze.maze.doors import (
    OUTER_WALL,
    Door,
    end_doors,
    footprint,
    spot_pitch,
    start_doors,
    tile_rect,
)
from nutmaze.maze.frame import Frame
from nutmaze.maze.layout import Layout, OwnTemplate, layout_name, plan_layout
from nutmaze.maze.made_from import MadeFrom
from nutmaze.maze.manifest import FORMAT, HOOKS_BEGIN, Manifest
from nutmaze.maze.memory import (
    remembered_config,
    remembered_keys,
    remembered_options,
    remembered_settings,
)
from nutmaze.maze.pieces import ROUTE_MARKS, own_templates, route_mark, why_no_template
from nutmaze.maze.places import Place, find_one, find_point
from nutmaze.maze.record import (
    Alignment,
    Look,
    Record,
    box_digest,
    is_recorded,
    look_digest,
    output_digest,
    place_digest,
    value_digest,
)
from nutmaze.maze.roles import (
    ARENA,
    ARENA_KEY,
    BY_HAND,
    CALLS,
    COMPLETE_KEY,
    EDICTS_KEY,
    ENCLOSED,
    ENDS_KEY,
    EVENT_RELAYS,
    EXIT_SIDE,
    EXTENT_KEY,
    FINISH,
    FINISH_EVENT_RELAYS,
    FRAME_KEY,
    GATE,
    INPUT_RELAYS,
    INSIDE,
    LAYOUT,
    LIST_END,
    LIST_END_RELAY,
    LOBBY,
    MAKER,
    MARK,
    MARKER,
    NAMED_ROLES,
    OPTIONAL_KEY,
    PLACED_KEY,
    RACE_EVENT_RELAYS,
    RACE_INPUT_RELAYS,
    RECORD_KEY,
    ROOM_KEY,
    ROUND_END,
    SCRIPT,
    SHIFT_EVENT_RELAYS,
    SHIFT_INPUT_RELAYS,
    SKY_KEY,
    WAITING,
    extent_of,
    frame_of,
    is_optional,
    marker_name,
    marker_of,
    may_be_renamed,
    maze_of,
    mazes_in,
    role_name,
    role_of,
    room_of,
)
from nutmaze.maze.script_formats import read_manifest
from nutmaze.vmf import FOLDER_KEY, SCRIPT_KEY  # on the marker too
