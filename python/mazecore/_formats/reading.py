"""load and loads."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from .._arguments import Size, integer, shown, sides
from .._errors import FormatError
from .._maze import Maze
from .incoming import Incoming
from .table import FORMATS
from .writing import File

MAX_SQUARES = 2**31


@contextmanager
def opened(file: File) -> Iterator[IO[Any]]:
    if isinstance(file, (str, bytes, os.PathLike)):
        with open(file, "rb") as stream:
            yield stream
    elif hasattr(file, "read"):
        yield file
    else:
        raise TypeError(f"file must be a path or a file open for reading, not {shown(file)}")


def incoming_from(stream: IO[Any], wall: object, shape: Size | None, max_squares: int) -> Incoming:
    if wall is not None and not (isinstance(wall, str) and wall):
        if not isinstance(wall, int) or wall not in (0, 1):
            raise ValueError(f"wall must be the wall's characters, or 0 or 1, not {shown(wall)}")
        wall = str(int(wall))
    size = None if shape is None else sides("shape", shape)
    return Incoming(stream, integer("max_squares", max_squares, 1), wall, size)


def read(incoming: Incoming) -> Maze:
    if not incoming.head:
        raise FormatError("the file is empty", 1, 1)
    reader = next(
        f.read for f in FORMATS.values() if f.read and f.recognise and f.recognise(incoming)
    )
    maze = reader(incoming)
    if incoming.shape not in (None, maze.shape):
        raise FormatError(f"the maze has shape {maze.shape}, not the given shape {incoming.shape}")
    return maze


def load(
    file: File,
    *,
    wall: str | int | None = None,
    shape: Size | None = None,
    max_squares: int = MAX_SQUARES,
) -> Maze:
    """Read a maze from a path or an open file. The contents decide the format, not the name.

    Args:
        wall: The characters that are wall in a character grid; all others are then open. For
            numbers and pictures, 0 says that 0 or white is wall.
        shape: The size in squares. It settles a picture whose scale or margin is ambiguous.
        max_squares: Refuse a file with more squares, or a foreign picture with more pixels.

    Raises:
        FormatError: The file is ambiguous, ragged, truncated or unknown.
    """
    with opened(file) as stream:
        return read(incoming_from(stream, wall, shape, max_squares))


def loads(
    text_or_bytes: str | bytes,
    *,
    wall: str | int | None = None,
    shape: Size | None = None,
    max_squares: int = MAX_SQUARES,
) -> Maze:
    """`load`, for a file's contents."""
    if not isinstance(text_or_bytes, (str, bytes, bytearray, memoryview)):
        raise TypeError(
            f"loads() takes a str or bytes, not {type(text_or_bytes).__name__}; load() reads a "
            "file, and Maze() takes a grid"
        )
    stream = (
        io.StringIO(text_or_bytes, "")
        if isinstance(text_or_bytes, str)
        else io.BytesIO(text_or_bytes)
    )
    return load(stream, wall=wall, shape=shape, max_squares=max_squares)
