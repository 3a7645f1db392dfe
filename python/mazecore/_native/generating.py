"""Making a maze or a window."""

from typing import NamedTuple

from .._base import machine
from .._base.arguments import Position, Progress, Rect
from . import library
from .call import Call, position_of
from .library import ffi, lib
from .recipe import Recipe, refusal

_BYTES = ffi.typeof("uint8_t[]")
_RECT_SIZE = ffi.sizeof("mc_rect")


class Outcome(NamedTuple):
    start: Position | None = None
    goal: Position | None = None
    rooms: tuple[Rect, ...] = ()


_PLAIN_OUTCOME = Outcome()


def generate(
    recipe: Recipe,
    out: memoryview,
    packed: bool,
    threads: object,
    progress: Progress | None,
    unfilled: int = 0,
) -> Outcome:
    with Call(recipe.padded[0] * recipe.padded[1], progress, threads, unfilled) as call:
        outcome = ffi.new("mc_outcome *")
        placed = (
            machine.allocate(_RECT_SIZE * recipe.room_count, "rooms") if recipe.room_count else None
        )
        if placed:
            outcome.rooms = call.pointer(placed, "mc_rect[]")
        given = recipe.to_c(call), recipe.extras_to_c(), call.output(out, packed)
        status = lib.mc_generate_with(*given, outcome, call.control)
        if status != lib.MC_OK and (cause := refusal(status, recipe, outcome)):
            raise ValueError(cause)
        call.require(status)
    if not placed and not recipe.entrances:
        return _PLAIN_OUTCOME
    numbers = iter(placed.cast("Q") if placed else ())
    rooms = tuple(zip(numbers, numbers, numbers, numbers))
    if recipe.entrances:
        return Outcome(position_of(outcome.start), position_of(outcome.goal), rooms)
    return Outcome(None, None, rooms)


class PlainMaker:
    """Makes the mazes of one small recipe with no shaping, for any seed and index."""

    def __init__(self, recipe: Recipe) -> None:
        self._size = recipe.shape[0] * recipe.shape[1]
        with Call(self._size, None) as self._call:
            self._recipe = recipe.to_c(self._call)

    def make(self, seed: int, index: int) -> memoryview:
        squares = bytearray(size := self._size)
        pointer = ffi.from_buffer(_BYTES, squares)
        if status := lib.mc_generate_plain(self._recipe, seed, index, pointer, size, library.cpu()):
            self._call.require(status)
        return memoryview(squares)


def window(
    recipe: Recipe,
    doors: str,
    rect: Rect,
    out: memoryview,
    packed: bool,
    threads: object,
    progress: Progress | None,
) -> None:
    with Call(rect[2] * rect[3], progress, threads) as call:
        area, output = ffi.new("mc_rect *", rect), call.output(out, packed)
        status = lib.mc_run_window(recipe.to_c(call), doors == "all", area, output, call.control)
        call.require(status)
