"""Windows of a world, and the route between two of its squares."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from .._base.arguments import Position, Progress, Rect
from .call import Call, ffi, lib, position_of
from .recipe import Recipe, refusal
from .ways import Overview

_TILE_SQUARES = 1 << 16


class Journey(NamedTuple):
    """The route between two squares, both of which are inside the world."""

    recipe: Recipe
    start: Position
    goal: Position
    has_gaps: bool
    """Whether each end that is in the border is an entrance."""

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
        with Call(_TILE_SQUARES, None) as call:
            tiles = ffi.new("size_t *")
            call.require(lib.mc_run_tile_count(self._to_c(call), most, tiles, call.control))
        return int(tiles[0])

    def measure(self, tiles: int, threads: object, progress: Progress | None) -> Any:
        """For each tile, the steps that have been taken when it is left."""
        with Call(tiles * _TILE_SQUARES, progress, threads) as call:
            steps = ffi.new("uint64_t[]", tiles)
            call.require(lib.mc_run_measuring(self._to_c(call), tiles, steps, call.control))
        return steps

    def write(
        self, steps: Any, out: memoryview, threads: object, progress: Progress | None
    ) -> None:
        """Lists the way of each step in `out`. `steps` is what `measure` gave."""
        with Call(len(steps) * _TILE_SQUARES, progress, threads, len(out)) as call:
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


def fill_window(
    recipe: Recipe,
    doors: str,
    ends: tuple[Position, Position] | None,
    rect: Rect,
    out: memoryview,
    packed: bool,
    threads: object,
    progress: Progress | None,
) -> None:
    with Call(rect[2] * rect[3], progress, threads) as call:
        area, output = ffi.new("mc_rect *", rect), call.output(out, packed)
        world = recipe.to_c(call), doors == "all", ends or ffi.NULL
        call.require(lib.mc_run_window(*world, area, output, call.control))
