"""Draws one frame: the brushes with the sun's shadows, the sky, signs and the route."""

import math
from itertools import product

from pyglet import gl
from pyglet.math import Mat4

from nutmaze.engine import WORLD_EDGE
from nutmaze.geometry import Box, Point, Transform, read_number, read_point
from nutmaze.viewer.camera import Camera, camera_above, sun_matrix
from nutmaze.viewer.graphics import Canvas, Model, Program, placing
from nutmaze.viewer.labels import Labels
from nutmaze.viewer.meshes import Mesh, arrow_mesh, route_mesh
from nutmaze.viewer.messages import plain
from nutmaze.viewer.session import Session
from nutmaze.viewer.stage import Stage

_HORIZON = (0.8, 0.87, 0.94)
_SHADOW_RADIUS = 1536  # units round the player that have shadows
_HAZE = 1 / 9000
_SIGN_PIXELS = 64
_QUIET_TICKS = 12  # without a change, before the route is sought again


class Renderer:
    def __init__(self, shadow_pixels: int) -> None:
        self.labels = Labels()
        self._solid, self._depth = Program("solid", "solid"), Program("solid", "depth")
        self._sky, self._arrow = Program("sky", "sky"), Model(arrow_mesh())
        self._shadows = Canvas((shadow_pixels, shadow_pixels), has_colour=False)
        depth = self._shadows.depth
        depth.bind()
        depth.set(gl.GL_TEXTURE_COMPARE_MODE, gl.GL_COMPARE_REF_TO_TEXTURE)
        depth.set(gl.GL_TEXTURE_WRAP_S, gl.GL_CLAMP_TO_BORDER)
        depth.set(gl.GL_TEXTURE_WRAP_T, gl.GL_CLAMP_TO_BORDER)
        unshaded = (gl.GLfloat * 4)(1, 1, 1, 1)
        gl.glTexParameterfv(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_BORDER_COLOR, unshaded)
        self._route = Model(Mesh())
        self._stage: Stage | None = None

    def _start(self, session: Session) -> Stage:
        if self._stage is not None:
            self._stage.delete()
        entities = session.game.map.entities
        sun = next((e.keys for e in entities if e.classname == "light_environment"), {})
        pitch = -read_number(sun.get("pitch", "")) or 55
        self._sun = (min(max(pitch, 35), 80), read_point(sun.get("angles", "0 210 0"))[1])
        light = read_point(sun.get("_light", "255 245 225"))
        self._sunlight = tuple(part / max(*light, 1) for part in light)
        self._shadowed: object = None  # what the shadows were last drawn for
        self._routed = self._changed = (-1, 0)  # the stage's version, and the tick
        self._route.place([])
        return Stage(session.game)

    def draw(self, session: Session, canvas: Canvas, is_above: bool, share: float = 1) -> None:
        if self._stage is None or self._stage.game is not session.game:
            self._stage = self._start(session)
        stage, aspect = self._stage, canvas.size[0] / canvas.size[1]
        stage.catch_up()
        eyes = session.eyes(share)
        if is_above:
            points = _overview(session, stage, eyes)
            box, camera = Box.around(points), camera_above(points, session.yaw, aspect)
            centre, radius = _snapped(box.middle), math.dist(*box) // 1024 * 512 + 1024
            ceiling = (eyes[2] + 160) // 64 * 64
        else:
            camera = Camera(eyes, session.pitch, session.yaw)
            centre, radius, ceiling = _snapped(eyes), _SHADOW_RADIUS, 4.0 * WORLD_EDGE
        gl.glEnable(gl.GL_DEPTH_TEST)
        gl.glEnable(gl.GL_CULL_FACE)
        gl.glDepthFunc(gl.GL_LEQUAL)
        sun, matrix = sun_matrix(centre, radius, *self._sun), camera.matrix(aspect)
        if self._shadowed != (stage.version, sun, ceiling):
            self._shadowed = (stage.version, sun, ceiling)
            self._depth.use(camera=sun, ceiling=ceiling, casts_shadows=1.0)
            _draw_models(stage.models, self._shadows)
        self._shadows.depth.bind()
        self._solid.use(
            camera=matrix,
            sun_camera=sun,
            to_sun=tuple(-part for part in Camera(centre, *self._sun).axes[0]),
            sunlight=self._sunlight,
            shadow_texel=2 * radius / self._shadows.size[0],
            ceiling=ceiling,
            haze=0.0 if is_above else _HAZE,
            horizon=_HORIZON,
            casts_shadows=0.0,
        )
        _draw_models(stage.nearest_first(_snapped(eyes, 128)), canvas)
        self._draw_sky(camera, aspect)
        self._draw_signs(stage, matrix)
        gl.glDisable(gl.GL_DEPTH_TEST)
        if is_above:
            self._shadows.depth.bind()
            self._solid.use()
            self._draw_route(session, stage, radius / 100)
            self._arrow.place([placing(Transform.of(eyes, (0, session.yaw, 0)), radius / 45)])
            self._arrow.draw()

    def _draw_sky(self, camera: Camera, aspect: float) -> None:
        (forward, left, up), slope = camera.axes, math.tan(math.radians(camera.field / 2))
        self._sky.draw_quad(
            forward=forward,
            right=tuple(-part * slope * aspect for part in left),
            up=tuple(part * slope for part in up),
            horizon=_HORIZON,
        )

    def _draw_signs(self, stage: Stage, camera: Mat4) -> None:
        """A sign starts at its entity, and is read while looking the way that the entity does."""
        for sign in stage.signs.values():
            keys = {} if sign.source is None else stage.game.sources[sign.source].keys
            red, green, blue = (
                int(part) % 256 for part in read_point(keys.get("color", "255 " * 3))
            )
            texture = self.labels.texture(plain(sign.message), _SIGN_PIXELS, (red, green, blue))
            scale = read_number(keys.get("textsize", "10")) / _SIGN_PIXELS
            place, (width, height) = Transform.of(sign.origin, sign.angles), texture.size
            right, up = place.turn((0, -width * scale, 0)), place.turn((0, 0, height * scale))
            corner = place.apply((0, 0, -0.15 * _SIGN_PIXELS * scale))
            self.labels.draw(texture, camera, corner, right, up)

    def _draw_route(self, session: Session, stage: Stage, width: float) -> None:
        """The search is too slow for every frame, so it waits until the walls are still."""
        version, tick = stage.version, session.game.tick
        if self._changed[0] != version:
            self._changed = (version, tick)
        is_still = tick - self._changed[1] >= _QUIET_TICKS
        is_overdue = self._routed[0] < 0 or tick - self._routed[1] > 10 * _QUIET_TICKS
        if self._routed[0] != version and (is_still or is_overdue):
            self._routed = (version, tick)
            self._route.delete()
            self._route = Model(route_mesh([guide.route() for guide in session.guides], width))
            self._route.place([placing(Transform.of((0, 0, 0), (0, 0, 0)))])
        self._route.draw()


def _draw_models(models: list[Model], canvas: Canvas) -> None:
    canvas.bind()
    gl.glClear(gl.GL_DEPTH_BUFFER_BIT)
    for model in models:
        model.draw()


def _overview(session: Session, stage: Stage, eyes: Point) -> list[Point]:
    """The corners of the mazes, or of the whole map if their extent is unknown, and the player."""
    boxes = [guide.extent for guide in session.guides if guide.extent] or [stage.bounds]
    boxes = [box.grown(64) for box in boxes] + [Box(eyes, eyes).grown(96)]
    return [(x, y, z) for box in boxes for x, y, z in product(*zip(*box, strict=True))]


def _snapped(point: Point, grid: int = 512) -> Point:
    x, y, z = (round(part / grid) * grid for part in point)
    return x, y, z
