"""Checks the options of a maze of squares, and turns them into its recipe."""

import os
from collections.abc import Iterable
from typing import Any, SupportsIndex, TypeAlias

from .._base.arguments import (
    Pair,
    Position,
    Rect,
    Shape,
    Size,
    choice,
    flag,
    integer,
    integers,
    is_sequence,
    position,
    share,
    shown,
    sides,
)
from .._base.errors import ForPython, Message, Option
from .._native.recipe import Recipe, algorithms
from .._values.grid import Grid, GridLike

Seed: TypeAlias = SupportsIndex | str | bytes | None
Rooms: TypeAlias = SupportsIndex | Iterable[Pair]

_ALGORITHMS = dict(algorithms())
ALGORITHMS: tuple[str, ...] = tuple(_ALGORITHMS)
"""The names that `algorithm=` takes."""

LAST_INDEX = 2**64 - 1
_LONGEST_SIDE = 2**62
DEFAULT_BIAS = 0.5
KINDS_OF_ENTRANCES = "corners", "farthest", "random"


def make_recipe(
    *,
    size: Size | None = None,
    cells: Size | None = None,
    border: bool,
    algorithm: str,
    seed: Seed,
    index: SupportsIndex,
    origin: Pair | None = None,
    bias: float | None = None,
    mask: GridLike | None = None,
    allow_pieces: bool = False,
    rooms: Rooms = (),
    loops: SupportsIndex = 0,
    braid: float = 0.0,
    entrances: str | None = None,
    borrows_mask: bool = False,
) -> Recipe:
    """With `borrows_mask`, the mask is read in place, so call the recipe's `release` after use."""
    border = flag("border", border)
    if size is None and cells is None and mask is not None:
        with Grid(mask, "mask") as grid:
            size = grid.shape
    cell_counts, shape = _measure(size, cells, border)
    about = _ALGORITHMS[choice("algorithm", algorithm, _ALGORITHMS)]
    if origin is not None:
        _require_option(algorithm, "origin")
    if bias is not None:
        _require_option(algorithm, "bias")
    if mask is not None:
        _require_option(algorithm, "mask")
    if flag("allow_pieces", allow_pieces) and mask is None:
        raise ValueError(
            Message(
                Option("allow_pieces", True),
                " has no use without a mask; give ",
                Option("mask", ""),
                ", or leave it out",
            )
        )
    if entrances is not None:
        _check_entrances(entrances, border)
    if bias is None and about.takes_bias:
        bias = DEFAULT_BIAS
    recipe = Recipe(
        cell_counts,
        shape,
        border,
        about.number,
        seed_number(seed),
        integer("index", index, 0, LAST_INDEX),
        None if origin is None else _origin(origin, shape, border),
        0 if bias is None else share("bias", bias),
        None,
        bool(allow_pieces),
        *_rooms(rooms, cell_counts, shape, border),
        integer("loops", loops, 0, LAST_INDEX),
        share("braid", braid),
        entrances,
    )
    return recipe if mask is None else recipe._replace(mask=_mask(mask, shape, borrows_mask))


