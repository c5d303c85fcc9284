//# do need("runtime/spawn")
//# if own_templates
//# do need("runtime/own_templates")
//# endif
// ---- Preparing, once for each map load -----------------------------------------------------------

// A copy of a piece of the manifest, with the name that its template has in this map.
function PieceInMap(piece) {
    local copy = clone piece;
    copy.template = NameInMap(piece.template);
    //# if own_templates
    local isOwn = piece.template in manifest.ownTemplates;
    if (isOwn) {
        copy.template = OwnTemplateInMap(piece.template);
    }
    copy.losesNames <- isOwn && manifest.ownTemplates[piece.template] == "unname";
    copy.mayBeEmpty <- false;
    //# endif
    return copy;
}

// Adds a PieceInMap to `copies` for each of `pieces`. `isTurned` swaps their widths and depths.
function CopyPieces(pieces, copies, isTurned) {
    foreach (piece in pieces) {
        local copy = PieceInMap(piece);
        copy.width = isTurned ? piece.depth : piece.width;
        copy.depth = isTurned ? piece.width : piece.depth;
        copies.push(copy);
        if (IsSliceFull(4)) {
            yield NextTick();
        }
    }
}

//# if oblong_walls or blocks
// Spawns a piece, notes the corners of its bounds, and destroys it in the same tick.
function MeasurePiece(frame, piece, bounds) {
    local sample = NewGroup(frame, [{ piece = PieceInMap(piece), x = 0, y = 0 }]);
    yield Call(SpawnGroup(sample, 1));
    bounds.low <- sample.entities[0].GetBoundingMins();
    bounds.high <- sample.entities[0].GetBoundingMaxs();
    TakeBack(sample, 0);
    DiscardUnfinished();
    yield NextTick();
}

//# endif
//# if blocks
// A block cannot stand in for its own turned pattern. So there are no blocks if a func_instance has
// turned the maze and not the brushes. The lopsided block manifest.testBlock shows whether it has.
function PrepareBlocks(maze, frame) {
    local test = manifest.testBlock;
    local bounds = {};
    yield Call(MeasurePiece(frame, test, bounds));
    local expectedMiddle = ToWorld(frame, test.x, test.y) - ToWorld(frame, 0, 0);
    local blocks = [];
    if (((bounds.low + bounds.high) * 0.5 - expectedMiddle).Length2D() < 0.5) {
        yield Call(CopyPieces(manifest.blocks, blocks, false));
    } else {
        Report("no_blocks");
    }
    maze.blocksByPattern <- {};
    foreach (block in blocks) {
        maze.blocksByPattern[block.pattern] <- block;
    }
}

//# endif
// Leaves in kept.prepared the uncarved maze that each build starts from.
function Prepare(frame) {
    local maze = { walls = [], floors = [], itemPieces = [] };
    //# if oblong_walls
    // Turning the maze in Hammer turns the walls' brushes, and turning its func_instance does not.
    // A wall that is longer than it is thick shows which way they lie.
    local bounds = {};
    yield Call(MeasurePiece(frame, manifest.walls[1], bounds));
    local isTurned = (bounds.high.x > bounds.high.y) != (frame.turn == 0);
    //# else
    local isTurned = false;
    //# endif
    //# if blocks
    yield Call(PrepareBlocks(maze, frame));
    //# endif
    yield Call(CopyPieces(manifest.walls, maze.walls, isTurned));
    yield Call(CopyPieces(manifest.floors, maze.floors, isTurned));
    yield Call(CopyPieces(manifest.items, maze.itemPieces, false));
    //# if own_templates
    foreach (piece in maze.floors) {
        piece.mayBeEmpty = true;  // an empty template stands for air
    }
    //# endif
    foreach (step in prepareSteps) {
        yield Call(step(maze));
    }
    kept.prepared = maze;
}
