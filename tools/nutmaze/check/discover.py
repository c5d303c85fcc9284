"""Finds the mazes of a map, and the part of its scripts and wiring that belongs to each."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from nutmaze.check.wiring import Wiring, is_script_call
from nutmaze.maze import NAMED_ROLES, SCRIPT, Manifest, maze_of, read_manifest, role_of
from nutmaze.vmf import Entity, Map, Scripts, script_names

_STRING = re.compile(r'"([^"\\\n*]{1,128})"')
_SPAWNS = re.compile(r"SpawnEntity|ForceSpawn|EntityTemplate", re.IGNORECASE)
_USED = re.compile(r"(?<![\w.])(\w+)\s*+[.(\[]")
_DECLARED = re.compile(r"\b(?:function|local)\s+(\w+)")
_GLOBAL = re.compile(r"::(\w+)\s*<-")


@dataclass(frozen=True, eq=False)
class FoundMaze:
    """One maze of a map."""

    host: Map
    wiring: Wiring
    scripts: Scripts
    script: Entity
    text: str
    manifest: Manifest | None  # None if the script is not one of ours

    @property
    def name(self) -> str | None:
        return self.manifest.name if self.manifest else None

    def find(self, name: str) -> list[Entity]:
        """Finds a name as nutmaze's script does: with an instance's fix-up, or else as it is."""
        prefix, is_named, suffix = self.script.name.lower().partition(f"{self.name}_{SCRIPT}")
        return (self.host.named(prefix + name + suffix) if is_named else []) or self.host.named(
            name
        )

    @cached_property
    def other_scripts(self) -> str:
        others = (entity for entity in self.host.entities if entity is not self.script)
        return "\n".join({self.scripts.text_of(entity) for entity in others}).lower()

    def is_named_in_scripts(self, entity: Entity) -> bool:
        """Whether another script of the map names the entity, and so may send it inputs."""
        return bool(entity.name) and f'"{entity.name.lower()}"' in self.other_scripts

    @cached_property
    def core(self) -> set[Entity]:
        """The script, what it names, and what its templates hold."""
        if self.manifest is None:
            names = _STRING.findall(self.text)
        else:
            names = list(self.manifest.entity_names)
            names += [f"{self.name}_{role}" for role in NAMED_ROLES]
            names += _STRING.findall(self.manifest.hooks)
            marked = (entity for entity in self.host.entities if maze_of(entity) == self.name)
            names += [f"{self.name}_{role_of(entity)}" for entity in marked]
        names += [value for key, value in self.script.keys.items() if key.startswith("group")]
        core = {self.script, *(entity for name in set(names) for entity in self.find(name))}
        if self.name is None:
            core.update(self._libraries())
        for maker in list(core):
            core.update(self.host.named(maker.keys.get("entitytemplate", "")))
        return core | {member for entity in core for member in self.host.members(entity)}

    def _libraries(self) -> Iterable[Entity]:
        """The host's scripts that put in the root table something that a foreign script uses."""
        used = set(_USED.findall(self.text)) - set(_DECLARED.findall(self.text))
        for entity in self.host.entities:
            if script_names(entity) and used.intersection(
                _GLOBAL.findall(self.scripts.text_of(entity))
            ):
                yield entity

    @cached_property
    def _members(self) -> set[Entity]:
        return {member for entity in self.core for member in self.host.members(entity)}

    def is_fixed(self, entity: Entity) -> bool:
        """Whether a brush entity is sure never to move, break or be switched off."""
        if entity.classname not in ("func_brush", "func_wall", "func_wall_toggle"):
            return entity.classname == "func_detail"
        is_gate = entity in self.core and entity not in self._members
        return not (is_gate or entity in self.wiring.into or self.is_named_in_scripts(entity))

    @cached_property
    def buttons(self) -> list[Entity]:
        senders = self.wiring.upstream([self.script]) | self.core
        return [e for e in self.host.entities if e in senders and e.classname == "func_button"]

    @cached_property
    def playable(self) -> tuple[Map, set[Entity]]:
        """The map to play and its active entities: the host's own scripts and timers are off."""
        senders = self.wiring.upstream(self.core)
        reached = self.wiring.downstream([*self.core, *self.buttons])
        entities, active = [], set()
        for entity in self.host.entities:
            copy = entity
            if entity not in self.core and (entity in senders or entity in reached):
                outputs = [
                    output
                    for output in entity.outputs
                    if entity in reached
                    or senders.intersection(self.wiring.targets(entity, output))
                ]
                keys = entity.keys | {"vscripts": "", "refiretime": "1000000", "userandomtime": "0"}
                copy = replace(entity, keys=keys, outputs=outputs)
            entities.append(copy)
            if entity in senders or entity in reached:
                active.add(copy)
        host = self.host
        return Map(path=host.path, root=host.root, game=host.game, entities=entities), active


def find_mazes(host: Map, wiring: Wiring, scripts: Scripts, button: str | None) -> list[FoundMaze]:
    chosen = wiring.downstream(host.named(button)) if button is not None else None
    sure, likely, possible = [], [], []
    for entity in host.entities:
        calls = [(s, output) for s, output in wiring.into.get(entity, []) if is_script_call(output)]
        if not (script_names(entity) or calls or entity.classname == "logic_script"):
            continue
        text = scripts.text_of(entity)
        manifest = read_manifest(text)
        if manifest and manifest.name is None:
            continue  # the lobby's script
        ours = manifest is not None
        maze = FoundMaze(host, wiring, scripts, entity, text, manifest)
        if chosen is not None:
            if entity in chosen or f'"{button}"'.lower() in text.lower():
                sure.append(maze)
        elif (
            ours
            or role_of(entity) == SCRIPT
            or "function generate_maze" in text
            or any("generate_maze" in output.parameter for _, output in calls)
        ):
            sure.append(maze)
        elif "maze" in f"{entity.name} {script_names(entity)}".lower() and (
            calls or _SPAWNS.search(text)
        ):
            likely.append(maze)
        elif _SPAWNS.search(text) and any(s.classname == "func_button" for s, _ in calls):
            possible.append(maze)
    return sure or likely or (possible if len(possible) == 1 else [])
