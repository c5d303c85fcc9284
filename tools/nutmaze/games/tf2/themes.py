"""Looks made of TF2's own materials, each with the sky and light of one of Valve's maps."""

from nutmaze.games.profile import GRID_MATERIALS, Theme

THEMES = {
    "town": Theme(
        "medieval/plasterwall002",
        "medieval/woodtrim001",
        "medieval/cobblestone001",
        "medieval/stonetrim001a",
        "sky_trainyard_01",
        341,
        -65,
        "253 243 208 600",
        "124 138 203 500",
    ),
    "garden": Theme(
        "medieval/stonewall001a",
        "medieval/cobblewall001",
        "nature/grass_01",
        "brick/cobblewall001",
        "sky_upward",
        325,
        -55,
        "253 242 208 1000",
        "159 174 185 450",
    ),
    "brick": Theme(
        "brick/brickwall001",
        "concrete/concretewall002",
        "concrete/concretefloor002",
        "concrete/concretefloor003",
        "sky_hydro_01",
        51,
        -37,
        "244 215 193 750",
        "156 178 255 250",
    ),
    "grid": Theme(*GRID_MATERIALS, "sky_well_01", 300, -35, "248 197 139 400", "142 154 185 200"),
}
