// point_template and env_entity_maker.

instances <- 0;

// Members are stored relative to the template, and the originals leave the map. Only entities that
// were loaded with it count.
function Capture(template, firstSerial) {
    template.state = [];
    local members = [];
    for (local number = 1; number <= 16; number++) {
        local key = ::format("template%02d", number);
        if (key in template.keys) {
            members.extend(Named(template.keys[key]));
        }
    }
    foreach (member in members) {
        if (member != template && member.serial >= firstSerial) {
            local offset = Turned(member.origin - template.origin, -template.angles.y);
            template.state.push({ source = member.source, offset = offset, angles = member.angles - template.angles });
            if (!HasFlag(template, 1)) {
                Remove(member);
            }
        }
    }
    template.fixedNames <- NamesToFix(template);
}

// With fix-up on, the names that one member uses for another get a number.
function NamesToFix(template) {
    local names = {};
    local used = {};
    foreach (member in (HasFlag(template, 2) ? [] : template.state)) {
        foreach (key, value in member.source.keys) {
            local set = key == "targetname" ? names : used;
            set[value.tolower()] <- true;
        }
        foreach (output in member.source.outputs) {
            used[output[1].tolower()] <- true;
        }
    }
    foreach (name, unused in clone names) {
        if (!(name in used)) {
            delete names[name];
        }
    }
    return names;
}

function FixNames(entity, names, suffix) {
    foreach (key, value in clone entity.keys) {
        if (key != "classname" && (value.tolower() in names)) {
            SetKey(entity, key, value + suffix);
        }
    }
    foreach (outputs in entity.outputs) {
        foreach (output in outputs) {
            output[0] += (output[0].tolower() in names) ? suffix : "";
        }
    }
}

function ChargeSpawn() {
    spawnsInTick++;
    if (call != null) {
        call.spawns++;
    }
}

function SpawnTemplate(template, origin, angles) {
    if (template.state == null || template.state.len() == 0) {
        RecordChatter("warning", [template.name, "CreateInstance called on a point_template that has no templates"]);
        return false;
    }
    if (angles.x != 0 || angles.z != 0 || template.angles.x != 0 || template.angles.z != 0) {
        NoteUnsimulated("pitch and roll of a spawned template");
    }
    local names = template.fixedNames;
    local number = ++instances % 10000;
    local hasHooks = template.scope != null && FunctionOf(template, "PreSpawnInstance") != null;
    local isTurned = angles.x != 0 || angles.y != 0 || angles.z != 0;
    local entities = [];
    foreach (member in template.state) {
        ChargeSpawn();
        local entity = Parse(member.source);
        entity.template = template.name;
        entity.isMade = true;
        entity.freesStrings = !HasFlag(template, 2);
        entity.origin = origin + (isTurned ? Turned(member.offset, angles.y) : member.offset);
        entity.angles = isTurned ? angles + member.angles : member.angles;
        if (tableLength.call(names) > 0) {
            FixNames(entity, names, ::format("&%04d", number));
        }
        local keys = hasHooks ? CallFunction(template, "PreSpawnInstance", [entity.classname, entity.name]) : null;
        foreach (key, value in (::type(keys) == "table" ? keys : {})) {
            SetKey(entity, "" + key, typeof value == "Vector" ? value.ToKVString() : "" + value);
        }
        entities.push(entity);
    }
    local handles = {};
    foreach (entity in entities) {
        Spawn(entity);
        newSolids.push(entity);
        if (hasHooks) {
            handles[Fields(entity.name, "&")[0]] <- HandleOf(entity);
        }
    }
    if (hasHooks) {
        CallFunction(template, "PostSpawn", [handles]);
    }
    return true;
}

// The name is looked up at every call, and its first match must be a template.
function MakerSpawn(maker, origin, angles) {
    local name = Key(maker, "entitytemplate");
    local template = FindNext(byName, "nameKey", null, name);
    if (template == null || template.kind != "point_template") {
        RecordChatter("warning", [name, "env_entity_maker failed to find template"]);
    } else if (SpawnTemplate(template, origin, angles) && ("onentityspawned" in maker.outputs)) {
        FireOutput(maker, "OnEntitySpawned", maker);
    }
}

// The line hook would also run as each of our own functions starts and ends, so it is off meanwhile.
function ScriptSpawn(maker, origin, angles) {
    setHook(null);
    MakerSpawn(maker, origin, angles);
    setHook(call == null ? null : lineHook);
    StrikeAt(guard.afterSpawns, ++guard.spawnCalls);
}
