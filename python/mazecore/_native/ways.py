"""A route as the way of each step, and pictures of routes and walls at any scale."""

from functools import cached_property
from typing import Any, NamedTuple

from .._base import machine
from .._base.arguments import Position
from .call import Call, ffi, lib, position_of
from .grid import Squares

_STRETCH: int = lib.MC_STRETCH_STEPS
_AT_ONCE = 1 << 20  # steps, for Ctrl-C to stay prompt


class Overview(NamedTuple):
    """A byte for each pixel. A pixel is `step` squares wide, and the first is at (top, left)."""

    pixels: memoryview
    top: int
    left: int
    rows: int
    cols: int
    step: int = 1

    def to_c(self, call: Call, mark: int) -> Any:
        return ffi.new("mc_overview *", (call.pointer_to_fill(self.pixels), *self[1:], mark))

    def sample(self, squares: Squares, mixed: int) -> None:
        """Shows solid wall as 1, open space as 0, and all else as `mixed`."""
        height = max(1, _AT_ONCE // self.cols)
        for y in range(0, self.rows, height):
            pixels = self.pixels[y * self.cols : (y + height) * self.cols]
            top, rows = self.top + y * self.step, len(pixels) // self.cols
            with Call(0, None) as call:
                part = self._replace(pixels=pixels, top=top, rows=rows).to_c(call, mixed)
                lib.mc_sample_squares(squares.to_c(call), part)

    def mark_positions(self, positions: memoryview, mark: int) -> None:
        """They are int32 pairs. Those outside the picture are ignored."""
        with Call(0, None) as call:
            pairs = call.pointer(positions, "int32_t[]")
            lib.mc_mark_positions(pairs, len(positions) // 8, self.to_c(call, mark))


def ways_between(positions: memoryview) -> bytes:
    """0 to 3 for a direction, 4 to 7 for NE, SE, SW and NW, and 8 for anything else."""
    ways = bytearray(max(0, positions.nbytes // 8 - 1))
    with (
        ffi.from_buffer("int32_t[]", positions) as first,
        ffi.from_buffer("uint8_t[]", ways) as out,
    ):
        for at in range(0, len(ways), _AT_ONCE):
            lib.mc_ways_between(first + 2 * at, min(_AT_ONCE, len(ways) - at) + 1, out + at)
    return bytes(ways)


class Course:
    """A start, and a byte for the way of each step from it."""

    def __init__(self, start: Position, ways: bytes | memoryview) -> None:
        self.start, self.ways = start, ways

    @cached_property
    def _ways(self) -> Any:
        return ffi.from_buffer("uint8_t[]", self.ways)

    @cached_property
    def _stretches(self) -> Any:
        """An index, with which a window or a position far along costs only the steps near it."""
        steps, at = len(self.ways), ffi.new("mc_position *", self.start)
        stretches = ffi.new("mc_stretch[]", steps // _STRETCH + 1)
        for first in range(0, steps, _AT_ONCE):
            count = min(_AT_ONCE, steps - first)
            lib.mc_measure_stretches(at, self._ways + first, count, stretches + first // _STRETCH)
        return stretches

    def position(self, number: int) -> Position:
        stretch = max(0, number - 1) // _STRETCH
        at = ffi.new("mc_position *", self._stretches[stretch].first if stretch else self.start)
        first = stretch * _STRETCH
        lib.mc_take_ways(at, self._ways + first, number - first, ffi.NULL, False)
        return position_of(at)

    def positions(self, first: int, count: int, is_wide: bool) -> memoryview:
        """At least one (row, col) pair of int32, or of int64 if they are wide, as bytes."""
        size, advice = 16 if is_wide else 8, "iterate over the route, or take its window()"
        memory = machine.allocate(size * count, "a list of the route's positions", advice)
        at = ffi.new("mc_position *", start := self.position(first))
        with ffi.from_buffer("int64_t[]" if is_wide else "int32_t[]", memory) as pairs:
            pairs[0:2] = start
            for done in range(0, count - 1, _AT_ONCE):
                ways, out = self._ways + first + done, pairs + 2 * (done + 1)
                lib.mc_take_ways(at, ways, min(_AT_ONCE, count - 1 - done), out, is_wide)
        return memory

    def mark(self, view: Overview, mark: int) -> None:
        steps, stretches = len(self.ways), self._stretches
        with Call(0, None) as call:
            picture = view.to_c(call, mark)
            # The first mark on each page of a large new picture waits for that page to arrive.
            most = 4 * _STRETCH if len(view.pixels) > 16 * _AT_ONCE else 8 * _AT_ONCE
            for first in range(0, steps, most):
                ways, count = self._ways + first, min(most, steps - first)
                lib.mc_mark_stretches(ways, count, stretches + first // _STRETCH, picture)
        y, x = (self.start[0] - view.top) // view.step, (self.start[1] - view.left) // view.step
        if 0 <= y < view.rows and 0 <= x < view.cols:
            view.pixels[y * view.cols + x] = mark
