"""The names that TF2 adds to those of the SDK, from the TF2 parts of the SDK's server code."""

from nutmaze.games.profile import words

ENGINE_GLOBALS = words("""
    AllowThirdPersonCamera ArePlayersInHell CEconEntity CNavMesh CTFBaseBoss CTFBot CTFNavArea
    CTFPlayer CTFWeaponBase FlagsMayBeCapped ForceEnableUpgrades ForceEscortPushLogic
    GameModeUsesCurrency GameModeUsesMiniBosses GameModeUsesUpgrades GetClassLimit
    GetGravityMultiplier GetMannVsMachineAlarmStatus GetOvertimeAllowedForCTF GetRoundState
    GetStopWatchState GetWinningTeam HaveStopWatchWinner ILocomotion INextBotComponent
    InMatchStartCountdown InOvertime IsAttackDefenseMode IsBirthday IsCompetitiveMode
    IsDefaultGameMode IsHolidayActive IsHolidayMap IsInArenaMode IsInKothMode IsInMedievalMode
    IsInWaitingForPlayers IsMannVsMachineMode IsMannVsMachineRespecEnabled IsMatchTypeCasual
    IsMatchTypeCompetitive IsPVEModeActive IsPasstimeMode IsPowerupMode IsQuickBuildTime
    IsTruceActive IsUsingGrapplingHook IsUsingSpells MapHasMatchSummaryStage
    MatchmakingShouldUseStopwatchMode NavMesh NextBotCombatCharacter
    PlayerReadyStatus_ArePlayersOnTeamReady PlayerReadyStatus_HaveMinPlayersToEnable
    PlayerReadyStatus_ResetState PlayersAreOnMatchSummaryStage PointsMayBeCaptured
    SetGravityMultiplier SetMannVsMachineAlarmStatus SetOvertimeAllowedForCTF SetPlayersInHell
    SetUsingSpells UsePlayerReadyStatusMode
""")

# Of players, items, bots and bosses.
ENTITY_METHODS = words("""
    AddAttribute AddBotAttribute AddBotTag AddCond AddCondEx AddCurrency AddCustomAttribute
    AddHudHideFlags AddWeaponRestriction ApplyPunchImpulseX BleedPlayer BleedPlayerEx CanAirDash
    CanBeDebuffed CanBreatheUnderwater CanDuck CanGetWet CanJump CanPlayerMove CancelTaunt
    ClearAllBotAttributes ClearAllBotTags ClearAllWeaponRestrictions ClearAttentionFocus
    ClearBehaviorFlag ClearCustomModelRotation ClearImmobileStatus ClearSpells ClearTauntAttack
    DelayedThreatNotice DisbandCurrentSquad DoTauntAttack DropFlag DropRune EndLongTaunt
    EquipWearableViewModel ExtinguishPlayerBurning FindVantagePoint FiringTalk FlagForUpdate
    ForceChangeTeam ForceRegenerateAndRespawn ForceRespawn GenerateAndWearItem GetActionPoint
    GetActiveWeapon GetAllBotTags GetAttribute GetBackstabs GetBodyInterface GetBonusPoints
    GetBotId GetBotType GetBuildingsDestroyed GetCaptures GetClassEyeHeight GetCondDuration
    GetCurrency GetCurrentTauntMoveSpeed GetCustomAttribute GetDefenses GetDifficulty
    GetDisguiseAmmoCount GetDisguiseTarget GetDisguiseTeam GetDominations GetGrapplingHookTarget
    GetHeadshots GetHealPoints GetHealTarget GetHomeArea GetHudHideFlags GetImmobileDuration
    GetImmobileSpeedThreshold GetIntentionInterface GetInvulns GetKillAssists GetLastWeapon
    GetLocomotionInterface GetMaxVisionRangeOverride GetMission GetMissionTarget
    GetNearestKnownSappableTarget GetNextChangeClassTime GetNextChangeTeamTime GetNextRegenTime
    GetPlayerClass GetPrevMission GetRageMeter GetResupplyPoints GetRevenge GetScoutHypeMeter
    GetSpawnArea GetSpyCloakMeter GetSquadFormationError GetTauntAttackTime GetTauntRemoveTime
    GetTeleports GetTickLastUpdate GetTimeSinceCalledForMedic GetVehicleReverseTime
    GetVisionInterface GrantOrRemoveAllUpgrades HandleTauntCommand HasBotAttribute HasBotTag
    HasItem HasMission HasWeaponRestriction IgnitePlayer InAirDueToExplosion InAirDueToKnockback
    InCond IsAirDashing IsAllowedToRemoveTaunt IsAllowedToTaunt IsAmmoFull IsAmmoLow
    IsAttentionFocused IsAttentionFocusedOn IsBehaviorFlagSet IsBotOfType IsCallingForMedic
    IsCarryingRune IsControlStunned IsCritBoosted IsDifficulty IsEnemy IsFakeClient IsFireproof
    IsFlaggedForUpdate IsFriend IsFullyInvisible IsHypeBuffed IsImmobile IsImmuneToPushback
    IsInASquad IsInspecting IsInvulnerable IsJumping IsMiniBoss IsOnAnyMission IsParachuteEquipped
    IsPlacingSapper IsRageDraining IsRegenerating IsSapping IsSnared IsStealthed IsTaunting
    IsUsingActionSlot IsViewingCYOAPDA IsWeaponRestricted LeaveSquad PressAltFireButton
    PressFireButton PressSpecialFireButton ReapplyProvision Regenerate RemoveAllCond RemoveAllItems
    RemoveAllObjects RemoveAttribute RemoveBotAttribute RemoveBotTag RemoveCond RemoveCondEx
    RemoveCurrency RemoveCustomAttribute RemoveDisguise RemoveHudHideFlags RemoveInvisibility
    RemoveTeleportEffect RemoveWeaponRestriction ResetScores RollRareSpell SetActionPoint
    SetAttentionFocus SetAutoJump SetBehaviorFlag SetCondDuration SetCurrency
    SetCurrentTauntMoveSpeed SetCustomModel SetCustomModelOffset SetCustomModelRotates
    SetCustomModelRotation SetCustomModelVisibleToSelf SetCustomModelWithClassAnimations
    SetDifficulty SetDisguiseAmmoCount SetForcedTauntCam SetGrapplingHookTarget SetHomeArea
    SetHudHideFlags SetIsMiniBoss SetMaxVisionRangeOverride SetMission SetMissionTarget
    SetNextChangeClassTime SetNextChangeTeamTime SetNextRegenTime SetPlayerClass SetPrevMission
    SetRPSResult SetRageMeter SetResolvePlayerCollisions SetScaleOverride SetScoutHypeMeter
    SetShouldQuickBuild SetSpyCloakMeter SetSquadFormationError SetUseBossHealthBar
    SetVehicleReverseTime ShouldAutoJump ShouldQuickBuild StopTaunt StunPlayer Taunt
    TryToPickupBuilding UpdateDelayedThreatNotices UpdateSkin WasInCond Weapon_CanUse Weapon_Drop
    Weapon_DropEx Weapon_Equip Weapon_SetLast Weapon_ShootPosition Weapon_Switch
""")
