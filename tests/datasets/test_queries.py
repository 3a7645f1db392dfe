"""Moves, verdicts, graphs, diagonal routes and scenarios."""

import io
import pickle
import random

import pytest

import mazecore
from mazecore import (
    FormatError,
    adjacency,
    generate,
    route_costs,
    solve,
    verify,
)
from mazecore._cli import main
from oracles import grid_of, numpy, random_grid
from reference import obstacles
from reference.ends import open_squares, steps_from
from reference.graph import neighbour

RING = grid_of("000 010 000")


def any_grid(seed):
    rng = random.Random(seed)
    if seed % 2:
        return random_grid(seed)
    cells, border = (rng.randint(2, 9), rng.choice([2, 7, 33, 70])), rng.random() < 0.5
    grid = generate(cells=cells, border=border, seed=seed, loops=rng.choice([0, 1])).tolist()
    for _ in range(rng.choice([0, 0, 5])):
        rng.choice(grid)[rng.randrange(len(grid[0]))] ^= 1
    return grid


@pytest.mark.usefixtures("each_cpu")
@pytest.mark.parametrize("seed", range(80))
def test_exits_and_adjacency_name_the_open_neighbours(seed):
    grid = any_grid(seed)
    numbers = {square: number for number, square in enumerate(open_squares(grid))}
    masks = [
        [sum(1 << w for w in range(4) if neighbour((r, c), w) in numbers) for c in range(len(row))]
        for r, row in enumerate(grid)
    ]
    assert mazecore.exits(grid) == masks
    assert mazecore.exits([grid, grid]) == mazecore.exits(numpy.array([grid] * 2)) == [masks] * 2
    positions, indptr, indices = adjacency(grid)
    assert positions == list(numbers)
    assert indptr[-1] == len(indices)
    for square, number in numbers.items():
        around = sorted(numbers[n] for w in range(4) if (n := neighbour(square, w)) in numbers)
        assert indices[indptr[number] : indptr[number + 1]] == around


@pytest.mark.parametrize("border", [False, True])
def test_the_graph_of_cells_of_a_large_maze(border):
    maze = generate(cells=(300, 401), border=border, seed=1, loops=9)
    positions, indptr, indices = map(numpy.asarray, adjacency(maze, unit="cells"))
    assert len(positions) == 300 * 401
    assert len(indices) == 2 * (len(positions) - 1 + 9)
    one, other = positions.repeat(numpy.diff(indptr), axis=0), positions[indices]
    assert (abs(one - other).sum(axis=1) == 2).all()
    # On i686, NumPy 1.24 gets // wrong here.
    assert not numpy.asarray(maze)[tuple(((one + other) >> 1).T)].any()
    assert len(numpy.unique(numpy.hstack([one, other]), axis=0)) == len(indices)


def test_stats_counts_in_the_unit_that_is_asked_for():
    assert mazecore.stats(generate(3, seed=1), unit="squares")[:5] == ("squares", 0, 2, 3, 2)
    assert mazecore.stats(generate(3, seed=1), unit="cells")[:5] == ("cells", 0, 2, 0, 2)
    for call in (mazecore.stats, adjacency):
        with pytest.raises(ValueError, match="no single lattice"):
            call([[0, 0], [0, 0]], unit="cells")


@pytest.mark.parametrize("seed", range(200))
def test_costs_and_diagonal_routes_follow_the_reference(seed):
    grid, rng = any_grid(seed), random.Random(seed)
    grid[0][0] = 0
    squares = open_squares(grid)
    goals = rng.choices(rng.choices(squares, k=3), k=40)
    starts = rng.choices(squares, k=40)
    straight = {goal: steps_from(goal, set(squares)) for goal in set(goals)}
    diagonal = {goal: obstacles.diagonal_costs(grid, goal) for goal in set(goals)}
    for costs, allowed in ((straight, False), (diagonal, True)):
        expected = [float(costs[goal].get(start, -1)) for start, goal in zip(starts, goals)]
        assert route_costs(grid, starts, goals, diagonal=allowed).tolist() == pytest.approx(
            expected, 1e-14
        )
    route = solve(grid, starts[0], goals[0], diagonal=True)
    assert (route and list(route)) == obstacles.diagonal_route(grid, starts[0], goals[0])
    assert (route.cost if route else -1) == route_costs(grid, starts[0], goals[0], diagonal=True)[0]


