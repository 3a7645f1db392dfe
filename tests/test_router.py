"""Router and route_costs, against SciPy's Dijkstra and against the routes themselves."""

import pickle
import random
from itertools import pairwise, product

import pytest

from mazecore import Graph, Maze, Router, World, generate, generate_on, route_costs, scatter, solve
from mazecore._base.threads import in_order
from mazecore._native.call import lib
from oracles import numpy
from reference.ends import open_squares

each_kind_of_step = pytest.mark.parametrize("diagonal", [False, True])


def scipy_costs(grid, starts, goals, diagonal):
    sparse = pytest.importorskip("scipy.sparse")
    is_open = numpy.pad(numpy.asarray(grid) == 0, 1)
    width, flat = is_open.shape[1], is_open.ravel()
    squares, edges = numpy.flatnonzero(flat), []
    for down, across in [(0, 1), (1, 0), (1, 1), (1, -1)][: 2 + 2 * diagonal]:
        step = down * width + across
        tails = squares[
            flat[squares + step] & flat[squares + down * width] & flat[squares + across]
        ]
        edges.append((numpy.full(len(tails), (down**2 + across**2) ** 0.5), tails, tails + step))
    weights, *ends = map(numpy.concatenate, zip(*edges))
    graph = sparse.csr_matrix((weights, ends), shape=(len(flat),) * 2)
    firsts, lasts = ((numpy.array(each) + 1) @ [width, 1] for each in (starts, goals))
    sources, rows = numpy.unique(firsts, return_inverse=True)
    costs = pytest.importorskip("scipy.sparse.csgraph").dijkstra(graph, False, sources)[rows, lasts]
    return numpy.where(numpy.isinf(costs), -1, costs).tolist()


def cost_of_walk(grid, route, diagonal):
    cost = 0
    for (row, col), (next_row, next_col) in pairwise(route):
        down, across = abs(row - next_row), abs(col - next_col)
        assert (down, across) in [(0, 1), (1, 0), (1, 1)][: 2 + diagonal]
        assert min(next_row, next_col) >= 0
        assert grid[next_row][next_col] == grid[row][next_col] == grid[next_row][col] == 0
        cost += (down + across) ** 0.5
    return cost


