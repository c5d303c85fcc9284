//# do need("maze/grid")
// ---- Distances -----------------------------------------------------------------------------------
// A search spreads outward from one tile. `distance` has the steps to each tile that it has met, and
// null for the others. `reached` lists those tiles, nearest first.

function NewSearch(maze, start) {
    local search = { maze = maze, distance = array(maze.isWall.len(), null), reached = [start], done = 0 };
    search.distance[start] = 0;
    return search;
}

// Spreads from up to `count` more tiles. Returns false once there is nowhere left to go.
function Spread(search, count) {
    local isWall = search.maze.isWall;
    local distance = search.distance;
    local reached = search.reached;
    for (local end = search.done + count; search.done < end && search.done < reached.len(); search.done++) {
        local tile = reached[search.done];
        foreach (step in search.maze.tileSteps) {
            if (isWall[tile + step] == false && distance[tile + step] == null) {
                distance[tile + step] = distance[tile] + 1;
                reached.push(tile + step);
            }
        }
    }
    return search.done < reached.len();
}

function SpreadEverywhere(search) {
    while (Spread(search, 32)) {
        if (IsSliceFull(32)) {
            yield NextTick();
        }
    }
}
