"""The frames of an animation, as a byte per square."""

from collections.abc import Iterator
from typing import Any

from .._base.arguments import integer, is_bool, shown
from .._base.errors import Message, Option
from .._native.ways import Overview
from .._values.trace import Trace
from .row_source import GOAL, OPEN, START, WALL, RowSource

VISITED, CURRENT = GOAL + 1, GOAL + 2

PACING = "seconds", "max_frames"
ANIMATION_OPTIONS = *PACING, "visited_color", "current_color"

SECONDS, FRAMES, MOST_FRAMES = 6.0, 200, 2000
_LONGEST_SECONDS = 600
# Browsers slow down a GIF whose frames are shorter than this.
_SHORTEST_FRAME = 0.02
_PAIR_SIZE = 8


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


def frames_of(source: RowSource, count: int, marks_ends: bool = False) -> Iterator[bytearray]:
    """`count` frames of the source's trace with the current square marked, and then the result."""
    trace, cols = source.trace, source.cols
    squares = bytearray(source.maze()._flat)
    if trace is not None:
        is_search, order = trace.method is not None, trace.order._flat
        ends: dict[Any, int] = (
            {trace._goal: GOAL, tuple(trace.order[0]): START} if is_search else {}
        )
        if not is_search:
            squares = bytearray([WALL]) * len(squares)
        view = Overview(memoryview(squares), 0, 0, source.rows, cols)
        done, last = 0, len(trace.order) - 1
        for number in range(count + 1):
            current = last * number // max(1, count - 1) if number < count else last
            part = order[_PAIR_SIZE * done : _PAIR_SIZE * (done := current + 1)]
            view.mark_positions(part, VISITED if is_search else OPEN)
            for (row, col), mark in ends.items():
                squares[row * cols + col] = mark
            if number < count:
                frame = squares.copy()
                frame[trace.order[current, 0] * cols + trace.order[current, 1]] = CURRENT
                yield frame
    yield bytearray(*source.marked([squares])) if source.route or marks_ends else squares
