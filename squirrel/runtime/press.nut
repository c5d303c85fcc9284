//# do need("runtime/build")
// ---- What a player's press does ------------------------------------------------------------------
// A press is { player, isButton }. Unlike the relays, it never spoils another player's run.

// `caller` and `activator` exist only while an input is being handled.
function PressInHand() {
    local root = getroottable();
    local isButton = ("caller" in root) && caller != null && caller.GetClassname().find("button") != null;
    return { player = ("activator" in root) ? activator : null, isButton = isButton };
}

// The message that says why a press does nothing; null if it does something.
function ObjectionTo(press) {
    //# if race
    return IsRaceOn(press.player) ? "busy" : null;
    //# else
    if (standing != null && !settings.reroll) {
        return "stays";
    }
    //# if runs
    if (IsAnotherRunning(press.player, manifest.patience)) {
        return "in_use";
    }
    //# endif
    return null;
    //# endif
}

refusedAt <- {};  // by message

// Says why a button does nothing, unless the chat still shows that: everybody reads it.
function Refuse(key) {
    if (!(key in refusedAt) || IsDue(refusedAt[key] + 10)) {
        refusedAt[key] <- Time();
        Chat(key);
    }
}

function IsPressWanted(press) {
    local objection = ObjectionTo(press);
    if (objection != null && press.isButton && job.tries == 0) {
        Refuse(objection);
    }
    return objection == null;
}

function IsRerollWanted(unused) {
    return settings.reroll || standing == null;
}

function Press(press) {
    //# if race
    // After a race, a press is a rematch. Those who finished start again with the others.
    foreach (player, place in (settings.atFinish == "return" ? {} : clone finishers)) {
        local isAtStart = player == press.player && !manifest.symmetric;
        if (standing != null && player.IsValid() && MayBeAlive(player) && !isAtStart) {
            MoveToStart(standing, [player]);
            yield NextTick();
        }
    }
    //# endif
    yield Call(Build(IsRerollWanted(null) ? null : kept.lastSeed));
}
