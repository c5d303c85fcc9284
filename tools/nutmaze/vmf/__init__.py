"""Reading, writing and splicing Hammer's map files. Nothing here knows of mazes."""

from nutmaze.vmf.brushes import Brush, Plane
from nutmaze.vmf.materials import ORIGIN_MATERIAL, may_be_see_through, stop_players
from nutmaze.vmf.model import PROXY, Entity, Instance, Map
from nutmaze.vmf.outputs import Output, name_matches
from nutmaze.vmf.proxies import proxied
from nutmaze.vmf.read import read_map
from nutmaze.vmf.scan import Block, decode, encode, line_at, scan_blocks
from nutmaze.vmf.scripts import (
    FOLDER_KEY,
    MAX_SCRIPT_BYTES,
    SCRIPT_KEY,
    SCRIPTS,
    Script,
    ScriptFolder,
    Scripts,
    find_script,
    nearby_folder,
    remembered_folder,
    script_file,
    script_names,
    scripts_folders,
    scripts_named_in,
    scripts_run_by,
)
from nutmaze.vmf.solids import block_of
from nutmaze.vmf.splice import Splicer
from nutmaze.vmf.surfaces import Surface
from nutmaze.vmf.write import LIGHTMAP_SCALE, TEXTURE_AXES, NewBrush, NewEntity, write_map
