"""Edits a scanned map in place. Every byte outside the edits stays as it was."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import count

from nutmaze.vmf.collapse import placed_contents
from nutmaze.vmf.model import Entity, Instance
from nutmaze.vmf.outputs import Output
from nutmaze.vmf.scan import Block, encode
from nutmaze.vmf.write import (
    NewBrush,
    NewEntity,
    connections_item,
    to_text,
    write_entity,
    write_solid,
)

_ID = re.compile(rb'"id"\s*+"(\d{1,10})"')
_LINE_START = re.compile(rb"(\r?\n)?[ \t]*\Z")


class Splicer:
    """Collects edits to a map.

    A block is inserted and deleted with the line break before it, so the two undo each other.
    """

    def __init__(self, root: Block) -> None:
        self.root = root
        self.data = root.data
        first_break = self.data.find(b"\n")
        self.newline = "\r\n" if self.data[first_break - 1 : first_break] == b"\r" else "\n"
        self._edits: list[tuple[int, int, bytes]] = []

    @cached_property
    def _ids(self) -> Iterator[int]:
        """Unused ids, well below 2^31 even where the map's own have overflowed."""
        used = set(map(int, _ID.findall(self.data)))
        first = max((number for number in used if number < 2**30), default=0) + 1
        return (number for number in count(first) if number not in used)

    def _insert(self, offset: int, text: str, depth: int = 0) -> None:
        start = self.newline + "\t" * depth
        lines = "".join(start + line for line in text.splitlines())
        self._edits.append((offset, offset, encode(lines)))

    def add_entities(self, entities: Iterable[NewEntity]) -> None:
        anchors = (
            each for each in self.root.children if each.name in ("world", "entity", "hidden")
        )
        text = "".join(write_entity(entity, self._ids) for entity in entities)
        self._insert(max(anchor.end for anchor in anchors), text)

    def collapse(self, placer: Entity, instance: Instance) -> None:
        """Replaces a func_instance with what its file holds. That file must be as we wrote it."""
        solids, entities = placed_contents(placer, instance, self._ids)
        world, _ = next(self.root.find("world"))
        self._edits.append((world.end - 1, world.end - 1, encode(solids + "\n")))
        self._edits.append((placer.block.start, placer.block.end, encode(entities)))

    def delete(self, blocks: Iterable[Block], parent: Block | None = None) -> None:
        """Deletes these children, and any `hidden` wrapper that they leave empty."""
        doomed = set(blocks)
        for child in (parent or self.root).children:
            is_wrapper = child.name == "hidden" and bool(child.children)
            if child in doomed or (is_wrapper and doomed.issuperset(child.children)):
                self._cut(child.start, child.end)
            elif is_wrapper:
                self.delete(doomed, child)

    def _cut(self, start: int, end: int) -> None:
        before = _LINE_START.search(self.data, max(0, start - 80), start)
        self._edits.append((before.start() if before else start, end, b""))

    def delete_keys(self, entity: Block, keys: Container[str]) -> None:
        """`keys` are in lower case."""
        for key, _, start, end in entity.pair_spans():
            if key.lower() in keys:
                self._cut(start, end)

    def delete_outputs(self, entity: Block, outputs: Container[Output]) -> None:
        for block, _ in entity.find("connections"):
            for event, value, start, end in block.pair_spans():
                if Output.read(event, value) in outputs:
                    self._cut(start, end)

    def set_keys(self, entity: Block, keys: Mapping[str, str]) -> None:
        spans = entity.value_spans()
        for key, value in keys.items():
            if key.lower() in spans:
                self._edits.append((*spans[key.lower()], encode(f'"{value}"')))
            else:
                self._insert(entity.runs[0][1], to_text([(key, value)]), 1)

    def add_outputs(self, entity: Block, outputs: list[Output]) -> None:
        existing = [block for block, _ in entity.find("connections") if block.runs]
        if existing:
            self._insert(existing[0].runs[-1][1], to_text((o.event, o.value) for o in outputs), 2)
        else:
            self._insert(entity.runs[0][1], to_text([connections_item(outputs)]), 1)

    def replace_brushes(
        self, entity: Block, old: Iterable[Block], brushes: Iterable[NewBrush]
    ) -> None:
        self.delete(old, entity)
        kept = [each.end for each in entity.children if each.name == "connections"]
        text = "".join(write_solid(brush, self._ids) for brush in brushes)
        self._insert(max(entity.runs[0][1], *kept, 0), text)

    @property
    def has_edits(self) -> bool:
        return any(start < end or text for start, end, text in self._edits)

    def result(self) -> bytes:
        parts: list[bytes | memoryview] = []
        offset = 0
        for start, end, text in sorted(self._edits, key=lambda edit: edit[:2]):
            parts += [memoryview(self.data)[offset:start], text]
            offset = end
        return b"".join([*parts, memoryview(self.data)[offset:]])
