"""save and dumps."""

import io
import os
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from itertools import chain
from math import prod
from typing import IO, Any, Literal, SupportsIndex, TypeAlias, overload

from .._base.arguments import Progress, Unpack, callback, choice, shown, thread_limit
from .._base.colours import Colour
from .._base.errors import ForPython, Message
from .._base.machine import require_memory
from .._drawing.idle_options import require_effects
from .._drawing.look import LookOptions
from .._formats.table import FORMATS, EvenRows, Format, Separators, formats_where
from .._graphs.maze import GraphMaze
from .._sources.frames import ANIMATION_OPTIONS
from .._sources.route_marks import GraphSource
from .._sources.row_source import Chunk, RowSource, Seek
from .._values.array import Array
from .._values.batch import Batch, as_batch, gathered
from .._values.grid import GridLike
from .._values.maze import Maze
from .._values.route import Route
from .._values.scenarios import Scenarios
from .._values.stack import is_stack, require_squares
from .._values.trace import Trace
from .._world.world import World, WorldRoute
from .files import without_seeks, write_whole

File: TypeAlias = str | bytes | os.PathLike[str] | IO[Any]

Savable: TypeAlias = GridLike | GraphMaze | Trace
BinaryFormat: TypeAlias = Literal["pbm", "npy", "npz", "parquet", "gif", "png", "maz", "pdf"]
TextFormat: TypeAlias = Literal[
    "tmx",
    "tmj",
    "svg",
    "map",
    "json",
    "jsonl",
    "lines",
    "box",
    "num",
    "matrix",
    "csv",
    "blocks",
    "text",
]

_BAND_SQUARES = 1 << 20


class FormatOptions(LookOptions, total=False):
    """The options of all the formats, for type checkers."""

    title: str | None
    scale: SupportsIndex | None
    fit: SupportsIndex | None
    frame: bool
    heat: Any
    bare: bool
    font: Any
    page: Any
    tile_picture: Any
    encoding: str
    color: bool
    seconds: float
    max_frames: SupportsIndex
    visited_color: Colour
    current_color: Colour


class _DumpsOptions(FormatOptions, total=False):
    threads: SupportsIndex | None
    progress: Progress | None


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
            lambda about: about.shows_route and (about.takes_graph or not is_graph)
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


def require_takes_graph(format: str) -> None:
    if not FORMATS[format].takes_graph:
        able = formats_where(lambda about: about.takes_graph)
        raise ValueError(f"format {format!r} holds only squares; a maze on a graph needs {able}")


def loss_of_labels(labels: list[str], output: str, is_packed: bool = False) -> Message:
    keeping = formats_where(
        lambda about: about.keeps_labels and set(about.leaves_out).isdisjoint(labels)
    )
    grids = "batch.render()" if is_packed else "batch.grids"
    return Message(
        f"{output} would drop the batch's {', '.join(labels)}; save it as {keeping}",
        ForPython(f", or save {grids} for the grids alone"),
    )


def _lost_labels(batch: Batch, about: Format, shows_route: bool) -> list[str]:
    """The steps and a route that is drawn follow from the ends."""
    kept = ["grids", "starts", "goals", "steps"] if about.keeps_ends else ["grids"]
    kept += ["routes", "moves"] if shows_route else []
    return [name for name in batch._arrays if name not in kept and not about.keeps_labels]


