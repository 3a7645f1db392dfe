"""A whole World, a band of rows at a time."""

from collections.abc import Generator
from threading import Event

from .._base import machine
from .._base.threads import in_order
from .world import World

# A band repeats one row of tiles from the band before. So taller is faster, in whole rows of tiles.
_TILE_ROWS = 256
_BAND_ROWS = 4096
_BAND_BYTES = 1 << 26


def packed_bands(world: World, threads: int) -> Generator[memoryview, None, None]:
    """With threads, each band is made while the one before it is being written."""
    rows, cols = world.shape
    stride = (cols + 7) // 8
    height = max(1, min(_BAND_ROWS, _BAND_BYTES * (1 if threads > 1 else 2) // stride))
    height = min(rows, height - height % _TILE_ROWS or height)
    ahead = int(threads > 1 and rows > height)
    buffers = [
        machine.allocate(height * stride, "a row of the world", "save a window of it")
        for _ in range(1 + ahead)
    ]
    is_abandoned = Event()

    def stop_if_abandoned(done: int, total: int) -> None:
        if is_abandoned.is_set():
            raise InterruptedError

    def make(top: int) -> memoryview:
        band, size = buffers[top // height % len(buffers)], (min(height, rows - top), cols)
        world.window_into(
            band, top, 0, size, packed=True, threads=threads, progress=stop_if_abandoned
        )
        return band[: size[0] * stride]

    return in_order(make, range(0, rows, height), ahead, is_abandoned.set)
