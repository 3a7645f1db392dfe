"""A book of puzzles with an answer key, and the numbers in titles and file names."""

import os
import re
import textwrap
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any, SupportsIndex

from .._ask.difficulty import difficulty
from .._ask.of_graph import GraphSubject
from .._ask.of_grid import ends_of
from .._base.arguments import Progress, Unpack, callback, integer, shown
from .._base.errors import Message, Option
from .._drawing.idle_options import require_effects
from .._drawing.look import OPTIONS, Look, LookOptions, look_of, plain_text
from .._drawing.scenes import Source
from .._formats.pdf import MARGIN, Document, page_size
from .._graphs.maze import GraphMaze
from .._sources.route_marks import GraphSource
from .._sources.row_source import RowSource
from .._values.maze import Maze
from .writing import File, write_chunks

_FIELD = re.compile(r"\{(number|steps|decisions)?(?::([^{}]{0,16}))?\}")

_MOST_PER_PAGE = 36
_GAP = 4 + 4j
_ANSWERS = "Answers"


def has_number(template: str) -> bool:
    return any(field[1] in (None, "number") for field in _FIELD.finditer(template))


def needs_measures(template: str) -> bool:
    return any(field[1] in ("steps", "decisions") for field in _FIELD.finditer(template))


def with_number(template: str, number: int, **measures: int) -> str:
    """Fills in `{}`, `{number}` and each of the measures. Each may have a format, as in `{:02}`."""
    values: dict[str | None, int] = {None: number, "number": number}
    values.update(measures.items())

    def value_of(field: re.Match[str]) -> str:
        try:
            if re.search("[0-9]{3}", field[2] or ""):
                raise ValueError("it is too wide")
            return format(values[field[1]], field[2] or "") if field[1] in values else field[0]
        except (OverflowError, ValueError) as error:
            raise ValueError(
                f"{field[0]} in {template!r} is no format for a number: {error}"
            ) from None

    return _FIELD.sub(value_of, template)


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
        ends = GraphSubject(maze, 1, None).ends()
        known = maze._doors, maze.seed, maze.index, maze._is_woven
        return object.__new__(GraphMaze)._fill(maze.graph, maze._passages, ends, *known)
    start, goal = ends_of(grid := Maze(maze))
    return Maze(grid, start=start, goal=goal)


def _rectangles(size: complex, count: int, top: float) -> list[tuple[complex, complex]]:
    """The corner and size of each of so many, in the table that makes them most nearly square."""
    room = size - 2 * MARGIN - 1j * top + _GAP
    across = max(range(1, count + 1), key=lambda n: min(room.real / n, room.imag / -(-count // n)))
    step = complex(room.real / across, room.imag / -(-count // across))
    corners = (complex(n % across * step.real, n // across * step.imag) for n in range(count))
    return [(MARGIN + 1j * top + corner, step - _GAP) for corner in corners]


def _title_of(template: str | None, number: int, maze: Any) -> str | None:
    measures = difficulty(maze)._asdict() if template and needs_measures(template) else {}
    return template and with_number(template, number, **measures)


def _add_pages(
    document: Document, puzzles: list[tuple[Any, Look]], per_page: int, is_key: bool
) -> Iterator[None]:
    """Lays the mazes out on pages, and yields after each so that progress can be told."""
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
    **options: Unpack[LookOptions],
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
    if "route_color" in options and not answers:
        raise ValueError(
            Message(Option("route_color"), " has no effect with ", Option("answers", 0))
        )
    require_effects(options, _sources_of([maze for maze, _ in puzzles], "route_color" in options))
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
