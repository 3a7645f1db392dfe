"""Checks the options of a maze of squares, and turns them into its recipe."""

import os
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, SupportsIndex, TypeAlias, TypedDict, TypeVar, get_args

from .._base.arguments import (
    Pair,
    Position,
    Rect,
    Shape,
    Size,
    choice,
    flag,
    fraction,
    integer,
    integers,
    is_sequence,
    position,
    shown,
    sides,
)
from .._base.errors import ForPython, Message, Option
from .._native.grid import Squares
from .._native.recipe import ALGORITHM_FACTS, PLACES, End, Recipe
from .._values.grid import Grid, GridLike
from .._values.maze import maze_from_squares
from .._values.output import Output

Seed: TypeAlias = SupportsIndex | str | bytes | None
Rooms: TypeAlias = SupportsIndex | Iterable[Pair]
GraphAlgorithm: TypeAlias = Literal[
    "dfs", "kruskal", "wilson", "prim", "growing-tree", "hunt-and-kill"
]
Algorithm: TypeAlias = Literal[
    "dfs",
    "kruskal",
    "tiled",
    "wilson",
    "prim",
    "growing-tree",
    "hunt-and-kill",
    "eller",
    "division",
    "sidewinder",
    "binary-tree",
    "jigsaw",
]
KindOfEntrances: TypeAlias = Literal["corners", "farthest", "random"]
Place: TypeAlias = Literal["top", "right", "bottom", "left", "center"]
_Place = TypeVar("_Place")

ALGORITHMS: tuple[Algorithm, ...] = get_args(Algorithm)
"""The names that `algorithm=` takes."""

LAST_INDEX = 2**64 - 1
_LONGEST_SIDE = 2**62
KINDS_OF_ENTRANCES = get_args(KindOfEntrances)


class ShapeOptions(TypedDict, total=False):
    """The keywords of `make_recipe` apart from the seed, for type checkers."""

    cells: Size | None
    border: bool
    algorithm: Algorithm
    origin: Pair | Literal["start"] | None
    bias: float | None
    mask: GridLike | None
    allow_pieces: bool
    rooms: Rooms
    loops: SupportsIndex
    braid: float
    entrances: KindOfEntrances | Sequence[Place | Pair] | None
    pad_to: Size | None


class MazeOptions(ShapeOptions, total=False):
    seed: Seed


def make_recipe(
    size: Size | None,
    index: SupportsIndex,
    borrows_mask: bool = False,
    /,
    *,
    cells: Size | None = None,
    border: bool = False,
    algorithm: str = "dfs",
    seed: Seed = None,
    origin: Pair | Literal["start"] | None = None,
    bias: float | None = None,
    mask: GridLike | None = None,
    allow_pieces: bool = False,
    rooms: Rooms = (),
    loops: SupportsIndex = 0,
    braid: float = 0.0,
    entrances: Any = None,
    pad_to: Size | None = None,
    **unknown: object,
) -> Recipe:
    """With `borrows_mask`, the mask is read in place, so use the recipe in a `with` block."""
    if unknown:
        known = ", ".join(MazeOptions.__annotations__)
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}; a maze takes {known}")
    border, allow_pieces = flag("border", border), flag("allow_pieces", allow_pieces)
    if size is None and cells is None and mask is not None:
        with Grid(mask, "mask") as grid:
            size = grid.shape
    cell_counts, shape = measure(size, cells, border)
    choice("algorithm", algorithm, ALGORITHMS)
    for name, value in (("origin", origin), ("bias", bias), ("mask", mask)):
        if value is not None:
            _require_option(algorithm, name)
    if allow_pieces and mask is None:
        cause = " has no use without a mask; give ", Option("mask", ""), ", or leave it out"
        raise ValueError(Message(Option("allow_pieces", True), *cause))
    recipe = Recipe(
        cell_counts,
        shape,
        padded_shape(pad_to, shape),
        border,
        algorithm,
        seed_number(seed),
        integer("index", index, 0, LAST_INDEX),
        None if origin is None else _origin(origin, shape, border),
        None if bias is None else fraction("bias", bias),
        None,
        allow_pieces,
        *_rooms(rooms, cell_counts, shape, border),
        integer("loops", loops, 0, LAST_INDEX),
        fraction("braid", braid),
        None if entrances is None else _entrances(entrances, shape, border, allow_pieces),
    )
    return recipe if mask is None else recipe._replace(mask=_mask(mask, shape, borrows_mask))


