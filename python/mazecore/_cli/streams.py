"""The command line's files, where - is stdin or stdout."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .._arguments import choice
from .._errors import FormatError
from .._formats import reading, save, writing
from .._formats.incoming import Incoming
from .._formats.table import FORMATS
from .._formats.writing import File
from .._grid import GridLike
from .._maze import Maze
from .terminal import ProgressBar, wants_colour

_FORMAT_FLAGS = "scale", "frame", "heat", "title", "wall_color", "open_color", "route_color"


@contextmanager
def incoming(
    name: str, wall: str | None = None, shape: Any = None, max_squares: int | None = None
) -> Iterator[Incoming]:
    if name == "-" and sys.stdin is None:
        raise OSError("stdin is closed")
    limit = reading.MAX_SQUARES if max_squares is None else max_squares
    try:
        with reading.opened(sys.stdin.buffer if name == "-" else name) as stream:
            yield reading.incoming_from(stream, wall, shape, limit)
    except FormatError as error:
        raise ValueError(f"{'stdin' if name == '-' else name}: {error}") from None


def read_maze(options: Namespace) -> Maze:
    with incoming(options.input, options.wall, options.shape, options.max_squares) as source:
        return reading.read(source)


class Destination:
    """Where and how to write. Making one checks the flags, so do it before any long work."""

    def __init__(self, options: Namespace, has_route: bool) -> None:
        self.path: str | None = None if options.output in (None, "-") else options.output
        self.is_terminal = self.path is None and sys.stdout.isatty()
        if options.format is not None:
            self.format = choice("format", options.format, FORMATS)
        elif self.path is not None:
            self.format = writing.format_for(self.path)
        else:
            self.format = "blocks" if self.is_terminal else "text" if has_route else "matrix"
        self.is_text = FORMATS[self.format].is_text
        if self.is_terminal and not self.is_text:
            raise ValueError(f"{self.format} is binary; write it to a file with -o, or to a pipe")
        if has_route:
            writing.require_shows_route(self.format)

        given = {name: getattr(options, name) for name in _FORMAT_FLAGS}
        self.options = {name: value for name, value in given.items() if value is not None}
        if unusable := [
            name for name in self.options if name not in writing.options_of(self.format)
        ]:
            raise ValueError(
                f"--{unusable[0].replace('_', '-')} has no use in format {self.format}"
            )
        if self.format == "blocks" and self.path is None:
            self.options.update(color=wants_colour(), encoding=sys.stdout.encoding)

    def file(self) -> File:
        if self.path is not None:
            return self.path
        sys.stdout.flush()
        # Only a drawing follows the console's encoding. Data is the same bytes everywhere.
        return sys.stdout if self.format == "blocks" else sys.stdout.buffer

    def write(self, grid: GridLike, route: Any = None, threads: int | None = None) -> None:
        with ProgressBar("writing", shown=not self.is_terminal) as bar:
            settings = {"route": route, "threads": threads, "progress": bar, **self.options}
            save(grid, self.file(), format=self.format, **settings)
