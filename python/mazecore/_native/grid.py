"""The layouts of squares: bits, bytes, wider numbers, and the order of columns."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from .._base import machine
from .._base.arguments import Position, Rect, Shape
from .call import BYTES, MOST_SMALL_SQUARES, Call, cpu, ffi, lib

_BAND = 1 << 22
_FEW_ROWS = 32  # slicing so many is quicker than a call into C


def find_bad_square(squares: memoryview) -> int | None:
    for at in range(0, len(squares), _BAND):
        with squares[at : at + _BAND] as band, ffi.from_buffer(BYTES, band) as pointer:
            if (offset := lib.mc_find_bad_square(pointer, len(band))) < len(band):
                return at + int(offset)
    return None


def stride_of(cols: int, packed: bool) -> int:
    """The bytes in a row."""
    return (cols + 7) // 8 if packed else cols


class Squares(NamedTuple):
    """A grid's memory, with a byte for each square or, if it is packed, a bit."""

    view: memoryview
    shape: Shape
    packed: bool = False

    @staticmethod
    def blank(shape: Shape, packed: bool, what: str, *advice: str) -> "Squares":
        size = shape[0] * stride_of(shape[1], packed)
        return Squares(machine.allocate(size, what, *advice), shape, packed)

    @staticmethod
    def of_rows(band: bytes | bytearray | memoryview, cols: int, packed: bool = False) -> "Squares":
        return Squares(memoryview(band), (len(band) // stride_of(cols, packed), cols), packed)

    @staticmethod
    def joined(bands: Iterable["Squares"], shape: Shape, packed: bool, left: int = 0) -> "Squares":
        """Puts bands one below another, and keeps the columns from `left` that fit the shape."""
        whole, at = Squares.blank(shape, packed, "the maze in this file"), 0
        for band in bands:
            end = at + band.shape[0] * whole.stride
            band.copy((0, left, band.shape[0], shape[1]), whole.view[at:end], packed)
            at = end
        return whole

    @property
    def stride(self) -> int:
        return stride_of(self.shape[1], self.packed)

    @property
    def area(self) -> int:
        return self.shape[0] * self.shape[1]

    def to_c(self, call: Call) -> Any:
        return ffi.new("mc_squares *", (call.pointer(self.view), *self.shape, self.packed))

    def at(self, row: int, col: int) -> int:
        if self.packed:
            return self.view[row * self.stride + col // 8] >> (7 - col % 8) & 1
        return self.view[row * self.shape[1] + col]

    def copy(self, rect: Rect, out: memoryview, packed: bool) -> None:
        """The rectangle is inside the grid. The spare bits of each packed row become 0."""
        top, _, rows, cols = rect
        if cols == self.shape[1] and packed != self.packed and rows * cols <= MOST_SMALL_SQUARES:
            band = self.view[top * self.stride : (top + rows) * self.stride].tobytes()
            made = ffi.new(BYTES, size := rows * stride_of(cols, packed))
            (lib.mc_pack if packed else lib.mc_unpack)(band, rows, cols, made, cpu())
            out[:size] = ffi.buffer(made)
        elif out:
            with Call(rect[2] * rect[3] >> 8, None) as call:  # a short copy needs no Ctrl-C
                given = self.to_c(call), [rect], call.output(out, packed)
                call.require(lib.mc_run_copying(*given, call.control))

    def window(self, rect: Rect, packed: bool) -> "Squares":
        (top, left, rows, cols), width = rect, self.shape[1]
        if rows <= _FEW_ROWS and rows * cols <= _BAND and not (packed or self.packed):
            starts = range(top * width + left, (top + rows) * width, width)
            squares = b"".join([self.view[at : at + cols] for at in starts])
            return Squares(memoryview(squares), (rows, cols))
        part = Squares.blank((rows, cols), packed, f"a grid of {rows} x {cols} squares")
        self.copy(rect, part.view, packed)
        return part

    def converted(self, packed: bool) -> "Squares":
        """It is a copy only if the layout changes."""
        return self if packed == self.packed else self.window((0, 0, *self.shape), packed)

    def line(self, first: Position, rows: int, cols: int) -> bytes:
        """A byte for each square of part of a row, or of part of a column."""
        if self.packed:
            return self.window((*first, rows, cols), False).view.tobytes()
        at, step = first[0] * self.shape[1] + first[1], self.shape[1] if rows > 1 else 1
        return self.view[at : at + (rows * cols - 1) * step + 1 : step].tobytes()

    def sides(self) -> list[bytes]:
        """The top, right, bottom and left, each with its corners."""
        rows, cols = self.shape
        lines = ((0, 0), 1, cols), ((0, cols - 1), rows, 1), ((rows - 1, 0), 1, cols)
        return [*(self.line(*line) for line in lines), self.line((0, 0), rows, 1)]

    def band(self, top: int, height: int, packed: bool = False) -> bytes:
        """A copy of up to so many whole rows."""
        rows, cols = self.shape
        if packed or self.packed:
            return self.window((top, 0, min(height, rows - top), cols), packed).view.tobytes()
        return self.view[top * cols : (top + height) * cols].tobytes()

    def bands(self, packed: bool = False, squares: int = 1 << 20) -> Iterator[bytes]:
        """All the rows, about so many squares at a time, so that Ctrl-C gets its turn."""
        height = max(1, squares // self.shape[1])
        return (self.band(top, height, packed) for top in range(0, self.shape[0], height))

    def find_spare_bits(self) -> int | None:
        """The first row that has a bit set past its last square."""
        is_set = bytes(bool(byte % (1 << -self.shape[1] % 8)) for byte in range(256))
        row = self.view[self.stride - 1 :: self.stride].tobytes().translate(is_set).find(1)
        return row if row >= 0 else None


def pack(squares: memoryview, cols: int) -> memoryview:
    return Squares.of_rows(squares, cols).converted(True).view


def unpack(packed: memoryview, cols: int) -> memoryview:
    return Squares.of_rows(packed, cols, True).converted(False).view


def address_of(view: memoryview) -> int:
    with ffi.from_buffer(view) as pointer:
        return int(ffi.cast("uintptr_t", pointer))


def narrow(items: bytes | memoryview, one: bytes) -> tuple[bytearray, bool]:
    """A byte for each item, and whether all of them are exactly zeros or `one`."""
    squares = bytearray(len(items) // len(one))
    with ffi.from_buffer(BYTES, items) as old, ffi.from_buffer(BYTES, squares) as new:
        return squares, bool(lib.mc_narrow(old, len(one), len(squares), one, new))


def transpose(squares: memoryview, rows: int, cols: int) -> memoryview:
    turned = machine.allocate(rows * cols, "the grid in the order of its rows")
    band = max(1, _BAND // cols)
    with ffi.from_buffer(BYTES, squares) as old, ffi.from_buffer(BYTES, turned) as new:
        for top in range(0, rows, band):
            grid = ffi.new("mc_grid *", (old + top * cols, min(band, rows - top), cols))
            lib.mc_transpose(grid, rows, new + top)
    return turned
