//# do need("runtime/state")
// ---- Calling the mapper's hooks ------------------------------------------------------------------
// Each hook gets a call from the engine to itself, so neither an error in it nor the time that it
// takes can stop the maze.
//
// Each build and each clearing begins an era. A timer belongs to the era of the event that led to
// it, and ends when the maze of that era is taken down. The file's top level belongs to no era.

hooks <- {};  // the table that the mapper's code runs in
hookCalls <- [];  // that are waiting
era <- 0;
runningEra <- null;  // of the hook that was called last

function CallHookLater(code, arguments, seconds, era) {
    hookCalls.push({ due = Time() + seconds, code = code, arguments = arguments, era = era, isTimer = seconds > 0 });
    EntFireByHandle(self, "CallScriptFunction", "RunHook", seconds, self, self);
}

function RunHook() {
    foreach (index, waiting in hookCalls) {
        if (IsDue(waiting.due)) {
            hookCalls.remove(index);
            runningEra = waiting.era;
            waiting.arguments.insert(0, hooks);
            return waiting.code.acall(waiting.arguments);
        }
    }
}

function CancelHookTimers() {
    for (local index = hookCalls.len() - 1; index >= 0; index--) {
        local waiting = hookCalls[index];
        if (waiting.isTimer && waiting.era != null && waiting.era < era) {
            hookCalls.remove(index);
        }
    }
}
