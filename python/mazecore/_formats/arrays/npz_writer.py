"""Writes a batch as NumPy's .npz: a zip file with an .npy for each field."""

import json
from array import array
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import chain
from math import prod
from typing import IO, Any, NamedTuple

from ..._base.arguments import Progress
from ..._values.array import ITEM_SIZES, TYPE_STRINGS, Array, bands, copied_array
from ..._values.batch import NO_MOVE, Batch
from ..._values.selection import gathered
from ..row_source import Chunk, RowSource, Seek
from . import npy

_MOST_IN_MEMORY = 1 << 26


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
    options: dict[str, Any] = {}
    if source.start and source.goal:
        members += [_listed("starts", source.start, (1, 2)), _listed("goals", source.goal, (1, 2))]
    elif any(source.ends):  # a batch has both ends or neither
        options["start" if source.start else "goal"] = source.start or source.goal
    if source.lattice in ((0, 0), (1, 1)):  # which padding or a thin shape would hide
        options["border"] = source.lattice == (1, 1)
    return _zipped([*members, _options(options)] if options else members)


def write_batch(batch: Batch, progress: Progress | None) -> Iterator[Chunk | Seek]:
    fields = _fields(batch)
    members = [_member(name, field) for name, field in fields.items()]
    done, total = 0, sum(len(field._flat) for field in fields.values()) + 1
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
