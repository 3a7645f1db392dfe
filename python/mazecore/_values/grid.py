"""Turns whatever the caller calls a grid into a flat buffer of squares."""

import struct
import sys
from collections.abc import Sequence
from typing import Any, NoReturn, Protocol, SupportsFloat, TypeAlias

from .._base import machine
from .._base.arguments import Shape, is_sequence, shown
from .._native.call import BadSquareError
from .._native.grid import Squares, find_bad_square, narrow, transpose
from .array import Array


class _GivesArray(Protocol):
    def __array__(self) -> Any: ...


class _GivesBuffer(Protocol):
    def __buffer__(self, flags: int, /) -> memoryview: ...


_Items: TypeAlias = _GivesArray | _GivesBuffer
GridLike: TypeAlias = _Items | Sequence[_Items | Sequence[SupportsFloat]]
"""A Maze, any 2-D buffer or array, or nested lists of 0 and 1."""

BYTE_FORMATS = frozenset("Bb?c")
_BAND = 1 << 20
_MOST_COPIED_AT_ONCE = 1 << 26  # bytes, for Ctrl-C to stay prompt
_TRUTH = b"\0".ljust(256, b"\1")  # a bool is true for any byte but 0, and Pillow's are 255


class Grid:
    """A grid's squares, in place where that is possible. Use it in a `with` block.

    The squares may still hold bad values: call `validate`, or let the C code find them. A packed
    Maze is unpacked, unless the caller `keeps_bits` and reads `stored`.
    """

    __slots__ = ("name", "packed", "shape", "squares")

    squares: memoryview
    shape: Shape

    def __init__(self, grid: Any, name: str = "grid", keeps_bits: bool = False) -> None:
        self.name, self.packed = name, keeps_bits and getattr(grid, "_packed", False) is True
        self.squares, self.shape = (
            (grid._memory[:], grid.shape) if self.packed else _squares_of(grid, name)
        )

    @property
    def stored(self) -> Squares:
        return Squares(self.squares, self.shape, self.packed)

    def __enter__(self) -> "Grid":
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        try:
            if isinstance(error, BadSquareError):
                self.validate()
                raise ValueError(f"{self.name} changed while it was being read") from None
        finally:
            self.squares.release()

    def validate(self) -> None:
        if not self.packed and (offset := find_bad_square(self.squares)) is not None:
            _refuse_value(self.name, self.squares[offset], *divmod(offset, self.shape[1]))

    def copy(self) -> memoryview:
        """The squares in memory of their own, validated."""
        private = machine.allocate(len(self.squares), f"a copy of {self.name}")
        for at in range(0, len(private), _BAND):
            private[at : at + _BAND] = self.squares[at : at + _BAND]
        self.squares.release()
        self.squares = private[:]
        self.validate()
        return private


def _refuse_value(name: str, value: object, row: int, col: int) -> NoReturn:
    meaning = "false or true" if name.startswith(("mask", "answer")) else "open or wall"
    raise ValueError(
        f"{name} holds {shown(value)} at {(row, col)}; every square must be 0 or 1 ({meaning})"
    ) from None


def _refuse_several(name: str, found: str) -> NoReturn:
    raise ValueError(
        f"{name} must have 2 dimensions, not {found}; if it is a batch, give one maze at a time, "
        "such as batch[0]"
    )


def _require_area(name: str, shape: tuple[int, ...]) -> Shape:
    if len(shape) > 2:
        _refuse_several(name, f"shape {shape}")
    if len(shape) < 2:
        raise ValueError(
            f"{name} must have 2 dimensions, not shape {shape}; "
            "memoryview(flat).cast('B', (rows, cols)) gives flat bytes a shape"
        )
    if 0 in shape:
        raise ValueError(f"{name} is empty, with shape {shape}; it needs at least one square")
    return shape[0], shape[1]


def require_numbers(name: str, view: memoryview) -> None:
    if view.format.lstrip("@=<>!") not in set("Bb?cHhIiLlQqNnefd"):
        raise TypeError(f"{name} must hold numbers, not items of format {view.format!r}")


