"""`build`: writes the folder afresh, or updates its map if the mapper has worked on that."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from nutmaze.config import Config, load_config, read_settings
from nutmaze.emit import (
    arena_path,
    complete_map,
    hook_warnings,
    lobby_script_name,
    other_map_running,
    other_maps_placing,
    pack_list,
    radar_files,
    render_lobby_script,
    render_prefab,
    render_script,
    sharing_problem,
)
from nutmaze.errors import FileError, MapError
from nutmaze.files import (
    PathLike,
    edited_files,
    existing_bytes,
    is_unedited,
    out_of_date,
    refuse_edited,
    write_files,
)
from nutmaze.maze import COMPLETE_KEY, Budget, Layout, MadeFrom, marker_of, plan_layout, shortage
from nutmaze.vmf import Entity, read_map


@dataclass(frozen=True, kw_only=True)
class Build:
    """What `build_maze` wrote. The forum preset has no maps."""

    layout: Layout
    budget: Budget
    script: Path
    pack_list: Path
    map: Path | None
    prefab: Path | None
    files: tuple[Path, ...]  # these, the arena, the lobby's script and the radar
    notes: tuple[str, ...]
    out_of_date: tuple[Path, ...]  # the files that differed from what these settings give
    is_update: bool = False  # of a map that holds the mapper's work
    changes: tuple[str, ...] = ()  # of that map's settings


def build_maze(
    config: PathLike | None = None,
    *,
    out: PathLike = "build",
    force: bool = False,
    check: bool = False,
    **options: object,
) -> Build:
    """Writes the script, the prefab and a playable map; with `check`, nothing.

    `options` override the config file. A map that holds the mapper's work is updated as `inject`
    would update it, unless `force` says to start afresh.
    """
    marker = None if force else saved_maze(config, out, options)
    if marker is not None:
        return _update(marker.path, config, options, check)
    layout = plan_layout(load_config(config, **options))
    made_from = None if config is None else MadeFrom.of(config, options, layout.config.name)
    return _write_afresh(layout, made_from, Path(out), force, check)


def saved_maze(
    config: PathLike | None, out: PathLike, options: Mapping[str, object]
) -> Entity | None:
    """The marker of the map that these settings build, if that map or its arena was edited."""
    values, _ = read_settings(config, options)
    name = values.get("name", Config.name)
    map = Path(out, "maps", f"{name}.vmf")
    texts = [existing_bytes(path) for path in (map, arena_path(map))]
    is_as_built = all(text is None or is_unedited(text) for text in texts)
    if texts[0] is None or is_as_built or values.get("preset") == "forum":
        return None
    try:
        marker = marker_of(read_map(map, with_hidden=True), name)
    except MapError:
        return None  # it is refused like any other file that is not ours
    return marker if marker and COMPLETE_KEY in marker.keys else None


def _update(
    map: Path, config: PathLike | None, options: Mapping[str, object], check: bool
) -> Build:
    from nutmaze.inject import draft_injection, refuse  # late, since a fresh build needs neither

    draft = draft_injection(map, config, {**options, "name": map.stem})
    prefab = map.with_stem(f"{map.stem}_prefab")
    parts = render_prefab(draft.plan.layout, draft.plan.site)
    draft = replace(draft, files=draft.files | {prefab: parts})
    if not check:
        way_on = "nutmaze inject --force goes on regardless, and build --force starts afresh"
        refuse(map, draft.problems, way_on)
    done = draft.save(force=False, check=check)
    kept = (
        [f"your work in {map} is kept; the old file is {done.backup.name}"] if done.backup else []
    )
    return Build(
        layout=done.layout,
        budget=done.budget,
        script=done.script,
        pack_list=done.pack_list,
        map=map,
        prefab=prefab,
        files=(map, *done.files),
        notes=(*done.notes, *kept),
        out_of_date=done.out_of_date,
        is_update=True,
        changes=done.changes,
    )


def _write_afresh(
    layout: Layout, made_from: MadeFrom | None, folder: Path, force: bool, check: bool
) -> Build:
    config, name = layout.config, layout.config.name
    script, listing = folder / "scripts" / "vscripts" / f"{name}.nut", folder / f"{name}_bspzip.txt"
    map, prefab = folder / "maps" / f"{name}.vmf", folder / "maps" / f"{name}_prefab.vmf"
    complete = complete_map(layout, map, made_from)
    has_maps = config.preset != "forum"

    files = {script: render_script(layout, complete.budget, has_maps, script, map)}
    if has_maps:
        lobby = script.with_name(lobby_script_name(script.name))
        files[lobby] = render_lobby_script(config, lobby, map)
        radar = radar_files(layout, complete.site.frame, name)
        files |= {folder / path: data for path, data in radar.items()}
    packed = {path.relative_to(folder).as_posix(): path for path in files}
    if has_maps:
        files[map] = complete.render()
        files[arena_path(map)] = complete.arena.data
        files[prefab] = render_prefab(layout, complete.site)
    all_files = files | {listing: pack_list(listing, packed)}
    stale = out_of_date(all_files)

    notes = [*config.warnings, *filter(None, [shortage(layout, complete.budget)])]
    notes += hook_warnings(config, has_maps)
    if not check:
        shared = _shared_files(stale, map, prefab) if has_maps else {}
        if not force:
            for problem in shared.values():
                raise FileError(f"{problem}. Nothing was written")
            refuse_edited(files)
        backups = write_files(all_files, back_up=[*edited_files(files), *shared])
        notes += (f"the old {path} is now {backup.name}" for path, backup in backups.items())
    return Build(
        layout=layout,
        budget=complete.budget,
        script=script,
        pack_list=listing,
        map=map if has_maps else None,
        prefab=prefab if has_maps else None,
        files=tuple(all_files),
        notes=tuple(notes),
        out_of_date=stale,
    )


def _shared_files(stale: tuple[Path, ...], map: Path, prefab: Path) -> dict[Path, str]:
    """The files that would change although another map uses them, each with what to do."""
    shared = {}
    for script in (path for path in stale if path.suffix == ".nut"):
        if other := other_map_running(script, [map, prefab]):
            shared[script] = (
                f"{script}: the map {other} runs this script, and these settings would break it; "
                "choose another --name or -o"
            )
    used = [path for path in stale if path.suffix == ".nut" or path == arena_path(map)]
    if used and (copies := other_maps_placing(arena_path(map), map)):
        shared |= dict.fromkeys(used, sharing_problem(copies[0], map))
    return shared
