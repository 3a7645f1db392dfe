"""How hard a maze is to solve by hand, and a series that grows harder."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

from .._base.arguments import Progress
from .._base.publishing import public
from .._graphs.maze import GraphMaze
from .._values.grid import GridLike
from .subject import subject_of

Comparison: TypeAlias = Callable[["Difficulty", "Difficulty"], bool]

_LOOK_BACK = 400


@public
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
    maze: GridLike | GraphMaze,
    start: Any = None,
    goal: Any = None,
    *,
    progress: Progress | None = None,
) -> Difficulty:
    """Measure the route that `solve` finds in a grid or a GraphMaze, with the same ends.

    >>> from mazecore import difficulty, loads
    >>> difficulty(loads("#S###\\n#...G\\n#.###\\n#...#\\n#####"))
    Difficulty(steps=4, decisions=1, longest_decoy=4)
    """
    if measures := subject_of(maze, None, progress).difficulty(start, goal):
        return Difficulty(*measures)
    raise ValueError("the maze has no route between its ends, so it has no difficulty")


# From the strictest. A long book has more mazes than there are counts of decisions.
_IS_EASIER: tuple[Comparison, ...] = (
    lambda a, b: a.steps < b.steps and a.decisions < b.decisions,
    lambda a, b: a.steps < b.steps and a.decisions <= b.decisions,
    lambda a, b: a < b,
)


def _longest_rise(measures: Sequence[Difficulty], is_easier: Comparison) -> list[int]:
    """The numbers of the longest series, in their order, in which each is harder than the last."""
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
    """Chooses `count` mazes, evenly spread, so that each is harder than the last and no smaller."""
    order = sorted(range(len(measures)), key=lambda n: (sizes[n], measures[n]))
    for is_easier in _IS_EASIER:
        if len(series := _longest_rise([measures[n] for n in order], is_easier)) >= count:
            return [order[series[n * (len(series) - 1) // max(1, count - 1)]] for n in range(count)]
    return None
