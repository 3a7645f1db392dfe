"""Reads a large file that is laid out just as mazecore writes it, at the speed of C.

It picks a byte for each square, spells the squares again, and compares. Any difference leaves the
file to the general readers.
"""

from typing import NamedTuple

from ..._base import machine
from ..._base.arguments import Position
from ..._native.painting import Alphabet
from ..._values.maze import UNKNOWN, Maze, maze_of
from ..input_file import InputFile
from ..outline import with_ends
from ..row_source import GOAL, ROUTE, START, table_of
from . import cell_lists, characters, json_array, lines, matrix

LEAST_BYTES = 4096  # a few rows can also be something else, such as a size or a list of cells
_BAND_BYTES = 1 << 18
_UNMARKED = table_of(b"\0\1")


class Layout(NamedTuple):
    alphabet: Alphabet
    opening: bytes = b""
    """What stands in place of the start of the first row."""
    closing: bytes = b""
    lattice: Position | None = UNKNOWN


def _layout_of(head: bytes) -> Layout | None:
    first = head[: head.find(b"\n") % (len(head) + 1)]
    if first == b"[":
        return Layout(json_array.WRITTEN, b"[", b"\n]\n")
    if first[:1] in (b"0", b"1"):
        return Layout(matrix.CSV if first[1:2] == b"," else matrix.SPACED)
    if b"--" in first:
        return Layout(lines.WRITTEN, lattice=(1, 1))
    return Layout(characters.WRITTEN) if b"#" in head else None


def read(file: InputFile) -> Maze | None:
    if file.wall not in (None, "0", "1") or file.read_as or len(file.head) < LEAST_BYTES:
        return None
    return (None if file.wall else cell_lists.read_as_written(file)) or _read_rows(file)


def _read_rows(file: InputFile) -> Maze | None:
    if not (layout := _layout_of(file.head)):
        return None
    has_bits = layout.alphabet not in (characters.WRITTEN, lines.WRITTEN)
    if file.wall and not has_bits:
        return None
    text, alphabet, skipped = file.text_bytes, layout.alphabet, len(layout.opening)
    size = len(text) - len(layout.closing)
    first_end = text.find(b"]" if skipped else b"\n") + 1
    rows, cols = size // max(1, first_end), alphabet.cols_in(first_end)
    if rows < 8 or cols < 8 or rows * first_end != size or not text.endswith(layout.closing):
        return None
    if layout.lattice is not UNKNOWN and not rows % 2 == cols % 2 == 1:
        return None
    file.require_squares(rows, cols)
    squares, view = machine.allocate(rows * cols, "the maze in this file"), memoryview(text)
    height, ends = max(1, _BAND_BYTES // first_end), {}
    for top in range(0, rows, height):
        band = alphabet.unspell(
            view[top * first_end : min(size, (top + height) * first_end)], cols, top
        )
        ignored = skipped * (top == 0)
        if not text.startswith(
            memoryview(alphabet.spell(band, cols, top))[ignored:], top * first_end + ignored
        ):
            return None
        for end in (START, GOAL):
            if (at := band.find(end)) >= 0:
                if end in ends or band.find(end, at + 1) >= 0:
                    return None
                ends[end] = divmod(top * cols + at, cols)
        is_marked = any(mark in band for mark in (ROUTE, START, GOAL))
        squares[top * cols : top * cols + len(band)] = (
            band.translate(_UNMARKED) if is_marked else band
        )
    maze = with_ends(
        maze_of(squares, (rows, cols), layout.lattice), ends.get(START), ends.get(GOAL)
    )
    return file.of_bits(maze) if has_bits else maze
