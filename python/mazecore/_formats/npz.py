"""NumPy's .npz: a zip file with an .npy for each field of a batch. Nothing in one is unpickled."""

import json
import struct
from array import array
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import chain
from math import prod
from typing import IO, Any, NamedTuple

from .._base import machine
from .._base.arguments import Progress
from .._base.errors import FormatError, Message, Option
from .._sources import options_note
from .._sources.input_file import InputFile
from .._sources.outline import batch_of_mazes
from .._sources.row_source import Chunk, RowSource, Seek
from .._sources.stored_batch import LABELS, known_from, only_maze, require_label_shape, stored_batch
from .._values.array import (
    ITEM_NAMES,
    ITEM_SIZES,
    TYPE_STRINGS,
    Array,
    bands,
    copied_array,
    swap_bytes,
)
from .._values.batch import NO_MOVE, Batch, gathered
from .._values.integers import converted
from .._values.maze import Maze, maze_of
from .._values.walls import WallTable
from . import npy

_MOST_IN_MEMORY = 1 << 26

_BAND = 1 << 22
_LONGEST_HEADER, _LONGEST_OPTIONS = 1 << 16, 1 << 28

_OpenMember = tuple[IO[bytes], npy.Header]


class _Member(NamedTuple):
    name: str
    header: bytes
    size: int
    contents: Iterable[Chunk]


class _Outbox:
    """A file for zipfile, which only notes what is done to it."""

    def __init__(self) -> None:
        self._noted: list[Chunk | Seek] = [Seek(0)]
        self._position = 0

    def write(self, chunk: Chunk) -> int:
        self._noted.append(chunk)
        self._position += len(chunk)
        return len(chunk)

    def seek(self, position: int) -> None:
        self._noted.append(Seek(position))
        self._position = position

    def tell(self) -> int:
        return self._position

    def flush(self) -> None:
        pass

    def emptied(self) -> list[Chunk | Seek]:
        noted, self._noted = self._noted, []
        return noted


def _zipped(members: Iterable[_Member]) -> Iterator[Chunk | Seek]:
    """It goes back to put each checksum before its data, as Java's ZipInputStream needs."""
    import zipfile

    outbox: Any = _Outbox()
    with zipfile.ZipFile(outbox, "w") as archive:
        for name, header, size, contents in members:
            entry = zipfile.ZipInfo(f"{name}.npy")  # with a fixed date
            entry.create_system, entry.external_attr = 3, 0o644 << 16  # the same on Windows
            entry.file_size = len(header) + size  # from which zipfile tells if it needs Zip64
            with archive.open(entry, "w") as member:
                for chunk in chain([header], contents):
                    member.write(chunk)
                    yield from outbox.emptied()
    yield from outbox.emptied()


def _shaped(name: str, item: str, shape: tuple[int, ...], contents: Iterable[Chunk]) -> _Member:
    header = npy.header(shape, TYPE_STRINGS[item])
    return _Member(name, header, prod(shape) * ITEM_SIZES[item], contents)


def _contents(field: Array) -> Iterator[Chunk]:
    return (band for _, band in bands(field._flat))


def _member(name: str, field: Array) -> _Member:
    return _shaped(name, field._item, field.shape, _contents(field))


def _listed(name: str, numbers: Iterable[int], shape: tuple[int, ...]) -> _Member:
    return _member(name, copied_array(array("i", numbers), shape, "i"))


def _options(options: dict[str, Any]) -> _Member:
    text = json.dumps(options, sort_keys=True)
    header = npy.header((), f"<U{len(text)}")
    return _Member("options", header, 4 * len(text), [text.encode("utf-32-le")])


def _fields(batch: Batch) -> dict[str, Array]:
    return {**batch._arrays, "indices": batch.indices}


def _descriptions(batch: Batch, first: int) -> Iterator[_Member]:
    options = batch.options
    if (mask := options.pop("mask", None)) is not None:
        yield _member("mask", mask)
    known = {"seed": batch.seed, "first": first, "next_index": batch.next_index}
    yield _options({**options, **known})


