"""From a layout to the script, the prefab and the complete map."""

from nutmaze.emit.arena import Arena, arena_path, plan_arena
from nutmaze.emit.buttons import button_box, button_rect, button_roles
from nutmaze.emit.complete import complete_map, render_prefab
from nutmaze.emit.floor_plan import sky_height
from nutmaze.emit.hooks import hook_warnings, read_hooks
from nutmaze.emit.lobby import lobby_script_name, render_lobby_script
from nutmaze.emit.owners import (
    file_stem,
    other_map_running,
    other_maps_placing,
    owner_of,
    sharing_problem,
)
from nutmaze.emit.packlist import pack_list, read_pack_list
from nutmaze.emit.prefab import prefab_entities, standing_edicts
from nutmaze.emit.radar import radar_files, radar_names
from nutmaze.emit.script import render_script
from nutmaze.emit.site import Site
from nutmaze.emit.starter import write_config
