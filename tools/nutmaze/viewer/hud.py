"""The text over the view: the keys, chat, centre text and errors."""

import time
from collections import deque

from pyglet.math import Mat4

from nutmaze.viewer.graphics import Texture
from nutmaze.viewer.labels import Labels
from nutmaze.viewer.messages import Kind, Message
from nutmaze.viewer.text import Colour, chinese_font

HELP = """\
Mouse or arrows: look.  WASD: run.  Space: jump.  Ctrl: crouch.  E or click: press.
M: view from above.  V: fly.  R: restart the round.  H: hide this.  Esc: free the mouse, then quit.
A preview: no textures, models, sounds, weapons, damage or other players."""

_WHITE = (255, 255, 255)
_COLOURS: dict[Kind, Colour] = {"chat": _WHITE, "note": (170, 190, 215), "error": (255, 140, 125)}
_SECONDS: dict[Kind, float] = {"chat": 12, "note": 8, "error": 60, "centre": 4}
_NO_FONT = "No font with Chinese letters was found; install one, such as Noto Sans CJK."


class Hud:
    def __init__(self, labels: Labels) -> None:
        self.shows_help = True
        self.problem = ""  # why the map on the screen is not the one on the disk
        self._labels = labels
        self._log: deque[tuple[Message, float]] = deque(maxlen=8)  # and when each goes
        self._centre = ("", 0.0)

    def clear(self) -> None:
        self._log.clear()
        self.problem, self._centre = "", ("", 0.0)

    def add(self, message: Message) -> None:
        until = time.monotonic() + _SECONDS[message.kind]
        if message.kind == "centre":
            self._centre = (message.text, until)
        elif self._log and self._log[-1][0] == message:
            self._log[-1] = (message, until)
        else:
            self._log.append((message, until))
        if not message.text.isascii() and chinese_font() is None:
            self.add(Message("note", _NO_FONT))

    def draw(self, size: tuple[int, int], hint: str, has_crosshair: bool) -> None:
        (width, height), now = size, time.monotonic()
        screen, unit = Mat4.orthogonal_projection(0, width, 0, height, -1, 1), max(height // 48, 12)

        def label(text: str, scale: float, colour: Colour, backing: int = 150) -> Texture:
            return self._labels.texture(text, round(unit * scale), colour, width * 0.7, backing)

        def put(texture: Texture, x: float, y: float) -> None:
            wide, tall = texture.size
            self._labels.draw(texture, screen, (round(x), round(y), 0), (wide, 0, 0), (0, tall, 0))

        def put_centred(texture: Texture, y: float) -> None:
            put(texture, (width - texture.size[0]) / 2, y - texture.size[1] / 2)

        if self.shows_help:
            keys = label(HELP, 1, _WHITE)
            put(keys, unit, height - unit - keys.size[1])
        bottom = unit
        for message, until in reversed(self._log):
            if now < until:
                line = label(message.text, 1.15, _COLOURS[message.kind])
                put(line, unit, bottom)
                bottom += line.size[1] + 2
        if has_crosshair:
            put_centred(label("+", 1.2, _WHITE, 0), height / 2)
        if hint:
            put_centred(label(hint, 1.15, _WHITE), height * 0.43)
        if now < self._centre[1]:
            put_centred(label(self._centre[0], 1.9, _WHITE), height * 0.3)
        if self.problem:
            put_centred(label(self.problem, 1.2, _COLOURS["error"], 235), height * 0.68)
