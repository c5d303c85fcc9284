"""Reads a VMF, with its func_instances merged in as the compiler merges them."""

from collections import deque
from pathlib import Path
from typing import NamedTuple

from nutmaze.errors import MapError
from nutmaze.files import MAX_BYTES, read_file
from nutmaze.games import game_of
from nutmaze.geometry import Transform, point_text
from nutmaze.vmf.brushes import Brush
from nutmaze.vmf.fixup import Fixup
from nutmaze.vmf.instance_files import InstanceFiles
from nutmaze.vmf.model import Entity, Instance, Map
from nutmaze.vmf.outputs import Output
from nutmaze.vmf.proxies import join_proxies
from nutmaze.vmf.scan import Block, scan_blocks
from nutmaze.vmf.solids import Solid

MAX_INSTANCES = 10_000
MAX_INSTANCE_DEPTH = 16


def read_map(path: Path, *, with_hidden: bool = False, game_folder: Path | None = None) -> Map:
    """`with_hidden` reads a map for editing, so its outputs into instances stay as written.

    Instances are also looked for under the InstancePath of `game_folder`.
    """
    whole = Map(path=path, root=scan_blocks(read_file(path), path))
    _Merger(whole, with_hidden, InstanceFiles(path, game_folder)).merge_all()
    whole.game = game_of([entity.keys for entity in whole.entities])
    if not with_hidden:
        join_proxies(whole)
    return whole


class _Placement(NamedTuple):
    """Where the instances that hold a file put it."""

    transforms: tuple[Transform, ...] = ()  # innermost first
    yaw: float = 0


class _Merger:
    """Adds a file's contents to a map, and then those of its instances, level by level."""

    def __init__(self, whole: Map, with_hidden: bool, files: InstanceFiles) -> None:
        self.whole = whole
        self.with_hidden = with_hidden
        self.files = files
        self.scanned: dict[Path, Block] = {}
        self.waiting: deque[tuple[Entity, _Placement]] = deque()
        self.size = 0

    def merge_all(self) -> None:
        self._merge(self.whole.path, self.whole.root, _Placement(), None)
        while self.waiting:
            self._merge_instance(*self.waiting.popleft())

    def _merge(
        self, path: Path, root: Block, placement: _Placement, fixup: Fixup | None
    ) -> list[Entity]:
        for world, _ in root.find("world"):
            self.whole.world += self._brushes(path, world, placement)
        entities = []
        read_output = fixup.output if fixup else Output.read
        for block, is_hidden in root.find("entity"):
            keys = {key.lower(): value for key, value in block.pairs()}
            connections = (pair for each, _ in block.find("connections") for pair in each.pairs())
            entity = Entity(
                path=path,
                block=block,
                keys=fixup.keys(keys) if fixup else keys,
                outputs=[read_output(*pair) for pair in connections],
                brushes=self._brushes(path, block, placement),
                is_hidden=is_hidden,
            )
            is_instance = entity.classname == "func_instance"
            if is_instance and (file := self._file_of(entity)):
                self.whole.instance_files.add(file)
            if is_hidden and not self.with_hidden:
                continue
            if is_instance:
                transforms = (Transform.of(entity.origin, entity.angles), *placement.transforms)
                yaw = placement.yaw + entity.angles[1]
                self.waiting.append((entity, _Placement(transforms, yaw)))
            if fixup:
                _move(entity, placement)
            entities.append(entity)
        self.whole.entities += entities
        return entities

    def _brushes(self, path: Path, block: Block, placement: _Placement) -> list[Brush]:
        return [
            Solid(path, solid, placement.transforms)
            for solid, is_hidden in block.find("solid")
            if self.with_hidden or not is_hidden
        ]

    def _file_of(self, instance: Entity) -> Path | None:
        name = _file_name(instance)
        return self.files.find(name, instance.path) if name else None

    def _merge_instance(self, instance: Entity, placement: _Placement) -> None:
        name, path = _file_name(instance), self._file_of(instance)
        if path is None:
            self.whole.unread_instances += [name] * bool(name)
            return
        if path not in self.scanned:
            self.scanned[path] = scan_blocks(read_file(path), path)
        number = len(self.whole.instances) + 1
        self.size += self.scanned[path].end
        is_too_deep = len(placement.transforms) > MAX_INSTANCE_DEPTH
        if is_too_deep or number > MAX_INSTANCES or self.size > MAX_BYTES:
            raise MapError(
                f"{instance.path}, line {instance.line}: too many instances (the limits are "
                f"{MAX_INSTANCES}, {MAX_INSTANCE_DEPTH} deep); does {name} hold itself?"
            )
        fixup = Fixup(instance.keys, number)
        entities = self._merge(path, self.scanned[path], placement, fixup)
        self.whole.instances[instance] = Instance(path, self.scanned[path], fixup, entities)


def _file_name(instance: Entity) -> str:
    return instance.keys.get("file", "").replace("\0", "")


def _move(entity: Entity, placement: _Placement) -> None:
    origin = entity.drawn_origin = entity.origin
    if "origin" in entity.keys or entity.brushes:
        for transform in placement.transforms:
            origin = transform.apply(origin)
        entity.keys["origin"] = point_text(origin)
    pitch, yaw, roll = entity.angles
    entity.keys["angles"] = point_text((pitch, (yaw + placement.yaw) % 360, roll))
