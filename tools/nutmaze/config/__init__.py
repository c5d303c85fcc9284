"""TOML and options -> a frozen, checked Config."""

from nutmaze.config.combination import can_be_symmetric, combine
from nutmaze.config.game import named_game
from nutmaze.config.load import is_map_source, load_config, read_settings
from nutmaze.config.model import (
    BUILT_IN_TRIGGERS,
    FINISH_TEAMS,
    HIGHEST_EDICT_LIMIT,
    MOST_MEMBERS,
    SETTINGS,
    Config,
    setting_error,
)
from nutmaze.config.plain import changed_settings, given_settings, message_parts, plain_value
from nutmaze.config.values import MAX_SEED, MAX_TILES, End, nearest, typed, typed_words, whole
