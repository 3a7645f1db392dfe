"""The `mazecore` command. Exit 0 is success, 1 is "not perfect" or "no route", 2 is an error."""

import os
import re
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress

from .arguments import UsageError, make_parser

_INTERRUPTED = 130
_PIPE_CLOSED = 141  # what a shell reports for any tool that writes to a closed pipe
_KEYWORD = re.compile(
    r"\b(allow_pieces|border|cells|entrances|loops|mask|rooms|shape|wall)=(True)?"
    r"|\b(max_squares|(?:wall|open|route)_color)\b"
)


def _as_flag(found: re.Match[str]) -> str:
    """Messages name the API's keywords. Here they should name flags."""
    flag = "--" + (found[1] or found[3]).replace("_", "-")
    has_value = not found[2] and not found[3] and found.string[found.end() :][:1] not in ";, "
    return flag + " " * has_value


def _message(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    if isinstance(error, MemoryError):
        return str(error).partition("; use generate_into")[0] or "not enough memory"
    return str(error) if isinstance(error, UsageError) else _KEYWORD.sub(_as_flag, str(error))


def _drop_unwritten_output() -> None:
    """Python would try again to flush it at exit, and complain."""
    with suppress(OSError, ValueError, AttributeError):
        try:
            sys.stdout.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None:  # we are the program, so unwind on a kill too and remove partial files
        signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        options = make_parser().parse_args(arguments)
        if sys.stdout is None:
            raise OSError("stdout is closed")
        status: int = options.run(options)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        _drop_unwritten_output()
        return _PIPE_CLOSED
    except (OSError, ValueError, TypeError, MemoryError, ImportError) as error:
        _drop_unwritten_output()
        print("mazecore: error:", *_message(error).splitlines(), file=sys.stderr)
        return 2
    return status
