"""Routes in a World, against those of the built maze."""

import io
import pickle
import random
import re
from itertools import islice, product

import pytest

from mazecore import Maze, World, WorldRoute, dumps, generate, save, solve, verify
from mazecore._cli import main
from mazecore._sources import route_marks
from mazecore._world import world as world_routes

VAST = World(10**18 + 1, seed=1)
# One tile, ragged edges, and two, three and four levels of groups.
CELLS = [(1, 1), (1, 5), (40, 90), (129, 257), (1030, 1100), (130, 8300), (66_000, 3), (1, 70_000)]


def open_square_in(maze, rng, near=None):
    while True:
        if near:
            square = tuple(
                min(side - 1, max(0, at + rng.randint(-3, 3))) for at, side in zip(near, maze.shape)
            )
        else:
            square = tuple(map(rng.randrange, maze.shape))
        if not maze[square]:
            return square


each_kind = pytest.mark.parametrize(
    "kind", [{}, {"algorithm": "jigsaw"}, {"algorithm": "jigsaw", "braid": 0.7}], ids=str
)


@each_kind
@pytest.mark.parametrize("cells", CELLS, ids=str)
def test_routes_are_those_of_the_built_maze(cells, kind):
    rng = random.Random(str(cells))
    world = World(cells=cells, border=cells[1] % 2 == 1, seed=rng.getrandbits(64), index=3, **kind)
    maze = Maze(world)
    assert solve(world) == solve(maze)
    for trial in range(8):
        start = open_square_in(maze, rng)
        goal = open_square_in(maze, rng, start if trial % 2 else None)
        expected, route = solve(maze, start, goal), world.route(start, goal)
        assert solve(world, start, goal, threads=1 + trial % 3) == expected
        assert (route.steps, list(islice(route, 20_000))) == (expected.steps, expected[:20_000])
        at = rng.randrange(len(expected))
        assert world.step_toward(expected[at], goal) == expected[min(at + 1, expected.steps)]


@each_kind
def test_every_square_round_a_door_can_be_an_end(kind):
    world = World(301, seed=5, **kind)
    tree, every = Maze(world).tobytes(), Maze(World(301, seed=5, doors="all", **kind)).tobytes()
    closed = divmod(next(at for at in range(len(tree)) if tree[at] != every[at]), 301)
    with pytest.raises(ValueError, match=re.escape(f"goal {closed} is in a wall")):
        world.route((0, 0), closed)
    maze = Maze(world)
    for far in [(0, 300), (300, 0)]:
        whole = solve(maze, (0, 0), far)
        # Iterating gives a tile at a time, and each of those ends on a door.
        door = len(next(world.route((0, 0), far)._journey.parts(False))) // 8 - 1
        squares = [*whole[door - 2 : door + 3], (0, 0), far]
        for start in squares:
            for goal in squares:
                expected = solve(maze, start, goal)
                assert list(world.route(start, goal)) == expected == solve(world, start, goal)
                assert world.step_toward(start, goal) == expected[min(1, expected.steps)]
                assert world.route(start, goal).window(0, 0, 301, 301).tobytes().count(1) == len(
                    expected
                )


@pytest.mark.parametrize("border", [False, True])
@each_kind
def test_a_window_marks_the_route(border, kind):
    rng, world = random.Random(2), World((1101, 2301), border=border, seed=9, **kind)
    maze = Maze(world)
    start, goal = open_square_in(maze, rng), open_square_in(maze, rng)
    marks = [bytearray(2301) for _ in range(1101)]
    for row, col in (squares := solve(maze, start, goal)):
        marks[row][col] = 1
    rects = [(0, 0, 1101, 2301), (0, 0, 1, 1), (1100, 2300, 1, 1)]
    for row, col in (squares[rng.randrange(len(squares))] for _ in range(40)):
        rows, cols = rng.choices([1, 2, 97, 300], k=2)
        rects.append((row, col, min(rows, 1101 - row), min(cols, 2301 - col)))
    for top, left, rows, cols in rects:
        window = world.route(start, goal).window(top, left, rows, cols, threads=2)
        assert window.shape == (rows, cols)
        assert window.tobytes() == b"".join(
            row[left : left + cols] for row in marks[top : top + rows]
        )


