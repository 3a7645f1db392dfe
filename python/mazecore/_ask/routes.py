"""Shortest routes and distances, on any grid."""

from contextlib import ExitStack
from typing import TYPE_CHECKING, Any, SupportsIndex, cast, overload

from .._base import machine
from .._base.arguments import (
    Pair,
    Position,
    Progress,
    Shape,
    choice,
    flag,
    thread_limit,
    with_default_ends,
)
from .._base.errors import ForPython, Message, Option
from .._make.trace import _require_traceable
from .._native.search import (
    METHODS,
    diagonal_route,
    fill_distances,
    find_farthest_pair,
    search_order,
    shortest_route,
)
from .._values.array import Array, bands
from .._values.grid import Grid, GridLike, OnGraph
from .._values.maze import Maze, open_square
from .._values.output import Buffer, Output
from .._values.route import Route, route_in
from .._values.trace import Trace, trace_of
from .._world.world import World

if TYPE_CHECKING:
    from .._graphs.maze import GraphMaze, GraphRoute


_BAND = 1 << 20


@overload
def solve(  # type: ignore[overload-overlap, unused-ignore]
    grid: "GraphMaze",
    start: SupportsIndex | None = None,
    goal: SupportsIndex | None = None,
    *,
    threads: SupportsIndex | None = None,
    progress: Progress | None = None,
) -> "GraphRoute | None": ...
@overload
def solve(
    grid: GridLike,
    start: Pair | None = None,
    goal: Pair | None = None,
    *,
    diagonal: bool = False,
    threads: SupportsIndex | None = None,
    progress: Progress | None = None,
) -> Route | None: ...
def solve(
    grid: GridLike,
    start: Any = None,
    goal: Any = None,
    *,
    diagonal: bool = False,
    threads: SupportsIndex | None = None,
    progress: Progress | None = None,
) -> Any:
    """A shortest route with both its ends, or None if there is none.

    The ends default to the maze's `start` and `goal`; else to the two gaps in its outer wall, if it
    has exactly two; else to its first and last open squares. With exactly one gap, they must be
    given. With `diagonal`, a step may go diagonally at a cost of the square root of 2, if both
    squares beside it are open.

    In a GraphMaze, the ends and the route are cell numbers. A World is not built: only the tiles
    on the route are made.

    >>> mazecore.solve([[0, 0], [1, 0]], (0, 0), (1, 1))
    <Route of 2 steps from (0, 0) to (1, 1)>
    """
    if isinstance(grid, OnGraph):
        from . import graph_subject

        thread_limit(threads)
        return graph_subject.solve(grid, start, goal, flag("diagonal", diagonal), progress)
    if isinstance(grid, World):
        flag("diagonal", diagonal)  # a perfect maze has no room for such a step
        if grid.doors == "tree":
            return grid.route(start, goal)._listed(threads, progress)
        advice = "with doors='all', solve a window that reaches 400 squares beyond both ends"
        machine.require_memory(grid.shape[0] * grid.shape[1], "the whole world", advice)
    search = diagonal_route if flag("diagonal", diagonal) else shortest_route
    with Grid(grid) as source:
        require_int32_sides(source)
        ends = route_ends(grid, source, start, goal)
        flat = search(source.squares, source.shape, *ends, threads, progress)
    return None if flat is None else route_in(grid, flat)


def require_int32_sides(source: Grid) -> None:
    if max(source.shape) >= 2**31:
        raise ValueError(f"grid has shape {source.shape}; a route needs sides under 2**31")


def route_ends(
    grid: GridLike, source: Grid, start: Pair | None, goal: Pair | None
) -> tuple[Position, Position]:
    if isinstance(grid, Maze):
        start = grid.start if start is None else start
        goal = grid.goal if goal is None else goal
    first, last = (
        None if end is None else open_square(name, end, source.squares, source.shape, grid)
        for name, end in (("start", start), ("goal", goal))
    )
    if first and last:
        return first, last
    gaps = _gaps(source.squares, source.shape)
    if len(gaps) == 1:
        raise ValueError(
            Message(
                f"the outer wall has only one gap, at {gaps[0]}, so the ends are unknown; give ",
                Option("start", ""),
                " and ",
                Option("goal", ""),
                " to solve",
                ForPython(" or to Maze"),
                ", or save the maze in a format that keeps its ends, such as png or text",
            )
        )
    return with_default_ends(
        first, last, *(gaps if len(gaps) == 2 else _first_and_last_open(source))
    )


