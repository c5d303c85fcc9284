"""A maze whose script nutmaze wrote. Its manifest says just what should stand for each seed."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache, partial

from nutmaze.check.discover import FoundMaze
from nutmaze.check.floor import Floor, Spot, Walk
from nutmaze.check.model import FinishedBuild, MazeModel, Moment
from nutmaze.check.report.model import FileReport
from nutmaze.engine import EDICTS
from nutmaze.geometry import Box, Point, Rect, point_text, subtract
from nutmaze.maze import Frame, Manifest, frame_of
from nutmaze.mirror import Piece, Recipe, Tile, generate, line_edges
from nutmaze.sim import Game, LiveEntity
from nutmaze.vmf import Brush, Entity

_SEED_LINE = re.compile(r"\bseed (\d+)$")
_IS_OPEN = bytes.maketrans(b"*-ox", b"\0\1\1\1")
_REQUEST = re.compile(r"(generate|replay|clear)_maze|build_seed")


class OurMaze(MazeModel):
    route_unit = "tiles"
    quiet_seconds = 0.1  # nutmaze's script never idles for two ticks in mid-build
    thinking_seconds = 0
    takes_requests_each_tick = True
    extent: Box
    ends: tuple[Point, Point]

    def __init__(self, found: FoundMaze, manifest: Manifest, recipe: Recipe) -> None:
        self.found, self.recipe = found, recipe
        self.features = manifest.features
        self.settings = settings = manifest.values
        self.marker = found.find(settings["marker"])[0]
        self.frame = (
            Frame(self.marker.origin) if "forum" in self.features else frame_of(self.marker)
        )
        sizes = (recipe.tile_size, recipe.wall_thickness)
        self._xs, self._ys = line_edges(recipe.width, *sizes), line_edges(recipe.height, *sizes)
        self.extent = self._box((self._xs[0], self._ys[0], self._xs[-1], self._ys[-1]))
        self.ends = (self.tile_floor(recipe.entrance), self.tile_floor(recipe.exit))
        self.end_reach = recipe.tile_size / 2
        self.trigger, self.trigger_output = settings["trigger"], settings.get("triggerOutput")
        self.has_race = "race" in self.features
        self.has_hooks = "hooks" in self.features
        self.players, self.player_edicts = settings["players"], settings["playerEdicts"]
        self._maze_of = lru_cache(maxsize=1)(partial(generate, recipe))
        self.entities = self._maze_of(1).entities * 9 // 8 + 8
        self.edict_limit = min(settings["edictLimit"], EDICTS)
        self.slot_limit = self.edict_limit

    def _box(self, rect: Rect) -> Box:
        sign = -1 if "forum" in self.features else 1
        left, top, right, bottom = rect
        return self.frame.box(
            (sign * left, top, sign * right, bottom), 0, self.settings["wallHeight"]
        )

    def tile_box(self, tile: Tile) -> Box:
        column, row = tile
        return self._box((self._xs[column], self._ys[row], self._xs[column + 1], self._ys[row + 1]))

    def tile_floor(self, tile: Tile) -> Point:
        x, y, _ = self.tile_box(tile).middle
        return x, y, self.frame.origin[2]

    def builds_since(self, game: Game, since: Moment) -> list[FinishedBuild]:
        return [
            FinishedBuild(line.tick, int(match[1]))
            for line in game.trace.console[since.console_lines :]
            if line.entity == self.found.script.name and (match := _SEED_LINE.search(line.text))
        ]

    def standing_build(
        self, game: Game, round_began: Moment, has_pieces: bool
    ) -> FinishedBuild | None:
        trace = game.trace
        last = Moment(0, max(round_began.console_lines, len(trace.console) - 50), 0)
        builds = self.builds_since(game, last) or self.builds_since(game, round_began)
        if not builds or has_pieces:
            return builds[-1] if builds else None
        # With no pieces, the maze has no walls, or it was cleared, or a later build failed.
        # Requests are served in order, so the last one decides, even if it came in mid-build.
        requests = (call for call in reversed(trace.calls) if _REQUEST.search(call.what))
        request = next(requests, None)
        is_cleared = request and "clear_maze" in request.what and request.tick >= round_began.tick
        is_gone = is_cleared or trace.console[-1].tick > builds[-1].tick
        return None if is_gone else builds[-1]

    def clear_before_press(self, game: Game, is_touch: bool, is_standing: bool) -> bool:
        rerolls = self.settings.get("rerollOnTouch", True) or not is_touch
        if (self.settings["reroll"] and rerolls and not self.has_race) or not is_standing:
            return False
        game.fire(self.found.script.name, "RunScriptCode", "clear_maze()")
        return True

    def clear_after_press(self, game: Game) -> bool:
        return False

    def has_heard_press(self, game: Game, since: Moment) -> bool:
        calls = game.trace.calls[since.calls :]
        return any(call.entity == self.found.script.name for call in calls)

    def _by_template(self, pieces: Iterable[Piece]) -> dict[str | None, Piece]:
        return {self.found.find(piece.template)[0].name: piece for piece in pieces}

    @cached_property
    def _items(self) -> dict[str | None, Piece]:
        return self._by_template(self.recipe.items)

    @cached_property
    def _walls(self) -> dict[str | None, Piece]:
        return self._by_template((*self.recipe.walls, *self.recipe.blocks))

    @cached_property
    def _model_walls(self) -> dict[str | None, Piece]:
        """The walls whose templates hold no brush that could stop a player."""
        host = self.found.host
        return {
            name: piece
            for name, piece in self._by_template(self.recipe.walls).items()
            if not any(
                member.is_solid and member.box.maxs[2] - member.box.mins[2] > self.player.step
                for member in host.members(host.named(str(name))[0])
            )
        }

    def barriers(self, entity: LiveEntity, source: Entity | None, report: FileReport) -> list[Box]:
        """Items and what hooks spawn are left out. What hurts or teleports players is a wall at
        any height, and a wall that is a model is taken to fill its tiles.
        """
        if entity.template in self._items or (
            self.has_hooks and entity.template not in self._walls
        ):
            return []
        if entity.hazards:
            low, high = self.extent.mins[2], self.extent.maxs[2]
            return [Box((*box.mins[:2], low), (*box.maxs[:2], high)) for box in entity.hazards]
        if not entity.classname.startswith("prop_") or source is None:
            return list(entity.solids)
        if entity.template not in self._model_walls:
            report.skip("the collision of spawned models")
            return []
        report.skip("the shape of wall models: each was taken to fill its tiles")
        piece = self._model_walls[entity.template]
        template = self.found.host.named(str(entity.template))[0]
        at = subtract(entity.origin, subtract(source.origin, template.origin))
        rect = (-piece.width / 2, -piece.depth / 2, piece.width / 2, piece.depth / 2)
        return [Frame(at, self.frame.turns).box(rect, 0, self.settings["wallHeight"])]

    def floor_level(
        self, walls: list[Box], brushes_in: Callable[[Box], list[Brush]], report: FileReport
    ) -> float:
        """The map's floor under the maze, which the marker may have missed."""
        (west, south, level), (east, north, _) = self.extent
        if self.recipe.floors:
            return level
        under = brushes_in(Box((west, south, level - 256), (east, north, level)))
        tops = [brush.box.maxs[2] for brush in under if not brush.is_displacement]
        tops = [top for top in tops if top <= level + self.player.step]
        ground = [
            z for b in under for _, _, z in b.ground(self.extent.rect, level + self.player.step)
        ]
        if ground and min(ground) < level - self.player.step < max(ground) and not tops:
            report.skip(f"the floor: it dips {level - min(ground):.0f} units below the walls")
        tops += (min(z, level) for z in ground)
        if not tops:
            report.skip("the floor: no brush was found under the maze")
        return max(tops, default=level)

    @cached_property
    def _rim(self) -> tuple[list[Rect], list[Rect]]:
        """The tiles of the first row, and those of the first column."""
        return (
            [self.tile_box((column, 0)).rect for column in range(self.recipe.width)],
            [self.tile_box((0, row)).rect for row in range(self.recipe.height)],
        )

    def tile_corners(self) -> list[Spot]:
        return [corner for rim in self._rim for rect in rim for corner in (rect[:2], rect[2:])]

    def _room_by_tile(self, floor: Floor) -> Iterable[Sequence[bool]]:
        """Row by row. Turned by a quarter, the maze's rows run along the map's Y."""
        is_turned = self.frame.turns % 2
        along_x, along_y = self._rim[::-1] if is_turned else self._rim
        rooms = floor.rooms([rect[::2] for rect in along_x], [rect[1::2] for rect in along_y])
        return zip(*rooms, strict=True) if is_turned else rooms

    def _fits_player(self, rows: Sequence[str], tile: Tile) -> bool:
        """A mask can open a thin tile that lies too close to the preview's walls to stand on."""
        walls = [
            self.tile_box((column, row))
            for row in range(max(tile[1] - 2, 0), min(tile[1] + 3, self.recipe.height))
            for column in range(max(tile[0] - 2, 0), min(tile[0] + 3, self.recipe.width))
            if rows[row][column] == "*"
        ]
        box = self.tile_box(tile)
        return Floor(self.extent.rect, walls, self.player, [corner[:2] for corner in box]).has_room(
            box.rect
        )

    def expect(self, seed: int) -> None:
        if "carves_ahead" in self.features:  # else the simulator has nothing to do between presses
            self._maze_of(seed)

    def compare(self, floor: Floor, seed: int | None, walk: Walk) -> tuple[str, int | None]:
        """A tile is a wall if a player's middle can be nowhere in it."""
        if seed is None:
            return "", None
        maze = self._maze_of(seed)
        wrong = [
            (column, row, mark)
            for row, rooms in enumerate(self._room_by_tile(floor))
            if bytes(rooms) != maze.rows[row].encode().translate(_IS_OPEN)
            for column, mark in enumerate(maze.rows[row])
            if rooms[column] == (mark == "*")
            and (mark == "*" or self._fits_player(maze.rows, (column, row)))
        ]
        if not wrong:
            return "", len(maze.route) if walk.is_through else None
        column, row, mark = wrong[0]
        fault = (
            "should be a wall, and a player fits there"
            if mark == "*"
            else "should be open, and is not"
        )
        where = point_text(self.tile_floor((column, row))[:2])
        return (
            f"tile {column},{row} at {where} {fault} (tiles unlike the preview: {len(wrong)})",
            None,
        )
