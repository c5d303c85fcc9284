// Tells the parent process which entities have changed, and moves a player along the steps that it plans.

changed <- null;  // entities by serial, once the parent has asked for them
isPlanStale <- false;  // a brush entity has changed, or a script has moved the walker
walker <- null;

function NoteChange(entity) {
    if (changed != null) {
        changed[entity.serial] <- entity;
        isPlanStale = isPlanStale || entity == walker || entity.boxes.len() > 0;
    }
}

// The first call shows every entity.
function ShowChanges() {
    foreach (serial, entity in (changed == null ? bySerial : changed)) {
        if (entity.isDying) {
            Record("gone", [serial]);
        } else {
            Show(entity);
        }
    }
    changed = {};
}

// Runs a tick for each step, which is x, y and z. Returns how many it took before the plan went stale.
function Follow(serial, steps, height, yaw) {
    walker = Numbered(serial);
    walker.angles = yaw == null ? walker.angles : Vector(0, yaw, 0);
    local buttons = [];
    foreach (button in FindAll(byClass, "classKey", "func_button")) {
        if (HasFlag(button, 256)) {
            buttons.push(button);
        }
    }
    walker.boxes[0][5] = height;
    isPlanStale = false;
    local taken = 0;
    while (taken < steps.len() && !isPlanStale) {
        local next = ToVector(steps[taken++]);
        walker.velocity = (next - walker.origin) * engine.tickRate;
        foreach (button in buttons) {
            if (walker.isAlive && IsAgainst(button, next) && !IsAgainst(button, walker.origin)) {
                PressButton(button, walker);
            }
        }
        walker.origin = next;
        havePlayersMoved = true;
        RunTick();
    }
    ShowChanges();
    return taken;
}

function IsAgainst(entity, origin) {
    local hull = HullAt(origin);
    for (local axis = 0; axis < 3; axis++) {
        hull[axis] -= 0.1;
        hull[axis + 3] += 0.1;
    }
    foreach (box in (MayReach(entity, hull) ? WorldBoxes(entity) : [])) {
        if (Overlap(box, hull)) {
            return true;
        }
    }
    return false;
}

function Halt(serial) {
    Numbered(serial).velocity = zero;
}
