"""The immutable grid that most calls take and return."""

from collections.abc import Callable
from itertools import compress, repeat
from typing import Any, ClassVar, SupportsIndex, overload

from .._base import machine
from .._base.arguments import (
    Pair,
    Position,
    Rect,
    Shape,
    Size,
    flag,
    item_index,
    position,
    sides,
    span,
    window_in,
)
from .._base.publishing import public
from .._native import analyze
from .._native.grid import Squares
from .._native.paint import Alphabet
from . import walls
from .array import Array, blank, is_position, refuse_number, same_bytes
from .grid import Grid, GridLike, in_what
from .notebook import InNotebook
from .output import Buffer, Output

UNKNOWN: Any = object()
"""A lattice that has not been looked for yet."""

TEXT_LETTERS = b".#+SG"
"""The letters for an open square, a wall, the route, the start and the goal."""
TEXT = Alphabet([bytes([letter]) for letter in TEXT_LETTERS], after=b"\n")

_IS_OPEN = bytes([1]).ljust(256, b"\0")


class Claim(dict[str, Any]):
    """Options that may not give their maze, because a file or a buffer could have been changed."""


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

    __slots__ = (
        *("_doubt", "_goal", "_hash", "_index", "_is_view", "_lattice", "_memory"),
        *("_options", "_packed", "_rooms", "_seed", "_start", "_water"),
    )

    _confirm: ClassVar[Callable[["Maze", Claim], dict[str, Any] | None]]
    """`_make.generate` sets this hook, which makes the maze again to see if a claim is true."""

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
        with Grid(grid, keeps_bits=True) as source:
            self._fill(source.copy(), source.shape, packed=source.packed, **known_about(grid))
        if lattice is not None:
            self._lattice = position("lattice", lattice, self._shape)
            if max(self._lattice) > 1:
                raise ValueError(
                    f"lattice {self._lattice} must be the first cell: (0, 0), (0, 1), (1, 0) "
                    "or (1, 1)"
                )
        self._set_ends(start, goal)

    @staticmethod
    def from_buffer(
        buffer: Buffer,
        size: Size | None = None,
        *,
        packed: bool = False,
        start: Pair | None = None,
        goal: Pair | None = None,
    ) -> "Maze":
        """A Maze that views a buffer of bytes, such as an mmap or shared memory, with no copy.

        The layouts are those of `generate_into`. The maze is only as constant as the buffer, which
        cannot be closed while the maze lives.

        >>> print(mazecore.Maze.from_buffer(bytes([0x80, 0xC0]), (2, 3), packed=True))
        #..
        ##.
        """
        packed = flag("packed", packed)
        with Output(buffer, is_written=False) as given:
            shape = sides("size", given.grid_shape(packed) if size is None else size)
            squares = Squares(given.flat(shape, packed), shape, packed)
            if not packed:
                with Grid(Array._over(squares.view, shape), "buffer") as source:
                    source.validate()
            elif (row := squares.find_spare_bits()) is not None:
                raise ValueError(
                    f"buffer has a padding bit set after the {shape[1]} squares of row {row}; "
                    "check the size, and that the high bit comes first, as in numpy.packbits"
                )
            ends: dict[str, Any] = {
                name: None if end is None else open_square(name, end, squares)
                for name, end in (("start", start), ("goal", goal))
            }
            return maze_from_squares(squares, is_view=True, **ends)

    @staticmethod
    def from_walls(horizontal: GridLike, vertical: GridLike) -> "Maze":
        """A walled Maze from what `horizontal_walls` and `vertical_walls` give.

        The arrays may also include the outer wall, with (h+1) x w and h x (w+1) values.

        >>> print(mazecore.Maze.from_walls([[1, 0]], [[0], [0]]))
        #####
        #...#
        ###.#
        #...#
        #####
        """
        squares = walls.joined(walls.table_of(horizontal), walls.table_of(vertical))
        return maze_from_squares(squares, (1, 1))

    def _require_valid(self) -> None:
        """Anything may have been written to a view's buffer since it was checked."""
        if self._is_view:
            with Grid(self, keeps_bits=True) as source:
                source.validate()

    def _set_ends(self, start: object, goal: object) -> None:
        if start is not None:
            self._start = open_square("start", start, self._squares)
        if goal is not None:
            self._goal = open_square("goal", goal, self._squares)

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
        options: dict[str, Any] | None = None,
        packed: bool = False,
        is_view: bool = False,
        doubt: str | None = None,
    ) -> "Maze":
        """The options may leave the seed and the index to the maze. A view's memory can change.

        `doubt` says what its file showed that may be ends, so that none are guessed.
        """
        self._memory, self._shape, self._item = squares.toreadonly(), shape, "B"
        self._options, self._packed, self._is_view = options, packed, is_view
        self._lattice, self._seed, self._index = lattice, seed, index
        self._start, self._goal, self._rooms, self._doubt = start, goal, rooms, doubt
        self._hash: int | None = None
        # A Moving AI map also has this grid, which is open where the map has water.
        self._water: Maze | None = None
        return self

    @property
    def _squares(self) -> Squares:
        return Squares(self._memory, self._shape, self._packed)

    @property
    def _flat(self) -> memoryview:  # type: ignore[override]
        """A byte for each square. Whatever should suit a huge maze uses `_squares`."""
        return self._squares.converted(False).view.toreadonly() if self._packed else self._memory

    def _converted(self, packed: bool) -> "Maze":
        if packed == self._packed:
            return self
        maze = maze_from_squares(self._squares.converted(packed), **known_about(self))
        maze._water = self._water
        return maze

    @property
    def packed(self) -> bool:
        """Whether it holds one bit for each square, and not a byte."""
        return self._packed

    @property
    def options(self) -> dict[str, Any] | None:
        """The keywords with which `generate` makes this maze, or None if they are not known.

        Those from a file or a batch are checked on first use, by making the maze again. Those of a
        maze that views a buffer are checked each time.
        """
        if isinstance(self._options, Claim):
            if self._is_view:
                return Maze._confirm(self, self._options)
            self._options = Maze._confirm(self, self._options)
        return self._claimed_options()

    def _claimed_options(self) -> dict[str, Any] | None:
        return self._options and {"seed": self._seed, "index": self._index, **self._options}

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
            self._lattice = analyze.infer_lattice(self._squares)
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
        if self._packed:
            return self._squares.line((row, 0), 1, cols)
        return self._memory[row * cols : (row + 1) * cols].tobytes()

    def window(
        self, top: SupportsIndex, left: SupportsIndex, rows: SupportsIndex, cols: SupportsIndex
    ) -> "Maze":
        """A copy of a rectangle, as a slice gives it. One that reaches outside is an error.

        >>> print(mazecore.generate((5, 11), border=True, seed=1).window(1, 0, 2, 4))
        #...
        #.##
        """
        return self._part(window_in(self._shape, (top, left, rows, cols), "maze"))

    def _part(self, rect: Rect) -> "Maze":
        lattice = UNKNOWN if self.lattice is None else lattice_within(self.lattice, rect)
        return maze_from_squares(self._squares.window(rect, self._packed), lattice)

    def tolist(self, wall: Any = 1, open: Any = 0) -> list[list[Any]]:
        """The squares as a list of rows, with these values for wall and open.

        >>> mazecore.Maze([[0, 0], [1, 0]]).tolist(wall="#", open=" ")
        [[' ', ' '], ['#', ' ']]
        """
        machine.require_memory(8 * self._squares.area, "a list of the squares", "use .data instead")
        self._require_valid()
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
        machine.require_memory(90 * self._squares.area, "a list of the edges")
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
        rows, cols = self._shape
        if not isinstance(key, tuple) and (self._packed or self._is_view):
            return Array._over(memoryview(self._row(item_index(key, rows))), (cols,))
        if not (isinstance(key, tuple) and len(key) == 2):
            return super().__getitem__(key)
        down, across = key
        if not (isinstance(down, slice) and isinstance(across, slice)):
            row, col = item_index(down, rows), item_index(across, cols)
            return self._squares.at(row, col) if self._packed else self._memory[row * cols + col]
        (top, height), (left, width) = span(down, rows), span(across, cols)
        if not height or not width:
            raise ValueError(
                f"the slice has shape {(height, width)}; a Maze needs at least one square"
            )
        return self._part((top, left, height, width))

    def __eq__(self, other: object) -> bool:
        refuse_number(self, other)
        if not isinstance(other, Maze):
            return NotImplemented
        if self._shape != other._shape:
            return False
        if not (self._packed or other._packed):
            return same_bytes(self._memory, other._memory)
        return all(map(bytes.__eq__, self._squares.bands(True), other._squares.bands(True)))

    def __hash__(self) -> int:
        if self._hash is None or self._is_view:
            self._hash = hash((self._shape, *map(hash, self._squares.bands(True))))
        return self._hash

    def __repr__(self) -> str:
        seed = "" if self._seed is None else f", seed={self._seed}"
        index = f", index={self._index}" if self._index else ""
        packed = ", packed" if self._packed else ""
        return f"<Maze {self._shape[0]} x {self._shape[1]}{seed}{index}{packed}>"

    def __str__(self) -> str:
        self._require_valid()
        cols, text = self._shape[1], bytearray()
        for band in self._squares.bands():
            text += TEXT.spell(band, cols)
        for end, letter in ((self._goal, "G"), (self._start, "S")):
            if end:
                text[end[0] * (cols + 1) + end[1]] = ord(letter)
        return str(memoryview(text)[:-1], "ascii")

    def __reduce__(self) -> tuple[Any, ...]:
        state = {name: value for name, value in known_about(self).items() if value is not UNKNOWN}
        state.update(shape=self._shape, stays_packed=self._packed)
        if isinstance(self._options, Claim):
            state["claim"] = dict(state.pop("options"))
        bits = self._squares.converted(True).view.tobytes()
        return *blank(type(self)), {**state, "packed": bits}

    def __setstate__(self, state: dict[str, Any]) -> None:
        known = dict(state)
        bits = Squares(memoryview(known.pop("packed")), known["shape"], True)
        if "claim" in known:
            known["options"] = Claim(known.pop("claim"))
        known["packed"] = known.pop("stays_packed", False)
        self._fill(bits.converted(known["packed"]).view, **known)


