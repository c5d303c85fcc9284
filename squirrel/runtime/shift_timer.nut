//# do need("runtime/shift")
// ---- Shifting by the clock -----------------------------------------------------------------------

shiftDue <- null;  // the time of the next shift

function PlanNextShift() {
    if (settings.shiftEvery > 0) {
        shiftDue = Time() + settings.shiftEvery;
        RunClockIn(settings.shiftEvery);
    }
}

// A maze that was built while the shift waited for its turn gets its own full time.
function IsTimedShiftWanted(maze) {
    //# if race
    return standing == maze && race != null;  // after the race, the route may be marked
    //# else
    return standing == maze;
    //# endif
}

function CheckShift() {
    if (standing == null || shiftDue == null || !IsTimedShiftWanted(standing)) {
        return false;
    }
    if (IsDue(shiftDue) && !isRebuilding) {
        Request(NewJob(Shift, standing, IsTimedShiftWanted));
        PlanNextShift();  // in case this one fails
    }
    return true;
}

wallListeners.push(PlanNextShift);
clockChecks.push(CheckShift);
