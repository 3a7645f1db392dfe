"""The answers for a GraphMaze, whose places are the numbers of its cells."""

from array import array
from contextlib import ExitStack
from typing import Any

from .._base import machine
from .._base.arguments import Progress, thread_limit, with_default_ends
from .._base.errors import Message, Option
from .._graphs.maze import GraphMaze, GraphRoute, graph_route_of
from .._native.paint import largest
from .._native.search import USUAL_TIES
from .._values.array import Array, new_array
from .._values.integers import integers_of, paired
from .._values.output import Buffer, Output
from .._values.trace import Trace, trace_of
from .answers import Walk, cells_in


def _require_straight(diagonal: bool) -> None:
    if diagonal:
        raise ValueError("diagonal steps are only for a grid of squares, and not for a GraphMaze")


class GraphSubject:
    def __init__(self, maze: GraphMaze, threads: object, progress: Progress | None) -> None:
        thread_limit(threads)
        self.maze, self.passages, self.progress = maze, maze._passages, progress
        self.cells = len(maze.graph)

    def _spots(self, as_drawn: bool) -> memoryview | None:
        graph = self.maze.graph
        return graph._spots("", as_drawn)[0] if graph._tiling or graph._positions else None

    def _cells_of(self, name: str, values: Any) -> "array[int]":
        """Checks some cell numbers. One number counts as a list of one."""
        is_single = hasattr(values, "__index__") and not getattr(values, "ndim", 0)
        numbers, shape = integers_of(name, [values] if is_single else values, "i")
        if len(shape) != 1:
            raise ValueError(f"in a GraphMaze, {name} must be cell numbers, not of shape {shape}")
        for extreme in (min(numbers), largest(memoryview(numbers).cast("B"))) if numbers else ():
            self.maze._cell(f"each of {name}", extreme)
        return numbers

    def report(self) -> tuple[Any, ...]:
        found = self.passages.pieces(progress=self.progress)
        return self.cells, found.pieces, found.loops, 0, found.cut_off, found.on_loop

    def counts(self, unit: str | None) -> dict[str, Any]:
        if unit not in (None, "cells"):
            raise ValueError(f"a GraphMaze has only cells, so unit cannot be {unit!r}")
        found = self.passages.pieces()
        return {
            "unit": "cells",
            "open": self.cells,
            "components": found.pieces,
            "loops": found.loops,
            "longest_route": self.passages.farthest(self.progress)[2],
            **self.passages.texture(self._spots(as_drawn=True)),
        }

    def ends(self, start: Any = None, goal: Any = None) -> tuple[int, int]:
        """By default they are the maze's own, or else its first and last cells."""
        first = self.maze.start if start is None else self.maze._cell("start", start)
        last = self.maze.goal if goal is None else self.maze._cell("goal", goal)
        return with_default_ends(first, last, 0, self.cells - 1)

    def route(
        self, start: Any, goal: Any, diagonal: bool = False, ties: str = USUAL_TIES
    ) -> GraphRoute | None:
        _require_straight(diagonal)
        if ties != USUAL_TIES:
            raise ValueError(Message(Option("ties"), " names directions, which a graph lacks"))
        cells = self.passages.route(*self.ends(start, goal), self.progress)[0]
        return graph_route_of(cells) if cells else None

    def distances(self, start: Any, out: Buffer | None) -> Array:
        first = self.ends(start)[0]
        with ExitStack() as stack:
            if out is None:
                flat = machine.allocate(4 * self.cells, "an array of the distances")
            else:
                flat = stack.enter_context(Output(out, "out", int32=True)).flat((1, self.cells))
            self.passages.fill_distances(first, flat, self.progress)
            return Array._over(flat[:], (self.cells,), "i")

    def farthest_pair(self) -> tuple[int, int]:
        one, other, _ = self.passages.farthest(self.progress)
        return one, other

    def costs(self, starts: Any, goals: Any, diagonal: bool) -> Array:
        _require_straight(diagonal)
        ends = paired(self._cells_of("starts", starts), self._cells_of("goals", goals), width=1)
        costs = new_array((len(ends[0]),), "d", "an array of the costs")
        self.passages.fill_costs(ends, costs._flat, self.progress)
        return costs

    def explore(self, start: Any, goal: Any, method: str) -> Trace:
        ends, spots = self.ends(start, goal), self._spots(False) if method == "astar" else None
        order, found = self.passages.explore(spots, method, ends, self.progress)
        return trace_of(
            self.maze, order, method, ends[1], graph_route_of(found) if found else None, 1
        )

    def walk(self, answer: Any, start: Any, goal: Any, letters: Any, unit: str) -> Walk:
        if letters != "URDL":
            raise ValueError("letters has no use in a GraphMaze, whose answers are cell numbers")
        first, last = self.ends(start, goal)
        cells, best = cells_in(answer, first), self.route(first, last)
        allowed = self.passages.follow(memoryview(cells))
        steps = len(cells) - 1
        reached = allowed == steps and cells[-1] == last
        return Walk(steps, allowed, reached, reached and best is not None and steps == best.steps)

    def difficulty(self, start: Any, goal: Any, least: int) -> tuple[int, int, int] | None:
        cells, decisions, decoy = self.passages.route(*self.ends(start, goal), self.progress, least)
        return (len(cells) // 4 - 1, decisions, decoy) if cells else None

    def adjacency(self, unit: str) -> tuple[Any, Array, Array]:
        lengths = self.cells + 1, 2 * self.passages.size
        firsts, links = (new_array((n,), "i", "the adjacency") for n in lengths)
        self.passages.fill_adjacency(firsts._flat, links._flat, self.progress)
        return self.maze.graph.positions, firsts, links
