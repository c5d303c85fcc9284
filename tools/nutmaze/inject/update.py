"""Splices a maze into a map. It keeps the mapper's changes, and lists those that it cannot."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from nutmaze.engine import NODRAW
from nutmaze.games import GAME_KEY
from nutmaze.inject.arena import update_sky
from nutmaze.inject.changes import Written
from nutmaze.inject.plan import Plan
from nutmaze.maze import (
    ARENA,
    BY_HAND,
    FRAME_KEY,
    MARKER,
    PLACED_KEY,
    RECORD_KEY,
    Frame,
    Record,
    frame_of,
    is_recorded,
    output_digest,
    place_digest,
    role_of,
    value_digest,
)
from nutmaze.vmf import NewBrush, NewEntity, Splicer, block_of, script_names

_OUR_KEYS = re.compile(r"nutmaze.*")


class Update(NamedTuple):
    data: bytes
    losses: list[str]  # the mapper's work that `data` no longer holds
    notes: list[str]


def update_map(plan: Plan) -> Update:
    splicer, existing = Splicer(plan.host.root), plan.existing
    losses, notes, doomed = [], [], []
    reused = {member for members in plan.members.values() for member in members}
    for role, written in existing.parts.items():
        if role in plan.wanted:
            merge = _Merge(splicer, written, plan.wanted[role], plan.position.frame)
            merge.run(is_placed_anew=role == "button" and plan.is_button_placed)
            if role == ARENA and written.is_moved:
                losses.append(
                    f"you moved or turned {written} without the maze, and the update puts it back; "
                    "to move the whole map, select everything in Hammer"
                )
            if merge.clashes:
                losses.append(
                    f"you changed {', '.join(merge.clashes)} of {written}, and so do these settings"
                )
        elif written.has_own_value("targetname") or written.entity in reused:
            continue  # the mapper has renamed it, or put it into a template of theirs
        else:
            doomed.append(written.entity.block)
            if written.mappers_work:
                losses.append(
                    f"these settings have no {written}, which holds your changes: "
                    + ", ".join(written.mappers_work)
                )
    splicer.delete(doomed)
    if plan.arena:
        update_sky(splicer, plan.host, existing, plan.arena)

    deleted = existing.deleted - {"button"} if plan.is_button_placed else existing.deleted
    absent = [role for role in plan.wanted if role not in existing.parts and role not in deleted]
    splicer.add_entities(plan.wanted[role] for role in absent)
    marker = existing.marker
    if (
        marker
        and marker.keys.get(FRAME_KEY) != plan.wanted[MARKER].keys[FRAME_KEY]
        and splicer.has_edits
    ):
        splicer.set_keys(marker.block, {FRAME_KEY: plan.wanted[MARKER].keys[FRAME_KEY]})
    is_older = marker is not None and GAME_KEY not in marker.keys  # 0.2.0 wrote fewer entities
    if absent and existing.settings and not plan.changes and not is_older:
        names = ", ".join(f"{plan.existing.name}_{role}" for role in absent[:5])
        notes.append(f"the maze needs {names}, which the map had lost; added again")
    return Update(splicer.result(), losses, notes)


class _Merge:
    """Brings one entity up to date.

    Where the mapper and the settings both changed something, it takes ours and notes a clash.
    """

    def __init__(self, splicer: Splicer, written: Written, new: NewEntity, frame: Frame) -> None:
        self.splicer, self.written, self.new, self.frame = splicer, written, new, frame
        self.entity, self.was, self.now = written.entity, written.record, Record.of(new, frame)
        self.role = role_of(self.entity)
        self.clashes: list[str] = []
        self._keys: dict[str, str] = {}

    def run(self, is_placed_anew: bool) -> None:
        self._merge_keys()
        self._merge_outputs()
        if self.role == MARKER:
            self._move_marker()
        elif self.role == ARENA:
            self._place_arena()
        else:
            self._merge_geometry(is_placed_anew)
        old = self.entity.keys
        changed = {key: value for key, value in self._keys.items() if old.get(key.lower()) != value}
        self.splicer.set_keys(self.entity.block, changed)

    def _merge_keys(self) -> None:
        new = {key.lower(): (key, value) for key, value in self.new.keys.items()}
        obsolete = set()
        for key in dict.fromkeys([*new, *self.entity.keys]):
            if _OUR_KEYS.fullmatch(key):
                is_due = key != FRAME_KEY and self.entity.keys.get(key) != BY_HAND
            else:
                is_due = is_recorded(key) and self.was.keys.get(key) != self.now.keys.get(key)
            if not is_due or (key, self.role) == ("file", ARENA):
                continue
            if key == "vscripts" and key in new:
                self._rename_script(new[key][1])
                continue
            is_agreed = value_digest(self.entity.keys.get(key, "")) == self.now.keys.get(key)
            if is_recorded(key) and self.written.has_own_value(key) and not is_agreed:
                self.clashes.append(f"the key {key}")
            if key in new:
                self._keys.update([new[key]])
            else:
                obsolete.add(key)
        self.splicer.delete_keys(self.entity.block, obsolete)

    def _rename_script(self, name: str) -> None:
        """Renames our script in `vscripts`, and keeps any that the mapper added there."""
        names = script_names(self.entity)
        was = self.was.keys.get("vscripts")
        renamed = [name if value_digest(each) == was else each for each in names]
        if name not in renamed:
            self.clashes.append("the key vscripts")
        self._keys["vscripts"] = " ".join(renamed) if name in renamed else name

    def _merge_outputs(self) -> None:
        """An output of ours that the mapper deleted or rewired is not put back."""
        block = self.entity.block
        dropped = [o for o in self.written.our_outputs if output_digest(o) not in self.now.outputs]
        self.splicer.delete_outputs(block, dropped)
        known = self.was.outputs | set(map(output_digest, self.entity.outputs))
        if added := [output for output in self.new.outputs if output_digest(output) not in known]:
            self.splicer.add_outputs(block, added)

    def _move_marker(self) -> None:
        if not frame_of(self.entity).is_close(self.frame):
            self._keys |= {key: self.new.keys[key] for key in ("origin", "angles")}

    def _place_arena(self) -> None:
        """The arena must lie round the maze, and be the file that this update writes."""
        if place_digest(self.entity.keys, self.frame) != self.now.place:
            self._keys |= {key: self.new.keys[key] for key in ("origin", "angles")}
        self._keys["file"] = self.new.keys["file"]

    def _merge_geometry(self, is_placed_anew: bool) -> None:
        written, was, now = self.written, self.was, self.now
        is_same_shape = (was.place, was.brushes) == (now.place, now.brushes)
        is_current = is_same_shape and was.look == now.look and written.frame.is_close(self.frame)
        if is_current and not (is_placed_anew and written.is_moved):
            self._keep_recorded_brushes()
            return
        is_reshaped = written.is_moved or written.lost_brushes > 0
        is_free_standing = "button" in self.role or self.entity.classname.startswith(
            ("logic_", "env_")
        )
        is_by_hand = self.entity.keys.get(PLACED_KEY) == BY_HAND
        if is_free_standing and (is_reshaped or is_by_hand) and not is_placed_anew:
            self._keep_recorded_brushes()
            return
        if is_reshaped and not is_placed_anew:
            self.clashes.append("the shape or place")
        if written.is_realigned:
            self.clashes.append("the texture alignment or smoothing groups")
        self._keys |= {
            key: self.new.keys[key] for key in ("origin", "angles") if key in self.new.keys
        }
        old = self.entity.brushes if written.lost_brushes else written.our_brushes
        if old or self.new.brushes:
            blocks = [block_of(brush) for brush in old]
            self.splicer.replace_brushes(self.entity.block, blocks, self._painted())

    def _keep_recorded_brushes(self) -> None:
        """The entity is left as it is, so its record goes on saying how we last wrote it."""
        record = self.was._replace(keys=self.now.keys, outputs=self.now.outputs)
        self._keys[RECORD_KEY] = str(record)

    def _painted(self) -> Iterable[NewBrush]:
        """The new brushes take over a material and scales that the mapper put on every old face."""
        written, brushes = self.written, self.new.brushes
        if not written.is_repainted:
            return brushes
        faces = written.faces
        drawn = [face for face in faces if face.material != NODRAW]
        if brushes and brushes[0].bottom and len(faces) - len(drawn) == len(written.our_brushes):
            faces = drawn  # the others are the bottoms that we hid
        (material, u, v, light), *others = {face.look for face in faces}
        if others or u != v or self.was.look != self.now.look:
            self.clashes.append("the textures")
            return brushes
        return [
            brush._replace(material=material, top=None, scale=u, lightmap=round(light))
            for brush in brushes
        ]
