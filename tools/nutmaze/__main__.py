"""The command `nutmaze`, and `python -m nutmaze` if pip's scripts folder is not on the PATH."""

import atexit
import gc


def collect_garbage_rarely() -> None:
    """Collecting it as often as Python does is a fifth of a command, and makes `walk` stutter."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


def run() -> None:
    collect_garbage_rarely()
    from nutmaze.cli import main

    main(prog_name="nutmaze")


if __name__ == "__main__":
    run()
