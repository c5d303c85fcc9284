"""The complete map's rules in CS:GO."""

from nutmaze.games.profile import Rules

RULES = Rules(
    # Under the stock rules, armed bots end the round in seconds, and the restart removes the maze.
    always=(
        "bot_quota 0",
        "mp_respawn_on_death_t 1",
        "mp_respawn_on_death_ct 1",
        "mp_roundtime 60",
        "mp_timelimit 0",
        "mp_default_team_winner_no_objective 0",
        "mp_freezetime 0",
        "mp_warmup_pausetimer 0",
        "mp_warmuptime 10",  # the least is 5, and under 7 the restart is reported to loop
        "mp_give_player_c4 0",
        "mp_solid_teammates 0",
        "mp_limitteams 0",
        "mp_autoteambalance 0",
    ),
    harmless=(
        'mp_t_default_secondary ""',
        'mp_ct_default_secondary ""',
        "mp_buytime 0",
        *(f"mp_damage_scale_{team}_{part} 0" for team in ("t", "ct") for part in ("head", "body")),
    ),
    armed=("mp_buy_anywhere 1", "mp_buytime 3600", "mp_startmoney 16000", "mp_maxmoney 16000"),
    entities={
        "lobby_text": {
            "classname": "game_text",
            "x": "-1",
            "y": "0.7",
            "color": "255 255 255",
            "holdtime": "8",
            "channel": "3",
        }
    },
)
