"""What this process may use: CPUs and memory."""

import mmap
import os
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from math import log10

from .errors import Message

# Below this many bytes, asking the system costs more than it can save.
LARGE = 1 << 26
_HUGE_PAGE = 1 << 21


def usable_cpus() -> int:
    count: int | None
    if sys.version_info >= (3, 13):
        count = os.process_cpu_count()  # which also obeys PYTHON_CPU_COUNT
    elif hasattr(os, "sched_getaffinity"):
        count = len(os.sched_getaffinity(0))
    else:
        count = os.cpu_count()
    return min(count or 1, _cpu_quota(int(time.monotonic())))


@lru_cache(maxsize=1)
def _cpu_quota(second: int) -> int:
    """Read at most once a second, because that takes as long as making a small maze."""
    return min(cpu_quotas(), default=sys.maxsize)


def available_memory(root: str = "") -> int:
    """Bytes that can be filled. Linux and macOS would grant more, and then kill the process."""
    limits = [sys.maxsize, *free_memory(root)]
    lines = (line.split() for line in read(f"{root}/proc/meminfo").splitlines())
    free = {line[0]: int(line[1]) for line in lines if line[0] in ("MemAvailable:", "SwapFree:")}
    if "MemAvailable:" in free:
        limits.append(1024 * sum(free.values()))
    elif hasattr(os, "sysconf"):
        with suppress(ValueError, OSError):
            if (pages := os.sysconf("SC_PHYS_PAGES")) > 0:
                limits.append(pages * os.sysconf("SC_PAGE_SIZE"))
    return min(limits)


def address_space() -> int:
    """The limit of `ulimit -v`. mazecore's own allocations find it out by failing at once."""
    with suppress(ImportError, AttributeError):
        import resource

        if (limit := resource.getrlimit(resource.RLIMIT_AS)[0]) >= 0:
            return limit
    return sys.maxsize


def in_units(size: int) -> str:
    """Spells a number of bytes to three figures, as in "1.25 GB"."""
    if size >= 10**21:
        return f"about 10**{round(log10(size))} bytes"
    size = round(size, 3 - len(str(size)))
    power = min(6, (len(str(size)) - 1) // 3)
    return f"{size / 1000**power:g} {('bytes', 'kB', 'MB', 'GB', 'TB', 'PB', 'EB')[power]}"


def require_memory(size: int, what: str, advice: str = "ask for less") -> None:
    if size >= LARGE and size > (available := available_memory()):
        cause = f"{what} needs {in_units(size)} of memory, and {in_units(available)} is available; "
        raise MemoryError(Message(cause, advice))


def allocate(size: int, what: str, advice: str = "ask for less") -> memoryview:
    """Zeroed bytes. Large ones are mapped, which takes no time that Ctrl-C could not interrupt."""
    if size < _HUGE_PAGE:
        return memoryview(bytearray(size))
    require_memory(size, what, advice)
    try:
        if sys.platform == "win32":
            memory = mmap.mmap(-1, size)
        else:
            # Whole huge pages, so that the kernel aligns the mapping.
            memory = mmap.mmap(-1, size + -size % _HUGE_PAGE, flags=mmap.MAP_PRIVATE)
    except (OSError, OverflowError):
        cause = f"{what} needs {in_units(size)} of memory, which the system refused; "
        raise MemoryError(Message(cause, advice)) from None
    if sys.platform == "linux":
        with suppress(OSError, AttributeError):
            memory.madvise(mmap.MADV_HUGEPAGE)
    return memoryview(memory)[:size]


def read(path: str) -> str:
    try:
        with open(path, encoding="ascii", errors="replace") as file:
            return file.read()
    except OSError:
        return ""


def _numbers(*paths: str) -> list[int]:
    """The numbers in these files. A file with no limit holds "max" or -1, which is skipped."""
    return [int(word) for path in paths for word in read(path).split() if word.isdigit()]


def _groups(root: str, controller: str) -> Iterator[tuple[str, bool]]:
    """The folder of each group that this process is in or under, and whether it is of version 1."""
    for line in read(f"{root}/proc/self/cgroup").splitlines():
        _, controllers, path = line.split(":", 2)
        if not controllers or controller in controllers.split(","):
            mount = f"{root}/sys/fs/cgroup/{controller if controllers else ''}"
            names = path.rstrip("/").split("/")
            for depth in range(1, len(names) + 1):
                yield mount + "/".join(names[:depth]), bool(controllers)


def free_memory(root: str = "") -> Iterator[int]:
    """For each limit, the bytes left under it. The kernel drops cached files to make room."""
    for folder, is_version_1 in _groups(root, "memory"):
        names = ("limit_in_bytes", "usage_in_bytes") if is_version_1 else ("max", "current")
        if limit := _numbers(f"{folder}/memory.{names[0]}"):
            used = sum(_numbers(f"{folder}/memory.{names[1]}"))
            words = read(f"{folder}/memory.stat").split()
            counts, prefix = dict(zip(words[::2], words[1::2])), "total_" * is_version_1
            caches = "active_file", "inactive_file", "slab_reclaimable"
            cached = sum(int(counts.get(prefix + name, 0)) for name in caches)
            yield max(0, limit[0] - max(0, used - cached))


def cpu_quotas(root: str = "") -> Iterator[int]:
    """Each quota, in CPUs, rounded up."""
    for folder, is_version_1 in _groups(root, "cpu"):
        names = ("cfs_quota_us", "cfs_period_us") if is_version_1 else ("max",)
        numbers = _numbers(*(f"{folder}/cpu.{name}" for name in names))
        if len(numbers) == 2 and all(numbers):
            yield -(-numbers[0] // numbers[1])
