"""What depends on there being a terminal: colour, and the progress bar."""

import os
import sys
import time

_QUIET_SECONDS, _REFRESH_SECONDS = 0.4, 0.1
_BAR_LENGTH = 30


def wants_colour() -> bool:
    return (
        sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    )


class ProgressBar:
    """A `progress` callback that draws on stderr, if that is a terminal and the job takes a while.

    Use it in a `with` block, which erases it.
    """

    def __init__(self, label: str, shown: bool = True) -> None:
        self._label, self._shown = label, shown and sys.stderr.isatty()
        self._began = time.monotonic()
        self._next_draw, self._drawn = self._began + _QUIET_SECONDS, 0

    def __call__(self, done: int, total: int) -> None:
        if not self._shown or (now := time.monotonic()) < self._next_draw:
            return
        self._next_draw = now + _REFRESH_SECONDS
        bar = ("#" * (_BAR_LENGTH * done // total)).ljust(_BAR_LENGTH, "-")
        left = f", {(now - self._began) * (total - done) / done:.0f} s left" if done else ""
        self._draw(f"{self._label} [{bar}] {100 * done // total}%{left}")

    def _draw(self, line: str) -> None:
        print(f"\r{line.ljust(self._drawn)}\r", end="", file=sys.stderr, flush=True)
        self._drawn = len(line)

    def __enter__(self) -> "ProgressBar":
        return self

    def __exit__(self, *exception: object) -> None:
        if self._drawn:
            self._draw("")
