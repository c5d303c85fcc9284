//# do need("maze/rng", "maze/rooms")
// ---- Wilson --------------------------------------------------------------------------------------
// From each room not yet in the maze, wander until the maze is met, then carve that walk without
// its loops. Every perfect maze is equally likely, so there are many short branches.

function CarveWilson(maze) {
    local isNew = clone maze.isRoom;
    local wayOut = array(isNew.len(), 0);  // keeping only a room's last way out erases the loops
    isNew[RoomIndex(maze, maze.roomsAcross / 2, maze.roomsDown / 2)] = 0;
    foreach (start in maze.rooms) {
        for (local room = start; isNew[room]; room += maze.roomSteps[wayOut[room]]) {
            local ways = directionLists[maze.doors[room]];
            wayOut[room] = ways[RandomBelow(maze, ways.len())];
            if (IsSliceFull()) {
                yield NextTick();
            }
        }
        for (local room = start; isNew[room]; room = Join(maze, room, wayOut[room])) {
            isNew[room] = 0;
            if (IsSliceFull()) {
                yield NextTick();
            }
        }
        if (IsSliceFull()) {
            yield NextTick();
        }
    }
}
