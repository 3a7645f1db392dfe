"""The squares of a route."""

import sys
from collections.abc import Iterator, Sequence
from typing import Any, Literal, TypeAlias, get_args, overload

from .._base.arguments import Position, choice, item_index, shown
from .._base.publishing import public
from .._native import paint
from .array import ITEM_SIZES, Array, blank, refuse_number
from .maze import UNKNOWN, Maze

Unit: TypeAlias = Literal["squares", "cells"]
UNITS = get_args(Unit)


@public
class Route(Sequence[Position]):
    """The squares of a route, with both ends, at 8 bytes each.

    It equals a list of the same positions. `numpy.asarray(route)` is (length, 2) int32, in place.
    In a World with a side of 2**31 squares or more, the numbers are int64.

    >>> route = mazecore.solve([[0, 0], [1, 0]])
    >>> route.steps, list(route)
    (2, [(0, 0), (0, 1), (1, 1)])
    """

    __slots__ = ("_lattice", "_positions")

    _lattice: Position | Maze | None  # a maze that has not inferred its own yet, which takes a pass
    _positions: Array

    def __init__(self, *args: Any, **options: Any) -> None:
        raise TypeError("a Route comes from solve(); it is not made directly")

    @property
    def start(self) -> Position:
        """The first square."""
        return self[0]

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

    def moves(self, letters: str = "URDL", unit: Unit = "squares") -> str:
        """A letter for each step.

        Args:
            letters: For north, east, south and west. A diagonal route needs four more, for
                north-east, south-east, south-west and north-west.
            unit: "cells" gives a letter for each move from cell to cell. It leaves out a half move
                at either end, such as the step through an entrance.

        >>> route = mazecore.solve([[0, 0], [1, 0]])
        >>> route.moves(), route.moves("NESW")
        ('RD', 'ES')
        """
        require_letters(letters, (4, 8))
        ways = self._between_cells()[2] if choice("unit", unit, UNITS) == "cells" else self._ways()
        if ways.translate(None, bytes(range(len(letters)))):
            raise ValueError(
                "this route has diagonal steps, so it needs 8 letters: north, east, south, west, "
                "north-east, south-east, south-west, north-west"
            )
        return ways.decode("ascii").translate(letters)

    def _ways(self) -> bytes:
        flat = self._positions._flat
        if self._positions._item == "q":  # the low halves tell a step as well as the whole numbers
            flat = memoryview(flat.cast("i")[sys.byteorder == "big" :: 2].tobytes())
        return paint.ways_between(flat)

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

    def __len__(self) -> int:
        return len(self._positions)

    def __iter__(self) -> Iterator[Position]:
        return pairs_in(self._positions._flat, self._positions._item)

    @overload
    def __getitem__(self, key: int) -> Position: ...
    @overload
    def __getitem__(self, key: slice) -> list[Position]: ...
    def __getitem__(self, key: int | slice) -> Position | list[Position]:
        numbers: Any = self._positions._flat.cast(self._positions._item)
        if isinstance(key, slice):
            # Not numbers[0::2][key]: PyPy gets a slice of a strided view wrong.
            places = range(0, len(numbers), 2)[key]
            return list(zip(map(numbers.__getitem__, places), map(numbers[1:].__getitem__, places)))
        at = 2 * item_index(key, len(self))
        return numbers[at], numbers[at + 1]

    def __eq__(self, other: object) -> bool:
        refuse_number(self, other)
        return self._positions.__eq__(other._positions if isinstance(other, Route) else other)

    def __repr__(self) -> str:
        return f"<Route of {self.steps} steps from {self[0]} to {self[-1]}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return *blank(Route), {"positions": self._positions, "lattice": self._first_cell()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._positions, self._lattice = state["positions"], state.get("lattice")


def require_letters(letters: object, lengths: tuple[int, ...]) -> None:
    if not isinstance(letters, str):
        raise TypeError(f"letters must be a str such as 'URDL', not {shown(letters)}")
    if len(letters) not in lengths or len(set(letters)) < len(letters):
        raise ValueError(
            f"letters must be {' or '.join(map(str, lengths))} different characters, starting with "
            f"those for north, east, south and west, not {shown(letters)}"
        )


def pairs_in(flat: memoryview, item: Any) -> Iterator[Position]:
    numbers = iter(flat.cast(item))
    return zip(numbers, numbers)


def route_of(
    positions: memoryview, lattice: Position | Maze | None = None, item: Literal["i", "q"] = "i"
) -> Route:
    """A Route that takes over flat (row, col) pairs."""
    route, length = object.__new__(Route), len(positions) // (2 * ITEM_SIZES[item])
    route._lattice = lattice
    route._positions = Array._over(positions.toreadonly(), (length, 2), item)
    return route


def route_in(grid: object, positions: memoryview) -> Route:
    """A Route that takes over flat pairs, and knows the lattice of the grid that they are in."""
    if not isinstance(grid, Maze):
        return route_of(positions)
    return route_of(positions, grid if grid._lattice is UNKNOWN else grid._lattice)