def options_of(recipe: Recipe) -> dict[str, Any]:
    """The keywords that give this recipe again, apart from its index."""
    same = "algorithm", "bias", "braid", "border", "seed", "origin", "allow_pieces", "loops"
    return {
        "size": recipe.shape,
        **{name: getattr(recipe, name) for name in same},
        "mask": recipe.mask
        and maze_from_squares(Squares(recipe.mask, recipe.shape).converted(True)),
        "rooms": recipe.rooms or recipe.room_count,
        "entrances": recipe.entrances,
        "pad_to": None if recipe.padded == recipe.shape else recipe.padded,
    }


def recipe_claimed(options: dict[str, Any] | None, shape: Shape) -> Recipe | None:
    """The recipe in options from anywhere, or None unless it is for one maze of this shape."""
    if not options or options.get("seed") is None:
        return None
    known = {name: options[name] for name in MazeOptions.__annotations__ if name in options}
    try:
        recipe = make_recipe(options.get("size"), options["index"], **known)
    except (KeyError, TypeError, ValueError):
        return None
    return recipe if recipe.padded == shape else None


def size_for(
    output: Output, size: Size | None, options: ShapeOptions, packed: bool, dimensions: int
) -> Size | None:
    """A buffer's shape gives the size if nothing else does."""
    if size is None and options.get("cells") is None and options.get("mask") is None:
        if options.get("pad_to") is not None:
            raise TypeError(f"give a size: with pad_to, {output.name} has the padded shape")
        return output.grid_shape(packed, dimensions)
    return size


def measure(
    size: Size | None, cells: Size | None, border: bool, *, can_pad: bool = True
) -> tuple[Shape, Shape]:
    """The maze's size in cells, and in squares. `can_pad` says whether the caller has `pad_to`."""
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
            padded = Option("pad_to", side if shape[0] == shape[1] else shape)
            raise ValueError(
                Message(
                    f"size must be odd, because cells and walls alternate, and {side} is even; "
                    f"use {side - 1} or {side + 1}, or count cells with ",
                    Option("cells", ""),
                    Message(f", or use {side - 1} with ", padded) if can_pad else "",
                )
            )
        if side < 3 and border:
            raise ValueError("size 1 leaves no room inside a border; use at least 3")
    return ((shape[0] - rim) // 2, (shape[1] - rim) // 2), shape


def _require_option(algorithm: str, option: str) -> None:
    able = [name for name, about in ALGORITHM_FACTS.items() if getattr(about, f"takes_{option}")]
    if algorithm not in able:
        raise ValueError(
            f"algorithm {algorithm!r} cannot use {option}; leave it out, or choose one that can: "
            + ", ".join(able)
        )


def checked_entrances(
    entrances: Any, place_of: Callable[[Any], _Place]
) -> str | tuple[str | _Place, str | _Place] | None:
    """`place_of` checks an end that is not a name."""
    kinds = ", ".join(KINDS_OF_ENTRANCES)
    if isinstance(entrances, str) and entrances not in KINDS_OF_ENTRANCES:
        cause = f"unknown entrances {shown(entrances)}; choose from {kinds}"
        raise ValueError(Message(cause, ForPython(", or give two ends, as in ('top', 'bottom')")))
    if entrances is None or isinstance(entrances, str):
        return entrances
    if not is_sequence(entrances) or len(entrances) != 2:
        error = ValueError if is_sequence(entrances) else TypeError
        raise error(f"entrances must be two ends or one of {kinds}, not {shown(entrances)}")
    ends = [choice("end", e, PLACES) if isinstance(e, str) else place_of(e) for e in entrances]
    return ends[0], ends[1]


def _entrances(
    given: Any, shape: Shape, border: bool, allow_pieces: bool
) -> str | tuple[End, End] | None:
    ends = checked_entrances(given, lambda end: position("entrances", end, shape))
    if allow_pieces and ends not in ("corners", "farthest"):
        cause = " need a maze in one piece; use 'corners' or 'farthest' with "
        raise ValueError(
            Message("these ", Option("entrances"), cause, Option("allow_pieces", True))
        )
    if not border and isinstance(ends, str):
        cause = " cuts gaps in the outer wall, so it needs "
        raise ValueError(Message(Option("entrances", ends), cause, Option("border", True)))
    if not border and not set(PLACES[:4]).isdisjoint(ends or ()):
        cause = " at a side cut gaps in the outer wall, so they need "
        raise ValueError(Message(Option("entrances"), cause, Option("border", True)))
    return ends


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


def _origin(origin: Any, shape: Shape, border: bool) -> Position:
    if isinstance(origin, str) and origin == "start":
        raise ValueError(Message(Option("origin", origin), " is for a batch; give a cell here"))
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
