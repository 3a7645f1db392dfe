"""A maze too large to build, and its routes. Both are read a window at a time."""

import sys
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, Literal, SupportsIndex, TypeAlias, get_args, overload

from .._base import machine
from .._base.arguments import (
    Pair,
    Position,
    Progress,
    Rect,
    Shape,
    Size,
    choice,
    flag,
    integer,
    part_of,
    position,
    shown,
    sides,
    span,
    window_in,
    with_default_ends,
)
from .._base.errors import Message, Option
from .._base.publishing import public
from .._make.recipe import ALGORITHMS, Place, Seed, make_recipe, measure, options_of
from .._native.grid import Squares
from .._native.recipe import Recipe
from .._native.search import USUAL_TIES, ties_to_c
from .._native.world import TILE_SIDES, Journey, Shelves, entrances_of
from .._values.array import Array, blank, is_position, refuse_number
from .._values.maze import Maze, lattice_within, maze_from_squares
from .._values.notebook import InNotebook
from .._values.output import Buffer, Output
from .._values.route import Route, blank_window, pairs_in, route_of
from .dask import as_dask_array

Doors: TypeAlias = Literal["tree", "all"]
DOORS = get_args(Doors)

_KEY_NAMES = "size", "border", "seed", "index", "doors", "entrances", "algorithm", "braid"

MOST_TILES = 1_000_000
# Fewer steps than a long route takes in its average tile of "tiled": 4,500, or 380 in the thinnest
# worlds. A braided piece of a jigsaw may be crossed almost straight.
_FEW_STEPS, _FEW_STEPS_IF_THIN, _FEW_STEPS_IN_A_PIECE = 2000, 250, 50


