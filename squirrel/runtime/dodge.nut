//# do need("runtime/locate", "runtime/players")
// ---- Where players go when the walls shift -------------------------------------------------------
// maze.toExit has, for each tile, the steps to the exit. It is null for a wall, for floor from which
// there is no way to the exit, and for a tile with an item.

function IsInTheWay(maze, position) {
    local at = ToLocal(maze.frame, position);
    local radius = manifest.player.radius;
    local left = LineAt(maze.columnEdges, at.x - radius);
    local right = LineAt(maze.columnEdges, at.x + radius);
    local bottom = LineAt(maze.rowEdges, at.y + radius);
    for (local row = LineAt(maze.rowEdges, at.y - radius); row <= bottom; row++) {
        for (local column = left; column <= right; column++) {
            if (IsOnGrid(column, row) && maze.toExit[TileIndex(maze, column, row)] == null) {
                return true;
            }
        }
    }
    return false;
}

// Nobody is put on a goal.
function CanStandOn(maze, column, row) {
    if (!IsOnGrid(column, row)) {
        return false;
    }
    local tile = TileIndex(maze, column, row);
    local isGoal = tile == maze.exit || (manifest.symmetric && tile == maze.entrance);
    return maze.toExit[tile] != null && !isGoal;
}

function Clamp(value, middle, reach) {
    if (value < middle - reach) {
        return middle - reach;
    }
    return value > middle + reach ? middle + reach : value;
}

// Adds to `near` the spot of a tile that is nearest to `at`, if a player fits on the tile. The list
// stays sorted by distance.
function NoteNearestSpot(maze, tile, at, near) {
    local box = TileBox(maze, tile);
    local reach = manifest.player.radius + 1;
    if (box.width >= 2 * reach && box.depth >= 2 * reach) {
        local x = Clamp(at.x, box.x, box.width / 2 - reach);
        local y = Clamp(at.y, box.y, box.depth / 2 - reach);
        local distance = (x - at.x) * (x - at.x) + (y - at.y) * (y - at.y);
        local place = near.len();
        while (place > 0 && near[place - 1].distance > distance) {
            place--;
        }
        near.insert(place, { tile = tile, spot = ToWorld(maze.frame, x, y, spotHeight), distance = distance });
    }
}

// Fills `near` from the tiles that lie `ring` tiles from `at`. Ring 1 includes the tile of `at`.
function SearchRing(maze, at, ring, near) {
    local column = LineAt(maze.columnEdges, at.x);
    local row = LineAt(maze.rowEdges, at.y);
    for (local down = -ring; down <= ring; down++) {
        local isWholeRow = ring == 1 || down == -ring || down == ring;
        for (local across = -ring; across <= ring; across += isWholeRow ? 1 : 2 * ring) {
            if (CanStandOn(maze, column + across, row + down)) {
                NoteNearestSpot(maze, TileIndex(maze, column + across, row + down), at, near);
            }
            if (IsSliceFull(3 + near.len() / 8)) {
                yield NextTick();
            }
        }
    }
}

// Adds to `crowd` the free spot that is nearest to a position, if there is one.
function ClaimSpotNear(maze, position, crowd) {
    local at = ToLocal(maze.frame, position);
    for (local ring = 1; ring <= manifest.width + manifest.height; ring++) {
        local near = [];
        yield Call(SearchRing(maze, at, ring, near));
        // First each tile's nearest spot, and then all the spots of each tile.
        local spots = [];
        foreach (entry in near) {
            spots.push(entry.spot);
        }
        for (local index = 0; index <= near.len(); index++) {
            foreach (spot in spots) {
                if (!IsCrowded(crowd, spot)) {
                    crowd.push(spot);
                    return;
                }
                if (IsSliceFull(1 + crowd.len() / 6)) {
                    yield NextTick();
                }
            }
            spots = [];
            if (index < near.len()) {
                AddTileSpots(maze, near[index].tile, spots, spotCount);
            }
        }
    }
}

// Fills `moves` with a new position for each player of `positions` who is in the way.
function FindMoves(maze, positions, moves) {
    local crowd = [];
    local movers = [];
    foreach (entry in positions) {
        if (IsInTheWay(maze, entry.position)) {
            movers.push(entry);
        } else {
            crowd.push(entry.position);
        }
        if (IsSliceFull(6)) {
            yield NextTick();
        }
    }
    foreach (entry in movers) {
        local before = crowd.len();
        yield Call(ClaimSpotNear(maze, entry.position, crowd));
        if (crowd.len() == before) {
            yield Fail("crowded", { name = OurName("waiting") });
        }
        moves[entry.player] <- crowd.top();
        if (IsSliceFull(crowd.len())) {
            yield NextTick();
        }
    }
}
