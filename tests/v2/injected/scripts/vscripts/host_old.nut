// A maze that is new at every press, for CS:GO. Written by nutmaze.
// The logic_script "old_script" runs this file.
// Made for the map "../../host.vmf"
//
// One press, from the button to the last wall:
//   1. generate_maze() draws a seed and asks for a build. RunSlice does a little of it in each tick.
//   2. Build carves a grid of tiles from the seed, and covers its walls with pieces: that is the plan.
//   3. The old maze is taken down.
//   4. SpawnPlan moves players out of the way and spawns the pieces, a few in each tick.
//   5. The seed is printed, and the relay old_on_built fires.

// ---- What the map calls --------------------------------------------------------------------------

function generate_maze() {
    if (IsCalledByButton()) {
        return PressInRace();
    }
    Request(Press, DrawSeed(), RemoveHalfMaze);
}

function build_seed(seed) {
    if (typeof seed == "integer" && seed >= 0 && seed <= 0x7FFFFFFF) {
        Request(Build, seed, RemoveHalfMaze);
    } else {
        Fail("bad_seed", {});
    }
}

// Builds the last maze again, even in a later round. Before the first build, it draws a new one.
function replay_maze() {
    build_seed(kept.lastSeed != null ? kept.lastSeed : DrawSeed());
}

function clear_maze() {
    Request(Clear, null, null);
}

function shift_maze() {
    Request(Shift, null, RemoveHalfMaze);
}

// The route button waits until the race is over.
function show_route() {
    if (race != null && IsCalledByButton() && !HasEveryoneFinished()) {
        return Chat("busy", {});
    }
    RequestRouteMarks();
}

function touch_exit() {
    Finish(activator, "exit");
}

// The game runs this script anew in each round, and calls this when the map's entities are there.
function OnPostSpawn() {
    LoadHooks();
    SendToGates("Enable");
}

// ---- Settings ------------------------------------------------------------------------------------

settings <- {
    // Safe to edit here. To keep a change, make it in maze.toml.
    seed = null,  // null draws a new one at every press
    reroll = true,  // whether a press replaces a maze that stands
    edictLimit = 1900,  // the maze keeps no slot at or above this, or above highestLimit
    countdown = 1,  // seconds
    timeLimit = 180,
    shiftEvery = 20,  // seconds; 0 leaves it to the relay
    messages = {
        failed = ["The maze has a problem. The server console says what."],
        missing = ["the map has no ", "kind", " named ", "name", ". Add it, or inject the maze again."],
        mismatch = ["this script was made for another map, or for other settings. Build or inject again, then compile the map and install its script."],
        empty = ["the template ", "name", " spawned nothing. Check that the map has it, the names in its Template keys, and that sv_env_entity_makers_enabled is 1."],
        bad_yaw = ["", "name", " has yaw ", "yaw", ". Turn the maze by quarter turns only."],
        no_room = ["not built: it needs ", "need", " edicts, ", "live", " are in use and the limit is ", "limit", ". Use a smaller maze or fewer entities."],
        full = ["not built: the server has too few free edicts below the limit of ", "limit", ". Use a smaller maze or fewer entities."],
        left_out = ["the maze stands, but the route's marks or a hook's pieces were left out: the server has too few free edicts below the limit of ", "limit", "."],
        crowded = ["not built: too many players are inside. Add an info_target named ", "name", " outside the entrance."],
        bad_seed = ["build_seed takes a whole number from 0 to 2147483647."],
        stopped = ["the script was stopped three times in a row. See the errors above."],
        countdown = ["The race starts in ", "seconds", ""],
        go = ["Run!"],
        finish = ["Place ", "place", ": ", "time", " seconds"],
        best = ["Best time on this map so far: ", "time", " seconds"],
        win = ["", "team", " win!"],
        team_t = ["Terrorists"],
        team_ct = ["Counter-Terrorists"],
        busy = ["A race is on. Press again when it is over."],
        timeout = ["Time is up. The way is marked on the floor."],
    },  // each is a list of texts, with the name of a value between each two

    // Generated to match the map. Do not edit these.
    nutmaze = 2,  // the format of this table
    name = "old",
    marker = "old_chunk_maker",  // stands on the floor, in the middle of the top left tile
    layout = "old_layout_5e50ad68",  // only a map that was made for this script has an entity of this name
    highestLimit = 2016,
    edictsTaken = 0,  // by the map and the players, where that leaves the maze little room
    wallHeight = 128,
    ownTemplates = {},
    gates = ["old_gate"],
    routeMark = {
        template = "old_route_mark",
        width = 24,
        depth = 24,
        entities = 1,
    },
    routeMarks = 128,
    width = 11,  // tiles
    height = 9,
    tileSize = 128,  // units
    wallThickness = 128,
    entrance = [0, 2],  // column and row
    exit = [10, 6],
    loopsPerMille = 200,  // the share of dead ends that are opened
    longestRun = 11,  // tiles in one wall entity
    walls = [
        { template = "old_chunk1", width = 128, depth = 128, entities = 1 },
        { template = "old_chunk1_x2", width = 256, depth = 128, entities = 1 },
        { template = "old_chunk1_x3", width = 384, depth = 128, entities = 1 },
        { template = "old_chunk1_x4", width = 512, depth = 128, entities = 1 },
        { template = "old_chunk1_x5", width = 640, depth = 128, entities = 1 },
        { template = "old_chunk1_x6", width = 768, depth = 128, entities = 1 },
        { template = "old_chunk1_x7", width = 896, depth = 128, entities = 1 },
        { template = "old_chunk1_x8", width = 1024, depth = 128, entities = 1 },
        { template = "old_chunk1_x9", width = 1152, depth = 128, entities = 1 },
        { template = "old_chunk1_x10", width = 1280, depth = 128, entities = 1 },
        { template = "old_chunk1_y2", width = 128, depth = 256, entities = 1 },
        { template = "old_chunk1_y3", width = 128, depth = 384, entities = 1 },
        { template = "old_chunk1_y4", width = 128, depth = 512, entities = 1 },
        { template = "old_chunk1_y5", width = 128, depth = 640, entities = 1 },
        { template = "old_chunk1_y6", width = 128, depth = 768, entities = 1 },
        { template = "old_chunk1_y7", width = 128, depth = 896, entities = 1 },
        { template = "old_chunk1_y8", width = 128, depth = 1024, entities = 1 },
    ],
    buildId = "0d07a39e",
};

// ---- State ---------------------------------------------------------------------------------------
// Everything that the script remembers is declared here.

// The root table outlives a round. All the mazes of a map share this part of it.
if (!("nutmazeShared" in getroottable())) {
    ::nutmazeShared <- { busyUntil = -1.0, seedState = 0, byScript = {} };
}
shared <- ::nutmazeShared;

// What this maze keeps from round to round. `prepared` is an uncarved maze, which each build copies.
scriptKey <- self.GetName() + settings.buildId;
if (!(scriptKey in shared.byScript)) {
    shared.byScript[scriptKey] <- { lastSeed = null, prepared = null };
    shared.byScript[scriptKey].bestTime <- null;
}
kept <- shared.byScript[scriptKey];

// A func_instance renames entities but not the strings in a script. What it put before and after
// this entity's name, it put round the others too.
nameStart <- self.GetName().tolower().find(settings.name + "_script");
namePrefix <- nameStart == null ? "" : self.GetName().slice(0, nameStart);
nameSuffix <- nameStart == null ? "" : self.GetName().slice(nameStart + (settings.name + "_script").len());

