"""`install`: copies scripts into the game."""

from collections.abc import Iterable
from pathlib import Path

from nutmaze.emit import owner_of
from nutmaze.errors import FileError
from nutmaze.files import (
    PathLike,
    edited_files,
    existing_bytes,
    read_file,
    refuse_edited,
    write_files,
)
from nutmaze.games import GAMES, Profile
from nutmaze.maze import MARKER, SCRIPT_KEY, mazes_in, read_manifest, role_of
from nutmaze.ship.find_game import find_installs, games_for
from nutmaze.vmf import SCRIPTS, ScriptFolder, decode, read_map, script_names, scripts_folders


def install_scripts(
    source: PathLike = "build", *, game_dir: PathLike | None = None, force: bool = False
) -> list[Path]:
    """Copies the scripts of a build folder or a map, or one .nut, into each install found.

    A build folder's radar pictures go with them. Returns the paths written, backups included.
    """
    scripts = _scripts(Path(source))
    installs = find_installs(_games_of(Path(source), scripts.values()), game_dir)
    sources = {SCRIPTS + name: path for name, path in scripts.items()}
    sources |= {
        f"resource/overviews/{path.name}": path
        for path in Path(source, "resource/overviews").glob("*.*")
        if path.suffix in (".txt", ".dds") and installs[0].game.has_radar
    }
    files = {each.folder / n: read_file(path) for each in installs for n, path in sources.items()}
    owners = {path: owner_name(existing_bytes(path)) for path in files}
    # Scripts from 0.1.0 do not record their map, so they are replaced, with a backup.
    not_ours = [path for path, data in files.items() if owners[path] != owner_name(data)]
    if not force:
        refuse_edited(files)
        for path in filter(owners.get, not_ours):
            raise FileError(
                f"{path}: this is the script of the map {owners[path]}. Nothing was written; "
                "build one of the mazes under another name, or use --force, which keeps a backup"
            )
    backups = write_files(files, back_up=[*not_ours, *edited_files(files)])
    return [*files, *backups.values()]


def owner_name(script: bytes | None) -> str | None:
    """The name of the map that nutmaze wrote the script for, without its folder."""
    owner = owner_of(script or b"")
    return owner.stem.lower() if owner else None


def script_game(script: bytes) -> str | None:
    """The key of the game that nutmaze wrote the script for."""
    manifest = read_manifest(decode(script))
    return manifest.game if manifest else None


def _games_of(source: Path, scripts: Iterable[Path]) -> list[Profile]:
    """The games that suit the scripts, and the map if `source` is one."""
    is_map = source.is_file() and source.suffix.lower() != ".nut"
    games = games_for(read_map(source, with_hidden=True)) if is_map else list(GAMES.values())
    for path in scripts:
        key = script_game(read_file(path))
        suited = [game for game in games if key in (None, game.key)]
        if not suited:
            raise other_games_script(str(path), str(key), games[0])
        games = suited
    return games


def other_games_script(file: str, key: str, game: Profile) -> FileError:
    return FileError(
        f"{file}: this script was made for the game {key}, but its map or the scripts beside it "
        f"are for {game.key}; run nutmaze build or inject again, which writes both for one game"
    )


def _scripts(source: Path) -> dict[str, Path]:
    """By the path under vscripts."""
    if source.suffix.lower() == ".nut":
        return {source.name: source}
    if source.is_file():
        scripts = _scripts_of_map(source)
    else:
        folder = source / "scripts" / "vscripts"
        scripts = {
            path.name: path
            for path in sorted((folder if folder.is_dir() else source).glob("*.nut"))
        }
    if not scripts:
        raise FileError(
            f"{source}: it has no maze; run nutmaze build or inject first, or name a .nut"
        )
    return scripts


def _scripts_of_map(map: Path) -> dict[str, Path]:
    """Only our own must be found: one that the mapper added may be in the game already."""
    host = read_map(map, with_hidden=True)
    folder, scripts = ScriptFolder(*scripts_folders(host)), {}
    for name, marked in mazes_in(host).items():
        ours = {
            entity.keys.get(SCRIPT_KEY, f"{name}.nut")
            for entity in marked
            if role_of(entity) == MARKER
        }
        for entity in marked:
            for script in script_names(entity):
                if path := folder.find(script):
                    top = next(filter(path.is_relative_to, folder.folders))
                    scripts[path.relative_to(top).as_posix()] = path
                elif script in ours:
                    raise FileError(
                        f"{map}: its script {script} is not in {folder}; name that file"
                    )
    return scripts
