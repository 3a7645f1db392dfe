"""Grids of random obstacles, which are not perfect mazes."""

from collections.abc import Sequence
from typing import Any, Literal, SupportsIndex

from .._base import machine
from .._base.arguments import (
    Progress,
    Shape,
    Size,
    choice,
    flag,
    integer,
    is_sequence,
    share,
    shown,
    sides,
)
from .._base.errors import Message, Option
from .._native import batch
from .._native.batch import Plan, Scattering
from .._values.batch import Batch
from .._values.maze import UNKNOWN, Maze, maze_of
from .._values.output import Buffer, Output
from .batch_maker import BatchMaker
from .labelling import Fields, KindOfEnds, Labelling, Steps, make_labelling, require_possible
from .recipe import LAST_INDEX, Seed, first_index, padded_shape, seed_number


def _shares(density: Any) -> tuple[int, int]:
    if not is_sequence(density):
        return share("density", density), share("density", density)
    if len(density) != 2:
        raise ValueError(f"density must be a number or (low, high), not {shown(density)}")
    low, high = (share("density", bound) for bound in density)
    if low > high:
        raise ValueError(Message(Option("density"), f" {shown(density)} is an empty range"))
    return low, high


def _inner(shape: Shape, border: bool, on_walls: bool) -> Shape:
    """The squares that are not always wall. Cells leave the last line of an even side out."""
    rows, cols = (side - 2 * border - (on_walls and side % 2 == 0) for side in shape)
    return rows, cols


def _scattering(shape: Shape, density: Any, walls: Any, on: Any, border: Any) -> Scattering:
    border, on_walls = flag("border", border), choice("on", on, ("squares", "walls")) == "walls"
    if border and min(shape) < 3:
        raise ValueError(f"size {min(shape)} leaves no room inside a border; use at least 3")
    if (density is None) == (walls is None):
        raise TypeError(
            Message("give exactly one of ", Option("density", ""), " and ", Option("walls", ""))
        )
    if walls is None:
        return Scattering(border, on_walls, False, 0, *_shares(density))
    rows, cols = _inner(shape, border, on_walls)
    walls, places = integer("walls", walls, 0), rows * cols >> on_walls
    if walls > places:
        kind = "places between cells" if on_walls else "squares to put them on"
        raise ValueError(
            Message(Option("walls", walls), f" is too many: there are {places} {kind}")
        )
    return Scattering(border, on_walls, True, walls, 0, 0)


def scatter(
    size: Size,
    *,
    density: float | Sequence[float] | None = None,
    walls: SupportsIndex | None = None,
    on: Literal["squares", "walls"] = "squares",
    border: bool = False,
    seed: Seed = None,
    index: SupportsIndex = 0,
    pad_to: Size | None = None,
    progress: Progress | None = None,
) -> Maze:
    """Place random obstacles on a grid of any size. The same arguments give the same grid.

    Args:
        density: Each place's chance of being wall, or (low, high) to draw that chance from.
        walls: The exact number of obstacles, in place of `density`. A border is not counted.
        on: "squares", or "walls" for only the walls between cells, which is percolation.

    >>> print(mazecore.scatter((4, 12), density=0.3, border=True, seed=1))
    ############
    ####..#....#
    ##...#.....#
    ############
    """
    shape = sides("size", size)
    how, padded = _scattering(shape, density, walls, on, border), padded_shape(pad_to, shape)
    plan = Plan(how, seed_number(seed), shape, padded)
    index = integer("index", index, 0, LAST_INDEX)
    what = f"a grid of {shown(padded[0])} x {shown(padded[1])} squares"
    squares = machine.allocate(padded[0] * padded[1], what)
    batch.scatter(plan, index, squares, progress)
    lattice = (int(how.border),) * 2 if how.on_walls else UNKNOWN
    return maze_of(squares, padded, lattice, plan.seed, index)


def scatter_batch(
    count: SupportsIndex,
    size: Size,
    *,
    density: float | Sequence[float] | None = None,
    walls: SupportsIndex | None = None,
    on: Literal["squares", "walls"] = "squares",
    border: bool = False,
    seed: Seed = None,
    first: SupportsIndex = 0,
    out: Buffer | None = None,
    solved: bool = False,
    ends: KindOfEnds = "random",
    fields: Fields | None = None,
    ties: str = "NESW",
    steps: Steps | None = None,
    unique: bool = False,
    unique_route: bool = False,
    max_moves: SupportsIndex | None = None,
    pad_to: Size | None = None,
    max_tries: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    progress: Progress | None = None,
) -> Batch:
    """Make `count` grids as `scatter` does, with the labels and filters of `generate_batch`.

    In a solved batch, a grid with no two ends that a route joins is skipped, as by a filter.

    >>> mazecore.scatter_batch(3, 10, density=0.3, seed=1, solved=True).steps
    Array([8, 1, 3])
    """
    count = integer("count", count, 0)
    labels = solved, ends, fields, steps, ties, unique_route, max_moves
    labelling = make_labelling(count, *labels, None, unique, max_tries)
    options = {"density": density, "walls": walls, "on": on, "border": border}
    maker = maker_of_obstacles(count, first, labelling, pad_to, size, seed, **options)
    if out is None:
        return maker.make(count, threads, progress)
    with Output(out, "out") as output:
        return maker.make(count, threads, progress, output.flat((count, *maker.plan.padded)))


def maker_of_obstacles(
    count: int, first: Any, labelling: Labelling, pad_to: Any, size: Any, seed: Any, **options: Any
) -> BatchMaker:
    """`options` are `density`, `walls`, `on` and `border`."""
    shape = sides("size", size)
    how = _scattering(shape, **options)
    rows, cols = _inner(shape, how.border, how.on_walls)
    longest, pitch = rows * cols - 1 - how.walls, 1 + how.on_walls
    if labelling.solved and shape[0] * shape[1] >= 2**31:
        raise ValueError(f"a grid of {shape} is too large to label, since int32 counts its steps")
    shortest = max(pitch, rows + cols - 2) if labelling.ends == "corners" else pitch
    require_possible(labelling, range(shortest, longest + 1, pitch))
    ends = labelling.ends if labelling.solved else None
    plan = Plan(how, seed_number(seed), shape, padded_shape(pad_to, shape), ends, labelling.ties)
    kept = {"size": shape, "seed": plan.seed, "on": options["on"], "border": how.border}
    if (density := options["density"]) is None:
        kept["walls"] = how.walls
    else:
        kept["density"] = tuple(map(float, density)) if is_sequence(density) else float(density)
    return BatchMaker(count, first_index(first, count), plan, labelling, max(1, longest), kept)
