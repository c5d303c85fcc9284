// The entity list, in order of creation, and the edicts behind it.

firstEntity <- null;
lastEntity <- null;
bySerial <- {};
byName <- {};
byClass <- {};
dying <- [];
freedNames <- {};  // names freed in this frame, each with the newest serial at that moment
serials <- 0;
liveEdicts <- 1 + engine.playerSlots;  // the world's and the players' count as in use
highestEdict <- engine.playerSlots;
playerSlots <- [];  // the vacant ones
for (local slot = engine.playerSlots; slot > 0; slot--) {
    playerSlots.push(slot);
}
cooling <- [];  // freed edicts that cannot be used yet, oldest first
reusable <- {};  // the set of those that can
releaseOrder <- [];  // the same slots, oldest first, if that is the order of reuse
lowestReusable <- 0;  // no lower slot is reusable
peakEdicts <- 0;
pooledStrings <- {};
lastingIds <- 0;  // pooled script ids that stay until the map changes
lastActivity <- 0.0;

function Pool(text) {
    pooledStrings[text] <- true;
}

// In a list sorted by serial: the first entity that is newer than `serial`.
function PlaceAfter(entities, serial) {
    local low = 0;
    local high = entities.len();
    if (high == 0 || entities[high - 1].serial <= serial) {
        return high;
    }
    while (low < high) {
        local middle = (low + high) / 2;
        if (entities[middle].serial > serial) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

// Moves an entity to another key of byName or byClass. An empty key takes it out of the index.
function Refile(index, entity, field, key) {
    local old = entity[field];
    if (old != "") {
        index[old].remove(index[old][0] == entity ? 0 : PlaceAfter(index[old], entity.serial) - 1);
    }
    entity[field] = key = key.tolower();
    if (key != "") {
        if (!(key in index)) {
            index[key] <- [];
        }
        local entities = index[key];
        entities.insert(entity.serial == serials ? entities.len() : PlaceAfter(entities, entity.serial), entity);
    }
}

function Rename(entity, name) {
    entity.name = name;
    Refile(byName, entity, "nameKey", name);
}

function Reclass(entity, classname) {
    entity.classname = classname;
    Refile(byClass, entity, "classKey", classname);
}

// The next entity after `previous` whose name or class matches. A * accepts any rest.
function FindNext(index, field, previous, pattern) {
    local star = pattern.find("*");
    pattern = pattern.tolower();
    if (star == null) {
        local entities = (pattern in index) ? index[pattern] : [];
        local place = previous == null ? 0 : PlaceAfter(entities, previous.serial);
        return place < entities.len() ? entities[place] : null;
    }
    for (local entity = previous == null ? firstEntity : previous.next; entity; entity = entity.next) {
        if (entity[field] != "" && (star == 0 || entity[field].find(pattern.slice(0, star)) == 0)) {
            return entity;
        }
    }
    return null;
}

function FindAll(index, field, pattern) {
    local found = [];
    for (local entity = null; entity = FindNext(index, field, entity, pattern);) {
        found.push(entity);
    }
    return found;
}

function Named(pattern) {
    return FindAll(byName, "nameKey", pattern);
}

// Makes the edicts that were freed long enough ago reusable.
function ReleaseCooled() {
    while (cooling.len() > 0 && now - cooling[0].at >= engine.reuseDelay) {
        local slot = cooling.remove(0).slot;
        reusable[slot] <- true;
        lowestReusable = slot < lowestReusable ? slot : lowestReusable;
        if (engine.slotOrder == "oldest") {
            releaseOrder.push(slot);
        }
    }
}

function TakeReusable() {
    local slot = engine.slotOrder == "oldest" ? releaseOrder.remove(0) : lowestReusable;
    while (!(slot in reusable)) {
        slot++;
    }
    delete reusable[slot];
    lowestReusable = slot + 1;
    return slot;
}

function TakeEdict(classname) {
    if (classname == "worldspawn") {
        return 0;
    }
    if (classname == "player" && playerSlots.len() > 0) {
        return playerSlots.pop();
    }
    ReleaseCooled();
    local held = ++liveEdicts + cooling.len();
    peakEdicts = held > peakEdicts ? held : peakEdicts;
    if (held > 2048) {
        Die("edicts", "ED_Alloc: no free edicts");
    }
    return reusable.len() > 0 ? TakeReusable() : ++highestEdict;
}

function FreeEdict(slot) {
    if (slot <= engine.playerSlots) {
        playerSlots.push(slot);
    } else {
        liveEdicts--;
        cooling.push({ slot = slot, at = now });
    }
}

function AllowImmediateReuse() {
    foreach (freed in cooling) {
        freed.at = -1.0e9;
    }
}

function Create(classname, takesEdict) {
    local entity = {
        serial = ++serials, previous = lastEntity, next = null, edict = takesEdict ? TakeEdict(classname) : null,
        classname = "", classKey = "", name = "", nameKey = "", kind = classname.tolower(),
        keys = {}, outputs = {}, origin = zero, angles = zero, velocity = zero,
        boxes = [], isSolid = false, isEnabled = true, health = 0, team = 0,
        source = null, template = null, isMade = false, children = [], moveParent = null, owner = null,
        hasId = false, freesStrings = false, handle = null, scope = null, isDying = false, isGone = false, readyAt = 0.0, state = null
    };
    if (lastEntity == null) {
        firstEntity = entity;
    } else {
        lastEntity.next = entity;
    }
    lastEntity = entity;
    bySerial[entity.serial] <- entity;
    Reclass(entity, classname);
    lastActivity = now;
    return entity;
}

// The name and the handle go at once. The entity stays listed until the frame ends.
function Remove(entity) {
    if (entity.isDying || entity.kind == "worldspawn") {
        return;
    }
    entity.isDying = true;
    if (changed != null) {
        NoteChange(entity);
    }
    if (entity.freesStrings && entity.name != "") {
        freedNames[entity.nameKey] <- serials;
    }
    if (entity.name != "") {
        Rename(entity, "");
    }
    if (entity.handle != null) {
        entity.handle.__entity = null;
        entity.handle = null;
    }
    dying.push(entity);
    lastActivity = now;
    foreach (child in entity.children) {
        Remove(child);
    }
}

function WithoutGone(entities) {
    local left = [];
    foreach (entity in entities) {
        if (!entity.isGone) {
            left.push(entity);
        }
    }
    return left;
}

function Purge() {
    if (dying.len() == 0) {
        return;
    }
    local classKeys = {};
    foreach (entity in dying) {
        entity.isGone = true;
        classKeys[entity.classKey] <- true;
        delete bySerial[entity.serial];
        entity.previous.next = entity.next;
        if (entity.next == null) {
            lastEntity = entity.previous;
        } else {
            entity.next.previous = entity.previous;
        }
        if (entity.edict != null) {
            FreeEdict(entity.edict);
        }
        entity.previous = entity.next = entity.scope = entity.state = entity.moveParent = null;
    }
    dying.clear();
    foreach (key, unused in classKeys) {
        byClass[key] <- WithoutGone((key in byClass) ? byClass[key] : []);
    }
    foreach (name, lastSerial in freedNames) {
        if (byName[name].len() > 0 && byName[name][0].serial <= lastSerial) {
            RecordChatter("dangling", [name]);
        }
    }
    freedNames = {};
}