def write(source: RowSource) -> Iterator[Chunk | Seek]:
    members = [_shaped("grids", "B", (1, source.rows, source.cols), source.bands())]
    if rooms := source.rooms:
        members.append(_listed("rooms", chain.from_iterable(rooms), (1, len(rooms), 4)))
    options = options_note.options_in(source) or {}
    index = options.pop("index", source.grid.index)
    if options:  # they are stored as those of a batch of one
        options["first"] = index
    if index is not None:  # which tells a reader that 1 is wall, whatever it looks like
        members.append(_shaped("indices", "Q", (1,), [struct.pack("=Q", index)]))
    if (mask := options.pop("mask", None)) is not None:
        members.append(_member("mask", mask))
    if source.start and source.goal:
        members += [_listed("starts", source.start, (1, 2)), _listed("goals", source.goal, (1, 2))]
    elif any(source.ends):  # a batch has both ends or neither
        options["start" if source.start else "goal"] = source.start or source.goal
    if source.lattice in ((0, 0), (1, 1)):  # which padding or a thin shape would hide
        options["border"] = source.lattice == (1, 1)
    return _zipped([*members, _options(options)] if options else members)


def write_batch(batch: Batch, progress: Progress | None) -> Iterator[Chunk | Seek]:
    fields = _fields(batch)
    members = [_member(name, field) for name, field in fields.items() if name != "grids"]
    members.insert(0, _shaped("grids", "B", batch._shape, batch._squares.bands()))
    done, total = 0, sum(member.size for member in members) + 1
    for chunk in _zipped(chain(members, _descriptions(batch, batch.first))):
        if progress and not isinstance(chunk, Seek):
            progress(min(done := done + len(chunk), total - 1), total)
        yield chunk
    if progress:
        progress(total, total)


def write_parts(parts: Iterator[Batch], count: int, folder: str | None) -> Iterator[Chunk | Seek]:
    """The same file as for all the parts in one batch. Labels wait in `folder` for their turn."""
    from tempfile import SpooledTemporaryFile

    latest = next(parts)
    first, shapes = latest.first, list[dict[str, tuple[int, ...]]]()

    def grids() -> Iterator[Chunk]:
        nonlocal latest
        for part in chain([latest], parts):
            fields = _fields(latest := part)
            shapes.append({name: field.shape for name, field in fields.items()})
            for name, spool in spools.items():
                spool.write(fields[name]._flat)
            yield from _contents(latest.grids)

    def moves(spool: IO[bytes], widest: int) -> Iterator[Chunk]:
        for rows, width in (part["moves"] for part in shapes):
            some = Array._over(memoryview(spool.read(rows * width)), (rows, width))
            yield from _contents(gathered(some, (rows, widest), None, NO_MOVE))

    def replayed(name: str, spool: IO[bytes]) -> _Member:
        spool.seek(0)
        if name == "moves":
            widest = max(part[name][1] for part in shapes)
            return _shaped(name, "B", (count, widest), moves(spool, widest))
        like, contents = _fields(latest)[name], iter(lambda: spool.read(1 << 22), b"")
        return _shaped(name, like._item, (count, *like.shape[1:]), contents)

    def members() -> Iterator[_Member]:
        yield _shaped("grids", "B", (count, *latest.grids.shape[1:]), grids())
        yield from (replayed(name, spool) for name, spool in spools.items())
        yield from _descriptions(latest, first)

    with ExitStack() as stack:
        spools = {
            name: stack.enter_context(SpooledTemporaryFile(_MOST_IN_MEMORY, dir=folder))
            for name in list(_fields(latest))[1:]
        }
        yield from _zipped(members())


def _opened(member: IO[bytes]) -> _OpenMember:
    head = member.read(12)
    head += member.read(max(0, min(npy.header_length(head), _LONGEST_HEADER) - len(head)))
    return member, npy.read_header(head)


def _require_end(member: IO[bytes]) -> None:
    """Reaching the end is also what makes zipfile test the checksum."""
    if member.read(1):
        raise FormatError("damaged: an array is longer than its header says")


def _items_in(member: IO[bytes], size: int, swapped_size: int = 1) -> memoryview:
    flat = machine.allocate(size, "an array in this file")
    for at in range(0, size, _BAND):
        if len(band := bytearray(member.read(min(_BAND, size - at)))) < min(_BAND, size - at):
            raise FormatError("truncated: an array is shorter than its header says")
        swap_bytes(band, swapped_size)
        flat[at : at + len(band)] = band
    _require_end(member)
    return flat


def _squares(member: IO[bytes], about: npy.Header) -> memoryview:
    squares = npy.read_squares(member.read, about)
    _require_end(member)
    return squares


