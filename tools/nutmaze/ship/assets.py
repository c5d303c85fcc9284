"""Finds the custom materials, models and sounds that a map names, and those that they need."""

import logging
import re
from collections.abc import Iterator
from logging.handlers import BufferingHandler
from sys import maxsize

from srctools.filesys import FileSystemChain
from srctools.packlist import PackList
from srctools.sndscript import SND_CHARS

from nutmaze.bsp import pack_name
from nutmaze.ship.game_files import Found, GameFiles, place_of

_FOLDERS = ("materials/", "models/", "sound/", "particles/")
_MAY_BE_NAME = re.compile(r"(?=.*[^\d .-])[^\0-\x1f]{1,255}")  # numbers are most of a map's values
_SKY_SIDES = ("bk", "dn", "ft", "lf", "rt", "up")


class Assets:
    """Any text that is the name of a custom file counts as a use of it.

    So it does not matter whether a key, an output or a script holds the text.
    """

    def __init__(self, files: GameFiles) -> None:
        self._files = files
        self._texts: dict[str, None] = {}

    def offer(self, text: str) -> None:
        self._texts[text] = None

    def offer_sky(self, sky: str) -> None:
        for side in _SKY_SIDES:
            self.offer(f"skybox/{sky}{side}")

    def gather(self) -> tuple[dict[str, Found], list[str]]:
        """The files by their path inside the map, and warnings of what could not be followed."""
        names = (n for text in self._texts if _MAY_BE_NAME.fullmatch(text) for n in _names(text))
        found = {name: file for name in names if (file := self._files.custom(name))}
        wanted = PackList(FileSystemChain(self._files))
        notes = self._follow(wanted, found)
        for needed in wanted:
            name = pack_name(needed.filename)
            if not name.startswith(_FOLDERS):
                continue
            if file := self._files.custom(name):
                found[name] = file
            elif name not in self._files and (user := self._files.custom(needed.source)):
                notes.append(f"{place_of(user)} needs {name}, which was not found to pack")
        return found, notes

    def _follow(self, wanted: PackList, found: dict[str, Found]) -> list[str]:
        """srctools logs a file that it cannot parse, and goes on."""
        logger, log = logging.getLogger("srctools"), BufferingHandler(maxsize)
        logger.addHandler(log)
        try:
            for name in found:
                if name.endswith(".pcf"):
                    try:
                        for system in wanted.load_particle_system(name):
                            wanted.pack_particle(system.name)
                    except Exception:  # srctools has no error of its own for bad data
                        logger.warning('Cannot parse "%s"', name)
                elif name.endswith((".vmt", ".vtf", ".mdl")):
                    wanted.pack_file(name)
            wanted.eval_dependencies()
        finally:
            logger.removeHandler(log)
        messages = (record.getMessage() for record in log.buffer)
        named = (re.match(r'[^"]*"([^"]+)"(?! does not)', message) for message in messages)
        unread = (found[match[1]] for match in named if match and match[1] in found)
        return [
            f"{place_of(file)} could not be read, so what it needs is not packed; "
            "mend it, or add those files to the pack list"
            for file in dict.fromkeys(unread)
        ]


def _names(text: str) -> Iterator[str]:
    """The files that a text may stand for."""
    name = pack_name(text.strip().lstrip(SND_CHARS))
    if name.startswith(_FOLDERS):
        yield name
    if name.endswith((".wav", ".mp3", ".ogg")):
        yield f"sound/{name}"
    elif not name.endswith(".mdl"):
        stem = re.sub(r"^materials/|\.(vmt|vtf|spr)$", "", name)
        yield from (f"materials/{stem}.vmt", f"materials/{stem}.vtf")
