"""The window of `walk`. It draws what the simulator holds, and passes the player's keys to it."""

from nutmaze.viewer.display import NoWindow, can_walk
from nutmaze.viewer.walk import walk_map
