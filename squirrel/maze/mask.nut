//# do need("maze/rooms")
// ---- Mask ----------------------------------------------------------------------------------------
// manifest.mask has a row of text for each row of tiles: * is always a wall, - is always open, and
// a dot is left to the maze.

function IsMaskedSolid(maze, tile) {
    return manifest.mask[tile / maze.stride - 1][tile % maze.stride] == '*';
}

function ApplyMask(maze) {
    foreach (row, text in manifest.mask) {
        foreach (column, mark in text) {
            if (mark != '.') {
                maze.blank[TileIndex(maze, column, row)] = mark == '*';
            }
        }
        if (IsSliceFull(text.len())) {
            yield NextTick();
        }
    }
    foreach (room in maze.rooms) {
        local from = maze.roomTiles[room];
        foreach (direction in directionLists[maze.doors[room]]) {
            local to = maze.roomTiles[room + maze.roomSteps[direction]];
            local step = maze.tileSteps[direction];
            foreach (tile in [from, from + step, to - step, to]) {
                if (IsMaskedSolid(maze, tile)) {
                    maze.doors[room] -= 1 << direction;
                    break;
                }
            }
        }
        if (IsSliceFull(8)) {
            yield NextTick();
        }
    }
}
