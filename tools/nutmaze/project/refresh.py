"""Before a compile: brings a map up to date with the config and the hooks that it was made from."""

import os
from pathlib import Path

from nutmaze.config import Config
from nutmaze.emit import read_hooks
from nutmaze.errors import MapError
from nutmaze.files import PathLike, is_unedited
from nutmaze.maze import (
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
from nutmaze.vmf import Entity, Map, Script, ScriptFolder, decode, read_map, scripts_folder


def refresh_map(map: Map, scripts: PathLike | None, *, dry_run: bool = False) -> list[str]:
    """Returns what it did, as notes. It refuses a change to a map that holds the mapper's work.

    A config or hooks that are gone count as unchanged.
    """
    folder = ScriptFolder(scripts_folder(map.path) if scripts is None else Path(scripts))
    notes = []
    for marker in _markers(map):
        script = folder.read(marker.keys.get(SCRIPT_KEY, ""))
        made_from = MadeFrom.read(marker)
        edited_config = made_from.config if made_from and made_from.is_edited else None
        source = edited_config or _edited_hooks(marker, script)
        if source is None:
            continue
        if not edited_config and script and not is_unedited(script.source):
            notes.append(f"the hooks in {script.file}, which you edited, differ from {source}")
            continue
        if _is_as_built(marker, script):
            more = _build_again(marker, made_from, dry_run)
        else:
            more = _inject_again(marker, source, script, dry_run)
        done = "would be" if dry_run else "was"
        notes += [f"{source} has changed, so {marker.path} {done} brought up to date", *more]
    return notes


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


def _build_again(marker: Entity, made_from: MadeFrom | None, dry_run: bool) -> list[str]:
    config, options, notes = None, remembered_options(marker), []
    if made_from and made_from.is_usable:
        config, options = made_from.config, remembered_options(marker, made_from.options)
        notes = made_from.overridden(options)
    out = os.path.normpath(marker.path.parent / "..")
    options["name"] = maze_of(marker)
    return [*notes, *build_maze(config, out=out, force=False, check=dry_run, **options).notes]


def _inject_again(marker: Entity, source: Path, script: Script | None, dry_run: bool) -> list[str]:
    """Only if the map itself can stay as it is, since it may be open in Hammer."""
    from nutmaze.inject import draft_injection

    draft = draft_injection(marker.path, None, {"name": maze_of(marker)})
    is_same_script = script is None or Path(script.file).resolve() == draft.script.resolve()
    if draft.save(force=False, check=True).is_changed or draft.problems or not is_same_script:
        scripts = "" if is_same_script or not script else f' --scripts "{Path(script.file).parent}"'
        raise MapError(
            f"{source} has changed since {marker.path} was made from it. Nothing was compiled; "
            "close the map in Hammer, and bring it up to date with: "
            f'nutmaze inject "{marker.path}" --name {maze_of(marker)}{scripts}'
        )
    return list(draft.save(force=False, check=dry_run).notes)
