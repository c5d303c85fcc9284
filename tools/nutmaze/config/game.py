"""The option --game, for the commands that take it without a config."""

from nutmaze.config.model import setting_error
from nutmaze.config.values import typed
from nutmaze.games import GAMES, Profile


def named_game(key: str | None) -> Profile | None:
    if key is None:
        return None
    if typed(key) not in GAMES:
        raise setting_error("", "--game", key, f"use one of {', '.join(GAMES)}")
    return GAMES[typed(key)]
