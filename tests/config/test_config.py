"""maze.toml as people save and type it, and what is refused."""

import re
import tomllib
from dataclasses import fields
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nutmaze.config.load import load_config
from nutmaze.config.model import SETTINGS, Config
from nutmaze.errors import ConfigError
from support import run

CLEAN = 'size = "14x9"\nalgorithm = "wilson"\nname = "mymaze"\n'


def load(data):
    Path("maze.toml").write_bytes(data.encode() if isinstance(data, str) else data)
    return load_config("maze.toml")


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff# 迷宫的设置\r\n" + CLEAN.replace("\n", "  # 注释\r\n"),
        *(CLEAN.replace("14x9", size) for size in ("14X9", "14*9", "14×9", " 14 x 9 ", "１４ｘ９")),
        CLEAN.replace('"14x9"', "[14, 9]"),
        CLEAN.replace("wilson", "Wilson").replace("mymaze", "MyMaze").replace("size", "SIZE"),
        CLEAN + 'tile-size = "128"\nreroll = "True"\nwall_height = 128.0',
    ],
)
def test_a_file_as_people_save_it_gives_the_clean_result(text):
    assert load(text) == load(CLEAN)
    assert load(text).size == (14, 9)


@pytest.mark.parametrize("encoding", ["gbk", "utf-16"])
def test_a_file_that_is_not_utf8_is_told_how_to_save(encoding):
    with pytest.raises(ConfigError, match=r"not UTF-8; in Notepad use Save As"):
        load(("# 迷宫\n" + CLEAN).encode(encoding))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("algoritm = 1", "no setting algoritm; did you mean algorithm?"),
        ("width = 9", "did you mean size?"),
        ("[maze]\nsize = 9", "no section [maze]"),
        ("size = 9\nSize = 9", "size is set twice"),
        ("\nsize = 14x14", "line 2"),
        ("size = “14x14”", "straight quotes"),
        ('wall_material = "tools\\toolsnodraw"', "forward slashes"),
        ('size = "1x9"', "maze.toml: size is 1x9; use at least 3 tiles each way"),
        ('size = "300x5"', "that is 38400 units"),
        ('size = "99999999x99999999"', "room for 65536 tiles"),
        ('algorithm = "prim"', "algorithm is prim; use backtracker, wilson, division or scatter"),
        ("seed = -1", "seed is -1; use a whole number from 0 to 2147483647"),
        ("seed = 2147483648", "seed is 2147483648"),
        ("seed = true", "seed is true"),
        ("density = nan\nalgorithm = 'scatter'", "density is nan"),
        ("density = 0.3", "only scatter can carve with density"),
        ("tile_size = 32", "from 34 to 1024"),
        ("wall_thickness = 256", "at most tile_size"),
        ('name = "my maze"', "name is my maze"),
        ('name = "../up"', "name is ../up"),
        ("name = 'a\"b'", 'name is a"b'),
        ('name = "CON"', "reserved"),
        ("trigger = 'Open(\"north\")'", 'trigger is Open("north")'),
        ('wall_material = "TOOLS/ToolsTrigger"', "players pass through"),
        ('wall_material = "materials/tools/toolsnpcclip.vmt"', "players pass through"),
        ('ground_material = "tools/toolsskip"', "players pass through"),
        ("wall_material = 'a\"b'", "wall_material is"),
        ('entrance = "5,5"', "use an edge tile"),
        ('entrance = "0,5,north"', "can face west"),
        ('exit = "1,0"', "at least 2 tiles apart"),
        ('route = "70-50"', "route is 70-50"),
        ("time_limit = 60", "set race = true"),
        ("preset = 'forum'\nloops = 0.5", "from the preset forum"),
        ("item_count = 3", "set item_templates too"),
        ("[messages]\nfinnish = 'x'", "did you mean finish?"),
        ("[messages]\nfinish = '{palce}'", "takes {place}, {time}"),
        ("[messages]\ngo = 'x'\nrace = true", "move it above the line [messages]"),
        ("a = " + "[" * 5000, "maze.toml"),
    ],
)
def test_bad_settings_exit_2_with_the_cause_and_write_nothing(text, message):
    Path("maze.toml").write_text(text, encoding="utf-8")
    result = run("build")
    assert result.exit_code == 2
    assert message in result.stderr
    assert not Path("build").exists()


anything = st.recursive(
    st.one_of(st.text(max_size=12), st.integers(), st.floats(), st.booleans()),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=2)
    ),
    max_leaves=4,
)


@pytest.mark.parametrize("key", SETTINGS)
@given(value=anything)
def test_any_value_is_taken_or_refused_as_a_setting(key, value):
    try:
        assert key in load_config(**{key: value}).places
    except ConfigError as error:
        assert " is " in str(error)  # noqa: PT017


def test_every_field_has_a_parser():
    assert set(SETTINGS) == {field.name for field in fields(Config)} - {
        "given",
        "places",
        "warnings",
    }


def test_a_limit_that_is_not_safe_is_lowered_with_a_message():
    Path("maze.toml").write_text("edict_limit = 2048")
    assert "edict_limit is 2048; that could crash the server, so 2016" in run("build").stderr
    assert "edictLimit = 2016" in Path("build/scripts/vscripts/maze.nut").read_text()


def test_options_override_the_file():
    Path("maze.toml").write_text('algorithm = "scatter"\ndensity = 0.4\nsize = 9')
    config = load_config("maze.toml", algorithm="division", size=None)
    assert (config.algorithm, config.size) == ("division", (9, 9))


def test_init_writes_the_defaults_and_keeps_an_existing_file():
    assert run("init").exit_code == 0
    assert load_config("maze.toml") == load_config()
    text = Path("maze.toml").read_text()
    for line in re.findall(r"^# (\w+ = .*)", text.partition("[messages]")[0], re.M):
        ((key, value),) = tomllib.loads(line).items()
        assert SETTINGS[key].parse(value) is not None
    assert run("init").exit_code == 2


def test_a_config_that_notepad_named_txt_is_not_passed_over():
    Path("maze.toml.txt").write_text(CLEAN)
    assert "rename it to maze.toml" in run("build").stderr
