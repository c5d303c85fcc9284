// What only the complete map does. Written by nutmaze; a prefab does not run this file.

// Each is a console variable that CS:GO lets a map set, and its value.
rules <- [
    ["bot_quota", "0"],
    ["mp_respawn_on_death_t", "1"],
    ["mp_respawn_on_death_ct", "1"],
    ["mp_roundtime", "60"],
    ["mp_timelimit", "0"],
    ["mp_default_team_winner_no_objective", "0"],
    ["mp_freezetime", "0"],
    ["mp_warmup_pausetimer", "0"],
    ["mp_warmuptime", "10"],
    ["mp_give_player_c4", "0"],
    ["mp_solid_teammates", "0"],
    ["mp_limitteams", "0"],
    ["mp_autoteambalance", "0"],
    ["mp_t_default_secondary", "\"\""],
    ["mp_ct_default_secondary", "\"\""],
    ["mp_buytime", "0"],
    ["mp_damage_scale_t_head", "0"],
    ["mp_damage_scale_t_body", "0"],
    ["mp_damage_scale_ct_head", "0"],
    ["mp_damage_scale_ct_body", "0"],
];

greeting <- "Press the wide orange button to start a race to the tall beacon!";

// ---- What the map calls --------------------------------------------------------------------------

// The game runs this script anew in each round. This entity's OnUser2 starts the maze's script.
function OnPostSpawn() {
    ApplyRules();
    EntFireByHandle(self, "FireUser2", "", 0.0, self, self);
}

greeted <- {};  // in this round, by player

// A trigger that fills the lobby calls this.
function greet() {
    if (activator != null && !(activator in greeted) && greeting != "") {
        greeted[activator] <- true;
        SayTo(activator, greeting);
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

// Only once for each map load, since setting the warm-up's length starts the warm-up again.
function ApplyRules() {
    if (!("nutmazeRulesAreSet" in getroottable())) {
        ::nutmazeRulesAreSet <- true;
        foreach (rule in rules) {
            SendToConsoleServer(rule[0] + " " + rule[1]);
        }
    }
}

// Chat cannot go to one player, so a game_text shows this.
function SayTo(player, text) {
    local entity = self.GetName() + "_text";
    DoEntFire(entity, "SetText", text, 0.0, player, self);
    DoEntFire(entity, "Display", "", 0.0, player, self);
}

// ---- Manifest ------------------------------------------------------------------------------------
// What this script is, what it was made from, and what must match its map. Do not edit it.

manifest <- {
    nutmaze = 3,
    game = "csgo",
    sources = { map = "../../maps/race.vmf" },
};

// nutmaze_checksum d7e96c3e (how nutmaze knows that this file was not edited)
