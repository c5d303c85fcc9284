"""The profile of Counter-Strike: Global Offensive."""

from nutmaze.games.csgo import script_names
from nutmaze.games.csgo.commands import SERVER_COMMANDS
from nutmaze.games.csgo.rules import RULES
from nutmaze.games.csgo.shipping import SHIPPING
from nutmaze.games.csgo.themes import THEMES
from nutmaze.games.profile import Player, Profile, ScriptApi, Sounds, words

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
    player_edicts=11,
    tick_rates=(64, 128),
    teams=("Terrorists", "Counter-Terrorists"),
    chinese_teams=("恐怖分子", "反恐精英"),
    spawn_classes=_SPAWN_CLASSES,
    spawn_keys=({"enabled": "1"}, {"enabled": "1"}),
    other_spawn_classes=words(
        "info_deathmatch_spawn info_armsrace_terrorist info_armsrace_counterterrorist"
    ),
    has_radar=True,
    worldtext_keys={},
    # Sources differ on func_brush, so the worse case is assumed.
    text_inputs={"game_text": "SetText", "point_worldtext": "SetMessage"},
    bot_class="cs_bot",
    round_end_class="game_round_end",
    preserved=words("worldspawn player info_target func_wall func_brush func_illusionary").union(
        _SPAWN_CLASSES
    ),
    themes=THEMES,
    rules=RULES,
    round_end_keys={"classname": "game_round_end"},
    shipping=SHIPPING,
    sounds=Sounds(
        button="3",
        built="Doors.FullOpen17",
        countdown="UI.CounterBeep",
        go="UI.CounterDoneBeep",
        finish="UI.ArmsRace.LevelUp",
    ),
    scripts=ScriptApi(
        squirrel=(2, 2),
        integer_bits=(32,),
        squirrel_globals=script_names.SQUIRREL_GLOBALS,
        engine_globals=script_names.ENGINE_GLOBALS,
        entity_methods=script_names.ENTITY_METHODS,
        entities_methods=script_names.ENTITIES_METHODS,
        lists_all_names=True,
        commands=SERVER_COMMANDS,
        allowlist="csgo/bspconvar_whitelist.txt",
        stock_folders=script_names.STOCK_FOLDERS,
    ),
)
