//# do need("maze/grid")
// ---- Pieces --------------------------------------------------------------------------------------
// A piece is a template with its size in units. A maze's `plan` lists what to spawn: each entry has
// a piece, and the x and y of its middle.

function SizeKey(width, depth) {
    return width * 65536 + depth;
}

// For each SizeKey, the list of the pieces that have that size.
function IndexBySize(pieces) {
    local bySize = {};
    foreach (piece in pieces) {
        local size = SizeKey(piece.width, piece.depth);
        if (!(size in bySize)) {
            bySize[size] <- [];
        }
        bySize[size].push(piece);
    }
    return bySize;
}

function EntryOnTile(maze, piece, tile) {
    local box = TileBox(maze, tile);
    return { piece = piece, x = box.x, y = box.y };
}
