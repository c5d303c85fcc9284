// The thinnest engine that a maze script will run on. Each stand-in counts its calls, and Calibrate
// measures what one costs beyond a native call that does nothing, so that it can be taken off.

::calls <- {
    Next = 0, entindex = 0, IsValid = 0, Destroy = 0, Spawn = 0, Key = 0, Vector = 0, Find = 0,
    Players = 0, Field = 0, Set = 0, Random = 0, Time = 0, Fire = 0, Print = 0
};
::now <- 10.0;
::pending <- 0;
::hooksPending <- 0;
::players <- [];

class Vector {
    x = 0;
    y = 0;
    z = 0;

    constructor(a, b, c) {
        ::calls.Vector++;
        x = a;
        y = b;
        z = c;
    }

    function _add(other) { return ::Vector(x + other.x, y + other.y, z + other.z); }
    function _sub(other) { return ::Vector(x - other.x, y - other.y, z - other.z); }
    function _mul(factor) { return ::Vector(x * factor, y * factor, z * factor); }
    function ToKVString() { return x + " " + y + " " + z; }
    function LengthSqr() { return x * x + y * y + z * z; }
    function Length() { return ::sqrt(LengthSqr()); }
    function Length2D() { return ::sqrt(x * x + y * y); }
}

::zero <- Vector(0.0, 0.0, 0.0);
// The bounds of every entity: those of a wall that lies along a row. See also Load.
::highCorner <- Vector(2.0, 1.0, 1.0);
::lowCorner <- ::zero;

class Entity {
    before = null;
    after = null;
    nextPlayer = null;
    origin = null;
    isAlive = true;

    function entindex() { ::calls.entindex++; return 1; }
    function IsValid() { ::calls.IsValid++; return isAlive; }
    function GetName() { ::calls.Field++; return "entity"; }
    function GetClassname() { ::calls.Field++; return "point_template"; }
    function GetHealth() { ::calls.Field++; return 100; }
    function GetTeam() { ::calls.Field++; return 2; }
    function GetAngles() { ::calls.Field++; return ::zero; }
    function GetVelocity() { ::calls.Field++; return ::zero; }
    function GetOrigin() { ::calls.Field++; return origin; }
    function GetBoundingMins() { ::calls.Field++; return ::lowCorner; }
    function GetBoundingMaxs() { ::calls.Field++; return ::highCorner; }
    function SetOrigin(at) { ::calls.Set++; origin = at; }
    function SetVelocity(velocity) { ::calls.Set++; }
    function __KeyValueFromString(key, value) { ::calls.Key++; }
    function __KeyValueFromInt(key, value) { ::calls.Key++; }
    function SpawnEntityAtLocation(at, angles) { ::calls.Spawn++; ::Append(); }

    function Destroy() {
        ::calls.Destroy++;
        isAlive = false;
        before.after = after;
        if (after) {
            after.before = before;
        } else {
            ::tail = before;
        }
    }
}

::world <- Entity();
::tail <- ::world;

function Append() {
    local entity = ::Entity();
    entity.origin = ::zero;
    entity.before = ::tail;
    ::tail.after = entity;
    return ::tail = entity;
}

::named <- Append();
::named.origin = Vector(0.0, 0.0, 0.0);
::waiting <- null;

::Entities <- {
    function Next(entity) { ::calls.Next++; return entity ? entity.after : ::world; }

    function FindByName(entity, name) {
        ::calls.Find++;
        if (name == "maze_list_end_relay") {
            return ::tail;
        }
        return name.find("_waiting") == null ? ::named : ::waiting;
    }

    function FindByNameNearest(name, at, radius) { ::calls.Field++; }
    function CreateByClassname(name) { ::calls.Spawn++; return ::Append(); }

    function FindByClassname(entity, name) {
        ::calls.Players++;
        return entity ? entity.nextPlayer : name == "player" && (0 in ::players) ? ::players[0] : null;
    }
};

::randomState <- 1;

function RandomInt(low, high) {
    ::calls.Random++;
    ::randomState = (::randomState * 1103515245 + 12345) & 0x7FFFFFFF;
    return low + (high < 256 ? ::randomState >> 20 : ::randomState) % (high - low + 1);
}

function Time() { ::calls.Time++; return ::now; }
function printl(text) { ::calls.Print++; }
function ScriptPrintMessageChatAll(text) { ::calls.Print++; }
function ScriptPrintMessageCenterAll(text) { ::calls.Print++; }

function DoEntFire(name, input, value, delay, activator, caller) { ::calls.Fire++; }

function EntFireByHandle(entity, input, value, delay, activator, caller) {
    ::calls.Fire++;
    ::pending += value == "RunSlice" ? 1 : 0;
    ::hooksPending += value == "RunHook" && delay == 0 ? 1 : 0;
}

function Populate(entities, playerCount, hasWaitingArea) {
    for (local count = 0; count < entities; count++) {
        Append();
    }
    for (local count = 0; count < playerCount; count++) {
        ::players.push(Append());
        if (count > 0) {
            ::players[count - 1].nextPlayer = ::players[count];
        }
    }
    ::waiting = hasWaitingArea ? Append() : null;
    if (hasWaitingArea) {
        ::waiting.origin = Vector(0.0, 512.0, 0.0);
    }
}

