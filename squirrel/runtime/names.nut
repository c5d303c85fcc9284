//# do need("runtime/state")
//# if hooks
//# do need("runtime/hook_calls")
//# endif
// ---- Finding entities, and firing relays ---------------------------------------------------------
// The first handle that a script takes to an entity costs the engine a string until the map changes,
// and too many strings crash the server. So entities are addressed by name wherever that will do.

function NameInMap(name) {
    return namePrefix + name + nameSuffix;
}

// Such as "maze_gate", for the role "gate".
function OurName(role) {
    return manifest.name + "_" + role;
}

namesByRole <- {};  // every press needs the same few, and joining strings is slow

function OurNameInMap(role) {
    if (!(role in namesByRole)) {
        namesByRole[role] <- NameInMap(OurName(role));
    }
    return namesByRole[role];
}

// The plain name finds an entity that the mapper placed outside the instance.
function FindNamed(name) {
    return Entities.FindByName(null, NameInMap(name)) || Entities.FindByName(null, name);
}

function FireRelay(role, player = null) {
    DoEntFire(OurNameInMap(role), "Trigger", "", 0.0, player || self, self);
    //# if hooks
    if (role in hooks) {
        CallHookLater(hooks[role], player == null ? [] : [player], 0.0, era);
    }
    //# endif
}
