"""The list that `bspzip -addlist` reads: a path inside the map, then the path on disk."""

import codecs
import os
from collections.abc import Collection, Mapping
from pathlib import Path

from nutmaze.errors import FileError
from nutmaze.files import Finder, read_file, relative_path
from nutmaze.vmf import decode

# Valve's zip code hands a path's bytes to fopen, which on Windows reads them in the ANSI code page.
_ENCODING = "mbcs" if os.name == "nt" else "utf-8"


def read_pack_list(path: Path) -> dict[str, Path]:
    """By the path inside the map. A file that is not found has the path that the list gives."""
    files, finder = {}, Finder()
    for inner, line in _entries(path).items():
        on_disk = _text(line)
        anchor = Path(on_disk).anchor
        found = finder.file(path.parent / anchor, on_disk[len(anchor) :])
        files[_text(inner)] = found or path.parent / on_disk
    return files


def pack_list(path: Path, files: Mapping[str, Path], without: Collection[str] = ()) -> bytes:
    """The list as it is, with `files` and not `without`. Paths on disk are relative to the list."""
    entries = _entries(path)
    spelt = {_text(inner).lower().replace("\\", "/"): inner for inner in entries}
    for name in set(without).difference(files):
        entries.pop(spelt.get(name.lower(), b""), None)
    for name, file in files.items():
        on_disk = relative_path(file, path.parent).encode(_ENCODING, "replace")
        entries[spelt.get(name.lower(), name.encode())] = on_disk
    return b"".join(inner + b"\n" + on_disk + b"\n" for inner, on_disk in entries.items())


def _entries(path: Path) -> dict[bytes, bytes]:
    """A list that is not there is empty."""
    data = read_file(path).removeprefix(codecs.BOM_UTF8) if path.exists() else b""
    if b"\0" in data:
        raise FileError(f'{path}: it is saved as UTF-16 ("Unicode"); save it as UTF-8 or ANSI')
    lines = [line for line in data.splitlines() if line.strip()]
    if len(lines) % 2:
        raise FileError(
            f"{path}: its {len(lines)} lines do not pair up; write two lines for each file, "
            "such as sound/bell.wav and then its path on disk, and no comments"
        )
    return dict(zip(lines[::2], lines[1::2], strict=True))


def _text(line: bytes) -> str:
    """Explorer's "Copy as path" adds quotes. Backslashes stay, as one may be half a GBK letter."""
    return decode(line.strip().strip(b'"'))
