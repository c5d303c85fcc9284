//# do need("games/" ~ game, "runtime/clock")
// ---- Who is running ------------------------------------------------------------------------------
// A run begins on a player's own start tile. It ends when they leave the maze in any way, which the
// trigger that fills the maze reports. So one who reaches the goal during a run went through the maze.

hasFinish <- {{ "true" if finish else "false" }};  // whether the map has the triggers for this
runs <- {};  // by player
finishers <- {};  // of this maze, by player: their place
secondsSpent <- {};  // by player: in this maze, since they last finished
idleSeconds <- 30;  // a runner who has stood still for this long keeps nobody from a new maze

function BeginRun(player, start) {
    if (hasFinish) {
        runs[player] <- { start = start, began = Time(), movedAt = Time(), seenAt = Time(), position = player.GetOrigin() };
        KeepClockGoing();
    }
}

function EndRun(player) {
    runs.rawdelete(player);
}

function MayFinish(player) {
    return manifest.finishTeam == null || player.GetTeam() == manifest.finishTeam;
}

// A dead player touches no trigger, so one who is running is alive even with 1 health.
function IsPlaying(player) {
    return IsSurelyAlive(player) || ((player in runs) && MayBeAlive(player));
}

function WatchRunners() {
    foreach (player, run in clone runs) {
        if (!player.IsValid() || !MayBeAlive(player)) {
            EndRun(player);
            continue;
        }
        if ((player.GetOrigin() - run.position).Length2D() > manifest.player.radius) {
            run.position = player.GetOrigin();
            run.movedAt = Time();
        }
        secondsSpent[player] <- ((player in secondsSpent) ? secondsSpent[player] : 0) + Time() - run.seenAt;
        run.seenAt = Time();
    }
    return runs.len() > 0;
}

clockChecks.push(WatchRunners);

// Whether a new maze would spoil the run of someone other than `presser`. An idler does not count,
// nor does one who has had `patience` seconds in this maze.
function IsAnotherRunning(presser, patience) {
    WatchRunners();
    foreach (player, run in runs) {
        if (player != presser && Time() - run.movedAt < idleSeconds && secondsSpent[player] < patience) {
            return true;
        }
    }
    return false;
}
