//# do need("maze/search")
// ---- The shortest route --------------------------------------------------------------------------

// The neighbour of a tile that is one step nearer to where a search began.
function StepBack(search, tile) {
    foreach (step in search.maze.tileSteps) {
        if (search.distance[tile + step] == search.distance[tile] - 1) {
            return tile + step;
        }
    }
}

// Fills `route` with the tiles of a shortest route, from `goal` back to where the search began.
function FindRoute(search, goal, route) {
    yield Call(SpreadEverywhere(search));
    route.push(goal);
    while (search.distance[route.top()] > 0) {
        route.push(StepBack(search, route.top()));
        if (IsSliceFull()) {
            yield NextTick();
        }
    }
}
