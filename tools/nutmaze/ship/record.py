"""What a .bsp was made from, kept beside it.

Inside the .bsp the record would travel with it, and a map downloaded from another user of nutmaze
would pass for ours.
"""

import hashlib
import json
import os
from collections.abc import Collection
from dataclasses import asdict, dataclass
from pathlib import Path

from nutmaze.errors import FileError
from nutmaze.files import read_file, write_files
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
    """The record of our own earlier map. Any other file in its place needs `force`."""
    if not bsp.exists():
        return None
    if not bsp.is_file():
        raise FileError(f"{bsp}: this is not a file; move it away")
    record = _read_record(side_file(bsp, "json"))
    is_unchanged = record is not None and file_digest(bsp) == record.bsp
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


def save(bsp: Path, data: bytes, record: Record, force: bool) -> Path | None:
    """Returns the backup, if another's map was in the way."""
    files = {bsp: data, side_file(bsp, "json"): json.dumps(asdict(record), indent=2).encode()}
    # Hammer may have put a map there during the compile.
    is_ours = claim(bsp, Path(record.map), force) is not None
    return write_files(files, back_up=[] if is_ours else [bsp]).get(bsp)


def _read_record(path: Path) -> Record | None:
    """None if it is absent or damaged."""
    try:
        record = Record(**json.loads(read_file(path)))
        names = [record.map, *record.waived, *record.displaced, *record.packed.keys()]
    except (FileError, ValueError, TypeError, AttributeError, RecursionError):
        return None
    return record if all(isinstance(name, str) for name in names) else None
