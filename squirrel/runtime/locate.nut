// ---- From a position in the map to a tile --------------------------------------------------------

// Undoes ToWorld.
function ToLocal(frame, at) {
    if (frame.turn) {
        return { x = (at.y - frame.y) * frame.turn, y = (at.x - frame.x) * frame.turn };
    }
    return { x = (at.x - frame.x) * frame.along, y = (at.y - frame.y) * frame.down };
}

// The line of tiles that a coordinate lies in: -1 before the first, and their count after the last.
function LineAt(edges, coordinate) {
    if (coordinate < edges[0] || coordinate >= edges.top()) {
        return coordinate < edges[0] ? -1 : edges.len() - 1;
    }
    local line = 2 * ((coordinate - edges[0]) / (edges[2] - edges[0])).tointeger();
    while (coordinate >= edges[line + 1]) {
        line++;
    }
    return line;
}

function IsOnGrid(column, row) {
    return column >= 0 && column < manifest.width && row >= 0 && row < manifest.height;
}
