"""The `mazecore` command. Exit 0 is success, 1 is "not perfect" or "no route", 2 is an error."""

import signal
import sys
from collections.abc import Collection, Sequence

from . import windows
from .arguments import parse
from .terminal import drop_unwritten, tell_error

_INTERRUPTED = 130
_PIPE_CLOSED = 141  # what a shell reports for any tool that writes to a closed pipe


def _unwind_on_signals() -> None:
    """Turns signals into exits, so that a partial file is removed. Ignored ones stay ignored."""
    for name in ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK", "SIGXCPU"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda number, _: sys.exit(128 + number))


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None:  # we are the program
        _unwind_on_signals()
        if windows.IS_WINDOWS and sys.stdout is not None:
            sys.stdout = windows.with_broken_pipe_errors(sys.stdout)
    flags: Collection[str] = ()
    try:
        options = parse(arguments)
        flags = options.flags
        if sys.stdout is None:
            raise OSError("stdout is closed")
        status: int = options.run(options)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        drop_unwritten(sys.stdout)
        return _PIPE_CLOSED
    except Exception as error:  # left to Python, it would exit with 1, which is a verdict
        drop_unwritten(sys.stdout)
        tell_error(error, flags)
        return 2
    return status
