"""Names that scripts bring from another Squirrel or another game, and which of them a game lacks.

Any other unknown name passes, since a script of the map may define it.

The names come from Squirrel 3.2, the Source SDK 2013, TF2's script reference, vs_library's list for
Portal 2, and published L4D2 and Mapbase scripts. Each game's profile says where its own come from;
CS:GO's later additions are in the history of SteamDatabase/GameTracking-CS2, and TF2's script
library is in ReplayCoding/gametracking-tf2. CS:S's full list is not published, so the names of
Portal 2 and L4D2 pass there.
"""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from nutmaze.games import GAMES, Profile, words

_EVERYTHING_HAS = words("tostring weakref")

# Every method that these built-in types have in Squirrel 2.2. A script cannot add to them.
METHODS = {
    "array": _EVERYTHING_HAS
    | words("append clear extend insert len pop push remove resize reverse slice sort top"),
    "string": _EVERYTHING_HAS | words("find len slice tofloat tointeger tolower toupper"),
    "number": _EVERYTHING_HAS | words("tochar tofloat tointeger"),
    "function": _EVERYTHING_HAS | words("acall bindenv call getinfos pacall pcall"),
}

_METHODS_OF_3 = METHODS | {
    "array": METHODS["array"] | words("apply filter find map reduce"),
    "function": METHODS["function"] | words("getroot setroot"),
}

# Methods that Squirrel 3 has, and that no built-in type of 2.2 has.
NEWER_METHODS = words("""
    apply endswith filter getbase getdelegate getroot keys map newmember rawnewmember reduce
    setdelegate setroot startswith values wakeupthrow
""")

# These methods return their array or table in Squirrel 3, and null in 2.2.
RETURN_NULL = {
    "array": words("append clear extend insert push resize reverse sort"),
    "table": words("clear rawset"),
}

# The most arguments that 2.2 takes, where Squirrel 3 takes more.
MAX_ARGUMENTS = {"assert": 1, "split": 2}

_LIBRARY_FUNCTIONS = words("""
    blob callee castf2i casti2f clock date dofile endswith error escape file getenv loadfile printf
    rawcall remove rename resurrectunreachable startswith swap2 swap4 swapfloat system time
    writeclosuretofile
""")
_GAME_FUNCTIONS = words("""
    AddThinkToEnt ClearGameEventCallbacks ClientPrint DispatchSpawn EmitAmbientSoundOn EmitSoundEx
    EmitSoundOn EmitSoundOnClient EntIndexToHScript FileToString FireGameEvent FireScriptEvent
    GetFrameCount GetListenServerHost GetPlayerFromUserID GivePlayerPortalgun IsDedicatedServer
    IsModelPrecached IsMultiplayer IsPlayerABot LocalTime MaxClients PlayerInstanceFromIndex
    PrecacheEntityFromTable PrecacheMovie PrecacheSound QAngle RegisterScriptGameEventListener
    RotateOrientation RotatePosition ScreenFade ScreenShake SendGlobalGameEvent
    SetFakeClientConVarValue SpawnEntityFromTable SpawnEntityGroupFromTable StopAmbientSoundOn
    StopSoundOn StringToFile TraceHull TraceLineEx UpgradePlayerPortalgun Vector2D Vector4D
    __CollectEventCallbacks __CollectGameEventCallbacks
""")
# Some games have these too, but scripts define them so often that they identify no game.
_HELPERS = words("GetPlayer Quaternion clamp max min")
# The calls that a game's own rules offer, such as ScriptPrintMessageChatAll.
_RULES_FUNCTIONS = frozenset(
    name for game in GAMES.values() for name in game.scripts.globals if name.startswith("Script")
)
_LIBRARY_OBJECTS = words("_versionnumber_ __FILE__ __LINE__ stderr stdin stdout vargc")
_GAME_OBJECTS = words("Convars Director EntityOutputs NavMesh NetProps")
_KEYWORDS_OF_3 = words("__FILE__ __LINE__ rawcall")

