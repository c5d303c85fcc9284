"""`inject`: adds a maze to a mapper's own map, or updates the one in it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from nutmaze.config import Config, read_settings
from nutmaze.emit import (
    lobby_script_name,
    other_maps_placing,
    pack_list,
    radar_names,
    render_lobby_script,
    render_script,
    sharing_problem,
)
from nutmaze.engine import map_name
from nutmaze.files import PathLike, edited_files, out_of_date, refuse_edited
from nutmaze.geometry import Box
from nutmaze.inject.arena import choose_arena_file, is_changed, radar_update
from nutmaze.inject.conflicts import find_conflicts
from nutmaze.inject.existing import Existing, find_existing, without_arena
from nutmaze.inject.placement import PositionRequest
from nutmaze.inject.plan import Plan, plan_injection, with_files
from nutmaze.inject.save import Edit, refuse, save_map
from nutmaze.inject.script_file import (
    choose_script,
    game_like_folder,
    pack_list_path,
    packed_names,
)
from nutmaze.inject.settings import find_sources, settle_settings
from nutmaze.inject.update import update_map
from nutmaze.inject.warnings import find_warnings
from nutmaze.maze import Budget, Layout, Place, marker_of, mazes_in
from nutmaze.vmf import (
    Entity,
    Map,
    ScriptFolder,
    find_script,
    nearby_folder,
    read_map,
    remembered_folder,
)

_WHERE_IT_IS = PositionRequest()


@dataclass(frozen=True, kw_only=True)
class Injection(Edit):
    layout: Layout
    budget: Budget
    extent: Box
    script: Path
    pack_list: Path
    files: tuple[Path, ...]  # these two, and a complete map's second script, arena and radar
    changes: tuple[str, ...]  # of settings, each as "size: 7x5 -> 9x9"
    out_of_date: tuple[Path, ...]  # the files that differed from what these settings give


@dataclass(frozen=True, kw_only=True)
class Draft:
    """An injection that is worked out, and not yet written."""

    plan: Plan
    target: Path
    data: bytes  # of the map
    script: Path
    files: dict[Path, bytes]  # those that are nutmaze's own, such as the script
    pack_list: Path
    pack_list_data: bytes
    problems: list[str]  # that stop it, unless it is forced
    notes: list[str]

    def save(self, force: bool, check: bool) -> Injection:
        others = self.files | {self.pack_list: self.pack_list_data}
        stale, notes = out_of_date({self.target: self.data, **others}), self.problems + self.notes
        if check:
            is_stale = self.target in stale
            edit = Edit(map=self.target, backup=None, is_changed=is_stale, notes=tuple(notes))
        else:
            if not force:
                refuse(self.plan.host.path, self.problems)
                refuse_edited(self.files)
            edit = save_map(self.target, self.data, others, notes, edited_files(self.files))
        return Injection(
            **vars(edit),
            layout=self.plan.layout,
            budget=self.plan.budget,
            extent=self.plan.extent,
            script=self.script,
            pack_list=self.pack_list,
            files=tuple(others),
            changes=self.plan.changes,
            out_of_date=stale,
        )


def inject_maze(
    map: PathLike,
    config: PathLike | None = None,
    *,
    at: Place | None = None,
    fit: str | None = None,
    yaw: float | str | None = None,
    button_at: Place | None = None,
    scripts: PathLike | None = None,
    out: PathLike | None = None,
    force: bool = False,
    check: bool = False,
    **options: object,
) -> Injection:
    """Adds a maze to a map, or updates the one of the same name. With `check`, writes nothing."""
    request = PositionRequest(at=at, fit=fit, yaw=yaw, button_at=button_at)
    return draft_injection(map, config, options, request, scripts, out).save(force, check)


def draft_injection(
    map: PathLike,
    config: PathLike | None,
    options: Mapping[str, object],
    request: PositionRequest = _WHERE_IT_IS,
    scripts: PathLike | None = None,
    out: PathLike | None = None,
) -> Draft:
    given, _ = read_settings(config, options)
    host = read_map(Path(map), with_hidden=True)
    target = Path(out if out is not None else map)
    name = given.get("name") or _name_of_only_maze(host, config, request)
    if scripts is None and (marker := marker_of(host, name)):
        scripts = remembered_folder(marker)
    source = Path(scripts) if scripts is not None else nearby_folder(host.path)
    existing = find_existing(host, name, ScriptFolder(source), with_settings=config is None)
    folder = Path(scripts) if scripts is not None else _scripts_folder(target, existing)
    host = without_arena(host, existing)

    # Place the maze, and choose its files.
    sources = find_sources(existing, config, options)
    request = request._replace(has_size=options.get("size") is not None)
    settings, position = settle_settings(host, existing, sources, request)
    plan = plan_injection(
        host,
        existing,
        position,
        settings,
        ScriptFolder(source),
        request.button_at,
        sources.made_from,
    )
    render = partial(render_script, plan.layout, plan.budget, plan.site.is_complete)
    script, script_bytes = choose_script(host, existing, target, folder, render)
    arena = plan.arena and choose_arena_file(plan.arena, existing, target)
    plan = with_files(
        plan, script, arena.path if arena else None, target.parent, scripts is not None
    )

    # Write them in memory.
    update = update_map(plan)
    problems = [*find_conflicts(plan), *update.losses]
    notes = [*sources.notes, *update.notes, *find_warnings(plan)]
    files, unlisted = {script: script_bytes}, packed_names(existing)
    if plan.site.is_complete:
        lobby = script.with_name(lobby_script_name(script.name))
        files[lobby] = render_lobby_script(settings, lobby, target)
    packed = {f"scripts/vscripts/{path.name}": path for path in files}
    if plan.arena and arena:
        files |= {arena.path: arena.data} if arena.data else {}
        problems += arena.problems
        if out_of_date(files):
            copies = other_maps_placing(arena.path, target)
            problems += (sharing_problem(copy, target) for copy in copies)
        radar, redrawn = radar_update(
            plan.layout, plan.site.frame, target, game_like_folder(target, folder)
        )
        if radar and not redrawn and is_changed(plan.arena, existing):
            notes.append("the radar is your own, so it does not follow; delete it to get a new one")
        files, packed = files | redrawn, packed | radar
        unlisted += radar_names(map_name(target.stem))
    listing = pack_list_path(target, folder)
    return Draft(
        plan=plan,
        target=target,
        data=update.data,
        script=script,
        files=files,
        pack_list=listing,
        pack_list_data=pack_list(listing, packed, without=unlisted),
        problems=problems,
        notes=notes,
    )


def maze_to_update(map: Path, config: Path, options: Mapping[str, Any]) -> Entity | None:
    """The marker of the maze that `inject_maze` would update, with this config or without it."""
    host = read_map(map, with_hidden=True)
    given, _ = read_settings(config, {"name": options["name"]})
    marker = marker_of(host, given.get("name", Config.name))
    if marker is None and all(options[key] is None for key in ("name", "at", "fit")):
        return marker_of(host, _name_of_only_maze(host, None, _WHERE_IT_IS))
    return marker


def _name_of_only_maze(host: Map, config: PathLike | None, request: PositionRequest) -> str:
    """A bare update needs no --name if the map has one maze."""
    names = list(mazes_in(host))
    is_bare_update = config is None and request.at is None and request.fit is None
    return names[0] if is_bare_update and len(names) == 1 else Config.name


def _scripts_folder(map: Path, existing: Existing) -> Path:
    """Beside the map; but a map that `build` wrote goes on using the folder that it has."""
    in_use = nearby_folder(map)
    is_found = existing.script is not None and find_script(in_use, existing.script) is not None
    return in_use if is_found else map.parent / "scripts" / "vscripts"
