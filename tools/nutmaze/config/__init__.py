"""TOML and options -> a frozen, checked Config."""

from nutmaze.config.combination import can_be_symmetric, combine
from nutmaze.config.load import load_config, read_settings
from nutmaze.config.messages import message_parts
from nutmaze.config.model import (
    BUILT_IN_TRIGGERS,
    HIGHEST_EDICT_LIMIT,
    SETTINGS,
    SPAWNS_PER_TICK,
    Config,
    setting_error,
)
from nutmaze.config.plain import changed_settings, given_settings
from nutmaze.config.values import MAX_SEED, MAX_TILES, End, nearest, typed, whole