// The rest lasts for one round.
requests <- [];  // jobs that wait for their turn
job <- null;  // the job that is running
isScheduled <- false;  // whether RunSlice will be called
maker <- null;  // the env_entity_maker that spawns the pieces
spawned <- [];  // every entity that this maze has spawned, and nothing else
openBatch <- null;  // set while a batch spawns, and still set if the game stopped it
planned <- null;  // the maze that was planned last
standing <- null;  // the maze that is whole, if one is
shiftDue <- null;  // the time of the next shift
hooks <- null;  // the table that the mapper's code runs in
hookCalls <- [];  // see CallHookLater
era <- 0;  // counts builds and clearings
runningEra <- null;  // of the hook that was called last
extraPieces <- {};  // the templates that hooks have spawned, by name
race <- null;  // from the countdown until the race is over; see StartRace
finishers <- {};  // of the last race
lastMaze <- null;  // the last maze that began to spawn; its spots are where finishers go

function NewMaze() {
    return {
        // The same for every maze of these settings.
        stride = 0, tileSteps = null,  // from a tile to the one below; and right, down, left and up
        entrance = 0, exit = 0,  // tiles
        columnEdges = null, rowEdges = null,  // where each line of tiles begins, in units
        blank = null,  // isWall before any carving
        walls = null, wallsBySize = null,  // pieces
        wallRows = null,  // for each row, the tiles that can be walls
        roomsAcross = 0, roomsDown = 0, roomSteps = null,
        rooms = null, isRoom = null, roomTiles = null,  // a list; and by room, 1 or 0, and its tile
        doors = null,  // by room: the directions in which a passage may be opened, one bit each

        // Set for each maze.
        state = 0, increment = 0,  // of the random numbers
        isWall = null,  // by tile
        distance = null, reached = null,  // see Search
        route = null,  // see FindRoute
        marks = null,  // { first, end }: where in `spawned` the route's marks are
        toExit = null,  // by tile: the steps to the exit, or null if there is no way
        searches = null,  // by player: the spots still to try; see SpotsNear
        seed = 0, routePlaces = null, deadEndPlaces = null,
        extras = null,  // what hooks have asked to spawn, as in `plan`
        plan = null,  // what to spawn: { piece, x, y }, with the piece's middle in units
        frame = null,  // where the maze stands; see FrameOf
        zones = null,  // where no player may be while walls appear
        spots = null  // where players are moved to, by the tile that they start from
    };
}

// ---- Random numbers ------------------------------------------------------------------------------
// One seed gives one maze on every server. Each result is cut to its low 31 bits, and those are the
// same whether integers have 32 bits or 64.

// Neighbouring values give unrelated results.
function Scramble(value) {
    for (local round = 0; round < 3; round++) {
        value = ((value ^ (value >> 15)) * 739982445 + 1013904223) & 0x7FFFFFFF;
    }
    return value ^ (value >> 15);
}

// The seed picks the sequence as well as the place in it, so two seeds never fall into step.
function SeedRandom(maze, seed) {
    maze.state = Scramble(seed);
    maze.increment = Scramble(maze.state) | 1;
}

// ---- Random choices ------------------------------------------------------------------------------

// A number from 0 to count - 1, for a count up to 65536. The high bits are the random ones.
function RandomBelow(maze, count) {
    local state = (maze.state * 1103515245 + maze.increment) & 0x7FFFFFFF;
    maze.state = state;
    return ((state >> 16) * count) >> 15;
}

// Removes any one item from a list and returns it.
function TakeRandom(maze, items) {
    local index = RandomBelow(maze, items.len());
    local item = items[index];
    items[index] = items.top();
    items.pop();
    return item;
}

// ---- The grid ------------------------------------------------------------------------------------
// A maze is one flat array, row by row: true is a wall, false is open and null is the border round
// it, which spares every loop a bounds check.
//
// Long work is written as generators, which RunSlice runs. Now and then each yields about how many
// lines it has run, so that the rest can wait for the next tick. Yielding a generator runs that one.

function TileIndex(maze, column, row) {
    return (row + 1) * maze.stride + column;
}

// Where each line of tiles begins, in units from the middle of the first.
function LineEdges(count) {
    local edges = [-settings.tileSize / 2];
    for (local line = 0; line < count; line++) {
        edges.push(edges[line] + settings.tileSize);
    }
    return edges;
}

