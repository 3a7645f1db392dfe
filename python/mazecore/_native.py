"""The C library as Python functions: buffers in, values or exceptions out.

Arguments have been checked by now. Every buffer is a flat memoryview of bytes, whose export keeps
the memory in place while C runs without the GIL.
"""

import os
import sys
import threading
from collections.abc import Iterator
from itertools import count
from types import TracebackType
from typing import Any, NamedTuple

from . import _machine
from ._arguments import Position, Progress, Rect, Shape, callback, integer
from ._core import ffi, lib

_THREADED_SQUARES = 1 << 18
_BAND = 1 << 22
ENDS = {
    None: lib.MC_ENDS_NONE,
    "corners": lib.MC_ENDS_CORNERS,
    "farthest": lib.MC_ENDS_FARTHEST,
    "random": lib.MC_ENDS_RANDOM,
}


def _chosen_cpu() -> int:
    setting = os.environ.get("MAZECORE_CPU") or "best"
    if setting not in ("best", "portable"):
        raise ImportError(f"MAZECORE_CPU must be 'best' or 'portable', not {setting!r}")
    return int(lib.mc_best_cpu() if setting == "best" else lib.MC_CPU_PORTABLE)


cpu = _chosen_cpu()


class Algorithm(NamedTuple):
    number: int
    takes_origin: bool
    takes_bias: bool
    takes_mask: bool


def algorithms() -> Iterator[tuple[str, Algorithm]]:
    for number in count():
        if not (entry := lib.mc_algorithm_at(number)):
            return
        options = entry.takes_origin, entry.takes_bias, entry.takes_mask
        yield ffi.string(entry.name).decode(), Algorithm(number, *options)


class Recipe(NamedTuple):
    """Everything that decides a maze. `bias` and `braid` count 2**32 for the whole."""

    cells: Shape
    shape: Shape
    border: bool
    algorithm: int
    seed: int
    number: int  # the maze's index
    origin: Position | None = None
    bias: int = 0
    mask: memoryview | None = None
    allow_pieces: bool = False
    room_count: int = 0
    rooms: tuple[Rect, ...] = ()  # empty if they are to be placed at random
    loops: int = 0
    braid: int = 0
    entrances: str | None = None


class Outcome(NamedTuple):
    start: Position | None = None
    goal: Position | None = None
    rooms: tuple[Rect, ...] = ()


_PLAIN_OUTCOME = Outcome()


class BatchBuffers(NamedTuple):
    rooms: memoryview | None = None
    starts: memoryview | None = None
    goals: memoryview | None = None
    steps: memoryview | None = None
    routes: memoryview | None = None
    distances: memoryview | None = None


class BadSquareError(ValueError):
    """The caller knows the grid's name, and words the message."""


# An exception cannot cross C, so it waits here until the call has returned.
_raised = threading.local()


def _keep_exception(kind: object, error: BaseException, traceback: TracebackType | None) -> None:
    _raised.error = error.with_traceback(traceback)


@ffi.def_extern(error=1, onerror=_keep_exception)  # type: ignore[untyped-decorator]
def on_progress(context: Any, done: int, total: int) -> int:
    # Running any Python code also runs the signal handlers, which is how Ctrl-C gets in.
    for _ in range(2):  # once compiled, PyPy's code looks for signals only in a loop
        pass
    if context:
        ffi.from_handle(context)(done, total)
    return 0


