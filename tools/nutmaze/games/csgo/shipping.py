"""How CS:GO is installed, compiled for and started."""

from nutmaze.games.profile import Shipping

SHIPPING = Shipping(
    folder="csgo",
    app="4465480",
    branch_apps=("730",),
    how_to_get=(
        "Install the separate CS:GO (steam://install/4465480). CS2 runs no Squirrel, and its beta "
        "csgo_legacy is reported to crash at start"
    ),
    programs=("csgo.sh", "csgo.exe"),
    # The mode Custom. Casual would fill the map with armed bots.
    launch_options=("+game_type", "3", "+game_mode", "0"),
    compiler_folders=("bin",),
    sdk_app="745",
    sdk_neighbours=("csgo legacy",),
    how_to_get_compilers=(
        'They come with "Counter-Strike: Global Offensive - SDK" (steam://install/745), '
        "which needs a paid account"
    ),
    light_option="-hdr",
    bsp_versions=(20, 21),
    map_files=(
        "resource/overviews/{}.txt",
        "resource/overviews/{}_radar.dds",
        "resource/overviews/{}_radar_spectate.dds",
        "resource/overviews/{}_lower_radar.dds",
        "resource/overviews/{}_higher_radar.dds",
        "maps/{}.kv",
        "maps/{}.jpg",
        "maps/{}_cameras.txt",
    ),
)
