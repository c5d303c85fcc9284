// The root table as a script sees it.

// The first entity after `previous` that has an edict and lies within a radius. 0 is any distance.
function FindWithin(index, field, previous, pattern, origin, radius) {
    local entity = EntityOf(previous);
    while (entity = FindNext(index, field, entity, Text(pattern))) {
        if (entity.edict != null && (radius == 0 || (entity.origin - origin).Length() < radius)) {
            break;
        }
    }
    return HandleOf(entity);
}

function FindNearest(index, field, pattern, origin, radius) {
    local nearest = null;
    for (local handle = null; handle = FindWithin(index, field, handle, pattern, origin, radius);) {
        nearest = handle;
        radius = (handle.GetOrigin() - origin).Length();
        if (radius == 0) {
            break;
        }
    }
    return nearest;
}

function FindByKey(previous, key, value) {
    local entity = EntityOf(previous);
    for (entity = entity == null ? firstEntity : entity.next; entity; entity = entity.next) {
        if (Key(entity, key).tolower() == value.tolower()) {
            break;
        }
    }
    return HandleOf(entity);
}

function FindInSphere(previous, origin, radius) {
    local entity = EntityOf(previous);
    for (entity = entity == null ? firstEntity : entity.next; entity; entity = entity.next) {
        local low = entity.origin + Corner(entity, 0) - origin;
        local high = entity.origin + Corner(entity, 3) - origin;
        foreach (axis in ["x", "y", "z"]) {
            low[axis] = low[axis] > 0 ? low[axis] : high[axis] < 0 ? high[axis] : 0.0;
        }
        if (entity.edict != null && low.Length() < radius) {
            break;
        }
    }
    return HandleOf(entity);
}

class CEntities {
    function First() { return Next(null); }
    function FindByModel(previous, model) { return ::__engine.FindByKey(previous, "model", model); }
    function FindByTarget(previous, target) { return ::__engine.FindByKey(previous, "target", target); }
    function FindInSphere(previous, origin, radius) { return ::__engine.FindInSphere(previous, origin, radius); }

    function Next(previous) {
        local engine = ::__engine;
        local entity = engine.EntityOf(previous);
        return engine.HandleOf(entity == null ? engine.firstEntity : entity.next);
    }

    function FindByName(previous, name) {
        local engine = ::__engine;
        return engine.HandleOf(engine.FindNext(engine.byName, "nameKey", engine.EntityOf(previous), engine.Text(name)));
    }

    function FindByClassname(previous, name) {
        local engine = ::__engine;
        return engine.HandleOf(engine.FindNext(engine.byClass, "classKey", engine.EntityOf(previous), engine.Text(name)));
    }

    function FindByNameWithin(previous, name, origin, radius) {
        return ::__engine.FindWithin(::__engine.byName, "nameKey", previous, name, origin, radius);
    }

    function FindByClassnameWithin(previous, name, origin, radius) {
        return ::__engine.FindWithin(::__engine.byClass, "classKey", previous, name, origin, radius);
    }

    function FindByNameNearest(name, origin, radius) {
        return ::__engine.FindNearest(::__engine.byName, "nameKey", name, origin, radius);
    }

    function FindByClassnameNearest(name, origin, radius) {
        return ::__engine.FindNearest(::__engine.byClass, "classKey", name, origin, radius);
    }

    function CreateByClassname(classname) { return ::__engine.HandleOf(::__engine.CreateForScript(classname)); }
}

if ("DispatchSpawn" in api.methods) {
    CEntities.DispatchSpawn <- function(entity) { entity.DispatchSpawn(); };
}

// The entity is neither spawned nor activated.
function CreateForScript(classname) {
    local entity = Create(Text(classname), !(classname.tolower() in api.noEdict));
    entity.isMade = true;
    ChargeSpawn();
    return entity;
}

randomState <- 1;

// Park and Miller's generator, by Schrage's method: from 1 to 2147483646.
function NextRandom() {
    randomState = 16807 * (randomState % 127773) - 2836 * (randomState / 127773);
    randomState += randomState <= 0 ? 2147483647 : 0;
    return randomState;
}

