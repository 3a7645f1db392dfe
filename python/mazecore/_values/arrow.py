"""A batch as an Arrow table, with a column for each array."""

import json
from math import prod
from typing import TYPE_CHECKING, Any

from .array import ITEM_NAMES, Array

if TYPE_CHECKING:
    from .batch import Batch

NOTE = b"mazecore"


def pyarrow() -> Any:
    try:
        import pyarrow.compute
        import pyarrow.parquet
    except ImportError:
        raise ImportError(
            "Arrow and Parquet need the 'arrow' extra, which installs pyarrow"
        ) from None
    return pyarrow


def _items(field: Array) -> Any:
    arrow = pyarrow()
    kind, buffers = (
        arrow.type_for_alias(ITEM_NAMES[field._item]),
        [None, arrow.py_buffer(field._flat)],
    )
    return arrow.Array.from_buffers(kind, prod(field.shape), buffers)


def _nested(field: Array) -> Any:
    column = _items(field)
    for side in reversed(field.shape[1:]):
        column = pyarrow().FixedSizeListArray.from_arrays(column, side)
    return column


def _unpadded(moves: Array, steps: Array) -> Any:
    arrow, items = pyarrow(), _items(moves)
    lengths = arrow.compute.max_element_wise(_items(steps), 0).cast("int64")
    limits = arrow.concat_arrays([arrow.array([0]), arrow.compute.cumulative_sum(lengths)])
    kept = items.filter(arrow.compute.less(items, arrow.scalar(4, "uint8")))
    return arrow.LargeListArray.from_arrays(limits, kept)


def table_of(batch: "Batch", is_padded: bool) -> Any:
    """It shares the batch's memory. Moves with no fixed width are lists, so that tables stack."""
    columns, fields = {}, batch._unpacked()._arrays
    for name, field in {**fields, "indices": batch.indices}.items():
        is_ragged = name == "moves" and not is_padded
        columns[name] = _unpadded(field, fields["steps"]) if is_ragged else _nested(field)
    return pyarrow().table(columns)


def note_of(batch: "Batch", next_index: int) -> dict[bytes, str]:
    """The metadata that keeps the options. A mask is a list of rows of digits."""
    known = {**batch.options, "seed": batch.seed, "first": batch.first, "next_index": next_index}
    if (mask := known.pop("mask", None)) is not None:
        digits = bytes.maketrans(b"\0\1", b"01")
        known["mask"] = [row.tobytes().translate(digits).decode() for row in mask]
    return {NOTE: json.dumps(known, sort_keys=True)}
