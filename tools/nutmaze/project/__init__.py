"""`build`: a folder that is laid out like the game's, with a complete map."""

from nutmaze.project.build import Build, build_maze
