//# do need("runtime/prepare", "maze/pieces")
// ---- What hooks spawn ----------------------------------------------------------------------------
// Each thing is a group of one piece, which goes with the maze.

extraPieces <- {};  // by the name of their template
waitingExtras <- [];

function RemoveExtra(group) {
    group.maze = null;  // in case it is still to be spawned
    DestroyAll(group.entities);
    group.entities = [];
    Discard(group);
}

function SpawnExtras(unused) {
    if (job.argument == null) {
        job.argument = waitingExtras;  // the job keeps them, in case it has to start again
        waitingExtras = [];
    }
    foreach (group in job.argument) {
        if (group.maze != null && group.maze == standing) {
            yield Call(SpawnGroup(group));
            if (group.maze == null) {
                RemoveExtra(group);  // a hook removed it while it waited for a tick with room
                yield NextTick();
            }
        }
        if (IsSliceFull(2)) {
            yield NextTick();
        }
    }
}

function RequestExtra(maze, template, tile) {
    if (!(template in extraPieces)) {
        // Its size is learnt from its first copy, which therefore gets a tick to itself.
        local piece = PieceInMap({ template = template, width = manifest.tileSize, depth = manifest.tileSize, entities = spawnsPerTick });
        piece.template = OwnTemplateInMap(template);
        extraPieces[template] <- piece;
    }
    local group = NewGroup(maze.frame, [EntryOnTile(maze, extraPieces[template], tile)]);
    group.maze <- maze;
    waitingExtras.push(group);
    Request(NewJob(SpawnExtras));
    return group;
}
