"""Settings as the plain values that a user could have written."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import cast

from nutmaze.config.messages import PLACEHOLDER, TEXTS
from nutmaze.config.model import SETTINGS, Config
from nutmaze.config.values import End, LongWall
from nutmaze.files import relative_path

# For these settings, writing the default value differs from leaving the setting out.
_MATTERS_IF_WRITTEN = ("reroll", "at_finish", "wall_material")


def plain_value(key: str, value: object) -> object:
    if isinstance(value, End):
        return str(value)
    if key == "size" or (key == "route" and value):
        return ("x" if key == "size" else "-").join(map(str, cast("tuple[int, int]", value)))
    if key == "messages":
        return dict(cast("tuple[tuple[str, str], ...]", value))
    if isinstance(value, tuple):
        return [item._asdict() if isinstance(item, LongWall) else item for item in value]
    return round(value, 3) if isinstance(value, float) else value


def given_settings(config: Config, folder: Path) -> dict[str, object]:
    """What the user gave, before other settings were derived from it. Paths count from `folder`.

    It leaves out the name and the game, which a map and a script always state.
    """
    given = {key: config.given[key] for key in SETTINGS if config.given.get(key) is not None}
    if config.hooks is not None:
        given["hooks"] = relative_path(Path(config.hooks), folder)
    return {
        key: plain_value(key, value) for key, value in given.items() if key not in ("name", "game")
    }


def changed_settings(old: Config, new: Config) -> Iterator[str]:
    """Leaves out a setting that only follows from others, as the exit follows from the size."""
    for key in SETTINGS:
        if old.given.get(key) == new.given.get(key):
            continue
        before, after = (plain_value(key, getattr(each, key)) for each in (old, new))
        if key in _MATTERS_IF_WRITTEN:
            before = before if key in old.places else None
            after = after if key in new.places else None
        is_same_file = (
            key == "hooks"
            and before
            and after
            and Path(str(before)).resolve() == Path(str(after)).resolve()
        )
        if before != after and not is_same_file:
            yield f"{key}: {_shown(before)} -> {_shown(after)}"


def _shown(value: object) -> str:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return "not set" if value is None or value in ([], {}) else text[:40] + "..." * (len(text) > 40)


def message_parts(config: Config) -> dict[str, list[str]]:
    """Each message as text, value name, text, ...; so that no text is ever a format string."""
    first, second = (
        config.profile.chinese_teams if config.language == "zh" else config.profile.teams
    )
    texts = TEXTS[config.language] | {"team_t": first, "team_ct": second} | dict(config.messages)
    return {key: PLACEHOLDER.split(text) for key, text in texts.items()}
