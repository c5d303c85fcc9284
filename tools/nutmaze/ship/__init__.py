"""Getting a map into the game."""

from nutmaze.ship.compile import compile_map
from nutmaze.ship.find_game import installed_games
from nutmaze.ship.install import install_scripts
from nutmaze.ship.last_check import can_simulate
from nutmaze.ship.play import play_map
from nutmaze.ship.result import Compiled
from nutmaze.ship.rules import FATAL_CODES, read_waivers
from nutmaze.ship.source import find_map
