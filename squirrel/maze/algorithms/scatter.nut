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

function CarveScatter(maze) {
    local isWall = maze.isWall;
    local drawnIn = clone maze.neverDrawn;
    local wallBelow = manifest.densityPerMille * 2147483;  // a lower random number gives a wall
    local besideExit = {};
    foreach (step in maze.tileSteps) {
        besideExit[maze.exit + step] <- true;
    }
    local attempt = 0;
    local searched = 0;
    local isSolved = false;
    while (!isSolved && searched < scatterEffort) {
        attempt++;
        for (local open = [maze.entrance]; open.len() > 0; searched++) {
            local tile = open.pop();
            if (tile in besideExit) {
                isSolved = true;
                break;
            }
            foreach (step in maze.tileSteps) {
                local next = tile + step;
                if (drawnIn[next] < attempt) {
                    drawnIn[next] = attempt;
                    isWall[next] = NextRandom(maze) < wallBelow;
                    if (!isWall[next]) {
                        open.push(next);
                    }
                }
            }
            if (IsSliceFull(2)) {
                yield NextTick();
            }
        }
    }
    foreach (tile, lastAttempt in drawnIn) {
        if (lastAttempt < attempt) {
            isWall[tile] = NextRandom(maze) < wallBelow;
        }
        if (IsSliceFull()) {
            yield NextTick();
        }
    }
    if (!isSolved) {
        yield Call(Breach(maze));
    }
}
