"""The pack lump: a ZIP of files that the game finds as if they were in its own folder."""

import io
import struct
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path

from nutmaze.bsp.header import HEADER_BYTES, LUMP, PACK, START, read_header
from nutmaze.bsp.opening import open_bsp
from nutmaze.errors import MapError
from nutmaze.files import MAX_BSP_BYTES, read_file
from nutmaze.vmf import decode, encode

_MAX_FILES = 0xFFFF  # the game knows no ZIP64
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_LZMA)
_UTF8_NAME = 0x800
_COMMENT = b"XZP1 0".ljust(32, b"\0")  # as Valve's tools end a pack


def pack_name(name: str) -> str:
    """A path as the game looks it up: forward slashes, and ASCII letters in lower case."""
    parts = decode(encode(name).lower()).replace("\\", "/").split("/")
    return "/".join(part for part in parts if part not in ("", "."))


def read_pack(path: Path) -> dict[str, bytes]:
    """The packed files, by their names as stored. Such a name is not safe as a path on disk."""
    with open_bsp(path) as bsp:
        from srctools.bsp import BSP_LUMPS

        lump = bsp.lumps[BSP_LUMPS.PAKFILE].data
        if not lump:
            return {}
        with zipfile.ZipFile(io.BytesIO(lump)) as archive:
            entries = archive.infolist()
            if any(entry.compress_type not in _METHODS for entry in entries):
                raise MapError(f"{path}: no game reads its compressed files; pack them with bspzip")
            if sum(entry.file_size for entry in entries) > MAX_BSP_BYTES:
                raise zipfile.BadZipFile("the packed files claim to hold over 1 GB")
            if sum(entry.compress_size for entry in entries) > len(lump):
                raise zipfile.BadZipFile("the packed files overlap")
            return {_stored_name(entry): archive.read(entry) for entry in entries}


def with_pack(path: Path, files: Mapping[str, bytes]) -> bytes:
    """The map with these files as its whole pack. No other lump moves or changes."""
    if len(files) > _MAX_FILES:
        raise MapError(f"{path}: {len(files)} files would be packed; pack at most {_MAX_FILES}")
    data = read_file(path, MAX_BSP_BYTES)
    _, lumps, game_parts = read_header(io.BytesIO(data), path)
    old = lumps.pop(PACK)
    end = max(HEADER_BYTES, *(span.end for span in lumps + game_parts if span.length))
    packed = bytearray(memoryview(data)[:end])
    if old.end <= end:  # Valve's tools put the pack last, but another tool may not have
        packed[old.offset : old.end] = bytes(old.length)
    packed += bytes(-len(packed) % 4)
    archive = _zip(files)
    LUMP.pack_into(packed, START.size + PACK * LUMP.size, len(packed), len(archive), 0, 0)
    return b"".join([packed, archive, bytes(-len(archive) % 4)])


def _stored_name(entry: zipfile.ZipInfo) -> str:
    return decode(entry.orig_filename.encode("utf-8" if entry.flag_bits & _UTF8_NAME else "cp437"))


def _zip(files: Mapping[str, bytes]) -> bytes:
    """The game matches names byte by byte, and zipfile would turn a GBK name into UTF-8."""
    body, directory = bytearray(), bytearray()
    for name, data in files.items():
        raw = encode(name)
        # Version needed, flags, method (stored), time, date, CRC, both sizes, name and extra.
        sizes = (len(data), len(data), len(raw), 0)
        fields = struct.pack("<5H3I2H", 10, 0, 0, 0, 0, zlib.crc32(data), *sizes)
        directory += b"PK\1\2\x14\0" + fields + struct.pack("<10xI", len(body)) + raw
        body += b"PK\3\4" + fields + raw + data
    counts = (len(files), len(files), len(directory), len(body), len(_COMMENT))
    return b"".join([body, directory, b"PK\5\6", struct.pack("<4x2H2IH", *counts), _COMMENT])
