"""Reads where a BSP's lumps lie, and refuses a header that does not fit the file."""

import struct
from pathlib import Path
from typing import BinaryIO, NamedTuple

from nutmaze.errors import MapError
from nutmaze.files import MAX_BSP_BYTES
from nutmaze.games import GAMES

VERSIONS = sorted({version for game in GAMES.values() for version in game.shipping.bsp_versions})
ENTITIES, GAME_LUMP, PACK = 0, 35, 40
LUMP_COUNT = 64
START = struct.Struct("<4si")  # VBSP, version
LUMP = struct.Struct("<iiii")  # offset, length, version, length before compression
HEADER_BYTES = START.size + LUMP_COUNT * LUMP.size + 4

# The game lump is a directory of parts, such as the static props. Its offsets count from the
# start of the file, so it cannot be moved as it is.
_PART = struct.Struct("<4sHHii")  # id, flags, version, offset, length
_PART_IS_COMPRESSED = 1
_MAX_PARTS = 64


class Span(NamedTuple):
    offset: int
    length: int

    @property
    def end(self) -> int:
        return self.offset + self.length


class Header(NamedTuple):
    version: int
    lumps: list[Span]
    game_parts: list[Span]


def damaged(path: Path, reason: str) -> MapError:
    return MapError(f"{path}: {reason}; compile the map again, or get a whole copy of it")


def _foreign(path: Path, reason: str) -> MapError:
    titles = ", ".join(game.title for game in GAMES.values())
    return MapError(f"{path}: {reason}, so it is another game's map; give one for {titles}")


def read_header(file: BinaryIO, path: Path) -> Header:
    """Reads about two kilobytes, whatever lengths the file claims."""
    size = file.seek(0, 2)
    file.seek(0)
    head = file.read(HEADER_BYTES)
    if not head.startswith(b"VBSP"):
        raise MapError(f"{path}: this is no Source map; give a .bsp that vbsp wrote")
    if len(head) < HEADER_BYTES:
        raise damaged(path, f"the file is cut short, at {size} bytes")
    _, version = START.unpack_from(head)
    if version not in VERSIONS:
        raise _foreign(path, f"the BSP version is {version}")
    if size > MAX_BSP_BYTES:
        raise MapError(f"{path}: the file has {size} bytes; give a map under 1 GB")
    entries = list(LUMP.iter_unpack(head[START.size : -4]))
    if entries[ENTITIES][0] == 0 and entries[ENTITIES][1] >= HEADER_BYTES:
        raise _foreign(path, "its header has the layout of Left 4 Dead 2")  # the version is first
    lumps = [Span(offset, length) for offset, length, _, _ in entries]
    _check_spans(lumps, "lump", size, path)
    if sum(abs(uncompressed) for *_, uncompressed in entries) > MAX_BSP_BYTES:
        raise damaged(path, "its compressed lumps claim to hold over 1 GB")
    if not lumps[ENTITIES].length:
        raise damaged(path, "it has no entities")
    parts = _game_parts(file, lumps[GAME_LUMP], path)
    _check_spans(parts, "game lump", size, path)
    return Header(version, lumps, parts)


def bsp_version(path: Path) -> int:
    with path.open("rb") as file:
        return read_header(file, path).version


def _game_parts(file: BinaryIO, lump: Span, path: Path) -> list[Span]:
    file.seek(lump.offset)
    count = int.from_bytes(file.read(4), "little")
    if count > _MAX_PARTS or 4 + count * _PART.size > lump.length:
        raise damaged(path, f"the game lump has {lump.length} bytes, and claims {count} parts")
    entries = list(_PART.iter_unpack(file.read(count * _PART.size)))
    # The length of a compressed part is not its length in the file.
    return [Span(*span) for _, flags, _, *span in entries if not flags & _PART_IS_COMPRESSED]


def _check_spans(spans: list[Span], kind: str, size: int, path: Path) -> None:
    free = HEADER_BYTES
    for number, span in sorted(enumerate(spans), key=lambda pair: pair[1]):
        if min(span) < 0 or (span.length and span.offset < free):
            raise damaged(path, f"{kind} {number} overlaps another part of the file")
        if span.length and span.end > size:
            reason = f"the file is cut short: {kind} {number} ends at byte {span.end} of {size}"
            raise damaged(path, reason)
        if span.length:
            free = span.end
