"""Text as pictures, in a font that has its letters."""

import contextlib
import subprocess
from collections.abc import Iterator
from functools import cache

from PIL import Image, ImageDraw, ImageFont

type Colour = tuple[int, int, int]
type Font = ImageFont.FreeTypeFont | ImageFont.ImageFont

# Those of Windows and macOS, which Pillow finds by name. Elsewhere fontconfig is asked.
_CHINESE_FONTS = (
    "msyh.ttc",
    "simsun.ttc",
    "Hiragino Sans GB.ttc",
    "STHeiti Medium.ttc",
    "PingFang.ttc",
    "Arial Unicode.ttf",
)


def _chinese_font_files() -> Iterator[tuple[str, int]]:
    """Each file, and the number of the font in it."""
    with contextlib.suppress(OSError, ValueError, subprocess.SubprocessError):
        command = ["fc-match", "--format=%{index} %{lang} %{file}", "sans-serif:lang=zh-cn"]
        found = subprocess.run(command, capture_output=True, text=True, check=True, timeout=5)
        index, languages, file = found.stdout.split(" ", 2)
        if "zh-cn" in languages:
            yield file, int(index)
    yield from ((name, 0) for name in _CHINESE_FONTS)


@cache
def chinese_font() -> ImageFont.FreeTypeFont | None:
    for file, index in _chinese_font_files():
        with contextlib.suppress(OSError):
            return ImageFont.truetype(file, index=index)
    return None


@cache
def _font(size: int, is_ascii: bool) -> Font:
    font = None if is_ascii else chinese_font()
    return font.font_variant(size=size) if font else ImageFont.load_default(size)


def _wrapped(text: str, font: Font, width: float) -> Iterator[str]:
    """Lines break at a space, or anywhere in text that has none."""
    for line in text.split("\n"):
        while (length := font.getlength(line)) > width and len(line) > 1:
            end = max(int(len(line) * width / length), 1)
            while end > 1 and font.getlength(line[:end]) > width:
                end -= 1
            space = line.rfind(" ", end // 2, end)
            end = space if space > 0 else end
            yield line[:end]
            line = line[end:].lstrip()
        yield line


def text_image(
    text: str, size: int, colour: Colour, width: float = 4000, backing: int = 0
) -> Image.Image:
    """`backing` is the opacity, up to 255, of a dark plate behind the text."""
    font, margin = _font(size, text.isascii()), size // 2 if backing else 0
    lines = list(_wrapped(text, font, width - 2 * margin))[:16]
    pitch, longest = round(size * 1.3), round(max(map(font.getlength, lines)))
    image = Image.new("RGBA", (longest + 2 * margin + 1, pitch * len(lines) + margin // 2 * 2))
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((0, 0, *image.size), margin // 2, (16, 20, 28, backing))
    for number, line in enumerate(lines):
        draw.text((margin, margin // 2 + number * pitch + size), line, colour, font, "ls")
    return image
