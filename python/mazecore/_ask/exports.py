"""A maze in the forms that other tools take: exits, adjacency and rectangles."""

from typing import Any, NamedTuple, SupportsIndex

from .._base.arguments import Progress, choice
from .._base.publishing import public
from .._graphs.maze import GraphMaze
from .._native import analyze, batch
from .._values.array import Array, new_array
from .._values.grid import Grid, GridLike
from .._values.route import UNITS, Unit
from .._values.stack import is_stack, stack_of
from .subject import subject_of


@public
class Adjacency(NamedTuple):
    """A symmetric graph as compressed sparse rows. Its nodes are in reading order.

    Attributes:
        positions: Each node's square, as int32 of shape (nodes, 2). For a GraphMaze, it is the
            graph's `positions`, which may be None.
        indptr: Node i's neighbours are `indices[indptr[i] : indptr[i + 1]]`.
        indices: Each node's neighbours, in rising order.

    >>> positions, indptr, indices = mazecore.adjacency([[0, 0], [1, 0]])
    >>> indices[indptr[1] : indptr[2]]
    Array([0, 2])
    """

    positions: Array
    indptr: Array
    indices: Array


def exits(
    grid: Any, *, threads: SupportsIndex | None = None, progress: Progress | None = None
) -> Array:
    """For every square, wall or open, the mask of directions in which its neighbour is open.

    North is 1, east 2, south 4 and west 8. A Batch or a 3-D array gives a 3-D result.

    >>> mazecore.exits([[0, 0], [1, 0]])
    Array([[2, 12], [3, 1]])
    """
    if is_stack(grid):
        stack = stack_of(grid, "grid")
        masks = new_array(stack.shape, "B", "an array of the exits")
        batch.exits(stack._flat, stack.shape, masks._flat, threads, progress)
        return masks
    with Grid(grid) as source:
        source.validate()
        masks = new_array(source.shape, "B", "an array of the exits")
        batch.exits(source.squares, (1, *source.shape), masks._flat, threads, progress)
    return masks


def adjacency(
    grid: GridLike | GraphMaze,
    *,
    unit: Unit = "squares",
    threads: SupportsIndex | None = None,
    progress: Progress | None = None,
) -> Adjacency:
    """The graph of the open squares, or with `unit="cells"` of the open cells.

    For a GraphMaze, the nodes are its cells and the links are its passages.

    >>> mazecore.adjacency([[0, 0], [1, 0]]).positions
    Array([[0, 0], [0, 1], [1, 1]])
    """
    return Adjacency(*subject_of(grid, threads, progress).adjacency(choice("unit", unit, UNITS)))


def wall_rectangles(grid: GridLike, *, progress: Progress | None = None) -> Array:
    """Rectangles that cover each wall square exactly once, as int32 of shape (count, 4).

    Each is (top, left, rows, cols), and they are in the reading order of their corners. Walls that
    are thin lines between cells, as in an unmasked maze, get the fewest that are possible.

    >>> mazecore.wall_rectangles([[1, 1, 1], [0, 1, 0], [0, 1, 0]])
    Array([[0, 0, 1, 3], [1, 1, 2, 1]])
    """
    with Grid(grid) as source:
        if max(source.shape) >= 2**31:
            raise ValueError(f"grid has shape {source.shape}; rectangles need sides under 2**31")
        numbers = analyze.wall_rectangles(source.squares, source.shape, progress)
    return Array._over(numbers, (len(numbers) // 16, 4), "i")
