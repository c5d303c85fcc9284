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

// The plain name finds an entity that the mapper placed outside the instance.
function FindNamed(name) {
    return Entities.FindByName(null, NameInMap(name)) || Entities.FindByName(null, name);
}

function FireRelay(event, player = null) {
    DoEntFire(NameInMap(OurName("on_" + event)), "Trigger", "", 0.0, player || self, self);
    //# if hooks
    if (("on_" + event) in hooks) {
        CallHookLater(hooks["on_" + event], player == null ? [] : [player], 0.0, era);
    }
    //# endif
}
