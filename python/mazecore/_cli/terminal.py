"""What is for the person and not the pipe: remarks, colour, and the progress bar."""

import os
import sys
import time
from collections.abc import Collection
from contextlib import suppress
from typing import TextIO

from .._base.errors import for_command_line, message_of
from . import windows

_QUIET_SECONDS, _REFRESH_SECONDS = 0.4, 0.1
_BAR_LENGTH = 30
_EXPECTED = OSError, ValueError, TypeError, MemoryError, ImportError


def drop_unwritten(stream: TextIO | None) -> None:
    """Python would try again to flush it at exit, and change the exit status."""
    if stream is not None:
        with suppress(OSError, ValueError):
            try:
                stream.flush()
            except OSError:
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def tell(text: str, end: str = "\n") -> None:
    """Writes to stderr. If that is closed or broken, the command goes on without it."""
    if sys.stderr is not None:
        with suppress(OSError):
            sys.stderr.write(text + end)
        drop_unwritten(sys.stderr)


def _message(error: Exception, flags: Collection[str]) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    if not isinstance(error, _EXPECTED):
        return f"unexpected {error!r}"
    return for_command_line(message_of(error), flags) or "not enough memory"


def tell_error(error: Exception, flags: Collection[str]) -> None:
    tell(" ".join(["mazecore: error:", *_message(error, flags).splitlines()]))


def tell_drawn_seed(given: object, seed: int) -> None:
    """Call it last, so that an error stays the only line."""
    if given is None:
        sys.stdout.flush()
        tell(f"seed: {seed}")


def _windows_descriptor(stream: TextIO) -> int | None:
    """The stream's descriptor on Windows, or None. An editor's console may have none."""
    with suppress(OSError):
        if windows.IS_WINDOWS:
            return stream.fileno()
    return None


def is_terminal(stream: TextIO | None) -> bool:
    if stream is None or not stream.isatty():
        return False
    descriptor = _windows_descriptor(stream)
    return descriptor is None or windows.console_mode(descriptor) is not None


def obeys_escapes(stream: TextIO) -> bool:
    """Whether it can show colour and move its cursor. A Windows console is first told to."""
    if not stream.isatty() or os.environ.get("TERM") == "dumb":
        return False
    descriptor = _windows_descriptor(stream)
    return descriptor is None or windows.turn_on_escapes(descriptor)


def wants_colour() -> bool:
    return not os.environ.get("NO_COLOR") and obeys_escapes(sys.stdout)


class ProgressBar:
    """A `progress` callback that draws on stderr, if that is a terminal and the job takes a while.

    Use it in a `with` block, which erases it.
    """

    def __init__(self, label: str, shown: bool = True) -> None:
        self._label, self._shown = label, shown and is_terminal(sys.stderr)
        self._began = time.monotonic()
        self._next_refresh, self._shown_length = self._began + _QUIET_SECONDS, 0

    def __call__(self, done: int, total: int) -> None:
        if not self._shown or (now := time.monotonic()) < self._next_refresh:
            return
        self._next_refresh = now + _REFRESH_SECONDS
        bar = ("#" * (_BAR_LENGTH * done // total)).ljust(_BAR_LENGTH, "-")
        left = f", {(now - self._began) * (total - done) / done:.0f} s left" if done else ""
        self._show(f"{self._label} [{bar}] {100 * done // total}%{left}")

    def _show(self, line: str) -> None:
        tell(f"\r{line.ljust(self._shown_length)}\r", end="")
        self._shown_length = len(line)

    def __enter__(self) -> "ProgressBar":
        return self

    def __exit__(self, *exception: object) -> None:
        if self._shown_length:
            self._show("")
