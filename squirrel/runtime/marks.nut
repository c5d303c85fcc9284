//# do need("maze/route", "maze/pieces", "runtime/prepare")
// ---- Marking the route ---------------------------------------------------------------------------

function IsRouteMarked() {
    return standing.marks != null && standing.marks.done > 0;
}

// Marks the route with up to manifest.routeMarks marks, evenly spaced.
function ShowRoute(unused) {
    local maze = standing;
    if (IsRouteMarked()) {
        return;
    }
    local route = [];
    yield Call(FindRoute(NewSearch(maze, maze.entrance), maze.exit, route));
    local mark = PieceInMap(manifest.routeMark);
    local plan = [];
    // Every second tile of a thin-walled maze is a doorway, too small for a mark.
    local every = manifest.wallThickness < manifest.tileSize ? 2 : 1;
    every *= (route.len() - 1) / (every * manifest.routeMarks) + 1;
    for (local index = 0; index < route.len(); index += every) {
        plan.push(EntryOnTile(maze, mark, route[index]));
        if (IsSliceFull()) {
            yield NextTick();
        }
    }
    maze.marks = maze.marks || NewGroup(maze.frame, plan);
    yield Call(SpawnGroup(maze.marks));
}

function HideRoute(unused) {
    if (standing != null && standing.marks != null) {
        Discard(standing.marks);
        yield Call(RemoveDiscarded());
    }
}

// A request is for the maze that stands, or for what a shift makes of it, and not for a new one.
function IsStillStanding(build) {
    return standing != null && standing.build == build;
}

function RequestRouteMarks() {
    if (standing != null) {
        Request(NewJob(ShowRoute, standing.build, IsStillStanding));
    }
}
