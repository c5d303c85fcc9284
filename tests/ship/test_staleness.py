"""`compile` never calls a map current after an edit to its config or its hooks."""

import os
import shlex
import shutil
from pathlib import Path

import pytest
from fake_game import snapshot, write

from nutmaze import build_maze, check_maps, inject_maze
from nutmaze.bsp import read_pack
from nutmaze.errors import ConfigError, MapError
from nutmaze.preview.choose import preview_config
from support import add_entity, append, edit, named, run

MAP = Path("build/maps/maze.vmf")
HOOKS = "function on_built() {\n    printl(%d)\n}\n"


def packed_script(done):
    return b"".join(data for name, data in read_pack(done.bsp).items() if name.endswith(".nut"))


@pytest.fixture
def config():
    write("src/玩法.nut", HOOKS % 1001)
    return write("src/my.toml", 'hooks = "玩法.nut"\nsize = 9\n')


def test_an_edited_config_is_built_again_with_the_options_of_the_time(game, config):
    build_maze(config, algorithm="wilson", size=7, name="maze")
    game.compile("build")
    append(config, "# a comment\n")
    done = game.compile("build")
    assert (done.action, done.notes) == ("unchanged", [])
    append(config, 'theme = "brick"\n')
    done = game.compile("build")
    assert (done.action, "size stays 7x7" in done.notes[1]) == ("compiled", True)
    assert build_maze(config, algorithm="wilson", size=7, check=True).out_of_date == ()
    assert game.compile("build").notes == []


@pytest.mark.parametrize("kind", ["built", "saved", "injected"])
def test_edited_hooks_are_packed_and_the_map_stays(game, config, host, kind):
    map = (inject_maze(host, config, fit="room") if kind == "injected" else build_maze(config)).map
    if kind == "saved":
        add_entity(map, "light")
    game.compile(map)
    before = map.read_bytes()
    write("src/玩法.nut", HOOKS % 2002)
    done = game.compile(map)
    assert (done.action, b"printl(2002)" in packed_script(done)) == ("repacked", True)
    assert (map.read_bytes(), game.compile(map).action) == (before, "unchanged")


@pytest.mark.parametrize("command", ["compile", "play"])
def test_a_mappers_map_is_not_changed_and_the_cure_keeps_the_options(game, config, host, command):
    inject_maze(host, config, fit="room", algorithm="wilson")
    inject_maze(host, loops=0.2)
    append(config, "race = true\n")
    before = host.read_bytes()
    result = run(command, host, *game.options)
    assert (result.exit_code, host.read_bytes()) == (2, before)
    assert "my.toml has changed" in result.stderr
    assert inject_maze(host).changes == ("race: false -> true",)
    assert game.compile(host).notes == []


def test_a_prefab_in_an_instance_follows_its_config(game, config, host):
    built = build_maze(config, size=5)
    add_entity(host, "func_instance", "a", file="build/maps/maze_prefab.vmf")
    append(config, "race = true\n")
    game.compile(host, scripts=built.script.parent)
    assert named(host, "a-maze_gate")


@pytest.mark.parametrize("change", ["moved", "gone"])
def test_sources_that_are_no_longer_there_stop_nothing(game, config, change):
    build_maze(config)
    game.compile("build")
    if change == "moved":
        shutil.move("src", "elsewhere")
    else:
        config.unlink()
    assert game.compile("build").action == "unchanged"


def test_hooks_are_followed_without_the_config(game, config):
    build_maze(config, loops=0.2)
    config.unlink()
    write("src/玩法.nut", HOOKS % 2002)
    assert b"printl(2002)" in packed_script(game.compile("build"))
    assert (preview_config(MAP).size, preview_config(MAP).loops) == ((9, 9), 0.2)


def test_a_broken_config_or_an_edited_script_is_never_passed_over(game, config):
    built = build_maze(config)
    append(built.script, "// mine\n")
    write("src/玩法.nut", HOOKS % 2002)
    assert "which you edited, differ from" in game.compile("build").notes[0]
    append(config, "race = maybe")
    with pytest.raises(ConfigError, match=r"my\.toml"):
        game.compile("build")


