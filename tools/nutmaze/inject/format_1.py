"""Reads a maze that 0.1.0 injected. Its map holds no settings and no record of what was written."""

import math
import zlib
from collections import Counter
from collections.abc import Mapping
from typing import Any

from nutmaze.config import MAX_TILES, Config
from nutmaze.geometry import Box, point_text, read_number
from nutmaze.literals import table_key
from nutmaze.maze import (
    CALLS,
    EXTENT_KEY,
    FINISH,
    GATE,
    MARKER,
    OUTER_WALL,
    PLACED_KEY,
    SCRIPT,
    Frame,
    Record,
    extent_of,
    frame_of,
    read_manifest,
    role_of,
    room_of,
)
from nutmaze.mirror import line_edges
from nutmaze.vmf import Entity, NewBrush, NewEntity, Output, Scripts, decode

_SAME_NAME = (
    "seed algorithm tile_size wall_thickness wall_height trigger trigger_output players "
    "edict_limit "
    "countdown time_limit"
)
_GHOST = {
    "classname": "func_movelinear",
    "spawnflags": "8",
    "movedistance": "0",
    "_minlight": "0.3",
}
_WALL = {"classname": "func_wall_toggle", "_minlight": "0.3"}
_BRIGHT, _GREY = "dev/dev_measuregeneric01", "dev/dev_measuregeneric01b"


def read_format_1(
    name: str, marker: Entity, marked: list[Entity], scripts: Scripts
) -> tuple[dict[str, object], dict[Entity, Record]]:
    """The settings, which are empty if the script is not there; and each entity's record."""
    parts = {role_of(entity): entity for entity in reversed(marked)}
    script = scripts.read(f"{name}.nut")
    manifest = read_manifest(decode(script.source)) if script else None
    table = manifest.values if manifest and manifest.format == 1 else {}
    try:
        settings = _settings(table, parts, marker) if _suits(table, marker) else {}
    except ValueError, LookupError, TypeError, AttributeError:
        settings = {}
    wall_material = _wall_material(parts) or _BRIGHT
    frame = frame_of(marker)
    return settings, {
        entity: Record.of(_as_written(name, entity, marker, wall_material), frame)._replace(
            alignment=None
        )
        for entity in marked
    }


def _suits(table: Mapping[str, Any], marker: Entity) -> bool:
    """Maps shared one script name, so the file may have been written for another."""
    sizes = (table["tileSize"], table["wallThickness"])
    edges = [line_edges(table[side], *sizes)[-1] for side in ("width", "height")]
    return marker.keys[EXTENT_KEY].split()[2:] == list(map(str, [*edges, table["wallHeight"]]))


def _material(entity: Entity | None) -> str | None:
    return min(entity.brushes[0].materials, default=None) if entity and entity.brushes else None


def _wall_material(parts: Mapping[str, Entity]) -> str | None:
    """The one that most walls have, since the mapper may have painted some."""
    walls = (entity for role, entity in parts.items() if role.startswith(("chunk1", GATE)))
    counts = Counter(filter(None, map(_material, walls)))
    return max(counts, key=counts.__getitem__, default=None)


def _settings(
    table: Mapping[str, Any], parts: Mapping[str, Entity], marker: Entity
) -> dict[str, object]:
    room = room_of(marker)
    is_room_filled = room is not None and room.rect == extent_of(marker).rect
    found = {key: table.get(table_key(key)) for key in _SAME_NAME.split()}
    found |= {
        "loops": table["loopsPerMille"] / 1000,
        "density": table["densityPerMille"] / 1000,
        "symmetry": "rotate" if table["symmetric"] else "none",
        "reroll": table["reroll"],
        "race": "countdown" in table,
        "item_count": table["itemCount"],
        "outer_wall": "outer_wall" in parts or is_room_filled,
        "ceiling_clip": "ceiling_clip" in parts,
        "wall_material": _wall_material(parts),
        "floor_material": _material(parts.get("chunk0_brush")),
    }
    settings = {key: value for key, value in found.items() if value != getattr(Config, key)}
    settings["size"] = [table["width"], table["height"]]
    settings["trigger"] = table["trigger"]
    if table["wallThickness"] < table["tileSize"]:
        settings["wall_thickness"] = table["wallThickness"]
    else:
        settings.pop("wall_thickness", None)
    if table["mask"]:
        settings["mask"] = table["mask"]
    if table["route"] != [0, MAX_TILES]:
        settings["route"] = table["route"]
    if "chunk1_model" in parts:
        settings["wall_model"] = parts["chunk1_model"].keys.get("model")
    for key in ("entrance", "exit"):
        settings[key] = _end(table, key, parts, frame_of(marker))
    return settings | _templates(table, parts) | _texts(table["messages"])