@public
class World(InNotebook):
    """The maze of `generate(size, algorithm=algorithm, seed=seed)`, unbuilt.

    A side may have up to 2**62 squares, and a window costs the same anywhere. `world[r, c]` is a
    square and `world[a:b, c:d]` a window. A World is immutable, so threads can share it.

    The maze is made of tiles. Those of "tiled" are about 256 squares wide, and all differ. Those of
    "jigsaw" are about 64 wide and repeat, which makes it far faster. A jigsaw also takes `braid`,
    the share of dead ends to remove inside each tile.

    With `doors="tree"` and no braid it is perfect, and two squares side by side may be joined only
    by a vast detour. `doors="all"` joins every tile to all its neighbours, which makes loops and
    keeps each detour short. Use that for a game.

    `entrances` is as for `generate`, apart from "farthest", which would need a search.

    >>> world = mazecore.World(10**18 + 1, seed=7)
    >>> world.window(10**17, 0, 64, 64).shape
    (64, 64)
    """

    __slots__ = ("_doors", "_ends", "_entrances", "_recipe", "_shelves")
    __iter__ = None

    def __init__(
        self,
        size: Size | None = None,
        *,
        cells: Size | None = None,
        border: bool = False,
        algorithm: Literal["tiled", "jigsaw"] = "tiled",
        seed: Seed = None,
        index: SupportsIndex = 0,
        doors: Doors = "tree",
        entrances: Literal["corners", "random"] | Sequence[Place | Pair] | None = None,
        braid: float = 0.0,
    ) -> None:
        self._doors = choice("doors", doors, DOORS)
        if algorithm in ALGORITHMS and algorithm not in TILE_SIDES:
            cause = " needs the whole maze at once; a World takes 'tiled' or 'jigsaw'"
            raise ValueError(Message(Option("algorithm", algorithm), cause))
        measure(size, cells, border, can_pad=False)  # for an error that suits a World
        recipe = make_recipe(
            size,
            index,
            cells=cells,
            border=border,
            algorithm=choice("algorithm", algorithm, tuple(TILE_SIDES)),
            seed=seed,
            entrances=entrances,
            braid=braid,
        )
        if recipe.braid and algorithm != "jigsaw":
            raise ValueError(
                Message(Option("braid"), " in a World needs ", Option("algorithm", "jigsaw"))
            )
        if recipe.entrances == "farthest":
            cause = " needs a search of the whole maze, which a World cannot make; choose others"
            raise ValueError(Message(Option("entrances", "farthest"), cause))
        self._entrances = recipe.entrances
        self._ends = entrances_of(recipe) if recipe.entrances else None
        self._recipe: Recipe = recipe._replace(entrances=None)
        self._shelves = Shelves(self._recipe, doors == "all", self._ends or ())

    @property
    def start(self) -> Position | None:
        """The first entrance, or None."""
        return self._ends and self._ends[0]

    @property
    def goal(self) -> Position | None:
        """The second entrance, or None."""
        return self._ends and self._ends[1]

    def _claimed_options(self) -> dict[str, Any] | None:
        options = {**options_of(self._recipe), "index": self.index, "entrances": self._entrances}
        return options if self._doors == "tree" else None

    def _built(self, threads: object, advice: str = "take a window of it") -> Maze:
        """The whole world, packed."""
        squares = Squares.blank(self.shape, True, "the whole world", advice)
        self._shelves.fill((0, 0, *self.shape), squares.view, True, threads, None)
        return maze_from_squares(squares, **self._known())

    def _known(self) -> dict[str, Any]:
        """What a Maze of the whole world knows beyond its squares."""
        names = "lattice", "seed", "index", "start", "goal"
        return {name: getattr(self, name) for name in names} | {"options": self._claimed_options()}

    @property
    def shape(self) -> Shape:
        """(rows, cols), in squares."""
        return self._recipe.shape

    @property
    def border(self) -> bool:
        """Whether it has a ring of wall round it."""
        return self._recipe.border

    @property
    def lattice(self) -> Position:
        """The position of the first cell."""
        return int(self.border), int(self.border)

    @property
    def seed(self) -> int:
        """The seed, as an int."""
        return self._recipe.seed

    @property
    def index(self) -> int:
        """Its number among the mazes of its seed."""
        return self._recipe.number

    @property
    def algorithm(self) -> str:
        """What fills its tiles: "tiled" or "jigsaw"."""
        return self._recipe.algorithm

    @property
    def braid(self) -> float:
        """The share of dead ends that is removed from each tile."""
        return self._recipe.braid

    @property
    def doors(self) -> str:
        """Which borders between tiles have a door: "tree" or "all"."""
        return self._doors

    def _rect(self, *window: object) -> Rect:
        return window_in(self.shape, window, "world")

    def window(
        self,
        top: SupportsIndex,
        left: SupportsIndex,
        rows: SupportsIndex,
        cols: SupportsIndex,
        *,
        packed: bool = False,
        threads: SupportsIndex | None = None,
        progress: Progress | None = None,
    ) -> Maze:
        """Any rectangle of the world. Its routes may leave it, so it is seldom perfect itself.

        >>> world = mazecore.World(10**18 + 1, seed=7)
        >>> print(world.window(10**17 + 1, 10**17, 3, 15))
        ##.#.#####.###.
        .....#.....#...
        ####.#.#####.##
        """
        rect = self._rect(top, left, rows, cols)
        what = f"a window of {rect[2]} x {rect[3]} squares"
        advice = "take a smaller one, or save() the world to a file"
        squares = Squares.blank(rect[2:], flag("packed", packed), what, advice)
        self._shelves.fill(rect, squares.view, bool(packed), threads, progress)
        return maze_from_squares(squares, lattice_within(self.lattice, rect), self.seed, self.index)

    def window_into(
        self,
        buffer: Buffer,
        top: SupportsIndex,
        left: SupportsIndex,
        size: Size | None = None,
        *,
        packed: bool = False,
        threads: SupportsIndex | None = None,
        progress: Progress | None = None,
    ) -> None:
        """Write a window into a buffer, by the rules of `generate_into`.

        >>> buffer = bytearray(6)
        >>> mazecore.World(101, seed=7).window_into(buffer, 0, 0, (2, 3))
        >>> list(buffer)
        [0, 0, 0, 0, 1, 1]
        """
        packed = flag("packed", packed)
        with Output(buffer) as output:
            shape = sides("size", output.grid_shape(packed) if size is None else size)
            rect = self._rect(top, left, *shape)
            self._shelves.fill(rect, output.flat(shape, packed), packed, threads, progress)

    @overload
    def __getitem__(self, key: tuple[SupportsIndex, SupportsIndex] | Array) -> int: ...
    @overload
    def __getitem__(self, key: tuple[slice, slice] | slice) -> Maze: ...
    def __getitem__(self, key: Any) -> Any:
        if type(key) is tuple and len(key) == 2:  # a game asks for a great many single squares
            (row, col), (rows, cols) = key, self._recipe.shape
            if type(row) is type(col) is int and 0 <= row < rows and 0 <= col < cols:
                return self._shelves.square(row, col)
        key = tuple(key) if is_position(key) else key
        down, across = key if isinstance(key, tuple) and len(key) == 2 else (key, slice(None))
        if isinstance(down, slice) != isinstance(across, slice):
            raise TypeError("index a World as world[row, col] or world[a:b, c:d]")
        (top, rows), (left, cols) = _extent(down, self.shape[0]), _extent(across, self.shape[1])
        return self.window(top, left, rows, cols) if isinstance(down, slice) else self[top, left]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """The whole world, if it fits in memory."""
        whole = self.window(0, 0, *self.shape)
        numpy = sys.modules.get("numpy")
        return numpy.asarray(whole).astype(dtype or "uint8", copy=bool(copy)) if numpy else whole

    def step_toward(self, position: Pair, goal: Pair) -> Position:
        """The next square on the route from `position` to `goal`, or the goal once it is reached.

        It costs about as much as a small window, however far away the goal is.

        >>> mazecore.World(10**18 + 1, seed=1).step_toward((0, 0), (10**18, 10**18))
        (0, 1)
        """

        return _journey_in(self, position=position, goal=goal)[1]

    def route(self, start: Pair | None = None, goal: Pair | None = None) -> "WorldRoute":
        """The shortest route between two open squares. Nothing is listed until it is asked for.

        The ends default to the entrances, or else to the first and the last cell.

        >>> mazecore.World(5, seed=1).route((0, 0), (0, 4)).steps
        4
        """

        first = self.start if start is None else position("start", start, self.shape)
        last = self.goal if goal is None else position("goal", goal, self.shape)
        (rows, cols), (top, left) = self.shape, self.lattice
        ends = with_default_ends(first, last, (top, left), (rows - 1 - top, cols - 1 - left))
        return WorldRoute._between(self, *ends)

    def to_dask(self, chunks: Any = 8192, *, window: Pair | None = None) -> Any:
        """The world as a lazy Dask array of uint8. It needs the `dask` extra.

        Args:
            chunks: Anything that Dask takes.
            window: The part to take, as (top, left, rows, cols). Dask spends time and memory on
                every chunk of an array, so a vast world needs this.

        >>> mazecore.World(10**18 + 1).to_dask(window=(10**17, 0, 50_000, 50_000)).shape
        (50000, 50000)
        """
        rect = (0, 0, *self.shape) if window is None else window_in(self.shape, window, "world")
        return as_dask_array(self.window_into, self._key(), chunks, rect)

    def _key(self) -> tuple[Any, ...]:
        """A pickle of an earlier release holds the first four or five of these."""
        released = self.shape, self.border, self.seed, self.index, self._doors
        return *released, self._entrances, self.algorithm, self.braid

    def __eq__(self, other: object) -> bool:
        refuse_number(self, other)
        return self._key() == other._key() if isinstance(other, World) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        border = ", border=True" if self.border else ""
        index = f", index={self.index}" if self.index else ""
        doors = "" if self._doors == "tree" else f", doors={self._doors!r}"
        ends = f", entrances={self._entrances!r}" if self._entrances else ""
        kind = "" if self.algorithm == "tiled" else f", algorithm={self.algorithm!r}"
        braid = f", braid={self.braid}" if self.braid else ""
        return f"World({self.shape}{border}{kind}, seed={self.seed}{index}{doors}{ends}{braid})"

    def __reduce__(self) -> tuple[Any, ...]:
        return *blank(type(self)), self._key()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        World.__init__(self, **dict(zip(_KEY_NAMES, state)))


