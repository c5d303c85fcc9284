"""`check`: from folders, maps and scripts to a report."""

import os
from collections.abc import Callable, Iterable
from dataclasses import fields
from pathlib import Path

from nutmaze.check import rules
from nutmaze.check.batch import Batch
from nutmaze.check.play.playthrough import PlayOptions
from nutmaze.check.report.model import Report
from nutmaze.check.targets import find_targets
from nutmaze.config import MAX_SEED, named_game, nearest, setting_error, typed_words, whole
from nutmaze.dialect import DIALECT_RULES
from nutmaze.errors import ConfigError, FileError
from nutmaze.files import PathLike, quoted
from nutmaze.maze import Place
from nutmaze.preview import check_picture_path, draw_scenes
from nutmaze.sim import Engine

CODES = tuple(rule.code for rule in (*DIALECT_RULES, *rules.RULES))
_RANGES = {"presses": (1, 10000), "seed": (0, MAX_SEED), "players": (1, 64), "edicts": (1, 2048)}


def check_maps(
    path: PathLike | Iterable[PathLike] = "build",
    *more: PathLike,
    game: str | None = None,
    scripts: PathLike | None = None,
    presses: int = 20,
    seed: int = 1,
    players: int | None = None,
    edicts: int | None = None,
    entrance: Place | None = None,
    exit: Place | None = None,
    button: str | None = None,
    waive: Iterable[str] = (),
    picture: PathLike | None = None,
    engine: Engine = Engine(),  # noqa: B008 (it is frozen)
    on_press: Callable[[], None] = lambda: None,
) -> Report:
    """Checks maps and scripts, and the folders that hold them; by default, the folder build.

    `game` is for scripts, and for maps whose entities do not tell their game.
    """
    profile = named_game(game)
    numbers = {"presses": presses, "seed": seed, "players": players, "edicts": edicts}
    for key, value in numbers.items():
        try:
            _ = value is None or whole(*_RANGES[key])(value)
        except ValueError as error:
            raise setting_error("", f"--{key}", value, str(error)) from None
    if not 0 <= engine.reuse_delay <= 60:
        raise setting_error("", "--reuse-delay", engine.reuse_delay, "use 0 to 60 seconds")
    if (entrance is None) != (exit is None):
        raise ConfigError("only one end is given; give both --entrance and --exit")
    waived = _read_codes(waive)
    if picture is not None:
        check_picture_path(Path(picture))

    def repeat(map: Path, seed: int, presses: int) -> str:
        given: dict[str, object] = {**numbers, "seed": seed, "presses": presses, "button": button}
        given |= {"game": game, "scripts": scripts, "entrance": entrance, "exit": exit}
        changed = (f.name for f in fields(Engine) if getattr(engine, f.name) != f.default)
        return _command(map, given | {name: getattr(engine, name) for name in changed})

    options = PlayOptions(
        presses=presses,
        seed=seed,
        players=players,
        edicts=edicts,
        button=button,
        engine=engine,
        on_press=on_press,
        repeat=repeat,
    )
    given = [
        Path(each) for each in (*([path] if isinstance(path, str | os.PathLike) else path), *more)
    ]
    places = (entrance, exit) if entrance is not None and exit is not None else None
    folder = Path(scripts) if scripts is not None else None
    files = Batch(find_targets(given), folder, places, options, profile).run()
    if not files:
        where = ", ".join(map(str, given)) or "check"
        raise FileError(f"{where}: there is no whole map or script here; name a prefab to check it")
    for report in files:
        report.waive(waived)
    scenes = [scene for report in files for scene in report.scenes]
    return Report(files, draw_scenes(scenes, Path(picture)) if picture is not None else [])


def _read_codes(waive: Iterable[str]) -> frozenset[str]:
    codes = typed_words(waive)
    for code in codes.difference(CODES):
        cure = f"there is no such code; did you mean {nearest(code, CODES)}?"
        raise setting_error("", "--waive", code, cure)
    return codes


def _command(map: Path, options: dict[str, object]) -> str:
    words = ["nutmaze", "check", os.path.join(".", map) if str(map).startswith("-") else str(map)]
    for key, value in options.items():
        if value is not None:
            text = ",".join(str(part) for part in value) if isinstance(value, tuple) else str(value)
            words += [f"--{key.replace('_', '-')}", text]
    return " ".join(quoted(word) for word in words)
