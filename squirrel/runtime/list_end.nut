//# do need("runtime/jobs", "runtime/frame")
// ---- Telling our entities from all others --------------------------------------------------------
// New entities join the end of the engine's list. A relay, which takes no edict, is spawned to mark
// that end: whatever follows it in the same call is ours.

maker <- null;  // the env_entity_maker that spawns everything
listEnd <- null;
newest <- null;  // the last entity of the list, during a batch

function FindMaker() {
    return FindNamed(OurName("maker"));
}

// Returns false if the relay did not spawn.
function MarkListEnd(frame) {
    maker.__KeyValueFromString("EntityTemplate", OurNameInMap("list_end"));
    maker.SpawnEntityAtLocation(ToWorld(frame, 0, 0), Vector(0, 0, 0));
    listEnd = Entities.FindByName(null, OurNameInMap("list_end_relay"));
    newest = listEnd;
    return listEnd != null;
}

function UnmarkListEnd() {
    listEnd.Destroy();
}

function RemoveStaleListEnd() {
    local stale = Entities.FindByName(null, OurNameInMap("list_end_relay"));
    if (stale != null) {
        stale.Destroy();
    }
}
