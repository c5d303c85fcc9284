// What the games on the Source SDK 2013 add to the script API. Each name is offered only if the game has it.

class QAngle {
    x = 0.0;
    y = 0.0;
    z = 0.0;

    constructor(pitch = 0.0, yaw = 0.0, roll = 0.0) {
        x = pitch.tofloat();
        y = yaw.tofloat();
        z = roll.tofloat();
    }

    function _typeof() { return "QAngle"; }
    function _add(other) { return ::__engine.QAngle(x + other.x, y + other.y, z + other.z); }
    function Pitch() { return x; }
    function Yaw() { return y; }
    function Roll() { return z; }
    function ToKVString() { return ::format("%f %f %f", x, y, z); }

    function Forward() {
        local pitch = x * ::PI / 180;
        return ::__engine.Turned(::__engine.Vector(::cos(pitch), 0, -::sin(pitch)), y);
    }
}

function AnglesOf(entity) {
    return QAngle(entity.angles.x, entity.angles.y, entity.angles.z);
}

function FromQAngle(angles) {
    if (typeof angles != "QAngle") {
        throw "QAngle argument expected";
    }
    return Vector(angles.x, angles.y, angles.z);
}

// An object whose other members are noted as not simulated. With a `depth`, they are such objects too.
function PartlySimulated(name, members, depth = 0) {
    local source = "return { function _get(key) { return ::__engine.MissingMember(\"" + name + "\", key, " + depth + "); } }";
    return members.setdelegate(compile(source).call(this));
}

function MissingMember(name, key, depth) {
    NoteUnsimulated(name + "." + key);
    return depth == 0 ? function(...) {} : depth == 1 ? 0 : PartlySimulated(name, {}, depth - 1);
}

propFields <- { m_iHealth = "health", m_iTeamNum = "team", m_iName = "name" };  // of an entity

// Other properties are only stored. Nothing but a player's spawn and death reads or changes them.
function PropsOf(entity) {
    if (entity == null) {
        return {};
    }
    if (!("props" in entity)) {
        entity.props <- {};
    }
    return entity.props;
}

function GetProp(handle, name, otherwise) {
    local entity = EntityOf(handle);
    local props = PropsOf(entity);
    if (entity != null && (name in propFields) && !(name in props)) {
        return entity[propFields[name]];
    }
    if (!(name in props)) {
        NoteUnsimulated("the value of " + name);
    }
    return (name in props) ? props[name] : otherwise;
}

function NewNetProps() {
    local netProps = { function HasProp(handle, name) { return name in ::__engine.PropsOf(::__engine.EntityOf(handle)); } };
    foreach (kind, unset in { Int = "-1", Float = "-1.0", Bool = "false", String = "\"\"", Entity = "null", Vector = "::Vector()" }) {
        netProps["GetProp" + kind] <- compile("return function(handle, name) { return ::__engine.GetProp(handle, name, " + unset + "); }").call(this);
        netProps["SetProp" + kind] <- function(handle, name, value) {
            ::__engine.PropsOf(::__engine.EntityOf(handle))[name] <- value;
        };
    }
    return netProps;
}

function NewConvars() {
    return {
        function IsConVarOnAllowList(name) { return ::__engine.api.convars == null || (name.tolower() in ::__engine.api.convars); }
        function GetStr(name) { return (name.tolower() in ::__engine.convars) ? ::__engine.convars[name.tolower()] : null; }
        function GetFloat(name) { return GetStr(name) == null ? null : ::__engine.ReadNumber(GetStr(name)); }
        function GetInt(name) { return GetStr(name) == null ? null : GetFloat(name).tointeger(); }
        function GetBool(name) { return GetStr(name) == null ? null : GetInt(name) != 0; }

        function SetValue(name, value) {
            ::__engine.RunCommand(name + " " + (::type(value) == "bool" ? value.tointeger() : value), ::__engine.api.convars);
        }
    };
}

function OfferObjects() {
    local objects = { NetProps = NewNetProps(), Convars = NewConvars(), Constants = {}, EntityOutputs = {}, NavMesh = {} };
    foreach (name, members in objects) {
        if (name in api.globals) {
            if (engine.countsCalls) {
                CountCallsOf(members);
            }
            root[name] <- PartlySimulated(name, members, name == "Constants" ? 2 : 0);
        }
    }
}

function FindPlayer(field, value) {
    foreach (player in players) {
        if (player[field] == value) {
            return LiveHandle(player);
        }
    }
    return null;
}

