"""The window's loop: keys in, ticks, a frame out, and a new map whenever its files are saved."""

import math
import time
from collections.abc import Callable

from pyglet.window import BaseWindow, key

from nutmaze.errors import NutmazeError
from nutmaze.viewer.graphics import Canvas, Program
from nutmaze.viewer.hud import Hud
from nutmaze.viewer.messages import Message, plain
from nutmaze.viewer.renderer import Renderer
from nutmaze.viewer.session import Keys, Session
from nutmaze.viewer.source import Source

_MOUSE_DEGREES = 0.12  # for each pixel
_ARROW_DEGREES = 120  # for each second
_TICK_BUDGET = 0.012  # seconds of a frame; beyond it the game slows down, and the view does not
_SHORTEST_FRAME = 1 / 144
_WATCH_SECONDS = 0.2


class Viewer:
    def __init__(
        self, window: BaseWindow, source: Source, session: Session, on_text: Callable[[str], None]
    ) -> None:
        self.window, self.source, self.session, self._on_text = window, source, session, on_text
        # A graphics card draws at twice the size, which smooths the edges; a processor at half.
        is_software = "llvmpipe" in window.context.get_info().get_renderer()
        self._pixels = 0.5 if is_software else 1 if window.get_framebuffer_size()[1] > 1200 else 2
        self._renderer = Renderer(1024 if is_software else 4096)
        self._canvas, self._image = Canvas((1, 1)), Program("image", "image")
        self._hud = Hud(self._renderer.labels)
        self._held: set[int] = set()
        self._tapped: set[int] = set()  # since the last tick, even if they are up again
        self._actions: list[Callable[[], None]] = []
        self._has_mouse = self.is_above = self._has_crashed = False
        self._backlog = self._watched_at = 0.0  # seconds that the game is behind; a time
        self._say_notes()
        window.push_handlers(self)

    def run(self) -> None:
        self._take_mouse(True)
        last = time.perf_counter()
        while not self.window.has_exit:
            time.sleep(max(last + _SHORTEST_FRAME - time.perf_counter(), 0))
            now = time.perf_counter()
            self.frame(now - last)
            last = now

    def frame(self, seconds: float) -> None:
        self.window.dispatch_events()
        if self.window.has_exit:
            return
        if time.monotonic() - self._watched_at > _WATCH_SECONDS:
            self._watched_at = time.monotonic()
            if self.source.has_changed:
                self._reload()
        if not self._has_crashed:
            try:
                self._play(min(seconds, 0.1))
            except NutmazeError as error:
                self._has_crashed = True
                self._complain(f"The server would stop here: {error}\nR starts it again.")
        self._draw()
        self.window.flip()

    def _play(self, seconds: float) -> None:
        session, interval = self.session, 1 / self.session.game.engine.tick_rate
        turn = _ARROW_DEGREES * seconds
        self._look(turn * self._axis(key.LEFT, key.RIGHT), turn * self._axis(key.DOWN, key.UP))
        while self._actions:
            self._actions.pop(0)()
        self._backlog += seconds
        deadline = time.perf_counter() + max(_TICK_BUDGET, min(seconds, 0.05) / 2)
        while self._backlog >= interval and time.perf_counter() < deadline:
            self._backlog -= interval
            down = self._held | self._tapped
            crouch = bool(down & {key.LCTRL, key.RCTRL, key.C})
            keys = Keys(
                self._axis(key.W, key.S), self._axis(key.A, key.D), key.SPACE in down, crouch
            )
            session.tick(keys)
            self._tapped.clear()
        self._backlog %= interval
        for message in session.take_messages():
            self._say(message)

    def _draw(self) -> None:
        width, height = (max(side, 1) for side in self.window.get_framebuffer_size())
        size = (math.ceil(width * self._pixels), math.ceil(height * self._pixels))
        if self._canvas.size != size:
            self._canvas.delete()
            self._canvas = Canvas(size)
        session, hint = self.session, ""
        if not self._has_crashed:
            share = self._backlog * session.game.engine.tick_rate
            self._renderer.draw(session, self._canvas, self.is_above, share)
            hint = "" if session.aimed_button is None else "E: press"
        self._canvas.show(self._image, (width, height))
        self._hud.draw((width, height), hint, not self.is_above)

    def _reload(self) -> None:
        try:
            session = Session(self.source.load())
        except (NutmazeError, OSError) as error:
            self._complain(f"{error}\nThis is still the last good map. Mend the file and save it.")
            return
        old, self.session = self.session, session
        old.close()
        if old.is_flying:
            session.fly_to(old.body.origin, old.pitch, old.yaw)
        self._has_crashed = False
        self._actions.clear()
        self._hud.clear()
        self._say(Message("note", "Reloaded."))
        self._say_notes()

    def _say_notes(self) -> None:
        for note in self.session.loaded.notes:
            self._say(Message("note", plain(note)))

    def _say(self, message: Message) -> None:
        self._hud.add(message)
        self._on_text(message.text)

    def _complain(self, text: str) -> None:
        self._hud.problem = plain(text)
        self._on_text(self._hud.problem)

    def _axis(self, more: int, less: int) -> int:
        return (more in self._held) - (less in self._held)

    def _look(self, left: float, down: float) -> None:
        self.session.yaw = (self.session.yaw + left) % 360
        self.session.pitch = min(max(self.session.pitch + down, -89), 89)

    def _take_mouse(self, is_taken: bool) -> None:
        self._has_mouse = is_taken
        self.window.set_exclusive_mouse(is_taken)

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        self._held.add(symbol)
        self._tapped.add(symbol)
        if symbol == key.E:
            self._actions.append(self.session.press)
        elif symbol == key.R and self._has_crashed:
            self._reload()
        elif symbol == key.R:
            self._actions.append(self.session.restart)
        elif symbol in (key.M, key.TAB) and not modifiers & (key.MOD_ALT | key.MOD_COMMAND):
            self.is_above = not self.is_above
        elif symbol == key.V:
            self.session.is_flying = not self.session.is_flying
            self._say(Message("note", "Flying." if self.session.is_flying else "Walking."))
        elif symbol == key.H:
            self._hud.shows_help = not self._hud.shows_help
        elif symbol == key.ESCAPE and self._has_mouse:
            self._take_mouse(False)
        elif symbol == key.ESCAPE:
            self.on_close()
        return True

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._held.discard(symbol)

    def on_mouse_motion(self, x: int, y: int, right: int, up: int, *buttons: int) -> None:
        if self._has_mouse:
            self._look(-right * _MOUSE_DEGREES, -up * _MOUSE_DEGREES)

    on_mouse_drag = on_mouse_motion

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if self._has_mouse:
            self._actions.append(self.session.press)
        self._take_mouse(True)

    def on_deactivate(self) -> None:
        self._held.clear()  # the window will not hear of their release

    def on_close(self) -> bool:
        self.window.has_exit = True
        return True
