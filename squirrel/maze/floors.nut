//# do need("maze/rng", "maze/pieces")
// ---- Floor pieces --------------------------------------------------------------------------------

function LayFloors(maze) {
    foreach (tile, isWall in maze.isWall) {
        if (isWall == false) {
            local box = TileBox(maze, tile);
            local piece = PickRandom(maze, maze.floorsBySize[SizeKey(box.width, box.depth)]);
            maze.plan.push({ piece = piece, x = box.x, y = box.y });
        }
        if (IsSliceFull(2)) {
            yield NextTick();
        }
    }
}
