"""How CS:S is installed, compiled for and started."""

from nutmaze.games.profile import Shipping
from nutmaze.games.sdk2013 import BSP_VERSIONS, COMPILER_FOLDERS, HOW_TO_GET_COMPILERS

SHIPPING = Shipping(
    folder="cstrike",
    app="240",
    how_to_get="Install Counter-Strike: Source (steam://install/240)",
    programs=("cstrike.sh", "cstrike_win64.exe", "cstrike.exe"),
    compiler_folders=COMPILER_FOLDERS,
    how_to_get_compilers=HOW_TO_GET_COMPILERS,
    light_option="-both",
    bsp_versions=BSP_VERSIONS,
    map_files=("resource/overviews/{}.txt",),
)
