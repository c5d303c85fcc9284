//# do need("maze/route")
// ---- Ends between rooms --------------------------------------------------------------------------
// An entrance or exit that is not a room needs its passage open. That would make a loop, so another
// passage of the loop is closed.

function IsRoomTile(maze, tile) {
    local row = tile / maze.stride - 1;
    return IsRoomLine(tile % maze.stride, manifest.width) && IsRoomLine(row, manifest.height);
}

// The tiles of the passage that holds a tile, with the room at each end.
function PassageThrough(maze, tile) {
    local step = IsRoomLine(tile % maze.stride, manifest.width) ? maze.stride : 1;
    local tiles = [tile];
    while (!IsRoomTile(maze, tiles[0])) {
        tiles.insert(0, tiles[0] - step);
    }
    while (!IsRoomTile(maze, tiles.top())) {
        tiles.push(tiles.top() + step);
    }
    return tiles;
}

// Closes the first passage of a route that holds neither end.
function CutRoute(maze, route) {
    local passage = [];
    local holdsEnd = false;
    foreach (tile in route) {
        if (!IsRoomTile(maze, tile)) {
            passage.push(tile);
            holdsEnd = holdsEnd || tile == maze.entrance || tile == maze.exit;
        } else if (holdsEnd) {
            passage = [];
            holdsEnd = false;
        } else if (passage.len() > 0) {
            break;
        }
    }
    foreach (tile in passage) {
        maze.isWall[tile] = true;
    }
}

function OpenEnds(maze) {
    foreach (tile in [maze.entrance, maze.exit]) {
        local end = tile;
        // An exit on a pillar is joined to the first passage on its left.
        while (!IsRoomLine(end % maze.stride, manifest.width) && !IsRoomLine(end / maze.stride - 1, manifest.height)) {
            maze.isWall[end] = false;
            end--;
        }
        if (maze.isWall[end]) {
            local passage = PassageThrough(maze, end);
            local route = [];
            yield Call(FindRoute(NewSearch(maze, passage[0]), passage.top(), route));
            CutRoute(maze, route);
            foreach (part in passage) {
                maze.isWall[part] = false;
            }
        }
    }
}