consoleLine <- "";

function Print(text) {
    local lines = Fields(consoleLine + text, "\n");
    consoleLine = lines.pop();
    foreach (line in lines) {
        RecordChatter("console", [call == null ? "" : call.entity, line]);
    }
}

natives <- {
    function SendToConsoleServer(text) { ::__engine.ServerCommand(text); }
    function print(text) { ::__engine.Print("" + text); }
    function Msg(text) { ::__engine.Print("" + text); }
    function printl(text) { ::__engine.Print(text + "\n"); }
    function ScriptPrintMessageChatAll(text) { ::__engine.Say("chat", text); }
    function ScriptPrintMessageCenterAll(text) { ::__engine.Say("centre", text); }
    function ScriptPrintMessageChatTeam(team, text) { ::__engine.Say("chat", text, null, team); }
    function ScriptPrintMessageCenterTeam(team, text) { ::__engine.Say("centre", text, null, team); }
    function Time() { return ::__engine.now; }
    function FrameTime() { return ::__engine.interval; }
    function GetMapName() { return ::__engine.mapName; }
    function developer() { return 0; }
    function GetDeveloperLevel() { return 0; }
    function ScriptIsWarmupPeriod() { return false; }
    function ScriptGetRoundsPlayed() { return ::__engine.rounds; }
    function DoUniqueString(text) { return "_" + (++::__engine.instances) + "_" + text; }
    function UniqueString(text = "") { return ::DoUniqueString(text); }
    function DoIncludeScript(name, scope) { return ::__engine.Include(::__engine.Text(name), scope); }
    function IncludeScript(name, scope = null) { return ::DoIncludeScript(name, scope == null ? this : scope); }
    function RandomFloat(low, high) { return low + (high - low) * (::__engine.NextRandom() / 2147483648.0); }
    function rand() { return ::__engine.NextRandom() % 32768; }

    function RandomInt(low, high) {
        local count = high.tointeger() - low.tointeger() + 1;
        return low.tointeger() + (count > 1 ? ::__engine.NextRandom() % count : 0);
    }

    function Assert(value, message = "Assertion failed") {
        if (!value) {
            throw message;
        }
    }

    function DoEntFire(target, input, value, delay, activator, caller) {
        local engine = ::__engine;
        engine.Pool(engine.Text(target));
        engine.Queue(target, engine.Text(input), engine.Text(value), delay, engine.EntityOf(activator), engine.EntityOf(caller));
    }

    function EntFireByHandle(target, input, value, delay, activator, caller) {
        local engine = ::__engine;
        local entity = engine.EntityOf(target);
        if (entity != null) {
            engine.Queue(entity, engine.Text(input), engine.Text(value), delay, engine.EntityOf(activator), engine.EntityOf(caller));
        }
    }

    // A value of 0 or false becomes an empty string.
    function EntFire(target, input, value = null, delay = 0.0, activator = null) {
        local caller = ("self" in this) ? self : null;
        ::DoEntFire("" + target, "" + input, value ? "" + value : "", delay, activator || caller, caller);
    }
}

function OfferGlobals() {
    foreach (name, closure in sdkNatives) {
        natives[name] <- closure;
    }
    foreach (name, unused in api.globals) {
        if (!(name in natives) && !(name in api.squirrel)) {
            natives[name] <- StandIn(name);
        }
    }
    if (engine.countsCalls) {
        foreach (holder in [natives, CBaseEntity, CBasePlayer, CEnvEntityMaker, CEntities]) {
            CountCallsOf(holder);
        }
    }
    foreach (name, closure in natives) {
        if ((name in api.globals) || (name in api.squirrel)) {
            root[name] <- closure;
        }
    }
    foreach (name in ["Vector", "CBaseEntity", "CBasePlayer", "CEnvEntityMaker", "CEntities", "QAngle"]) {
        if (name in api.globals) {
            root[name] <- this[name];
        }
    }
    root.Entities <- CEntities();
    root.RAND_MAX <- 32767;
}
