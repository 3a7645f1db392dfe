"""The PNG of plain squares, streamed through zlib. A text chunk records its layout for reading."""

import re
import struct
import zlib
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from typing import Any, TypeAlias

from .._base.arguments import Shape, integer
from .._base.colours import ALMOST_WHITE, ROUTE_COLOUR, WHITE, Colour
from .._base.errors import FormatError, Message, Option
from .._base.threads import in_order
from .._drawing.look import MOST_SCALE
from .._drawing.overview import overview_of, overview_palette
from .._drawing.squares import (
    has_outside,
    heat_palette,
    heated,
    palette_of,
    shows_ends,
    with_outside,
)
from .._native import grid, paint
from .._native.grid import Squares
from .._native.paint import Band
from .._native.ways import Overview
from .._sources import ends_note, options_note
from .._sources.input_file import MAX_SQUARES, InputFile
from .._sources.row_source import GOAL, OPEN, WALL, Chunk, Frame, RowSource
from .._values.maze import Maze, maze_from_squares

MAGIC = b"\x89PNG\r\n\x1a\n"
KEYWORD = b"mazecore\0"
"""What our text chunks begin with."""
OVERVIEW = KEYWORD + b"overview"
LONGEST_CHUNK = 1 << 20  # libpng refuses one of 8 MB
HEADER_END = len(MAGIC) + 25
"""Where the first chunk, IHDR, ends."""

Chunks: TypeAlias = dict[bytes, list[memoryview]]

_OPTIONS = options_note.NAME.encode() + b"\0"
_HEADER, _LAST_BLOCK = b"\x78\x9c", b"\x03\x00"

_PIECE_BYTES = 1 << 19
_COMFORTABLE_PIXELS, _LARGEST_DEFAULT_SCALE = 1000, 16
_MOST_ENLARGED_PIXELS, _LARGEST_FIT = 1 << 36, 1 << 14

_NOTE = re.compile(
    rb"mazecore\0rows=(\d{1,10}) cols=(\d{1,10}) scale=([1-9]\d{0,9}) "
    rb"frame=([01]) wall=([0-9a-f]{6})(?: outside=([0-9]{1,3}))?"
)
_AS_ABOVE = b"\2"
_DIGIT_VALUES = bytes.maketrans(b"0123456789abcdef", bytes(range(16)))
_MOST_INFLATION = 1032  # of deflate


def chunk(kind: bytes, data: bytes) -> bytes:
    checksum = zlib.crc32(data, zlib.crc32(kind))
    return b"".join([struct.pack(">I", len(data)), kind, data, struct.pack(">I", checksum)])


def chunks_of(raw: bytes | bytearray) -> Chunks:
    """The contents of the chunks of each kind. A file that is no PNG has none."""
    chunks: Chunks = {}
    view, at = memoryview(raw), len(MAGIC)
    while raw.startswith(MAGIC) and b"IEND" not in chunks:
        end = at + 8 + int.from_bytes(view[at : at + 4], "big")
        if end + 4 > len(raw):
            raise FormatError(f"truncated: the PNG ends inside the chunk at byte {at}")
        if zlib.crc32(view[at + 4 : end]) != int.from_bytes(view[end : end + 4], "big"):
            raise FormatError(f"damaged: the PNG chunk at byte {at} fails its checksum")
        chunks.setdefault(bytes(view[at + 4 : at + 8]), []).append(view[at + 8 : end])
        at = end + 4
    return chunks


def deflated(
    pieces: Iterable[Band], level: int, strategy: int, threads: int
) -> Generator[bytes, None, None]:
    """The bytes do not depend on the number of threads."""
    checksum = zlib.adler32(b"")

    def summed(piece: Band) -> Band:
        nonlocal checksum
        checksum = zlib.adler32(piece, checksum)
        return piece

    def compress(piece: Band) -> bytes:
        packer = zlib.compressobj(level, wbits=-zlib.MAX_WBITS, strategy=strategy)
        return packer.compress(piece) + packer.flush(zlib.Z_SYNC_FLUSH)

    yield _HEADER
    with closing(in_order(compress, map(summed, pieces), threads * (threads > 1))) as blocks:
        yield from blocks
    yield _LAST_BLOCK + checksum.to_bytes(4, "big")


