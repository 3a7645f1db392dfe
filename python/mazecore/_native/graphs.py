"""A grid as a graph: its adjacency, and the costs of routes."""

from .._base.arguments import Position, Progress, Shape
from .call import Call
from .library import ffi, lib
from .results import taken_over


def adjacency(
    squares: memoryview,
    shape: Shape,
    lattice: Position | None,
    threads: object,
    progress: Progress | None,
) -> list[memoryview]:
    """The positions, the first link of each node, and the links."""
    out = ffi.new("mc_adjacency *")
    with Call(len(squares), progress, threads) as call:
        first = ffi.new("mc_position *", lattice) if lattice else ffi.NULL
        status = lib.mc_run_adjacency(call.grid(squares, shape), first, out, call.control)
        nodes, links = (out.node_count, out.link_count) if status == lib.MC_OK else (0, 0)
        pointers = out.positions, out.firsts, out.neighbours
        results = list(map(taken_over, pointers, (2 * nodes, nodes + 1, links)))
        if status == lib.MC_TOO_LARGE:
            raise ValueError("the graph is too large for int32 indices; use a part of the grid")
        call.require(status)
    return results


def route_costs(
    squares: memoryview,
    shape: Shape,
    ends: tuple[memoryview, memoryview],
    diagonal: bool,
    costs: memoryview,
    threads: object,
    progress: Progress | None,
) -> None:
    count = len(costs) // 8
    # Each query may search the whole grid, but they share its memory.
    with Call(max(len(squares), min(count * len(squares), 1 << 20)), progress, threads) as call:
        if count:
            pairs = (call.pointer(positions, "int32_t[]") for positions in ends)
            fields = *pairs, count, diagonal, call.pointer(costs, "double[]")
            queries = ffi.new("mc_queries *", fields)
            call.require(lib.mc_run_queries(call.grid(squares, shape), queries, call.control))


def diagonal_route(
    squares: memoryview,
    shape: Shape,
    start: Position,
    goal: Position,
    threads: object,
    progress: Progress | None,
) -> memoryview | None:
    route = ffi.new("mc_route *")
    with Call(len(squares), progress, threads) as call:
        status = lib.mc_run_diagonal(call.grid(squares, shape), start, goal, route, call.control)
        positions = taken_over(route.positions, 2 * route.length)
        call.require(status)
    return positions or None


def pick_pairs(
    squares: memoryview,
    shape: Shape,
    seed: int,
    ends: tuple[memoryview, memoryview],
    threads: object,
) -> None:
    with Call(max(len(squares), len(ends[0]), 1024), None, threads) as call:
        pairs = (call.pointer(positions, "int32_t[]") for positions in ends)
        grid, count = call.grid(squares, shape), ends[0].nbytes // 8
        status = lib.mc_run_picking(grid, seed, count, *pairs, call.control)
        if status == lib.MC_NO_ROUTE:
            raise ValueError("no two open squares of the grid are joined, so it has no scenario")
        call.require(status)


def wall_rectangles(squares: memoryview, shape: Shape, progress: Progress | None) -> memoryview:
    out = ffi.new("mc_rectangles *")
    with Call(len(squares), progress) as call:
        status = lib.mc_run_rectangles(call.grid(squares, shape), out, call.control)
        numbers = taken_over(out.numbers, 4 * out.count)
        call.require(status)
    return numbers
