//# do need("maze/take", "maze/rooms", "maze/deadends")
//# if symmetric
//# do need("maze/symmetry")
//# endif
// ---- Loops ---------------------------------------------------------------------------------------

// Gives dead ends a second passage, until the set share of them is gone.
function OpenLoops(maze) {
    local deadEnds = [];
    foreach (room in maze.rooms) {
        local tile = maze.roomTiles[room];
        //# if symmetric
        if (IsDeadEnd(maze, tile) && !IsCopiedTile(maze, tile)) {
        //# else
        if (IsDeadEnd(maze, tile)) {
        //# endif
            deadEnds.push(room);
        }
        if (IsSliceFull(2)) {
            yield NextTick();
        }
    }
    local toOpen = (deadEnds.len() * manifest.loopsPerMille + 500) / 1000;
    while (toOpen > 0 && deadEnds.len() > 0) {
        local room = TakeRandom(maze, deadEnds);
        local tile = maze.roomTiles[room];
        local closed = [];
        foreach (direction in directionLists[maze.doors[room]]) {
            if (maze.isWall[tile + maze.tileSteps[direction]]) {
                closed.push(direction);
            }
        }
        if (closed.len() > 0 && IsDeadEnd(maze, tile)) {
            local direction = closed[RandomBelow(maze, closed.len())];
            // A passage between two dead ends removes both.
            toOpen -= IsDeadEnd(maze, maze.roomTiles[room + maze.roomSteps[direction]]) ? 2 : 1;
            Join(maze, room, direction);
        }
        if (IsSliceFull(8)) {
            yield NextTick();
        }
    }
}
