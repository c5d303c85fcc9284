//# do need("runtime/plan")
// ---- Carving ahead -------------------------------------------------------------------------------
// A large maze takes long to carve. So the next one is carved while players are busy with this one.
// It outlives the round, so the next round's first maze is quick too.

function CarveAhead(unused) {
    local maze = clone kept.prepared;
    yield Call(Carve(maze, DrawSeed()));
    kept.carvedAhead = maze;
}

// It waits until no other job does.
function CheckCarvedAhead() {
    if (standing == null || kept.carvedAhead != null) {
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
