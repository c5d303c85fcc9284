"""`build`, and keeping a map up to date with its config and hooks."""

from nutmaze.project.build import Build, build_maze, saved_maze
from nutmaze.project.refresh import files_made_from, find_changes, refresh_map
