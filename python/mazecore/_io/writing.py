"""save and dumps."""

import io
import os
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from itertools import chain
from typing import IO, Any, TypeAlias

from .._base.arguments import Progress, callback, choice, shown, thread_limit
from .._base.errors import ForPython, Message
from .._base.machine import require_memory
from .._drawing.idle_options import require_effects
from .._formats.table import FORMATS, Separators, formats_where
from .._graphs.maze import GraphMaze
from .._sources.frames import ANIMATION_OPTIONS
from .._sources.route_marks import GraphSource
from .._sources.row_source import Chunk, RowSource, Seek
from .._values.array import Array
from .._values.batch import Batch, batch_of, gathered
from .._values.grid import GridLike
from .._values.maze import Maze
from .._values.route import Route
from .._values.scenarios import Scenarios
from .._values.stack import is_stack, require_squares, stack_of
from .._values.trace import Trace
from .._world.world import World, WorldRoute
from .files import without_seeks, write_whole

File: TypeAlias = str | bytes | os.PathLike[str] | IO[Any]

_BAND_SQUARES = 1 << 20


def format_for(path: str) -> str:
    extension = os.path.splitext(path)[1].lower()
    for name, about in FORMATS.items():
        if extension in about.extensions:
            return name
    known = ", ".join(about.extensions[0] for about in FORMATS.values())
    raise ValueError(f"cannot tell a format from the name {path!r}; give one, or end it in {known}")


def require_shows_route(format: str, is_graph: bool = False) -> None:
    if not FORMATS[format].shows_route:
        able = formats_where(
            lambda about: about.shows_route and (about.write_graph or not is_graph)
        )
        raise ValueError(f"format {format!r} cannot show a route; these can: {able}")


def require_plays(format: str) -> None:
    if not FORMATS[format].plays:
        able = formats_where(lambda about: about.plays)
        raise ValueError(
            Message(
                f"format {format!r} cannot hold an animation, which needs {able}",
                ForPython("; for a still picture, save the trace's .maze"),
            )
        )


def graph_writer_of(format: str) -> Callable[..., Iterator[Chunk | Seek]]:
    if (writer := FORMATS[format].write_graph) is None:
        able = formats_where(lambda about: about.write_graph)
        raise ValueError(f"format {format!r} holds only squares; a maze on a graph needs {able}")
    return writer


def loss_of_labels(labels: Iterable[str], output: str) -> Message:
    keeping = formats_where(lambda about: about.write_parts)
    return Message(
        f"{output} would drop the batch's {', '.join(labels)}; save it as {keeping}",
        ForPython(", or save batch.grids for the grids alone"),
    )


def _batch_writer_of(format: str, batch: Batch) -> Callable[..., Iterator[Chunk | Seek]]:
    if (writer := FORMATS[format].write_batch) is None:
        able = formats_where(lambda about: about.write_batch)
        raise ValueError(f"format {format!r} holds one maze; save a Batch as {able}, or each maze")
    if (labels := list(batch._arrays)[1:]) and not FORMATS[format].write_parts:
        raise ValueError(loss_of_labels(labels, f"format {format!r}"))
    return writer


def _batch_of(grids: Any) -> Batch:
    if isinstance(grids, Array) and grids._item == "B":
        require_squares(grids, "grid")
        return batch_of({"grids": grids})
    return batch_of({"grids": stack_of(grids, "grid")})


def encode(
    grid: GridLike,
    format: str,
    route: Any = None,
    progress: Progress | None = None,
    threads: Any = None,
    **options: Any,
) -> Generator[Chunk | Seek, None, None]:
    """The file in pieces. Text is UTF-8, and no piece ends inside a character.

    It holds the caller's buffer until it ends or is closed.
    """
    about = FORMATS[choice("format", format, FORMATS)]
    if unknown := sorted(set(options) - set(about.options)):
        takes = ", ".join(about.options) or "none"
        raise TypeError(f"format {format!r} has no option {unknown[0]!r}; it takes {takes}")
    if route is not None and route is not False:
        require_shows_route(format, isinstance(grid, GraphMaze))
    if isinstance(grid, Trace):
        require_plays(format)
    elif idle := [name for name in ANIMATION_OPTIONS if name in options]:
        raise ValueError(f"{idle[0]} is for an animation; save a Trace, from trace() or explore()")
    if isinstance(grid, (Route, WorldRoute)):
        raise TypeError("a route is drawn on its maze; give the maze, and the route as route=")
    callback(progress)
    thread_limit(threads)
    if is_stack(grid):
        batch = grid if isinstance(grid, Batch) else _batch_of(grid)
        yield from _batch_writer_of(format, batch)(batch, progress)
        return
    if isinstance(grid, GraphMaze):
        writer, graph_source = graph_writer_of(format), GraphSource.of(grid, route)
        require_effects(options, [graph_source])
        yield from writer(graph_source, **options)
        if progress:
            progress(1, 1)
        return
    with RowSource(grid, route, progress, threads) as source:
        require_effects(options, [source])
        yield from about.write(source, **options)
        source.report_end()


