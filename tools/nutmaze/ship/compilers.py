"""Finds vbsp, vvis and vrad, and writes their command lines."""

import os
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from nutmaze.errors import FileError
from nutmaze.files import PathLike, read_file
from nutmaze.games import SDK_APP
from nutmaze.ship.find_game import Install, find_sdks
from nutmaze.ship.source import digest_of

# CS:GO needs HDR light.
_FULL = {"vbsp": "", "vvis": "", "vrad": "-hdr -StaticPropLighting -StaticPropPolys"}
_FAST = {"vbsp": "", "vvis": "-fast", "vrad": "-hdr -fast -bounce 2"}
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

    def commands(self, game: Path, map: Path, is_fast: bool) -> list[list[str]]:
        """One for each stage."""
        wine = wine_for(self.program(STAGES[0]))

        def spelt(path: Path) -> str:
            return wine_path(path) if wine else str(path)

        return [
            [
                *wine,
                spelt(self.program(stage)),
                *options.split(),
                "-game",
                spelt(game),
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
        raise FileError(f"{program}: this is a Windows program, and there is no wine; install Wine")
    return [wine]


def wine_path(path: Path) -> str:
    return ("Z:" if path.is_absolute() else "") + str(path).replace("/", "\\")


def find_compilers(installs: list[Install], tools: PathLike | None) -> tuple[Install, Compilers]:
    """The install to compile for, which is the first that has its own compilers if any has."""
    named = tools if tools is not None else os.environ.get("NUTMAZE_TOOLS") or None
    for install in installs:
        if own := _compilers_in(install.game.resolve().parent / "bin"):
            return install, own if named is None else _named(named, tools is not None)
    install = installs[0]
    if named is not None:
        return install, _named(named, tools is not None)
    if found := next(filter(None, map(_compilers_in, _sdk_folders(install))), None):
        return install, found
    raise FileError(
        f"{install.game.resolve().parent / 'bin'}: vbsp, vvis and vrad are not there. They come "
        'with "Counter-Strike: Global Offensive - SDK": install it from Tools in Steam\'s library '
        f"(steam://install/{SDK_APP}), or give their folder with --tools or NUTMAZE_TOOLS"
    )


def _named(folder: PathLike, is_option: bool) -> Compilers:
    path = Path(os.path.abspath(folder))
    found = _compilers_in(path) or _compilers_in(path / "bin")
    if found is None:
        place = "--tools" if is_option else "NUTMAZE_TOOLS"
        raise FileError(f"{place} is {folder}; give the folder that holds vbsp, vvis and vrad")
    return found


def _sdk_folders(install: Install) -> Iterator[Path]:
    yield install.game.resolve().parent.parent / "csgo legacy" / "bin"
    yield from (sdk / "bin" for sdk in find_sdks())


def _compilers_in(folder: Path) -> Compilers | None:
    for suffix in (".exe",) if os.name == "nt" else ("", ".exe"):
        compilers = Compilers(folder, suffix)
        if all(compilers.program(stage).is_file() for stage in STAGES):
            return compilers
    return None
