"""Making a maze, its trace or its mask."""

from typing import NamedTuple

from .._base import machine
from .._base.arguments import Position, Progress, Rect, Shape
from .call import CHARACTERS, Call, cpu, ffi, lib, numbers_in, position_of
from .recipe import Recipe, refusal
from .search import positions_in

# Looking these up would take a twentieth of a tiny maze's time.
_new, _generate, _unpack = ffi.new, lib.mc_generate_plain, ffi.unpack
_RECT_SIZE = ffi.sizeof("mc_rect")


class Outcome(NamedTuple):
    start: Position | None = None
    goal: Position | None = None
    rooms: tuple[Rect, ...] = ()


_PLAIN_OUTCOME = Outcome()


def fill_maze(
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
    """Makes the mazes of one small recipe that has no outcome to report, for any seed and index."""

    def __init__(self, recipe: Recipe) -> None:
        self._size = recipe.shape[0] * recipe.shape[1]
        self._recipe = recipe.to_c(Call(0, None))

    def make(self, seed: int, index: int) -> memoryview | None:
        """None if the call fails."""
        squares = _new(CHARACTERS, size := self._size)
        status = _generate(self._recipe, seed, index, squares, size, cpu())
        return None if status else memoryview(_unpack(squares, size))


def trace_order(
    recipe: Recipe,
    squares: memoryview,
    shape: Shape,
    entrances: list[Position],
    threads: object,
    progress: Progress | None,
) -> memoryview:
    listed = ffi.new("mc_route *")
    with Call(len(squares), progress, threads) as call:
        ends = ffi.new("mc_position[]", entrances) if entrances else ffi.NULL
        maze = call.grid(squares, shape)
        status = lib.mc_run_tracing(recipe.to_c(call), maze, ends, listed, call.control)
        order = positions_in(listed)
        call.require(status)
    return order


def mask_of_cells(cells: bytes, shape: Shape) -> memoryview:
    """Turns a byte for each cell into the mask of a maze with a border."""
    mask = machine.allocate((2 * shape[0] + 1) * (2 * shape[1] + 1), "the mask")
    with Call(len(mask), None) as call:
        grid = call.grid(memoryview(cells), shape)
        call.require(lib.mc_run_mask_making(grid, call.pointer(mask), call.control))
    return mask


def walls_in_order(
    squares: memoryview, shape: Shape, corners: tuple[Position, Position], order: memoryview
) -> memoryview:
    """The walls that `division` adds between two cells at far corners, as int32 (row, col)."""
    walls = machine.allocate(8 * len(squares), "the order of the walls")
    with Call(len(squares), None) as call:
        lists = ffi.new("mc_route[2]")
        for listed, positions in zip(lists, (order, walls)):
            listed.positions, listed.length = numbers_in(call, positions), len(positions) // 8
        given = call.grid(squares, shape), *corners, lists, lists + 1
        call.require(lib.mc_run_cut_listing(*given, call.control))
    return walls[: 8 * lists[1].length]
