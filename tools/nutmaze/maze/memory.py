"""The settings that a map remembers, as keys of its marker."""

import json
from collections.abc import Mapping
from itertools import count, takewhile
from pathlib import Path
from urllib.parse import quote, unquote

from nutmaze.config import SETTINGS, Config, combine, given_settings, read_settings
from nutmaze.errors import MapError
from nutmaze.games import DEFAULT_GAME, GAME_KEY
from nutmaze.maze.roles import ENDS_KEY, SETTING_KEY, maze_of
from nutmaze.vmf import Entity

_CHUNK = 240  # characters in one value, well within what Hammer and the compiler take
_SAFE = "[]{}',:*!?&+@#()/ "


def remembered_keys(config: Config, folder: Path) -> dict[str, str]:
    """Each setting that was given, as JSON with ' for ", since a VMF value can hold no "."""
    keys = {ENDS_KEY: f"{config.entrance} {config.exit}"}
    for key, value in given_settings(config, folder).items():
        text = json.dumps(value, separators=(",", ":")).replace("'", "\\u0027")
        text = quote(text.replace('"', "'"), _SAFE)
        for index, start in enumerate(range(0, len(text), _CHUNK)):
            keys[SETTING_KEY + key + (f"_{index + 1}" if index else "")] = text[
                start : start + _CHUNK
            ]
    return keys


def remembered_settings(marker: Entity) -> dict[str, object]:
    settings = {}
    for key in SETTINGS:
        names = (SETTING_KEY + key + (f"_{index + 1}" if index else "") for index in count())
        text = "".join(takewhile(bool, (marker.keys.get(name, "") for name in names)))
        try:
            settings[key] = json.loads(unquote(text).replace("'", '"')) if text else None
        except (ValueError, RecursionError):
            raise MapError(
                f"{marker.path}, line {marker.line}: the key {SETTING_KEY}{key} of "
                f"{marker.name} is "
                "damaged; give inject a config, which states the settings in full"
            ) from None
    return settings | {"game": marker.keys.get(GAME_KEY, DEFAULT_GAME.key)}


def remembered_config(marker: Entity, options: Mapping[str, object]) -> Config:
    """The maze as it was injected, with the tiles that its doors' names stood for."""
    ends = dict(zip(("entrance", "exit"), marker.keys.get(ENDS_KEY, "").split(), strict=False))
    remembered = (str(marker.path), remembered_settings(marker))
    values, places = read_settings(None, {**options, "name": maze_of(marker)}, remembered)
    return combine(values, places, lambda config, key, name: SETTINGS[key].parse(ends.get(key, "")))
