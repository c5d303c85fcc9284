//# do need("runtime/build", "runtime/dodge")
// ---- Shifting walls ------------------------------------------------------------------------------
// The players in the maze are held in place from before the first old wall goes until the last new
// one is there, so that nobody gains by the gap. For a small maze, that is no time at all.

holds <- {};  // by player: where they are held

// Holding a player keeps their speed over the ground, but lets no fall build up.
function HoldPlayers(maze) {
    local newcomers = [];
    foreach (player in PlayersInZone(maze)) {
        if (!(player in holds) || (player.GetOrigin() - holds[player]).Length() > manifest.tileSize) {
            holds.rawdelete(player);  // not held yet, or teleported by something else
            newcomers.push(player);
        } else if ((player.GetOrigin() - holds[player]).LengthSqr() > 0) {
            local speed = SpeedOf(player);
            player.SetOrigin(holds[player]);
            SetSpeed(player, Vector(speed.x, speed.y, 0));
        }
    }
    stepsLeft -= 2 * holds.len();
    return !isRebuilding || MoveToStart(maze, newcomers);
}

// Returns a list of { player, position }.
function StartHolding(maze) {
    local positions = [];
    local held = {};
    foreach (player in PlayersInZone(maze)) {
        local position = player.GetOrigin();
        //# if floors
        // The floor pieces are replaced too, and the new ones must not appear round the feet.
        position.z = position.z > maze.frame.z + spotHeight ? position.z : maze.frame.z + spotHeight;
        //# endif
        held[player] <- position;
        positions.push({ player = player, position = position });
    }
    holds = held;
    job.keepClear = HoldPlayers;
    stepsLeft -= 2 * holds.len();
    return positions;
}

// Builds a new maze round the players. With a fixed seed, each shift takes the next seed.
function Shift(unused) {
    if (job.seed == null) {
        job.seed = settings.seed != null ? (kept.lastSeed + 1) & 0x7FFFFFFF : DrawSeed();
    }
    yield Call(PlanMaze());
    local maze = job.maze;
    maze.build = standing.build;
    local search = NewSearch(maze, maze.exit);
    yield Call(SpreadEverywhere(search));
    maze.toExit <- search.distance;
    foreach (tile, unused in maze.items) {
        maze.toExit[tile] = null;
    }

    // The old maze stays unless the first new piece shows that there are edicts for the rest.
    yield NextTick();
    yield Call(TryFirstPiece(maze.wallGroup));

    local moves = {};
    yield Call(FindMoves(maze, StartHolding(maze), moves));
    isRebuilding = true;
    standing = maze;
    foreach (player, spot in moves) {
        if (player.IsValid() && (player in holds) && IsInZone(maze, player.GetOrigin())) {
            holds[player] = spot;
            PutOnSpot(player, spot);
        }
    }
    if (!KeepClear(HoldPlayers)) {
        yield Fail("crowded", { name = OurName("waiting") });
    }
    yield Call(ReplaceWalls(maze));
    FireRelay("on_shifted");
}

function IsAnyMazeStanding(unused) {
    return standing != null;
}

function RequestShift() {
    Request(NewJob(Shift, null, IsAnyMazeStanding));
}
