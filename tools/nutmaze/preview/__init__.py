"""Mazes as text, SVG and PNG."""

from nutmaze.preview.canvas import check_picture_path
from nutmaze.preview.choose import draw_preview, generate_maze, generate_mazes, preview_config
from nutmaze.preview.scene import Scene, draw_scenes
from nutmaze.preview.text import caption, framed_rows, grid_rows
