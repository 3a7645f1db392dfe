"""What check, solve, distances, farthest_pair and stats do for a GraphMaze."""

from contextlib import ExitStack
from typing import Any

from .._base import machine
from .._base.arguments import Progress, with_default_ends
from .._graphs.maze import GraphMaze, GraphRoute, graph_route_of
from .._values.array import Array
from .._values.output import Buffer, Output


def ends_of(maze: GraphMaze, start: Any = None, goal: Any = None) -> tuple[int, int]:
    """By default the maze's own, or else its first and last cells."""
    first = maze.start if start is None else maze._cell("start", start)
    last = maze.goal if goal is None else maze._cell("goal", goal)
    return with_default_ends(first, last, 0, len(maze.graph) - 1)


def solve(
    maze: Any, start: Any, goal: Any, diagonal: bool, progress: Progress | None
) -> GraphRoute | None:
    if diagonal:
        raise ValueError("diagonal steps are only for a grid of squares, and not for a GraphMaze")
    cells = maze._passages.route(*ends_of(maze, start, goal), progress)[0]
    return graph_route_of(cells) if cells else None


def distances(maze: Any, start: Any, out: Buffer | None, progress: Progress | None) -> Array:
    first, cells = maze._cell("start", start), len(maze.graph)
    with ExitStack() as stack:
        if out is None:
            flat = machine.allocate(4 * cells, "an array of the distances")
        else:
            flat = stack.enter_context(Output(out, "out", int32=True)).flat((1, cells))
        maze._passages.fill_distances(first, flat, progress)
        return Array._over(flat[:], (cells,), "i")


def report(maze: Any, progress: Progress | None) -> tuple[Any, ...]:
    found = maze._passages.pieces(progress=progress)
    return len(maze.graph), found.pieces, found.loops, 0, found.cut_off, found.on_loop


def counts(maze: Any, unit: str | None, progress: Progress | None) -> dict[str, Any]:
    if unit not in (None, "cells"):
        raise ValueError(f"a GraphMaze has only cells, so unit cannot be {unit!r}")
    graph, passages = maze.graph, maze._passages
    spots = graph._spots("", as_drawn=True)[0] if graph._tiling or graph._positions else None
    whole = dict(zip(("open", "components", "loops"), report(maze, None)))
    longest = passages.farthest(progress=progress)[2]
    return {"unit": "cells", "longest_route": longest, **whole, **passages.texture(spots)}
