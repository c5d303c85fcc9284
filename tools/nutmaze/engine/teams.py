"""The numbers of the two teams that play. Spectators have a lower one."""

FIRST_TEAM = 2  # Terrorists, or RED
SECOND_TEAM = 3  # Counter-Terrorists, or BLU
