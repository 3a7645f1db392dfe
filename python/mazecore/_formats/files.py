"""Writing a file so that it is whole or absent."""

import errno
import os
import stat
from collections.abc import Iterable
from contextlib import suppress

from .._machine import in_units
from .subject import Chunk


def write_whole(path: str, chunks: Iterable[Chunk], least_size: int = 0) -> None:
    """Writes beside the file and then renames, so a failure leaves the earlier file as it was."""
    try:
        try:
            mode = os.stat(path).st_mode
        except FileNotFoundError:
            mode = None
        if mode is None or stat.S_ISREG(mode):
            _replace(os.path.realpath(path), chunks, mode, least_size)
        else:  # a device or a pipe has nothing to lose, and must not be replaced
            with open(path, "wb") as file:
                file.writelines(chunks)
    except OSError as error:
        if error.errno is not None:  # name the user's file, not the temporary one
            raise type(error)(error.errno, error.strerror, path) from None
        raise


def _replace(target: str, chunks: Iterable[Chunk], mode: int | None, least_size: int) -> None:
    if mode is not None and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    folder = os.path.dirname(target)
    if least_size > 1 << 30:
        import shutil

        if least_size > (free := shutil.disk_usage(folder).free):
            fault = f"Needs at least {in_units(least_size)}, and {in_units(free)} is free"
            raise OSError(errno.ENOSPC, fault)
    temporary = os.path.join(folder, f".mazecore-{os.urandom(6).hex()}.tmp")
    try:
        with open(temporary, "xb") as file:
            if mode is not None:
                with suppress(OSError):  # some file systems have no modes
                    os.chmod(temporary, stat.S_IMODE(mode))
            file.writelines(chunks)
        os.replace(temporary, target)
    except BaseException:
        with suppress(OSError):
            os.unlink(temporary)
        raise
