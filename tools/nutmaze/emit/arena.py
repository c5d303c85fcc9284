"""The arena: all that the complete map has round the maze, such as its world, light and spawns.

It is a file of its own, which the map places as a func_instance. So nutmaze can write it afresh
while the mapper works in the map.
"""

import zlib
from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from nutmaze.emit.buttons import button, button_box, button_rect
from nutmaze.emit.floor_plan import (
    CROWD_DEPTH,
    lobby_span,
    map_bounds,
    open_rects,
    pad_rects,
    sky_height,
)
from nutmaze.emit.landmarks import floor_districts
from nutmaze.emit.look import arena_theme, look_of
from nutmaze.emit.owners import file_stem
from nutmaze.emit.signs import END_COLOURS, signposts
from nutmaze.emit.site import point_entity
from nutmaze.engine import NODRAW, WORLD_EDGE
from nutmaze.geometry import Box, cut_out, point_text
from nutmaze.maze import (
    ARENA_KEY,
    OUTER_WALL,
    SKY_KEY,
    WAITING,
    Door,
    Frame,
    Layout,
    end_doors,
    footprint,
    role_name,
    spot_pitch,
    start_doors,
)
from nutmaze.vmf import LIGHTMAP_SCALE, NewBrush, NewEntity, write_map

SHELL = 4  # the thickness of the brushes that seal the map
_UNSEEN_LIGHTMAP = 128  # for the top of the outer wall, which only spectators see


@dataclass(frozen=True, kw_only=True)
class Arena:
    frame: Frame  # of the maze, in the arena's own file
    world: list[NewBrush]
    entities: list[NewEntity]
    sky: str

    @cached_property
    def data(self) -> bytes:
        return write_map(self.world, self.entities, is_prefab=True, sky=self.sky)

    @property
    def digest(self) -> str:
        return f"{zlib.crc32(self.data):08x}"

    def bounds(self, frame: Frame) -> Box:
        """Where the arena lies in a map whose maze is at `frame`."""
        corners = (corner for brush in self.world for corner in brush.box)
        return Box.around(frame.point(*self.frame.local(corner)) for corner in corners)

    def instance(self, frame: Frame, file: str) -> NewEntity:
        """The entity that places the arena round a maze at `frame`."""
        return point_entity(
            "func_instance",
            frame.point(*self.frame.local((0, 0, 0))),
            file=file,
            fixup_style="2",  # names stay as they are
            angles=f"0 {frame.turns * 90} 0",
            **{ARENA_KEY: self.digest, SKY_KEY: self.sky},
        )


def arena_path(map: Path) -> Path:
    return map.with_name(f"{file_stem(map)}_arena.vmf")


def arena_frame(layout: Layout) -> Frame:
    """The marker is at the map's origin, unless only a centred maze fits the world."""
    left, top, right, bottom = map_bounds(layout, OUTER_WALL + SHELL)
    if max(-left, -top, right, bottom) < WORLD_EDGE:
        return Frame()
    for grid in (64, 1):
        x, y = (
            round((low + high) / 2 / grid) * grid for low, high in ((left, right), (top, bottom))
        )
        if max(x - left, y - top, right - x, bottom - y) < WORLD_EDGE:
            return Frame((-x, y, 0))
    raise layout.config.error(
        "size",
        layout.config.size_text,
        f"with its lobby the map is {right - left:g} by {bottom - top:g} units, and the world is "
        f"{2 * WORLD_EDGE} across; use fewer tiles or a smaller tile_size",
    )


def plan_arena(layout: Layout, own_names: Container[str] = ()) -> Arena:
    """An entity whose name, in lower case, is among the mapper's `own_names` is left out."""
    config, frame = layout.config, arena_frame(layout)
    entities = [*_lights(layout, frame), *signposts(layout, frame)]
    for suffix, door in start_doors(layout).items():
        entities += _lobby_entities(layout, frame, suffix, door)
    if classname := config.profile.rules.covering_class:
        whole = frame.box(map_bounds(layout), 0, sky_height(layout))
        # An instance moves a brush entity by its origin.
        keys = {"classname": classname, "origin": point_text(whole.middle)}
        entities.append(NewEntity(keys, brushes=(NewBrush(whole, "tools/toolstrigger"),)))
    return Arena(
        frame=frame,
        world=list(_world(layout, frame)),
        entities=[e for e in entities if e.keys.get("targetname", "").lower() not in own_names],
        sky=arena_theme(config).sky,
    )


