"""The name that a map has in the game."""

import re
import zlib

_LONGEST_MAP_NAME = 48  # vbsp has 64 bytes for it


def map_name(stem: str) -> str:
    """A name that vbsp and the console both take: vbsp cuts it at a dot, the console at a space."""
    name = re.sub(r"[^a-z0-9_-]+", "_", stem.lower()).lstrip("-")
    if stem.isascii() and 0 < len(name) <= _LONGEST_MAP_NAME:
        return name
    # What is left of two Chinese or two long names may be the same.
    start = name[: _LONGEST_MAP_NAME - 9].strip("_-") or "map"
    return f"{start}_{zlib.crc32(stem.encode('utf-8', 'surrogatepass')):08x}"
