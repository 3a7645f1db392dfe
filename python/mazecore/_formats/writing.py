"""save and dumps."""

import io
import os
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO, Any, TypeAlias

from .._arguments import Progress, choice, shown
from .._batch import Batch
from .._grid import GridLike
from .._machine import require_memory
from .._world import World
from . import npy
from .files import write_whole
from .subject import Chunk, Subject
from .table import FORMATS

File: TypeAlias = str | bytes | os.PathLike[str] | IO[Any]


def format_for(path: str) -> str:
    extension = os.path.splitext(path)[1].lower()
    for name, about in FORMATS.items():
        if extension in about.extensions:
            return name
    known = ", ".join(about.extensions[0] for about in FORMATS.values())
    raise ValueError(f"cannot tell a format from the name {path!r}; give one, or end it in {known}")


def options_of(format: str) -> list[str]:
    return list(FORMATS[format].write.__kwdefaults__ or ())


def require_shows_route(format: str) -> None:
    if not FORMATS[format].shows_route:
        able = ", ".join(name for name, about in FORMATS.items() if about.shows_route)
        raise ValueError(f"format {format!r} cannot show a route; these can: {able}")


def encode(
    grid: GridLike,
    format: str,
    route: Any = None,
    progress: Progress | None = None,
    threads: Any = None,
    **options: Any,
) -> Iterator[Chunk]:
    """The file in pieces. Text is UTF-8, and no piece ends inside a character."""
    about = FORMATS[choice("format", format, FORMATS)]
    if unknown := sorted(set(options) - set(options_of(format))):
        takes = ", ".join(options_of(format)) or "none"
        raise TypeError(f"format {format!r} has no option {unknown[0]!r}; it takes {takes}")
    if route is not None and route is not False:
        require_shows_route(format)
    if isinstance(grid, Batch):
        if format != "npy":
            raise ValueError(f"format {format!r} holds one maze; save a Batch as npy, or each maze")
        yield from npy.write_array(grid.grids)
        return
    with Subject(grid, route, progress, threads) as subject:
        yield from about.write(subject, **options)


def write_chunks(file: File, chunks: Iterable[Chunk], is_text: bool, least_size: int = 0) -> None:
    chunks = iter(chunks)
    chunks = chain([next(chunks, b"")], chunks)  # bad options fail before a file is opened
    if isinstance(file, (str, bytes, os.PathLike)):
        write_whole(os.fsdecode(file), chunks, least_size)
    elif not hasattr(file, "write"):
        raise TypeError(f"file must be a path or a file open for writing, not {shown(file)}")
    elif _takes_text(file):
        if not is_text:
            raise TypeError("this format is binary, and the file is open for text; use mode 'wb'")
        for chunk in chunks:
            file.write(str(chunk, "utf-8"))
    else:
        for chunk in chunks:
            written = file.write(chunk)
            while isinstance(file, io.RawIOBase) and written < len(chunk):
                written += file.write(chunk[written:])


def _takes_text(file: object) -> bool:
    return isinstance(file, io.TextIOBase) or getattr(file, "encoding", None) is not None


def save(
    grid: GridLike,
    file: File,
    *,
    format: str | None = None,
    route: Any = None,
    threads: int | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> None:
    """Write a grid, a World or (as npy) a Batch to a path or an open file.

    A path is replaced only once the new file is whole. A World is streamed in bands.

    Args:
        format: matrix, csv, json, text, lines, blocks, pbm, npy, map, png or svg. By default the
            file's extension decides.
        route: A Route or positions to draw, or True to draw what `solve` finds.
        options: For png: scale, frame, heat, wall_color, open_color, route_color. For svg: scale,
            title and the same colours. For blocks: encoding, color.
    """
    if format is None:
        name = file if isinstance(file, (str, bytes, os.PathLike)) else getattr(file, "name", None)
        if not isinstance(name, (str, bytes, os.PathLike)):
            raise TypeError(f"give format=: {shown(file)} has no name to tell it from")
        format = format_for(os.fsdecode(name))
    if format == "blocks" and _takes_text(file):
        options.setdefault("encoding", getattr(file, "encoding", None) or "utf-8")
    is_text = FORMATS[choice("format", format, FORMATS)].is_text
    # No format holds a maze in under a bit a cell.
    least_size = grid.shape[0] * grid.shape[1] // 32 if isinstance(grid, World) else 0
    write_chunks(
        file, encode(grid, format, route, progress, threads, **options), is_text, least_size
    )


def dumps(grid: GridLike, format: str, *, route: Any = None, **options: Any) -> str | bytes:
    """What `save` would write: bytes for pbm, npy and png, and else a str."""
    if isinstance(grid, World):
        require_memory(grid.shape[0] * grid.shape[1], "the whole world", "save() it to a file")
    whole = b"".join(encode(grid, format, route, **options))
    return whole.decode() if FORMATS[format].is_text else whole
