"""Showing how a maze is made, and how it is searched."""

from math import prod
from typing import SupportsIndex

from .._base import machine
from .._base.arguments import (
    Pair,
    Progress,
    Shape,
    Size,
    Unpack,
    choice,
    part_of,
    passes_options_to,
)
from .._native import tracing
from .._native.recipe import Recipe
from .._values.grid import Grid, GridLike
from .._values.maze import Maze
from .._values.route import route_in
from .._values.trace import Trace, trace_of
from .generate import maze_from
from .options import MazeOptions, make_recipe
from .routes import route_ends

_LEAST_BYTES_PER_SQUARE = 6  # the maze, a copy, and a position for every second square


def _require_traceable(shape: Shape) -> None:
    if shape[0] * shape[1] >= 2**31:
        raise ValueError(
            f"{shape[0]} x {shape[1]} squares are too many to trace; there must be under 2**31"
        )


def trace_from(recipe: Recipe, threads: object, progress: Progress | None) -> Trace:
    _require_traceable(recipe.padded)
    if recipe.mask is None:  # so that a hopeless request fails before the maze is made
        machine.allocate(_LEAST_BYTES_PER_SQUARE * prod(recipe.shape), "the trace")
    maze = maze_from(recipe, threads, part_of(progress, 0, 500))
    ends, rest = [end for end in (maze.start, maze.goal) if end], part_of(progress, 500, 1000)
    return trace_of(maze, tracing.trace(recipe, maze._flat, maze.shape, ends, threads, rest))


@passes_options_to(make_recipe)
def trace(
    size: Size | None = None,
    *,
    index: SupportsIndex = 0,
    threads: SupportsIndex | None = None,
    progress: Progress | None = None,
    **options: Unpack[MazeOptions],
) -> Trace:
    """The maze that `generate` makes with these arguments, and the order in which its squares open.

    >>> made = mazecore.trace(21, algorithm="kruskal", seed=7)
    >>> made.maze == mazecore.generate(21, algorithm="kruskal", seed=7)
    True
    >>> len(made.order) == mazecore.check(made.maze).open
    True
    """
    return trace_from(make_recipe(size, index, **options), threads, progress)


def explore(
    grid: GridLike,
    start: Pair | None = None,
    goal: Pair | None = None,
    *,
    method: str = "bfs",
    progress: Progress | None = None,
) -> Trace:
    """The order in which a search visits the squares, from the start until it reaches the goal.

    The ends default as in `solve`. `method` is "bfs" (breadth-first), "dfs" (depth-first) or
    "astar" (A* with the Manhattan distance). Ties go north, east, south and then west. The route
    of "dfs" need not be a shortest one.

    >>> search = mazecore.explore([[0, 0], [0, 0]], (0, 0), (1, 1), method="astar")
    >>> search.order, search.route.steps
    (Array([[0, 0], [0, 1], [1, 1]]), 2)
    """
    choice("method", method, tracing.METHODS)
    maze = grid if isinstance(grid, Maze) else Maze(grid)
    _require_traceable(maze.shape)
    with Grid(maze) as source:
        ends = route_ends(maze, source, start, goal)
    order, found = tracing.explore(maze._flat, maze.shape, method, ends, progress)
    return trace_of(maze, order, method, ends[1], route_in(maze, found) if found else None)
