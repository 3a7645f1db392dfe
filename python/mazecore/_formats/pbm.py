"""Netpbm bitmaps. The raw kind is the packed layout after a short header."""

import re
from collections.abc import Iterator

from .. import _machine, _native
from .._arguments import Shape
from .._errors import FormatError
from .._maze import Maze, maze_of
from .incoming import Incoming, fault_at
from .pixel_grid import Bitmap
from .sampling import maze_in
from .subject import Chunk, Subject

_GAP = rb"(?:\s|#[^\r\n]*[\r\n])+"
_HEADER = re.compile(rb"P([14])%b([0-9]{1,18})%b([0-9]{1,18})(?:#[^\r\n]*)?\s" % (_GAP, _GAP))
_BAND_BYTES = 1 << 20


def write(subject: Subject) -> Iterator[Chunk]:
    yield b"P4\n%d %d\n" % (subject.cols, subject.rows)
    yield from subject.bands(packed=True)


def recognise(incoming: Incoming) -> bool:
    return re.match(rb"P[14](\s*#|\s+[0-9]|\s*$)", incoming.head) is not None


def is_raw(incoming: Incoming) -> bool:
    return recognise(incoming) and incoming.head[1:2] == b"4"


def read_header(incoming: Incoming) -> tuple[Shape, int]:
    """The shape, and the header's length."""
    if not (header := _HEADER.match(incoming.head)):
        raise FormatError("truncated or damaged: a PBM header must give the width and height", 1, 1)
    rows, cols = int(header[3]), int(header[2])
    incoming.require_squares(rows, cols)
    incoming.require_bytes(header.end() + rows * ((cols + 7) // 8 if is_raw(incoming) else cols))
    return (rows, cols), header.end()


def packed_bands(incoming: Incoming, shape: Shape, skipped: int) -> Iterator[memoryview]:
    stride = (shape[1] + 7) // 8
    size, step = shape[0] * stride, max(1, _BAND_BYTES // stride) * stride
    incoming.take(skipped)
    for at in range(0, size, step):
        band = incoming.take(min(step, size - at))
        if len(band) < min(step, size - at):
            incoming.require_bytes(skipped + size, have=skipped + at + len(band))
        yield memoryview(band)
    incoming.require_end()


def _read_plain(incoming: Incoming, shape: Shape, skipped: int) -> memoryview:
    text = incoming.take().decode("latin-1")
    raster = re.sub(r"#[^\r\n]*", lambda comment: " " * len(comment.group()), text[skipped:])
    if wrong := re.search(r"[^01 \t\r\n]", raster):
        raise fault_at(text, skipped + wrong.start(), f"{wrong.group()!r} is neither 0 nor 1")
    squares = raster.encode().translate(bytes.maketrans(b"01", b"\0\1"), b" \t\r\n")
    if len(squares) != shape[0] * shape[1]:
        fault = "truncated" if len(squares) < shape[0] * shape[1] else "too long"
        cause = f"{fault}: the header says {shape[0] * shape[1]} squares, not {len(squares)}"
        raise fault_at(text, len(text), cause)
    return memoryview(squares)


def _read_raw(incoming: Incoming, shape: Shape, skipped: int) -> memoryview:
    _machine.require_memory(shape[0] * shape[1], "the maze in this file")
    packed = bytearray()
    for band in packed_bands(incoming, shape, skipped):
        packed += band
    return _native.unpack(memoryview(packed), shape[1])


def read(incoming: Incoming) -> Maze:
    shape, skipped = read_header(incoming)
    squares = (_read_raw if is_raw(incoming) else _read_plain)(incoming, shape, skipped)
    maze = incoming.with_wall_value(maze_of(squares, shape))
    if incoming.shape and incoming.shape[0] < shape[0] and incoming.shape[1] < shape[1]:
        return maze_in(Bitmap(maze.tobytes(), *shape), incoming.shape)
    return maze
