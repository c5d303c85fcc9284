//# do need("games/sdk2013")
// ---- The calls that differ between games: TF2 ----------------------------------------------------

// `entity` names a game_round_win. A `team` of null is a draw.
function EndRound(entity, team) {
    DoEntFire(entity, "SetTeam", team == null ? "0" : "" + team, 0.0, self, self);
    DoEntFire(entity, "RoundWin", "", 0.0, self, self);
}

//# if lobby
function SetUpPlayer() {
    if (activator != null && MayBeAlive(activator)) {
        activator.SetCollisionGroup(17);  // passes through enemies too
        //# if not weapons
        activator.AddCustomAttribute("no_attack", 1, -1);  // no airblast, building or blast jump
        //# endif
    }
}

// In each round, since a server's own configs may run after the map has loaded.
function ApplyRules() {
    foreach (rule in rules) {
        Convars.SetValue(rule[0], rule[1]);
    }
    SetUpEveryPlayer();
}
//# endif
