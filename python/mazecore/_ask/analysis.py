"""Whether a grid is a perfect maze, and what its texture is."""

from typing import NamedTuple, SupportsIndex

from .._base.arguments import Position, Progress, callback, choice, part_of, thread_limit
from .._base.errors import ForPython, Message, Option
from .._native import analyze, search
from .._values.grid import Grid, GridLike, OnGraph
from .._values.maze import Maze
from .._values.route import UNITS


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


class Report(NamedTuple):
    """What `check` found. It is true if the grid is perfect, and `str` says why or why not.

    Attributes:
        open: The number of open squares.
        components: The number of groups of open squares with no route between them.
        loops: The number of independent loops. An open 2 x 2 block is one.
        first: An open square, or None.
        cut_off: A square with no route to `first`, or None.
        on_loop: A square on a loop, or None.

    >>> report = mazecore.check([[0, 1, 0]])
    >>> bool(report), report.components, report.cut_off
    (False, 2, (0, 2))
    """

    open: int
    components: int
    loops: int
    first: Position | None
    cut_off: Position | None
    on_loop: Position | None

    @property
    def perfect(self) -> bool:
        """Whether any two open squares have exactly one route between them."""
        return self.components == 1 and self.loops == 0

    def __bool__(self) -> bool:
        return self.perfect

    def __str__(self) -> str:
        unit = "square" if isinstance(self.first, tuple) else "cell"
        if self.perfect:
            return f"perfect: {counted(self.open, f'open {unit}')}, all connected, with no loop"
        if not self.open:
            return "not perfect: no square is open"
        faults = []
        if self.loops:
            which = "through" if self.loops == 1 else "one of them through"
            faults.append(f"{counted(self.loops, 'loop')}, {which} {unit} {self.on_loop}")
        if self.components > 1:
            faults.append(
                f"{self.components:,} separate parts: {unit} {self.cut_off} is cut off from "
                f"{unit} {self.first}"
            )
        return f"not perfect: {'; '.join(faults)}"


class Stats(NamedTuple):
    """What `stats` counted. `str` shows it as a table.

    Attributes:
        unit: What the next six count: "cells" or "squares".
        isolated, dead_ends: Those with no way out, and with one.
        straights, turns: Those with two ways out that are opposite, and that are not.
        junctions, crossings: Those with three ways out, and with four.
        open, components, loops: As in a `Report`.
        longest_route: The steps between the two squares of `farthest_pair`.

    >>> counts = mazecore.stats(mazecore.generate(21, seed=1))
    >>> counts.unit, counts.dead_ends, counts.longest_route
    ('cells', 12, 166)
    """

    unit: str
    isolated: int
    dead_ends: int
    straights: int
    turns: int
    junctions: int
    crossings: int
    open: int
    components: int
    loops: int
    longest_route: int

    def __str__(self) -> str:
        kinds = self._asdict()
        names = "dead_ends", "straights", "turns", "junctions", "crossings", "isolated"
        total = sum(kinds[name] for name in names) or 1
        rows = [
            (
                "open",
                self.open,
                " cells" if self.unit == "cells" and self.open == total > 1 else " squares",
            ),
            *((name, kinds[name], f" {self.unit} ({kinds[name] / total:.1%})") for name in names),
            ("components", self.components, ""),
            ("loops", self.loops, ""),
            ("longest route", self.longest_route, " steps"),
        ]
        width = len(f"{max(self.open, self.loops):,}")
        return "\n".join(f"{a.replace('_', ' '):<14}{b:>{width},}{c}" for a, b, c in rows)


def check(
    grid: GridLike, *, threads: SupportsIndex | None = None, progress: Progress | None = None
) -> Report:
    """Count the open squares, components and loops of any grid, in a few rows of memory.

    For a GraphMaze, the report counts and names cells.

    >>> print(mazecore.check(mazecore.generate(21, loops=2, seed=1)))
    not perfect: 2 loops, one of them through square (4, 20)
    """
    if isinstance(grid, OnGraph):
        from . import graph_subject

        thread_limit(threads)
        return Report(*graph_subject.report(grid, progress))
    with Grid(grid) as source:
        return Report(*analyze.check(source.squares, source.shape, threads, progress))


def lattice_for(grid: GridLike, source: Grid, unit: str | None) -> Position | None:
    """The first cell, unless squares are to be counted."""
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


def stats(
    grid: GridLike,
    *,
    unit: str | None = None,
    threads: SupportsIndex | None = None,
    progress: Progress | None = None,
) -> Stats:
    """Count the dead ends, turns, loops and more of any grid or GraphMaze.

    `unit` is "cells" or "squares". By default it is cells, if the grid has a lattice.

    >>> mazecore.stats(mazecore.generate(21, algorithm="kruskal", seed=1)).dead_ends
    33
    """
    callback(progress)
    if isinstance(grid, OnGraph):
        from . import graph_subject

        thread_limit(threads)
        return Stats(**graph_subject.counts(grid, unit, progress))
    with Grid(grid) as source:
        squares, shape, lattice = source.squares, source.shape, lattice_for(grid, source, unit)
        report = Report(*analyze.check(squares, shape, threads, part_of(progress, 0, 100)))
        counts = analyze.texture(squares, shape, lattice, threads, part_of(progress, 100, 120))
        pair = search.find_farthest_pair(squares, shape, threads, part_of(progress, 120, 1000))
    if progress and not pair:  # a search that finds nothing does not report its end
        progress(1000, 1000)
    return Stats(
        unit="cells" if lattice else "squares",
        open=report.open,
        components=report.components,
        loops=report.loops,
        longest_route=pair[2] if pair else 0,
        **counts,
    )
