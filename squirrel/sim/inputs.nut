// What entities do: their keyvalues, their spawning and their inputs.

function Key(entity, key) {
    return (key in entity.keys) ? entity.keys[key] : "";
}

function HasFlag(entity, flag) {
    return (ReadNumber(Key(entity, "spawnflags")).tointeger() & flag) != 0;
}

function Fields(text, separator) {
    local fields = [];
    for (local end = text.find(separator); end != null; end = text.find(separator)) {
        fields.push(text.slice(0, end));
        text = text.slice(end + 1);
    }
    fields.push(text);
    return fields;
}

function SetKey(entity, key, value) {
    key = key.tolower();
    entity.keys[key] <- value;
    if (key == "targetname") {
        Rename(entity, value);
    } else if (key == "classname") {
        Reclass(entity, value);
    } else if (key == "origin" || key == "angles") {
        entity[key] = ReadVector(value);
        NoteChange(entity);
        havePlayersMoved = true;
    } else if (key == "health") {
        entity.health = ReadNumber(value).tointeger();
    } else if (key == "message") {
        NoteChange(entity);
    } else if (key.find("on") == 0) {
        local fields = Fields(value, value.find(",") == null ? ":" : ",");
        fields.resize(5, "");
        local times = ReadNumber(fields[4]).tointeger();
        AddOutput(entity, key, [fields[0], fields[1], fields[2], ReadNumber(fields[3]), times == 0 ? -1 : times]);
    }
}

// An entity as the map describes it.
function Parse(source) {
    local entity = Create(source.classname, source.takesEdict);
    entity.source = source;
    entity.keys = clone source.keys;
    entity.origin = source.origin;
    entity.angles = source.angles;
    entity.boxes = source.boxes;
    entity.isSolid = source.isSolid;
    entity.isEnabled = source.isEnabled;
    if (changed != null) {
        NoteChange(entity);
    }
    Rename(entity, source.name);
    Pool(entity.name);
    foreach (output in source.outputs) {
        AddOutput(entity, output[0], output.slice(1));
    }
    return entity;
}

function Spawn(entity) {
    local kind = entity.kind;
    if (kind == "logic_script" || ("vscripts" in entity.keys)) {
        RunVScripts(entity);
    }
    if (kind == "func_wall" || kind == "func_wall_toggle") {
        entity.angles = zero;
    } else if (kind == "func_button") {
        entity.isEnabled = !HasFlag(entity, 2048);
    } else if (kind == "env_entity_maker" && Key(entity, "entitytemplate") == "") {
        Remove(entity);
    } else if (kind == "trigger_teleport") {
        WatchIfTrigger(entity);
    } else if (kind == "logic_eventlistener") {
        entity.isEnabled = Key(entity, "isenabled") == "1";
    } else if (kind == "logic_auto") {
        Queue(entity, "__start", "", 0.2, null, entity);
    } else if (kind == "logic_relay" && ("onspawn" in entity.outputs)) {
        Queue(entity, "__start", "", 0.01, entity, entity);
    } else if (kind == "logic_timer" && ("ontimer" in entity.outputs)) {
        Queue(entity, "__time", "", TimerDelay(entity), entity, entity);
    }
    local holder = ("parentname" in entity.keys) ? FindNext(byName, "nameKey", null, Fields(entity.keys.parentname, ",")[0]) : null;
    if (holder != null) {
        holder.children.push(entity);
        entity.moveParent = holder;
    }
}

function TimerDelay(timer) {
    local delay = ReadNumber(Key(timer, Key(timer, "userandomtime") == "1" ? "upperrandombound" : "refiretime"));
    return delay > 0.01 ? delay : 0.01;
}

function SetSolid(entity, isSolid) {
    if (isSolid && !entity.isSolid) {
        newSolids.push(entity);
    }
    entity.isSolid = isSolid;
    NoteChange(entity);
}

// True if the button went in.
function PressButton(button, activator) {
    if (!button.isEnabled || now < button.readyAt) {
        return false;
    }
    local wait = ReadNumber(Key(button, "wait"));
    button.readyAt = wait < 0 ? 1.0e30 : now + (wait == 0 ? 1.0 : wait);
    if (ReadNumber(Key(button, "sounds")) != 0) {
        RecordChatter("sound", [button.name, "Buttons.snd" + Key(button, "sounds")]);
    }
    FireOutput(button, "OnPressed", activator);
    FireOutput(button, "OnIn", activator);
    return true;
}

