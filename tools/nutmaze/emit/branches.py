"""Leaves out of a Squirrel file the branches that a config does not use."""

import re

_BRANCH = re.compile(r"^ *//#(if|else|end)(?: (not )?(\w+))?\n", re.MULTILINE)


def select_branches(text: str, features: dict[str, bool]) -> str:
    """Follows the lines //#if FEATURE, //#if not FEATURE, //#else and //#end, and drops them."""
    kept, taken, start = [], [True], 0
    for match in _BRANCH.finditer(text):
        if all(taken):
            kept.append(text[start : match.start()])
        start = match.end()
        if match[1] == "if":
            taken.append(features[match[3]] != bool(match[2]))
        elif match[1] == "else":
            taken[-1] = not taken[-1]
        else:
            taken.pop()
    return "".join([*kept, text[start:]])
