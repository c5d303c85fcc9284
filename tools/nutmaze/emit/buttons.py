"""The buttons beside a door."""

from nutmaze.config import Config
from nutmaze.emit.originals import MIN_LIGHT
from nutmaze.engine import ORANGE
from nutmaze.geometry import Box, Rect, point_text
from nutmaze.maze import OUTER_WALL, Door, Frame, Layout, start_doors
from nutmaze.vmf import NewBrush, NewEntity, Output


def button_roles(layout: Layout, is_complete: bool) -> dict[str, tuple[Door, int, str]]:
    """Each button's door, its place in the row beside that door, and the function that it calls."""
    config, roles = layout.config, {}
    # The complete map's round lasts an hour, so its race needs a button for the rematch.
    has_rematch = is_complete and config.race and config.trigger == "round_start"
    for suffix, door in start_doors(layout).items():
        if config.trigger == "button" or has_rematch:
            roles[f"button{suffix}"] = (door, 0, "generate_maze")
        if config.race:
            roles[f"route_button{suffix}"] = (door, 1, "show_route")
    return roles


def button_along(door: Door, place: int, aside: int) -> float:
    """The distance along the wall from the middle of the door to the middle of a button."""
    return aside * (door.layout.config.tile_size / 2 + 48 + 96 * place)


def button_rect(door: Door, place: int, aside: int, out: float = OUTER_WALL) -> Rect:
    along = button_along(door, place, aside)
    half = 8 if place else 16
    return door.rect((along - half, along + half), (out, out + 8))


def button_box(frame: Frame, rect: Rect) -> Box:
    return frame.box(rect, 48, 80)


def button(config: Config, box: Box, is_complete: bool, *outputs: Output) -> NewEntity:
    keys = {
        "classname": "func_button",
        "spawnflags": str(config.profile.button_flags),
        "wait": "1",
        "origin": point_text(box.middle),
        **MIN_LIGHT,
    }
    if is_complete:
        keys["sounds"] = config.profile.sounds.button
    return NewEntity(keys, outputs, (NewBrush(box, ORANGE),))
