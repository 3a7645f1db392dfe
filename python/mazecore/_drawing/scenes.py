"""The scene of a grid or of a maze on a graph. The middle of square (0, 0) is the origin."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

from .._base.arguments import Position, Shape, position
from .._base.colours import WHITE
from .._graphs.graph import extent_of
from .._graphs.maze import OUTWARD, GraphMaze
from .._native.scene import (
    BLOCKS,
    GAPS,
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
from .scene import (
    End,
    Label,
    Layer,
    Scene,
    end_layers,
    margin_for,
    marks_of,
    note_height,
    notes_of,
    text_width,
    with_notes,
    with_title,
)

_WAYS = {"top": (-1, 0), "right": (0, 1), "bottom": (1, 0), "left": (0, -1), OUTWARD: (0, 0)}
# The short sides of some shapes leave room only for thinner walls.
_BLOCK_WIDTH, _BLOCK_WIDTHS = 0.8, {"hexagons": 0.5, "octagons": 0.36}
_GAP_SHADE = 0.3  # of the way from the paper to the walls
_LEAST_MARGIN = 0.5  # for half of the thickest wall
_FLOOR_LABEL = 2.2  # its height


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
        return [*layers, Layer("solid", draw(BLOCKS), look.lines or look.wall)]
    return [
        *layers,
        Layer("walls", draw(LINES).joined(), look.lines or look.wall, look.line_width, False),
    ]


def _frame(size: complex, has_floors: bool) -> tuple[complex, complex]:
    """The corner and the size of a maze with its margins. Floors have their names above them."""
    margin = margin_for(size)
    above = 1j * max(0, 1.6 * _FLOOR_LABEL - margin.imag) * has_floors
    return -margin - above, size + 2 * margin + above


def _framed(
    size: complex, has_floors: bool, look: Look, layers: list[Layer], labels: list[Label]
) -> Scene:
    scene = Scene(*_frame(size, has_floors), look.paper, layers, labels)
    return with_title(
        with_notes(scene, notes_of(look, has_floors), look.wall), look.title, look.wall
    )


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
        layers.append(Layer("route", line, look.route, look.route_width))

    def is_open(row: int, col: int) -> bool:
        return 0 <= row < rows and 0 <= col < cols and not grid[row, col]

    marks, labels = marks_of(look, lambda place: complex(*position("marks", place, shape)[::-1]))
    placed = [end and _end_at(end, shape, grid.lattice, is_open) for end in ends]
    size = complex(cols - 1, rows - 1)
    layers += marks + end_layers(placed, look, 0.52 if look.has_blocks else 0.3, size)
    return _framed(size, False, look, layers, labels)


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
    thick = _BLOCK_WIDTHS.get(tiling.kind if tiling else "", _BLOCK_WIDTH)
    width = thick if look.has_blocks and not maze._is_woven else look.line_width
    layers = [
        Layer(
            "walls", lines, look.lines or look.wall, width, not tiling or tiling.kind != "squares"
        )
    ]
    if maze._is_woven:
        tones = zip(look.paper or WHITE, look.lines or look.wall)
        shade = bytes(round(paper + _GAP_SHADE * (wall - paper)) for paper, wall in tones)
        layers.insert(0, Layer("gaps", drawing.paths(GAPS), shade))
    if tiling and look.outside:
        layers.insert(0, Layer("outside", drawing.paths(OUTSIDE), look.outside))
    return layers


def _floor_labels(maze: GraphMaze, corners: list[complex], colour: bytes) -> list[Label]:
    """A name keeps to the left of its floor, clear of an arrow in the middle."""
    assert maze.graph._tiling
    word = "Floor " * (maze.graph._tiling.cols >= 12)
    names = [f"{word}{number}" for number in range(1, len(corners) + 1)]
    places = (
        corner + _FLOOR_LABEL * complex(0.38 * text_width(name), -0.75)
        for corner, name in zip(corners, names)
    )
    return [Label(name, place, _FLOOR_LABEL, colour) for name, place in zip(names, places)]


def drawing_of(maze: GraphMaze) -> GraphDrawing:
    tiling, spots = maze.graph._tiling, maze.graph._spots("a picture", as_drawn=True)[0]
    doors = [
        (-1, (0, 0)) if cell is None or door is None else (cell, _WAYS[door])
        for cell, door in zip(maze._ends, maze._doors)
    ]
    return GraphDrawing(tiling, spots, maze._passages, maze._is_woven, doors)


def scene_of_graph(
    maze: GraphMaze, look: Look, ends: tuple[int | None, ...], route: memoryview | None
) -> Scene:
    drawing, corners = drawing_of(maze), floor_corners(maze)
    layers, numbers = _walls(maze, drawing, look), drawing.spots.cast("i")

    def middle_of(cell: int) -> complex:
        return complex(numbers[2 * cell + 1], numbers[2 * cell]) / SQUARE_SIDE

    def end_at(number: int, cell: int) -> End:
        door = drawing.door(number) if cell == maze._ends[number] else None
        return End(door.middle, door.middle - door.inside) if door else End(middle_of(cell))

    if route:
        width = look.route_width * (0.7 if maze._is_woven or len(corners) > 1 else 1)
        layers.append(Layer("route", drawing.paths(ROUTE, route), look.route, width))
    marks, labels = marks_of(look, lambda cell: middle_of(maze._cell("marks", cell)))
    placed = [None if cell is None else end_at(number, cell) for number, cell in enumerate(ends)]
    size, has_floors = _size_of_graph(maze), len(corners) > 1
    small = look._replace(has_blocks=look.has_blocks or has_floors)  # to leave room for stairs
    layers += marks + end_layers(placed, small, 0.5 if look.has_blocks else 0.3, size)
    if has_floors:
        layers.append(Layer("stairs", drawing.paths(STAIRS), look.wall))
        labels += _floor_labels(maze, corners, look.wall)
    return _framed(size, has_floors, look, layers, labels)


Source: TypeAlias = RowSource | GraphSource


def size_of(source: Source, look: Look) -> complex:
    """The width and height of the source's scene, without a title."""
    if isinstance(source, GraphSource):
        size, has_floors = _size_of_graph(source.maze), len(floor_corners(source.maze)) > 1
    else:
        size, has_floors = complex(source.cols - 1, source.rows - 1), False
    size, notes = _frame(size, has_floors)[1], notes_of(look, has_floors)
    return size + 1.5j * note_height(notes, size) * len(notes)


def scene_of(source: Source, look: Look) -> Scene:
    if isinstance(source, GraphSource):
        return scene_of_graph(source.maze, look, source.ends, source.route)
    private = Maze(source.maze())  # the C reads it twice
    route = source.route.positions() if source.route else None
    return scene_of_grid(private, look, source.ends, route)


def spare_at_sides(source: Source, look: Look) -> float:
    """How much of the left and the right margin can go, where no end is shown there."""
    scene = scene_of(source, look._replace(title=None, line_width=0))
    ends = (layer.paths for layer in scene.layers if layer.name in ("start", "goal"))
    xs = [x / SQUARE_SIDE for paths in ends for path in paths for x in path[::2]]
    spare = -scene.corner.real - _LEAST_MARGIN
    is_clear = all(0 <= x <= scene.size.real + 2 * scene.corner.real for x in xs)
    return spare if is_clear and not scene.labels else 0
