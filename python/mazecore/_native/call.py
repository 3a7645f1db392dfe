"""The compiled library, and one call into it: its control, pointers, status and results."""

import os
import sys
import threading
from collections.abc import Callable
from types import TracebackType
from typing import Any

from .._base import machine
from .._base.arguments import Position, Progress, Shape, callback
from .._base.threads import threads_for
from .._core import ffi, lib

__all__ = ["cpu", "ffi", "lib"]

BYTES, CHARACTERS = ffi.typeof("uint8_t[]"), ffi.typeof("char[]")
_BAND = 1 << 22

MOST_SMALL_SQUARES = 1 << 14
"""A job on so few squares is soon done, so it needs neither threads nor Ctrl-C."""


def _chosen_cpu(setting: str) -> int | None:
    return {"best": lib.mc_best_cpu(), "portable": lib.MC_CPU_PORTABLE}.get(setting)


_setting = os.environ.get("MAZECORE_CPU") or "best"
_cpu = _chosen_cpu(_setting)


def cpu() -> int:
    # Not at import, where the command line could only exit with 1, which is a verdict.
    if _cpu is None:
        raise ValueError(f"MAZECORE_CPU must be 'best' or 'portable', not {_setting!r}")
    return _cpu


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


class Call:
    """One call into C: its mc_control, and the pointers that it needs until it returns."""

    __slots__ = ("_handle", "_pointers", "_subject", "_written", "control")

    def __init__(
        self,
        squares: int,
        progress: Progress | None,
        threads: object = 1,
        unfilled: int = 0,
        cells: int = 0,
        working: int = 0,
    ) -> None:
        """`unfilled` is the bytes of output that are allocated but not yet in memory.

        `working` is the most bytes that the call may need, where that is far more than its squares.
        For a graph, `squares` only measures the work, and an error names its `cells`.
        """
        self._subject = (cells, "cells") if cells else (squares, "squares")
        self._pointers: list[Any] = []
        self._written: tuple[memoryview, Any] | None = None
        control = self.control = ffi.new("mc_control *")
        control.cpu = cpu()
        control.threads = threads_for(squares, threads)
        if callback(progress) is not None:
            control.context = self._handle = ffi.new_handle(progress)
            control.progress = lib.on_progress
        elif squares >= 1024 and threading.current_thread() is threading.main_thread():
            control.progress = lib.on_progress
        if squares >= machine.LARGE or working >= 16 * machine.LARGE:
            control.memory_limit = max(1, machine.available_memory() - unfilled)

    def __enter__(self) -> "Call":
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

    def pointer(self, view: memoryview | bytearray | None, kind: str = "uint8_t[]") -> Any:
        return ffi.NULL if view is None else self.keep(ffi.from_buffer(kind, view))

    def keep(self, pointer: Any) -> Any:
        """A pointer inside a struct does not keep its memory alive."""
        self._pointers.append(pointer)
        return pointer

    def pointer_to_fill(self, view: memoryview, kind: str = "uint8_t[]") -> Any:
        """Points to the call's one output that may be the caller's memory."""
        self._written = view, self.pointer(view, kind)
        return self._written[1]

    def grid(self, squares: memoryview, shape: Shape) -> Any:
        return ffi.new("mc_grid *", (self.pointer(squares), *shape))

    def output(self, view: memoryview, packed: bool) -> Any:
        return ffi.new("mc_output *", (self.pointer_to_fill(view), len(view), packed))

    def require(self, status: int) -> None:
        if status == lib.MC_OK:
            return
        if status == lib.MC_STOPPED:
            raise vars(_raised).pop("error", KeyboardInterrupt())
        if status == lib.MC_BAD_SQUARE:
            raise BadSquareError
        if status == lib.MC_NO_MEMORY:
            count, unit = self._subject
            raise MemoryError(f"not enough working memory for {count:,} {unit}; ask for fewer")
        raise ValueError(ffi.string(lib.mc_status_text(status)).decode())


def position_of(position: Any) -> Position:
    return position.row, position.col


def fields_of(counts: Any) -> dict[str, int]:
    return {name: getattr(counts, name) for name in dir(counts)}


def taken_over(numbers: Any, count: int, item_size: int = 4) -> memoryview:
    if not numbers:
        return memoryview(bytearray())
    size = count * item_size
    return memoryview(ffi.buffer(ffi.gc(numbers, lib.mc_free_result, size), size))


def list_from(call: Call, run: Callable[[Any], int]) -> memoryview:
    """The int32s that `run` puts into the mc_list that it is given, as bytes."""
    made = ffi.new("mc_list *")
    try:
        status = run(made)
    finally:
        numbers = taken_over(made.numbers, made.count)
    call.require(status)
    return numbers.toreadonly()


def numbers_in(call: Call, view: memoryview | None) -> Any:
    return call.pointer(view, "int32_t[]")
