"""Reads and writes users' files so that nothing is lost."""

import errno
import os
import re
import shlex
import zlib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from nutmaze.errors import FileError

type PathLike = str | os.PathLike[str]

CHECKSUM_KEY = "nutmaze_checksum"
BLANK_CHECKSUM = "0" * 8
MAX_BSP_BYTES = 1 << 30  # the largest file that nutmaze reads or replaces
MAX_BYTES = 256 << 20
# Hammer saves in the Windows code page. Elsewhere that page is unknown, and GBK is the likeliest.
_CODE_PAGES = ("mbcs", "gbk") if os.name == "nt" else ("gbk",)
_CHECKSUM = re.compile(CHECKSUM_KEY.encode() + rb'[" ]+([0-9a-f]{8})')


def read_file(path: Path, limit: int = MAX_BYTES) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise FileError(f"{path}: this is not a file; give the path of one")
        size = path.stat().st_size
        if size > limit:
            raise FileError(f"{path}: the file has {size} bytes, and the limit is {limit >> 20} MB")
        return path.read_bytes()
    except OSError as error:
        raise FileError(f"{path}: cannot read it: {error.strerror}; check the path") from None


def readings(name: str) -> list[str]:
    """The file names that a name in a map or a list may stand for, the literal one first."""
    found = [name]
    for code_page in () if name.isascii() else _CODE_PAGES:
        with suppress(UnicodeError):
            found.append(name.encode("utf-8", "surrogateescape").decode(code_page))
    return list(dict.fromkeys(found))


class Finder:
    """Finds files as Windows would: with either slash, and in any letter case.

    It lists each folder once, so it misses files that are made later.
    """

    def __init__(self) -> None:
        self._listings: dict[Path, dict[str, list[str]]] = {}

    def file(self, folder: Path, name: str) -> Path | None:
        for reading in readings(name):
            paths = [folder]
            for part in reading.replace("\\", "/").split("/"):
                paths = [path / each for path in paths for each in self._spellings(path, part)]
            if found := next(filter(os.path.isfile, paths), None):
                return found
        return None

    def listing(self, folder: Path) -> dict[str, list[str]]:
        """A folder's entries by lower-case name. A file or an unreadable folder has none."""
        if folder not in self._listings:
            listing = self._listings[folder] = {}
            with suppress(OSError, ValueError):
                for entry in sorted(os.listdir(folder)):
                    listing.setdefault(entry.lower(), []).append(entry)
        return self._listings[folder]

    def _spellings(self, folder: Path, name: str) -> list[str]:
        """The folder's entries of this name, the exact spelling first."""
        listing = self.listing(folder)
        if found := listing.get(name.lower()):
            return sorted(found, key=name.__ne__)
        # A listing has no `..` and no short name such as PROGRA~1, and it may be forbidden.
        is_unlisted = name in ("", ".", "..") or "~" in name or not listing
        return [name] if is_unlisted and os.path.exists(folder / name) else []


def relative_path(path: Path, folder: Path) -> str:
    """With forward slashes. A path on another drive stays absolute."""
    path, folder = path.absolute(), folder.absolute()
    return Path(os.path.relpath(path, folder) if path.drive == folder.drive else path).as_posix()


def stored_path(folder: Path, text: str) -> Path:
    """Reads what `relative_path` wrote into a map or a script, which may be somebody else's.

    Windows logs in to any network share that it is asked about, so a file there counts as moved
    into `folder`.
    """
    path = Path(text)
    is_on_share = path.anchor.startswith("\\")
    return Path(os.path.normpath(folder / (path.name if is_on_share else path)))


def quoted(word: Path | str) -> str:
    """A word of a command that we suggest, as the user's shell wants it."""
    text = str(word)
    if os.name == "nt":
        return f'"{text}"' if set(text) & set(" &()^;,'|<>") else text
    return shlex.quote(text)


def stamp(data: bytes) -> bytes:
    """Fills in a file's checksum, by which we later know that nobody has edited it."""
    matches = list(_CHECKSUM.finditer(data))
    if not matches:
        return data
    start, end = matches[-1].span(1)
    before, after = memoryview(data)[:start], memoryview(data)[end:]
    return b"".join([before, b"%08x" % zlib.crc32(after, zlib.crc32(before)), after])


def is_unedited(data: bytes) -> bool:
    # git on Windows changes line ends.
    versions = (data, data.replace(b"\r\n", b"\n"))
    return _CHECKSUM.search(data) is not None and any(stamp(each) == each for each in versions)


