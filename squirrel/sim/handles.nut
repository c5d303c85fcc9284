// Entities as a script sees them.

function HandleOf(entity) {
    if (entity == null) {
        return null;
    }
    if (entity.handle == null) {
        local kind = entity.kind;
        entity.handle = kind == "env_entity_maker" ? CEnvEntityMaker() : kind == "player" ? CBasePlayer() : CBaseEntity();
        entity.handle.__entity = entity;
        if (!entity.hasId && (!entity.freesStrings || entity.isDying)) {
            lastingIds++;
        }
        entity.hasId = true;
    }
    return entity.handle;
}

// The entity behind an argument: null for null or a dead handle.
function EntityOf(handle) {
    if (handle == null) {
        return null;
    }
    if (::type(handle) != "instance" || !(handle instanceof CBaseEntity)) {
        throw "entity argument expected";
    }
    if (handle.__entity != null && handle.__entity.isGone) {
        throw "a handle taken after its entity was killed points to freed memory";
    }
    return handle.__entity;
}

// The entity that a method was called on. A dead handle throws, as in the game.
function Own(handle) {
    local entity = handle.__entity;
    if (entity == null || entity.isGone) {
        EntityOf(handle);
        throw "Accessed null instance";
    }
    return entity;
}

function Text(value) {
    if (::type(value) != "string") {
        throw "string argument expected";
    }
    return value;
}

// A corner of an entity's bounds, relative to its origin. `first` is 0 for the mins and 3 for the maxs.
function Corner(entity, first) {
    local corner = entity.boxes.len() > 0 ? entity.boxes[0].slice(first) : [0, 0, 0];
    foreach (box in entity.boxes) {
        for (local axis = 0; axis < 3; axis++) {
            if ((box[first + axis] > corner[axis]) == (first == 3)) {
                corner[axis] = box[first + axis];
            }
        }
    }
    // The engine makes a brush entity's bounds one unit larger all round.
    local extra = entity.source != null && entity.boxes.len() > 0 ? (first == 3 ? 1 : -1) : 0;
    return ToVector(corner) + Vector(extra, extra, extra);
}

function Teleport(entity, origin) {
    entity.origin = Copy(origin);
    havePlayersMoved = true;
    NoteChange(entity);
}

function Turn(entity, angles) {
    entity.angles = angles;
    NoteChange(entity);
}

function SetVelocity(entity, velocity) {
    entity.velocity = Copy(velocity);
    NoteChange(entity);
}

class CBaseEntity {
    __entity = null;

