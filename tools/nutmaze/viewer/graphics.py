"""The few OpenGL objects that the window needs."""

import ctypes
from array import array
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from PIL import Image
from pyglet import gl
from pyglet.graphics.shader import Shader
from pyglet.math import Mat4

from nutmaze.geometry import Transform
from nutmaze.viewer.display import NoWindow
from nutmaze.viewer.meshes import LAYOUT, Mesh


def _new(generate: Callable[..., Any]) -> Any:
    name = gl.GLuint()
    generate(1, name)
    return name


class Program:
    """pyglet's own ShaderProgram refuses a shadow sampler."""

    def __init__(self, vertex: str, fragment: str) -> None:
        self._name, self._no_vertices = gl.glCreateProgram(), _new(gl.glGenVertexArrays)
        for file, kind in ((f"{vertex}.vert", "vertex"), (f"{fragment}.frag", "fragment")):
            shader = Shader(
                Path(__file__).with_name("shaders").joinpath(file).read_text("utf-8"), kind
            )
            gl.glAttachShader(self._name, shader.id)
        gl.glLinkProgram(self._name)
        is_linked = gl.GLint()
        gl.glGetProgramiv(self._name, gl.GL_LINK_STATUS, is_linked)
        if not is_linked.value:
            raise NoWindow(f"the graphics driver refuses the shader {fragment}; update it")

    def use(self, **uniforms: float | Sequence[float]) -> None:
        """Each is a number, a vector of 3 or a matrix of 16."""
        gl.glUseProgram(self._name)
        for name, value in uniforms.items():
            location = gl.glGetUniformLocation(self._name, name.encode())
            if isinstance(value, int | float):
                gl.glUniform1f(location, value)
            elif len(value) == 3:
                gl.glUniform3f(location, *value)
            else:
                gl.glUniformMatrix4fv(location, 1, False, (gl.GLfloat * 16)(*value))

    def draw_quad(self, **uniforms: float | Sequence[float]) -> None:
        self.use(**uniforms)
        gl.glBindVertexArray(self._no_vertices)
        gl.glDrawArrays(gl.GL_TRIANGLE_STRIP, 0, 4)


class Model:
    """A mesh on the graphics card, and the places where copies of it are drawn."""

    def __init__(self, mesh: Mesh) -> None:
        self.vertices, self._copies = len(mesh.indices), 0
        self._array = _new(gl.glGenVertexArrays)
        self._buffers = [_new(gl.glGenBuffers) for _ in range(3)]  # vertices, placings, indices
        gl.glBindVertexArray(self._array)
        indices = mesh.indices.tobytes()
        gl.glBindBuffer(gl.GL_ELEMENT_ARRAY_BUFFER, self._buffers[2])
        gl.glBufferData(gl.GL_ELEMENT_ARRAY_BUFFER, len(indices), indices, gl.GL_STATIC_DRAW)
        location = 0
        for is_per_copy, sizes in enumerate((LAYOUT, (4, 4, 4))):
            gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffers[is_per_copy])
            for index, size in enumerate(sizes):
                offset = 4 * sum(sizes[:index])
                gl.glEnableVertexAttribArray(location)
                gl.glVertexAttribPointer(location, size, gl.GL_FLOAT, False, 4 * sum(sizes), offset)
                gl.glVertexAttribDivisor(location, is_per_copy)
                location += 1
        self._fill(0, mesh.floats.tobytes())

    def _fill(self, buffer: int, data: bytes) -> None:
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffers[buffer])
        gl.glBufferData(gl.GL_ARRAY_BUFFER, len(data), data, gl.GL_DYNAMIC_DRAW)

    def place(self, placings: Iterable[bytes]) -> None:
        data = b"".join(placings)
        self._copies = len(data) // 48
        self._fill(1, data)

    def draw(self) -> None:
        if self._copies and self.vertices:
            gl.glBindVertexArray(self._array)
            gl.glDrawElementsInstanced(
                gl.GL_TRIANGLES, self.vertices, gl.GL_UNSIGNED_INT, 0, self._copies
            )

    def delete(self) -> None:
        gl.glDeleteVertexArrays(1, self._array)
        for buffer in self._buffers:
            gl.glDeleteBuffers(1, buffer)


