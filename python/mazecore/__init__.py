"""Huge perfect mazes, fast.

    >>> import mazecore
    >>> maze = mazecore.generate(21, seed=7)
    >>> mazecore.check(maze).perfect
    True

A grid is a matrix of squares, 1 for wall and 0 for open. Sizes and positions count squares, as
(row, col); only `cells=` counts cells.
"""

from typing import TYPE_CHECKING

from ._analysis import Report, Stats, check, stats
from ._array import Array
from ._batch import Batch, generate_batch
from ._errors import FormatError
from ._generate import generate, generate_into
from ._maze import Maze
from ._recipe import ALGORITHMS
from ._routes import Route, distances, farthest_pair, solve
from ._scale import scale
from ._world import World

__version__ = "1.0.0"

__all__ = [
    "ALGORITHMS",
    "Array",
    "Batch",
    "FormatError",
    "Maze",
    "Report",
    "Route",
    "Stats",
    "World",
    "check",
    "distances",
    "dumps",
    "farthest_pair",
    "generate",
    "generate_batch",
    "generate_into",
    "load",
    "loads",
    "save",
    "scale",
    "solve",
    "stats",
]

# Pickles name a class by its module, and only this one is promised to stay.
for _class in (Array, Batch, FormatError, Maze, Report, Route, Stats, World):
    _class.__module__ = __name__

if TYPE_CHECKING:
    from ._formats import dumps, load, loads, save
else:

    def __getattr__(name: str) -> object:
        # The formats would double the time that an import takes.
        if name in ("dumps", "load", "loads", "save"):
            from . import _formats

            return getattr(_formats, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
