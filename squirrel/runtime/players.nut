//# do need("runtime/spots", "runtime/jobs")
//# if runs
//# do need("runtime/runs")
//# endif
// ---- Moving players ------------------------------------------------------------------------------

// The tile that a player starts from. In a symmetric maze the second team starts from the exit.
function StartOf(maze, player) {
    return manifest.symmetric && player.GetTeam() == 3 ? maze.exit : maze.entrance;
}

function PutOnSpot(player, spot) {
    player.SetOrigin(spot);
    SetSpeed(player, Vector(0, 0, 0));
}

// The positions of the living players, apart from `movers`.
function CrowdWithout(movers) {
    local isMoving = {};
    foreach (player in movers) {
        isMoving[player] <- true;
    }
    local crowd = [];
    foreach (player in AllPlayers()) {
        if (!(player in isMoving) && MayBeAlive(player)) {
            crowd.push(player.GetOrigin());
        }
    }
    return crowd;
}

// Moves all of `movers` to free spots at their starts. If the spots run out it moves none of them,
// and returns false.
function MoveToStart(maze, movers) {
    if (movers.len() == 0) {
        return true;
    }
    local crowd = CrowdWithout(movers);
    local tried = { [maze.entrance] = 0, [maze.exit] = 0 };  // how far each list of spots is used up
    local taken = {};  // in a small symmetric maze, the two lists hold the same spots
    local chosen = [];
    foreach (player in movers) {
        local start = StartOf(maze, player);
        local spots = StartSpots(maze, start);
        local index = tried[start];
        while (index < spots.len() && ((spots[index].ToKVString() in taken) || IsCrowded(crowd, spots[index]))) {
            index++;
        }
        if (index == spots.len()) {
            return false;
        }
        tried[start] = index + 1;
        taken[spots[index].ToKVString()] <- true;
        chosen.push(spots[index]);
    }
    foreach (index, player in movers) {
        //# if runs
        // One who is put on the maze's own tiles has no start line left to cross.
        EndRun(player);
        if (IsInZone(maze, chosen[index])) {
            BeginRun(player, StartOf(maze, player));
        }
        //# endif
        PutOnSpot(player, chosen[index]);
    }
    stepsLeft -= 16 * movers.len();
    return true;
}

function MovePlayersOut(maze) {
    return MoveToStart(maze, PlayersInZone(maze));
}

// Runs `move` on the job's maze now, and again before each later slice of the job. So it runs in the
// same call as each batch of walls, and nobody can walk in between the two. Returns false if it
// found too few spots.
function KeepClear(move) {
    if (!move(job.maze)) {
        return false;
    }
    job.keepClear = move;
    return true;
}
