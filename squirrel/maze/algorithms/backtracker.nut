//# do need("maze/rng", "maze/rooms")
// ---- Backtracker ---------------------------------------------------------------------------------
// Walk to a random new room for as long as there is one. At a dead end, go back to the last room
// that offered a choice. The result has long, winding corridors and one route between any two rooms.

// By set of directions: its one direction, or null if it offers a choice.
onlyDirection <- [null, 0, 1, null, 2, null, null, null, 3, null, null, null, null, null, null, null];

// Carves every new room that can be reached from `room`. This loop is much of a press, so it keeps
// the maze's arrays in locals, and opens each passage itself instead of calling Join.
function CarveFrom(maze, isNew, room) {
    local isWall = maze.isWall;
    local doors = maze.doors;
    local roomTiles = maze.roomTiles;
    local roomSteps = maze.roomSteps;
    local tileSteps = maze.tileSteps;
    local down = roomSteps[1];
    local forks = [null];  // the rooms that offered a choice; null ends the walk back
    local uncarved = maze.rooms.len() - 1;  // once all are carved, there is no need to walk back
    while (uncarved > 0) {
        isNew[room] = 0;
        //# if symmetric
        isNew[isNew.len() - 2 - room] = 0;  // a room's twin is carved with it
        //# endif
        local open = doors[room] & (isNew[room + 1] + isNew[room + down] * 2 + isNew[room - 1] * 4 + isNew[room - down] * 8);
        if (open) {
            local way = onlyDirection[open];
            if (way == null) {
                local ways = directionLists[open];
                way = ways[RandomBelow(maze, ways.len())];
                forks.push(room);
            }
            isWall[roomTiles[room] + tileSteps[way]] = false;
            room += roomSteps[way];
            isWall[roomTiles[room] - tileSteps[way]] = false;
            uncarved--;
        } else {
            room = forks.pop();
            if (room == null) {
                return;
            }
        }
        stepsLeft -= 2;
        if (stepsLeft <= 0) {
            yield NextTick();
        }
    }
    isNew[room] = 0;
}

function CarveBacktracker(maze) {
    local isNew = clone maze.isRoom;
    //# if mask
    // Solid tiles can part the rooms into groups, and each group needs its own start.
    foreach (room in maze.rooms) {
        if (isNew[room]) {
            yield Call(CarveFrom(maze, isNew, room));
        }
        if (IsSliceFull(2)) {
            yield NextTick();
        }
    }
    //# else
    yield Call(CarveFrom(maze, isNew, maze.rooms[0]));
    //# endif
}
