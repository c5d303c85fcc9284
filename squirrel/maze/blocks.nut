//# do need("maze/grid")
// ---- Blocks --------------------------------------------------------------------------------------
// A large maze has a template for each usual pattern of 4 by 4 tiles, which takes half the entities
// that runs do. A pattern has a bit for each wall, row by row. The walls of any other pattern are
// left in maze.uncovered and maze.wallRows, for MergeWalls to cover with runs.

function PatternAt(maze, left, top) {
    local isWall = maze.isWall;
    local pattern = 0;
    local rows = manifest.height - top < 4 ? manifest.height - top : 4;
    for (local row = 0, tile = TileIndex(maze, left, top); row < rows; row++, tile += maze.stride) {
        local bits = (isWall[tile] ? 1 : 0) + (isWall[tile + 1] ? 2 : 0) + (isWall[tile + 2] ? 4 : 0) + (isWall[tile + 3] ? 8 : 0);
        pattern += bits << (4 * row);
    }
    local columns = manifest.width - left;
    if (columns < 4) {
        return pattern & (0x1111 * ((1 << columns) - 1));  // the other bits lay past the maze's edge
    }
    return pattern;
}

function LeaveForRuns(maze, left, top, pattern) {
    for (local bit = 0; bit < 16; bit++) {
        if (pattern & (1 << bit)) {
            local tile = TileIndex(maze, left + bit % 4, top + bit / 4);
            maze.uncovered[tile] = true;
            maze.wallRows[top + bit / 4].push(tile);
        }
    }
}

function MergeBlocks(maze) {
    maze.uncovered <- array(maze.isWall.len(), false);
    maze.wallRows <- [];
    for (local top = 0; top < manifest.height; top += 4) {
        maze.wallRows.extend([[], [], [], []]);
        for (local left = 0; left < manifest.width; left += 4) {
            local pattern = PatternAt(maze, left, top);
            local isBlock = (pattern in maze.blocksByPattern) && left < manifest.blockArea[0] && top < manifest.blockArea[1];
            if (isBlock) {
                local piece = maze.blocksByPattern[pattern];
                maze.plan.push({ piece = piece, x = maze.columnEdges[left] + piece.width / 2, y = maze.rowEdges[top] + piece.depth / 2 });
            } else {
                LeaveForRuns(maze, left, top, pattern);
            }
            if (IsSliceFull(isBlock ? 4 : 16)) {
                yield NextTick();
            }
        }
    }
}