def ends_of(
    maze: Maze, start: Pair | None = None, goal: Pair | None = None
) -> tuple[Position, Position]:
    """The ends that `solve` would use."""
    with Grid(maze) as source:
        return route_ends(maze, source, start, goal)


def ends_are_gaps(maze: Maze, start: Position | None, goal: Position | None) -> bool:
    """Whether `solve` would find just these ends from the squares alone."""
    return _gaps(maze._flat, maze.shape) == [start, goal]


def _gaps(squares: memoryview, shape: Shape) -> list[Position]:
    """The first square of each gap in the outer wall, up to three of them."""
    rows, cols = shape
    # A grid with an open corner has no outer wall to speak of.
    if min(rows, cols) < 3 or 0 in (squares[0], squares[cols - 1], squares[-cols], squares[-1]):
        return []
    gaps: list[Position] = []
    for first, step, count in (
        (0, 1, cols),
        (-cols, 1, cols),
        (0, cols, rows),
        (cols - 1, cols, rows),
    ):
        side, at = squares[first::step][:count].tobytes(), 0
        while len(gaps) < 3 and (at := side.find(b"\1\0", at) + 1):
            gaps.append(divmod(first % len(squares) + at * step, cols))
    return sorted(gaps)


def _first_open(source: Grid) -> int:
    """Its offset among the squares."""
    first = next((at + band.find(0) for at, band in bands(source.squares) if 0 in band), None)
    if first is None:
        source.validate()
        raise ValueError("grid has no open square, so a route has nowhere to start")
    return first


def _first_and_last_open(source: Grid) -> list[Position]:
    squares, first = source.squares, _first_open(source)
    end = len(squares)
    while end and (last := squares[max(0, end - _BAND) : end].tobytes().rfind(0)) < 0:
        end = max(0, end - _BAND)
    return [divmod(at, source.shape[1]) for at in (first, max(0, end - _BAND) + last)]


def distances(
    grid: GridLike,
    start: Pair | SupportsIndex,
    *,
    out: Buffer | None = None,
    threads: SupportsIndex | None = None,
    progress: Progress | None = None,
) -> Array:
    """The steps from `start` to each square, as int32: -1 in walls and where there is no route.

    `out` is an int32 buffer to fill, flat or of the grid's shape. The result is a view of it.
    For a GraphMaze, `start` is a cell's number and the result has an entry for each cell.

    >>> mazecore.distances([[0, 0], [1, 0]], (0, 0))
    Array([[0, 1], [-1, 2]])
    """
    if isinstance(grid, OnGraph):
        from . import graph_subject

        thread_limit(threads)
        return graph_subject.distances(grid, start, out, progress)
    with ExitStack() as stack:
        source = stack.enter_context(Grid(grid))
        first = open_square("start", start, source.squares, source.shape, grid)
        if out is None:
            flat = machine.allocate(4 * len(source.squares), "an array of the distances")
        else:
            flat = stack.enter_context(Output(out, "out", int32=True)).flat(source.shape)
        unfilled = len(flat) if out is None else 0
        fill_distances(source.squares, source.shape, first, flat, threads, progress, unfilled)
        return Array._over(flat[:], source.shape, "i")


def farthest_pair(
    grid: GridLike, *, threads: SupportsIndex | None = None, progress: Progress | None = None
) -> tuple[Any, Any]:
    """The two squares whose shortest route is the longest, in reading order.

    The grid may have loops and several components. For a GraphMaze the two are cell numbers.

    >>> mazecore.farthest_pair([[0, 0], [1, 0]])
    ((0, 0), (1, 1))
    """
    if isinstance(grid, OnGraph):
        thread_limit(threads)
        one, other, _ = cast("GraphMaze", grid)._passages.farthest(progress=progress)
        return one, other
    with Grid(grid) as source:
        pair = find_farthest_pair(source.squares, source.shape, threads, progress)
    if pair is None:
        raise ValueError("grid has no open square, so it has no farthest pair")
    return pair[0], pair[1]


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
    choice("method", method, METHODS)
    maze = grid if isinstance(grid, Maze) else Maze(grid)
    _require_traceable(maze.shape)
    with Grid(maze) as source:
        ends = route_ends(maze, source, start, goal)
    order, found = search_order(maze._flat, maze.shape, method, ends, progress)
    return trace_of(maze, order, method, ends[1], route_in(maze, found) if found else None)