function SpawnFromTable(classname, keys) {
    local entity = CreateForScript(classname);
    foreach (key, value in keys) {
        SetKey(entity, key, ::type(value) == "instance" ? value.ToKVString() : "" + value);
    }
    Pool(entity.name);
    Spawn(entity);
    return LiveHandle(entity);
}

// A dead player comes back only if the script has first set their state to active, which is 0.
function DispatchSpawn(entity) {
    if (entity.kind != "player") {
        Spawn(entity);
    } else if (entity.props.m_iPlayerState == 0) {
        Respawn(entity.serial, null);
    }
}

// The input arrives at once, without the queue.
function AcceptNow(entity, input, parameter, activator, caller) {
    parameter = parameter == null ? "" : Text(parameter);
    Pool(parameter);
    Deliver(entity, { input = Text(input), parameter = parameter, activator = EntityOf(activator), caller = EntityOf(caller) });
    return true;
}

function SetThink(entity, name) {
    foreach (thinker in thinkers) {
        thinker.name = thinker.entity == entity ? "" : thinker.name;
    }
    if (name != null && name != "") {
        ScopeOf(entity);
        thinkers.push({ entity = entity, name = name, at = now });
    }
}

sdkNatives <- {
    function ClientPrint(player, place, text) { ::__engine.ClientPrint(::__engine.EntityOf(player), place, text); }
    function SendToServerConsole(text) { ::__engine.ServerCommand(text); }
    function MaxClients() { return ::__engine.engine.playerSlots.tofloat(); }
    function PlayerInstanceFromIndex(index) { return ::__engine.FindPlayer("edict", index); }
    function GetPlayerFromUserID(id) { return ::__engine.FindPlayer("serial", id); }
    function IsPlayerABot(player) { return ("isBot" in ::__engine.EntityOf(player)) && player.__entity.isBot; }
    function IsInWaitingForPlayers() { return false; }
    function SpawnEntityFromTable(classname, keys) { return ::__engine.SpawnFromTable(classname, keys); }
    function AddThinkToEnt(entity, name) { ::__engine.SetThink(::__engine.Own(entity), name); }
    function __CollectGameEventCallbacks(table) { ::__engine.CollectCallbacks(table); }
    function ClearGameEventCallbacks() { ::__engine.callbacks.clear(); }
    function error(text) { ::__engine.Print("" + text); }
};

sdkMethods <- {
    function Kill() { Destroy(); }
    function IsPlayer() { return ::__engine.Own(this).kind == "player"; }
    function IsAlive() { return !IsPlayer() || __entity.isAlive; }
    function GetAbsVelocity() { return GetVelocity(); }
    function SetAbsVelocity(velocity) { SetVelocity(velocity); }
    function GetAbsAngles() { return ::__engine.AnglesOf(::__engine.Own(this)); }
    function SetAbsAngles(angles) { ::__engine.Turn(::__engine.Own(this), ::__engine.FromQAngle(angles)); }
    function EyeAngles() { return GetAbsAngles(); }
    function SnapEyeAngles(angles) { SetAbsAngles(angles); }
    function GetCollisionGroup() { return ::__engine.GetProp(this, "m_CollisionGroup", 0); }
    function SetCollisionGroup(group) { ::__engine.PropsOf(::__engine.Own(this)).m_CollisionGroup <- group; }
    function DispatchSpawn() { ::__engine.DispatchSpawn(::__engine.Own(this)); }
    function KeyValueFromString(key, value) { return __KeyValueFromString(key, value); }
    function KeyValueFromInt(key, value) { return __KeyValueFromInt(key, value); }
    function KeyValueFromFloat(key, value) { return __KeyValueFromFloat(key, value); }
    function KeyValueFromVector(key, value) { return __KeyValueFromVector(key, value); }
    function AddCustomAttribute(name, value, seconds) { ::__engine.Own(this).attributes[::__engine.Text(name)] <- value; }
    function RemoveCustomAttribute(name) { ::__engine.Own(this).attributes.rawdelete(name); }
    function ForceRespawn() { ::__engine.Respawn(::__engine.Own(this).serial, null); }
    function ForceRegenerateAndRespawn() { ForceRespawn(); }
    function AcceptInput(input, parameter, activator, caller) { return ::__engine.AcceptNow(::__engine.Own(this), input, parameter, activator, caller); }

    function Teleport(moves, origin, turns, angles, pushes, velocity) {
        if (moves) {
            SetOrigin(origin);
        }
        if (turns) {
            SetAbsAngles(angles);
        }
        if (pushes) {
            SetVelocity(velocity);
        }
    }
};
