"""Routes, distances and searches in any grid."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from .._base import machine
from .._base.arguments import Position, Progress, Shape
from .call import CHARACTERS, Call, cpu, ffi, lib, position_of, taken_over
from .grid import Squares

METHODS = {"bfs": lib.MC_BREADTH_FIRST, "dfs": lib.MC_DEPTH_FIRST, "astar": lib.MC_A_STAR}
USUAL_TIES = "NESW"


@cache
def ties_to_c(ties: str) -> int:
    """The mc_ties for an order of the four letters."""

    def table(order: str) -> int:
        ways = list(map(USUAL_TIES.index, order))
        return sum(
            next(w for w in ways if ways_set >> w & 1) << 2 * ways_set for ways_set in range(1, 16)
        )

    return table(ties) ^ table(USUAL_TIES)


def shortest_route(
    squares: Squares,
    start: Position,
    goal: Position,
    diagonal: bool,
    ties: str,
    threads: object,
    progress: Progress | None,
) -> memoryview | None:
    """The way of each step. With `diagonal`, the squares are bytes."""
    route = ffi.new("mc_ways *")
    with Call(squares.area, progress, threads) as call:
        run, grid = (
            (lib.mc_run_diagonal, call.grid(squares.view, squares.shape))
            if diagonal
            else (lib.mc_run_route, squares.to_c(call))
        )
        status = run(grid, start, goal, ties_to_c(ties), route, call.control)
        ways = ways_in(route)
        call.require(status)
    return ways


def ways_in(route: Any) -> memoryview | None:
    """Takes over the memory of an mc_ways."""
    return taken_over(route.ways, route.steps, item_size=1) if route.ways else None


def small_route(squares: memoryview, shape: Shape, start: Position, goal: Position) -> bytes | None:
    """`shortest_route` for bytes that are soon searched. It gives None for any failure too."""
    (rows, cols), ways = shape, ffi.new(CHARACTERS, len(squares))
    first, last = start[0] * cols + start[1], goal[0] * cols + goal[1]
    steps = lib.mc_solve_small(squares.tobytes(), rows, cols, first, last, ways, cpu())
    return None if steps < 0 else ffi.unpack(ways, steps)


def fill_distances(
    squares: Squares,
    start: Position,
    out: memoryview,
    threads: object,
    progress: Progress | None,
    unfilled: int,
) -> None:
    with Call(squares.area, progress, threads, unfilled=unfilled) as call:
        steps = call.pointer_to_fill(out, "int32_t[]")
        if int(ffi.cast("uintptr_t", steps)) % 4:
            raise ValueError("out is not aligned for int32; start it at a multiple of 4 bytes")
        status = lib.mc_run_distances(squares.to_c(call), start, steps, call.control)
        if status == lib.MC_TOO_LARGE:
            raise ValueError(
                f"a square is more than {2**31 - 1:,} steps from start {start}, "
                "which int32 cannot hold; use a part of the grid"
            )
        call.require(status)


def find_farthest_pair(
    squares: Squares, threads: object, progress: Progress | None
) -> tuple[Position, Position, int] | None:
    with Call(squares.area, progress, threads) as call:
        pair = ffi.new("mc_pair *")
        status = lib.mc_run_farthest_pair(squares.to_c(call), pair, call.control)
        if status == lib.MC_NO_ROUTE:
            return None
        call.require(status)
    return position_of(pair.start), position_of(pair.goal), pair.steps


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


def decoys(
    squares: memoryview,
    shape: Shape,
    route: memoryview,
    least: int,
    lattice: Position | None,
    progress: Progress | None,
) -> tuple[int, int]:
    """The route's decisions and its longest decoy."""
    found = ffi.new("mc_decoys *", (0, 0, least, *(lattice or (-1, -1))))
    with Call(len(squares), progress) as call:
        given = call.grid(squares, shape), call.pointer(route, "int32_t[]"), len(route) // 8
        call.require(lib.mc_run_grid_decoys(*given, found, call.control))
    return found.decisions, found.longest_decoy


def positions_in(listed: Any) -> memoryview:
    return taken_over(listed.positions, 2 * listed.length)


def search_order(
    squares: memoryview,
    shape: Shape,
    method: str,
    ends: tuple[Position, Position],
    progress: Progress | None,
) -> tuple[memoryview, memoryview]:
    """The order, and the route, which is empty if there is none."""
    lists = ffi.new("mc_route[2]")
    with Call(len(squares), progress) as call:
        grid = call.grid(squares, shape)
        status = lib.mc_run_exploring(grid, METHODS[method], *ends, lists, lists + 1, call.control)
        found = positions_in(lists[0]), positions_in(lists[1])
        call.require(status)
    return found


class DistanceMap:
    """The distances in a tree, without the memory for all of them. Close it after use."""

    def __init__(self, squares: Squares, start: Position, threads: object) -> None:
        made, farthest = ffi.new("mc_distance_map **"), ffi.new("uint64_t *")
        self._shape, self._threads = squares.shape, threads
        with Call(squares.area, None, threads) as call:
            status = lib.mc_distance_map_new(
                squares.to_c(call), start, made, farthest, call.control
            )
            self._map = ffi.gc(made[0], lib.mc_distance_map_free)
            call.require(status)
        self.farthest: int | None = farthest[0] if self._map else None
        """None if the grid is no such tree."""

    def bands(self) -> Iterator[memoryview]:
        """Yields the distances a band of rows at a time. Each band is overwritten by the next."""
        (rows, cols), band = self._shape, 0
        tallest = lib.mc_distance_map_top(self._map, 1) + 1
        memory = machine.allocate(4 * cols * tallest, "a band of distances")
        while (top := lib.mc_distance_map_top(self._map, band)) < rows:
            squares = (lib.mc_distance_map_top(self._map, band + 1) - top) * cols
            with Call(squares, None, self._threads) as call:
                out = call.pointer(memory, "int32_t[]")
                call.require(lib.mc_distance_map_band(self._map, band, out, call.control))
            yield memory[: 4 * squares]
            band += 1

    def close(self) -> None:
        ffi.release(self._map)
