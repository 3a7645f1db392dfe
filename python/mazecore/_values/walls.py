"""Joins the two tables of the walls between cells into squares."""

from typing import Any, NamedTuple

from .._base import machine
from .._native.grid import Squares
from .grid import Grid


class WallTable(NamedTuple):
    """A byte for each wall, in reading order. It may have no rows or no columns."""

    values: bytes
    rows: int
    cols: int

    def part(self, rows: int, cols: int) -> "WallTable":
        starts = range(0, rows * self.cols, self.cols)
        return WallTable(b"".join(self.values[at : at + cols] for at in starts), rows, cols)


def table_of(grid: Any) -> WallTable:
    """A maze that is one cell high or wide has an empty table, which is no grid."""
    if hasattr(grid, "__len__") and not (len(grid) and getattr(grid[0], "__len__", lambda: 1)()):
        return WallTable(b"", len(grid), 0)
    with Grid(grid, "walls") as source:
        return WallTable(bytes(source.copy()), *source.shape)


def joined(horizontal: WallTable, vertical: WallTable) -> Squares:
    """If the tables leave out the outer wall, it is added."""
    if not horizontal.rows:
        horizontal = horizontal._replace(cols=vertical.cols + 1)
    height, width = vertical.rows, horizontal.cols
    extra = horizontal.rows - height
    if abs(extra) != 1 or vertical.cols - width != extra or not height * width:
        raise ValueError(
            f"the horizontal walls have shape {horizontal[1:]} and the vertical {vertical[1:]}; "
            "h x w cells need (h-1, w) and (h, w-1), or (h+1, w) and (h, w+1)"
        )
    rows, cols, skipped = 2 * height + 1, 2 * width + 1, 2 * (extra < 0)
    machine.require_memory(rows * cols, "the maze")
    squares = bytearray(b"\1") * (rows * cols)
    for row in range(horizontal.rows):
        at = (2 * row + skipped) * cols
        squares[at + 1 : at + cols : 2] = horizontal.values[row * width : (row + 1) * width]
    for row in range(height):
        at, first = (2 * row + 1) * cols, row * vertical.cols
        squares[at + 1 : at + cols : 2] = bytes(width)
        between = slice(at + skipped, at + cols - skipped, 2)
        squares[between] = vertical.values[first : first + vertical.cols]
    return Squares(memoryview(squares), (rows, cols))
