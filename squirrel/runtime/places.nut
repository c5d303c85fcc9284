//# do need("maze/route", "maze/deadends")
// ---- Places, as the hooks know them --------------------------------------------------------------

function PlaceOf(maze, tile) {
    return { column = tile % maze.stride, row = tile / maze.stride - 1 };
}

// Lists the route and the dead ends now, in slices, so that a hook gets them at no cost.
function ListPlaces(maze) {
    local search = NewSearch(maze, maze.entrance);
    local route = [];
    yield Call(FindRoute(search, maze.exit, route));
    route.reverse();
    maze.routePlaces <- [];
    foreach (tile in route) {
        maze.routePlaces.push(PlaceOf(maze, tile));
        if (IsSliceFull()) {
            yield NextTick();
        }
    }
    maze.deadEndPlaces <- [];
    foreach (tile in search.reached) {
        if (IsDeadEnd(maze, tile) && tile != maze.entrance && tile != maze.exit) {
            maze.deadEndPlaces.push(PlaceOf(maze, tile));
        }
        if (IsSliceFull(2)) {
            yield NextTick();
        }
    }
}

// The places on a shortest path between two tiles, or null if there is none that keeps off `avoided`.
function PathBetween(maze, from, to, avoided) {
    if (maze.isWall[from] || maze.isWall[to]) {
        return null;
    }
    local search = NewSearch(maze, to);
    foreach (tile in avoided) {
        if (tile != from && tile != to) {
            search.distance[tile] = -2;  // it counts as met, and is no tile's step back
        }
    }
    local canGoOn = true;
    while (search.distance[from] == null && canGoOn) {
        canGoOn = Spread(search, 16);
    }
    if (search.distance[from] == null) {
        return null;
    }
    local places = [PlaceOf(maze, from)];
    for (local tile = from; tile != to; places.push(PlaceOf(maze, tile))) {
        tile = StepBack(search, tile);
    }
    return places;
}
