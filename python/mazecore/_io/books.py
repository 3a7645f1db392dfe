"""A book of puzzles in sections, with an answer key."""

import os
import textwrap
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import chain, count
from typing import Any, NamedTuple, SupportsIndex

from .._ask.difficulty import difficulty
from .._ask.of_graph import GraphSubject
from .._ask.of_grid import ends_of
from .._ask.routes import solve
from .._base.arguments import Progress, Unpack, callback, integer, shown
from .._base.colours import WHITE
from .._base.errors import Message, Option
from .._drawing.idle_options import require_effects
from .._drawing.look import OPTIONS, Look, LookOptions, look_of, millimetres, page_size, plain_text
from .._drawing.scenes import Source, spare_at_sides
from .._formats.pdf import Document
from .._graphs.maze import GraphMaze
from .._sources.route_marks import GraphSource
from .._sources.row_source import RowSource
from .._values.maze import Maze
from .numbering import needs_measures, with_number
from .writing import File, write_chunks

MARGIN, GUTTER = 12, 8  # millimetres, as all lengths here are
_MOST_PER_PAGE = 36
_GAP = 4 + 4j
_FOOT, _HEAD, _LEAST_ROOM = 6, 10, 30
_THINNEST_LINE = 0.76 * 25.4 / 72  # print services ask for 0.75 points
_KEY_ROUTE = bytes.fromhex("8c0a14")
_ANSWERS = "Answers"


