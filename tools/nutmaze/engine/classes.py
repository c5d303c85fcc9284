"""What the compiler and the game do with an entity, by its class."""

import re

_COMPILED_AWAY = re.compile(
    r"func_(detail|detail_blocker|instance|instance_parms|viscluster|ladder)|prop_(static|detail)|"
    r"env_cubemap|info_(lighting|null|no_dynamic_shadow|overlay_transition|node.*)"
)
_GONE_UNLESS_NAMED = re.compile(r"light|light_spot|light_environment|infodecal|info_overlay")
_GONE_BEFORE_FLOOD = re.compile(
    r"func_(detail|instance|instance_parms|viscluster)|env_cubemap|"
    r"info_(no_dynamic_shadow|overlay_transition)"
)
_SOLID_BRUSHES = re.compile(
    r"func_(detail|wall|wall_toggle|brush|breakable|button|rot_button|door|door_rotating|"
    r"movelinear|physbox.*|rotating|tracktrain|lod)"
)
_NOT_SOLID_FLAGS = {
    "func_wall_toggle": 1,
    "func_door": 8,
    "func_door_rotating": 8,
    "func_movelinear": 8,
    "func_tracktrain": 8,
    "func_rotating": 64,
}
_DEBRIS = 4  # a flag of prop_physics

NO_EDICT = frozenset(
    {"point_template", "math_counter", "math_remap", "info_player_teamspawn"}
    | {f"logic_{kind}" for kind in ("relay", "timer", "case", "branch", "compare")}
)
PRESERVE_NAMES = 2  # a flag of point_template
# The flags of func_button: it does not move; what presses it; it starts locked.
BUTTON_STAYS, BUTTON_TOUCHED, BUTTON_SHOT, BUTTON_USED, BUTTON_LOCKED = 1, 256, 512, 1024, 2048
_COMMON_OUTPUTS = r"onuser\d|onkilled"
_COMMON_INPUTS = (
    r"kill.*|runscript(code|file)|callscriptfunction|addoutput|fireuser\d|use|.*parent.*|.*context"
)
# The full lists of outputs, and of inputs, for the classes that a maze is usually wired with.
_OUTPUTS = {
    classname: f"{outputs}|{_COMMON_OUTPUTS}"
    for classnames, outputs in {
        "func_button func_rot_button": "onpressed|onin|onout|ondamaged|onuselocked",
        "logic_relay": "ontrigger|onspawn",
        "trigger_multiple trigger_once": "ontrigger|on(start|end)touch(all)?|on(not)?touching",
        "func_door func_door_rotating": (
            "onopen|onclose|onfully(open|closed)|on(un)?blocked(opening|closing)|onlockeduse"
        ),
        "logic_timer": "ontimer(high|low)?",
        "math_counter": "outvalue|ongetvalue|on(hit|changedfrom)(min|max)",
    }.items()
    for classname in classnames.split()
}
_INPUTS = {
    "logic_relay": f"trigger|enable.*|disable|toggle|cancelpending|{_COMMON_INPUTS}",
    "logic_script": _COMMON_INPUTS,
}
# The output that each class is mostly used for; others have OnTrigger.
USUAL_OUTPUTS = {
    "func_button": "OnPressed",
    "func_rot_button": "OnPressed",
    "trigger_multiple": "OnStartTouch",
    "func_breakable": "OnBreak",
    "func_door": "OnOpen",
    "func_door_rotating": "OnOpen",
    "logic_timer": "OnTimer",
    "math_counter": "OnHitMax",
}


def reaches_game(classname: str, name: str) -> bool:
    if _COMPILED_AWAY.fullmatch(classname):
        return False
    return bool(name) or not _GONE_UNLESS_NAMED.fullmatch(classname)


def can_leak(classname: str, name: str) -> bool:
    """Whether vbsp still has the entity when it looks for leaks. That includes a prop_static."""
    return (
        bool(name) if classname == "info_overlay" else not _GONE_BEFORE_FLOOD.fullmatch(classname)
    )


def takes_edict(classname: str) -> bool:
    """Unknown classes are taken to need one."""
    return classname not in NO_EDICT and not classname.startswith("filter_")


def spawns_solid(classname: str, flags: int, keys: dict[str, str]) -> bool:
    """Whether a brush entity stops players as it spawns."""
    if classname == "func_brush":
        solidity = keys.get("solidity", "0")
        return solidity == "2" or (solidity == "0" and keys.get("startdisabled", "0") == "0")
    is_off = flags & _NOT_SOLID_FLAGS.get(classname, 0)
    return bool(_SOLID_BRUSHES.fullmatch(classname)) and not is_off


def is_solid_prop(classname: str, flags: int, keys: dict[str, str]) -> bool:
    """Whether a prop's keys make it solid. Its model may still have no collision."""
    if classname.startswith("prop_physics"):
        return not flags & _DEBRIS
    if classname.startswith(("prop_static", "prop_dynamic")):
        return keys.get("solid", "0") != "0"
    return classname == "prop_door_rotating"


def lacks_output(classname: str, output: str) -> bool:
    """False for a class whose outputs are not listed here."""
    return classname in _OUTPUTS and not re.fullmatch(_OUTPUTS[classname], output.lower())


def lacks_input(classname: str, input: str) -> bool:
    """False for a class whose inputs are not listed here."""
    return classname in _INPUTS and not re.fullmatch(_INPUTS[classname], input.lower())
