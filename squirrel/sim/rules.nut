// Game events, text for players, console variables and the end of a round.

callbacks <- {};  // by event: weak references to the tables that have a function for it

function CollectCallbacks(table) {
    foreach (name, value in table) {
        if (::type(name) == "string" && name.find("OnGameEvent_") == 0 && ::type(value) == "function") {
            local kept = [];
            foreach (other in ((name in callbacks) ? callbacks[name] : [])) {
                if (other != null && other != table) {
                    kept.push(other.weakref());
                }
            }
            kept.push(table.weakref());
            callbacks[name] <- kept;
        }
    }
}

// Callbacks run at once. A logic_eventlistener fires its output, with no activator.
function FireGameEvent(event, data, team) {
    local name = "OnGameEvent_" + event;
    foreach (table in ((name in callbacks) ? callbacks[name] : [])) {
        if (table != null && (name in table)) {
            local owner = ("self" in table) && table.self instanceof CBaseEntity ? table.self.__entity : null;
            Enter(owner || firstEntity, name, table[name].bindenv(table), [clone data]);
        }
    }
    foreach (listener in FindAll(byClass, "classKey", "logic_eventlistener")) {
        local wanted = ReadNumber(Key(listener, "teamnum"));
        if (Key(listener, "eventname") == event && listener.isEnabled && (wanted <= 0 || wanted == team)) {
            if (Key(listener, "fetcheventdata") == "1") {
                ScopeOf(listener).event_data <- clone data;
            }
            FireOutput(listener, "OnEventFired", null);
        }
    }
}

// With neither a player nor a team, the text goes to everybody.
function Say(where, text, player = null, team = null) {
    RecordChatter(where, [call == null ? "" : call.entity, Text(text), player == null ? null : player.serial, team]);
}

function ClientPrint(player, place, text) {
    if (Text(text).len() > 249) {
        Print("Refusing to send a user message of more than 255 bytes\n");
    } else if (player == null || player.kind == "player") {
        Say(place == 3 ? "chat" : place == 4 ? "centre" : "console", text, player);
    }
}

// Flag 1 of game_text and of env_hudhint shows the text to everybody.
function AcceptText(entity, input, parameter, activator) {
    local kind = entity.kind;
    if ((kind in api.textInputs) && input == api.textInputs[kind]) {
        SetKey(entity, "message", parameter);
    } else if ((kind == "game_text" && input == "display") || (kind == "env_hudhint" && input == "showhudhint")) {
        if (HasFlag(entity, 1) || (activator != null && activator.kind == "player")) {
            RecordChatter("hud", [entity.name, Key(entity, "message"), HasFlag(entity, 1) ? null : activator.serial]);
        }
    } else {
        return false;
    }
    return true;
}

// The round does not really end; the outcome is recorded.
function AcceptRoundEnd(entity, input, parameter) {
    local kind = entity.kind == api.roundEndClass ? entity.kind : "";
    local outcome = null;
    if (kind == "game_round_end" && input.find("endround_") == 0) {
        outcome = input.slice(9);
    } else if (kind == "game_round_win" && input == "setteam") {
        entity.keys.teamnum <- parameter;
        return true;
    } else if (kind == "game_round_win" && input == "roundwin") {
        local team = ReadNumber(Key(entity, "teamnum"));
        outcome = team == 2 ? "redwin" : team == 3 ? "bluwin" : "draw";
    } else if (kind == "info_map_parameters" && input == "firewincondition") {
        local condition = ReadNumber(parameter);
        outcome = condition == 7 ? "counterterroristswin" : condition == 8 ? "terroristswin" : condition == 9 ? "draw" : parameter;
    } else {
        return false;
    }
    RecordChatter("round_end", [entity.name, outcome]);
    return true;
}

convars <- {};  // that scripts have set

// `allowed` is a set of names, or null if the game has no such list.
function RunCommand(command, allowed) {
    local name = Fields(command, " ")[0].tolower();
    local isAllowed = allowed == null || (name in allowed);
    Say(isAllowed ? "command" : "refused", command);
    if (isAllowed && command.len() > name.len()) {
        convars[name] <- command.slice(name.len() + 1);
    }
}

function ServerCommand(text) {
    foreach (command in Fields(Text(text), ";")) {
        RunCommand(::strip(command), api.commands);
    }
}
