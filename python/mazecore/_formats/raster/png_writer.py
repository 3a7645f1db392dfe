"""PNG, streamed through zlib. A text chunk records the layout, so it reads back without Pillow."""

import struct
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Any

from ..._base.arguments import integer
from ..._base.errors import Message, Option
from ..._drawing.colours import ROUTE_COLOUR, Colour
from ..._drawing.look import MOST_SCALE
from ..._native import painting
from ..._native.painting import Band
from .. import ends_note
from ..row_source import GOAL, OPEN, WALL, Chunk, Frame, RowSource
from .colouring import has_outside, palette_of, shows_ends, with_outside
from .deflating import deflated
from .heat import heat_palette, heated
from .png_chunks import KEYWORD, MAGIC, chunk

_PIECE_BYTES = 1 << 19
_COMFORTABLE_PIXELS, _LARGEST_DEFAULT_SCALE = 1000, 16
_MOST_ENLARGED_PIXELS = 1 << 36


def _scanlines(bands: Iterable[Band], cols: int, scale: int, depth: int) -> Iterator[Band]:
    """In pieces of about _PIECE_BYTES. A line that repeats the one above is a filter and zeros."""
    length = 1 + (cols * scale * depth + 7) // 8
    most_lines = max(1, _PIECE_BYTES // length)
    lines, step = min(scale, most_lines), max(1, most_lines // scale) * cols
    for band in bands:
        for at in range(0, len(band), step):
            yield painting.scanlines(band[at : at + step], cols, scale, depth, lines)
            for done in range(lines, scale, most_lines):
                yield b"\2".ljust(length, b"\0") * min(most_lines, scale - done)


def _compression(pixels: int, scale: int, depth: int) -> tuple[int, int]:
    """The level and the strategy. Looking hard for repeats would be most of the time."""
    if scale == 1 and depth < 8:
        return 1, zlib.Z_HUFFMAN_ONLY  # there are none to find
    return 6 if pixels <= 2 * _COMFORTABLE_PIXELS**2 else 1, zlib.Z_DEFAULT_STRATEGY


def write(
    source: RowSource,
    *,
    scale: int | None = None,
    frame: bool = False,
    heat: Any = None,
    bare: bool = False,
    wall_color: Colour = "black",
    open_color: Colour = "white",
    route_color: Colour = ROUTE_COLOUR,
) -> Iterator[Chunk]:
    rows, cols = source.rows, source.cols
    if scale is None:
        scale = max(1, min(_LARGEST_DEFAULT_SCALE, _COMFORTABLE_PIXELS // max(rows, cols)))
    scale = integer("scale", scale, 1, MOST_SCALE)
    height, width = (rows + 2 * frame) * scale, (cols + 2 * frame) * scale
    if max(height, width) >= 2**31:
        raise ValueError(f"{height} x {width} pixels is too large: a PNG's sides are under 2**31")
    if scale > _LARGEST_DEFAULT_SCALE and height * width > _MOST_ENLARGED_PIXELS:
        cause = f"{height:,} x {width:,} pixels is too large: a PNG has at most 2**36 unless "
        raise ValueError(Message(cause, Option("scale"), f" is {_LARGEST_DEFAULT_SCALE} or less"))

    has_heat = heat is not None and heat is not False
    has_marks = bool(source.route) or has_heat or (not bare and shows_ends(source))
    palette = palette_of(open_color, wall_color, route_color, has_marks, [])
    note = f"rows={rows} cols={cols} scale={scale} frame={frame:d} wall={palette[WALL].hex()}"
    if outside := len(palette) * (not bare and has_outside(source)):
        note += f" outside={outside}"
        palette.append(palette[OPEN])
    ends, checksum = ends_note.without_checksum(source), ends_note.Checksum(cols)
    squares = map(checksum.add, source.bands()) if ends or outside else source.bands()
    bands: Iterable[Band] = squares
    if has_heat:
        bands = heated(source, squares, heat, len(palette))
        shades = palette[GOAL + 1 :] + heat_palette(256 - len(palette))
        palette = palette_of(open_color, wall_color, route_color, True, shades)
    bands = source.marked(bands) if has_marks else bands
    bands = with_outside(source, bands, outside) if outside else bands
    depth = 1 if len(palette) == 2 else 4 if len(palette) <= 16 else 8
    if frame:
        bands = Frame(1, 1, 1, 1).round(bands, cols)
    lines = _scanlines(bands, cols + 2 * frame, scale, depth)

    opening = [
        chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, depth, 3, 0, 0, 0)),
        chunk(b"PLTE", b"".join(palette)),
        chunk(b"tEXt", KEYWORD + note.encode()),
    ]
    yield MAGIC + b"".join(opening)
    compression = _compression(height * width, scale, depth)
    with closing(deflated(lines, *compression, source.threads)) as stream:
        yield from (chunk(b"IDAT", data) for data in stream)
    if ends or outside:
        yield chunk(b"tEXt", KEYWORD + ends + bytes(checksum))
    yield chunk(b"IEND", b"")
