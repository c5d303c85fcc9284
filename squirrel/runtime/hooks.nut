//# do need("runtime/locate", "runtime/marks", "runtime/extras", "runtime/shift")
// ---- What the mapper's hooks can call ------------------------------------------------------------
// The mapper's code runs in a table of its own, so it sees these names and none of the others here.
// A place is { column, row }, counted from 0.

function StandingMaze() {
    if (standing == null) {
        throw "no maze stands now: ask in on_built(), or while maze_seed() is not null";
    }
    return standing;
}

function TileAt(column, row) {
    if (!IsOnGrid(column, row)) {
        throw "the maze has no tile " + column + "," + row;
    }
    return TileIndex(StandingMaze(), column, row);
}

function TileOfPlace(place) {
    if (typeof place != "table" || !("column" in place) || !("row" in place)) {
        throw "a place is a table such as { column = 2, row = 0 }, and tile_at() gives null outside the maze";
    }
    return TileAt(place.column, place.row);
}

hookApi <- {
    function maze_seed() {
        return standing == null ? null : standing.seed;
    }

    function is_wall(column, row) {
        local maze = StandingMaze();
        return !IsOnGrid(column, row) || maze.isWall[TileIndex(maze, column, row)];
    }

    // Null for a position outside the maze or on another floor, and while no maze stands.
    function tile_at(position) {
        if (standing == null) {
            return null;
        }
        local at = ToLocal(standing.frame, position);
        local place = { column = LineAt(standing.columnEdges, at.x), row = LineAt(standing.rowEdges, at.y) };
        return IsOnGrid(place.column, place.row) && IsInZone(standing, position) ? place : null;
    }

    function tile_position(column, row) {
        local box = TileBox(StandingMaze(), TileAt(column, row));
        return ToWorld(standing.frame, box.x, box.y);
    }

    function route_tiles() {
        return clone StandingMaze().routePlaces;
    }

    function dead_ends() {
        return clone StandingMaze().deadEndPlaces;
    }

    function path(from, to, avoided = null) {
        local tiles = [];
        foreach (place in (avoided || [])) {
            tiles.push(TileOfPlace(place));
        }
        return PathBetween(StandingMaze(), TileOfPlace(from), TileOfPlace(to), tiles);
    }

    function show_route() {
        RequestRouteMarks();
    }

    function hide_route() {
        Request(NewJob(HideRoute));
    }

    function new_maze(seed = null) {
        if (seed != null && !IsSeed(seed)) {
            throw "new_maze() takes no seed, or a whole number from 0 to 2147483647";
        }
        Request(NewJob(Build, seed));
    }

    function shift_maze() {
        RequestShift();
    }

    function clear_maze() {
        Request(NewJob(Clear));
    }

    function spawn_on_tile(template, column, row) {
        return RequestExtra(StandingMaze(), template, TileAt(column, row));
    }

    function despawn(thing) {
        if (typeof thing != "table" || !("maze" in thing)) {
            throw "despawn() takes what spawn_on_tile() returned";
        }
        RemoveExtra(thing);
    }

    function after(seconds, code) {
        if (typeof code != "function") {
            throw "after() takes a function: write its name, with no quotes and no ()";
        }
        CallHookLater(code, [], (seconds > 0.01 ? seconds : 0.01) + Time() * 1.0e-7, runningEra);
    }

    function players() {
        local living = [];
        foreach (player in AllPlayers()) {
            //# if runs
            if (IsPlaying(player)) {
            //# else
            if (IsSurelyAlive(player)) {
            //# endif
                living.push(player);
            }
        }
        return living;
    }

    function send_back(player) {
        if (standing != null && player != null) {
            MoveToStart(standing, [player]);
        }
    }

    function say(text) {
        Say("" + text);
    }

    function say_centre(text) {
        SayCentre("" + text);
    }
};

function LoadHooks() {
    hooks.self <- self;
    foreach (name, code in hookApi) {
        hooks[name] <- code.bindenv(this);
    }
    CallHookLater(DefineHooks, [], 0.0, null);
}
