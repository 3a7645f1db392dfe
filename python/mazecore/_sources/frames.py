"""The frames of an animation, as a byte per square."""

from collections.abc import Iterator
from typing import Any

from .._base.arguments import Position, integer, is_bool, shown
from .._base.errors import Message, Option
from .._native import search, shape
from .._native.ways import Overview
from .._values.trace import Trace
from .row_source import GOAL, OPEN, START, WALL, RowSource, open_cells_in

VISITED, CURRENT, STACK, FRONTIER = range(GOAL + 1, GOAL + 5)

PACING = "seconds", "max_frames"
ANIMATION_OPTIONS = *PACING, "visited_color", "current_color"

SECONDS, FRAMES, MOST_FRAMES = 6.0, 200, 2000
_LONGEST_SECONDS = 600
# Browsers slow down a GIF whose frames are shorter than this.
_SHORTEST_FRAME = 0.02
_PAIR_SIZE = 8
_IS_OPEN = bytes(value == OPEN for value in range(256))
_IS_SEEN = bytes(value in (VISITED, START) for value in range(256))


def pace(trace: Trace | None, seconds: Any, max_frames: Any) -> tuple[int, float]:
    """How many frames come before the result, and the seconds that each lasts."""
    most = integer("max_frames", max_frames, 1, MOST_FRAMES)
    if is_bool(seconds) or not hasattr(seconds, "__float__"):
        raise TypeError(f"seconds must be a number, not {shown(seconds)}")
    if not 0 < seconds <= _LONGEST_SECONDS:
        cause = f" must be above 0 and at most {_LONGEST_SECONDS}, not {shown(seconds)}"
        raise ValueError(Message(Option("seconds"), cause))
    squares = 0 if trace is None else len(trace.order)
    count = min(most - 1, squares, round(float(seconds) / _SHORTEST_FRAME))
    return count, float(seconds) / max(1, count)


def _algorithm_of(trace: Trace) -> str | None:
    options = None if trace.method else trace.maze._claimed_options()
    return options.get("algorithm", "dfs") if options else None


def _position(order: memoryview, number: int) -> Position:
    row, col = order.cast("i")[2 * number : 2 * number + 2]
    return row, col


def _walls_of_division(trace: Trace) -> memoryview:
    numbers, (top, left) = trace.order._flat.cast("i"), trace.maze.lattice or (0, 0)
    # An entrance may lie one square beyond the last cell.
    row, col = (max(numbers[axis::2]) for axis in range(2))
    last = row - (row - top) % 2, col - (col - left) % 2
    return shape.walls_in_order(
        trace.maze._flat, trace.maze.shape, ((top, left), last), trace.order._flat
    )


def _with_frontier(squares: bytearray, cols: int) -> bytearray:
    """Marks the open squares beside those that have been visited."""
    rows = len(squares) // cols
    seen, unseen = (int.from_bytes(squares.translate(t), "big") for t in (_IS_SEEN, _IS_OPEN))
    not_last = int.from_bytes((b"\1" * (cols - 1) + b"\0") * rows, "big")
    near = seen << 8 * cols | seen >> 8 * cols | (seen & not_last) >> 8 | (seen << 8) & not_last
    marked = int.from_bytes(squares, "big") + FRONTIER * (near & unseen)
    return bytearray(marked.to_bytes(len(squares), "big"))


def _stack_of(trace: Trace, squares: bytearray, current: Position) -> memoryview:
    """A walk's stack is the way from its first square, which a depth-first search finds again."""
    grid = trace.maze._flat if trace.method else memoryview(squares)
    ends = _position(trace.order._flat, 0), current
    return search.search_order(grid, trace.maze.shape, "dfs", ends, None)[1]


def _steps_of(trace: Trace, squares: bytearray, count: int) -> Iterator[bytearray]:
    """Yields the frames, and leaves `squares` as the last one shows them."""
    (rows, cols), algorithm = trace.maze.shape, _algorithm_of(trace)
    view, order = Overview(memoryview(squares), 0, 0, rows, cols), trace.order._flat
    ends: dict[Any, int] = {trace._goal: GOAL, _position(order, 0): START} if trace.method else {}
    if algorithm == "division" and (walls := _walls_of_division(trace)):
        order, mark = walls, WALL
        view.mark_positions(walls, OPEN)
    elif trace.method:
        mark = VISITED
    else:
        mark, squares[:] = OPEN, bytes([WALL]) * len(squares)
    # Once a tree has every cell, what still opens is no part of the walk.
    walked = len(trace.order) if trace.method else 2 * open_cells_in(trace.maze, 1) - 1
    done, last = 0, len(order) // _PAIR_SIZE - 1
    for number in range(count + 1):
        step = last * number // max(1, count - 1) if number < count else last
        view.mark_positions(order[_PAIR_SIZE * done : _PAIR_SIZE * (done := step + 1)], mark)
        for (row, col), end in ends.items():
            squares[row * cols + col] = end
        if number < count:
            frame = _with_frontier(squares, cols) if trace.method else squares.copy()
            row, col = _position(order, step)
            if "dfs" in (algorithm, trace.method) and step < walked:
                stack = _stack_of(trace, squares, (row, col))[_PAIR_SIZE * bool(ends) :]
                Overview(memoryview(frame), 0, 0, rows, cols).mark_positions(stack, STACK)
            frame[row * cols + col] = CURRENT
            yield frame


def frames_of(source: RowSource, count: int, marks_ends: bool = False) -> Iterator[bytearray]:
    """`count` frames of the source's trace with the current square marked, and then the result."""
    squares = bytearray(source.maze()._flat)
    if source.trace is not None:
        yield from _steps_of(source.trace, squares, count)
    yield bytearray(*source.marked([squares])) if source.route or marks_ends else squares
