"""The files that a map can use, and which of them the game does not ship."""

import io
import os
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import BinaryIO, Self, TextIO

from srctools import Keyvalues
from srctools.filesys import File, FileSystem, VPKFileSystem
from srctools.tokenizer import TokenSyntaxError

from nutmaze.bsp import pack_name
from nutmaze.errors import FileError
from nutmaze.files import MAX_BSP_BYTES, Finder, read_file
from nutmaze.vmf import decode

type Found = Path | File[VPKFileSystem]  # a loose file, or one in an archive

_START = re.compile(r"\|(gameinfo_path|all_source_engine_paths)\|", re.I)
_USERS_FOLDERS = {"custom", "download"}
_ARCHIVE_PART = re.compile(r".*_\d{3}\.vpk", re.I)


class GameFiles(FileSystem[Found]):
    """The project's folders, and then gameinfo.txt's SearchPaths, as srctools reads them.

    What the game ships is in the archives of its install. Those take seconds to open, so they are
    opened only when a file has been found elsewhere.
    """

    def __init__(self, project: Iterable[Path], game: Path) -> None:
        super().__init__(game)
        self.finder, self._top = Finder(), game.resolve().parent
        self.listed: dict[str, Path] = {}  # the pack list's files, which come before all others
        self._paths = list(dict.fromkeys(_search_paths(game.resolve())))
        folders = dict.fromkeys(folder.resolve() for folder in project)
        self._project = [folder for folder in folders if folder not in self._paths]
        self._places = [
            _open_archive(path) if path.suffix == ".vpk" else path
            for path in self._paths
            if not self._is_stock(path)
        ]

    def custom(self, name: str) -> Found | None:
        """The file, unless the game ships one of that name and the project has none."""
        if found := self.listed.get(pack_name(name)) or self._search(self._project, name):
            return found
        found = self._search(self._places, name)
        return None if found is None or self._search(self._stock, name) else found

    def for_compilers(self, name: str) -> Found | None:
        """The custom file that the compilers see. They know only the SearchPaths."""
        return self._search(self._places, name)

    def surely_lacks(self, name: str) -> bool:
        """A folder without archives is no whole game, so it cannot tell what the game ships."""
        return any(map(self._is_stock, self._paths)) and name not in self

    def _is_stock(self, path: Path) -> bool:
        is_in_install = path.suffix == ".vpk" and path.is_relative_to(self._top)
        return is_in_install and not _USERS_FOLDERS & {*path.relative_to(self._top).parts}

    @cached_property
    def _stock(self) -> list[VPKFileSystem]:
        return [_open_archive(path) for path in self._paths if self._is_stock(path)]

    def _search(self, places: Iterable[Path | VPKFileSystem], name: str) -> Found | None:
        if ":" in name or ".." in name.replace("\\", "/").split("/"):
            return None
        for place in places:
            if isinstance(place, Path):
                if path := self.finder.file(place, name):
                    return path
            elif name in place:
                return place[name]
        return None

    def _get_file(self, name: str) -> File[Self]:
        if found := self.custom(name) or self._search(self._stock, name):
            return File(self, name, found)
        raise FileNotFoundError(name)

    def open_bin(self, name: str | File[Self]) -> BinaryIO:
        return io.BytesIO(read_found(self._get_data(self[name] if isinstance(name, str) else name)))

    def open_str(self, name: str | File[Self], encoding: str = "utf8") -> TextIO:
        """As the game does, this takes any bytes: a comment may be in any code page."""
        return io.TextIOWrapper(self.open_bin(name), "utf-8-sig", "surrogateescape")


def read_found(found: Found) -> bytes:
    if isinstance(found, Path):
        return read_file(found, MAX_BSP_BYTES)
    with found.open_bin() as file:
        return file.read()


def place_of(found: Found) -> str:
    return str(found) if isinstance(found, Path) else os.path.join(found.sys.path, found.path)


def _open_archive(path: Path) -> VPKFileSystem:
    try:
        return VPKFileSystem(path)
    except Exception as error:  # srctools has no error of its own for bad data
        raise FileError(
            f"{path}: cannot read this archive ({error}); move it away if it is yours, "
            "or else verify the game's files in Steam"
        ) from None


def _search_paths(game: Path) -> Iterator[Path]:
    """Folders and archives. srctools.game would do this, but it fails if Steam is not installed."""
    for value in (*_listed_paths(game / "gameinfo.txt"), "|gameinfo_path|."):
        start = game if value.lower().startswith("|gameinfo_path|") else game.parent
        path = start / _START.sub("", value).replace("\\", "/")
        for each in sorted(path.parent.glob(path.name)) if "*" in path.name else [path]:
            if each.is_dir():
                yield each.resolve()
                yield from sorted(each.resolve().glob("pak*_dir.vpk"))
            elif each.suffix == ".vpk" and not _ARCHIVE_PART.fullmatch(each.name):
                archives = (each.with_stem(f"{each.stem}_dir"), each)
                yield from (archive.resolve() for archive in archives if archive.is_file())


def _listed_paths(info: Path) -> list[str]:
    text = decode(read_file(info)).removeprefix("\ufeff") if info.is_file() else ""
    try:
        blocks = Keyvalues.parse(text, allow_escapes=False, single_line=True)
    except TokenSyntaxError as error:
        raise FileError(f"{info}, line {error.line_num}: {error.mess}; mend it there") from None
    paths = blocks.find_children("GameInfo", "FileSystem", "SearchPaths")
    return [p.value for p in paths if not p.has_children() and "game" in p.name.split("+")]
