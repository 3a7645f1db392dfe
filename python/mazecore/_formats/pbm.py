"""Netpbm bitmaps. The raw kind is the packed layout after a short header."""

import io
import re
import sys
from collections.abc import Iterator

from .._ask.of_grid import ends_are_gaps
from .._base import machine
from .._base.arguments import Rect, Shape
from .._base.errors import FormatError
from .._guess.picture.palette import Picture
from .._native import grid
from .._native.grid import Squares
from .._sources import ends_note
from .._sources.input_file import InputFile, PackedRows, fault_at
from .._sources.outline import batch_of_mazes, seems_inverted
from .._sources.row_source import Chunk, RowSource
from .._values.array import Array
from .._values.batch import Batch, batch_of, gathered
from .._values.maze import Maze, maze_from_squares, maze_of
from .._world.world import World

_GAP = rb"(?:\s|#[^\r\n]*[\r\n])+"
_HEADER = re.compile(rb"P([14])%b([0-9]{1,18})%b([0-9]{1,18})(?:#[^\r\n]*)?\s" % (_GAP, _GAP))
_NOTE = b"# mazecore"
_BAND_BYTES, _MOST_PEEKED = 1 << 22, 1 << 23
_PLAIN_BYTES = 8  # for a square, at most


def with_header(source: RowSource, note: bytes) -> Iterator[Chunk]:
    yield b"P4\n%b%d %d\n" % (note and _NOTE + note + b"\n", source.cols, source.rows)
    yield from source.bands(packed=True)


def _may_look_inverted(grid: Maze | World) -> bool:
    """A generated maze can by chance, unless it is perfect."""
    if isinstance(grid, World) or grid.seed is None:
        return False
    options = grid._claimed_options()
    return not options or any(options.get(name) for name in ("loops", "braid", "rooms", "mask"))


def write(source: RowSource) -> Iterator[Chunk]:
    """Simple readers take no comment, so there is none where the squares tell all."""
    needs_note = any(source.ends) and not ends_are_gaps(source.grid, *source.ends)
    if _may_look_inverted(source.grid):
        needs_note = needs_note or seems_inverted(source.maze())
    return with_header(source, ends_note.of(source) if needs_note else b"")


def write_marked(batch: Batch, shows_route: bool) -> Iterator[Chunk]:
    """Notes the ends of every maze, so that they come back as the labels of a batch."""
    for maze in batch:
        with RowSource(maze) as source:
            yield from with_header(source, ends_note.of(source))


def _is_raw(file: InputFile) -> bool:
    return re.match(rb"P4(\s*#|\s+[0-9]|\s*$)", file.head) is not None


