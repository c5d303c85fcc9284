import shutil
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

from nutmaze import Game, build_maze
from support import COURTYARD, edit

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def off_the_desktop(monkeypatch):
    """Or `play` without a game would open a window, and wait for somebody to close it."""
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.setattr("nutmaze.viewer.display.has_display", lambda: False)


@pytest.fixture
def build(tmp_path):
    return lambda **options: build_maze(out=tmp_path / "build", **options)


@pytest.fixture
def start():
    """Loads a map. No test ends with a script error or a trapped player that it did not clear."""
    with ExitStack() as stack:
        games = []

        def load(map, *arguments, **options):
            games.append(stack.enter_context(Game(map, *arguments, **options)))
            return games[-1]

        yield load
        for game in games:
            assert (game.trace.errors, game.trace.trapped) == ([], [])
            assert game.trace.dangling_names == []


@pytest.fixture
def start_empty(start):
    """Loads a complete map that builds no maze by itself, as an injected one does not."""

    def load(map, **options):
        edit(map, "CallScriptFunction\x1bstart_complete_map", "RunScriptCode\x1breturn")
        return start(map, **options)

    return load


@pytest.fixture
def host(tmp_path):
    """A mapper's map with a room of 11 by 9 tiles, from 0 0 to 1408 -1152."""
    return shutil.copy(COURTYARD, tmp_path / "host.vmf")