class _Call:
    """One call into C: its mc_control, and the pointers that it needs until it returns."""

    __slots__ = ("_handle", "_pointers", "_squares", "_written", "control")

    def __init__(
        self, squares: int, progress: Progress | None, threads: object = 1, unfilled: int = 0
    ) -> None:
        """`unfilled` is the bytes of output that are allocated but not yet in memory."""
        self._squares = squares
        self._pointers: list[Any] = []
        self._written: tuple[memoryview, Any] | None = None
        control = self.control = ffi.new("mc_control *")
        control.cpu = cpu
        if threads is not None:
            control.threads = min(integer("threads", threads, 1), 2**31)
        elif squares >= _THREADED_SQUARES:
            control.threads = _machine.usable_cpus()
        if callback(progress) is not None:
            control.context = self._handle = ffi.new_handle(progress)
            control.progress = lib.on_progress
        elif squares >= 1024 and threading.current_thread() is threading.main_thread():
            control.progress = lib.on_progress
        if squares >= _machine.LARGE:
            control.memory_limit = max(1, _machine.available_memory() - unfilled)

    def __enter__(self) -> "_Call":
        return self

    def __exit__(self, error: object, *details: object) -> None:
        # For a view that was cast and then sliced, PyPy gives C a copy.
        if self._written and error is None and sys.implementation.name == "pypy":
            view, filled = self._written[0], ffi.buffer(self._written[1])
            for at in range(0, len(view), _BAND):
                view[at : at + _BAND] = filled[at : at + _BAND]
        # A traceback would keep the pointers alive, and their owner could not close its mmap.
        for pointer in self._pointers:
            pointer.__exit__(None, None, None)

    def pointer(self, view: memoryview | None, kind: str = "uint8_t[]") -> Any:
        if view is None:
            return ffi.NULL
        self._pointers.append(ffi.from_buffer(kind, view))
        return self._pointers[-1]

    def pointer_to_fill(self, view: memoryview, kind: str = "uint8_t[]") -> Any:
        """For the call's one output that may be the caller's memory."""
        self._written = view, self.pointer(view, kind)
        return self._written[1]

    def grid(self, squares: memoryview, shape: Shape) -> Any:
        return ffi.new("mc_grid *", (self.pointer(squares), *shape))

    def output(self, view: memoryview, packed: bool) -> Any:
        return ffi.new("mc_output *", (self.pointer_to_fill(view), len(view), packed))

    def recipe(self, recipe: Recipe) -> Any:
        fields = (*recipe.cells, recipe.border, recipe.algorithm, recipe.seed, recipe.number)
        result = ffi.new("mc_recipe *", fields)
        if recipe.origin:
            result.has_origin, result.origin = True, recipe.origin
        if recipe.mask:
            result.mask, result.allow_pieces = self.pointer(recipe.mask), recipe.allow_pieces
        if recipe.rooms:
            self._pointers.append(ffi.new("mc_rect[]", recipe.rooms))
            result.rooms = self._pointers[-1]
        if recipe.room_count or recipe.loops or recipe.bias or recipe.braid or recipe.entrances:
            result.room_count, result.loops = recipe.room_count, recipe.loops
            result.bias, result.braid = recipe.bias, recipe.braid
            result.entrances = ENDS[recipe.entrances]
        return result

    def require(self, status: int) -> None:
        if status == lib.MC_OK:
            return
        if status == lib.MC_STOPPED:
            raise vars(_raised).pop("error", KeyboardInterrupt())
        if status == lib.MC_BAD_SQUARE:
            raise BadSquareError
        if status == lib.MC_NO_MEMORY:
            raise MemoryError(
                f"not enough working memory for {self._squares:,} squares; ask for fewer"
            )
        raise ValueError(ffi.string(lib.mc_status_text(status)).decode())


def _position(position: Any) -> Position:
    return position.row, position.col


def _shaping_fault(status: int, recipe: Recipe, outcome: Any) -> str | None:
    """The message for what only generating can find wrong with a recipe."""
    number, where = outcome.count, [_position(place) for place in outcome.where]
    if status == lib.MC_MASK_EMPTY:
        first = int(recipe.border)
        return (
            "mask is empty: it is true at no cell; cells are every second square, "
            f"from {(first, first)}"
        )
    if status == lib.MC_MASK_IN_PIECES:
        places = ", ".join(map(str, where[:number])) + (", ..." if number > len(where) else "")
        return (
            f"mask is in {number} pieces, which begin at {places}; join them, "
            "or pass allow_pieces=True for a maze in each"
        )
    if status == lib.MC_ORIGIN_MASKED:
        return f"origin {recipe.origin} is outside the mask; choose a cell where mask is true"
    if status == lib.MC_ROOM_MASKED:
        return f"room {recipe.rooms[number]} covers {where[0]}, where mask is false; move it"
    if status == lib.MC_ROOMS_OVERLAP:
        row, col = where[0]
        other = next(r for r in recipe.rooms if 0 <= row - r[0] < r[2] and 0 <= col - r[1] < r[3])
        return f"room {recipe.rooms[number]} overlaps room {other} at {where[0]}; move one of them"
    if status == lib.MC_ROOMS_UNPLACED:
        return (
            f"rooms={recipe.room_count} cannot be placed: only {number} found a space of 2 x 2 "
            "cells or more; ask for fewer, or for a larger maze"
        )
    if status == lib.MC_TOO_MANY_LOOPS:
        return f"loops={recipe.loops} is too many: at most {number} are possible in this maze"
    if status == lib.MC_NO_ENTRANCES:
        return (
            "entrances need a maze that reaches the outer wall in two places, and this mask keeps "
            "it away; extend the mask to the outermost cells, or crop it"
        )
    if status == lib.MC_NO_ENDS:
        return "solved=True needs two different cells that are joined, and this maze has none"
    return None


