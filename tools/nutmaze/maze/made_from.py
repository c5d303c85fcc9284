"""The config that a maze was made from, which its marker remembers."""

import json
import os
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from nutmaze.config import plain_value, read_settings
from nutmaze.files import PathLike, relative_path, stored_path
from nutmaze.maze.memory import read_value, value_keys
from nutmaze.maze.roles import CONFIG_KEY, maze_of
from nutmaze.vmf import Entity


@dataclass(frozen=True, kw_only=True)
class MadeFrom:
    config: Path
    digest: str  # of the settings that the config had then; its comments do not count
    options: frozenset[str]  # the settings that were given on top of it
    name: str  # of the maze

    @classmethod
    def of(cls, config: PathLike, options: Mapping[str, object], name: str) -> Self:
        settings, given = _settings_of(Path(config)), set(read_settings(None, options)[0])
        if settings.get("name", name) == name:
            given.discard("name")
        return cls(
            config=Path(config), digest=_digest(settings), options=frozenset(given), name=name
        )

    @classmethod
    def read(cls, marker: Entity) -> Self | None:
        """None if the maze was made without a config, or before 0.3.0."""
        try:
            path, digest, options = read_value(marker, CONFIG_KEY)
            config = stored_path(marker.path.parent, path)
            return cls(
                config=config, digest=digest, options=frozenset(options), name=maze_of(marker)
            )
        except ValueError, TypeError, RecursionError:
            return None

    def marker_keys(self, folder: Path) -> dict[str, str]:
        """For a map in `folder`."""
        path = relative_path(self.config, folder)
        return value_keys(CONFIG_KEY, [path, self.digest, sorted(self.options)])

    @cached_property
    def _in_file(self) -> dict[str, Any] | None:
        return _settings_of(self.config) if os.path.isfile(self.config) else None

    @property
    def new_name(self) -> str | None:
        """The name in the config, if that now describes another maze than this one."""
        name = (self._in_file or {}).get("name", self.name)
        return None if "name" in self.options or name == self.name else str(name)

    @property
    def _settings(self) -> dict[str, Any] | None:
        """None if the config is gone, or now describes a maze of another name."""
        return None if self.new_name else self._in_file

    @property
    def is_usable(self) -> bool:
        return self._settings is not None

    @property
    def is_edited(self) -> bool:
        return self._settings is not None and _digest(self._settings) != self.digest

    def overridden(self, options: Mapping[str, object]) -> list[str]:
        """A note for each setting of an edited config that an earlier option goes on overriding."""
        settings = self._settings if self._settings and self.is_edited else {}
        return [
            f"{key} stays {options[key]}, which was given as an option, although {self.config} "
            f"says {settings[key]}; to drop the options, name that file in build or inject"
            for key in sorted(settings.keys() & options.keys() - {"hooks"})
            if settings[key] != options[key]
        ]


def _settings_of(config: Path) -> dict[str, Any]:
    values, _ = read_settings(config, {})
    if "hooks" in values:
        values["hooks"] = relative_path(Path(values["hooks"]), config.parent)
    return {key: plain_value(key, value) for key, value in values.items()}


def _digest(settings: Mapping[str, object]) -> str:
    return f"{zlib.crc32(json.dumps(settings, sort_keys=True).encode()):08x}"