def existing_bytes(path: Path) -> bytes | None:
    """None if there is no such file. Unlike `Path.exists`, it does not pass over a symlink loop."""
    try:
        path.stat()
    except FileNotFoundError, NotADirectoryError:
        return None
    except OSError:
        pass  # reading it says what is wrong
    return read_file(path, MAX_BSP_BYTES)


def out_of_date(files: Mapping[Path, bytes]) -> tuple[Path, ...]:
    def plain(data: bytes | None) -> bytes | None:
        return data and data.replace(b"\r\n", b"\n")

    return tuple(path for path, data in files.items() if plain(existing_bytes(path)) != plain(data))


def edited_files(files: Mapping[Path, bytes]) -> list[Path]:
    """The files that hold somebody's work, which writing these would replace."""
    old = {path: existing_bytes(path) for path in files}
    return [
        path
        for path, data in old.items()
        if data is not None and data != files[path] and not is_unedited(data)
    ]


def refuse_edited(files: Mapping[Path, bytes]) -> None:
    for path in edited_files(files):
        raise FileError(
            f"{path}: this file was edited, or nutmaze did not write it. Nothing was written; "
            "move it away, choose another name, or use --force to replace it and keep a backup"
        )


def write_files(files: Mapping[Path, bytes], back_up: Collection[Path] = ()) -> dict[Path, Path]:
    """Writes all of the files or none. Returns the backup of each of `back_up` that it replaced."""
    changes, backups = [], {}
    for path, data in files.items():
        old = existing_bytes(path)
        if old == data:
            continue
        mode = None if old is None else path.stat().st_mode
        if old is not None and path in back_up:
            backup = backups[path] = backup_path(path, old)
            if not backup.exists():
                changes.append(_Change(backup, old, None, mode))
        changes.append(_Change(Path(os.path.realpath(path)), data, old, mode))
    done: list[_Change] = []
    try:
        with _staged(changes) as temporaries:
            for change, temporary in zip(changes, temporaries, strict=True):
                _replace(temporary, change.path)
                done.append(change)
    except BaseException:
        _undo(done)
        raise
    return backups


def cannot_write(path: Path, error: OSError) -> FileError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        cause, cure = "the disk is full", "free some space on it"
    elif error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        cause, cure = "its folder is read-only", "allow writing there, or use another folder"
    else:
        cause, cure = str(error.strerror), "check the path"
    return FileError(f"{path}: cannot write it: {cause}. Nothing was written; {cure}")


class _Change(NamedTuple):
    path: Path
    data: bytes
    old: bytes | None
    mode: int | None


@contextmanager
def _staged(changes: list[_Change]) -> Iterator[list[Path]]:
    """Writes each file beside its place, so that a full disk replaces none of them."""
    temporaries: list[Path] = []
    try:
        for change in changes:
            try:
                change.path.parent.mkdir(parents=True, exist_ok=True)
                temporary = change.path.with_name(f".{os.urandom(6).hex()}.tmp")
                with temporary.open("xb") as file:
                    temporaries.append(temporary)
                    if change.mode is not None:
                        temporary.chmod(change.mode)
                    file.write(change.data)
                    file.flush()
                    os.fsync(file.fileno())
            except OSError as error:
                raise cannot_write(change.path, error) from None
        yield temporaries
    finally:
        for temporary in temporaries:
            _delete(temporary)


def _replace(temporary: Path, path: Path) -> None:
    try:
        temporary.replace(path)
    except PermissionError:
        raise FileError(
            f"{path}: another program holds this file, or it is read-only. Nothing was written; "
            "close it in Hammer, the game or your editor"
        ) from None
    except OSError as error:
        raise cannot_write(path, error) from None


def _undo(done: list[_Change]) -> None:
    restored = [change._replace(data=change.old) for change in done if change.old is not None]
    with _staged(restored) as temporaries:
        for change, temporary in zip(restored, temporaries, strict=True):
            temporary.replace(change.path)
    for change in done:
        if change.old is None:
            _delete(change.path)


def _delete(path: Path) -> None:
    with suppress(FileNotFoundError):
        path.chmod(0o600)  # Windows deletes no read-only file
        path.unlink()


def backup_path(path: Path, data: bytes) -> Path:
    """The first of MAP.vmf.bak, MAP.vmf.bak2, ... that is free or holds these bytes already."""
    number = 1
    while True:
        backup = path.with_name(f"{path.name}.bak{number if number > 1 else ''}")
        if not os.path.lexists(backup) or (
            backup.is_file()
            and backup.stat().st_size == len(data)
            and existing_bytes(backup) == data
        ):
            return backup
        number += 1
