// Players and bots, and what they touch.

players <- [];
triggerKinds <- { trigger_multiple = true, trigger_once = true, trigger_teleport = true };
triggers <- [];
newSolids <- [];  // what has become solid in this tick
havePlayersMoved <- false;

function AddPlayer(origin, team, isBot, edicts) {
    local player = Create("player", true);
    if (isBot) {
        Refile(byClass, player, "classKey", api.botClass);
    }
    player.team = team;
    player.boxes = [HullAt(zero)];
    // View models and weapons.
    for (local count = 1; count < edicts; count++) {
        player.children.push(Create("predicted_viewmodel", true));
    }
    players.push(player);
    player.isBot <- isBot;
    player.isAlive <- false;
    player.damageFilter <- null;
    player.attributes <- {};
    player.props <- { m_szNetname = "Player " + player.edict };
    Respawn(player.serial, origin);
    return player.serial;
}

// With no origin, it takes one of the spawns of the player's team, or any spawn if the team has none.
function Respawn(serial, origin) {
    local player = Numbered(serial);
    if (origin == null) {
        local spawn = SpawnFor(player);
        player.angles = spawn.angles;
        Teleport(player, spawn.origin);
    } else {
        Teleport(player, ToVector(origin));
    }
    player.velocity = zero;
    BringToLife(player);
}

// A spawn resets the collision group before its event, and TF2's custom attributes after it.
function BringToLife(player) {
    player.health = 100;
    player.isAlive = true;
    player.props.m_iPlayerState <- 0;
    player.props.m_lifeState <- 0;
    player.props.m_CollisionGroup <- 5;
    havePlayersMoved = true;
    FireGameEvent("player_spawn", { userid = player.serial, team = player.team, teamnum = player.team }, player.team);
    player.attributes.clear();
}

function SpawnFor(player) {
    local spawns = [];
    local own = [];
    foreach (spawn in api.spawns) {
        spawns.push(mapEntities[spawn.source]);
        if (spawn.team == player.team) {
            own.push(spawns.top());
        }
    }
    spawns = own.len() > 0 ? own : spawns;
    if (spawns.len() == 0) {
        throw "the map has no player spawn; give an origin";
    }
    return spawns[(player.edict - 1) % spawns.len()];
}

// A dead player who is observing keeps their team, and has health 1.
function Slay(serial) {
    local player = Numbered(serial);
    player.health = 1;
    player.isAlive = false;
    player.props.m_iPlayerState = 4;
    player.props.m_lifeState = 2;
    havePlayersMoved = true;
    FireGameEvent("player_death", { userid = serial, attacker = 0 }, player.team);
}

function DescribePlayer(serial) {
    local player = Numbered(serial);
    local filter = player.damageFilter == null || player.damageFilter.isDying ? null : player.damageFilter.name;
    return [player.isAlive, player.team, player.health, player.props.m_CollisionGroup, filter, player.attributes];
}

function SetTeam(serial, team) {
    Numbered(serial).team = team;
}

function HullAt(at) {
    local radius = api.player.radius;
    return [at.x - radius, at.y - radius, at.z, at.x + radius, at.y + radius, at.z + api.player.height];
}

// A quick test in x and y. False means that the entity's brushes miss the box at any angle.
function MayReach(entity, box) {
    local at = entity.origin;
    local reach = entity.source == null ? api.player.height : entity.source.reach;
    return at.x + reach > box[0] && at.x - reach < box[3] && at.y + reach > box[1] && at.y - reach < box[4];
}

function Touching(entity) {
    local found = [];
    local boxes = null;
    foreach (player in players) {
        local hull = HullAt(player.origin);
        if (player.isAlive && !player.isDying && MayReach(entity, hull)) {
            hull[5] = hull[2] + player.boxes[0][5];  // lower when crouched
            boxes = boxes || WorldBoxes(entity);
            foreach (box in boxes) {
                if (Overlap(box, hull)) {
                    found.push(player);
                    break;
                }
            }
        }
    }
    return found;
}

// The rectangle in x and y that holds all the players.
function Crowd() {
    local box = [1.0e9, 1.0e9, 0, -1.0e9, -1.0e9, 0];
    foreach (player in players) {
        local hull = HullAt(player.origin);
        box[0] = hull[0] < box[0] ? hull[0] : box[0];
        box[1] = hull[1] < box[1] ? hull[1] : box[1];
        box[3] = hull[3] > box[3] ? hull[3] : box[3];
        box[4] = hull[4] > box[4] ? hull[4] : box[4];
    }
    return box;
}

// Players do not move within a tick, so only what is still solid at its end can trap one.
function NoteTrapped() {
    local crowd = newSolids.len() > 0 ? Crowd() : null;
    foreach (entity in newSolids) {
        if (entity.isSolid && !entity.isDying && MayReach(entity, crowd)) {
            foreach (player in Touching(entity)) {
                RecordChatter("trapped", [player.serial, entity.name, player.origin]);
            }
        }
    }
    newSolids.clear();
}

// Only triggers that have an output are tested against players. A script may add one at any time.
function WatchIfTrigger(entity) {
    if ((entity.kind in triggerKinds) && entity.state == null) {
        entity.state = {};
        triggers.push(entity);
        havePlayersMoved = true;
    }
}

function RunTriggers() {
    havePlayersMoved = false;
    for (local index = triggers.len() - 1; index >= 0; index--) {
        if (triggers[index].isDying) {
            triggers.remove(index);
        }
    }
    foreach (trigger in triggers) {
        local inside = {};
        local isOn = trigger.isEnabled && !trigger.isDying && HasFlag(trigger, 1 | 64);
        foreach (player in (isOn ? Touching(trigger) : [])) {
            if (!player.isBot || !HasFlag(trigger, 4096)) {
                inside[player.serial] <- true;
            }
        }
        foreach (player in (trigger.isDying ? [] : players)) {
            if ((player.serial in inside) && !(player.serial in trigger.state)) {
                FireOutput(trigger, "OnStartTouch", player);
                FireOutput(trigger, "OnTrigger", player);
                local destination = trigger.kind == "trigger_teleport" ? FindNext(byName, "nameKey", null, Key(trigger, "target")) : null;
                if (destination != null) {
                    player.angles = destination.angles;
                    Teleport(player, destination.origin);
                }
                if (trigger.kind == "trigger_once") {
                    Remove(trigger);
                    break;
                }
            } else if (!(player.serial in inside) && (player.serial in trigger.state)) {
                FireOutput(trigger, "OnEndTouch", player);
            }
        }
        trigger.state = inside;
    }
}
