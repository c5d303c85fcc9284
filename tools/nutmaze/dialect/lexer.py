"""Splits a script into the tokens of Squirrel 2.2 and Squirrel 3."""

import re
import string
from dataclasses import dataclass, field

from nutmaze.dialect import rules
from nutmaze.dialect.facts import Facts
from nutmaze.games import GAMES

# A keyword's or an operator's kind is its text. These are the other kinds.
NAME = "<name>"
NUMBER = "<number>"
STRING = "<string>"
END = "<end>"
BAD = "<bad>"  # a malformed token: its text is the error message, and no token follows

KEYWORDS = frozenset(
    re.findall(
        r"\w+",
        """break case catch class clone const constructor continue default delegate delete do else
        enum extends false for foreach function if in instanceof local null parent resume return
        static switch this throw true try typeof vargc vargv while yield""",
    )
)
_OPERATORS = (
    *("<=>", ">>>", "...", "<-", "<=", "<<", "</", "/>", ">=", ">>", "==", "!=", "&&", "||"),
    *("::", "++", "--", "+=", "-=", "*=", "/=", "%="),
    *"{}()[];,?^~.:=<>!&|+-*/%@",
)
_FIXED = {text: text for text in (*KEYWORDS, *_OPERATORS)}
RESERVED_IN_2_2 = frozenset({"parent", "delegate", "vargc", "vargv"})
RESERVED_IN_3 = frozenset({"base", "rawcall", "__LINE__", "__FILE__"})  # these are read as names
_FIXED_IN_3 = {text: text for text in _FIXED if text not in RESERVED_IN_2_2}
_NAME_START = frozenset(string.ascii_letters + "_")

# Unfinished comments and strings match too, so no text is ever scanned twice.
_TOKEN = re.compile(
    r"""([ \t\r\n]*)(
        [A-Za-z_]\w* | [{}()\[\];,]
      | //[^\n]* | \#[^\n]* | /\*.*?(?:\*/|\Z)
      | 0[xX][0-9A-Fa-f]* | 0[0-7]\d* | \d[\d.]*(?:[eE][+-]?[\d.]*)*
      | "[^"\\\n]*(?:\\.[^"\\\n]*)*"? | '[^'\\\n]*(?:\\.[^'\\\n]*)*'? | @"[^"]*(?:""[^"]*)*"?
      | \.\.(?!\.) | """
    + "|".join(map(re.escape, _OPERATORS))
    + r"| [\x80-\xff]+ | . | \Z)",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_ESCAPE = re.compile(r"\\(x[0-9A-Fa-f]{1,4}|u[0-9A-Fa-f]{1,4}|U[0-9A-Fa-f]{1,8}|.)", re.DOTALL)
_ESCAPED = dict(zip("tabnrvf0\\\"'", "\t\a\b\n\r\v\f\0\\\"'", strict=True))
_LAST_CHAT_COLOUR = 0x10


class _BadToken(Exception):
    pass


@dataclass
class Tokens:
    """A script's tokens, as parallel lists. The last token is END or BAD."""

    kinds: list[str] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)  # a string's text is its value
    lines: list[int] = field(default_factory=list)
    # Whether a line break precedes the token. A line break inside /* */ does not count.
    breaks: list[bool] = field(default_factory=list)


def tokenize(source: bytes, facts: Facts) -> Tokens:
    """Splits the source into tokens, taking each byte for one character as the game does."""
    tokens = Tokens()
    kinds, texts, lines, breaks = tokens.kinds, tokens.texts, tokens.lines, tokens.breaks
    line = 1
    broken = False
    fixed = _FIXED_IN_3 if facts.is_3 else _FIXED
    for match in _TOKEN.finditer(source.decode("latin-1")):
        gap, text = match.groups()
        if "\n" in gap:
            line += gap.count("\n")
            broken = True
        start = line
        kind = fixed.get(text)
        if kind is None:
            if text[:1] in _NAME_START:
                kind = NAME
            else:
                line += text.count("\n")
                try:
                    kind, text = _classify(text, start, facts)
                except _BadToken as error:
                    kind, text = BAD, str(error)
                if kind is None:
                    continue
        kinds.append(kind)
        texts.append(text)
        lines.append(start)
        breaks.append(broken)
        broken = False
        if kind is END or kind is BAD:
            break
    return tokens


