"""Paints another program's SVG with resvg, so that its maze can be found as in any picture."""

import base64
import io
import re
from functools import cache
from math import sqrt
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element, SubElement, tostring

from ..._base.errors import FormatError
from . import image

if TYPE_CHECKING:
    from PIL.Image import Image


_LEAST_SIDE, _SHAPE_SIDE, _MOST_SIDE = 900, 2048, 8000
_PIXELS_PER_NUMBER = 120
_MOST_COPIES, _SPARE_NUMBERS = 32, 100_000
_NAMESPACE = "http://www.w3.org/2000/svg"
_NUMBER = re.compile(r"[0-9]*\.?[0-9]+")
# The fitter needs flat colours, and corners without a notch where two lines end.
_STYLE = "* { filter: none !important; stroke-linecap: square !important }"
# resvg would scale a stroke whose width is meant in pixels, until it covered the maze.
_HAIRLINES = " * { stroke-width: 0.05% !important }"


def _numbers_drawn(root: Element) -> int:
    """A measure of the detail, in which all that a <use> shows counts again."""
    by_id = {f"#{each.get('id')}": each for each in root.iter()}

    @cache
    def own(element: Element) -> int:
        return 1 + sum(len(_NUMBER.findall(value)) for value in element.attrib.values())

    @cache
    def whole(element: Element) -> int:
        shown = [by_id[element.attrib["href"]]] if element.tag == "use" else []
        return own(element) + sum(map(whole, [*element, *shown]))

    try:
        if (count := whole(root)) <= _SPARE_NUMBERS + _MOST_COPIES * sum(map(own, root.iter())):
            return count
    except KeyError:
        raise FormatError("a <use> names something that is not in the SVG") from None
    except RecursionError:
        pass
    raise FormatError("the SVG's <use> elements copy each other too many times")


def _self_contained(root: Element, style: str = _STYLE) -> str:
    """resvg would read any file that the drawing names."""
    for element in root.iter():
        if element.tag in ("image", "feImage"):
            raise FormatError("the SVG holds a picture that is not lines; export it as PNG")
        if element.tag != "a" and not element.get("href", "#").startswith("#"):
            raise FormatError("the SVG names something outside itself, and nothing is fetched")
        element.attrib = {k: v for k, v in element.items() if ":" not in k and k != "xmlns"}
    root.set("xmlns", _NAMESPACE)
    is_unscaled = "non-scaling-stroke" in tostring(root, "unicode")
    SubElement(root, "style").text = style + (_HAIRLINES if is_unscaled and style else "")
    return tostring(root, "unicode")


def _rendered(text: str, side: int) -> "Image":
    try:
        from PIL import Image
        from resvg_py import svg_to_bytes
    except ImportError as error:
        raise ImportError("another program's SVG needs mazecore's 'images' extra") from error
    try:
        png = svg_to_bytes(text, width=side, height=side, dpi=96, skip_system_fonts=True)
    except ValueError as error:
        raise FormatError(f"the SVG cannot be drawn: {error}") from None
    return Image.open(io.BytesIO(png), formats=["PNG"])


def _zoomed(
    text: str, page: tuple[int, int], box: tuple[int, int, int, int], pixels: int
) -> "Image":
    """Paints the box of the page, and a margin round it, with about so many pixels in the box."""
    width, height = box[2] - box[0], box[3] - box[1]
    left, top = max(0, box[0] - width // 4 - 1), max(0, box[1] - height // 4 - 1)
    across = min(page[0], box[2] + width // 4 + 1) - left
    down = min(page[1], box[3] + height // 4 + 1) - top
    zoom = max(sqrt(pixels / (width * height)), _LEAST_SIDE / max(width, height))
    view = (
        f'<svg xmlns="{_NAMESPACE}" viewBox="{left} {top} {across} {down}">'
        f'<image width="{page[0]}" height="{page[1]}"'
        f' href="data:image/svg+xml;base64,{base64.b64encode(text.encode()).decode()}"/></svg>'
    )
    return _rendered(view, min(_MOST_SIDE, round(max(across, down) * zoom)))


def painted(root: Element) -> "Image":
    """A first try shows where on its page the drawing is."""
    text, pixels = _self_contained(root), _PIXELS_PER_NUMBER * _numbers_drawn(root)
    page = _rendered(text, _LEAST_SIDE)
    if (box := page.getbbox()) is None:
        raise FormatError("there is no maze in the file: the SVG draws no lines", 1, 1)
    picture = _zoomed(text, page.size, box, pixels)
    # A hairline covers only a part of each pixel.
    alpha = picture.getchannel("A")
    most = max(value for value, count in enumerate(alpha.histogram()) if count) or 1
    picture.putalpha(alpha.point([min(255, 400 * value // most) for value in range(256)]))
    return image.as_rgb(picture)


def as_drawn(root: Element) -> "Image":
    """All of the page as RGBA, for the shape that it shows."""
    _numbers_drawn(root)
    return _rendered(_self_contained(root, style=""), _SHAPE_SIDE).convert("RGBA")