def _require_generated(call: _Call, status: int, recipe: Recipe, outcome: Any) -> None:
    if status != lib.MC_OK:
        if fault := _shaping_fault(status, recipe, outcome):
            raise ValueError(fault)
        call.require(status)


def generate(
    recipe: Recipe,
    out: memoryview,
    packed: bool,
    threads: object,
    progress: Progress | None,
    unfilled: int = 0,
) -> Outcome:
    with _Call(recipe.shape[0] * recipe.shape[1], progress, threads, unfilled) as call:
        outcome = ffi.new("mc_outcome *")
        placed = _machine.allocate(32 * recipe.room_count, "rooms") if recipe.room_count else None
        if placed:
            outcome.rooms = call.pointer(placed, "mc_rect[]")
        status = lib.mc_generate(
            call.recipe(recipe), call.output(out, packed), outcome, call.control
        )
        _require_generated(call, status, recipe, outcome)
    if not placed and not recipe.entrances:
        return _PLAIN_OUTCOME
    numbers = iter(placed.cast("Q") if placed else ())
    rooms = tuple(zip(numbers, numbers, numbers, numbers))
    if recipe.entrances:
        return Outcome(_position(outcome.start), _position(outcome.goal), rooms)
    return Outcome(None, None, rooms)


def window(
    recipe: Recipe,
    rect: Rect,
    out: memoryview,
    packed: bool,
    threads: object,
    progress: Progress | None,
) -> None:
    with _Call(rect[2] * rect[3], progress, threads) as call:
        area, output = ffi.new("mc_rect *", rect), call.output(out, packed)
        call.require(lib.mc_window(call.recipe(recipe), area, output, call.control))


def generate_batch(
    recipe: Recipe,
    mazes: int,
    out: memoryview,
    ends: str | None,
    buffers: BatchBuffers,
    threads: object,
    progress: Progress | None,
    unfilled: int,
) -> None:
    with _Call(mazes * recipe.shape[0] * recipe.shape[1], progress, threads, unfilled) as call:
        if not mazes:
            return
        batch = ffi.new("mc_batch *", {"count": mazes, "ends": ENDS[ends]})
        for name, view in buffers._asdict().items():
            setattr(
                batch, name, call.pointer(view, "uint8_t[]" if name == "routes" else "int32_t[]")
            )
        outcome = ffi.new("mc_outcome *")
        status = lib.mc_generate_batch(
            call.recipe(recipe), batch, call.output(out, False), outcome, call.control
        )
        _require_generated(call, status, recipe, outcome)


Findings = tuple[int, int, int, Position | None, Position | None, Position | None]


def _findings(report: Any) -> Findings:
    return (
        report.open,
        report.components,
        report.loops,
        _position(report.first) if report.open else None,
        _position(report.cut_off) if report.components > 1 else None,
        _position(report.on_loop) if report.loops else None,
    )


def check(squares: memoryview, shape: Shape, progress: Progress | None) -> Findings:
    with _Call(len(squares), progress) as call:
        report = ffi.new("mc_report *")
        call.require(lib.mc_check(call.grid(squares, shape), report, call.control))
    return _findings(report)


