//# do need("maze/grid")
// ---- Symmetry ------------------------------------------------------------------------------------

// The tile that half a turn of the maze puts in this one's place.
function TwinTile(maze, tile) {
    return maze.blank.len() - 2 - tile;
}

// A symmetric maze makes its choices in the upper half and copies them to the lower.
function IsCopiedTile(maze, tile) {
    return tile >= TwinTile(maze, tile);
}

// Opens the twin of every open tile, and the middle, where the two halves meet.
function Symmetrise(maze) {
    local isWall = maze.isWall;
    local middle = TwinTile(maze, 0) / 2;
    isWall[middle] = false;
    for (local tile = maze.stride; tile < middle; tile++) {
        local twin = TwinTile(maze, tile);
        if (isWall[tile] != isWall[twin]) {
            isWall[tile] = false;
            isWall[twin] = false;
        }
        if (IsSliceFull()) {
            yield NextTick();
        }
    }
}
