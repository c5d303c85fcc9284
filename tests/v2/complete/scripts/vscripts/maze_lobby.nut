// What only the complete map does. Written by nutmaze; a prefab does not run this file.
// Made for the map "../../maps/maze.vmf"

// A map may set only the variables that csgo/bspconvar_whitelist.txt lists.
rules <- [
    "bot_quota 0",
    "mp_respawn_on_death_t 1",
    "mp_respawn_on_death_ct 1",
    "mp_roundtime 60",
    "mp_timelimit 0",
    "mp_default_team_winner_no_objective 0",
    "mp_freezetime 0",
    "mp_warmup_pausetimer 0",
    "mp_warmuptime 0",
    "mp_give_player_c4 0",
    "mp_solid_teammates 0",
    "mp_limitteams 0",
    "mp_autoteambalance 0",
    "mp_t_default_secondary \"\"",
    "mp_ct_default_secondary \"\"",
    "mp_buytime 0",
    "mp_damage_scale_t_head 0",
    "mp_damage_scale_t_body 0",
    "mp_damage_scale_ct_head 0",
    "mp_damage_scale_ct_body 0",
];

// Texts, with the time between each two.
throughMessage <- ["Through the maze in ", "time", " seconds!"];

// The game runs this script anew in each round. The rules are set once for each map load, since
// setting the warm-up's length starts the warm-up again.
function OnPostSpawn() {
    if (!("nutmazeRulesAreSet" in getroottable())) {
        ::nutmazeRulesAreSet <- true;
        foreach (command in rules) {
            SendToConsoleServer(command);
        }
    }
}

builtAt <- null;  // when the maze that stands was finished
startTimes <- {};  // by player

// The maze's relays call these two.
function maze_is_up() {
    builtAt = Time();
    startTimes = {};
}

function maze_is_gone() {
    builtAt = null;
}

// A trigger on each end tile calls one of these two.
function touch_entrance() {
    TouchEnd(activator, "entrance");
}

function touch_exit() {
    TouchEnd(activator, "exit");
}

// A run is timed from the player's last step onto the tile that they start from.
function TouchEnd(player, end) {
    if (builtAt == null || player == null || player.GetHealth() <= 0) {
        return;
    }
    local start = "entrance";
    if (end != start) {
        local seconds = Time() - ((player in startTimes) ? delete startTimes[player] : builtAt);
        local text = " ";  // chat gives the first character of a line special meanings
        foreach (index, part in throughMessage) {
            text += index % 2 == 0 ? part : format("%.2f", seconds);
        }
        ScriptPrintMessageChatAll(text);
        DoEntFire(self.GetName(), "FireUser1", "", 0.0, player, self);  // a sound, and the way back
    } else {
        startTimes[player] <- Time();
    }
}

// nutmaze_checksum 629f9b6e (how nutmaze knows that this file was not edited)
