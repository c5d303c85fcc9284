"""Moves the contents of an instance into its map, for a file that `write_map` wrote.

vbsp skips every func_instance if the game's gameinfo.txt names no FGD under GameData.
"""

import re
from collections.abc import Iterator

from nutmaze.geometry import Transform, dot, number_text, point_text, read_number, read_point
from nutmaze.vmf.model import Entity, Instance
from nutmaze.vmf.scan import Block, decode

_PLACED_PAIR = re.compile(r'"(id|origin|angles|plane|uaxis|vaxis)" "([^"]*)"')


def placed_contents(placer: Entity, instance: Instance, ids: Iterator[int]) -> tuple[str, str]:
    """The text of the instance's world brushes, and of its entities, where `placer` puts them."""
    transform = Transform.of(placer.origin, placer.angles)

    def place(pair: re.Match[str]) -> str:
        key, value = pair.groups()
        if key == "id":
            value = str(next(ids))
        elif key == "origin":
            value = point_text(transform.apply(read_point(value)))
        elif key == "angles":
            pitch, yaw, roll = read_point(value)
            value = point_text((pitch, (yaw + placer.angles[1]) % 360, roll))
        elif key == "plane":
            corners = map(read_point, re.findall(r"\((.*?)\)", value))
            value = " ".join(f"({point_text(transform.apply(corner))})" for corner in corners)
        else:
            value = _placed_axis(value, transform)
        return f'"{key}" "{value}"'

    def text(blocks: Iterator[tuple[Block, bool]]) -> str:
        texts = (decode(block.data[block.start : block.end]) for block, _ in blocks)
        return _PLACED_PAIR.sub(place, "\n".join(texts))

    world, _ = next(instance.root.find("world"))
    return text(world.find("solid")), text(instance.root.find("entity"))


def _placed_axis(axis: str, transform: Transform) -> str:
    """The texture moves with its face."""
    x, y, z, shift, scale = map(read_number, axis.replace("[", "").replace("]", "").split())
    direction = transform.turn((x, y, z))
    shift -= dot(direction, transform.offset) / scale
    return f"[{point_text(direction)} {number_text(shift)}] {scale:.7g}"
