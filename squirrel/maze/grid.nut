//# do need("maze/tasks")
// ---- The grid ------------------------------------------------------------------------------------
// A maze is a table. Its `isWall` is one flat array of tiles, row by row: true is a wall, false is
// open, and null is the border round the maze, which spares every loop a bounds check.

function TileIndex(maze, column, row) {
    return (row + 1) * maze.stride + column;
}

// Lines alternate between rooms and walls. An even side has an extra line of wall before its last.
function IsRoomLine(line, count) {
    return line == count - 1 || (line % 2 == 0 && line != count - 2);
}

// Where each line of tiles begins, in units from the middle of the first.
function LineEdges(count) {
    local edges = [-manifest.tileSize / 2];
    for (local line = 0; line < count; line++) {
        edges.push(edges[line] + (IsRoomLine(line, count) ? manifest.tileSize : manifest.wallThickness));
    }
    return edges;
}

function PrepareGrid(maze) {
    maze.stride <- manifest.width + 1;  // from a tile to the one below it
    maze.tileSteps <- [1, maze.stride, -1, -maze.stride];  // by direction: right, down, left and up
    maze.entrance <- TileIndex(maze, manifest.entrance[0], manifest.entrance[1]);
    maze.exit <- TileIndex(maze, manifest.exit[0], manifest.exit[1]);
    maze.columnEdges <- LineEdges(manifest.width);
    maze.rowEdges <- LineEdges(manifest.height);
    maze.blank <- array(maze.stride, null);  // isWall before any carving
    local line = array(manifest.width, true);
    line.push(null);
    for (local row = 0; row < manifest.height; row++) {
        if (IsSliceFull(1 + manifest.width / 16)) {
            yield NextTick();
        }
        maze.blank.extend(line);
    }
    maze.blank.extend(array(maze.stride, null));
}

// A tile's middle and size, in units.
function TileBox(maze, tile) {
    local column = tile % maze.stride;
    local row = tile / maze.stride - 1;
    local width = maze.columnEdges[column + 1] - maze.columnEdges[column];
    local depth = maze.rowEdges[row + 1] - maze.rowEdges[row];
    local x = maze.columnEdges[column] + width / 2;
    return { x = x, y = maze.rowEdges[row] + depth / 2, width = width, depth = depth };
}

// Carves a fresh grid.
function Shape(maze) {
    maze.isWall <- clone maze.blank;
    foreach (step in shapeSteps) {
        yield Call(step(maze));
    }
}
