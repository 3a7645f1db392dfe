"""Windows of a world, and the route between two of its squares."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from .._base.arguments import Position, Progress, Rect
from .call import Call, cpu, ffi, lib, position_of
from .recipe import Recipe, refusal
from .ways import Overview

_NO_MEMORY = "not enough memory for the tiles of a World"

TILE_SIDES = {"tiled": 256, "jigsaw": 64}
"""The algorithms of a World, and the side of their tiles in squares."""


class Journey(NamedTuple):
    """The route between two squares, both of which are inside the world."""

    recipe: Recipe
    start: Position
    goal: Position
    has_gaps: bool
    """Whether each end that is in the border is an entrance."""
    ties: int = 0

    @property
    def _tile_area(self) -> int:
        return TILE_SIDES[self.recipe.algorithm] ** 2

    def _to_c(self, call: Call) -> Any:
        return ffi.new("mc_journey *", (call.keep(self.recipe.to_c(call)), *self[1:]))

    def first_step(self) -> Position | None:
        """The square after the start, or None if an end is a wall."""
        with Call(0, None) as call:
            step = ffi.new("mc_position *")
            status = lib.mc_run_step(self._to_c(call), step, call.control)
            if status == lib.MC_BAD_ARGUMENT:
                return None
            call.require(status)
        return position_of(step)

    def mark(
        self, view: Overview, mark: int, threads: object = 1, progress: Progress | None = None
    ) -> None:
        with Call(len(view.pixels), progress, threads) as call:
            call.require(lib.mc_run_marking(self._to_c(call), view.to_c(call, mark), call.control))

    def parts(self, is_wide: bool) -> Iterator[memoryview]:
        """The positions, a tile at a time. Each part is overwritten by the next."""
        pair_size = 16 if is_wide else 8
        memory = memoryview(bytearray(pair_size * lib.MC_MOST_TRAIL_SQUARES))
        traveller, count = ffi.new("mc_traveller *"), ffi.new("size_t *")
        while True:
            with Call(0, None) as call:
                journey, out = self._to_c(call), (call.pointer(memory), is_wide)
                call.require(lib.mc_run_travelling(journey, traveller, out, count, call.control))
            if not count[0]:
                return
            yield memory[: pair_size * count[0]]

    def count_tiles(self, most: int) -> int:
        """Counts the tiles on the route, but stops at one more than `most`."""
        with Call(self._tile_area, None) as call:
            tiles = ffi.new("size_t *")
            call.require(lib.mc_run_tile_count(self._to_c(call), most, tiles, call.control))
        return int(tiles[0])

    def measure(self, tiles: int, threads: object, progress: Progress | None) -> Any:
        """For each tile, the steps that have been taken when it is left."""
        with Call(tiles * self._tile_area, progress, threads) as call:
            steps = ffi.new("uint64_t[]", tiles)
            call.require(lib.mc_run_measuring(self._to_c(call), tiles, steps, call.control))
        return steps

    def write(
        self, steps: Any, out: memoryview, threads: object, progress: Progress | None
    ) -> None:
        """Lists the way of each step in `out`. `steps` is what `measure` gave."""
        with Call(len(steps) * self._tile_area, progress, threads, len(out)) as call:
            journey, ways = self._to_c(call), call.pointer_to_fill(out)
            call.require(lib.mc_run_listing(journey, len(steps), steps, ways, call.control))


def entrances_of(recipe: Recipe) -> tuple[Position, Position]:
    with Call(0, None) as call:
        outcome = ffi.new("mc_outcome *")
        status = lib.mc_run_world_ends(
            recipe.to_c(call), recipe.extras_to_c(), outcome, call.control
        )
        if cause := refusal(status, recipe, outcome):
            raise ValueError(cause)
        call.require(status)
    return position_of(outcome.start), position_of(outcome.goal)


class Shelves:
    """Reads a world, and keeps some of the tiles that this carves.

    A call takes a shelf of tiles for itself and puts it back afterwards. So there is no lock for
    threads to wait for, or for a fork to leave held.
    """

    __slots__ = ("_ends", "_has_all_doors", "_recipe", "_spare")

    def __init__(self, recipe: Recipe, has_all_doors: bool, ends: tuple[Position, ...]) -> None:
        self._recipe, self._has_all_doors, self._ends = recipe, has_all_doors, ends
        self._spare: list[Any] = []

    def _take(self) -> Any:
        try:
            return self._spare.pop()
        except IndexError:
            size = ffi.new("size_t *")
        with Call(0, None) as call:
            shelf = lib.mc_shelf_new(self._recipe.to_c(call), self._has_all_doors, size)
        if not shelf:
            raise MemoryError(_NO_MEMORY)
        return ffi.gc(shelf, lib.mc_free_result, size[0])

    def square(self, row: int, col: int) -> int:
        square: int = lib.mc_square_of_world(shelf := self._take(), row, col, cpu())
        self._spare.append(shelf)
        if square < 0:
            raise MemoryError(_NO_MEMORY)
        return 0 if (row, col) in self._ends else square

    def fill(
        self, rect: Rect, out: memoryview, packed: bool, threads: object, progress: Progress | None
    ) -> None:
        with Call(rect[2] * rect[3], progress, threads) as call:
            area, output, shelf = ffi.new("mc_rect *", rect), call.output(out, packed), self._take()
            status = lib.mc_run_window(shelf, self._ends or ffi.NULL, area, output, call.control)
            self._spare.append(shelf)
            call.require(status)
