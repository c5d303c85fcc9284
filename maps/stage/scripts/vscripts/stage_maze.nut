// A maze that is new at every press, for CS:GO. Written by nutmaze.
// The logic_script "stage_script" runs this file.
//
// One press, from the button to the last wall:
//   1. generate_maze() asks for a build. RunSlice does a little of it in each tick.
//   2. Build draws a seed, carves a grid of tiles from it, and plans the pieces that cover its walls.
//   3. Players are moved out of the way, and the old maze is taken down.
//   4. The pieces are spawned, a few in each tick.
//   5. The seed is printed, and the relay stage_on_built fires.

// ---- Settings ------------------------------------------------------------------------------------
// These are safe to edit here. To keep a change, make it in maze.toml.

settings <- {
    seed = null,  // null draws a new one at every press
    reroll = true,  // whether a press replaces a maze that stands
    edictLimit = 1900,  // do not build if the server would use this many edicts
    rerollOnTouch = false,  // whether a touch of the trigger replaces a maze that stands
    triggerOutput = null,  // null takes the usual output of the trigger's class
    atFinish = null,  // "return", "stay" or the name of an entity
    // Each message is a list of texts, with the name of a value between each two.
    messages = {
        failed = ["The maze has a problem. The server console says what."],
        missing = ["the map has no ", "kind", " named ", "name", ". Add it, or inject the maze again."],
        mismatch = ["this script was made for another map, or for other settings. Build or inject again, then compile the map and install its script."],
        empty = ["the template ", "name", " spawned nothing. Check that the map has it, the names in its Template keys, and that sv_env_entity_makers_enabled is 1."],
        bad_yaw = ["", "name", " has yaw ", "yaw", ". Turn the maze by quarter turns only."],
        no_room = ["not built: it needs ", "need", " edicts, ", "live", " are in use and the limit is ", "limit", ". Use a smaller maze or fewer entities."],
        full = ["not built yet: the server has too few free edicts below the limit of ", "limit", ". It will be tried again. If this lasts, use a smaller maze or fewer entities."],
        left_out = ["the maze stands, but the route's marks or a hook's pieces were left out: the server has too few free edicts below the limit of ", "limit", "."],
        crowded = ["not built: too many players are inside. Add an info_target named ", "name", " outside the entrance."],
        bad_seed = ["build_seed takes a whole number from 0 to 2147483647."],
        stopped = ["the script was stopped three times in a row. See the errors above."],
        no_blocks = ["the walls are built from straight runs, which take about twice the edicts of blocks, because a func_instance has turned the maze. Turn it in Hammer instead."],
        stays = ["This maze stays. The button cannot replace it."],
        in_use = ["Someone is in the maze. Press again when they are through."],
        team_t = ["Terrorists"],
        team_ct = ["Counter-Terrorists"],
        through = ["Through the maze in ", "time", " seconds!"],
    },
};

// ---- What the map calls --------------------------------------------------------------------------

function generate_maze() {
    local press = PressInHand();
    if (press.isButton) {
        Request(NewJob(Press, press, IsPressWanted));
    } else {
        Request(NewJob(Build, null, IsRerollWanted));
    }
}

function build_seed(seed) {
    if (IsSeed(seed)) {
        Request(NewJob(Build, seed));
    } else {
        ReportFailure("bad_seed");
    }
}

// Builds the last maze again, even in a later round. Before the first build, it draws a new one.
function replay_maze() {
    Request(NewJob(Build, kept.lastSeed));
}

function clear_maze() {
    Request(NewJob(Clear));
}

// The triggers on the two end tiles call these, and the one that fills the maze calls the third.
function touch_entrance() {
    ReachEnd(activator, "entrance");
}

function touch_exit() {
    ReachEnd(activator, "exit");
}

function leave_maze() {
    if (activator != null) {
        EndRun(activator);
    }
}

// The mapper's entity calls this. A player who trails through a touch trigger must not pull the
// maze from under those ahead.
function own_trigger() {
    if (isTouchTrigger && !settings.rerollOnTouch) {
        Request(NewJob(Build, null, IsNoMazeStanding));
    } else {
        Request(NewJob(Press, PressInHand(), IsPressWanted));
    }
}

// The game calls this in each round, when the map's entities are there.
function OnPostSpawn() {
    LoadHooks();
    ConnectOwnTrigger();
}

// ---- Building and clearing -----------------------------------------------------------------------
// These are tasks, which run a slice at a time. "Tasks", below, says how they yield.

// With no seed it draws one.
function Build(seed) {
    if (job.seed == null) {
        job.seed = seed != null ? seed : DrawSeed();
        era++;
        FireRelay("on_started");
    }
    yield Call(PlanMaze());
    local maze = job.maze;
    yield NextTick();  // moving a crowd cannot be cut into slices, so it gets a fresh one
    // The old maze stays unless the first new piece shows that there are edicts for the rest.
    yield Call(TryFirstPiece(maze.wallGroup));  // if it stayed, its children might pick an old wall for their parent
    if (!KeepClear(MovePlayersOut)) {
        TakeBack(maze.wallGroup, 0);
        yield Fail("crowded", { name = OurName("waiting") });
    }
    if (stepsLeft <= 0) {
        yield NextTick();
    }
    ForgetMaze();
    yield Call(ReplaceWalls(maze));
    FireRelay("on_built");
}

function ReplaceWalls(maze) {
    isRebuilding = true;
    retry = null;
    yield Call(DiscardAllBut(maze.wallGroup));
    yield Call(RemoveDiscarded());
    yield Call(SpawnGroup(maze.wallGroup));
    standing = maze;
    isRebuilding = false;
    kept.lastSeed = maze.seed;
    printl(manifest.name + ": seed " + maze.seed);
    foreach (listener in wallListeners) {
        listener();
    }
}

// Ends the game that was played in the maze. Its walls must come down next.
function ForgetMaze() {
    isRebuilding = true;
    standing = null;
    finishers = {};
    secondsSpent = {};
    CancelHookTimers();
}

function TakeDown() {
    ForgetMaze();
    runs = {};
    yield Call(DiscardAllBut(null));
    yield Call(RemoveDiscarded());
    isRebuilding = false;
}

function Clear(unused) {
    retry = null;
    era++;
    yield Call(TakeDown());
    FireRelay("on_cleared");
}

// Follows each job that failed. It leaves the old maze if that is still whole, and else no walls.
function CleanUp(unused) {
    DiscardUnfinished();
    if (isRebuilding || standing == null) {
        yield Call(TakeDown());
    } else {
        yield Call(RemoveDiscarded());
    }
}

// ---- Tasks ---------------------------------------------------------------------------------------
// The game stops a script that runs too long in one call. So long work is written as tasks: generator
// functions, which RunSlice runs for one slice in each tick. A task yields in three ways:
//     yield Call(Other(x));   runs another task, and goes on when that has ended
//     yield NextTick();       goes on in the next slice
//     yield Fail(...);        ends the whole job
// Each of the three returns true, which tells a task that has yielded from one that has ended.
// A long loop takes its steps from stepsLeft, and yields NextTick() when none are left.

stepsPerSlice <- 1300;  // a step is the work on one tile, room or piece: up to about 14 lines
stepsLeft <- 0;
isSliceOver <- false;
tasks <- [];  // the one that is running is last, after the one that called it

function IsSliceFull(steps = 1) {
    stepsLeft -= steps;
    return stepsLeft <= 0;
}

function NextTick() {
    isSliceOver = true;
    return true;
}

// A function with no yield in it is no generator. It has run already, and has given null.
function Call(task) {
    if (task != null) {
        tasks.push(task);
    }
    return true;
}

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

// ---- Rooms ---------------------------------------------------------------------------------------
// Rooms are the tiles at even columns and rows. They are always open, and carving only opens the
// passage between two of them. Rooms have flat arrays of their own, with a border like the grid's.

