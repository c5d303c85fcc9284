//# do need("games/" ~ game)
// ---- Who is inside the maze ----------------------------------------------------------------------

// The places where a player's origin puts the player in a wall that has the corners a and b.
function ZoneOf(a, b) {
    local radius = manifest.player.radius;
    return {
        west = (a.x < b.x ? a.x : b.x) - radius, east = (a.x < b.x ? b.x : a.x) + radius,
        south = (a.y < b.y ? a.y : b.y) - radius, north = (a.y < b.y ? b.y : a.y) + radius,
        bottom = a.z - manifest.player.height, top = a.z + manifest.wallHeight + 1
    };
}

function IsInZone(maze, at) {
    foreach (zone in maze.zones) {
        local isOver = at.y <= zone.north && at.y >= zone.south && at.x >= zone.west && at.x <= zone.east;
        if (isOver && at.z > zone.bottom && at.z < zone.top) {
            return true;
        }
    }
    return false;
}

function PlayersInZone(maze) {
    local inside = [];
    foreach (player in AllPlayers()) {
        if (IsInZone(maze, player.GetOrigin()) && MayBeAlive(player)) {
            inside.push(player);
        }
    }
    return inside;
}
