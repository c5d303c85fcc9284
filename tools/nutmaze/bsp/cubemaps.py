"""Tells a map's cubemaps from the rest of it. The game's `buildcubemaps` changes only those."""

import hashlib
import io
import re
from collections.abc import Container
from pathlib import Path
from typing import NamedTuple

from nutmaze.bsp.header import GAME_LUMP, PACK, read_header
from nutmaze.bsp.pack import pack_name, read_pack
from nutmaze.files import MAX_BSP_BYTES, read_file
from nutmaze.vmf import encode

_CUBEMAP = re.compile(r"materials/maps/.+/(c-?\d+_-?\d+_-?\d+|cubemapdefault)(\.hdr)?\.vtf")


class Digests(NamedTuple):
    cubemaps: str
    rest: str


def split_digests(path: Path, own_files: Container[str]) -> Digests:
    """Neither depends on where the lumps and packed files lie, since the game moves them.

    `own_files` are packed files that count among the rest, whatever their names.
    """
    data = read_file(path, MAX_BSP_BYTES)
    _, lumps, game_parts = read_header(io.BytesIO(data), path)
    spans = [span for number, span in enumerate(lumps) if number not in (GAME_LUMP, PACK)]
    cubemaps, rest = hashlib.sha256(), hashlib.sha256()
    for span in (*spans, *game_parts):
        rest.update(hashlib.sha256(data[span.offset : span.end]).digest())
    for name, file in sorted((pack_name(name), file) for name, file in read_pack(path).items()):
        digest = cubemaps if _CUBEMAP.fullmatch(name) and name not in own_files else rest
        digest.update(encode(name) + hashlib.sha256(file).digest())
    return Digests(cubemaps.hexdigest(), rest.hexdigest())
