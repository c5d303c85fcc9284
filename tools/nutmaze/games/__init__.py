"""One frozen profile for each game. Other packages are handed a profile, and never ask which."""

from nutmaze.games.csgo import CSGO
from nutmaze.games.profile import Player, Profile, Theme

GAMES = {profile.key: profile for profile in (CSGO,)}
DEFAULT_GAME = CSGO
