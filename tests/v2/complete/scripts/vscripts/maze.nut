// A maze that is new at every press, for CS:GO. Written by nutmaze.
// The logic_script "maze_script" runs this file.
// Made for the map "../../maps/maze.vmf"
//
// One press, from the button to the last wall:
//   1. generate_maze() draws a seed and asks for a build. RunSlice does a little of it in each tick.
//   2. Build carves a grid of tiles from the seed, and covers its walls with pieces: that is the plan.
//   3. The old maze is taken down.
//   4. SpawnPlan moves players out of the way and spawns the pieces, a few in each tick.
//   5. The seed is printed, and the relay maze_on_built fires.

// ---- What the map calls --------------------------------------------------------------------------

function generate_maze() {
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

// Returns the activator to the start.
function send_back() {
    SendBack(standing, activator);
}

// ---- Settings ------------------------------------------------------------------------------------

settings <- {
    // Safe to edit here. To keep a change, make it in maze.toml.
    seed = null,  // null draws a new one at every press
    reroll = true,  // whether a press replaces a maze that stands
    edictLimit = 1900,  // the maze keeps no slot at or above this, or above highestLimit
    messages = {
        failed = ["The maze has a problem. The server console says what."],
        missing = ["the map has no ", "kind", " named ", "name", ". Add it, or inject the maze again."],
        mismatch = ["this script was made for another map, or for other settings. Build or inject again, then compile the map and install its script."],
        empty = ["the template ", "name", " spawned nothing. Check that the map has it, the names in its Template keys, and that sv_env_entity_makers_enabled is 1."],
        bad_yaw = ["", "name", " has yaw ", "yaw", ". Turn the maze by quarter turns only."],
        no_room = ["not built: it needs ", "need", " edicts, ", "live", " are in use and the limit is ", "limit", ". Use a smaller maze or fewer entities."],
        full = ["not built: the server has too few free edicts below the limit of ", "limit", ". Use a smaller maze or fewer entities."],
        crowded = ["not built: too many players are inside. Add an info_target named ", "name", " outside the entrance."],
        bad_seed = ["build_seed takes a whole number from 0 to 2147483647."],
        stopped = ["the script was stopped three times in a row. See the errors above."],
    },  // each is a list of texts, with the name of a value between each two

    // Generated to match the map. Do not edit these.
    nutmaze = 2,  // the format of this table
    name = "maze",
    marker = "maze_chunk_maker",  // stands on the floor, in the middle of the top left tile
    layout = "maze_layout_fe6af26d",  // only a map that was made for this script has an entity of this name
    highestLimit = 2016,
    edictsTaken = 0,  // by the map and the players, where that leaves the maze little room
    wallHeight = 128,
    width = 5,  // tiles
    height = 5,
    tileSize = 128,  // units
    entrance = [0, 0],  // column and row
    exit = [4, 4],
    longestRun = 11,  // tiles in one wall entity
    walls = [
        { template = "maze_chunk1", width = 128, depth = 128 }, { template = "maze_chunk1_x2", width = 256, depth = 128 },
        { template = "maze_chunk1_x3", width = 384, depth = 128 }, { template = "maze_chunk1_x4", width = 512, depth = 128 },
        { template = "maze_chunk1_y2", width = 128, depth = 256 }, { template = "maze_chunk1_y3", width = 128, depth = 384 },
        { template = "maze_chunk1_y4", width = 128, depth = 512 },
    ],
    buildId = "164b64b7",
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

        // Set for each maze.
        state = 0, increment = 0,  // of the random numbers
        isWall = null,  // by tile
        distance = null, reached = null,  // see Search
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
    for (local row = 0; row < down; row++) {
        for (local column = 0; column < across; column++) {
            local room = RoomIndex(maze, column, row);
            local tile = TileIndex(maze, RoomLine(column, across, settings.width), RoomLine(row, down, settings.height));
            maze.rooms.push(room);
            maze.roomTiles[room] = tile;
            maze.isRoom[room] = 1;
            maze.blank[tile] = false;
            if (maze.rooms.len() % 32 == 0) {
                yield 32 * linesPerRoom;
            }
        }
    }
}

// ---- Backtracker ---------------------------------------------------------------------------------
// Walk to a random new room for as long as there is one. At a dead end, go back to the last room
// that offered a choice. The result has long, winding corridors and one route between any two rooms.
// The random step and the opening of a passage are written out here, for speed.

function CarveBacktracker(maze) {
    local isNew = clone maze.isRoom;
    local room = maze.rooms[0];
    local isWall = maze.isWall;
    local tiles = maze.roomTiles;
    local roomSteps = maze.roomSteps;
    local tileSteps = maze.tileSteps;
    local lists = directionLists;
    local down = roomSteps[1];
    local state = maze.state;
    local increment = maze.increment;
    local stack = [null];  // the rooms that offered a choice
    local uncarved = maze.rooms.len() - 1;  // once all are carved, there is no need to walk back
    local linesPerStep = 12;
    isNew[room] = 0;
    while (room) {
        local steps = 0;
        for (; room && steps < 128; steps++) {
            local open = isNew[room + 1] + isNew[room + down] * 2 + isNew[room - 1] * 4 + isNew[room - down] * 8;
            if (open) {
                local ways = lists[open];
                local direction = ways[0];
                if (1 in ways) {
                    stack.push(room);
                    state = (state * 1103515245 + increment) & 0x7FFFFFFF;
                    direction = ways[((state >> 16) * ways.len()) >> 15];
                }
                local step = tileSteps[direction];
                isWall[tiles[room] + step] = false;
                room += roomSteps[direction];
                isWall[tiles[room] - step] = false;
                isNew[room] = 0;
                room = --uncarved ? room : null;
            } else {
                room = stack.pop();
            }
        }
        yield steps * linesPerStep;
    }
    maze.state = state;
}

// ---- From tiles to entities ----------------------------------------------------------------------

// By width * 65536 + depth.
function IndexBySize(pieces) {
    local bySize = {};
    foreach (piece in pieces) {
        bySize[piece.width * 65536 + piece.depth] <- piece;
    }
    return bySize;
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
                local piece = bySize[size];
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

// ---- Spawning and removing -----------------------------------------------------------------------

spawnsPerTick <- 16;
reuseSeconds <- 1.25;  // the engine gives a freed edict out again after about a second

// Destroys the entities of `spawned` from an index on. The engine frees a copy's name with the copy,
// and all copies share that one string, so its name goes first.
function DestroyFrom(first) {
    foreach (entity in spawned.slice(first)) {
        if (entity.IsValid()) {
            entity.__KeyValueFromString("targetname", "");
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
    if (entry && last.IsValid()) {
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
        local before = entities.len();
        maker.__KeyValueFromString("EntityTemplate", piece.template);
        maker.SpawnEntityAtLocation(ToWorld(batch.frame, entry.x, entry.y), angles);
        for (local entity = list.Next(last); entity; entity = list.Next(entity)) {
            last = entity;
            room--;
            isFull = isFull || entity.entindex() >= limit;
            entities.push(entity);
        }
        if (isFull) {
            DestroyFrom(before);
            return "full";
        }
        if (entities.len() == before) {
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
    local need = maze.plan.len();
    if (settings.edictsTaken + need > settings.edictLimit) {
        yield Fail("no_room", { need = need, live = settings.edictsTaken, limit = settings.edictLimit });
    }
    planned = maze;
}

function TakeDown() {
    standing = null;
    return RemoveSpawned();
}

function NoteStanding(maze, seed, event) {
    standing = maze;
    kept.lastSeed = seed;
    printl(settings.name + ": seed " + seed);
    FireRelay(event, self);
}

function Build(seed) {
    if (job.stops == 0) {
        FireRelay("started", self);
    }
    yield PlanMaze(seed);
    yield TakeDown();
    yield SpawnPlan(planned, planned.plan, MovePlayersOut);
    NoteStanding(planned, seed, "built");
}

function RemoveHalfMaze(unused) {
    yield standing == null ? TakeDown() : 0;
}

function Clear(unused) {
    yield TakeDown();
    FireRelay("cleared", self);
}

// ---- The steps that these settings need ----------------------------------------------------------

prepareSteps <- [PrepareGrid, PrepareRooms, PreparePieces];
shapeSteps <- [CarveBacktracker];
planSteps <- [Shape, MergeWalls];

// For nutmaze check: {"wallThickness": 128, "algorithm": "backtracker", "symmetric": false, "forumAxes": false, "trigger": "button", "players": 10, "playerEdicts": 11}
// nutmaze_checksum a86cf45b (how nutmaze knows that this file was not edited)
