"""The profile of Team Fortress 2."""

from dataclasses import replace

from nutmaze.games.profile import Player, Profile, Rules, Sounds, words
from nutmaze.games.sdk2013 import SCRIPT_API, TICK_RATE
from nutmaze.games.tf2 import script_names
from nutmaze.games.tf2.convars import CONVARS
from nutmaze.games.tf2.shipping import SHIPPING
from nutmaze.games.tf2.themes import THEMES

# The lists in teamplayroundbased_gamerules.cpp and tf_gamerules.cpp. func_brush is in neither.
_PRESERVED = words("""
    ai_hint ai_network bot_roster commentary_auto entity_carrier entity_rocket entity_saucer
    entity_sign entity_soldier_statue env_fog_controller env_soundscape env_soundscape_proxy
    env_soundscape_triggerable env_sprite env_sun env_wind func_illusionary func_precipitation
    func_team_wall func_upgradestation func_wall info_node info_node_hint info_populator
    info_target keyframe_rope monster_resource move_rope player point_commentary_node
    point_commentary_viewpoint point_viewcontrol scene_manager shadow_control sky_camera soundent
    tf_gamerules tf_halloween_gift_pickup tf_logic_bonusround tf_logic_competitive
    tf_logic_cp_timer tf_logic_mann_vs_machine tf_logic_medieval tf_logic_raid
    tf_logic_tower_defense tf_logic_training tf_logic_training_mode tf_mann_vs_machine_stats
    tf_objective_resource tf_player_manager tf_powerup_bottle tf_team tf_team_manager tf_viewmodel
    tf_wearable tf_wearable_demoshield tf_wearable_razorback tf_wearable_robot_arm tf_wearable_vm
    trigger_soundscape viewmodel vote_controller worldspawn
""")

TF2 = Profile(
    key="tf2",
    title="TF2",
    # A Soldier's eyes and a Spy's speed. A Scout runs at 400, and reaches 117 with a double jump.
    player=Player(
        radius=24,
        height=82,
        crouched_height=62,
        eyes=68,
        crouched_eyes=45,
        step=18,
        jump=72,
        use_range=80,
        speed=320,
        jump_speed=289,
    ),
    player_slots=100,
    player_edicts=16,
    tick_rates=(TICK_RATE,),
    teams=("RED", "BLU"),
    chinese_teams=("红队", "蓝队"),
    spawn_classes=("info_player_teamspawn", "info_player_teamspawn"),
    spawn_keys=({"TeamNum": "2"}, {"TeamNum": "3"}),
    shares_spawns=True,
    spawn_clearance=0,
    has_use_key=False,
    has_radar=False,
    worldtext_keys={"font": "0", "orientation": "0"},
    text_inputs={"point_worldtext": "SetText"},
    round_start_event="teamplay_round_start",
    round_end_class="game_round_win",
    preserved=_PRESERVED,
    themes=THEMES,
    rules=Rules(
        always=(
            "mp_waitingforplayers_time 0",
            "mp_enableroundwaittime 0",
            "mp_disable_respawn_times 1",
            "mp_teams_unbalance_limit 0",
            "mp_autoteambalance 0",
            "mp_timelimit 0",
            "mp_bonusroundtime 7",
            "tf_avoidteammates_pushaway 0",
            "tf_bot_quota 0",
        ),
        covering_class="func_nobuild",  # bars teleporters, and buildings that would block the way
    ),
    # Without the reset the walls would stay for the next round.
    round_end_keys={"classname": "game_round_win", "force_map_reset": "1"},
    # TF2 has Half-Life 2's sound files, but not the entries that the key `sounds` stands for.
    sounds=Sounds(
        button="0",
        built="plats/platstop1.wav",
        countdown="buttons/blip1.wav",
        go="buttons/button9.wav",
        finish="plats/elevbell1.wav",
    ),
    scripts=SCRIPT_API._replace(
        engine_globals=SCRIPT_API.engine_globals | script_names.ENGINE_GLOBALS,
        entity_methods=SCRIPT_API.entity_methods | script_names.ENTITY_METHODS,
        lists_all_names=True,
        commands=frozenset(),  # only Valve's own maps may use the server's console
        convars=CONVARS,
        allowlist="tf/cfg/vscript_convar_allowlist.txt",
    ),
    shipping=SHIPPING,
)
