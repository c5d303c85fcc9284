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

//# if lobby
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
//# endif