def _measure(size: Size | None, cells: Size | None, border: bool) -> tuple[Shape, Shape]:
    """The maze's size in cells, and in squares."""
    if (size is None) == (cells is None):
        given = "neither was" if size is None else f"both {shown(size)} and {shown(cells)} were"
        raise TypeError(f"give exactly one of size (in squares) and cells=; {given} given")
    rim = 1 if border else -1
    if size is None:
        down, across = sides("cells", cells)
        shape = 2 * down + rim, 2 * across + rim
    else:
        shape = sides("size", size)
    for side in shape:
        if side > _LONGEST_SIDE:
            raise ValueError(f"a side of {shown(side)} squares is too large; the limit is 2**62")
        if side % 2 == 0:
            raise ValueError(
                Message(
                    f"size must be odd, because cells and walls alternate, and {side} is even; "
                    f"use {side - 1} or {side + 1}, or count cells with ",
                    Option("cells", ""),
                )
            )
        if side < 3 and border:
            raise ValueError("size 1 leaves no room inside a border; use at least 3")
    return ((shape[0] - rim) // 2, (shape[1] - rim) // 2), shape


def _require_option(algorithm: str, option: str) -> None:
    able = [name for name, about in _ALGORITHMS.items() if getattr(about, f"takes_{option}")]
    if algorithm not in able:
        raise ValueError(
            f"algorithm {algorithm!r} cannot use {option}; leave it out, or choose one that can: "
            + ", ".join(able)
        )


def is_chosen(entrances: Any) -> bool:
    """Whether they are no part of a recipe, and are opened afterwards."""
    return entrances == "random" if isinstance(entrances, str) else entrances is not None


def require_kind_of_entrances(entrances: str) -> None:
    if entrances not in KINDS_OF_ENTRANCES:
        cause = f"unknown entrances {shown(entrances)}; choose from {', '.join(KINDS_OF_ENTRANCES)}"
        raise ValueError(Message(cause, ForPython(", or give two ends, as in ('top', 'bottom')")))


def _check_entrances(entrances: str, border: bool) -> None:
    if is_chosen(entrances):
        raise ValueError(
            Message(
                "a batch takes only 'corners' or 'farthest' for ",
                Option("entrances"),
                "; make each maze alone, with its own ",
                Option("index", ""),
            )
        )
    require_kind_of_entrances(entrances)
    if not border:
        raise ValueError(
            Message(
                Option("entrances", entrances),
                " cuts gaps in the outer wall, so it needs ",
                Option("border", True),
            )
        )


def first_index(first: Any, count: int) -> int:
    number = integer("first", first, 0, LAST_INDEX)
    if count > (left := LAST_INDEX + 1 - number):
        cause = f"only {left:,} {'index is' if left == 1 else 'indices are'} left from {number}"
        raise ValueError(Message(Option("count"), f" {shown(count)} is too large: {cause}"))
    return number


def padded_shape(pad_to: Any, shape: Shape) -> Shape:
    padded = shape if pad_to is None else sides("pad_to", pad_to)
    if padded[0] < shape[0] or padded[1] < shape[1]:
        raise ValueError(
            Message(Option("pad_to"), f" {shown(padded)} is smaller than the maze, {shape}")
        )
    return padded


def seed_number(seed: Any) -> int:
    if seed is None:
        return int.from_bytes(os.urandom(8), "little")
    if isinstance(seed, (str, bytes)):
        import hashlib

        raw = seed.encode("utf-8", "surrogatepass") if isinstance(seed, str) else seed
        return int.from_bytes(hashlib.sha256(raw).digest()[:8], "big")
    if not hasattr(seed, "__index__"):
        raise TypeError(f"seed must be an int, a str, bytes or None, not {shown(seed)}")
    number = integer("seed", seed)
    if not 0 <= number < 2**64:
        raise ValueError(f"seed must be from 0 to 2**64 - 1, or any text, and not {shown(number)}")
    return number


def _cells_are(shape: Shape, border: bool) -> str:
    first = int(border)
    return (
        f"cells are on {'odd' if border else 'even'} rows and columns, "
        f"from {(first, first)} to {(shape[0] - 1 - first, shape[1] - 1 - first)}"
    )


def _origin(origin: Pair, shape: Shape, border: bool) -> Position:
    row, col = position("origin", origin, shape)
    if row % 2 != border or col % 2 != border:
        raise ValueError(f"origin {(row, col)} is not a cell; {_cells_are(shape, border)}")
    return row, col


def _mask(mask: GridLike, shape: Shape, borrows: bool) -> memoryview:
    with Grid(mask, "mask") as grid:
        if grid.shape != shape:
            raise ValueError(
                f"mask has shape {grid.shape}; it must have the maze's shape in squares, {shape}"
            )
        if not borrows:
            return grid.copy()
        grid.validate()
        return grid.squares[:]


def _rooms(
    rooms: Any, cell_counts: Shape, shape: Shape, border: bool
) -> tuple[int, tuple[Rect, ...]]:
    """How many rooms there are, and their rectangles if the caller chose them."""
    if type(rooms) is tuple and not rooms:
        return 0, ()
    if is_sequence(rooms) or (isinstance(rooms, Iterable) and not hasattr(rooms, "__index__")):
        rects = tuple(_room(room, shape, border) for room in rooms)
        return len(rects), rects
    count, most = (
        integer("rooms", rooms, 0, LAST_INDEX),
        (cell_counts[0] // 2) * (cell_counts[1] // 2),
    )
    if count > most:
        raise ValueError(
            Message(
                Option("rooms", count),
                f" cannot be placed: this maze has space for at most {most}, of 2 x 2 cells each",
            )
        )
    return count, ()


def _room(room: object, shape: Shape, border: bool) -> Rect:
    top, left, rows, cols = integers("each of rooms", room, ("top", "left", "rows", "cols"))
    rect = top, left, rows, cols
    if min(rows, cols) < 1:
        raise ValueError(f"room {shown(rect)} is empty; its rows and cols must be at least 1")
    if min(top, left, shape[0] - top - rows, shape[1] - left - cols) < border:
        fault = "overlaps the border or leaves the maze" if border else "leaves the maze"
        raise ValueError(f"room {shown(rect)} {fault}; {_cells_are(shape, border)}")
    if top % 2 != border or left % 2 != border or rows % 2 == 0 or cols % 2 == 0:
        raise ValueError(
            f"room {rect} must have a cell at each corner, so odd rows and cols; "
            + _cells_are(shape, border)
        )
    return rect
