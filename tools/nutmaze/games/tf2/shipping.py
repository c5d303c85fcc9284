"""How TF2 is installed, compiled for and started."""

from nutmaze.games.profile import Shipping
from nutmaze.games.sdk2013 import BSP_VERSIONS, COMPILER_FOLDERS, HOW_TO_GET_COMPILERS

SHIPPING = Shipping(
    folder="tf",
    app="440",
    how_to_get="Install Team Fortress 2, which is free (steam://install/440)",
    programs=("tf.sh", "tf_win64.exe", "tf.exe"),
    compiler_folders=COMPILER_FOLDERS,
    how_to_get_compilers=HOW_TO_GET_COMPILERS,
    light_option="-both",
    bsp_versions=BSP_VERSIONS,
    map_files=("maps/{}_english.txt", "materials/vgui/maps/menu_photos_{}.vmt"),
)
