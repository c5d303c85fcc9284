//# do need("maze/tasks", "runtime/state")
// ---- Groups of spawned entities, and removing them -----------------------------------------------
// The walls are one group, the route's marks are another, and so is each thing that a hook spawns.

groups <- {};  // the set of those that may have entities
unfinished <- null;  // the group that is being spawned
discarded <- [];  // entities that wait to be destroyed
reuseSeconds <- 1.25;  // the engine gives a freed edict out again after about a second

// `done` counts the entries of the plan that have been spawned. `slots` has each entity's edict slot.
function NewGroup(frame, plan) {
    return { frame = frame, plan = plan, done = 0, entities = [], slots = [], edictsNeeded = 0 };
}

// Leaves the group's entities to RemoveDiscarded. The group can then be spawned again.
function Discard(group) {
    discarded.extend(group.entities);
    group.entities = [];
    group.slots = [];
    group.done = 0;
    groups.rawdelete(group);
}

function DiscardUnfinished() {
    if (unfinished != null) {
        Discard(unfinished);
        unfinished = null;
    }
}

// `spared` may be null.
function DiscardAllBut(spared) {
    foreach (group, unused in clone groups) {
        if (group != spared) {
            Discard(group);
            if (IsSliceFull(1 + group.plan.len() / 2)) {
                yield NextTick();
            }
        }
    }
}

// The engine frees a copy's name with the copy, though all copies share that one string. So a copy
// loses its name before it is destroyed.
//# if own_templates
function Unname(entity) {
    if (entity.IsValid() && entity.GetName().find("&") == null) {  // a numbered name is not shared
        entity.__KeyValueFromString("targetname", "");
    }
}

function DestroyAll(entities) {
    foreach (entity in entities) {
        Unname(entity);  // all of them first, since a parent takes its children with it
    }
    foreach (entity in entities) {
        if (entity.IsValid()) {
            entity.Destroy();
        }
    }
}

//# else
function DestroyAll(entities) {
    foreach (entity in entities) {
        if (entity.IsValid()) {
            entity.__KeyValueFromString("targetname", "");
            entity.Destroy();
        }
    }
}

//# endif
function RemoveDiscarded() {
    if (discarded.len() > 0) {
        shared.reusableAt = Time() + reuseSeconds;
    }
    //# if own_templates
    foreach (entity in discarded) {
        Unname(entity);
        if (IsSliceFull()) {
            yield NextTick();
        }
    }
    //# endif
    while (discarded.len() > 0) {
        local count = discarded.len() < 32 ? discarded.len() : 32;
        DestroyAll(discarded.slice(-count));
        discarded.resize(discarded.len() - count);
        if (IsSliceFull(8 * count)) {
            yield NextTick();
        }
    }
}
