"""Writing a file so that it is whole or absent."""

import errno
import os
import re
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import IO

from .._base.machine import in_units
from .._sources.row_source import Chunk, Seek

_DESCRIPTOR = re.compile(r"(?:/dev|/proc/(?P<process>\d+)(?:/task/\d+)?)/fd/(?P<number>\d{1,9})")
_MOST_LINKS = 40
_MOST_IN_MEMORY, _BAND = 1 << 26, 1 << 22


def _pour(chunks: Iterable[Chunk | Seek], new_file: IO[bytes]) -> None:
    for chunk in chunks:
        if isinstance(chunk, Seek):
            new_file.seek(chunk.position)
        else:
            new_file.write(chunk)


def without_seeks(chunks: Iterable[Chunk | Seek]) -> Iterator[Chunk]:
    """The chunks in order, for a file that cannot seek. Seeks go through a temporary file."""
    for chunk in (chunks := iter(chunks)):
        if not isinstance(chunk, Seek):
            yield chunk
            continue
        from tempfile import SpooledTemporaryFile

        with SpooledTemporaryFile(_MOST_IN_MEMORY) as spool:
            _pour(chain([chunk], chunks), spool)
            spool.seek(0)
            yield from iter(lambda: spool.read(_BAND), b"")


def write_whole(path: str, chunks: Iterable[Chunk | Seek], least_size: int = 0) -> None:
    """A failure leaves an earlier file as it was. Devices, pipes and descriptors are written to."""
    try:
        earlier = os.stat(path)
    except FileNotFoundError:
        earlier = None
    if os.path.basename(path) in ("", ".", ".."):
        raise IsADirectoryError(errno.EISDIR, "Names a folder; give a file's name", path)
    try:
        if descriptor := _descriptor_named(path):
            _write_through(descriptor, without_seeks(chunks))
        elif earlier and not stat.S_ISREG(earlier.st_mode):
            with open(path, "wb") as file:
                file.writelines(without_seeks(chunks))
        else:
            target = os.path.realpath(path)
            _require_room(os.path.dirname(target), least_size)
            _replace(target, chunks, earlier)
    except OSError as error:
        if error.errno is not None:  # name the user's file, not the temporary one
            raise type(error)(error.errno, error.strerror, path) from None
        raise


def _replace(target: str, chunks: Iterable[Chunk | Seek], earlier: os.stat_result | None) -> None:
    if earlier and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    folder = os.path.dirname(target)
    temporary = os.path.join(folder, f".mazecore-{os.urandom(6).hex()}.tmp")
    opener = partial(os.open, mode=0o600 if earlier else 0o666)
    try:
        with open(temporary, "xb", opener=opener) as file:
            _pour(chunks, file)
            if earlier:
                _inherit(file.fileno(), earlier)
                file.flush()
                os.fsync(file.fileno())  # or a crash could leave neither file
        os.replace(temporary, target)
    except PermissionError as error:
        raise PermissionError(error.errno, f"{error.strerror} in the folder {folder}") from None
    finally:
        with suppress(OSError):
            os.unlink(temporary)


def _inherit(descriptor: int, earlier: os.stat_result) -> None:
    """Takes the owner, the group and the mode, as far as this user and the file system allow."""
    if sys.platform != "win32":
        for owner in (-1, earlier.st_uid):
            with suppress(OSError):
                os.chown(descriptor, owner, earlier.st_gid)
        mode = stat.S_IMODE(earlier.st_mode)
        if os.fstat(descriptor).st_gid != earlier.st_gid:  # our own group must gain nothing
            mode = mode & ~0o070 | (mode & 0o007) << 3
        with suppress(OSError):
            os.chmod(descriptor, mode)


def _descriptor_named(path: str) -> re.Match[str] | None:
    """Follows a name like /dev/stdout to its descriptor, but not on to the file behind that."""
    for _ in range(_MOST_LINKS):
        folder = os.path.realpath(os.path.dirname(path))
        path = os.path.join(folder, os.path.basename(path))
        if (found := _DESCRIPTOR.fullmatch(path)) or not os.path.islink(path):
            return found
        path = os.path.join(folder, os.readlink(path))
    return None


def _write_through(descriptor: re.Match[str], chunks: Iterable[Chunk]) -> None:
    for stream in (sys.stdout, sys.stderr):  # what was printed earlier comes first
        with suppress(OSError, ValueError, AttributeError):
            stream.flush()
    process = descriptor["process"]
    is_ours = process is None or process == os.readlink("/proc/self")
    # Only the descriptor itself shares its position with the other writers.
    where, mode = (int(descriptor["number"]), "wb") if is_ours else (descriptor.group(), "ab")
    with open(where, mode, closefd=not is_ours) as file:
        file.writelines(chunks)


def _require_room(folder: str, size: int) -> None:
    if size > 1 << 30:
        import shutil

        if size > (free := shutil.disk_usage(folder).free):
            cause = f"Needs {in_units(size)} or more, and {in_units(free)} is free"
            raise OSError(errno.ENOSPC, cause)
