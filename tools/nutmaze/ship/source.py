"""All that the compilers read of a map, as files that can be put into any one folder.

The compilers write beside their input, so they get a copy. In the copy, each func_instance names
a copy of its file, which has a plain name and lies beside the map. A complete map's arena is merged
into the copy instead, so that it compiles even where vbsp is not set up for instances.
"""

import hashlib
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from nutmaze.errors import FileError, MapError
from nutmaze.files import Finder, is_unedited, read_file, readings
from nutmaze.findings import Finding, Rule
from nutmaze.maze import ARENA, MARK, role_of
from nutmaze.ship import rules
from nutmaze.vmf import Block, Entity, Instance, Map, Splicer, encode, read_map

_NOT_MAPS = {
    ".bsp": "this map is compiled already; give its .vmf",
    ".toml": "this is a config; run nutmaze build on it first, or nutmaze play, which does both",
    ".nut": "this is a script; give the .vmf that runs it",
}


def find_map(path: Path) -> Map:
    """The map itself, or the one whole map in a folder."""
    if not path.is_dir() and path.suffix.lower() in _NOT_MAPS:
        raise FileError(f"{path}: {_NOT_MAPS[path.suffix.lower()]}")
    if not path.exists():
        raise FileError(
            f"{path}: there is no such file or folder; run nutmaze build, or check the path"
        )
    if not path.is_dir():
        if (map := read_map(path)).is_prefab:
            raise MapError(f"{path}: this is a prefab; give a map that holds it")
        return map
    folder = path / "maps" if (path / "maps").is_dir() else path
    files = [read_map(file) for file in sorted(folder.iterdir()) if file.suffix.lower() == ".vmf"]
    parts = {os.path.realpath(file) for each in files for file in each.instance_files}
    maps = [each for each in files if not (each.is_prefab or os.path.realpath(each.path) in parts)]
    if not maps:
        raise FileError(f"{folder}: there is no map here; name a build folder or a .vmf")
    if len(maps) > 1:
        names = ", ".join(each.path.name for each in maps)
        raise FileError(f"{folder}: there are {len(maps)} maps here ({names}); name one")
    return maps[0]


class Source:
    """`digest` changes with anything in the files that can change the compiled map."""

    def __init__(self, map: Map, name: str) -> None:
        """`name` is the map's name in the game."""
        self.map, self.name = map, name
        self.findings: list[Finding] = []
        self.files: dict[str, bytes] = {}
        self.originals: dict[str, Path] = {}  # of the instances among `files`
        self._copies: dict[object, tuple[str, str]] = {}
        own = [entity for entity in map.entities if entity.block.data is map.root.data]
        arenas = {
            entity: instance
            for entity in own
            if role_of(entity) == ARENA
            and (instance := map.instances.get(entity))
            and is_unedited(instance.root.data)
        }
        copies = self._copy_instances(own)
        self.files[f"{name}.vmf"], digest = _copy(map.root, copies, arenas, map.templated)
        lights = Finder().file(map.path.parent, f"{map.path.stem}.rad")  # vrad reads MAP.rad
        if lights:
            self.files[f"{name}.rad"] = read_file(lights)
        self.digest = digest_of(encode(name + digest) + self.files.get(f"{name}.rad", b""))

    @property
    def texts(self) -> dict[Path, bytes]:
        """The map's own file, and each of its instances'."""
        instances = {each.path: each.root.data for each in self.map.instances.values()}
        return {self.map.path: self.map.root.data} | instances

    def _copy_instances(self, entities: Iterable[Entity]) -> dict[Block, tuple[str, str]]:
        """For each func_instance among the entities, the name and the digest of its copy."""
        copies = {}
        for entity in entities:
            if instance := self.map.instances.get(entity):
                inner = self._copy_instances(instance.entities)
                key = (instance.path, *inner.items())  # variables may choose other inner files
                if key not in self._copies:
                    data, digest = _copy(instance.root, inner, {}, self.map.templated)
                    name = f"instance_{digest_of(data)[:12]}.vmf"
                    self.files[name], self.originals[name] = data, instance.path
                    self._copies[key] = name, digest
                copies[entity.block] = self._copies[key]
            elif entity.classname == "func_instance" and entity.keys.get("file"):
                message = f"there is no instance file {readings(entity.keys['file'])[-1]}"
                self.findings.append(finding_at(entity, rules.MISSING_INSTANCE, message))
        return copies


def finding_at(entity: Entity, rule: Rule, message: str) -> Finding:
    file, line = str(entity.path), entity.line
    return Finding(rule=rule, message=message, file=file, line=line, entity=str(entity))


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _copy(
    root: Block,
    instances: Mapping[Block, tuple[str, str]],
    arenas: Mapping[Entity, Instance],
    templated: Iterable[Entity],
) -> tuple[bytes, str]:
    """A file whose func_instances name their copies, and its digest."""
    splicer = Splicer(root)
    for entity, instance in arenas.items():
        splicer.collapse(entity, instance)
    # The game parses a template's member again at each spawn, and is slowest on unknown keys.
    for block, entity in {e.block: e for e in templated if e.block.data is root.data}.items():
        splicer.delete_keys(block, {key for key in entity.keys if key.startswith(MARK)})
    for block, (name, _) in instances.items():
        if not any(block is entity.block for entity in arenas):
            splicer.set_keys(block, {"file": name})
    digests = {block: digest for block, (_, digest) in instances.items()}
    return splicer.result(), digest_of(b"".join(_digested_text(root, digests)))


def _digested_text(block: Block, instances: Mapping[Block, str]) -> Iterator[bytes]:
    """A block without nutmaze's own keys, which the game ignores, plus its instances' digests."""
    if block.name not in ("", "world", "entity", "hidden"):
        yield block.data[block.start : block.end]
        return
    pairs = [pair for pair in block.pairs() if not pair[0].lower().startswith(MARK)]
    yield f"{block.name}{{{pairs!a}{instances.get(block, '')}".encode()
    for child in block.children:
        yield from _digested_text(child, instances)
    yield b"}"