function PrepareGrid(maze) {
    maze.stride = settings.width + 1;
    maze.tileSteps = [1, maze.stride, -1, -maze.stride];
    maze.entrance = TileIndex(maze, settings.entrance[0], settings.entrance[1]);
    maze.exit = TileIndex(maze, settings.exit[0], settings.exit[1]);
    maze.columnEdges = LineEdges(settings.width);
    maze.rowEdges = LineEdges(settings.height);
    yield (settings.width + settings.height) * 4;
    local line = array(settings.width, true);
    line.push(null);
    maze.blank = array(maze.stride, null);
    for (local row = 0; row < settings.height; row++) {
        maze.blank.extend(line);
        yield 8 + maze.stride / 4;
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

function RunSteps(maze, steps) {
    foreach (step in steps) {
        yield step(maze);
    }
}

// Carves a fresh grid.
function Shape(maze) {
    maze.isWall = clone maze.blank;
    yield 4 + maze.blank.len() / 8;
    yield RunSteps(maze, shapeSteps);
}

// ---- Distances -----------------------------------------------------------------------------------

// Walks outward from a tile until it has met `limit` tiles. Leaves the steps to each tile in
// maze.distance, and the tiles, nearest first, in maze.reached.
function Search(maze, start, limit) {
    local isWall = maze.isWall;
    local steps = maze.tileSteps;
    local distance = array(isWall.len(), null);
    local reached = [start];
    distance[start] = 0;
    yield isWall.len() / 8;
    for (local index = 0; index < reached.len() && reached.len() < limit; index++) {
        local tile = reached[index];
        foreach (step in steps) {
            if (isWall[tile + step] == false && distance[tile + step] == null) {
                distance[tile + step] = distance[tile] + 1;
                reached.push(tile + step);
            }
        }
        if (index % 64 == 63) {
            yield 640;
        }
    }
    maze.distance = distance;
    maze.reached = reached;
    yield (reached.len() % 64) * 10;
}

// ---- The shortest route --------------------------------------------------------------------------

// Leaves the tiles of a shortest route in maze.route, from `goal` back to `start`.
function FindRoute(maze, start, goal) {
    yield Search(maze, start, maze.isWall.len());
    local distance = maze.distance;
    local tile = goal;
    maze.route = [tile];
    while (tile != start) {
        foreach (step in maze.tileSteps) {
            if (distance[tile + step] == distance[tile] - 1) {
                tile += step;
                break;
            }
        }
        maze.route.push(tile);
        yield 16;
    }
}

// ---- Rooms ---------------------------------------------------------------------------------------
// Rooms are the tiles at even columns and rows. They are always open, and carving only opens the
// passage between two of them. Rooms have a flat array of their own, with a border like the grid's.

// For each set of directions, one bit each, the list of them.
directionLists <- [
    [], [0], [1], [0, 1], [2], [0, 2], [1, 2], [0, 1, 2],
    [3], [0, 3], [1, 3], [0, 1, 3], [2, 3], [0, 2, 3], [1, 2, 3], [0, 1, 2, 3]
];

// An even side puts its last room one tile further on, behind a passage two tiles deep.
function RoomLine(index, rooms, tiles) {
    return index == rooms - 1 ? tiles - 1 : index * 2;
}

function RoomIndex(maze, column, row) {
    return (row + 1) * (maze.roomsAcross + 1) + column;
}

function PrepareRooms(maze) {
    local across = (settings.width + 1) / 2;
    local down = (settings.height + 1) / 2;
    local count = (down + 2) * (across + 1);
    local linesPerRoom = 14;
    maze.roomsAcross = across;
    maze.roomsDown = down;
    maze.roomSteps = [1, across + 1, -1, -across - 1];
    maze.rooms = [];
    maze.roomTiles = array(count, null);
    maze.isRoom = array(count, 0);
    maze.doors = array(count, 0);
    for (local row = 0; row < down; row++) {
        for (local column = 0; column < across; column++) {
            local room = RoomIndex(maze, column, row);
            local tile = TileIndex(maze, RoomLine(column, across, settings.width), RoomLine(row, down, settings.height));
            maze.rooms.push(room);
            maze.roomTiles[room] = tile;
            maze.isRoom[room] = 1;
            maze.doors[room] = (column < across - 1 ? 1 : 0) + (row < down - 1 ? 2 : 0) + (column > 0 ? 4 : 0) + (row > 0 ? 8 : 0);
            maze.blank[tile] = false;
            if (maze.rooms.len() % 32 == 0) {
                yield 32 * linesPerRoom;
            }
        }
    }
}

// ---- Joining rooms ------------------------------------------------------------------------------

// Opens the passage from a room, from both of its ends, and returns the room behind it.
function Join(maze, room, direction) {
    local next = room + maze.roomSteps[direction];
    local step = maze.tileSteps[direction];
    local tiles = maze.roomTiles;
    local isWall = maze.isWall;
    isWall[tiles[room] + step] = false;
    isWall[tiles[next] - step] = false;
    return next;
}

// ---- Wilson --------------------------------------------------------------------------------------
// From each room not yet in the maze, wander until the maze is met, then carve that walk without
// its loops. Every perfect maze is equally likely, so there are many short branches.

function CarveWilson(maze) {
    local isNew = clone maze.isRoom;
    local doors = maze.doors;
    local steps = maze.roomSteps;
    local lists = directionLists;
    // Only the last way out of a room is kept, which is what erases the loops.
    local wayOut = array(isNew.len(), 0);
    local lines = 0;
    isNew[RoomIndex(maze, maze.roomsAcross / 2, maze.roomsDown / 2)] = 0;
    foreach (start in maze.rooms) {
        local room = start;
        while (isNew[room]) {
            local ways = lists[doors[room]];
            local direction = ways[RandomBelow(maze, ways.len())];
            wayOut[room] = direction;
            room += steps[direction];
            if ((lines += 9) > 1000) {
                yield lines;
                lines = 0;
            }
        }
        room = start;
        while (isNew[room]) {
            isNew[room] = 0;
            room = Join(maze, room, wayOut[room]);
            yield 18;
        }
        if ((lines += 6) > 1000) {
            yield lines;
            lines = 0;
        }
    }
    yield lines;
}

// ---- Dead ends -----------------------------------------------------------------------------------

function IsDeadEnd(maze, tile) {
    local ways = 0;
    foreach (step in maze.tileSteps) {
        ways += maze.isWall[tile + step] == false ? 1 : 0;
    }
    return ways == 1 && maze.isWall[tile] == false;
}

// ---- Loops ---------------------------------------------------------------------------------------

// Gives dead ends a second passage, until the set share of them is gone.
function OpenLoops(maze) {
    local deadEnds = [];
    foreach (room in maze.rooms) {
        local tile = maze.roomTiles[room];
        if (IsDeadEnd(maze, tile)) {
            deadEnds.push(room);
        }
        yield 20;
    }
    local toOpen = (deadEnds.len() * settings.loopsPerMille + 500) / 1000;
    while (toOpen > 0 && deadEnds.len() > 0) {
        local room = TakeRandom(maze, deadEnds);
        local tile = maze.roomTiles[room];
        local closed = [];
        foreach (direction in directionLists[maze.doors[room]]) {
            if (maze.isWall[tile + maze.tileSteps[direction]]) {
                closed.push(direction);
            }
        }
        if (closed.len() > 0 && IsDeadEnd(maze, tile)) {
            local direction = closed[RandomBelow(maze, closed.len())];
            // A passage between two dead ends removes both.
            toOpen -= IsDeadEnd(maze, maze.roomTiles[room + maze.roomSteps[direction]]) ? 2 : 1;
            Join(maze, room, direction);
        }
        yield 60;
    }
}

// ---- From tiles to entities ----------------------------------------------------------------------

// By width * 65536 + depth.
function IndexBySize(pieces) {
    local bySize = {};
    foreach (piece in pieces) {
        // Pieces of one size are variants of each other.
        local size = piece.width * 65536 + piece.depth;
        if (!(size in bySize)) {
            bySize[size] <- [];
        }
        bySize[size].push(piece);
    }
    return bySize;
}

function PickVariant(maze, variants) {
    return variants[variants.len() > 1 ? RandomBelow(maze, variants.len()) : 0];
}

function PreparePieces(maze) {
    maze.wallsBySize = IndexBySize(maze.walls);
    yield maze.walls.len() * 8;
    maze.wallRows = [];
    for (local row = 0; row < settings.height; row++) {
        local tiles = [];
        for (local tile = TileIndex(maze, 0, row); maze.blank[tile] != null; tile++) {
            if (maze.blank[tile]) {
                tiles.push(tile);
            }
        }
        maze.wallRows.push(tiles);
        yield 6 + 2 * maze.stride;
    }
}

// Covers the walls with straight runs. Each run starts at the first tile that is left and goes the
// way that is longer. A run down stops short of a wall that it would only cut in two. On a lattice
// of rooms no cover has fewer runs.
function MergeWalls(maze) {
    local left = clone maze.isWall;
    local stride = maze.stride;
    local longest = settings.longestRun;
    local xs = maze.columnEdges;
    local ys = maze.rowEdges;
    local bySize = maze.wallsBySize;
    local plan = maze.plan;
    local lines = left.len() / 8;
    foreach (row, tiles in maze.wallRows) {
        local y = ys[row];
        local rowDepth = ys[row + 1] - y;
        foreach (tile in tiles) {
            if (left[tile]) {
                local column = tile % stride;
                local x = xs[column];
                local across = 1;
                local down = 1;
                while (left[tile + across] && across < longest) {
                    across++;
                }
                for (local below = tile + stride; left[below] && down < longest; below += stride) {
                    if (left[below - 1] && left[below + 1] && !left[below + stride]) {
                        break;
                    }
                    down++;
                }
                lines += 14 + (across + down) * 4;
                // A run is cut to a length that there is a piece for.
                local size = null;
                if (down > across) {
                    local width = (xs[column + 1] - x) * 65536;
                    while (!((size = width + ys[row + down] - y) in bySize)) {
                        down--;
                    }
                    while (--down) {
                        left[tile + down * stride] = false;
                    }
                } else {
                    while (!((size = (xs[column + across] - x) * 65536 + rowDepth) in bySize)) {
                        across--;
                    }
                    while (--across) {
                        left[tile + across] = false;
                    }
                }
                local piece = PickVariant(maze, bySize[size]);
                plan.push({ piece = piece, x = x + piece.width / 2, y = y + piece.depth / 2 });
                if (lines > 1500) {
                    yield lines;
                    lines = 0;
                }
            }
        }
        if ((lines += 2 * tiles.len() + 4) > 1500) {
            yield lines;
            lines = 0;
        }
    }
    yield lines;
}

// ---- Places for the hooks ------------------------------------------------------------------------

function PlaceOf(maze, tile) {
    return { column = tile % maze.stride, row = tile / maze.stride - 1 };
}

// Lists the route and the dead ends now, in slices, so that a hook gets them at no cost.
function ListPlaces(maze) {
    yield FindRoute(maze, maze.entrance, maze.exit);
    maze.routePlaces = [];
    for (local index = maze.route.len() - 1; index >= 0; index--) {
        maze.routePlaces.push(PlaceOf(maze, maze.route[index]));
        yield 6;
    }
    maze.deadEndPlaces = [];
    foreach (tile in maze.reached) {
        if (IsDeadEnd(maze, tile) && tile != maze.entrance && tile != maze.exit) {
            maze.deadEndPlaces.push(PlaceOf(maze, tile));
        }
        yield 16;
    }
}

// ---- Calling the mapper's hooks ------------------------------------------------------------------
// Each hook gets a call from the engine to itself, so neither an error in it nor the time that it
// takes can stop the maze.
//
// Each build and each clearing begins an era. A timer belongs to the era of the event that led to
// it, and ends when the maze of that era is taken down. The file's top level belongs to none.

function CallHookLater(code, arguments, seconds, era) {
    hookCalls.push({ due = Time() + seconds, code = code, arguments = arguments, era = era, isTimer = seconds > 0 });
    EntFireByHandle(self, "CallScriptFunction", "RunHook", seconds, self, self);
}

function RunHook() {
    foreach (index, waiting in hookCalls) {
        if (waiting.due <= Time() * 1.0000003) {  // the allowance covers the rounding of game time
            hookCalls.remove(index);
            runningEra = waiting.era;
            waiting.arguments.insert(0, hooks);
            return waiting.code.acall(waiting.arguments);
        }
    }
}

function CancelHookTimers() {
    for (local index = hookCalls.len() - 1; index >= 0; index--) {
        local waiting = hookCalls[index];
        if (waiting.isTimer && waiting.era != null && waiting.era < era) {
            hookCalls.remove(index);
        }
    }
}

// ---- Names and messages --------------------------------------------------------------------------
// The first handle that a script takes to an entity costs the engine a string until the map changes,
// and too many strings crash the server. So entities are addressed by name wherever that will do.

function NameInMap(name) {
    return namePrefix + name + nameSuffix;
}

// The plain name finds an entity that the mapper placed outside the instance.
function FindNamed(name) {
    return Entities.FindByName(null, NameInMap(name)) || Entities.FindByName(null, name);
}

function FireRelay(event, activator) {
    DoEntFire(NameInMap(settings.name + "_on_" + event), "Trigger", "", 0.0, activator, self);
    if (hooks != null && ("on_" + event) in hooks) {
        CallHookLater(hooks["on_" + event], activator == self ? [] : [activator], 0.0, era);
    }
}

// A message is a list of texts, with the name of a value between each two.
function MessageText(key, values) {
    local text = "";
    foreach (index, part in settings.messages[key]) {
        text += index % 2 == 0 ? part : values[part];
    }
    return text;
}

function Report(key, values) {
    printl(settings.name + ": " + MessageText(key, values));
}

// Chat gives the first character of a line special meanings, so a space goes first.
function Chat(key, values) {
    ScriptPrintMessageChatAll(" " + MessageText(key, values));
}

// A job ends itself with `yield Fail(...)`.
function Fail(key, values) {
    Report(key, values);
    Chat("failed", {});
    FireRelay("failed", self);
    return "failed";
}

// ---- Work in slices ------------------------------------------------------------------------------
// The game stops a script that runs too long in one call. So each tick runs a small slice of one job.

sliceLines <- 5000;
nextTick <- sliceLines;  // yielding this much ends the slice

// `work` is a generator function. If the job fails, `cleanUp` runs as the next job. A request
// replaces one of its kind that is still waiting, so button spam cannot pile up.
function Request(work, argument, cleanUp) {
    foreach (index, request in requests) {
        if (request.work == work) {
            requests.remove(index);
            break;
        }
    }
    requests.push(NewJob(work, argument, cleanUp));
    if (!isScheduled) {
        ScheduleSlice();
    }
}

function NewJob(work, argument, cleanUp) {
    return { work = work, argument = argument, cleanUp = cleanUp, stack = [], isInSlice = false, stops = 0 };
}

function AbandonJob() {
    job = job.cleanUp == null ? null : NewJob(job.cleanUp, null, null);
}

// Game time is a 32-bit float. After days on one map a fixed delay would round to nothing, and the
// chain of slices would never let the tick end.
function ScheduleSlice() {
    isScheduled = true;
    EntFireByHandle(self, "CallScriptFunction", "RunSlice", 0.01 + Time() * 1.0e-7, self, self);
}

function RunSlice() {
    isScheduled = false;
    if (job != null && job.isInSlice) {
        // The last slice never reached its end: a stalled server can trip the guard on any script.
        job.stack.clear();
        if (++job.stops == 3) {
            Fail("stopped", {});
            AbandonJob();
        }
    }
    if (job == null && requests.len() == 0) {
        return;
    }
    job = job || requests.remove(0);
    ScheduleSlice();  // first, so that the chain outlives a slice that is stopped
    job.isInSlice = true;
    local work = job.work;
    local stack = job.stack;  // the generator that is running is last
    if (stack.len() == 0) {
        stack.push(work(job.argument));
    }
    for (local lines = 0; lines < sliceLines; lines += 8) {
        local result = resume stack.top();
        if (typeof result == "integer") {
            lines += result;
        } else if (result == "failed") {
            return AbandonJob();
        } else if (result != null) {
            stack.push(result);
        } else if (stack.len() > 1) {
            stack.pop();
        } else {
            job = null;
            return;
        }
    }
    job.isInSlice = false;
}

// ---- From the maze's units to the map's ----------------------------------------------------------

// An entity's place and the way it faces, to the nearest quarter turn.
function FrameOf(entity) {
    local origin = entity.GetOrigin();
    local yaw = entity.GetAngles().y;
    local turns = floor(yaw / 90.0 + 0.5).tointeger();
    local cosines = [1, 0, -1, 0];
    return {
        x = origin.x, y = origin.y, z = origin.z, isSquare = fabs(yaw - turns * 90.0) < 0.5,
        along = cosines[turns & 3], down = -cosines[turns & 3], turn = cosines[(turns + 3) & 3]
    };
}

// `x` runs along a row and `y` down a column. Turned by a quarter, the two trade places.
function ToWorld(frame, x, y) {
    if (frame.turn) {
        return ::Vector(frame.x + y * frame.turn, frame.y + x * frame.turn, frame.z);
    }
    return ::Vector(frame.x + x * frame.along, frame.y + y * frame.down, frame.z);
}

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

// ---- Players -------------------------------------------------------------------------------------
// A player is a box 32 wide and 72 high. One who is caught in a wall, or in another player, is
// stuck there, so each gets a separate spot.

// Bots go by either classname, so one may be found twice.
function LivingPlayers() {
    local players = [];
    local seen = {};
    foreach (classname in ["player", "cs_bot"]) {
        for (local player = null; player = Entities.FindByClassname(player, classname);) {
            if (player.GetHealth() > 0 && player.GetTeam() > 1 && !(player in seen)) {
                seen[player] <- true;
                players.push(player);
            }
        }
    }
    return players;
}

// The places where a player's origin puts the player in a wall that has the corners a and b.
function ZoneOf(a, b) {
    return {
        west = (a.x < b.x ? a.x : b.x) - 16, east = (a.x < b.x ? b.x : a.x) + 16,
        south = (a.y < b.y ? a.y : b.y) - 16, north = (a.y < b.y ? b.y : a.y) + 16,
        bottom = a.z - 72, top = a.z + settings.wallHeight + 1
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

// A quick look, which counts the dead too.
function IsAnyoneInZone(maze) {
    local list = Entities;
    foreach (classname in ["player", "cs_bot"]) {
        for (local player = null; player = list.FindByClassname(player, classname);) {
            if (IsInZone(maze, player.GetOrigin())) {
                return true;
            }
        }
    }
    return false;
}

// 8 by 8 spots round a waiting marker, the nearest first. They are so far apart that a player
// blocks at most one.
function WaitingSpots(maze, name) {
    local marker = FindNamed(name);
    local spots = [];
    for (local ring = 1; marker != null && ring <= 4; ring++) {
        local middle = marker.GetOrigin();
        for (local step = 1 - ring; step < ring; step++) {
            local a = step * 72 - 36;
            local b = ring * 72 - 36;
            foreach (offset in [[a, -b], [b, a], [-a, b], [-b, -a]]) {
                local spot = Vector(middle.x + offset[0], middle.y + offset[1], middle.z + 8);
                if (!IsInZone(maze, spot)) {
                    spots.push(spot);
                }
            }
        }
    }
    return spots;
}

// Adds to `spots` as many as fit on a tile, 34 units apart, until there are 64.
function AddTileSpots(maze, tile, spots) {
    local box = TileBox(maze, tile);
    local across = box.width / 34;
    local down = box.depth / 34;
    for (local index = 0; index < across * down && spots.len() < 64; index++) {
        local x = box.x + (2 * (index % across) + 1 - across) * 17;
        spots.push(ToWorld(maze.frame, x, box.y + (2 * (index / across) + 1 - down) * 17));
        spots.top().z += 8;
    }
}

// The waiting area comes first, and then the open tiles nearest `start`, which is one of the ends.
function FindSpots(maze, start) {
    local spots = WaitingSpots(maze, settings.name + "_waiting");
    maze.spots[start] <- spots;
    if (spots.len() < 64) {
        local near = clone maze;  // a job may be using the maze's own distances
        foreach (lines in Search(near, start, 140)) {}  // 140 tiles are few enough for one slice
        foreach (tile in near.reached) {
            if (spots.len() < 64 && (tile == start || (tile != maze.entrance && tile != maze.exit))) {
                AddTileSpots(maze, tile, spots);
            }
        }
    }
}

function IsCrowded(crowd, spot) {
    foreach (at in crowd) {
        if (fabs(at.x - spot.x) < 33 && fabs(at.y - spot.y) < 33 && fabs(at.z - spot.z) < 73) {
            return true;
        }
    }
    return false;
}

// Moves all of `movers` to spots that are clear of the places in `crowd`, or moves none of them.
// Returns "clear", "crowded" if the spots ran out, or "later" if it used the slice to find them.
function MoveToSpots(maze, movers, crowd) {
    local tried = { [maze.entrance] = 0, [maze.exit] = 0 };
    local chosen = [];
    foreach (player in movers) {
        local start = maze.entrance;
        if (!(start in maze.spots)) {
            FindSpots(maze, start);
            return "later";
        }
        local spots = maze.spots[start];
        while (tried[start] < spots.len() && IsCrowded(crowd, spots[tried[start]])) {
            tried[start]++;
        }
        if (tried[start] == spots.len()) {
            return "crowded";
        }
        chosen.push(spots[tried[start]++]);
    }
    foreach (index, player in movers) {
        player.SetOrigin(chosen[index]);
        player.SetVelocity(Vector(0, 0, 0));
    }
    return "clear";
}

function MovePlayersOut(maze) {
    local movers = [];
    local crowd = [];
    foreach (player in (IsAnyoneInZone(maze) ? LivingPlayers() : [])) {
        if (IsInZone(maze, player.GetOrigin())) {
            movers.push(player);
        } else {
            crowd.push(player.GetOrigin());
        }
    }
    return MoveToSpots(maze, movers, crowd);
}

// A player for whom no spot is free stays where they are.
function SendBack(maze, player) {
    local crowd = [];
    foreach (other in LivingPlayers()) {
        if (other != player) {
            crowd.push(other.GetOrigin());
        }
    }
    while (maze != null && player != null && MoveToSpots(maze, [player], crowd) == "later") {
        // The first try only found the spots.
    }
}

// ---- Moving players out of new walls -------------------------------------------------------------

// Whether a player's box there touches a wall, or floor from which there is no way to the exit.
function IsInTheWay(maze, position) {
    local at = ToLocal(maze.frame, position);
    local left = LineAt(maze.columnEdges, at.x - 16);
    local right = LineAt(maze.columnEdges, at.x + 16);
    local bottom = LineAt(maze.rowEdges, at.y + 16);
    for (local row = LineAt(maze.rowEdges, at.y - 16); row <= bottom; row++) {
        for (local tile = TileIndex(maze, left, row), last = tile + right - left; tile <= last; tile++) {
            if (tile >= 0 && maze.toExit[tile] == null && maze.isWall[tile] != null) {
                return true;
            }
        }
    }
    return false;
}

// Nobody is put on a finish.
function CanStandOn(maze, column, row) {
    if (column < 0 || column >= settings.width || row < 0 || row >= settings.height) {
        return false;
    }
    local tile = TileIndex(maze, column, row);
    return maze.toExit[tile] != null && tile != maze.exit;
}

function Clamp(value, middle, reach) {
    return value < middle - reach ? middle - reach : value > middle + reach ? middle + reach : value;
}

// Yields the spots that a player could move to, ring by ring of tiles, the nearest of each ring
// first. Now and then it yields the lines that it has run.
function SpotsNear(maze, position) {
    local at = ToLocal(maze.frame, position);
    local column = LineAt(maze.columnEdges, at.x);
    local row = LineAt(maze.rowEdges, at.y);
    for (local ring = 1; ring <= settings.width + settings.height; ring++) {
        local near = [];
        for (local down = -ring; down <= ring; down++) {
            local isWholeRow = ring == 1 || down == -ring || down == ring;
            for (local across = -ring; across <= ring; across += isWholeRow ? 1 : 2 * ring) {
                if (CanStandOn(maze, column + across, row + down)) {
                    NoteNearestSpot(maze, TileIndex(maze, column + across, row + down), at, near);
                }
                yield 16;
            }
        }
        foreach (entry in near) {
            yield entry.spot;
        }
        foreach (entry in near) {
            local spots = [];
            AddTileSpots(maze, entry.tile, spots);
            yield 8 * spots.len();
            foreach (spot in spots) {
                yield spot;
            }
        }
    }
}

// Adds the spot of a tile that is nearest to `at`, if a player fits on the tile. `near` stays sorted.
function NoteNearestSpot(maze, tile, at, near) {
    local box = TileBox(maze, tile);
    if (box.width >= 34 && box.depth >= 34) {
        local x = Clamp(at.x, box.x, box.width / 2 - 17);
        local y = Clamp(at.y, box.y, box.depth / 2 - 17);
        local entry = { tile = tile, spot = ToWorld(maze.frame, x, y), far = (x - at.x) * (x - at.x) + (y - at.y) * (y - at.y) };
        local place = near.len();
        while (place > 0 && near[place - 1].far > entry.far) {
            place--;
        }
        entry.spot.z += 8;
        near.insert(place, entry);
    }
}

// Moves each player who is in the way to the nearest free spot. It answers as MovePlayersOut does.
function MovePlayersAside(maze) {
    local players = LivingPlayers();
    local crowd = [];
    foreach (player in players) {
        crowd.push(player.GetOrigin());
    }
    local lines = 0;
    foreach (index, player in players) {
        local position = crowd[index];
        if (!IsInZone(maze, position) || !IsInTheWay(maze, position)) {
            maze.searches.rawdelete(player);
            continue;
        }
        if (!(player in maze.searches)) {
            maze.searches[player] <- SpotsNear(maze, position);
        }
        crowd[index] = Vector(0, 0, 99999);  // a player is not in their own way
        for (local isMoved = false; !isMoved;) {
            if (lines > 3000) {
                return "later";
            }
            local next = resume maze.searches[player];
            if (next == null) {
                return "crowded";
            }
            lines += typeof next == "integer" ? next + 24 : 2 * crowd.len() + 12;
            if (typeof next != "integer" && !IsCrowded(crowd, next)) {
                player.SetOrigin(next);
                player.SetVelocity(Vector(0, 0, 0));
                crowd[index] = next;
                delete maze.searches[player];
                isMoved = true;
            }
        }
    }
    return "clear";
}

// ---- The mapper's templates ----------------------------------------------------------------------
// The engine frees the strings of a copy with the copy only if its template lacks the flag "Preserve
// entity names". settings.ownTemplates says what is safe for each template:
//     "free"    clear the flag; that renames nothing, since names were settled as the map loaded
//     "unname"  likewise, and take each copy's name away, since it may remove itself at any time
//     "keep"    leave the flag as it is

// In an instance, the mapper's template may lie inside it or outside.
function OwnTemplateInMap(name) {
    local fixed = NameInMap(name);
    return fixed != name && Entities.FindByName(null, fixed) != null ? fixed : name;
}

function ClearTemplateFlags() {
    foreach (name, treatment in settings.ownTemplates) {
        if (treatment != "keep") {
            DoEntFire(OwnTemplateInMap(name), "AddOutput", "spawnflags 0", 0.0, null, null);
        }
    }
}

// A server has 2048 edicts, so counting further would only make this slice long.
function EntitiesIn(plan) {
    local count = 0;
    for (local index = plan.len() < 2048 ? plan.len() : 2048; index > 0;) {
        count += plan[--index].piece.entities;
    }
    return count;
}

// Learns how many entities a template holds, from a copy that is in `spawned` from an index on.
// False if it holds none and should.
function TakeInCopy(piece, count, first) {
    if (count == 0 && !piece.mayBeEmpty) {
        return false;
    }
    piece.entities = count;
    for (local index = first; piece.losesNames && index < spawned.len(); index++) {
        if (spawned[index].GetName().find("&") == null) {
            spawned[index].__KeyValueFromString("targetname", "");
        }
    }
    return true;
}

// ---- Spawning and removing -----------------------------------------------------------------------

spawnsPerTick <- 16;
reuseSeconds <- 1.25;  // the engine gives a freed edict out again after about a second

// Destroys the entities of `spawned` from an index on. The engine frees a copy's name with the copy,
// and all copies share that one string, so its name goes first.
function DestroyFrom(first) {
    // All the names go before any entity does, since a parent takes its children with it. A numbered
    // name is the copy's own, and must be freed with it.
    foreach (entity in spawned.slice(first)) {
        if (entity.IsValid() && entity.GetName().find("&") == null) {
            entity.__KeyValueFromString("targetname", "");
        }
    }
    foreach (entity in spawned.slice(first)) {
        if (entity.IsValid()) {
            entity.Destroy();
        }
    }
    spawned.resize(first);
}

// New entities join the end of the engine's list. A relay, which takes no edict, is spawned to mark
// that end: whatever follows it in the same call is ours. Returns null if nothing spawned.
function MarkListEnd(frame) {
    local name = NameInMap(settings.name + "_list_end_relay");
    for (local stale = null; stale = Entities.FindByName(null, name);) {
        stale.Destroy();
    }
    maker.__KeyValueFromString("EntityTemplate", NameInMap(settings.name + "_list_end"));
    maker.SpawnEntityAtLocation(ToWorld(frame, 0, 0), Vector(0, 0, 0));
    return Entities.FindByName(null, name);
}

// A batch that the game stopped may have spawned a piece and not yet noted it. That piece follows
// the last entity noted, has a name, and stands where the plan put it.
function CloseStoppedBatch() {
    local batch = openBatch;
    if (batch == null) {
        return;
    }
    local last = spawned.len() > batch.before ? spawned.top() : batch.listEnd;
    local entry = batch.next < batch.plan.len() ? batch.plan[batch.next] : null;
    for (local count = 0; entry && count < entry.piece.entities && last && last.IsValid(); count++) {
        last = Entities.Next(last);
        local offset = last && last.GetName() != "" && last.GetOrigin() - ToWorld(batch.frame, entry.x, entry.y);
        if (offset && offset.Length2D() <= entry.piece.width + entry.piece.depth) {
            spawned.push(last);
        }
    }
    batch.listEnd.Destroy();
    openBatch = null;
}

function RemoveSpawned() {
    CloseStoppedBatch();
    while (spawned.len() > 64) {
        DestroyFrom(spawned.len() - 64);
        yield nextTick;
    }
    DestroyFrom(0);
}

// Spawns one tick's share of a plan, and moves `batch.next` on. Returns "spawned", "empty" if a
// template gave nothing, or "full" if a piece got a slot at or above the limit. That piece is
// destroyed again.
function SpawnPieces(batch) {
    local list = Entities;
    local entities = spawned;
    local limit = settings.edictLimit < settings.highestLimit ? settings.edictLimit : settings.highestLimit;
    local angles = Vector(0, 0, 0);  // walls cannot turn, so each piece is drawn the way it stands
    local last = batch.listEnd;
    local isFull = false;
    local room = spawnsPerTick - 1;  // the relay was one
    for (local end = batch.plan.len(); batch.next < end && room > 0; batch.next++) {
        local entry = batch.plan[batch.next];
        local piece = entry.piece;
        if (piece.entities > room && last != batch.listEnd) {
            break;
        }
        if (piece.entities == 0) {
            room--;
            continue;
        }
        local roomBefore = room;
        local before = entities.len();
        maker.__KeyValueFromString("EntityTemplate", piece.template);
        maker.SpawnEntityAtLocation(ToWorld(batch.frame, entry.x, entry.y), angles);
        if (last != null && !last.IsValid()) {
            throw "a template removed the entity before it, so what it spawned cannot be told";
        }
        for (local entity = list.Next(last); entity; entity = list.Next(entity)) {
            last = entity;
            room--;
            isFull = isFull || entity.entindex() >= limit;
            // An entity that removed itself as it spawned has lost its name, and must not be held.
            if (entity.GetName() == "") {
                continue;
            }
            entities.push(entity);
        }
        if (isFull) {
            DestroyFrom(before);
            return "full";
        }
        if (!TakeInCopy(piece, roomBefore - room, before)) {
            return "empty";
        }
    }
    return "spawned";
}

// Spawns a plan, and keeps no slot at or above the edict limit. `makeRoom(maze)` runs in the same
// call as each batch, so that nobody can walk in between the two; it answers as MovePlayersOut does.
function SpawnPlan(maze, plan, makeRoom) {
    local batch = { frame = maze.frame, plan = plan, next = 0, before = 0, listEnd = null };
    local wasFullAt = null;  // the piece that last got too high a slot
    CloseStoppedBatch();
    while (true) {
        yield nextTick;
        local room = Time() <= shared.busyUntil ? "later" : makeRoom == null ? "clear" : makeRoom(maze);
        if (room == "later") {
            continue;
        }
        shared.busyUntil = Time();  // one maze of the map spawns in a tick
        if (room == "crowded") {
            yield Fail("crowded", { name = settings.name + "_waiting" });
        }
        batch.listEnd = MarkListEnd(maze.frame);
        if (batch.listEnd == null) {
            yield Fail("empty", { name = settings.name + "_list_end" });
        }
        batch.before = spawned.len();
        openBatch = batch;
        local outcome = SpawnPieces(batch);
        openBatch = null;
        batch.listEnd.Destroy();
        if (outcome == "empty") {
            yield Fail("empty", { name = plan[batch.next].piece.template });
        } else if (outcome == "full") {
            // The slots of the last maze may come free. Until then, no maze tries again.
            shared.busyUntil = Time() + reuseSeconds;
            if (wasFullAt == batch.next && maze == standing) {
                yield Fail("left_out", { limit = settings.edictLimit });
            }
            if (wasFullAt == batch.next) {
                yield Fail("full", { limit = settings.edictLimit });
            }
            wasFullAt = batch.next;
        } else if (batch.next == plan.len()) {
            return;
        }
    }
}

// ---- Preparing, once for each map load -----------------------------------------------------------

// Copies of pieces, with the names and sizes that their templates have in this map.
function PiecesInMap(pieces, isSwapped) {
    local copies = [];
    foreach (piece in pieces) {
        local copy = clone piece;
        copy.template = NameInMap(piece.template);
        local treatment = (piece.template in settings.ownTemplates) ? settings.ownTemplates[piece.template] : null;
        copy.template = treatment == null ? copy.template : OwnTemplateInMap(piece.template);
        copy.losesNames <- treatment == "unname";
        copy.mayBeEmpty <- false;
        copy.width = isSwapped ? piece.depth : piece.width;
        copy.depth = isSwapped ? piece.width : piece.depth;
        copies.push(copy);
    }
    return copies;
}

function Prepare(frame) {
    local maze = NewMaze();
    // Turning the maze in Hammer turns the walls' brushes, and turning its func_instance does not.
    // A wall that is spawned and at once destroyed shows which way they lie.
    maze.frame = frame;
    yield SpawnPlan(maze, [{ piece = PiecesInMap([settings.walls[1]], false)[0], x = 0, y = 0 }], null);
    local corner = spawned.top().GetBoundingMaxs();
    local isSwapped = (corner.x > corner.y) != (frame.turn == 0);
    DestroyFrom(0);
    maze.walls = PiecesInMap(settings.walls, isSwapped);
    yield maze.walls.len() * 20;
    yield RunSteps(maze, prepareSteps);
    kept.prepared = maze;
}

// ---- Marking the route ---------------------------------------------------------------------------

// Marks the route with up to settings.routeMarks marks, evenly spaced.
function ShowRoute(maze) {
    if (maze != standing || maze.marks != null) {
        return;
    }
    yield FindRoute(maze, maze.entrance, maze.exit);
    local mark = PiecesInMap([settings.routeMark], false)[0];
    local plan = [];
    // Every second tile of a thin-walled maze is a doorway, too small for a mark.
    local every = settings.wallThickness < settings.tileSize ? 2 : 1;
    every *= (maze.route.len() - 1) / (every * settings.routeMarks) + 1;
    for (local index = 0; index < maze.route.len(); index += every) {
        local box = TileBox(maze, maze.route[index]);
        plan.push({ piece = mark, x = box.x, y = box.y });
        yield 10;
    }
    maze.marks = { first = spawned.len(), end = null };
    yield SpawnPlan(maze, plan, null);
    maze.marks.end = spawned.len();
}

function HideRoute(unused) {
    CloseStoppedBatch();
    local marks = standing == null ? null : standing.marks;
    if (marks != null) {
        local end = marks.end == null ? spawned.len() : marks.end;
        local later = spawned.slice(end);
        spawned.resize(end);
        DestroyFrom(marks.first);
        spawned.extend(later);
        standing.marks = null;
    }
    yield nextTick;
}

function RequestRouteMarks() {
    if (standing != null) {
        Request(ShowRoute, standing, HideRoute);
    }
}

// ---- The race ------------------------------------------------------------------------------------
// The gates shut for a build, and open after a countdown. Each timer calls RaceClock, which goes by
// the time alone, so one left over from an earlier race does no harm.

function SendToGates(input) {
    foreach (name in settings.gates) {
        DoEntFire(NameInMap(name), input, "", 0.0, self, self);
    }
}

// Adds each gate to the places that players must leave.
function PrepareRace(maze) {
    lastMaze = maze;
    foreach (name in settings.gates) {
        local gate = FindNamed(name);
        if (gate == null) {
            Report("missing", { name = name, kind = "func_brush" });
            continue;
        }
        local frame = FrameOf(gate);
        local low = gate.GetBoundingMins();
        local high = gate.GetBoundingMaxs();
        frame.z += low.z;
        maze.zones.push(ZoneOf(ToWorld(frame, low.x, -low.y), ToWorld(frame, high.x, -high.y)));
    }
}

function MoveOutAndShutGates(maze) {
    local room = MovePlayersOut(maze);
    if (room == "clear") {
        SendToGates("Enable");
    }
    return room;
}

function StartRace() {
    standing.zones.resize(1);  // the gates are shut now, and players may lean on them
    race = { start = Time() + settings.countdown, shown = null, isRunning = false };
    finishers = {};
    for (local left = 0; left < settings.countdown + 1; left++) {
        local delay = left < settings.countdown ? settings.countdown - left : 0;
        EntFireByHandle(self, "CallScriptFunction", "RaceClock", delay + 0.02, self, self);
    }
    local end = settings.countdown + settings.timeLimit + 0.02;
    EntFireByHandle(self, "CallScriptFunction", "RaceClock", end, self, self);
}

function HasEveryoneFinished() {
    foreach (player in LivingPlayers()) {
        if (!(player in finishers)) {
            return false;
        }
    }
    return finishers.len() > 0;
}

// A race is over when nobody is running any more. For its first ten seconds that includes those who
// have yet to enter the maze; after that, a player who idles outside holds nobody up.
function EndRaceIfOver() {
    foreach (player in (race == null ? [] : LivingPlayers())) {
        local isInside = IsInZone(lastMaze, player.GetOrigin());
        if (!(player in finishers) && (isInside || Time() < race.start + 10)) {
            return false;
        }
    }
    if (race != null) {
        race = null;
        SendToGates("Disable");
    }
    return true;
}

// `caller` exists only while an input is being handled.
function IsCalledByButton() {
    return ("caller" in getroottable()) && caller != null && caller.GetClassname().find("button") != null;
}

// The next round starts 7 seconds later.
function EndRound(outcome) {
    DoEntFire(NameInMap(settings.name + "_round_end"), "EndRound_" + outcome, "7", 0.0, self, self);
}

function RaceClock() {
    if (race == null) {
        return;
    }
    local left = race.start - Time() * 1.0000003;  // the allowance covers the rounding of game time
    if (left > 0) {
        if (ceil(left) != race.shown) {
            race.shown = ceil(left);
            ScriptPrintMessageCenterAll(MessageText("countdown", { seconds = race.shown.tointeger() }));
            FireRelay("countdown", self);
        }
    } else if (!race.isRunning) {
        // Those who wait on the maze's own tiles start from their spots again.
        if (standing == null || MovePlayersOut(standing) == "later") {
            EntFireByHandle(self, "CallScriptFunction", "RaceClock", 0.02 + Time() * 1.0e-7, self, self);
            return;
        }
        race.isRunning = true;
        SendToGates("Disable");
        ScriptPrintMessageCenterAll(MessageText("go", {}));
        FireRelay("go", self);
    } else if (-left >= settings.timeLimit) {
        race = null;
        if (!HasEveryoneFinished()) {
            Chat("timeout", {});
            FireRelay("timeout", self);
            RequestRouteMarks();
            EndRound("Draw");
        }
    }
}

function CountFinisher(player) {
    local seconds = Time() - race.start;
    local isTerrorist = player.GetTeam() == 2;
    local team = isTerrorist ? MessageText("team_t", {}) : MessageText("team_ct", {});
    finishers[player] <- finishers.len() + 1;
    Chat("finish", { place = finishers[player], time = format("%.2f", seconds), team = team });
    if (finishers[player] == 1) {
        kept.bestTime = kept.bestTime == null || seconds < kept.bestTime ? seconds : kept.bestTime;
        Chat("best", { time = format("%.2f", kept.bestTime) });
        Chat("win", { team = team });
        FireRelay("first", player);
        FireRelay(isTerrorist ? "t_win" : "ct_win", player);
        EndRound(isTerrorist ? "TerroristsWin" : "CounterTerroristsWin");
    }
    FireRelay("finish", player);
    if (HasEveryoneFinished()) {
        race = null;
    }
}

// A player who touches the far end is counted once, and then goes where the settings say.
function Finish(player, end) {
    if (lastMaze == null || player == null || !player.IsValid() || player.GetHealth() <= 0 || player.GetTeam() < 2) {
        return;
    }
    if (race != null && race.isRunning && !(player in finishers)) {
        CountFinisher(player);
    }
}

// ---- Building ------------------------------------------------------------------------------------

// Gunfire can leave RandomInt with only 256 outcomes, so each seed also builds on the one before.
function DrawSeed() {
    local noise = RandomInt(0, 999999999) ^ (Time() * 64).tointeger();
    shared.seedState = Scramble((shared.seedState ^ noise) & 0x7FFFFFFF);
    return settings.seed != null ? settings.seed : 1 + shared.seedState % 999999999;
}

// Whether a maze stands is asked when the press's turn comes, after any clearing queued before it.
function Press(seed) {
    yield settings.reroll || standing == null ? Build(seed) : 0;
}

// Finds the map's entities, and leaves the maze of a seed in `planned`. The old maze still stands.
function PlanMaze(seed) {
    if (kept.prepared == null && FindNamed(settings.layout) == null) {
        yield Fail("mismatch", {});
    }
    local marker = FindNamed(settings.marker);
    if (marker == null) {
        yield Fail("missing", { name = settings.marker, kind = "info_target" });
    }
    local frame = FrameOf(marker);
    if (!frame.isSquare) {
        yield Fail("bad_yaw", { name = settings.marker, yaw = marker.GetAngles().y });
    }
    if (maker == null) {
        ClearTemplateFlags();
    }
    maker = FindNamed(settings.name + "_maker");
    if (maker == null) {
        yield Fail("missing", { name = settings.name + "_maker", kind = "env_entity_maker" });
    }
    yield kept.prepared == null ? Prepare(frame) : 0;

    local maze = clone kept.prepared;
    local farCorner = ToWorld(frame, maze.columnEdges.top(), maze.rowEdges.top());
    maze.frame = frame;
    maze.zones = [ZoneOf(ToWorld(frame, maze.columnEdges[0], maze.rowEdges[0]), farCorner)];
    maze.spots = {};
    maze.plan = [];
    SeedRandom(maze, seed);
    yield RunSteps(maze, planSteps);
    yield nextTick;
    local need = EntitiesIn(maze.plan);
    yield nextTick;
    if (settings.edictsTaken + need > settings.edictLimit) {
        yield Fail("no_room", { need = need, live = settings.edictsTaken, limit = settings.edictLimit });
    }
    maze.seed = seed;
    maze.extras = [];
    yield ListPlaces(maze);
    planned = maze;
}

function TakeDown() {
    standing = null;
    race = null;
    CancelHookTimers();
    return RemoveSpawned();
}

function NoteStanding(maze, seed, event) {
    standing = maze;
    kept.lastSeed = seed;
    printl(settings.name + ": seed " + seed);
    FireRelay(event, self);
    if (settings.shiftEvery > 0) {
        shiftDue = Time() + settings.shiftEvery;
        EntFireByHandle(self, "CallScriptFunction", "ShiftClock", settings.shiftEvery + 0.02, self, self);
    }
}

function Build(seed) {
    if (job.stops == 0) {
        era++;
        FireRelay("started", self);
    }
    yield PlanMaze(seed);
    yield TakeDown();
    PrepareRace(planned);
    yield SpawnPlan(planned, planned.plan, MoveOutAndShutGates);
    NoteStanding(planned, seed, "built");
    StartRace();
}

function RemoveHalfMaze(unused) {
    if (standing == null && lastMaze != null) {
        SendToGates("Disable");
    }
    yield standing == null ? TakeDown() : 0;
}

function Clear(unused) {
    era++;
    yield TakeDown();
    SendToGates("Disable");
    FireRelay("cleared", self);
}

// A stranger's press does not cancel a race. After one it is a rematch, even without re-rolls.
function PressInRace() {
    if (!EndRaceIfOver()) {
        return Chat("busy", {});
    }
    // Those who finished start again with the others. One call each keeps this call short.
    foreach (player, place in finishers) {
        if (player.IsValid() && player != activator) {
            EntFireByHandle(self, "CallScriptFunction", "RecallFinisher", 0.0, player, self);
        }
    }
    Request(Rematch, DrawSeed(), RemoveHalfMaze);
}

function Rematch(seed) {
    // A second press may have come while the first was being built.
    if (race == null) {
        yield Build(settings.reroll || standing == null ? seed : kept.lastSeed);
    }
}

function RecallFinisher() {
    SendBack(lastMaze, activator);
}

// ---- Shifting walls ------------------------------------------------------------------------------

// Builds a new maze round the players. With a fixed seed, each shift takes the next seed.
function Shift(unused) {
    if (standing == null) {
        return;
    }
    local seed = settings.seed != null ? (kept.lastSeed + 1) & 0x7FFFFFFF : DrawSeed();
    yield PlanMaze(seed);
    local maze = planned;
    yield Search(maze, maze.exit, maze.isWall.len());
    maze.toExit = maze.distance;
    maze.searches = {};
    standing = null;
    lastMaze = maze;
    yield RemoveSpawned();
    yield SpawnPlan(maze, maze.plan, MovePlayersAside);
    NoteStanding(maze, seed, "shifted");
}

// A timer that is left over from an earlier maze finds that no shift is due.
function ShiftClock() {
    local isWanted = race != null;  // after the race, the route may be marked
    if (isWanted && shiftDue != null && shiftDue <= Time() * 1.0000003) {
        shiftDue = null;
        Request(Shift, null, RemoveHalfMaze);
    }
}

// ---- What the mapper's hooks can call ------------------------------------------------------------
// The mapper's code runs in a table of its own, so it sees these names and none of the others here.
// A place is { column, row }, counted from 0.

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
        local maze = standing;
        if (maze == null) {
            return null;
        }
        local at = ToLocal(maze.frame, position);
        local place = { column = LineAt(maze.columnEdges, at.x), row = LineAt(maze.rowEdges, at.y) };
        return IsOnGrid(place.column, place.row) && IsInZone(maze, position) ? place : null;
    }

    function tile_position(column, row) {
        local box = BoxAt(column, row);
        return ToWorld(standing.frame, box.x, box.y);
    }

    function route_tiles() {
        return clone StandingMaze().routePlaces;
    }

    function dead_ends() {
        return clone StandingMaze().deadEndPlaces;
    }

    function show_route() {
        RequestRouteMarks();
    }

    function hide_route() {
        Request(HideRoute, null, null);
    }

    function spawn_on_tile(template, column, row) {
        local box = BoxAt(column, row);
        if (!(template in extraPieces)) {
            // Its size is learnt from its first copy, which therefore gets a tick to itself.
            local piece = { template = template, width = box.width, depth = box.depth, entities = spawnsPerTick };
            extraPieces[template] <- PiecesInMap([piece], false)[0];
            extraPieces[template].template = OwnTemplateInMap(template);
        }
        standing.extras.push({ piece = extraPieces[template], x = box.x, y = box.y });
        Request(SpawnExtras, standing, null);
    }

    function after(seconds, code) {
        if (typeof code != "function") {
            throw "after() takes a function: write its name, with no quotes and no ()";
        }
        CallHookLater(code, [], (seconds > 0.01 ? seconds : 0.01) + Time() * 1.0e-7, runningEra);
    }

    function players() {
        return LivingPlayers();
    }

    function send_back(player) {
        SendBack(standing, player);
    }
};

function StandingMaze() {
    if (standing == null) {
        throw "no maze stands now: ask in on_built(), or while maze_seed() is not null";
    }
    return standing;
}

function IsOnGrid(column, row) {
    return column >= 0 && column < settings.width && row >= 0 && row < settings.height;
}

function BoxAt(column, row) {
    if (!IsOnGrid(column, row)) {
        throw "the maze has no tile " + column + "," + row;
    }
    return TileBox(StandingMaze(), TileIndex(standing, column, row));
}

function SpawnExtras(maze) {
    local plan = maze.extras;
    maze.extras = [];
    yield maze == standing ? SpawnPlan(maze, plan, null) : 0;
}

function LoadHooks() {
    hooks = { self = self };
    foreach (name, code in hookApi) {
        hooks[name] <- code.bindenv(this);
    }
    CallHookLater(DefineHooks, [], 0.0, null);
}

// ---- The steps that these settings need ----------------------------------------------------------

prepareSteps <- [PrepareGrid, PrepareRooms, PreparePieces];
shapeSteps <- [CarveWilson, OpenLoops];
planSteps <- [Shape, MergeWalls];

// ---- The mapper's hooks --------------------------------------------------------------------------

function DefineHooks() {
// From the file "game.nut"
function on_built() {
    printl("route " + route_tiles().len());
}
}

// For nutmaze check: {"wallThickness": 128, "algorithm": "wilson", "symmetric": false, "forumAxes": false, "trigger": "button", "players": 10, "playerEdicts": 11}
// nutmaze_checksum 78723989 (how nutmaze knows that this file was not edited)
