"""What Hammer adds to an entity when it saves a map: each key of the class, at its default."""

import re

from nutmaze.geometry import read_point

# For the classes that nutmaze writes. Editors differ, so 0 counts as any key's default.
_DEFAULTS = {
    "allowsilentdissolve": "1",
    "color": "255 255 255",
    "fademindist": "-1",
    "fadescale": "1",
    "glowbackfacemult": "1",
    "glowcolor": "255 255 255",
    "glowdist": "1024",
    "gmod_allowphysgun": "1",
    "maxanimtime": "10",
    "min_use_angle": "0.8",
    "minanimtime": "5",
    "modelscale": "1",
    "physdamagescale": "1",
    "playbackrate": "1",
    "postspawndirectionvariance": "0.15",
    "renderamt": "255",
    "rendercolor": "255 255 255",
    "pitch": "100",
    "pitchstart": "100",
    "radius": "1250",
    "solid": "6",
    "startsoundvolume": "1",
    "stopsoundvolume": "1",
}
_SPEEDS = {"func_button": "5", "func_movelinear": "100"}


def is_hammer_default(classname: str, key: str, value: str) -> bool:
    default = _SPEEDS.get(classname, "") if key == "speed" else _DEFAULTS.get(key, "")
    is_numeric = re.fullmatch(r"[-\d. ]*", value)
    return bool(is_numeric) and read_point(value) in (read_point(default), (0, 0, 0))
