//# do need("runtime/press", "runtime/slices")
//# if runs
//# do need("runtime/finish")
//# endif
//# if shift_timer
//# do need("runtime/shift_timer")
//# endif
//# if carves_ahead
//# do need("runtime/carve_ahead")
//# endif
//# if own_trigger
//# do need("runtime/own_trigger")
//# endif
//# if hooks
//# do need("runtime/hooks")
//# endif
// ---- What the map calls --------------------------------------------------------------------------

function generate_maze() {
    local press = PressInHand();
    if (press.isButton) {
        Request(NewJob(Press, press, IsPressWanted));
    } else {
        Request(NewJob(Build, null, IsRerollWanted));
    }
}

function build_seed(seed) {
    if (IsSeed(seed)) {
        Request(NewJob(Build, seed));
    } else {
        ReportFailure("bad_seed");
    }
}

// Builds the last maze again, even in a later round. Before the first build, it draws a new one.
function replay_maze() {
    Request(NewJob(Build, kept.lastSeed));
}

function clear_maze() {
    Request(NewJob(Clear));
}

//# if shift_timer
function shift_maze() {
    RequestShift();
}

//# endif
//# if race
// The route button waits until the race is over. The relay does not.
function show_route() {
    local isButton = PressInHand().isButton;
    EndRaceIfAllFinished();
    if (isButton && race != null) {
        return Refuse("busy");
    }
    if (isButton && (standing == null || IsRouteMarked())) {
        return Refuse(standing == null ? "no_maze" : "marked");
    }
    RequestRouteMarks();
}

//# endif
//# if runs
// The triggers on the two end tiles call these, and the one that fills the maze calls the third.
function touch_entrance() {
    ReachEnd(activator, "entrance");
}

function touch_exit() {
    ReachEnd(activator, "exit");
}

function leave_maze() {
    if (activator != null) {
        EndRun(activator);
    }
}

//# endif
//# if complete_map
// The lobby's script calls this at the start of each round. A prefab has no lobby.
function start_complete_map() {
    isCompleteMap = true;
    hasFinish = true;
    settings.atFinish = settings.atFinish || "return";
    //# if not race
    Request(NewJob(Build, null, IsRerollWanted));
    //# endif
}

//# endif
//# if own_trigger
// The mapper's entity calls this. A player who trails through a touch trigger must not pull the
// maze from under those ahead.
function own_trigger() {
    if (isTouchTrigger && !settings.rerollOnTouch) {
        Request(NewJob(Build, null, IsNoMazeStanding));
    } else {
        Request(NewJob(Press, PressInHand(), IsPressWanted));
    }
}

//# endif
//# if hooks or race or own_trigger or round_start
// The game calls this in each round, when the map's entities are there.
function OnPostSpawn() {
    //# if hooks
    LoadHooks();
    //# endif
    //# if race
    SendToGates("Enable");
    //# endif
    //# if own_trigger
    ConnectOwnTrigger();
    //# endif
    //# if round_start
    Request(NewJob(Build, null, IsRerollWanted));
    //# endif
}
//# endif
