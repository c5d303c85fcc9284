"""The errors that nutmaze raises on purpose."""

from collections.abc import Sequence
from pathlib import Path


class NutmazeError(Exception):
    """Something that the user can mend. The message names the place, the value and the cure."""

    exit_code = 2


class ConfigError(NutmazeError):
    """A setting is unknown, out of range or at odds with another."""


class MapError(NutmazeError):
    """A map cannot be read, or cannot take the maze."""


class FileError(NutmazeError):
    """A file is missing, or may not be replaced."""


class NotInstalledError(FileError):
    """The machine lacks the game, its compilers, or Wine to run them."""

    map: Path | None = None  # the map that `play` has ready
    notes: Sequence[str] = ()  # the warnings of its build


class SimulatorError(NutmazeError):
    """The simulator cannot start, or was asked for something that the map lacks."""


class HooksError(NutmazeError):
    """The dialect rules have findings in the mapper's hooks."""

    exit_code = 1
