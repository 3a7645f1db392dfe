"""load and loads, and checking a file that is too large to hold."""

import io
import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from typing import IO, Any

from .._ask.analysis import Report
from .._base.arguments import (
    Pair,
    Progress,
    Size,
    choice,
    flag,
    integer,
    is_sequence,
    shown,
    sides,
    window_in,
)
from .._base.colours import Colour
from .._base.errors import FormatError, Message, Option, with_true_advice
from .._formats.table import FORMATS, Format
from .._graphs.maze import GraphMaze
from .._native import grid
from .._native.analyze import Checker
from .._sources import outline
from .._sources.cell_walls import bit_table
from .._sources.input_file import MAX_SQUARES, READ_AS, InputFile, PackedRows, ReadAs
from .._values.maze import Maze
from .writing import File


@contextmanager
def opened(file: File) -> Iterator[IO[Any]]:
    if isinstance(file, (str, bytes, os.PathLike)):
        with open(file, "rb") as opened_file:
            yield opened_file
    elif hasattr(file, "read"):
        yield file
    else:
        raise TypeError(f"file must be a path or a file open for reading, not {shown(file)}")


def input_from(
    opened_file: IO[Any],
    wall: object,
    shape: Size | None,
    max_squares: int | None,
    read_as: str | None = None,
    window: object = None,
    ends: object = None,
    packed: bool = False,
) -> InputFile:
    if wall is not None and not (isinstance(wall, str) and wall):
        if not isinstance(wall, int):
            raise ValueError(f"wall must be the wall's characters or number, not {shown(wall)}")
        wall = str(int(wall))
    size = None if shape is None else sides("shape", shape)
    limit = None if max_squares is None else integer("max_squares", max_squares, 1)
    way = None if read_as is None else choice("read_as", read_as, READ_AS)
    file = InputFile(opened_file, limit, wall and wall.replace("\ufe0f", ""), size, way)
    file.window, file.packed = window, flag("packed", packed)
    file.ends = None if ends is None else _marks(ends)
    return file


def _marks(ends: Any) -> tuple[Any, Any]:
    def plain(mark: object) -> object:
        text = str(mark) if isinstance(mark, int) else mark
        return text.replace("\ufe0f", "") if isinstance(text, str) else text

    marks = list(map(plain, ends)) if is_sequence(ends) else []
    if len(marks) != 2 or marks[0] == marks[1] or "" in marks:
        cause = f" must be two different symbols or colours, not {shown(ends)}"
        raise ValueError(Message(Option("ends"), cause))
    return marks[0], marks[1]


def format_of(file: InputFile) -> Format:
    if not file.head:
        raise FormatError("the file is empty", 1, 1)
    return next(about for about in FORMATS.values() if about.fits and about.fits(file))


def stream(file: InputFile) -> PackedRows | None:
    """The rows in bands, if the file can be read so. Nothing is consumed until a band is taken."""
    rows: PackedRows | None = (
        None if file.window or file.ends else format_of(file).tried("stream", file)
    )
    return rows


def read_graph(file: InputFile) -> GraphMaze | None:
    maze: GraphMaze | None = format_of(file).tried("read_graph", file)
    for name in ("wall", "shape", "read_as", "window", "ends"):
        if maze and getattr(file, name) is not None:
            cause = " is for a grid of squares, and the file holds a maze on a graph"
            raise FormatError(Message(Option(name), cause))
    return maze


def _read_whole(file: InputFile) -> Maze:
    maze: Maze = format_of(file).function("read")(file)
    if file.shape not in (None, maze.shape):
        raise FormatError(f"the maze has shape {maze.shape}, not the given shape {file.shape}")
    if file.ends and not file.has_used_ends:
        cause = " has no use here, since this kind of file has no marks to choose from"
        raise FormatError(Message(Option("ends"), cause))
    return maze


def _works(file: InputFile, option: Option) -> bool:
    from .._guess.advice import is_worth_advising

    try:
        return is_worth_advising(_read_whole(file.with_option(option)), file)
    except FormatError:
        return False


def read_grid_or_graph(file: InputFile) -> Maze | GraphMaze:
    if graph_maze := read_graph(file):
        return graph_maze
    try:
        maze = _read_whole(file)
    except FormatError as error:
        cause = with_true_advice(error.cause, partial(_works, file))
        raise FormatError(cause, error.line, error.column) from error.__cause__
    if file.window is not None:
        rect = window_in(maze.shape, file.window, "maze")
        maze = maze if rect[2:] == maze.shape else maze._part(rect)
    return maze._converted(file.packed)


