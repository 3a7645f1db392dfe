"""What a picture of plain squares shows besides walls: ends, a mask's outside and heat."""

from collections.abc import Iterable, Iterator
from typing import Any

from .._ask.of_grid import ends_of
from .._ask.routes import distances
from .._base.arguments import Position
from .._base.colours import GOAL_COLOUR, START_COLOUR, Colour, rgb
from .._base.errors import Message, Option
from .._native import paint, search
from .._native.paint import Band
from .._sources.row_source import WALL, RowSource, open_cells_in
from .._values.maze import Maze, open_square
from .._world.world import World


def _is_gap(grid: Maze | World, end: Position) -> bool:
    """Whether it is in the outer wall, which may be thick where a maze has been scaled."""
    (rows, cols), (row, col) = grid.shape, end
    if (is_at_edge := row in (0, rows - 1) or col in (0, cols - 1)) or isinstance(grid, World):
        return is_at_edge
    ways_out = (
        ((0, col), row + 1, 1),
        (end, rows - row, 1),
        ((row, 0), 1, col),
        (end, 1, cols - col),
    )
    return not grid.lattice and any(1 not in grid._squares.line(*way) for way in ways_out)


def shows_ends(source: RowSource) -> bool:
    """Whether the ends need colours, because the gaps in an outer wall do not show them."""
    if not any(source.ends):
        return False
    is_walled = all(source.grid[row, col] for row in (0, -1) for col in (0, -1))
    return not (is_walled and all(_is_gap(source.grid, end) for end in filter(None, source.ends)))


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
        paint.paint_outside(maze._squares, lattice, top, mark, band)
        top += len(band) // source.cols
        yield band


def palette_of(
    open: Colour, wall: Colour, route: Colour, has_marks: bool, more: list[bytes]
) -> list[bytes]:
    """A colour for each value of a square. Reading it back needs the wall to have its own."""
    plain = [rgb("open_color", open), rgb("wall_color", wall)]
    marks = [rgb("route_color", route), START_COLOUR, GOAL_COLOUR]
    palette = plain + (marks if has_marks else []) + more
    if palette.count(palette[WALL]) > 1:
        cause = " must differ from every other colour in the picture"
        raise ValueError(Message(Option("wall_color"), cause))
    return palette


def heat_palette(levels: int) -> list[bytes]:
    """The shades run from pale yellow through teal to violet, unlike any wall or route."""
    stops = [(255, 250, 190), (170, 225, 150), (70, 190, 190), (70, 135, 225), (120, 75, 205)]
    palette = []
    for level in range(levels):
        stop, part = divmod(level * (len(stops) - 1), levels)
        palette.append(bytes(a + (b - a) * part // levels for a, b in zip(*stops[stop : stop + 2])))
    return palette


def distance_bands(source: RowSource, heat: Any) -> tuple[Iterator[memoryview], int]:
    """The int32 steps from where `heat` says, in bands of rows, and the most of them."""
    maze = source.maze()
    start = (source.start or ends_of(maze)[0]) if heat is True else heat
    start = open_square("heat", start, maze._squares)
    tree = search.DistanceMap(maze._squares, start, source.threads)
    source.callback(tree.close)
    if tree.farthest is not None:
        return tree.bands(), tree.farthest
    steps = distances(maze, start, threads=source.threads)._flat
    return iter([steps]), paint.largest(steps)


def heated(
    source: RowSource, bands: Iterable[bytes], heat: Any, first_shade: int
) -> Iterator[bytearray]:
    """The bands, with shades from `first_shade` to 255. A bad `heat` fails before any output."""
    return _painted(bands, *distance_bands(source, heat), first_shade)


def _painted(
    bands: Iterable[bytes], steps: Iterator[memoryview], farthest: int, first_shade: int
) -> Iterator[bytearray]:
    """The two kinds of band need not end at the same rows."""
    ready = memoryview(b"")
    for band in map(bytearray, bands):
        at = 0
        while at < len(band):
            ready = ready or next(steps)
            part, ready = ready[: 4 * (len(band) - at)], ready[4 * (len(band) - at) :]
            paint.paint_heat(part, farthest, first_shade, band, at)
            at += len(part) // 4
        yield band
