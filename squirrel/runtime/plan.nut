//# do need("maze/rng", "runtime/site")
//# if hooks
//# do need("runtime/places")
//# endif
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
    //# if hooks
    yield Call(ListPlaces(maze));
    //# endif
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

    //# if own_templates
    yield NextTick();
    local need = EntitiesIn(maze.plan);
    //# else
    local need = maze.plan.len();
    //# endif
    if (manifest.edictsTaken + need > settings.edictLimit) {
        yield Fail("no_room", { need = need, live = manifest.edictsTaken, limit = settings.edictLimit });
    }
    maze.wallGroup <- NewGroup(site.frame, maze.plan);
    maze.wallGroup.edictsNeeded = need;
    job.maze = maze;
}