function PlacePlayers(y) {
    foreach (index, player in ::players) {
        player.origin = Vector(index * 4.0, y, 0.0);
    }
}

// Seconds for one run of a statement: the best of five loops.
function TimeStatement(statement) {
    local loop = compilestring("return function(e) { for (local i = 0; i < 20000; i++) { " + statement + "; } }")();
    local best = 1.0;
    for (local round = 0; round < 5; round++) {
        local entity = Append();
        local began = clock();
        loop(entity);
        local took = (clock() - began) / 20000;
        best = took < best ? took : best;
        // One at a time, since freeing a long chain would overflow the native stack.
        while (::tail != entity && entity.isAlive) {
            ::tail.Destroy();
        }
    }
    return best;
}

// Seconds that the stand-ins took for these counts of calls.
function Calibrate(counts) {
    local examples = {
        Next = ["Entities.Next", "e"], entindex = ["e.entindex", ""], IsValid = ["e.IsValid", ""],
        Destroy = ["e.Destroy", ""], Spawn = ["e.SpawnEntityAtLocation", "e, e"],
        Key = ["e.__KeyValueFromString", "e, e"], Vector = ["Vector", "i, i, i"],
        Find = ["Entities.FindByName", "null, \"maze_on_built\""], Field = ["e.GetHealth", ""],
        Players = ["Entities.FindByClassname", "e, \"player\""], Set = ["e.SetVelocity", "e"],
        Random = ["RandomInt", "0, 3"], Time = ["Time", ""], Print = ["printl", "e"],
        Fire = ["EntFireByHandle", "e, e, e, e, e, e"]
    };
    local seconds = 0.0;
    foreach (kind, example in examples) {
        local extra = TimeStatement(example[0] + "(" + example[1] + ")") - TimeStatement("dummy(" + example[1] + ")");
        seconds += counts[kind] * (extra > 0 ? extra : 0);
    }
    return seconds;
}

function RunHooks(scope) {
    for (; ::hooksPending > 0; ::hooksPending--) {
        scope.RunHook();
    }
}

function Load(file) {
    local scope = { self = ::named };
    loadfile(file, true).call(scope);
    if (("manifest" in scope) && scope.manifest.testBlock != null) {
        ::lowCorner = Vector(2 * scope.manifest.testBlock.x, -2 * scope.manifest.testBlock.y, 0) - ::highCorner;
    }
    if ("LoadHooks" in scope) {
        scope.LoadHooks();
        RunHooks(scope);
    }
    return scope;
}

// One press and all its slices; for shifting walls, a shift once a maze stands.
// With `times`, each slice's seconds are added to that list.
function Press(scope, times) {
    if (("shift_maze" in scope) && scope.standing != null) {
        scope.shift_maze();
    } else {
        scope.generate_maze();
    }
    while (::pending > 0) {
        ::pending--;
        ::now += 0.015625;
        local began = times ? clock() : 0;
        scope.RunSlice();
        if (::hooksPending) {
            RunHooks(scope);
        }
        if (times) {
            times.push(clock() - began);
        }
    }
    ::now += 2.0;
    if ("RunClock" in scope) {
        scope.RunClock();
    }
}

// Prints the mean seconds of a press, with the stand-ins and without.
// With `isFirst` each press is the first of its round, on a script just loaded.
function TimePresses(file, presses, seed, isFirst) {
    local scope = Load(file);
    local seconds = 0.0;
    PlacePlayers(("shift_maze" in scope) ? -64.0 : 512.0);
    ::randomState = seed;
    foreach (kind, count in ::calls) {
        ::calls[kind] = 0;
    }
    local batch = isFirst ? 1 : 20;
    for (local done = 0; done < presses; done += batch) {
        local mark = ::tail;
        scope = isFirst ? Load(file) : scope;
        local began = clock();
        for (local press = 0; press < batch; press++) {
            Press(scope, null);
        }
        seconds += clock() - began;
        // The forum's script never clears its maze.
        while ((isFirst || !("manifest" in scope)) && ::tail != mark) {
            ::tail.Destroy();
            ::calls.Destroy--;
        }
    }
    local standIns = Calibrate(clone ::calls);
    print(format("%g %g %s\n", seconds / presses, (seconds - standIns) / presses, _version_));
}

// Prints the seconds of the longest slice, stand-ins included, with all players inside. The same
// presses run three times and each slice counts at its quickest, which takes out the system's noise.
function TimeLongestSlice(file, presses, seed) {
    local quickest = null;
    for (local round = 0; round < 3; round++) {
        getroottable().rawdelete("nutmazeShared");  // as when the map loads
        ::now = 10.0;
        ::pending = 0;
        local scope = Load(file);
        local times = [];
        ::randomState = seed;
        for (local press = 0; press < presses; press++) {
            PlacePlayers(-64.0);
            Press(scope, times);
        }
        foreach (group, unused in scope.groups) {
            scope.DestroyAll(group.entities);
        }
        foreach (index, time in (quickest == null ? [] : quickest)) {
            times[index] = time < times[index] ? time : times[index];
        }
        quickest = times;
    }
    local longest = 0.0;
    foreach (time in quickest) {
        longest = time > longest ? time : longest;
    }
    print(format("%g\n", longest));
}
