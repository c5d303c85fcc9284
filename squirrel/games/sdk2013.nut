// ---- The calls that differ between games: those of the 2013 SDK ----------------------------------

function AllPlayers() {
    local players = [];
    for (local player = Entities.FindByClassname(null, "player"); player; player = Entities.FindByClassname(player, "player")) {
        players.push(player);
    }
    return players;
}

// These games can tell, so the two questions have one answer.
function MayBeAlive(player) {
    return player.IsAlive() && player.GetTeam() > 1;
}

function IsSurelyAlive(player) {
    return MayBeAlive(player);
}

function SpeedOf(player) {
    return player.GetAbsVelocity();
}

function SetSpeed(player, velocity) {
    player.SetAbsVelocity(velocity);
}

// The game would translate a text that starts with #, so something else goes first: in chat, the
// byte for the plain colour. A `player` of null is everybody.
function SayTo(player, text) {
    ClientPrint(player, 3, "\x01" + text);
}

function Say(text) {
    SayTo(null, text);
}

function SayCentre(text) {
    ClientPrint(null, 4, " " + text);
}

//# if lobby
// Calls SetUpPlayer with the player as the activator, after the game has finished spawning them.
function SetUpSoon(player) {
    EntFireByHandle(self, "CallScriptFunction", "SetUpPlayer", 0.0, player, self);
}

function OnGameEvent_player_spawn(event) {
    local player = GetPlayerFromUserID(event.userid);
    if (player != null && self.IsValid()) {  // the script of an earlier round may still be listening
        SetUpSoon(player);
    }
}

function SetUpEveryPlayer() {
    __CollectGameEventCallbacks(this);
    foreach (player in AllPlayers()) {
        SetUpSoon(player);
    }
}
//# endif
