//# do need("games/sdk2013")
// ---- The calls that differ between games: CS:S ---------------------------------------------------

// A map should have only one info_map_parameters, so the mapper's own is used if there is one. It
// outlives the round. A `team` of null is a draw.
function EndRound(unused, team) {
    local parameters = Entities.FindByClassname(null, "info_map_parameters") || Entities.CreateByClassname("info_map_parameters");
    EntFireByHandle(parameters, "FireWinCondition", team == null ? "9" : team == 2 ? "8" : "7", 0.0, self, self);
}

//# if lobby
function SetUpPlayer() {
    if (activator != null && MayBeAlive(activator)) {
        activator.SetCollisionGroup(2);  // passes through other players, and still touches triggers
    }
}

// The game has no respawning. This also brings in those who join in mid-round, once they have
// picked a look.
function RespawnTheDead() {
    EntFireByHandle(self, "CallScriptFunction", "RespawnTheDead", 2.0, self, self);
    foreach (player in AllPlayers()) {
        if (!player.IsAlive() && player.GetTeam() > 1 && NetProps.GetPropInt(player, "m_iClass") != 0) {
            NetProps.SetPropInt(player, "m_iPlayerState", 0);
            player.DispatchSpawn();
        }
    }
}

function ApplyRules() {
    foreach (rule in rules) {
        SendToConsoleServer(rule[0] + " " + rule[1]);
    }
    // The death of a team's last player would end the round. A race that ends rounds needs them to end.
    SendToConsoleServer("mp_ignore_round_win_conditions {{ 0 if end_round else 1 }}");
    SetUpEveryPlayer();
    RespawnTheDead();
}
//# endif