def check_packed_bands(bands: Iterator[memoryview], cols: int) -> Findings:
    _machine.require_memory(33 * cols, f"checking rows of {cols:,} squares")
    if not (checker := lib.mc_checker_new(cols)):
        raise MemoryError(f"not enough memory to check rows of {cols:,} squares")
    try:
        for band in bands:
            rows = len(band) // ((cols + 7) // 8)
            with _Call(rows * cols, None) as call:
                status = lib.mc_checker_feed(checker, call.pointer(band), rows, True, call.control)
                call.require(status)
        report = ffi.new("mc_report *")
        lib.mc_checker_finish(checker, report)
        return _findings(report)
    finally:
        lib.mc_checker_free(checker)


def solve(
    squares: memoryview, shape: Shape, start: Position, goal: Position, progress: Progress | None
) -> memoryview | None:
    """The route as int32 pairs."""
    route = ffi.new("mc_route *")
    with _Call(len(squares), progress) as call:
        status = lib.mc_solve(call.grid(squares, shape), start, goal, route, call.control)
        if status == lib.MC_NO_ROUTE:
            return None
        call.require(status)
    size = 8 * route.length
    positions = ffi.gc(route.positions, lambda _: lib.mc_route_free(route), size)
    return memoryview(ffi.buffer(positions, size))


def distances(
    squares: memoryview,
    shape: Shape,
    start: Position,
    out: memoryview,
    progress: Progress | None,
    unfilled: int,
) -> None:
    with _Call(len(squares), progress, unfilled=unfilled) as call:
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
    squares: memoryview, shape: Shape, progress: Progress | None
) -> tuple[Position, Position, int] | None:
    with _Call(len(squares), progress) as call:
        pair = ffi.new("mc_pair *")
        status = lib.mc_farthest_pair(call.grid(squares, shape), pair, call.control)
        if status == lib.MC_NO_ROUTE:
            return None
        call.require(status)
    return _position(pair.start), _position(pair.goal), pair.steps


def texture(
    squares: memoryview, shape: Shape, lattice: Position | None, progress: Progress | None
) -> dict[str, int]:
    with _Call(len(squares), progress) as call:
        counts = ffi.new("mc_texture *")
        first = ffi.new("mc_position *", lattice) if lattice else ffi.NULL
        call.require(lib.mc_measure_texture(call.grid(squares, shape), first, counts, call.control))
    return {name: getattr(counts, name) for name in dir(counts)}


def infer_lattice(squares: memoryview, shape: Shape) -> Position | None:
    with _Call(len(squares), None) as call:
        fits = ffi.new("uint32_t *")
        call.require(lib.mc_fit_lattices(call.grid(squares, shape), fits, call.control))
    return {1: (0, 0), 2: (0, 1), 4: (1, 0), 8: (1, 1)}.get(fits[0])


def find_bad_square(squares: memoryview) -> int | None:
    for at in range(0, len(squares), _BAND):
        with squares[at : at + _BAND] as band, ffi.from_buffer("uint8_t[]", band) as pointer:
            if (offset := lib.mc_find_bad_square(pointer, len(band))) < len(band):
                return at + int(offset)
    return None


def _convert(convert: Any, source: memoryview, out: memoryview, shape: Shape) -> None:
    """Runs mc_pack or mc_unpack in pieces, so that Ctrl-C gets its turn."""
    rows, cols = shape
    band = max(1, _BAND // max(cols, 64))
    with ffi.from_buffer("uint8_t[]", source) as old, ffi.from_buffer("uint8_t[]", out) as new:
        for top in range(0, rows, band):
            for left in range(0, cols, _BAND):
                wide, narrow = top * cols + left, top * ((cols + 7) // 8) + left // 8
                read, written = (wide, narrow) if convert is lib.mc_pack else (narrow, wide)
                size = min(band, rows - top), min(_BAND, cols - left)
                convert(old + read, *size, new + written, cpu)


def pack(squares: memoryview, cols: int) -> memoryview:
    rows = len(squares) // cols
    packed = _machine.allocate(rows * ((cols + 7) // 8), "the packed grid")
    _convert(lib.mc_pack, squares, packed, (rows, cols))
    return packed


def unpack(packed: memoryview, cols: int) -> memoryview:
    rows = len(packed) // ((cols + 7) // 8)
    squares = _machine.allocate(rows * cols, f"a grid of {rows} x {cols} squares")
    _convert(lib.mc_unpack, packed, squares, (rows, cols))
    return squares