def maze_of(squares: memoryview, shape: Shape, *known: Any, **more_known: Any) -> Maze:
    """A Maze that takes over valid squares, with no copy. See `Maze._fill` for the rest."""
    return object.__new__(Maze)._fill(squares, shape, *known, **more_known)


def maze_from_squares(squares: Squares, *known: Any, **more_known: Any) -> Maze:
    return maze_of(squares.view, squares.shape, *known, packed=squares.packed, **more_known)


def known_about(grid: Any) -> dict[str, Any]:
    """What a grid knows beyond its squares, as arguments for `maze_of`."""
    if hasattr(grid, "_known"):  # a World
        return dict(grid._known())
    if not isinstance(grid, Maze):
        return {}
    names = "lattice", "seed", "index", "start", "goal", "rooms", "options", "doubt"
    return {name: getattr(grid, f"_{name}") for name in names}


def lattice_within(lattice: Position, window: Rect) -> Position | None:
    top, left, rows, cols = window
    row, col = (lattice[0] - top) % 2, (lattice[1] - left) % 2
    return (row, col) if row < rows and col < cols else None


def open_square(name: str, value: object, squares: Squares, grid: object = None) -> Position:
    row, col = position(name, value, squares.shape)
    if squares.at(row, col) == 1:
        fault = in_what(grid, row, col)
        raise ValueError(f"{name} {(row, col)} is {fault}; choose an open square, as (row, col)")
    return row, col
