"""Micromouse .num files: a line for each cell, with its position and its four walls."""

import re
from collections.abc import Iterator
from itertools import repeat
from operator import add, itemgetter

from .._sources import cell_walls
from .._sources.input_file import InputFile
from .._sources.row_source import Chunk, RowSource
from .._values.maze import Maze

_SIDES = [b" %d %d %d %d\n" % tuple(mask >> way & 1 for way in range(4)) for mask in range(16)]
_MASK_OF_SIDES = {sides: mask for mask, sides in enumerate(_SIDES)}
_WRITTEN_OPENING = re.compile(rb"0 0( [01]){4}\n")


def _column_of(x: bytes, ys: list[bytes], masks: bytes) -> bytes:
    return x + x.join(map(add, ys, map(_SIDES.__getitem__, masks)))


def write(source: RowSource) -> Iterator[Chunk]:
    masks, (rows, cols) = cell_walls.masks_of(source, "num")
    # With no 2 among its positions, the file would also be a matrix.
    number = b"%02d" if max(rows, cols) <= 2 else b"%d"
    ys = [b" " + number % y for y in range(rows)]
    for x in range(cols):
        yield _column_of(number % x, ys, masks[x::cols][::-1])


def read_as_written(file: InputFile) -> Maze | None:
    """Reads a file that is just what `write` makes, a column at a time. Any other gives None."""
    if not _WRITTEN_OPENING.match(file.head):
        return None
    text, sides_in = file.text_bytes, itemgetter(slice(-len(_SIDES[0]), None))
    rows = text.count(b"\n", 0, text.find(b"\n1 0 ") + 1 or len(text))
    ys = list(map(b" %d".__mod__, range(rows)))
    length_without_xs = sum(map(len, ys)) + rows * len(_SIDES[0])
    columns: list[bytes] = []
    at = 0
    while at < len(text):
        x = b"%d" % len(columns)
        written = bytes(text[at : (at := at + length_without_xs + rows * len(x))])
        sides = map(sides_in, written.splitlines(keepends=True))
        columns.append(bytes(map(_MASK_OF_SIDES.get, sides, repeat(0))))
        if len(columns[-1]) != rows or _column_of(x, ys, columns[-1]) != written:
            return None
    file.require_squares(2 * rows + 1, 2 * len(columns) + 1)
    masks = cell_walls.from_columns_upward(b"".join(columns), rows)
    if cell_walls.disagreements(masks, len(columns))[0]:
        return None
    return cell_walls.maze_of_masks(masks, (rows, len(columns)))
