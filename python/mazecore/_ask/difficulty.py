"""How hard a maze is to solve by hand, and a series that grows harder."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias, cast

from .._base.arguments import Progress
from .._graphs.maze import GraphMaze
from .._native import search
from .._values.grid import Grid, GridLike
from .._values.route import Route
from . import graph_subject
from .routes import solve

Comparison: TypeAlias = Callable[["Difficulty", "Difficulty"], bool]

_LOOK_BACK = 400


class Difficulty(NamedTuple):
    """What `difficulty` measured. Steps are between squares, or between the cells of a graph.

    Attributes:
        steps: The length of the route.
        decisions: The forks on the route.
        longest_decoy: The farthest that one can get from the route.

    >>> mazecore.difficulty(mazecore.generate(21, algorithm="prim", seed=1))
    Difficulty(steps=44, decisions=14, longest_decoy=20)
    """

    steps: int
    decisions: int
    longest_decoy: int


def difficulty(
    maze: GridLike, start: Any = None, goal: Any = None, *, progress: Progress | None = None
) -> Difficulty:
    """Measure the route that `solve` finds in a grid or a GraphMaze, with the same ends.

    >>> from mazecore import difficulty, loads
    >>> difficulty(loads("#S###\\n#...G\\n#.###\\n#...#\\n#####"))
    Difficulty(steps=4, decisions=1, longest_decoy=4)
    """
    if isinstance(maze, GraphMaze):
        cells, decisions, decoy = maze._passages.route(
            *graph_subject.ends_of(maze, start, goal), progress, measures=True
        )
        if cells:
            return Difficulty(len(cells) // 4 - 1, decisions, decoy)
    elif route := cast(Route | None, solve(maze, start, goal)):
        with Grid(maze) as source:
            if len(source.squares) >= 2**32:
                raise ValueError("difficulty takes a grid of under 2**32 squares")
            positions = route._positions._flat
            return Difficulty(
                route.steps, *search.decoys(source.squares, source.shape, positions, progress)
            )
    raise ValueError("the maze has no route between its ends, so it has no difficulty")


# From the strictest. A long book has more mazes than there are counts of decisions.
_IS_EASIER: tuple[Comparison, ...] = (
    lambda a, b: a.steps < b.steps and a.decisions < b.decisions,
    lambda a, b: a.steps < b.steps and a.decisions <= b.decisions,
    lambda a, b: a < b,
)


def _longest_rise(measures: Sequence[Difficulty], is_easier: Comparison) -> list[int]:
    """The most, in their order, of which each is harder than the last."""
    series: list[tuple[int, int]] = []  # the length of the best that ends here, and the one before
    for number, measure in enumerate(measures):
        earlier = range(max(0, number - _LOOK_BACK), number)
        easier = (n for n in earlier if is_easier(measures[n], measure))
        series.append(max(((series[n][0] + 1, n) for n in easier), default=(1, -1)))
    chosen = [max(range(len(series)), key=series.__getitem__)]
    while series[chosen[-1]][1] >= 0:
        chosen.append(series[chosen[-1]][1])
    return chosen[::-1]


def rising(measures: Sequence[Difficulty], sizes: Sequence[int], count: int) -> list[int] | None:
    """So many of them, evenly spread, of which each is harder than the last and no smaller."""
    order = sorted(range(len(measures)), key=lambda n: (sizes[n], measures[n]))
    for is_easier in _IS_EASIER:
        if len(series := _longest_rise([measures[n] for n in order], is_easier)) >= count:
            return [order[series[n * (len(series) - 1) // max(1, count - 1)]] for n in range(count)]
    return None


Difficulty.__module__ = "mazecore"
