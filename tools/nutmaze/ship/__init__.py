"""Getting a map into the game."""

from nutmaze.ship.compile import can_simulate, compile_map
from nutmaze.ship.find_game import installed_games
from nutmaze.ship.install import install_scripts
from nutmaze.ship.play import play_map
from nutmaze.ship.result import Compiled
from nutmaze.ship.rules import WAIVABLE, read_waivers