def test_a_config_from_init_is_followed_once_it_sets_something(game):
    run("init")
    run("build")
    write("maze.toml", "size = 5")
    game.compile("build")
    assert preview_config(MAP).size == (5, 5)


def test_a_copy_of_a_built_map_is_the_mappers(game, config):
    copy = shutil.copy(build_maze(config).map, MAP.with_stem("mine"))
    append(config, "race = true\n")
    with pytest.raises(MapError, match=r"nutmaze inject .*mine\.vmf"):
        game.compile(copy)


@pytest.mark.parametrize("text", ['theme = "brick"', 'name = "other"'])
def test_a_config_that_merely_lies_here_resets_no_injected_map(host, text):
    first = inject_maze(host, at=(192, -192, 0), size=5, race=True)
    write("maze.toml", text)
    result = run("inject", host, "--loops", "0.2")
    assert (result.exit_code, "maze.toml is not used" in result.stderr) == (0, True)
    assert preview_config(host, loops=0) == first.layout.config


@pytest.mark.parametrize("command", ["build", "play"])
def test_a_config_that_merely_lies_here_resets_no_saved_map(config, command):
    add_entity(build_maze(config, name="mine").map, "light")
    write("maze.toml", 'name = "mine"\nsize = 5')
    assert "maze.toml is not used" in run(command).stderr
    assert preview_config("build/maps/mine.vmf").size == (9, 9)
    assert not MAP.exists()


def test_a_map_that_was_decorated_before_init_follows_maze_toml():
    add_entity(build_maze().map, "light", "mine")
    write("maze.toml", "size = 21")
    assert run("build", "--check").exit_code == 1
    assert run("build").exit_code == 0
    assert (preview_config(MAP).size, '"mine"' in MAP.read_text()) == ((21, 21), True)


def test_its_own_maze_toml_mends_a_saved_maps_damaged_settings():
    add_entity(build_maze(write("maze.toml", "size = 9")).map, "light")
    edit(MAP, '"nutmaze_set_size" "', '"nutmaze_set_size" "[')
    assert run("build").exit_code == 0
    assert preview_config(MAP).size == (9, 9)


def test_the_maps_own_maze_toml_is_used_without_being_named(host):
    write("maze.toml", "size = 5")
    run("inject", host, "--at", "192,-192,0", "--loops", "0.2")
    write("maze.toml", "size = 7")
    assert "Using maze.toml" in run("inject", host).stderr
    assert (preview_config(host).size, preview_config(host).loops) == ((7, 7), 0.2)


@pytest.mark.parametrize("is_saved", [False, True])
@pytest.mark.parametrize("command", [["build"], ["build", "maze.toml"], ["play", "--no-check"]])
def test_the_options_of_a_build_hold_for_that_build_alone(
    sealed_off, monkeypatch, is_saved, command
):
    monkeypatch.setattr("nutmaze.viewer.can_walk", lambda: False)
    write("maze.toml", 'size = "5x5"')
    run("build")
    first = preview_config(MAP)
    if is_saved:
        add_entity(MAP, "light", "lamp")
    assert run("build", "--size", 11, "--theme", "garden", "--game", "tf2").exit_code == 0
    assert preview_config(MAP).profile.key == "tf2"
    assert run(*command).exit_code == 0
    assert (preview_config(MAP), b"lamp" in MAP.read_bytes()) == (first, is_saved)
    assert run("build", "--check").exit_code == 0


@pytest.mark.parametrize("nearby", [None, "size = 5"])
def test_walk_shows_the_settings_that_a_saved_map_keeps(config, monkeypatch, nearby):
    add_entity(build_maze(config, game="tf2").map, "light")
    if nearby:
        write("maze.toml", nearby)
    shown = []

    def walk_map(path, *, on_open, on_text, scripts, above, picture, **settings):
        shown.append(build_maze(path, out="walked", **settings).map)

    monkeypatch.setattr("nutmaze.walk_map", walk_map)
    assert (run("walk", "--loops", 0.2).exit_code, run("build", "--loops", 0.2).exit_code) == (0, 0)
    walked, built = (Path(top, "scripts/vscripts/maze.nut") for top in ("walked", "build"))
    assert (walked.read_bytes(), preview_config(shown[0]).size) == (built.read_bytes(), (9, 9))


