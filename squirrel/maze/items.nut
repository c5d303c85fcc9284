//# do need("maze/take", "maze/pieces", "maze/deadends", "maze/retry")
//# if symmetric
//# do need("maze/symmetry")
//# endif
// ---- Items ---------------------------------------------------------------------------------------

function CanTakeItem(maze, tile) {
    if (!IsDeadEnd(maze, tile) || tile == maze.entrance || tile == maze.exit) {
        return false;
    }
    //# if symmetric
    if (IsCopiedTile(maze, tile)) {
        return false;
    }
    //# endif
    local box = TileBox(maze, tile);
    return box.width == manifest.tileSize && box.depth == manifest.tileSize;
}

// Lists in maze.itemTiles the tiles within reach that can take an item.
function FindItemTiles(maze) {
    maze.itemTiles <- [];
    foreach (tile in maze.fromEntrance.reached) {
        if (CanTakeItem(maze, tile)) {
            maze.itemTiles.push(tile);
        }
        if (IsSliceFull(2)) {
            yield NextTick();
        }
    }
}

function PlaceItems(maze) {
    maze.items <- {};  // the tiles that have one
    while (maze.items.len() < manifest.itemCount && maze.itemTiles.len() > 0) {
        local tiles = [TakeRandom(maze, maze.itemTiles)];
        local piece = maze.itemPieces[RandomBelow(maze, maze.itemPieces.len())];
        //# if symmetric
        tiles.push(TwinTile(maze, tiles[0]));
        //# endif
        foreach (tile in tiles) {
            maze.items[tile] <- true;
            maze.plan.push(EntryOnTile(maze, piece, tile));
        }
        if (IsSliceFull(4)) {
            yield NextTick();
        }
    }
}
