"""The walls of any maze as straight segments."""

from .._graphs.maze import GraphMaze
from .._native.scene import LINES, LONGEST_SIDE, OUTLINES, of_grid
from .._values.array import Array
from .._values.grid import GridLike
from .._values.maze import Maze
from .scenes import drawing_of


def wall_segments(maze: GridLike | GraphMaze) -> Array:
    """The walls as float64 of shape (count, 4): the (row, col) of each segment's two ends.

    For a GraphMaze they are in the units of `graph.positions`, and curves are in short pieces. For
    a grid they are in squares, where the middle of square (r, c) is at (r, c). They run along the
    middle of the walls between its cells or, if it has no lattice, round its wall squares.

    >>> mazecore.wall_segments(mazecore.generate(3, border=True)).shape
    (4, 4)
    """
    if isinstance(maze, GraphMaze):
        if not maze.graph._tiling:
            raise ValueError("your own graph has no walls, only passages; use a built-in shape")
        numbers = drawing_of(maze).paths(LINES).joined().segments(squares=2)
    else:
        if max((grid := Maze(maze)).shape) > LONGEST_SIDE:
            raise ValueError(f"segments need sides of at most {LONGEST_SIDE:,} squares")
        paths = of_grid(LINES if grid.lattice else OUTLINES, grid._squares, grid.lattice)
        numbers = paths.joined().segments(squares=1)
    return Array._over(numbers, (len(numbers) // 32, 4), "d")
