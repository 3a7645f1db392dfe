"""Whether a grid is a perfect maze, and what its texture is."""

from itertools import compress
from typing import Any, Literal, NamedTuple, SupportsIndex, overload

from .._base.arguments import Position, Progress, counted, flag
from .._base.errors import Message, Option
from .._base.publishing import public
from .._graphs.maze import GraphMaze
from .._values.batch import Batch
from .._values.grid import Grid, GridLike
from .._values.maze import Maze
from .._values.route import Unit
from .._values.stack import is_stack
from .._world.world import World
from .strict import flaws_in
from .subject import BatchSubject, subject_of


@public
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


@public
class StrictReport(Report):
    """What `check` found with `strict`. It is perfect only if it also has no `faults`.

    Attributes:
        faults: A phrase for each way in which the lattice or the border falls short.

    >>> mazecore.check([[1] * 5, [1, 0, 1, 1, 1], [1] * 5], strict=True).faults
    ('1 cell not carved, the first at square (1, 3)',)
    """

    faults: tuple[str, ...]

    @property
    def perfect(self) -> bool:
        """Whether it is a perfect maze that fills its lattice, with at most two gaps."""
        return super().perfect and not self.faults

    def __repr__(self) -> str:
        return f"{super().__repr__()[:-1]}, faults={self.faults!r})"

    def __str__(self) -> str:
        plain = Report(*self)
        if not self.faults:
            return str(plain)
        return ("not perfect: " if plain else f"{plain}; ") + "; ".join(self.faults)


@public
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


@public
class BatchReport(Report):
    """What `check` found in several grids. It is true if all of them are perfect.

    `open`, `components` and `loops` are sums. The three squares are in the first imperfect maze, or
    else in the first maze.

    Attributes:
        mazes, imperfect: How many mazes there are, and how many of them are not perfect.
        first_imperfect: The number of the first such maze, or None.

    >>> report = mazecore.check(mazecore.generate_batch(3, 5, loops=1))
    >>> report.mazes, report.imperfect, report.loops
    (3, 3, 3)
    """

    mazes: int
    imperfect: int
    first_imperfect: int | None
    _example: Report

    @property
    def perfect(self) -> bool:
        """Whether every maze is perfect."""
        return not self.imperfect

    def __repr__(self) -> str:
        return f"<BatchReport: {self.imperfect:,} of {counted(self.mazes, 'maze')} not perfect>"

    def __str__(self) -> str:
        if self.perfect:
            return f"perfect: all {counted(self.mazes, 'maze')}"
        return (
            f"not perfect: {self.imperfect:,} of {counted(self.mazes, 'maze')}\n"
            f"maze {self.first_imperfect} is {self._example}"
        )


def _check_several(subject: BatchSubject, strict: bool) -> BatchReport:
    sums, batch = subject.totals(measures=False), subject.batch
    imperfect, firsts = sums.imperfect, [sums.first_imperfect] if sums.imperfect else []
    if strict and len(batch):
        _, rows, cols = batch.grids.shape
        is_flawed = flaws_in(batch.grids._flat, (rows, cols), batch[0].lattice).is_flawed
        if flawed := list(compress(range(len(batch)), is_flawed)):
            imperfect += len(flawed) - check(batch.take(flawed), threads=subject.threads).imperfect
            firsts.append(flawed[0])
    first = min(firsts, default=None)
    example = check(batch[first or 0], strict=strict, threads=subject.threads)
    report = BatchReport(sums.open, sums.components, sums.loops, *example[3:])
    report.mazes, report.imperfect = len(batch), imperfect
    report.first_imperfect, report._example = first, example
    return report


def _check_strictly(grid: Any, threads: object, progress: Progress | None) -> StrictReport:
    if isinstance(grid, GraphMaze):
        cause = " has no use for a GraphMaze, whose check always counts every cell"
        raise ValueError(Message(Option("strict"), cause))
    report = StrictReport(*subject_of(grid, threads, progress).report())
    with Grid(grid) as source:
        known = grid.lattice if isinstance(grid, (Maze, World)) else None
        report.faults = flaws_in(source.squares, source.shape, known).faults
    return report


@overload
def check(  # type: ignore[overload-overlap]
    grid: Batch,
    *,
    strict: bool = False,
    threads: SupportsIndex | None = None,
    progress: Progress | None = None,
) -> BatchReport: ...
@overload
def check(
    grid: GridLike,
    *,
    strict: Literal[True],
    threads: SupportsIndex | None = None,
    progress: Progress | None = None,
) -> StrictReport: ...
@overload
def check(
    grid: GridLike | GraphMaze,
    *,
    strict: bool = False,
    threads: SupportsIndex | None = None,
    progress: Progress | None = None,
) -> Report: ...
def check(
    grid: GridLike | GraphMaze,
    *,
    strict: bool = False,
    threads: SupportsIndex | None = None,
    progress: Progress | None = None,
) -> Report:
    """Count the open squares, components and loops of any grid, in a few rows of memory.

    For a GraphMaze, the report counts and names cells. A Batch or a 3-D array gives a BatchReport.
    `strict` also demands that every cell is open, that every post is wall, and that an outer wall
    has at most two gaps. It gives a StrictReport.

    >>> print(mazecore.check(mazecore.generate(21, loops=2, seed=1)))
    not perfect: 2 loops, one of them through square (4, 20)
    """
    strict = flag("strict", strict)
    if is_stack(grid):
        return _check_several(BatchSubject(grid, threads, progress), strict)
    if strict:
        return _check_strictly(grid, threads, progress)
    return Report(*subject_of(grid, threads, progress).report())


def stats(
    grid: GridLike | GraphMaze,
    *,
    unit: Unit | None = None,
    threads: SupportsIndex | None = None,
    progress: Progress | None = None,
) -> Stats:
    """Count the dead ends, turns, loops and more of any grid or GraphMaze.

    `unit` is "cells" or "squares". By default it is cells, if the grid has a lattice. For a Batch
    or a 3-D array the counts are sums, and `longest_route` is the longest in any maze.

    >>> mazecore.stats(mazecore.generate(21, algorithm="kruskal", seed=1)).dead_ends
    33
    """
    subject = (BatchSubject if is_stack(grid) else subject_of)(grid, threads, progress)
    return Stats(**subject.counts(unit))
