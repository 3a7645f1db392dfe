"""Changing the layout of squares: bits, bytes, wider numbers, and the order of columns."""

from typing import Any

from .._base import machine
from .._base.arguments import Shape
from . import call
from .call import ffi, lib

_BYTES = "uint8_t[]"
_BAND = 1 << 22


def find_bad_square(squares: memoryview) -> int | None:
    for at in range(0, len(squares), _BAND):
        with squares[at : at + _BAND] as band, ffi.from_buffer(_BYTES, band) as pointer:
            if (offset := lib.mc_find_bad_square(pointer, len(band))) < len(band):
                return at + int(offset)
    return None


def _convert(convert: Any, source: memoryview, out: memoryview, shape: Shape) -> None:
    """Runs mc_pack or mc_unpack in pieces, so that Ctrl-C gets its turn."""
    rows, cols = shape
    band = max(1, _BAND // max(cols, 64))
    with ffi.from_buffer(_BYTES, source) as old, ffi.from_buffer(_BYTES, out) as new:
        for top in range(0, rows, band):
            for left in range(0, cols, _BAND):
                wide, narrow = top * cols + left, top * ((cols + 7) // 8) + left // 8
                read, written = (wide, narrow) if convert is lib.mc_pack else (narrow, wide)
                size = min(band, rows - top), min(_BAND, cols - left)
                convert(old + read, *size, new + written, call.cpu())


def pack(squares: memoryview, cols: int) -> memoryview:
    rows = len(squares) // cols
    packed = machine.allocate(rows * ((cols + 7) // 8), "the packed grid")
    _convert(lib.mc_pack, squares, packed, (rows, cols))
    return packed


def unpack(packed: memoryview, cols: int) -> memoryview:
    rows = len(packed) // ((cols + 7) // 8)
    squares = machine.allocate(rows * cols, f"a grid of {rows} x {cols} squares")
    _convert(lib.mc_unpack, packed, squares, (rows, cols))
    return squares


def narrow(items: bytes | memoryview, one: bytes) -> tuple[bytearray, bool]:
    """A byte for each item, and whether all of them are exactly zeros or `one`."""
    squares = bytearray(len(items) // len(one))
    with ffi.from_buffer(_BYTES, items) as old, ffi.from_buffer(_BYTES, squares) as new:
        return squares, bool(lib.mc_narrow(old, len(one), len(squares), one, new))


def transpose(squares: memoryview, rows: int, cols: int) -> memoryview:
    turned = machine.allocate(rows * cols, "the grid in the order of its rows")
    band = max(1, _BAND // cols)
    with ffi.from_buffer(_BYTES, squares) as old, ffi.from_buffer(_BYTES, turned) as new:
        for top in range(0, rows, band):
            grid = ffi.new("mc_grid *", (old + top * cols, min(band, rows - top), cols))
            lib.mc_transpose(grid, rows, new + top)
    return turned
