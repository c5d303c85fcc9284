"""A map's entities and brushes, as the compiler sees them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from nutmaze.engine import is_solid_prop, reaches_game, spawns_solid, takes_edict
from nutmaze.games import DEFAULT_GAME, Profile
from nutmaze.geometry import Box, Point, point_text, read_number, read_point, subtract
from nutmaze.vmf.brushes import Brush
from nutmaze.vmf.fixup import Fixup
from nutmaze.vmf.outputs import Output, name_matches
from nutmaze.vmf.scan import Block, line_at

PROXY = "func_instance_io_proxy"
_TEMPLATE_KEYS = [f"template{number:02}" for number in range(1, 17)]


@dataclass(eq=False, kw_only=True)
class Entity:
    path: Path
    block: Block
    keys: dict[str, str]  # in lower case; of repeated keys the last counts
    outputs: list[Output]
    brushes: list[Brush]
    is_hidden: bool = False  # in Hammer, which leaves it out of a compile
    drawn_origin: Point | None = None  # in its own file, if an instance has moved it

    @property
    def classname(self) -> str:
        return self.keys.get("classname", "").lower()

    @property
    def name(self) -> str:
        return self.keys.get("targetname", "")

    @property
    def origin(self) -> Point:
        return read_point(self.keys.get("origin", ""))

    @property
    def angles(self) -> Point:
        return read_point(self.keys.get("angles", ""))

    @property
    def flags(self) -> int:
        return int(read_number(self.keys.get("spawnflags", "")))

    @property
    def box(self) -> Box:
        corners = [corner for brush in self.brushes for corner in brush.box]
        return Box.around(corners or [self.origin])

    def model_box(self, brush: Brush) -> Box:
        """A brush as the compiler stores it: from the entity's origin, in the entity's own file.

        A turned instance does not turn it. It sets the entity's `angles`, for the game to apply.
        """
        return brush.as_drawn.box.moved(subtract((0, 0, 0), self.drawn_origin or self.origin))

    @property
    def is_solid(self) -> bool:
        return bool(self.brushes) and spawns_solid(self.classname, self.flags, self.keys)

    @property
    def line(self) -> int:
        return line_at(self.block.data, self.block.start)

    @property
    def place(self) -> str:
        return f"line {self.line} of {self.path}"

    def __str__(self) -> str:
        where = point_text(self.origin if "origin" in self.keys else self.box.middle)
        return f"{self.classname} {self.name} at {where}".replace("  ", " ")


@dataclass(frozen=True)
class Instance:
    """What one func_instance brought into a map."""

    path: Path
    root: Block
    fixup: Fixup
    entities: list[Entity]

    def named(self, name: str) -> list[Entity]:
        """By the name that the instance's own file uses."""
        fixed = self.fixup.name(name).lower()
        return [entity for entity in self.entities if entity.name.lower() == fixed]


@dataclass(eq=False, kw_only=True)
class Map:
    path: Path
    root: Block
    game: Profile = DEFAULT_GAME
    entities: list[Entity] = field(default_factory=list)
    world: list[Brush] = field(default_factory=list)
    instances: dict[Entity, Instance] = field(default_factory=dict)  # by the func_instance
    instance_files: set[Path] = field(default_factory=set)  # those of hidden instances too
    unread_instances: list[str] = field(default_factory=list)
    is_compiled: bool = False  # read from a .bsp
    lacks: tuple[str, ...] = ()  # what a .bsp has not got, since vvis or vrad did not run

    @cached_property
    def _by_name(self) -> dict[str, list[Entity]]:
        by_name: dict[str, list[Entity]] = {}
        for entity in self.entities:
            if entity.name:
                by_name.setdefault(entity.name.lower(), []).append(entity)
        return by_name

    def named(self, pattern: str) -> list[Entity]:
        if "*" not in pattern:
            return self._by_name.get(pattern.lower(), [])
        names = (name for name in self._by_name if name_matches(pattern, name))
        return [entity for name in names for entity in self._by_name[name]]

    def members(self, template: Entity) -> list[Entity]:
        """Without func_detail, prop_static and the like, which the compiler removes."""
        patterns = filter(None, map(template.keys.get, _TEMPLATE_KEYS))
        named = (entity for name in patterns for entity in self.named(name))
        return [e for e in named if e is not template and reaches_game(e.classname, e.name)]

    @cached_property
    def templated(self) -> frozenset[Entity]:
        """The entities that templates take out of the map as it loads."""
        return frozenset(
            member
            for entity in self.entities
            if entity.classname == "point_template" and not entity.flags & 1
            for member in self.members(entity)
        )

    def solid_brushes(self, entities: Iterable[Entity]) -> list[Brush]:
        """The world's brushes, and those of these entities that stand solid as the map starts."""
        solids = (entity for entity in entities if entity.is_solid and entity not in self.templated)
        return self.world + [brush for entity in solids for brush in entity.brushes]

    def solid_props(self, region: Box) -> list[Entity]:
        """The props whose origins lie in a region. Their shapes are in files that are not read."""
        props = (e for e in self.entities if is_solid_prop(e.classname, e.flags, e.keys))
        return [prop for prop in props if region.holds(prop.origin) and prop not in self.templated]

    @property
    def player_spawns(self) -> list[Entity]:
        spawns = (entity for entity in self.entities if entity.classname in self.game.spawn_classes)
        return [spawn for spawn in spawns if spawn.keys.get("enabled") != "0"]

    @property
    def worldspawn(self) -> Entity:
        """The world's own keys. It is not among `entities`, and its brushes are in `world`."""
        block, _ = next(self.root.find("world"))
        keys = {key.lower(): value for key, value in block.pairs()}
        return Entity(path=self.path, block=block, keys=keys, outputs=[], brushes=[])

    @property
    def is_prefab(self) -> bool:
        """Whether the file says that it is made to be put into other maps."""
        own = {entity.classname for entity in self.entities if entity.path == self.path}
        return not self.is_compiled and (
            self.setting("versioninfo", "prefab") == "1"
            or self.path.stem.lower().endswith("_prefab")
            or not own.isdisjoint((PROXY, "func_instance_parms"))
        )

    @property
    def has_cordon(self) -> bool:
        return "1" in (self.setting("cordons", "active"), self.setting("cordon", "active"))

    def count_edicts(self, entities: Iterable[Entity]) -> int:
        return sum(
            reaches_game(entity.classname, entity.name)
            and takes_edict(entity.classname)
            and entity not in self.templated
            for entity in entities
        )

    def setting(self, block_name: str, key: str) -> str:
        """A keyvalue of a top-level block such as `versioninfo`."""
        pairs = (pair for block, _ in self.root.find(block_name) for pair in block.pairs())
        return next((value for name, value in pairs if name.lower() == key), "")
