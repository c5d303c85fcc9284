"""What the games on the 2025 update of the Source SDK 2013 share, and what they give a script.

The names are those that the SDK's server code registers outside its TF2 parts, and those of the
script library that ships with TF2.
"""

from nutmaze.games.profile import ScriptApi, words

TICK_RATE = 1 / 0.015  # a "66 tick" server steps by 15 ms
BSP_VERSIONS = (19, 20)

_SQUIRREL_GLOBALS = words("""
    PI RAND_MAX _charsize_ _floatsize_ _intsize_ _version_ _versionnumber_ abs acos array asin
    assert atan atan2 blob callee castf2i casti2f ceil collectgarbage compilestring cos dummy
    enabledebuginfo endswith error escape exp fabs floor format getconsttable getroottable
    getstackinfos log log10 lstrip newthread pow print printf rand regexp resurrectunreachable
    rstrip setconsttable setdebughook seterrorhandler setroottable sin split sqrt srand startswith
    strip suspend swap2 swap4 swapfloat tan type
""")

_ENGINE_GLOBALS = words("""
    AddThinkToEnt AddToScriptHelp Assert CBaseAnimating CBaseCombatCharacter CBaseCombatWeapon
    CBaseEntity CBaseFlex CBaseMultiplayerPlayer CBasePlayer CCallChainer CEntities CEnvEntityMaker
    CFuncTrackTrain CNetPropManager CPlayerVoiceListener CPointScriptTemplate CSceneEntity
    CScriptEntityOutputs CScriptKeyValues CSimpleCallChainer ClearGameEventCallbacks ClientPrint
    ConnectOutputs Constants Convars CreateProp CreateSceneEntity DebugDrawBox DebugDrawBoxAngles
    DebugDrawBoxDirection DebugDrawCircle DebugDrawClear DebugDrawLine DebugDrawLine_vCol
    DebugDrawScreenTextLine DebugDrawText DispatchParticleEffect DoEntFire DoIncludeScript
    DoUniqueString Document Documentation DumpObject EmitAmbientSoundOn EmitSoundEx EmitSoundOn
    EmitSoundOnClient EntFire EntFireByHandle EntIndexToHScript Entities EntityOutputs FileToString
    FindCircularReference FindCircularReferences FireGameEvent FireScriptEvent FireScriptHook
    FrameTime GetDeveloperLevel GetFrameCount GetFriction GetFunctionSignature GetListenServerHost
    GetMapName GetModelIndex GetPhysAngularVelocity GetPhysVelocity GetPlayerFromUserID
    GetSoundDuration IncludeScript IsDedicatedServer IsModelPrecached IsPlayerABot IsSoundPrecached
    IsWeakref LateBinder LocalTime MakeNamespace MaxClients Msg NetProps PickupObject
    PlayerInstanceFromIndex PlayerVoiceListener PrecacheEntityFromTable PrecacheModel
    PrecacheScriptSound PrecacheSound PrintHelp QAngle Quaternion RandomFloat RandomInt
    RegisterFunctionDocumentation RegisterScriptGameEventListener RegisterScriptHookListener
    RetrieveNativeSignature RotateOrientation RotatePosition Say ScreenFade ScreenShake
    ScriptHooksEnabled SendGlobalGameEvent SendToConsole SendToConsoleServer SendToServerConsole
    SetFakeClientConVarValue SetSkyboxTexture ShowMessage SpawnEntityFromTable
    SpawnEntityGroupFromTable StopAmbientSoundOn StopSoundOn StringToFile Time TraceHull TraceLine
    TraceLineEx TraceLinePlayersIncluded UniqueString VSquirrel_OnCreateScope
    VSquirrel_OnReleaseScope Vector Vector2D Vector4D __CollectEventCallbacks
    __CollectGameEventCallbacks __DumpScope __ReplaceClosures __RunEventCallbacks
    __RunGameEventCallbacks __RunScriptHookCallbacks developer printl realPrint
""")

