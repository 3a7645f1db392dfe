"""Making many mazes in one array, and labelling the caller's own."""

from contextlib import ExitStack
from typing import Any, SupportsIndex

from .._base.arguments import Progress, Size, Unpack, flag, integer, thread_limit
from .._base.errors import Message, Option
from .._base.publishing import passes_options_to
from .._native.batch import Plan
from .._native.call import MOST_SMALL_SQUARES
from .._native.recipe import End, Recipe
from .._values.array import Array, copied_array
from .._values.batch import Batch, batch_of
from .._values.integers import positions_of, repeated, require_open
from .._values.output import Buffer, Output
from .._values.stack import stack_of
from .batch_maker import BatchMaker, SmallMaker, fill, label_layouts
from .labelling import (
    Fields,
    KindOfEnds,
    Labelling,
    Steps,
    fields_of,
    is_start,
    make_labelling,
    require_possible,
    ties_for,
)
from .recipe import MazeOptions, first_index, make_recipe, options_of, seed_number, size_for
from .small import cached


@passes_options_to(make_recipe)
def generate_batch(
    count: SupportsIndex,
    size: Size | None = None,
    *,
    first: SupportsIndex = 0,
    packed: bool = False,
    out: Buffer | None = None,
    solved: bool = False,
    ends: KindOfEnds = "random",
    fields: Fields | None = None,
    ties: str = "NESW",
    steps: Steps | None = None,
    unique: bool = False,
    unique_route: bool = False,
    max_moves: SupportsIndex | None = None,
    max_tries: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    progress: Progress | None = None,
    **options: Unpack[MazeOptions],
) -> Batch:
    """Make `count` mazes. Maze i is `generate(size, seed=seed, index=batch.indices[i], ...)`.

    Args:
        first: The number of the first item. Without a filter, maze i has index `first + i`. With
            one, each item has candidates of its own, so batches over different numbers never meet.
        packed: Hold the grids at one bit for each square, as `numpy.packbits` does for rows.
        out: A buffer of bytes to fill, flat or of shape (count, rows, cols).
        solved: Also choose ends, and find each maze's route and distances.
        ends: "random" (two different cells), "corners", "farthest", "farthest-shuffled",
            "dead-ends" or "at-distance", which spreads the lengths evenly over `steps`. With
            `entrances`, leave it out, and those are the ends.
        fields: Which of "routes", "distances", "moves" and "policy" to make. It implies `solved`.
        ties: Which of several shortest routes to label, as for `solve`.
        steps: Keep only mazes whose route has this length. It is a number, or (least, most) where
            None is no limit. It implies `solved`.
        unique: Keep only mazes whose grid differs from all before.
        unique_route: Keep only tasks with exactly one shortest route. It implies `solved`.
        max_moves: The width of `moves`. Tasks that need more are skipped. By default it is the
            upper bound of `steps`, or else the most steps in the batch.
        max_tries: The most mazes that a filter may try. By default it gives up after a few
            seconds' work on one item.

    The other options are those of `generate`, but `origin` may also be "start", which carves each
    maze from its own start and implies `solved`. `progress` counts mazes.

    >>> batch = mazecore.generate_batch(100, 15, seed=1, steps=(20, 30), fields=["moves"])
    >>> batch.grids.shape, batch.moves.shape
    ((100, 15, 15), (100, 30))
    """
    fields = tuple(fields) if type(fields) is list else fields
    labels = solved, ends, fields, steps, ties, unique_route, max_moves
    is_plain = packed is unique is False and out is None and max_tries is None and progress is None
    if is_plain and (small := _small_maker(options, count, size, *labels)):
        thread_limit(threads)
        made = small.make(seed_number(options.get("seed")), first_index(first, small.count))
        if made is not None:
            return made
    count, packed = integer("count", count, 0), flag("packed", packed)
    labelling = make_labelling(count, *labels, options.get("origin"), unique, max_tries)
    with ExitStack() as stack:
        output = None if out is None else stack.enter_context(Output(out, "out"))
        size = size_for(output, size, options, packed, dimensions=3) if output else size
        recipe = recipe_of_batch(size, first_index(first, count), **options)
        maker = maker_of_mazes(count, recipe, labelling)
        given = output.flat((count, *recipe.padded), packed) if output else None
        return maker.make(count, threads, progress, given, packed)


@cached
def _small_maker(count: Any, size: Any, *labels: Any, **options: Any) -> SmallMaker | None:
    count = integer("count", count, 0)
    labelling = make_labelling(count, *labels, origin=options.get("origin"))  # type: ignore[misc]
    recipe = recipe_of_batch(size, 0, seed=0, **options)
    is_small = 0 < count * recipe.padded[0] * recipe.padded[1] <= MOST_SMALL_SQUARES
    return SmallMaker(maker_of_mazes(count, recipe, labelling)) if is_small else None


