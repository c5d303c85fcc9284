"""The engine's figures. Few of them are confirmed in a game, so the defaults are pessimistic."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, kw_only=True)
class Engine:
    # The only limit ever reported is 30 ms a call. A slow machine may run this many lines in that.
    guard_lines: int = 200_000
    spawn_lines: int = 1_000  # what the guard charges for spawning one entity: 0.15 ms
    spawns_per_tick: int = 32  # more is a burst
    # Edicts for a player and all that they carry. With None, `check` uses the maze's setting.
    player_edicts: int | None = None
    player_slots: int = 0  # edicts kept for players, there or not; 0 is the game's number
    reuse_delay: float = 1.0  # seconds before a freed edict can be used again
    slot_order: Literal["lowest", "oldest"] = "lowest"  # which reusable edict a new entity gets
    counts_calls: bool = False  # lets `trip_guard` strike at any engine call; it slows scripts
    tick_rate: float = 0  # 0 is the game's usual rate
    start_time: float = 10.0  # seconds that the map has been running
