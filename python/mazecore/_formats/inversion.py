"""Tells a file of 0 and 1 in which the zeros are the walls."""

from .._base.errors import FormatError, Message, Option
from .._calls.analysis import Report, check
from .._values.maze import Maze
from .outline import inverse, is_ring, sides_of

_SWAPPED = b"\1".ljust(256, b"\0")
# Open squares. Fewer can fill a lattice by chance, or make a tree that fills only a part of one.
_LEAST_WHOLE, _LEAST_MASKED = 11, 24


def refusal() -> FormatError:
    cause = "ambiguous: the 0s make a maze's walls and the 1s do not; give "
    return FormatError(Message(cause, Option("wall", 0), ", or else ", Option("wall", 1)))


def could_be_inverted(sides: list[bytes]) -> bool:
    """Whether the edge is a wall of zeros, or has ones for the cells of a maze with no border.

    The second is also how a walled maze looks, so it counts only with more gaps than two ends need.
    """
    has_cells = all(len(side) % 2 and 0 not in side[::2] for side in sides)
    is_borderless = has_cells and b"".join(sides).count(0) > 2
    is_walled = is_ring([side.translate(_SWAPPED) for side in sides])
    return min(map(len, sides)) >= 5 and (is_walled or is_borderless)


def could_be_top(row: bytes) -> bool:
    """For a wide grid whose other sides have not been read yet."""
    return row.count(1) <= 2 or (0 not in row[::2] and row.count(0) > 2)


def is_maze_of_zeros(sides: list[bytes], report: Report) -> bool:
    """Whether the ones are one network of corridors. `report` takes them as the open squares."""
    border = 1 - sides[0][0]
    cells = (len(sides[0]) // 2 + 1 - border) * (len(sides[1]) // 2 + 1 - border)
    # A solid block has a loop for nearly every square. A larger maze has space for some rooms.
    most_loops = max(report.open // 4, (report.open - _LEAST_MASKED) // 2)
    if report.components != 1 or report.loops >= most_loops:
        return False
    is_masked = report.perfect and report.open >= max(_LEAST_MASKED, cells)
    return report.open >= max(_LEAST_WHOLE, 2 * cells - 1) or is_masked


def seems_inverted(maze: Maze) -> bool:
    sides = sides_of(maze._flat, maze.shape)
    return (
        could_be_inverted(sides)
        and not check(maze).perfect
        and is_maze_of_zeros(sides, check(inverse(maze)))
    )
