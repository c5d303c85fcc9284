"""Tells whether a map is older than its config or its hooks, and brings it up to date."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from nutmaze.config import SETTINGS, Config, read_settings
from nutmaze.emit import read_hooks
from nutmaze.errors import ConfigError, FileError, MapError
from nutmaze.files import PathLike, is_unedited, quoted
from nutmaze.maze import (
    COMPLETE_KEY,
    MARKER,
    SCRIPT_KEY,
    MadeFrom,
    marker_of,
    maze_of,
    read_manifest,
    remembered_options,
    role_of,
)
from nutmaze.project.build import build_maze
from nutmaze.vmf import (
    Entity,
    Map,
    Script,
    ScriptFolder,
    Scripts,
    decode,
    nearby_folder,
    read_map,
    remembered_folder,
    scripts_folders,
)


class Change(NamedTuple):
    """How a maze's config or hooks differ from what it was made from."""

    source: Path  # the file that has changed; the map, if that file cannot be read
    text: str
    command: str | None  # that mends it; None if the map is right as it stands
    can_renew: bool = False  # whether `refresh_map` may do that by itself


def find_changes(map: Map, scripts: Scripts) -> Iterator[Change]:
    """It writes nothing."""
    for marker in _markers(map):
        script = scripts.read(marker.keys.get(SCRIPT_KEY, ""))
        try:
            yield from _changes(map, marker, script)
        except (ConfigError, FileError) as error:
            text = f"a file that {marker.path} was made from can no longer be used: {error}"
            yield Change(marker.path, text, _inject_command(marker, script))
        except MapError as error:  # the marker's keys are damaged, which the game does not mind
            yield Change(marker.path, str(error), None)


def files_made_from(map: Map) -> Iterator[Path]:
    """The configs and hooks that the map's mazes remember."""
    for marker in _markers(map):
        if made_from := MadeFrom.read(marker):
            yield made_from.config
        with suppress(MapError):  # `find_changes` reports damaged keys
            yield from (Path(hooks) for hooks in remembered_options(marker, ["hooks"]).values())


def refresh_map(map: Map, scripts: PathLike | None, *, dry_run: bool = False) -> list[str]:
    """Returns what it did, as notes. It refuses a change to a map that holds the mapper's work.

    A config or hooks that are gone count as unchanged.
    """
    folder = ScriptFolder(*scripts_folders(map, scripts))
    notes = []
    for marker in _markers(map):
        script = folder.read(marker.keys.get(SCRIPT_KEY, ""))
        for change in _changes(map, marker, script):
            if change.command is None:
                notes.append(change.text)
                continue
            if not change.can_renew:
                raise MapError(f"{change.text}. Nothing was compiled; run: {change.command}")
            if _is_as_built(marker, script):
                more = _build_again(marker, MadeFrom.read(marker), dry_run)
            else:
                more = _inject_again(marker, change.source, script, dry_run)
            done = "would be" if dry_run else "was"
            notes.append(f"{change.source} has changed, so {marker.path} {done} brought up to date")
            notes += more
    return notes


def _changes(map: Map, marker: Entity, script: Script | None) -> Iterator[Change]:
    """A config or hooks that are gone count as unchanged. File times never count."""
    made_from = MadeFrom.read(marker)
    if made_from and (name := made_from.new_name) and marker_of(map, name) is None:
        yield _renaming(marker, script, made_from.config, name)
    edited_config = made_from.config if made_from and made_from.is_edited else None
    source = edited_config or _edited_hooks(marker, script)
    if source is None:
        return
    if not edited_config and script and not is_unedited(script.source):
        text = f"the hooks in {script.file}, which you edited, differ from {source}"
        yield Change(source, text, None)
        return
    command = _build_command(marker, made_from) if _is_as_built(marker, script) else None
    text = f"{source} has changed since {marker.path} was made from it"
    yield Change(source, text, command or _inject_command(marker, script), can_renew=True)


def _renaming(marker: Entity, script: Script | None, config: Path, name: str) -> Change:
    """The config describes another maze now. That stops a plain build until the new one exists."""
    text = (
        f'{config} has changed to name = "{name}", so {marker.path} no longer follows it, and '
        f"holds the old maze {maze_of(marker)}"
    )
    new_map = marker.path.with_name(f"{name}.vmf")
    if COMPLETE_KEY in marker.keys and _is_as_built(marker, script) and not new_map.is_file():
        command = f"{_plain_build_command(marker, config)}, and then use {new_map}"
        return Change(config, text, command)
    return Change(config, text, None)


