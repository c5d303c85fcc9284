"""Turns a .vmf whose brushes are boxes into a BSP, as vbsp lays one out."""

import struct

from sample_bsp import with_lumps, zipped
from srctools import Vec

from support import load_whole

SOLID, PLAYER_CLIP, DETAIL = 0x1, 0x10000, 0x8000000


def boxes_bsp(map, files, version=21, change=lambda lumps: lumps):
    """Each model is one node, with all its brushes in one leaf."""
    vmf = load_whole(map)
    details = [solid for entity in vmf.by_class["func_detail"] for solid in entity.solids]
    models = [[(solid, Vec(), DETAIL * (solid in details)) for solid in (*vmf.brushes, *details)]]
    text = '{\n"classname" "worldspawn"\n}\n'
    for entity in (each for each in vmf.entities if each["classname"] != "func_detail"):
        pairs = list(entity.items())
        if entity.solids:
            pairs.append(("model", f"*{len(models)}"))
            models.append([(solid, Vec.from_str(entity["origin"]), 0) for solid in entity.solids])
        for output in entity.outputs:
            fields = (output.target, output.input, output.params, output.delay, output.times)
            pairs.append((output.output, "\x1b".join(f"{field}" for field in fields)))
        text += "{\n" + "".join(f'"{key}" "{value}"\n' for key, value in pairs) + "}\n"

    planes, sides, brushes, leaves = [], [], [], []
    for model in models:
        leaves.append(struct.pack("<24x2H4x", len(brushes), len(model)))
        for solid, origin, flags in model:
            contents = PLAYER_CLIP if "clip" in solid.sides[0].mat.lower() else SOLID
            brushes.append(struct.pack("<3i", len(sides), 6, contents | flags))
            for sign, corner in zip((-1, 1), solid.get_bbox(), strict=True):
                for axis in range(3):
                    normal = [sign * (axis == each) for each in range(3)]
                    sides.append(struct.pack("<Hhhh", len(planes), 0, 0, 0))
                    planes.append(struct.pack("<4fi", *normal, sign * (corner - origin)[axis], 0))
    numbers = range(len(models))
    lumps = {
        0: text.encode() + b"\0",
        1: b"".join(planes),
        2: bytes(32),
        4: b"visible",
        5: b"".join(struct.pack("<3i20x", 0, -1 - model, -1 - len(models)) for model in numbers),
        6: bytes(72),
        10: b"".join(leaves) + bytes(32),
        14: b"".join(struct.pack("<36xi8x", model) for model in numbers),
        17: struct.pack(f"<{len(brushes)}H", *range(len(brushes))),
        18: b"".join(brushes),
        19: b"".join(sides),
        35: b"",
        40: zipped(files),
        43: b"DEV/GRAYGRID\0",
        44: bytes(4),
        46: bytes(2 * (len(leaves) + 1)),
        53: b"lit",
    }
    return with_lumps(change(lumps), version)
