//# do need("runtime/players")
//# if race
//# do need("runtime/race")
//# endif
// ---- Reaching the goal ---------------------------------------------------------------------------

isCompleteMap <- false;
destinationSpots <- null;

function TeamName(player) {
    return MessageText(player.GetTeam() == 2 ? "team_t" : "team_ct");
}

function AnnounceFinish(player, run, isFirst) {
    //# if race
    local seconds = Time() - race.start;
    Chat("finish", { place = finishers[player], time = format("%.2f", seconds), team = TeamName(player) });
    if (isFirst) {
        kept.bestTime = kept.bestTime == null || seconds < kept.bestTime ? seconds : kept.bestTime;
        Chat("best", { time = format("%.2f", kept.bestTime) });
        //# if symmetric or end_round
        Chat("win", { team = TeamName(player) });
        //# endif
    }
    //# else
    if (isCompleteMap) {
        Chat("through", { time = format("%.2f", Time() - run.began), team = TeamName(player) });
    }
    //# endif
}

// A player counts once for each maze, except that the complete map without a race times every run.
function Counts(player) {
    //# if race
    return race != null && MayFinish(player) && !(player in finishers);
    //# else
    return MayFinish(player) && (isCompleteMap || !(player in finishers));
    //# endif
}

function CountFinisher(player, run) {
    local isFirst = finishers.len() == 0;
    finishers[player] <- finishers.len() + 1;
    AnnounceFinish(player, run, isFirst);
    if (isFirst) {
        FireRelay("on_first", player);
        FireRelay(player.GetTeam() == 2 ? "on_t_win" : "on_ct_win", player);
        //# if end_round
        EndRound(OurNameInMap("round_end"), player.GetTeam());
        //# endif
    }
    FireRelay("on_finish", player);
    //# if race
    EndRaceIfAllFinished();
    //# endif
}

function MoveToDestination(player) {
    destinationSpots = destinationSpots || SpotsRound(standing, settings.atFinish);
    if (destinationSpots.len() == 0) {
        Report("missing", { name = settings.atFinish, kind = "info_target" });
    }
    local crowd = CrowdWithout([player]);
    foreach (spot in destinationSpots) {
        if (!IsCrowded(crowd, spot)) {
            return PutOnSpot(player, spot);
        }
    }
}

function HasRunTo(player, tile) {
    //# if race
    if (race != null && !race.isRunning) {
        return false;
    }
    //# endif
    return (player in runs) && runs[player].start != tile;
}

// A player has stepped on the tile at one end: "entrance" or "exit".
function ReachEnd(player, end) {
    if (standing == null || player == null || !player.IsValid() || !MayBeAlive(player)) {
        return;
    }
    local tile = standing[end];
    if (tile == StartOf(standing, player)) {
        return BeginRun(player, tile);
    }
    local hasRun = HasRunTo(player, tile);
    if (hasRun) {
        //# if hooks
        runningEra = era;
        if (("may_finish" in hooks) && hooks.may_finish(player) == false) {
            return;
        }
        //# endif
        local run = delete runs[player];
        secondsSpent.rawdelete(player);
        if (Counts(player)) {
            CountFinisher(player, run);
        }
    }
    if (settings.atFinish == null || settings.atFinish == "stay") {
        return;
    }
    if (hasRun && settings.atFinish != "return") {
        MoveToDestination(player);
    } else {
        MoveToStart(standing, [player]);
    }
}
