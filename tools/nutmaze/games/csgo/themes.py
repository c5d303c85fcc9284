"""Looks made of materials, skies and light that Valve's and other published CS:GO maps use."""

from nutmaze.games.profile import GRID_MATERIALS, Theme

THEMES = {
    "town": Theme(
        "cs_italy/plasterwall04",
        "cs_italy/brickwall01",
        "de_dust/tilefloor02",
        "stone/infwllf2",
        "italy",
        -165,
        -55,
        "235 224 203 500",
        "169 193 205 120",
    ),
    "garden": Theme(
        "stone/wall_house01",
        "concrete/concrete_ext_12",
        "de_train/train_gravel_floor_01",
        "stone/wall_house02",
        "jungle",
        315,
        -48,
        "247 232 202 400",
        "202 216 219 200",
    ),
    "brick": Theme(
        "brick/brick_ext_11",
        "concrete/concrete_ext_09",
        "concrete/concrete_floor_04",
        "concrete/curba",
        "sky_cs15_daylight02_hdr",
        126,
        -40,
        "225 206 179 500",
        "167 190 207 150",
    ),
    "grid": Theme(
        *GRID_MATERIALS,
        "cs_tibet",
        153,
        -35,
        "239 235 186 475",
        "142 166 176 225",
    ),
}
