"""PNG. Plain squares are written and read directly, and all other pictures through Pillow.

A drawn picture carries a record of its maze in private chunks: a PBM, or a graph's JSON, compressed
with gzip. The record begins with a checksum of the pixels, and counts only while that holds.
"""

import gzip
import io
import zlib
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar

from .._base.arguments import flag
from .._base.errors import FormatError, Message, Option
from .._drawing import raster
from .._drawing.look import colour_or_none
from .._drawing.scenes import Source
from .._graphs.maze import GraphMaze
from .._guess.picture import image
from .._sources import ends_note, options_note
from .._sources.input_file import InputFile
from .._sources.route_marks import GraphSource
from .._sources.row_source import Chunk, RowSource
from .._values.maze import Maze
from . import json as json_format
from . import pbm, png_squares
from .png_squares import HEADER_END, LONGEST_CHUNK, Chunks, chunk, chunks_of

if TYPE_CHECKING:
    from PIL.Image import Image


_Maze = TypeVar("_Maze")

_PLAIN_OPTIONS = {"wall_color", "open_color", "route_color"}
_GRID_RECORD, _GRAPH_RECORD = b"maZe", b"maZg"
_BAND_PIXELS = 1 << 20


def _checksum(picture: "Image") -> bytes:
    checksum, height = picture.width, max(1, _BAND_PIXELS // picture.width)
    for top in range(0, picture.height, height):
        band = picture.crop((0, top, picture.width, min(top + height, picture.height)))
        checksum = zlib.crc32(band.convert("RGBA").tobytes(), checksum)
    return checksum.to_bytes(4, "big")


def _record_of(source: Source, picture: "Image") -> Iterator[bytes]:
    (buffer := io.BytesIO()).write(_checksum(picture))
    with gzip.GzipFile(fileobj=buffer, mode="wb", compresslevel=1, mtime=0) as packed:
        if isinstance(source, GraphSource):
            packed.writelines(json_format.write_graph(source))
        else:
            packed.writelines(pbm.with_header(source, ends_note.of(source)))
    kind = _GRAPH_RECORD if isinstance(source, GraphSource) else _GRID_RECORD
    record = buffer.getvalue()
    for at in range(0, len(record), LONGEST_CHUNK):
        yield chunk(kind, record[at : at + LONGEST_CHUNK])


def write(
    source: Source,
    *,
    scale: int | None = None,
    fit: int | None = None,
    frame: bool = False,
    heat: Any = None,
    bare: bool = False,
    font: Any = None,
    **options: Any,
) -> Iterator[Chunk]:
    plain = {"frame": flag("frame", frame), "heat": heat, "bare": flag("bare", bare), "fit": fit}
    if isinstance(source, RowSource):
        is_opaque = colour_or_none("open_color", options.get("open_color", "white")) is not None
        if is_opaque and options.keys() <= _PLAIN_OPTIONS:
            yield from png_squares.write(source, scale=scale, **plain, **options)
            return
        options.setdefault("style", "lines" if "line_width" in options else "blocks")
    for name, value in plain.items():
        if value is not None and value is not False:
            cause = " is only for a grid's plain PNG, and not for a drawing with a style or a title"
            raise ValueError(Message(Option(name), cause))
    picture, settings = raster.drawn(source, scale, font, options)
    picture.save(file := io.BytesIO(), "PNG", **settings)
    yield file.getbuffer()[:HEADER_END]
    yield from _record_of(source, picture)
    yield from png_squares.options_chunks(source) if isinstance(source, RowSource) else ()
    yield file.getbuffer()[HEADER_END:]


def _recorded(
    file: InputFile, parts: list[memoryview], read: Callable[[InputFile], _Maze]
) -> _Maze | None:
    """The maze in the picture's record, or None if the pixels have been edited."""
    record = io.BytesIO(b"".join(parts))
    if record.read(4) != _checksum(image.opened(file, keeps_alpha=True, limits_pixels=False)):
        return None
    try:
        packed: Any = gzip.GzipFile(fileobj=record)
        return read(InputFile(packed, file.given_max_squares, doubts_ones=False))
    except (EOFError, OSError, zlib.error) as error:
        raise FormatError(f"damaged: the PNG's record of its maze is broken: {error}") from None


def read_graph(file: InputFile) -> GraphMaze | None:
    if _GRAPH_RECORD not in file.head:  # which spares a grid a second pass over its file
        return None
    if not (parts := chunks_of(image.contents_of(file)).get(_GRAPH_RECORD)):
        return None
    if (maze := _recorded(file, parts, json_format.read_graph)) is None:
        raise FormatError(
            "this picture of a maze on a graph has been edited, and such a maze cannot be read "
            "from pixels; load the picture as it was saved, or the maze's JSON"
        )
    return maze


def _own_grid(file: InputFile, chunks: Chunks) -> Maze | None:
    if parts := chunks.get(_GRID_RECORD):
        return _recorded(file, parts, pbm.read)
    return png_squares.read_plain(file, chunks)


def read(file: InputFile) -> Maze:
    chunks = chunks_of(image.contents_of(file))
    if png_squares.note_in(chunks).startswith(png_squares.OVERVIEW):
        raise FormatError("this picture is an overview, with many squares to a pixel, and no maze")
    own = _own_grid(file, chunks)
    maze = image.read(file) if own is None else file.with_wall_value(own)
    maze = ends_note.with_noted_ends(maze, png_squares.note_in(chunks))
    return options_note.with_claim(maze, png_squares.options_in(chunks))


write_graph = write
