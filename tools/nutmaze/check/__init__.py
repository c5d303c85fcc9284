"""Judges scripts and maps without the game: dialect, map and play rules -> Findings -> a report."""

from nutmaze.check.guide import Guide, find_guides
from nutmaze.check.report.formats import FORMATS
from nutmaze.check.run import CODES, check_maps
