"""Whatever we write reads back."""

import random

import pytest

from mazecore import Maze, World, dumps, generate, loads, solve

FRAMING = "lines", "box", "num"


def small_grids():
    rng, world = random.Random(1), World(201, seed=1)
    for _ in range(300):
        yield world.window(*(rng.randint(0, 99) for _ in "rc"), *(rng.randint(2, 9) for _ in "rc"))
    for seed in range(40):
        yield generate(
            cells=(1 + seed % 7, 1 + seed % 5), border=seed % 2 == 0, braid=0.5, seed=seed
        )
    yield generate(21, border=True, rooms=2, seed=1)
    yield generate(9, mask=[[0] * 9] * 5 + [[0] * 5 + [1] * 4] * 4, seed=1)


def without_frame(found, grid):
    top, left = (1 - side for side in grid.lattice)
    return found[top : top + grid.shape[0], left : left + grid.shape[1]]


@pytest.mark.slow
@pytest.mark.parametrize("format", ["text", "blocks", "csv", "svg", "tmx", "tmj", *FRAMING])
def test_small_grids(format):
    rng, written = random.Random(2), 0
    for grid in small_grids():
        squares = [divmod(at, grid.shape[1]) for at, wall in enumerate(grid.tobytes()) if not wall]
        shows_route = format in ("text", "blocks", "svg", "lines", "box") and rng.random() < 0.5
        route = solve(grid, rng.choice(squares), rng.choice(squares)) if shows_route else None
        try:
            data = dumps(grid, format, route=route)
        except ValueError:
            assert format in FRAMING
            continue
        found, written = loads(data), written + 1
        assert (without_frame(found, grid) if format in FRAMING else found) == grid, data
    assert written > 330


@pytest.mark.parametrize("format", ["lines", "box"])
def test_a_route_through_an_open_post(format):
    grid = Maze([[0, 0, 0], [0, 0, 0], [1, 0, 0]])
    for route in ([(0, 0), (0, 1), (0, 2)], [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2)]):
        assert without_frame(loads(dumps(grid, format, route=route)), grid) == grid


@pytest.mark.parametrize("format", ["svg", "box", "tmx", "tmj"])
def test_ends_are_kept(format):
    maze = generate((301, 401), border=True, entrances="farthest", seed=1)
    found = loads(dumps(maze, format, **({"title": "A <maze>"} if format == "svg" else {})))
    assert (found, found.start, found.goal) == (maze, maze.start, maze.goal)


def test_micromouse_files_begin_at_the_bottom_left():
    maze = loads("+-+-+\n|   |\n+-+ +\n|   |\n+-+-+\n")
    assert dumps(maze, "maz") == bytes([13, 13, 6, 3])
    assert dumps(maze, "num") == "00 00 1 0 1 1\n00 01 1 0 1 1\n01 00 0 1 1 0\n01 01 1 1 0 0\n"
    for cells in (1, 2, 3, 16, 32, 255):
        square = generate(cells=cells, border=True, seed=cells)
        assert loads(dumps(square, "maz")) == loads(dumps(square, "num")) == square


def test_what_walls_per_cell_cannot_hold():
    with pytest.raises(ValueError, match="square maze"):
        dumps(generate((5, 7), seed=1), "maz")
    with pytest.raises(ValueError, match="rooms or solid cells"):
        dumps(generate(21, rooms=2, seed=1), "num")


def test_box_drawing():
    maze = Maze(loads("+-+-+\n|   |\n+-+ +\n|   |\n+-+-+\n"), start=(1, 1), goal=(3, 1))
    assert dumps(maze, "box", route=True).splitlines() == [
        "┌───────┐",
        "│ S * * │",
        "├───╴ * │",
        "│ G * * │",
        "└───────┘",
    ]


def test_an_svg_of_the_first_release():
    start = '<svg viewBox="-2 -2 6 6"><rect/><path class='
    walls = start + '"walls" d="M-1 -1h4\nM-1 1h2\nM-1 3h4\nM-1 -1v4\nM3 -1v4\n"/></svg>'
    solid = start + '"solid" shape-rendering="crispEdges" d="M-0.5 0.5h2v1h-2z\n"/></svg>'
    assert loads(walls).tolist() == loads(solid).tolist() == [[0, 0, 0], [1, 1, 0], [0, 0, 0]]


@pytest.mark.parametrize("format", ["text", "lines", "box", "blocks", "svg"])
def test_a_set_of_positions_keeps_the_ends_of_the_maze(format):
    maze = generate((5, 11), border=True, entrances="corners", seed=1)
    route = set(solve(maze))
    mask = [[(row, col) in route for col in range(11)] for row in range(5)]
    read = loads(written := dumps(maze, format, route=route))
    assert (read, read.start, read.goal) == (maze, (0, 1), (4, 9))
    assert written == dumps(maze, format, route=mask) != dumps(maze, format)


def test_in_two_columns_bools_are_a_mask_and_ints_are_positions():
    grid, pairs = [[0, 0]] * 3, [[0, 0], [0, 1], [1, 1]]
    assert dumps(grid, "text", route=pairs) == "S+\n.G\n..\n"
    assert dumps(grid, "text", route=[list(map(bool, pair)) for pair in pairs]) == "..\n.+\n++\n"
    with pytest.raises(TypeError, match="must be an int"):
        dumps(grid, "text", route=memoryview(bytes(32)).cast("d", (2, 2)))


def test_a_box_of_one_room_reads_back_when_a_route_hides_its_post():
    maze = generate(cells=2, border=True, seed=1, rooms=[(1, 1, 3, 3)])
    assert loads(dumps(maze, "box", route=solve(maze, diagonal=True))) == maze
