"""Reads each setting's value, as people type it. A parser raises ValueError with the cure."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from nutmaze.config.messages import MAX_BYTES, MORE_VALUES, PLACEHOLDER, TEXTS
from nutmaze.mirror import MAX_TILES

type Parser = Callable[[Any], Any]

SIDES = ("north", "east", "south", "west")
MAX_SEED = 2**31 - 1
MAX_TEMPLATES = 64
_WINDOWS_DEVICES = r"con|prn|aux|nul|com\d|lpt\d"


class End(NamedTuple):
    """An entrance or exit: a tile, and the side that its door is on. An inner tile has none."""

    column: int
    row: int
    side: str = ""

    def __str__(self) -> str:
        return ",".join(str(part) for part in self if part != "")


class LongWall(NamedTuple):
    """A template of the mapper's that covers several wall tiles in a line."""

    template: str
    tiles: int
    along: str  # "row" or "column"


def typed(value: object) -> str:
    """Plain lower-case text. A Chinese keyboard types full-width digits and commas."""
    if isinstance(value, list | tuple):
        return ",".join(map(typed, value))
    return unicodedata.normalize("NFKC", str(value)).strip().lower()


def typed_words(given: str | Iterable[str]) -> frozenset[str]:
    """The words of an option that may be repeated, or may hold several with commas between."""
    texts = [given] if isinstance(given, str) else given
    return frozenset(word.strip() for text in texts for word in typed(text).split(","))


def nearest(word: str, words: Iterable[str]) -> str:
    import difflib

    return difflib.get_close_matches(word[:100], list(words), n=1, cutoff=0)[0]


def whole(least: int, most: int, *, even: bool = False) -> Parser:
    def parse(value: object) -> int:
        match = re.fullmatch(r"([+-]?\d{1,12})(\.0*)?", typed(value))
        if not match or not least <= int(match[1]) <= most or (even and int(match[1]) % 2):
            kind = "an even" if even else "a whole"
            raise ValueError(f"use {kind} number from {least} to {most}")
        return int(match[1])

    return parse


def share(value: object) -> float:
    text = typed(value)
    if not re.fullmatch(r"\d+\.?\d*|\.\d+", text) or float(text) > 1:
        raise ValueError("use a number from 0 to 1, such as 0.25")
    return float(text)


def choice(*words: str, **aliases: str) -> Parser:
    def parse(value: object) -> str:
        word = typed(value)
        word = aliases.get(word.replace("-", "_"), word)
        if word not in words:
            raise ValueError(f"use {', '.join(words[:-1])} or {words[-1]}")
        return word

    return parse


def switch(value: object) -> bool:
    return bool(choice("true", "false", yes="true", no="false")(value) == "true")


def size(value: object) -> tuple[int, int]:
    match = re.fullmatch(r"(-?\d{1,12})(?:\s*[x*×,]\s*(-?\d{1,12}))?", typed(value))
    if not match:
        raise ValueError("write width and height in tiles, such as 14x14")
    width, height = int(match[1]), int(match[2] or match[1])
    if min(width, height) < 3:
        raise ValueError("use at least 3 tiles each way")
    if width * height > MAX_TILES:
        raise ValueError(f"the world has room for {MAX_TILES} tiles; use a smaller size")
    return width, height


def band(value: object) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,9})\s*[-\u2013\u2014~,]\s*(\d{1,9})", typed(value))
    if not match or int(match[1]) > int(match[2]):
        raise ValueError("write the shortest and the longest route in tiles, such as 50-70")
    return int(match[1]), int(match[2])


def end(value: object) -> End | str:
    """A tile; or else "centre" or the name of a door, which stand for one."""
    if typed(value) in ("centre", "center", "中心"):
        return "centre"
    if isinstance(value, str) and re.fullmatch(r"[A-Za-z_@][\w@.#$&+-]{0,99}", value.strip(), re.A):
        return value.strip()
    match = re.fullmatch(
        rf"(\d{{1,9}})[\s,]+(\d{{1,9}})(?:[\s,]+({'|'.join(SIDES)}))?", typed(value)
    )
    if not match:
        raise ValueError('write a column and a row, counted from 0, such as "4,0" or "0,0,west"')
    return End(int(match[1]), int(match[2]), match[3] or "")


def maze_name(value: object) -> str:
    """Lower case, because a packed path with capitals is not found on Linux."""
    name = typed(value)
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,31}", name) or not isinstance(value, str | int):
        raise ValueError(
            "use up to 32 of a-z, 0-9, _ and -, with no quotes, spaces, dots or slashes"
        )
    if re.fullmatch(rf"{_WINDOWS_DEVICES}|.*_prefab", name):
        raise ValueError("that name is reserved; use another")
    return name


