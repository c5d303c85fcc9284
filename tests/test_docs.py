"""The manual is complete, its links lead somewhere, and its examples run."""

import re
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import nutmaze
from nutmaze.check.run import CODES
from nutmaze.config.messages import TEXTS
from nutmaze.config.model import SETTINGS
from support import ROOT, run

DOCS = ROOT / "docs"
REFERENCE = DOCS / "reference"


def read(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("settings.md", SETTINGS),
        ("race.md", TEXTS["en"]),
        ("check.md dialect.md", CODES),
        ("python.md", nutmaze.__all__),
    ],
)
def test_the_docs_name_every_setting_message_code_and_function(page, names):
    text = "".join(read(REFERENCE / name) for name in page.split())
    assert [name for name in names if not re.search(rf"`{name}\b", text)] == []


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    if not anchor or not target.exists():
        return target.exists()
    headings = re.findall(r"^#+ (.*)", read(target), re.M)
    return anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


def test_each_link_leads_to_a_file_and_its_heading():
    pages = [*ROOT.glob("*.md"), *DOCS.rglob("*.md")]
    links = [(page, link) for page in pages for link in re.findall(r"\]\(([^):]+)\)", read(page))]
    assert links
    assert [(page.name, link) for page, link in links if not leads_somewhere(page, link)] == []


def blocks_of(guide, language):
    found = re.findall(rf"```{language}\n(.*?)```", read(DOCS / "guides" / guide), re.S)
    assert found
    return textwrap.dedent("".join(found))


def test_the_race_guide_shows_what_build_prints():
    Path("race.toml").write_text(blocks_of("race.md", "toml"))
    (routes,) = re.findall(r"^Routes .*", run("build", "race.toml").output, re.M)
    assert routes in read(DOCS / "guides" / "race.md")


def test_the_hooks_of_the_guide_pass_check():
    Path("my_game.nut").write_text(blocks_of("own-game.md", "squirrel"))
    nutmaze.build_maze(hooks="my_game.nut")
    assert nutmaze.check_maps(presses=1).findings == []


def test_the_python_in_the_docs_runs():
    blocks = re.findall(r"```python\n(.*?)```", read(REFERENCE / "python.md"), re.S)
    Path("test_page.py").write_text("\n".join(blocks), encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "test_page.py"], capture_output=True, check=False
    )
    assert b"1 passed" in done.stdout
