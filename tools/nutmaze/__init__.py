"""A CS:GO maze that is new at every press of a button. docs/python.md describes the API."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nutmaze.check import check_maps as check_maps
    from nutmaze.emit import write_config as write_config
    from nutmaze.errors import NutmazeError as NutmazeError
    from nutmaze.inject import inject_maze as inject_maze
    from nutmaze.inject import remove_maze as remove_maze
    from nutmaze.preview import draw_preview as draw_preview
    from nutmaze.preview import generate_maze as generate_maze
    from nutmaze.project import build_maze as build_maze
    from nutmaze.ship import compile_map as compile_map
    from nutmaze.ship import install_scripts as install_scripts
    from nutmaze.ship import play_map as play_map
    from nutmaze.sim import Engine as Engine
    from nutmaze.sim import Game as Game
    from nutmaze.sim import ServerCrash as ServerCrash
    from nutmaze.viewer import walk_map as walk_map

# Each is imported when it is first used, so that a command loads only what it needs.
_HOMES = {
    "build_maze": "project",
    "write_config": "emit",
    "inject_maze": "inject",
    "remove_maze": "inject",
    "generate_maze": "preview",
    "draw_preview": "preview",
    "check_maps": "check",
    "install_scripts": "ship",
    "compile_map": "ship",
    "play_map": "ship",
    "walk_map": "viewer",
    "Game": "sim",
    "Engine": "sim",
    "ServerCrash": "sim",
    "NutmazeError": "errors",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'nutmaze' has no attribute {name!r}")
    return getattr(import_module(f"nutmaze.{_HOMES[name]}"), name)
