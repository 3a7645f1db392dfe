"""Turns whatever the caller calls several grids into one array."""

from math import prod
from typing import Any

from .._base.arguments import is_sequence, shown
from .._native.grid import find_bad_square
from .array import Array, new_array
from .grid import Grid, checked_items, narrowed, require_numbers
from .integers import view_of

_BAND = 1 << 20


def is_stack(grids: Any) -> bool:
    """Whether it is several grids, and not one."""
    if hasattr(grids, "shape") or hasattr(grids, "grids"):
        return len(getattr(grids, "grids", grids).shape) == 3
    if not isinstance(grids, (list, tuple)) or not grids or not is_sequence(first := grids[0]):
        return False
    return len(first) > 0 and is_sequence(next(iter(first)))


def stack_of(grids: Any, name: str = "grids") -> Array:
    """A validated copy of a Batch's grids, a 3-D array or a list of grids."""
    grids = grids._unpacked().grids if hasattr(grids, "_unpacked") else grids
    shape = tuple(getattr(grids, "shape", ()))
    if len(shape) == 3 and not shape[0] and prod(shape[1:]):
        return new_array(shape, "B", name)
    if (view := view_of(grids)) is None or view.format == "O":
        return _from_list(grids, name)
    with view:
        if len(shape := view.shape or ()) != 3 or 0 in shape:
            raise ValueError(f"{name} must have shape (count, rows, cols), not {shape}")
        require_numbers(name, view)
        stack, area = new_array(shape, "B", f"a copy of {name}"), shape[1] * shape[2]
        band = max(1, _BAND // area)
        for first in range(0, shape[0], band):
            with view[first : first + band] as part:
                raw = part.tobytes()
            values, is_exact = narrowed(raw, view.format)
            if not is_exact:  # a bad value to name, or only a negative zero
                size = area * view.itemsize
                values = b"".join(
                    checked_items(
                        raw[at : at + size], view.format, f"{name}[{number}]", 0, shape[2]
                    )
                    for number, at in enumerate(range(0, len(raw), size), first)
                )
            stack._flat[first * area : first * area + len(values)] = values
    return stack


def _squares(grid: Any, name: str) -> memoryview:
    with Grid(grid, name) as source:
        return source.copy()


def _from_list(grids: Any, name: str) -> Array:
    if not is_sequence(grids) or not len(grids):
        raise TypeError(
            f"{name} must be a 3-D array, a Batch or a list of grids, not {shown(grids)}"
        )
    with Grid(grids[0], f"{name}[0]") as first:
        shape, area = first.shape, len(first.squares)
    stack = new_array((len(grids), *shape), "B", f"a copy of {name}")
    for number, grid in enumerate(grids):
        with Grid(grid, f"{name}[{number}]") as source:
            if source.shape != shape:
                raise ValueError(
                    f"{source.name} has shape {source.shape}, and {name}[0] has {shape}; "
                    "a batch has one shape"
                )
            stack._flat[number * area : (number + 1) * area] = source.squares
    require_squares(stack, name)
    return stack


def require_squares(stack: Array, name: str) -> None:
    if (offset := find_bad_square(stack._flat)) is not None:
        number = offset // prod(stack.shape[1:])
        _squares(stack[number], f"{name}[{number}]")