function Accept(entity, input, parameter, activator) {
    if (!AcceptCommon(entity, input, parameter, activator) && !AcceptByClass(entity, input, activator) && !AcceptInPlay(entity, input, parameter, activator)) {
        NoteUnsimulated("the input " + input + " of " + entity.kind);
    }
}

function AcceptCommon(entity, input, parameter, activator) {
    if (input == "callscriptfunction") {
        NoteScriptInput();
        CallFunction(entity, parameter, []);
    } else if (input == "runscriptcode") {
        NoteScriptInput();
        RunCode(entity, parameter);
    } else if (input == "runscriptfile") {
        RunFile(entity, parameter);
    } else if (input == "kill" || input == "killhierarchy") {
        Remove(entity);
    } else if (input.find("fireuser") == 0) {
        FireOutput(entity, "OnUser" + input.slice(8), activator);
    } else if (input == "addoutput" && parameter.find(" ") != null) {
        SetKey(entity, parameter.slice(0, parameter.find(" ")), parameter.slice(parameter.find(" ") + 1));
    } else {
        return false;
    }
    return true;
}

function AcceptByClass(entity, input, activator) {
    local kind = entity.kind;
    local isSwitch = input == "enable" || input == "disable" || input == "toggle";
    if (kind == "logic_relay" && input == "trigger") {
        if (entity.isEnabled && now >= entity.readyAt) {
            local longest = FireOutput(entity, "OnTrigger", activator);
            entity.readyAt = HasFlag(entity, 2) ? 0.0 : now + longest + 0.001;
            if (HasFlag(entity, 1)) {
                Remove(entity);
            }
        }
    } else if (input == "__start") {
        foreach (event in (kind == "logic_relay" ? ["OnSpawn"] : ["OnMapSpawn", "OnMultiNewRound"])) {
            FireOutput(entity, event, activator);
        }
    } else if (input == "__time") {
        if (entity.isEnabled) {
            FireOutput(entity, "OnTimer", entity);
        }
        Queue(entity, "__time", "", TimerDelay(entity), entity, entity);
    } else if (kind == "func_button" && (input == "press" || input == "use")) {
        PressButton(entity, activator);
    } else if (kind == "func_button" && (input == "lock" || input == "unlock")) {
        entity.isEnabled = input == "unlock";
    } else if (kind == "func_wall_toggle" && input == "toggle") {
        SetSolid(entity, !entity.isSolid);
    } else if (isSwitch && (kind == "logic_relay" || kind == "logic_timer" || kind == "logic_eventlistener" || kind == "func_brush" || kind.find("trigger_") == 0)) {
        entity.isEnabled = input == "toggle" ? !entity.isEnabled : input == "enable";
        NoteChange(entity);
        havePlayersMoved = true;
        if (kind == "func_brush" && ReadNumber(Key(entity, "solidity")) == 0) {
            SetSolid(entity, entity.isEnabled);
        }
    } else if (kind == "point_template" && input == "forcespawn") {
        if (SpawnTemplate(entity, entity.origin, entity.angles)) {
            FireOutput(entity, "OnEntitySpawned", entity);
        }
    } else if (kind == "env_entity_maker" && input == "forcespawn") {
        MakerSpawn(entity, entity.origin, entity.angles);
    } else {
        return false;
    }
    return true;
}

// Sounds, doors, filters, text and rounds. A door opens at once.
function AcceptInPlay(entity, input, parameter, activator) {
    local kind = entity.kind;
    if (kind == "ambient_generic" && input == "playsound") {
        RecordChatter("sound", [entity.name, Key(entity, "message")]);
    } else if (kind == "func_door" && (input == "open" || input == "close")) {
        SetSolid(entity, input == "close");
        FireOutput(entity, input == "open" ? "OnOpen" : "OnClose", activator);
    } else if (kind == "filter_activator_team" && input == "testactivator") {
        local isOnTeam = activator != null && activator.team == ReadNumber(Key(entity, "filterteam"));
        FireOutput(entity, isOnTeam != (Key(entity, "negated") == "1") ? "OnPass" : "OnFail", activator);
    } else if (kind == "player" && input == "setdamagefilter") {
        entity.damageFilter = FindNext(byName, "nameKey", null, parameter);
    } else {
        return AcceptText(entity, input, parameter, activator) || AcceptRoundEnd(entity, input, parameter);
    }
    return true;
}