// A set of directions is a number with one bit for each: 1 right, 2 down, 4 left and 8 up.
// This gives the list of the directions in each set.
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
    local across = (manifest.width + 1) / 2;
    local down = (manifest.height + 1) / 2;
    local count = (down + 2) * (across + 1);
    maze.roomsAcross <- across;
    maze.roomsDown <- down;
    maze.roomSteps <- [1, across + 1, -1, -across - 1];  // by direction
    maze.rooms <- [];
    maze.roomTiles <- array(count, null);
    maze.isRoom <- array(count, 0);  // 0 for the border, else 1
    maze.doors <- array(count, 0);  // the set of directions in which a passage may be opened
    for (local row = 0; row < down; row++) {
        local firstRoom = RoomIndex(maze, 0, row);
        local firstTile = TileIndex(maze, 0, RoomLine(row, down, manifest.height));
        local upAndDown = (row < down - 1 ? 2 : 0) + (row > 0 ? 8 : 0);
        for (local column = 0; column < across; column++) {
            local room = firstRoom + column;
            local tile = firstTile + RoomLine(column, across, manifest.width);
            maze.rooms.push(room);
            maze.roomTiles[room] = tile;
            maze.isRoom[room] = 1;
            maze.doors[room] = upAndDown + (column < across - 1 ? 1 : 0) + (column > 0 ? 4 : 0);
            maze.blank[tile] = false;
            if (IsSliceFull()) {
                yield NextTick();
            }
        }
    }
}

// Opens the passage from a room, from both of its ends, and returns the room behind it.
function Join(maze, room, direction) {
    local next = room + maze.roomSteps[direction];
    local step = maze.tileSteps[direction];
    maze.isWall[maze.roomTiles[room] + step] = false;
    maze.isWall[maze.roomTiles[next] - step] = false;
    return next;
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
    maze.state <- Scramble(seed);
    maze.increment <- Scramble(maze.state) | 1;
}

// A number from 0 to count - 1, for a count up to 65536. The high bits are the most random ones.
function RandomBelow(maze, count) {
    maze.state = (maze.state * 1103515245 + maze.increment) & 0x7FFFFFFF;
    return ((maze.state >> 16) * count) >> 15;
}

// Any one item of a list. A list of one uses up no random number.
function PickRandom(maze, items) {
    return items.len() > 1 ? items[RandomBelow(maze, items.len())] : items[0];
}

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

// ---- From wall tiles to straight runs ------------------------------------------------------------

function PreparePieces(maze) {
    maze.wallsBySize <- IndexBySize(maze.walls);
    maze.wallRows <- [];  // for each row, the tiles that can be walls
    for (local row = 0; row < manifest.height; row++) {
        if (IsSliceFull(1 + manifest.width / 3)) {
            yield NextTick();
        }
        maze.wallRows.push([]);
        for (local tile = TileIndex(maze, 0, row); maze.blank[tile] != null; tile++) {
            if (maze.blank[tile]) {
                maze.wallRows[row].push(tile);
            }
        }
    }
}

// Adds to the plan a run that starts at a tile and goes the way that is longer. Returns how many
// tiles it looked at.
function CoverRun(maze, uncovered, tile, row) {
    local stride = maze.stride;
    local column = tile % stride;
    local longest = manifest.longestRun;
    local across = 1;
    local down = 1;
    while (uncovered[tile + across] && across < longest) {
        across++;
    }
    for (local below = tile + stride; uncovered[below] && down < longest; below += stride) {
        if (uncovered[below - 1] && uncovered[below + 1] && !uncovered[below + stride]) {
            break;  // going on would only cut another wall in two
        }
        down++;
    }
    local isDown = down > across;
    local x = maze.columnEdges[column];
    local y = maze.rowEdges[row];
    // The run is shortened until there is a piece of its size.
    for (local tiles = isDown ? down : across; tiles > 0; tiles--) {
        local width = maze.columnEdges[isDown ? column + 1 : column + tiles] - x;
        local depth = maze.rowEdges[isDown ? row + tiles : row + 1] - y;
        local size = SizeKey(width, depth);
        if (size in maze.wallsBySize) {
            local step = isDown ? stride : 1;
            for (local index = 1; index < tiles; index++) {
                uncovered[tile + index * step] = false;
            }
            local piece = PickRandom(maze, maze.wallsBySize[size]);
            maze.plan.push({ piece = piece, x = x + width / 2, y = y + depth / 2 });
            return across + down;
        }
    }
}

// Covers the walls with straight runs, from the top left. On a lattice of rooms no cover has fewer.
function MergeWalls(maze) {
    local uncovered = clone maze.isWall;
    foreach (row, tiles in maze.wallRows) {
        foreach (tile in tiles) {
            if (uncovered[tile]) {
                stepsLeft -= 1 + CoverRun(maze, uncovered, tile, row);
                if (stepsLeft <= 0) {
                    yield NextTick();
                }
            }
        }
        if (IsSliceFull(1 + tiles.len() / 4)) {
            yield NextTick();
        }
    }
}

// ---- Division ------------------------------------------------------------------------------------
// Cut the rooms in two with a wall that has one door, then do the same to each part. The result
// has long straight walls.

function CarveDivision(maze) {
    local parts = [[0, 0, maze.roomsAcross, maze.roomsDown]];
    while (parts.len() > 0) {
        local part = parts.pop();
        local column = part[0];
        local row = part[1];
        local across = part[2];
        local down = part[3];
        if (across > down || (across == down && across > 1 && RandomBelow(maze, 2) == 0)) {
            local cut = 1 + RandomBelow(maze, across - 1);
            Join(maze, RoomIndex(maze, column + cut - 1, row + RandomBelow(maze, down)), 0);
            parts.push([column, row, cut, down]);
            parts.push([column + cut, row, across - cut, down]);
        } else if (down > 1) {
            local cut = 1 + RandomBelow(maze, down - 1);
            Join(maze, RoomIndex(maze, column + RandomBelow(maze, across), row + cut - 1), 1);
            parts.push([column, row, across, cut]);
            parts.push([column, row + cut, across, down - cut]);
        }
        if (IsSliceFull(2)) {
            yield NextTick();
        }
    }
}

// ---- Drawing from a list -------------------------------------------------------------------------

// Removes any one item from a list and returns it.
function TakeRandom(maze, items) {
    local index = RandomBelow(maze, items.len());
    local item = items[index];
    items[index] = items.top();
    items.pop();
    return item;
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
        if (IsSliceFull(2)) {
            yield NextTick();
        }
    }
    local toOpen = (deadEnds.len() * manifest.loopsPerMille + 500) / 1000;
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
        if (IsSliceFull(8)) {
            yield NextTick();
        }
    }
}

// ---- The calls that differ between games: CS:GO --------------------------------------------------

// Bots go by either classname, and a bot with a name may turn up under both.
function AllPlayers() {
    local players = [];
    local isListed = {};
    foreach (classname in ["player", "cs_bot"]) {
        for (local player = Entities.FindByClassname(null, classname); player; player = Entities.FindByClassname(player, classname)) {
            if (!(player in isListed)) {
                isListed[player] <- true;
                players.push(player);
            }
        }
    }
    return players;
}

// CS:GO has no IsAlive, and a dead player who is observing may have 1 health.
function MayBeAlive(player) {
    return player.GetHealth() > 0 && player.GetTeam() > 1;
}

function IsSurelyAlive(player) {
    return player.GetHealth() > 1 && player.GetTeam() > 1;
}

function SpeedOf(player) {
    return player.GetVelocity();
}

function SetSpeed(player, velocity) {
    player.SetVelocity(velocity);
}

// Chat gives the first character of a line special meanings, so a space goes first.
function Say(text) {
    ScriptPrintMessageChatAll(" " + text);
}

function SayCentre(text) {
    ScriptPrintMessageCenterAll(text);
}

// `entity` names a game_round_end. A `team` of null is a draw. The next round starts in 7 seconds.
function EndRound(entity, team) {
    local outcome = team == null ? "Draw" : team == 2 ? "TerroristsWin" : "CounterTerroristsWin";
    DoEntFire(entity, "EndRound_" + outcome, "7", 0.0, self, self);
}

// ---- State that all the parts share --------------------------------------------------------------
// The game runs this script anew in each round, so only what is in the root table outlives a round.

standing <- null;  // the maze that players can run in, if there is one
isRebuilding <- false;  // from the removal of the first old wall until the last new one is there
wallListeners <- [];  // functions that are called whenever new walls are whole
job <- null;  // the work in hand; see NewJob
shared <- null;  // in the root table, for all the mazes of the map
kept <- null;  // in the root table, for this maze
namePrefix <- "";  // a func_instance may add these to the names of our entities
nameSuffix <- "";

