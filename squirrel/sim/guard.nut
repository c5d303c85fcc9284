// Lets a test choose where the loop guard stops a script.

guard <- { spawnCalls = 0, engineCalls = 0, afterSpawns = [], before = [], after = [], isInCall = false };

function TripGuard(afterSpawns, before, after) {
    guard = { spawnCalls = 0, engineCalls = 0, afterSpawns = afterSpawns, before = before, after = after, isInCall = false };
}

function CountEngineCalls() {
    return guard.engineCalls;
}

function StrikeAt(numbers, count) {
    foreach (number in numbers) {
        if (number == count) {
            throw "Script terminated by SQQuerySuspend";
        }
    }
}

countedClosures <- [];

// Some engine functions call others here. Only the script's own call counts.
function CountedCall(index, arguments) {
    if (call == null || guard.isInCall) {
        return countedClosures[index].acall(arguments);
    }
    StrikeAt(guard.before, ++guard.engineCalls);
    local result = null;
    guard.isInCall = true;
    try {
        result = countedClosures[index].acall(arguments);
    } catch (error) {
        guard.isInCall = false;
        throw error;
    }
    guard.isInCall = false;
    StrikeAt(guard.after, guard.engineCalls);
    return result;
}

// Wraps the functions of a table or class. Squirrel 2.2 locks a class at its first instance, so this
// runs before the map loads. An include is left alone, since the script's own code runs inside it.
function CountCallsOf(holder) {
    local names = [];
    foreach (name, value in holder) {
        if (::type(value) == "function" && name != "_tostring" && name.find("IncludeScript") == null) {
            names.push(name);
        }
    }
    local gather = "local all = [this]; for (local i = 0; i < " + (isSquirrel2 ? "vargc" : "vargv.len()") + "; i++) { all.push(vargv[i]); }";
    foreach (name in names) {
        local source = "return function(...) { " + gather + " return ::__engine.CountedCall(" + countedClosures.len() + ", all); }";
        countedClosures.push(holder[name]);
        holder[name] <- compile(source).call(this);
    }
}
