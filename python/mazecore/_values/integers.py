"""Turns the caller's arrays and lists of ints into flat buffers."""

import struct
import sys
from array import array
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, Literal

from .._base.arguments import Shape, is_sequence, shown
from .._native import paint
from .array import Array, swap_bytes
from .grid import in_what

_FOREIGN_ORDER = tuple(">!" if sys.byteorder == "little" else "<")
_BAND = 1 << 20


def view_of(values: Any) -> memoryview | None:
    """A view of any library's array, or None for a list."""
    if isinstance(values := getattr(values, "_positions", values), Array):
        return values.data
    try:
        return memoryview(values)
    except (TypeError, ValueError):
        plain = values.__array__() if hasattr(values, "__array__") else values
        return None if plain is values else view_of(plain)


def rows_in_bands(view: memoryview) -> Iterator[bytes]:
    """Copies of a few rows at a time, so that Ctrl-C gets its turn."""
    if not view.ndim:
        yield view.tobytes()
        return
    height = max(1, _BAND * len(view) // view.nbytes)
    for top in range(0, len(view), height):
        with view[top : top + height] as part:
            band = part.tobytes()
        yield band


def extended(numbers: "array[Any]", items: Iterable[Any]) -> "array[Any]":
    """Does `numbers.extend(items)` in steps, so that Ctrl-C can stop it."""
    items, length = iter(items), -1
    while length < (length := len(numbers)):
        numbers.extend(islice(items, _BAND // 8))
    return numbers


def converted(name: str, view: memoryview, item: str) -> "array[int]":
    """Ints of any type, as that of `item`. It raises OverflowError if one does not fit."""
    code = view.format.lstrip("@=<>!")
    if code not in set("bBhHiIlLqQnN"):
        raise TypeError(f"{name} must hold ints, not items of format {view.format!r}")
    native: Any = next(
        c for c in ("bhiq" if code.islower() else "BHIQ") if struct.calcsize(c) == view.itemsize
    )
    numbers = array(item)
    for raw in map(bytearray, rows_in_bands(view)):
        if view.format.startswith(_FOREIGN_ORDER):
            swap_bytes(raw, view.itemsize)
        if native == item:
            numbers.frombytes(raw)
        else:
            numbers.fromlist(memoryview(raw).cast(native).tolist())
    return numbers


def integers_of(
    name: str, values: Any, item: Literal["i", "q"]
) -> tuple["array[int]", tuple[int, ...]]:
    """A private copy of a list, a list of lists or an array, and its shape."""
    try:
        if (view := view_of(values)) is not None and view.format != "O":
            with view:
                shape = view.shape or ()
                return converted(name, view, item) if view.nbytes else array(item), shape
        if not is_sequence(values):
            raise TypeError(f"{name} must be a list or an array, not {shown(values)}")
        is_nested = len(values) and is_sequence(next(iter(values)))
        try:
            widths = set(map(len, values)) if is_nested else set()
            numbers = extended(array(item), chain.from_iterable(values) if is_nested else values)
        except TypeError as error:
            raise TypeError(f"{name} must hold only ints: {error}") from None
    except OverflowError:
        raise ValueError(f"{name} holds a number that is far out of range") from None
    if len(widths) > 1:
        raise ValueError(f"{name} is ragged: its rows have {min(widths)} to {max(widths)} numbers")
    return numbers, (len(values), *widths)


def positions_of(name: str, values: Any) -> "array[int]":
    """Flat int32 pairs. One position counts as a list of one."""
    numbers, shape = integers_of(name, values, "i")
    if numbers and (shape[-1:] != (2,) or len(shape) > 2):
        raise ValueError(f"{name} must be (row, col) pairs, of shape (count, 2), not {shape}")
    return numbers


def repeated(positions: "array[int]", count: int) -> "array[int]":
    return positions * count  # not `*=`, with which PyPy can turn zeros into garbage


def paired(starts: "array[int]", goals: "array[int]", width: int) -> tuple[memoryview, memoryview]:
    """Either may be one end for all of the other. Each end has `width` numbers."""
    if len(starts) == width:
        starts = repeated(starts, len(goals) // width)
    elif len(goals) == width:
        goals = repeated(goals, len(starts) // width)
    if len(starts) != len(goals):
        raise ValueError(f"there are {len(starts) // width} starts and {len(goals) // width} goals")
    return memoryview(starts), memoryview(goals)


def require_open(
    name: str,
    positions: memoryview,
    squares: memoryview,
    shape: Shape,
    stride: int = 0,
    grid: object = None,
) -> None:
    """With a `stride`, each position has a grid of its own, that many squares on from the last."""
    if (bad := paint.find_bad_position(squares, shape, stride, positions)) is not None:
        row, col = positions.cast("B").cast("i")[2 * bad : 2 * bad + 2]
        is_inside = 0 <= row < shape[0] and 0 <= col < shape[1]
        fault = (
            in_what(grid, row, col) if is_inside else f"outside the {shape[0]} x {shape[1]} grid"
        )
        raise ValueError(
            f"{name}[{bad}] is {(row, col)}, which is {fault}; choose an open square, as (row, col)"
        )
