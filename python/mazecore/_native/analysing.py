"""Checking, searching and measuring a grid."""

from typing import Any

from .._base import machine
from .._base.arguments import Position, Progress, Shape
from .call import Call, fields_of, position_of
from .library import ffi, lib
from .results import taken_over

Findings = tuple[int, int, int, Position | None, Position | None, Position | None]


def _findings(report: Any) -> Findings:
    return (
        report.open,
        report.components,
        report.loops,
        position_of(report.first) if report.open else None,
        position_of(report.cut_off) if report.components > 1 else None,
        position_of(report.on_loop) if report.loops else None,
    )


def check(
    squares: memoryview, shape: Shape, threads: object, progress: Progress | None
) -> Findings:
    with Call(len(squares), progress, threads) as call:
        report = ffi.new("mc_report *")
        call.require(lib.mc_check(call.grid(squares, shape), report, call.control))
    return _findings(report)


class Checker:
    """Checks packed rows that arrive in bands. Close it after use."""

    def __init__(self, cols: int, threads: object) -> None:
        machine.require_memory(lib.mc_checker_size(cols), f"checking rows of {cols:,} squares")
        if not (checker := lib.mc_checker_new(cols)):
            raise MemoryError(f"not enough memory to check rows of {cols:,} squares")
        self._checker, self._cols, self._threads = (
            ffi.gc(checker, lib.mc_checker_free),
            cols,
            threads,
        )

    def feed(self, band: memoryview) -> None:
        rows = len(band) // ((self._cols + 7) // 8)
        with Call(rows * self._cols, None, self._threads) as call:
            call.require(
                lib.mc_checker_feed(self._checker, call.pointer(band), rows, True, call.control)
            )

    def finish(self) -> Findings:
        report = ffi.new("mc_report *")
        lib.mc_checker_finish(self._checker, report)
        return _findings(report)

    def close(self) -> None:
        ffi.release(self._checker)


def solve(
    squares: memoryview,
    shape: Shape,
    start: Position,
    goal: Position,
    threads: object,
    progress: Progress | None,
) -> memoryview | None:
    """The route as int32 pairs."""
    route = ffi.new("mc_route *")
    with Call(len(squares), progress, threads) as call:
        status = lib.mc_solve(call.grid(squares, shape), start, goal, route, call.control)
        if status == lib.MC_NO_ROUTE:
            return None
        call.require(status)
    return taken_over(route.positions, 2 * route.length)


def distances(
    squares: memoryview,
    shape: Shape,
    start: Position,
    out: memoryview,
    threads: object,
    progress: Progress | None,
    unfilled: int,
) -> None:
    with Call(len(squares), progress, threads, unfilled=unfilled) as call:
        steps = call.pointer_to_fill(out, "int32_t[]")
        if int(ffi.cast("uintptr_t", steps)) % 4:
            raise ValueError("out is not aligned for int32; start it at a multiple of 4 bytes")
        status = lib.mc_distances(call.grid(squares, shape), start, steps, call.control)
        if status == lib.MC_TOO_LARGE:
            raise ValueError(
                f"a square is more than {2**31 - 1:,} steps from start {start}, "
                "which int32 cannot hold; use a part of the grid"
            )
        call.require(status)


def farthest_pair(
    squares: memoryview, shape: Shape, threads: object, progress: Progress | None
) -> tuple[Position, Position, int] | None:
    with Call(len(squares), progress, threads) as call:
        pair = ffi.new("mc_pair *")
        status = lib.mc_farthest_pair(call.grid(squares, shape), pair, call.control)
        if status == lib.MC_NO_ROUTE:
            return None
        call.require(status)
    return position_of(pair.start), position_of(pair.goal), pair.steps


def texture(
    squares: memoryview,
    shape: Shape,
    lattice: Position | None,
    threads: object,
    progress: Progress | None,
) -> dict[str, int]:
    with Call(len(squares), progress, threads) as call:
        counts = ffi.new("mc_texture *")
        first = ffi.new("mc_position *", lattice) if lattice else ffi.NULL
        call.require(lib.mc_measure_texture(call.grid(squares, shape), first, counts, call.control))
    return fields_of(counts)


def infer_lattice(squares: memoryview, shape: Shape) -> Position | None:
    with Call(len(squares), None) as call:
        fits = ffi.new("uint32_t *")
        call.require(lib.mc_fit_lattices(call.grid(squares, shape), fits, call.control))
    return {1: (0, 0), 2: (0, 1), 4: (1, 0), 8: (1, 1)}.get(fits[0])
