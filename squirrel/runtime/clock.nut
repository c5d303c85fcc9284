//# do need("runtime/state")
// ---- The clock -----------------------------------------------------------------------------------
// A part that waits for something adds a function to clockChecks, which returns true for as long as
// it waits. The checks go by the time and the state alone, so an extra call does no harm.

clockChecks <- [];
clockWoundAt <- -1.0;

function RunClockIn(seconds) {
    CallLater("RunClock", seconds + 0.02);
}

// Two calls are queued, so that the clock outlives one that the game stops.
function KeepClockGoing() {
    if (Time() >= clockWoundAt + 0.9) {
        RunClockIn(1);
        RunClockIn(2);
        clockWoundAt = Time();
    }
}

function RunClock() {
    foreach (check in clockChecks) {
        if (check()) {
            KeepClockGoing();
        }
    }
}
