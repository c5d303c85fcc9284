//# do need("maze/rng", "maze/grid")
// ---- Scatter -------------------------------------------------------------------------------------
// Tiles are walls at random, and a layout counts only if the exit can be reached. A tile is drawn
// when the search first meets it, so a layout that is shut in near the entrance costs next to
// nothing. If no layout works within a set effort, the last one has its fewest walls opened.

scatterEffort <- 20480;  // tiles searched, over all attempts

// Each tile notes the last attempt that drew it. The border and the two ends are never drawn.
function PrepareScatter(maze) {
    maze.blank[maze.entrance] = false;
    maze.blank[maze.exit] = false;
    maze.neverDrawn <- array(maze.blank.len(), 0);
    foreach (tile, isWall in maze.blank) {
        if (!isWall) {
            maze.neverDrawn[tile] = 0x7FFFFFFF;
        }
        if (IsSliceFull()) {
            yield NextTick();
        }
    }
}

// Searches all that lies behind no wall, then behind one, and so on, and opens the way it came.
function Breach(maze) {
    local isWall = maze.isWall;
    local cameFrom = array(isWall.len(), null);
    local layer = [maze.entrance];
    cameFrom[maze.entrance] = maze.entrance;
    while (cameFrom[maze.exit] == null) {
        local walls = [];
        while (layer.len() > 0) {
            local tile = layer.pop();
            foreach (step in maze.tileSteps) {
                if (isWall[tile + step] != null && cameFrom[tile + step] == null) {
                    cameFrom[tile + step] = tile;
                    local queue = isWall[tile + step] ? walls : layer;
                    queue.push(tile + step);
                }
            }
            if (IsSliceFull(2)) {
                yield NextTick();
            }
        }
        layer = walls;
    }
    for (local tile = maze.exit; tile != maze.entrance; tile = cameFrom[tile]) {
        isWall[tile] = false;
        if (IsSliceFull()) {
            yield NextTick();
        }
    }
}

// A press draws thousands of tiles, and a call for each would double its time. So this takes the
// generator's state from RandomBelow, steps it on the spot, and gives it back at the end.
function CarveScatter(maze) {
    local state = maze.state;
    local increment = maze.increment;
    local wallBelow = manifest.densityPerMille * 2147483;  // a lower state gives a wall
    local isWall = maze.isWall;
    local steps = maze.tileSteps;
    local drawnIn = clone maze.neverDrawn;
    local waiting = array(isWall.len());  // a stack of the open tiles that have yet to be searched
    local besideExit = {};
    foreach (step in steps) {
        besideExit[maze.exit + step] <- true;
    }
    local attempt = 0;
    local searched = 0;
    local isSolved = false;
    while (!isSolved && searched < scatterEffort) {
        attempt++;
        waiting[0] = maze.entrance;
        for (local count = 1; count > 0; searched++) {
            local tile = waiting[--count];
            if (tile in besideExit) {
                isSolved = true;
                break;
            }
            foreach (step in steps) {
                if (drawnIn[tile + step] < attempt) {
                    local next = tile + step;
                    drawnIn[next] = attempt;
                    state = (state * 1103515245 + increment) & 0x7FFFFFFF;
                    if (state >= wallBelow) {
                        waiting[count++] = next;
                    }
                    isWall[next] = state < wallBelow;
                }
            }
            if (searched % 32 == 0 && IsSliceFull(64)) {
                yield NextTick();
            }
        }
    }
    foreach (tile, lastAttempt in drawnIn) {
        if (lastAttempt < attempt) {
            state = (state * 1103515245 + increment) & 0x7FFFFFFF;
            isWall[tile] = state < wallBelow;
        }
        if (tile % 32 == 0 && IsSliceFull(12)) {
            yield NextTick();
        }
    }
    maze.state = state;
    if (!isSolved) {
        yield Call(Breach(maze));
    }
}
