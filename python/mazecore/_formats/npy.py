"""NumPy's .npy files, without NumPy. Nothing in one is run or unpickled."""

import ast
import struct
from array import array
from collections.abc import Callable, Iterator
from itertools import chain, repeat
from math import prod
from typing import NamedTuple

from .._base import machine
from .._base.arguments import Progress, Rect
from .._base.errors import FormatError, Message
from .._native import grid
from .._native.grid import Squares
from .._sources.input_file import SEVERAL, InputFile
from .._sources.row_source import Chunk, RowSource
from .._values.array import Array
from .._values.batch import Batch, batch_of, gathered
from .._values.grid import narrowed
from .._values.maze import Maze, maze_from_squares

_MAGIC = b"\x93NUMPY"
_CODES = dict(zip("b1 u1 i1 u2 i2 u4 i4 u8 i8 f2 f4 f8".split(), "?BbHhIiQqefd"))  # noqa: SIM905
_BAND_ITEMS = 1 << 20
_NOT_NUMBERS = (
    "the npy array must hold bools, ints or floats of up to 64 bits; objects are never loaded"
)


def header(shape: tuple[int, ...], type_string: str = "|u1") -> bytes:
    fields = f"{{'descr': '{type_string}', 'fortran_order': False, 'shape': {shape}, }}"
    fields += " " * (-(len(_MAGIC) + 4 + len(fields) + 1) % 64) + "\n"
    return _MAGIC + struct.pack("<BBH", 1, 0, len(fields)) + fields.encode()


def write(source: RowSource) -> Iterator[Chunk]:
    yield header((source.rows, source.cols))
    yield from source.bands()


def write_batch(batch: Batch, progress: Progress | None) -> Iterator[Chunk]:
    yield header(batch._shape)
    done, total = 0, max(1, batch._squares.area)
    for band in batch._squares.bands():
        if progress:
            progress(done, total)
        done += len(band)
        yield band
    if progress:
        progress(total, total)


class Header(NamedTuple):
    type_string: str
    by_columns: bool
    shape: tuple[int, ...]
    length: int

    @property
    def item(self) -> str:
        """The type of an item, as a format for `struct`."""
        if self.type_string[1:] not in _CODES:
            raise FormatError(_NOT_NUMBERS)
        return (">" if self.type_string[0] == ">" else "<") + _CODES[self.type_string[1:]]


def header_length(head: bytes) -> int:
    start = 10 if head[6:7] == b"\1" else 12
    return start + int.from_bytes(head[8:start], "little")


def read_header(head: bytes) -> Header:
    if not head.startswith(_MAGIC) or (end := header_length(head)) > len(head):
        raise FormatError("truncated or damaged: the npy header does not end")
    try:
        fields = ast.literal_eval(head[10 if head[6] == 1 else 12 : end].decode("latin-1").strip())
        kind, by_columns, shape = (fields[key] for key in ("descr", "fortran_order", "shape"))
        is_sound = type(by_columns) is bool and all(type(n) is int and n >= 0 for n in shape)
    except (KeyError, MemoryError, RecursionError, SyntaxError, TypeError, ValueError):
        is_sound = False
    if not is_sound or sum(shape) >= 2**63:
        raise FormatError("damaged: the npy header gives no type, order or shape")
    if not isinstance(kind, str) or not kind.startswith(tuple("<>|=")) or kind[1:2] == "O":
        raise FormatError(_NOT_NUMBERS)
    return Header(kind, by_columns, tuple(shape), end)


def _place_of(at: int, about: Header) -> tuple[int, ...]:
    place = []
    for side in about.shape if about.by_columns else reversed(about.shape):
        at, rest = divmod(at, side)
        place.append(rest)
    return tuple(place if about.by_columns else reversed(place))


def _in_row_order(squares: memoryview, shape: tuple[int, ...]) -> memoryview:
    *counts, rows, cols = shape
    if not counts:
        return grid.transpose(squares, cols, rows)
    planes = Array._over(squares, (cols * rows, counts[0]))  # one for each square, by columns
    order = array(
        "q", chain.from_iterable(map(range, range(rows), repeat(len(planes)), repeat(rows)))
    )
    return grid.transpose(gathered(planes, planes.shape, order)._flat, *planes.shape)


def _values(
    take: Callable[[int], bytes | bytearray], about: Header, items: range
) -> Iterator[bytes | bytearray]:
    """A byte for each of these items, `items.step` at a time. They are 0 and 1 in any type."""
    item_size = struct.calcsize(item := about.item)
    for done in items:
        wanted = min(items.step, items.stop - done) * item_size
        if len(raw := bytes(take(wanted))) < wanted:
            need = about.length + prod(about.shape) * item_size
            have = about.length + done * item_size + len(raw)
            raise FormatError(f"truncated: the header needs {need:,} bytes, and there are {have:,}")
        values, is_exact = narrowed(raw, item)
        if not is_exact:
            numbers = [number for (number,) in struct.iter_unpack(item, raw)]
            for at, number in enumerate(numbers, done):
                if number not in (0, 1):
                    place = _place_of(at, about)
                    raise FormatError(f"the value {number} at {place} is neither 0 nor 1")
            values = bytes(map(bool, numbers))
        yield values


def read_squares(take: Callable[[int], bytes | bytearray], about: Header) -> memoryview:
    """The array after its header."""
    machine.require_memory(count := prod(about.shape), "the array in this file")
    squares = bytearray()
    for values in _values(take, about, range(0, count, _BAND_ITEMS)):
        squares += values
    flat = memoryview(squares)
    return _in_row_order(flat, about.shape) if about.by_columns and count else flat


def _read_part(file: InputFile, about: Header, part: Rect) -> Squares:
    """Reads only the rows of the part or, from an array in column order, only its columns."""
    top, left, rows, cols = (part[1], part[0], part[3], part[2]) if about.by_columns else part
    length, item_size = about.shape[not about.by_columns], struct.calcsize(about.item)
    file.require_bytes(about.length + prod(about.shape) * item_size)
    file.skip(about.length + top * length * item_size)
    items = range(top * length, (top + rows) * length, max(1, _BAND_ITEMS // length) * length)
    bands = (Squares.of_rows(values, length) for values in _values(file.take, about, items))
    squares = Squares.joined(bands, (rows, cols), file.packed and not about.by_columns, left)
    file.skip((prod(about.shape) - items.stop) * item_size)
    file.require_end()
    return (
        Squares(grid.transpose(squares.view, rows, cols), part[2:]) if about.by_columns else squares
    )


def _read_whole(file: InputFile, about: Header) -> memoryview:
    file.require_bytes(about.length + prod(about.shape) * struct.calcsize(about.item))
    file.take(about.length)
    squares = read_squares(file.take, about)
    file.require_end()
    return squares


def read(file: InputFile) -> Maze:
    about = read_header(file.head)
    if len(about.shape) != 2:
        cause = f"the npy array has shape {about.shape}; a maze has 2 dimensions"
        hint = SEVERAL if len(about.shape) == 3 else ""
        raise FormatError(Message(cause, hint))
    rows, cols = about.shape
    part = file.part_wanted((rows, cols))
    maze = maze_from_squares(_read_part(file, about, part))
    # A part cannot show that the whole is inverted.
    return file.of_bits(maze) if maze.shape == about.shape else file.with_wall_value(maze)


def read_batch(file: InputFile) -> Batch | None:
    about = read_header(file.head)
    if len(about.shape) != 3:
        return None
    file.require_stack(*about.shape)
    grids = Array._over(_read_whole(file, about), about.shape)
    return batch_of({"grids": file.of_bit_stack(grids)})
