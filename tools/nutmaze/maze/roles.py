"""The parts that a maze's entities play, their names, and the keys that mark them as ours.

An entity with the role "button" in the maze "maze" is named maze_button, and has the key
"nutmaze" "maze/button". It is a keyvalue because Hammer drops comments.
"""

from nutmaze.config import Config
from nutmaze.geometry import Box, read_number, read_point
from nutmaze.maze.frame import Frame
from nutmaze.vmf import Entity, Map

MARK = "nutmaze"
EXTENT_KEY = "nutmaze_extent"  # on the marker: the maze's rectangle, and its height
EDICTS_KEY = "nutmaze_edicts"  # on the marker: the maze's peak
ROOM_KEY = "nutmaze_room"  # on the marker: the width and depth of the room that it was fitted to
OPTIONAL_KEY = "nutmaze_optional"  # on the marker: the roles written that the mapper may delete
FRAME_KEY = "nutmaze_frame"  # on the marker: its origin and yaw at the last update
ENDS_KEY = "nutmaze_ends"  # on the marker: the tiles of the entrance and the exit
COMPLETE_KEY = "nutmaze_complete"  # on the marker of a complete map
ENCLOSED = "enclosed"  # its value, unless an update by 0.2.0 gave the maze its own outer wall
SETTING_KEY = "nutmaze_set_"  # on the marker: starts the key of each setting that was given
ARENA_KEY = "nutmaze_arena"  # on the arena's func_instance: a digest of the file as we wrote it
SKY_KEY = "nutmaze_sky"  # on that entity too: the skyname that we gave the map
CONFIG_KEY = "nutmaze_config"  # on the marker: see made_from.py
RECORD_KEY = "nutmaze_wrote"  # on each entity: see record.py
PLACED_KEY = "nutmaze_placed"  # on a button: BY_HAND after --button-at. 0.1.0 put its box here
BY_HAND = "by hand"

MARKER = "chunk_maker"
SCRIPT = "script"
LOBBY = "lobby"  # the script that only the complete map has
ARENA = "arena"  # the func_instance that places the complete map's arena
MAKER = "maker"
LAYOUT = "layout"  # a relay; by its name the script checks that it runs in the right map
LIST_END = "list_end"  # a template of one relay, with which the script finds what it spawned
LIST_END_RELAY = "list_end_relay"
WAITING = "waiting"
GATE = "gate"
FINISH = "finish"  # starts the roles of the triggers on the two end tiles
INSIDE = "inside"  # a trigger that fills the maze, and tells when a player leaves it
ROUND_END = "round_end"
EXIT_SIDE = "_exit"  # ends the roles at the counter-terrorists' end of a symmetric maze

# The relays that the mapper triggers, with the function that each calls; and those of events.
INPUT_RELAYS = {"build": "generate_maze", "clear": "clear_maze", "replay": "replay_maze"}
EVENT_RELAYS = ("on_started", "on_built", "on_cleared", "on_failed")
RACE_INPUT_RELAYS = {"show_route": "show_route"}
RACE_EVENT_RELAYS = ("on_countdown", "on_go", "on_timeout")
FINISH_EVENT_RELAYS = ("on_first", "on_t_win", "on_ct_win", "on_finish")
SHIFT_INPUT_RELAYS = {"shift": "shift_maze"}
SHIFT_EVENT_RELAYS = ("on_shifted",)
CALLS = INPUT_RELAYS | RACE_INPUT_RELAYS | SHIFT_INPUT_RELAYS

# The roles that a map may fill by name alone, without the mark.
NAMED_ROLES = (
    *CALLS,
    *EVENT_RELAYS,
    *SHIFT_EVENT_RELAYS,
    *RACE_EVENT_RELAYS,
    *FINISH_EVENT_RELAYS,
    INSIDE,
    *(role + side for role in (WAITING, GATE) for side in ("", EXIT_SIDE)),
    f"{FINISH}_exit",
    f"{FINISH}_entrance",
    MAKER,
    LIST_END,
    LOBBY,
)


def is_optional(role: str) -> bool:
    """Whether the maze works without this entity, so that a mapper may delete it."""
    is_trimming = role.startswith(("sound_", "no_damage", "lobby_")) or role in (
        "outer_wall",
        "ceiling_clip",
        "ground",
    )
    return may_be_renamed(role) or role.startswith("on_") or is_trimming


def may_be_renamed(role: str) -> bool:
    """Whether the script never looks for this entity by name."""
    return "button" in role or role in CALLS


def role_name(config: Config, role: str) -> str:
    return f"{config.name}_{role}"


def marker_name(config: Config) -> str:
    return MARKER if config.preset == "forum" else role_name(config, MARKER)


def mazes_in(host: Map) -> dict[str, list[Entity]]:
    """The marked entities of the map's own file, by the name of their maze."""
    mazes: dict[str, list[Entity]] = {}
    for entity in host.entities:
        if MARK in entity.keys and entity.block.data is host.root.data:
            mazes.setdefault(maze_of(entity), []).append(entity)
    return mazes


def marker_of(host: Map, name: str) -> Entity | None:
    """Of a marker and its copies, the one that still has its name."""
    markers = (entity for entity in mazes_in(host).get(name, []) if role_of(entity) == MARKER)
    return min(markers, key=lambda e: e.name.lower() != f"{name}_{MARKER}", default=None)


def maze_of(entity: Entity) -> str:
    return entity.keys.get(MARK, "").partition("/")[0]


def role_of(entity: Entity) -> str:
    return entity.keys.get(MARK, "").partition("/")[2]


def frame_of(marker: Entity) -> Frame:
    return Frame(marker.origin, round(marker.angles[1] / 90) % 4)


def extent_of(marker: Entity, margin: float = 0) -> Box:
    numbers = [*map(read_number, marker.keys.get(EXTENT_KEY, "").split()), 0, 0, 0, 0, 0]
    left, top, right, bottom, height = numbers[:5]
    rect = (left - margin, top - margin, right + margin, bottom + margin)
    return frame_of(marker).box(rect, 0, height)


def room_of(marker: Entity) -> Box | None:
    """The room that the maze was fitted to, wherever the two have been moved since."""
    width, depth, _ = read_point(marker.keys.get(ROOM_KEY, ""))
    left, top, _ = read_point(marker.keys.get(EXTENT_KEY, ""))
    box = frame_of(marker).box((left, top, left + width, top + depth), 0, 0)
    return box if width > 0 and depth > 0 else None
