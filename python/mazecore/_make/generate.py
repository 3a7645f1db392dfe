"""Making one maze."""

from contextlib import suppress
from typing import Any, SupportsIndex

from .._base.arguments import Progress, Size, Unpack, flag
from .._base.errors import ForPython, Message
from .._base.publishing import passes_options_to
from .._native.grid import Squares
from .._native.recipe import Recipe
from .._native.shape import fill_maze
from .._values.maze import Claim, Maze, maze_from_squares
from .._values.output import Buffer, Output
from .recipe import (
    MazeOptions,
    Seed,
    ShapeOptions,
    make_recipe,
    options_of,
    recipe_claimed,
    size_for,
)
from .small import small_maze

_TOO_LARGE_ADVICE = Message(
    "ask for less",
    ForPython(", give packed=True, or save a World, which needs no memory"),
)


def maze_from(
    recipe: Recipe,
    threads: object,
    progress: Progress | None,
    packed: bool = False,
    out: memoryview | None = None,
) -> Maze:
    if out is None:
        what = "a maze of {} x {} squares".format(*recipe.padded)
        squares = Squares.blank(recipe.padded, packed, what, _TOO_LARGE_ADVICE)
    else:
        squares = Squares(out, recipe.padded, packed)
    options = options_of(recipe)  # before the maze is written, since `out` may be its mask
    options = options if out is None else Claim(options)
    unfilled = len(squares.view) if out is None else 0
    outcome = fill_maze(recipe, squares.view, packed, threads, progress, unfilled)
    known = (int(recipe.border),) * 2, recipe.seed, recipe.number, *outcome, options
    return maze_from_squares(squares, *known, is_view=out is not None)


def confirmed(maze: Maze, claim: Claim) -> dict[str, Any] | None:
    """The claimed options, if they do give the maze."""
    with suppress(ValueError):
        recipe = recipe_claimed({"seed": maze.seed, "index": maze.index, **claim}, maze.shape)
        if recipe and (again := maze_from(recipe, None, None, packed=True)) == maze:
            return again.options
    return None


Maze._confirm = confirmed


@passes_options_to(make_recipe)
def generate(
    size: Size | None = None,
    *,
    packed: bool = False,
    out: Buffer | None = None,
    seed: Seed = None,
    index: SupportsIndex = 0,
    threads: SupportsIndex | None = None,
    progress: Progress | None = None,
    **options: Unpack[ShapeOptions],
) -> Maze:
    """Make a maze. It is perfect unless `rooms`, `loops`, `braid` or `allow_pieces` say otherwise.

    The same arguments give the same maze on every machine and in every release.

    Args:
        size: Squares, as an odd int or (rows, cols).
        cells: Cells, in place of `size`. h cells make 2h - 1 squares, or 2h + 1 with a border.
        border: Put a ring of wall round the maze.
        algorithm: One of `ALGORITHMS`.
        seed: An int in [0, 2**64), a str or bytes. None draws one, which `Maze.seed` keeps.
        index: Which of the seed's mazes to make. See `generate_batch`.
        origin: The cell, as a square, that a walk starts from. By default a random one.
        bias: For "growing-tree", from 0 (the newest cell) to 1 (a random one). By default 0.5.
        mask: A grid that is true where the maze may go. It gives the size if there is no other.
        allow_pieces: Make a maze in each piece of the mask.
        rooms: Rectangles (top, left, rows, cols), or how many to place at random.
        loops: How many independent loops to add.
        braid: The share of dead ends to remove.
        entrances: The `start` and `goal`. "corners", "farthest" and "random" cut two gaps. Or give
            two ends, each "top", "bottom", "left", "right", "center" or a position.
        pad_to: Add wall below and to the right, up to this size, which may be even.
        packed: Hold one bit for each square. Every call takes such a maze.
        out: A buffer to fill, as for `generate_into`. The maze views it, with no copy.
        threads: The most threads to use. By default, the CPUs that the process may run on.
        progress: Called as progress(done, total) on this thread. What it raises stops the job.

    >>> print(mazecore.generate((5, 11), border=True, entrances="corners", seed=1))
    #S#########
    #.........#
    #.#######.#
    #.#.......#
    #########G#
    """
    is_plain = progress is out is None and packed is False
    if is_plain and (maze := small_maze(size, seed, index, threads, options)) is not None:
        return maze
    packed = flag("packed", packed)
    if out is None:
        with make_recipe(size, index, True, seed=seed, **options) as recipe:
            return maze_from(recipe, threads, progress, packed)
    with Output(out, "out") as output:
        size = size_for(output, size, options, packed, dimensions=2)
        with make_recipe(size, index, True, seed=seed, **options) as recipe:
            return maze_from(recipe, threads, progress, packed, output.flat(recipe.padded, packed))


@passes_options_to(make_recipe)
def generate_into(
    buffer: Buffer,
    size: Size | None = None,
    *,
    packed: bool = False,
    index: SupportsIndex = 0,
    threads: SupportsIndex | None = None,
    progress: Progress | None = None,
    **options: Unpack[MazeOptions],
) -> int:
    """Write the maze that `generate` would make into a buffer of bytes, and return its seed.

    An unpacked 2-D buffer gives the size if there is no other. A flat one may be longer, and the
    rest is untouched. `packed=True` writes one bit per square, as `numpy.packbits` does for rows.
    Bad input leaves the buffer as it was; after an interruption its contents are unspecified.

    >>> buffer = bytearray(9)
    >>> mazecore.generate_into(buffer, 3, seed=1)
    1
    >>> list(buffer)
    [0, 0, 0, 0, 1, 0, 0, 1, 0]
    """
    packed = flag("packed", packed)
    with Output(buffer) as output:
        size = size_for(output, size, options, packed, dimensions=2)
        # The mask may be the buffer, since C reads all of it before it writes.
        with make_recipe(size, index, True, **options) as recipe:
            fill_maze(recipe, output.flat(recipe.padded, packed), packed, threads, progress)
    return recipe.seed
