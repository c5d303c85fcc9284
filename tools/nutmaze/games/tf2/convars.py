"""The console variables that a script may set: those of TF2's vscript_convar_allowlist.txt."""

from nutmaze.games.profile import prefixed_words

_BY_PREFIX = {
    "mp_": """
        allowNPCs allowspectators autocrosshair autoteambalance blockstyle bonusroundtime chattime
        disable_respawn_times enableroundwaittime fadetoblack falldamage flashlight footsteps
        forceautoteam forcecamera forcerespawn friendlyfire highlander humans_must_join_team
        match_end_at_timelimit maxrounds respawnwavetime restartgame restartgame_immediate
        scrambleteams_auto scrambleteams_auto_windifference show_voice_icons spectators_restricted
        stalemate_enable stalemate_meleeonly stalemate_timelimit teamplay teams_unbalance_limit
        time_between_capscoring timelimit tournament tournament_blueteamname tournament_redteamname
        tournament_stopwatch tournament_whitelist waitingforplayers_cancel
        waitingforplayers_restart waitingforplayers_time weaponstay windifference windifference_min
        winlimit
    """,
    "tf_": """
        airblast_cray allow_player_use allow_sliding_taunt allow_taunt_switch always_loser
        archer_proxy_fire_rate arena_change_limit arena_first_blood arena_force_class
        arena_max_streak arena_override_cap_enable_time arena_override_team_size
        arena_preround_time arena_round_time arena_use_queue avoidteammates avoidteammates_pushaway
        base_boss_max_turn_rate base_boss_speed birthday birthday_ball_chance bison_tick_time
        boost_drain_time caplinear cheapobjects clamp_airducks clamp_back_speed
        clamp_back_speed_min classlimit construction_build_rate_multiplier ctf_bonus_time
        damage_disablespread damage_events_track_for damage_multiplier_blue damage_multiplier_red
        damage_range damageforcescale_other damageforcescale_pyro_jump
        damageforcescale_self_soldier_badrj damageforcescale_self_soldier_rj
        damagescale_self_soldier demoman_charge_drain_time demoman_charge_frametime_scaling
        demoman_charge_regen_rate deploying_bomb_delay_time deploying_bomb_time double_donk_window
        dropped_weapon_lifetime escort_recede_time escort_recede_time_overtime escort_score_rate
        fall_damage_disablespread fastbuild feign_death_activate_damage_scale
        feign_death_damage_scale feign_death_duration feign_death_speed_duration
        flag_caps_per_round flag_return_on_touch flag_return_time_credit_factor flame_dmg_mode_dist
        force_holidays_off forced_holiday ghost_up_speed ghost_xy_speed gravetalk
        grenade_force_sleeptime grenade_forcefrom_blast grenade_forcefrom_buckshot
        grenade_forcefrom_bullet grenadelauncher_chargescale grenadelauncher_livetime
        grenadelauncher_min_contact_speed helpme_range invuln_time item_based_forced_holiday
        max_active_zombie max_charge_speed max_health_boost max_voice_speak_delay
        maxhealth_drain_deploy_cost maxhealth_drain_hp_min medieval medieval_autorp
        meleeattackforcescale minigame_suddendeath_time movement_aircurrent_aircontrol_mult
        movement_aircurrent_friction_mult movement_lost_footing_friction
        movement_lost_footing_restick nav_combat_build_rate nav_combat_decay_rate
        nav_in_combat_duration nav_in_combat_range obj_build_rotation_speed
        obj_damage_tank_achievement_amount obj_gib_maxspeed obj_gib_velocity_max
        obj_gib_velocity_min obj_ground_clearance obj_max_attach_dist obj_upgrade_per_hit
        overtime_nag parachute_aircontrol parachute_deploy_toggle_allowed parachute_gravity
        parachute_maxspeed_onfire_z parachute_maxspeed_xy parachute_maxspeed_z
        pipebomb_deflect_reset_time pipebomb_force_to_move player_drop_bonus_ducks
        player_movement_restart_freeze player_spell_drop_on_death_rate playergib
        populator_active_buffer_range populator_damage_multiplier populator_health_multiplier
        powerup_max_charge_time powerup_mode powerup_mode_dominant_multiplier
        powerup_mode_imbalance_consecutive_min_players powerup_mode_imbalance_consecutive_time
        powerup_mode_imbalance_delta powerup_mode_killcount_timer_length
        preround_push_from_damage_enable rd_max_points_override rd_min_points_to_steal
        rd_points_approach_interval rd_points_per_approach rd_points_per_steal rd_return_max_time
        rd_return_min_time rd_robot_attack_notification_cooldown rd_robot_repair_rate rd_steal_rate
        resolve_stuck_players scout_air_dash_count scout_bat_launch_delay
        scout_energydrink_activation scout_energydrink_consume_rate scout_energydrink_regen_rate
        scout_hype_mod scout_hype_pep_max scout_hype_pep_min_damage scout_hype_pep_mod
        scout_stunball_base_duration scout_stunball_base_speed select_ambush_areas_close_range
        select_ambush_areas_max_enemy_exposure_area select_ambush_areas_radius
        soccer_ball_min_speed soccer_ball_multiplier soccer_ball_up_max soccer_front_hit_range
        solidobjects spawn_glows_duration spec_xray spells_enabled spy_cloak_consume_rate
        spy_cloak_no_attack_time spy_cloak_regen_rate spy_invis_time spy_invis_unstealth_time
        spy_max_cloaked_speed stalematechangeclasstime stats_nogameplaycheck
        stealth_damage_reduction sticky_airdet_radius sticky_radius_ramp_time
        target_dummy_bullet_mult target_dummy_health target_dummy_lifetime target_dummy_melee_mult
        target_dummy_other_mult tauntcam_fov_override teleporter_fov_start teleporter_fov_time
        tournament_classchange_allowed tournament_classchange_ready_allowed
        tournament_hide_domination_icons use_fixed_weaponspreads useparticletracers
        vaccinator_uber_charge_rate_modifier weapon_criticals weapon_minicrits_distance_falloff
        weapon_ragdoll_maxspeed weapon_ragdoll_velocity_max weapon_ragdoll_velocity_min
    """,
    "tf_airblast_cray_": """
        debug ground_minz ground_reflect lose_footing_duration pitch_control power power_relative
        reflect_coeff reflect_cost_coeff reflect_relative stun_amount stun_duration
    """,
    "tf_bot_": """
        always_full_reload ammo_search_range arrow_elevation_rate auto_vacate
        ballistic_elevation_rate capture_seek_and_destroy_max_duration
        capture_seek_and_destroy_min_duration cart_push_radius choose_target_interval count
        defend_owned_point_percent defense_debug defense_must_defend_time difficulty escort_range
        fetch_lost_flag_time fire_weapon_allowed fire_weapon_min_time flag_escort_give_up_range
        flag_escort_max_count flag_escort_range flag_kill_on_touch force_class force_jump
        formation_debug health_critical_ratio health_ok_ratio health_search_far_range
        health_search_near_range hitscan_range_limit join_after_player keep_class_after_death
        max_grenade_launch_at_sentry_range max_point_defend_range max_setup_gate_defend_range
        max_sticky_launch_at_sentry_range max_teleport_entrance_travel
        max_teleport_exit_travel_to_point medic_cover_test_resolution medic_debug
        medic_max_call_response_range medic_max_heal_range medic_start_follow_range
        medic_stop_follow_range melee_attack_abandon_range melee_only min_setup_gate_defend_range
        min_setup_gate_sniper_defend_range min_teleport_travel near_point_travel_distance
        notice_backstab_chance notice_backstab_max_range notice_backstab_min_range
        notice_gunfire_range notice_quiet_gunfire_range npc_archer_arrow_damage npc_archer_health
        npc_archer_shoot_interval npc_archer_speed offense_must_push_time offline_practice
        path_lookahead_range payload_guard_range prefix_name_with_difficulty pyro_always_reflect
        pyro_deflect_tolerance pyro_shove_away_range quota quota_mode reevaluate_class_in_spawnroom
        retreat_to_cover_range spawn_use_preset_roster spy_change_target_range_threshold
        spy_knife_range squad_escort_range sticky_base_range sticky_charge_rate stickybomb_density
        suicide_bomb_friendly_fire suicide_bomb_range suspect_spy_forget_cooldown
        suspect_spy_touch_interval taunt_victim_chance teleport_build_surface_normal_limit
        wait_in_cover_max_time wait_in_cover_min_time
    """,
    "tf_bot_engineer_": """
        building_health_multiplier exit_near_sentry_range max_sentry_travel_distance_to_point
        mvm_hint_min_distance_from_bomb mvm_sentry_hint_bomb_backward_range
        mvm_sentry_hint_bomb_forward_range retaliate_range
    """,
    "tf_bot_sniper_": """
        aim_error aim_steady_rate allow_opportunistic choose_target_interval flee_range
        goal_entity_move_tolerance linger_time melee_range patience_duration personal_space_range
        spot_epsilon spot_max_count spot_min_range spot_point_tolerance spot_search_count
        target_linger_duration
    """,
    "tf_eyeball_boss_": """
        acceleration attack_range health_at_level_2 health_base health_per_level health_per_player
        horiz_damping hover_height lifetime lifetime_spell speed vert_damping
    """,
    "tf_fireball_": """
        airblast_recharge_penalty burn_duration burning_bonus damage distance draw_debug_radius
        hit_recharge_boost max_lifetime radius speed
    """,
    "tf_flamethrower_": """
        boxsize burst_zvelocity burstammo drag flametime float maxdamagedist new_flame_offset
        shortrangedamagemultiplier vecrand velocity velocityfadeend velocityfadestart
    """,
    "tf_grapplinghook_": """
        acceleration dampening enable fire_delay follow_distance jump_up_speed
        los_force_detach_time max_distance medic_latch_speed_scale move_speed prevent_fall_damage
        projectile_speed use_acceleration
    """,
    "tf_halloween_": """
        allow_ghost_hit_by_kart_delay allow_truce_during_boss_event boss_spawn_interval
        boss_spawn_interval_variation eyeball_boss_spawn_interval
        eyeball_boss_spawn_interval_variation giant_health_scale gift_lifetime
        hhh_attack_kart_radius unlimited_spells zombie_damage zombie_mob_enabled
        zombie_mob_spawn_count zombie_mob_spawn_interval
    """,
    "tf_halloween_bot_": """
        attack_range chase_duration chase_range health_base health_per_player min_player_count
        quit_range speed speed_recovery_rate terrify_radius
    """,
    "tf_halloween_kart_": """
        air_turn_scale aircontrol bomb_head_damage_scale bomb_head_impulse_scale bombhead_scale
        boost_duration boost_impact_force boost_recharge brake_accel brake_speed coast_accel
        damage_to_force dash_accel dash_speed fast_turn_accel_speed fast_turn_speed idle_speed
        impact_air_scale impact_bounds_scale impact_damage impact_feedback impact_force
        impact_lookahead impact_rate normal_accel normal_speed punting_ghost_force_scale
        return_turn_accell reverse_speed reverse_turn_speed rocketspell_force rocketspell_lifetime
        rocketspell_speed slow_turn_accel_speed slow_turn_speed slowmoving_accel
        slowmoving_threshold stationary_turn_speed stun_amount stun_duration_scale stun_enabled
        turning_curve_peak_position
    """,
    "tf_merasmus_": """
        attack_range bomb_head_duration bomb_head_per_team chase_duration chase_range
        disguise_debug health_base health_per_player health_regen_rate lifetime min_player_count
        min_props_to_reveal prop_health should_disguise_threshold spawn_interval
        spawn_interval_variation speed speed_recovery_rate stun_duration
    """,
    "tf_mvm_": """
        bot_allow_flag_carrier_to_fight bot_flag_carrier_health_regen
        bot_flag_carrier_interval_to_1st_upgrade bot_flag_carrier_interval_to_2nd_upgrade
        bot_flag_carrier_interval_to_3rd_upgrade bot_flag_carrier_movement_penalty
        bot_sniper_target_by_dps buybacks_method buybacks_per_wave currency_bonus_ratio_max
        currency_bonus_ratio_min death_penalty default_sentry_buster_damage_dealt_threshold
        default_sentry_buster_kill_threshold disconnect_on_victory endless_bomb_reset
        endless_bot_cash endless_force_on endless_tank_boost endless_wait_time
        engineer_teleporter_uber_duration max_connected_players min_players_to_start miniboss_scale
        notice_sapped_squadmates_delay respec_credit_goal respec_enabled respec_limit
        victory_disconnect_time victory_reset_time
    """,
    "tf_passtime_": """
        experiment_autopass experiment_instapass experiment_instapass_charge experiment_telepass
        flinch_boost mode_homing_lock_sec mode_homing_speed overtime_idle_sec pack_hp_per_sec
        pack_range pack_speed player_reticles_enemies player_reticles_friends save_stats
        score_crit_sec scores_per_round speedboost_on_get_ball_time steal_on_melee
        teammate_steal_time
    """,
    "tf_passtime_ball_": """
        damping_scale drag_coefficient inertia_scale mass model reset_time rotdamping_scale
        seek_range seek_speed_factor sphere_collision sphere_radius takedamage takedamage_force
    """,
    "tf_passtime_powerball_": """
        airtimebonus decay_delay decayamount decaysec decaysec_neutral maxairtimebonus passpoints
        threshold
    """,
    "tf_passtime_throwarc_": "demoman engineer heavy medic pyro scout sniper soldier spy",
    "tf_passtime_throwspeed_": """
        demoman engineer heavy medic pyro scout sniper soldier spy velocity_scale
    """,
    "tf_rocketpack_": """
        airborne_launch_absvelocity_preserved cost delay_launch impact_push_max impact_push_min
        launch_absvelocity_preserved launch_delay launch_push refire_delay toggle_duration
    """,
    "tf_sentrygun_": """
        ammocheat damage kill_after_redeploy_time_achievement
        max_absorbed_damage_while_controlled_for_achievement metal_per_rocket metal_per_shell
        mini_damage newtarget_dist notarget
    """,
    "tf_show_": """
        actor_potential_visibility blocked_areas bomb_drop_areas control_points
        enemy_invasion_areas gate_defense_areas in_combat_areas incursion_flow
        incursion_flow_gradient incursion_flow_range incursion_range incursion_range_max
        incursion_range_min mesh_decoration mesh_decoration_manual point_defense_areas
        sentry_danger sniper_areas sniper_areas_safety_range train_path
    """,
    "tf_tournament_classlimit_": "demoman engineer heavy medic pyro scout sniper soldier spy",
    "tf_weapon_criticals_": "bucket_bottom bucket_cap bucket_default distance_falloff melee nopred",
    "training_can_": """
        build_dispenser build_sentry build_tele_entrance build_tele_exit destroy_buildings
        pickup_dispenser pickup_sentry pickup_tele_entrance pickup_tele_exit
    """,
    "training_can_select_": """
        weapon_building weapon_item1 weapon_item2 weapon_melee weapon_pda weapon_primary
        weapon_secondary
    """,
    "": """
        bot_crouch bot_forceattack bot_forceattack_down bot_forcefireweapon bot_foreceattack2
        bot_jump bot_mimic bot_mimic_inverse bot_mimic_yaw_offset bot_saveme bot_selectweaponslot
        catapult_physics_drag_boost collision_shake_amp collision_shake_freq collision_shake_time
        func_break_max_pieces func_break_reduction_factor func_breakdmg_bullet func_breakdmg_club
        func_breakdmg_explosive obj_damage_factor obj_sapper_amount old_radiusdamage
        phys_impactforcescale phys_pushscale phys_stressbodyweights phys_timescale smoothstairs
        spec_freeze_time spec_freeze_traveltime sv_Friction sv_accelerate sv_airaccelerate
        sv_alltalk sv_bounce sv_client_predict sv_footsteps sv_gravity sv_maxspeed sv_maxvelocity
        sv_noclipaccelerate sv_proj_stunball_damage sv_rollangle sv_rollspeed sv_specaccelerate
        sv_specnoclip sv_specspeed sv_stepsize sv_stopspeed sv_turbophysics sv_wateraccelerate
        sv_waterdist sv_waterfriction weapon_medigun_charge_rate weapon_medigun_chargerelease_rate
        weapon_medigun_construction_rate weapon_medigun_damage_modifier
        weapon_medigun_resist_num_chunks weapon_vaccinator_resist_duration
    """,
}
CONVARS = prefixed_words(_BY_PREFIX)
