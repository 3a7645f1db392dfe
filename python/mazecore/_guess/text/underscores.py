"""Line pictures that draw each cell's floor with an underscore, on the line of its bars."""

import re
from contextlib import suppress
from math import gcd

from ..._base.errors import FormatError
from ..._sources.input_file import InputFile
from ..._values.maze import Maze
from .block import SAMPLE, Block, Line, Reading, ink_in, trimmed, without_indent
from .lines import Drawing, block_of, cell_widths, finish, irregular, maze_in, spacing_of

_FLOORS = str.maketrans("_|,", "-  ")
_BARS = str.maketrans("_.,", "   ")


def _floor_under(line: Line, period: int, width: int) -> Line:
    """A mark takes the place of an underscore, so the rest of its cell must show the floor."""
    text = line.text.ljust(width)
    for mark in re.finditer(r"[^_| .,]", line.text):
        first = mark.start() // period * period + 1
        rest = re.sub("[^_ ]", "", text[first : first + period - 1])
        if mark.start() % period and not rest:
            raise line.fault(mark.start(), "ambiguous: this mark hides its cell's floor; remove it")
        text = text[: mark.start()] + (rest[:1] or " ") + text[mark.end() :]
    return line._replace(text=text.translate(_FLOORS).replace(".", " "))


def _with_rows_of_posts(lines: list[Line], period: int, down: int, width: int) -> list[Line]:
    if (len(lines) - 1) % down or "_" not in lines[-1].text:
        raise lines[-1].fault(0, "truncated: the picture must end with its bottom wall")
    redrawn = [_floor_under(lines[0], period, width)]
    for row in range(down, len(lines), down):
        bars = [
            line._replace(text=line.text.translate(_BARS))
            for line in lines[row - down + 1 : row + 1]
        ]
        if len({re.sub("[^|]", " ", each.text).rstrip() for each in bars}) > 1:
            raise lines[row].fault(0, "ambiguous: only part of a wall is drawn in this line")
        redrawn += [
            max(bars, key=lambda each: ink_in([each])),
            _floor_under(lines[row], period, width),
        ]
    return redrawn


def _finish(file: InputFile, block: Block) -> Maze:
    lines = trimmed(without_indent(block.rows))
    if not any(
        "_" in line.text and "|" in line.text for line in lines
    ):  # floors on their own lines
        dashed = [line._replace(text=line.text.replace("_", "-")) for line in lines]
        return finish(file, block._replace(rows=dashed))
    width, top = max(len(line.text) for line in lines[1:]), lines[0]
    if "|" in top.text:
        raise top.fault(0, "truncated: the picture must begin with its top wall")
    if len(top.text) > width + 1 or (top.text.startswith("_") and len(top.text) < width - 1):
        raise top.fault(0, "the top wall is out of line with the bars; mend its indent or length")
    lines[0] = top.cut(0, width)
    if not (periods := cell_widths(gcd(spacing_of(lines, "|"), width - 1), width)):
        raise irregular(lines, "_|")

    def read(period: int, down: int) -> Maze:
        redrawn = _with_rows_of_posts(lines, period, down, width)
        return maze_in(file, Drawing(redrawn, period, has_posts=False), width)

    # A cell is about twice as many characters wide as it is lines high.
    height = gcd(*(row for row, line in enumerate(lines) if "_" in line.text))
    sizes = [
        (period, down) for period in periods for down in (height, 1) if 0 < 2 * down <= period + 1
    ]
    for size in sizes[:-1]:
        with suppress(FormatError):
            return read(*size)
    return read(*sizes[-1])


def reading(file: InputFile, lines: list[Line], typical: list[str]) -> Reading | None:
    sample = "".join(text[:SAMPLE] for text in typical)
    if file.wall is not None or "|" not in sample or "_" not in file.text or "+" in sample:
        return None
    block = block_of(lines, "_|")
    if not block or not any("_" in line.text for line in block.rows[:2]) or len(block.rows) < 2:
        return None
    return Reading(ink_in(block.rows), lambda: block.confirmed(_finish(file, block)))
