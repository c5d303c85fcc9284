//# do need("maze/grid")
// ---- Rooms ---------------------------------------------------------------------------------------
// Rooms are the tiles at even columns and rows. They are always open, and carving only opens the
// passage between two of them. Rooms have flat arrays of their own, with a border like the grid's.

// A set of directions is a number with one bit for each: 1 right, 2 down, 4 left and 8 up.
// This gives the list of the directions in each set.
directionLists <- [
    [], [0], [1], [0, 1], [2], [0, 2], [1, 2], [0, 1, 2],
    [3], [0, 3], [1, 3], [0, 1, 3], [2, 3], [0, 2, 3], [1, 2, 3], [0, 1, 2, 3]
];

// An even side puts its last room one tile further on, behind a passage two tiles deep.
function RoomLine(index, rooms, tiles) {
    return index == rooms - 1 ? tiles - 1 : index * 2;
}

function RoomIndex(maze, column, row) {
    return (row + 1) * (maze.roomsAcross + 1) + column;
}

function PrepareRooms(maze) {
    local across = (manifest.width + 1) / 2;
    local down = (manifest.height + 1) / 2;
    local count = (down + 2) * (across + 1);
    maze.roomsAcross <- across;
    maze.roomsDown <- down;
    maze.roomSteps <- [1, across + 1, -1, -across - 1];  // by direction
    maze.rooms <- [];
    maze.roomTiles <- array(count, null);
    maze.isRoom <- array(count, 0);  // 0 for the border, else 1
    maze.doors <- array(count, 0);  // the set of directions in which a passage may be opened
    for (local row = 0; row < down; row++) {
        local firstRoom = RoomIndex(maze, 0, row);
        local firstTile = TileIndex(maze, 0, RoomLine(row, down, manifest.height));
        local upAndDown = (row < down - 1 ? 2 : 0) + (row > 0 ? 8 : 0);
        for (local column = 0; column < across; column++) {
            local room = firstRoom + column;
            local tile = firstTile + RoomLine(column, across, manifest.width);
            maze.rooms.push(room);
            maze.roomTiles[room] = tile;
            maze.isRoom[room] = 1;
            maze.doors[room] = upAndDown + (column < across - 1 ? 1 : 0) + (column > 0 ? 4 : 0);
            maze.blank[tile] = false;
            if (IsSliceFull()) {
                yield NextTick();
            }
        }
    }
}

// Opens the passage from a room, from both of its ends, and returns the room behind it.
function Join(maze, room, direction) {
    local next = room + maze.roomSteps[direction];
    local step = maze.tileSteps[direction];
    maze.isWall[maze.roomTiles[room] + step] = false;
    maze.isWall[maze.roomTiles[next] - step] = false;
    return next;
}
