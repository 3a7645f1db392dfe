"""Mazes of one size in one array."""

from array import array
from collections.abc import Iterator, Sequence
from itertools import compress, repeat
from math import prod
from operator import countOf, mod
from typing import TYPE_CHECKING, Any, SupportsIndex, overload

from .._base.arguments import Progress, is_bool, is_sequence, item_index
from .._base.colours import Colour
from .._base.publishing import public
from .._native import batch
from .._native.grid import Squares
from .array import ITEM_SIZES, Array, blank, copied_array, new_array
from .arrow import table_of
from .grid import Grid
from .integers import extended, integers_of, view_of
from .maze import UNKNOWN, Claim, Maze, maze_from_squares, maze_of
from .notebook import InNotebook
from .rendering import rendered
from .stack import stack_of

OPTIONAL_FIELDS = "routes", "distances", "moves", "policy"
NO_MOVE = 4

_BAND = 1 << 20

# Polars would read an instance of Sequence maze by maze, and not as a table.
if TYPE_CHECKING:
    _Mazes = Sequence[Maze]
else:
    _Mazes = object


@public
class Batch(InNotebook, _Mazes):
    """Mazes of one size in one array, with any labels. `batch[i]` is a Maze, copied from it.

    >>> batch = mazecore.generate_batch(3, 5, seed=1, solved=True)
    >>> len(batch), batch.grids.shape, batch.steps
    (3, (3, 5, 5), Array([10, 6, 2]))
    >>> batch[0]
    <Maze 5 x 5, seed=1>
    """

    __slots__ = (
        *("_arrays", "_border", "_first", "_indices"),
        *("_next_index", "_options", "_packed_cols", "_seed"),
    )

    _arrays: dict[str, Array]
    _border: bool | None  # None if the cells are not known

    def __init__(self, *args: Any, **options: Any) -> None:
        raise TypeError("a Batch comes from generate_batch(); it is not made directly")

    def _fill(
        self,
        arrays: dict[str, Array],
        border: bool | None = None,
        first: int = 0,
        seed: int | None = None,
        indices: Array | None = None,
        next_index: int | None = None,
        options: dict[str, Any] | None = None,
        packed_cols: int | None = None,
    ) -> "Batch":
        """Without `indices`, they count from `first`. Packed grids need `packed_cols`."""
        self._packed_cols = packed_cols
        self._arrays, self._border, self._first, self._seed = arrays, border, first, seed
        self._indices, self._options = indices, options or {}
        self._next_index = first + len(self) if next_index is None else next_index
        return self

    @property
    def seed(self) -> int | None:
        """None if the grids were not generated, or came from a file that does not keep it."""
        return self._seed

    @property
    def first(self) -> int:
        """The number of the first item, which without a filter is its index."""
        return self._first

    @property
    def next_index(self) -> int:
        """The `first` of a batch that goes on where this one ended."""
        return self._next_index

    @property
    def indices(self) -> Array:
        """uint64, (count,): each maze's index, with which `generate` makes it again."""

        return counting(self._first, len(self)) if self._indices is None else self._indices

    @property
    def options(self) -> dict[str, Any]:
        """The keyword arguments that made it."""
        return dict(self._options)

    @property
    def arrays(self) -> dict[str, Array]:
        """Each field that the batch has, by name."""
        return dict(self._arrays)

    @property
    def grids(self) -> Array:
        """uint8, (count, rows, cols). If the batch is packed, a row has a byte for 8 squares."""
        return self._arrays["grids"]

    @property
    def packed(self) -> bool:
        """Whether `grids` holds one bit for each square, and not a byte."""
        return self._packed_cols is not None

    @property
    def _shape(self) -> tuple[int, int, int]:
        count, rows, cols = self.grids.shape
        return count, rows, self._packed_cols or cols

    @property
    def _squares(self) -> Squares:
        """All the grids, one below another."""
        count, rows, cols = self._shape
        return Squares(self.grids._flat, (count * rows, cols), self.packed)

    def _unpacked(self, first: int = 0, count: int | None = None) -> "Batch":
        """Some of the mazes or all, with a byte for each square. Other arrays are shared."""
        chosen = slice(first, None if count is None else first + count)
        arrays = {name: array[chosen] for name, array in self._arrays.items()}
        if self._packed_cols:
            squares = Squares.of_rows(arrays["grids"]._flat, self._packed_cols, True)
            shape = len(arrays["grids"]), *self._shape[1:]
            arrays["grids"] = Array._over(squares.converted(False).view, shape)
        return batch_of(arrays, border=self._border, options=self._options)

    @property
    def __array_interface__(self) -> dict[str, Any]:
        if not self.packed:
            return self.grids.__array_interface__
        grids = self._unpacked().grids  # which nothing else holds, so an address will not do
        return {**grids.__array_interface__, "data": grids._flat}

    @property
    def starts(self) -> Array:
        """int32, (count, 2)."""
        return self._solution("starts")

    @property
    def goals(self) -> Array:
        """int32, (count, 2)."""
        return self._solution("goals")

    @property
    def steps(self) -> Array:
        """int32, (count,): the length of each shortest route, in steps between squares."""
        return self._solution("steps")

    @property
    def routes(self) -> Array:
        """uint8, (count, rows, cols): 1 on the route, with both ends."""
        return self._solution("routes")

    @property
    def distances(self) -> Array:
        """int32, (count, rows, cols): steps to the goal, or -1."""
        return self._solution("distances")

    @property
    def moves(self) -> Array:
        """uint8, (count, width): the directions of the route, padded with 4."""
        return self._solution("moves")

    @property
    def policy(self) -> Array:
        """uint8, (count, rows, cols): the mask of directions that lead a step nearer the goal."""
        return self._solution("policy")

    def _solution(self, name: str) -> Array:
        if name not in self._arrays:
            is_default = name not in ("moves", "policy") and "steps" not in self._arrays
            how = "solved=True" if is_default else f"fields=[{name!r}]"
            raise AttributeError(f"this batch has no {name}; make it with {how}")
        return self._arrays[name]

    def take(self, selection: Any) -> "Batch":
        """A copy of some of the mazes, chosen by a mask of bools, by positions or by a slice.

        >>> batch = mazecore.generate_batch(3, 5, seed=1, solved=True)
        >>> batch.take([2, 0]).indices
        Array([2, 0])
        """

        positions = _positions_of(selection, len(self))
        if self._indices is None:
            numbers = extended(array("Q"), map(self._first.__add__, positions))
            indices = copied_array(numbers, (len(positions),), "Q")
        else:
            indices = gathered(self._indices, (len(positions),), positions)
        arrays = _taken(self._arrays, positions, fixed_width(self._options, self._shape[1:]))
        return batch_of(**{**self._state(), "arrays": arrays, "indices": indices})

    def render(
        self,
        *,
        wall: SupportsIndex | Colour = 1,
        open: SupportsIndex | Colour = 0,
        start: SupportsIndex | Colour | None = None,
        goal: SupportsIndex | Colour | None = None,
        route: SupportsIndex | Colour | None = None,
        scale: SupportsIndex = 1,
        threads: SupportsIndex | None = None,
        progress: Progress | None = None,
    ) -> Array:
        """Draw every maze, with `scale` x `scale` items per square. A mark of None is left out.

        Numbers give (count, rows, cols) tokens, as uint8 if they fit and otherwise as int32. RGB
        triples, "#rrggbb" or CSS names give (count, rows, cols, 3) pictures.

        >>> batch = mazecore.generate_batch(3, 5, seed=1, solved=True)
        >>> batch.render(start=2, goal=3).shape
        (3, 5, 5)
        >>> batch.render(start="red", scale=2).shape
        (3, 10, 10, 3)
        """
        marks = {"open": open, "wall": wall, "route": route, "start": start, "goal": goal}
        return rendered(self._unpacked()._arrays, marks, scale, threads, progress)

    def __len__(self) -> int:
        return len(self.grids)

    def index(self, maze: object, start: int = 0, stop: int | None = None) -> int:
        """The position of the first maze that equals this one.

        >>> batch = mazecore.generate_batch(3, 9, seed=1)
        >>> batch.index(batch[2])
        2
        """
        return Sequence.index(self, maze, start, len(self) if stop is None else stop)

    def count(self, maze: object) -> int:
        """How many of the mazes equal this one.

        >>> batch = mazecore.generate_batch(3, 9, seed=1)
        >>> batch.count(batch[2])
        1
        """
        return countOf(self, maze)

    def __iter__(self) -> Iterator[Maze]:
        return map(self.__getitem__, range(len(self)))

    def _table(self) -> Any:
        return table_of(self, fixed_width(self._options, self._shape[1:]) is not None)

    def __arrow_c_stream__(self, requested_schema: object = None) -> Any:
        return self._table().__arrow_c_stream__(requested_schema)

    @overload
    def __getitem__(self, key: int) -> Maze: ...
    @overload
    def __getitem__(self, key: slice) -> list[Maze]: ...
    def __getitem__(self, key: int | slice) -> Maze | list[Maze]:
        if isinstance(key, slice):
            return [self[number] for number in range(len(self))[key]]
        if is_sequence(key):
            raise TypeError("a Batch's index must be an int or a slice; take() chooses several")
        number = item_index(key, len(self))
        known: dict[str, Any] = {end: self._options.get(end) for end in ("start", "goal")}
        if self._seed is not None:
            index = self._first + number if self._indices is None else self._indices[number]
            claim = Claim(self._options) if "algorithm" in self._options else None
            if claim and claim.get("origin") == "start":  # it only chose the ends
                is_fixed = claim.get("ends") == "corners"
                claim["origin"] = (int(claim.get("border", 0)),) * 2 if is_fixed else None
            known.update(seed=self._seed, index=index, options=claim)
        if "starts" in self._arrays:
            known.update(start=tuple(self.starts[number]), goal=tuple(self.goals[number]))
        if "rooms" in self._arrays:
            known["rooms"] = tuple(map(tuple, self._arrays["rooms"][number]))
        lattice = UNKNOWN if self._border is None else (int(self._border),) * 2
        own = self.grids[number]
        if self._packed_cols:
            squares = Squares.of_rows(own._flat, self._packed_cols, True)
            return maze_from_squares(squares.window((0, 0, *squares.shape), True), lattice, **known)
        with Grid(own, f"batch[{number}]") as grid:
            return maze_of(grid.copy(), grid.shape, lattice, **known)

    def __repr__(self) -> str:
        count, rows, cols = self._shape
        kind = "solved mazes" if "steps" in self._arrays else "mazes"
        origin = "" if self._seed is None else f", seed={self._seed}, first={self._first}"
        return f"<Batch of {count} {kind}, {rows} x {cols}{origin}{', packed' * self.packed}>"

    def _state(self) -> dict[str, Any]:
        return {name[1:]: getattr(self, name) for name in Batch.__slots__}

    def __reduce__(self) -> tuple[Any, ...]:
        return *blank(Batch), self._state()

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._fill(**state)