def _world(layout: Layout, frame: Frame) -> Iterator[NewBrush]:
    """The shell alone seals it, so the walls and the ground may be of any material."""
    config, look = layout.config, look_of(layout.config, is_complete=True)
    theme, height, sky = arena_theme(config), config.wall_height, sky_height(layout)
    bounds, shell = map_bounds(layout), map_bounds(layout, OUTER_WALL + SHELL)
    pads, rooms = pad_rects(layout), open_rects(layout)
    maze, walls = footprint(layout), cut_out(bounds, rooms)
    corner, coarse = frame.point(*maze[:2]), _maze_lightmap(layout)
    outside = [Box((*room[:2], 0), (*room[2:], 1)).grown(1) for room in rooms if room != maze]
    for rect in walls:
        is_in_lobby = any(map(Box((*rect[:2], 0), (*rect[2:], 1)).overlaps, outside))
        yield look.wall_brush(frame.box(rect, 0, height), corner)._replace(
            lightmap=LIGHTMAP_SCALE if is_in_lobby else coarse, top_lightmap=_UNSEEN_LIGHTMAP
        )
    ground = look.ground or theme.ground
    for rect, material in floor_districts(layout):
        yield NewBrush(frame.box(rect, -16, 0), NODRAW, top=material, lightmap=coarse)
    for rects, material in ((cut_out(bounds, [maze, *pads]), ground), (pads, theme.trim)):
        yield from (NewBrush(frame.box(rect, -16, 0), NODRAW, top=material) for rect in rects)
    for rects, bottom, top, material in (
        (walls, height, sky, "tools/toolsplayerclip"),
        ([shell], -16 - SHELL, -16, NODRAW),
        (cut_out(shell, [bounds]), -16, sky, "tools/toolsskybox"),
        ([shell], sky, sky + SHELL, "tools/toolsskybox"),
    ):
        yield from (NewBrush(frame.box(rect, bottom, top), material) for rect in rects)


def _maze_lightmap(layout: Layout) -> int:
    """The maze's walls cast no baked shadows, so a large floor needs few samples of light."""
    return next((scale for scale in (16, 32, 64) if max(layout.units) <= 128 * scale), 128)


def _lights(layout: Layout, frame: Frame) -> Iterator[NewEntity]:
    theme, doors = arena_theme(layout.config), end_doors(layout)
    hdr = {"_lightHDR": "-1 -1 -1 1", "_lightscaleHDR": "1"}
    yield point_entity(
        "light_environment",
        frame.point(*doors["entrance"].point(0, CROWD_DEPTH), layout.config.wall_height + 32),
        _light=theme.sunlight,
        _ambient=theme.ambient,
        _ambientHDR="-1 -1 -1 1",
        _AmbientScaleHDR="1",
        pitch=str(theme.sun_pitch),
        angles=f"0 {theme.sun_yaw % 360} 0",
        **hdr,
    )
    for key, door in doors.items():
        origin = frame.point(*door.point(0, 72), 64)
        yield point_entity(
            "light", origin, _light=f"{END_COLOURS[key]} 60", _quadratic_attn="1", **hdr
        )


def _lobby_entities(layout: Layout, frame: Frame, suffix: str, door: Door) -> Iterator[NewEntity]:
    config = layout.config
    middle = sum(lobby_span(door)) / 2
    crowd = frame.point(*door.point(middle, CROWD_DEPTH))
    name = role_name(config, WAITING + suffix)
    yield point_entity("info_target", crowd, targetname=name, angles="0 0 0")
    if config.has_own_trigger:
        # This button and the target below stand in for the mapper's own entities.
        stand_in = button(
            config, button_box(frame, button_rect(door, 0, door.aside)), is_complete=True
        )
        yield stand_in._replace(keys=stand_in.keys | {"targetname": config.trigger})
    if config.has_destination and not suffix:
        yield point_entity("info_target", crowd, targetname=config.at_finish, angles="0 0 0")
    game, pitch = config.profile, spot_pitch(config)
    for row in range(4 if config.is_symmetric else 8):
        for column in range(8):
            team = bool(suffix) if config.is_symmetric else column >= 4
            at = door.point(middle + (column - 3.5) * pitch, CROWD_DEPTH + (row - 3.5) * pitch)
            angles = f"0 {door.inward_yaw} 0"
            yield point_entity(
                game.spawn_classes[team],
                frame.point(*at, 16),
                angles=angles,
                **game.spawn_keys[team],
            )
