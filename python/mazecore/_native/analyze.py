"""Checking, measuring and exporting a grid."""

from typing import Any

from .._base import machine
from .._base.arguments import Position, Progress, Shape
from .call import Call, ffi, fields_of, lib, position_of, taken_over
from .grid import Squares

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


def check(squares: Squares, threads: object, progress: Progress | None) -> Findings:
    with Call(squares.area, progress, threads) as call:
        report = ffi.new("mc_report *")
        call.require(lib.mc_run_check(squares.to_c(call), report, call.control))
    return _findings(report)


class Checker:
    """Checks packed rows that arrive in bands. Close it after use."""

    def __init__(self, cols: int, threads: object) -> None:
        what, advice = f"checking rows of {cols:,} squares", "check a window of the maze"
        machine.require_memory(lib.mc_checker_size(cols), what, advice)
        if not (checker := lib.mc_checker_new(cols)):
            raise MemoryError(f"{what} needs more memory than there is; {advice}")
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


def texture(
    squares: Squares,
    lattice: Position | None,
    threads: object,
    progress: Progress | None,
) -> dict[str, int]:
    with Call(squares.area, progress, threads) as call:
        counts = ffi.new("mc_texture *")
        first = ffi.new("mc_position *", lattice) if lattice else ffi.NULL
        call.require(lib.mc_run_texture(squares.to_c(call), first, counts, call.control))
    return fields_of(counts)


def infer_lattice(squares: Squares) -> Position | None:
    with Call(squares.area, None) as call:
        fits = ffi.new("uint32_t *")
        call.require(lib.mc_run_lattices(squares.to_c(call), fits, call.control))
    return {1: (0, 0), 2: (0, 1), 4: (1, 0), 8: (1, 1)}.get(fits[0])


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


def wall_rectangles(squares: memoryview, shape: Shape, progress: Progress | None) -> memoryview:
    out = ffi.new("mc_rectangles *")
    with Call(len(squares), progress) as call:
        status = lib.mc_run_rectangles(call.grid(squares, shape), out, call.control)
        numbers = taken_over(out.numbers, 4 * out.count)
        call.require(status)
    return numbers


def find_flaws(
    squares: memoryview, shape: Shape, lattice: Position
) -> tuple[bytes, list[tuple[int, int]]]:
    """Which of some grids are flawed, and the count and first offset of each kind in the first."""
    flaws, is_flawed = ffi.new("mc_flaws *"), bytearray(len(squares) // (shape[0] * shape[1]))
    with Call(len(squares), None) as call:
        given = call.grid(squares, shape), len(is_flawed), lattice, call.pointer(is_flawed)
        call.require(lib.mc_run_flaw_finding(*given, flaws, call.control))
    kinds = flaws.closed_cells, flaws.open_posts, flaws.gaps
    return bytes(is_flawed), [(kind.count, kind.first) for kind in kinds]
