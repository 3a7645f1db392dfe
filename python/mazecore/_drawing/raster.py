"""Draws a scene with smooth lines, through Pillow."""

from typing import Any

from .._base import machine
from .._base.arguments import integer
from .._base.errors import Message, Option
from .._native.scene import SQUARE_SIDE, Paths
from .fonts import drawable, font_of, require_pillow
from .look import MOST_SCALE, look_of
from .scene import Layer, Scene
from .scenes import Source, scene_of, size_of

_DOTS_PER_INCH = 300
_COMFORTABLE_PIXELS, _MOST_PIXELS = 1200, 1 << 27
_MOST_FINE_PIXELS = 1 << 25  # while it is drawn several times too large, to be smooth


def _paint(pen: Any, layer: Layer, corner: complex, scale: float) -> None:
    assert isinstance(layer.paths, Paths)
    half, unit = (layer.width or 0) * scale / 2, scale / SQUARE_SIDE
    cap, colour = pen.ellipse if layer.is_round else pen.rectangle, tuple(layer.colour)
    for path in layer.paths:
        points = [
            (x * unit - corner.real, y * unit - corner.imag) for x, y in zip(path[::2], path[1::2])
        ]
        if layer.width is None:
            pen.polygon(points, colour)
        elif layer.is_round:
            pen.line(points, colour, max(1, round(2 * half)))
        for (x, y), (next_x, next_y) in zip(points, points[1:] + points[-1:]) if half else ():
            # Square strokes are level or upright, so each step is a rectangle.
            (left, right), (top, bottom) = (
                ((x, x), (y, y)) if layer.is_round else (sorted((x, next_x)), sorted((y, next_y)))
            )
            box = [round(n) for n in (left - half, top - half, right + half, bottom + half)]
            cap([box[0], box[1], max(box[0], box[2] - 1), max(box[1], box[3] - 1)], colour)


def rasterised(scene: Scene, scale: float, font: Any) -> Any:
    from PIL import Image, ImageDraw

    width, height = (max(1, round(side * scale)) for side in (scene.size.real, scene.size.imag))
    fineness = next((n for n in (4, 3, 2) if n * n * width * height <= _MOST_FINE_PIXELS), 1)
    machine.require_memory(8 * width * height * fineness**2, "the picture")
    mode, paper = ("RGB", tuple(scene.paper)) if scene.paper else ("RGBA", (0, 0, 0, 0))
    picture, scale = Image.new(mode, (width * fineness, height * fineness), paper), scale * fineness
    pen = ImageDraw.Draw(picture)
    for layer in scene.layers:
        _paint(pen, layer, scene.corner * scale, scale)
    for text, middle, size, colour in scene.labels:
        at, text = (middle - scene.corner) * scale, drawable(" ".join(text.split()))
        pen.text((at.real, at.imag), text, tuple(colour), font_of(text, font, size * scale), "mm")
    return picture.reduce(fineness)


def drawn(
    source: Source, scale: int | None, font: Any, options: dict[str, Any]
) -> tuple[Any, dict[str, Any]]:
    """The picture, and the settings to save it with."""
    require_pillow("a PNG with these options")
    size = size_of(source, look := look_of(**options))
    if scale is not None:
        pixels = float(integer("scale", scale, 1, MOST_SCALE))
    elif look.square_millimetres:
        pixels = look.square_millimetres * _DOTS_PER_INCH / 25.4
    else:
        pixels = max(4, min(24, _COMFORTABLE_PIXELS // max(size.real, size.imag)))
    if (count := round(size.real * size.imag * pixels**2)) > _MOST_PIXELS:
        cause = f"a PNG of lines has at most {_MOST_PIXELS:,} pixels, not {count:,}; "
        raise ValueError(Message(cause, "use SVG, or a lower ", Option("scale")))
    picture = rasterised(scene_of(source, look.at_scale(look.square_millimetres)), pixels, font)
    density = look.square_millimetres and {"dpi": (pixels / look.square_millimetres * 25.4,) * 2}
    return picture, density or {}
