"""A character for each square. This format's reader also takes any text that no other claims."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from .._base import machine
from .._base.arguments import Position
from .._make.batch import solve_batch
from .._native.paint import Alphabet
from .._sources.input_file import InputFile
from .._sources.outline import with_ends
from .._sources.row_source import GOAL, ROUTE, START, Chunk, RowSource, spelled, table_of
from .._values.array import Array
from .._values.batch import Batch, gathered
from .._values.maze import TEXT, TEXT_LETTERS, UNKNOWN, Maze, maze_of
from . import json as json_format
from . import lines as lines_format
from . import num
from .matrix import CSV, SPACED

LEAST_BYTES = 4096  # a few rows can also be something else, such as a size or a list of cells
_BAND_BYTES = 1 << 18
_UNMARKED = table_of(b"\0\1")


def write(source: RowSource) -> Iterator[Chunk]:
    return spelled(source.marked(source.bands()), source.cols, TEXT)


def write_marked(batch: Batch, shows_route: bool) -> Iterator[Chunk]:
    """The mazes of a batch that has ends, with a blank line between them."""
    if shows_route and "routes" not in batch.arrays:
        batch = solve_batch(batch, batch.starts, batch.goals, fields=["routes"])
    marks: dict[str, Any] = dict(zip(("open", "wall", "route", "start", "goal"), TEXT_LETTERS))
    drawn = batch.render(**{**marks, "route": marks["route"] if shows_route else None})
    count, rows, cols = drawn.shape
    for lines, width in ((count * rows, cols), (count, rows * (cols + 1))):
        drawn = gathered(
            Array._over(drawn._flat, (lines, width)), (lines, width + 1), None, ord("\n")
        )
    yield drawn._flat[:-1]


def read(file: InputFile) -> Maze:
    if maze := read_as_written(file):
        return maze
    from .._guess.text import ways

    return ways.read(file)


class Layout(NamedTuple):
    alphabet: Alphabet
    opening: bytes = b""
    """What stands in place of the start of the first row."""
    closing: bytes = b""
    lattice: Position | None = UNKNOWN


def _layout_of(head: bytes) -> Layout | None:
    first = head[: head.find(b"\n") % (len(head) + 1)]
    if first == b"[":
        return Layout(json_format.WRITTEN, b"[", b"\n]\n")
    if first[:1] in (b"0", b"1"):
        return Layout(CSV if first[1:2] == b"," else SPACED)
    if b"--" in first:
        return Layout(lines_format.WRITTEN, lattice=(1, 1))
    return Layout(TEXT) if b"#" in head else None


def read_as_written(file: InputFile) -> Maze | None:
    """Reads a large file that is laid out just as mazecore writes it, at the speed of C.

    It picks a byte for each square, spells the squares again, and compares. Any difference leaves
    the file to the general readers.
    """
    is_guided = file.wall not in (None, "0", "1") or file.read_as or file.ends
    if is_guided or len(file.head) < LEAST_BYTES:
        return None
    return (None if file.wall else num.read_as_written(file)) or _read_rows(file)


def _read_rows(file: InputFile) -> Maze | None:
    if not (layout := _layout_of(file.head)):
        return None
    has_bits = layout.alphabet not in (TEXT, lines_format.WRITTEN)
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
