//# do need("maze/rng", "maze/rooms")
// ---- Division ------------------------------------------------------------------------------------
// Cut the rooms in two with a wall that has one door, then do the same to each part. The result
// has long straight walls.

function CarveDivision(maze) {
    local parts = [[0, 0, maze.roomsAcross, maze.roomsDown]];
    while (parts.len() > 0) {
        local part = parts.pop();
        local column = part[0];
        local row = part[1];
        local across = part[2];
        local down = part[3];
        if (across > down || (across == down && across > 1 && RandomBelow(maze, 2) == 0)) {
            local cut = 1 + RandomBelow(maze, across - 1);
            Join(maze, RoomIndex(maze, column + cut - 1, row + RandomBelow(maze, down)), 0);
            parts.push([column, row, cut, down]);
            parts.push([column + cut, row, across - cut, down]);
        } else if (down > 1) {
            local cut = 1 + RandomBelow(maze, down - 1);
            Join(maze, RoomIndex(maze, column + RandomBelow(maze, across), row + cut - 1), 1);
            parts.push([column, row, across, cut]);
            parts.push([column, row + cut, across, down - cut]);
        }
        if (IsSliceFull(2)) {
            yield NextTick();
        }
    }
}
