"""Reads maze.toml and the options that override it."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from nutmaze.config.combination import combine
from nutmaze.config.messages import TEXTS
from nutmaze.config.model import SETTINGS, Config, setting_error
from nutmaze.config.values import nearest, typed
from nutmaze.errors import ConfigError
from nutmaze.files import PathLike, read_file, stored_path

MAX_BYTES = 1 << 20


def load_config(path: PathLike | None = None, **options: object) -> Config:
    """The settings in a TOML file, if one is given, with `options` over them. None is no option."""
    return combine(*read_settings(path, options))


def read_settings(
    path: PathLike | None,
    options: Mapping[str, object],
    remembered: tuple[str, Mapping[str, object]] = ("", {}),
) -> tuple[dict[str, Any], dict[str, str]]:
    """Each setting that was given, checked by itself, and the file that gave it.

    `remembered` is a map's name and its settings, which count when there is no config file.
    """
    values: dict[str, Any] = {}
    places: dict[str, str] = {}
    stored = (str(path), _read_toml(Path(path))) if path is not None else remembered
    for place, table in (stored, ("", options)):
        given = {key: value for key, value in table.items() if value is not None}
        for key, value in _known_keys(place, given).items():
            try:
                if key == "messages" and isinstance(value, dict):
                    _refuse_settings_among(value)
                values[key] = SETTINGS[key].parse(value)
            except ValueError as error:
                shown = "not valid" if isinstance(value, dict) or key == "mask" else value
                raise setting_error(place, key, shown, str(error)) from None
            places[key] = place
            if key == "hooks" and table is remembered[1]:
                values[key] = str(stored_path(Path(place).parent, values[key]))
            elif key == "hooks":
                values[key] = os.path.normpath(Path(place).parent / values[key])
    return values, places


def is_map_source(source: PathLike, options: Mapping[str, object]) -> bool:
    """For a command that takes a config, or else a map or a build folder.

    `options` are those that only a config can take, so they are refused for a map.
    """
    if not (os.path.isdir(source) or Path(source).suffix.lower() in (".vmf", ".bsp")):
        return False
    for key, value in options.items():
        if value is not None:
            raise ConfigError(
                f"--{key} is {value}, but {source} is used as it stands; "
                "leave the option out, or give it to nutmaze build or inject first"
            )
    return True


def _refuse_settings_among(messages: Mapping[str, object]) -> None:
    for spelt, text in messages.items():
        key = typed(spelt)
        if key in SETTINGS and not (key in TEXTS["en"] and isinstance(text, str)):
            raise ValueError(f"{key} is a setting, so move it above the line [messages]")


def _known_keys(place: str, table: Mapping[str, object]) -> dict[str, object]:
    where = f"{place}: " if place else ""
    known: dict[str, object] = {}
    for spelt, value in table.items():
        key = typed(spelt).replace("-", "_")
        if key not in SETTINGS and isinstance(value, dict):
            raise ConfigError(f"{where}there is no section [{spelt}]; delete that line")
        if key not in SETTINGS:
            closest = "size" if key in ("width", "height") else nearest(key, SETTINGS)
            raise ConfigError(f"{where}there is no setting {spelt}; did you mean {closest}?")
        if key in known:
            raise ConfigError(f"{where}{key} is set twice; delete one")
        known[key] = value
    return known


def _read_toml(path: Path) -> dict[str, Any]:
    import tomllib

    try:
        text = read_file(path, MAX_BYTES).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise ConfigError(
            f"{path}: the file is not UTF-8; in Notepad use Save As and set Encoding to UTF-8"
        ) from None
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        number = re.search(r"line (\d+)", str(error))
        line = text.split("\n")[int(number[1]) - 1].strip()[:80] if number else ""
        raise ConfigError(
            f"{path}: {error}{': ' + line if line else ''}\n"
            'Write each setting once, as key = value: text in straight quotes ("14x14"), paths '
            "with forward slashes, numbers like 7 or 0.25, true or false in lower case, comments "
            "after #, and no full-width or special signs or spaces."
        ) from None
