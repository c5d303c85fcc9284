//# do need("runtime/plan")
// ---- Carving ahead -------------------------------------------------------------------------------
// A large maze takes long to carve. So the next one is carved while players are busy with this one.

function CarveAhead(unused) {
    local maze = clone kept.prepared;
    yield Call(Carve(maze, DrawSeed()));
    carvedAhead = maze;
}

// It waits until no other job does.
function CheckCarvedAhead() {
    if (standing == null || carvedAhead != null) {
        return false;
    }
    if (job == null && requests.len() == 0) {
        Request(NewJob(CarveAhead));
        return false;
    }
    return true;
}

clockChecks.push(CheckCarvedAhead);
wallListeners.push(KeepClockGoing);
