"""The engine's and the compiler's limits."""

EDICTS = 2048
STRING_POOL = 65_000  # strings that the engine holds before it crashes
WORLD_EDGE = 16384  # units from the middle, on each axis
MOST_BRUSHES = 8192
MOST_BRUSH_MODELS = 1024  # the world, and each brush entity

# In bytes.
LONGEST_KEY = 30
LONGEST_VALUE = 1022
LONGEST_OUTPUT_FIELD = 255
LONGEST_VSCRIPTS = 254
