"""A book of puzzles, with an answer key."""

import os
import textwrap
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any, SupportsIndex

from .._base.arguments import Progress, callback, integer, shown
from .._calls import graph_analysis, routes
from .._calls.puzzles import difficulty
from .._drawing.look import OPTIONS, Look, look_of, plain_text
from .._graphs.maze import GraphMaze
from .._values.maze import Maze
from . import numbering
from .idle_options import require_effects
from .row_source import RowSource
from .scenes import GraphSource, Source
from .vector.pdf import MARGIN, Document, page_size
from .writing import File, write_chunks

_MOST_PER_PAGE = 36
_GAP = 4 + 4j
_ANSWERS = "Answers"


@contextmanager
def _source_of(maze: Any, is_solved: bool) -> Iterator[Source]:
    if isinstance(maze, GraphMaze):
        yield GraphSource.of(maze, is_solved)
    else:
        with RowSource(maze, is_solved) as source:
            yield source


def _sources_of(mazes: list[Any], is_solved: bool) -> Iterator[Source]:
    for maze in mazes:
        with _source_of(maze, is_solved) as source:
            yield source


def _with_ends(maze: Any) -> Any:
    """A puzzle must show where it begins, so a maze with no ends gets those that `solve` uses."""
    if isinstance(maze, GraphMaze):
        ends = graph_analysis.ends_of(maze)
        known = maze._doors, maze.seed, maze.index, maze._is_woven
        return object.__new__(GraphMaze)._fill(maze.graph, maze._passages, ends, *known)
    start, goal = routes.ends_of(grid := Maze(maze))
    return Maze(grid, start=start, goal=goal)


def _rectangles(size: complex, count: int, top: float) -> list[tuple[complex, complex]]:
    """The corner and size of each of so many, in the table that makes them most nearly square."""
    room = size - 2 * MARGIN - 1j * top + _GAP
    across = max(range(1, count + 1), key=lambda n: min(room.real / n, room.imag / -(-count // n)))
    step = complex(room.real / across, room.imag / -(-count // across))
    corners = (complex(n % across * step.real, n // across * step.imag) for n in range(count))
    return [(MARGIN + 1j * top + corner, step - _GAP) for corner in corners]


def _title_of(template: str | None, number: int, maze: Any) -> str | None:
    measures = difficulty(maze)._asdict() if template and numbering.needs_measures(template) else {}
    return template and numbering.filled(template, number, **measures)


def _add_pages(
    document: Document, puzzles: list[tuple[Any, Look]], per_page: int, is_key: bool
) -> Iterator[None]:
    """Yields after each maze."""
    size, places = document.size, _rectangles(document.size, per_page, 10 * is_key)
    for first in range(0, len(puzzles), per_page):
        if is_key:
            document.write(_ANSWERS, size.real / 2 + 1j * (MARGIN.imag + 3), 6, size.real)
        for (maze, look), place in zip(puzzles[first : first + per_page], places):
            with _source_of(maze, is_key) as source:
                document.place(source, look, *place)
            yield
        document.end_page(is_numbered=True)


def require_pdf_name(file: File) -> None:
    """A name with no extension, such as that of a pipe, claims no other format."""
    name = os.fsdecode(file) if isinstance(file, (str, bytes, os.PathLike)) else ""
    if os.path.splitext(name)[1].lower() not in ("", ".pdf"):
        raise ValueError(f"a book is a PDF, so {name!r} must end in .pdf")


def save_book(
    mazes: Iterable[Any],
    file: File,
    *,
    page: Any = "a4",
    per_page: SupportsIndex = 1,
    answers: SupportsIndex = 4,
    title: str | None = "Maze {number}",
    cover: str | None = None,
    font: Any = None,
    progress: Progress | None = None,
    **options: Any,
) -> None:
    """Write grids or GraphMazes, in the order given, as a PDF. It needs the `pdf` extra.

    >>> import io, mazecore
    >>> mazes = [mazecore.generate(size, border=True, entrances="corners") for size in (11, 21)]
    >>> mazecore.save_book(mazes, io.BytesIO(), title="Puzzle {:02}")

    Args:
        page: "a3", "a4", "a5", "letter", "legal", or (width, height) in millimetres.
        per_page: The puzzles on a page.
        answers: The solutions on each page of the answer key, or 0 for no key.
        title: Above each maze. It may have {number}, {steps} and {decisions}, each with a format.
        cover: The text of a cover page. By default there is none.
        font: A TrueType file, for letters that no installed font has.
        options: Those of `save` for a picture, such as line_width.
    """
    if isinstance(mazes, (Maze, GraphMaze, str)) or not isinstance(mazes, Iterable):
        raise TypeError(f"mazes must be a list of mazes or a Batch, not {shown(mazes)}")
    require_pdf_name(file)
    if unknown := sorted(options.keys() - set(OPTIONS)):
        raise TypeError(f"a book has no option {unknown[0]!r}; it also takes {', '.join(OPTIONS)}")
    per_page = integer("per_page", per_page, 1, _MOST_PER_PAGE)
    answers, look = integer("answers", answers, 0, _MOST_PER_PAGE), look_of(**options)
    title, cover = (
        text and plain_text(name, text) for name, text in (("title", title), ("cover", cover))
    )
    document, report = Document(page_size(page), font, cover or "Mazes"), callback(progress)
    puzzles = [
        (maze, look._replace(title=_title_of(title, number, maze)))
        for number, maze in enumerate(map(_with_ends, mazes), 1)
    ]
    if not puzzles:
        raise ValueError("mazes is empty; a book needs at least one")
    require_effects(
        options,
        _sources_of([maze for maze, _ in puzzles], "route_color" in options and answers > 0),
    )
    if cover:
        lines = [part for line in cover.splitlines() for part in textwrap.wrap(line, 24)]
        for number, line in enumerate(lines):
            middle = complex(
                document.size.real / 2, document.size.imag * 0.4 + 10 * (2 * number - len(lines))
            )
            document.write(line, middle, 14, (document.size - 2 * MARGIN).real)
        document.end_page()
    small = [
        (maze, own._replace(square_millimetres=None, line_width=own.line_width or 0.25))
        for maze, own in puzzles
    ]
    key = _add_pages(document, small, answers, True) if answers else ()
    for done, _ in enumerate(chain(_add_pages(document, puzzles, per_page, False), key), 1):
        if report:
            report(done, len(puzzles) * (2 if answers else 1))
    write_chunks(file, [document.finished()], is_text=False)
