"""A World, or a window of one, as a Dask array."""

from collections.abc import Callable
from math import prod
from typing import Any

from .._base import machine
from .._base.arguments import Rect, shown

_MOST_CHUNKS_PER_SIDE = 1 << 22
# What Dask spends on every chunk of the array when it computes any part of it.
_BYTES_PER_CHUNK = 200
_ADVICE = "give window=(top, left, rows, cols) for the part that you need, or larger chunks"


class _DaskSource:
    """A rectangle of a World with the indexing of a NumPy array. Dask brings NumPy with it."""

    ndim = 2

    def __init__(self, window_into: Callable[..., None], rect: Rect) -> None:
        import numpy

        self.window_into, self.corner, self.shape = window_into, rect[:2], rect[2:]
        self.dtype = numpy.dtype("uint8")

    def __getitem__(self, key: tuple[Any, Any]) -> Any:
        import numpy

        sides = (range(first, first + length) for first, length in zip(self.corner, self.shape))
        picked = [side[part] for side, part in zip(sides, key)]
        lines = [range(line, line + 1) if isinstance(line, int) else line for line in picked]
        shape = [len(line) for line in picked if isinstance(line, range)]
        if 0 in shape:
            return numpy.empty(shape, self.dtype)
        block = numpy.empty([abs(line[-1] - line[0]) + 1 for line in lines], self.dtype)
        top, left = (min(line[0], line[-1]) for line in lines)
        self.window_into(block, top, left, threads=1)  # Dask runs a task for each CPU
        return block[:: lines[0].step, :: lines[1].step].reshape(shape)


def _require_few_per_side(chunks: Any, shape: tuple[int, int]) -> None:
    """Dask lists the chunks along each side, and would never finish that for a vast world."""
    if isinstance(chunks, dict):
        chunks = chunks.get(0), chunks.get(1)
    lengths = chunks if isinstance(chunks, (tuple, list)) else (chunks, chunks)
    for side, length in zip(shape, lengths):
        if isinstance(length, int) and length < 1 and length != -1:
            raise ValueError(f"chunks must be at least 1, or -1 for a whole side, not {length}")
        longest = length if isinstance(length, int) and length > 0 else 1 << 14
        if length not in (None, -1) and side // longest > _MOST_CHUNKS_PER_SIDE:
            raise ValueError(
                f"chunks={shown(chunks)} cuts a side of {side} squares into more than "
                f"{_MOST_CHUNKS_PER_SIDE:,} pieces, too many for Dask; {_ADVICE}"
            )


def _require_few_in_all(count: int) -> None:
    needed = count * _BYTES_PER_CHUNK
    available = min(machine.available_memory(), machine.address_space())
    if needed >= machine.LARGE and needed > available:
        raise ValueError(
            f"{count:,} chunks are too many for Dask, which needs {machine.in_units(needed)} of "
            f"memory to compute any part of them, and {machine.in_units(available)} is "
            f"available; {_ADVICE}"
        )


def as_dask_array(window_into: Callable[..., None], key: object, chunks: Any, rect: Rect) -> Any:
    """`key` tells this world from any other."""
    try:
        import dask.array
    except ImportError as error:
        raise ImportError("to_dask() needs Dask: install mazecore's 'dask' extra") from error

    source = _DaskSource(window_into, rect)
    _require_few_per_side(chunks, source.shape)
    cuts = dask.array.core.normalize_chunks(chunks, source.shape, dtype=source.dtype)
    _require_few_in_all(prod(map(len, cuts)))
    return dask.array.from_array(
        source,
        chunks=cuts,
        name=f"mazecore-world-{dask.base.tokenize(key, rect, cuts)}",
        fancy=False,
        meta=dask.array.utils.meta_from_array(source[0:0, 0:0]),
    )
