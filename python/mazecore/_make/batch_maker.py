"""What every kind of batch shares: its arrays, its filter, and making it whole or in parts."""

from collections.abc import Iterator
from math import prod
from typing import Any

from .._base import machine
from .._base.arguments import (
    Progress,
    callback,
)
from .._base.errors import Message, Option
from .._native import batch
from .._native.batch import MOST_STEPS, Filter, Plan, Scattering
from .._native.grid import Squares, stride_of
from .._native.recipe import Recipe
from .._values.array import ITEM_SIZES, Array, ItemType, new_array
from .._values.batch import Batch, batch_of, fixed_width
from .labelling import Labelling
from .recipe import LAST_INDEX

_ADVICE = Message("make it in parts, with ", Option("first", ""))
_PATIENCE_IN_CELLS, _LEAST_PATIENCE = 1 << 28, 50
_SMALL_SEARCH = 1 << 17  # squares, which take about as long as starting again in the general way
_PART_BYTES, _SCRATCH_BYTES = 1 << 26, 1 << 24

Layouts = dict[str, tuple[tuple[int, ...], ItemType]]


def label_layouts(plan: Plan, fields: tuple[str, ...], longest: int) -> Layouts:
    """The shape and type of one maze's entry in each array. Its moves are packed."""
    layouts: Layouts = {
        "routes": (plan.padded, "B"),
        "distances": (plan.padded, "i"),
        "moves": ((longest // 4 + 1,), "B"),
        "policy": (plan.padded, "B"),
    }
    return {"steps": ((), "i"), **{name: layouts[name] for name in fields}}


def _entry_size(layouts: Layouts) -> int:
    return sum(prod(shape) * ITEM_SIZES[item] for shape, item in layouts.values())


def _make_packed(
    plan: Plan,
    first: int,
    count: int,
    buffers: dict[str, memoryview],
    sieve: Filter | None,
    threads: object,
    progress: Progress | None,
    unfilled: int,
) -> int:
    """Does as `make_dataset`, but makes some grids at a time and packs them."""
    (rows, cols), progress = plan.padded, callback(progress)
    step = max(1, _SCRATCH_BYTES // (rows * cols))
    scratch = machine.allocate(min(step, count) * rows * cols, "the batch", _ADVICE)
    for made in range(0, count, step):

        def report(done: int, total: int, made: int = made) -> None:
            if progress:
                progress(made + done, count)

        size = min(step, count - made)
        part = {
            name: view[len(view) // count * made : len(view) // count * (made + size)]
            for name, view in buffers.items()
        }
        with part["grids"] as bits:
            grids = part["grids"] = scratch[: size * rows * cols]
            if batch.make_dataset(plan, first + made, size, part, sieve, threads, report, 0) < size:
                return made
            Squares.of_rows(grids, cols).copy((0, 0, size * rows, cols), bits, True)
    return count


def fill(
    plan: Plan,
    first: int,
    count: int,
    given: dict[str, Array],
    layouts: Layouts,
    sieve: Filter | None,
    threads: object,
    progress: Progress | None,
    packed: bool = False,
    width: int | None = None,
) -> dict[str, Array] | None:
    """The given arrays and new ones, filled. None if the filter gave up."""
    size = count * _entry_size(layouts)
    machine.require_memory(size, "the batch", _ADVICE)
    arrays = dict(given)
    for name, (shape, item) in layouts.items():
        arrays[name] = new_array((count, *shape), item, "the batch", _ADVICE)
    buffers = {name: array._flat for name, array in arrays.items()}
    make = _make_packed if packed else batch.make_dataset
    if make(plan, first, count, buffers, sieve, threads, progress, size) < count:
        return None
    return with_moves_unpacked(arrays, width, threads)


def with_moves_unpacked(
    arrays: dict[str, Array], width: int | None, threads: object
) -> dict[str, Array]:
    if "moves" in arrays:
        packed, steps = arrays["moves"]._flat, arrays["steps"]._flat
        shape = len(arrays["steps"]), batch.most_steps(steps) if width is None else width
        arrays["moves"] = new_array(shape, "B", "the batch", _ADVICE)
        batch.unpack_moves(packed, steps, arrays["moves"]._flat, threads)
    return arrays


class BatchMaker:
    """`longest` is the most steps that a route can have, and `options` are kept in the batch."""

    def __init__(
        self,
        count: int,
        first: int,
        plan: Plan,
        labelling: Labelling,
        longest: int,
        options: dict[str, Any],
    ) -> None:
        self.count, self.plan, self._next = count, plan, first
        self._labelling, self.is_solved = labelling, labelling.solved
        pad_to = None if plan.padded == plan.shape else plan.padded
        self.options = {**options, "first": first, "pad_to": pad_to, **labelling.options}
        self.width = fixed_width(self.options, plan.padded)
        self.filter = self._make_filter(longest)
        self.layouts: Layouts = {"grids": (plan.padded, "B")}
        recipe = plan.source if isinstance(plan.source, Recipe) else None
        if recipe and recipe.room_count:
            self.layouts["rooms"] = (recipe.room_count, 4), "i"
        if labelling.solved or (recipe and recipe.entrances):
            self.layouts["starts"] = self.layouts["goals"] = (2,), "i"
        if labelling.fields is not None:
            longest = min(longest, labelling.lengths[1]) if labelling.lengths else longest
            self.layouts.update(label_layouts(plan, labelling.fields, longest))
        if self.filter:
            self.layouts["indices"] = (), "Q"

    @property
    def labels(self) -> list[str]:
        """The names of the arrays that it makes beside the grids."""
        return [name for name in self.layouts if name not in ("grids", "indices")]

    def _make_filter(self, longest: int) -> Filter | None:
        asked, area = self._labelling, prod(self.plan.shape)
        skips = asked.solved and isinstance(self.plan.source, Scattering)
        if not (asked.lengths or asked.unique or asked.unique_route or skips):
            if asked.max_tries is not None:
                raise ValueError(
                    Message(Option("max_tries"), " has no use without a filter; leave it out")
                )
            return None
        least, most = asked.lengths or (0, longest)
        # A grid with loops takes longer to label.
        at_distance = asked.ends == "at-distance"
        cost = (4 * area if at_distance else area if skips else area // 4) + 64
        patience = asked.max_tries or max(_LEAST_PATIENCE, _PATIENCE_IN_CELLS // cost)
        steps = max(least, int(skips or at_distance)), min(most, MOST_STEPS)
        unique_count, most_tries = self.count * asked.unique, asked.max_tries or LAST_INDEX
        return Filter(steps, asked.unique_route, unique_count, most_tries, patience)

    def make(
        self,
        count: int,
        threads: object,
        progress: Progress | None,
        out: memoryview | None = None,
        packed: bool = False,
    ) -> Batch:
        """The next `count` mazes."""
        layouts, first, given = dict(self.layouts), self._next, {}
        rows, cols = self.plan.padded
        layouts["grids"] = (rows, stride_of(cols, packed)), "B"
        if out is not None:
            given["grids"] = Array._over(out, (count, *layouts.pop("grids")[0]))
        arrays = fill(
            self.plan,
            first,
            count,
            given,
            layouts,
            self.filter,
            threads,
            progress,
            packed,
            self.width,
        )
        if arrays is None:
            raise ValueError(self._why_too_few())
        if out is not None:  # the caller releases its own view
            arrays["grids"] = arrays["grids"][:]
        self._next = first + count
        source = self.plan.source
        has_cells = isinstance(source, Recipe) or (source and source.on_walls)
        return batch_of(
            arrays,
            border=source.border if source and has_cells else None,
            first=first,
            seed=self.plan.seed,
            indices=arrays.pop("indices", None),
            options=self.options,
            packed_cols=cols if packed else None,
        )

    def parts(self, threads: object, progress: Progress) -> Iterator[Batch]:
        """All the mazes, in at least one batch, each small enough to hold."""
        size = max(1, _PART_BYTES // _entry_size(self.layouts))
        for made in range(0, max(1, self.count), size):

            def report(done: int, total: int, made: int = made) -> None:
                progress(made + done, self.count)

            yield self.make(min(size, self.count - made), threads, report)

    def _why_too_few(self) -> Message:
        assert self.filter is not None
        state, asked = self.filter.state, self._labelling
        causes = []
        if asked.ends == "at-distance":
            causes.append("none had two squares as far apart as the next item must have")
        elif state.most_seen >= 0:
            steps = asked.lengths
            wanted = f", and {steps[0]} to {steps[1]} was asked for" if steps else ""
            causes.append(f"their routes had {state.least_seen} to {state.most_seen} steps{wanted}")
        elif asked.solved:
            causes.append("none had ends that a route joins")
        if asked.unique_route:
            causes.append("those with several shortest routes are not counted")
        if state.repeats:
            causes.append(f"{state.repeats:,} were repeats")
        if state.repeats > 1000 * max(1, state.passed):
            causes[-1] += ", so there are hardly any more such mazes"
        return Message(
            f"only {state.passed:,} of the {self.count:,} mazes were found in {state.tried:,} "
            f"tries: {'; '.join(causes)}. Loosen the filter, or raise ",
            Option("max_tries"),
        )


class SmallMaker:
    """Makes a BatchMaker's whole batch of mazes again for any seed, in one block of memory."""

    def __init__(self, maker: BatchMaker) -> None:
        self.count, self._options, at = maker.count, maker.options, 0
        self._layouts, self._width = [], maker.width
        for name, (shape, item) in maker.layouts.items():
            size = self.count * prod(shape) * ITEM_SIZES[item]
            self._layouts.append((name, slice(at, at + size), (self.count, *shape), item))
            at += size + -size % 16
        if maker.filter:  # a longer search needs the threads and Ctrl-C
            maker.filter.state.most_tries = self.count + _SMALL_SEARCH // prod(maker.plan.padded)
        places = {name: place for name, place, _, _ in self._layouts}
        self._dataset = batch.SmallDataset(maker.plan, self.count, places, maker.filter)

    def make(self, seed: int, first: int) -> Batch | None:
        """None if the filter needs longer, or if the recipe fails."""
        if (block := self._dataset.make(seed, first)) is None:
            return None
        over, options = Array._over, {**self._options, "seed": seed, "first": first}
        arrays = {name: over(block[at], shape, item) for name, at, shape, item in self._layouts}
        indices, arrays = arrays.pop("indices", None), with_moves_unpacked(arrays, self._width, 1)
        known = options["border"], first, seed, indices, first + self.count, options
        return object.__new__(Batch)._fill(arrays, *known)
