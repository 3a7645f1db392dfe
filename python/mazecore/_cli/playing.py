"""Plays a Trace in the terminal."""

import shutil
import sys
import time
from typing import Any

from .._formats.blocks import can_encode_blocks
from .._native.paint import Alphabet
from .._sources.frames import FRAMES, SECONDS, frames_of, pace
from .._sources.row_source import Frame, RowSource
from .._values.trace import Trace
from .terminal import obeys_escapes, wants_colour

_HIDE_CURSOR, _SHOW_CURSOR, _PLAIN = "\x1b[?25l", "\x1b[?25h", "\x1b[0m"
_MARK_THE_TOP, _TO_THE_TOP = "\x1b7", "\x1b8"
# After open and wall: the route, the start, the goal, a visited square, the current one, the stack
# and the frontier.
_MARKS = (
    ("**", "1;31"),
    ("S ", "1;31"),
    ("G ", "1;31"),
    (". ", "44"),
    ("@ ", "43"),
    ("o ", "45"),
    ("? ", "46"),
)


def _alphabet() -> Alphabet:
    wall = "██" if can_encode_blocks(sys.stdout.encoding) else "##"
    marks = [f"\x1b[{colour}m{text}{_PLAIN}" if wants_colour() else text for text, colour in _MARKS]
    return Alphabet([word.encode() for word in ("  ", wall, *marks)], after=b"\n")


def _require_room(rows: int, cols: int) -> None:
    if not obeys_escapes(sys.stdout):
        raise ValueError(
            "this terminal cannot move its cursor, so it cannot play; give -o FILE.gif"
        )
    width, height = shutil.get_terminal_size()
    if 2 * cols > width or rows >= height:
        raise ValueError(
            f"playing this needs {2 * cols} columns and {rows + 1} lines, and the terminal has "
            f"{width} and {height}; use a smaller maze, or give -o FILE.gif"
        )


def play(trace: Trace, route: Any, seconds: float = SECONDS, max_frames: int = FRAMES) -> None:
    count, interval = pace(trace, seconds, max_frames)
    with RowSource(trace, route) as source:
        # An open edge would vanish into the margin.
        ring = Frame(*[int(not source.is_walled())] * 4)
        rows, cols = ring.shape_of(source)
        _require_room(rows, cols)
        alphabet, began = _alphabet(), time.monotonic()
        try:
            # The cursor waits at the top, so that pressing Enter cannot scroll the picture away.
            sys.stdout.write(_HIDE_CURSOR + "\n" * rows + f"\x1b[{rows}A" + _MARK_THE_TOP)
            for number, squares in enumerate(frames_of(source, count)):
                text = alphabet.spell(b"".join(ring.round([squares], source.cols)), cols).decode()
                time.sleep(max(0, began + number * interval - time.monotonic()))
                sys.stdout.write(_TO_THE_TOP + text + _TO_THE_TOP)
                sys.stdout.flush()
        finally:
            sys.stdout.write(_TO_THE_TOP + "\n" * rows + _PLAIN * wants_colour() + _SHOW_CURSOR)
            sys.stdout.flush()
