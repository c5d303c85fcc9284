// Ticks and rounds, and the commands that the parent process sends.

tick <- 0;
interval <- 1.0 / engine.tickRate;
now <- engine.startTime;
rounds <- 0;

// All entities are created, then templates take their members, then each runs its script and spawns.
function LoadEntities(isRestart) {
    local entities = [];
    foreach (source in mapEntities) {
        if (!isRestart || !(source.classname in api.preserved)) {
            entities.push(Parse(source));
        }
    }
    foreach (entity in entities) {
        if (entity.kind == "point_template") {
            Capture(entity, entities[0].serial);
        }
    }
    Purge();
    foreach (entity in entities) {
        if (!entity.isDying) {
            Spawn(entity);
        }
    }
}

function Version() {
    return ::_version_;
}

function LoadMap() {
    OfferObjects();
    foreach (source in mapEntities) {
        source.origin = ToVector(source.origin);
        source.angles = ToVector(source.angles);
    }
    Create("worldspawn", true);
    LoadEntities(false);
    FireGameEvent(api.roundStartEvent, { full_reset = true }, null);
}

// Players spawn again, but where they stand.
function RestartRound() {
    for (local entity = firstEntity; entity; entity = entity.next) {
        if (!(entity.classname in api.preserved) && entity.kind != "predicted_viewmodel") {
            Remove(entity);
        }
    }
    freedNames = {};  // all the copies go together
    Purge();
    AllowImmediateReuse();
    queue.clear();
    triggers.clear();
    rounds++;
    LoadEntities(true);
    foreach (player in players) {
        if (player.team > 1) {
            BringToLife(player);
        }
    }
    FireGameEvent(api.roundStartEvent, { full_reset = true }, null);
}

// Whether only the event queue can make anything happen.
function IsAtRest() {
    return !havePlayersMoved && thinkers.len() + dying.len() + newSolids.len() + spawnsInTick == 0;
}

function RunTick() {
    now = engine.startTime + ++tick * interval;
    local isEventDue = queue.len() > 0 && queue.top().at <= now;
    if (!isEventDue && IsAtRest()) {
        return;
    }
    Purge();
    if (thinkers.len() > 0) {
        RunThinks();
    }
    if (havePlayersMoved) {
        RunTriggers();
    }
    ServiceQueue();
    NoteTrapped();
    Purge();
    if (spawnsInTick > 0) {
        RecordJson("spawns", spawnsInTick);
        spawnsInTick = 0;
    }
}

// Leaps over the ticks in which nothing happens. It stops a little early, since time is a rough float.
function Advance(ticks) {
    local end = tick + ticks;
    while (tick < end) {
        if (IsAtRest()) {
            local lastIdle = queue.len() > 0 ? (queue.top().at * 0.999999 - engine.startTime) / interval - 2 : end;
            local leapTo = lastIdle < end - 1 ? lastIdle.tointeger() : end - 1;
            tick = leapTo > tick ? leapTo : tick;
        }
        RunTick();
    }
}

// Runs until no script has worked, and no entity has come or gone, for `quiet` seconds.
function Settle(quiet, limit) {
    timerDelay = quiet < 0.4 ? quiet / 2 : 0.2;
    local end = now + limit;
    lastActivity = now;
    while (now - lastActivity < quiet && now < end) {
        RunTick();
    }
    return now < end;
}

function Numbered(serial) {
    if (!(serial in bySerial)) {
        throw "there is no such entity any more";
    }
    return bySerial[serial];
}

// By touch (flag 256), a shot (512) or +use (1024), whichever the button and the game allow.
function Use(serial, user) {
    local button = Numbered(serial);
    local player = user == null ? null : Numbered(user);
    local canShoot = !("attributes" in player) || !("no_attack" in player.attributes);
    return HasFlag(button, 256 | (canShoot ? 512 : 0) | (api.hasUseKey ? 1024 : 0)) && PressButton(button, player);
}

function Fire(target, input, parameter, activator) {
    Queue(target, input, parameter, 0.0, activator == null ? null : Numbered(activator), null);
}

function FireFrom(serial, event, activator) {
    FireOutput(Numbered(serial), event, activator == null ? null : Numbered(activator));
}

function FireFromSource(number, event, activator) {
    local source = mapEntities[number];
    foreach (entity in (source.name != "" ? Named(source.name) : FindAll(byClass, "classKey", source.classname))) {
        if (entity.source == source) {
            return FireFrom(entity.serial, event, activator);
        }
    }
}

function Evaluate(serial, code) {
    return RunCode(Numbered(serial), code);
}

function Move(serial, origin) {
    Teleport(Numbered(serial), ToVector(origin));
}

function Push(serial, velocity) {
    SetVelocity(Numbered(serial), ToVector(velocity));
}

function Drop(serials) {
    foreach (serial in serials) {
        Remove(Numbered(serial));
    }
    Purge();
    for (local index = players.len() - 1; index >= 0; index--) {
        if (players[index].isGone) {
            players.remove(index);
        }
    }
}

fillers <- [];

// The props skip the reuse delay, so that they fill the freed edicts before they take higher ones.
function FillEdicts(count) {
    while (liveEdicts < count) {
        if (reusable.len() == 0 && cooling.len() > 0) {
            cooling[0].at = -1.0e9;
        }
        fillers.push(Create("prop_physics", true));
    }
}

function FreeEdicts() {
    foreach (prop in fillers) {
        Remove(prop);
    }
    fillers.clear();
    Purge();
}

function SeedRandom(state) {
    randomState = state;
}

function CountEdicts() {
    return liveEdicts;
}

function Show(entity) {
    local template = entity.template == null ? "null" : JsonText(entity.template);
    local source = entity.source == null ? "null" : entity.source.number;
    RecordJson("entity", entity.serial + "," + JsonText(entity.classname) + "," + JsonText(entity.name)
        + "," + JsonVector(entity.origin) + "," + JsonVector(entity.angles) + "," + entity.isSolid + "," + template
        + "," + entity.isMade + "," + source + "," + (entity.edict == null ? "null" : entity.edict)
        + "," + JsonVector(entity.velocity) + "," + entity.isEnabled
        + "," + (("message" in entity.keys) ? JsonText(entity.keys.message) : "\"\""));
}

// With `near`, it leaves out the brush entities that a player there could not touch.
function ShowSpawned(near) {
    local hull = near == null ? null : HullAt(ToVector(near));
    for (local entity = firstEntity; entity; entity = entity.next) {
        if (entity.isMade && (hull == null || entity.boxes.len() == 0 || MayReach(entity, hull))) {
            Show(entity);
        }
    }
}

function ShowEntities(name, classname) {
    local entities = name != null ? Named(name) : FindAll(byClass, "classKey", classname);
    foreach (entity in (classname == "player" ? players : entities)) {
        Show(entity);
    }
}
