"""Clocks, memory, the baseline and tables: what all the benchmarks share."""

import ctypes
import operator
import os
import pickle
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any

Job = Callable[[], object]
Row = Iterable[object]


def best_times(*jobs: Job, rounds: int = 7) -> list[float]:
    """Seconds for each job. They take turns, so that noise falls on all alike."""
    best = [float("inf")] * len(jobs)
    for _ in range(rounds):
        for number, job in enumerate(jobs):
            start = time.perf_counter()
            job()
            best[number] = min(best[number], time.perf_counter() - start)
    return best


def worst_delay(job: Job) -> float:
    """The longest that a signal waits at any moment of the job, in milliseconds."""
    moments = [time.perf_counter()]
    signal.signal(signal.SIGALRM, lambda *_: moments.append(time.perf_counter()))
    signal.setitimer(signal.ITIMER_REAL, 0.002, 0.002)
    try:
        result = job()
        moments.append(time.perf_counter())
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
    del result  # freeing it is no part of the job
    return 1000 * max(map(operator.sub, moments[1:], moments))


def touched(size: int) -> bytearray:
    """A buffer whose pages are already in memory."""
    return bytearray(b"\1") * size


def square(buffer: bytearray, side: int, item: Any = "B") -> memoryview:
    view: memoryview = memoryview(buffer).cast(item, (side, side))
    return view


@cache
def _library() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        source, built = Path(__file__).with_name("textbook.c"), Path(folder, "textbook.so")
        subprocess.run(["cc", "-O3", "-shared", "-fPIC", source, "-o", built], check=True)
        return ctypes.CDLL(str(built))


def textbook(name: str, *arguments: int | bytearray) -> Job:
    function = getattr(_library(), name)
    converted = [
        ctypes.c_int64(value)
        if isinstance(value, int)
        else ctypes.byref(ctypes.c_char.from_buffer(value))
        for value in arguments
    ]
    return lambda: function(*converted)


def _resident(field: str) -> int:
    found = re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())
    assert found is not None
    return 1024 * int(found[1])


def peak_memory(job: Job) -> float:
    """The bytes by which the job raises the resident memory of a forked process. Linux only."""
    if sys.platform != "linux":
        return float("nan")
    reader, writer = os.pipe()
    if (child := os.fork()) == 0:
        try:
            job()  # pages that it shares with the parent are copied now, and code is loaded
            ctypes.CDLL(None).malloc_trim(0)  # or the second run would reuse freed memory
            Path("/proc/self/clear_refs").write_text("5")
            before = _resident("VmRSS")
            job()
            os.write(writer, pickle.dumps(_resident("VmHWM") - before))
        finally:
            os._exit(0)
    os.close(writer)
    with open(reader, "rb") as pipe:
        os.waitpid(child, 0)
        return float(pickle.load(pipe))


def table(heading: str, rows: Iterable[Row]) -> None:
    """Prints Markdown. `heading` has its columns between bars."""
    print(f"\n| {heading} |\n|{'---|' * (heading.count('|') + 1)}")
    for row in rows:
        cells = (shown(cell) if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)


def shown(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.{1 if number >= 1 else 2}f}"
