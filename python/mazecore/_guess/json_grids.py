"""Finds the maze, and its ends, among the fields of another program's JSON."""

import json
from contextlib import suppress
from itertools import count
from typing import Any

from .._base.arguments import Position
from .._base.errors import FormatError, Message, Option
from .._sources import outline
from .._sources.input_file import InputFile
from .._values.maze import Maze
from .._values.walls import table_of
from . import objects, wall_tables
from .text import characters, matrix
from .text.block import Line


def _row_in(value: Any) -> Any:
    """Some people put each row in an object of its own."""
    only = next(iter(value.values())) if isinstance(value, dict) and len(value) == 1 else None
    return only if isinstance(only, (list, str)) else value


def _is_grid(value: Any) -> bool:
    if not isinstance(value, list) or not value:
        return False
    first = _row_in(value[0])
    is_placed = objects.place_of(first) and len(first) > 2
    return isinstance(first, list) or (isinstance(first, str) and "#" in first) or bool(is_placed)


def _maze_of(file: InputFile, grid: Any) -> tuple[Maze, bool]:
    """The maze, and whether the file counts in cells."""
    with suppress(TypeError, ValueError):
        if file.wall in (None, "0", "1") and not file.ends:
            return file.of_bits(Maze(grid)), False
    rows = list(map(_row_in, grid)) if isinstance(grid, list) else []
    if rows and all(isinstance(row, str) for row in rows):
        return characters.maze_of_rows(file, list(map(Line, rows, count(1)))), False
    if rows and isinstance(rows[0][0] if isinstance(rows[0], list) and rows[0] else rows[0], dict):
        if file.wall is not None:
            raise FormatError(Message(Option("wall"), " has no use for objects; leave it out"))
        return objects.maze_in(rows)
    if not rows or not all(isinstance(row, list) for row in rows):
        raise FormatError("the grid must be an array of rows")
    texts = (json.dumps(row, ensure_ascii=False)[1:-1] for row in rows)
    return matrix.maze_of_rows(file, list(map(Line, texts, count(1))), ","), False


def _of_wall_tables(file: InputFile, fields: dict[str, Any]) -> Maze | None:
    tables = []
    for name, value in fields.items():
        with suppress(TypeError, ValueError, LookupError):
            if (
                isinstance(value, list)
                and (table := wall_tables.Named(name, table_of(value))).direction
            ):
                tables.append(table)
    return wall_tables.maze_of_pair(file, tables)


def _squares_at(value: Any, maze: Maze, has_cells: bool) -> list[Position | None]:
    """The open square that a field names, if it is (row, col) and if it is (x, y)."""
    keys = objects.place_of(value)
    pair = [value[key] for key in keys] if keys else value
    if not isinstance(pair, list) or list(map(type, pair)) != [int, int]:
        return [None, None]
    row, col = (n * (1 + has_cells) + has_cells for n in pair)
    squares = [(row, col), (row, col) if keys else (col, row)]
    (rows, cols) = maze.shape
    return [
        (r, c) if 0 <= r < rows and 0 <= c < cols and not maze[r, c] else None for r, c in squares
    ]


def _with_stated_ends(maze: Maze, fields: dict[str, Any], has_cells: bool) -> Maze:
    """A bare pair is in either order, so only one that the maze allows in one way is taken."""
    stated = [
        _squares_at(value, maze, has_cells)
        for names in (objects.STARTS, objects.GOALS)
        for name, value in fields.items()
        if objects.word(name) in names and isinstance(value, (list, dict))
    ]
    if not stated or (maze.start and maze.goal):
        return maze
    readings = {ends for ends in zip(*stated) if len(ends) == 2 and all(ends)}
    if len(readings) == 1:
        return outline.with_ends(maze, *readings.pop())
    return outline.with_doubt(
        maze, "the file's start and goal do not name two open squares in one way"
    )


def maze_in(file: InputFile, fields: dict[str, Any]) -> Maze:
    """A file that is only an array has one field with no name."""
    if maze := _of_wall_tables(file, fields):
        return _with_stated_ends(maze, fields, has_cells=True)
    grids = [name for name, value in fields.items() if _is_grid(value) or not name]
    named = [name for name in fields if name.lower() in ("grid", "maze", "cells")]
    named = [name for name in named if name in grids] or named or grids
    if len(named) != 1:
        raise FormatError(f"the JSON object must hold one array of rows, and has {len(named)}")
    if isinstance(inner := fields[named[0]], dict):
        return maze_in(
            file, {name: value for name, value in fields.items() if name != named[0]} | inner
        )
    try:
        maze, has_cells = _maze_of(file, inner)
    except FormatError as error:
        row = f", row {error.line - 1}" if error.line else ""
        place = repr(named[0]) if named[0] else "the JSON array"
        raise FormatError(Message(f"in {place}{row}: ", error.cause)) from None
    file.require_squares(*maze.shape)
    return _with_stated_ends(maze, fields, has_cells)
