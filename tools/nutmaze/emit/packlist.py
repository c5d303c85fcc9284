"""The list that `bspzip -addlist` reads: a path inside the map, then the path on disk."""

import os
from collections.abc import Collection, Mapping
from pathlib import Path

from nutmaze.files import read_file, relative_path

# Valve's zip code hands a path's bytes to fopen, which on Windows reads them in the ANSI code page.
_ENCODING = "mbcs" if os.name == "nt" else "utf-8"


def read_pack_list(path: Path) -> dict[str, Path]:
    """By the path inside the map. A list that is not there is empty."""
    lines = [line.decode(_ENCODING, "replace").strip() for line in _lines(path)]
    pairs = zip(lines[::2], lines[1::2], strict=False)
    return {inner.replace("\\", "/"): path.parent / on_disk for inner, on_disk in pairs}


def pack_list(path: Path, files: Mapping[str, Path], without: Collection[str] = ()) -> bytes:
    """The list as it is, with `files` and not `without`. Paths on disk are relative to the list."""
    lines = _lines(path)
    for inner in (name.encode() for name in without if name not in files):
        if inner in lines[::2]:
            index = lines[::2].index(inner) * 2
            del lines[index : index + 2]
    for name, file in files.items():
        inner = name.encode()
        index = lines[::2].index(inner) * 2 if inner in lines[::2] else len(lines)
        lines[index : index + 2] = [
            inner,
            relative_path(file, path.parent).encode(_ENCODING, "replace"),
        ]
    return b"".join(line + b"\n" for line in lines)


def _lines(path: Path) -> list[bytes]:
    lines = read_file(path).splitlines() if path.exists() else []
    return [line for line in lines if line.strip()]
