//# do need("maze/grid")
// ---- Dead ends -----------------------------------------------------------------------------------

function IsDeadEnd(maze, tile) {
    local ways = 0;
    foreach (step in maze.tileSteps) {
        ways += maze.isWall[tile + step] == false ? 1 : 0;
    }
    return ways == 1 && maze.isWall[tile] == false;
}
