"""Opens an OpenGL window, or says why this machine cannot."""

import ctypes
import os
import sys
from importlib.util import find_spec
from typing import TYPE_CHECKING

from nutmaze.errors import NutmazeError

if TYPE_CHECKING:
    from pyglet.window import BaseWindow

WIDTH, HEIGHT = 1280, 720


class NoWindow(NutmazeError):
    """The extra "walk", a display or OpenGL is missing."""


def has_display() -> bool:
    return sys.platform in ("win32", "darwin") or bool(os.environ.get("DISPLAY"))


def can_walk() -> bool:
    """Whether a window is worth trying."""
    return has_display() and find_spec("pyglet") is not None


def open_window(title: str, is_visible: bool) -> BaseWindow:
    if find_spec("pyglet") is None:
        raise NoWindow(
            'the window needs pyglet; run python -m pip install pyglet (the extra "walk")'
        )
    if is_visible and not has_display():
        raise NoWindow("there is no display to open a window on; try --picture OUT.png")
    if sys.platform == "win32":
        ctypes.windll.imm32.ImmDisableIME(0)  # or a Chinese input method would swallow WASD

    import pyglet

    pyglet.options.debug_gl = pyglet.options.shadow_window = False
    pyglet.options.headless = not has_display()
    try:
        # The scene has a depth buffer of its own; one here would only slow software OpenGL.
        config = pyglet.gl.Config(double_buffer=True, major_version=3, minor_version=3)
        window = pyglet.window.Window(
            WIDTH, HEIGHT, title, resizable=True, visible=is_visible, config=config
        )
    except Exception as error:  # each platform's driver fails in a way of its own
        cause = str(error) or type(error).__name__
        raise NoWindow(
            f"no window could be opened ({cause}); it needs a display and OpenGL 3.3. Update the "
            "graphics driver, or draw the maze with: nutmaze preview -o maze.png"
        ) from error
    if not window.context.get_info().have_version(3, 3):
        window.close()
        raise NoWindow("the graphics driver lacks OpenGL 3.3; update it")
    return window
