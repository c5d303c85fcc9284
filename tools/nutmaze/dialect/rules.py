"""The dialect rules: what each fault does in the game, and its cure."""

from nutmaze.findings import Rule

_REFUSED = "the game refuses to compile the file, so none of it runs"
_THROWS = "the script stops with an error when it reaches this line"

SYNTAX_ERROR = Rule("syntax-error", _REFUSED, "correct this line, or the one before it")
BOM = Rule("bom", _REFUSED, "save the file as UTF-8 without a byte order mark")
UTF_16 = Rule("utf-16", "the game cannot read the file, so none of it runs", "save it as UTF-8")
NUL_BYTE = Rule("nul-byte", "the game ignores the rest of the file", "remove the NUL byte")
HASH_COMMENT = Rule("hash-comment", _REFUSED, "start the comment with //")
LAMBDA = Rule("lambda", _REFUSED, "write function(x) { return ... }")
LOCAL_FUNCTION = Rule("local-function", _REFUSED, "drop `local`, or write local f = function() {}")
THREE_WAY_COMPARE = Rule("three-way-compare", _REFUSED, "write a < b ? -1 : (a > b ? 1 : 0)")
JSON_KEY = Rule("json-key", _REFUSED, 'write key = value, or ["key"] = value')
UNICODE_ESCAPE = Rule("unicode-escape", _REFUSED, "type the character itself and save as UTF-8")
BARE_EXPONENT = Rule("bare-exponent", _REFUSED, "give the number a point, as in 1.0e3")
BOOLEAN_CONST = Rule("boolean-const", _REFUSED, "use 1 or 0, or a slot: NAME <- true")
SHARED_LINE = Rule("shared-line", _REFUSED, "put each statement on a line of its own")
CAPTURE_LIST = Rule("capture-list", _REFUSED, "delete it: the function sees outer locals anyway")
RESERVED_WORD = Rule("reserved-word", _REFUSED, "choose another name")
VARARGS = Rule("varargs", _REFUSED, "pass an array, or use only vargc and vargv[i]")
TOO_MANY_LOCALS = Rule(
    "too-many-locals", _REFUSED, "keep the values in a table, or split the function or expression"
)
TOO_DEEP = Rule(
    "too-deep",
    "unknown: the rest of the file is not checked",
    "move the inner part into a function or variable of its own",
)
CAPTURED_LOCAL = Rule(
    "captured-local", _THROWS, "pass the value as an argument, or keep it in a slot: name <- value"
)
SHADOWED_LOCAL = Rule(
    "shadowed-local",
    "the function uses the slot and never sees the local",
    "rename the local, and pass it as an argument if the function needs it",
)
BASE_CALL = Rule("base-call", _THROWS, "name the class: Base.Method.call(this)")
LOCKED_CLASS = Rule("locked-class", _THROWS, "add every method before the first instance is made")
LEADING_INCREMENT = Rule(
    "leading-increment",
    "the line before is miscompiled: it throws or gives the wrong value",
    "end the line before with a semicolon",
)
MISSING_METHOD = Rule("missing-method", _THROWS, "do the work in a loop or function of your own")
MISSING_CALL = Rule(
    "missing-call",
    _THROWS,
    "use a call that the game has, or define the name in a script of the map",
)
NULL_RESULT = Rule(
    "null-result",
    "the script gets null in place of the array or table",
    "make the call a statement of its own, then use the array or table",
)
PARENT_SLOT = Rule(
    "parent-slot", "the script gets the table's delegate, not the slot", 'write t["parent"]'
)
HEX_ESCAPE = Rule(
    "hex-escape",
    "the text loses characters and shows the wrong colour or character",
    'end the string after the escape: "\\x04" + "Alert"',
)
PRECEDENCE = Rule("precedence", "the test gives the wrong answer or throws", "add brackets")

# A file with one of these faults does not compile.
COMPILE_ERRORS = (
    SYNTAX_ERROR,
    BOM,
    UTF_16,
    HASH_COMMENT,
    LAMBDA,
    LOCAL_FUNCTION,
    THREE_WAY_COMPARE,
    JSON_KEY,
    UNICODE_ESCAPE,
    BARE_EXPONENT,
    BOOLEAN_CONST,
    SHARED_LINE,
    CAPTURE_LIST,
    RESERVED_WORD,
    VARARGS,
    TOO_MANY_LOCALS,
)

# All the others describe Squirrel 2.2. A game with Squirrel 3 gets only these.
OF_SQUIRREL_3 = frozenset(
    {SYNTAX_ERROR, BOM, UTF_16, CAPTURE_LIST, RESERVED_WORD, NUL_BYTE, TOO_DEEP}
    | {MISSING_METHOD, MISSING_CALL}
)

DIALECT_RULES: tuple[Rule, ...] = (
    *COMPILE_ERRORS,
    NUL_BYTE,
    TOO_DEEP,
    CAPTURED_LOCAL,
    SHADOWED_LOCAL,
    BASE_CALL,
    LOCKED_CLASS,
    LEADING_INCREMENT,
    MISSING_METHOD,
    MISSING_CALL,
    NULL_RESULT,
    PARENT_SLOT,
    HEX_ESCAPE,
    PRECEDENCE,
)