def _squares_of(grid: Any, name: str) -> tuple[memoryview, Shape]:
    if isinstance(grid, Array):
        shape = _require_area(name, grid.shape)
        if grid._item == "B":
            return grid._flat[:], shape
        grid = grid.data
    if hasattr(grid, "passages"):
        raise TypeError(f"{name} must be a grid of squares here, and not a GraphMaze")
    if isinstance(grid, (list, tuple)):
        return _from_rows(grid, name)
    try:
        view = memoryview(grid)
    except (TypeError, ValueError):
        if hasattr(grid, "__array__") and (array := grid.__array__()) is not grid:
            return _squares_of(array, name)  # a tensor, a data frame or a World
        if is_sequence(grid):
            return _from_rows(grid, name)
        hint = "; load() reads a file and loads() reads text" if isinstance(grid, str) else ""
        hint = "; use its .maze" if hasattr(grid, "maze") else hint
        raise TypeError(
            f"{name} must be a Maze, a 2-D buffer or nested lists, not {type(grid).__name__}{hint}"
        ) from None
    with view:
        shape = _require_area(name, view.shape or ())
        code = view.format.lstrip("@=<>!")
        if code in BYTE_FORMATS and view.c_contiguous:
            flat = view.cast("B")
            if code != "?" or find_bad_square(flat) is None:
                return flat, shape
            flat.release()
        if code == "O":
            return _from_rows(grid, name)
        require_numbers(name, view)
        return _from_strided(view, shape, name), shape


def narrowed(raw: bytes, item_format: str) -> tuple[bytes | bytearray, bool]:
    """A byte for each number in `raw`, and whether all of them are exactly 0 or 1."""
    if item_format.endswith("?"):
        return raw.translate(_TRUTH), True
    one = b"\1" if item_format[-1] in BYTE_FORMATS else struct.pack(item_format, 1)
    if len(one) == 1:
        return raw, find_bad_square(memoryview(raw)) is None
    return narrow(raw, one)


def _from_columns(view: memoryview, shape: Shape) -> memoryview | None:
    """Copies a transposed array. It is None if a value is bad, or one copy would take too long."""
    if view.nbytes > _MOST_COPIED_AT_ONCE or sys.implementation.name == "pypy":
        return None  # PyPy's tobytes takes no order
    values, is_exact = narrowed(view.tobytes("A"), view.format)
    return transpose(memoryview(values), *shape[::-1]) if is_exact else None


def _from_strided(view: memoryview, shape: Shape, name: str) -> memoryview:
    rows, cols = shape
    if view.f_contiguous and not view.c_contiguous and (squares := _from_columns(view, shape)):
        return squares
    squares = machine.allocate(rows * cols, f"a copy of {name}")
    band = max(1, _BAND // cols)
    for top in range(0, rows, band):
        with view[top : top + band] as part:
            raw = part.tobytes()
        values, is_exact = narrowed(raw, view.format)
        if not is_exact:  # a bad value to name, or only a negative zero
            values = checked_items(raw, view.format, name, top * cols, cols)
        squares[top * cols : top * cols + len(values)] = values
    return squares


def checked_items(raw: bytes, item_format: str, name: str, offset: int, cols: int) -> bytes:
    numbers = [item for (item,) in struct.iter_unpack(item_format.replace("c", "B"), raw)]
    return _checked_one_by_one(numbers, name, offset, cols)


def _checked_one_by_one(values: Any, name: str, offset: int, cols: int) -> bytes:
    for place, value in enumerate(values, offset):
        if is_sequence(value) or value not in (0, 1):
            _refuse_value(name, value, *divmod(place, cols))
    return bytes(map(bool, values))


def _from_rows(rows: Any, name: str) -> tuple[memoryview, Shape]:
    for number, row in enumerate(rows):
        if number == 0 and is_sequence(row) and len(row) and is_sequence(next(iter(row))):
            _refuse_several(name, "3 or more")
        if not is_sequence(row) and not isinstance(row, (bytes, bytearray)):
            hint = "; loads() reads text" if isinstance(row, str) else ""
            raise TypeError(
                f"{name}'s row {number} must be a list of 0 and 1, not {shown(row)}{hint}"
            )
        if len(row) != len(rows[0]):
            raise ValueError(
                f"{name} is ragged: row {number} has {len(row)} squares and row 0 has "
                f"{len(rows[0])}; make them all the same length"
            )
    height, cols = _require_area(name, (len(rows), len(rows[0]) if len(rows) else 0))
    squares = machine.allocate(height * cols, f"a copy of {name}")
    for at, row in zip(range(0, len(squares), cols), rows):
        items = row.tolist() if hasattr(row, "tolist") else row
        try:
            squares[at : at + cols] = bytes(items)
        except (TypeError, ValueError):
            squares[at : at + cols] = _checked_one_by_one(items, name, at, cols)
    return squares, (height, cols)


def in_what(grid: object, row: int, col: int) -> str:
    """Says where a square that is not open is, for a message."""
    water = getattr(grid, "_water", None)
    return (
        "in water, which no route on land can enter"
        if water and not water[row, col]
        else "in a wall"
    )
