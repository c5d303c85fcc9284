//# do need("runtime/names")
// ---- The mapper's templates ----------------------------------------------------------------------
// The engine frees the strings of a copy with the copy only if its template lacks the flag "Preserve
// entity names". manifest.ownTemplates says what is safe for each template:
//     "free"    clear the flag; that renames nothing, since names were settled as the map loaded
//     "unname"  likewise, and take each copy's name away, since it may remove itself at any time
//     "keep"    leave the flag as it is

// In an instance, the mapper's template may lie inside it or outside.
function OwnTemplateInMap(name) {
    local fixed = NameInMap(name);
    return fixed != name && Entities.FindByName(null, fixed) != null ? fixed : name;
}

function ClearTemplateFlags() {
    foreach (name, treatment in manifest.ownTemplates) {
        if (treatment != "keep") {
            DoEntFire(OwnTemplateInMap(name), "AddOutput", "spawnflags 0", 0.0, null, null);
        }
    }
}

// A server has 2048 edicts, so counting further would only make this slice long.
function EntitiesIn(plan) {
    local count = 0;
    for (local index = 0; index < plan.len() && index < 2048; index++) {
        count += plan[index].piece.entities;
    }
    return count;
}