# Entity methods whose names are so distinctive that they are reported on a value of unknown type.
_DISTINCTIVE_METHODS = words("""
    AcceptInput ApplyAbsVelocityImpulse DispatchSpawn GetAbsAngles GetAbsVelocity GetEntityHandle
    GetEntityIndex GetScriptThinkFunc KeyValueFromFloat KeyValueFromInt KeyValueFromString
    KeyValueFromVector Kill SetAbsAngles SetAbsVelocity SetModelSimple SnapEyeAngles
    TerminateScriptScope
""")
# A map's own objects often have methods with these names, so they are reported only on an entity.
_ENTITY_METHODS = _DISTINCTIVE_METHODS | words("""
    AddCond AddFlag AddSolidFlags DisableDraw EnableDraw EyeAngles GetActiveWeapon GetButtonMask
    GetFlags GetLocalAngles GetLocalOrigin GetMoveType GetNetworkIDString GetPlayerName
    GetPlayerUserId GetRightVector GiveItem IsAlive IsDead IsPlayer IsSurvivor RemoveCond
    RemoveFlag SetCollisionGroup SetGravity SetLocalAngles SetLocalOrigin SetModelScale
    SetMoveType SetSolid TakeDamage TakeDamageEx Teleport
""")

# A script that tests for one of these names is asking which game it runs in.
_PLAYER_CLASSES = words("CPortal_Player CTFPlayer CTerrorPlayer")
GAME_MARKERS = (
    _GAME_FUNCTIONS
    | _RULES_FUNCTIONS
    | _LIBRARY_OBJECTS
    | _GAME_OBJECTS
    | _DISTINCTIVE_METHODS
    | _PLAYER_CLASSES
)

# Slots that the engine fills with an entity.
ENTITY_SLOTS = words("activator caller self")

# What to use in a game that lacks the name.
INSTEAD = {
    "AcceptInput": "EntFireByHandle",
    "AddThinkToEnt": "the entity's thinkfunction key",
    "ClientPrint": "ScriptPrintMessageChatAll",
    "GetAbsAngles": "GetAngles",
    "GetAbsVelocity": "GetVelocity",
    "GetEntityIndex": "entindex",
    "KeyValueFromFloat": "__KeyValueFromFloat",
    "KeyValueFromInt": "__KeyValueFromInt",
    "KeyValueFromString": "__KeyValueFromString",
    "KeyValueFromVector": "__KeyValueFromVector",
    "Kill": "Destroy",
    "QAngle": "Vector",
    "ScriptPrintMessageCenterAll": "ClientPrint(null, 4, text)",
    "ScriptPrintMessageChatAll": "ClientPrint(null, 3, text)",
    "SetAbsAngles": "SetAngles",
    "SetAbsVelocity": "SetVelocity",
    "SpawnEntityFromTable": "a point_template and an env_entity_maker",
    "clock": "Time",
    "dofile": "IncludeScript",
    "time": "Time",
    "vargc": "vargv.len()",
}


class Missing(NamedTuple):
    """The names that a game is sure to lack."""

    functions: frozenset[str]
    objects: frozenset[str]
    on_entities: frozenset[str]
    on_anything: frozenset[str]  # entity methods that are reported on a value of unknown type too


@cache
def missing_in(game: Profile) -> Missing:
    api = game.scripts
    functions, objects = _HELPERS | _LIBRARY_FUNCTIONS | _RULES_FUNCTIONS, _LIBRARY_OBJECTS
    methods: frozenset[str] = frozenset()
    if api.lists_all_names:
        functions, objects = functions | _GAME_FUNCTIONS, objects | _GAME_OBJECTS
        methods = _ENTITY_METHODS - api.entity_methods
    has = api.globals | (_KEYWORDS_OF_3 if api.squirrel >= (3, 0) else set())
    # A bare name may be a method: `this` can be an entity, and scripts copy methods to the root.
    has |= api.entity_methods | api.entities_methods
    return Missing(functions - has, objects - has, methods, methods & _DISTINCTIVE_METHODS)


def built_in_methods(is_3: bool) -> Mapping[str, frozenset[str]]:
    return _METHODS_OF_3 if is_3 else METHODS
