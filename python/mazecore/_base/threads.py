"""Doing pieces of work that release the GIL on several threads."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from typing import TYPE_CHECKING, TypeVar

from . import machine
from .arguments import thread_limit

if TYPE_CHECKING:
    from concurrent.futures import Future


_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

THREADED_SQUARES = 1 << 18


def threads_for(squares: int, threads: object) -> int:
    """How many to use. More than there are CPUs would only slow each other down."""
    most = thread_limit(threads)
    if most == 1 or squares < THREADED_SQUARES:
        return 1
    cpus = machine.usable_cpus()
    return min(most or cpus, cpus)


def in_order(
    function: Callable[[_Item], _Result],
    items: Iterable[_Item],
    threads: int,
    on_leaving: Callable[[], object] = lambda: None,
) -> Generator[_Result, None, None]:
    """`map`, with `threads` items worked on beyond the one that the caller has.

    With 0, or if no thread can start, it works here. Closing it calls `on_leaving`, which can hurry
    the unfinished work, and then waits for the threads.
    """
    if not threads:
        yield from map(function, items)
        return
    from concurrent.futures import ThreadPoolExecutor

    items = iter(items)
    pending: deque[Future[_Result]] = deque()
    pool, unsent = ThreadPoolExecutor(threads), []
    try:
        for item in items:
            try:
                pending.append(pool.submit(function, item))
            except RuntimeError:
                unsent.append(item)
                break
            if len(pending) > threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
        pool.shutdown(cancel_futures=True)
        yield from map(function, unsent)
        yield from map(function, items)
    finally:
        on_leaving()
        pool.shutdown(cancel_futures=True)
