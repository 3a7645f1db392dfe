"""The answers for a grid of squares, and for a World."""

from array import array
from contextlib import ExitStack, closing
from typing import Any

from .._base import machine
from .._base.arguments import Pair, Position, Progress, Shape, choice, part_of, with_default_ends
from .._base.errors import ForPython, Message, Option
from .._base.threads import threads_for
from .._make.trace import require_traceable
from .._native import analyze, router, search
from .._native.call import MOST_SMALL_SQUARES, BadSquareError
from .._native.grid import Squares, find_bad_square
from .._native.search import USUAL_TIES
from .._native.ways import ways_between
from .._values.array import Array, new_array
from .._values.grid import Grid
from .._values.integers import paired, positions_of, require_open
from .._values.maze import Maze, open_square
from .._values.output import Buffer, Output
from .._values.route import UNITS, Route, route_in, spelling
from .._values.trace import Trace, trace_of
from .._world.bands import packed_bands
from .._world.world import World
from .answers import Walk, answer_for_grid, lexicon_of
from .scoring import scored

_BAND = 1 << 16


class GridSubject:
    def __init__(self, grid: Any, threads: object, progress: Progress | None) -> None:
        self.grid, self.threads, self.progress = grid, threads, progress

    def _stored(self) -> Grid:
        """For the questions that can be answered from bits."""
        return Grid(self.grid, keeps_bits=True)

    def report(self) -> tuple[Any, ...]:
        with self._stored() as source:
            return analyze.check(source.stored, self.threads, self.progress)

    def counts(self, unit: str | None) -> dict[str, Any]:
        threads, progress = self.threads, self.progress
        with self._stored() as source:
            given, lattice = source.stored, _lattice_for(self.grid, source, unit)
            report = analyze.check(given, threads, part_of(progress, 0, 100))
            counts = analyze.texture(given, lattice, threads, part_of(progress, 100, 120))
            pair = search.find_farthest_pair(given, threads, part_of(progress, 120, 1000))
        if progress and not pair:  # a search that finds nothing does not report its end
            progress(1000, 1000)
        return {
            "unit": "cells" if lattice else "squares",
            "longest_route": pair[2] if pair else 0,
            **dict(zip(("open", "components", "loops"), report)),
            **counts,
        }

    def ends(self, start: Any = None, goal: Any = None) -> tuple[Position, Position]:
        with self._stored() as source:
            return _ends_in(self.grid, source.stored, start, goal)

    def route(
        self, start: Any, goal: Any, diagonal: bool = False, ties: str = USUAL_TIES
    ) -> Route | None:
        with Grid(self.grid) if diagonal else self._stored() as source:
            require_int32_sides(source)
            first, last = _ends_in(self.grid, source.stored, start, goal)
            how = diagonal, ties, self.threads, self.progress
            ways = search.shortest_route(source.stored, first, last, *how)
        return None if ways is None else route_in(self.grid, source.shape, first, ways)

    def distances(self, start: Any, out: Buffer | None) -> Array:
        with ExitStack() as stack:
            source = stack.enter_context(self._stored())
            squares, shape = source.stored, source.shape
            if start is None:
                own = self.grid.start if isinstance(self.grid, (Maze, World)) else None
                start = own or _ends_in(self.grid, source.stored, None, None)[0]
            first = open_square("start", start, squares, self.grid)
            if out is None:
                flat = machine.allocate(4 * squares.area, "an array of the distances")
            else:
                flat = stack.enter_context(Output(out, "out", int32=True)).flat(shape)
            unfilled = len(flat) if out is None else 0
            search.fill_distances(squares, first, flat, self.threads, self.progress, unfilled)
            return Array._over(flat[:], shape, "i")

    def farthest_pair(self) -> tuple[Position, Position]:
        with self._stored() as source:
            pair = search.find_farthest_pair(source.stored, self.threads, self.progress)
        if pair is None:
            raise ValueError("grid has no open square, so it has no farthest pair")
        return pair[0], pair[1]

    def costs(self, starts: Any, goals: Any, diagonal: bool) -> Array:
        with Grid(self.grid) as source:
            require_int32_sides(source)
            source.validate()
            given = source.squares, source.shape
            ends = open_ends(self.grid, *given, starts, goals)
            costs = new_array((len(ends[0]) // 2,), "d", "an array of the costs")
            router.route_costs(*given, ends, diagonal, costs._flat, self.threads, self.progress)
        return costs

    def explore(self, start: Any, goal: Any, method: str) -> Trace:
        is_constant = isinstance(self.grid, Maze) and not self.grid._is_view
        maze = self.grid if is_constant else Maze(self.grid)
        require_traceable(maze.shape)
        ends = ends_of(maze, start, goal)
        order, found = search.search_order(maze._flat, maze.shape, method, ends, self.progress)
        route = route_in(maze, maze.shape, ends[0], ways_between(found)) if found else None
        return trace_of(maze, order, method, ends[1], route)

    def walk(self, answer: Any, start: Any, goal: Any, letters: Any, unit: str) -> Walk:
        lexicon, lattice = lexicon_of(spelling(letters, (4,))), None
        with Grid(self.grid) as source:
            source.validate()
            first, last = _ends_in(self.grid, source.stored, start, goal)
            best = self.route(first, last)
            fewest = best.steps if best else -1
            if unit == "cells":
                lattice = _lattice_for(self.grid, source, None)
                first, last, fewest = (
                    _in_cells(best, source, lattice) if best else (first, first, -1)
                )
                lattice, fewest = (first[0] % 2, first[1] % 2), 2 * fewest
            ends = {"starts": first, "goals": last, "fewest": [fewest]}
            given = {name: array("i", numbers) for name, numbers in ends.items()}
            answers = answer_for_grid(answer, source.shape)
            found = scored(source.squares, (1, *source.shape), given, lattice, answers, lexicon)
        steps, fault, reached = (
            found["steps"][0],
            found["fault"][0],
            fewest >= 0 and found["reached"][0],
        )
        return Walk(steps, steps if fault < 0 else fault, reached, reached and found["shortest"][0])

    def difficulty(self, start: Any, goal: Any, least: int) -> tuple[int, int, int] | None:
        if (route := type(self)(self.grid, None, None).route(start, goal)) is None:
            return None
        with Grid(self.grid) as source:
            if len(source.squares) >= 2**32:
                raise ValueError("difficulty takes a grid of under 2**32 squares")
            positions = route._positions._flat
            lattice = _lattice_for(self.grid, source, None) if least else None
            return route.steps, *search.decoys(
                source.squares, source.shape, positions, least, lattice, self.progress
            )

    def adjacency(self, unit: str) -> tuple[Array, Array, Array]:
        with Grid(self.grid) as source:
            lattice = _lattice_for(self.grid, source, unit)
            given = source.squares, source.shape, lattice, self.threads, self.progress
            positions, *lists = analyze.adjacency(*given)
        firsts, links = (Array._over(flat, (len(flat) // 4,), "i") for flat in lists)
        return Array._over(positions, (len(positions) // 8, 2), "i"), firsts, links


class WorldSubject(GridSubject):
    """A World is built for every question but `check` and that of its route."""

    def _stored(self) -> Grid:
        return Grid(self.grid._built(self.threads), keeps_bits=True)

    def explore(self, start: Any, goal: Any, method: str) -> Trace:
        require_traceable(self.grid.shape)
        return GridSubject(self.grid._built(1), 1, self.progress).explore(start, goal, method)

    def report(self) -> tuple[Any, ...]:
        (rows, cols), done = self.grid.shape, 0
        threads = threads_for(rows * cols, self.threads)
        with (
            closing(analyze.Checker(cols, threads)) as checker,
            closing(packed_bands(self.grid, threads)) as bands,
        ):
            for band in bands:
                checker.feed(band)
                done += Squares.of_rows(band, cols, True).area
                if self.progress:
                    self.progress(done, rows * cols)
            return checker.finish()

    def route(
        self, start: Any, goal: Any, diagonal: bool = False, ties: str = USUAL_TIES
    ) -> Route | None:
        if self.grid.doors == "tree":  # its posts leave no room for a diagonal step
            listed: Route = self.grid.route(start, goal)._listed(self.threads, self.progress, ties)
            return listed
        advice = "with doors='all', solve a window that reaches 400 squares beyond both ends"
        machine.require_memory(self.grid.shape[0] * self.grid.shape[1], "the whole world", advice)
        return super().route(start, goal, diagonal, ties)


def _lattice_for(grid: object, source: Grid, unit: str | None) -> Position | None:
    """The position of the first cell, or None if squares are to be counted."""
    if unit is not None and choice("unit", unit, UNITS) == "squares":
        return None
    lattice = (
        grid.lattice if isinstance(grid, (Maze, World)) else analyze.infer_lattice(source.stored)
    )
    if unit and lattice is None:
        raise ValueError(
            Message(
                Option("unit", "cells"),
                " needs to know which squares are cells, and no single lattice fits this grid",
                ForPython("; name the first cell with Maze(grid, lattice=(row, col))"),
            )
        )
    return lattice


def open_ends(
    grid: object, squares: memoryview, shape: Shape, starts: Any, goals: Any
) -> tuple[memoryview, memoryview]:
    """As many starts as goals, as int32 pairs."""
    ends = paired(positions_of("starts", starts), positions_of("goals", goals), width=2)
    for name, positions in zip(("starts", "goals"), ends):
        require_open(name, positions, squares, shape, grid=grid)
    return ends


def require_int32_sides(source: Grid) -> None:
    if max(source.shape) >= 2**31:
        raise ValueError(f"grid has shape {source.shape}; a route needs sides under 2**31")


def _ends_in(
    grid: object, squares: Squares, start: Pair | None, goal: Pair | None
) -> tuple[Position, Position]:
    if isinstance(grid, (Maze, World)):
        start = grid.start if start is None else start
        goal = grid.goal if goal is None else goal
    first = None if start is None else open_square("start", start, squares, grid)
    last = None if goal is None else open_square("goal", goal, squares, grid)
    if first and last:
        return first, last
    gaps, advice = gaps_in(squares), ""
    if not (doubt := getattr(grid, "_doubt", None)) and len(gaps) == 1:
        doubt = f"the outer wall has only one gap, at {gaps[0]}"
        advice = ", or save the maze in a format that keeps its ends, such as png or text"
    if doubt:
        raise ValueError(
            Message(
                f"{doubt}, so the ends are unknown; give ",
                Option("start", ""),
                " and ",
                Option("goal", ""),
                " to solve",
                ForPython(" or to Maze"),
                advice,
            )
        )
    return with_default_ends(
        first, last, *(gaps if len(gaps) == 2 else _first_and_last_open(squares))
    )


def small_route(maze: Any, start: Pair | None, goal: Pair | None) -> Route | None:
    """The route in a small Maze, for which the general way would take most of the time.

    None leaves the question to that way, which words the errors.
    """
    squares, shape = maze._memory, maze._shape
    if len(squares) > MOST_SMALL_SQUARES or maze._packed or maze._is_view:
        return None
    if start is not None or goal is not None or maze._doubt:
        start, goal = _ends_in(maze, maze._squares, start, goal)
    elif (start := maze._start) is (goal := maze._goal) is None and not squares[0] | squares[-1]:
        start, goal = (0, 0), (shape[0] - 1, shape[1] - 1)  # as in a maze with no border
    elif not (start and goal):
        start, goal = _ends_in(maze, maze._squares, None, None)
    ways = search.small_route(squares, shape, start, goal)
    return None if ways is None else route_in(maze, shape, start, ways)


def ends_of(
    maze: Maze, start: Pair | None = None, goal: Pair | None = None
) -> tuple[Position, Position]:
    """The ends that `solve` would use."""
    return GridSubject(maze, 1, None).ends(start, goal)


def ends_are_gaps(grid: Maze | World, start: Position | None, goal: Position | None) -> bool:
    """Whether `solve` would find just these ends from the squares alone."""
    if isinstance(grid, Maze):
        return gaps_in(grid._squares) == [start, goal]
    gaps = [(row, col) for row, col in grid._ends or () if (row + col) % 2]
    return sorted(gaps) == [start, goal]


def gaps_in(squares: Squares) -> list[Position]:
    """The first square of each gap in the outer wall, up to three of them."""
    rows, cols = squares.shape
    corners = map(squares.at, (0, 0, rows - 1, rows - 1), (0, cols - 1, 0, cols - 1))
    # A grid with an open corner has no outer wall to speak of.
    if min(rows, cols) < 3 or 0 in corners:
        return []
    gaps: list[Position] = []
    lines = (0, None), (None, cols - 1), (rows - 1, None), (None, 0)
    for side, (row, col) in zip(squares.sides(), lines):
        at = 0
        while len(gaps) < 3 and (at := side.find(b"\1\0", at) + 1):
            gaps.append((at if row is None else row, at if col is None else col))
    return sorted(gaps)


def _first_and_last_open(squares: Squares) -> list[Position]:
    rows, cols = squares.shape
    if not (squares.at(0, 0) or squares.at(rows - 1, cols - 1)):  # as in a maze with no border
        return [(0, 0), (rows - 1, cols - 1)]
    found, height = [], max(1, _BAND // cols)
    tops = range(0, rows, height)
    for order, find in ((tops, bytes.find), (tops[::-1], bytes.rfind)):
        for top in order:
            if (at := find(squares.band(top, height), 0)) >= 0:
                found.append(divmod(top * cols + at, cols))
                break
        else:
            if not squares.packed and find_bad_square(squares.view) is not None:
                raise BadSquareError
            raise ValueError("grid has no open square, so a route has nowhere to start")
    return found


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
