//# do need("runtime/jobs", "runtime/frame", "runtime/groups", "runtime/forum" if forum else "runtime/list_end")
// ---- Spawning ------------------------------------------------------------------------------------
// What one slice spawns is a batch. A server crashes when it runs out of edicts, so the script reads
// the slot of each new entity, and keeps none at or above the limit.

spawnsPerTick <- 32;
noTurn <- Vector(0, 0, 0);  // walls cannot turn, so each piece is drawn the way that it stands
spawnsLeft <- null;  // in this batch; null while there is none

function EdictLimit() {
    return settings.edictLimit < manifest.highestLimit ? settings.edictLimit : manifest.highestLimit;
}

// Returns false if nothing spawns.
function OpenBatch(frame) {
    shared.busyUntil = Time();  // only one maze of the map spawns in a tick
    if (!MarkListEnd(frame)) {
        return false;
    }
    spawnsLeft = spawnsPerTick - 1;  // the mark was one
    return true;
}

function CloseBatch() {
    if (spawnsLeft != null) {
        spawnsLeft = null;
        UnmarkListEnd();
    }
}

// A slice that the game stopped may have spawned a piece and not yet noted it. That piece follows
// the last entity noted, has a name, and stands where the plan put it.
function CloseStoppedBatch() {
    local group = unfinished;
    if (spawnsLeft != null && group != null && group.done < group.plan.len()) {
        local entry = group.plan[group.done];
        local planned = ToWorld(group.frame, entry.x, entry.y);
        //# if forum
        local entity = newest == null || newest.IsValid() ? FirstOfCopy() : null;
        //# else
        local entity = newest.IsValid() ? Entities.Next(newest) : null;
        //# endif
        for (local count = 0; entity != null && count < entry.piece.entities; count++) {
            if (entity.GetName() != "" && (entity.GetOrigin() - planned).Length2D() <= entry.piece.width + entry.piece.depth) {
                group.entities.push(entity);
            }
            entity = count + 1 < entry.piece.entities ? Entities.Next(entity) : null;
        }
    }
    spawnsLeft = null;
    RemoveStaleListEnd();
}

// Spawns one entry of a group's plan. Returns the highest slot that it took, or null if it is empty.
function SpawnCopy(group, entry) {
    maker.__KeyValueFromString("EntityTemplate", entry.piece.template);
    maker.SpawnEntityAtLocation(ToWorld(group.frame, entry.x, entry.y), noTurn);
    //# if own_templates
    if (newest != null && !newest.IsValid()) {
        throw "a template removed the entity before it in the list, so its copy cannot be found";
    }
    local spawnsBefore = spawnsLeft;
    //# endif
    local highest = null;
    //# if forum
    local entity = FirstOfCopy();
    //# else
    local entity = ::Entities.Next(newest);
    //# endif
    while (entity) {
        local slot = entity.entindex();
        //# if own_templates
        // An entity that removed itself as it spawned has lost its name, and must not be held.
        if (entity.GetName() != "") {
            group.entities.push(entity);
            group.slots.push(slot);
            if (entry.piece.losesNames) {
                Unname(entity);
            }
        }
        //# else
        group.entities.push(entity);
        group.slots.push(slot);
        //# endif
        newest = entity;
        spawnsLeft--;
        highest = highest == null || slot > highest ? slot : highest;
        entity = ::Entities.Next(entity);
    }
    //# if own_templates
    if (highest != null || entry.piece.mayBeEmpty) {
        entry.piece.entities = spawnsBefore - spawnsLeft;
        return highest || 0;
    }
    //# endif
    return highest;
}

// The first piece of a new maze got the lowest free slot. That shows how many are left below the
// limit, to which the old maze will add its own.
function IsRoomLeft(group, slot) {
    local room = EdictLimit() - slot - 1 + group.entities.len();
    if (room >= group.edictsNeeded) {
        return true;
    }
    foreach (other, unused in groups) {
        foreach (oldSlot in (other == group ? [] : other.slots)) {
            room += oldSlot < slot ? 1 : 0;
        }
        stepsLeft -= other.slots.len();
    }
    return room >= group.edictsNeeded;
}

// Destroys a group's entities from an index on. The batch cannot go on after that, so the task
// must wait for the next tick.
function TakeBack(group, first) {
    DestroyAll(group.entities.slice(first));
    group.entities.resize(first);
    group.slots.resize(first);
}

// Spawns a group's plan, or only the first `count` entries of it.
function SpawnGroup(group, count = 0x7FFFFFFF) {
    unfinished = group;
    groups[group] <- true;
    local limit = EdictLimit();
    local end = count < group.plan.len() ? count : group.plan.len();
    local waitedAt = null;  // the entry that last got too high a slot
    while (group.done < end) {
        local entry = group.plan[group.done];
        local hasTurn = spawnsLeft == null ? Time() > shared.busyUntil : entry.piece.entities <= spawnsLeft;
        if (!hasTurn || stepsLeft <= 0) {
            yield NextTick();
            continue;
        }
        if (spawnsLeft == null && !OpenBatch(group.frame)) {
            yield Fail("empty", { name = OurName("list_end") });
        }
        local first = group.entities.len();
        local slot = SpawnCopy(group, entry);
        stepsLeft -= 16;
        if (slot == null) {
            yield Fail("empty", { name = entry.piece.template });
        } else if (slot < limit && (group.done > 0 || IsRoomLeft(group, slot))) {
            group.done++;
        } else {
            // Slots that were freed lately may come back. Until then, no maze of the map spawns.
            local isFirstWait = waitedAt != group.done;
            shared.busyUntil = isFirstWait && shared.reusableAt > Time() ? shared.reusableAt : Time() + reuseSeconds;
            waitedAt = group.done;
            TakeBack(group, first);
            yield NextTick();
            if (!isFirstWait) {
                yield FailForNow(job.seed == null ? "left_out" : "full", { limit = settings.edictLimit });
            }
        }
    }
    if (group.done < count) {
        unfinished = null;
    }
}

//# if own_templates or shifting
// Spawns a group's first piece only to see that there is room for the group, and destroys it again.
function TryFirstPiece(group) {
    yield Call(SpawnGroup(group, 1));
    TakeBack(group, 0);
    group.done = 0;
    group.edictsNeeded = 0;
    yield NextTick();
}
//# endif
