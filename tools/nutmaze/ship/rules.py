"""What can stop a compile."""

from collections.abc import Iterable
from dataclasses import replace

from nutmaze.config import setting_error, typed_words
from nutmaze.findings import LEAK, MISSING_SCRIPT, Rule

AREAPORTAL_LEAK = Rule(
    "areaportal-leak",
    "The areaportal hides nothing.",
    "Seal the areas on both its sides with world brushes and areaportals, or delete it.",
)
MISSING_INSTANCE = Rule(
    "missing-instance",
    "All that the instance holds would be missing.",
    "Put the file beside the map, or mend the func_instance's file name.",
)
MISSING_MATERIAL = Rule(
    "missing-material",
    "Its faces show a purple and black checkerboard.",
    "Put the material under the game's materials folder, or choose another.",
)
MISSING_MODEL = Rule(
    "missing-model",
    "The prop is left out.",
    "Put the model under the game's models folder, or choose another.",
)
MISSING_FILE = Rule(
    "missing-file",
    "Servers and players would lack the file.",
    "Mend its path in the pack list, or delete its two lines there.",
)
LIMIT = Rule(
    "compiler-limit",
    "The map cannot be compiled.",
    "Use fewer of what the message counts: simplify the brushes, or turn some into props.",
)
FAILED = Rule(
    "compiler-failed",
    "The map cannot be compiled.",
    "Read the end of the log.",
)
# Windows prints nothing when a program cannot load a DLL.
FAILED_TO_START = replace(
    FAILED,
    cure="The compiler may lack the game's DLLs, such as tier0.dll and filesystem_stdio.dll. They "
    "are in the bin folder of the game for Windows; install that, on Linux by forcing Proton.",
)

# The compilers write a map that loads in spite of these.
WAIVABLE = (MISSING_MATERIAL, MISSING_MODEL, MISSING_SCRIPT, MISSING_FILE, AREAPORTAL_LEAK)
RULES = (LEAK, MISSING_INSTANCE, LIMIT, FAILED, *WAIVABLE)
FATAL_CODES = frozenset(rule.code for rule in RULES if rule not in WAIVABLE)


def read_waivers(waive: Iterable[str]) -> frozenset[str]:
    codes = typed_words(waive)
    known = [rule.code for rule in WAIVABLE]
    for code in sorted(codes.difference(known)):
        from nutmaze.check import CODES

        if code not in CODES or code in FATAL_CODES:
            cure = f"use one of {', '.join(known)}, or a code that the last check gave"
            raise setting_error("", "--waive", code, cure)
    return codes
