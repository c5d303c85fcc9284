//# do need("maze/tasks", "runtime/state")
// ---- Groups of spawned entities, and removing them -----------------------------------------------
// The walls are one group, the route's marks are another, and so is each thing that a hook spawns.

groups <- {};  // the set of those that may have entities
unfinished <- null;  // the group that is being spawned
discarded <- [];  // entities that wait to be destroyed
reuseSeconds <- 1.25;  // the engine gives a freed edict out again after about a second

// `done` counts the entries of the plan that have been spawned.
function NewGroup(frame, plan) {
    return { frame = frame, plan = plan, done = 0, entities = [], edictsNeeded = 0 };
}

// Leaves the group's entities to RemoveDiscarded. The group can then be spawned again.
function Discard(group) {
    discarded.extend(group.entities);
    group.entities = [];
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
            if (IsSliceFull()) {
                yield NextTick();
            }
        }
    }
}

// The engine frees a copy's name with the copy, though all copies share that one string. So a copy
// loses its name before it, or the parent that takes it along, is destroyed.
function Unname(entity) {
    //# if own_templates
    if (entity.IsValid() && entity.GetName().find("&") == null) {  // a numbered name is not shared
    //# else
    if (entity.IsValid()) {
    //# endif
        entity.__KeyValueFromString("targetname", "");
    }
}

function DestroyIfThere(entity) {
    if (entity.IsValid()) {
        entity.Destroy();
    }
}

// For a few entities, which go at once.
function DestroyAll(entities) {
    foreach (entity in entities) {
        Unname(entity);
    }
    foreach (entity in entities) {
        DestroyIfThere(entity);
    }
}

function RemoveDiscarded() {
    if (discarded.len() == 0) {
        return;
    }
    shared.reusableAt = Time() + reuseSeconds;
    foreach (entity in discarded) {
        Unname(entity);
        if (IsSliceFull()) {
            yield NextTick();
        }
    }
    foreach (entity in discarded) {
        DestroyIfThere(entity);
        if (IsSliceFull(6)) {
            yield NextTick();
        }
    }
    discarded.clear();
}
