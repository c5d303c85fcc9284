"""A virtual screen, and `nutmaze walk` running on it as a user would start it."""

import os
import queue
import shutil
import subprocess
import sys
import threading
import time
from contextlib import ExitStack

import pytest
from PIL import ImageGrab

PATIENCE = 60  # seconds; a busy machine is slow


def wait_for(condition):
    end = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < end
        time.sleep(0.05)
    return result


@pytest.fixture(scope="session")
def screen():
    """The name of the display."""
    pytest.importorskip("pyglet")
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("Xvfb and xdotool are not installed")
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1280x720x24",
        "-noreset",
        "-nolisten",
        "tcp",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


class Walker:
    """Presses keys in the window, and reads the screen and what the command prints."""

    wait_for = staticmethod(wait_for)

    def __init__(self, process, screen):
        self.process, self._screen, self._lines = process, screen, queue.SimpleQueue()
        self.reader = threading.Thread(target=self._read)
        self.reader.start()

    def _read(self):
        for line in self.process.stdout:
            self._lines.put(line)
        self._lines.put(None)

    def read_until(self, text):
        passed = []
        while (line := self._lines.get(timeout=PATIENCE)) is not None:
            if text in line:
                return line
            passed.append(line)
        pytest.fail(f"the command ended without {text!r}:\n{''.join(passed)}")

    def focus(self):
        self.read_until("The window is open")
        self.xdotool("search", "--sync", "--name", "nutmaze", "windowfocus", "--sync")

    def xdotool(self, *arguments):
        environment = os.environ | {"DISPLAY": self._screen}
        subprocess.run(["xdotool", *arguments], env=environment, check=True, timeout=PATIENCE)

    def grab(self):
        return ImageGrab.grab(xdisplay=self._screen)

    def pixels(self, test):
        image = self.grab()
        return sum(count for count, colour in image.getcolors(1 << 24) if test(*colour))


@pytest.fixture
def run_on_screen(screen):
    with ExitStack() as stack:

        def run(*arguments):
            process = subprocess.Popen(
                [sys.executable, "-m", "nutmaze", *map(str, arguments)],
                env=os.environ | {"DISPLAY": screen, "PYTHONIOENCODING": "utf-8"},
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
            )
            walker = Walker(stack.enter_context(process), screen)
            stack.callback(walker.reader.join)
            stack.callback(process.kill)
            return walker

        yield run