def write_chunks(
    file: File, chunks: Iterable[Chunk | Seek], is_text: bool, least_size: int = 0
) -> None:
    chunks = iter(chunks)
    chunks = chain([next(chunks, b"")], chunks)  # bad options fail before a file is opened
    if isinstance(file, (str, bytes, os.PathLike)):
        write_whole(os.fsdecode(file), chunks, least_size)
    elif not hasattr(file, "write"):
        raise TypeError(f"file must be a path or a file open for writing, not {shown(file)}")
    elif _takes_text(file):
        if not is_text:
            raise TypeError("this format is binary, and the file is open for text; use mode 'wb'")
        for chunk in without_seeks(chunks):
            file.write(str(chunk, "utf-8"))
    else:
        for chunk in without_seeks(chunks):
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
    """Write a grid, a GraphMaze, a World, a Batch or a Trace to a path or an open file.

    A path is replaced only once the new file is whole. A World is streamed in bands. A Batch needs
    npz, or npy if it has only grids, and a Trace needs gif.

    Args:
        format: matrix, csv, json, text, lines, box, blocks, pbm, npy, npz, map, maz, num, tmx,
            tmj, png, gif, svg or pdf. By default the file's extension decides.
        route: A route or positions to draw, or True to draw what `solve` finds. It may also be
            an array of the grid's shape that is 1 on the route.
        options: For svg, pdf and png: style, line_width, cell_size, markers, marks, outside, title,
            wall_color, open_color, route_color and mark_color. For svg, png, tmx and tmj: scale.
            For png: frame, heat, bare, font. For pdf: page, font. For blocks: encoding, color.
            For gif: scale, frame, seconds, max_frames, wall_color, open_color, route_color,
            visited_color and current_color.

    >>> maze = mazecore.generate(21, border=True, entrances="corners", seed=1)
    >>> mazecore.save(maze, "solved.svg", route=True, title="Solution")
    """
    if isinstance(grid, Scenarios):
        raise TypeError("Scenarios are saved with save_scenarios()")
    if isinstance(grid, list) and grid and isinstance(grid[0], (Maze, GraphMaze)):
        raise ValueError(
            "grid is a list of mazes; give one maze at a time, a Batch such as batch.take(...), "
            "or use save_book()"
        )
    if format is None:
        name = file if isinstance(file, (str, bytes, os.PathLike)) else getattr(file, "name", None)
        if not isinstance(name, (str, bytes, os.PathLike)):
            raise TypeError(f"give format=: {shown(file)} has no name to tell it from")
        format = format_for(os.fsdecode(name))
    about = FORMATS[choice("format", format, FORMATS)]
    if about.follows_console and _takes_text(file):
        options.setdefault("encoding", getattr(file, "encoding", None) or "utf-8")
    # No format holds a maze in under one bit per cell.
    least_size = grid.shape[0] * grid.shape[1] // 32 if isinstance(grid, World) else 0
    with closing(encode(grid, format, route, progress, threads, **options)) as chunks:
        write_chunks(file, chunks, about.is_text, least_size)


def dumps(grid: GridLike, format: str, *, route: Any = None, **options: Any) -> str | bytes:
    r"""What `save` would write: bytes for pbm, npy, npz, maz, png, gif and pdf, or else a str.

    >>> mazecore.dumps([[0, 0], [1, 0]], "csv")
    '0,0\n1,0\n'
    """
    if isinstance(grid, World):
        advice = "take a window of it, or save() it in a format that streams, such as pbm"
        require_memory(grid.shape[0] * grid.shape[1], "the whole world", advice)
    with closing(encode(grid, format, route, **options)) as chunks:
        whole = b"".join(without_seeks(chunks))
    return whole.decode() if FORMATS[format].is_text else whole


def joined(mazes: Iterable[Maze], format: str, route: Any, **options: Any) -> Iterator[Chunk]:
    before, between, after = FORMATS[format].separators or Separators()
    yield before
    for number, maze in enumerate(mazes):
        yield between if number else b""
        yield from without_seeks(encode(maze, format, route, **options))
    yield after


def can_join_at_once(grids: Array, format: str) -> bool:
    count, rows, cols = grids.shape
    return FORMATS[format].even_rows is not None and count > 1 and rows * cols <= _BAND_SQUARES


def joined_at_once(grids: Array, format: str) -> Iterator[Chunk]:
    """The same bytes, with no marks. Many mazes are written as one tall one, and then cut apart."""
    about, (count, rows, cols) = FORMATS[format], grids.shape
    assert about.separators
    assert about.even_rows
    (before, between, after), (skipped, trailing) = about.separators, about.even_rows

    def written(first_row: int, height: int) -> bytes:
        squares = grids._flat[first_row * cols : (first_row + height) * cols]
        return b"".join(without_seeks(encode(Array._over(squares, (height, cols)), format)))

    size, one = rows * (len(written(0, 2)) - len(written(0, 1))), written(0, rows)
    body = size - skipped
    head, tail = one[: len(one) - trailing - body], one[len(one) - trailing :]
    joint, step = tail + between + head, _BAND_SQUARES // (rows * cols)
    yield before + head
    for first in range(0, count, step):
        some = min(step, count - first)
        tall = written(first * rows, some * rows)
        bodies = memoryview(tall + bytes(skipped))[len(tall) - trailing - some * size + skipped :]
        cut = gathered(Array._over(bodies, (some, size)), (some, body), None)
        text = bytearray(gathered(cut, (some, body + len(joint)), None)._flat)
        for at, byte in enumerate(joint, body):
            text[at :: body + len(joint)] = bytes([byte]) * some
        yield text if first + some < count else text[: len(text) - len(joint)]
    yield tail + after