def batch_of(arrays: dict[str, Array], **known: Any) -> Batch:
    """A Batch that takes over valid arrays. See `Batch._fill` for the rest."""
    return object.__new__(Batch)._fill(arrays, **known)


def as_batch(grids: Any) -> Batch:
    """It shares the grids of a Batch or an Array, which may hold bad values, and copies others."""
    if isinstance(grids, Batch):
        return grids
    is_ours = isinstance(grids, Array) and grids._item == "B"
    return batch_of({"grids": grids if is_ours else stack_of(grids, "grid")})


def counting(first: int, count: int) -> Array:
    numbers = new_array((count,), "Q", "the indices")
    for at in range(0, count, _BAND):
        band = array("Q", range(first + at, first + min(count, at + _BAND)))
        numbers._flat[8 * at : 8 * (at + len(band))] = band.tobytes()
    return numbers


def _mask_of(selection: Any) -> bytes | None:
    if (view := view_of(selection)) is not None:
        with view:
            return view.tobytes() if view.format.endswith("?") and view.ndim == 1 else None
    if not is_sequence(selection) or not len(selection):
        return None
    kinds = set(map(is_bool, dict(zip(map(type, selection), selection)).values()))
    if len(kinds) > 1:
        raise TypeError("selection mixes bools and numbers; give a mask, or positions")
    return bytes(map(bool, selection)) if True in kinds else None