def placing(transform: Transform, scale: float = 1) -> bytes:
    rows = zip(transform.rows, transform.offset, strict=True)
    floats = (part for (x, y, z), at in rows for part in (x * scale, y * scale, z * scale, at))
    return array("f", floats).tobytes()


class Texture:
    """Colours are in the order of a window's, BGRA, which software OpenGL copies far faster."""

    def __init__(self, size: tuple[int, int], kind: int, pixels: bytes | None = None) -> None:
        self.size, self.name = size, _new(gl.glGenTextures)
        parts = gl.GL_BGRA if kind == gl.GL_RGBA else gl.GL_DEPTH_COMPONENT
        self.bind()
        gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, kind, *size, 0, parts, gl.GL_UNSIGNED_BYTE, pixels)
        self.set(gl.GL_TEXTURE_MIN_FILTER, gl.GL_LINEAR)
        self.set(gl.GL_TEXTURE_WRAP_S, gl.GL_CLAMP_TO_EDGE)
        self.set(gl.GL_TEXTURE_WRAP_T, gl.GL_CLAMP_TO_EDGE)

    @classmethod
    def of(cls, image: Image.Image) -> Texture:
        """Its colours are multiplied by its alpha, so that shrinking it leaves no dark fringe."""
        return cls(image.size, gl.GL_RGBA, image.convert("RGBa").tobytes("raw", "BGRa"))

    def bind(self) -> None:
        gl.glBindTexture(gl.GL_TEXTURE_2D, self.name)

    def set(self, parameter: int, value: int) -> None:
        gl.glTexParameteri(gl.GL_TEXTURE_2D, parameter, value)

    def delete(self) -> None:
        gl.glDeleteTextures(1, self.name)


class Canvas:
    """Something to draw on other than the window."""

    def __init__(self, size: tuple[int, int], has_colour: bool = True) -> None:
        self.size, self._name = size, _new(gl.glGenFramebuffers)
        self.depth = Texture(size, gl.GL_DEPTH_COMPONENT24)
        self._textures = {gl.GL_DEPTH_ATTACHMENT: self.depth}
        self.bind()
        if has_colour:
            self._textures[gl.GL_COLOR_ATTACHMENT0] = Texture(size, gl.GL_RGBA)
        else:
            gl.glDrawBuffer(gl.GL_NONE)
            gl.glReadBuffer(gl.GL_NONE)
        for role, texture in self._textures.items():
            gl.glFramebufferTexture2D(gl.GL_FRAMEBUFFER, role, gl.GL_TEXTURE_2D, texture.name, 0)

    def bind(self) -> None:
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._name)
        gl.glViewport(0, 0, *self.size)

    def show(self, program: Program, size: tuple[int, int]) -> None:
        """Scales it onto the window with the image program, and goes on drawing there.

        glBlitFramebuffer takes three times as long in software.
        """
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, 0)
        gl.glViewport(0, 0, *size)
        gl.glDisable(gl.GL_CULL_FACE)
        colour = self._textures[gl.GL_COLOR_ATTACHMENT0]
        colour.bind()
        if self.size[0] < size[0]:  # only software draws it smaller, and smoothing is slow there
            colour.set(gl.GL_TEXTURE_MIN_FILTER, gl.GL_NEAREST)
            colour.set(gl.GL_TEXTURE_MAG_FILTER, gl.GL_NEAREST)
        program.draw_quad(camera=Mat4(), corner=(-1, 1, 0), right=(2, 0, 0), up=(0, -2, 0))

    def image(self) -> Image.Image:
        pixels = ctypes.create_string_buffer(4 * self.size[0] * self.size[1])
        self.bind()
        gl.glReadPixels(0, 0, *self.size, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)
        return Image.frombytes("RGB", self.size, pixels.raw, "raw", "RGBX", 0, -1)

    def delete(self) -> None:
        gl.glDeleteFramebuffers(1, self._name)
        for texture in self._textures.values():
            texture.delete()
