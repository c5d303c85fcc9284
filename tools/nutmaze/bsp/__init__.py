"""Compiled maps: opening one, and the files packed in it. Nothing here knows of mazes."""

from nutmaze.bsp.cubemaps import split_digests
from nutmaze.bsp.header import bsp_version
from nutmaze.bsp.pack import pack_name, read_pack, with_pack
from nutmaze.bsp.read import PackedScripts, read_compiled
