"""The two maps that `build` writes: the complete map, which places the arena, and the prefab."""

from pathlib import Path
from typing import NamedTuple

from nutmaze.emit.arena import Arena, arena_frame, arena_path, plan_arena
from nutmaze.emit.floor_plan import sky_height
from nutmaze.emit.prefab import prefab_entities, standing_edicts
from nutmaze.emit.site import Site
from nutmaze.maze import Budget, Layout, MadeFrom, budget_of, shortage
from nutmaze.vmf import NewEntity, write_map


class CompleteMap(NamedTuple):
    site: Site
    arena: Arena
    entities: list[NewEntity]  # of the map's own file
    budget: Budget

    def render(self) -> bytes:
        return write_map([], self.entities, is_prefab=False, sky=self.arena.sky)


def complete_map(
    layout: Layout, path: Path = Path("map.vmf"), made_from: MadeFrom | None = None
) -> CompleteMap:
    """The map that goes to `path`. Refuses a maze that the world or the edicts cannot hold."""
    config, frame, arena = layout.config, arena_frame(layout), plan_arena(layout)
    site = Site(
        script=f"{config.name}.nut",
        folder=path.parent,
        made_from=made_from,
        frame=frame,
        clip_height=sky_height(layout) - config.wall_height,
        is_complete=True,
        is_enclosed=True,
        arena=arena.instance(frame, arena_path(path).name),
    )
    entities = list(prefab_entities(layout, site).values())
    budget = budget_of(layout, standing_edicts([*entities, *arena.entities]))
    if budget.cannot_fit:
        raise config.error("size", config.size_text, shortage(layout, budget))
    return CompleteMap(site=site, arena=arena, entities=entities, budget=budget)


def render_prefab(layout: Layout, complete: Site) -> bytes:
    """The maze alone. It runs the script of the complete map, and lies in the same folder."""
    site = Site(
        script=complete.script,
        folder=complete.folder,
        made_from=complete.made_from,
        frame=arena_frame(layout),
    )
    return write_map([], prefab_entities(layout, site).values(), is_prefab=True)