function LoadState() {
    if (!("nutmazeShared" in getroottable())) {
        ::nutmazeShared <- { busyUntil = -1.0, reusableAt = -1.0, seedState = 0, byScript = {} };
    }
    shared = ::nutmazeShared;
    local key = self.GetName() + manifest.buildId;
    if (!(key in shared.byScript)) {
        shared.byScript[key] <- { lastSeed = null, prepared = null, carvedAhead = null, bestTime = null };
    }
    kept = shared.byScript[key];

    // Our other entities have the same prefix or suffix as this one.
    local plainName = manifest.name + "_script";
    local start = self.GetName().tolower().find(plainName);
    if (start != null) {
        namePrefix = self.GetName().slice(0, start);
        nameSuffix = self.GetName().slice(start + plainName.len());
    }
}

// The allowance covers the rounding of game time, which is a 32-bit float.
function IsDue(time) {
    return time <= Time() * 1.0000003;
}

// After days on one map a short delay would round to nothing, and the call would come in this tick.
function CallLater(name, seconds) {
    EntFireByHandle(self, "CallScriptFunction", name, seconds + Time() * 1.0e-7, self, self);
}

// ---- Calling the mapper's hooks ------------------------------------------------------------------
// Each hook gets a call from the engine to itself, so neither an error in it nor the time that it
// takes can stop the maze.
//
// Each build and each clearing begins an era. A timer belongs to the era of the event that led to
// it, and ends when the maze of that era is taken down. The file's top level belongs to no era.

hooks <- {};  // the table that the mapper's code runs in
hookCalls <- [];  // that are waiting
era <- 0;
runningEra <- null;  // of the hook that was called last

function CallHookLater(code, arguments, seconds, era) {
    hookCalls.push({ due = Time() + seconds, code = code, arguments = arguments, era = era, isTimer = seconds > 0 });
    EntFireByHandle(self, "CallScriptFunction", "RunHook", seconds, self, self);
}

