"""`build`: the files of a folder laid out like the game's."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from nutmaze.config import load_config
from nutmaze.emit.arena import arena_frame, arena_parts
from nutmaze.emit.hooks import hook_warnings
from nutmaze.emit.lobby import lobby_script_name, render_lobby_script
from nutmaze.emit.look import arena_theme
from nutmaze.emit.owners import other_map_running
from nutmaze.emit.packlist import pack_list
from nutmaze.emit.prefab import prefab_entities, standing_edicts
from nutmaze.emit.radar import radar_files
from nutmaze.emit.script import render_script
from nutmaze.emit.site import Site
from nutmaze.errors import FileError
from nutmaze.files import PathLike, edited_files, out_of_date, refuse_edited, write_files
from nutmaze.maze import Budget, Layout, budget_of, plan_layout, shortage
from nutmaze.vmf import NewEntity, write_map


@dataclass(frozen=True, kw_only=True)
class Build:
    """What `build_maze` wrote. The forum preset has no maps."""

    layout: Layout
    budget: Budget
    script: Path
    pack_list: Path
    map: Path | None
    prefab: Path | None
    files: tuple[Path, ...]  # these, the lobby's script and the radar
    notes: tuple[str, ...]
    out_of_date: tuple[Path, ...]  # the files that differed from what these settings give


def build_maze(
    config: PathLike | None = None,
    *,
    out: PathLike = "build",
    force: bool = False,
    check: bool = False,
    **options: object,
) -> Build:
    """Writes the script, the prefab and a playable map; with `check`, nothing.

    `options` override the config file.
    """
    layout = plan_layout(load_config(config, **options))
    name, folder = layout.config.name, Path(out)
    frame = arena_frame(layout)
    world, entities = arena_parts(layout, frame, folder / "maps")
    budget = checked_budget(layout, entities)
    script, listing = folder / "scripts" / "vscripts" / f"{name}.nut", folder / f"{name}_bspzip.txt"
    map, prefab = folder / "maps" / f"{name}.vmf", folder / "maps" / f"{name}_prefab.vmf"
    has_maps = layout.config.preset != "forum"

    files = {script: render_script(layout, budget, has_maps, script, map)}
    if has_maps:
        lobby = script.with_name(lobby_script_name(script.name))
        files[lobby] = render_lobby_script(layout.config, lobby, map)
    if has_maps and layout.config.profile.has_radar:
        files |= {folder / path: data for path, data in radar_files(layout, frame).items()}
    packed = {path.relative_to(folder).as_posix(): path for path in files}
    if has_maps:
        files[map] = write_map(world, entities, is_prefab=False, sky=arena_theme(layout.config).sky)
        parts = prefab_entities(
            layout, Site(script=script.name, folder=map.parent, frame=frame)
        ).values()
        files[prefab] = write_map([], parts, is_prefab=True)
    all_files = files | {listing: pack_list(listing, packed)}
    stale = out_of_date(all_files)

    notes = [*layout.config.warnings, *filter(None, [shortage(layout, budget)])]
    notes += hook_warnings(layout.config, has_maps)
    if not check:
        shared = {
            path: other_map_running(path, [map, prefab]) for path in stale if path.suffix == ".nut"
        }
        shared = {path: other for path, other in shared.items() if other and has_maps}
        if not force:
            _refuse_shared(shared)
            refuse_edited(files)
        backups = write_files(all_files, back_up=[*edited_files(files), *shared])
        notes += (f"the old {path} is now {backup.name}" for path, backup in backups.items())
    return Build(
        layout=layout,
        budget=budget,
        script=script,
        pack_list=listing,
        map=map if has_maps else None,
        prefab=prefab if has_maps else None,
        files=tuple(all_files),
        notes=tuple(notes),
        out_of_date=stale,
    )


def _refuse_shared(shared: Mapping[Path, Path | None]) -> None:
    for script, map in shared.items():
        raise FileError(
            f"{script}: the map {map} runs this script, and these settings would break it. Nothing "
            "was written; choose another --name or -o, or run inject on that map, which gives it a "
            "script of its own"
        )


def checked_budget(layout: Layout, entities: list[NewEntity]) -> Budget:
    budget = budget_of(layout, standing_edicts(entities))
    if budget.cannot_fit:
        raise layout.config.error("size", layout.config.size_text, shortage(layout, budget))
    return budget
