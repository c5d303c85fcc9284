"""The profile of Counter-Strike: Source. Valve publishes its base code, but not its rules."""

from nutmaze.games.css.shipping import SHIPPING
from nutmaze.games.profile import GRID_MATERIALS, Player, Profile, Rules, Sounds, Theme, words
from nutmaze.games.sdk2013 import SCRIPT_API, TICK_RATE

_SPAWN_CLASSES = ("info_player_terrorist", "info_player_counterterrorist")


def _theme(wall: str, top: str, ground: str, trim: str, sky: str) -> Theme:
    return Theme(wall, top, ground, trim, sky, 165, -45, "255 232 208 600", "183 201 206 200")


# Materials and skies of Half-Life 2, or that published CS:S maps use without packing them.
_THEMES = {
    "town": _theme(
        "plaster/plasterwall049a",
        "cs_italy/brickwall01",
        "tile/tilefloor010a",
        "stone/stonewall006a",
        "tides",
    ),
    "garden": _theme(
        "stone/stonewall050a",
        "concrete/concretefloor031a",
        "cs_havana/ground01grass",
        "stone/stonewall006a",
        "de_cobble",
    ),
    "brick": _theme(
        "brick/brickwall003a",
        "concrete/concretewall043a",
        "concrete/concretefloor008a",
        "concrete/concretefloor011a",
        "sky_day01_01",
    ),
    "grid": _theme(*GRID_MATERIALS, "sky_wasteland02"),
}

CSS = Profile(
    key="css",
    title="CS:S",
    # Sources give a height of 62, and 45 crouched; or 72 and 36. The greater of each is taken.
    player=Player(
        radius=16,
        height=72,
        crouched_height=45,
        eyes=64,
        crouched_eyes=44,
        step=18,
        jump=66,
        use_range=80,
        speed=250,
        jump_speed=302,
    ),
    player_slots=64,
    player_edicts=11,
    tick_rates=(TICK_RATE,),
    teams=("Terrorists", "Counter-Terrorists"),
    chinese_teams=("恐怖分子", "反恐精英"),
    spawn_classes=_SPAWN_CLASSES,
    spawn_keys=({}, {}),
    has_radar=False,  # its radar takes another kind of picture than the one that nutmaze draws
    worldtext_keys={"font": "0", "orientation": "0"},
    text_inputs={"point_worldtext": "SetText"},
    round_end_class="info_map_parameters",
    # The full list is not published.
    preserved=words(
        "worldspawn player info_target func_wall func_brush func_illusionary info_map_parameters"
    ).union(_SPAWN_CLASSES),
    themes=_THEMES,
    # It has no variables for respawning, damage or passing through players: see css.nut.
    rules=Rules(
        always=(
            "bot_quota 0",
            "mp_freezetime 0",
            "mp_roundtime 9",
            "mp_timelimit 0",
            "mp_limitteams 0",
            "mp_autoteambalance 0",
        ),
        armed=("mp_buytime 60", "mp_startmoney 16000"),
        harmless_entities={"lobby_no_buying": {"classname": "info_map_parameters", "buying": "3"}},
    ),
    round_end_keys=None,
    sounds=Sounds(
        button="3",
        built="plats/platstop1.wav",
        countdown="buttons/blip1.wav",
        go="buttons/button9.wav",
        finish="plats/elevbell1.wav",
    ),
    scripts=SCRIPT_API,
    shipping=SHIPPING,
)
