// ---- State that all the parts share --------------------------------------------------------------
// The game runs this script anew in each round, so only what is in the root table outlives a round.

standing <- null;  // the maze that players can run in, if there is one
isRebuilding <- false;  // from the removal of the first old wall until the last new one is there
wallListeners <- [];  // functions that are called whenever new walls are whole
job <- null;  // the work in hand; see NewJob
shared <- null;  // in the root table, for all the mazes of the map
kept <- null;  // in the root table, for this maze
namePrefix <- "";  // a func_instance may add these to the names of our entities
nameSuffix <- "";

function LoadState() {
    if (!("nutmazeShared" in getroottable())) {
        ::nutmazeShared <- { busyUntil = -1.0, reusableAt = -1.0, seedState = 0, byScript = {} };
    }
    shared = ::nutmazeShared;
    local key = self.GetName() + manifest.buildId;
    if (!(key in shared.byScript)) {
        shared.byScript[key] <- { lastSeed = null, prepared = null, carvedAhead = null, bestTime = null };
    }
    kept = shared.byScript[key];

    // Our other entities have the same prefix or suffix as this one.
    local plainName = manifest.name + "_script";
    local start = self.GetName().tolower().find(plainName);
    if (start != null) {
        namePrefix = self.GetName().slice(0, start);
        nameSuffix = self.GetName().slice(start + plainName.len());
    }
}

// The allowance covers the rounding of game time, which is a 32-bit float.
function IsDue(time) {
    return time <= Time() * 1.0000003;
}

// After days on one map a short delay would round to nothing, and the call would come in this tick.
function CallLater(name, seconds) {
    EntFireByHandle(self, "CallScriptFunction", name, seconds + Time() * 1.0e-7, self, self);
}
