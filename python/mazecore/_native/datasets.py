"""Making a batch, or labelling one."""

from typing import Any, NamedTuple

from .._base import machine
from .._base.arguments import Progress, Shape
from .._base.errors import Message
from .call import Call
from .library import ffi, lib
from .recipe import ENDS, Recipe, refusal

_BYTE_FIELDS = "grids", "routes", "policy", "moves"
MOST_STEPS = 2**63 - 1


class Scattering(NamedTuple):
    """mc_scattering. Shares count 2**32 for the whole."""

    border: bool
    on_walls: bool
    counts_walls: bool
    walls: int
    least_share: int
    most_share: int


class Plan(NamedTuple):
    """What a batch is made from. With no `source`, the caller's grids and ends are labelled."""

    source: Recipe | Scattering | None
    seed: int
    shape: Shape
    padded: Shape
    ends: str | None = None

    def to_c(self, call: Call, first: int, count: int) -> tuple[Any, Any]:
        """The mc_dataset, and what it points to."""
        dataset, source = ffi.new("mc_dataset *"), None
        if isinstance(self.source, Recipe):
            dataset.recipe = source = self.source.to_c(call)
            dataset.entrances = self.source.chosen_entrances()
        elif self.source:
            dataset.scattering = source = ffi.new("mc_scattering *", tuple(self.source))
        dataset.seed, dataset.first, dataset.count = self.seed, first, count
        dataset.rows, dataset.cols = self.shape
        dataset.padded_rows, dataset.padded_cols = self.padded
        dataset.ends = ENDS[self.ends]
        return dataset, source


class Filter:
    """An mc_filter, which lasts for all the parts of a batch. `state` has its counts."""

    def __init__(
        self, steps: tuple[int, int], unique_count: int, most_tries: int, patience: int
    ) -> None:
        state = self.state = ffi.new("mc_filter *")
        state.least_steps, state.most_steps = steps
        state.most_tries, state.patience = most_tries, patience
        state.least_seen, state.most_seen = MOST_STEPS, -1
        if unique_count:
            size = unique_count * 3 // 2 + 1
            table = machine.allocate(16 * size, "remembering which mazes were seen")
            state.fingerprints = self._table = ffi.from_buffer("uint64_t[]", table)
            state.table_size = size


def make(
    plan: Plan,
    first: int,
    count: int,
    buffers: dict[str, memoryview],
    sieve: Filter | None,
    threads: object,
    progress: Progress | None,
    unfilled: int,
) -> int:
    """Fills the buffers, where "moves" is packed. Returns how many passed the filter."""
    # A filter's work is not known beforehand, so it always gets the threads and Ctrl-C.
    squares = max(count * plan.padded[0] * plan.padded[1], 1 << 18 if sieve else 0)
    with Call(squares, progress, threads, unfilled) as call:
        if not count:
            return 0
        dataset, _source = plan.to_c(call, first, count)
        for name, view in buffers.items():
            if name == "indices":
                dataset.indices = call.pointer(view, "uint64_t[]")
            else:
                point_to = call.pointer_to_fill if name == "grids" else call.pointer
                kind = "uint8_t[]" if name in _BYTE_FIELDS else "int32_t[]"
                setattr(dataset.fields, name, point_to(view, kind))
        dataset.moves_size = len(buffers.get("moves", b"")) // count
        dataset.filter = sieve.state if sieve else ffi.NULL
        status = lib.mc_run_dataset(dataset, call.control)
        if isinstance(plan.source, Recipe) and (
            cause := refusal(status, plan.source, dataset.failure, plan.ends)
        ):
            number = first + dataset.made - plan.source.number
            which = f"maze {number} of the batch (seed {plan.seed}, index {dataset.failed_index}): "
            raise ValueError(Message(which, cause))
        call.require(status)
        return int(dataset.made)


def scatter(plan: Plan, index: int, out: memoryview, progress: Progress | None) -> None:
    with Call(len(out), progress) as call:
        dataset, _source = plan.to_c(call, index, 1)
        dataset.fields.grids = call.pointer(out)
        call.require(lib.mc_run_scatter(dataset, call.control))
