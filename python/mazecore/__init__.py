"""Huge perfect mazes, fast.

    >>> import mazecore
    >>> maze = mazecore.generate(21, seed=7)
    >>> mazecore.check(maze).perfect
    True

A grid is a matrix of squares, 1 for wall and 0 for open. Sizes and positions count squares, as
(row, col); only `cells=` counts cells. `ALGORITHMS` is the tuple of names that `algorithm=` takes,
and `Algorithm` is their type:

    >>> mazecore.ALGORITHMS[:3]
    ('dfs', 'kruskal', 'tiled')
"""

from typing import TYPE_CHECKING

from ._base import __version__ as __version__
from ._base.publishing import public as _public
from ._values.notebook import InNotebook as _InNotebook

__all__ = [
    "ALGORITHMS",
    "Adjacency",
    "Algorithm",
    "Array",
    "Batch",
    "BatchReport",
    "Difficulty",
    "FormatError",
    "Graph",
    "GraphMaze",
    "GraphRoute",
    "Maze",
    "Report",
    "Route",
    "Router",
    "Scenarios",
    "Stats",
    "StrictReport",
    "Trace",
    "Verdict",
    "Verdicts",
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
    "get_include",
    "get_library",
    "load",
    "load_batch",
    "load_scenarios",
    "loads",
    "mask_from",
    "puzzle",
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
    "verify_batch",
    "wall_rectangles",
    "wall_segments",
]


def _draw(value: object, kind: str) -> object:
    from ._io.notebook import picture_of

    return picture_of(value, kind)


_InNotebook._draw = _draw

if TYPE_CHECKING:
    from ._ask.analysis import BatchReport, Report, Stats, StrictReport, check, stats
    from ._ask.difficulty import Difficulty, difficulty
    from ._ask.exports import Adjacency, adjacency, exits, wall_rectangles
    from ._ask.queries import random_scenarios, route_costs
    from ._ask.router import Router
    from ._ask.routes import distances, explore, farthest_pair, solve, verify
    from ._ask.scoring import Verdict, Verdicts, verify_batch
    from ._base.errors import FormatError
    from ._drawing.segments import wall_segments
    from ._graphs.generate import generate_on
    from ._graphs.graph import Graph
    from ._graphs.maze import GraphMaze, GraphRoute
    from ._graphs.puzzle import puzzle
    from ._io.batches import load_batch
    from ._io.books import save_book
    from ._io.lettering import text_mask
    from ._io.masks import mask_from
    from ._io.reading import load, loads
    from ._io.scenarios import load_scenarios, save_scenarios
    from ._io.writing import dumps, save
    from ._make.batch import generate_batch, solve_batch
    from ._make.generate import generate, generate_into
    from ._make.obstacles import scatter, scatter_batch
    from ._make.recipe import ALGORITHMS, Algorithm
    from ._make.scale import scale
    from ._make.trace import trace
    from ._native.c_library import get_include, get_library
    from ._values.array import Array
    from ._values.batch import Batch
    from ._values.maze import Maze
    from ._values.route import Route
    from ._values.scenarios import Scenarios
    from ._values.trace import Trace
    from ._world.world import World, WorldRoute
else:
    # Each name is loaded on its first use, so a program pays only for what it calls.
    _HOMES = {
        "_ask.analysis": "BatchReport Report Stats StrictReport check stats",
        "_ask.difficulty": "Difficulty difficulty",
        "_ask.exports": "Adjacency adjacency exits wall_rectangles",
        "_ask.queries": "random_scenarios route_costs",
        "_ask.router": "Router",
        "_ask.routes": "distances explore farthest_pair solve verify",
        "_ask.scoring": "Verdict Verdicts verify_batch",
        "_base.errors": "FormatError",
        "_drawing.segments": "wall_segments",
        "_graphs.generate": "generate_on",
        "_graphs.graph": "Graph",
        "_graphs.maze": "GraphMaze GraphRoute",
        "_graphs.puzzle": "puzzle",
        "_io.batches": "load_batch",
        "_io.books": "save_book",
        "_io.lettering": "text_mask",
        "_io.masks": "mask_from",
        "_io.reading": "load loads",
        "_io.scenarios": "load_scenarios save_scenarios",
        "_io.writing": "dumps save",
        "_make.batch": "generate_batch solve_batch",
        "_make.generate": "generate generate_into",
        "_make.obstacles": "scatter scatter_batch",
        "_make.recipe": "ALGORITHMS Algorithm",
        "_make.scale": "scale",
        "_make.trace": "trace",
        "_native.c_library": "get_include get_library",
        "_values.array": "Array",
        "_values.batch": "Batch",
        "_values.maze": "Maze",
        "_values.route": "Route",
        "_values.scenarios": "Scenarios",
        "_values.trace": "Trace",
        "_world.world": "World WorldRoute",
    }

    def __getattr__(name: str) -> object:
        from importlib import import_module

        for module, names in _HOMES.items():
            if name in names.split():
                found = globals()[name] = getattr(import_module(f"{__name__}.{module}"), name)
                # A class is published where it is defined, since its values may be made first.
                return _public(found) if name[0].islower() else found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})

    __getattr__("generate")  # so that a broken installation fails at the import
