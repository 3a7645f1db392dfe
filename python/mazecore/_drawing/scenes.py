"""The scene of a grid or of a maze on a graph. The middle of square (0, 0) is the origin."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

from .._base.arguments import Position, Shape, position
from .._graphs.graph import extent_of
from .._graphs.maze import OUTWARD, GraphMaze
from .._native.scene import (
    BLOCKS,
    LINES,
    LONGEST_SIDE,
    OUTSIDE,
    ROUTE,
    SQUARE_SIDE,
    STAIRS,
    GraphDrawing,
    of_grid,
)
from .._sources.route_marks import GraphSource
from .._sources.row_source import RowSource
from .._values.maze import Maze
from .look import Look
from .scene import End, Label, Layer, Scene, end_layers, margin_for, marks_of, with_title

ROUTE_WIDTH = 0.5

_WAYS = {"top": (-1, 0), "right": (0, 1), "bottom": (1, 0), "left": (0, -1), OUTWARD: (0, 0)}
_BLOCK_WIDTH = 0.8


def _end_at(
    end: Position, shape: Shape, lattice: Position | None, is_open: Callable[[int, int], bool]
) -> End:
    """A doorway has one open neighbour, and is at the edge or between two cells."""
    row, col = end
    ways = [way for way in (-1j, 1, 1j, -1) if is_open(row + int(way.imag), col + int(way.real))]
    if len(ways) != 1:
        return End(complex(col, row))
    beyond = complex(col, row) - ways[0]
    if lattice:
        is_doorway = (row - lattice[0] + col - lattice[1]) % 2 == 1
    else:
        is_doorway = not (0 <= beyond.imag < shape[0] and 0 <= beyond.real < shape[1])
    return End(complex(col, row), -ways[0] * is_doorway)


def _own_walls(maze: Maze, look: Look) -> list[Layer]:
    draw = partial(of_grid, squares=maze._squares, lattice=maze.lattice)
    layers = (
        [Layer("outside", draw(OUTSIDE), look.outside)] if look.outside and maze.lattice else []
    )
    if look.has_blocks:
        return [*layers, Layer("solid", draw(BLOCKS), look.wall)]
    return [*layers, Layer("walls", draw(LINES).joined(), look.wall, look.line_width, False)]


def scene_of_grid(
    grid: Any,
    look: Look,
    ends: tuple[Position | None, Position | None],
    route: memoryview | None,
    walls: list[Layer] | None = None,
) -> Scene:
    """`grid` is a Maze whose squares cannot change. With its `walls` given, it may be a World."""
    rows, cols = shape = grid.shape
    longest = LONGEST_SIDE if walls is None else 2**31 - 100
    if max(shape) > longest and (walls is None or route or any(ends) or look.marks):
        raise ValueError(f"a picture with these options has sides of at most {longest:,} squares")
    look = look._replace(has_blocks=look.has_blocks or grid.lattice is None)
    layers = _own_walls(grid, look) if walls is None else walls
    if route:
        line = of_grid(ROUTE, grid._squares, grid.lattice, route)
        layers.append(Layer("route", line, look.route, ROUTE_WIDTH))

    def is_open(row: int, col: int) -> bool:
        return 0 <= row < rows and 0 <= col < cols and not grid[row, col]

    marks, labels = marks_of(look, lambda place: complex(*position("marks", place, shape)[::-1]))
    placed = [end and _end_at(end, shape, grid.lattice, is_open) for end in ends]
    size = complex(cols - 1, rows - 1)
    layers += marks + end_layers(placed, look, 0.52 if look.has_blocks else 0.3, size)
    scene = Scene(-margin_for(size), size + 2 * margin_for(size), look.paper, layers, labels)
    return with_title(scene, look.title, look.wall)


def floor_corners(maze: GraphMaze) -> list[complex]:
    tiling = maze.graph._tiling
    corners = map(tiling.floor_corner, range(tiling.floors)) if tiling else [(0, 0)]
    return [complex(x, y) / SQUARE_SIDE for y, x in corners]


def _size_of_graph(maze: GraphMaze) -> complex:
    """The width and height of the graph's drawing, without a margin."""
    tiling, corners = maze.graph._tiling, floor_corners(maze)
    height, width = tiling.floor_size if tiling else extent_of(maze.graph._spots("a picture")[0])
    last = complex(max(corner.real for corner in corners), corners[-1].imag)
    return last + complex(width, height) / SQUARE_SIDE


def _walls(maze: GraphMaze, drawing: GraphDrawing, look: Look) -> list[Layer]:
    tiling, lines = maze.graph._tiling, drawing.paths(LINES).joined()
    width = _BLOCK_WIDTH if look.has_blocks and not maze._is_woven else look.line_width
    layers = [Layer("walls", lines, look.wall, width, not tiling or tiling.kind != "squares")]
    if tiling and look.outside:
        layers.insert(0, Layer("outside", drawing.paths(OUTSIDE), look.outside))
    return layers


def scene_of_graph(
    maze: GraphMaze, look: Look, ends: tuple[int | None, ...], route: memoryview | None
) -> Scene:
    tiling, spots = maze.graph._tiling, maze.graph._spots("a picture", as_drawn=True)[0]
    doors = [
        (-1, (0, 0)) if cell is None or door is None else (cell, _WAYS[door])
        for cell, door in zip(maze._ends, maze._doors)
    ]
    drawing = GraphDrawing(tiling, spots, maze._passages, maze._is_woven, doors)
    layers, numbers, corners = _walls(maze, drawing, look), spots.cast("i"), floor_corners(maze)

    def middle_of(cell: int) -> complex:
        return complex(numbers[2 * cell + 1], numbers[2 * cell]) / SQUARE_SIDE

    def end_at(number: int, cell: int) -> End:
        door = drawing.door(number) if cell == maze._ends[number] else None
        return End(door.middle, door.middle - door.inside) if door else End(middle_of(cell))

    if route:
        width = ROUTE_WIDTH * (0.7 if maze._is_woven or len(corners) > 1 else 1)
        layers.append(Layer("route", drawing.paths(ROUTE, route), look.route, width))
    marks, labels = marks_of(look, lambda cell: middle_of(maze._cell("marks", cell)))
    placed = [None if cell is None else end_at(number, cell) for number, cell in enumerate(ends)]
    size, has_floors = _size_of_graph(maze), len(corners) > 1
    small = look._replace(has_blocks=look.has_blocks or has_floors)  # to leave room for stairs
    layers += marks + end_layers(placed, small, 0.5 if look.has_blocks else 0.3, size)
    if has_floors:
        layers.append(Layer("stairs", drawing.paths(STAIRS), look.wall))
        labels += [
            Label(str(n), at - 0.8 - 0.8j, 1.2, look.wall) for n, at in enumerate(corners, 1)
        ]
    scene = Scene(-margin_for(size), size + 2 * margin_for(size), look.paper, layers, labels)
    return with_title(scene, look.title, look.wall)


Source: TypeAlias = RowSource | GraphSource


def size_of(source: Source) -> complex:
    """The width and height of the source's scene, without a title."""
    if isinstance(source, GraphSource):
        size = _size_of_graph(source.maze)
    else:
        size = complex(source.cols - 1, source.rows - 1)
    return size + 2 * margin_for(size)


def scene_of(source: Source, look: Look) -> Scene:
    if isinstance(source, GraphSource):
        return scene_of_graph(source.maze, look, source.ends, source.route)
    private = Maze(source.maze())  # the C reads it twice
    route = source.route.positions() if source.route else None
    return scene_of_grid(private, look, source.ends, route)
