from pathlib import Path

import pytest

from support import add_entity


@pytest.fixture
def script(host):
    """Gives the map a logic_script named s that runs this text."""

    def add(text):
        Path("scripts/vscripts").mkdir(parents=True, exist_ok=True)
        Path("scripts/vscripts/s.nut").write_text(text)
        add_entity(host, "logic_script", "s", vscripts="s", thinkfunction="Think")
        return host

    return add
