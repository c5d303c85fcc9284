"""A few shapes, drawn alike as SVG and as PNG."""

import html
import io
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from nutmaze.config import setting_error
from nutmaze.files import BLANK_CHECKSUM, CHECKSUM_KEY, edited_files, stamp, write_files

type Spot = tuple[float, float]

PAPER = "#ffffff"
FLOOR = "#f1efe9"
WALL = "#2f3b4c"
SEAM = "#9db4d3"
HOST = "#b9bec6"
ROUTE = "#f08c00"
ENTRANCE = "#2b9348"
EXIT = "#d62839"
ITEM = "#7b4fd6"
INK = "#1d2430"


class Rectangle(NamedTuple):
    corners: tuple[float, float, float, float]  # left, top, right, bottom
    fill: str
    outline: str | None = None


class Line(NamedTuple):
    spots: list[Spot]
    colour: str
    width: float


class Dot(NamedTuple):
    middle: Spot
    radius: float
    fill: str


class Label(NamedTuple):
    start: Spot  # of the baseline, or its middle
    text: str
    size: int = 15
    is_centred: bool = False


@dataclass
class Canvas:
    width: int  # pixels
    height: int
    shapes: list[Rectangle | Line | Dot | Label] = field(default_factory=list)

    def legend(self, left: float, baseline: float, entries: dict[str, str]) -> None:
        for text, colour in entries.items():
            self.shapes += [
                Dot((left + 6, baseline - 5), 6, colour),
                Label((left + 17, baseline), text, 14),
            ]
            left += 38 + 7.2 * len(text)

    def save(self, path: Path) -> None:
        check_picture_path(path)
        picture = self.svg() if path.suffix.lower() == ".svg" else self.png()
        # After the end of either format, where viewers pass over it and editors drop it.
        files = {path: stamp(picture + f"<!-- {CHECKSUM_KEY} {BLANK_CHECKSUM} -->\n".encode())}
        write_files(files, back_up=edited_files(files))

    def svg(self) -> bytes:
        size = f'width="{self.width}" height="{self.height}"'
        lines = [
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} '
            f'viewBox="0 0 {self.width} {self.height}" font-family="Helvetica, Arial, sans-serif">',
            f'<rect {size} fill="{PAPER}"/>',
            *map(_svg_element, self.shapes),
            "</svg>\n",
        ]
        return "\n".join(lines).encode()

    def png(self) -> bytes:
        from PIL import Image, ImageDraw, ImageFont

        zoom = 2  # drawn large and then reduced, which smooths the edges
        image = Image.new("RGB", (self.width * zoom, self.height * zoom), PAPER)
        pen = ImageDraw.Draw(image)
        sizes = {shape.size for shape in self.shapes if isinstance(shape, Label)}
        fonts = {size: ImageFont.load_default(size * zoom) for size in sizes}

        def dot(middle: Spot, radius: float, fill: str) -> None:
            x, y = middle
            pen.ellipse([v * zoom for v in (x - radius, y - radius, x + radius, y + radius)], fill)

        for shape in self.shapes:
            match shape:
                case Rectangle(corners, fill, outline):
                    left, top, right, bottom = (round(value * zoom) for value in corners)
                    box = (left, top, max(left, right - 1), max(top, bottom - 1))
                    pen.rectangle(box, fill, outline, width=1)
                case Line(spots, colour, width):
                    points = [(x * zoom, y * zoom) for x, y in spots]
                    pen.line(points, colour, round(width * zoom), joint="curve")
                case Dot(middle, radius, fill):
                    dot(middle, radius, fill)
                case Label((x, y), text, size, is_centred):
                    pen.text(
                        (x * zoom, y * zoom), text, INK, fonts[size], "ms" if is_centred else "ls"
                    )
        file = io.BytesIO()
        image.reduce(zoom).save(file, "PNG")
        return file.getvalue()


def _svg_element(shape: Rectangle | Line | Dot | Label) -> str:
    match shape:
        case Rectangle((left, top, right, bottom), fill, outline):
            stroke = f' stroke="{outline}"' if outline else ' shape-rendering="crispEdges"'
            size = f'width="{right - left:g}" height="{bottom - top:g}"'
            return f'<rect x="{left:g}" y="{top:g}" {size} fill="{fill}"{stroke}/>'
        case Line(spots, colour, width):
            points = " ".join(f"{x:g},{y:g}" for x, y in spots)
            stroke = f'stroke="{colour}" stroke-width="{width:g}" stroke-linejoin="round"'
            return f'<polyline points="{points}" fill="none" {stroke}/>'
        case Dot((x, y), radius, fill):
            return f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" fill="{fill}"/>'
        case Label((x, y), text, points, is_centred):
            anchor = ' text-anchor="middle"' * is_centred
            safe = html.escape("".join(c if c.isprintable() else "?" for c in text))
            return (
                f'<text x="{x:g}" y="{y:g}" font-size="{points}" fill="{INK}"{anchor}>{safe}</text>'
            )


def check_picture_path(path: Path) -> None:
    if path.suffix.lower() not in (".png", ".svg"):
        raise setting_error("", "the picture's name", path, "end it in .png or .svg")