def _label(name: str, member: IO[bytes], about: npy.Header, grids: Array) -> Array:
    require_label_shape(name, about.shape, grids)
    item = LABELS[name][0]
    code: Any = about.item[1].replace("?", "B")
    if code in "efd" or about.by_columns:
        order = " in column order" if about.by_columns else ""
        raise FormatError(f"{name} must hold ints in row order, not {about.type_string!r}{order}")
    size, is_foreign = struct.calcsize(code), about.type_string[0] not in TYPE_STRINGS["i"][0] + "="
    flat = _items_in(member, size * prod(about.shape), size if is_foreign else 1)
    if code != item and flat:
        try:
            flat = memoryview(converted(name, flat.cast(code), item)).cast("B")
        except OverflowError:
            raise FormatError(
                f"{name} holds a number outside the range of {ITEM_NAMES[item]}"
            ) from None
    return Array._over(flat, about.shape, item)


def _described(member: IO[bytes], about: npy.Header) -> dict[str, Any]:
    length = about.type_string.removeprefix("<U").removeprefix(">U")
    if about.shape or not length.isdecimal() or int(length[:10]) > _LONGEST_OPTIONS:
        raise FormatError("damaged: options must be one string")
    encoding = "utf-32-be" if about.type_string.startswith(">") else "utf-32-le"
    return known_from(str(_items_in(member, 4 * int(length)), encoding))


def _of_wall_tables(file: InputFile, members: dict[str, _OpenMember]) -> Maze | None:
    from .._guess.wall_tables import Named, maze_of_pair

    if len(members) != 2 or any(len(about.shape) != 2 for _, about in members.values()):
        return None
    tables = []
    for name, (member, about) in members.items():
        file.require_squares(about.shape[0], about.shape[1])
        tables.append(Named(name, WallTable(bytes(_squares(member, about)), *about.shape)))
    return maze_of_pair(file, tables)


def _batch_from(file: InputFile, members: dict[str, _OpenMember]) -> Batch:
    if "grids" not in members and (maze := _of_wall_tables(file, members)):
        return batch_of_mazes([maze])
    if "grids" not in members and len(members) != 1:
        names = ", ".join(map(repr, members)) or "nothing"
        raise FormatError(f"the npz must hold an array named 'grids', or only one; it has {names}")
    member, about = members.pop("grids" if "grids" in members else next(iter(members)))
    if len(about.shape) not in (2, 3):
        raise FormatError(f"the grids have shape {about.shape}, and not (count, rows, cols)")
    count, rows, cols = (1, *about.shape)[-3:]
    file.require_stack(count, rows, cols)
    file.doubts_ones &= members.keys().isdisjoint(("starts", "indices"))  # which show what is open
    grids = file.of_bit_stack(Array._over(_squares(member, about), (count, rows, cols)))
    if file.wall == "0" and "starts" in members:
        cause = " would put the ends of these labelled mazes into walls; leave it out"
        raise FormatError(Message(Option("wall", 0), cause))
    arrays = {"grids": grids}
    for name in filter(members.__contains__, LABELS):
        arrays[name] = _label(name, *members[name], grids)
    known = _described(*members["options"]) if "options" in members else {}
    if "mask" in members and known:
        if len(shape := members["mask"][1].shape) != 2:
            raise FormatError(f"damaged: the mask has shape {shape}")
        known["options"]["mask"] = maze_of(_squares(*members["mask"]), (shape[0], shape[1]))
    return stored_batch(arrays, known)


def read_batch(file: InputFile) -> Batch:
    import zipfile
    import zlib

    damage = zipfile.BadZipFile, zlib.error, struct.error, EOFError, RuntimeError, OverflowError
    try:
        with zipfile.ZipFile(file.seekable()) as archive:
            members = {}
            for entry in archive.infolist():
                is_plain = entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
                if not is_plain or not entry.filename.endswith(".npy") or entry.header_offset < 0:
                    raise FormatError(f"not an npz file, or damaged: it holds {entry.filename!r}")
                # A damaged entry can swallow those after it as its comment.
                if entry.comment or entry.header_offset > 2**62:
                    raise FormatError("damaged: the npz's list of arrays is broken")
                members[entry.filename.removesuffix(".npy")] = _opened(archive.open(entry))
            return _batch_from(file, members)
    except FormatError:
        raise
    except (*damage, TypeError, ValueError) as error:
        raise FormatError(f"the npz is truncated or damaged: {error}") from None


def read(file: InputFile) -> Maze:
    return only_maze(read_batch(file))
