"""What a writer is given: a grid or a World, a band of rows at a time."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from .._base import machine
from .._base.arguments import Position, Progress, Rect, Shape
from .._base.errors import Message, Option
from .._base.threads import threads_for
from .._native import analyze, paint
from .._native.grid import Squares
from .._native.paint import Alphabet, Band
from .._values.grid import Grid, GridLike
from .._values.maze import Maze, maze_of
from .._values.trace import Trace
from .._world.bands import packed_bands
from .._world.world import World
from .route_marks import Marks, marks_for, streamed_marks

Chunk: TypeAlias = bytes | bytearray | memoryview

OPEN, WALL, ROUTE, START, GOAL = range(5)

_BAND_SQUARES = 1 << 20


class Seek(NamedTuple):
    """Among a writer's chunks, it says where the next one goes. Such a writer begins with one."""

    position: int


class RowSource(ExitStack):
    """Use it in a `with` block, which releases the caller's buffer and ends any threads."""

    def __init__(
        self,
        grid: GridLike | Trace,
        route: Any = None,
        progress: Progress | None = None,
        threads: Any = None,
    ) -> None:
        super().__init__()
        self._progress = progress
        self.route: Marks | None = None
        self.trace = grid if isinstance(grid, Trace) else None
        if isinstance(grid, Trace):
            route = _route_for(grid, route)
            grid = grid.maze
        if isinstance(grid, World):
            self.route = streamed_marks(grid, route, threads)
        if isinstance(grid, World) and (self.route or route is None or route is False):
            self._grid: Maze | World = grid
        else:
            with ExitStack() as stack:
                self._grid = maze = _borrow(grid, stack, threads)
                self.route = marks_for(maze, route, threads)
                self.push(stack.pop_all())
        self.start, self.goal = self._grid.start, self._grid.goal
        if self.trace is not None and self.trace.method is not None:
            self.start, self.goal = tuple(self.trace.order[0]), self.trace._goal
        self.show(self.route)
        self.rows, self.cols = self._grid.shape
        self.threads = threads_for(self.rows * self.cols, threads)

    def show(self, route: Marks | None) -> None:
        self.route = route
        if route and all(route.ends):
            self.start, self.goal = route.ends

    def is_walled(self) -> bool:
        """Whether the outer wall is whole, but for a gap or two that leave every row some wall."""
        if isinstance(self._grid, World):
            ends = sorted(self._grid._ends or ())
            is_row_open = ends and ends == [(ends[0][0], 0), (ends[0][0], self.cols - 1)]
            return self._grid.border and not is_row_open
        top, right, bottom, left = self._grid._squares.sides()
        corners = top[0], top[-1], bottom[0], bottom[-1]
        is_row_open = 0 in left and left.find(0) == right.find(0)
        return all(corners) and (top + bottom + left + right).count(0) <= 2 and not is_row_open

    @property
    def ends(self) -> tuple[Position | None, Position | None]:
        return self.start, self.goal

    @cached_property
    def has_solid_cells(self) -> bool:
        """Whether any cell is wall, as under a mask or in padding."""
        if isinstance(self._grid, World) or not (lattice := self.lattice):
            return False
        cells = len(range(lattice[0], self.rows, 2)) * len(range(lattice[1], self.cols, 2))
        return open_cells_in(self._grid, self.threads) < cells

    @property
    def lattice(self) -> Position | None:
        return self._grid.lattice

    @property
    def grid(self) -> Maze | World:
        return self._grid

    @property
    def is_world(self) -> bool:
        return isinstance(self._grid, World)

    @property
    def rooms(self) -> tuple[Rect, ...]:
        return self._grid.rooms if isinstance(self._grid, Maze) else ()

    def first_cell(self, purpose: str) -> Position:
        return self.lattice or self.maze()._first_cell(purpose)

    def maze(self) -> Maze:
        """All of it at once, for the writers that cannot stream."""
        if isinstance(self._grid, World):
            self._grid = _built(self._grid, self.threads)
        return self._grid

    def report(self, done: int, total: int) -> None:
        """Tells the progress, but never the end, because the writer may have more to do."""
        if self._progress and done < total:
            self._progress(self.rows * self.cols * done // total, self.rows * self.cols)

    def report_end(self) -> None:
        if self._progress:
            self._progress(self.rows * self.cols, self.rows * self.cols)

    def bands(self, packed: bool = False, squares: int | None = None) -> Iterator[bytes]:
        """Whole rows, about so many squares at a time: few enough that Ctrl-C is prompt."""
        done = 0
        self.report(0, self.rows)
        for band in self.unreported_bands(packed, squares or _BAND_SQUARES):
            yield band
            done += Squares.of_rows(band, self.cols, packed).shape[0]
            self.report(done, self.rows)

    def unreported_bands(self, packed: bool, squares: int = _BAND_SQUARES) -> Iterator[bytes]:
        if isinstance(self._grid, Maze):
            yield from self._grid._squares.bands(packed, squares)
            return
        for whole in self.enter_context(closing(packed_bands(self._grid, self.threads))):
            yield from Squares.of_rows(whole, self.cols, True).bands(packed, squares)

    def marked(self, bands: Iterable[Band]) -> Iterator[Band]:
        """Puts ROUTE on the route, and START and GOAL at its ends."""
        ends = {
            end[0] * self.cols + end[1]: mark
            for end, mark in ((self.goal, GOAL), (self.start, START))
            if end
        }
        first = 0
        for band in bands:
            if ends or self.route:
                band = bytearray(band)
                if self.route:
                    self.route.paint(band, first, ROUTE)
                for at, mark in ends.items():
                    if 0 <= at - first < len(band):
                        band[at - first] = mark
            first += len(band)
            yield band


def open_cells_in(maze: Maze, threads: int) -> int:
    return sum(analyze.texture(maze._squares, maze.lattice, threads, None).values())


def spelled(bands: Iterable[Band], cols: int, alphabet: Alphabet) -> Iterator[bytes]:
    top = 0
    for band in bands:
        yield alphabet.spell(band, cols, top)
        top += len(band) // cols


def letters(text: bytes) -> list[bytes]:
    return [bytes([letter]) for letter in text]


class Frame(NamedTuple):
    """How many lines of wall to add on each side: 0 or 1."""

    top: int
    left: int
    bottom: int
    right: int

    @staticmethod
    def round_cells(source: RowSource, purpose: str) -> "Frame":
        """The frame that adds wall on each side where cells are at the edge."""
        top, left = source.first_cell(purpose)
        return Frame(1 - top, 1 - left, (source.rows - top) % 2, (source.cols - left) % 2)

    def shape_of(self, source: RowSource) -> Shape:
        return self.top + source.rows + self.bottom, self.left + source.cols + self.right

    def round(self, bands: Iterable[Band], cols: int) -> Iterator[Band]:
        edge = [b"\1" * (self.left + cols + self.right)]
        yield from edge * self.top
        if self.left or self.right:
            yield from (paint.pad(band, cols, self.left, self.right) for band in bands)
        else:
            yield from bands
        yield from edge * self.bottom


def table_of(values: bytes) -> bytes:
    """A table for `bytes.translate` that puts these values for 0, 1, 2 and so on."""
    return values.ljust(256, b"\0")


def _route_for(trace: Trace, route: Any) -> Any:
    """A search has ends of its own, which need not be those of its maze."""
    if route is True and trace.method is not None:
        if trace.route is None:
            raise ValueError(
                Message(Option("route", True), " has no route to show for this search")
            )
        return trace.route
    return trace.route if route is None else route


def _built(world: World, threads: Any) -> Maze:
    advice = "this format or option cannot be streamed, so save a window of the world"
    machine.require_memory(world.shape[0] * world.shape[1], "the whole world", advice)
    return world._built(threads, advice)


def _borrow(grid: GridLike, stack: ExitStack, threads: Any) -> Maze:
    if isinstance(grid, Maze):
        grid._require_valid()
        return grid
    if isinstance(grid, World):
        return _built(grid, threads)
    source = stack.enter_context(Grid(grid))
    source.validate()
    maze = maze_of(source.squares, source.shape)
    stack.callback(maze._memory.release)
    return maze