function RunHook() {
    foreach (index, waiting in hookCalls) {
        if (IsDue(waiting.due)) {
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

// ---- Finding entities, and firing relays ---------------------------------------------------------
// The first handle that a script takes to an entity costs the engine a string until the map changes,
// and too many strings crash the server. So entities are addressed by name wherever that will do.

function NameInMap(name) {
    return namePrefix + name + nameSuffix;
}

// Such as "maze_gate", for the role "gate".
function OurName(role) {
    return manifest.name + "_" + role;
}

namesByRole <- {};  // every press needs the same few, and joining strings is slow

function OurNameInMap(role) {
    if (!(role in namesByRole)) {
        namesByRole[role] <- NameInMap(OurName(role));
    }
    return namesByRole[role];
}

// The plain name finds an entity that the mapper placed outside the instance.
function FindNamed(name) {
    return Entities.FindByName(null, NameInMap(name)) || Entities.FindByName(null, name);
}

function FireRelay(role, player = null) {
    DoEntFire(OurNameInMap(role), "Trigger", "", 0.0, player || self, self);
    if (role in hooks) {
        CallHookLater(hooks[role], player == null ? [] : [player], 0.0, era);
    }
}

// ---- Messages ------------------------------------------------------------------------------------
// A message is a list of texts, with the name of a value between each two. An empty one is not shown.

function MessageText(key, values = null) {
    local text = "";
    foreach (index, part in settings.messages[key]) {
        text += index % 2 == 0 ? part : values[part];
    }
    return text;
}

function Report(key, values = null) {
    local text = MessageText(key, values);
    if (text != "") {
        printl(manifest.name + ": " + text);
    }
}

function Chat(key, values = null) {
    local text = MessageText(key, values);
    if (text != "") {
        Say(text);
    }
}

function ReportFailure(key, values = null) {
    Report(key, values);
    Chat("failed");
    FireRelay("on_failed");
}

// ---- The clock -----------------------------------------------------------------------------------
// A part that waits for something adds a function to clockChecks, which returns true for as long as
// it waits. The checks go by the time and the state alone, so an extra call does no harm.

clockChecks <- [];
clockWoundAt <- -1.0;

function RunClockIn(seconds) {
    CallLater("RunClock", seconds + 0.02);
}

// Two calls are queued, so that the clock outlives one that the game stops.
function KeepClockGoing() {
    if (Time() >= clockWoundAt + 0.9) {
        RunClockIn(1);
        RunClockIn(2);
        clockWoundAt = Time();
    }
}

function RunClock() {
    foreach (check in clockChecks) {
        if (check()) {
            KeepClockGoing();
        }
    }
}

// ---- Jobs ----------------------------------------------------------------------------------------
// Building, shifting, clearing and marking are jobs, which run one at a time. If the game stops a
// job, the job starts again from its beginning. So each must be safe to repeat.

requests <- [];  // the jobs that wait for their turn
retry <- null;  // a build that failed for a passing reason: { job, due }
sliceQueuedAt <- null;  // when the next call of RunSlice was queued; null if none is

function NewJob(work, argument = null, isWanted = null) {
    return {
        work = work,  // a task, which is given `argument`
        argument = argument,
        isWanted = isWanted,  // is asked once, with `argument`, when the job's turn comes
        isAccepted = false,
        seed = null,  // of the maze that the job builds
        maze = null,
        keepClear = null,  // is given `maze` before each slice, and moves players out of the way
        isInSlice = false,
        stops = 0,
        tries = 0,
        outcome = null  // "failed", or "failed for now"
    };
}

function QueueSlice() {
    CallLater("RunSlice", 0.01);
    sliceQueuedAt = Time();
}

// A request replaces one of its kind that is still waiting, so button spam cannot pile up.
function Request(newJob) {
    if (sliceQueuedAt == null) {
        RunClockIn(1);  // in case the game stops the first slice before it queues the second
        QueueSlice();
    }
    foreach (index, waiting in requests) {
        if (waiting.work == newJob.work && waiting.isWanted == newJob.isWanted) {
            requests.remove(index);
            break;
        }
    }
    requests.push(newJob);
}

function Fail(key, values = null) {
    ReportFailure(key, values);
    job.outcome = "failed";
    return NextTick();
}

// Like Fail, but a build is tried again later. Only its first failure is reported.
function FailForNow(key, values = null) {
    if (job.tries == 0) {
        ReportFailure(key, values);
    }
    job.outcome = "failed for now";
    return NextTick();
}

function CheckJobs() {
    if (sliceQueuedAt != null && Time() > sliceQueuedAt * 1.000001 + 0.1) {
        QueueSlice();  // the chain of slices was broken
    }
    if (retry != null && IsDue(retry.due) && job == null && requests.len() == 0) {
        Request(retry.job);
        retry = null;
    }
    return retry != null || job != null || requests.len() > 0;
}

clockChecks.push(CheckJobs);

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
function ToWorld(frame, x, y, height = 0) {
    if (frame.turn) {
        return ::Vector(frame.x + y * frame.turn, frame.y + x * frame.turn, frame.z + height);
    }
    return ::Vector(frame.x + x * frame.along, frame.y + y * frame.down, frame.z + height);
}

// ---- Groups of spawned entities, and removing them -----------------------------------------------
// The walls are one group, the route's marks are another, and so is each thing that a hook spawns.

groups <- {};  // the set of those that may have entities
unfinished <- null;  // the group that is being spawned
discarded <- [];  // entities that wait to be destroyed
reuseSeconds <- 1.25;  // the engine gives a freed edict out again after about a second

// `done` counts the entries of the plan that have been spawned. `slots` has each entity's edict slot.
function NewGroup(frame, plan) {
    return { frame = frame, plan = plan, done = 0, entities = [], slots = [], edictsNeeded = 0 };
}

// Leaves the group's entities to RemoveDiscarded. The group can then be spawned again.
function Discard(group) {
    discarded.extend(group.entities);
    group.entities = [];
    group.slots = [];
    group.done = 0;
    groups.rawdelete(group);
}

function DiscardUnfinished() {
    if (unfinished != null) {
        Discard(unfinished);
        unfinished = null;
    }
}

// `spared` may be null.
function DiscardAllBut(spared) {
    foreach (group, unused in clone groups) {
        if (group != spared) {
            Discard(group);
            if (IsSliceFull(1 + group.plan.len() / 2)) {
                yield NextTick();
            }
        }
    }
}

// The engine frees a copy's name with the copy, though all copies share that one string. So a copy
// loses its name before it is destroyed.
function Unname(entity) {
    if (entity.IsValid() && entity.GetName().find("&") == null) {  // a numbered name is not shared
        entity.__KeyValueFromString("targetname", "");
    }
}

function DestroyAll(entities) {
    foreach (entity in entities) {
        Unname(entity);  // all of them first, since a parent takes its children with it
    }
    foreach (entity in entities) {
        if (entity.IsValid()) {
            entity.Destroy();
        }
    }
}

function RemoveDiscarded() {
    if (discarded.len() > 0) {
        shared.reusableAt = Time() + reuseSeconds;
    }
    foreach (entity in discarded) {
        Unname(entity);
        if (IsSliceFull()) {
            yield NextTick();
        }
    }
    while (discarded.len() > 0) {
        local count = discarded.len() < 32 ? discarded.len() : 32;
        DestroyAll(discarded.slice(-count));
        discarded.resize(discarded.len() - count);
        if (IsSliceFull(8 * count)) {
            yield NextTick();
        }
    }
}

// ---- Telling our entities from all others --------------------------------------------------------
// New entities join the end of the engine's list. A relay, which takes no edict, is spawned to mark
// that end: whatever follows it in the same call is ours.

maker <- null;  // the env_entity_maker that spawns everything
listEnd <- null;
newest <- null;  // the last entity of the list, during a batch

function FindMaker() {
    return FindNamed(OurName("maker"));
}

// Returns false if the relay did not spawn.
function MarkListEnd(frame) {
    maker.__KeyValueFromString("EntityTemplate", OurNameInMap("list_end"));
    maker.SpawnEntityAtLocation(ToWorld(frame, 0, 0), Vector(0, 0, 0));
    listEnd = Entities.FindByName(null, OurNameInMap("list_end_relay"));
    newest = listEnd;
    return listEnd != null;
}

function UnmarkListEnd() {
    listEnd.Destroy();
}

function RemoveStaleListEnd() {
    local stale = Entities.FindByName(null, OurNameInMap("list_end_relay"));
    if (stale != null) {
        stale.Destroy();
    }
}

// ---- Spawning ------------------------------------------------------------------------------------
// What one slice spawns is a batch. A server crashes when it runs out of edicts, so the script reads
// the slot of each new entity, and keeps none at or above the limit.

spawnsPerTick <- 32;
noTurn <- Vector(0, 0, 0);  // walls cannot turn, so each piece is drawn the way that it stands
spawnsLeft <- null;  // in this batch; null while there is none

function EdictLimit() {
    return settings.edictLimit < manifest.highestLimit ? settings.edictLimit : manifest.highestLimit;
}

// Returns false if nothing spawns.
function OpenBatch(frame) {
    shared.busyUntil = Time();  // only one maze of the map spawns in a tick
    if (!MarkListEnd(frame)) {
        return false;
    }
    spawnsLeft = spawnsPerTick - 1;  // the mark was one
    return true;
}

function CloseBatch() {
    if (spawnsLeft != null) {
        spawnsLeft = null;
        UnmarkListEnd();
    }
}

// A slice that the game stopped may have spawned a piece and not yet noted it. That piece follows
// the last entity noted, has a name, and stands where the plan put it.
function CloseStoppedBatch() {
    local group = unfinished;
    if (spawnsLeft != null && group != null && group.done < group.plan.len()) {
        local entry = group.plan[group.done];
        local planned = ToWorld(group.frame, entry.x, entry.y);
        local entity = newest.IsValid() ? Entities.Next(newest) : null;
        for (local count = 0; entity != null && count < entry.piece.entities; count++) {
            if (entity.GetName() != "" && (entity.GetOrigin() - planned).Length2D() <= entry.piece.width + entry.piece.depth) {
                group.entities.push(entity);
            }
            entity = count + 1 < entry.piece.entities ? Entities.Next(entity) : null;
        }
    }
    spawnsLeft = null;
    RemoveStaleListEnd();
}

// Spawns one entry of a group's plan. Returns the highest slot that it took, or null if it is empty.
function SpawnCopy(group, entry) {
    maker.__KeyValueFromString("EntityTemplate", entry.piece.template);
    maker.SpawnEntityAtLocation(ToWorld(group.frame, entry.x, entry.y), noTurn);
    if (newest != null && !newest.IsValid()) {
        throw "a template removed the entity before it in the list, so its copy cannot be found";
    }
    local spawnsBefore = spawnsLeft;
    local highest = null;
    local entity = ::Entities.Next(newest);
    while (entity) {
        local slot = entity.entindex();
        // An entity that removed itself as it spawned has lost its name, and must not be held.
        if (entity.GetName() != "") {
            group.entities.push(entity);
            group.slots.push(slot);
            if (entry.piece.losesNames) {
                Unname(entity);
            }
        }
        newest = entity;
        spawnsLeft--;
        highest = highest == null || slot > highest ? slot : highest;
        entity = ::Entities.Next(entity);
    }
    if (highest != null || entry.piece.mayBeEmpty) {
        entry.piece.entities = spawnsBefore - spawnsLeft;
        return highest || 0;
    }
    return highest;
}

// The first piece of a new maze got the lowest free slot. That shows how many are left below the
// limit, to which the old maze will add its own.
function IsRoomLeft(group, slot) {
    local room = EdictLimit() - slot - 1 + group.entities.len();
    if (room >= group.edictsNeeded) {
        return true;
    }
    foreach (other, unused in groups) {
        foreach (oldSlot in (other == group ? [] : other.slots)) {
            room += oldSlot < slot ? 1 : 0;
        }
        stepsLeft -= other.slots.len();
    }
    return room >= group.edictsNeeded;
}

// Destroys a group's entities from an index on. The batch cannot go on after that, so the task
// must wait for the next tick.
function TakeBack(group, first) {
    DestroyAll(group.entities.slice(first));
    group.entities.resize(first);
    group.slots.resize(first);
}

// Spawns a group's plan, or only the first `count` entries of it.
function SpawnGroup(group, count = 0x7FFFFFFF) {
    unfinished = group;
    groups[group] <- true;
    local limit = EdictLimit();
    local end = count < group.plan.len() ? count : group.plan.len();
    local waitedAt = null;  // the entry that last got too high a slot
    while (group.done < end) {
        local entry = group.plan[group.done];
        local hasTurn = spawnsLeft == null ? Time() > shared.busyUntil : entry.piece.entities <= spawnsLeft;
        if (!hasTurn || stepsLeft <= 0) {
            yield NextTick();
            continue;
        }
        if (spawnsLeft == null && !OpenBatch(group.frame)) {
            yield Fail("empty", { name = OurName("list_end") });
        }
        local first = group.entities.len();
        local slot = SpawnCopy(group, entry);
        stepsLeft -= 16;
        if (slot == null) {
            yield Fail("empty", { name = entry.piece.template });
        } else if (slot < limit && (group.done > 0 || IsRoomLeft(group, slot))) {
            group.done++;
        } else {
            // Slots that were freed lately may come back. Until then, no maze of the map spawns.
            local isFirstWait = waitedAt != group.done;
            shared.busyUntil = isFirstWait && shared.reusableAt > Time() ? shared.reusableAt : Time() + reuseSeconds;
            waitedAt = group.done;
            TakeBack(group, first);
            yield NextTick();
            if (!isFirstWait) {
                yield FailForNow(job.seed == null ? "left_out" : "full", { limit = settings.edictLimit });
            }
        }
    }
    if (group.done < count) {
        unfinished = null;
    }
}

// Spawns a group's first piece only to see that there is room for the group, and destroys it again.
function TryFirstPiece(group) {
    yield Call(SpawnGroup(group, 1));
    TakeBack(group, 0);
    group.done = 0;
    group.edictsNeeded = 0;
    yield NextTick();
}

// ---- The mapper's templates ----------------------------------------------------------------------
// The engine frees the strings of a copy with the copy only if its template lacks the flag "Preserve
// entity names". manifest.ownTemplates says what is safe for each template:
//     "free"    clear the flag; that renames nothing, since names were settled as the map loaded
//     "unname"  likewise, and take each copy's name away, since it may remove itself at any time
//     "keep"    leave the flag as it is

// In an instance, the mapper's template may lie inside it or outside.
function OwnTemplateInMap(name) {
    local fixed = NameInMap(name);
    return fixed != name && Entities.FindByName(null, fixed) != null ? fixed : name;
}

function ClearTemplateFlags() {
    foreach (name, treatment in manifest.ownTemplates) {
        if (treatment != "keep") {
            DoEntFire(OwnTemplateInMap(name), "AddOutput", "spawnflags 0", 0.0, null, null);
        }
    }
}

// A server has 2048 edicts, so counting further would only make this slice long.
function EntitiesIn(plan) {
    local count = 0;
    for (local index = 0; index < plan.len() && index < 2048; index++) {
        count += plan[index].piece.entities;
    }
    return count;
}

// ---- Preparing, once for each map load -----------------------------------------------------------

// A copy of a piece of the manifest, with the name that its template has in this map.
function PieceInMap(piece) {
    local copy = clone piece;
    copy.template = NameInMap(piece.template);
    local isOwn = piece.template in manifest.ownTemplates;
    if (isOwn) {
        copy.template = OwnTemplateInMap(piece.template);
    }
    copy.losesNames <- isOwn && manifest.ownTemplates[piece.template] == "unname";
    copy.mayBeEmpty <- false;
    return copy;
}

// Adds a PieceInMap to `copies` for each of `pieces`. `isTurned` swaps their widths and depths.
function CopyPieces(pieces, copies, isTurned) {
    foreach (piece in pieces) {
        local copy = PieceInMap(piece);
        copy.width = isTurned ? piece.depth : piece.width;
        copy.depth = isTurned ? piece.width : piece.depth;
        copies.push(copy);
        if (IsSliceFull(4)) {
            yield NextTick();
        }
    }
}

// Spawns a piece, notes the corners of its bounds, and destroys it in the same tick.
function MeasurePiece(frame, piece, bounds) {
    local sample = NewGroup(frame, [{ piece = PieceInMap(piece), x = 0, y = 0 }]);
    yield Call(SpawnGroup(sample, 1));
    bounds.low <- sample.entities[0].GetBoundingMins();
    bounds.high <- sample.entities[0].GetBoundingMaxs();
    TakeBack(sample, 0);
    DiscardUnfinished();
    yield NextTick();
}

// Leaves in kept.prepared the uncarved maze that each build starts from.
function Prepare(frame) {
    local maze = { walls = [], floors = [], itemPieces = [] };
    // Turning the maze in Hammer turns the walls' brushes, and turning its func_instance does not.
    // A wall that is longer than it is thick shows which way they lie.
    local bounds = {};
    yield Call(MeasurePiece(frame, manifest.walls[1], bounds));
    local isTurned = (bounds.high.x > bounds.high.y) != (frame.turn == 0);
    yield Call(CopyPieces(manifest.walls, maze.walls, isTurned));
    yield Call(CopyPieces(manifest.floors, maze.floors, isTurned));
    yield Call(CopyPieces(manifest.items, maze.itemPieces, false));
    foreach (piece in maze.floors) {
        piece.mayBeEmpty = true;  // an empty template stands for air
    }
    foreach (step in prepareSteps) {
        yield Call(step(maze));
    }
    kept.prepared = maze;
}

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

// ---- Finding the maze in the map, once in each round ---------------------------------------------

site <- null;  // { frame, zone }: where the marker puts the maze, and the space that it fills

function IsSiteKnown() {
    return site != null && maker.IsValid();
}

// Sets `site` and `maker`. The first build after a map has loaded prepares the maze too.
function FindSite() {
    site = null;
    if (kept.prepared == null && FindNamed(manifest.layout) == null) {
        yield Fail("mismatch");
    }
    local marker = FindNamed(manifest.marker);
    if (marker == null) {
        yield Fail("missing", { name = manifest.marker, kind = "info_target" });
    }
    local frame = FrameOf(marker);
    if (!frame.isSquare) {
        yield Fail("bad_yaw", { name = manifest.marker, yaw = marker.GetAngles().y });
    }
    if (maker == null || !maker.IsValid()) {
        ClearTemplateFlags();
        yield NextTick();  // for those inputs to arrive
        maker = FindMaker();
    }
    if (maker == null) {
        yield Fail("missing", { name = OurName("maker"), kind = "env_entity_maker" });
    }
    if (kept.prepared == null) {
        yield Call(Prepare(frame));
    }
    local grid = kept.prepared;
    local nearCorner = ToWorld(frame, grid.columnEdges[0], grid.rowEdges[0]);
    local farCorner = ToWorld(frame, grid.columnEdges.top(), grid.rowEdges.top());
    site = { frame = frame, zone = ZoneOf(nearCorner, farCorner) };
}

// ---- Distances -----------------------------------------------------------------------------------
// A search spreads outward from one tile. `distance` has the steps to each tile that it has met, and
// null for the others. `reached` lists those tiles, nearest first.

function NewSearch(maze, start) {
    local search = { maze = maze, distance = array(maze.isWall.len(), null), reached = [start], done = 0 };
    search.distance[start] = 0;
    return search;
}

// Spreads from up to `count` more tiles. Returns false once there is nowhere left to go.
function Spread(search, count) {
    local isWall = search.maze.isWall;
    local distance = search.distance;
    local reached = search.reached;
    for (local end = search.done + count; search.done < end && search.done < reached.len(); search.done++) {
        local tile = reached[search.done];
        foreach (step in search.maze.tileSteps) {
            if (isWall[tile + step] == false && distance[tile + step] == null) {
                distance[tile + step] = distance[tile] + 1;
                reached.push(tile + step);
            }
        }
    }
    return search.done < reached.len();
}

function SpreadEverywhere(search) {
    while (Spread(search, 32)) {
        if (IsSliceFull(32)) {
            yield NextTick();
        }
    }
}

// ---- The shortest route --------------------------------------------------------------------------

// The neighbour of a tile that is one step nearer to where a search began.
function StepBack(search, tile) {
    foreach (step in search.maze.tileSteps) {
        if (search.distance[tile + step] == search.distance[tile] - 1) {
            return tile + step;
        }
    }
}

// Fills `route` with the tiles of a shortest route, from `goal` back to where the search began.
function FindRoute(search, goal, route) {
    yield Call(SpreadEverywhere(search));
    route.push(goal);
    while (search.distance[route.top()] > 0) {
        route.push(StepBack(search, route.top()));
        if (IsSliceFull()) {
            yield NextTick();
        }
    }
}

// ---- Places, as the hooks know them --------------------------------------------------------------

function PlaceOf(maze, tile) {
    return { column = tile % maze.stride, row = tile / maze.stride - 1 };
}

// Lists the route and the dead ends now, in slices, so that a hook gets them at no cost.
function ListPlaces(maze) {
    local search = NewSearch(maze, maze.entrance);
    local route = [];
    yield Call(FindRoute(search, maze.exit, route));
    route.reverse();
    maze.routePlaces <- [];
    foreach (tile in route) {
        maze.routePlaces.push(PlaceOf(maze, tile));
        if (IsSliceFull()) {
            yield NextTick();
        }
    }
    maze.deadEndPlaces <- [];
    foreach (tile in search.reached) {
        if (IsDeadEnd(maze, tile) && tile != maze.entrance && tile != maze.exit) {
            maze.deadEndPlaces.push(PlaceOf(maze, tile));
        }
        if (IsSliceFull(2)) {
            yield NextTick();
        }
    }
}

// The places on a shortest path between two tiles, or null if there is none that keeps off `avoided`.
function PathBetween(maze, from, to, avoided) {
    if (maze.isWall[from] || maze.isWall[to]) {
        return null;
    }
    local search = NewSearch(maze, to);
    foreach (tile in avoided) {
        if (tile != from && tile != to) {
            search.distance[tile] = -2;  // it counts as met, and is no tile's step back
        }
    }
    local canGoOn = true;
    while (search.distance[from] == null && canGoOn) {
        canGoOn = Spread(search, 16);
    }
    if (search.distance[from] == null) {
        return null;
    }
    local places = [PlaceOf(maze, from)];
    for (local tile = from; tile != to; places.push(PlaceOf(maze, tile))) {
        tile = StepBack(search, tile);
    }
    return places;
}

// ---- From a seed to a plan -----------------------------------------------------------------------

plansMade <- 0;

function IsSeed(value) {
    return typeof value == "integer" && value >= 0 && value <= 0x7FFFFFFF;
}

// Gunfire can leave RandomInt with only 256 outcomes, so each seed also builds on the one before.
function DrawSeed() {
    if (kept.carvedAhead != null && settings.seed == null) {
        return kept.carvedAhead.seed;
    }
    local noise = RandomInt(0, 999999999) ^ (Time() * 64).tointeger();
    shared.seedState = Scramble((shared.seedState ^ noise) & 0x7FFFFFFF);
    return settings.seed != null ? settings.seed : 1 + shared.seedState % 999999999;
}

// The part of planning that needs nothing from the map.
function Carve(maze, seed) {
    maze.seed <- seed;
    maze.items <- {};
    maze.plan <- [];
    SeedRandom(maze, seed);
    foreach (step in planSteps) {
        yield Call(step(maze));
    }
    yield Call(ListPlaces(maze));
}

// Leaves the maze of the job's seed in job.maze. Nothing that players see changes yet.
function PlanMaze() {
    if (!IsSiteKnown()) {
        yield Call(FindSite());
    }
    local maze = clone kept.prepared;
    if (kept.carvedAhead != null && kept.carvedAhead.seed == job.seed) {
        maze = kept.carvedAhead;
        kept.carvedAhead = null;
    } else {
        yield Call(Carve(maze, job.seed));
    }
    plansMade++;
    maze.build <- plansMade;  // tells one build from another; a shift keeps the old maze's
    maze.frame <- site.frame;
    maze.zones <- [site.zone];  // where no player may be while walls appear
    maze.spots <- {};  // see StartSpots
    maze.marks <- null;  // the group of the route's marks

    yield NextTick();
    local need = EntitiesIn(maze.plan);
    if (manifest.edictsTaken + need > settings.edictLimit) {
        yield Fail("no_room", { need = need, live = manifest.edictsTaken, limit = settings.edictLimit });
    }
    maze.wallGroup <- NewGroup(site.frame, maze.plan);
    maze.wallGroup.edictsNeeded = need;
    job.maze = maze;
}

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

// ---- Who is running ------------------------------------------------------------------------------
// A run begins on a player's own start tile. It ends when they leave the maze in any way, which the
// trigger that fills the maze reports. So one who reaches the goal during a run went through the maze.

hasFinish <- true;  // whether the map has the triggers for this
runs <- {};  // by player
finishers <- {};  // of this maze, by player: their place
secondsSpent <- {};  // by player: in this maze, since they last finished
idleSeconds <- 30;  // a runner who has stood still for this long keeps nobody from a new maze

function BeginRun(player, start) {
    if (hasFinish) {
        runs[player] <- { start = start, began = Time(), movedAt = Time(), seenAt = Time(), position = player.GetOrigin() };
        KeepClockGoing();
    }
}

function EndRun(player) {
    runs.rawdelete(player);
}

function MayFinish(player) {
    return manifest.finishTeam == null || player.GetTeam() == manifest.finishTeam;
}

// A dead player touches no trigger, so one who is running is alive even with 1 health.
function IsPlaying(player) {
    return IsSurelyAlive(player) || ((player in runs) && MayBeAlive(player));
}

function WatchRunners() {
    foreach (player, run in clone runs) {
        if (!player.IsValid() || !MayBeAlive(player)) {
            EndRun(player);
            continue;
        }
        if ((player.GetOrigin() - run.position).Length2D() > manifest.player.radius) {
            run.position = player.GetOrigin();
            run.movedAt = Time();
        }
        secondsSpent[player] <- ((player in secondsSpent) ? secondsSpent[player] : 0) + Time() - run.seenAt;
        run.seenAt = Time();
    }
    return runs.len() > 0;
}

clockChecks.push(WatchRunners);

// Whether a new maze would spoil the run of someone other than `presser`. An idler does not count,
// nor does one who has had `patience` seconds in this maze.
function IsAnotherRunning(presser, patience) {
    WatchRunners();
    foreach (player, run in runs) {
        if (player != presser && Time() - run.movedAt < idleSeconds && secondsSpent[player] < patience) {
            return true;
        }
    }
    return false;
}

// ---- Moving players ------------------------------------------------------------------------------

// The tile that a player starts from. In a symmetric maze the second team starts from the exit.
function StartOf(maze, player) {
    return manifest.symmetric && player.GetTeam() == 3 ? maze.exit : maze.entrance;
}

function PutOnSpot(player, spot) {
    player.SetOrigin(spot);
    SetSpeed(player, Vector(0, 0, 0));
}

// The positions of the living players, apart from `movers`.
function CrowdWithout(movers) {
    local isMoving = {};
    foreach (player in movers) {
        isMoving[player] <- true;
    }
    local crowd = [];
    foreach (player in AllPlayers()) {
        if (!(player in isMoving) && MayBeAlive(player)) {
            crowd.push(player.GetOrigin());
        }
    }
    return crowd;
}

// Moves all of `movers` to free spots at their starts. If the spots run out it moves none of them,
// and returns false.
function MoveToStart(maze, movers) {
    if (movers.len() == 0) {
        return true;
    }
    local crowd = CrowdWithout(movers);
    local tried = { [maze.entrance] = 0, [maze.exit] = 0 };  // how far each list of spots is used up
    local taken = {};  // in a small symmetric maze, the two lists hold the same spots
    local chosen = [];
    foreach (player in movers) {
        local start = StartOf(maze, player);
        local spots = StartSpots(maze, start);
        local index = tried[start];
        while (index < spots.len() && ((spots[index].ToKVString() in taken) || IsCrowded(crowd, spots[index]))) {
            index++;
        }
        if (index == spots.len()) {
            return false;
        }
        tried[start] = index + 1;
        taken[spots[index].ToKVString()] <- true;
        chosen.push(spots[index]);
    }
    foreach (index, player in movers) {
        // One who is put on the maze's own tiles has no start line left to cross.
        EndRun(player);
        if (IsInZone(maze, chosen[index])) {
            BeginRun(player, StartOf(maze, player));
        }
        PutOnSpot(player, chosen[index]);
    }
    stepsLeft -= 16 * movers.len();
    return true;
}

function MovePlayersOut(maze) {
    return MoveToStart(maze, PlayersInZone(maze));
}

// Runs `move` on the job's maze now, and again before each later slice of the job. So it runs in the
// same call as each batch of walls, and nobody can walk in between the two. Returns false if it
// found too few spots.
function KeepClear(move) {
    if (!move(job.maze)) {
        return false;
    }
    job.keepClear = move;
    return true;
}

// ---- What a player's press does ------------------------------------------------------------------
// A press is { player, isButton }. Unlike the relays, it never spoils another player's run.

// `caller` and `activator` exist only while an input is being handled.
function PressInHand() {
    local root = getroottable();
    local isButton = ("caller" in root) && caller != null && caller.GetClassname().find("button") != null;
    return { player = ("activator" in root) ? activator : null, isButton = isButton };
}

// The message that says why a press does nothing; null if it does something.
function ObjectionTo(press) {
    if (standing != null && !settings.reroll) {
        return "stays";
    }
    if (IsAnotherRunning(press.player, manifest.patience)) {
        return "in_use";
    }
    return null;
}

refusedAt <- {};  // by message

// Says why a button does nothing, unless the chat still shows that: everybody reads it.
function Refuse(key) {
    if (!(key in refusedAt) || IsDue(refusedAt[key] + 10)) {
        refusedAt[key] <- Time();
        Chat(key);
    }
}

function IsPressWanted(press) {
    local objection = ObjectionTo(press);
    if (objection != null && press.isButton && job.tries == 0) {
        Refuse(objection);
    }
    return objection == null;
}

function IsRerollWanted(unused) {
    return settings.reroll || standing == null;
}

function Press(press) {
    yield Call(Build(IsRerollWanted(null) ? null : kept.lastSeed));
}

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

// ---- Shifting walls ------------------------------------------------------------------------------
// The players in the maze are held in place from before the first old wall goes until the last new
// one is there, so that nobody gains by the gap. For a small maze, that is no time at all.

holds <- {};  // by player: where they are held

// Holding a player keeps their speed over the ground, but lets no fall build up.
function HoldPlayers(maze) {
    local newcomers = [];
    foreach (player in PlayersInZone(maze)) {
        if (!(player in holds) || (player.GetOrigin() - holds[player]).Length() > manifest.tileSize) {
            holds.rawdelete(player);  // not held yet, or teleported by something else
            newcomers.push(player);
        } else if ((player.GetOrigin() - holds[player]).LengthSqr() > 0) {
            local speed = SpeedOf(player);
            player.SetOrigin(holds[player]);
            SetSpeed(player, Vector(speed.x, speed.y, 0));
        }
    }
    stepsLeft -= 2 * holds.len();
    return !isRebuilding || MoveToStart(maze, newcomers);
}

// Returns a list of { player, position }.
function StartHolding(maze) {
    local positions = [];
    local held = {};
    foreach (player in PlayersInZone(maze)) {
        local position = player.GetOrigin();
        held[player] <- position;
        positions.push({ player = player, position = position });
    }
    holds = held;
    job.keepClear = HoldPlayers;
    stepsLeft -= 2 * holds.len();
    return positions;
}

// Builds a new maze round the players. With a fixed seed, each shift takes the next seed.
function Shift(unused) {
    if (job.seed == null) {
        job.seed = settings.seed != null ? (kept.lastSeed + 1) & 0x7FFFFFFF : DrawSeed();
    }
    yield Call(PlanMaze());
    local maze = job.maze;
    maze.build = standing.build;
    local search = NewSearch(maze, maze.exit);
    yield Call(SpreadEverywhere(search));
    maze.toExit <- search.distance;
    foreach (tile, unused in maze.items) {
        maze.toExit[tile] = null;
    }

    // The old maze stays unless the first new piece shows that there are edicts for the rest.
    yield NextTick();
    yield Call(TryFirstPiece(maze.wallGroup));

    local moves = {};
    yield Call(FindMoves(maze, StartHolding(maze), moves));
    isRebuilding = true;
    standing = maze;
    foreach (player, spot in moves) {
        if (player.IsValid() && (player in holds) && IsInZone(maze, player.GetOrigin())) {
            holds[player] = spot;
            PutOnSpot(player, spot);
        }
    }
    if (!KeepClear(HoldPlayers)) {
        yield Fail("crowded", { name = OurName("waiting") });
    }
    yield Call(ReplaceWalls(maze));
    FireRelay("on_shifted");
}

function IsAnyMazeStanding(unused) {
    return standing != null;
}

function RequestShift() {
    Request(NewJob(Shift, null, IsAnyMazeStanding));
}

// ---- Running jobs in slices ----------------------------------------------------------------------

lastSliceAt <- null;

// The first task of every job.
function RunJob() {
    if (discarded.len() > 0) {
        yield Call(RemoveDiscarded());  // what a stopped slice left
    }
    local isWanted = job.isWanted;
    if (job.isAccepted || isWanted == null || isWanted(job.argument)) {
        job.isAccepted = true;
        local work = job.work;
        yield Call(work(job.argument));
    }
}

// A stalled server can trip the loop guard on any script, at any line.
function RecoverFromStop() {
    CloseStoppedBatch();
    DiscardUnfinished();
    tasks.clear();
    job.stops++;
    if (job.stops >= 3) {
        FailForNow("stopped");
    }
}

// Each try waits longer than the last, up to half a minute.
function PlanRetry() {
    local again = NewJob(job.work, job.argument, job.isWanted);
    again.seed = job.seed;
    if (job.work == Shift && isRebuilding) {
        again = NewJob(Build, job.seed);  // no maze is left to shift
    }
    again.tries = job.tries + 1;
    retry = { job = again, due = Time() + (again.tries < 10 ? 3 * again.tries : 30) };
    KeepClockGoing();
}

function RunTasks() {
    stepsLeft = stepsPerSlice;
    isSliceOver = false;
    if (job.keepClear != null && !KeepClear(job.keepClear)) {
        return Fail("crowded", { name = OurName("waiting") });
    }
    if (tasks.len() == 0) {
        tasks.push(RunJob());
    }
    while (!isSliceOver && tasks.len() > 0) {
        local hasYielded = resume tasks.top();
        if (!hasYielded) {
            tasks.pop();
        }
    }
    CloseBatch();
}

function RunSlice() {
    if (Time() == lastSliceAt) {
        return;  // a stop has left two chains of slices, and this ends one
    }
    if (job == null && requests.len() == 0) {
        sliceQueuedAt = null;
        return;
    }
    QueueSlice();  // first, so that the chain outlives a slice that is stopped
    lastSliceAt = Time();
    if (job == null) {
        job = requests.remove(0);
    }
    if (job.isInSlice) {
        RecoverFromStop();
    }
    job.isInSlice = true;
    if (job.outcome == null) {
        RunTasks();
    }
    if (job.outcome != null) {
        if (job.outcome == "failed for now" && job.seed != null) {
            PlanRetry();
        }
        tasks.clear();
        job = NewJob(CleanUp);
    } else if (tasks.len() == 0) {
        job = null;
    } else {
        job.isInSlice = false;
    }
}

// ---- Reaching the goal ---------------------------------------------------------------------------

isCompleteMap <- false;
destinationSpots <- null;

function TeamName(player) {
    return MessageText(player.GetTeam() == 2 ? "team_t" : "team_ct");
}

function AnnounceFinish(player, run, isFirst) {
    if (isCompleteMap) {
        Chat("through", { time = format("%.2f", Time() - run.began), team = TeamName(player) });
    }
}

// A player counts once for each maze, except that the complete map without a race times every run.
function Counts(player) {
    return MayFinish(player) && (isCompleteMap || !(player in finishers));
}

function CountFinisher(player, run) {
    local isFirst = finishers.len() == 0;
    finishers[player] <- finishers.len() + 1;
    AnnounceFinish(player, run, isFirst);
    if (isFirst) {
        FireRelay("on_first", player);
        FireRelay(player.GetTeam() == 2 ? "on_t_win" : "on_ct_win", player);
    }
    FireRelay("on_finish", player);
}

function MoveToDestination(player) {
    destinationSpots = destinationSpots || SpotsRound(standing, settings.atFinish);
    if (destinationSpots.len() == 0) {
        Report("missing", { name = settings.atFinish, kind = "info_target" });
    }
    local crowd = CrowdWithout([player]);
    foreach (spot in destinationSpots) {
        if (!IsCrowded(crowd, spot)) {
            return PutOnSpot(player, spot);
        }
    }
}

function HasRunTo(player, tile) {
    return (player in runs) && runs[player].start != tile;
}

// A player has stepped on the tile at one end: "entrance" or "exit".
function ReachEnd(player, end) {
    if (standing == null || player == null || !player.IsValid() || !MayBeAlive(player)) {
        return;
    }
    local tile = standing[end];
    if (tile == StartOf(standing, player)) {
        return BeginRun(player, tile);
    }
    local hasRun = HasRunTo(player, tile);
    if (hasRun) {
        runningEra = era;
        if (("may_finish" in hooks) && hooks.may_finish(player) == false) {
            return;
        }
        local run = delete runs[player];
        secondsSpent.rawdelete(player);
        if (Counts(player)) {
            CountFinisher(player, run);
        }
    }
    if (settings.atFinish == null || settings.atFinish == "stay") {
        return;
    }
    if (hasRun && settings.atFinish != "return") {
        MoveToDestination(player);
    } else {
        MoveToStart(standing, [player]);
    }
}

// ---- Building from the mapper's own entity -------------------------------------------------------
// The output is added in the game, so that the entity stays as the mapper saved it.

isTouchTrigger <- false;

function ConnectOwnTrigger() {
    local entity = FindNamed(manifest.trigger);
    if (entity == null) {
        return Report("missing", { name = manifest.trigger, kind = "trigger" });
    }
    local classname = entity.GetClassname();
    local usual = (classname in manifest.usualOutputs) ? manifest.usualOutputs[classname] : "OnTrigger";
    local output = (settings.triggerOutput || usual) + " " + self.GetName() + ":RunScriptCode:own_trigger():0:-1";
    DoEntFire(entity.GetName(), "AddOutput", output, 0.0, self, self);
    isTouchTrigger = classname.find("trigger_") == 0;
}

function IsNoMazeStanding(unused) {
    return standing == null;
}

// ---- Marking the route ---------------------------------------------------------------------------

function IsRouteMarked() {
    return standing.marks != null && standing.marks.done > 0;
}

// Marks the route with up to manifest.routeMarks marks, evenly spaced.
function ShowRoute(unused) {
    local maze = standing;
    if (IsRouteMarked()) {
        return;
    }
    local route = [];
    yield Call(FindRoute(NewSearch(maze, maze.entrance), maze.exit, route));
    local mark = PieceInMap(manifest.routeMark);
    local plan = [];
    // Every second tile of a thin-walled maze is a doorway, too small for a mark.
    local every = manifest.wallThickness < manifest.tileSize ? 2 : 1;
    every *= (route.len() - 1) / (every * manifest.routeMarks) + 1;
    for (local index = 0; index < route.len(); index += every) {
        plan.push(EntryOnTile(maze, mark, route[index]));
        if (IsSliceFull()) {
            yield NextTick();
        }
    }
    maze.marks = maze.marks || NewGroup(maze.frame, plan);
    yield Call(SpawnGroup(maze.marks));
}

function HideRoute(unused) {
    if (standing != null && standing.marks != null) {
        Discard(standing.marks);
        yield Call(RemoveDiscarded());
    }
}

// A request is for the maze that stands, or for what a shift makes of it, and not for a new one.
function IsStillStanding(build) {
    return standing != null && standing.build == build;
}

function RequestRouteMarks() {
    if (standing != null) {
        Request(NewJob(ShowRoute, standing.build, IsStillStanding));
    }
}

// ---- What hooks spawn ----------------------------------------------------------------------------
// Each thing is a group of one piece, which goes with the maze.

extraPieces <- {};  // by the name of their template
waitingExtras <- [];

function RemoveExtra(group) {
    group.maze = null;  // in case it is still to be spawned
    DestroyAll(group.entities);
    group.entities = [];
    Discard(group);
}

function SpawnExtras(unused) {
    if (job.argument == null) {
        job.argument = waitingExtras;  // the job keeps them, in case it has to start again
        waitingExtras = [];
    }
    foreach (group in job.argument) {
        if (group.maze != null && group.maze == standing) {
            yield Call(SpawnGroup(group));
            if (group.maze == null) {
                RemoveExtra(group);  // a hook removed it while it waited for a tick with room
                yield NextTick();
            }
        }
        if (IsSliceFull(2)) {
            yield NextTick();
        }
    }
}

function RequestExtra(maze, template, tile) {
    if (!(template in extraPieces)) {
        // Its size is learnt from its first copy, which therefore gets a tick to itself.
        local piece = PieceInMap({ template = template, width = manifest.tileSize, depth = manifest.tileSize, entities = spawnsPerTick });
        piece.template = OwnTemplateInMap(template);
        extraPieces[template] <- piece;
    }
    local group = NewGroup(maze.frame, [EntryOnTile(maze, extraPieces[template], tile)]);
    group.maze <- maze;
    waitingExtras.push(group);
    Request(NewJob(SpawnExtras));
    return group;
}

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
            if (IsPlaying(player)) {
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

// ---- The steps that these settings need ----------------------------------------------------------

prepareSteps <- [PrepareGrid, PrepareRooms, PreparePieces];
shapeSteps <- [CarveDivision, OpenLoops];
planSteps <- [Shape, MergeWalls];

// ---- The mapper's hooks --------------------------------------------------------------------------

function DefineHooks() {
// From the file "hold.nut"
// The door behind the maze holds for 20 seconds after the first human reaches the exit.
function on_first(player) {
    say_centre("Hold for 20 seconds!");
    EntFire("hold_door", "Open", "", 20.0);
}
}

// ---- Manifest ------------------------------------------------------------------------------------
// What this script is, what it was made from, and what must match its map. Do not edit it.

manifest <- {
    nutmaze = 3,
    game = "csgo",
    sources = { map = "../../stage_maze.vmf", hooks = "../../hold.nut" },
    given = {
        size = "15x9",
        algorithm = "division",
        loops = 0.5000000,
        entrance = "way_in",
        exit = "way_out",
        tile_size = 192,
        wall_thickness = 32,
        wall_height = 256,
        theme = "brick",
        trigger = "stage_start",
        players = 64,
        finishers = "ct",
    },
    buildId = "ee9320fc",
    name = "stage",
    features = [
        "oblong_walls", "own_templates", "own_trigger", "finish", "runs", "shifting", "hooks",
    ],
    marker = "stage_chunk_maker",
    layout = "stage_layout_ee55e502",
    trigger = "stage_start",
    usualOutputs = {
        func_button = "OnPressed",
        func_rot_button = "OnPressed",
        trigger_multiple = "OnStartTouch",
        func_breakable = "OnBreak",
        func_door = "OnOpen",
        func_door_rotating = "OnOpen",
        logic_timer = "OnTimer",
        math_counter = "OnHitMax",
    },
    gates = [],
    finishTeam = 3,
    patience = 207,
    player = { radius = 16, height = 72 },
    spotPitch = 72,
    players = 64,
    playerEdicts = 11,
    highestLimit = 2016,
    edictsTaken = 0,
    wallHeight = 256,
    ownTemplates = {},
    routeMarks = 128,
    routeMark = {
        template = "stage_route_mark",
        width = 24,
        depth = 24,
        entities = 1,
    },
    testBlock = null,
    width = 15,
    height = 9,
    algorithm = "division",
    tileSize = 192,
    wallThickness = 32,
    entrance = [0, 4],
    exit = [14, 4],
    longestRun = 11,
    densityPerMille = 500,
    loopsPerMille = 500,
    symmetric = false,
    mask = [],
    route = [0, 65536],
    itemCount = 0,
    attempts = 0,
    spareSeeds = [],
    blockArea = [0, 0],
    items = [],
    floors = [],
    walls = [
        { template = "stage_chunk1", width = 32, depth = 32, entities = 1 },
        { template = "stage_chunk1_192x32", width = 192, depth = 32, entities = 1 },
        { template = "stage_chunk1_224x32", width = 224, depth = 32, entities = 1 },
        { template = "stage_chunk1_256x32", width = 256, depth = 32, entities = 1 },
        { template = "stage_chunk1_416x32", width = 416, depth = 32, entities = 1 },
        { template = "stage_chunk1_448x32", width = 448, depth = 32, entities = 1 },
        { template = "stage_chunk1_480x32", width = 480, depth = 32, entities = 1 },
        { template = "stage_chunk1_640x32", width = 640, depth = 32, entities = 1 },
        { template = "stage_chunk1_672x32", width = 672, depth = 32, entities = 1 },
        { template = "stage_chunk1_704x32", width = 704, depth = 32, entities = 1 },
        { template = "stage_chunk1_864x32", width = 864, depth = 32, entities = 1 },
        { template = "stage_chunk1_896x32", width = 896, depth = 32, entities = 1 },
        { template = "stage_chunk1_928x32", width = 928, depth = 32, entities = 1 },
        { template = "stage_chunk1_1088x32", width = 1088, depth = 32, entities = 1 },
        { template = "stage_chunk1_1120x32", width = 1120, depth = 32, entities = 1 },
        { template = "stage_chunk1_1152x32", width = 1152, depth = 32, entities = 1 },
        { template = "stage_chunk1_1312x32", width = 1312, depth = 32, entities = 1 },
        { template = "stage_chunk1_32x192", width = 32, depth = 192, entities = 1 },
        { template = "stage_chunk1_32x224", width = 32, depth = 224, entities = 1 },
        { template = "stage_chunk1_32x256", width = 32, depth = 256, entities = 1 },
        { template = "stage_chunk1_32x416", width = 32, depth = 416, entities = 1 },
        { template = "stage_chunk1_32x448", width = 32, depth = 448, entities = 1 },
        { template = "stage_chunk1_32x480", width = 32, depth = 480, entities = 1 },
        { template = "stage_chunk1_32x640", width = 32, depth = 640, entities = 1 },
        { template = "stage_chunk1_32x672", width = 32, depth = 672, entities = 1 },
        { template = "stage_chunk1_32x704", width = 32, depth = 704, entities = 1 },
        { template = "stage_chunk1_32x864", width = 32, depth = 864, entities = 1 },
        { template = "stage_chunk1_32x896", width = 32, depth = 896, entities = 1 },
    ],
    blocks = [],
};

LoadState();
// nutmaze_checksum d5953e0b (how nutmaze knows that this file was not edited)
