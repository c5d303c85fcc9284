//# do need("maze/search", "runtime/names", "runtime/frame", "runtime/zones")
// ---- Spots to put players on ---------------------------------------------------------------------
// A player who is caught in a wall, or in another player, is stuck there. So each gets a separate spot.

spotHeight <- 8;  // over the floor, which clears a floor plate
spotCount <- 64;  // in a waiting area

// 8 by 8 spots round a marker, the nearest first; none if the map lacks the marker.
function SpotsRound(maze, name) {
    local marker = FindNamed(name);
    local spots = [];
    if (marker == null) {
        return spots;
    }
    local middle = marker.GetOrigin();
    local pitch = manifest.spotPitch;
    for (local ring = 1; ring <= 4; ring++) {
        for (local step = 1 - ring; step < ring; step++) {
            local a = (step - 0.5) * pitch;
            local b = (ring - 0.5) * pitch;
            foreach (offset in [[a, -b], [b, a], [-a, b], [-b, -a]]) {
                local spot = Vector(middle.x + offset[0], middle.y + offset[1], middle.z + spotHeight);
                if (!IsInZone(maze, spot)) {
                    spots.push(spot);
                }
            }
        }
    }
    return spots;
}

// Adds to `spots` as many as fit on a tile, until there are `most`.
function AddTileSpots(maze, tile, spots, most) {
    local box = TileBox(maze, tile);
    local reach = manifest.player.radius + 1;  // from a spot to the edge of the square that it needs
    local across = box.width / (2 * reach);
    local down = box.depth / (2 * reach);
    for (local index = 0; index < across * down && spots.len() < most; index++) {
        local x = box.x + (2 * (index % across) + 1 - across) * reach;
        local y = box.y + (2 * (index / across) + 1 - down) * reach;
        spots.push(ToWorld(maze.frame, x, y, spotHeight));
    }
}

// The waiting area comes first, and then the open tiles nearest `start`, which is one of the ends.
function StartSpots(maze, start) {
    if (!(start in maze.spots)) {
        local spots = SpotsRound(maze, OurName(start == maze.entrance ? "waiting" : "waiting_exit"));
        local most = manifest.players > spotCount ? manifest.players : spotCount;
        local near = NewSearch(maze, start);
        for (local index = 0; spots.len() < most && index < 140 && index < near.reached.len(); index++) {
            local tile = near.reached[index];
            local isOtherEnd = tile != start && (tile == maze.entrance || tile == maze.exit);
            if (!isOtherEnd && !(tile in maze.items)) {
                AddTileSpots(maze, tile, spots, most);
            }
            Spread(near, 1);
        }
        maze.spots[start] <- spots;
    }
    return maze.spots[start];
}

// `crowd` lists the positions of players.
function IsCrowded(crowd, spot) {
    local width = 2 * manifest.player.radius + 1;
    foreach (at in crowd) {
        if (fabs(at.x - spot.x) < width && fabs(at.y - spot.y) < width && fabs(at.z - spot.z) <= manifest.player.height) {
            return true;
        }
    }
    return false;
}
