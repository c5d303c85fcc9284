"""Where the scene is seen from: the player's eyes, above, or the sun."""

import math
from typing import NamedTuple

from pyglet.math import Mat4, Vec3

from nutmaze.engine import WORLD_EDGE
from nutmaze.geometry import Box, Point, Transform, dot, subtract

_EYES_FIELD = 74  # degrees from top to bottom, as in the games
_ABOVE_FIELD = 44
_ABOVE_PITCH = 44


class Camera(NamedTuple):
    origin: Point
    pitch: float
    yaw: float
    field: float = _EYES_FIELD
    near: float = 4

    @property
    def axes(self) -> list[Point]:
        """Forward, left and up."""
        turn = Transform.of((0, 0, 0), (self.pitch, self.yaw, 0)).turn
        return [turn((1, 0, 0)), turn((0, 1, 0)), turn((0, 0, 1))]

    @property
    def view(self) -> Mat4:
        forward, _, up = self.axes
        origin = Vec3(*self.origin)
        return Mat4.look_at(origin, origin + Vec3(*forward), Vec3(*up))

    def matrix(self, aspect: float) -> Mat4:
        far = self.near + 8 * WORLD_EDGE
        return Mat4.perspective_projection(aspect, self.near, far, self.field) @ self.view


def camera_above(points: list[Point], yaw: float, aspect: float) -> Camera:
    """Looks down on some points from as near as shows them all."""
    middle = Box.around(points).middle
    camera = Camera(middle, _ABOVE_PITCH, yaw, _ABOVE_FIELD)
    (forward, left, up), slope = camera.axes, math.tan(math.radians(_ABOVE_FIELD / 2))
    corners = [subtract(point, middle) for point in points]

    def span(axis: Point, slope: float) -> tuple[float, float]:
        """The distance at which the corners just fit along an axis, and the shift along it."""
        high = max(dot(corner, axis) - slope * dot(corner, forward) for corner in corners)
        low = min(dot(corner, axis) + slope * dot(corner, forward) for corner in corners)
        return (high - low) / slope / 2, (high + low) / 2

    (tall, rise), (wide, aside) = span(up, slope), span(left, slope * aspect)
    distance = max(tall, wide, 512)
    place = Transform.of(middle, (_ABOVE_PITCH, yaw, 0)).apply((-distance, aside, rise))
    return camera._replace(origin=place, near=distance / 8)


def sun_matrix(centre: Point, radius: float, pitch: float, yaw: float) -> Mat4:
    depth = 2 * radius + 2048
    projection = Mat4.orthogonal_projection(-radius, radius, -radius, radius, -depth, depth)
    return projection @ Camera(centre, pitch, yaw).view
