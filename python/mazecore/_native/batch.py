"""Making a batch, and working on whole arrays of grids, positions and moves."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from .._base import machine
from .._base.arguments import Progress, Shape
from .._base.errors import Message
from .call import BYTES, Call, cpu, ffi, fields_of, lib
from .paint import largest
from .recipe import ENDS, Recipe, refusal
from .search import USUAL_TIES, ties_to_c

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
    ties: str = USUAL_TIES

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
        dataset.ends, dataset.ties = ENDS[self.ends], ties_to_c(self.ties)
        return dataset, source


class Filter:
    """An mc_filter, which lasts for all the parts of a batch. `state` has its counts."""

    def __init__(
        self,
        steps: tuple[int, int],
        unique_route: bool,
        unique_count: int,
        most_tries: int,
        patience: int,
    ) -> None:
        state = self.state = ffi.new("mc_filter *")
        state.least_steps, state.most_steps = steps
        state.needs_one_route = unique_route
        state.most_tries, state.patience = most_tries, patience
        state.least_seen, state.most_seen = MOST_STEPS, -1
        if unique_count:
            size = unique_count * 3 // 2 + 1
            table = machine.allocate(16 * size, "remembering which mazes were seen")
            state.fingerprints = self._table = ffi.from_buffer("uint64_t[]", table)
            state.table_size = size


def _dataset_in(
    call: Call,
    plan: Plan,
    first: int,
    count: int,
    buffers: dict[str, memoryview],
    sieve: Filter | None,
) -> tuple[Any, Any]:
    dataset, source = plan.to_c(call, first, count)
    for name, view in buffers.items():
        if name == "indices":
            dataset.indices = call.pointer(view, "uint64_t[]")
        else:
            point_to = call.pointer_to_fill if name == "grids" else call.pointer
            kind = "uint8_t[]" if name in _BYTE_FIELDS else "int32_t[]"
            setattr(dataset.fields, name, point_to(view, kind))
    dataset.moves_size = len(buffers.get("moves", b"")) // count
    dataset.filter = sieve.state if sieve else ffi.NULL
    return dataset, source


class SmallDataset:
    """Makes one small batch again for any seed, with its arrays at these places in one block."""

    def __init__(
        self, plan: Plan, count: int, places: dict[str, slice], sieve: Filter | None
    ) -> None:
        self._size = max(place.stop for place in places.values())
        block, call = memoryview(bytearray(self._size)), Call(0, None)
        buffers = {name: block[place] for name, place in places.items()}
        self._model, source = _dataset_in(call, plan, 0, count, buffers, sieve)
        self._kept = call, source, sieve

    def make(self, seed: int, first: int) -> memoryview | None:
        """None if the filter gives up or the call fails."""
        pointer = ffi.from_buffer(BYTES, block := bytearray(self._size))
        is_made = lib.mc_make_small_dataset(self._model, seed, first, pointer, cpu())
        return memoryview(block) if is_made else None


def make_dataset(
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
        dataset, _source = _dataset_in(call, plan, first, count, buffers, sieve)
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


def _stack(call: Call, squares: memoryview, shape: Sequence[int]) -> Any:
    return ffi.new("mc_stack *", (call.pointer(squares), *shape))


def gather(
    source: memoryview,
    target: memoryview,
    sizes: tuple[int, int],
    positions: memoryview | None,
    filling: int = 0,
) -> None:
    """Fills each entry of `target` from the one of `source` at its position, cut or padded."""
    if target:
        with Call(len(target), None, None) as call:
            pointers = call.pointer(source), call.pointer(target)
            chosen = call.pointer(positions, "int64_t[]")
            fields = *pointers, *sizes, len(target) // sizes[1], chosen, filling
            call.require(lib.mc_run_gathering(ffi.new("mc_gathering *", fields), call.control))


def most_steps(steps: memoryview) -> int:
    return max(0, largest(steps)) if steps else 0


def unpack_moves(packed: memoryview, steps: memoryview, moves: memoryview, threads: object) -> None:
    if moves:
        count = len(steps) // 4
        with Call(len(moves), None, threads) as call:
            pointers = call.pointer(packed), call.pointer(steps, "int32_t[]"), call.pointer(moves)
            fields = *pointers, len(packed) // count, len(moves) // count, count
            call.require(lib.mc_run_unpacking(ffi.new("mc_unpacking *", fields), call.control))


def picture(
    shape: Sequence[int],
    buffers: dict[str, memoryview],
    items: list[bytes],
    scale: int,
    threads: object,
    progress: Progress | None,
) -> None:
    """`buffers` has "grids", and other pointers of mc_picturing by name."""
    with Call(len(buffers["pixels"]), progress, threads) as call:
        if not shape[0]:
            return
        picturing = ffi.new("mc_picturing *", {"scale": scale, "item_size": len(items[0])})
        picturing.items = [list(item) for item in items]
        picturing.moves_width = len(buffers.get("moves", b"")) // shape[0]
        picturing.grids = call.pointer(buffers["grids"]), *shape
        for name in buffers.keys() - {"grids"}:
            kind = "int32_t[]" if name in ("starts", "goals", "move_starts") else "uint8_t[]"
            setattr(picturing, name, call.pointer(buffers[name], kind))
        call.require(lib.mc_run_picturing(picturing, call.control))


def task_lines(shape: Sequence[int], buffers: dict[str, memoryview]) -> memoryview:
    """`buffers` has "grids", and other pointers of mc_task_lines by name."""
    count, rows, cols = shape
    width, rooms = (len(buffers.get(name, b"")) // count for name in ("moves", "rooms"))
    line = rows * (cols + 2) + width + lib.MC_LINE_SPARE + rooms // 16 * lib.MC_ROOM_SPARE
    text, kinds = (
        machine.allocate(count * line, "the text"),
        {"moves": "uint8_t[]", "indices": "uint64_t[]"},
    )
    with Call(0, None) as call:
        tasks = ffi.new("mc_task_lines *", {"moves_width": width, "room_count": rooms // 16})
        tasks.grids = call.pointer(buffers["grids"]), *shape
        for name in buffers.keys() - {"grids"}:
            setattr(tasks, name, call.pointer(buffers[name], kinds.get(name, "int32_t[]")))
        return text[: lib.mc_spell_tasks(tasks, call.pointer(text))]


def exits(
    squares: memoryview,
    shape: Sequence[int],
    out: memoryview,
    threads: object,
    progress: Progress | None,
) -> None:
    with Call(len(squares), progress, threads) as call:
        if squares:
            grids = _stack(call, squares, shape)
            call.require(lib.mc_run_exits(grids, call.pointer(out), call.control))


class Totals(NamedTuple):
    open: int
    components: int
    loops: int
    imperfect: int
    first_imperfect: int
    longest_route: int
    squares: dict[str, int]
    cells: dict[tuple[int, int], dict[str, int]]
    """The texture for each lattice that fits all the grids."""


def totals(
    squares: memoryview,
    shape: Sequence[int],
    measures: bool,
    threads: object,
    progress: Progress | None,
) -> Totals:
    sums = ffi.new("mc_totals *")
    with Call(len(squares), progress, threads) as call:
        call.require(lib.mc_run_totals(_stack(call, squares, shape), measures, sums, call.control))
    cells = {divmod(n, 2): fields_of(sums.textures[n]) for n in range(4) if sums.lattices >> n & 1}
    counts = (getattr(sums, name) for name in Totals._fields[:6])
    return Totals._make([*counts, fields_of(sums.textures[4]), cells])
