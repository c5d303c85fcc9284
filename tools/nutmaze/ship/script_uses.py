"""Finds what Squirrel code names: the scripts that it runs, and strings that may name files."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from nutmaze.dialect import NAME, STRING, read_tokens
from nutmaze.vmf import decode, encode

_INCLUDES = ("IncludeScript", "DoIncludeScript")
# The console's command, and an output that AddOutput adds. The name may be added to the string.
_RUN_BY_TEXT = re.compile(r"(?:\bscript_execute\s+|[:,]RunScriptFile[:,])\"?([^\s;:,\"]*)", re.I)


class Use(NamedTuple):
    """`script` must exist. `quoted` is a script named inside a string, which may be only a message.

    `computed` is a script whose name is made at run time, and `string` is any other text.
    """

    kind: Literal["script", "quoted", "computed", "string"]
    text: str
    line: int


def uses_in(code: bytes) -> Iterator[Use]:
    tokens = read_tokens(code)
    kinds = [*tokens.kinds, "", "", ""]
    texts = [decode(text.encode("latin-1")) for text in tokens.texts]
    for index, (text, line) in enumerate(zip(texts, tokens.lines, strict=True)):
        kind, after, argument, end = kinds[index : index + 4]
        is_include = kind == NAME and text in _INCLUDES and kinds[index - 1] != "function"
        is_input = kind == STRING and text.lower() == "runscriptfile"
        if (is_include and after == "(") or (is_input and after == ","):
            if argument == STRING and end in (",", ")"):
                yield Use("script" if is_include else "quoted", texts[index + 2], line)
            else:
                yield Use("computed", text, line)
        elif kind == STRING:
            yield from (use._replace(line=line) for use in uses_in_text(text, after == "+"))


def uses_in_text(text: str, goes_on: bool = False) -> Iterator[Use]:
    """A string or an output's parameter, which may be a command or code.

    With `goes_on`, the script adds more to its end.
    """
    yield Use("string", text, 0)
    for match in _RUN_BY_TEXT.finditer(text):
        is_whole = match[1] and "%" not in match[1] and not (goes_on and match.end() == len(text))
        yield Use("quoted", match[1], 0) if is_whole else Use("computed", text, 0)
    if "(" in text and any(sign in text for sign in ('"', "`", *_INCLUDES)):
        # A map's parameter cannot hold a quote, so newer games take a backtick for one.
        for use in uses_in(encode(text.replace("`", '"'))):
            yield use._replace(kind="quoted") if use.kind == "script" else use
