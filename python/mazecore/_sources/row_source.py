"""What a writer is given: a grid or a World, a band of rows at a time."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from functools import cached_property
from threading import Event
from typing import Any, NamedTuple, TypeAlias

from .._base import machine
from .._base.arguments import Position, Progress, Rect, Shape
from .._base.errors import Message, Option
from .._base.machine import require_memory
from .._base.threads import in_order, threads_for
from .._native import analyze, paint
from .._native.grid import pack, unpack
from .._native.paint import Alphabet, Band
from .._values.grid import Grid, GridLike
from .._values.maze import Maze, maze_of
from .._values.trace import Trace
from .._world.world import World
from .outline import sides_of
from .route_marks import GridMarks, MaskMarks, WorldMarks, marks_for, streamed_marks

Chunk: TypeAlias = bytes | bytearray | memoryview

OPEN, WALL, ROUTE, START, GOAL = range(5)

_BAND_SQUARES = 1 << 20

# A band repeats one row of tiles from the band before. So taller is faster, in whole rows of tiles.
_TILE_ROWS = 256
_BAND_ROWS = 4096
_BAND_BYTES = 1 << 26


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
        self.route: GridMarks | MaskMarks | WorldMarks | None = None
        self.start: Position | None = None
        self.goal: Position | None = None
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
            self.start, self.goal = maze.start, maze.goal
        if self.trace is not None and self.trace.method is not None:
            self.start, self.goal = tuple(self.trace.order[0]), self.trace._goal
        if self.route and all(self.route.ends):
            self.start, self.goal = self.route.ends
        self.rows, self.cols = self._grid.shape
        self.threads = threads_for(self.rows * self.cols, threads)

    def is_walled(self) -> bool:
        """Whether the outer wall is whole, but for a gap or two that leave every row some wall."""
        if isinstance(self._grid, World):
            return self._grid.border
        top, right, bottom, left = sides_of(self._grid._flat, self._grid.shape)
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
        height, done = max(1, (squares or _BAND_SQUARES) // self.cols), 0
        wholes: Iterator[memoryview]
        if isinstance(self._grid, World):
            wholes = self.enter_context(closing(packed_bands(self._grid, self.threads)))
        else:
            wholes = iter([self._grid._flat])
        is_packed = isinstance(self._grid, World)
        stride = (self.cols + 7) // 8 if is_packed else self.cols
        convert = pack if packed else unpack
        self.report(0, self.rows)
        for whole in wholes:
            for at in range(0, len(whole), height * stride):
                with whole[at : at + height * stride] as part:
                    done += len(part) // stride
                    band = bytes(part if packed == is_packed else convert(part, self.cols))
                yield band
                self.report(done, self.rows)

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
    return sum(analyze.texture(maze._flat, maze.shape, maze.lattice, threads, None).values())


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
    require_memory(world.shape[0] * world.shape[1], "the whole world", advice)
    return world.window(0, 0, *world.shape, threads=threads)


def _borrow(grid: GridLike, stack: ExitStack, threads: Any) -> Maze:
    if isinstance(grid, Maze):
        return grid
    if isinstance(grid, World):
        return _built(grid, threads)
    source = stack.enter_context(Grid(grid))
    source.validate()
    maze = maze_of(source.squares, source.shape)
    stack.callback(maze._flat.release)
    return maze


def packed_bands(world: World, threads: int) -> Generator[memoryview, None, None]:
    """With threads, each band is made while the one before it is being written."""
    rows, cols = world.shape
    stride = (cols + 7) // 8
    height = max(1, min(_BAND_ROWS, _BAND_BYTES * (1 if threads > 1 else 2) // stride))
    height = min(rows, height - height % _TILE_ROWS or height)
    ahead = int(threads > 1 and rows > height)
    buffers = [
        machine.allocate(height * stride, "a row of the world", "save a window of it")
        for _ in range(1 + ahead)
    ]
    is_abandoned = Event()

    def stop_if_abandoned(done: int, total: int) -> None:
        if is_abandoned.is_set():
            raise InterruptedError

    def make(top: int) -> memoryview:
        band, size = buffers[top // height % len(buffers)], (min(height, rows - top), cols)
        world.window_into(
            band, top, 0, size, packed=True, threads=threads, progress=stop_if_abandoned
        )
        return band[: size[0] * stride]

    return in_order(make, range(0, rows, height), ahead, is_abandoned.set)
