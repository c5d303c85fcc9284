"""Reads a script without running it, and finds what fails or differs on a game's Squirrel."""

from nutmaze.dialect.checker import DialectResult, ScriptChecker, check_script
from nutmaze.dialect.folders import ScriptFiles
from nutmaze.dialect.lexer import NAME, STRING, read_tokens
from nutmaze.dialect.rules import DIALECT_RULES