def test_a_loop_that_is_toured_from_both_sides_is_not_taken_for_a_tree():
    for seed in range(400):
        grid = mazecore.scatter(6, density=0.3, seed=seed).tolist()
        squares = open_squares(grid)
        starts, goals = squares[::-1], squares[len(squares) // 2 :] + squares[: len(squares) // 2]
        expected = [steps_from(a, set(squares)).get(b, -1) for a, b in zip(starts, goals)]
        assert route_costs(grid, starts, goals) == expected


def test_many_queries_on_a_large_maze():
    maze = generate(1001, seed=1, algorithm="kruskal")
    starts = 2 * numpy.random.default_rng(1).integers(0, 501, (5000, 2))
    expected = numpy.asarray(mazecore.distances(maze, (500, 500)))[tuple(starts.T)]
    assert route_costs(maze, starts, (500, 500)) == expected.tolist()


def test_moves_spell_a_route():
    route = solve(RING, (2, 0), (0, 2))
    assert (route.moves(), route.moves("↑→↓←"), route.moves(unit="cells")) == ("UURR", "↑↑→→", "UR")
    assert route.cost == 4
    assert solve(RING, (0, 0), (0, 0)).moves(unit="cells") == ""
    slanted = solve(grid_of("000 000"), diagonal=True)
    assert (slanted.moves("86249317"), slanted.cost) == ("63", 1 + 2**0.5)
    for call, cause in (
        (slanted.moves, "8 letters"),
        (lambda: route.moves("UUDL"), "different"),
        (lambda: solve(grid_of("00 00")).moves(unit="cells"), "cell to cell"),
    ):
        with pytest.raises(ValueError, match=cause):
            call()


@pytest.mark.parametrize("seed", range(20))
def test_every_form_of_the_right_answer_is_shortest(seed):
    options = {"entrances": "farthest"} if seed % 2 else {}
    batch = mazecore.generate_batch(
        3, 11, border=True, seed=seed, loops=2, fields="moves", **options
    )
    maze, route = batch[0], solve(batch[0])
    words = [["up", "East", "DOWN", "west"]["URDL".index(move)] for move in route.moves()]
    lists = list(route), route[1:], numpy.asarray(route), batch.moves[0], batch.moves[0].tolist()
    for answer in (route, route.moves().lower(), ", ".join(words), words, *lists):
        assert verify(maze, answer) == (True, True, True, route.steps, None)
    cells = [(r, c) for r, c in route if r % 2 and c % 2]
    moves = pickle.loads(pickle.dumps(route)).moves(unit="cells")
    assert moves == solve(maze.tolist(), maze.start, maze.goal).moves(unit="cells")
    for answer in (moves, cells):
        assert verify(maze, answer, unit="cells") == (True, True, True, len(cells) - 1, None)


@pytest.mark.parametrize("moves", [["R", "right"], [1.0, 1.0]])
def test_an_answer_may_be_an_array(moves):
    assert verify(RING, numpy.array(moves), (0, 0), (0, 2)) == (True, True, True, 2, None)


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("RR", (True, True, True, 2, None)),
        ("**\u201cR\xa0R\u201d**", (True, True, True, 2, None)),
        ([(0.0, 1.0), (0, 2.0)], (True, True, True, 2, None)),
        ([(0, 1), (0, 1.5)], (False, False, False, 2, 1)),
        ("DDRRUU", (True, True, False, 6, None)),
        ("RRD", (True, False, False, 3, None)),
        ("", (True, False, False, 0, None)),
        ([], (True, False, False, 0, None)),
        ("RDR", (False, False, False, 3, 1)),
        ("U", (False, False, False, 1, 0)),
        ("R?R", (False, False, False, 3, 1)),
        ("R\1", (False, False, False, 2, 1)),
        ("R→", (False, False, False, 2, 1)),
        ([(0, 0), (0, 2)], (False, False, False, 1, 0)),
        ([(0, 0), (0, 1), (0, 1)], (False, False, False, 2, 1)),
        ([(0, 1), (1, 2)], (False, False, False, 2, 1)),
        ([(0, 0), (-1, 0)], (False, False, False, 1, 0)),
        ([(0, 0), (0, 1), (0, 10**30)], (False, False, False, 2, 1)),
        ([(0, 0), (0, 1), (0, 2, 3), None], (False, False, False, 3, 1)),
        ([1, 4, 1], (False, False, False, 3, 1)),
        ([1, -1], (False, False, False, 2, 1)),
        ([None], (False, False, False, 1, 0)),
    ],
)
def test_a_wrong_answer_is_a_verdict(answer, verdict):
    found = verify(RING, answer, (0, 0), (0, 2))
    assert found == verdict
    assert bool(found) == found.reached
    assert pickle.loads(pickle.dumps(found)) == found


def test_scenarios_are_found_where_few_squares_are_joined():
    grid = [[(row + col) % 2 for col in range(70)] for row in range(60)]
    grid[0][1] = grid[31][30] = grid[59][68] = 0
    made = mazecore.random_scenarios(grid, 40, seed=3)
    assert (made.starts, made.goals) == tuple(zip(*obstacles.scenario_pairs(grid, 3, 40)))
    sparse = mazecore.random_scenarios(mazecore.scatter(512, density=0.6, seed=1), 1000, seed=1)
    assert min(sparse.costs) >= 1