def blocks(rows, cols, rng):
    """Open ground with buildings, and walls that run straight or aslant."""
    grid = [[0] * cols for _ in range(rows)]
    for _ in range(rng.randint(0, 1 + rows * cols // 80)):
        top, left, slant = rng.randrange(rows), rng.randrange(cols), rng.choice([-1, 0, 0, 1])
        for down, across in product(range(rng.randint(1, 12)), range(rng.choice([1, 2, 9]))):
            grid[(top + down) % rows][(left + across + slant * down) % cols] = 1
    return grid


def any_map(rng, longest):
    rows, cols = (
        rng.choice([1, 2, 63, 64, 65, *rng.choices(range(3, longest), k=9)]) for _ in "rc"
    )
    kind, seed = rng.randrange(5), rng.getrandbits(32)
    if kind == 0:
        return generate(
            cells=(rows // 2 + 1, cols // 2 + 1), braid=rng.random() ** 3, seed=seed
        ).tolist()
    if kind == 1:
        return scatter((rows, cols), density=(0, 0.5), on="walls", seed=seed).tolist()
    return (
        scatter((rows, cols), density=(0, 0.45), seed=seed).tolist()
        if kind == 2
        else blocks(rows, cols, rng)
    )


def judge(grid, rng, diagonal, count=24, routes=4):
    if not (squares := open_squares(grid)):
        return None
    sources = rng.choices(squares := list(squares), k=6)
    starts, goals = rng.choices(sources, k=count), rng.choices(squares, k=count)
    router, expected = Router(grid, diagonal=diagonal), scipy_costs(grid, starts, goals, diagonal)
    costs = router.costs(starts, goals).tolist()
    assert costs == pytest.approx(expected, abs=1e-7)
    assert route_costs(grid, starts, goals, diagonal=diagonal) == costs
    for start, goal, cost in list(zip(starts, goals, costs))[:routes]:
        assert router.cost(start, goal) == router.cost(goal, start) == cost
        if (route := router.route(start, goal)) is None:
            assert cost == -1
        else:
            assert (route.start, route.goal, route.cost) == (start, goal, pytest.approx(cost))
            assert cost_of_walk(grid, route, diagonal) == pytest.approx(cost)
    return router


@each_kind_of_step
@pytest.mark.parametrize(
    "seeds",
    [
        range(150),
        *(pytest.param(range(n, n + 500), marks=pytest.mark.slow) for n in (500, 1000, 1500)),
    ],
    ids=str,
)
def test_random_grids(seeds, diagonal):
    for seed in seeds:
        judge(any_map(rng := random.Random(seed), 40 if seed % 8 else 150), rng, diagonal)


def spiral(side):
    def is_wall(row, col):
        ring = min(row, col, side - 1 - row, side - 1 - col)
        return ring % 2 != ((row, col) == (ring + 1, ring) and 2 * ring + 2 < side)

    return [[int(is_wall(row, col)) for col in range(side)] for row in range(side)]


def pattern(side, is_wall):
    return [[int(bool(is_wall(row, col))) for col in range(side)] for row in range(side)]


AWKWARD = {
    "open": lambda: [[0] * 200] * 200,
    "row": lambda: [[0] * 5000],
    "column": lambda: [[0]] * 5000,
    "spiral": lambda: spiral(151),
    "checkerboard": lambda: pattern(150, lambda row, col: (row + col) % 2),
    "pillars": lambda: pattern(151, lambda row, col: row % 2 and col % 2),
    "diamond": lambda: pattern(301, lambda row, col: abs(row - 150) + abs(col - 150) > 149),
    "stripes": lambda: pattern(200, lambda row, col: (row + col) % 90 == 0 and row % 50),
    "noise": lambda: scatter(260, density=0.2, seed=1).tolist(),
    "thick noise": lambda: scatter((150, 300), density=0.38, seed=1).tolist(),
    "sparse noise": lambda: scatter(300, density=0.01, seed=1).tolist(),
    "noise with a long wall": lambda: [
        [square or (col == 20 and row < 250) for col, square in enumerate(line)]
        for row, line in enumerate(scatter(260, density=0.1, seed=1).tolist())
    ],
    "rooms": lambda: generate(201, rooms=150, loops=50, seed=1).tolist(),
}


@each_kind_of_step
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_maps(name, diagonal):
    judge(AWKWARD[name](), random.Random(name), diagonal, count=120, routes=25)


def test_a_query_with_too_many_detours_is_finished_plainly():
    grid = AWKWARD["noise with a long wall"]()
    start, goal = (
        next((3, c) for c in cols if not any(grid[3][c : c + 2]))
        for cols in (range(9, 18), range(22, 40))
    )
    assert Router(grid).route(start, goal).steps == solve(grid, start, goal).steps > 500


def test_mazes_and_rooms_get_a_whole_hierarchy():
    for grid in (generate(301, braid=1, seed=1), AWKWARD["rooms"](), spiral(301)):
        assert lib.mc_router_is_quick(Router(grid)._prepared._router)
    assert not lib.mc_router_is_quick(Router(AWKWARD["noise"]())._prepared._router)


@each_kind_of_step
@pytest.mark.parametrize("name", ["rooms", "noise"])
def test_threads_share_one_and_get_the_same_routes(name, diagonal):
    grid, rng = AWKWARD[name](), random.Random(1)
    router, squares = Router(grid, diagonal=diagonal), list(open_squares(grid))
    pairs = [rng.sample(squares, 2) for _ in range(60)]
    routes = list(in_order(lambda pair: router.route(*pair), pairs, 4))
    again = pickle.loads(pickle.dumps(router))
    assert routes == [again.route(*pair) for pair in reversed(pairs)][::-1]
    assert router.costs(*zip(*pairs), threads=1) == router.costs(*zip(*pairs), threads=4)


@each_kind_of_step
@pytest.mark.parametrize("name", ["rooms", "noise", "spiral"])
def test_route_costs_agrees_whichever_way_it_takes(name, diagonal):
    """The cases are few queries, near ones, one end for all, and runs that share an end."""
    grid, rng = AWKWARD[name](), random.Random(2)
    router, squares = Router(grid, diagonal=diagonal), sorted(open_squares(grid))
    far, near = rng.sample(squares, 200), rng.sample(range(len(squares) - 9), 200)
    runs = [end for end in far[:5] for _ in range(40)]
    cases = [
        (far[:1], far[1:2]),
        (far[:3], far[3:6]),
        (far[0], far),
        (far, far[0]),
        (runs, far),
        (far, runs),
    ]
    for ends in [
        *cases,
        ([squares[at] for at in near], [squares[at + 9] for at in near]),
        ([], []),
    ]:
        assert route_costs(grid, *ends, diagonal=diagonal) == router.costs(*ends)


def test_it_keeps_its_own_grid():
    squares = bytearray(9)
    router = Router(Maze.from_buffer(squares, 3))
    squares[1] = squares[4] = 1
    assert (router.cost((0, 0), (0, 2)), router.grid.tolist()) == (2, [[0] * 3] * 3)
    assert (
        repr(Router(generate(5, packed=True), diagonal=True))
        == "<Router for 5 x 5 squares, diagonal>"
    )


def test_a_route_knows_its_lattice_and_can_be_one_square():
    maze = generate(21, border=True, braid=1, seed=1)
    router = Router(maze)
    assert 2 * len(router.route((1, 1), (19, 19)).moves(unit="cells")) == solve(maze).steps
    assert (list(router.route((1, 1), (1, 1))), router.cost((1, 1), (1, 1))) == ([(1, 1)], 0)


def test_stopping_leaves_it_usable():
    def stop(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Router(generate(101), progress=stop)
    router = Router([[0, 0]])
    with pytest.raises(KeyboardInterrupt):
        router.costs((0, 0), (0, 1), progress=stop)
    assert router.costs((0, 0), (0, 1)) == [1]


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda r: r.cost((0, 1), (0, 0)), ValueError, r"start \(0, 1\) is in a wall"),
        (lambda r: r.route((0, 0), (0, 3)), ValueError, r"goal \(0, 3\) is outside"),
        (lambda r: r.cost((0, 0), None), TypeError, "goal must be"),
        (lambda r: r.costs([(0, 0), (0, 1)], (0, 0)), ValueError, r"starts\[1\] is \(0, 1\)"),
        (lambda r: r.costs([(0, 0)] * 2, [(0, 0)] * 3), ValueError, "2 starts and 3 goals"),
        (lambda r: Router([[0, 2]]), ValueError, "holds 2"),
        (lambda r: Router([[0]], diagonal="yes"), TypeError, "diagonal must be"),
        (lambda r: Router(generate_on(Graph.squares(2, 2))), TypeError, "not a GraphMaze"),
        (lambda r: Router(World(10**6 + 1)), ValueError, r"under 2\*\*31 squares"),
    ],
)
def test_bad_input(call, error, cause):
    with pytest.raises(error, match=cause):
        call(Router([[0, 1, 0]]))
