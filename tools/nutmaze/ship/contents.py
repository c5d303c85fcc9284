"""Decides what to pack: all that a map uses and the game does not ship, and its pack list."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from nutmaze.bsp import pack_name
from nutmaze.emit import read_pack_list
from nutmaze.errors import FileError
from nutmaze.files import is_unedited, readings
from nutmaze.findings import Finding
from nutmaze.ship import companions, rules
from nutmaze.ship.assets import Assets
from nutmaze.ship.game_files import Found, GameFiles, place_of, read_found
from nutmaze.ship.script_uses import Use, uses_in, uses_in_text
from nutmaze.ship.source import Source, digest_of, finding_at
from nutmaze.vmf import (
    SCRIPTS,
    Entity,
    Map,
    ScriptFolder,
    decode,
    script_file,
    scripts_folders,
    scripts_run_by,
)

_RADAR = "resource/overviews/"
# The compilers read a material's flags, a texture's size and colour, and a model's shape.
_COMPILED_IN = ("materials/", "models/")
_WORD = re.compile(r'"([^"\n]*)"|([^\s"{}]+)')

type Missing = Callable[[str], Finding]  # makes a finding at the place that names a script


class Contents:
    """`files` has what to pack, and `places` where each came from, by the path inside the map."""

    def __init__(self, source: Source, scripts: Path | None, game_folder: Path) -> None:
        """`scripts` is the folder that the user gave, if any."""
        self.files: dict[str, bytes] = {}
        self.places: dict[str, str] = {}
        self.findings: list[Finding] = []
        self.notes: list[str] = []
        self.compiled_in: dict[
            str, str
        ] = {}  # a digest of each custom file that compilers may read
        self._map, self._scripts = source.map, ScriptFolder(*scripts_folders(source.map, scripts))
        patterns = companions.name_patterns(source.map.game)
        self._patterns = {pattern: pattern.format(source.name) for pattern in patterns}
        folders = companions.project_folders(source.map, scripts)
        self._game_files = GameFiles(
            [*folders, *companions.config_folders(source.map)], game_folder
        )
        self._assets = Assets(self._game_files)
        self._wanted: list[tuple[str, Missing, bool]] = []  # scripts, and whether each must exist
        self._missed: set[tuple[str, bool]] = set()

        pack_list = companions.find_pack_list(source.map, source.name, folders)
        lost = self._add_list(pack_list) if pack_list else {}
        self._read_map(source.map)
        names = companions.names_of(source.map, source.name, pack_list)
        self._add_companions(source.name, names)
        for wanted in self._wanted:  # the list grows as includes are found
            self._add_script(*wanted)
        assets, notes = self._assets.gather()
        for name, found in assets.items():
            self._add(name, found)
        self._compare_with_compilers_copies()
        self.notes = list(dict.fromkeys(self.notes + notes))
        self.findings += (finding for name, finding in lost.items() if name not in self.files)

    def _compare_with_compilers_copies(self) -> None:
        for name in sorted(self.files):
            if name.startswith(_COMPILED_IN) and (found := self._game_files.for_compilers(name)):
                data = read_found(found)
                self.compiled_in[name] = digest_of(data)
                if data != self.files[name]:
                    self.notes.append(
                        f"{self.places[name]} is packed, but the compilers read "
                        f"{place_of(found)}, which differs; copy the right one over the other"
                    )

    def _add(self, name: str, found: Found) -> None:
        """The first file for a name wins."""
        if name in self.files:
            return
        data = read_found(found)
        is_our_radar = name.startswith(_RADAR) and is_unedited(data)
        if is_our_radar and not (self._map.game.has_radar and name in self._patterns.values()):
            return  # it is of another map, or a build for another game left it
        self.files[name], self.places[name] = data, place_of(found)
        if name.startswith(SCRIPTS) and name.endswith(".nut"):
            for use in uses_in(self.files[name]):
                self._follow(use, partial(_missing_at, self.places[name], use.line))

    def _add_list(self, path: Path) -> dict[str, Finding]:
        """Returns a finding for each listed file that is not where the list says."""
        lost = {}
        for listed, file in read_pack_list(path).items():
            name = pack_name(listed)
            if not name or ":" in name or ".." in name.split("/"):
                raise FileError(
                    f"{path}: {listed} is no path inside a map; write each file as two lines, "
                    "such as sound/bell.wav and then its path on disk"
                )
            if file.is_file():
                self._add(name, file)
                self._game_files.listed[name] = file
                self._assets.offer(name)
            else:
                message = f"there is no {file} to pack as {name}"
                lost[name] = Finding(rule=rules.MISSING_FILE, message=message, file=str(path))
        return lost

    def _read_map(self, map: Map) -> None:
        brushes = (*map.world, *(brush for entity in map.entities for brush in entity.brushes))
        for material in set().union(*(brush.materials for brush in brushes)):
            self._assets.offer(material)
        for material, setting in companions.named_materials(map).items():
            if self._game_files.surely_lacks(file := f"materials/{material}.vmt"):
                self.notes.append(
                    f"{setting} is {material}, but neither the game nor your folders have {file}; "
                    "correct the name, or put that file in the game's folder"
                )
        self._assets.offer_sky(map.setting("world", "skyname"))
        for entity in (map.worldspawn, *map.entities):
            missing = partial(finding_at, entity, rules.MISSING_SCRIPT)
            self._wanted += ((name, missing, True) for name in scripts_run_by(entity))
            for text in _texts_of(entity):
                for use in uses_in_text(text):
                    self._follow(use, missing)

    def _follow(self, use: Use, missing: Missing) -> None:
        if use.kind == "string":
            self._assets.offer(use.text)
            self._assets.offer(use.text.partition(" ")[2])  # AddOutput's "key value", or a command
        elif use.kind == "computed":
            self.notes.append(
                f"{missing('').place}: {use.text.strip()} gets a name that is computed, so its "
                "script may not be packed; add that script to the pack list"
            )
        else:
            self._wanted.append((use.text, missing, use.kind == "script"))

    def _add_script(self, name: str, missing: Missing, is_sure: bool) -> None:
        inner = pack_name(SCRIPTS + script_file(name))
        if inner in self.files or {(inner, True), (inner, is_sure)} & self._missed:
            return
        if found := self._scripts.find(name) or self._game_files.custom(inner):
            self._add(inner, found)
        elif inner not in self._game_files:
            self._missed.add((inner, is_sure))
            finding = missing(
                f"there is no {readings(name)[-1]} in {self._scripts} or in the game's folders"
            )
            if self._map.game.scripts.may_ship_with_game(name):
                self.notes.append(f"{name} was not found to pack; it may be one of the game's own")
            elif is_sure:
                self.findings.append(finding)
            else:
                self.notes.append(f"{finding.place}: {finding.message}, so it is not packed")

    def _add_companions(self, name: str, names: list[str]) -> None:
        """Packs each file that the game finds by the map's name, under the name of the .bsp."""
        old_names = {}
        for pattern, inner in self._patterns.items():
            files = {old: pattern.format(old) for old in names}
            listed = [old for old in names if files[old] in self._game_files.listed]
            for old in listed or names:
                if found := self._game_files.custom(files[old]):
                    self.files.pop(files[old], None)
                    self._add(inner, found)
                    old_names[inner] = old
                    break
        has_picture = any(inner.endswith(".dds") for inner in old_names)
        for inner, old in old_names.items():
            self._assets.offer(inner)
            if inner in self.files and inner.endswith((".txt", ".kv")):
                self.files[inner] = companions.renamed(self.files[inner], old, name, has_picture)
                for quoted, bare in _WORD.findall(decode(self.files[inner])):
                    self._assets.offer(quoted or bare)


def _texts_of(entity: Entity) -> Iterable[str]:
    """The values and parameters that may name a file."""
    keys = (value for key, value in entity.keys.items() if key not in ("classname", "targetname"))
    return (*keys, *(output.parameter for output in entity.outputs))


def _missing_at(file: str, line: int, message: str) -> Finding:
    return Finding(rule=rules.MISSING_SCRIPT, message=message, file=file, line=line)
