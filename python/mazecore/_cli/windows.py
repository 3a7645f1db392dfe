"""Where Windows' consoles and pipes differ from those of other systems."""

import atexit
import errno
import io
import os
import stat
import sys
from typing import Any, TextIO

IS_WINDOWS = sys.platform == "win32"
# ENABLE_PROCESSED_OUTPUT and ENABLE_VIRTUAL_TERMINAL_PROCESSING, which needs the first.
_ESCAPES = 0x1 | 0x4


def console_mode(descriptor: int) -> int | None:
    """The mode of a console, or None for anything else. `isatty` is true even of NUL."""
    import ctypes

    mode = ctypes.c_ulong()
    return mode.value if _succeeds("GetConsoleMode", descriptor, ctypes.byref(mode)) else None


def set_console_mode(descriptor: int, mode: int) -> bool:
    return _succeeds("SetConsoleMode", descriptor, mode)


def _succeeds(function: str, descriptor: int, argument: object) -> bool:
    if sys.platform != "win32":  # in the form that mypy understands
        raise NotImplementedError
    import ctypes
    import msvcrt

    handle = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))
    return bool(ctypes.WinDLL("kernel32")[function](handle, argument))


def turn_on_escapes(descriptor: int) -> bool:
    """Whether that worked. It lasts until exit, since the console is also the shell's."""
    if (mode := console_mode(descriptor)) is None:
        return False
    if mode & _ESCAPES != _ESCAPES:
        if not set_console_mode(descriptor, mode | _ESCAPES):
            return False
        atexit.register(set_console_mode, descriptor, mode)
    return True


class _Pipe(io.RawIOBase):
    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor

    def fileno(self) -> int:
        return self._descriptor

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        try:
            return os.write(self._descriptor, data)
        except OSError as error:
            if error.errno == errno.EINVAL:
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from error
            raise


def with_broken_pipe_errors(stream: TextIO) -> TextIO:
    """Windows says EINVAL for a closed pipe. Only at the write can that be told from any other."""
    try:
        if not stat.S_ISFIFO(os.fstat(stream.fileno()).st_mode):
            return stream
    except OSError:  # it has no descriptor
        return stream
    stream.flush()
    pipe = io.BufferedWriter(_Pipe(stream.fileno()))
    return io.TextIOWrapper(pipe, stream.encoding, stream.errors)