def _read_header(file: InputFile, limit: int | None = None) -> tuple[Shape, int]:
    """The shape, and the header's length."""
    if not (header := _HEADER.match(file.head)):
        raise FormatError("truncated or damaged: a PBM header must give the width and height", 1, 1)
    rows, cols = int(header[3]), int(header[2])
    file.require_squares(rows, cols, limit=limit, is_direct=_is_raw(file))
    file.require_bytes(header.end() + rows * ((cols + 7) // 8 if _is_raw(file) else cols))
    return (rows, cols), header.end()


def _packed_bands(
    file: InputFile, shape: Shape, skipped: int, top: int, rows: int
) -> Iterator[memoryview]:
    stride = (shape[1] + 7) // 8
    size, step = shape[0] * stride, max(1, _BAND_BYTES // stride) * stride
    file.skip(skipped + top * stride)
    for at in range(top * stride, end := (top + rows) * stride, step):
        band = file.take(min(step, end - at))
        if len(band) < min(step, end - at):
            file.require_bytes(skipped + size, have=skipped + at + len(band))
        yield memoryview(band)
    file.skip(size - end)
    file.require_end()


def stream(file: InputFile) -> PackedRows | None:
    """The rows in bands, or None unless the file is raw and is to be taken as it is."""
    if not _is_raw(file) or file.wall not in (None, "1") or file.shape:
        return None
    shape, skipped = _read_header(file, file.given_max_squares or sys.maxsize**2)
    return PackedRows(shape, _packed_bands(file, shape, skipped, 0, shape[0]))


def _read_plain(file: InputFile, shape: Shape, skipped: int) -> memoryview:
    text = file.contents(_PLAIN_BYTES).decode("latin-1")
    raster = re.sub(r"#[^\r\n]*", lambda comment: " " * len(comment.group()), text[skipped:])
    if wrong := re.search(r"[^01 \t\r\n\f\v]", raster):
        raise fault_at(text, skipped + wrong.start(), f"{wrong.group()!r} is neither 0 nor 1")
    squares = raster.encode().translate(bytes.maketrans(b"01", b"\0\1"), b" \t\r\n\f\v")
    if len(squares) != shape[0] * shape[1]:
        fault = "truncated" if len(squares) < shape[0] * shape[1] else "too long"
        cause = f"{fault}: the header says {shape[0] * shape[1]} squares, not {len(squares)}"
        raise fault_at(text, len(text), cause)
    return memoryview(squares)


def _read_raw(file: InputFile, shape: Shape, skipped: int, part: Rect) -> Maze:
    top, left, rows, cols = part
    bands = _packed_bands(file, shape, skipped, top, rows)
    whole_rows = (Squares.of_rows(band, shape[1], True) for band in bands)
    return maze_from_squares(Squares.joined(whole_rows, (rows, cols), file.packed, left))


def read(file: InputFile) -> Maze:
    is_part = _is_raw(file) and file.window is not None
    shape, skipped = _read_header(file, sys.maxsize**2 if is_part else None)
    if _is_raw(file):
        maze = _read_raw(file, shape, skipped, file.part_wanted(shape))
    else:
        maze = maze_of(_read_plain(file, shape, skipped), shape)
    if maze.shape != shape:  # a part cannot show that the whole is inverted
        return file.with_wall_value(maze)
    note = file.head[:skipped].partition(_NOTE)[2]
    maze = ends_note.with_noted_ends(maze, note)
    maze = file.with_wall_value(maze) if note and ends_note.fits(note, maze) else file.of_bits(maze)
    if file.shape and file.shape[0] < shape[0] and file.shape[1] < shape[1]:
        from .._guess.picture.search import maze_in

        pixels = maze.tobytes()
        counts = [pixels.count(0), pixels.count(1)]
        return maze_in(
            Picture(pixels, *shape, [(255, 255, 255), (0, 0, 0)], counts), file.shape, True, []
        )
    return maze


def _read_one_by_one(file: InputFile, raw: bytearray, shape: Shape) -> Batch:
    """Reads bitmaps whose headers differ, as they do when each has a note of its ends."""
    mazes: list[Maze] = []
    at = 0
    while at < len(raw):
        if not (header := _HEADER.match(raw, at)) or (int(header[3]), int(header[2])) != shape:
            raise FormatError(
                "the bitmaps differ in size, or one is damaged; a batch has one shape"
            )
        file.require_stack(len(mazes) + 1, *shape)
        bitmap = raw[at : (at := header.end() + shape[0] * ((shape[1] + 7) // 8))]
        mazes.append(read(InputFile(io.BytesIO(bitmap), None, file.wall, doubts_ones=False)))
    return batch_of_mazes(mazes)


def read_batch(file: InputFile) -> Batch | None:
    """Raw bitmaps of one size, one after another."""
    if not _is_raw(file) or not (header := _HEADER.match(file.head)):
        return None
    rows, cols = int(header[3]), int(header[2])
    size = rows * ((cols + 7) // 8)
    entry = header.end() + size
    # A single huge one in a pipe must be left to stream.
    can_look = size <= _MOST_PEEKED or file.is_longer_than(entry + header.end())
    if not size or not can_look or file.peek(entry + 2)[entry:] != b"P4":
        return None
    raw = bytearray(file.contents(header.end() + 1))
    count = len(raw) // entry
    is_regular = not any(raw[at::entry].strip(header[0][at : at + 1]) for at in range(header.end()))
    if not is_regular or _NOTE in header[0]:
        return _read_one_by_one(file, raw, (rows, cols))
    if len(raw) % entry:
        raise FormatError(f"truncated: bitmap {count} ends early")
    file.require_stack(count, rows, cols)
    machine.require_memory(count * rows * cols, "the mazes in this file")
    raw += bytes(header.end())
    entries = Array._over(memoryview(raw)[header.end() :], (count, entry))
    squares = grid.unpack(gathered(entries, (count, size), None)._flat, cols)
    return batch_of({"grids": file.of_bit_stack(Array._over(squares, (count, rows, cols)))})
