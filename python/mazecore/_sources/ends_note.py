"""A maze's ends, as words for the comment of a PBM, PNG or GIF file.

Editors keep comments when they flip or repaint a picture. So the note has a checksum of the
squares, and it is ignored once that fails.
"""

import re
import zlib
from collections.abc import Iterable
from typing import TypeVar

from .._native import grid
from .._values.maze import Maze
from .row_source import RowSource

_Band = TypeVar("_Band", bytes, memoryview)

_CHECKSUM = b" crc=%08x"
_END = rb" %b=([0-9]{1,18}),([0-9]{1,18})"


class Checksum:
    """The checksum of a grid's squares, which are given in bands of whole rows."""

    def __init__(self, cols: int) -> None:
        self._cols, self._sum = cols, 0

    def add(self, band: _Band) -> _Band:
        self._sum = zlib.crc32(grid.pack(memoryview(band), self._cols), self._sum)
        return band

    def __bytes__(self) -> bytes:
        return _CHECKSUM % self._sum


def _checksum_of(packed_bands: Iterable[bytes]) -> bytes:
    checksum = 0
    for band in packed_bands:
        checksum = zlib.crc32(band, checksum)
    return _CHECKSUM % checksum


def without_checksum(source: RowSource) -> bytes:
    """The words for the ends, each after a space."""
    ends = (b"start", source.start), (b"goal", source.goal)
    return b"".join(b" %b=%d,%d" % (name, *end) for name, end in ends if end)


def of(source: RowSource) -> bytes:
    return without_checksum(source) + _checksum_of(source.unreported_bands(packed=True))


def fits(note: bytes, maze: Maze) -> bool:
    return _checksum_of(maze._squares.bands(packed=True)) in note


def with_noted_ends(maze: Maze, note: bytes) -> Maze:
    """Gives a new maze the ends in the note, if the note still fits its squares."""
    found = (re.search(_END % name, note) for name in (b"start", b"goal"))
    ends = [end and (int(end[1]), int(end[2])) for end in found]
    rows, cols = maze.shape
    are_open = all(
        row < rows and col < cols and not maze[row, col] for row, col in filter(None, ends)
    )
    if any(ends) and are_open and fits(note, maze):
        maze._start, maze._goal = ends
    return maze
