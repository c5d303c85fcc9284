"""One frozen profile for each game. Other packages are handed a profile, and never ask which."""

from nutmaze.games.choice import (
    DEFAULT_GAME,
    GAME_KEY,
    GAMES,
    choose_game,
    game_of,
    games_that_fit,
    remembered_games,
)
from nutmaze.games.csgo import CSGO
from nutmaze.games.profile import GRID_MATERIALS, Player, Profile, ScriptApi, Theme, words
