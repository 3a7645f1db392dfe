"""The order in which a maze is made."""

from math import prod
from typing import SupportsIndex

from .._base import machine
from .._base.arguments import Progress, Shape, Size, Unpack, part_of
from .._base.publishing import passes_options_to
from .._native.recipe import Recipe
from .._native.shape import trace_order
from .._values.trace import Trace, trace_of
from .generate import maze_from
from .recipe import MazeOptions, make_recipe

_LEAST_BYTES_PER_SQUARE = 6  # the maze, a copy, and a position for every second square


def require_traceable(shape: Shape) -> None:
    if shape[0] * shape[1] >= 2**31:
        raise ValueError(
            f"{shape[0]} x {shape[1]} squares are too many to trace; there must be under 2**31"
        )


def trace_from(recipe: Recipe, threads: object, progress: Progress | None) -> Trace:
    require_traceable(recipe.padded)
    if recipe.mask is None:  # so that a hopeless request fails before the maze is made
        machine.allocate(_LEAST_BYTES_PER_SQUARE * prod(recipe.shape), "the trace")
    maze = maze_from(recipe, threads, part_of(progress, 0, 500))
    ends, rest = [end for end in (maze.start, maze.goal) if end], part_of(progress, 500, 1000)
    return trace_of(maze, trace_order(recipe, maze._flat, maze.shape, ends, threads, rest))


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
