"""Checks a script on disk, and finds its includes and neighbours there."""

import os
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path

from nutmaze.dialect.checker import DialectResult, ScriptChecker
from nutmaze.errors import FileError
from nutmaze.files import Finder, read_file

_VSCRIPTS = "vscripts"
_PARENTS_SEARCHED = 3  # for the includes and neighbours of a script outside any vscripts folder


class ScriptFiles:
    """Checks .nut files. One instance reads and parses each file once."""

    def __init__(self, max_bytes: int, checker: ScriptChecker) -> None:
        self._max_bytes = max_bytes
        self._checker = checker
        self._finder = Finder()
        self._trees: dict[Path, list[Path]] = {}
        self._sources: dict[Path, bytes | None] = {}

    def check(self, path: Path, source: bytes) -> DialectResult:
        """Checks `source`, which the caller has read from `path`."""
        folder = Path(os.path.abspath(path)).parent
        enclosing = [folder, *folder.parents]
        depth = next(
            (n for n, each in enumerate(enclosing) if each.name.lower() == _VSCRIPTS), None
        )
        if depth is None:
            roots = enclosing[: 1 + _PARENTS_SEARCHED]
            folders: Iterable[Path] = roots
        else:
            # By custom, each map keeps its scripts in one folder directly under vscripts.
            roots = [enclosing[depth]]
            folders = chain(roots, self._tree(enclosing[depth - 1]) if depth else ())
        neighbours = chain.from_iterable(map(self._scripts_in, folders))
        return self._checker.check(
            source, str(path), partial(self._read_include, roots), neighbours
        )

    def _read_include(self, roots: list[Path], name: str) -> bytes | None:
        """A name with `..` matches nothing, so that no file outside the roots is read."""
        name = name.replace("\\", "/").lower().removesuffix(".nut") + ".nut"
        if ".." in name.split("/"):
            return None
        found = next(filter(None, (self._finder.file(root, name) for root in roots)), None)
        return self._read(found) if found else None

    def _tree(self, top: Path) -> Iterator[Path]:
        """A folder and all folders below it."""
        if top not in self._trees:
            self._trees[top] = [Path(folder) for folder, _, _ in os.walk(top)]
        yield from self._trees[top]

    def _scripts_in(self, folder: Path) -> Iterator[bytes]:
        for name, spellings in self._finder.listing(folder).items():
            if name.endswith(".nut"):
                yield from filter(None, (self._read(folder / each) for each in spellings))

    def _read(self, path: Path) -> bytes | None:
        if path not in self._sources:
            try:
                self._sources[path] = read_file(path, self._max_bytes)
            except FileError:
                self._sources[path] = None
        return self._sources[path]
