"""Many routes on one grid."""

from typing import Any, SupportsIndex

from .._base.arguments import Progress, callback, flag, integer, shown, thread_limit
from .._graphs.maze import GraphMaze
from .._make.recipe import Seed, seed_number
from .._native import search
from .._values.array import Array, new_array
from .._values.grid import Grid, GridLike
from .._values.scenarios import Scenarios
from .of_grid import require_int32_sides
from .subject import subject_of


def route_costs(
    grid: GridLike | GraphMaze,
    starts: Any,
    goals: Any,
    *,
    diagonal: bool = False,
    threads: SupportsIndex | None = None,
    progress: Progress | None = None,
) -> Array:
    """The cost of the shortest route from each start to its goal, as float64: -1 if there is none.

    Either of `starts` and `goals` may be one position for all. `diagonal` is as for `solve`. In
    a GraphMaze they are cell numbers.

    >>> mazecore.route_costs([[0, 0], [1, 0]], (0, 0), [(0, 1), (1, 1)])
    Array([1.0, 2.0])
    """
    return subject_of(grid, threads, progress).costs(starts, goals, flag("diagonal", diagonal))


def random_scenarios(
    grid: GridLike,
    count: SupportsIndex,
    *,
    seed: Seed = None,
    diagonal: bool = True,
    map_name: str = "",
    threads: SupportsIndex | None = None,
    progress: Progress | None = None,
) -> Scenarios:
    """Draw `count` pairs of different squares that a route joins, and find their costs.

    >>> mazecore.random_scenarios(mazecore.generate(21, seed=1), 3, seed=1).costs
    Array([7.0, 81.0, 104.0])
    """
    count, seed = integer("count", count, 0), seed_number(seed)
    diagonal = flag("diagonal", diagonal)
    threads, progress = thread_limit(threads), callback(progress)
    if not isinstance(map_name, str):
        raise TypeError(f"map_name must be text, not {shown(map_name)}")
    starts, goals = (new_array((count, 2), "i", "an array of the ends") for _ in range(2))
    with Grid(grid) as source:
        require_int32_sides(source)
        search.pick_pairs(source.squares, source.shape, seed, (starts._flat, goals._flat), threads)
        squares = Array._over(source.squares, source.shape)
        costs = route_costs(
            squares, starts, goals, diagonal=diagonal, threads=threads, progress=progress
        )
    return Scenarios(starts, goals, costs, source.shape, map_name)
