//# do need("runtime/jobs")
// ---- Telling our entities from all others, in the forum's map ------------------------------------
// That map has no maker, and no template to mark the end of the engine's entity list. So each
// chunk's template reports the names of what it spawns.

maker <- null;  // the env_entity_maker that spawns everything
newest <- null;  // the last entity of the list, during a batch
copyNames <- [];  // of the entities that the last spawn made

// This runs in the template's scope.
function NoteCopyName(classname, name) {
    nutmazeNames.push(name);
    return nutmazeTheirHook(classname, name);
}

function FindMaker() {
    foreach (name, treatment in manifest.ownTemplates) {
        local template = FindNamed(name);
        if (template != null && template.ValidateScriptScope() && !("nutmazeNames" in template.GetScriptScope())) {
            local scope = template.GetScriptScope();
            scope.nutmazeTheirHook <- ("PreSpawnInstance" in scope) ? scope.PreSpawnInstance : dummy;
            scope.nutmazeNames <- copyNames;
            scope.PreSpawnInstance <- NoteCopyName;
        }
    }
    return Entities.CreateByClassname("env_entity_maker");
}

function MarkListEnd(frame) {
    newest = null;
    copyNames.clear();
    return true;
}

function UnmarkListEnd() {
}

function RemoveStaleListEnd() {
}

// The first entity of the chunk that has just spawned, or null if it is empty.
function FirstOfCopy() {
    local names = clone copyNames;
    copyNames.clear();
    if (names.len() == 0) {
        return null;
    }
    if (newest != null) {
        return Entities.Next(newest);
    }
    // Of all the entities that have the first name, the last ones are this chunk's.
    local namesakes = [];
    for (local entity = Entities.FindByName(maker, names[0]); entity; entity = Entities.FindByName(entity, names[0])) {
        namesakes.push(entity);
    }
    local first = namesakes.len();
    foreach (name in names) {
        first -= name == names[0] ? 1 : 0;
    }
    return namesakes[first];
}
