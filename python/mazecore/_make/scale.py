"""Widening corridors and walls."""

from typing import NamedTuple, SupportsIndex

from .._base.arguments import Progress, callback, integer
from .._native.grid import Squares
from .._values.grid import GridLike
from .._values.maze import Maze, maze_from_squares

_REPORT_SQUARES = 1 << 22


class Axis(NamedTuple):
    """How wide the even and the odd squares along one side become."""

    even: int
    odd: int

    def offset(self, square: int) -> int:
        return square // 2 * (self.even + self.odd) + square % 2 * self.even

    def width(self, square: int) -> int:
        return self.odd if square % 2 else self.even

    def widen(self, row: bytes) -> bytearray:
        wide, period = bytearray(self.offset(len(row))), self.even + self.odd
        evens, odds = row[0::2], row[1::2]
        for place in range(min(period, len(wide))):
            wide[place::period] = evens if place < self.even else odds
        return wide


def scale(
    grid: GridLike,
    *,
    corridor: SupportsIndex = 1,
    wall: SupportsIndex = 1,
    progress: Progress | None = None,
) -> Maze:
    """The same maze with corridors and walls this many squares wide.

    Different widths need a lattice. `start`, `goal` and `rooms` move along. A wide corridor is
    full of small loops, so `check` does not call the result perfect.

    >>> maze = mazecore.generate((5, 7), border=True, seed=1)
    >>> mazecore.scale(maze, corridor=3).shape
    (9, 13)
    """
    corridor, wall = integer("corridor", corridor, 1), integer("wall", wall, 1)
    callback(progress)
    maze = grid if isinstance(grid, Maze) and not grid._is_view else Maze(grid)
    if corridor == wall == 1:
        if progress:
            progress(maze._squares.area, maze._squares.area)
        return maze
    lattice = (0, 0) if corridor == wall else maze._first_cell("scale() with two widths")
    down, across = (Axis(wall, corridor) if first else Axis(corridor, wall) for first in lattice)
    rows, cols = down.offset(maze.shape[0]), across.offset(maze.shape[1])
    scaled = Squares.blank((rows, cols), maze.packed, "the scaled maze")
    squares, stride = scaled.view, scaled.stride

    at = next_report = 0
    for row in range(maze.shape[0]):
        wide = Squares.of_rows(across.widen(maze._row(row)), cols).converted(maze.packed).view
        for _ in range(down.width(row)):
            squares[at : at + stride] = wide
            at += stride
            if progress and (at >= next_report or at == len(squares)):
                progress(at, len(squares))
                next_report = at + _REPORT_SQUARES

    start, goal = (
        end and (down.offset(end[0]), across.offset(end[1])) for end in (maze.start, maze.goal)
    )
    rooms = tuple(
        (
            down.offset(top),
            across.offset(left),
            down.offset(top + height) - down.offset(top),
            across.offset(left + width) - across.offset(left),
        )
        for top, left, height, width in maze.rooms
    )
    return maze_from_squares(scaled, None, maze.seed, maze.index, start, goal, rooms)
