"""The Squirrel VM as a child process, under time and memory caps."""

import contextlib
import json
import os
import queue
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import psutil

from nutmaze.errors import NutmazeError, SimulatorError

CALL_SECONDS = 3  # of processor time, for one call into a script
COMMAND_SECONDS = 12
MEMORY_BYTES = 512 << 20
OUTPUT_BYTES = 128 << 20
_POLL_SECONDS = 0.05
_PROGRAM = "engine.nut"
_NO_VM = 3  # child.py's exit status


class ServerCrash(NutmazeError):
    """The server would hang or crash here. `cause` is loop, chain, memory, edicts or crash."""

    exit_code = 1

    def __init__(self, cause: str, detail: str) -> None:
        super().__init__(detail)
        self.cause = cause


def interpreter_command(named: str | None) -> list[str]:
    """`named` is the value of NUTMAZE_SQ. Without it, the interpreter is squirrel-lang."""
    if not named:
        paths = [os.path.abspath(path) for path in sys.path]
        return [
            sys.executable,
            "-I",
            "-S",
            str(Path(__file__).with_name("child.py")),
            _PROGRAM,
            *paths,
        ]
    found = shutil.which(named)
    if found is None:
        raise SimulatorError(f"NUTMAZE_SQ is {named}; give the path of an sq program, or unset it")
    return [os.path.abspath(found), _PROGRAM]


class Process:
    def __init__(self, program: bytes, uses_named_vm: bool = True) -> None:
        self._named = os.environ.get("NUTMAZE_SQ") if uses_named_vm else None
        command = interpreter_command(self._named)
        self._folder = tempfile.TemporaryDirectory(prefix="nutmaze", ignore_cleanup_errors=True)
        Path(self._folder.name, _PROGRAM).write_bytes(program)
        needed = ("SYSTEMROOT", "LD_LIBRARY_PATH")  # the child cannot start without these
        try:
            self._child = subprocess.Popen(
                command,
                cwd=self._folder.name,
                env={name: os.environ[name] for name in needed if name in os.environ},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        except OSError as error:
            self._folder.cleanup()
            if not self._named:
                raise SimulatorError(f"cannot start {command[0]}: {error.strerror}") from None
            raise SimulatorError(
                f"NUTMAZE_SQ is {command[0]}, which is no program ({error.strerror}); "
                "give the path of an sq program, or unset it"
            ) from None
        self._chunks: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._reader = threading.Thread(target=self._read, args=[self._child.stdout], daemon=True)
        self._reader.start()
        self._has_spoken = False

    def _read(self, pipe: IO[bytes]) -> None:
        while chunk := os.read(pipe.fileno(), 1 << 16):
            self._chunks.put(chunk)
        self._chunks.put(b"")

    def _family(self) -> list[psutil.Process]:
        """On Windows a virtual environment's python.exe only starts the real one."""
        with contextlib.suppress(psutil.Error):
            child = psutil.Process(self._child.pid)
            return [child, *child.children(recursive=True)]
        return []

    def _usage(self) -> tuple[float, int]:
        seconds, memory = 0.0, 0
        for process in self._family():
            with contextlib.suppress(psutil.Error):
                seconds += sum(process.cpu_times()[:2])
                memory += process.memory_info().rss
        return seconds, memory

    def send(self, line: bytes) -> None:
        if self._child.stdin is None or self._child.stdin.closed:
            raise SimulatorError("this game has ended; start another")
        with contextlib.suppress(OSError):  # `records` finds out why
            self._child.stdin.write(line + b"\n")
            self._child.stdin.flush()

    def records(self) -> Iterator[tuple[str, int, list[Any]]]:
        """Kind, tick and fields of what the engine says, for as long as the caller reads."""
        started = polled = time.monotonic()
        command_began = call_began = None
        pending, size = b"", 0
        while True:
            with contextlib.suppress(queue.Empty):
                chunk = self._chunks.get(timeout=_POLL_SECONDS)
                if not chunk:
                    raise self._ended()
                size += len(chunk)
                *lines, pending = (pending + chunk).split(b"\n")
                for kind, tick, fields in self._parsed(lines):
                    self._has_spoken = True
                    call_began = None if kind == "enter" else call_began
                    yield kind, tick, fields
            if time.monotonic() - polled < _POLL_SECONDS:
                continue
            polled = time.monotonic()
            seconds, memory = self._usage()
            call_began = seconds if call_began is None else call_began
            command_began = seconds if command_began is None else command_began
            if memory > MEMORY_BYTES or size > OUTPUT_BYTES or len(pending) > OUTPUT_BYTES >> 4:
                raise ServerCrash("memory", f"it took over {MEMORY_BYTES >> 20} MB")
            is_stuck = polled - started > 5 * COMMAND_SECONDS
            if seconds - call_began > CALL_SECONDS:
                raise ServerCrash("loop", f"it was still running after {CALL_SECONDS} seconds")
            if seconds - command_began > COMMAND_SECONDS or is_stuck:
                raise ServerCrash("loop", f"scripts ran for over {COMMAND_SECONDS} seconds on end")

    def _parsed(self, lines: list[bytes]) -> list[tuple[str, int, list[Any]]]:
        try:
            text = b",".join(lines).decode("utf-8", "replace")
            return [(kind, tick, fields) for kind, tick, fields in json.loads(f"[{text}]")]
        except ValueError, TypeError, RecursionError:
            raise self._ended() from None

    def _ended(self) -> NutmazeError:
        if self._has_spoken:
            return ServerCrash("crash", "the Squirrel VM crashed, or ran out of memory")
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._child.wait(1)
        if named := self._named:
            return SimulatorError(
                f"NUTMAZE_SQ is {named}, which did not run; name a stock sq program"
            )
        problem = "is not installed" if self._child.returncode == _NO_VM else "did not start"
        return SimulatorError(
            f"playing a map needs squirrel-lang, which {problem}; "
            'run python -m pip install squirrel-lang (the extra "check"), or set NUTMAZE_SQ'
        )

    def close(self) -> None:
        if self._child.returncode is None:
            for process in self._family():
                with contextlib.suppress(psutil.Error):
                    process.kill()
        self._child.wait()
        self._reader.join()
        for pipe in filter(None, (self._child.stdin, self._child.stdout)):
            with contextlib.suppress(OSError):
                pipe.close()
        self._folder.cleanup()