def _extent(key: Any, length: int) -> tuple[int, int]:
    """The first square and the count along one side. A slice is never cut short."""
    if not isinstance(key, slice):
        index = integer("an index", key)
        if not -length <= index < length:
            raise IndexError(f"index {shown(index)} is outside the world, whose side is {length}")
        return index % length, 1
    for bound in (key.start, key.stop):
        if bound is not None and abs(integer("a slice's bound", bound)) > length:
            raise ValueError(
                f"slice bound {shown(bound)} is outside the world, whose side is {length}"
            )
    first, count = span(key, length)
    if not count:
        raise ValueError(
            f"the slice {key.start}:{key.stop} is empty; this side runs from 0 to {length - 1}, "
            "and a negative bound counts from its far edge"
        )
    return first, count


def _journey_in(world: "World", **ends: object) -> tuple[Journey, Position]:
    """The journey and its first step. The ends' keywords are their names in an error."""
    if world.doors != "tree":
        raise ValueError(
            f"a world with doors={world.doors!r} has loops, so two squares have no single route; "
            "use doors='tree', or solve() a window that reaches 400 squares beyond both"
        )
    squares = {name: position(name, end, world.shape) for name, end in ends.items()}
    (start, goal), (rows, cols) = squares.values(), world.shape
    outer = {end for end in (start, goal) if end[0] in (0, rows - 1) or end[1] in (0, cols - 1)}
    journey = Journey(world._recipe, start, goal, outer <= set(world._ends or ()))
    if (step := journey.first_step()) is None:
        name = next(name for name, square in squares.items() if world[square])
        raise ValueError(
            f"{name} {squares[name]} is in a wall; choose an open square, as (row, col)"
        )
    return journey, step