def recipe_of_batch(size: Any, first: Any, **options: Any) -> Recipe:
    """With `origin="start"` the origin is drawn as usual, and the start follows it."""
    if is_start(options.get("origin")):
        first_cell = (int(flag("border", options.get("border", False))),) * 2
        return make_recipe(size, first, **{**options, "origin": first_cell})._replace(origin=None)
    return make_recipe(size, first, **options)


def _from_start(recipe: Recipe, ends: str) -> tuple[Recipe, str]:
    """The recipe and the kind of ends with which each maze is carved from its start."""
    if recipe.entrances or (ends == "corners" and recipe.mask is not None):
        other = Option("entrances", recipe.entrances) if recipe.entrances else Option("mask", "")
        cause = " cannot find the start with ", other, "; give the origin as a cell"
        raise ValueError(Message(Option("origin", "start"), *cause))
    if ends == "corners":
        return recipe._replace(origin=(int(recipe.border), int(recipe.border))), ends
    return recipe, "from-origin"


def _is_cell(end: End, recipe: Recipe) -> bool:
    return end == "center" if isinstance(end, str) else end[0] % 2 == end[1] % 2 == recipe.border


def maker_of_mazes(count: int, recipe: Recipe, labelling: Labelling) -> BatchMaker:
    """The recipe's index is that of the first maze."""
    first, entrances = first_index(recipe.number, count), recipe.entrances
    agreeing = None, labelling.ends.removesuffix("-shuffled")
    if labelling.ends != "random" and entrances not in agreeing:
        given = Option("ends", labelling.ends), Option("entrances", entrances)
        raise ValueError(Message(given[0], " conflicts with ", given[1], "; give one"))
    (down, across), gaps = recipe.cells, 2 * bool(entrances)
    if isinstance(entrances, tuple):
        gaps -= sum(_is_cell(end, recipe) for end in entrances)
    has_corners = recipe.mask is None and "corners" in (entrances, labelling.ends)
    shortest = 2 * (down + across - 2) + gaps if has_corners else 2 - gaps % 2
    longest = 2 * (down * across - 1) + gaps
    require_possible(labelling, range(shortest, longest + 1, 2))
    ends = labelling.ends if labelling.solved else None
    if labelling.origin:
        recipe, ends = _from_start(recipe, labelling.ends)
    plan = Plan(recipe, recipe.seed, recipe.shape, recipe.padded, ends, labelling.ties)
    return BatchMaker(count, first, plan, labelling, longest, options_of(recipe))


def _ends_of(name: str, values: Any, grids: Array) -> Array:
    (count, rows, cols), positions = grids.shape, positions_of(name, values)
    if len(positions) == 2:
        positions = repeated(positions, count)
    if len(positions) != 2 * count:
        raise ValueError(
            f"{name} has {len(positions) // 2} positions, and there are {count} grids; "
            "give one for each, or one for all"
        )
    ends = copied_array(positions, (count, 2), "i")
    require_open(name, ends._flat, grids._flat, (rows, cols), rows * cols)
    return ends


def solve_batch(
    grids: Any,
    starts: Any,
    goals: Any,
    *,
    fields: Fields | None = None,
    ties: str = "NESW",
    threads: SupportsIndex | None = None,
    progress: Progress | None = None,
) -> Batch:
    """Label a copy of the caller's own grids, as `generate_batch(solved=True)` does.

    Args:
        grids: An array of shape (count, rows, cols), a Batch or a list of grids.
        starts, goals: An open square for each grid, or one for all. With no route, `steps` is -1.

    >>> mazecore.solve_batch([[[0, 0, 0]], [[0, 1, 0]]], (0, 0), (0, 2)).steps
    Array([2, -1])
    """
    names, stack = fields_of(fields), stack_of(grids)
    count, rows, cols = stack.shape
    if rows * cols >= 2**31:
        raise ValueError(f"each grid has {rows * cols:,} squares, and int32 cannot count so far")
    given = {"grids": stack}
    given.update(starts=_ends_of("starts", starts, stack), goals=_ends_of("goals", goals, stack))
    plan = Plan(None, 0, (rows, cols), (rows, cols), ties=ties_for(ties, names))
    layouts = label_layouts(plan, names, rows * cols)
    arrays = fill(plan, 0, count, given, layouts, None, threads, progress)
    assert arrays is not None
    known = grids._state() if isinstance(grids, Batch) else {}
    if "rooms" in known.get("arrays", ()):
        arrays = {"grids": stack, "rooms": grids._arrays["rooms"], **arrays}
    options = {"fields": names} | ({} if ties == "NESW" else {"ties": ties})
    known.update(arrays=arrays, options=options, packed_cols=None)
    return batch_of(**known)