class Layout(NamedTuple):
    """The gutter is at the left of an odd page and at the right of an even one."""

    size: complex
    margin: float
    gutter: float

    @staticmethod
    def of(page: Any, margin: Any, gutter: Any) -> "Layout":
        named = ("margin", margin), ("gutter", gutter)
        sides = (0 if length == 0 else millimetres(name, length) for name, length in named)
        layout = Layout(page_size(page), *sides)
        if min(layout.room.real, layout.room.imag) < _LEAST_ROOM:
            cause = f" leave under {_LEAST_ROOM} mm of the page for a maze"
            raise ValueError(Message(Option("margin"), " and ", Option("gutter"), cause))
        return layout

    @property
    def room(self) -> complex:
        """What is inside the margins, and above the page's number."""
        return self.size - complex(2 * self.margin + self.gutter, 2 * self.margin + _FOOT)

    def corner(self, page_number: int) -> complex:
        return complex(self.margin + self.gutter * (page_number % 2), self.margin)

    def places(self, number: int, top: float = 0) -> tuple[list[complex], complex]:
        """The corners of so many in the room, and their size, in the table that suits squares."""
        room = self.room - 1j * top + _GAP
        across = max(
            range(1, number + 1), key=lambda n: min(room.real / n, room.imag / -(-number // n))
        )
        step = complex(room.real / across, room.imag / -(-number // across))
        corners = [
            complex(n % across * step.real, top + n // across * step.imag) for n in range(number)
        ]
        return corners, step - _GAP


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
        return maze._with(maze._passages, GraphSubject(maze, 1, None).ends())
    start, goal = ends_of(grid := Maze(maze))
    return Maze(grid, start=start, goal=goal)


def _title_of(template: str | None, number: int, section: str, maze: Any) -> str | None:
    measures = difficulty(maze)._asdict() if template and needs_measures(template) else {}
    return template and with_number(template, number, section=section, **measures)


def _look_in_key(look: Look, has_own_route: bool) -> Look:
    """Pale walls and a dark, wide route stay apart when they are printed in grey."""
    pale = bytes((wall + 2 * paper) // 3 for wall, paper in zip(look.wall, look.paper or WHITE))
    return look._replace(
        square_millimetres=None,
        line_width=look.line_width or 0.25,
        lines=pale,
        route=look.route if has_own_route else _KEY_ROUTE,
        route_width=0.8,
    )


class _Book:
    def __init__(self, layout: Layout, font: Any, title: str) -> None:
        self.layout, self.document = layout, Document(layout.size, font, title)

    def _write(self, text: str, down: float, height: float) -> None:
        """Writes a line in the middle of the room, so far below its top."""
        corner, width = self.layout.corner(self.document.page_number), self.layout.room.real
        self.document.write(text, corner + complex(width / 2, down), height, width)

    def _end_page(self) -> None:
        self._write(str(self.document.page_number), self.layout.room.imag + _FOOT - 2, 3.2)
        self.document.end_page()

    def add_heading_page(self, text: str, is_section: bool) -> None:
        lines = [part for line in text.splitlines() for part in textwrap.wrap(line, 24)]
        for number, line in enumerate(lines):
            self._write(line, self.layout.room.imag * 0.4 + 10 * (2 * number - len(lines)), 14)
        if is_section:
            self.document.add_bookmark(text)
            self._end_page()
        else:
            self.document.end_page()

    def add_mazes(
        self, puzzles: list[tuple[Any, Look]], per_page: int, is_key: bool
    ) -> Iterator[None]:
        """Lays the mazes out on pages, and yields after each so that progress can be told."""
        corners, room = self.layout.places(per_page, _HEAD * is_key)
        if is_key:
            self.document.add_bookmark(_ANSWERS)
        for first in range(0, len(puzzles), per_page):
            if is_key:
                self._write(_ANSWERS, 3.5, 6)
            origin = self.layout.corner(self.document.page_number)
            for (maze, look), corner in zip(puzzles[first : first + per_page], corners):
                # A width that was given as a length is kept, however thin.
                thinnest = 0 if look.line_width is None else _THINNEST_LINE
                with _source_of(maze, is_key) as source:
                    spare = spare_at_sides(source, look)
                    self.document.place(source, look, origin + corner, room, thinnest, spare)
                yield
            self._end_page()

    def add_sections(
        self, sections: dict[str, list[tuple[Any, Look]]], per_page: int
    ) -> Iterator[None]:
        for name, puzzles in sections.items():
            if name:
                self.add_heading_page(name, is_section=True)
            yield from self.add_mazes(puzzles, per_page, is_key=False)


def _sections_of(mazes: Any) -> dict[str, list[Any]]:
    sections = mazes if isinstance(mazes, Mapping) else {"": mazes}
    for each in sections.values():
        if isinstance(each, (Maze, GraphMaze, str)) or not isinstance(each, Iterable):
            raise TypeError(
                f"mazes must be a list of mazes, a Batch or a dict of those, not {shown(each)}"
            )
    return {
        plain_text("a section's name", name): list(map(_with_ends, each))
        for name, each in sections.items()
    }


def require_pdf_name(file: File) -> None:
    """A name with no extension, such as that of a pipe, claims no other format."""
    name = os.fsdecode(file) if isinstance(file, (str, bytes, os.PathLike)) else ""
    if os.path.splitext(name)[1].lower() not in ("", ".pdf"):
        raise ValueError(f"a book is a PDF, so {name!r} must end in .pdf")


def save_book(
    mazes: Iterable[Any] | Mapping[str, Iterable[Any]],
    file: File,
    *,
    page: Any = "a4",
    margin: float | str = MARGIN,
    gutter: float | str = GUTTER,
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
        mazes: The puzzles, or a dict with those of each section under its name.
        page: "a3", "a4", "a5", "letter", "legal", a size such as "6x9in", or (width, height).
        margin, gutter: The blank edge, and how much wider it is at the spine, in millimetres.
        per_page: The puzzles on a page.
        answers: The solutions on each page of the answer key, or 0 for no key.
        title: Above each maze. It may have {number}, {section}, {steps} and {decisions}.
        cover: The text of a cover page. By default there is none.
        font: A TrueType file, for letters that no installed font has.
        options: Those of `save` for a picture, such as line_width.
    """
    require_pdf_name(file)
    if unknown := sorted(options.keys() - set(OPTIONS)):
        raise TypeError(f"a book has no option {unknown[0]!r}; it also takes {', '.join(OPTIONS)}")
    per_page = integer("per_page", per_page, 1, _MOST_PER_PAGE)
    answers, look = integer("answers", answers, 0, _MOST_PER_PAGE), look_of(**options)
    title, cover = (
        text and plain_text(name, text) for name, text in (("title", title), ("cover", cover))
    )
    book, report, numbers = (
        _Book(Layout.of(page, margin, gutter), font, cover or "Mazes"),
        callback(progress),
        count(1),
    )
    sections = {
        name: [
            (maze, look._replace(title=_title_of(title, next(numbers), name, maze))) for maze in own
        ]
        for name, own in _sections_of(mazes).items()
    }
    puzzles = list(chain(*sections.values()))
    if not puzzles:
        raise ValueError("mazes is empty; a book needs at least one")
    for number, (maze, _) in enumerate(puzzles if answers else (), 1):
        if solve(maze) is None:
            raise ValueError(f"maze {number} has no route between its ends, so it has no answer")
    if "route_color" in options and not answers:
        raise ValueError(
            Message(Option("route_color"), " has no effect with ", Option("answers", 0))
        )
    require_effects(options, _sources_of([maze for maze, _ in puzzles], "route_color" in options))
    if cover:
        book.add_heading_page(cover, is_section=False)
    small = [(maze, _look_in_key(own, "route_color" in options)) for maze, own in puzzles]
    key = book.add_mazes(small, answers, is_key=True) if answers else ()
    for done, _ in enumerate(chain(book.add_sections(sections, per_page), key), 1):
        if report:
            report(done, len(puzzles) * (2 if answers else 1))
    write_chunks(file, [book.document.finished()], is_text=False)
