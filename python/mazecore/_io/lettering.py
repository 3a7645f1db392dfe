"""A mask in the shape of a text, whose letters are joined along a thin base."""

import re
import unicodedata
from bisect import bisect
from itertools import pairwise
from math import ceil
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex

from .._base.arguments import flag, integer
from .._drawing.fonts import drawable, font_of, is_right_to_left, require_pillow
from .._drawing.look import plain_text
from .._native.graph import Tiling
from .._values.array import Array
from .masks import MOST_CELLS, mask_with

if TYPE_CHECKING:
    from PIL.Image import Image

_EM = 200  # pixels; the next three are in those too
_THICKENING, _TRACKING, _SPACE = 9, 34, 50
_LEGIBLE_EM = 15  # cells, at which a stroke is two or three wide and the holes in letters stay open
_LEAST_GAP, _BASE, _LEADING = 2, 2, 2  # cells; the base has a blank row above it
_LONGEST_TEXT = 500


class _Letter(NamedTuple):
    """One letter with its accents, or a whole word in a script whose letters join up."""

    ink: "Image"
    top: int
    """From the baseline, which is below it."""
    follows_space: bool


class _Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int


def _letters_of(line: str, face: Any, thickening: int) -> list[_Letter]:
    from PIL import Image, ImageDraw

    words, letters = line.split()[:: -1 if is_right_to_left(line) else 1], []
    for word in words:
        is_simple = all(letter < "\u0590" or letter >= "\u2000" for letter in word)
        parts = re.findall(".[\u0300-\u036f\ufe0f]*", word) if is_simple else [drawable(word)]
        for number, part in enumerate(parts):
            how = {"font": face, "anchor": "ls", "stroke_width": thickening}
            canvas = Image.new("L", (_EM * (2 * len(part) + 2), 3 * _EM))
            ImageDraw.Draw(canvas).text((_EM, 2 * _EM), part, 255, **how)
            if box := canvas.getbbox():
                letters.append(_Letter(canvas.crop(box), box[1] - 2 * _EM, number == 0))
    return letters


def _boxes_in_line(letters: list[_Letter], scale: float, spare: int = 0) -> list[_Box]:
    """The line begins at (0, 0). `spare` cells are shared among its gaps."""
    boxes, left, gaps = [], 0, max(1, len(letters) - 1)
    highest = min(round(letter.top * scale) for letter in letters)
    for number, (ink, top, follows_space) in enumerate(letters):
        if number:
            left += (
                max(_LEAST_GAP, round(_TRACKING * scale)) + round(_SPACE * scale) * follows_space
            )
            left += spare * number // gaps - spare * (number - 1) // gaps
        first, last = round(top * scale), round((top + ink.height) * scale)
        width = max(1, round(ink.width * scale))
        boxes.append(_Box(left, first - highest, width, max(1, last - first)))
        left += width
    return boxes


def _size_of(boxes: list[_Box]) -> tuple[int, int]:
    return max(b.left + b.width for b in boxes), max(b.top + b.height for b in boxes)


def _laid_out(lines: list[list[_Letter]], scale: float, width: int = 0) -> list[list[_Box]]:
    """The first line begins farthest left and the last ends farthest right, for the two ends."""
    widths = [_size_of(_boxes_in_line(line, scale))[0] for line in lines]
    indent = 2 * (len(lines) > 1)
    least = max(
        own + indent - (n in (0, len(lines) - 1)) * (indent > 0) for n, own in enumerate(widths)
    )
    spare, placed, top = max(0, width - least), [], 0
    for number, (line, own) in enumerate(zip(lines, widths)):
        added = spare * (len(line) > 1 and own == max(widths))
        boxes, free = _boxes_in_line(line, scale, added), least + spare - own - added
        left = (
            free * number // max(1, len(lines) - 1) if number in (0, len(lines) - 1) else free // 2
        )
        placed.append([box._replace(left=box.left + left, top=box.top + top) for box in boxes])
        top += _size_of(boxes)[1] + _BASE + _LEADING
    return placed


