import array
import pickle
import random

import pytest

from mazecore import Maze, distances, farthest_pair, generate, scale, scatter, solve, stats
from oracles import grid_of, needs_cpython, random_grid
from reference import ends
from reference.ends import open_squares, steps_from


def grid_for(seed):
    if seed % 3:
        return random_grid(seed)
    return generate((15, 71), seed=seed, algorithm="kruskal", loops=seed % 2).tolist()


@pytest.mark.usefixtures("each_cpu")
@pytest.mark.parametrize("seed", range(90))
def test_against_networkx(seed):
    networkx = pytest.importorskip("networkx")
    grid, rng = grid_for(seed), random.Random(seed)
    grid[0][0] = 0
    squares = open_squares(grid)
    graph = networkx.grid_2d_graph(len(grid), len(grid[0])).subgraph(squares)
    start, goal = rng.choice(squares), rng.choice(squares)
    steps = networkx.single_source_shortest_path_length(graph, start)
    table = [[steps.get((r, c), -1) for c in range(len(grid[0]))] for r in range(len(grid))]
    assert distances(grid, start).tolist() == table
    route = solve(grid, start, goal)
    if goal in steps:
        assert (route[0], route[-1], route.steps) == (start, goal, steps[goal])
        assert networkx.is_path(networkx.Graph(Maze(grid).edges()), route) or start == goal
    else:
        assert route is None


@pytest.mark.parametrize("seed", range(45))
def test_ties_are_broken_as_specified(seed):
    grid = grid_for(seed)
    grid[0][0] = 0
    pair, swept = farthest_pair(grid), ends.swept_pair(grid)
    assert pair == swept or solve(grid, *pair).steps > solve(grid, *swept).steps
    assert solve(grid, *pair) == ends.route(grid, *pair)


def longest_of_all_routes(grid):
    return max(max(distances(grid, end).data.cast("B").cast("i")) for end in open_squares(grid))


@pytest.mark.parametrize("seed", range(120))
def test_farthest_pair_is_exact_with_loops(seed):
    rng = random.Random(seed)
    size = rng.choice([(31, 31), (5, 131), (17, 23)])
    shaping = rng.choice([{"braid": 1}, {"braid": 0.3}, {"loops": 1}, {"loops": 9}, {"rooms": 3}])
    if seed % 3:
        grid = generate(size, seed=seed, **shaping).tolist()
    else:
        grid = scatter(size, density=(0, 0.5), seed=seed).tolist()
    pair = farthest_pair(grid)
    assert pair[0] < pair[1]
    assert solve(grid, *pair).steps == stats(grid).longest_route == longest_of_all_routes(grid)


