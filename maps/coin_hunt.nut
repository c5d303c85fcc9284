// Collect every coin to open the exit, while something chases you through the corridors.
COINS <- 5;
SPEED <- 10;  // units that the chaser moves in a tenth of a second; a player runs 25

function on_built() {
    local route = route_tiles(), exit = route.top();
    coins <- [];
    // Dead ends get coins first, then the route. Nobody can get beyond the exit while it is locked.
    local spots = dead_ends();
    for (local index = route.len() - 3; index > 0; index -= 4) {
        spots.insert(0, route[index]);
    }
    while (spots.len() > 0 && coins.len() < COINS) {
        local spot = spots.pop();
        if (path(route[0], spot, [exit]) != null) {
            coins.push({ at = tile_position(spot.column, spot.row), thing = spawn_on_tile("coin", spot.column, spot.row) });
        }
    }
    lock <- coins.len() > 0 ? spawn_on_tile("lock", exit.column, exit.row) : null;
    lair <- route[route.len() - 2];
    chaser <- spawn_on_tile("chaser", lair.column, lair.row);
    say("Collect " + coins.len() + " coins to open the exit. Mind the chaser!");
    after(0.5, play);
}

function may_finish(player) {
    if (coins.len() > 0) {
        say_centre("Locked! Coins left: " + coins.len());
    }
    return coins.len() == 0;
}

function on_first(player) {
    after(5, new_maze);
}

function play() {
    after(0.1, play);
    local prey = null;
    local body = chaser.entities.len() > 0 ? chaser.entities[0] : null;
    foreach (player in players()) {
        if (tile_at(player.GetOrigin()) != null) {
            collect(player);
            if (body && (!prey || gap(player, body.GetOrigin()) < gap(prey, body.GetOrigin()))) {
                prey = player;
            }
        }
    }
    if (prey) {
        chase(body, prey);
    }
}

function gap(player, position) {
    return (player.GetOrigin() - position).Length2D();
}

function collect(player) {
    foreach (index, coin in coins) {
        if (gap(player, coin.at) < 48) {
            despawn(coins.remove(index).thing);
            say_centre(coins.len() > 0 ? "Coins left: " + coins.len() : "The exit is open!");
            return coins.len() == 0 ? despawn(lock) : null;
        }
    }
}

function chase(body, prey) {
    local at = body.GetOrigin();
    if (gap(prey, at) < 24) {
        say_centre("Caught!");
        send_back(prey);
        local home = tile_position(lair.column, lair.row);
        return body.SetOrigin(Vector(home.x, home.y, at.z));
    }
    local way = path(tile_at(at), tile_at(prey.GetOrigin()));
    local goal = way && way.len() > 1 ? tile_position(way[1].column, way[1].row) : prey.GetOrigin();
    local step = Vector(goal.x - at.x, goal.y - at.y, 0);
    body.SetAbsOrigin(at + step * (SPEED / step.Length()));
}