def _positions_of(selection: Any, count: int) -> "array[int]":
    if isinstance(selection, slice):
        return array("q", range(count)[selection])
    if (mask := _mask_of(selection)) is not None:
        if len(mask) != count:
            raise ValueError(f"the mask has {len(mask)} items, and the batch has {count} mazes")
        return array("q", compress(range(count), mask))
    positions, shape = integers_of("selection", selection, "q")
    if len(shape) != 1:
        raise ValueError(f"selection must have 1 dimension, not shape {shape}")
    extremes = (min(positions), max(positions)) if positions else ()
    for extreme in extremes:
        if not -count <= extreme < count:
            raise IndexError(f"position {extreme} is out of range for {count} mazes")
    has_negative = extremes and extremes[0] < 0
    return array("q", map(mod, positions, repeat(count))) if has_negative else positions


def gathered(source: Array, shape: tuple[int, ...], positions: Any, filling: int = 0) -> Array:
    """The entries at the positions, or all of them, each cut or padded to the new shape."""
    target = new_array(shape, source._item, "the selection")
    old, new = (prod(each[1:]) * ITEM_SIZES[source._item] for each in (source.shape, shape))
    chosen = None if positions is None else memoryview(positions)
    batch.gather(source._flat, target._flat, (old, new), chosen, filling)
    return target


def fixed_width(options: dict[str, Any], shape: Sequence[int]) -> int | None:
    """The width of `moves`, unless it is left to the longest route."""
    if width := options.get("max_moves"):
        return int(width)
    most = (options.get("steps") or (0, batch.MOST_STEPS))[1]
    return min(most, prod(shape)) if most < batch.MOST_STEPS else None


def _taken(
    arrays: dict[str, Array], positions: "array[int]", width: int | None
) -> dict[str, Array]:
    result: dict[str, Array] = {}
    for name, source in arrays.items():
        entry = source.shape[1:]
        if name == "moves" and width is None:
            entry = (min(entry[0], batch.most_steps(result["steps"]._flat)),)
        result[name] = gathered(source, (len(positions), *entry), positions)
    return result
