"""The route that a writer is asked to show."""

from array import array
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, compress, count, repeat
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

from .._ask.routes import solve
from .._base import machine
from .._base.arguments import Position, Shape, is_bool, is_sequence, shown
from .._base.errors import Message, Option
from .._graphs.maze import GraphMaze
from .._native import paint
from .._native.ways import Overview
from .._values.array import Array
from .._values.grid import Grid
from .._values.integers import integers_of, positions_of, view_of
from .._values.maze import Maze, open_square
from .._values.route import Route, blank_window
from .._world.world import World, WorldRoute

# A taller band visits fewer parts of a route twice.
_MARKED_AT_ONCE = 1 << 25


class ListedMarks:
    """Any positions in a grid that is in memory. They are flat (row, col) pairs of int32."""

    def __init__(self, maze: Maze, positions: memoryview) -> None:
        numbers, self._positions = positions.cast("i"), positions
        self.ends = (numbers[0], numbers[1]), (numbers[-2], numbers[-1])
        self._bits = machine.allocate((maze._squares.area + 7) // 8, "the route's marks")
        _require_open(maze, positions, self._bits)

    def positions(self) -> memoryview:
        return self._positions

    def paint(self, band: bytearray, first: int, mark: int) -> None:
        """Onto whole rows that begin at square number `first`."""
        paint.paint_route(self._bits, first, mark, band)

    def mark(self, view: Overview, mark: int) -> None:
        view.mark_positions(self._positions, mark)


def _require_open(maze: Maze, positions: memoryview, bits: memoryview | None = None) -> None:
    if (bad := paint.note_route(maze._squares, positions, bits)) is not None:
        square = tuple(positions.cast("i")[2 * bad : 2 * bad + 2])
        open_square("route's square", square, maze._squares)
        raise ValueError("grid changed while it was being read")


class MaskMarks:
    """A route that is given as a grid, with 1 on its squares. That does not tell its ends."""

    ends = None, None

    def __init__(self, maze: Maze, mask: Any) -> None:
        with Grid(mask, "route") as source:
            if source.shape != maze.shape:
                raise ValueError(
                    f"route has shape {source.shape}; give (row, col) pairs, or an array of the "
                    f"grid's shape, {maze.shape}, that is 1 on the route"
                )
            self._marks, self._cols, at = source.copy(), maze.shape[1], 0
        for walls in maze._squares.bands():
            marks = self._marks[at : at + len(walls)]
            if both := int.from_bytes(marks, "little") & int.from_bytes(walls, "little"):
                square = divmod(at + (both.bit_length() - 1) // 8, self._cols)
                open_square("route's square", square, maze._squares)
            at += len(walls)

    def positions(self) -> memoryview:
        """By rows and then by columns. A picture draws only the steps between neighbours."""
        by_rows = list(map(divmod, compress(count(), self._marks), repeat(self._cols)))
        by_cols = sorted(by_rows, key=itemgetter(1))
        return memoryview(array("i", chain.from_iterable(by_rows + by_cols))).cast("B")

    def paint(self, band: bytearray, first: int, mark: int) -> None:
        paint.paint_marked(self._marks[first : first + len(band)], mark, band)

    def mark(self, view: Overview, mark: int) -> None:
        view.mark_positions(self.positions(), mark)


class RouteMarks:
    """A Route or a WorldRoute, which is drawn a band of rows at a time without being listed."""

    def __init__(self, route: Route | WorldRoute, shape: Shape, threads: Any) -> None:
        self.ends: tuple[Position, Position] = route.start, route.goal
        self._route, self._shape, self._threads = route, shape, threads
        self._first, self._marks = 0, memoryview(b"")

    def positions(self) -> memoryview:
        route = self._route
        listed = route if isinstance(route, Route) else route._listed(self._threads)
        return listed._course.positions(0, len(listed), is_wide=False)

    def parts(self) -> Iterator[memoryview]:
        """The positions, some at a time. Each part begins where the one before it ends."""
        if isinstance(self._route, Route):
            yield from self._route._parts(overlap=1)
            return
        last = b""
        for part in self._route._journey.parts(is_wide=False):
            yield memoryview(last + part)
            last = part[-8:].tobytes()

    def mark(self, view: Overview, mark: int) -> None:
        if isinstance(self._route, Route):
            self._route._course.mark(view, mark)
        else:
            self._route._journey.mark(view, mark, self._threads)

    def paint(self, band: bytearray, first: int, mark: int) -> None:
        if not 0 <= first - self._first <= len(self._marks) - len(band):
            rows, cols = self._shape
            top, height = first // cols, max(_MARKED_AT_ONCE, len(band)) // cols
            self._first, self._marks = first, memoryview(b"")  # the old ones are freed first
            view = blank_window((top, 0, min(height, rows - top), cols))[1]
            self.mark(view, 1)
            self._marks = view.pixels
        at = first - self._first
        paint.paint_marked(self._marks[at : at + len(band)], mark, band)


Marks: TypeAlias = ListedMarks | MaskMarks | RouteMarks


def _found_again(world: World, listed: Route, threads: Any) -> WorldRoute | Route:
    """What `solve` gave for this world can be streamed like any other route in it."""
    with suppress(ValueError):
        own = world.route(listed[0], listed[-1])
        if own.steps == listed.steps and own._listed(threads) == listed:
            return own
    return listed


def streamed_marks(world: World, route: Any, threads: Any) -> RouteMarks | None:
    """The route's marks, or None if there is no route or it needs the whole world in memory."""
    if route is True and world.doors == "tree":
        route = world.route()
    if isinstance(route, Route):
        route = _found_again(world, route, threads)
    if isinstance(route, WorldRoute) and route.world == world:
        return RouteMarks(route, world.shape, threads)
    if route is not None and route is not False:
        advice = "only a world with doors='tree' streams a route: True, or from route() or solve()"
        machine.require_memory(world.shape[0] * world.shape[1], "the whole world", advice)
    return None


def _is_mask(route: Any, maze: Maze) -> bool:
    """Whether the route is a mask. Positions have two columns, but so does a narrow mask."""
    if isinstance(route, (list, tuple)):
        if len(route) != maze.shape[0] or not is_sequence(first := route[0]):
            return False
        return len(first) == maze.shape[1] and (len(first) != 2 or all(map(is_bool, first)))
    shape = tuple(getattr(route, "shape", ()))
    if len(shape) != 2 or 0 in shape:
        return False
    if shape[1] != 2:
        return True
    if isinstance(route, Array):
        return route._item == "B"
    if (view := view_of(route)) is not None and view.format.endswith("?"):
        return True
    if shape == maze.shape:
        with suppress(TypeError, ValueError), Grid(route) as source:
            source.validate()
            # A route never repeats a position.
            return len(set(memoryview(bytes(source.squares)).cast("H"))) < shape[0]
    return False


def marks_for(maze: Maze, route: Any, threads: Any) -> Marks | None:
    if route is None or route is False:
        return None
    if route is True:
        if (route := solve(maze, threads=threads)) is None:
            cause = " found no route between the maze's ends"
            raise ValueError(Message(Option("route", True), cause))
        return RouteMarks(route, maze.shape, threads)
    if isinstance(route, WorldRoute):
        if route.world.shape != maze.shape:
            raise ValueError(
                "this route has the positions of a whole World; to draw it on a window, give "
                "route.window() of the same rectangle"
            )
        route = route._listed(threads)
    if _is_mask(route, maze):
        return MaskMarks(maze, route)
    if isinstance(route, Route) and route._item == "i":
        for part in route._parts():
            _require_open(maze, part)
        return RouteMarks(route, maze.shape, threads)
    if not (numbers := _numbers_of(route, maze)):
        return None
    marks = ListedMarks(maze, memoryview(numbers).cast("B"))
    if isinstance(route, (set, frozenset)):  # with no order, it does not tell its ends
        marks.paint(mask := bytearray(maze._squares.area), 0, 1)
        return MaskMarks(maze, Array._over(memoryview(mask), maze.shape))
    return marks


def _numbers_of(route: Any, maze: Maze) -> "array[int]":
    if not isinstance(route, Iterable) or isinstance(route, (str, bytes)):
        raise TypeError(f"route must be a Route, positions or True, not {shown(route)}")
    pairs = route if hasattr(route, "__getitem__") else list(route)
    try:
        return positions_of("route", pairs)
    except (TypeError, ValueError):
        # One is wrong and must be named, or they are of mixed types.
        pairs = pairs.tolist() if isinstance(pairs, memoryview) else pairs
        checked = (open_square("route's square", at, maze._squares) for at in pairs)
    try:
        return array("i", chain.from_iterable(checked))
    except OverflowError:
        raise ValueError("a route's rows and columns must be under 2**31") from None


class GraphSource(NamedTuple):
    maze: GraphMaze
    route: memoryview | None = None

    @property
    def ends(self) -> tuple[int | None, ...]:
        cells = self.route and self.route.cast("i")
        return (cells[0], cells[-1]) if cells else self.maze._ends

    @staticmethod
    def of(maze: GraphMaze, route: Any) -> "GraphSource":
        if route is True and (route := solve(maze)) is None:
            raise ValueError(
                Message(Option("route", True), " found no route between the maze's ends")
            )
        if route is None or route is False:
            return GraphSource(maze)
        cells, shape = integers_of("route", route, "i")
        if len(shape) != 1:
            raise ValueError("a route through a GraphMaze must be a list of cell numbers")
        for extreme in (min(cells), max(cells)) if cells else ():
            maze._cell("route", extreme)
        return GraphSource(maze, memoryview(cells).cast("B") if cells else None)
