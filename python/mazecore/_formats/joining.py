"""Several mazes in one file, one after another."""

from collections.abc import Iterable, Iterator
from typing import Any

from .._values.array import Array
from .._values.maze import Maze
from .._values.selection import gathered
from .files import without_seeks
from .row_source import Chunk
from .table import FORMATS, Separators
from .writing import encode

_BAND_SQUARES = 1 << 20


def joined(mazes: Iterable[Maze], format: str, route: Any, **options: Any) -> Iterator[Chunk]:
    before, between, after = FORMATS[format].separators or Separators()
    yield before
    for number, maze in enumerate(mazes):
        yield between if number else b""
        yield from without_seeks(encode(maze, format, route, **options))
    yield after


def can_join_at_once(grids: Array, format: str) -> bool:
    count, rows, cols = grids.shape
    return FORMATS[format].even_rows is not None and count > 1 and rows * cols <= _BAND_SQUARES


def joined_at_once(grids: Array, format: str) -> Iterator[Chunk]:
    """The same bytes, with no marks. Many mazes are written as one tall one, and then cut apart."""
    about, (count, rows, cols) = FORMATS[format], grids.shape
    assert about.separators
    assert about.even_rows
    (before, between, after), (skipped, trailing) = about.separators, about.even_rows

    def written(first_row: int, height: int) -> bytes:
        squares = grids._flat[first_row * cols : (first_row + height) * cols]
        return b"".join(without_seeks(encode(Array._over(squares, (height, cols)), format)))

    size, one = rows * (len(written(0, 2)) - len(written(0, 1))), written(0, rows)
    body = size - skipped
    head, tail = one[: len(one) - trailing - body], one[len(one) - trailing :]
    joint, step = tail + between + head, _BAND_SQUARES // (rows * cols)
    yield before + head
    for first in range(0, count, step):
        some = min(step, count - first)
        tall = written(first * rows, some * rows)
        bodies = memoryview(tall + bytes(skipped))[len(tall) - trailing - some * size + skipped :]
        cut = gathered(Array._over(bodies, (some, size)), (some, body), None)
        text = bytearray(gathered(cut, (some, body + len(joint)), None)._flat)
        for at, byte in enumerate(joint, body):
            text[at :: body + len(joint)] = bytes([byte]) * some
        yield text if first + some < count else text[: len(text) - len(joint)]
    yield tail + after