def read(file: InputFile) -> Maze:
    if isinstance(maze := read_grid_or_graph(file), GraphMaze):
        raise FormatError("the file holds a maze on a graph, and a grid of squares is needed here")
    return maze


def load(
    file: File,
    *,
    wall: str | int | None = None,
    shape: Size | None = None,
    max_squares: int = MAX_SQUARES,
    read_as: ReadAs | None = None,
    ends: Sequence[Colour | int] | None = None,
    packed: bool = False,
    window: Pair | None = None,
) -> Maze | Any:
    """Read a maze from a path or an open file. The contents decide the format, not the name.

    The result is a Maze, or a GraphMaze for a file that `save` made of one.

    Args:
        wall: The characters, number or tile that is wall; all others are then open. For a picture,
            0 says that the walls are light, and 1 that they are dark.
        shape: The size in squares. It guides the fit to a picture, and is always verified.
        max_squares: Refuse a file with more squares, or a foreign picture with more pixels. With
            `packed`, the default is raised for the formats that are read straight into bits.
        read_as: For a text that fits two ways: matrix, text, lines, box, hex, num or pyamaze.
        ends: The two symbols, or colours of a picture, that mark the start and the goal.
        packed: Give a maze that holds one bit for each square.
        window: Give only this (top, left, rows, cols). Of a raw PBM or an npy, only those rows are
            read.

    Raises:
        FormatError: The file is ambiguous, ragged, truncated or unknown.

    >>> mazecore.save(mazecore.generate(9, seed=1), "maze.png")
    >>> mazecore.load("maze.png") == mazecore.generate(9, seed=1)
    True
    """
    with opened(file) as opened_file:
        is_lifted = integer("max_squares", max_squares) == MAX_SQUARES and packed
        hints = wall, shape, None if is_lifted else max_squares, read_as, window, ends, packed
        return read_grid_or_graph(input_from(opened_file, *hints))


def loads(
    text_or_bytes: str | bytes,
    *,
    wall: str | int | None = None,
    shape: Size | None = None,
    max_squares: int = MAX_SQUARES,
    read_as: ReadAs | None = None,
    ends: Sequence[Colour | int] | None = None,
    packed: bool = False,
    window: Pair | None = None,
) -> Maze | Any:
    r"""Read a maze from the contents of a file, as a str or bytes. The options are those of `load`.

    >>> mazecore.loads("1 0 0\n1 1 0").tolist()
    [[1, 0, 0], [1, 1, 0]]
    """
    if not isinstance(text_or_bytes, (str, bytes, bytearray, memoryview)):
        raise TypeError(
            f"loads() takes a str or bytes, not {type(text_or_bytes).__name__}; load() reads a "
            "file, and Maze() takes a grid"
        )
    data = (
        text_or_bytes.encode("utf-8", "replace")
        if isinstance(text_or_bytes, str)
        else text_or_bytes
    )
    return load(
        io.BytesIO(data),
        wall=wall,
        shape=shape,
        max_squares=max_squares,
        read_as=read_as,
        ends=ends,
        packed=packed,
        window=window,
    )


def check_in_bands(
    file: PackedRows, doubts_ones: bool, threads: object, progress: Progress
) -> Report:
    """A pipe can be read only once. So if the top looks inverted, both readings are checked."""
    (rows, cols), done = file.shape, 0
    stride = (cols + 7) // 8
    top = bottom = b""
    left, right = bytearray(), bytearray()
    with ExitStack() as stack:
        ones, zeros = stack.enter_context(closing(Checker(cols, threads))), None
        for band in file.bands:
            top = top or bytes(grid.unpack(band[:stride], cols))
            if not done and doubts_ones and outline.could_be_top(top):
                zeros = stack.enter_context(closing(Checker(cols, threads)))
            ones.feed(band)
            if zeros:
                whole = band.tobytes()
                zeros.feed(memoryview(whole.translate(outline.FLIPPED)))
                left += whole[::stride].translate(bit_table(7))
                right += whole[stride - 1 :: stride].translate(bit_table(-cols % 8))
                bottom = bytes(grid.unpack(band[-stride:], cols))
            progress(done := done + len(band), rows * stride)
        report, sides = Report(*ones.finish()), [top, bytes(right), bottom, bytes(left)]
        is_suspect = zeros and not report.perfect and outline.could_be_inverted(sides)
        if zeros and is_suspect and outline.is_maze_of_zeros(sides, Report(*zeros.finish())):
            raise outline.inversion_refusal()
    return report
