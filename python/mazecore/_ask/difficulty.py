"""How hard a maze is to solve by hand."""

from typing import Any, NamedTuple, SupportsIndex

from .._base.arguments import Progress, integer
from .._base.publishing import public
from .._graphs.maze import GraphMaze
from .._values.grid import GridLike
from .subject import subject_of


@public
class Difficulty(NamedTuple):
    """What `difficulty` measured. Steps are between squares, or between the cells of a graph.

    Attributes:
        steps: The length of the route.
        decisions: The forks on the route.
        longest_decoy: The farthest that one can get from the route.

    >>> mazecore.difficulty(mazecore.generate(21, algorithm="prim", seed=1))
    Difficulty(steps=44, decisions=14, longest_decoy=20)
    """

    steps: int
    decisions: int
    longest_decoy: int


def difficulty(
    maze: GridLike | GraphMaze,
    start: Any = None,
    goal: Any = None,
    *,
    least_decoy: SupportsIndex = 0,
    progress: Progress | None = None,
) -> Difficulty:
    """Measure the route that `solve` finds in a grid or a GraphMaze, with the same ends.

    With `least_decoy`, a fork counts only if a side branch there has at least so many cells. In a
    grid with no lattice, every open square is a cell.

    >>> from mazecore import difficulty, loads
    >>> difficulty(loads("#S###\\n#...G\\n#.###\\n#...#\\n#####"))
    Difficulty(steps=4, decisions=1, longest_decoy=4)
    """
    least = integer("least_decoy", least_decoy, 0, 2**63)
    if measures := subject_of(maze, None, progress).difficulty(start, goal, least):
        return Difficulty(*measures)
    raise ValueError("the maze has no route between its ends, so it has no difficulty")
