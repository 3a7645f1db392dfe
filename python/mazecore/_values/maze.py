"""The immutable grid that most calls take and return."""

from itertools import compress, repeat
from typing import Any, SupportsIndex, overload

from .._base import machine
from .._base.arguments import Pair, Position, Rect, Shape, item_index, position, span
from .._base.publishing import public
from .._native import analyze
from .._native.grid import pack, unpack
from .._native.paint import Alphabet
from .array import Array, bands, blank, is_position, refuse_number
from .grid import Grid, GridLike, in_what
from .notebook import InNotebook

UNKNOWN: Any = object()
"""A lattice that has not been looked for yet."""

TEXT_LETTERS = b".#+SG"
"""The letters for an open square, a wall, the route, the start and the goal."""
TEXT = Alphabet([bytes([letter]) for letter in TEXT_LETTERS], after=b"\n")

_BAND = 1 << 20
_IS_OPEN = bytes([1]).ljust(256, b"\0")


@public
class Maze(Array, InNotebook):
    """An immutable grid of squares, 1 for wall and 0 for open.

    `Maze(grid)` copies a Maze, a 2-D buffer or nested lists. Two are equal if their squares are.
    `m[r, c]` is a square, `m[r]` is a row and `m[a:b, c:d]` is a smaller Maze. `lattice` is the
    position of the first cell, for a grid where that cannot be inferred.

    >>> maze = mazecore.Maze([[1, 0, 0], [1, 1, 0]], start=(0, 1), goal=(1, 2))
    >>> print(maze)
    #S.
    ##G
    """

    __slots__ = ("_goal", "_hash", "_index", "_lattice", "_rooms", "_seed", "_start", "_water")

    _shape: Shape
    _lattice: Position | None
    _start: Position | None
    _goal: Position | None

    def __init__(
        self,
        grid: GridLike,
        *,
        lattice: Pair | None = None,
        start: Pair | None = None,
        goal: Pair | None = None,
    ) -> None:
        with Grid(grid) as source:
            self._fill(source.copy(), source.shape, **known_about(grid))
        if lattice is not None:
            self._lattice = position("lattice", lattice, self._shape)
            if max(self._lattice) > 1:
                raise ValueError(
                    f"lattice {self._lattice} must be the first cell: (0, 0), (0, 1), (1, 0) "
                    "or (1, 1)"
                )
        if start is not None:
            self._start = open_square("start", start, self._flat, self._shape)
        if goal is not None:
            self._goal = open_square("goal", goal, self._flat, self._shape)

    def _fill(
        self,
        squares: memoryview,
        shape: Shape,
        lattice: Position | None = UNKNOWN,
        seed: int | None = None,
        index: int | None = None,
        start: Position | None = None,
        goal: Position | None = None,
        rooms: tuple[Rect, ...] = (),
    ) -> "Maze":
        self._flat, self._shape, self._item = squares.toreadonly(), shape, "B"
        self._lattice, self._seed, self._index = lattice, seed, index
        self._start, self._goal, self._rooms = start, goal, rooms
        self._hash: int | None = None
        # A Moving AI map also has this grid, which is open where the map has water.
        self._water: Maze | None = None
        return self

    @property
    def shape(self) -> Shape:
        """(rows, cols), in squares."""
        return self._shape

    @property
    def seed(self) -> int | None:
        """The seed that made it, as an int, or None if it was not generated."""
        return self._seed

    @property
    def index(self) -> int | None:
        """Its number among the mazes of its seed, or None if it was not generated."""
        return self._index

    @property
    def start(self) -> Position | None:
        """Where a route begins by default, or None."""
        return self._start

    @property
    def goal(self) -> Position | None:
        """Where a route ends by default, or None."""
        return self._goal

    @property
    def rooms(self) -> tuple[Rect, ...]:
        """Each room as (top, left, rows, cols)."""
        return self._rooms

    @property
    def lattice(self) -> Position | None:
        """The position of the first cell, or None unless exactly one fits."""
        if self._lattice is UNKNOWN:
            self._lattice = analyze.infer_lattice(self._flat, self._shape)
        return self._lattice

    def _first_cell(self, purpose: str) -> Position:
        if self.lattice is None:
            raise ValueError(
                f"{purpose} needs to know which squares are cells, and no single lattice fits "
                "this grid; name the first cell with Maze(grid, lattice=(row, col))"
            )
        return self.lattice

    def _row(self, row: int) -> bytes:
        cols = self._shape[1]
        return self._flat[row * cols : (row + 1) * cols].tobytes()

    def tolist(self, wall: Any = 1, open: Any = 0) -> list[list[Any]]:
        """The squares as a list of rows, with these values for wall and open.

        >>> mazecore.Maze([[0, 0], [1, 0]]).tolist(wall="#", open=" ")
        [[' ', ' '], ['#', ' ']]
        """
        machine.require_memory(8 * len(self._flat), "a list of the squares", "use .data instead")
        rows = map(self._row, range(len(self)))
        if type(wall) is type(open) is int and (wall, open) == (1, 0):
            return list(map(list, rows))
        return [list(map((open, wall).__getitem__, row)) for row in rows]

    def horizontal_walls(self) -> list[list[int]]:
        """For h x w cells, this gives (h-1) x w values, each 1 if a wall is below that cell.

        >>> maze = mazecore.generate((5, 7), border=True, seed=1)
        >>> maze.horizontal_walls()
        [[0, 1, 0]]
        """
        top, left = self._first_cell("horizontal_walls()")
        return [list(self._row(row)[left::2]) for row in range(top + 1, len(self) - 1, 2)]

    def vertical_walls(self) -> list[list[int]]:
        """For h x w cells, this gives h x (w-1) values, each 1 if a wall is right of that cell.

        >>> maze = mazecore.generate((5, 7), border=True, seed=1)
        >>> maze.vertical_walls()
        [[0, 0], [1, 0]]
        """
        top, left = self._first_cell("vertical_walls()")
        return [list(self._row(row)[left + 1 : -1 : 2]) for row in range(top, len(self), 2)]

    def edges(self) -> list[tuple[Position, Position]]:
        """Each pair of neighbouring open squares, once. `networkx.Graph` takes it as it is.

        >>> mazecore.Maze([[0, 0], [1, 0]]).edges()
        [((0, 0), (0, 1)), ((0, 1), (1, 1))]
        """
        machine.require_memory(90 * len(self._flat), "a list of the edges")
        rows, cols = self._shape
        edges: list[tuple[Position, Position]] = []
        above: list[Position] = []
        walls_above = 0

        def both_open(walls: int) -> bytes:
            return walls.to_bytes(cols, "little").translate(_IS_OPEN)

        for row in range(rows):
            here = list(zip(repeat(row), range(cols)))
            walls = int.from_bytes(self._row(row), "little")
            edges += compress(zip(above, here), both_open(walls_above | walls))
            edges += compress(zip(here, here[1:]), both_open(walls | walls >> 8))
            above, walls_above = here, walls
        return edges

    @overload  # type: ignore[override]
    def __getitem__(self, key: tuple[SupportsIndex, SupportsIndex] | Array) -> int: ...
    @overload
    def __getitem__(self, key: tuple[slice, slice] | slice) -> "Maze": ...
    @overload
    def __getitem__(self, key: SupportsIndex) -> Array: ...
    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, slice):
            key = key, slice(None)
        elif is_position(key):
            key = tuple(key)
        if not (isinstance(key, tuple) and len(key) == 2):
            return super().__getitem__(key)
        (down, across), (rows, cols) = key, self._shape
        if isinstance(down, slice) and isinstance(across, slice):
            return self._crop(*span(down, rows), *span(across, cols))
        return self._flat[item_index(down, rows) * cols + item_index(across, cols)]

    def _crop(self, top: int, rows: int, left: int, cols: int) -> "Maze":
        if not rows or not cols:
            raise ValueError(
                f"the slice has shape {(rows, cols)}; a Maze needs at least one square"
            )
        squares = machine.allocate(rows * cols, "the slice")
        for row in range(rows):
            at = (top + row) * self._shape[1] + left
            squares[row * cols : (row + 1) * cols] = self._flat[at : at + cols]
        if self.lattice is None:
            return maze_of(squares, (rows, cols))
        return maze_of(squares, (rows, cols), lattice_within(self.lattice, (top, left, rows, cols)))

    def __eq__(self, other: object) -> bool:
        refuse_number(self, other)
        return super().__eq__(other) if isinstance(other, Maze) else NotImplemented

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash((self._shape, *(hash(band) for _, band in bands(self._flat))))
        return self._hash

    def __repr__(self) -> str:
        seed = "" if self._seed is None else f", seed={self._seed}"
        index = f", index={self._index}" if self._index else ""
        return f"<Maze {self._shape[0]} x {self._shape[1]}{seed}{index}>"

    def __str__(self) -> str:
        (rows, cols), text = self._shape, bytearray()
        step = max(1, _BAND // cols) * cols
        for at in range(0, rows * cols, step):
            text += TEXT.spell(self._flat[at : at + step].tobytes(), cols)
        for end, letter in ((self._goal, "G"), (self._start, "S")):
            if end:
                text[end[0] * (cols + 1) + end[1]] = ord(letter)
        return str(memoryview(text)[:-1], "ascii")

    def __reduce__(self) -> tuple[Any, ...]:
        state = {name: value for name, value in known_about(self).items() if value is not UNKNOWN}
        packed = pack(self._flat, self._shape[1]).tobytes()
        return *blank(type(self)), {**state, "shape": self._shape, "packed": packed}

    def __setstate__(self, state: dict[str, Any]) -> None:
        known = dict(state)
        self._fill(unpack(memoryview(known.pop("packed")), known["shape"][1]), **known)


def maze_of(squares: memoryview, shape: Shape, *known: Any, **more_known: Any) -> Maze:
    """A Maze that takes over valid squares, with no copy. See `Maze._fill` for the rest."""
    return object.__new__(Maze)._fill(squares, shape, *known, **more_known)


def known_about(grid: object) -> dict[str, Any]:
    """What a grid knows beyond its squares, as arguments for `maze_of`."""
    if not isinstance(grid, Maze):
        return {}
    names = "lattice", "seed", "index", "start", "goal", "rooms"
    return {name: getattr(grid, f"_{name}") for name in names}


def lattice_within(lattice: Position, window: Rect) -> Position | None:
    top, left, rows, cols = window
    row, col = (lattice[0] - top) % 2, (lattice[1] - left) % 2
    return (row, col) if row < rows and col < cols else None


def open_square(
    name: str, value: object, squares: memoryview, shape: Shape, grid: object = None
) -> Position:
    row, col = position(name, value, shape)
    if squares[row * shape[1] + col] == 1:
        fault = in_what(grid, row, col)
        raise ValueError(f"{name} {(row, col)} is {fault}; choose an open square, as (row, col)")
    return row, col
