"""Shades each open square by its distance from one of them."""

from collections.abc import Iterable, Iterator
from typing import Any

from ..._calls.routes import distances, ends_of
from ..._native import marking
from ..._values.maze import open_square
from ..row_source import RowSource


def heat_palette(levels: int) -> list[bytes]:
    """From pale yellow through teal to violet: none is close to black, or to a red route."""
    stops = [(255, 250, 190), (170, 225, 150), (70, 190, 190), (70, 135, 225), (120, 75, 205)]
    palette = []
    for level in range(levels):
        stop, part = divmod(level * (len(stops) - 1), levels)
        palette.append(bytes(a + (b - a) * part // levels for a, b in zip(*stops[stop : stop + 2])))
    return palette


def heated(
    source: RowSource, bands: Iterable[bytes], heat: Any, first_shade: int
) -> Iterator[bytearray]:
    """The bands, with shades from `first_shade` to 255. A bad `heat` fails before any output."""
    maze = source.maze()
    start = (source.start or ends_of(maze)[0]) if heat is True else heat
    start = open_square("heat", start, maze._flat, maze.shape)
    tree = marking.DistanceMap(maze._flat, maze.shape, start, source.threads)
    source.callback(tree.close)
    if tree.farthest is not None:
        return _painted(bands, tree.bands(), tree.farthest, first_shade)
    steps = distances(maze, start, threads=source.threads)._flat
    return _painted(bands, iter([steps]), marking.largest(steps), first_shade)


def _painted(
    bands: Iterable[bytes], steps: Iterator[memoryview], farthest: int, first_shade: int
) -> Iterator[bytearray]:
    """The two kinds of band need not end at the same rows."""
    ready = memoryview(b"")
    for band in map(bytearray, bands):
        at = 0
        while at < len(band):
            ready = ready or next(steps)
            part, ready = ready[: 4 * (len(band) - at)], ready[4 * (len(band) - at) :]
            marking.paint_heat(part, farthest, first_shade, band, at)
            at += len(part) // 4
        yield band
