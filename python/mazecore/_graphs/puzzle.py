"""A maze of a chosen difficulty, on a grid or on any graph."""

from typing import Any, Literal, SupportsIndex, TypeAlias, overload

from .._base import machine
from .._base.arguments import Position, Progress, Size, choice, is_sequence, share, sides
from .._base.errors import Option, message_of
from .._make.generate import generate
from .._make.recipe import Seed
from .._native.graph import GraphRecipe, Level, tune_grid
from .._values.grid import Grid, GridLike
from .._values.maze import Maze, maze_of
from .generate import edges_for, generate_on
from .given import MOST_CELLS
from .graph import Graph
from .maze import GraphMaze

LevelName: TypeAlias = Literal["easy", "medium", "hard"]

# The route's moves beyond the fewest and its real forks, for 1,000 cells, and the fewest forks.
LEVELS = {"easy": (80, 8, 1), "medium": (170, 21, 2), "hard": (260, 36, 3)}
_CELLS_PER_STAIR, _FEWEST_STAIRS = 150, 2
_WIDE = 1.3  # a shape that is so much wider than high is crossed from the left


def usual_stairs(graph: Graph) -> int | None:
    if not graph._tiling or graph._tiling.floors == 1:
        return None
    cells = len(graph) // graph._tiling.floors
    return min(cells, max(_FEWEST_STAIRS, cells // _CELLS_PER_STAIR))


def _across(rows: float, cols: float) -> tuple[str, str]:
    return ("left", "right") if cols > _WIDE * rows else ("top", "bottom")


def usual_entrances(where: Graph | tuple[int, ...]) -> Any:
    """The ends that suit a graph, or a grid of this shape."""
    if not isinstance(where, Graph):
        return _across(*where)
    if not (tiling := where._tiling) or (tiling.wraps_down and tiling.wraps_across):
        return "farthest"
    if tiling.wraps_down or tiling.wraps_across:
        return ("left", "right") if tiling.wraps_down else ("top", "bottom")
    if tiling.kind == "rings" and not tiling.kept:
        return "top", "center"
    return _across(*tiling.floor_size)


def _level_of(name: str, maze: Any) -> Level:
    return Level(maze.seed, maze.index, *LEVELS[name])


def _cell_at(maze: Maze, end: Position) -> Position:
    """An end in the outer wall belongs to the one open cell beside it."""
    (row, col), (rows, cols) = end, maze.shape
    near = ((r, c) for r in (row - 1, row, row + 1) for c in (col - 1, col, col + 1))
    return next(
        (r, c)
        for r, c in near
        if r % 2 and c % 2 and 0 < r < rows and 0 < c < cols and not maze[r, c]
    )


def tuned_grid(maze: Maze, mask: Any, level: str, progress: Progress | None = None) -> Maze:
    """`maze` is perfect, and has a border and two ends."""
    assert maze.start
    assert maze.goal
    ends, area = [_cell_at(maze, end) for end in (maze.start, maze.goal)], len(maze._flat)
    squares = machine.allocate(area, "the puzzle")
    squares[:] = maze._flat
    if mask is None:
        allowed = memoryview(b"\1" * area)
    else:
        with Grid(mask, "mask") as source:
            allowed = source.copy()
    if ends[0] != ends[1]:
        tune_grid(squares, allowed, maze.shape, ends, _level_of(level, maze), progress)
    return maze_of(squares, maze.shape, (1, 1), maze.seed, maze.index, maze.start, maze.goal)


def tuned_graph(
    maze: GraphMaze, weave: float, stairs: Any, level: str, progress: Progress | None = None
) -> GraphMaze:
    """`maze` is perfect, has two ends, and was made with this `weave` and these `stairs`."""
    aims = _level_of(level, maze)
    recipe = GraphRecipe(0, aims.seed, aims.number, 0, 0, 0, -1)
    edges, ends = edges_for(maze.graph, recipe, share("weave", weave), stairs), maze._ends
    rim = maze.graph._tiling.spots(False)[1] if maze.graph._tiling else None
    passages = edges.tuned(maze._passages, [end or 0 for end in ends], aims, rim, progress)
    return maze._with(passages, ends)


def _is_size(where: Any) -> bool:
    if hasattr(where, "ndim"):
        return bool(where.ndim < 2)
    return not is_sequence(where) or not any(hasattr(part, "__len__") for part in where)


def _mask_of(where: Any) -> Maze:
    with Grid(where, "mask") as source:
        return maze_of(source.copy(), source.shape)


@overload
def puzzle(
    where: Graph,
    *,
    level: LevelName = "medium",
    entrances: Any = None,
    seed: Seed = None,
    index: SupportsIndex = 0,
    progress: Progress | None = None,
) -> GraphMaze: ...
@overload
def puzzle(
    where: Size | GridLike,
    *,
    level: LevelName = "medium",
    entrances: Any = None,
    seed: Seed = None,
    index: SupportsIndex = 0,
    progress: Progress | None = None,
) -> Maze: ...
def puzzle(
    where: Any,
    *,
    level: LevelName = "medium",
    entrances: Any = None,
    seed: Seed = None,
    index: SupportsIndex = 0,
    progress: Progress | None = None,
) -> Maze | GraphMaze:
    """Make a perfect maze that is easy, medium or hard to solve, with a border and two ends.

    >>> maze = mazecore.puzzle(61, level="hard", seed=1)
    >>> mazecore.difficulty(maze, least_decoy=10).decisions >= 25
    True

    Args:
        where: A size in squares, a mask for a maze with a border, or a Graph.
        entrances: As for `generate` or `generate_on`. By default they suit the shape.
        seed, index, progress: As for `generate`.
    """
    choice("level", level, LEVELS)
    key: dict[str, Any] = {"seed": seed, "index": index}
    if isinstance(where, Graph):
        ends, stairs = (
            usual_entrances(where) if entrances is None else entrances,
            usual_stairs(where),
        )
        return tuned_graph(
            generate_on(where, entrances=ends, stairs=stairs, **key), 0, stairs, level, progress
        )
    mask = None if _is_size(where) else _mask_of(where)
    shape = sides("size", where) if mask is None else mask.shape
    if not all(side % 2 and side > 1 for side in shape):
        raise ValueError(
            f"a puzzle needs an odd number of squares each way, from 3 up, not {shape}"
        )
    if shape[0] // 2 * (shape[1] // 2) > MOST_CELLS:
        raise ValueError(f"a puzzle has at most {MOST_CELLS:,} cells")
    ends = usual_entrances(shape) if entrances is None else entrances
    try:
        maze = generate(shape, border=True, mask=mask, entrances=ends, **key)
    except ValueError as error:
        if Option("allow_pieces", True) not in getattr(message_of(error), "parts", ()):
            raise
        raise ValueError(
            "the mask is in several pieces, and a puzzle needs one; join them"
        ) from None
    return tuned_grid(maze, mask, level, progress)
