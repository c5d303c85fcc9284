//# do need("maze/rng", "maze/search")
// ---- Trying again --------------------------------------------------------------------------------
// A maze must have its route within manifest.route, and a dead end for every item.

function Measure(maze) {
    maze.fromEntrance <- NewSearch(maze, maze.entrance);
    yield Call(SpreadEverywhere(maze.fromEntrance));
}

function IsAcceptable(maze) {
    //# if items
    if (maze.itemTiles.len() * (manifest.symmetric ? 2 : 1) < manifest.itemCount) {
        return false;
    }
    //# endif
    local route = maze.fromEntrance.distance[maze.exit] + 1;
    return route >= manifest.route[0] && route <= manifest.route[1];
}

// After manifest.attempts mazes it takes a spare seed, which is known to work at its first attempt.
function ShapeUntilAcceptable(maze) {
    for (local attempt = 0; attempt < manifest.attempts; attempt++) {
        yield Call(Shape(maze));
        if (IsAcceptable(maze)) {
            return;
        }
        if (IsSliceFull(32)) {
            yield NextTick();
        }
    }
    SeedRandom(maze, manifest.spareSeeds[RandomBelow(maze, manifest.spareSeeds.len())]);
    yield Call(Shape(maze));
}
