"""`install`: copies scripts into the game."""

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
from nutmaze.games import DEFAULT_GAME
from nutmaze.maze import MARKER, SCRIPT_KEY, mazes_in, role_of
from nutmaze.ship.find_game import find_installs
from nutmaze.vmf import find_script, read_map, script_names, scripts_folder


def install_scripts(
    source: PathLike = "build", *, game_dir: PathLike | None = None, force: bool = False
) -> list[Path]:
    """Copies the scripts of a build folder or a map, or one .nut, into each install found.

    A build folder's radar pictures go with them. Returns the paths written, backups included.
    """
    sources = {f"scripts/vscripts/{name}": path for name, path in _scripts(Path(source)).items()}
    sources |= {
        f"resource/overviews/{path.name}": path
        for path in Path(source, "resource/overviews").glob("*.*")
        if path.suffix in (".txt", ".dds")
    }
    games = [install.folder for install in find_installs(DEFAULT_GAME, game_dir)]
    files = {game / name: read_file(path) for game in games for name, path in sources.items()}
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
    """A file that the mapper added to our `vscripts` key may be in the game already."""
    folder, host = scripts_folder(map), read_map(map, with_hidden=True)
    scripts = {}
    for name, marked in mazes_in(host).items():
        ours = {
            entity.keys.get(SCRIPT_KEY, f"{name}.nut")
            for entity in marked
            if role_of(entity) == MARKER
        }
        for entity in marked:
            for script in script_names(entity):
                if path := find_script(folder, script):
                    scripts[path.relative_to(folder).as_posix()] = path
                elif script in ours:
                    raise FileError(
                        f"{map}: its script {script} is not in {folder}; name that file"
                    )
    return scripts