@pytest.mark.slow
@pytest.mark.parametrize(
    "world",
    [VAST, *(World(2**62 - 1, border=True, algorithm=a, seed=2) for a in ("tiled", "jigsaw"))],
    ids=["1e18", "most", "jigsaw"],
)
def test_a_vast_route_is_a_path_that_all_the_calls_agree_on(world):
    first = int(world.border)
    start, goal = (10**17 + first, 5 * 10**17 + first), (world.shape[0] - 1 - first, first)
    route = world.route(start, goal)
    squares = list(islice(route, 60_000))
    assert squares[0] == start
    assert len(set(squares)) == len(squares)
    rows, cols = zip(*squares)
    top, left = min(rows), min(cols)
    rect = top, left, max(rows) - top + 1, max(cols) - left + 1
    walls, marks = world.window(*rect), route.window(*rect)
    local = [(row - top, col - left) for row, col in squares]
    assert solve(walls, local[0], local[-1]) == local
    assert all(marks[square] for square in local)
    for at in range(0, len(squares) - 1, 1999):
        assert world.step_toward(squares[at], goal) == squares[at + 1]
    assert marks == world.route(goal, start).window(*rect)


def test_solve_keeps_large_positions_whole():
    assert solve(VAST, (0, 0), (0, 2)) == solve(VAST[:600, :600], (0, 0), (0, 2))
    for corner in (2**31 - 2, 10**17):
        near, far = (corner, corner), (corner + 4, corner + 4)
        route = solve(VAST, near, far)
        local = solve(VAST.window(corner - 400, corner - 400, 801, 801), (400, 400), (404, 404))
        assert (route[0], route[-1], route.moves()) == (near, far, local.moves())
        assert route.moves(unit="cells") == local.moves(unit="cells")
        assert pickle.loads(pickle.dumps(route)) == route == list(VAST.route(near, far))
    short = solve(VAST, (0, 0), (0, 2))
    assert verify(VAST[:301, :301], short, (0, 0), (0, 2)).shortest
    assert dumps(VAST[:301, :301], "text", route=short) == dumps(
        VAST[:301, :301], "text", route=list(short)
    )


def test_one_end_may_be_left_out():
    world = World(601, border=True, seed=3)
    for ends in [{"start": (5, 5)}, {"goal": (5, 5)}, {"start": (599, 599)}, {"goal": (1, 1)}]:
        assert solve(world, **ends) == solve(Maze(world), **ends)


def test_progress_rises_to_its_total():
    reports = []
    solve(World(5001, seed=1), progress=lambda *report: reports.append(report))
    assert reports == sorted(reports)
    assert {total for _, total in reports} == {reports[-1][0]}


@pytest.mark.slow
@pytest.mark.parametrize("format", ["text", "png", "lines", "box", "blocks"])
@pytest.mark.parametrize("border", [False, True])
def test_a_saved_world_shows_the_same_route(format, border, monkeypatch):
    monkeypatch.setattr(route_marks, "_MARKED_AT_ONCE", 1_300_000)
    world = World((2901, 1201), border=border, seed=7)
    maze, ends = (
        Maze(world, lattice=world.lattice),
        ((2800 + border, 4 + border), (6 + border, 900 + border)),
    )
    expected = dumps(maze, format, route=True), dumps(maze, format, route=solve(maze, *ends))
    for builder in ("__array__", "window", "_built"):  # it must not be built
        monkeypatch.setattr(World, builder, None)
    assert dumps(world, format, route=solve(world, *ends)) == expected[1]
    assert (
        dumps(world, format, route=True),
        dumps(world, format, route=world.route(*ends)),
    ) == expected


