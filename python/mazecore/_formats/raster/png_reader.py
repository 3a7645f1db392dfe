"""Reads the PNG files that png_writer makes, without Pillow."""

import re
import struct
import zlib
from collections.abc import Iterator

from ..._base import machine
from ..._base.errors import FormatError
from ..._native import packing
from ..._values.maze import Maze, maze_of
from .. import ends_note
from ..input_file import InputFile
from .png_chunks import KEYWORD, Chunks

_NOTE = re.compile(
    rb"mazecore\0rows=(\d{1,10}) cols=(\d{1,10}) scale=([1-9]\d{0,9}) "
    rb"frame=([01]) wall=([0-9a-f]{6})(?: outside=([0-9]{1,3}))?"
)
_AS_ABOVE = b"\2"
_DIGIT_VALUES = bytes.maketrans(b"0123456789abcdef", bytes(range(16)))
_MOST_INFLATION = 1032  # of deflate


def _inflated_lines(parts: list[memoryview], length: int, count: int) -> Iterator[bytes]:
    unpacker, pending = zlib.decompressobj(), bytearray()
    pieces = (part[at : at + 4096] for part in parts for at in range(0, len(part), 4096))
    for _ in range(count):
        while len(pending) < length:
            if (piece := next(pieces, None)) is None:
                raise FormatError("truncated: the PNG has fewer rows than its header says")
            try:
                pending += unpacker.decompress(piece)
            except zlib.error as error:
                raise FormatError(f"damaged PNG data: {error}") from None
        yield bytes(pending[:length])
        del pending[:length]


def _pixels_of(line: bytes, width: int, depth: int) -> bytes:
    if depth == 1:
        return bytes(packing.unpack(memoryview(line), width))
    return line.hex().encode().translate(_DIGIT_VALUES) if depth == 4 else line


def note_in(chunks: Chunks) -> bytes:
    """The layout comes before the pixels, and any ends after them."""
    texts = [bytes(text) for text in chunks.get(b"tEXt", []) if text[: len(KEYWORD)] == KEYWORD]
    return b"".join(sorted(texts, key=lambda text: not _NOTE.match(text)))


def read_plain(file: InputFile, chunks: Chunks) -> Maze | None:
    """None if it is not ours, or if another program has encoded it again."""
    note = _NOTE.match(note_in(chunks))
    if not note or b"PLTE" not in chunks or len(header := chunks.get(b"IHDR", [b""])[0]) != 13:
        return None
    rows, cols, scale, frame = map(int, note.groups()[:4])
    width, height, depth, *layout = struct.unpack(">IIBBBBB", header)
    is_same_size = (height, width) == ((rows + 2 * frame) * scale, (cols + 2 * frame) * scale)
    if not is_same_size or depth not in (1, 4, 8) or layout != [3, 0, 0, 0]:
        return None
    file.require_squares(rows, cols)
    parts, length = chunks.get(b"IDAT", []), 1 + (width * depth + 7) // 8
    if length * height > _MOST_INFLATION * sum(map(len, parts)):
        raise FormatError("truncated: the PNG's header claims more pixels than the file can hold")
    palette = re.findall(b"(?s)...", chunks[b"PLTE"][0])
    outside = int(note[6] or -1)  # it looks open, so only its place in the palette tells it
    walls = (rgb.hex().encode() == note[5] or at == outside for at, rgb in enumerate(palette))
    is_wall = bytes(walls).ljust(256, b"\0")[:256]
    if 1 not in is_wall:
        return None

    squares = machine.allocate(rows * cols, "the maze in this file")
    for y, line in enumerate(_inflated_lines(parts, length, height)):
        if line[0] and not (y % scale and line.rstrip(b"\0") == _AS_ABOVE):
            return None
        if y % scale == 0 and 0 <= (row := y // scale - frame) < rows:
            pixels = _pixels_of(line[1:], width, depth)
            sampled = pixels[frame * scale :: scale][:cols]
            squares[row * cols : (row + 1) * cols] = sampled.translate(is_wall)
    maze = maze_of(squares, (rows, cols))
    return None if note[6] and not ends_note.fits(note.string, maze) else maze
