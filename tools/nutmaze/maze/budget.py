"""The edicts that a server needs for a map with a maze."""

from dataclasses import dataclass

from nutmaze.config import HIGHEST_EDICT_LIMIT
from nutmaze.maze.layout import Layout


@dataclass(frozen=True, kw_only=True)
class Budget:
    map: int
    other_mazes: int = 0
    players: int
    player_slots: int
    player_edicts: int  # for each player; a guess
    maze: int
    limit: int

    @property
    def certain(self) -> int:
        """What the map, and a slot for each player, take whatever else happens."""
        return self.map + self.players

    @property
    def for_players(self) -> int:
        return self.player_slots + self.players * (self.player_edicts - 1)

    @property
    def total(self) -> int:
        return self.map + self.other_mazes + self.for_players + self.maze

    @property
    def cannot_fit(self) -> bool:
        return self.certain + self.maze > self.limit

    def __str__(self) -> str:
        others = f" + {self.other_mazes} for other mazes" if self.other_mazes else ""
        return (
            f"{self.map} for the map{others} + {self.for_players} for {self.players} players + "
            f"{self.maze} for the maze at its peak = {self.total} edicts, "
            f"and the limit is {self.limit}"
        )


def budget_of(layout: Layout, map_edicts: int, other_mazes: int = 0) -> Budget:
    config = layout.config
    return Budget(
        map=map_edicts,
        other_mazes=other_mazes,
        players=config.players,
        player_slots=config.profile.player_slots,
        player_edicts=config.player_edicts,
        maze=layout.peak_edicts,
        limit=config.edict_limit,
    )


def shortage(layout: Layout, budget: Budget) -> str:
    """Why the maze cannot or may not fit, with the cures that could be enough; empty if it fits."""
    if budget.total <= budget.limit:
        return ""
    need = budget.certain + budget.maze if budget.cannot_fit else budget.total
    excess = need - budget.limit
    cures = []
    if excess < budget.maze - _SMALLEST_MAZE:
        cures.append("use a smaller size")
        if layout.recipe.floors:
            cures.append("leave out the floor pieces")
    if need <= HIGHEST_EDICT_LIMIT:
        cures.append(f"raise edict_limit to {need}")
    if excess < budget.map - _OUR_STANDING_EDICTS:
        cures.append(f"take {excess} entities out of the map")
    if budget.cannot_fit:
        cures = cures or ["use a smaller size and take entities out of the map"]
        return (
            f"the maze cannot fit: {budget.map} for the map + {budget.players} for the players "
            f"alone + {budget.maze} for the maze = {need} edicts, and the limit is {budget.limit}; "
            + ", or ".join(cures)
        )
    if excess <= budget.players * (budget.player_edicts - 1):
        cures.append("lower players or player_edicts if the server has fewer")
    cures = cures or ["use a smaller size and take entities out of the map"]
    return f"a full server may have no room for the maze: {budget}; " + ", or ".join(cures)


_SMALLEST_MAZE = 4  # edicts at its peak
_OUR_STANDING_EDICTS = 80  # of a complete map, most of them spawns