def test_scenarios_go_through_a_file():
    grid = mazecore.scatter((12, 20), density=0.4, seed=1)
    made = mazecore.random_scenarios(grid, 30, seed=2, map_name="100% my map.map")
    pairs = obstacles.scenario_pairs(grid.tolist(), 2, 30)
    assert (made.starts, made.goals) == tuple(zip(*pairs))
    mazecore.save_scenarios(made, file := io.StringIO())
    (row, col), (goal_row, goal_col), cost = (array[0] for array in made)
    fields = [int(cost // 4), made.map_name, 20, 12, col, row, goal_col, goal_row, f"{cost:.8f}"]
    assert file.getvalue().splitlines()[:2] == ["version 1", "\t".join(map(str, fields))]
    read = mazecore.load_scenarios(io.StringIO(file.getvalue()))
    assert (read.starts, read.goals, read.shape) == (made.starts, made.goals, (12, 20))
    assert read.costs.tolist() == pytest.approx(made.costs.tolist())
    assert read.map_name == made.map_name
    assert pickle.loads(pickle.dumps(read)) == read
    spaced = mazecore.load_scenarios(io.BytesIO(b"version 1.0\r\n0 a.map 3 2 2 1 0 0 2.41\r\n\r\n"))
    assert list(spaced) == [[(1, 2)], [(0, 0)], [2.41]]
    assert len(mazecore.load_scenarios(io.StringIO("version 1")).costs) == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0 a 3 2 0 0 1 1 2", "line 1: .*version 1"),
        ("version 1\n\n0 a 3 2 0 0 1 2 2", "line 3: the goal, x 1, y 2, is outside the 3 x 2 map"),
        ("version 1\n0 a 3 2 -1 0 1 1 2", "line 2: the start"),
        ("version 1\n0 a 3 2 0 0 1 1 2\n0 a 3 2 0 0 1 1", "line 3: a scenario must be"),
        ("version 1\n0 a 3 2 0 0 1 1 nan", "line 2: a scenario must be"),
        ("version 1\n0 a 3 2 0 0 1 1 2\n0 b 3 2 0 0 1 1 2", "line 3: a second map"),
    ],
)
def test_a_bad_scenario_file_is_refused(text, cause):
    with pytest.raises(FormatError, match=cause):
        mazecore.load_scenarios(io.StringIO(text))


def save(*scenarios, **options):
    mazecore.save_scenarios(scenarios, io.StringIO(), **options)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: route_costs(RING, [(0, 0)] * 2, [(0, 0)] * 3), "2 starts and 3 goals"),
        (lambda: route_costs(RING, (0, 0), [(0, 1), (1, 1)]), r"goals\[1\].*in a wall"),
        (lambda: route_costs(RING, [(0, 0, 0)], (0, 0)), "pairs"),
        (lambda: verify(RING, numpy.ones((1, 3), int)), "give one answer"),
        (
            lambda: verify(generate(9, border=True, loops=9), "R", (1, 1), (1, 2), unit="cells"),
            "nor an entrance",
        ),
        (lambda: verify(RING, None), "answer must be"),
        (lambda: verify(RING, "R", (1, 1)), "in a wall"),
        (lambda: mazecore.random_scenarios([[0, 1, 0]], 1), "no two open squares"),
        (lambda: mazecore.random_scenarios([[1]], 1), "no two open squares"),
        (lambda: save([(0, 0)], [(0, 1)], [1]), "give shape="),
        (lambda: save([(0, 0)], [(0, 3)], [1], shape=3), "outside the map"),
        (lambda: save([(0, 0)], [(0, 1)], [-1], shape=3), "no route"),
        (lambda: save([(0, 0)], [(0, 1)], [], shape=3), "as many of each"),
        (lambda: save([(0, 0)], [(0, 1)], [1], shape=3, map_name="a\tb"), "no tab"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        call()


OPEN_ROOM = [[0] * 3] * 3


@pytest.mark.parametrize(
    "answer",
    [
        "[(0, 0), (0, 1), (0, 2), (1, 2), (2, 2)]",
        "(0,1) -> (0,2) → (1,2)\n(2,2).",
        "[[1, 0], [2, 0], [2, 1], [2, 2]]",
    ],
)
def test_an_answer_may_spell_out_its_positions(answer):
    assert verify(OPEN_ROOM, answer) == (True, True, True, 4, None)


def test_spelled_positions_are_judged_like_any_others():
    assert verify(OPEN_ROOM, "(0, 1), (2, 2)").fault == 1
    assert not verify(OPEN_ROOM, "(0, 1), (0, 2), (1, 2), (2, 2), or so").valid


def test_moves_between_cells_infer_the_lattice():
    grid = [[1, *row] for row in generate(5, seed=1).tolist()]
    assert mazecore.solve(mazecore.Maze(grid)).moves(unit="cells") == "DDRR"
    assert mazecore.explore(grid).route.moves(unit="cells") == "DDRR"
    assert verify(grid, "DDRR", unit="cells").shortest


def test_straight_scenarios_are_recognised(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    mazecore.save([[0] * 9] * 9, "a.map")
    assert (
        main(["scenarios", "a.map", "--count", "9", "--seed", "1", "--no-diagonal", "-o", "a.scen"])
        == 0
    )
    assert main(["scenarios", "a.map", "--check", "a.scen"]) == 1
    assert "may need --no-diagonal" in capsys.readouterr().out
