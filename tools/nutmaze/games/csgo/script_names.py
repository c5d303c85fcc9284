"""The names that CS:GO gives a script. The simulator offers these and no others.

The root table is the list that vs_library recorded from the game. The methods are those of the
Alien Swarm SDK. Later additions to both come from the text strings of CS:GO's server library.
"""

from nutmaze.games.profile import words

SQUIRREL_GLOBALS = words("""
    _charsize_ _floatsize_ _intsize_ _version_ PI RAND_MAX abs acos array asin assert atan atan2
    ceil collectgarbage compilestring cos dummy enabledebuginfo exp fabs floor format getconsttable
    getroottable getstackinfos log log10 lstrip newthread pow print rand regexp rstrip
    setconsttable setdebughook seterrorhandler setroottable sin split sqrt srand strip suspend tan
    type
""")

ENGINE_CLASSES = words("""
    CBaseAnimating CBaseEntity CBaseFlex CBaseMultiplayerPlayer CBasePlayer CCallChainer CEntities
    CEnvEntityMaker CFuncTrackTrain CGameCoopMissionManager CGameSurvivalLogic CHostage
    CPlayerVoiceListener CSceneEntity CScriptKeyValues CSimpleCallChainer CTriggerCamera LateBinder
    Vector
""")

ENGINE_GLOBALS = ENGINE_CLASSES | words("""
    Assert CreateProp CreateSceneEntity DebugDrawBox DebugDrawBoxAngles DebugDrawLine
    DispatchParticleEffect DoEntFire DoIncludeScript DoUniqueString Document Documentation EntFire
    EntFireByHandle Entities FrameTime GetDeveloperLevel GetFunctionSignature GetMapName
    IncludeScript LoopSinglePlayerMaps Msg PrintHelp RandomFloat RandomInt RecordAchievementEvent
    RegisterFunctionDocumentation RetrieveNativeSignature ScriptCoopCollectBonusCoin
    ScriptCoopExtendRoundDurationTime ScriptCoopGiveC4sToCTs ScriptCoopMissionGetMissionNumber
    ScriptCoopMissionRespawnDeadPlayers ScriptCoopMissionSetDeadPlayerRespawnEnabled
    ScriptCoopMissionSetNextRespawnIn ScriptCoopMissionSpawnFirstEnemies
    ScriptCoopMissionSpawnNextWave ScriptCoopResetRoundStartTime
    ScriptCoopSetBotQuotaAndRefreshSpawns ScriptCoopToggleEntityOutlineHighlights
    ScriptGetBestTrainingCourseTime ScriptGetGameMode ScriptGetGameType
    ScriptGetPlayerCompletedTraining ScriptGetRoundsPlayed ScriptGetValveTrainingCourseTime
    ScriptHighlightAmmoCounter ScriptIsLocalPlayerUsingController ScriptIsWarmupPeriod
    ScriptLobbyMapVetoFinished ScriptMissionCreateAndDetonateDangerZone
    ScriptMissionResetDangerZones ScriptPrintMessageCenterAll ScriptPrintMessageCenterAllWithParams
    ScriptPrintMessageCenterTeam ScriptPrintMessageChatAll ScriptPrintMessageChatTeam
    ScriptSetBestTrainingCourseTime ScriptSetMiniScoreHidden ScriptSetPlayerCompletedTraining
    ScriptSetRadarHidden ScriptShowExitDoorMsg ScriptShowFinishMsgBox ScriptTrainingGivePlayerAmmo
    SendToConsole SendToConsoleServer ShowMessage Time TraceLine TraceLinePlayersIncluded
    UniqueString VSquirrel_OnCreateScope VSquirrel_OnReleaseScope __DumpScope __ReplaceClosures
    developer printl
""")

# Only some classes of entity have these.
_SUBCLASS_METHODS = words("""
    AddBroadcastTeamTarget EstimateLength FindNamedEntity GetAttachmentAngles GetAttachmentOrigin
    GetCurrentScene GetFov GetFuturePosition GetSceneByIndex GetWaveNumber IsBeingCarried
    IsNoclipping IsPaused IsPlayingBack IsSequenceFinished LoadSceneFromString LookupAttachment
    RemoveBroadcastTeamTarget SetBodygroup SetFov
""")

ENTITY_METHODS = _SUBCLASS_METHODS | words("""
    ConnectOutput Destroy DisconnectOutput EmitSound EyePosition FirstMoveChild GetAngles
    GetAngularVelocity GetBoundingMaxs GetBoundingMaxsOriented GetBoundingMins
    GetBoundingMinsOriented GetCenter GetClassname GetForwardVector GetHealth GetLeftVector
    GetMaxHealth GetModelKeyValues GetModelName GetMoveParent GetName GetOrigin GetOwner
    GetPreTemplateName GetRootMoveParent GetScriptId GetScriptScope GetSoundDuration GetTeam
    GetUpVector GetVelocity IsValid NextMovePeer PrecacheModel PrecacheScriptSound
    PrecacheSoundScript SetAbsOrigin SetAngles SetAngularVelocity SetForwardVector SetHealth
    SetMaxHealth SetModel SetOrigin SetOwner SetSize SetTeam SetVelocity StopSound
    ValidateScriptScope __KeyValueFromFloat __KeyValueFromInt __KeyValueFromString
    __KeyValueFromVector entindex
""")

ENTITIES_METHODS = words("""
    CreateByClassname FindByClassname FindByClassnameNearest FindByClassnameWithin FindByModel
    FindByName FindByNameNearest FindByNameWithin FindByTarget FindInSphere First Next
""")

STOCK_FOLDERS = words("""
    2v2 apc ar_dizzy ar_shoots birds control_point_master coop cs_italy de_bank de_cbble de_dust2
    de_inferno de_nuke de_overpass de_safehouse de_stmarc de_train de_vertigo dev gd_rialto mapveto
    training warmup
""")
