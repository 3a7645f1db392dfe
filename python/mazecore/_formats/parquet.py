"""Parquet, through pyarrow: a row for each maze, and the options in the file's metadata."""

import io
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from math import prod
from typing import Any

from .._base import machine
from .._base.arguments import Progress
from .._base.errors import FormatError
from .._sources.input_file import InputFile
from .._sources.row_source import Chunk, RowSource
from .._sources.stored_batch import (
    LABELS,
    batch_of_one,
    joined,
    known_from,
    only_maze,
    pieces_of,
    stored_batch,
)
from .._values.array import ITEM_NAMES, ITEM_SIZES, Array, ItemType, copied_array
from .._values.arrow import NOTE, note_of, pyarrow
from .._values.batch import NO_MOVE, Batch
from .._values.maze import Maze
from .._values.stack import require_squares

_GROUP_SQUARES = 1 << 19


def _written(pieces: Iterable[Batch], note: dict[bytes, str]) -> Iterator[Chunk]:
    """There is at least one piece, and each is a group of rows."""
    tables, outbox = (piece._table() for piece in pieces), io.BytesIO()
    first = next(tables)
    schema = first.schema.with_metadata(note)
    with pyarrow().parquet.ParquetWriter(outbox, schema, write_page_checksum=True) as writer:
        for table in chain([first], tables):
            writer.write_table(table)
            yield outbox.getvalue()
            outbox.truncate(outbox.seek(0))
    yield outbox.getvalue()


def write(source: RowSource) -> Iterator[Chunk]:
    return write_batch(batch_of_one(source), None)


def write_batch(batch: Batch, progress: Progress | None) -> Iterator[Chunk]:
    return _written(pieces_of(batch, _GROUP_SQUARES, progress), note_of(batch, batch.next_index))


def write_parts(parts: Iterator[Batch], count: int, folder: str | None) -> Iterator[Chunk]:
    first = next(parts)
    pieces = (piece for part in chain([first], parts) for piece in pieces_of(part, _GROUP_SQUARES))
    return _written(pieces, note_of(first, first.first + count))


def _array(name: str, column: Any, item: ItemType) -> Array:
    """Lists of any kind will do, if they have one length. Only moves are padded to that."""
    arrow, shape = pyarrow(), [len(column)]
    while hasattr(column.type, "value_type") and not column.null_count:
        extremes = arrow.compute.min_max(arrow.compute.list_value_length(column)).as_py()
        shape.append(side := extremes["max"] or getattr(column.type, "list_size", 0))
        if extremes["min"] in (side, None):
            column = arrow.compute.list_flatten(column)
        elif name == "moves":
            machine.require_memory(2 * prod(shape), "the moves in this file")
            padded = arrow.compute.list_slice(column, 0, side, return_fixed_size_list=True)
            column = arrow.compute.list_flatten(padded).fill_null(NO_MOVE)
        else:
            raise FormatError(f"{name} mixes lengths from {extremes['min']} to {side}")
    if column.null_count or not (arrow.types.is_integer(column.type) or column.type == "bool"):
        raise FormatError(f"{name} must hold ints, and none may be missing; it has {column.type}")
    items, size = column.cast(ITEM_NAMES[item]).combine_chunks(), ITEM_SIZES[item]
    raw = (
        memoryview(items.buffers()[1] or b"").cast("B")[items.offset * size :]
        if len(items)
        else b""
    )
    return copied_array(raw[: len(items) * size], tuple(shape), item)


def _grids(column: Any) -> Array:
    if len((grids := _array("grids", column, "B")).shape) != 3 or 0 in grids.shape[1:]:
        raise FormatError(f"the grids have shape {grids.shape}, and not (count, rows, cols)")
    return grids


def _tables_in(file: InputFile, stored: Any, names: list[str]) -> Iterator[Any]:
    """At least one table, each of so few rows that Ctrl-C need not wait for it.

    A small file can hold a great many squares, so it is judged from its first row. The counts in
    its metadata would tell sooner, but pyarrow aborts when it lists damaged ones.
    """
    count = stored.metadata.num_rows
    read = partial(stored.iter_batches, columns=names, use_threads=False)
    if (first := next(read(1), None)) is None:
        yield stored.read(names, use_threads=False)
        return
    _, rows, cols = _grids(pyarrow().table(first)["grids"]).shape
    file.require_stack(count, rows, cols)
    machine.require_memory(2 * count * first.nbytes, "the batch in this file")
    yield from map(pyarrow().table, read(max(1, _GROUP_SQUARES // (rows * cols))))


def _batch_from(file: InputFile, stored: Any) -> Batch:
    schema = stored.schema_arrow
    if "grids" not in schema.names:
        raise FormatError(f"the file must have a column named 'grids'; it has {schema.names}")
    names = [name for name in LABELS if name in schema.names]
    parts: dict[str, list[Array]] = {name: [] for name in ("grids", *names)}
    for table in _tables_in(file, stored, list(parts)):
        parts["grids"].append(_grids(table["grids"]))
        for name in names:
            parts[name].append(_array(name, table[name], LABELS[name][0]))
    arrays = {name: joined(name, own) for name, own in parts.items()}
    file.require_stack(*arrays["grids"].shape)
    require_squares(arrays["grids"], "grids")
    file.doubts_ones &= {"starts", "indices"}.isdisjoint(names)  # which show what is open
    arrays["grids"] = file.of_bit_stack(arrays["grids"])
    known = known_from(note) if (note := (schema.metadata or {}).get(NOTE)) else {}
    if rows := known.get("options", {}).get("mask"):
        known["options"]["mask"] = Maze([list(map(int, row)) for row in rows])
    return stored_batch(arrays, known)


def read_batch(file: InputFile) -> Batch:
    arrow = pyarrow()
    try:
        stored = arrow.parquet.ParquetFile(file.seekable(), page_checksum_verification=True)
        return _batch_from(file, stored)
    except (FormatError, MemoryError):
        raise
    except (arrow.ArrowException, OSError, TypeError, ValueError) as error:
        raise FormatError(f"the Parquet file is truncated or damaged: {error}") from None


def read(file: InputFile) -> Maze:
    return only_maze(read_batch(file))
