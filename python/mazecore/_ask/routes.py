"""Finding a route, watching the search for it, and judging someone else's."""

from collections.abc import Sequence
from typing import Any, Literal, SupportsIndex, overload

from .._base.arguments import Pair, Position, Progress, choice, flag, tie_order
from .._graphs.maze import GraphMaze, GraphRoute
from .._native.search import METHODS
from .._values.array import Array
from .._values.grid import GridLike
from .._values.maze import Maze
from .._values.output import Buffer
from .._values.route import UNITS, Route, Unit
from .._values.trace import Trace
from .of_grid import small_route
from .scoring import Verdict
from .subject import subject_of


@overload
def solve(
    grid: GraphMaze,
    start: SupportsIndex | None = None,
    goal: SupportsIndex | None = None,
    *,
    threads: SupportsIndex | None = None,
    progress: Progress | None = None,
) -> GraphRoute | None: ...
@overload
def solve(
    grid: GridLike,
    start: Pair | None = None,
    goal: Pair | None = None,
    *,
    diagonal: bool = False,
    ties: str = "NESW",
    threads: SupportsIndex | None = None,
    progress: Progress | None = None,
) -> Route | None: ...
def solve(
    grid: GridLike | GraphMaze,
    start: Any = None,
    goal: Any = None,
    *,
    diagonal: bool = False,
    ties: str = "NESW",
    threads: SupportsIndex | None = None,
    progress: Progress | None = None,
) -> Any:
    """A shortest route with both its ends, or None if there is none.

    The ends default to the maze's `start` and `goal`; else to the two gaps in its outer wall, if it
    has exactly two; else to its first and last open squares. With exactly one gap, they must be
    given. With `diagonal`, a step may go diagonally at a cost of the square root of 2, if both
    squares beside it are open. Where several routes are shortest, each step from the start takes
    the first direction in `ties` that it can.

    In a GraphMaze, the ends and the route are cell numbers. A World is not built: only the tiles
    on the route are made.

    >>> mazecore.solve([[0, 0], [1, 0]], (0, 0), (1, 1))
    <Route of 2 steps from (0, 0) to (1, 1)>
    """
    is_plain = type(grid) is Maze and diagonal is False and threads is None and progress is None
    if is_plain and ties == "NESW" and (route := small_route(grid, start, goal)) is not None:
        return route
    how = flag("diagonal", diagonal), tie_order(ties)
    return subject_of(grid, threads, progress).route(start, goal, *how)


def distances(
    grid: GridLike | GraphMaze,
    start: Pair | SupportsIndex | None = None,
    *,
    out: Buffer | None = None,
    threads: SupportsIndex | None = None,
    progress: Progress | None = None,
) -> Array:
    """The steps from `start` to each square, as int32: -1 in walls and where there is no route.

    `start` defaults as in `solve`. `out` is an int32 buffer to fill, flat or of the grid's shape.
    The result is a view of it. For a GraphMaze, `start` is a cell's number,
    and the result has an entry for each cell.

    >>> mazecore.distances([[0, 0], [1, 0]], (0, 0))
    Array([[0, 1], [-1, 2]])
    """
    return subject_of(grid, threads, progress).distances(start, out)


@overload
def farthest_pair(
    grid: GraphMaze, *, threads: SupportsIndex | None = None, progress: Progress | None = None
) -> tuple[int, int]: ...
@overload
def farthest_pair(
    grid: GridLike, *, threads: SupportsIndex | None = None, progress: Progress | None = None
) -> tuple[Position, Position]: ...
def farthest_pair(
    grid: GridLike | GraphMaze,
    *,
    threads: SupportsIndex | None = None,
    progress: Progress | None = None,
) -> tuple[Any, Any]:
    """The two squares whose shortest route is the longest, in reading order.

    The grid may have loops and several components. For a GraphMaze the two are cell numbers.

    >>> mazecore.farthest_pair([[0, 0], [1, 0]])
    ((0, 0), (1, 1))
    """
    return subject_of(grid, threads, progress).farthest_pair()


def explore(
    grid: GridLike | GraphMaze,
    start: Pair | SupportsIndex | None = None,
    goal: Pair | SupportsIndex | None = None,
    *,
    method: Literal["bfs", "dfs", "astar"] = "bfs",
    progress: Progress | None = None,
) -> Trace:
    """The order in which a search visits the squares, from the start until it reaches the goal.

    The ends default as in `solve`. `method` is "bfs" (breadth-first), "dfs" (depth-first) or
    "astar" (A* with the Manhattan distance). Ties go north, east, south and then west. The route
    of "dfs" need not be a shortest one. In a GraphMaze, the order has cell numbers, and ties go to
    the lowest.

    >>> search = mazecore.explore([[0, 0], [0, 0]], (0, 0), (1, 1), method="astar")
    >>> search.order, search.route.steps
    (Array([[0, 0], [0, 1], [1, 1]]), 2)
    """
    return subject_of(grid, 1, progress).explore(start, goal, choice("method", method, METHODS))


def verify(
    grid: GridLike | GraphMaze,
    answer: Any,
    start: Pair | SupportsIndex | None = None,
    goal: Pair | SupportsIndex | None = None,
    *,
    letters: str | Sequence[str] = "URDL",
    unit: Unit = "squares",
) -> Verdict:
    """Judge an answer. A wrong one gives a verdict, and no error.

    Args:
        answer: A str of letters or of words such as "up" and "north", positions as a sequence or
            as text, direction numbers, as in a row of `Batch.moves`, or a mask of the grid's
            shape that is true on the route. No step may be diagonal.
            In a GraphMaze it is cell numbers, as a sequence or as text.
        start, goal: By default those that `solve` would use.
        letters, unit: As for `Route.moves`.

    >>> verdict = mazecore.verify([[0, 0], [1, 0]], "right, down")
    >>> verdict.reached, verdict.shortest
    (True, True)
    """
    walk = subject_of(grid).walk(answer, start, goal, letters, choice("unit", unit, UNITS))
    valid = walk.allowed == walk.steps
    return Verdict(valid, walk.reached, walk.shortest, walk.steps, None if valid else walk.allowed)
