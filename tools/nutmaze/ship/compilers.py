"""Finds vbsp, vvis and vrad, and writes their command lines."""

import os
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from nutmaze.errors import FileError, NotInstalledError
from nutmaze.files import PathLike, read_file
from nutmaze.games import Profile
from nutmaze.ship.find_game import ChosenBy, Install, find_installs
from nutmaze.ship.source import digest_of
from nutmaze.ship.steam import Steam

_FULL = {"vbsp": "", "vvis": "", "vrad": "{light} -StaticPropLighting -StaticPropPolys"}
_FAST = {"vbsp": "", "vvis": "-fast", "vrad": "{light} -fast -bounce 2"}
STAGES = tuple(_FULL)


@dataclass(frozen=True)
class Compilers:
    folder: Path
    suffix: str  # .exe, or nothing

    @property
    def are_for_windows(self) -> bool:
        return self.suffix == ".exe"

    def program(self, stage: str) -> Path:
        return self.folder / f"{stage}{self.suffix}"

    def digest(self) -> str:
        return digest_of(b"".join(read_file(self.program(stage)) for stage in STAGES))

    def commands(self, game: Profile, folder: Path, map: Path, is_fast: bool) -> list[list[str]]:
        """One for each stage. `folder` is the game's."""
        wine = wine_for(self.program(STAGES[0]))

        def spelt(path: Path) -> str:
            return wine_path(path) if wine else str(path)

        return [
            [
                *wine,
                spelt(self.program(stage)),
                *options.format(light=game.shipping.light_option).split(),
                "-game",
                spelt(folder),
                spelt(map if stage == "vbsp" else map.with_suffix(".bsp")),
            ]
            for stage, options in (_FAST if is_fast else _FULL).items()
        ]


def wine_for(program: Path) -> list[str]:
    """What goes before a program in its command."""
    if os.name == "nt" or program.suffix != ".exe":
        return []
    wine = shutil.which("wine") or shutil.which("wine64")
    if wine is None:
        raise NotInstalledError(f"{program}: this is a Windows program; install Wine to run it")
    return [wine]


def wine_path(path: Path) -> str:
    return ("Z:" if path.is_absolute() else "") + str(path).replace("/", "\\")


def find_compilers(
    games: list[Profile],
    game_dir: PathLike | None,
    tools: PathLike | None,
    chosen_by: ChosenBy = "map",
) -> tuple[Install, Compilers]:
    """The install to compile for, and its compilers. An install that has its own comes first."""
    named = _named(games, tools)
    installs = find_installs(games, game_dir, chosen_by)
    game = installs[0].game
    own = ((each, found) for each in installs for found in _compilers_under(each.top, game))
    install, compilers = next(own, (installs[0], None))
    compilers = named or compilers or next(_in_sdk(install), None)
    if compilers is None:
        raise NotInstalledError(
            f"{install.top / 'bin'}: the compilers vbsp, vvis and vrad are not there. "
            f"{game.shipping.how_to_get_compilers}. If you have them elsewhere, give their folder "
            "with --tools or NUTMAZE_TOOLS"
        )
    wine_for(compilers.program(STAGES[0]))  # raises if Wine is needed and missing
    return install, compilers


def _named(games: list[Profile], tools: PathLike | None) -> Compilers | None:
    folder = tools if tools is not None else os.environ.get("NUTMAZE_TOOLS") or None
    if folder is None:
        return None
    path = Path(os.path.abspath(folder))
    inside = (each for game in games for each in _compilers_under(path, game))
    found = _compilers_in(path) or next(inside, None)
    if found is None:
        place = "NUTMAZE_TOOLS" if tools is None else "--tools"
        raise FileError(f"{place} is {folder}; give the folder that holds vbsp, vvis and vrad")
    return found


def _in_sdk(install: Install) -> Iterator[Compilers]:
    shipping = install.game.shipping
    tops = [install.top.parent / name for name in shipping.sdk_neighbours]
    if shipping.sdk_app:
        tops += (top for top, _ in Steam().installs_of(shipping.sdk_app))
    for top in tops:
        yield from _compilers_under(top, install.game)


def _compilers_under(top: Path, game: Profile) -> Iterator[Compilers]:
    return filter(None, (_compilers_in(top / name) for name in game.shipping.compiler_folders))


def _compilers_in(folder: Path) -> Compilers | None:
    for suffix in (".exe",) if os.name == "nt" else ("", ".exe"):
        compilers = Compilers(folder, suffix)
        if all(compilers.program(stage).is_file() for stage in STAGES):
            return compilers
    return None