@public
class WorldRoute:
    """The route between two squares of a World. Its squares are found only when they are asked for.

    Iterating gives each position from the start to the goal, and keeps one tile in memory.
    `square in route` is as quick as a small window.

    >>> route = mazecore.World(10**18 + 1, seed=1).route((0, 0), (10**17, 10**17))
    >>> next(iter(route))
    (0, 0)
    >>> route.window(10**17, 10**17, 1, 1)
    Array([[1]])
    """

    __slots__ = ("_journey", "_steps", "_world")

    _journey: Journey
    _steps: int | None
    _world: "World"

    def __init__(self, *args: Any, **options: Any) -> None:
        raise TypeError("a WorldRoute comes from World.route(); it is not made directly")

    @staticmethod
    def _between(world: "World", start: object, goal: object) -> "WorldRoute":
        route = object.__new__(WorldRoute)
        route.__setstate__((world, start, goal))
        return route

    @property
    def world(self) -> "World":
        """The World that the route is in."""
        return self._world

    @property
    def start(self) -> Position:
        """The first square."""
        return self._journey.start

    @property
    def goal(self) -> Position:
        """The last square."""
        return self._journey.goal

    @property
    def steps(self) -> int:
        """The moves from start to goal. A route through more than a million tiles is refused."""
        if self._steps is None:
            tiles = self._count_tiles()
            self._steps = int(self._journey.measure(tiles, None, None)[tiles - 1])
        return self._steps

    @property
    def cost(self) -> float:
        """The length, where each step counts 1. It has the limit of `steps`."""
        return float(self.steps)

    def window(
        self,
        top: SupportsIndex,
        left: SupportsIndex,
        rows: SupportsIndex,
        cols: SupportsIndex,
        *,
        threads: SupportsIndex | None = None,
        progress: Progress | None = None,
    ) -> Array:
        """Any rectangle of the world as a uint8 Array that is 1 on the route and 0 elsewhere.

        >>> mazecore.World(5, seed=1).route((0, 0), (0, 4)).window(0, 0, 1, 5)
        Array([[1, 1, 1, 1, 1]])
        """
        marks, view = blank_window(self._world._rect(top, left, rows, cols))
        self._journey.mark(view, 1, threads, progress)
        return marks

    def __iter__(self) -> Iterator[Position]:
        return chain.from_iterable(pairs_in(part, "q") for part in self._journey.parts(True))

    def __contains__(self, square: object) -> bool:
        try:
            row, col = position("square", square, self._world.shape)
        except (TypeError, ValueError):
            return False
        return bool(self.window(row, col, 1, 1)[0, 0])

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """All the positions, as `solve` would give them."""
        numpy, positions = sys.modules.get("numpy"), self._listed()._positions
        return numpy.array(positions, dtype) if numpy else positions

    def _count_tiles(self) -> int:
        if (tiles := self._journey.count_tiles(MOST_TILES)) > MOST_TILES:
            raise ValueError(
                f"the route from {self.start} to {self.goal} crosses more than {MOST_TILES:,} "
                "tiles, which is too many to visit at once; world.route(start, goal) can still "
                "be iterated, or drawn with its window()"
            )
        return tiles

    def _listed(
        self, threads: object = None, progress: Progress | None = None, ties: str = USUAL_TIES
    ) -> Route:
        """Each tile is carved twice: to learn where its steps belong, and to write them."""
        tiles = self._count_tiles()

        def allocate(steps: int) -> memoryview:
            advice = "iterate over world.route(start, goal) instead"
            return machine.allocate(steps, "the route", advice)

        # So that a hopeless request fails at once.
        few = _FEW_STEPS if min(self._world.shape) > 512 else _FEW_STEPS_IF_THIN
        allocate(tiles * (few if self._world.algorithm == "tiled" else _FEW_STEPS_IN_A_PIECE))
        steps = self._journey.measure(tiles, threads, part_of(progress, 0, 500))
        ways = allocate(steps[tiles - 1])
        self._journey._replace(ties=ties_to_c(ties)).write(
            steps, ways, threads, part_of(progress, 500, 1000)
        )
        return route_of(self.start, ways, self._world.shape, self._world.lattice)

    def _key(self) -> tuple["World", Position, Position]:
        return self._world, self.start, self.goal

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, WorldRoute) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        return f"{self._world!r}.route({self.start}, {self.goal})"

    def __reduce__(self) -> tuple[Any, ...]:
        return *blank(WorldRoute), self._key()

    def __setstate__(self, state: tuple["World", object, object]) -> None:
        world, start, goal = state
        self._world, self._steps = world, None
        self._journey, _ = _journey_in(world, start=start, goal=goal)
