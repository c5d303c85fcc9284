import os
import tempfile

import pytest
from fake_game import FakeGame, left_in, wait_for, write


@pytest.fixture
def sealed_off(tmp_path, monkeypatch):
    """Keeps a test from the machine's own Steam, compilers and temporary folder."""
    monkeypatch.setenv("FAKE_CALLS", str(write(tmp_path / "calls.txt", "")))
    monkeypatch.delenv("NUTMAZE_TOOLS", raising=False)
    monkeypatch.setattr("nutmaze.ship.steam._steam_folders", lambda: [tmp_path / "Steam"])
    if os.name != "nt":
        monkeypatch.setenv("PATH", str(tmp_path / "path"))
    (tmp_path / "temp").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temp"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temp"))
    monkeypatch.setattr("nutmaze.ship.launch._WATCH_SECONDS", 0)
    yield
    write(tmp_path / "calls.stop", "")
    wait_for(lambda: not left_in(tmp_path / "temp"))


@pytest.fixture
def game(tmp_path, sealed_off):
    return FakeGame(tmp_path / "game")
