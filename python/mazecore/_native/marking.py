"""Marks on the squares of a picture: routes, positions and heat."""

from collections.abc import Iterator

from .._base import machine
from .._base.arguments import Position, Shape
from .call import Call
from .library import ffi, lib

_POSITION_SIZE = ffi.sizeof("int32_t[2]")
_STEP = 1 << 22


def note_route(squares: memoryview, shape: Shape, positions: memoryview) -> memoryview | int:
    """A bit for each square, or else the number of the first position that is not open."""
    bits: memoryview = machine.allocate((len(squares) + 7) // 8, "the route's marks")
    with Call(0, None) as call:
        grid, marks = call.grid(squares, shape), call.pointer(bits)
        for at in range(0, len(positions), _STEP):
            part = positions[at : at + _STEP]
            count = len(part) // _POSITION_SIZE
            good = lib.mc_note_route(grid, call.pointer(part, "int32_t[]"), count, marks)
            if good < count:
                return int(at // _POSITION_SIZE + good)
    return bits


def paint_route(bits: memoryview, first: int, mark: int, band: bytearray) -> None:
    with Call(0, None) as call:
        lib.mc_paint_route(call.pointer(bits), first, len(band), mark, call.pointer(band))


def paint_marked(route: memoryview, mark: int, band: bytearray) -> None:
    """`route` has a byte for each square of the band."""
    with Call(0, None) as call:
        lib.mc_paint_marked(call.pointer(route), len(band), mark, call.pointer(band))


def paint_outside(
    squares: memoryview, shape: Shape, lattice: Position, top: int, mark: int, band: bytearray
) -> None:
    """`band` is whole rows from row `top`, and the lattice's first cell is inside the grid."""
    with Call(0, None) as call:
        grid, rows = call.grid(squares, shape), len(band) // shape[1]
        lib.mc_paint_outside(grid, lattice, top, rows, mark, call.pointer(band))


def paint_positions(positions: memoryview, cols: int, mark: int, squares: bytearray) -> None:
    """They are int32 pairs, and all are inside the grid."""
    with Call(0, None) as call:
        pairs, count = call.pointer(positions, "int32_t[]"), len(positions) // _POSITION_SIZE
        lib.mc_paint_positions(pairs, count, cols, mark, call.pointer(squares))


def largest(numbers: memoryview) -> int:
    parts = (numbers[at : at + _STEP] for at in range(0, len(numbers), _STEP))
    return max(int(lib.mc_largest(ffi.from_buffer("int32_t[]", p), len(p) // 4)) for p in parts)


def paint_heat(
    distances: memoryview, farthest: int, first_shade: int, band: bytearray, at: int
) -> None:
    """Onto the squares from `at`."""
    with Call(0, None) as call:
        numbers, count = call.pointer(distances, "int32_t[]"), len(distances) // 4
        assert at + count <= len(band)
        lib.mc_paint_heat(numbers, count, farthest, first_shade, call.pointer(band) + at)


class DistanceMap:
    """The distances in a tree, without the memory for all of them. Close it after use."""

    def __init__(self, squares: memoryview, shape: Shape, start: Position, threads: object) -> None:
        made, farthest = ffi.new("mc_distance_map **"), ffi.new("uint64_t *")
        self._shape, self._threads = shape, threads
        with Call(len(squares), None, threads) as call:
            status = lib.mc_distance_map_new(
                call.grid(squares, shape), start, made, farthest, call.control
            )
            self._map = ffi.gc(made[0], lib.mc_distance_map_free)
            call.require(status)
        self.farthest: int | None = farthest[0] if self._map else None
        """None if the grid is no such tree."""

    def bands(self) -> Iterator[memoryview]:
        """Each is overwritten by the next."""
        (rows, cols), band = self._shape, 0
        tallest = lib.mc_distance_map_top(self._map, 1) + 1
        memory = machine.allocate(4 * cols * tallest, "a band of distances")
        while (top := lib.mc_distance_map_top(self._map, band)) < rows:
            squares = (lib.mc_distance_map_top(self._map, band + 1) - top) * cols
            with Call(squares, None, self._threads) as call:
                out = call.pointer(memory, "int32_t[]")
                call.require(lib.mc_distance_map_band(self._map, band, out, call.control))
            yield memory[: 4 * squares]
            band += 1

    def close(self) -> None:
        ffi.release(self._map)
