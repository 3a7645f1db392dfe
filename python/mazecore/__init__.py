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

from ._base.errors import FormatError
from ._calls.analysis import Report, Stats, check, stats
from ._calls.generate import generate, generate_into
from ._calls.options import ALGORITHMS
from ._calls.routes import distances, farthest_pair, solve
from ._calls.scale import scale
from ._calls.world import World
from ._values.array import Array
from ._values.batch import Batch
from ._values.maze import Maze
from ._values.route import Route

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
    from ._calls.answers import Verdict, verify
    from ._calls.batch import generate_batch, solve_batch
    from ._calls.graph_mazes import generate_on
    from ._calls.graphs import Adjacency, adjacency, exits
    from ._calls.obstacles import scatter, scatter_batch
    from ._calls.puzzles import Difficulty, difficulty
    from ._calls.queries import random_scenarios, route_costs
    from ._calls.rectangles import wall_rectangles
    from ._calls.traces import explore, trace
    from ._calls.world_routes import WorldRoute
    from ._formats import dumps, load, loads, save
    from ._formats.batches import load_batch
    from ._formats.books import save_book
    from ._formats.masks import mask_from, text_mask
    from ._formats.scenarios import load_scenarios, save_scenarios
    from ._graphs.graph import Graph
    from ._graphs.maze import GraphMaze, GraphRoute
    from ._values.scenarios import Scenarios
    from ._values.trace import Trace
else:
    # These would triple the time that an import takes.
    _LOADED_ON_USE = {
        "_calls.answers": ("Verdict", "verify"),
        "_calls.batch": ("generate_batch", "solve_batch"),
        "_calls.graphs": ("Adjacency", "adjacency", "exits"),
        "_calls.obstacles": ("scatter", "scatter_batch"),
        "_calls.queries": ("random_scenarios", "route_costs"),
        "_calls.rectangles": ("wall_rectangles",),
        "_calls.traces": ("explore", "trace"),
        "_values.trace": ("Trace",),
        "_calls.world_routes": ("WorldRoute",),
        "_formats": ("dumps", "load", "loads", "save"),
        "_formats.batches": ("load_batch",),
        "_formats.scenarios": ("load_scenarios", "save_scenarios"),
        "_calls.graph_mazes": ("generate_on",),
        "_calls.puzzles": ("Difficulty", "difficulty"),
        "_formats.books": ("save_book",),
        "_formats.masks": ("mask_from", "text_mask"),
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
