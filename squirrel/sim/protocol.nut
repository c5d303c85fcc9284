// Commands come in as lines of Squirrel, and records go out as lines of JSON.

function ReadLine() {
    local pieces = [];
    local piece = "";
    for (local byte = pipes.read('b'); byte != '\n'; byte = pipes.read('b')) {
        piece += byte.tochar();
        if (piece.len() == 64) {
            // Joining pieces of like length keeps a long line from costing its square.
            while (pieces.len() > 0 && pieces.top().len() <= piece.len()) {
                piece = pieces.pop() + piece;
            }
            pieces.push(piece);
            piece = "";
        }
    }
    while (pieces.len() > 0) {
        piece = pieces.pop() + piece;
    }
    return piece;
}

function ReadValue() {
    pipes.flush();
    return compile("return " + ReadLine(), "command").call(this);
}

// A table whose keys come from a map or a script may have the key "len", which hides that method.
tableLength <- {}.len;

jsonTexts <- {};  // the same few names are sent again and again

function JsonText(text) {
    if (!(text in jsonTexts)) {
        jsonTexts = tableLength.call(jsonTexts) < 10000 && text.len() < 256 ? jsonTexts : {};
        jsonTexts[text] <- Escaped(text);
    }
    return jsonTexts[text];
}

function Escaped(text) {
    local json = "\"";
    local start = 0;
    text = text.len() > 4096 ? text.slice(0, 4096) : text;
    foreach (index, byte in text) {
        if (byte == '"' || byte == '\\' || (byte >= 0 && byte < 32)) {
            json += text.slice(start, index) + ::format("\\u%04x", byte);
            start = index + 1;
        }
    }
    return json + text.slice(start) + "\"";
}

// JSON has no infinity and no NaN.
function JsonNumbers(text, otherwise) {
    return text.find("n") == null && text.find("#") == null ? text : otherwise;
}

function JsonVector(at) {
    return at == zero ? "[0,0,0]" : JsonNumbers(::format("[%.9g,%.9g,%.9g]", at.x.tofloat(), at.y.tofloat(), at.z.tofloat()), "[0,0,0]");
}

function Json(value, depth) {
    local kind = ::type(value);
    if (kind == "integer" || kind == "bool") {
        return value.tostring();
    }
    if (kind == "string") {
        return JsonText(value);
    }
    if (kind == "float") {
        return JsonNumbers(::format("%.9g", value), "0");
    }
    if (kind == "instance" && value instanceof Vector) {
        return JsonVector(value);
    }
    if ((kind != "array" && kind != "table") || depth == 0) {
        return "null";
    }
    local json = "";
    foreach (key, item in value) {
        json += (json == "" ? "" : ",") + (kind == "table" ? JsonText("" + key) + ":" : "") + Json(item, depth - 1);
    }
    return kind == "table" ? "{" + json + "}" : "[" + json + "]";
}

// `fields` is JSON, without its brackets. The commonest records spell it out, which is quicker.
function RecordJson(kind, fields) {
    write("[\"" + kind + "\"," + tick + ",[" + fields + "]]\n");
}

function Record(kind, fields) {
    RecordJson(kind, Json(fields, 8).slice(1, -1));
}

// A script can flood these, so each command passes on only so many.
chatter <- 0;

function RecordChatter(kind, fields) {
    if (++chatter < 20000) {
        Record(kind, fields);
    }
}

unsimulated <- {};

function NoteUnsimulated(what) {
    if (!(what in unsimulated) && unsimulated.len() < 100) {
        unsimulated[what] <- true;
        Record("unsimulated", [what]);
    }
}

// The server would hang or crash here. The parent ends this process.
function Die(cause, detail) {
    Record("fatal", [cause, detail]);
    while (true) {
        ReadValue();
    }
}

function Serve() {
    while (true) {
        pipes.flush();
        local line = ReadLine();
        chatter = 0;
        try {
            local value = compile("return " + line, "command").call(this);
            RecordJson("reply", Json(value, 7) + "," + peakEdicts + "," + (tableLength.call(pooledStrings) + lastingIds));
        } catch (error) {
            Record("refusal", ["" + error]);
        }
        peakEdicts = 0;
    }
}