def _markers(map: Map) -> list[Entity]:
    """Each maze's marker as its own file has it, since an instance changes names."""
    places = {(e.path, maze_of(e)): None for e in map.entities if role_of(e) == MARKER}
    files = {path: map if path == map.path else read_map(path) for path, _ in places}
    return [marker for path, name in places if (marker := marker_of(files[path], name))]


def _edited_hooks(marker: Entity, script: Script | None) -> Path | None:
    """The file of the hooks, if it differs from their copy in the script."""
    manifest = read_manifest(decode(script.source)) if script else None
    hooks = remembered_options(marker, ["hooks"]).get("hooks")
    if manifest is None or hooks is None or not os.path.isfile(str(hooks)):
        return None
    is_same = read_hooks(Config(hooks=str(hooks))).rstrip() == manifest.hooks
    return None if is_same else Path(str(hooks))


def _is_as_built(marker: Entity, script: Script | None) -> bool:
    """Whether the marker's file is still where and what `build` wrote, beside its script."""
    path, name = Path(os.path.abspath(marker.path)), maze_of(marker)
    own_script = path.parents[1] / "scripts" / "vscripts" / f"{name}.nut"
    return (
        (path.parent.name, path.stem.removesuffix("_prefab")) == ("maps", name)
        and is_unedited(marker.block.data)
        and (script is None or Path(script.file).resolve() == own_script.resolve())
    )


def _build_folder(marker: Entity) -> str:
    return os.path.normpath(marker.path.parent / "..")


def _build_arguments(
    marker: Entity, made_from: MadeFrom | None
) -> tuple[Path | None, dict[str, Any]]:
    """The config and the options that the maze was built with."""
    name = {"name": maze_of(marker)}
    if made_from and made_from.is_usable:
        return made_from.config, remembered_options(marker, made_from.options) | name
    return None, remembered_options(marker) | name


def _build_again(marker: Entity, made_from: MadeFrom | None, dry_run: bool) -> list[str]:
    config, options = _build_arguments(marker, made_from)
    notes = made_from.overridden(options) if made_from else []
    built = build_maze(config, out=_build_folder(marker), force=False, check=dry_run, **options)
    return [*notes, *built.notes]


def _build_command(marker: Entity, made_from: MadeFrom | None) -> str | None:
    """None if the command line has no option for one of the settings."""
    config, options = _build_arguments(marker, made_from)
    if config is None or not all(SETTINGS[key].option for key in options):
        return None
    if read_settings(config, {})[0].get("name", Config.name) == options["name"]:
        del options["name"]
    words = "".join(f" --{key} {quoted(str(value))}" for key, value in options.items())
    return _plain_build_command(marker, config) + words


def _plain_build_command(marker: Entity, config: Path) -> str:
    return f"nutmaze build {quoted(config)} -o {quoted(_build_folder(marker))}"


def _inject_command(marker: Entity, script: Script | None, is_found: bool = True) -> str:
    """`is_found` is False if inject is known to choose another folder than the script's."""
    folder = Path(script.file).parent if script else None
    usual = remembered_folder(marker) or nearby_folder(marker.path)
    is_usual = folder and is_found and folder.resolve() == usual.resolve()
    scripts = "" if is_usual or folder is None else f" --scripts {quoted(folder)}"
    return f"nutmaze inject {quoted(marker.path)} --name {quoted(maze_of(marker))}{scripts}"


def _inject_again(marker: Entity, source: Path, script: Script | None, dry_run: bool) -> list[str]:
    """Only if the map itself can stay as it is, since it may be open in Hammer."""
    from nutmaze.inject import draft_injection

    draft = draft_injection(marker.path, None, {"name": maze_of(marker)})
    is_same_script = script is None or Path(script.file).resolve() == draft.script.resolve()
    if draft.save(force=False, check=True).is_changed or draft.problems or not is_same_script:
        raise MapError(
            f"{source} has changed since {marker.path} was made from it. Nothing was compiled; "
            "close the map in Hammer, and bring it up to date with: "
            + _inject_command(marker, script, is_same_script)
        )
    return list(draft.save(force=False, check=dry_run).notes)