def _scanlines(bands: Iterable[Band], cols: int, scale: int, depth: int) -> Iterator[Band]:
    """Yields the scanlines in pieces. A line that repeats the one above is a filter and zeros."""
    length = 1 + (cols * scale * depth + 7) // 8
    most_lines = max(1, _PIECE_BYTES // length)
    lines, step = min(scale, most_lines), max(1, most_lines // scale) * cols
    for band in bands:
        for at in range(0, len(band), step):
            yield paint.scanlines(band[at : at + step], cols, scale, depth, lines)
            for done in range(lines, scale, most_lines):
                yield b"\2".ljust(length, b"\0") * min(most_lines, scale - done)


def _compression(pixels: int, scale: int, depth: int) -> tuple[int, int]:
    """The level and the strategy. Looking hard for repeats would be most of the time."""
    if scale == 1 and depth < 8:
        return 1, zlib.Z_HUFFMAN_ONLY  # there are none to find
    return 6 if pixels <= 2 * _COMFORTABLE_PIXELS**2 else 1, zlib.Z_DEFAULT_STRATEGY


def options_chunks(source: RowSource) -> list[bytes]:
    note = options_note.of(source).encode()
    starts = range(0, len(note), LONGEST_CHUNK)
    return [chunk(b"tEXt", _OPTIONS + note[at : at + LONGEST_CHUNK]) for at in starts]


def _encoded(
    bands: Iterable[Band],
    shape: Shape,
    scale: int,
    palette: list[bytes],
    texts: list[bytes],
    threads: int,
) -> Iterator[bytes]:
    """All of a PNG but its last chunk."""
    height, width = shape[0] * scale, shape[1] * scale
    depth = 1 if len(palette) == 2 else 4 if len(palette) <= 16 else 8
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, depth, 3, 0, 0, 0))
    yield b"".join([MAGIC, header, chunk(b"PLTE", b"".join(palette)), *texts])
    lines = _scanlines(bands, shape[1], scale, depth)
    with closing(deflated(lines, *_compression(height * width, scale, depth), threads)) as stream:
        yield from (chunk(b"IDAT", data) for data in stream)


def of_view(view: Overview, palette: list[bytes], texts: Iterable[bytes] = ()) -> bytes:
    parts = _encoded([view.pixels.tobytes()], (view.rows, view.cols), 1, palette, [*texts], 1)
    return b"".join([*parts, chunk(b"IEND", b"")])


def _overview(source: RowSource, side: int, heat: Any, bare: bool, palette: list[bytes]) -> bytes:
    view = overview_of(source, side, heat, bare)
    note = chunk(b"tEXt", OVERVIEW + b" step=%d" % view.step)
    shades = [] if heat is None else heat_palette(256 - len(palette))
    return of_view(view, palette + shades, [note, *options_chunks(source)])