def suggested_words(finding):
    command = finding.message.partition("run: nutmaze")[2]
    return shlex.split(command.replace("\\", "/") if os.name == "nt" else command)


def out_of_date(map):
    return [each for each in check_maps(map, presses=1).findings if each.code == "out-of-date"]


@pytest.mark.parametrize("kind", ["built", "saved", "injected"])
@pytest.mark.parametrize("changed", ["my.toml", "玩法.nut"])
def test_check_names_what_has_changed_and_a_command_that_mends_it(config, host, kind, changed):
    options = {"size": 5, "loops": 0.2, "route": "5-20"}
    if kind == "injected":
        map = inject_maze(host, config, at=(192, -192, 0), **options).map
    else:
        map = build_maze(config, **options).map
    if kind == "saved":
        add_entity(map, "light")
    append(Path("src", changed), "seed = 7\n" if changed == "my.toml" else "// more\n")
    before = snapshot(".")
    (finding,) = out_of_date(map)
    assert (Path(finding.file).samefile(f"src/{changed}"), finding.line) == (True, None)
    assert (f"{changed} has changed since" in finding.message, snapshot(".")) == (True, before)
    assert run(*suggested_words(finding)).exit_code == 0
    assert (out_of_date(map), preview_config(map).loops) == ([], 0.2)


def test_a_suggested_command_is_quoted_for_the_users_shell():
    config = write("it's $5 & up/my.toml", "size = 5\n")
    map = build_maze(config, out=config.parent).map
    append(config, "seed = 7\n")
    (finding,) = out_of_date(map)
    assert ('"it' in finding.message) == (os.name == "nt")  # sh expands $5 in double quotes
    assert (run(*suggested_words(finding)).exit_code, out_of_date(map)) == (0, [])


def test_check_takes_a_clone_with_other_line_ends_as_current(config):
    append(config, 'mask = """\n' + ".........\n" * 9 + '"""\n')
    edit(config, "size = 9", "")
    build_maze(config)
    for folder in ("src", "build"):
        for path in Path(folder).rglob("*"):
            if path.suffix in (".toml", ".nut", ".vmf"):
                write("clone" / path, path.read_bytes().replace(b"\r", b"").replace(b"\n", b"\r\n"))
    (file,) = check_maps("clone/build", presses=1).files
    assert (file.findings, [text for text in file.not_judged if "hooks" in text]) == ([], [])
    shutil.rmtree("clone/src")
    assert out_of_date("clone/build") == []


def test_check_reports_a_broken_config_and_can_waive_it(config):
    build_maze(config, size=5)
    append(config, "race = maybe")
    assert "my.toml" in out_of_date("build")[0].message
    assert check_maps("build", presses=1, waive=["out-of-date"]).ok


def test_a_new_name_stops_a_compile_until_that_map_is_built(game):
    build_maze(write("maze.toml", 'name = "one"\nsize = 5'))
    write("maze.toml", 'name = "two"\nsize = 7')
    with pytest.raises(MapError, match=r'name = "two".*nutmaze build maze.toml .*two\.vmf'):
        game.compile("build")
    assert (game.maps.exists(), len(out_of_date("build"))) == (False, 1)
    run("build")
    assert game.compile("build/maps/two.vmf").notes == []
    assert "no longer follows it" in game.compile("build/maps/one.vmf").notes[0]


def test_a_new_name_is_a_warning_for_a_mappers_map(game, config, host):
    inject_maze(host, config, fit="room")
    append(config, 'name = "two"')
    assert "no longer follows it" in game.compile(host).notes[0]