@pytest.mark.slow
@pytest.mark.parametrize("side", [301, 1201])
def test_an_svg_shows_the_same_route(side):
    def drawn_steps(grid, route=True):
        steps = set()
        for data in re.findall(r'class="route"[^>]* d="([^"]*)"', dumps(grid, "svg", route=route)):
            for letter, numbers in re.findall(r"([A-Za-z])([^A-Za-z]*)", data):
                numbers = [int(n) for n in re.findall(r"-?\d+", numbers)]
                if letter == "M":
                    at = complex(*numbers)
                    continue
                unit = {"h": 1, "v": 1j}[letter] * (1 if numbers[0] > 0 else -1)
                steps.update(at + (n + 0.5) * unit for n in range(abs(numbers[0])))
                at += unit * abs(numbers[0])
        return steps

    world = World(side, border=True, seed=7)
    assert len(drawn_steps(world)) == solve(world).steps
    assert drawn_steps(world) == drawn_steps(Maze(world))
    assert drawn_steps(world) == drawn_steps(world, world.route().window(0, 0, side, side))


def test_the_command_streams_a_route_and_takes_doors(capsys):
    assert main(["generate", "601", "--algorithm", "tiled", "--seed", "1", "--route"]) == 0
    assert capsys.readouterr().out == dumps(Maze(World(601, seed=1)), "text", route=True)
    assert main(["generate", "601", "--algorithm", "tiled", "--seed", "1", "--doors", "all"]) == 0
    assert capsys.readouterr().out == dumps(World(601, seed=1, doors="all"), "matrix")
    for more in (["--algorithm", "dfs"], ["--algorithm", "tiled", "--loops", "1"]):
        assert main(["generate", "601", "--doors", "all", *more]) == 2
        assert "--doors" in capsys.readouterr().err


def test_a_route_is_a_small_value():
    route = VAST.route((0, 0), (10**18, 10**18))
    assert (route.world, route.start, route.goal) == (VAST, (0, 0), (10**18, 10**18))
    assert pickle.loads(pickle.dumps(route)) == route == eval(repr(route))
    assert len({route, VAST.route((0, 0), (0, 2)), VAST.route((0, 0), (0, 2))}) == 2
    with pytest.raises(TypeError, match="comes from World.route"):
        WorldRoute()


def test_a_route_of_too_many_tiles_is_refused(monkeypatch):
    with pytest.raises(ValueError, match=r"more than 1,000,000 tiles.*world\.route"):
        solve(VAST)
    world = World((3, 256 * 9 + 1), seed=1)  # a row of ten tiles
    monkeypatch.setattr(world_routes, "MOST_TILES", 10)
    assert world.route((0, 0), (0, 256 * 9)).steps == solve(Maze(world), (0, 0), (0, 256 * 9)).steps
    monkeypatch.setattr(world_routes, "MOST_TILES", 9)
    with pytest.raises(ValueError, match="more than 9 tiles"):
        _ = world.route((0, 0), (0, 256 * 9)).steps


@pytest.mark.parametrize("border", [False, True])
@each_kind
def test_each_wall_is_refused_as_either_end(border, kind):
    world = World(7, border=border, seed=1, **kind)
    for square in ((row, col) for row in range(7) for col in range(7) if world[row, col]):
        for call, first in ((world.route, "start"), (world.step_toward, "position")):
            with pytest.raises(ValueError, match=re.escape(f"{first} {square} is in a wall")):
                call(square, world.lattice)
            with pytest.raises(ValueError, match=re.escape(f"goal {square} is in a wall")):
                call(world.lattice, square)


def test_bad_input():
    wall = next((10**17, col) for col in range(1, 99, 2) if VAST[10**17, col])
    with pytest.raises(ValueError, match="goal .* is in a wall"):
        VAST.step_toward((0, 0), wall)
    with pytest.raises(ValueError, match=r"goal \(-2, 0\) is outside"):
        solve(VAST, (0, 0), (-2, 0))
    with pytest.raises(TypeError, match="position must be"):
        VAST.step_toward(None, (0, 0))
    with pytest.raises(ValueError, match="reaches outside"):
        VAST.route((0, 0), (0, 2)).window(10**18, 0, 2, 2)