def write(
    source: RowSource,
    *,
    scale: int | None = None,
    fit: int | None = None,
    frame: bool = False,
    heat: Any = None,
    bare: bool = False,
    wall_color: Colour = "black",
    open_color: Colour = "white",
    route_color: Colour = ROUTE_COLOUR,
) -> Iterator[Chunk]:
    rows, cols = source.rows, source.cols
    has_heat = heat is not None and heat is not False
    if fit is not None:
        if scale is not None:
            raise ValueError(Message("give ", Option("scale"), " or ", Option("fit"), ", not both"))
        fit = integer("fit", fit, 1, _LARGEST_FIT)
        if not (scale := fit // (max(rows, cols) + 2 * frame)):
            if frame:
                cause = " has no effect in an overview, where a square is less than a pixel"
                raise ValueError(Message(Option("frame"), cause, "; leave it out"))
            palette = overview_palette(open_color, wall_color, route_color)
            yield _overview(source, fit, heat if has_heat else None, bare, palette)
            return
    if scale is None:
        scale = max(1, min(_LARGEST_DEFAULT_SCALE, _COMFORTABLE_PIXELS // max(rows, cols)))
    scale = integer("scale", scale, 1, MOST_SCALE)
    height, width = (rows + 2 * frame) * scale, (cols + 2 * frame) * scale
    if max(height, width) >= 2**31:
        raise ValueError(f"{height} x {width} pixels is too large: a PNG's sides are under 2**31")
    if scale > _LARGEST_DEFAULT_SCALE and height * width > _MOST_ENLARGED_PIXELS:
        cause = f"{height:,} x {width:,} pixels is too large: a PNG has at most 2**36 unless "
        raise ValueError(Message(cause, Option("scale"), f" is {_LARGEST_DEFAULT_SCALE} or less"))

    has_marks = bool(source.route) or has_heat or (not bare and shows_ends(source))
    palette = palette_of(open_color, wall_color, route_color, has_marks, [])
    note = f"rows={rows} cols={cols} scale={scale} frame={frame:d} wall={palette[WALL].hex()}"
    outside = len(palette) if not bare and has_outside(source) else 0
    if outside:
        note += f" outside={outside}"
        palette.append(ALMOST_WHITE if palette[OPEN] == WHITE else palette[OPEN])
    ends, checksum = ends_note.without_checksum(source), ends_note.Checksum(cols)
    squares = map(checksum.add, source.bands()) if ends or outside else source.bands()
    bands: Iterable[Band] = squares
    if has_heat:
        bands = heated(source, squares, heat, len(palette))
        shades = palette[GOAL + 1 :] + heat_palette(256 - len(palette))
        palette = palette_of(open_color, wall_color, route_color, True, shades)
    bands = source.marked(bands) if has_marks else bands
    bands = with_outside(source, bands, outside) if outside else bands
    if frame:
        bands = Frame(1, 1, 1, 1).round(bands, cols)
    texts = [chunk(b"tEXt", KEYWORD + note.encode()), *options_chunks(source)]
    shape = rows + 2 * frame, cols + 2 * frame
    yield from _encoded(bands, shape, scale, palette, texts, source.threads)
    if ends or outside:
        yield chunk(b"tEXt", KEYWORD + ends + bytes(checksum))
    yield chunk(b"IEND", b"")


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
        return bytes(grid.unpack(memoryview(line), width))
    return line.hex().encode().translate(_DIGIT_VALUES) if depth == 4 else line


def note_in(chunks: Chunks) -> bytes:
    """The layout comes before the pixels, and any ends after them."""
    texts = [bytes(text) for text in chunks.get(b"tEXt", []) if text[: len(KEYWORD)] == KEYWORD]
    return b"".join(sorted(texts, key=lambda text: not _NOTE.match(text)))


def options_in(chunks: Chunks) -> bytes:
    texts = (text for text in chunks.get(b"tEXt", []) if text[: len(_OPTIONS)] == _OPTIONS)
    return b"".join(text[len(_OPTIONS) :] for text in texts)


def read_plain(file: InputFile, chunks: Chunks) -> Maze | None:
    """The maze in our plain PNG. It is None for any other, and for one that was encoded again."""
    note = _NOTE.match(note_in(chunks))
    if not note or b"PLTE" not in chunks or len(header := chunks.get(b"IHDR", [b""])[0]) != 13:
        return None
    rows, cols, scale, frame = map(int, note.groups()[:4])
    width, height, depth, *layout = struct.unpack(">IIBBBBB", header)
    is_same_size = (height, width) == ((rows + 2 * frame) * scale, (cols + 2 * frame) * scale)
    if not is_same_size or depth not in (1, 4, 8) or layout != [3, 0, 0, 0]:
        return None
    limit = file.given_max_squares or MAX_SQUARES * (8 if file.packed else 1)
    file.require_squares(rows, cols, limit=limit)
    parts, length = chunks.get(b"IDAT", []), 1 + (width * depth + 7) // 8
    if length * height > _MOST_INFLATION * sum(map(len, parts)):
        raise FormatError("truncated: the PNG's header claims more pixels than the file can hold")
    palette = re.findall(b"(?s)...", chunks[b"PLTE"][0])
    outside = int(note[6] or -1)  # it looks open, so only its place in the palette tells it
    walls = (rgb.hex().encode() == note[5] or at == outside for at, rgb in enumerate(palette))
    is_wall = bytes(walls).ljust(256, b"\0")[:256]
    if 1 not in is_wall:
        return None

    squares = Squares.blank((rows, cols), file.packed, "the maze in this file")
    waiting, done = bytearray(), 0
    for y, line in enumerate(_inflated_lines(parts, length, height)):
        if line[0] and not (y % scale and line.rstrip(b"\0") == _AS_ABOVE):
            return None
        if y % scale == 0 and 0 <= (row := y // scale - frame) < rows:
            pixels = _pixels_of(line[1:], width, depth)
            sampled = pixels[frame * scale :: scale][:cols]
            waiting += sampled.translate(is_wall)
            if len(waiting) >= _PIECE_BYTES or row == rows - 1:
                out = squares.view[done * squares.stride : (row + 1) * squares.stride]
                Squares.of_rows(waiting, cols).copy((0, 0, row + 1 - done, cols), out, file.packed)
                waiting, done = bytearray(), row + 1
    maze = maze_from_squares(squares)
    return None if note[6] and not ends_note.fits(note.string, maze) else maze
