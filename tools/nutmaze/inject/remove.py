"""`remove`: takes a maze out of a map."""

from pathlib import Path

from nutmaze.config import load_config
from nutmaze.emit import pack_list
from nutmaze.errors import MapError
from nutmaze.files import PathLike
from nutmaze.inject.existing import find_existing
from nutmaze.inject.save import Edit, refuse, save_map
from nutmaze.inject.script_file import pack_list_path, packed_names
from nutmaze.maze import MARK, mazes_in
from nutmaze.vmf import ScriptFolder, Splicer, nearby_folder, read_map


def remove_maze(
    map: PathLike, *, name: str | None = None, out: PathLike | None = None, force: bool = False
) -> Edit:
    """`name` is needed only if the map has several mazes."""
    host = read_map(Path(map), with_hidden=True)
    mazes = mazes_in(host)
    if not mazes:
        raise MapError(f"{map}: this map holds no maze from nutmaze, so nothing was changed")
    chosen = load_config(name=name).name if name is not None else next(iter(mazes))
    if chosen not in mazes or (name is None and len(mazes) > 1):
        raise MapError(f"{map}: say which maze with --name; the map has {', '.join(mazes)}")
    scripts = nearby_folder(host.path)
    existing = find_existing(host, chosen, ScriptFolder(scripts), with_settings=False)

    parts = [part for part in existing.parts.values() if part.entity is not existing.arena]
    losses = [
        f"{part} holds your changes: {', '.join(part.mappers_work)}"
        for part in parts
        if part.mappers_work
    ]
    if not force:
        refuse(map, losses)
    splicer = Splicer(host.root)
    staying = [*existing.copies, *filter(None, [existing.arena])]  # the arena is the map's world
    splicer.delete(entity.block for entity in existing.entities if entity not in staying)
    for entity in staying:
        splicer.delete_keys(entity.block, {key for key in entity.keys if key.startswith(MARK)})
    notes = [*losses, *(f"the {copy} is yours, and stays" for copy in existing.copies)]
    target = Path(out if out is not None else map)
    listing = pack_list_path(target, scripts)
    lists = (
        {listing: pack_list(listing, {}, without=packed_names(existing))}
        if listing.is_file()
        else {}
    )
    return save_map(target, splicer.result(), lists, notes)
