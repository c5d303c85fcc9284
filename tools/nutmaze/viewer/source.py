"""What is being walked: a config, which is built in a scratch folder, or a map as it stands."""

import os
from collections.abc import Mapping
from pathlib import Path
from tempfile import mkdtemp
from typing import Any, NamedTuple

from nutmaze.config import is_map_source, read_settings
from nutmaze.project import build_maze, files_made_from, find_changes
from nutmaze.vmf import Map, Script, ScriptFolder, Scripts, read_map, scripts_folders


class Loaded(NamedTuple):
    map: Map
    scripts: Scripts
    notes: tuple[str, ...] = ()


class Source:
    def __init__(
        self, path: Path | None, scripts: Path | None, settings: Mapping[str, Any], scratch: Path
    ) -> None:
        self.is_config = path is None or not is_map_source(path, settings)
        self.path, self._scripts, self._settings, self._scratch = path, scripts, settings, scratch
        self._stamps: dict[Path, tuple[int, int] | None] = {}  # of each file, when it was read

    @property
    def has_changed(self) -> bool:
        return any(_stamp(path) != stamp for path, stamp in self._stamps.items())

    def watch(self, path: Path) -> None:
        self._stamps[path] = _stamp(path)

    def load(self) -> Loaded:
        for path in [*self._stamps, *filter(None, [self.path])]:
            self.watch(path)
        if self.is_config or self.path is None:
            return self._build()
        if self.path.suffix.lower() == ".bsp":
            from nutmaze.bsp import PackedScripts, read_compiled

            map = read_compiled(self.path)
            if self._scripts is None:
                return Loaded(map, PackedScripts(self.path))
        elif self.path.is_dir():
            from nutmaze.ship import find_map

            map = find_map(self.path)
        else:
            map = read_map(self.path)
        for file in (map.path, *map.instance_files):
            self.watch(file)
        scripts = _WatchedFolder(scripts_folders(map, self._scripts), self)
        return Loaded(map, scripts, self._changes_of(map, scripts))

    def _changes_of(self, map: Map, scripts: Scripts) -> tuple[str, ...]:
        """A map is never written here, so an edit to its config or hooks gets a note."""
        if map.is_compiled:
            return ()
        for path in files_made_from(map):
            self.watch(path)
        return tuple(
            f"{change.text}; to see that, run: {change.command}" if change.command else change.text
            for change in find_changes(map, scripts)
        )

    def _build(self) -> Loaded:
        if hooks := read_settings(self.path, self._settings)[0].get("hooks"):
            self.watch(Path(hooks))
        built = build_maze(self.path, out=mkdtemp(dir=self._scratch), **self._settings)
        if built.map is None:
            config = built.layout.config
            raise config.error("preset", config.preset, "that builds no map; give walk your .vmf")
        return Loaded(read_map(built.map), ScriptFolder(built.script.parent), built.notes)


class _WatchedFolder(ScriptFolder):
    def __init__(self, folders: list[Path], source: Source) -> None:
        super().__init__(*folders)
        self._source = source

    def read(self, name: str) -> Script | None:
        script = super().read(name)
        for path in [Path(script.file)] if script else self.folders:
            self._source.watch(path)
        return script


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