    function IsValid() { return __entity != null; }
    function Destroy() { ::__engine.Remove(::__engine.Own(this)); }
    function entindex() { return ::__engine.Own(this).edict || 0; }
    function GetName() { return ::__engine.Own(this).name; }
    function GetPreTemplateName() { return ::__engine.Fields(GetName(), "&")[0]; }
    function GetClassname() { return ::__engine.Own(this).classname; }
    function GetModelName() { return ::__engine.Key(::__engine.Own(this), "model"); }
    function SetModel(name) { __KeyValueFromString("model", name); }
    function GetTeam() { return ::__engine.Own(this).team; }
    function SetTeam(team) { ::__engine.Own(this).team = team; }
    function GetHealth() { return ::__engine.Own(this).health; }
    function SetHealth(health) { ::__engine.Own(this).health = health; }
    function GetOwner() { return ::__engine.LiveHandle(::__engine.Own(this).owner); }
    function SetOwner(owner) { ::__engine.Own(this).owner = ::__engine.EntityOf(owner); }
    function GetMoveParent() { return ::__engine.LiveHandle(::__engine.Own(this).moveParent); }
    function GetOrigin() { return clone ::__engine.Own(this).origin; }
    function SetOrigin(origin) { ::__engine.Teleport(::__engine.Own(this), origin); }
    function SetAbsOrigin(origin) { SetOrigin(origin); }
    function GetAngles() { return ::__engine.Copy(::__engine.Own(this).angles); }
    function SetAngles(pitch, yaw, roll) { ::__engine.Turn(::__engine.Own(this), ::__engine.Vector(pitch, yaw, roll)); }
    function GetForwardVector() { return ::__engine.Turned(::__engine.Vector(1, 0, 0), GetAngles().y); }
    function GetVelocity() { return ::__engine.Copy(::__engine.Own(this).velocity); }
    function SetVelocity(velocity) { ::__engine.SetVelocity(::__engine.Own(this), velocity); }
    function GetBoundingMins() { return ::__engine.Corner(::__engine.Own(this), 0); }
    function GetBoundingMaxs() { return ::__engine.Corner(::__engine.Own(this), 3); }
    function GetCenter() { return GetOrigin() + (GetBoundingMins() + GetBoundingMaxs()) * 0.5; }
    function EyePosition() { return GetOrigin() + ::__engine.Vector(0, 0, __entity.kind == "player" ? ::__engine.api.player.eyes : 0); }
    function GetScriptScope() { return ::__engine.Own(this).scope; }
    function ValidateScriptScope() { return ::__engine.ScopeOf(::__engine.Own(this)) != null; }
    function __KeyValueFromInt(key, value) { return __KeyValueFromString(key, "" + value.tointeger()); }
    function __KeyValueFromFloat(key, value) { return __KeyValueFromString(key, "" + value.tofloat()); }
    function __KeyValueFromVector(key, value) { return __KeyValueFromString(key, ::__engine.Copy(value).ToKVString()); }

    function __KeyValueFromString(key, value) {
        local engine = ::__engine;
        local entity = engine.Own(this);
        if (key == "targetname" && entity.name.find("&") != null) {
            engine.Pool(entity.name);  // a numbered name is freed only with an entity that still has it
        }
        engine.SetKey(entity, engine.Text(key), engine.Text(value));
        engine.Pool(value);
        return true;
    }

    function ConnectOutput(event, name) {
        DisconnectOutput(event, name);
        ::__engine.AddOutput(__entity, event, ["!self", "CallScriptFunction", name, 0.0, -1]);
    }

    function DisconnectOutput(event, name) {
        local all = ::__engine.Own(this).outputs;
        local outputs = (event.tolower() in all) ? all[event.tolower()] : [];
        foreach (index, output in outputs) {
            if (output[0] == "!self" && output[1] == "CallScriptFunction" && output[2] == name) {
                outputs.remove(index);
                break;
            }
        }
    }

    function _tostring() {
        return __entity == null ? "(null instance)" : "([" + entindex() + "] " + __entity.classname + ": " + __entity.name + ")";
    }
}

// What the game has and this engine does not model is noted, and returns nothing.
function StandIn(name) {
    return compile("return function(...) { ::__engine.NoteUnsimulated(\"the call " + name + "\"); }").call(this);
}

foreach (name, unused in api.methods) {
    if (!(name in CBaseEntity)) {
        CBaseEntity[name] <- (name in sdkMethods) ? sdkMethods[name] : StandIn(name);
    }
}

class CBasePlayer extends CBaseEntity {
}

class CEnvEntityMaker extends CBaseEntity {
    function SpawnEntity() { SpawnEntityAtLocation(GetOrigin(), GetAngles()); }
    function SpawnEntityAtEntityOrigin(entity) { SpawnEntityAtLocation(entity.GetOrigin(), entity.GetAngles()); }

    function SpawnEntityAtNamedEntityOrigin(name) {
        local entity = ::Entities.FindByName(null, name);
        if (entity != null) {
            SpawnEntityAtEntityOrigin(entity);
        }
    }

    function SpawnEntityAtLocation(origin, angles) {
        local engine = ::__engine;
        engine.ScriptSpawn(engine.Own(this), engine.Copy(origin), engine.Copy(angles));
    }
}
