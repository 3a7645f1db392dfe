"""Drawing all the mazes of a batch, as tokens or as RGB pictures."""

import struct
from typing import Any

from .._base.arguments import Progress, integer, integers, is_sequence
from .._base.colours import rgb
from .._native import batch
from .array import Array, new_array
from .stack import require_squares

_DEFAULT_COLOURS = {"wall": (1, (0, 0, 0)), "open": (0, (255, 255, 255))}


def _colour(name: str, value: Any) -> bytes:
    number, colour = _DEFAULT_COLOURS.get(name, (None, None))
    if type(value) is int and value == number:
        value = colour
    if isinstance(value, str):
        return rgb(name, value)
    if not is_sequence(value):
        raise TypeError(f"{name} is a number and another mark is a colour; give only one kind")
    parts = integers(name, value, ("red", "green", "blue"), 0)
    return bytes(integer(f"each part of {name}", part, 0, 255) for part in parts)


def _items(marks: dict[str, Any]) -> dict[str, bytes]:
    if any(isinstance(mark, str) or is_sequence(mark) for mark in marks.values()):
        return {name: _colour(name, value) for name, value in marks.items()}
    numbers = {name: integer(name, value, -(2**31), 2**31 - 1) for name, value in marks.items()}
    kind = "B" if all(0 <= number < 256 for number in numbers.values()) else "i"
    return {name: struct.pack(kind, number) for name, number in numbers.items()}


def _sources(arrays: dict[str, Array], shown: dict[str, bytes]) -> dict[str, Array]:
    sources = {"grids": arrays["grids"]}
    for mark in shown.keys() & {"start", "goal"}:
        if f"{mark}s" not in arrays:
            raise ValueError(f"this batch has no {mark}s to draw; make it with solved=True")
        sources[f"{mark}s"] = arrays[f"{mark}s"]
    if "route" in shown:
        if "routes" in arrays:
            sources["routes"] = arrays["routes"]
        elif "moves" in arrays:
            sources.update(moves=arrays["moves"], move_starts=arrays["starts"])
        else:
            raise ValueError("this batch has no route to draw; put 'routes' or 'moves' in fields")
    return sources


def rendered(
    arrays: dict[str, Array],
    marks: dict[str, Any],
    scale: Any,
    threads: object,
    progress: Progress | None,
) -> Array:
    """`marks` is in the order of mc_picturing's items."""
    scale = integer("scale", scale, 1)
    items = _items({k: v for k, v in marks.items() if v is not None or k in _DEFAULT_COLOURS})
    buffers = {name: source._flat for name, source in _sources(arrays, items).items()}
    require_squares(arrays["grids"], "grids")
    (count, rows, cols), size = arrays["grids"].shape, len(items["wall"])
    shape = count, rows * scale, cols * scale, *([3] if size == 3 else [])
    pictures = new_array(shape, "i" if size == 4 else "B", "an array of the pictures")
    table = [items.get(name, bytes(size)) for name in marks]
    buffers["pixels"] = pictures._flat
    batch.picture((count, rows, cols), buffers, table, scale, threads, progress)
    return pictures
