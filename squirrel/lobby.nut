//# do need("games/" ~ game)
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
