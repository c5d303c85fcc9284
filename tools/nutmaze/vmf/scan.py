"""Scans a VMF's bytes into blocks with offsets, so that a map can be edited by splicing."""

import re
from collections.abc import Iterator
from pathlib import Path

from nutmaze.errors import MapError

MAX_DEPTH = 32
MAX_BLOCKS = 2_000_000

# VMF has no escapes: a value ends at the next quote, and may hold braces, // and line breaks.
_GAP = rb"(?:[\s\0]++|//[^\n]*+)*+"
_BARE = rb'(?:[^\s\0"{}/]|/(?!/))++'
_KEY = rb'(?:"[^"\n]*+"|%s)' % _BARE
_VALUE = rb'(?:"[^"]*+"|%s)' % _BARE
_PLAIN_PAIRS = rb'(?:\s*+"[^"\n]*+" "[^"]*+")'


def _plain_body(depth: int) -> bytes:
    inner = rb"(?:\s*+\w++\s*+%s%s*+)*+" % (_plain_body(depth - 1), _PLAIN_PAIRS) if depth else b""
    return rb"\{%s*+%s\s*+\}" % (_PLAIN_PAIRS, inner)


# Brushes are most of a map. One that is spelt as Hammer spells it is passed over in one match.
_TOKEN = re.compile(
    rb"%s(?:(?P<solid>solid\s*+%s)|(?P<open>%s)%s\{|(?P<close>\})|(?P<pairs>%s%s%s%s*+)|(?P<end>\Z))"
    % (_GAP, _plain_body(3), _KEY, _GAP, _KEY, _GAP, _VALUE, _PLAIN_PAIRS)
)
_PAIR = re.compile(rb"(%s)%s(%s)" % (_KEY, _GAP, _VALUE))


def decode(data: bytes) -> str:
    """Hammer saves in the Windows code page. Bytes that are not UTF-8 survive the round trip."""
    return data.decode("utf-8", "surrogateescape")


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


class Block:
    """`name { ... }`. A solid may have its inside left unscanned."""

    __slots__ = ("children", "data", "end", "name", "runs", "start")

    def __init__(self, data: bytes, name: str, start: int, end: int = 0) -> None:
        self.data = data
        self.name = name
        self.start = start
        self.end = end
        self.children: list[Block] = []
        self.runs: list[tuple[int, int]] = []  # stretches that hold only keyvalues

    def pairs(self) -> list[tuple[str, str]]:
        return [
            (decode(key.strip(b'"')), decode(value.strip(b'"')))
            for start, end in self.runs
            for key, value in _PAIR.findall(self.data, start, end)
        ]

    def pair_spans(self) -> Iterator[tuple[str, str, int, int]]:
        """Each key and value, with where the pair starts and ends."""
        for start, end in self.runs:
            for match in _PAIR.finditer(self.data, start, end):
                yield decode(match[1].strip(b'"')), decode(match[2].strip(b'"')), *match.span()

    def value_spans(self) -> dict[str, tuple[int, int]]:
        """Where the last value of each lower-case key stands, with its quotes."""
        return {
            decode(match[1].strip(b'"')).lower(): match.span(2)
            for start, end in self.runs
            for match in _PAIR.finditer(self.data, start, end)
        }

    def find(self, name: str, is_hidden: bool = False) -> Iterator[tuple[Block, bool]]:
        """The children of a name, those in `hidden` wrappers too, and whether each is hidden."""
        for child in self.children:
            if child.name == name:
                yield child, is_hidden
            elif child.name == "hidden":
                yield from child.find(name, True)


def line_at(data: bytes, offset: int) -> int:
    return data.count(b"\n", 0, offset) + 1


def scan_blocks(data: bytes, path: Path) -> Block:
    """The whole file as a block with no name."""

    def refuse(offset: int, reason: str) -> MapError:
        line = line_at(data, offset)
        return MapError(f"{path}, line {line}: {reason}; use a .vmf as Hammer saved it")

    root = Block(data, "", 0, len(data))
    stack = [root]
    offset = 3 if data.startswith(b"\xef\xbb\xbf") else 0
    for _ in range(3 * MAX_BLOCKS):
        match = _TOKEN.match(data, offset)
        kind = match.lastgroup if match else None
        if match is None or kind is None or (len(stack) == 1 and kind in ("pairs", "close")):
            offset += len(data[offset : offset + 200]) - len(data[offset : offset + 200].lstrip())
            is_map = bool(root.children)
            raise refuse(offset, "the map is cut short or damaged" if is_map else "this is no VMF")
        start, offset = match.start(kind), match.end()
        if kind == "solid":
            stack[-1].children.append(Block(data, "solid", start, offset))
        elif kind == "pairs":
            stack[-1].runs.append((start, offset))
        elif kind == "close":
            stack.pop().end = offset
        elif kind == "open":
            if len(stack) > MAX_DEPTH:
                raise refuse(start, f"blocks are nested more than {MAX_DEPTH} deep")
            block = Block(data, decode(match[kind].strip(b'"')).lower(), start)
            stack[-1].children.append(block)
            stack.append(block)
        elif len(stack) > 1:
            opened = line_at(data, stack[-1].start)
            reason = f"the map is cut short, inside the {stack[-1].name} of line {opened}"
            raise refuse(len(data.rstrip()), reason)
        elif not any(root.find("world")):
            raise refuse(len(data.rstrip()), "this is no VMF, or is cut short: it has no world")
        else:
            return root
    raise refuse(offset, f"the map has more than {MAX_BLOCKS} blocks")
