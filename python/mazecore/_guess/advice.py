"""Whether what an option makes of a refused file is the maze that the file shows."""

import re
from collections import Counter

from .._sources import outline
from .._sources.input_file import InputFile
from .._values.maze import Maze

_LONE_END = re.compile(r"(?<![^\W\d_])[SPEGF](?![^\W\d_])")


def _loses_marks(maze: Maze, file: InputFile) -> bool:
    counts = Counter(_LONE_END.findall(file.text))
    has_ends = counts["S"] + counts["P"] == 1 == counts["E"] + counts["G"] + counts["F"]
    return bool(maze._doubt) or (has_ends and not (maze.start and maze.goal))


def _has_way_round(maze: Maze) -> bool:
    """Whether a margin has become open squares, where a route would run outside the wall."""
    return any(
        any(outline.margins_of(part, 0)) and outline.has_ring(outline.without_margins(part, 0))
        for part in (maze, outline.without_margins(maze, 1))
    )


def is_worth_advising(maze: Maze, file: InputFile) -> bool:
    is_text = not (file.is_picture or file.opening.lstrip().startswith("<"))
    return not (is_text and (_loses_marks(maze, file) or _has_way_round(maze)))