_ENTITY_METHODS = words("""
    AcceptInput AddBroadcastTeamTarget AddEFlags AddFlag AddSolidFlags AddTemplate
    ApplyAbsVelocityImpulse ApplyLocalAngularVelocityImpulse BecomeRagdollOnClient CanBeSelected
    ClearFlags ClearSolidFlags Clip1 Clip2 ConnectOutput Destroy DisableDraw DisconnectOutput
    DispatchAnimEvents DispatchSpawn EmitSound EnableDraw EstimateLength EyeAngles EyePosition
    FindBodygroupByName FindNamedEntity FirstMoveChild GetAbsAngles GetAbsVelocity GetAngles
    GetAngularVelocity GetAttachmentAngles GetAttachmentBone GetAttachmentOrigin GetBaseVelocity
    GetBodygroup GetBodygroupName GetBodygroupPartName GetBoneAngles GetBoneOrigin GetBoundingMaxs
    GetBoundingMaxsOriented GetBoundingMins GetBoundingMinsOriented GetCenter GetClassname
    GetCollisionGroup GetCycle GetDefaultClip1 GetDefaultClip2 GetEFlags GetEntityHandle
    GetEntityIndex GetFlags GetForceLocalDraw GetForwardVector GetFriction GetFuturePosition
    GetGravity GetHealth GetLastKnownArea GetLeftVector GetLocalAngles GetLocalOrigin
    GetLocalVelocity GetMaxClip1 GetMaxClip2 GetMaxHealth GetModelKeyValues GetModelName
    GetModelScale GetMoveParent GetMoveType GetName GetOrigin GetOwner GetPhysAngularVelocity
    GetPhysVelocity GetPlaybackRate GetPlayerMaxs GetPlayerMins GetPosition GetPreTemplateName
    GetPrimaryAmmoCount GetPrimaryAmmoType GetPrintName GetRightVector GetRootMoveParent
    GetScriptId GetScriptOverlayMaterial GetScriptScope GetScriptThinkFunc GetSecondaryAmmoCount
    GetSecondaryAmmoType GetSequence GetSequenceActivityName GetSequenceDuration GetSequenceName
    GetSkin GetSlot GetSolid GetSoundDuration GetSubType GetTeam GetUpVector GetVelocity
    GetWaterLevel GetWaterType GetWeaponFlags GetWeight HasAnyAmmo HasPrimaryAmmo HasSecondaryAmmo
    IsAlive IsAllowedToSwitch IsEFlagSet IsMeleeWeapon IsNoclipping IsPaused IsPlayer IsPlayingBack
    IsSequenceFinished IsSolid IsSolidFlagSet IsValid KeyValueFromFloat KeyValueFromInt
    KeyValueFromString KeyValueFromVector Kill LoadSceneFromString LocalEyeAngles LookupActivity
    LookupAttachment LookupBone LookupPoseParameter LookupSequence NextMovePeer OverrideFriction
    PlayScene PrecacheModel PrecacheScriptSound PrecacheSoundScript PrimaryAttack
    RemoveBroadcastTeamTarget RemoveEFlags RemoveFlag RemoveSolidFlags ResetSequence
    SecondaryAttack SetAbsAngles SetAbsOrigin SetAbsVelocity SetAngles SetAngularVelocity
    SetBodygroup SetClip1 SetClip2 SetCollisionGroup SetCustomViewModel
    SetCustomViewModelModelIndex SetCycle SetDrawEnabled SetEFlags SetForceLocalDraw
    SetForwardVector SetFriction SetGravity SetGroupSpawnTables SetHealth SetLocalAngles
    SetLocalOrigin SetMaxHealth SetModel SetModelScale SetModelSimple SetMoveType SetOrigin
    SetOwner SetPhysAngularVelocity SetPhysVelocity SetPlaybackRate SetPoseParameter
    SetScriptOverlayMaterial SetSequence SetSize SetSkin SetSolid SetSolidFlags SetSubType SetTeam
    SetVelocity SetWaterLevel SetWaterType SnapEyeAngles SpawnEntity SpawnEntityAtEntityOrigin
    SpawnEntityAtLocation SpawnEntityAtNamedEntityOrigin StopAnimation StopSound StudioFrameAdvance
    StudioFrameAdvanceManual TakeDamage TakeDamageCustom TakeDamageEx Teleport TerminateScriptScope
    ToggleFlag UsesClipsForAmmo1 UsesClipsForAmmo2 UsesPrimaryAmmo UsesSecondaryAmmo
    ValidateScriptScope ViewPunch ViewPunchReset VisibleInWeaponSelection __KeyValueFromFloat
    __KeyValueFromInt __KeyValueFromString __KeyValueFromVector entindex
""")

_ENTITIES_METHODS = words("""
    CreateByClassname DispatchSpawn FindByClassname FindByClassnameNearest FindByClassnameWithin
    FindByModel FindByName FindByNameNearest FindByNameWithin FindByTarget FindInSphere First Next
""")

SCRIPT_API = ScriptApi(
    squirrel=(3, 2),
    integer_bits=(32, 64),
    squirrel_globals=_SQUIRREL_GLOBALS,
    engine_globals=_ENGINE_GLOBALS,
    entity_methods=_ENTITY_METHODS,
    entities_methods=_ENTITIES_METHODS,
    lists_all_names=False,
    commands=None,
    convars=None,
)

COMPILER_FOLDERS = ("bin/x64", "bin")
HOW_TO_GET_COMPILERS = (
    "They come with the game for Windows; on Linux, force Proton in its Steam properties"
)
