"""Many routes on one grid."""

from typing import Any

from .._base.arguments import Position, Progress, Shape
from .call import Call, ffi, lib
from .search import ways_in

Ends = tuple[memoryview, memoryview]

_MOST_BYTES_PER_SQUARE = 256  # while a router is prepared for dense obstacles


def _queries(call: Call, ends: Ends, diagonal: bool, costs: memoryview) -> Any:
    pairs = (call.pointer(positions, "int32_t[]") for positions in ends)
    return ffi.new(
        "mc_queries *", (*pairs, len(costs) // 8, diagonal, call.pointer(costs, "double[]"))
    )


def route_costs(
    squares: memoryview,
    shape: Shape,
    ends: Ends,
    diagonal: bool,
    costs: memoryview,
    threads: object,
    progress: Progress | None,
) -> None:
    # Each query may search the whole grid, but they share its memory.
    work = max(len(squares), min(len(costs) // 8 * len(squares), 1 << 20))
    with Call(work, progress, threads, working=_MOST_BYTES_PER_SQUARE * len(squares)) as call:
        if costs:
            given = call.grid(squares, shape), _queries(call, ends, diagonal, costs)
            call.require(lib.mc_run_queries(*given, call.control))


class Prepared:
    """An mc_router. A query takes a workspace for itself, and puts it back unless it fails."""

    def __init__(
        self, squares: memoryview, shape: Shape, diagonal: bool, progress: Progress | None
    ) -> None:
        made, size = ffi.new("mc_router **"), ffi.new("size_t *")
        with Call(len(squares), progress, working=_MOST_BYTES_PER_SQUARE * len(squares)) as call:
            status = lib.mc_router_new(
                call.grid(squares, shape), diagonal, made, size, call.control
            )
            self._router = ffi.gc(made[0], lib.mc_router_free, size[0]) if made[0] else None
            call.require(status)
        self._query_work = 512 if lib.mc_router_is_quick(self._router) else len(squares)
        self._spare: list[Any] = []

    def ask(self, start: Position, goal: Position, route: Any = ffi.NULL) -> float:
        try:
            workspace, cost = self._spare.pop()
        except IndexError:
            if not (workspace := lib.mc_workspace_new()):
                raise MemoryError("not enough memory for a Router's query") from None
            workspace, cost = ffi.gc(workspace, lib.mc_workspace_free), ffi.new("double *")
        call = Call(self._query_work, None)
        call.require(
            lib.mc_run_router_query(self._router, workspace, start, goal, cost, route, call.control)
        )
        answer: float = cost[0]
        self._spare.append((workspace, cost))
        return answer

    def ways(self, start: Position, goal: Position) -> memoryview | None:
        route = ffi.new("mc_ways *")
        try:
            self.ask(start, goal, route)
        finally:
            ways = ways_in(route)
        return ways

    def fill_costs(
        self, ends: Ends, costs: memoryview, threads: object, progress: Progress | None
    ) -> None:
        work = max(self._query_work, min(len(costs) // 8 * self._query_work, 1 << 20))
        with Call(work, progress, threads) as call:
            if costs:
                queries = _queries(call, ends, False, costs)
                call.require(lib.mc_run_router_costs(self._router, queries, call.control))
