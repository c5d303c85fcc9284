"""How CS:S is installed, compiled for and started."""

from nutmaze.games.profile import Shipping
from nutmaze.games.sdk2013 import BSP_VERSIONS

SHIPPING = Shipping(
    folder="cstrike",
    app="240",
    how_to_get="Install Counter-Strike: Source (steam://install/240)",
    programs=("cstrike.sh", "cstrike_win64.exe", "cstrike.exe"),
    compiler_folders=("bin/x64", "bin"),
    how_to_get_compilers=(
        "They come with the game for Windows; on Linux, force Proton in its Steam properties"
    ),
    light_option="-both",
    bsp_versions=BSP_VERSIONS,
    map_files=("resource/overviews/{}.txt",),
)
