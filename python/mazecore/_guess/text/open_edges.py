"""Where open squares are spaces, tells an edge that is all open from an indent or a margin."""

from itertools import product, takewhile

from ..._ask.analysis import check
from ..._ask.routes import solve
from ..._base.arguments import Shape
from ..._base.errors import Advice, Message, Option
from ..._sources.input_file import InputFile
from ..._sources.outline import has_ring, with_doubt, with_ends
from ..._values.maze import Maze, maze_of
from .block import Block, Line


def _widened(maze: Maze, top: int, bottom: int, left: int, right: int) -> Maze:
    (rows, cols), squares = maze.shape, maze.tobytes()
    width = left + cols + right
    inner = bytes(right + left).join(squares[at : at + cols] for at in range(0, len(squares), cols))
    whole = bytes(top * width + left) + inner + bytes(right + bottom * width)
    start, goal = (end and (end[0] + top, end[1] + left) for end in (maze.start, maze.goal))
    wide = with_ends(maze_of(memoryview(whole), (top + rows + bottom, width)), start, goal)
    return with_doubt(wide, maze._doubt) if maze._doubt else wide


def _changes_the_answer(maze: Maze, wide: Maze) -> bool:
    """A borderless maze is whole as it is. Any other grid may need the way round its left side."""
    pieces = check(maze).components
    if pieces == 1 and maze.lattice and check(maze).perfect:
        return False
    if not (maze.start and maze.goal):
        return len(list(filter(None, maze._squares.sides()[3].split(b"\1")))) > 1
    before, after = (route and route.steps for route in map(solve, (maze, wide)))
    return before != after


def _to_shape(maze: Maze, shape: Shape, above: int, left: int, right: int) -> Maze:
    """The file's own spaces are used first. The rest were trimmed off its right and end."""
    down, across = (wanted - side for wanted, side in zip(shape, maze.shape))
    if min(down, across) < 0:
        return maze
    top, left = min(above, down), min(left, across - right if right <= across else across)
    return _widened(maze, top, down - top, left, across - left)


def with_open_edges(file: InputFile, block: Block, rows: list[Line], maze: Maze) -> Maze:
    """`rows` are those of the maze, with no indent and no trailing space."""
    width, (height, cols) = max(len(line.text) for line in rows), maze.shape
    if not any(" " in line.text for line in rows + block.rows) or has_ring(maze):
        return maze
    step, lengths = -(-width // cols), {len(line.text) for line in block.rows}
    floor = "".join(line.text[::step].ljust(cols) for line in rows).count(" ")
    if len(rows) != height or 2 * floor < maze.tobytes().count(0) - 2 or not floor:
        return maze
    first, length = block.rows[0].text, lengths.pop() if len(lengths) == 1 else 0
    left = rows[0].indent - block.rows[0].indent
    left = 0 if first[:left].strip(" ") else left // step
    right = max(0, length + block.rows[0].indent - rows[0].indent - width) // step
    above, below = (
        len(list(takewhile(lambda line: length and line.text == " " * length, edge)))
        for edge in (block.above[::-1], block.below)
    )
    if file.shape:
        return _to_shape(maze, file.shape, above, left, right)
    # A single column of spaces may be padding, so it counts only if it joins the maze up.
    sides = product(range(1 + (left == 1 and length > 0)), range(1 + (right == 1)))
    mazes = {both: _widened(maze, min(above, 1), min(below, 1), *both) for both in sides}
    chosen = min(mazes, key=lambda both: (check(mazes[both]).components, sum(both)))
    best = mazes[chosen]
    if left > chosen[0] and _changes_the_answer(best, _widened(best, 0, 0, 1, 0)):
        wide = Option("shape", (height + above + below, left + cols + right))
        advice = Advice((wide, " if they are squares"), (Option("shape", maze.shape), " if not"))
        cause = "ambiguous: the spaces at the left may be an indent or open squares"
        raise block.rows[0].fault(0, Message(cause, advice))
    return best
