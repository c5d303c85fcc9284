"""Runs a compiler so that it never outlives nutmaze."""

import contextlib
import os
import select
import signal
import struct
import subprocess
import sys
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import psutil

from nutmaze.errors import FileError

_POLL_SECONDS = 0.1
_DYING_SECONDS = 5
_JOB_EXTENDED_LIMITS = 9
_JOB_KILL_ON_CLOSE = 0x2000
_PROCESS_SET_QUOTA_AND_TERMINATE = 0x101


@contextlib.contextmanager
def unwinding_on_signals() -> Iterator[None]:
    """Makes SIGTERM and its like raise SystemExit, so that clean-up runs as it does on Ctrl+C."""

    def leave(number: int, frame: object) -> None:
        raise SystemExit(128 + number)

    with contextlib.ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
                number = getattr(signal, name, None)
                if number is not None and signal.getsignal(number) == signal.SIG_DFL:
                    signal.signal(number, leave)
                    stack.callback(signal.signal, number, signal.SIG_DFL)
        yield


def run_logged(command: list[str], folder: Path, log: BinaryIO) -> int:
    """Appends the program's output to the log, and returns its exit status."""
    try:
        child = subprocess.Popen(
            command,
            cwd=folder,
            env={"WINEDEBUG": "-all", **os.environ},
            stdin=subprocess.DEVNULL,
            # Under Wine, a program may get no usable handle for a Linux file.
            stdout=log if os.name == "nt" else subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
    except OSError as error:
        raise FileError(
            f"{command[0]}: cannot start it: {error.strerror}; check that it is a program for "
            "this system and may be run, or give other compilers with --tools"
        ) from None
    with contextlib.ExitStack() as stack:
        try:
            _tie_to_this_process(child.pid, stack)
            if child.stdout:
                _copy_output(child, stack.enter_context(child.stdout).fileno(), log)
            while True:  # on Windows, Ctrl+C does not end a wait that has no timeout
                with contextlib.suppress(subprocess.TimeoutExpired):
                    return child.wait(_POLL_SECONDS if os.name == "nt" else None)
        except BaseException:
            _kill_family(child)
            raise


def _copy_output(child: subprocess.Popen[bytes], pipe: int, log: BinaryIO) -> None:
    """Stops when the child has ended, since Wine's server keeps the pipe open after that."""
    while True:
        has_ended = child.poll() is not None
        if select.select([pipe], [], [], 0 if has_ended else _POLL_SECONDS)[0]:
            if not log.write(os.read(pipe, 1 << 16)):
                return
        elif has_ended:
            return


def _kill_family(child: subprocess.Popen[bytes]) -> None:
    """A compiler may be a wrapper that starts the real one."""
    descendants = []
    if child.poll() is None:
        with contextlib.suppress(psutil.Error):
            descendants = psutil.Process(child.pid).children(recursive=True)
    for process in descendants:
        with contextlib.suppress(psutil.Error):
            process.kill()
    child.kill()
    child.wait()
    if os.name == "nt":  # there a dying process still holds its files
        psutil.wait_procs(descendants, _DYING_SECONDS)


def _tie_to_this_process(pid: int, stack: contextlib.ExitStack) -> None:
    """Windows ends a process without a signal. A job object then ends the compiler."""
    if sys.platform == "win32":
        import ctypes
        from ctypes.wintypes import HANDLE

        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = HANDLE
        job = HANDLE(kernel.CreateJobObjectW(None, None))
        stack.callback(kernel.CloseHandle, job)
        # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, with only its LimitFlags set.
        size = 144 if sys.maxsize > 2**32 else 112
        limits = struct.pack("<16xI", _JOB_KILL_ON_CLOSE).ljust(size, b"\0")
        kernel.SetInformationJobObject(job, _JOB_EXTENDED_LIMITS, limits, size)
        process = HANDLE(kernel.OpenProcess(_PROCESS_SET_QUOTA_AND_TERMINATE, False, pid))
        kernel.AssignProcessToJobObject(job, process)
        kernel.CloseHandle(process)
