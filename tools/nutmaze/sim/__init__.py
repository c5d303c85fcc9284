"""Runs a VMF and its scripts on a real Squirrel VM. It knows nothing of mazes."""

from nutmaze.sim.game import FULLY_ARMED, Game
from nutmaze.sim.movement import Body, Controls
from nutmaze.sim.process import ServerCrash
from nutmaze.sim.scene import fixed_brushes, model_offset
from nutmaze.sim.settings import Engine
from nutmaze.sim.trace import Line, LiveEntity, ScriptError, Trace
