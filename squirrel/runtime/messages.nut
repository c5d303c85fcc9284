//# do need("games/" ~ game, "runtime/names")
// ---- Messages ------------------------------------------------------------------------------------
// A message is a list of texts, with the name of a value between each two. An empty one is not shown.

function MessageText(key, values = null) {
    local text = "";
    foreach (index, part in settings.messages[key]) {
        text += index % 2 == 0 ? part : values[part];
    }
    return text;
}

function Report(key, values = null) {
    local text = MessageText(key, values);
    if (text != "") {
        printl(manifest.name + ": " + text);
    }
}

function Chat(key, values = null) {
    local text = MessageText(key, values);
    if (text != "") {
        Say(text);
    }
}

//# if race
function Announce(key, values = null) {
    local text = MessageText(key, values);
    if (text != "") {
        SayCentre(text);
    }
}

//# endif
function ReportFailure(key, values = null) {
    Report(key, values);
    Chat("failed");
    FireRelay("on_failed");
}
