"""What a picture of plain squares shows besides walls, and its palette."""

from collections.abc import Iterable, Iterator

from ..._base.arguments import Position
from ..._base.errors import Message, Option
from ..._drawing.colours import GOAL_COLOUR, START_COLOUR, Colour, rgb
from ..._native import marking
from ..._native.painting import Band
from ..._values.maze import Maze
from ..row_source import WALL, RowSource, open_cells_in


def _is_gap(maze: Maze, end: Position) -> bool:
    """Whether it is in the outer wall, which may be thick where a maze has been scaled."""
    (rows, cols), (row, col), squares = maze.shape, end, maze._flat
    at = row * cols + col
    ways_out = (
        squares[col : at + 1 : cols],
        squares[at::cols],
        squares[at - col : at + 1],
        squares[at : at - col + cols],
    )
    is_at_edge = row in (0, rows - 1) or col in (0, cols - 1)
    return is_at_edge or (not maze.lattice and any(1 not in way.tobytes() for way in ways_out))


def shows_ends(source: RowSource) -> bool:
    """Whether the ends need colours, because the gaps in an outer wall do not show them."""
    if not any(source.ends):
        return False
    maze = source.maze()
    is_walled = all(maze[row, col] for row in (0, -1) for col in (0, -1))
    return not (is_walled and all(_is_gap(maze, end) for end in filter(None, source.ends)))


def has_outside(source: RowSource) -> bool:
    """Whether a mask has left cells out. Padding below and to the right does not count."""
    if not source.has_solid_cells or not (lattice := source.lattice):
        return False
    maze = source.maze()
    if not (cells := open_cells_in(maze, source.threads)):
        return False
    across = (maze._row(lattice[0])[lattice[1] :: 2] + b"\1").index(1)
    if not across or cells % across or lattice[0] + 2 * (cells // across - 1) >= source.rows:
        return True
    corner = maze[: lattice[0] + 2 * (cells // across), : lattice[1] + 2 * across]
    return open_cells_in(corner, source.threads) < cells


def with_outside(source: RowSource, bands: Iterable[Band], mark: int) -> Iterator[Band]:
    maze, top, lattice = source.maze(), 0, source.first_cell("the outside")
    for band in map(bytearray, bands):
        marking.paint_outside(maze._flat, maze.shape, lattice, top, mark, band)
        top += len(band) // source.cols
        yield band


def palette_of(
    open: Colour, wall: Colour, route: Colour, has_marks: bool, more: list[bytes]
) -> list[bytes]:
    """A colour for each value of a square. Reading it back needs the wall to have its own."""
    plain = [rgb("open_color", open), rgb("wall_color", wall)]
    palette = plain + [rgb("route_color", route), START_COLOUR, GOAL_COLOUR] * has_marks + more
    if palette.count(palette[WALL]) > 1:
        cause = " must differ from every other colour in the picture"
        raise ValueError(Message(Option("wall_color"), cause))
    return palette
