"""How fast the window of `walk` opens, draws and reloads.

Processor time covers all threads and the simulator. Without a graphics card it includes the
drawing, which spreads over the cores, so the frame rate is judged by the clock.
"""

import multiprocessing
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import psutil

from nutmaze.__main__ import collect_garbage_rarely

from .cases import Row


def _children_seconds(process: psutil.Process) -> float:
    """Linux counts a running process's time to the nanosecond only in /proc."""
    files = (Path(f"/proc/{child.pid}/schedstat") for child in process.children())
    return sum(int(file.read_text().split()[0]) / 1e9 for file in files)


def _opening(folder: Path) -> float:
    command = [sys.executable, "-m", "nutmaze", "walk"]
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as child:
        next(line for line in child.stdout or () if b"window is open" in line)
        process = psutil.Process(child.pid)
        seconds = sum(process.cpu_times()[:4]) + _children_seconds(process)
        child.send_signal(2)
    return seconds


def _frames(folder: Path) -> tuple[list[float], float, list[float], float]:
    """Frames while running in a maze of 101x101 and while it is built again; and a reload."""
    from nutmaze.viewer.display import open_window
    from nutmaze.viewer.session import Session
    from nutmaze.viewer.source import Source

    collect_garbage_rarely()  # as the command does
    window = open_window("benchmark", is_visible=True)
    from pyglet.window import key

    from nutmaze.viewer.window import Viewer

    config, process = folder / "walked.toml", psutil.Process()
    config.write_text("size = 101\n")
    source = Source(config, None, {}, folder)
    viewer = Viewer(window, source, Session(source.load()), lambda text: None)

    def frame() -> float:
        began = _children_seconds(process) + time.process_time()
        viewer.frame(1 / 60)
        return time.process_time() + _children_seconds(process) - began

    session = viewer.session
    session.have_mazes_built()
    frame()
    viewer.on_key_press(key.W, 0)
    viewer.on_key_press(key.LEFT, 0)
    route = session.guides[0].route()
    session.game.move(session.player, (*route[len(route) // 2][:2], 0))
    began = time.perf_counter()
    for _ in range(300):
        viewer.frame(1 / 60)  # alone, since asking for a child's time takes milliseconds
    rate = 300 / (time.perf_counter() - began)
    running = [frame() for _ in range(100)]
    session.game.fire("maze_build", "Trigger")
    building = [frame() for _ in range(400)]
    config.write_text("size = 15\n")
    time.sleep(0.3)
    ended = _children_seconds(process)  # the old simulator's time goes with it
    reload = frame() + ended
    viewer.session.close()
    return running, rate, building, reload


def targets(folder: Path) -> Iterator[Row]:
    opening = median(_opening(folder) for _ in range(5))
    yield Row("`walk`, default, to the first frame", f"{opening:.2f} s", "1.5 s", opening < 1.5)
    with multiprocessing.get_context("spawn").Pool(1) as pool:  # OpenGL would swell this process
        running, rate, building, reload = pool.apply(_frames, [folder])
    usual, worst = median(running), max(building)
    result = f"{rate:.0f} a second, each with {usual * 1000:.0f} ms of processor time"
    yield Row("`walk`, frames at 101x101", result, "60", rate >= 60)
    yield Row("`walk`, longest frame of a re-roll", f"{worst * 1000:.0f} ms", "50 ms", worst < 0.05)
    yield Row("`walk`, a reload", f"{reload:.2f} s", "0.8 s", reload < 0.8)
