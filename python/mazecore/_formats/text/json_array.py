"""JSON: an array of rows. The matrix reader takes that; this one finds it inside an object."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import Any

from ..._base.errors import FormatError, Message
from ..._native.painting import Alphabet
from ..._values.maze import Maze
from ..input_file import InputFile
from ..row_source import Chunk, RowSource, letters, spelled
from . import characters, matrix
from .block import Line

WRITTEN = Alphabet(letters(b"01"), separator=b",", before=b",\n[", after=b"]")


def write(source: RowSource) -> Iterator[Chunk]:
    rows = spelled(source.bands(), source.cols, WRITTEN)
    yield b"[" + next(rows)[1:]
    yield from rows
    yield b"\n]\n"


def recognise(file: InputFile) -> bool:
    return re.match(r'\s*\{\s*"[^"\n]*"\s*:', file.opening) is not None


def fields_in(file: InputFile) -> dict[str, Any]:
    try:
        return dict(json.loads(file.text))
    except json.JSONDecodeError as error:
        raise FormatError(f"not valid JSON: {error.msg}", error.lineno, error.colno) from None
    except (RecursionError, ValueError):
        raise FormatError("the JSON is nested too deeply, or holds a huge number") from None


def _row_in(value: Any) -> Any:
    """Some people put each row in an object of its own."""
    return next(iter(value.values())) if isinstance(value, dict) and len(value) == 1 else value


def _is_grid(value: Any) -> bool:
    if not isinstance(value, list) or not value:
        return False
    return isinstance(first := _row_in(value[0]), list) or (isinstance(first, str) and "#" in first)


def _maze_of(file: InputFile, grid: Any) -> Maze:
    with suppress(TypeError, ValueError):
        if file.wall in (None, "0", "1"):
            return file.of_bits(Maze(grid))
    rows = list(map(_row_in, grid)) if isinstance(grid, list) else []
    if rows and all(isinstance(row, str) for row in rows):
        return characters.maze_of_rows(file, list(map(Line, rows, count(1))))
    if not rows or not all(isinstance(row, list) for row in rows):
        raise FormatError("the grid must be an array of rows")
    texts = (json.dumps(row, ensure_ascii=False)[1:-1] for row in rows)
    return matrix.maze_of_rows(file, list(map(Line, texts, count(1))), ",")


def read(file: InputFile) -> Maze:
    fields = fields_in(file)
    grids = [name for name, value in fields.items() if _is_grid(value)]
    named = [name for name in fields if name.lower() in ("grid", "maze")] or grids
    if len(named) != 1:
        raise FormatError(f"the JSON object must hold one array of rows, and has {len(named)}")
    try:
        maze = _maze_of(file, fields[named[0]])
    except FormatError as error:
        row = f", row {error.line - 1}" if error.line else ""
        raise FormatError(Message(f"in {named[0]!r}{row}: ", error.cause)) from None
    file.require_squares(*maze.shape)
    return maze
