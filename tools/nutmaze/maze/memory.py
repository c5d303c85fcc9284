"""The settings that a map remembers, as keys of its marker."""

import json
from collections.abc import Container, Iterator, Mapping
from itertools import chain, count, takewhile
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from nutmaze.config import SETTINGS, Config, combine, given_settings, read_settings
from nutmaze.errors import MapError
from nutmaze.files import stored_path
from nutmaze.games import DEFAULT_GAME, GAME_KEY
from nutmaze.maze.roles import ENDS_KEY, SETTING_KEY, maze_of
from nutmaze.vmf import Entity

_CHUNK = 240  # characters in one value, well within what Hammer and the compiler take
_SAFE = "[]{}',:*!?&+@#()/ "


def value_keys(key: str, value: object) -> dict[str, str]:
    """A value as JSON with ' for ", which a VMF cannot hold. A long one goes on in KEY_2, ..."""
    text = json.dumps(value, separators=(",", ":")).replace("'", "\\u0027")
    text = quote(text.replace('"', "'"), _SAFE)
    chunks = (text[start : start + _CHUNK] for start in range(0, len(text), _CHUNK))
    return dict(zip(_numbered(key), chunks, strict=False))


def read_value(marker: Entity, key: str) -> Any:
    text = "".join(takewhile(bool, (marker.keys.get(name, "") for name in _numbered(key))))
    return json.loads(unquote(text).replace("'", '"')) if text else None


def _numbered(key: str) -> Iterator[str]:
    return chain([key], (f"{key}_{number}" for number in count(2)))


def remembered_keys(config: Config, folder: Path) -> dict[str, str]:
    """The marker's keys for the ends, and for each setting that was given."""
    keys = {ENDS_KEY: f"{config.entrance} {config.exit}"}
    for key, value in given_settings(config, folder).items():
        keys |= value_keys(SETTING_KEY + key, value)
    return keys


def remembered_settings(marker: Entity) -> dict[str, object]:
    settings = {}
    for key in SETTINGS:
        try:
            settings[key] = read_value(marker, SETTING_KEY + key)
        except ValueError, RecursionError:
            raise MapError(
                f"{marker.path}, line {marker.line}: the key {SETTING_KEY}{key} of {marker.name} "
                "is damaged; give inject a config, which states the settings in full"
            ) from None
    return settings | {"game": marker.keys.get(GAME_KEY, DEFAULT_GAME.key)}


def remembered_options(marker: Entity, keys: Container[str] = SETTINGS) -> dict[str, Any]:
    """Some of the remembered settings as options, whose paths count from the current folder."""
    settings = remembered_settings(marker).items()
    options = {key: value for key, value in settings if key in keys and value is not None}
    if "hooks" in options:
        options["hooks"] = str(stored_path(marker.path.parent, str(options["hooks"])))
    return options


def remembered_config(marker: Entity, options: Mapping[str, object]) -> Config:
    """The maze as it was injected, with the tiles that its doors' names stood for."""
    ends = dict(zip(("entrance", "exit"), marker.keys.get(ENDS_KEY, "").split(), strict=False))
    remembered = (str(marker.path), remembered_settings(marker))
    values, places = read_settings(None, {**options, "name": maze_of(marker)}, remembered)
    return combine(values, places, lambda config, key, name: SETTINGS[key].parse(ends.get(key, "")))