def _extent(placed: list[list[_Box]], joins: bool) -> tuple[int, int]:
    width, height = _size_of([box for line in placed for box in line])
    return width, height + _BASE * (joins and len(placed[-1]) > 1)


def _feet_of(cells: "Image", box: _Box) -> list[tuple[int, int]]:
    """The (x, y) of the first and the last cell that the letter stands on."""
    for height in range(box.height, 0, -1):
        row = cells.crop((box.left, box.top + height - 1, box.left + box.width, box.top + height))
        if span := row.getbbox():
            return [(box.left + x, box.top + height - 1) for x in (span[0], span[2] - 1)]
    return []


def _join(cells: "Image", line: list[_Box]) -> None:
    """The base is broken under each letter, so that a route has to pass through them all."""
    from PIL import ImageDraw

    base, pen = _size_of(line)[1] + _BASE - 1, ImageDraw.Draw(cells)
    feet = [own for box in line if (own := _feet_of(cells, box))]
    for (_, (x, y)), ((next_x, next_y), _) in pairwise(feet):
        pen.line([(x, y), (x, base), (next_x, base), (next_x, next_y)], 1)


def _lines_of(text: str, font: Any) -> list[list[_Letter]]:
    if not plain_text("text", text).strip() or len(text) > _LONGEST_TEXT:
        raise ValueError(f"text must have from 1 to {_LONGEST_TEXT} letters")
    require_pillow("text_mask")
    text = unicodedata.normalize("NFC", text)
    face, thickening = font_of(drawable(text), font, _EM), _THICKENING * (font is None)
    if lines := [own for line in text.splitlines() if (own := _letters_of(line, face, thickening))]:
        return lines
    raise ValueError("text has no letter that can be seen")


def least_cells(text: str, font: Any) -> int:
    return max(_extent(_laid_out(_lines_of(text, font), _LEGIBLE_EM / _EM), True))


def text_mask(text: str, *, cells: SupportsIndex, join: bool = True, font: Any = None) -> Array:
    """A mask in the shape of bold lettering, for a maze with a border. It needs Pillow.

    Its leftmost cell is in the first letter, and its rightmost in the last.

    >>> import mazecore
    >>> mask = mazecore.text_mask("Hi!", cells=30)
    >>> mazecore.check(mazecore.generate(mask.shape, border=True, mask=mask)).perfect
    True

    Args:
        cells: How many along the longer side. Too few to be legible are refused.
        join: Join the letters along a thin base, so that they make one maze.
        font: A TrueType file. By default Pillow's own, or an installed one for other letters.
    """
    cells, joins = integer("cells", cells, 1, MOST_CELLS), flag("join", join)
    lines = _lines_of(text, font)
    from PIL import Image

    def longer_side(tenths: int) -> int:
        """For an em of so many tenths of a cell."""
        return max(_extent(_laid_out(lines, tenths / 10 / _EM), joins))

    if cells < (least := longer_side(10 * _LEGIBLE_EM)):
        raise ValueError(f"these letters need at least {least} cells to be legible, not {cells}")
    ems = range(10 * _LEGIBLE_EM, 10 * _LEGIBLE_EM * ceil(4 * cells / least + 1))
    scale = ems[bisect(ems, cells, key=longer_side) - 1] / 10 / _EM
    width, height = _extent(_laid_out(lines, scale), joins)
    placed = _laid_out(lines, scale, cells if width >= height else 0)
    picture = Image.new("L", _extent(placed, joins))
    for line, boxes in zip(lines, placed):
        for letter, box in zip(line, boxes):
            small = letter.ink.resize(box[2:], Image.Resampling.BOX)
            picture.paste(small.point(lambda value: int(value >= 112)), box[:2])
        if joins:
            _join(picture, boxes)
    # Dots, accents and other lines are joined by the shortest bridges.
    kept = Tiling("squares", *picture.size[::-1]).edges().mended(picture.tobytes(), 1, joins)
    return mask_with(Image.frombytes("L", picture.size, kept))
