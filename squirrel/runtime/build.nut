//# do need("runtime/plan", "runtime/players")
//# if race
//# do need("runtime/race")
//# endif
// ---- Building and clearing -----------------------------------------------------------------------
// These are tasks, which run a slice at a time. "Tasks", below, says how they yield.

// With no seed it draws one.
function Build(seed) {
    if (job.seed == null) {
        job.seed = seed != null ? seed : DrawSeed();
        //# if hooks
        era++;
        //# endif
        FireRelay("on_started");
    }
    yield Call(PlanMaze());
    local maze = job.maze;
    //# if race
    AddGateZones(maze);
    //# endif
    yield NextTick();  // moving a crowd cannot be cut into slices, so it gets a fresh one
    // The old maze stays unless the first new piece shows that there are edicts for the rest.
    //# if own_templates
    yield Call(TryFirstPiece(maze.wallGroup));  // if it stayed, its children might pick an old wall for their parent
    //# else
    yield Call(SpawnGroup(maze.wallGroup, 1));
    //# endif
    if (!KeepClear(MovePlayersOut)) {
        TakeBack(maze.wallGroup, 0);
        yield Fail("crowded", { name = OurName("waiting") });
    }
    if (stepsLeft <= 0) {
        yield NextTick();
    }
    ForgetMaze();
    //# if race
    ShutGates(maze);
    //# endif
    yield Call(ReplaceWalls(maze));
    FireRelay("on_built");
    //# if race
    StartRace();
    //# endif
}

function ReplaceWalls(maze) {
    isRebuilding = true;
    retry = null;
    yield Call(DiscardAllBut(maze.wallGroup));
    yield Call(RemoveDiscarded());
    yield Call(SpawnGroup(maze.wallGroup));
    standing = maze;
    isRebuilding = false;
    kept.lastSeed = maze.seed;
    printl(manifest.name + ": seed " + maze.seed);
    foreach (listener in wallListeners) {
        listener();
    }
}

// Ends the game that was played in the maze. Its walls must come down next.
function ForgetMaze() {
    isRebuilding = true;
    //# if race
    race = null;
    //# endif
    standing = null;
    //# if runs
    finishers = {};
    secondsSpent = {};
    //# endif
    //# if hooks
    CancelHookTimers();
    //# endif
}

function TakeDown() {
    ForgetMaze();
    //# if runs
    runs = {};
    //# endif
    //# if race
    SendToGates("Disable");
    //# endif
    yield Call(DiscardAllBut(null));
    yield Call(RemoveDiscarded());
    isRebuilding = false;
}

function Clear(unused) {
    retry = null;
    //# if hooks
    era++;
    //# endif
    yield Call(TakeDown());
    FireRelay("on_cleared");
}

// Follows each job that failed. It leaves the old maze if that is still whole, and else no walls.
function CleanUp(unused) {
    DiscardUnfinished();
    if (isRebuilding || standing == null) {
        yield Call(TakeDown());
    } else {
        yield Call(RemoveDiscarded());
    }
}