def read_tokens(source: bytes) -> Tokens:
    """For a reader that does not judge the script. The tokens end at a malformed one."""
    lenient = max(GAMES.values(), key=lambda game: game.scripts.squirrel)
    return tokenize(source, Facts(lenient))


def readable(text: str) -> str:
    """Decodes a token's bytes as UTF-8 or GBK, for use in a message or as a file name."""
    raw = text.encode("latin-1")
    for encoding in ("utf-8", "gbk"):
        try:
            return raw.decode(encoding)
        except UnicodeDecodeError:
            continue
    return text


def _classify(text: str, line: int, facts: Facts) -> tuple[str | None, str]:
    """Returns the kind and text of a literal. The kind of a comment is None."""
    if not text:
        return END, text
    first = text[0]
    if first in string.digits:
        if first == "0" or not text.isdigit():
            _check_number(text, line, facts)
        return NUMBER, text
    if first == '"':
        return STRING, _unquote(text, line, facts)
    if first == "/":
        if text[1] == "*" and not text.endswith("*/", 2):
            raise _BadToken("this /* comment is never closed")
        return None, text
    if first == "#":
        facts.report(line, rules.HASH_COMMENT, "# starts a comment only in Squirrel 3")
        return None, text
    if first == "'":
        if len(_unquote(text, line, facts)) != 1:
            raise _BadToken("single quotes hold exactly one byte; text needs double quotes")
        return NUMBER, text
    if first == "@":
        if text.count('"') % 2:
            raise _BadToken('this @" string is never closed')
        return STRING, text[2:-1].replace('""', '"')
    shown = text if text == ".." else readable(text)[0]
    raise _BadToken(f"{shown!r} is not allowed outside a string or comment")


def _check_number(text: str, line: int, facts: Facts) -> None:
    if text[:2] in ("0x", "0X"):
        digits = max(facts.game.scripts.integer_bits) // 4
        if len(text) > len("0x") + digits:
            raise _BadToken(f"a hexadecimal number has at most {digits} digits")
    elif text[0] == "0" and "0" <= text[1:2] <= "7":
        if "8" in text or "9" in text:
            raise _BadToken("a number that starts with 0 is octal, and has no digit 8 or 9")
    elif "e" in text or "E" in text:
        parts = text.lower().split("e")
        if not all(part.lstrip("+-")[:1].isdigit() for part in parts):
            raise _BadToken("the number's exponent has no digits")
        if not all("." in part for part in parts[:-1]):
            facts.report(line, rules.BARE_EXPONENT, f"{text[:40]} has an exponent but no point")


def _unquote(text: str, line: int, facts: Facts) -> str:
    def unescape(match: re.Match[str]) -> str:
        escape = match[1]
        if escape in _ESCAPED:
            return _ESCAPED[escape]
        if len(escape) == 1:
            raise _BadToken(
                f"a backslash before {escape!r} is no escape; a backslash itself is written \\\\"
                if escape.isascii()
                else "a backslash byte precedes a non-ASCII one; save the file as UTF-8"
            )
        if escape[0] != "x":
            facts.report(line, rules.UNICODE_ESCAPE, f"Squirrel 2.2 has no \\{escape} escape")
            return "?"
        if facts.is_3:  # it reads two digits, where 2.2 reads four
            return chr(int(escape[1:3], 16)) + escape[3:]
        code = int(escape[1:], 16)
        if len(escape) > len("x00"):
            # \x0041 and \x010 are padded on purpose, for an interpreter that reads four digits.
            if escape.startswith("x00") or code <= _LAST_CHAT_COLOUR or text[0] == "'":
                facts.needs_2_2 = True
            else:
                message = f"\\{escape[:3]} swallows the {escape[3:]!r} after it"
                facts.report(
                    line, rules.HEX_ESCAPE, f"{message} and becomes byte {code % 256:#04x}"
                )
        return chr(code % 256)

    body = text[1:-1]
    escapes_last = (len(body) - len(body.rstrip("\\"))) % 2
    if len(text) < 2 or text[-1] != text[0] or escapes_last:
        raise _BadToken("this string is not closed on its line")
    return _ESCAPE.sub(unescape, body) if "\\" in body else body