def _end(table: Mapping[str, Any], key: str, parts: Mapping[str, Entity], frame: Frame) -> str:
    """A corner's door may face two ways. The gap in the outer wall, or the button, shows which."""
    column, row = table[key]
    sizes = (table["tileSize"], table["wallThickness"])
    xs, ys = line_edges(table["width"], *sizes), line_edges(table["height"], *sizes)
    x, y = (xs[column] + xs[column + 1]) / 2, (ys[row] + ys[row + 1]) / 2
    outside = {
        "north": (row == 0, (x, ys[0] - 4)),
        "south": (row == table["height"] - 1, (x, ys[-1] + 4)),
        "west": (column == 0, (xs[0] - 4, y)),
        "east": (column == table["width"] - 1, (xs[-1] + 4, y)),
    }
    spots = {
        side: frame.point(spot[0], spot[1], 8) for side, (is_at, spot) in outside.items() if is_at
    }
    wall = parts["outer_wall"].brushes if "outer_wall" in parts else []
    gaps = [side for side, spot in spots.items() if not any(b.box.holds(spot) for b in wall)]
    beside = parts.get("gate") or parts.get("button")
    if key == "entrance" and len(gaps) > 1 and beside:
        left = frame.local(beside.origin)[0]
        gaps = gaps[:1] if xs[0] <= left <= xs[-1] else gaps[1:]
    is_usual = gaps[:1] in ([], list(spots)[:1])
    return f"{column},{row}" if is_usual else f"{column},{row},{gaps[0]}"


def _templates(table: Mapping[str, Any], parts: Mapping[str, Entity]) -> dict[str, object]:
    tile = table["tileSize"]
    walls = [] if "chunk1" in parts else table["walls"]
    floors = [] if "chunk0" in parts else table["floors"]
    found = {
        "wall_templates": [each["template"] for each in walls if each["width"] == each["depth"]],
        "long_walls": [
            {
                "template": each["template"],
                "tiles": max(each["width"], each["depth"]) // tile,
                "along": "row" if each["width"] > each["depth"] else "column",
            }
            for each in walls
            if each["width"] != each["depth"]
        ],
        "floor_templates": [each["template"] for each in floors],
        "item_templates": [each["template"] for each in table["items"]],
    }
    return {key: value for key, value in found.items() if value}


def _texts(messages: Mapping[str, list[str]]) -> dict[str, object]:
    """The language, and the messages that differ from what 0.1.0 said in it."""
    texts = {
        key: "".join(f"{{{part}}}" if index % 2 else part for index, part in enumerate(parts))
        for key, parts in messages.items()
    }
    language = max(
        _STOCK_TEXTS, key=lambda each: sum(_is_stock(text, each) for text in texts.values())
    )
    own = {key: text for key, text in texts.items() if not _is_stock(text, language)}
    return {"language": language if language != "en" else None, "messages": own or None}


def _is_stock(text: str, language: str) -> bool:
    return f"{zlib.crc32(text.encode()):08x}" in _STOCK_TEXTS[language]


# The checksums of 0.1.0's own messages.
_STOCK_TEXTS = {
    "en": "6c3484b8 33dd7402 4f60be44 7b77405e 770c4fc4 bb100623 "
    "adb37500 8a1baa51 311369e1 24982561 f04e4ac5 defc3079",
    "zh": "7387babf bc4dabe4 7ed66354 80a6593c e8ea0cb9 19ab083a "
    "f8e6cb57 95478b9f c6264212 5140c402 e94022cf c829e931",
}


