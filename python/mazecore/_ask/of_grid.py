"""The answers for a grid of squares, and for a World."""

from contextlib import ExitStack
from typing import Any

from .._base import machine
from .._base.arguments import Pair, Position, Progress, Shape, choice, part_of, with_default_ends
from .._base.errors import ForPython, Message, Option
from .._make.trace import require_traceable
from .._native import analyze, paint, search
from .._values.array import Array, bands, new_array
from .._values.grid import Grid
from .._values.integers import paired, positions_of, require_open
from .._values.maze import Maze, open_square
from .._values.output import Buffer, Output
from .._values.route import UNITS, Route, require_letters, route_in
from .._values.trace import Trace, trace_of
from .answers import Walk, ways_in

_BAND = 1 << 20


class GridSubject:
    def __init__(self, grid: Any, threads: object, progress: Progress | None) -> None:
        self.grid, self.threads, self.progress = grid, threads, progress

    def report(self) -> tuple[Any, ...]:
        with Grid(self.grid) as source:
            return analyze.check(source.squares, source.shape, self.threads, self.progress)

    def counts(self, unit: str | None) -> dict[str, Any]:
        threads, progress = self.threads, self.progress
        with Grid(self.grid) as source:
            given, lattice = (source.squares, source.shape), _lattice_for(self.grid, source, unit)
            report = analyze.check(*given, threads, part_of(progress, 0, 100))
            counts = analyze.texture(*given, lattice, threads, part_of(progress, 100, 120))
            pair = search.find_farthest_pair(*given, threads, part_of(progress, 120, 1000))
        if progress and not pair:  # a search that finds nothing does not report its end
            progress(1000, 1000)
        return {
            "unit": "cells" if lattice else "squares",
            "longest_route": pair[2] if pair else 0,
            **dict(zip(("open", "components", "loops"), report)),
            **counts,
        }

    def ends(self, start: Any = None, goal: Any = None) -> tuple[Position, Position]:
        with Grid(self.grid) as source:
            return _ends_in(self.grid, source, start, goal)

    def route(self, start: Any, goal: Any, diagonal: bool = False) -> Route | None:
        find = search.diagonal_route if diagonal else search.shortest_route
        with Grid(self.grid) as source:
            require_int32_sides(source)
            ends = _ends_in(self.grid, source, start, goal)
            flat = find(source.squares, source.shape, *ends, self.threads, self.progress)
        return None if flat is None else route_in(self.grid, flat)

    def distances(self, start: Any, out: Buffer | None) -> Array:
        with ExitStack() as stack:
            source = stack.enter_context(Grid(self.grid))
            squares, shape = source.squares, source.shape
            if start is None:
                start = (
                    getattr(self.grid, "_start", None) or _ends_in(self.grid, source, None, None)[0]
                )
            first = open_square("start", start, squares, shape, self.grid)
            if out is None:
                flat = machine.allocate(4 * len(squares), "an array of the distances")
            else:
                flat = stack.enter_context(Output(out, "out", int32=True)).flat(shape)
            unfilled = len(flat) if out is None else 0
            search.fill_distances(
                squares, shape, first, flat, self.threads, self.progress, unfilled
            )
            return Array._over(flat[:], shape, "i")

    def farthest_pair(self) -> tuple[Position, Position]:
        with Grid(self.grid) as source:
            pair = search.find_farthest_pair(
                source.squares, source.shape, self.threads, self.progress
            )
        if pair is None:
            raise ValueError("grid has no open square, so it has no farthest pair")
        return pair[0], pair[1]

    def costs(self, starts: Any, goals: Any, diagonal: bool) -> Array:
        ends = paired(positions_of("starts", starts), positions_of("goals", goals), width=2)
        with Grid(self.grid) as source:
            require_int32_sides(source)
            source.validate()
            given = source.squares, source.shape
            for name, positions in zip(("starts", "goals"), ends):
                require_open(name, positions, *given, grid=self.grid)
            costs = new_array((len(ends[0]) // 2,), "d", "an array of the costs")
            search.route_costs(*given, ends, diagonal, costs._flat, self.threads, self.progress)
        return costs

    def explore(self, start: Any, goal: Any, method: str) -> Trace:
        maze = self.grid if isinstance(self.grid, Maze) else Maze(self.grid)
        require_traceable(maze.shape)
        ends = ends_of(maze, start, goal)
        order, found = search.search_order(maze._flat, maze.shape, method, ends, self.progress)
        return trace_of(maze, order, method, ends[1], route_in(maze, found) if found else None)

    def walk(self, answer: Any, start: Any, goal: Any, letters: str, unit: str) -> Walk:
        require_letters(letters, (4,))
        pitch = 2 if unit == "cells" else 1
        with Grid(self.grid) as source:
            source.validate()
            first, last = _ends_in(self.grid, source, start, goal)
            best = self.route(first, last)
            fewest = best.steps if best else -1
            if best and pitch == 2:
                first, last, fewest = _in_cells(best, source, _lattice_for(self.grid, source, None))
            ways = ways_in(answer, letters, first, pitch)
            steps = bytearray(pitch * len(ways))
            steps[::pitch] = steps[pitch - 1 :: pitch] = ways
            allowed, end = paint.follow(source.squares, source.shape, first, bytes(steps))
        return Walk(len(ways), allowed // pitch, end == last, fewest)

    def difficulty(self, start: Any, goal: Any) -> tuple[int, int, int] | None:
        if (route := type(self)(self.grid, None, None).route(start, goal)) is None:
            return None
        with Grid(self.grid) as source:
            if len(source.squares) >= 2**32:
                raise ValueError("difficulty takes a grid of under 2**32 squares")
            positions = route._positions._flat
            return route.steps, *search.decoys(
                source.squares, source.shape, positions, self.progress
            )

    def adjacency(self, unit: str) -> tuple[Array, Array, Array]:
        with Grid(self.grid) as source:
            lattice = _lattice_for(self.grid, source, unit)
            given = source.squares, source.shape, lattice, self.threads, self.progress
            positions, *lists = analyze.adjacency(*given)
        firsts, links = (Array._over(flat, (len(flat) // 4,), "i") for flat in lists)
        return Array._over(positions, (len(positions) // 8, 2), "i"), firsts, links


class WorldSubject(GridSubject):
    """A World is built for every question but that of its route."""

    def route(self, start: Any, goal: Any, diagonal: bool = False) -> Route | None:
        if self.grid.doors == "tree":  # a perfect maze has no room for a diagonal step
            listed: Route = self.grid.route(start, goal)._listed(self.threads, self.progress)
            return listed
        advice = "with doors='all', solve a window that reaches 400 squares beyond both ends"
        machine.require_memory(self.grid.shape[0] * self.grid.shape[1], "the whole world", advice)
        return super().route(start, goal, diagonal)


def _lattice_for(grid: object, source: Grid, unit: str | None) -> Position | None:
    """The position of the first cell, or None if squares are to be counted."""
    if unit is not None and choice("unit", unit, UNITS) == "squares":
        return None
    if isinstance(grid, Maze):
        lattice = grid.lattice
    else:
        lattice = analyze.infer_lattice(source.squares, source.shape)
    if unit and lattice is None:
        raise ValueError(
            Message(
                Option("unit", "cells"),
                " needs to know which squares are cells, and no single lattice fits this grid",
                ForPython("; name the first cell with Maze(grid, lattice=(row, col))"),
            )
        )
    return lattice


def require_int32_sides(source: Grid) -> None:
    if max(source.shape) >= 2**31:
        raise ValueError(f"grid has shape {source.shape}; a route needs sides under 2**31")


def _ends_in(
    grid: object, source: Grid, start: Pair | None, goal: Pair | None
) -> tuple[Position, Position]:
    if isinstance(grid, Maze):
        start = grid.start if start is None else start
        goal = grid.goal if goal is None else goal
    first, last = (
        None if end is None else open_square(name, end, source.squares, source.shape, grid)
        for name, end in (("start", start), ("goal", goal))
    )
    if first and last:
        return first, last
    gaps = _gaps(source.squares, source.shape)
    if len(gaps) == 1:
        raise ValueError(
            Message(
                f"the outer wall has only one gap, at {gaps[0]}, so the ends are unknown; give ",
                Option("start", ""),
                " and ",
                Option("goal", ""),
                " to solve",
                ForPython(" or to Maze"),
                ", or save the maze in a format that keeps its ends, such as png or text",
            )
        )
    return with_default_ends(
        first, last, *(gaps if len(gaps) == 2 else _first_and_last_open(source))
    )


def ends_of(
    maze: Maze, start: Pair | None = None, goal: Pair | None = None
) -> tuple[Position, Position]:
    """The ends that `solve` would use."""
    return GridSubject(maze, 1, None).ends(start, goal)


def ends_are_gaps(maze: Maze, start: Position | None, goal: Position | None) -> bool:
    """Whether `solve` would find just these ends from the squares alone."""
    return _gaps(maze._flat, maze.shape) == [start, goal]


def _gaps(squares: memoryview, shape: Shape) -> list[Position]:
    """The first square of each gap in the outer wall, up to three of them."""
    rows, cols = shape
    # A grid with an open corner has no outer wall to speak of.
    if min(rows, cols) < 3 or 0 in (squares[0], squares[cols - 1], squares[-cols], squares[-1]):
        return []
    gaps: list[Position] = []
    for first, step, count in (
        (0, 1, cols),
        (-cols, 1, cols),
        (0, cols, rows),
        (cols - 1, cols, rows),
    ):
        side, at = squares[first::step][:count].tobytes(), 0
        while len(gaps) < 3 and (at := side.find(b"\1\0", at) + 1):
            gaps.append(divmod(first % len(squares) + at * step, cols))
    return sorted(gaps)


def _first_open(source: Grid) -> int:
    """The offset of the first open square."""
    first = next((at + band.find(0) for at, band in bands(source.squares) if 0 in band), None)
    if first is None:
        source.validate()
        raise ValueError("grid has no open square, so a route has nowhere to start")
    return first


def _first_and_last_open(source: Grid) -> list[Position]:
    squares, first = source.squares, _first_open(source)
    end = len(squares)
    while end and (last := squares[max(0, end - _BAND) : end].tobytes().rfind(0)) < 0:
        end = max(0, end - _BAND)
    return [divmod(at, source.shape[1]) for at in (first, max(0, end - _BAND) + last)]


def _is_entrance(end: Position, cell: Position, source: Grid) -> bool:
    """An entrance leads from its cell to the edge, or to the wall of a mask or of padding."""
    (rows, cols), row, col = source.shape, 2 * end[0] - cell[0], 2 * end[1] - cell[1]
    is_inside = 0 < end[0] < rows - 1 and 0 < end[1] < cols - 1
    return not is_inside or source.squares[row * cols + col] == 1


def _in_cells(
    route: Route, source: Grid, lattice: Position | None
) -> tuple[Position, Position, int]:
    first, last, moves = route._between_cells(lattice)
    for name, end, cell in (("start", route[0], first), ("goal", route[-1], last)):
        if end != cell and not _is_entrance(end, cell, source):
            raise ValueError(f"{name} {end} is neither a cell nor an entrance; use unit='squares'")
    return first, last, len(moves)
