"""What the formats that keep a batch's labels share."""

import json
from array import array
from collections.abc import Iterator
from itertools import chain
from typing import Any

from .._base.arguments import Progress
from .._base.errors import FormatError, Message
from .._native.grid import Squares
from .._values.array import Array, ItemType, copied_array, new_array
from .._values.batch import NO_MOVE, Batch, batch_of, gathered
from .._values.integers import require_open
from .._values.maze import Maze, open_square
from . import options_note
from .input_file import SEVERAL
from .row_source import RowSource

# The type of each label, and its shape for one maze, where None is any size and "grid" a grid's.
LABELS: dict[str, tuple[ItemType, Any]] = {
    "rooms": ("i", (None, 4)),
    "starts": ("i", (2,)),
    "goals": ("i", (2,)),
    "steps": ("i", ()),
    "routes": ("B", "grid"),
    "distances": ("i", "grid"),
    "moves": ("B", (None,)),
    "policy": ("B", "grid"),
    "indices": ("Q", ()),
}
_NEEDS = {"starts": "goals", "goals": "starts", "steps": "starts", "moves": "steps"}


def batch_of_one(source: RowSource) -> Batch:
    """A batch has both ends or neither, so a single one goes into its options."""
    arrays = {
        "grids": copied_array(b"".join(map(bytes, source.bands())), (1, source.rows, source.cols))
    }
    if rooms := source.rooms:
        arrays["rooms"] = copied_array(array("i", chain(*rooms)), (1, len(rooms), 4), "i")
    options = options_note.options_in(source) or {}
    first = options.pop("index", source.grid.index) or 0
    ends = {name: end for name, end in zip(("start", "goal"), source.ends) if end}
    if len(ends) == 2:
        arrays |= {
            f"{name}s": copied_array(array("i", ends.pop(name)), (1, 2), "i") for name in list(ends)
        }
    if source.lattice in ((0, 0), (1, 1)):  # which padding or a thin shape would hide
        options["border"] = source.lattice == (1, 1)
    return batch_of(arrays, first=first, seed=options.get("seed"), options=options | ends)


def pieces_of(batch: Batch, squares: int, progress: Progress | None = None) -> Iterator[Batch]:
    """At least one batch, each of about that many squares, at a byte for each."""
    count, rows, cols = batch._shape
    step, indices = max(1, squares // (rows * cols)), batch.indices
    for first in range(0, max(1, count), step):
        piece = batch._unpacked(first, step)
        piece._indices = indices[first : first + step]
        yield piece
        if progress:
            progress(min(first + step, count) or 1, count or 1)


def joined(name: str, parts: list[Array]) -> Array:
    """The arrays one after another, which empties the list. Only moves are padded to one width."""
    entries, item = {part.shape[1:] for part in parts}, parts[0]._item
    if len(entries) > 1 and name != "moves":
        raise FormatError(f"{name} mixes the shapes {min(entries)} and {max(entries)}")
    whole = new_array((sum(map(len, parts)), *max(entries)), item, f"the {name} in this file")
    end = len(whole._flat)
    while parts:
        if (part := parts.pop()).shape[1:] != whole.shape[1:]:
            part = gathered(part, (len(part), *whole.shape[1:]), None, NO_MOVE)
        whole._flat[end - len(part._flat) : end] = part._flat
        end -= len(part._flat)
    return whole


def only_maze(batch: Batch) -> Maze:
    if len(batch) != 1:
        raise FormatError(Message(f"the file holds {len(batch):,} mazes, and not one", SEVERAL))
    return batch[0]


def require_label_shape(name: str, shape: tuple[int, ...], grids: Array) -> None:
    entry = LABELS[name][1]
    wanted = grids.shape if entry == "grid" else (len(grids), *entry)
    if len(wanted) != len(shape) or any(
        side not in (None, found) for side, found in zip(wanted, shape)
    ):
        raise FormatError(f"{name} has shape {shape}, and the grids have {grids.shape}")


def _with_tuples(value: Any) -> Any:
    return tuple(map(_with_tuples, value)) if isinstance(value, list) else value


def known_from(note: str | bytes) -> dict[str, Any]:
    """Reads the options of a batch, and gives them as arguments for `batch_of`."""
    try:
        found = json.loads(note)
    except json.JSONDecodeError:
        found = None
    if not isinstance(found, dict):
        raise FormatError("damaged: options must be a JSON object")
    options = {name: _with_tuples(value) for name, value in found.items()}
    known = {name: options.pop(name, None) for name in ("seed", "first", "next_index")}
    known = {name: value for name, value in known.items() if value is not None}
    if any(type(value) is not int or not 0 <= value <= 2**64 for value in known.values()):
        raise FormatError("damaged: the seed and the indices in options must be 64-bit numbers")
    if "seed" in known:
        options.update(seed=known["seed"], first=known.get("first", 0))
    is_of_one_maze = options.keys() - {"start", "goal"} == {"border"}
    has_cells = "algorithm" in options or options.get("on") == "walls" or is_of_one_maze
    return {
        **known,
        "options": options,
        "border": bool(options.get("border")) if has_cells else None,
    }


def stored_batch(arrays: dict[str, Array], known: dict[str, Any]) -> Batch:
    """Checks that the arrays, which may include the indices, agree with each other."""
    count, rows, cols = (grids := arrays["grids"]).shape
    for name in list(arrays)[1:]:
        require_label_shape(name, arrays[name].shape, grids)
        if name in _NEEDS and _NEEDS[name] not in arrays:
            raise FormatError(f"the file has {name} and no {_NEEDS[name]}, which they need")
        if name in ("starts", "goals"):
            require_open(name, arrays[name]._flat, grids._flat, (rows, cols), rows * cols)
    if "algorithm" in known.get("options", ()):
        known["options"].setdefault("mask", None)
    for end in known.get("options", {}).keys() & {"start", "goal"}:  # of a maze that has only one
        if count != 1:
            raise FormatError(f"damaged: options gives one {end} for {count:,} mazes")
        open_square(end, known["options"][end], Squares(grids._flat, (rows, cols)))
    if known.get("first", 0) + count > 2**64 and "indices" not in arrays:
        raise FormatError("damaged: the indices pass 2**64")
    return batch_of(arrays, indices=arrays.pop("indices", None), **known)
