"""What a .bsp was made from, kept beside it.

Inside the .bsp the record would travel with it, and a map downloaded from another user of nutmaze
would pass for ours.
"""

import hashlib
import json
import os
from collections.abc import Collection
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from nutmaze.bsp import split_digests
from nutmaze.errors import FileError, MapError
from nutmaze.files import MAX_BSP_BYTES, read_file, write_files
from nutmaze.games import DEFAULT_GAME


@dataclass(frozen=True, kw_only=True)
class Record:
    """Apart from `map` and `game`, the strings are SHA-256 digests."""

    map: str  # the whole path of the .vmf
    game: str = DEFAULT_GAME.key  # which is all that 0.2.0 knew
    bsp: str
    source: str  # of all that the compilers read
    compilers: str
    is_fast: bool
    waived: list[str]  # the codes of what the compilers reported
    packed: dict[str, str]  # by nutmaze
    displaced: list[str]  # files that the compilers packed, and that we replaced
    # Older records lack these two.
    cubemaps: str = ""  # as the compilers left them
    without_cubemaps: str = ""  # the rest of the .bsp

    def serves(
        self,
        game: str,
        source: str,
        compilers: str,
        is_fast: bool,
        waive: frozenset[str],
        files: Collection[str],
    ) -> bool:
        """Whether the recorded compile still holds, so that the compilers need not run."""
        return (
            (self.game, self.source, self.compilers) == (game, source, compilers)
            and (is_fast or not self.is_fast)
            and waive.issuperset(self.waived)
            and all(name in files for name in self.displaced)
        )


def side_file(bsp: Path, kind: str) -> Path:
    """Hammer's own are NAME.log and NAME.lin, and they may be in the same folder."""
    return bsp.with_name(f"{bsp.stem}.nutmaze.{kind}")


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def claim(bsp: Path, map: Path, force: bool) -> Record | None:
    """The record of our own earlier map, with any cubemaps. Another file there needs `force`."""
    if not bsp.exists():
        return None
    if not bsp.is_file():
        raise FileError(f"{bsp}: this is not a file; move it away")
    record = _read_record(side_file(bsp, "json"))
    is_unchanged = record is not None and _is_as_recorded(bsp, record)
    # If the .vmf that it came from is gone, the project has moved.
    if (
        record
        and is_unchanged
        and (not os.path.exists(record.map) or os.path.realpath(map) == record.map)
    ):
        return record
    if force:
        return None
    why = "has changed since nutmaze compiled it" if record else "was not compiled here by nutmaze"
    why = f"was compiled from {record.map}" if record and is_unchanged else why
    raise FileError(
        f"{bsp}: this map {why}. It was not replaced; give your map another name, "
        "or use --force, which keeps a backup"
    )


def _is_as_recorded(bsp: Path, record: Record) -> bool:
    if file_digest(bsp) == record.bsp:
        return True
    try:
        return split_digests(bsp, record.packed).rest == record.without_cubemaps
    except FileError, MapError:
        return False


def save(bsp: Path, new: Path, record: Record, force: bool) -> Path | None:
    """Copies `new` to `bsp`. Returns the backup of another's map, or of one with built cubemaps."""
    cubemaps, rest = split_digests(new, record.packed)
    record = replace(record, cubemaps=record.cubemaps or cubemaps, without_cubemaps=rest)
    text = json.dumps(asdict(record), indent=2)
    files = {bsp: read_file(new, MAX_BSP_BYTES), side_file(bsp, "json"): text.encode()}
    # Hammer may have put a map there during the compile.
    old = claim(bsp, Path(record.map), force)
    loses_work = old is None or (
        old.cubemaps and split_digests(bsp, old.packed).cubemaps not in (old.cubemaps, cubemaps)
    )
    return write_files(files, back_up=[bsp] if loses_work else []).get(bsp)


def _read_record(path: Path) -> Record | None:
    """None if it is absent or damaged."""
    try:
        record = Record(**json.loads(read_file(path)))
        names = [record.map, *record.waived, *record.displaced, *record.packed.keys()]
    except FileError, ValueError, TypeError, AttributeError, RecursionError:
        return None
    return record if all(isinstance(name, str) for name in names) else None
