"""A maze from far away, where one pixel covers many squares and the walls are a flat grey."""

from array import array
from contextlib import suppress
from typing import Any

from .._ask.routes import solve
from .._base import machine
from .._base.arguments import Position
from .._base.colours import Colour, rgb
from .._native import paint
from .._native.ways import Overview
from .._sources.route_marks import RouteMarks
from .._sources.row_source import GOAL, ROUTE, START, RowSource
from .._values.maze import Maze
from .._world.world import World
from .squares import distance_bands, palette_of

MIXED = GOAL + 1
"""The value of a pixel that has both wall and open squares. The shades of heat come after it."""


def overview_palette(open: Colour, wall: Colour, route: Colour) -> list[bytes]:
    """The grey leans to the colour of open squares, so that a route stands out on it."""
    parts = zip(rgb("open_color", open), rgb("wall_color", wall))
    return palette_of(open, wall, route, True, [bytes((3 * a + b) // 4 for a, b in parts)])


def walls_seen(grid: Maze | World, top: int, left: int, side: int, step: int) -> Overview:
    """Up to `side` pixels each way from this square, with no work for the squares between."""
    rows, cols = (
        min(side, -(-(length - first) // step)) for length, first in zip(grid.shape, (top, left))
    )
    view = Overview(machine.allocate(rows * cols, "the picture"), top, left, rows, cols, step)
    if step == 1 and isinstance(grid, World):
        grid._shelves.fill((top, left, rows, cols), view.pixels, False, 1, None)
    elif isinstance(grid, World):
        view.pixels[:] = bytes([MIXED]) * len(view.pixels)
    elif step == 1:
        grid._squares.copy((top, left, rows, cols), view.pixels, False)
    else:
        view.sample(grid._squares, MIXED)
    return view


def _cells_for(pixels: int, step: int, first_cell: int, length: int) -> list[int]:
    """For each pixel along a side, a line of cells that is in it or next to it."""
    last = length - 1 - (length - 1 - first_cell) % 2
    return [min(last, at * step // 2 * 2 + first_cell) for at in range(pixels)]


def _add_heat(view: Overview, source: RowSource, heat: Any) -> None:
    bands, farthest = distance_bands(source, heat)
    first_row, first_col = source.lattice or (0, 0)
    columns = _cells_for(view.cols, view.step, first_col, source.cols)
    top, band = 0, memoryview(b"").cast("i")
    for y, row in enumerate(_cells_for(view.rows, view.step, first_row, source.rows)):
        while (at := (row - top) * source.cols) >= len(band):
            top, band = top + len(band) // source.cols, next(bands).cast("i")
        steps = array("i", map(band[at : at + source.cols].__getitem__, columns))
        line = bytearray(view.pixels[y * view.cols : (y + 1) * view.cols])
        paint.paint_heat(memoryview(steps).cast("B"), farthest, MIXED + 1, line, 0)
        view.pixels[y * view.cols : (y + 1) * view.cols] = line
        source.report(y, view.rows)


def _add_dot(view: Overview, end: Position, mark: int) -> None:
    y, x, reach = end[0] // view.step, end[1] // view.step, 1 + max(view.rows, view.cols) // 200
    left, right = max(0, x - reach), min(view.cols, x + reach + 1)
    for row in range(max(0, y - reach), min(view.rows, y + reach + 1)):
        view.pixels[row * view.cols + left : row * view.cols + right] = bytes([mark]) * (
            right - left
        )


def _show_own_route(source: RowSource) -> None:
    grid, threads = source.grid, source.threads
    with suppress(ValueError):  # it has no ends, or no single route between them
        route = grid.route() if isinstance(grid, World) else solve(grid, threads=threads)
        if route:
            source.show(RouteMarks(route, grid.shape, threads))


def overview_of(source: RowSource, side: int, heat: Any, is_bare: bool) -> Overview:
    """The whole maze in at most `side` pixels each way, with heat unless that is None."""
    view = walls_seen(source.grid, 0, 0, side, -(-max(source.rows, source.cols) // side))
    if heat is not None:
        _add_heat(view, source, heat)
    elif not (source.route or is_bare):  # flat grey would say nothing
        _show_own_route(source)
    if source.route:
        source.route.mark(view, ROUTE)
    for end, mark in zip(source.ends, (START, GOAL)):
        if end and not is_bare:
            _add_dot(view, end, mark)
    return view
