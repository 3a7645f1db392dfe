"""The squares of a route."""

import sys
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from operator import indexOf
from typing import Any, Literal, SupportsIndex, TypeAlias, get_args, overload

from .._base.arguments import (
    Position,
    Rect,
    Shape,
    choice,
    is_sequence,
    item_index,
    shown,
    window_in,
)
from .._base.publishing import public
from .._native.ways import Course, Overview, ways_between
from .array import Array, blank, new_array, refuse_number, same_bytes
from .maze import UNKNOWN, Maze

Unit: TypeAlias = Literal["squares", "cells"]
UNITS = get_args(Unit)

_PART = 1 << 16  # positions


@public
class Route(Sequence[Position]):
    """The squares of a route, with both ends. It holds a byte for each step.

    It equals a list of the same positions. `numpy.asarray(route)` is (length, 2) int32.
    In a World with a side of 2**31 squares or more, the numbers are int64.

    >>> route = mazecore.solve([[0, 0], [1, 0]])
    >>> route.steps, list(route)
    (2, [(0, 0), (0, 1), (1, 1)])
    """

    __slots__ = ("_course", "_lattice", "_listed", "_shape")

    _lattice: Position | Maze | None  # a maze that has not inferred its own yet, which takes a pass
    _course: Course
    _listed: Array | None
    _shape: Shape

    def __init__(self, *args: Any, **options: Any) -> None:
        raise TypeError("a Route comes from solve(); it is not made directly")

    @property
    def start(self) -> Position:
        """The first square."""
        return self._course.start

    @property
    def goal(self) -> Position:
        """The last square."""
        return self[-1]

    @property
    def steps(self) -> int:
        """Moves between neighbouring squares: one less than the length."""
        return len(self) - 1

    @property
    def cost(self) -> float:
        """The length, where a diagonal step counts the square root of 2."""
        diagonals = len(self._ways().translate(None, b"\0\1\2\3"))
        return float(self.steps - diagonals + diagonals * 2**0.5)

    def moves(self, letters: str | Sequence[str] = "URDL", unit: Unit = "squares") -> str:
        """A letter for each step.

        Args:
            letters: For north, east, south and west. A diagonal route needs four more, for
                north-east, south-east, south-west and north-west. A list of words is written with
                a space between moves.
            unit: "cells" gives a letter for each move from cell to cell. It leaves out a half move
                at either end, such as the step through an entrance.

        >>> route = mazecore.solve([[0, 0], [1, 0]])
        >>> route.moves(), route.moves("NESW")
        ('RD', 'ES')
        """
        names = spelling(letters, (4, 8))
        ways = self._between_cells()[2] if choice("unit", unit, UNITS) == "cells" else self._ways()
        if ways.translate(None, bytes(range(len(letters)))):
            raise ValueError(
                "this route has diagonal steps, so it needs 8 letters: north, east, south, west, "
                "north-east, south-east, south-west, north-west"
            )
        if isinstance(letters, str) or max(map(len, names)) == 1:
            return ways.decode("ascii").translate(names)
        return " ".join(map(names.__getitem__, ways))

    def window(
        self, top: SupportsIndex, left: SupportsIndex, rows: SupportsIndex, cols: SupportsIndex
    ) -> Array:
        """Any rectangle of the grid as a uint8 Array that is 1 on the route and 0 elsewhere.

        >>> mazecore.solve([[0, 0], [1, 0]]).window(0, 0, 2, 2)
        Array([[1, 1], [0, 1]])
        """
        marks, view = blank_window(window_in(self._shape, (top, left, rows, cols)))
        self._course.mark(view, 1)
        return marks

    def _ways(self) -> bytes:
        return bytes(self._course.ways)

    @property
    def _item(self) -> Literal["i", "q"]:
        return "q" if max(self._shape) >= 2**31 else "i"

    @property
    def _positions(self) -> Array:
        """They take 8 bytes each, so a long route lists them only when it must."""
        if self._listed is None:
            flat = self._course.positions(0, len(self), self._item == "q")
            self._listed = Array._over(flat.toreadonly(), (len(self), 2), self._item)
        return self._listed

    def _parts(self, overlap: int = 0) -> Iterator[memoryview]:
        """The positions, some at a time. Each part ends with so many of the next."""
        for first in range(0, len(self), _PART):
            count = min(_PART + overlap, len(self) - first)
            yield self._course.positions(first, count, self._item == "q")

    def _first_cell(self) -> Position | None:
        if isinstance(self._lattice, Maze):
            self._lattice = self._lattice.lattice
        return self._lattice

    def _between_cells(self, lattice: Position | None = None) -> tuple[Position, Position, bytes]:
        """The first and the last cell, and the moves between them."""
        ways, (row, col) = self._ways(), self[0]
        lattice = lattice or self._first_cell()
        top, left = lattice or (row, row)  # without a lattice, cells are on the diagonals
        skipped = min(len(ways), int((row - top) % 2 or (col - left) % 2))
        end = skipped + (len(ways) - skipped) // 2 * 2
        row, col = self[skipped]
        is_cell = not lattice or ((row - top) % 2, (col - left) % 2) == (0, 0)
        if (end and not is_cell) or ways[skipped:end:2] != ways[skipped + 1 : end : 2]:
            raise ValueError("this route does not go from cell to cell; use unit='squares'")
        return self[skipped], self[end], ways[skipped:end:2]

    @property
    def __array_interface__(self) -> dict[str, Any]:
        return self._positions.__array_interface__

    def tolist(self) -> list[Position]:
        """The positions as a list of (row, col).

        >>> mazecore.solve([[0, 0], [1, 0]]).tolist()
        [(0, 0), (0, 1), (1, 1)]
        """
        return list(self)

    def index(self, square: object, start: int = 0, stop: int | None = None) -> int:
        """The number of steps from the start to this square.

        >>> mazecore.solve([[0, 0], [1, 0]]).index((1, 1))
        2
        """
        first, end, _ = slice(start, stop).indices(len(self))
        try:
            return first + indexOf(islice(self, first, end), _as_position(square))
        except ValueError:
            raise ValueError(f"{shown(square)} is not on the route") from None

    def count(self, square: object) -> int:
        """1 if the square is on the route, and otherwise 0.

        >>> mazecore.solve([[0, 0], [1, 0]]).count((1, 0))
        0
        """
        return int(square in self)

    def __contains__(self, square: object) -> bool:
        return _as_position(square) in iter(self)

    def __len__(self) -> int:
        return len(self._course.ways) + 1

    def __iter__(self) -> Iterator[Position]:
        return chain.from_iterable(pairs_in(part, self._item) for part in self._parts())

    @overload
    def __getitem__(self, key: int) -> Position: ...
    @overload
    def __getitem__(self, key: slice) -> list[Position]: ...
    def __getitem__(self, key: int | slice) -> Position | list[Position]:
        if isinstance(key, slice):
            if not (places := range(len(self))[key]):
                return []
            if abs(places.step) > 64:
                return list(map(self._course.position, places))
            first, count = min(places[0], places[-1]), abs(places[-1] - places[0]) + 1
            flat = self._course.positions(first, count, self._item == "q")
            return list(pairs_in(flat, self._item))[:: places.step]
        at = item_index(key, len(self))
        if self._listed is None and (len(self) > _PART or at in (0, len(self) - 1)):
            return self._course.position(at)
        numbers = self._positions._flat.cast(self._item)
        return numbers[2 * at], numbers[2 * at + 1]

    def __eq__(self, other: object) -> bool:
        refuse_number(self, other)
        if isinstance(other, Route):
            ours, theirs = memoryview(self._course.ways), memoryview(other._course.ways)
            return self.start == other.start and same_bytes(ours, theirs)
        is_list = isinstance(other, (Array, list, tuple))
        return self._positions.__eq__(other) if is_list else NotImplemented

    def __repr__(self) -> str:
        return f"<Route of {self.steps} steps from {self[0]} to {self[-1]}>"

    def __reduce__(self) -> tuple[Any, ...]:
        state = {"start": self.start, "ways": self._ways(), "shape": self._shape}
        return *blank(Route), {**state, "lattice": self._first_cell()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "positions" in state:  # as 1.0 and 1.1 pickle it
            state = {**state, **_from_positions(state["positions"])}
        self._fill(state["start"], state["ways"], state["shape"], state.get("lattice"))

    def _fill(
        self,
        start: Position,
        ways: bytes | memoryview,
        shape: Shape,
        lattice: Position | Maze | None,
    ) -> None:
        self._course = Course(start, ways)
        self._shape, self._lattice, self._listed = shape, lattice, None


def _as_position(square: Any) -> Any:
    """A list or an array names a square as well as a tuple does."""
    return tuple(square) if is_sequence(square) else square


def _from_positions(positions: Array) -> dict[str, Any]:
    flat, is_wide = positions._flat, positions._item == "q"
    if is_wide:  # the low halves tell a step as well as the whole numbers
        flat = memoryview(flat.cast("i")[sys.byteorder == "big" :: 2].tobytes())
    side = 2**62 if is_wide else 2**31 - 1
    return {"start": tuple(positions[0]), "ways": ways_between(flat), "shape": (side, side)}


def blank_window(rect: Rect) -> tuple[Array, Overview]:
    """Zeros for a route to be marked in, and the view through which that is done."""
    what = f"a window of {rect[2]} x {rect[3]} squares"
    marks = new_array(rect[2:], "B", what, "take a smaller one")
    return marks, Overview(marks._flat, *rect)


def spelling(letters: Any, lengths: tuple[int, ...]) -> tuple[str, ...]:
    """The letter or the word for each direction."""
    if not isinstance(letters, (str, list, tuple)) or not all(
        isinstance(it, str) for it in letters
    ):
        raise TypeError(f"letters must be a str such as 'URDL', or words, not {shown(letters)}")
    distinct = {it if len(it) == 1 else it.strip().lower() for it in letters} - {""}
    if len(letters) not in lengths or len(distinct) < len(letters):
        raise ValueError(
            f"letters must be {' or '.join(map(str, lengths))} different characters or words, "
            f"starting with those for north, east, south and west, not {shown(letters)}"
        )
    return tuple(letters)


def pairs_in(flat: memoryview, item: Any) -> Iterator[Position]:
    numbers = iter(flat.cast(item))
    return zip(numbers, numbers)


def route_of(
    start: Position, ways: bytes | memoryview, shape: Shape, lattice: Position | Maze | None
) -> Route:
    route = object.__new__(Route)
    route._fill(start, ways, shape, lattice)
    return route


def route_in(grid: object, shape: Shape, start: Position, ways: bytes | memoryview) -> Route:
    """A Route that knows the lattice of its grid. It never keeps a caller's buffer from closing."""
    if not isinstance(grid, Maze):
        return route_of(start, ways, shape, None)
    can_wait = grid._lattice is UNKNOWN and not grid._is_view
    return route_of(start, ways, shape, grid if can_wait else grid.lattice)
