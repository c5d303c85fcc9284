"""Draws text, on the screen or in the world."""

from pyglet import gl
from pyglet.math import Mat4

from nutmaze.geometry import Point
from nutmaze.viewer.graphics import Program, Texture
from nutmaze.viewer.text import Colour, text_image

_MOST_KEPT = 100


class Labels:
    def __init__(self) -> None:
        self._program = Program("image", "image")
        self._textures: dict[tuple[object, ...], Texture] = {}  # the last used is last

    def texture(
        self, text: str, size: int, colour: Colour, width: float = 4000, backing: int = 0
    ) -> Texture:
        key = (text, size, colour, width, backing)
        texture = self._textures.pop(key, None)
        if texture is None:
            texture = Texture.of(text_image(text, size, colour, width, backing))
            if not backing:  # a sign is seen from any distance
                gl.glGenerateMipmap(gl.GL_TEXTURE_2D)
                texture.set(gl.GL_TEXTURE_MIN_FILTER, gl.GL_LINEAR_MIPMAP_LINEAR)
        self._textures[key] = texture
        if len(self._textures) > _MOST_KEPT:
            self._textures.pop(next(iter(self._textures))).delete()
        return texture

    def draw(self, texture: Texture, camera: Mat4, corner: Point, right: Point, up: Point) -> None:
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
        texture.bind()
        self._program.draw_quad(camera=camera, corner=corner, right=right, up=up)
        gl.glDisable(gl.GL_BLEND)
