"""The console variables that a map may set: those of CS:GO's bspconvar_whitelist.txt."""

from nutmaze.games.profile import prefixed_words

_BY_PREFIX = {
    "ammo_grenade_limit_": "default flashbang total",
    "ammo_item_limit_": "healthshot",
    "bot_allow_": """
        grenades machine_guns pistols rifles rogues shotguns snipers sub_machine_guns
    """,
    "bot_": """
        autodifficulty_threshold_high autodifficulty_threshold_low chatter
        coop_idle_max_vision_distance coopmission_dz_engagement_limit defer_to_human_goals
        defer_to_human_items difficulty max_hearing_distance_override max_visible_smoke_length
        max_vision_distance_override quota quota_mode
    """,
    "cash_player_": """
        bomb_defused bomb_planted damage_hostage get_killed interact_with_hostage
        killed_enemy_default killed_enemy_factor killed_hostage killed_teammate rescued_hostage
        respawn_amount
    """,
    "cash_team_": """
        elimination_bomb_map elimination_hostage_map_ct elimination_hostage_map_t hostage_alive
        hostage_interaction loser_bonus loser_bonus_consecutive_rounds planted_bomb_but_defused
        rescued_hostage survive_guardian_wave terrorist_win_bomb win_by_defusing_bomb
        win_by_hostage_rescue win_by_time_running_out_bomb win_by_time_running_out_hostage
    """,
    "contributionscore_": """
        assist bomb_defuse_major bomb_defuse_minor bomb_exploded bomb_planted cash_bundle
        crate_break hostage_kill hostage_rescue_major hostage_rescue_minor kill kill_factor
        objective_kill suicide team_kill
    """,
    "ff_damage_reduction_": "bullets grenade grenade_self other",
    "healthshot_healthboost_": "damage_multiplier speed_multiplier time",
    "inferno_": "child_spawn_max_depth max_flames max_range",
    "mp_": """
        afterroundmoney anyone_can_pickup_c4 autokick autoteambalance bot_ai_bt buy_allow_grenades
        buy_allow_guns buy_anywhere buy_during_immunity buytime c4_cannot_be_defused c4timer
        consecutive_loss_max coop_force_join_ct coopmission_bot_difficulty_offset coopmission_dz
        coopmission_mission_number ct_default_grenades ct_default_melee ct_default_primary
        ct_default_secondary damage_headshot_only damage_scale_ct_body damage_scale_ct_head
        damage_scale_t_body damage_scale_t_head damage_vampiric_amount death_drop_c4
        death_drop_defuser death_drop_grenade death_drop_gun deathcam_skippable
        default_team_winner_no_objective defuser_allocation display_kill_assists dm_bonus_percent
        dm_bonus_respawn dm_bonusweapon_dogtags dm_dogtag_score dm_kill_base_score dm_teammode
        dm_teammode_bonus_score dm_teammode_dogtag_score dm_teammode_kill_score
        dogtag_despawn_on_killer_death dogtag_despawn_time dogtag_pickup_rule drop_grenade_enable
        drop_knife_enable economy_reset_rounds equipment_reset_rounds force_assign_teams
        force_pick_time forcecamera free_armor freezetime friendlyfire
        ggprogressive_round_restart_delay give_player_c4 global_damage_per_second halftime
        halftime_pausetimer heavybot_damage_reduction_scale hostagepenalty hostages_max
        hostages_spawn_force_positions hostages_spawn_same_every_round items_prohibited limitteams
        match_can_clinch match_end_changelevel max_armor maxmoney maxrounds molotovusedelay
        only_cts_rescue_hostages plant_c4_anywhere playercashawards radar_showall randomspawn
        randomspawn_dist randomspawn_los respawn_immunitytime respawn_on_death_ct
        respawn_on_death_t respawnwavetime_ct respawnwavetime_t round_restart_delay roundtime
        roundtime_defuse roundtime_hostage solid_teammates starting_losses startmoney
        t_default_grenades t_default_melee t_default_primary t_default_secondary tagging_scale
        taser_recharge_time teamcashawards teammates_are_enemies timelimit use_respawn_waves
        warmup_pausetimer warmuptime warmuptime_all_players_connected weapon_self_inflict_amount
        win_panel_display_time
    """,
    "mp_ggtr_": """
        always_upgrade bomb_defuse_bonus bomb_detonation_bonus bomb_pts_for_flash bomb_pts_for_he
        bomb_pts_for_molotov bomb_pts_for_upgrade bomb_respawn_delay end_round_kill_bonus
        halftime_delay last_weapon_kill_ends_half
    """,
    "mp_guardian_": """
        bot_money_per_wave force_collect_hostages_timeout loc_icon loc_string_desc loc_string_hud
        loc_weapon player_dist_max player_dist_min special_kills_needed special_weapon_needed
        target_site
    """,
    "mp_heavyassaultsuit_": "aimpunch cooldown deploy_timescale speed",
    "mp_weapons_": """
        allow_heavy allow_heavyassaultsuit allow_map_placed allow_pistols allow_rifles allow_smgs
        allow_typecount allow_zeus glow_on_ground max_gun_purchases_per_weapon_per_match
    """,
    "spec_": """
        freeze_panel_extended_time freeze_time replay_bot replay_enable replay_leadup_time
    """,
    "sv_": """
        accelerate air_pushaway_dist airaccelerate allow_votes alltalk
        arms_race_vote_to_restart_disallowed_after auto_adjust_bot_difficulty
        auto_full_alltalk_during_warmup_half_end autobunnyhopping autobuyammo bot_buy_decoy_weight
        bot_buy_flash_weight bot_buy_grenade_chance bot_buy_hegrenade_weight
        bot_buy_molotov_weight bot_buy_smoke_weight bots_force_rebuy_every_round
        bots_get_easier_each_win bots_get_harder_after_each_wave bounce buy_status_override
        camera_fly_enabled deadtalk disable_immunity_alpha disable_radar
        disable_show_team_select_menu duplicate_playernames_ok enablebunnyhopping
        env_entity_makers_enabled extract_ammo_from_dropped_weapons falldamage_scale
        falldamage_to_below_player_multiplier falldamage_to_below_player_ratio force_reflections
        friction grassburn gravity health_approach_enabled health_approach_speed
        hegrenade_damage_multiplier hegrenade_radius_multiplier hide_roundtime_until_seconds
        highlight_distance highlight_duration ignoregrenaderadio infinite_ammo
        knife_attack_extend_from_player_aabb maxspeed maxvelocity occlude_players
        outofammo_indicator show_ragdoll_playernames show_team_equipment_force_on staminajumpcost
        staminalandcost stopspeed talk_enemy_dead talk_enemy_living teamid_overhead_maxdist
        teamid_overhead_maxdist_spec versus_screen_scene_id vote_to_changelevel_before_match_point
        warmup_to_freezetime_delay water_movespeed_multiplier water_swim_mode wateraccelerate
        waterfriction weapon_encumbrance_per_item weapon_encumbrance_scale
    """,
    "sv_guardian_": """
        extra_equipment_ct extra_equipment_t health_refresh_per_wave heavy_all heavy_count
        max_wave_for_heavy min_wave_for_heavy refresh_ammo_for_items_on_waves reset_c4_every_wave
        respawn_health spawn_health_ct spawn_health_t
    """,
    "weapon_": """
        accuracy_nospread air_spread_scale max_before_cleanup recoil_scale reticle_knife_show
        sound_falloff_multiplier
    """,
    "": "global_chatter_info molotov_throw_detonate_time occlusion_test_async tv_delay",
}
SERVER_COMMANDS = prefixed_words(_BY_PREFIX)
