"""NumPy's .npy files, without NumPy. The header is matched, never evaluated or unpickled."""

import re
import struct
from collections.abc import Iterator

from .. import _machine
from .._array import Array, bands
from .._errors import FormatError
from .._grid import narrowed
from .._maze import Maze, maze_of
from .incoming import Incoming
from .subject import Chunk, Subject

_MAGIC = b"\x93NUMPY"
_CODES = dict(zip("b1 u1 i1 u2 i2 u4 i4 u8 i8 f2 f4 f8".split(), "BBbHhIiQqefd"))  # noqa: SIM905
_BAND_ITEMS = 1 << 20


def _header(shape: tuple[int, ...]) -> bytes:
    fields = f"{{'descr': '|u1', 'fortran_order': False, 'shape': {shape}, }}"
    fields += " " * (-(len(_MAGIC) + 4 + len(fields) + 1) % 64) + "\n"
    return _MAGIC + struct.pack("<BBH", 1, 0, len(fields)) + fields.encode()


def write(subject: Subject) -> Iterator[Chunk]:
    yield _header((subject.rows, subject.cols))
    yield from subject.bands()


def write_array(array: Array) -> Iterator[Chunk]:
    yield _header(array.shape)
    yield from (band for _, band in bands(array._flat))


def recognise(incoming: Incoming) -> bool:
    return incoming.head.startswith(_MAGIC)


def _read_header(head: bytes) -> tuple[str, bool, list[int], int]:
    """The struct format of an item, whether columns come first, the shape, the header's length."""
    start = 10 if head[6:7] == b"\1" else 12
    end = start + int.from_bytes(head[8:start], "little")
    if end > len(head):
        raise FormatError("truncated or damaged: the npy header does not end")
    fields = head[start:end].decode("latin-1").replace('"', "'")
    kind = re.search(r"'descr':\s*'([<>|=])(\w+)'", fields)
    order = re.search(r"'fortran_order':\s*(True|False)", fields)
    shape = re.search(r"'shape':\s*\(((?:\s*[0-9]{1,18}L?\s*(?:,|(?=\))))*)\s*\)", fields)
    if not order or not shape:
        raise FormatError("damaged: the npy header gives no order or no shape")
    if not kind or kind[2] not in _CODES:
        raise FormatError("the npy array must hold bools, ints or floats; objects are never loaded")
    sides = [int(side) for side in re.findall("[0-9]+", shape[1])]
    if len(sides) != 2:
        raise FormatError(f"the npy array has shape {tuple(sides)}; a maze has 2 dimensions")
    return (">" if kind[1] == ">" else "<") + _CODES[kind[2]], order[1] == "True", sides, end


def read(incoming: Incoming) -> Maze:
    item, by_columns, (rows, cols), skipped = _read_header(incoming.head)
    count, item_size = rows * cols, struct.calcsize(item)
    incoming.require_squares(rows, cols)
    incoming.require_bytes(skipped + count * item_size)
    _machine.require_memory(count, "the maze in this file")
    incoming.take(skipped)
    squares = bytearray()
    while (done := len(squares)) < count:
        wanted = min(_BAND_ITEMS, count - done) * item_size
        if len(raw := bytes(incoming.take(wanted))) < wanted:
            incoming.require_bytes(
                skipped + count * item_size, skipped + done * item_size + len(raw)
            )
        values, is_exact = narrowed(raw, item)
        if not is_exact:
            numbers = [number for (number,) in struct.iter_unpack(item, raw)]
            for at, number in enumerate(numbers, done):
                if number not in (0, 1):
                    place = divmod(at, rows)[::-1] if by_columns else divmod(at, cols)
                    raise FormatError(f"the value {number} at {place} is neither 0 nor 1")
            values = bytes(map(bool, numbers))
        squares += values
    incoming.require_end()
    if by_columns:
        squares = bytearray().join(squares[row::rows] for row in range(rows))
    return incoming.with_wall_value(maze_of(memoryview(squares), (rows, cols)))