def entity_name(value: object) -> str:
    if not isinstance(value, str) or not re.fullmatch(r"[\w@.#$&+-]{1,100}", value.strip(), re.A):
        raise ValueError(
            "use an entity's name: letters, digits and _ - . @, with no quotes or spaces"
        )
    return value.strip()


def entity_names(value: object) -> tuple[str, ...]:
    names = value if isinstance(value, list | tuple) else [value]
    if len(names) > MAX_TEMPLATES:
        raise ValueError(f"list at most {MAX_TEMPLATES} templates")
    return tuple(map(entity_name, names))


def trigger(value: object) -> str:
    words = {"button": "button", "roundstart": "round_start"}
    return words.get(re.sub(r"[ _-]", "", typed(value))) or entity_name(value)


def at_finish(value: object) -> str:
    return typed(value) if typed(value) in ("return", "stay") else entity_name(value)


def script_path(value: object) -> str:
    if (
        not isinstance(value, str | os.PathLike)
        or not str(value).isprintable()
        or not str(value).strip()
    ):
        raise ValueError("name a .nut file, with forward slashes")
    return str(value).strip().replace("\\", "/")


def asset(folder: str, suffix: str) -> Parser:
    """A game file's path, spelt as the VMF wants it. Empty text means none."""

    def parse(value: object) -> str | None:
        path = str(value).strip(" ").lower().replace("\\", "/").lstrip("/")
        if path == "":
            return None
        if not isinstance(value, str) or not re.fullmatch(
            r"[\w .{}()!+&'?-][\w ./{}()!+&'?-]{0,119}", path, re.A
        ):
            raise ValueError(
                "use a path of up to 120 plain characters, with forward slashes and no quotes"
            )
        path = path.removeprefix(f"{folder}/").removesuffix(suffix)
        return path if folder == "materials" else f"{folder}/{path}{suffix}"

    return parse


def solid_material(value: object) -> str | None:
    """A material for something that must stop players."""
    from nutmaze.vmf import stop_players  # late, since most configs name no material

    material: str | None = asset("materials", ".vmt")(value)
    # In other folders the name is only a hint, which is too little to refuse it by.
    if material and material.startswith(("tools/", "liquids/")) and not stop_players([material]):
        raise ValueError("players pass through that material; choose a solid one")
    return material


def wall_material(value: object) -> str:
    material = solid_material(value)
    if material is None:
        raise ValueError("name a material, or leave the setting out")
    return material


def long_walls(value: object) -> tuple[LongWall, ...]:
    cure = 'write a list such as [{template = "wall3", tiles = 3, along = "row"}]'
    if not isinstance(value, list | tuple) or len(value) > MAX_TEMPLATES:
        raise ValueError(f"{cure}, of at most {MAX_TEMPLATES}")
    if any(not isinstance(item, dict) or set(item) != set(LongWall._fields) for item in value):
        raise ValueError(cure)
    return tuple(
        LongWall(
            entity_name(item["template"]),
            whole(2, 32)(item["tiles"]),
            choice("row", "column")(item["along"]),
        )
        for item in value
    )


def mask(value: object) -> tuple[str, ...]:
    lines = value if isinstance(value, list | tuple) else str(value).splitlines()
    # What `preview --format text` prints is a mask too.
    marks = str.maketrans("#ox。", "*--.")
    rows = tuple(row for line in lines if (row := typed(line).translate(marks)))
    for number, row in enumerate(rows, 1):
        if stray := re.search(r"[^*.-]", row):
            raise ValueError(
                f"row {number} has {stray[0]!r}; use * for solid, - for open and . for maze"
            )
        if len(row) != len(rows[0]):
            raise ValueError(f"row {number} has {len(row)} tiles and row 1 has {len(rows[0])}")
    if rows:
        size((len(rows[0]), len(rows)))
    return rows


def messages(value: object) -> tuple[tuple[str, str], ...]:
    if not isinstance(value, dict):
        raise ValueError("write a [messages] section with a line for each message")
    texts = {typed(key): text for key, text in value.items()}
    for key, text in texts.items():
        if key not in TEXTS["en"]:
            raise ValueError(
                f"there is no message {key}; did you mean {nearest(key, TEXTS['en'])}?"
            )
        if not isinstance(text, str) or "\0" in text or len(text.encode()) > MAX_BYTES:
            raise ValueError(f"make {key} a text of at most {MAX_BYTES} bytes")
        known = [*PLACEHOLDER.findall(TEXTS["en"][key]), *MORE_VALUES.get(key, ())]
        for name in PLACEHOLDER.findall(text):
            if name not in known:
                allowed = ", ".join(f"{{{name}}}" for name in known) or "no values"
                raise ValueError(f"{key} has {{{name}}}, but takes {allowed}")
    return tuple(sorted(texts.items()))
