"""Finds the place in a map that an option names."""

import re

from nutmaze.config import setting_error, typed
from nutmaze.engine import WORLD_EDGE
from nutmaze.geometry import Point
from nutmaze.vmf import Entity, Map

type Place = str | tuple[float, ...]  # X,Y,Z or the name of an entity


def find_one(host: Map, option: str, name: str, hint: str = "") -> Entity:
    found = host.named(name)
    if len(found) != 1:
        problem = f"has {len(found) or 'no'} entities of that name"
        raise setting_error("", option, name, f"{host.path} {problem}; name exactly one{hint}")
    return found[0]


def find_point(host: Map, option: str, place: Place, floor: float | None = None) -> Point:
    """With a `floor`, X,Y is enough."""
    words = re.split(r"[\s,]+", typed(place).strip("()[] "))
    if len(words) < 2 or not all(re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)", word) for word in words):
        entity = find_one(host, option, str(place), ", or give X,Y,Z")
        x, y, _ = entity.box.middle
        return (x, y, entity.box.mins[2]) if entity.brushes else entity.origin
    numbers = [*map(float, words), *([floor] if floor is not None and len(words) == 2 else [])]
    if len(numbers) != 3 or max(map(abs, numbers)) >= WORLD_EDGE:
        raise setting_error("", option, place, f"give X,Y,Z, each within {WORLD_EDGE} of 0")
    return numbers[0], numbers[1], numbers[2]
