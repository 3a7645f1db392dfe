"""The command line's files, where - is stdin or stdout."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from .._ask.of_grid import ends_are_gaps
from .._base.arguments import choice
from .._base.errors import FormatError, Message, message_of
from .._formats.table import FORMATS, formats_where
from .._io import reading, writing
from .._io.writing import File, save
from .._sources.frames import ANIMATION_OPTIONS, PACING
from .._sources.input_file import InputFile
from .._values.maze import Maze
from .._world.world import World
from .terminal import ProgressBar, is_terminal, wants_colour

_HINTS = "wall", "shape", "max_squares", "read_as", "window", "ends"


@contextmanager
def open_input(given: str | None, options: Namespace | None = None) -> Iterator[InputFile]:
    name = _input_name(given)
    hints: Any = *(getattr(options, hint, None) for hint in _HINTS), options is not None
    if name == "-" and sys.stdin is None:
        raise OSError("stdin is closed")
    try:
        with reading.opened(sys.stdin.buffer if name == "-" else name) as stream:
            yield reading.input_from(stream, *hints)
    except FormatError as error:
        raise ValueError(
            Message("stdin" if name == "-" else name, ": ", message_of(error))
        ) from None


def _input_name(given: str | None) -> str:
    """With no name, a pipe or a file on stdin is read. A terminal would only seem to hang."""
    if given is None and is_terminal(sys.stdin):
        raise ValueError("give a file to read, or pipe a maze in")
    return "-" if given is None else given


def read_maze(options: Namespace, takes_graph: bool = False) -> Any:
    with open_input(options.input, options) as source:
        return reading.read_grid_or_graph(source) if takes_graph else reading.read(source)


class Destination:
    """Where and how to write. Making one checks the flags, so do it before any long work."""

    def __init__(self, options: Namespace, has_route: bool, is_graph: bool = False) -> None:
        self.path: str | None = None if options.output in (None, "-") else options.output
        self._threads = options.threads
        self.is_terminal = self.path is None and is_terminal(sys.stdout)
        animates = getattr(options, "animate", False)
        self._plays_here = animates and self.is_terminal and options.format is None
        self._is_free = options.format is None and self.path is None
        if options.format is not None:
            self.format = choice("format", options.format, FORMATS)
        elif self.path is not None:
            self.format = writing.format_for(self.path)
        elif animates:
            self.format = formats_where(lambda about: about.plays)
        else:
            use = "terminal" if self.is_terminal else "marks" if has_route else "pipe"
            if is_graph and (self.is_terminal or has_route):
                raise ValueError(
                    "a maze on a graph has no text picture; give -o with .svg, .pdf or .png"
                )
            use = "graph" if is_graph else use
            self.format = formats_where(lambda about: about.default_for == use)
        self.about = FORMATS[self.format]
        if self.is_terminal and not (self.about.is_text or self._plays_here):
            raise ValueError(f"{self.format} is binary; write it to a file with -o, or to a pipe")
        if animates and is_graph:
            raise ValueError("--animate is for a grid of squares, and not for a maze on a graph")
        if animates:
            writing.require_plays(self.format)
        if is_graph:
            writing.require_takes_graph(self.format)
        if has_route:
            writing.require_shows_route(self.format, is_graph)

        given = {name: getattr(options, name, None) for f in FORMATS.values() for name in f.options}
        self.options = {name: value for name, value in given.items() if value is not None}
        has_title = "title" in self.options and "font" in self.about.options
        if getattr(options, "text", None) and not has_title:
            self.options.pop("font", None)  # it was for the lettering
        usable = PACING if self._plays_here else self.about.options
        if unusable := [name for name in self.options if name not in usable]:
            place = "a terminal" if self._plays_here else f"format {self.format}"
            raise ValueError(f"--{unusable[0].replace('_', '-')} has no use in {place}")
        if not animates and (idle := [name for name in self.options if name in ANIMATION_OPTIONS]):
            raise ValueError(f"--{idle[0].replace('_', '-')} has no use without --animate")
        if self.about.follows_console and self.path is None:
            self.options.update(color=wants_colour(), encoding=sys.stdout.encoding)

    def make_room_for_ends(self) -> None:
        """Changes to a format that keeps the ends, unless the user chose this one."""
        if self._is_free and self.about.default_for == "pipe":
            self.format = formats_where(lambda about: about.default_for == "marks")
            self.about = FORMATS[self.format]

    def file(self) -> File:
        if self.path is not None:
            return self.path
        sys.stdout.flush()
        if sys.platform == "linux":
            import fcntl

            with suppress(
                OSError, AttributeError
            ):  # a wider pipe carries a huge maze about twice as fast
                fcntl.fcntl(sys.stdout, fcntl.F_SETPIPE_SZ, 1 << 20)
        # Only a picture follows the console's encoding. Data is the same bytes everywhere.
        return sys.stdout if self.about.follows_console else sys.stdout.buffer

    def write(self, grid: Any, route: Any = None) -> None:
        if self._plays_here:
            from .playing import play

            play(grid, route, **self.options)
            return
        if (
            isinstance(grid, (Maze, World))
            and (grid.start or grid.goal)
            and not ends_are_gaps(grid, grid.start, grid.goal)
        ):
            self.make_room_for_ends()
        with ProgressBar("writing", shown=not self.is_terminal) as bar:
            settings = {"route": route, "threads": self._threads, "progress": bar, **self.options}
            save(grid, self.file(), format=self.format, **settings)
