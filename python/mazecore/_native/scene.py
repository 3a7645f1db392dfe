"""The paths of a picture, as csrc/scene/scene.h lists them."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from .._base import machine
from .._base.arguments import Position
from .call import Call, ffi, lib, list_from, numbers_in
from .graph import Edges, Tiling
from .grid import Squares

SQUARE_SIDE: int = lib.MC_SQUARE_SIDE
LINES, BLOCKS, OUTSIDE, STAIRS, GAPS, OUTLINES, ROUTE = range(lib.MC_DRAW_ROUTE + 1)
LONGEST_SIDE = 2_000_000  # in squares, for int32

_LONGEST_TEXT = 32 * lib.MC_MOST_PATH_POINTS


def _unit_for(side: float) -> int:
    return SQUARE_SIDE if side > LONGEST_SIDE + 100 else 1


class Paths:
    """A point is x + yj, in squares."""

    def __init__(self, numbers: memoryview, unit: int = 1) -> None:
        """`unit` is SQUARE_SIDE, for whole squares, only in a streamed SVG past LONGEST_SIDE."""
        self._numbers, self._unit = numbers, unit

    @staticmethod
    def of(paths: Iterable[Sequence[complex]]) -> "Paths":
        lists = [[n for point in path for n in (point.real, point.imag)] for path in paths]
        numbers, unit = array("i"), _unit_for(max(map(max, lists), default=0))
        for path in lists:
            numbers.append(len(path) // 2)
            numbers.extend(round(SQUARE_SIDE // unit * n) for n in path)
        return Paths(memoryview(numbers.tobytes()), unit)

    def __bool__(self) -> bool:
        return bool(self._numbers)

    def __iter__(self) -> Iterator[list[int]]:
        """x and y for each point of each path, where a square is SQUARE_SIDE long."""
        numbers, at = self._numbers.cast("i"), 0
        while at < len(numbers):
            yield numbers[at + 1 : (at := at + 1 + 2 * numbers[at])].tolist()

    def _to_c(self, call: Call) -> Any:
        return ffi.new("mc_list *", (numbers_in(call, self._numbers), len(self._numbers) // 4))

    def joined(self) -> "Paths":
        with Call(len(self._numbers), None) as call:
            own = self._to_c(call)
            return Paths(
                list_from(call, lambda out: lib.mc_run_path_joining(own, out, call.control))
            )

    def segments(self, squares: int) -> memoryview:
        """float64 (y, x) of both ends of each straight step, in units of so many squares."""
        with Call(0, None) as call:
            own, unit = self._to_c(call), squares * SQUARE_SIDE
            out = machine.allocate(32 * lib.mc_list_segments(own, unit, ffi.NULL), "the segments")
            lib.mc_list_segments(own, unit, call.pointer(out or None, "double[]"))
        return out

    def spelled(self, is_pdf: bool = False) -> Iterator[bytes]:
        """Path data, some whole paths at a time."""
        at, text = ffi.new("size_t *"), ffi.new("uint8_t[]", _LONGEST_TEXT)
        with Call(0, None) as call:
            own = self._to_c(call)
            while length := lib.mc_spell_paths(own, self._unit, at, is_pdf, text, len(text)):
                yield bytes(ffi.buffer(text, length))


def of_grid(
    part: int,
    squares: Squares,
    lattice: Position | None,
    route: memoryview | None = None,
) -> Paths:
    """The squares must not change meanwhile."""
    unit = _unit_for(max(squares.shape))
    with Call(4 * squares.area if squares.view else 0, None) as call:
        steps = numbers_in(call, route), len(route or b"") // 8
        fields = squares.to_c(call)[0], *(lattice or (-1, -1)), *steps, unit
        drawing = ffi.new("mc_grid_drawing *", fields)
        run = partial(lib.mc_run_grid_drawing, drawing, part)
        return Paths(list_from(call, lambda out: run(out, call.control)), unit)


class Door(NamedTuple):
    middle: complex
    inside: complex


class GraphDrawing:
    """`doors` has a cell, or -1, and a (y, x) direction for each end. Drawing finds their sides."""

    def __init__(
        self,
        tiling: Tiling | None,
        spots: memoryview,
        passages: Edges,
        is_woven: bool,
        doors: Sequence[tuple[int, Position]],
    ) -> None:
        self._tiling, self.spots, self._passages = tiling, spots, passages
        self._drawing = ffi.new("mc_graph_drawing *", {"is_woven": is_woven, "doors": list(doors)})

    def paths(self, part: int, route: memoryview | None = None) -> Paths:
        drawing = self._drawing
        with Call(64 * self._passages.cells, None, cells=self._passages.cells) as call:
            tiling, passages = self._tiling and self._tiling.to_c(call), self._passages.to_c(call)
            drawing.tiling, drawing.passages = tiling or ffi.NULL, passages[0]
            drawing.spots, drawing.route = numbers_in(call, self.spots), numbers_in(call, route)
            drawing.route_length = len(route or b"") // 4
            return Paths(
                list_from(
                    call, lambda out: lib.mc_run_graph_drawing(drawing, part, out, call.control)
                )
            )

    def door(self, end: int) -> Door | None:
        found = self._drawing.doors[end]
        points = (complex(point.x, point.y) / SQUARE_SIDE for point in (found.middle, found.inside))
        return Door(*points) if found.is_found else None
