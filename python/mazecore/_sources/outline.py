"""What a grid's outer ring says about a reading of it, such as that its zeros are the walls."""

from array import array
from contextlib import suppress
from itertools import chain

from .._ask.analysis import Report, check
from .._ask.of_grid import ends_of, gaps_in
from .._base.arguments import Position
from .._base.errors import FormatError, Message, Option
from .._native.grid import Squares
from .._values.array import copied_array
from .._values.batch import Batch, batch_of
from .._values.maze import Maze, maze_from_squares
from .._values.stack import stack_of

_MOST_GAPS = 2

SWAPPED = b"\1".ljust(256, b"\0")
FLIPPED = bytes(reversed(range(256)))
"""A table for `bytes.translate` that swaps wall and open in packed rows."""
# Open squares. Fewer can fill a lattice by chance, or make a tree that fills only a part of one.
_LEAST_WHOLE, _LEAST_MASKED = 11, 24


def ring_of(maze: Maze) -> bytes:
    """The four sides together, so each corner is there twice."""
    return b"".join(maze._squares.sides())


def is_closed(length: int, gaps: int) -> bool:
    """Whether a ring of so many squares has few enough gaps to be an outer wall."""
    return gaps <= max(_MOST_GAPS, length // 8)


def is_ring(sides: list[bytes]) -> bool:
    """Whether the sides are an outer wall, with a few gaps at most."""
    ring = b"".join(sides)
    has_corners = all(side[0] == side[-1] == 1 for side in sides)
    gaps = len(ring) - ring.count(1)
    return min(map(len, sides)) >= 3 and has_corners and is_closed(len(ring), gaps)


def has_ring(maze: Maze) -> bool:
    return is_ring(maze._squares.sides())


def margins_of(maze: Maze, value: int) -> list[int]:
    """How many lines have only that value, at the top, bottom, left and right."""
    (rows, cols), squares, other = maze.shape, maze.tobytes(), 1 - value

    def count(columns: range) -> int:
        return next((n for n, col in enumerate(columns) if other in squares[col::cols]), cols)

    above, below = squares.find(other) // cols, rows - 1 - squares.rfind(other) // cols
    return [above, below, count(range(cols)), count(range(cols)[::-1])]


def without_margins(maze: Maze, value: int) -> Maze:
    (top, bottom, left, right), (rows, cols) = margins_of(maze, value), maze.shape
    return maze[top : rows - bottom, left : cols - right] if 1 - value in maze._flat else maze


def inverse(maze: Maze) -> Maze:
    packed, table = maze.packed, FLIPPED if maze.packed else SWAPPED
    swapped = (band.translate(table) for band in maze._squares.bands(packed))
    bands = (Squares.of_rows(band, maze.shape[1], packed) for band in swapped)
    return maze_from_squares(Squares.joined(bands, maze.shape, packed))


def is_network(maze: Maze) -> bool:
    """Whether the corridors are in one piece, and are no open area."""
    report = check(maze)
    return min(maze.shape) >= 5 and report.components == 1 and 4 * report.loops < report.open


def fills_its_wall(maze: Maze) -> bool:
    """Whether one network of corridors fills an outer wall, as no accident would."""
    if min(maze.shape) < 5 or not has_ring(maze):
        return False
    inside = maze[1:-1, 1:-1]
    reaches_wall = all(2 * side.count(0) > len(side) for side in inside._squares.sides())
    return reaches_wall and is_network(maze)


def _is_in_gap(maze: Maze, square: Position, gap: Position) -> bool:
    """A gap may be several squares wide, and is known by its first."""
    is_beside = any(a == b in (0, side - 1) for a, b, side in zip(square, gap, maze.shape))
    after = (
        maze[gap[0] : square[0] + 1, gap[1] : square[1] + 1]
        if is_beside and square >= gap
        else None
    )
    return after is not None and 1 not in after._flat


def only_gap(maze: Maze, start: Position) -> Position | None:
    """The one opening in the outer wall, apart from any that the start is in."""
    gaps = gaps_in(maze._squares) if has_ring(maze) else []
    others = [gap for gap in gaps if not _is_in_gap(maze, start, gap)]
    return others[0] if len(others) == 1 else None


def with_ends(maze: Maze, start: Position | None, goal: Position | None) -> Maze:
    """Sets a new maze's ends. If it has a start and one way out, that is the goal."""
    maze._start, maze._goal = start, goal or (only_gap(maze, start) if start else None)
    return maze


def with_doubt(maze: Maze, doubt: str) -> Maze:
    """Notes that the file showed something that may be an end, so that `solve` guesses none."""
    maze._doubt = doubt
    return maze


def batch_of_mazes(mazes: list[Maze]) -> Batch:
    """If any maze has ends, the others get those that `solve` would use."""
    arrays = {"grids": stack_of(mazes)}
    if any(maze.start and maze.goal for maze in mazes):
        with suppress(ValueError):  # one has ends that cannot be guessed
            for name, ends in zip(("starts", "goals"), zip(*map(ends_of, mazes))):
                arrays[name] = copied_array(
                    array("i", chain.from_iterable(ends)), (len(mazes), 2), "i"
                )
    return batch_of(arrays)


def inversion_refusal() -> FormatError:
    cause = "ambiguous: the 0s make a maze's walls and the 1s do not; give "
    return FormatError(Message(cause, Option("wall", 0), ", or else ", Option("wall", 1)))


def could_be_inverted(sides: list[bytes]) -> bool:
    """Whether the edge is a wall of zeros, or has ones for the cells of a maze with no border.

    The second is also how a walled maze looks, so it counts only with more gaps than two ends need.
    """
    has_cells = all(len(side) % 2 and 0 not in side[::2] for side in sides)
    is_borderless = has_cells and b"".join(sides).count(0) > 2
    is_walled = is_ring([side.translate(SWAPPED) for side in sides])
    return min(map(len, sides)) >= 5 and (is_walled or is_borderless)


def could_be_top(row: bytes) -> bool:
    """Whether this could be the top row of an inverted maze, whose other sides are not yet read."""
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
    sides = maze._squares.sides()
    return (
        could_be_inverted(sides)
        and not check(maze).perfect
        and is_maze_of_zeros(sides, check(inverse(maze)))
    )
