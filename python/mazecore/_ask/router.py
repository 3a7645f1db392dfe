"""A grid that is prepared once, for many routes."""

from math import prod
from typing import Any, SupportsIndex

from .._base.arguments import Pair, Position, Progress, callback, flag
from .._base.publishing import public
from .._native.router import Prepared
from .._values.array import Array, blank, new_array
from .._values.grid import GridLike
from .._values.maze import Maze, open_square
from .._values.route import Route, route_in
from .of_grid import open_ends

_MOST_SQUARES = 2**31 - 1


@public
class Router:
    """Prepares a grid once, and then answers each query in microseconds. Every answer is optimal.

    It keeps its own copy of the grid and is immutable, so threads can share it. `diagonal` is as
    for `solve`.

    >>> router = mazecore.Router([[0, 0, 0], [0, 1, 0], [0, 0, 0]])
    >>> router.cost((0, 0), (2, 2))
    4.0
    """

    __slots__ = ("_diagonal", "_grid", "_prepared", "_squares")

    def __init__(
        self, grid: GridLike, *, diagonal: bool = False, progress: Progress | None = None
    ) -> None:
        self._diagonal, progress = flag("diagonal", diagonal), callback(progress)
        if prod(shape := getattr(grid, "shape", ())) > _MOST_SQUARES:  # before it is copied
            raise ValueError(f"a Router takes under 2**31 squares, not {shape}; give it a window")
        is_constant = isinstance(grid, Maze) and not grid._is_view
        maze: Any = grid if is_constant else Maze(grid)
        self._grid: Maze = maze._converted(False)
        self._squares = self._grid._squares
        self._prepared = Prepared(self._grid._flat, self._grid.shape, self._diagonal, progress)

    @property
    def grid(self) -> Maze:
        """The grid, as it was when the Router was made."""
        return self._grid

    @property
    def diagonal(self) -> bool:
        """Whether a step may go diagonally."""
        return self._diagonal

    def _ends(self, start: Pair, goal: Pair) -> tuple[Position, Position]:
        known = self._squares, self._grid
        return open_square("start", start, *known), open_square("goal", goal, *known)

    def cost(self, start: Pair, goal: Pair) -> float:
        """The cost of a shortest route between two open squares, or -1 if there is none.

        >>> mazecore.Router([[0, 0], [0, 0]], diagonal=True).cost((0, 0), (1, 1))
        1.4142135623730951
        """
        return self._prepared.ask(*self._ends(start, goal))

    def costs(
        self,
        starts: Any,
        goals: Any,
        *,
        threads: SupportsIndex | None = None,
        progress: Progress | None = None,
    ) -> Array:
        """The cost from each start to its goal, as `route_costs` gives them.

        >>> mazecore.Router([[0, 0, 1, 0]]).costs((0, 0), [(0, 1), (0, 3)])
        Array([1.0, -1.0])
        """
        ends = open_ends(self._grid, self._grid._flat, self._grid.shape, starts, goals)
        costs = new_array((len(ends[0]) // 2,), "d", "an array of the costs")
        self._prepared.fill_costs(ends, costs._flat, threads, progress)
        return costs

    def route(self, start: Pair, goal: Pair) -> Route | None:
        """A shortest route, or None if there is none.

        It is always the same one, but it need not be the one that `solve` gives.

        >>> mazecore.Router([[0, 0], [1, 0]]).route((0, 0), (1, 1)).moves()
        'RD'
        """
        first, last = self._ends(start, goal)
        ways = self._prepared.ways(first, last)
        return None if ways is None else route_in(self._grid, self._grid.shape, first, ways)

    def __repr__(self) -> str:
        return "<Router for {} x {} squares{}>".format(
            *self._grid.shape, ", diagonal" * self._diagonal
        )

    def __reduce__(self) -> tuple[Any, ...]:
        """It is prepared again when it is loaded."""
        return *blank(type(self)), {"grid": self._grid, "diagonal": self._diagonal}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Router.__init__(self, **state)