def _encode_batch(
    batch: Batch, format: str, route: Any, progress: Progress | None, options: dict[str, Any]
) -> Iterator[Chunk | Seek]:
    about = FORMATS[format]
    if not about.is_array and not about.separators:
        able = formats_where(lambda about: about.is_array or about.separators)
        raise ValueError(f"format {format!r} holds one maze; save a Batch as {able}, or each maze")
    if route is not None and not isinstance(route, bool):
        raise TypeError("each maze of a Batch has its own route; give route=True")
    if lost := _lost_labels(batch, about, bool(route)):
        raise ValueError(loss_of_labels(lost, f"format {format!r}", batch.packed))
    if not batch.packed:
        require_squares(batch.grids, "grid")
    if about.is_array:
        yield from about.function("write_batch")(batch, progress)
        return
    before, between, after = about.separators or Separators()
    step = max(1, _BAND_SQUARES // prod(batch._shape[1:]))
    yield before
    for first in range(0, len(batch), step):
        if progress:
            progress(first, len(batch))
        yield between if first else b""
        yield from _one_after_another(batch._unpacked(first, step), format, route, options)
    yield after
    if progress:
        progress(len(batch) or 1, len(batch) or 1)


def _one_after_another(
    batch: Batch, format: str, route: Any, options: dict[str, Any]
) -> Iterator[Chunk]:
    about, has_ends = FORMATS[format], "starts" in batch._arrays
    if has_ends and (write_marked := about.function("write_marked")):
        yield from write_marked(batch, bool(route))
    elif len(batch) > 1 and about.even_rows and not (has_ends or route):
        yield _cut_from_one_tall_maze(batch.grids, format)
    else:
        yield from each_in_turn(batch, format, route, **options)


def each_in_turn(mazes: Iterable[Maze], format: str, route: Any, **options: Any) -> Iterator[Chunk]:
    between = (FORMATS[format].separators or Separators()).between
    for number, maze in enumerate(mazes):
        yield between if number else b""
        yield from without_seeks(encode(maze, format, route, **options))


def _cut_from_one_tall_maze(grids: Array, format: str) -> Chunk:
    """The bytes of `each_in_turn`, for mazes with no marks in a format with even rows."""
    about, (count, rows, cols) = FORMATS[format], grids.shape
    between, (skipped, trailing) = (
        (about.separators or Separators()).between,
        about.even_rows or EvenRows(),
    )

    def written(height: int) -> bytes:
        squares = Array._over(grids._flat[: height * cols], (height, cols))
        return b"".join(without_seeks(encode(squares, format)))

    size, one, tall = (
        rows * (len(written(2)) - len(written(1))),
        written(rows),
        written(count * rows),
    )
    body = size - skipped
    head, tail = one[: len(one) - trailing - body], one[len(one) - trailing :]
    joint = tail + between + head
    bodies = memoryview(tall + bytes(skipped))[len(tall) - trailing - count * size + skipped :]
    cut = gathered(Array._over(bodies, (count, size)), (count, body), None)
    text = bytearray(gathered(cut, (count, body + len(joint)), None)._flat)
    for at, byte in enumerate(joint, body):
        text[at :: body + len(joint)] = bytes([byte]) * count
    return head + text[: len(text) - len(between + head)]


def encode(
    grid: Any,
    format: str,
    route: Any = None,
    progress: Progress | None = None,
    threads: Any = None,
    **options: Any,
) -> Generator[Chunk | Seek, None, None]:
    """The file in pieces. Text is UTF-8, and no piece ends inside a character.

    It holds the caller's buffer until it ends or is closed.
    """
    if isinstance(grid, list) and grid and isinstance(grid[0], (Maze, GraphMaze)):
        raise ValueError(
            "grid is a list of mazes; give one maze at a time, a Batch such as batch.take(...), "
            "or use save_book()"
        )
    about = FORMATS[choice("format", format, FORMATS)]
    if unknown := sorted(set(options) - set(about.options)):
        takes = ", ".join(about.options) or "none"
        raise TypeError(f"format {format!r} has no option {unknown[0]!r}; it takes {takes}")
    if route is not None and route is not False:
        require_shows_route(format, isinstance(grid, GraphMaze))
    if isinstance(grid, Trace):
        if not isinstance(grid.maze, Maze):
            raise ValueError("only the search of a grid can be animated; save its .maze and .route")
        require_plays(format)
    elif idle := [name for name in ANIMATION_OPTIONS if name in options]:
        raise ValueError(f"{idle[0]} is for an animation; save a Trace, from trace() or explore()")
    if isinstance(grid, (Route, WorldRoute)):
        raise TypeError("a route is drawn on its maze; give the maze, and the route as route=")
    callback(progress)
    thread_limit(threads)
    if is_stack(grid):
        yield from _encode_batch(as_batch(grid), format, route, progress, options)
        return
    if isinstance(grid, GraphMaze):
        require_takes_graph(format)
        graph_source = GraphSource.of(grid, route)
        require_effects(options, [graph_source])
        yield from about.function("write_graph")(graph_source, **options)
        if progress:
            progress(1, 1)
        return
    with RowSource(grid, route, progress, threads) as source:
        require_effects(options, [source])
        yield from about.function("write")(source, **options)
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


def _files_beside(file: File, about: Format, options: Any) -> dict[str, bytes]:
    """The other files that a format needs, if it is written to a file of its own."""
    path = os.fsdecode(file) if isinstance(file, (str, bytes, os.PathLike)) else ""
    is_own_file = path and (os.path.isfile(path) or not os.path.exists(path))
    beside = about.function("beside") if is_own_file and not path.startswith("/dev/") else None
    return beside(path, options) if beside else {}


def save(
    grid: Savable,
    file: File,
    *,
    format: str | None = None,
    route: Any = None,
    threads: SupportsIndex | None = None,
    progress: Progress | None = None,
    **options: Unpack[FormatOptions],
) -> None:
    """Write a grid, a GraphMaze, a World, a Batch or a Trace to a path or an open file.

    A path is replaced only once the new file is whole. A World is streamed in bands, and a Trace
    needs gif. A format that would drop any label of a Batch is refused; npz and parquet keep
    them all, and jsonl all that does not follow from the ends.

    Args:
        format: matrix, csv, json, jsonl, text, lines, box, blocks, pbm, npy, npz, parquet, map,
            maz, num, tmx, tmj, png, gif, svg or pdf. By default the file's extension decides.
        route: A route or positions to draw, or True to draw what `solve` finds. It may also be
            an array of the grid's shape that is 1 on the route.
        options: For svg, pdf and png: style, line_width, cell_size, markers, marks, outside, title,
            wall_color, open_color, route_color and mark_color. For svg, png, tmx and tmj: scale.
            For png: fit, frame, heat, bare, font. For pdf: page, font. For blocks: encoding, color.
            For gif: scale, frame, seconds, max_frames, wall_color, open_color, route_color,
            visited_color and current_color. For tmx and tmj: tile_picture.

    >>> maze = mazecore.generate(21, border=True, entrances="corners", seed=1)
    >>> mazecore.save(maze, "solved.svg", route=True, title="Solution")
    """
    if isinstance(grid, Scenarios):
        raise TypeError("Scenarios are saved with save_scenarios()")
    if format is None:
        name = file if isinstance(file, (str, bytes, os.PathLike)) else getattr(file, "name", None)
        if not isinstance(name, (str, bytes, os.PathLike)):
            raise TypeError(f"give format=: {shown(file)} has no name to tell it from")
        format = format_for(os.fsdecode(name))
    about = FORMATS[choice("format", format, FORMATS)]
    if about.follows_console and _takes_text(file):
        options.setdefault("encoding", getattr(file, "encoding", None) or "utf-8")
    # No format holds a maze in under one bit per cell.
    is_whole = isinstance(grid, World) and options.get("fit") is None
    least_size = prod(getattr(grid, "shape", ())) // 32 if is_whole else 0
    others = _files_beside(file, about, options)
    with closing(encode(grid, format, route, progress, threads, **options)) as chunks:
        write_chunks(file, chunks, about.is_text, least_size)
    for path, data in others.items():
        if not os.path.lexists(path):  # the user may have painted it
            write_chunks(path, [data], is_text=False)


@overload
def dumps(
    grid: Savable, format: TextFormat, *, route: Any = None, **options: Unpack[_DumpsOptions]
) -> str: ...
@overload
def dumps(
    grid: Savable, format: BinaryFormat, *, route: Any = None, **options: Unpack[_DumpsOptions]
) -> bytes: ...
@overload
def dumps(
    grid: Savable, format: str, *, route: Any = None, **options: Unpack[_DumpsOptions]
) -> str | bytes: ...
def dumps(grid: Savable, format: str, *, route: Any = None, **options: Any) -> str | bytes:
    r"""What `save` would write: bytes for a binary format such as pbm, npz or png, or else a str.

    >>> mazecore.dumps([[0, 0], [1, 0]], "csv")
    '0,0\n1,0\n'
    """
    if isinstance(grid, World) and options.get("fit") is None:
        advice = "take a window of it, or save() it in a format that streams, such as pbm"
        require_memory(grid.shape[0] * grid.shape[1], "the whole world", advice)
    with closing(encode(grid, format, route, **options)) as chunks:
        whole = b"".join(without_seeks(chunks))
    return whole.decode() if FORMATS[format].is_text else whole
