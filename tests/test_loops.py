"""The searches for grids with loops: on bits, through cells and over squares, and their ties."""

import random
from itertools import permutations, product

import pytest

from mazecore import (
    Graph,
    Maze,
    World,
    distances,
    dumps,
    generate,
    generate_batch,
    generate_on,
    load_batch,
    save,
    scatter,
    scatter_batch,
    solve,
    solve_batch,
)
from mazecore._cli import main
from reference import ends
from reference.graph import neighbour

ORDERS = list(map("".join, permutations("NESW")))


def reference_search(grid, goal):
    return ends.steps_from(goal, set(ends.open_squares(grid)))


def reference_moves(steps, start, ties):
    if start not in steps:
        return None
    moves = ""
    while steps[start]:
        around = {letter: neighbour(start, "NESW".index(letter)) for letter in ties}
        moves += next(letter for letter in ties if steps.get(around[letter]) == steps[start] - 1)
        start = around[moves[-1]]
    return moves


def check_searches(grid, goal, starts, rng):
    maze, steps = Maze(grid), reference_search(grid, goal)
    rows, cols = maze.shape
    expected = [[steps.get((row, col), -1) for col in range(cols)] for row in range(rows)]
    assert distances(maze._converted(rng.random() < 0.5), goal) == expected
    for start, ties in zip(starts, rng.sample(ORDERS, len(starts))):
        route = solve(maze, start, goal, ties=ties)
        assert (route and route.moves("NESW")) == reference_moves(steps, start, ties)


@pytest.mark.usefixtures("each_cpu")
def test_grids_round_the_sizes_of_a_bitmap():
    rng = random.Random(1)
    for size, density in product(product([1, 5, 31, 32, 33, 63, 64, 65], repeat=2), [0, 0.3]):
        grid = scatter(size, density=density, seed=rng.getrandbits(32)).tolist()
        if squares := list(ends.open_squares(grid)):
            check_searches(grid, rng.choice(squares), [squares[0], squares[-1]], rng)


@pytest.mark.usefixtures("each_cpu")
def test_the_longest_route_that_a_bitmap_is_given():
    snake = [
        [int(row % 2 and col != (63, 0)[row // 2 % 2]) for col in range(64)] for row in range(64)
    ]
    check_searches(snake, (0, 0), [(63, 0)], random.Random(1))
    assert solve(snake, (63, 0), (0, 0)).steps > 2048


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [{"loops": 40}, {"braid": 1, "border": True, "entrances": "random"}, {"loops": 250_000 // 2}],
    ids=str,
)
def test_a_large_maze_is_searched_through_its_cells(options):
    """An end that is a passage takes the search over squares, so both are compared."""
    maze, rng = generate(cells=(350, 370), seed=1, **options), random.Random(1)
    grid, (first, _) = maze.tolist(), maze.lattice
    for row, col in product(range(first + 9, first + 14), range(first + 9, first + 14)):
        grid[row][col] |= (row - first, col - first) not in [(12, 12)]  # a lone cell, and stubs
    cells = [(first + 2 * rng.randrange(9, 350), first + 2 * rng.randrange(370)) for _ in range(3)]
    passage = next((first + 99, col) for col in range(99) if not grid[first + 99][col])
    lone = first + 12, first + 12
    for goal in (maze.goal or cells[0], lone):
        check_searches(grid, goal, [maze.start or cells[1], cells[2], passage, lone], rng)


@pytest.mark.parametrize("size", [9, 70])
@pytest.mark.parametrize("ties", ["SWEN", "WNES"])
def test_batches_follow_their_ties(size, ties, tmp_path):
    labels = {"seed": 1, "fields": ["moves", "routes"], "ties": ties}
    obstacles = scatter_batch(9, size, density=0.1, **labels)
    mazes = generate_batch(9, size | 1, loops=size, **labels)
    del labels["seed"]
    for batch in (obstacles, mazes, solve_batch(mazes.grids, mazes.starts, mazes.goals, **labels)):
        for maze, moves, marks in zip(batch, batch.moves, batch.routes):
            route = solve(maze, ties=ties)
            assert moves.tobytes().rstrip(b"\4") == route.moves("\0\1\2\3").encode()
            assert marks == route.window(0, 0, *maze.shape)
    assert obstacles.moves != scatter_batch(9, size, density=0.1, seed=1, fields="moves").moves
    save(mazes, tmp_path / "a.npz")
    assert generate_batch(9, **load_batch(tmp_path / "a.npz").options).moves == mazes.moves


def test_ties_with_diagonals_and_in_a_braided_world():
    room = [[0] * 3] * 2
    assert solve(room, ties="SWEN").moves("NESW") == "SEE"
    assert solve(room, ties="SWEN", diagonal=True).moves("NESW1234") == "E2"
    ring = [[0] * 5 for _ in range(5)]
    ring[2][2] = 1
    assert [solve(ring, (2, 0), (2, 4), diagonal=True, ties=t)[2] for t in ("NESW", "SWEN")] == [
        (1, 2),
        (3, 2),
    ]
    world = World(301, algorithm="jigsaw", seed=2, braid=1)
    assert solve(world, ties="WSEN") == solve(Maze(world), ties="WSEN") != solve(world)


def test_the_commands_take_ties(tmp_path, capsys):
    save(room := Maze([[0] * 4] * 3), tmp_path / "a.csv")
    assert main(["solve", str(tmp_path / "a.csv"), "--ties", "SWEN", "--format", "text"]) == 0
    assert capsys.readouterr().out == dumps(room, "text", route=solve(room, ties="SWEN"))
    arguments = "scatter 9 --density 0.1 --seed 1 --count 3 --fields moves --ties SWEN -o"
    assert main([*arguments.split(), str(tmp_path / "a.npz")]) == 0
    expected = scatter_batch(3, 9, density=0.1, seed=1, fields="moves", ties="SWEN")
    assert load_batch(tmp_path / "a.npz").moves == expected.moves


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: solve([[0]], ties="NNSW"), ValueError, "each of N, E, S and W once"),
        (lambda: solve([[0]], ties="URDL"), ValueError, "each of N, E, S and W once"),
        (lambda: solve([[0]], ties=None), TypeError, "ties must be a str"),
        (lambda: generate_batch(1, 5, ties="SWEN"), ValueError, "no use without the field"),
        (lambda: generate_batch(1, 5, fields="policy", ties="SWEN"), ValueError, "no use without"),
        (lambda: solve(generate_on(Graph.squares(2, 2)), ties="SWEN"), ValueError, "a graph lacks"),
    ],
)
def test_bad_ties(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
