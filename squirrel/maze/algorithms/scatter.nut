//# do need("maze/rng", "maze/grid")
// ---- Scatter -------------------------------------------------------------------------------------
// Tiles are walls at random, and a layout counts only if the exit can be reached. A tile is drawn
// when the search first meets it, so a layout that is shut in near the entrance costs next to
// nothing. If no layout works within a set effort, the last one has its fewest walls opened.

scatterEffort <- 20480;  // tiles searched, over all attempts

// Attempts count 2, 4, 6 and so on. A tile's mark is the last attempt that drew it, plus 1 if it came
// out open. The border and the two ends are never drawn.
function PrepareScatter(maze) {
    maze.blank[maze.entrance] = false;
    maze.blank[maze.exit] = false;
    maze.blankMarks <- array(maze.blank.len(), 0);
    foreach (tile, isWall in maze.blank) {
        if (!isWall) {
            maze.blankMarks[tile] = 0x7FFFFFFF;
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
    local multiplier = 1103515245;
    local lowBits = 0x7FFFFFFF;
    local wallBelow = manifest.densityPerMille * 2147483;  // a lower state gives a wall
    local steps = maze.tileSteps;
    local marks = clone maze.blankMarks;
    local waiting = array(marks.len());  // a stack of the open tiles that have yet to be searched
    local besideExit = {};
    foreach (step in steps) {
        besideExit[maze.exit + step] <- true;
    }
    local attempt = 0;
    local searched = 0;
    local sliceCheck = 32;  // the count of searched tiles at which to ask next
    local isSolved = false;
    while (!isSolved && searched < scatterEffort) {
        attempt += 2;
        local openMark = attempt + 1;
        local count = 1;
        waiting[0] = maze.entrance;
        while (count) {
            local tile = waiting[--count];
            if (tile in besideExit) {
                isSolved = true;
                break;
            }
            foreach (step in steps) {
                if (marks[tile + step] < attempt) {
                    state = (state * multiplier + increment) & lowBits;
                    if (state < wallBelow) {
                        marks[tile + step] = attempt;
                    } else {
                        marks[tile + step] = openMark;
                        waiting[count++] = tile + step;
                    }
                }
            }
            if (++searched == sliceCheck) {
                sliceCheck += 32;
                if (IsSliceFull(56)) {
                    yield NextTick();
                }
            }
        }
    }
    local isWall = maze.isWall;
    foreach (tile, mark in marks) {
        if (mark < attempt) {
            state = (state * multiplier + increment) & lowBits;
            isWall[tile] = state < wallBelow;
        } else if (isWall[tile]) {
            isWall[tile] = mark == attempt;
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