def test_a_world_with_loops_has_no_single_route():
    small, vast = (World(side, seed=1, doors="all") for side in (601, 10**18 + 1))
    for call in (small.route, small.step_toward):
        with pytest.raises(ValueError, match="doors='all' has loops"):
            call((0, 0), (0, 2))
    assert solve(small) == solve(Maze(small))
    for call in (solve, lambda world: save(world, io.BytesIO(), format="png", route=True)):
        with pytest.raises(MemoryError, match="whole world.*with doors="):
            call(vast)


def test_asking_about_one_square_visits_no_others():
    route = VAST.route()
    assert (route.start, route.goal) == ((0, 0), (10**18, 10**18))
    assert (10**18, 10**18) in route
    assert not any(square in route for square in [(1, 1), (-1, 0), "ab", None])
    small = World(41, seed=1).route()
    assert [square for square in product(range(41), repeat=2) if square in small] == sorted(small)


def test_numpy_gets_the_positions():
    numpy, world = pytest.importorskip("numpy"), World(601, seed=1)
    assert numpy.array_equal(numpy.asarray(world.route()), numpy.asarray(solve(world)))


def test_a_window_of_the_route_can_be_drawn_on_a_window_of_the_world():
    route, rect = VAST.route(), (0, 0, 21, 31)
    maze, marks = VAST.window(*rect), route.window(*rect)
    drawn = dumps(maze, "text", route=marks)
    assert [[int(letter == "+") for letter in row] for row in drawn.split()] == marks
    with pytest.raises(ValueError, match=r"give route\.window\(\)"):
        dumps(maze, "text", route=route)
    with pytest.raises(ValueError, match="route's square .* is in a wall"):
        dumps(maze, "text", route=maze)


@pytest.mark.parametrize("rows", [1, 2, 3, 9])
def test_a_window_of_two_columns_is_not_taken_for_positions(rows):
    numpy, route = pytest.importorskip("numpy"), VAST.route()
    for left in range(12):
        maze, marks = VAST.window(0, left, rows, 2), route.window(0, left, rows, 2)
        masks = [marks, numpy.asarray(marks, bool)] + [numpy.asarray(marks, int)] * (rows > 4)
        for mask in masks:
            drawn = dumps(maze, "text", route=mask)
            assert [[int(letter == "+") for letter in row] for row in drawn.split()] == marks


def test_positions_that_have_the_shape_of_the_grid_stay_positions():
    positions = pytest.importorskip("numpy").array([(0, 0), (1, 0), (1, 1)], "uint8")
    assert dumps([[0, 0]] * 3, "text", route=positions) == "S.\n+G\n..\n"


@pytest.mark.parametrize("cols", [2, 6])
def test_a_window_of_the_wrong_shape_is_told_both_shapes(cols):
    with pytest.raises(ValueError, match=rf"shape \(6, {cols}\).*\(5, 5\)"):
        dumps(VAST[:5, :5], "text", route=VAST.route().window(0, 0, 6, cols))


def test_the_route_of_another_world_is_not_replaced_by_its_own():
    world = World(21, seed=1)
    with pytest.raises(ValueError, match="in a wall"):
        dumps(world, "text", route=solve(World(21, seed=2)))


@pytest.mark.parametrize("shape", [(1, 9), (9, 1)])
@pytest.mark.parametrize("doors", ["tree", "all"])
def test_a_world_of_one_line_is_drawn_with_its_lattice(shape, doors):
    world = World(shape, seed=1, doors=doors)
    maze = generate(shape, algorithm="tiled", seed=1) if doors == "tree" else world[:, :]
    for format, route in product(("lines", "svg"), (solve(world), list(solve(world)))):
        assert dumps(world, format, route=route) == dumps(maze, format, route=True)


def test_what_cannot_stream_advises_a_window():
    with pytest.raises(MemoryError, match="cannot be streamed, so save a window"):
        save(VAST, io.BytesIO(), format="num")


def test_a_route_is_an_answer_but_no_grid():
    world = World(21, seed=1)
    assert verify(world, world.route()).shortest
    for route in (world.route(), solve(world, goal=(0, 1))):
        with pytest.raises(TypeError, match="route="):
            dumps(route, "text")
    with pytest.raises(TypeError, match=r"comes from World\.route"):
        WorldRoute(world, (0, 0), goal=(2, 2))
