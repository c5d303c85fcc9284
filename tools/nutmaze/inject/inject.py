"""`inject`: adds a maze to a mapper's own map, or updates the one in it."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from nutmaze.config import Config, read_settings
from nutmaze.emit import (
    lobby_script_name,
    pack_list,
    render_lobby_script,
    render_script,
)
from nutmaze.files import PathLike, edited_files, out_of_date, refuse_edited
from nutmaze.geometry import Box
from nutmaze.inject.conflicts import find_conflicts
from nutmaze.inject.existing import Existing, find_existing
from nutmaze.inject.placement import Place, PositionRequest
from nutmaze.inject.plan import plan_injection, with_script
from nutmaze.inject.save import Edit, refuse, save_map
from nutmaze.inject.script_file import (
    choose_script,
    pack_list_path,
    packed_names,
    remembered_folder,
)
from nutmaze.inject.settings import settle_settings
from nutmaze.inject.update import update_map
from nutmaze.inject.warnings import find_warnings
from nutmaze.maze import MARKER, Budget, Layout, mazes_in, role_of
from nutmaze.vmf import Entity, Map, ScriptFolder, find_script, read_map, scripts_folder


@dataclass(frozen=True, kw_only=True)
class Injection(Edit):
    layout: Layout
    budget: Budget
    extent: Box
    script: Path
    pack_list: Path
    files: tuple[Path, ...]  # these two, and a complete map's second script
    changes: tuple[str, ...]  # of settings, each as "size: 7x5 -> 9x9"
    out_of_date: tuple[Path, ...]  # the files that differed from what these settings give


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
    given, _ = read_settings(config, options)
    host = read_map(Path(map), with_hidden=True)
    target = Path(out if out is not None else map)
    request = PositionRequest(at=at, fit=fit, yaw=yaw, has_size=options.get("size") is not None)
    name = given.get("name") or _name_of_only_maze(host, config, request)
    if scripts is None:
        scripts = remembered_folder(host, _marker_of(host, name))
    source = Path(scripts) if scripts is not None else scripts_folder(host.path)
    existing = find_existing(host, name, ScriptFolder(source), with_settings=config is None)
    folder = Path(scripts) if scripts is not None else _scripts_folder(target, existing)

    # Place.
    settings, position = settle_settings(host, existing, config, options, request)
    plan = plan_injection(host, existing, position, settings, ScriptFolder(source), button_at)
    render = partial(render_script, plan.layout, plan.budget, plan.site.is_complete)
    script, script_bytes = choose_script(host, existing, target, folder, render)
    plan = with_script(plan, script, target.parent, is_folder_given=scripts is not None)

    # Splice, and validate.
    update = update_map(plan)
    problems = [*find_conflicts(plan), *update.losses]
    notes = [*problems, *update.notes, *find_warnings(plan)]
    listing = pack_list_path(target, folder)
    files = {script: script_bytes}
    if plan.site.is_complete:
        lobby = script.with_name(lobby_script_name(script.name))
        files[lobby] = render_lobby_script(settings, lobby, target)
    packed = {f"scripts/vscripts/{path.name}": path for path in files}
    others = files | {listing: pack_list(listing, packed, without=packed_names(existing))}
    stale = out_of_date({target: update.data, **others})

    # Save.
    if check:
        edit = Edit(map=target, backup=None, is_changed=target in stale, notes=tuple(notes))
    else:
        if not force:
            refuse(map, problems)
            refuse_edited(files)
        edit = save_map(target, update.data, others, notes, edited_files(files))
    return Injection(
        **vars(edit),
        layout=plan.layout,
        budget=plan.budget,
        extent=plan.extent,
        script=script,
        pack_list=listing,
        files=tuple(others),
        changes=plan.changes,
        out_of_date=stale,
    )


def _marker_of(host: Map, name: str) -> Entity | None:
    return next((e for e in mazes_in(host).get(name, []) if role_of(e) == MARKER), None)


def _name_of_only_maze(host: Map, config: PathLike | None, request: PositionRequest) -> str:
    """A bare update needs no --name if the map has one maze."""
    names = list(mazes_in(host))
    is_bare_update = config is None and request.at is None and request.fit is None
    return names[0] if is_bare_update and len(names) == 1 else Config.name


def _scripts_folder(map: Path, existing: Existing) -> Path:
    """Beside the map; but a map that `build` wrote goes on using the folder that it has."""
    in_use = scripts_folder(map)
    is_found = existing.script is not None and find_script(in_use, existing.script) is not None
    return in_use if is_found else map.parent / "scripts" / "vscripts"
