// Runs scripts in their entities' scopes, and charges each call as the loop guard might.

call <- null;  // the call into a script that is running
entered <- { what = null, entity = null, at = 0.0 };  // the last call that the parent was told of
linesLeft <- 0;  // until that call passes the loop guard's limit
spawnsInTick <- 0;
errorPlaces <- [];  // the file and line of an error, and of each call that led to it

function CountLine(event, file, line, name) {
    if (event == 'l' && --linesLeft == 0) {
        Record("overrun", [file, line]);
        pipes.flush();
    }
}

// Squirrel 2.2 crashes if native code enters a script while a hook is set.
lineHook <- isSquirrel2 ? null : CountLine.bindenv(this);

// Runs as an error is raised, while its stack still stands.
function NoteErrorPlace(error) {
    local engine = ::__engine;
    local places = [];
    for (local level = 1; level < 50; level++) {
        local frame = engine.stackInfo(level);
        if (frame == null) {
            break;
        }
        if (frame.src in engine.sources) {
            places.push([frame.src, frame.line]);
        }
    }
    engine.errorPlaces = engine.errorPlaces.len() > 0 ? engine.errorPlaces : places;
}

// Calls from the engine into a script. One made inside another is charged to the outer one.
function Enter(entity, what, closure, arguments) {
    local isOuter = call == null;
    local result = null;
    if (isOuter) {
        call = { entity = entity.name, spawns = 0, began = clock() };
        linesLeft = engine.guardLines;
        // If this call hangs, the parent process must know its name and when it began.
        if (what != entered.what || entity != entered.entity || call.began > entered.at + 0.05) {
            entered = { what = what, entity = entity, at = call.began };
            Record("enter", [entity.name, what]);
            pipes.flush();
        }
    }
    setHook(lineHook);
    errorPlaces = [];
    try {
        arguments.insert(0, ScopeOf(entity));
        result = closure.acall(arguments);
    } catch (error) {
        local place = errorPlaces.len() > 0 ? errorPlaces.remove(0) : [null, null];
        RecordChatter("error", [entity.name, what, "" + error, place[0], place[1], errorPlaces]);
    }
    if (isOuter) {
        setHook(null);
        local lines = isSquirrel2 ? "null" : engine.guardLines - linesLeft;
        RecordJson("call", JsonText(call.entity) + "," + JsonText(what) + "," + lines + "," + call.spawns + "," + (clock() - call.began));
        call = null;
    }
    return result;
}

function ScopeOf(entity) {
    if (entity.scope == null) {
        entity.scope = Delegate();
        entity.scope.self <- HandleOf(entity);
    }
    return entity.scope;
}

function FunctionOf(entity, name) {
    local found = entity.scope != null && (name in entity.scope) ? entity.scope[name] : null;
    return ::type(found) == "function" ? found : null;
}

function CallFunction(entity, name, arguments) {
    local closure = FunctionOf(entity, name);
    return closure == null ? null : Enter(entity, name, closure, arguments);
}

// The parent process supplies scripts, and only from the vscripts folder. `sources` starts with
// those that entities name.
function Include(name, scope) {
    name = name.find(".") == null ? name + ".nut" : name;
    if (!(name in sources)) {
        if (tableLength.call(sources) > 1000) {
            Die("memory", "over 1000 scripts were included");
        }
        Record("need", [name]);
        local began = clock();
        sources[name] <- ReadValue();
        call.began += clock() - began;
    }
    if (sources[name] == null) {
        throw "Failed to include script \"" + name + "\"";
    }
    compile(sources[name], name).call(scope);
    return true;
}

function IncludeHere(name) {
    ::__engine.Include(name, this);
}

function RunHere(code) {
    return ::__engine.compile(code, "RunScriptCode").call(this);
}

function RunFile(entity, name) {
    Enter(entity, name, IncludeHere, [name]);
}

function RunCode(entity, code) {
    return Enter(entity, code, RunHere, [code]);
}

function RunVScripts(entity) {
    local group = null;
    for (local number = 0; entity.kind == "logic_script" && number < 16; number++) {
        local key = ::format("group%02d", number);
        if ((key in entity.keys) && entity.keys[key] != "") {
            group = group == null ? [] : group;
            group.resize(number, null);
            group.push(HandleOf(FindNext(byName, "nameKey", null, entity.keys[key])));
            ScopeOf(entity).EntityGroup <- group;
        }
    }
    foreach (name in ::split(Key(entity, "vscripts"), " ")) {
        if (name != "" && !entity.isDying) {
            RunFile(entity, name);
        }
    }
    if (entity.scope != null && Key(entity, "vscripts") != "") {
        CallFunction(entity, "Precache", []);
        if (FunctionOf(entity, "OnPostSpawn") != null) {
            Queue(entity, "CallScriptFunction", "OnPostSpawn", 0.0, entity, entity);
        }
        if (Key(entity, "thinkfunction") != "") {
            thinkers.push({ entity = entity, name = Key(entity, "thinkfunction"), at = now + 0.1 });
        }
    }
}

thinkers <- [];

function RunThinks() {
    local due = thinkers;
    thinkers = [];
    foreach (thinker in due) {
        if (thinker.entity.isDying) {
            continue;
        }
        if (thinker.at <= now + interval / 2) {
            if (FunctionOf(thinker.entity, thinker.name) == null) {
                continue;
            }
            local delay = CallFunction(thinker.entity, thinker.name, []);
            thinker.at = now + (::type(delay) == "integer" || ::type(delay) == "float" ? delay : 0.1);
        }
        thinkers.push(thinker);
    }
}
