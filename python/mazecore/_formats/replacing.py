"""Puts a new file in the place of an earlier one, once it is whole."""

import errno
import os
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import IO

from .row_source import Chunk, Seek


def pour(chunks: Iterable[Chunk | Seek], new_file: IO[bytes]) -> None:
    for chunk in chunks:
        if isinstance(chunk, Seek):
            new_file.seek(chunk.position)
        else:
            new_file.write(chunk)


def replace(target: str, chunks: Iterable[Chunk | Seek], earlier: os.stat_result | None) -> None:
    if earlier and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    temporary = os.path.join(os.path.dirname(target), f".mazecore-{os.urandom(6).hex()}.tmp")
    try:
        with _create(temporary) as file:
            can_take_its_place = not earlier or _inherit(file.fileno(), target, earlier)
            pour(chunks, file)
            file.flush()
            if not can_take_its_place:
                _copy_over(target, file)
                return
            if file.name != temporary:
                _give_name(file.fileno(), temporary)
        try:
            os.replace(temporary, target)
        except OSError as error:
            if error.errno != errno.EBUSY:  # as for a file that is mounted into a container
                raise
            with open(temporary, "rb") as whole:
                _copy_over(target, whole)
    finally:
        with suppress(OSError):
            os.unlink(temporary)


def _create(temporary: str) -> IO[bytes]:
    """With no name where the system allows, so that not even a kill leaves it behind."""
    folder = os.path.dirname(temporary)
    if sys.platform == "linux" and os.path.isdir("/proc/self/fd"):
        with suppress(OSError, AttributeError):
            return open(os.open(folder, os.O_TMPFILE | os.O_RDWR, 0o666), "r+b")
    try:
        return open(temporary, "x+b")
    except OSError as error:
        cause = f"{error.strerror}: cannot make a file in the folder {folder}"
        raise type(error)(error.errno, cause) from None


def _give_name(descriptor: int, name: str) -> None:
    # Python follows the link only if it is given a folder's descriptor, which goes unused here.
    os.link(f"/proc/self/fd/{descriptor}", name, src_dir_fd=descriptor)


def _inherit(descriptor: int, target: str, earlier: os.stat_result) -> bool:
    """Copies the owner, the mode and attributes such as access lists. False if not the owner."""
    if sys.platform == "win32":
        return True
    with suppress(OSError):  # some file systems have no owners or modes
        os.chown(descriptor, earlier.st_uid, earlier.st_gid)
    if sys.platform == "linux":
        with suppress(OSError):
            for name in os.listxattr(target):
                with suppress(OSError):
                    os.setxattr(descriptor, name, os.getxattr(target, name))
    with suppress(OSError):
        os.chmod(descriptor, stat.S_IMODE(earlier.st_mode))
    new = os.fstat(descriptor)
    return (new.st_uid, new.st_gid) == (earlier.st_uid, earlier.st_gid)


def _copy_over(target: str, whole: IO[bytes]) -> None:
    """Takes the space first, and finishes even after Ctrl-C, because there is no way back."""
    import shutil

    def copy() -> None:
        whole.seek(0)
        file.seek(0)
        shutil.copyfileobj(whole, file)
        file.truncate()

    with open(os.open(target, os.O_WRONLY | getattr(os, "O_BINARY", 0)), "wb") as file:
        length = file.seek(0, os.SEEK_END)
        try:
            missing = whole.seek(0, os.SEEK_END) - length
            while missing > 0:
                missing -= os.write(file.fileno(), bytes(min(1 << 20, missing)))
        except BaseException:
            file.truncate(length)
            raise
        try:
            copy()
        except (KeyboardInterrupt, SystemExit):
            copy()
            raise