def test_a_long_ring_takes_few_searches():
    # Every square has the same reach, so bounds from one source at a time would take hours.
    side = 1001
    rows = [bytearray(b"\1" * side) for _ in range(side - 2)]
    for number, row in enumerate(rows):
        row[0] = 0
        if number % 2 == 0:
            row[2:] = bytes(side - 2)
        else:
            row[-1 if number % 4 == 1 else 2] = 0
    rows[0][1] = rows[-1][1] = 0
    counts = stats(rows, unit="squares")
    assert (counts.loops, counts.dead_ends, counts.longest_route) == (1, 0, counts.open // 2)


@pytest.mark.parametrize("seed", range(10))
def test_farthest_pair_is_exact_without_loops(seed):
    grid = generate((9, 13), seed=seed, algorithm="wilson").tolist()
    grid[4][6] = seed % 2  # cut it into several trees
    squares = set(open_squares(grid))
    longest = max(max(steps_from(origin, squares).values()) for origin in squares)
    assert solve(grid, *farthest_pair(grid)).steps == stats(grid).longest_route == longest


def test_a_wide_open_grid_grows_the_queue():
    steps = distances(memoryview(bytes(3000 * 3000)).cast("B", (3000, 3000)), (1500, 1500))
    assert list(steps[0]) == [1500 + abs(col - 1500) for col in range(3000)]


def test_a_comb_outgrows_the_stack_of_forks():
    comb = [[0, 0], *[[0, 1], [0, 0]] * 4000]
    comb = [list(row) for row in zip(*comb)][::-1]
    assert distances(comb, (1, 0))[0, 8000] == 8001


def test_a_route_of_millions_of_steps():
    corridor = generate((1, 3_000_001))
    assert solve(corridor).steps == distances(corridor, (0, 0))[0, -1] == 3_000_000


def test_default_ends():
    two_gaps = grid_of("11111 00001 10111 10001 11101")
    assert solve(Maze(two_gaps, start=(3, 1), goal=(1, 3)))[::4] == [(3, 1), (1, 3)]
    assert solve(two_gaps)[::6] == [(1, 0), (4, 3)]
    assert solve(two_gaps, start=(4, 3))[-1] == (1, 0)
    assert solve(two_gaps, goal=(1, 3))[0] == (1, 0)
    assert solve(grid_of("11111 10001 00100 11111"))[::6] == [(2, 0), (2, 4)]
    wide = solve(scale(grid_of("11111 10001 10101 00100 11111"), corridor=2, wall=2))
    assert (wide[0], wide[-1]) == ((6, 0), (6, 9))
    plain = solve(generate(9, border=True, seed=1))
    assert (plain[0], plain[-1]) == ((1, 1), (7, 7))
    assert solve([[0]]) == [(0, 0)]


@pytest.mark.parametrize(
    ("end", "message"), [((0, 1), "in a wall"), ((0, 3), "outside"), ((-1, 0), "outside")]
)
def test_bad_ends(end, message):
    with pytest.raises(ValueError, match=f"goal .* {message}"):
        solve([[0, 1, 0]], (0, 0), end)
    with pytest.raises(ValueError, match=f"start .* {message}"):
        distances([[0, 1, 0]], end)


@pytest.mark.parametrize("call", [solve, farthest_pair])
def test_all_wall_has_no_ends(call):
    with pytest.raises(ValueError, match="no open square"):
        call([[1, 1]])


def test_route_is_a_sequence():
    route = solve([[0, 0], [1, 0]])
    assert route == pickle.loads(pickle.dumps(route)) == [(0, 0), (0, 1), (1, 1)]
    assert (len(route), route.steps, route[-1], (0, 1) in route) == (3, 2, (1, 1), True)


def test_distances_into_a_buffer():
    out = array.array("i", [7] * 5)
    result = distances([[0, 0], [1, 0]], (0, 0), out=out)
    assert out.tolist() == [0, 1, -1, 2, 7]
    out[0] = 9
    assert result[0, 0] == 9


@pytest.mark.parametrize(
    ("out", "error", "message"),
    [
        (array.array("i", [7] * 3), ValueError, "too short"),
        (array.array("f", [7] * 4), TypeError, "int32"),
        (bytearray(16), TypeError, "int32"),
        pytest.param(
            memoryview(bytearray(17))[1:].cast("i"), ValueError, "aligned", marks=needs_cpython
        ),
    ],
)
def test_bad_out(out, error, message):
    before = bytes(out)
    with pytest.raises(error, match=message):
        distances([[0, 0], [1, 0]], (0, 0), out=out)
    assert bytes(out) == before


@pytest.mark.parametrize("kind", [tuple, list, lambda square: array.array("i", square)])
def test_any_pair_names_a_square_of_a_route(kind):
    route, on, off = solve([[0, 0], [1, 0]]), kind((0, 1)), kind((1, 0))
    assert (on in route, route.index(on), route.index(on, -2), route.count(on)) == (True, 1, 1, 1)
    assert (off in route, route.count(off), "ab" in route) == (False, 0, False)
    with pytest.raises(ValueError, match="is not on the route"):
        route.index(on, 2)