def _as_written(name: str, entity: Entity, marker: Entity, wall_material: str) -> NewEntity:
    """What 0.1.0 wrote for this entity, as far as its role tells."""
    role, frame = role_of(entity), frame_of(marker)
    keys, call = _keys_and_call(name, role, entity)
    if "origin" in entity.keys and role not in ("outer_wall", "ceiling_clip"):
        keys = {"targetname": f"{name}_{role}", "origin": entity.keys["origin"], **keys}
    brushes = _our_brushes(role, entity, marker)
    placed = list(map(read_number, entity.keys.get(PLACED_KEY, "").split()))
    if len(placed) == 6:
        left, top, bottom, right, down, height = placed
        brushes = [frame.box((left, top, right, down), bottom, height)]
        keys["origin"] = point_text(brushes[0].middle)
    materials = {
        "outer_wall": _GREY,
        "ceiling_clip": "tools/toolsplayerclip",
        "finish": "tools/toolstrigger",
    }
    materials |= {
        "chunk1": wall_material,
        "gate": wall_material,
        "chunk0": _material(entity) or _GREY,
    }
    material = next((each for start, each in materials.items() if role.startswith(start)), _BRIGHT)
    outputs = (Output(call[0], f"{name}_{SCRIPT}", "RunScriptCode", call[1]),) if call else ()
    return NewEntity(keys, outputs, tuple(NewBrush(box, material) for box in brushes))


def _keys_and_call(
    name: str, role: str, entity: Entity
) -> tuple[dict[str, str], tuple[str, str] | None]:
    if role == MARKER:
        return {"classname": "info_target"}, None
    if role == SCRIPT:
        return {"classname": "logic_script", "vscripts": f"{name}.nut"}, None
    if role in CALLS or role.startswith("on_"):
        call = ("OnTrigger", f"{CALLS[role]}()") if role in CALLS else None
        return {"classname": "logic_relay", "spawnflags": "2"}, call
    if "button" in role:
        keys = {"classname": "func_button", "spawnflags": "1025", "wait": "1", "_minlight": "0.3"}
        return keys, ("OnPressed", "show_route()" if "route" in role else "generate_maze()")
    if role.startswith(FINISH):
        keys = {"classname": "trigger_multiple", "spawnflags": "1", "wait": "0"}
        return keys, ("OnStartTouch", f"touch_{role.partition('_')[2]}()")
    if role in ("outer_wall", "ceiling_clip"):
        return {"classname": "func_detail"}, None
    if role.endswith("_model"):
        kept = {key: entity.keys.get(key, "") for key in ("model", "angles")}
        return {"classname": "prop_dynamic_override", "solid": "6", **kept}, None
    if role.endswith("_brush") or role.startswith(GATE):
        return (_GHOST if entity.classname == "func_movelinear" else _WALL), None
    suffix = "model" if entity.keys.get("template01", "").endswith("_model") else "brush"
    return {
        "classname": "point_template",
        "spawnflags": "2",
        "Template01": f"{name}_{role}_{suffix}",
    }, None


def _our_brushes(role: str, entity: Entity, marker: Entity) -> list[Box]:
    """Those that lie where 0.1.0 could have put them. Any other was tied to the entity later."""
    boxes = [brush.box for brush in entity.brushes if brush.is_box]
    maze = extent_of(marker)
    if role == "outer_wall":
        room = room_of(marker) or extent_of(marker, OUTER_WALL)
        outline = Box((*room.mins[:2], maze.mins[2]), (*room.maxs[:2], maze.maxs[2]))
        return [
            box
            for box in boxes
            if all(map(outline.holds, box))
            and (box.mins[2], box.maxs[2]) == (maze.mins[2], maze.maxs[2])
            and not box.overlaps(maze)
        ]
    if role == "ceiling_clip":
        return [
            box
            for box in boxes
            if box.mins[2] == maze.maxs[2] and box.holds((*maze.middle[:2], box.mins[2]))
        ][:1]
    return sorted(boxes, key=lambda box: math.dist(box.middle, entity.origin))[:1]
