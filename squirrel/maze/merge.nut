//# do need("maze/rng", "maze/pieces")
// ---- From wall tiles to straight runs ------------------------------------------------------------

function PreparePieces(maze) {
    maze.wallsBySize <- IndexBySize(maze.walls);
    //# if floors
    maze.floorsBySize <- IndexBySize(maze.floors);
    //# endif
    //# if not blocks
    maze.wallRows <- [];  // for each row, the tiles that can be walls
    for (local row = 0; row < manifest.height; row++) {
        if (IsSliceFull(1 + manifest.width / 3)) {
            yield NextTick();
        }
        maze.wallRows.push([]);
        for (local tile = TileIndex(maze, 0, row); maze.blank[tile] != null; tile++) {
            if (maze.blank[tile]) {
                maze.wallRows[row].push(tile);
            }
        }
    }
    //# endif
}

// Adds to the plan a run that starts at a tile and goes the way that is longer. Returns how many
// tiles it looked at.
function CoverRun(maze, uncovered, tile, row) {
    local stride = maze.stride;
    local column = tile % stride;
    local longest = manifest.longestRun;
    local across = 1;
    local down = 1;
    while (uncovered[tile + across] && across < longest) {
        across++;
    }
    for (local below = tile + stride; uncovered[below] && down < longest; below += stride) {
        if (uncovered[below - 1] && uncovered[below + 1] && !uncovered[below + stride]) {
            break;  // going on would only cut another wall in two
        }
        down++;
    }
    local isDown = down > across;
    local x = maze.columnEdges[column];
    local y = maze.rowEdges[row];
    // The run is shortened until there is a piece of its size.
    for (local tiles = isDown ? down : across; tiles > 0; tiles--) {
        local width = maze.columnEdges[isDown ? column + 1 : column + tiles] - x;
        local depth = maze.rowEdges[isDown ? row + tiles : row + 1] - y;
        local size = SizeKey(width, depth);
        if (size in maze.wallsBySize) {
            local step = isDown ? stride : 1;
            for (local index = 1; index < tiles; index++) {
                uncovered[tile + index * step] = false;
            }
            //# if own_templates
            local piece = PickRandom(maze, maze.wallsBySize[size]);
            //# else
            local piece = maze.wallsBySize[size][0];
            //# endif
            maze.plan.push({ piece = piece, x = x + width / 2, y = y + depth / 2 });
            return across + down;
        }
    }
}

// Covers the walls with straight runs, from the top left. On a lattice of rooms no cover has fewer.
function MergeWalls(maze) {
    //# if blocks
    local uncovered = maze.uncovered;
    //# else
    local uncovered = clone maze.isWall;
    //# endif
    foreach (row, tiles in maze.wallRows) {
        foreach (tile in tiles) {
            if (uncovered[tile]) {
                stepsLeft -= 1 + CoverRun(maze, uncovered, tile, row);
                if (stepsLeft <= 0) {
                    yield NextTick();
                }
            }
        }
        if (IsSliceFull(1 + tiles.len() / 4)) {
            yield NextTick();
        }
    }
}
