//# do need("runtime/players", "runtime/marks")
// ---- The race ------------------------------------------------------------------------------------
// The gates shut for a build, and open after a countdown.

race <- null;  // from the countdown until the race is over
secondsToEnter <- 10;  // for this long after the start, those who are still outside are in the race too

function SendToGates(input) {
    foreach (name in manifest.gates) {
        DoEntFire(NameInMap(name), input, "", 0.0, self, self);
    }
}

// Adds each gate to the places that players must leave.
function AddGateZones(maze) {
    foreach (name in manifest.gates) {
        local gate = FindNamed(name);
        if (gate == null) {
            Report("missing", { name = name, kind = "func_brush" });
            continue;
        }
        local frame = FrameOf(gate);
        local low = gate.GetBoundingMins();
        local high = gate.GetBoundingMaxs();
        maze.zones.push(ZoneOf(ToWorld(frame, low.x, -low.y, low.z), ToWorld(frame, high.x, -high.y)));
    }
}

function ShutGates(maze) {
    SendToGates("Enable");
    maze.zones.resize(1);  // players may lean on a gate that is shut
}

function StartRace() {
    race = { start = Time() + settings.countdown, shown = null, isRunning = false };
    RunClockIn(0);
    for (local left = 0; left < settings.countdown; left++) {
        RunClockIn(settings.countdown - left);
    }
    RunClockIn(settings.countdown + settings.timeLimit);
}

function IsAnyoneYetToFinish() {
    foreach (player in AllPlayers()) {
        if (IsPlaying(player) && MayFinish(player) && !(player in finishers)) {
            return true;
        }
    }
    return false;
}

function EndRaceIfAllFinished() {
    if (race != null && finishers.len() > 0 && !IsAnyoneYetToFinish()) {
        race = null;
    }
}

// Whether a new maze would spoil the race for someone other than `presser`.
function IsRaceOn(presser) {
    if (race == null) {
        return false;
    }
    if (Time() < race.start + secondsToEnter && IsAnyoneYetToFinish()) {
        return true;
    }
    return IsAnotherRunning(presser, settings.countdown + settings.timeLimit);
}

function CountDown() {
    local left = ceil(race.start - Time() * 1.0000003).tointeger();
    if (left != race.shown) {
        race.shown = left;
        Announce("countdown", { seconds = left });
        FireRelay("on_countdown");
    }
}

function OpenGates() {
    if (isRebuilding) {
        race.start = Time();  // the start waits for a shift to end
        return RunClockIn(0);
    }
    MovePlayersOut(standing);  // those who wait on the maze's own tiles start from their spots again
    SendToGates("Disable");
    race.isRunning = true;
    Announce("go");
    FireRelay("on_go");
}

function TimeOut() {
    RequestRouteMarks();
    //# if end_round
    EndRound(OurNameInMap("round_end"), null);
    //# endif
    race = null;
    Chat("timeout");
    FireRelay("on_timeout");
}

function CheckRace() {
    EndRaceIfAllFinished();  // the last runner may have died or left
    if (race == null) {
        return false;
    }
    if (!IsDue(race.start)) {
        CountDown();
    } else if (!race.isRunning) {
        OpenGates();
    } else if (IsDue(race.start + settings.timeLimit)) {
        TimeOut();
    }
    return true;
}

clockChecks.push(CheckRace);
