//# do need("maze/rng", "maze/rooms")
// ---- Backtracker ---------------------------------------------------------------------------------
// Walk to a random new room for as long as there is one. At a dead end, go back to the last room
// that offered a choice. The result has long, winding corridors and one route between any two rooms.

// Carves every new room that can be reached from `room`.
function CarveFrom(maze, isNew, room) {
    local down = maze.roomSteps[1];
    local doors = maze.doors;
    local forks = [];  // the rooms that offered a choice
    local uncarved = maze.rooms.len() - 1;  // once all are carved, there is no need to walk back
    while (uncarved > 0) {
        isNew[room] = 0;
        //# if symmetric
        isNew[isNew.len() - 2 - room] = 0;  // a room's twin is carved with it
        //# endif
        local towardNew = isNew[room + 1] + isNew[room + down] * 2 + isNew[room - 1] * 4 + isNew[room - down] * 8;
        local open = towardNew & doors[room];
        if (open != 0) {
            local ways = directionLists[open];
            local count = ways.len();
            if (count > 1) {
                forks.push(room);
            }
            room = Join(maze, room, ways[count > 1 ? RandomBelow(maze, count) : 0]);
            uncarved--;
        } else if (forks.len() > 0) {
            room = forks.pop();
        } else {
            return;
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
