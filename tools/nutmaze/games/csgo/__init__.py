"""The profile of Counter-Strike: Global Offensive."""

from nutmaze.games.csgo import script_names
from nutmaze.games.csgo.commands import SERVER_COMMANDS
from nutmaze.games.csgo.shipping import SHIPPING
from nutmaze.games.csgo.themes import THEMES
from nutmaze.games.profile import Player, Profile, ScriptApi, Sounds

_SPAWN_CLASSES = ("info_player_terrorist", "info_player_counterterrorist")

CSGO = Profile(
    key="csgo",
    title="CS:GO",
    player=Player(
        radius=16,
        height=72,
        crouched_height=54,
        eyes=64,
        crouched_eyes=46,
        step=18,
        jump=66,
        use_range=80,
        speed=250,
        jump_speed=302,
    ),
    player_slots=64,
    spawn_classes=_SPAWN_CLASSES,
    # Sources differ on func_brush, so the worse case is assumed.
    preserved=frozenset(
        {
            "worldspawn",
            "player",
            "info_target",
            "func_wall",
            "func_brush",
            "func_illusionary",
            *_SPAWN_CLASSES,
        }
    ),
    themes=THEMES,
    shipping=SHIPPING,
    sounds=Sounds(
        button="3",
        built="Doors.FullOpen17",
        countdown="UI.CounterBeep",
        go="UI.CounterDoneBeep",
        finish="UI.ArmsRace.LevelUp",
    ),
    scripts=ScriptApi(
        squirrel_globals=script_names.SQUIRREL_GLOBALS,
        engine_globals=script_names.ENGINE_GLOBALS,
        entity_methods=script_names.ENTITY_METHODS,
        entities_methods=script_names.ENTITIES_METHODS,
        commands=SERVER_COMMANDS,
        stock_folders=script_names.STOCK_FOLDERS,
    ),
)
