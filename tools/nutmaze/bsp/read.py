"""Reads a compiled map into the same model as a .vmf, so that the same rules can judge it."""

import re
from dataclasses import dataclass
from pathlib import Path

from nutmaze.bsp.brushes import Geometry
from nutmaze.bsp.opening import open_bsp
from nutmaze.bsp.pack import pack_name, read_pack
from nutmaze.errors import MapError
from nutmaze.games import game_of
from nutmaze.geometry import Transform
from nutmaze.vmf import (
    MAX_SCRIPT_BYTES,
    PROXY,
    SCRIPTS,
    Block,
    Entity,
    Map,
    Output,
    Script,
    Scripts,
    scan_blocks,
    script_file,
)

_OPENING = re.compile(rb'("[^"]*")|\{')  # a quoted brace opens nothing
# Among the keys, an output is known by its five fields, of which the last two are numbers.
_OUTPUT = re.compile(r"(?:[^,\x1b]*[,\x1b]){3}[-+.\de]+[,\x1b]-?\d+|(?:[^\x1b]*\x1b){4}.*")
_NEVER_TURN = ("func_wall", "func_wall_toggle", "func_illusionary")  # they reset their angles
_MOST_PROXY_STEPS = 8
_LATER_STAGES = {
    "visibility data (vvis)": ("VISIBILITY",),
    "lighting (vrad)": ("LIGHTING", "LIGHTING_HDR"),
}


@dataclass(eq=False, kw_only=True)
class CompiledEntity(Entity):
    @property
    def line(self) -> int:
        return 0

    @property
    def place(self) -> str:
        return str(self.path)


def read_compiled(path: Path) -> Map:
    with open_bsp(path) as bsp:
        from srctools.bsp import BSP_LUMPS

        # With a name for each block, the lump reads as a .vmf does.
        text = _OPENING.sub(
            lambda match: match[1] or b"entity{", bsp.lumps[BSP_LUMPS.ENTITIES].data
        )
        text = text.replace(b"entity", b"world", 1)
        try:
            root = scan_blocks(text, path)
        except MapError:
            raise ValueError("its entities cannot be read") from None
        geometry = Geometry(bsp, path)
        whole = Map(
            path=path,
            root=root,
            entities=[_entity(path, block, geometry) for block, _ in root.find("entity")],
            world=[*geometry.brushes(0), *geometry.displacements()],
            is_compiled=True,
            lacks=tuple(
                what
                for what, lumps in _LATER_STAGES.items()
                if not any(bsp.get_lump(BSP_LUMPS[lump]) for lump in lumps)
            ),
        )
    whole.game = game_of([entity.keys for entity in whole.entities])
    for entity in whole.entities:
        entity.outputs = _past_proxies(whole, entity.outputs)
    return whole


def _entity(path: Path, block: Block, geometry: Geometry) -> Entity:
    pairs = block.pairs()
    entity = CompiledEntity(
        path=path,
        block=block,
        keys={key.lower(): value for key, value in pairs if not _OUTPUT.fullmatch(value)},
        outputs=[Output.read(key, value) for key, value in pairs if _OUTPUT.fullmatch(value)],
        brushes=[],
        drawn_origin=(0, 0, 0),
    )
    if model := re.fullmatch(r"\*(\d+)", entity.keys.get("model", "")):
        angles = (0, 0, 0) if entity.classname in _NEVER_TURN else entity.angles
        entity.brushes = geometry.brushes(int(model[1]), Transform.of(entity.origin, angles))
    return entity


def _past_proxies(whole: Map, outputs: list[Output]) -> list[Output]:
    """A proxy's input OnProxyRelay1 fires its output of that name, and so on."""
    for _ in range(_MOST_PROXY_STEPS):
        joined = []
        for output in outputs:
            proxies = [each for each in whole.named(output.target) if each.classname == PROXY]
            relays = [
                r for p in proxies for r in p.outputs if r.event.lower() == output.input.lower()
            ]
            joined += [
                relay._replace(
                    event=output.event, delay=output.delay + relay.delay, times=output.times
                )
                for relay in relays
            ] or [output]
        if joined == outputs or len(joined) > 1000:
            break
        outputs = joined
    return outputs


class PackedScripts(Scripts):
    """The scripts inside a compiled map. Their names are only looked up, never opened."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._files = {pack_name(name): data for name, data in read_pack(path).items()}

    def read(self, name: str) -> Script | None:
        name = pack_name(SCRIPTS + script_file(name))
        source = self._files.get(name)
        if source is None or ".." in name.split("/"):
            return None
        if len(source) > MAX_SCRIPT_BYTES:
            raise MapError(f"{self._path}: {name} has {len(source)} bytes; the limit is 4 MB")
        return Script(f"{self._path}/{name}", source)

    def __str__(self) -> str:
        return f"the files packed in {self._path}"
