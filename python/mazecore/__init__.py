"""Huge perfect mazes, fast.

    >>> import mazecore
    >>> maze = mazecore.generate(21, seed=7)
    >>> mazecore.check(maze).perfect
    True

A grid is a matrix of squares, 1 for wall and 0 for open. Sizes and positions count squares, as
(row, col); only `cells=` counts cells. `ALGORITHMS` is the tuple of names that `algorithm=` takes:

    >>> mazecore.ALGORITHMS[:3]
    ('dfs', 'kruskal', 'tiled')
"""

from typing import TYPE_CHECKING

from ._ask.analysis import Report, Stats, check, stats
from ._ask.routes import distances, farthest_pair, solve
from ._base.errors import FormatError
from ._make.generate import generate, generate_into
from ._make.recipe import ALGORITHMS
from ._make.scale import scale
from ._values.array import Array
from ._values.batch import Batch
from ._values.maze import Maze
from ._values.route import Route
from ._world.world import World

__version__ = "1.1.0"

__all__ = [
    "ALGORITHMS",
    "Adjacency",
    "Array",
    "Batch",
    "Difficulty",
    "FormatError",
    "Graph",
    "GraphMaze",
    "GraphRoute",
    "Maze",
    "Report",
    "Route",
    "Scenarios",
    "Stats",
    "Trace",
    "Verdict",
    "World",
    "WorldRoute",
    "adjacency",
    "check",
    "difficulty",
    "distances",
    "dumps",
    "exits",
    "explore",
    "farthest_pair",
    "generate",
    "generate_batch",
    "generate_into",
    "generate_on",
    "load",
    "load_batch",
    "load_scenarios",
    "loads",
    "mask_from",
    "random_scenarios",
    "route_costs",
    "save",
    "save_book",
    "save_scenarios",
    "scale",
    "scatter",
    "scatter_batch",
    "solve",
    "solve_batch",
    "stats",
    "text_mask",
    "trace",
    "verify",
    "wall_rectangles",
]


# Pickles name a class or a function by its module, and only this one is promised to stay.
for _name in __all__:
    if callable(globals().get(_name)):
        globals()[_name].__module__ = __name__

if TYPE_CHECKING:
    from ._ask.answers import Verdict, verify
    from ._ask.difficulty import Difficulty, difficulty
    from ._ask.exports import Adjacency, adjacency, exits, wall_rectangles
    from ._ask.queries import random_scenarios, route_costs
    from ._ask.routes import explore
    from ._graphs.generate import generate_on
    from ._graphs.graph import Graph
    from ._graphs.maze import GraphMaze, GraphRoute
    from ._io.batches import load_batch
    from ._io.books import save_book
    from ._io.masks import mask_from, text_mask
    from ._io.reading import load, loads
    from ._io.scenarios import load_scenarios, save_scenarios
    from ._io.writing import dumps, save
    from ._make.batch import generate_batch, solve_batch
    from ._make.obstacles import scatter, scatter_batch
    from ._make.trace import trace
    from ._values.scenarios import Scenarios
    from ._values.trace import Trace
    from ._world.world import WorldRoute
else:
    # These would triple the time that an import takes.
    _LOADED_ON_USE = {
        "_ask.answers": ("Verdict", "verify"),
        "_make.batch": ("generate_batch", "solve_batch"),
        "_ask.exports": ("Adjacency", "adjacency", "exits", "wall_rectangles"),
        "_make.obstacles": ("scatter", "scatter_batch"),
        "_ask.queries": ("random_scenarios", "route_costs"),
        "_ask.routes": ("explore",),
        "_make.trace": ("trace",),
        "_values.trace": ("Trace",),
        "_world.world": ("WorldRoute",),
        "_io.reading": ("load", "loads"),
        "_io.writing": ("dumps", "save"),
        "_io.batches": ("load_batch",),
        "_io.scenarios": ("load_scenarios", "save_scenarios"),
        "_graphs.generate": ("generate_on",),
        "_ask.difficulty": ("Difficulty", "difficulty"),
        "_io.books": ("save_book",),
        "_io.masks": ("mask_from", "text_mask"),
        "_graphs.graph": ("Graph",),
        "_graphs.maze": ("GraphMaze", "GraphRoute"),
        "_values.scenarios": ("Scenarios",),
    }

    def __getattr__(name: str) -> object:
        from importlib import import_module

        for module, names in _LOADED_ON_USE.items():
            if name in names:
                found = globals()[name] = getattr(import_module(f"{__name__}.{module}"), name)
                found.__module__ = __name__
                return found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
